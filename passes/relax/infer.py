"""Refining struct info, through functions and their calls, and for given sizes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from xdsl.dialects import func
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Attribute, Operation
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.diagnostics import did_you_mean, error, op_error
from edgeir.dialects.core.symbols import SymbolUses, is_private
from edgeir.dialects.relax.ops.base import RelaxOp
from edgeir.dialects.relax.ops.calls import callee_name
from edgeir.dialects.relax.relations import map_shapes, substituted
from edgeir.dialects.relax.struct_info import merged, symbols_of
from edgeir.dialects.relax.symbolic import symbols_in
from edgeir.passes import Pass, PassContext
from edgeir.passes.relax.retyping import (
    relax_functions,
    set_type,
    substitute_in,
    update_calls,
    update_signature,
)


class InferStructInfo(Pass):
    """Adds what the rules infer to each stated type, and to the results of functions and calls.

    A private function's parameter also learns what all its calls pass, short of their symbols.
    """

    name = "relax-infer-struct-info"
    anchor = ModuleOp.name

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        _infer_struct_info(op, shared)


class _Calls:
    """The calls of either kind in a module, by their callee."""

    def __init__(self, module: ModuleOp) -> None:
        self._calls: dict[str, list[Operation]] = {}
        self._add(module.walk())

    def _add(self, ops: Iterable[Operation]) -> None:
        for op in ops:
            if (name := callee_name(op)) is not None:
                self._calls.setdefault(name, []).append(op)

    def of(self, function: func.FuncOp) -> list[Operation]:
        return [op for op in self._calls.get(function.sym_name.data, ()) if op.parent is not None]

    def update(self, function: func.FuncOp) -> None:
        """Restate a function's signature, and mend the calls in it and those of it."""
        callers = self.of(function) if update_signature(function) else []
        self._add(update_calls([*function.walk(), *callers]))


def _infer_struct_info(module: ModuleOp, shared: PassContext) -> None:
    uses, functions = SymbolUses(module), relax_functions(module)
    # A recursive function's types could grow without end, so its calls stay as they are stated.
    recursive = {f.sym_name.data for f in functions if f in uses.reachable([f])}
    calls = _Calls(module)
    while True:
        refined = 0
        for function in functions:
            if function.sym_name.data not in recursive:
                refined += _refine_parameters(function, calls.of(function))
            ops = [op for op in function.walk() if isinstance(op, RelaxOp)]
            refined += sum(_refine_result(op) for op in ops if callee_name(op) not in recursive)
            calls.update(function)
        if not refined:
            return
        shared.count("refined types", refined)


def _refine_parameters(function: func.FuncOp, calls: Sequence[Operation]) -> int:
    if not is_private(function):
        return 0
    refined = 0
    for parameter in function.args:
        passed = {_without_symbols(call.operands[parameter.index].type) for call in calls}
        if len(passed) == 1:
            refined += set_type(parameter, merged(parameter.type, passed.pop()) or parameter.type)
    return refined


def _without_symbols(type: Attribute) -> Attribute:
    return map_shapes(type, lambda dims: len(dims) if symbols_in(*dims) else dims)


def _refine_result(op: RelaxOp) -> bool:
    try:
        op.verify_inputs()
        inferred = op.infer_type()
        stated = op.checked_result(op.result.type, inferred)
    except (VerifyException, ArithmeticError) as fault:
        raise op_error(op, str(fault)) from None
    return set_type(op.result, merged(stated, inferred) or stated)


@dataclass(frozen=True)
class BindSymbols(Pass):
    """Gives symbols a size in every public function, and infers what follows: `{n=1 h=224}`.

    A private function's symbols are its own, and stay.
    """

    name = "relax-bind-symbols"
    anchor = ModuleOp.name

    sizes: dict[str, int] = field(default_factory=dict)
    """Each option is the name of a symbol, with its size."""

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        functions = [f for f in relax_functions(op) if not is_private(f)]
        values = [value for function in functions for value in function.args]
        results = [value for f in functions for inner in f.walk() for value in inner.results]
        known = symbols_of(*{value.type for value in (*values, *results)})
        for name in sorted(self.sizes.keys() - known):
            hint = did_you_mean(name, known) or f"; there are: {', '.join(sorted(known)) or 'none'}"
            raise error(f"no public function has the symbol '{name}'{hint}", op)
        for name, size in self.sizes.items():
            if not 0 <= size < 2**63:
                raise error(f"'{name}' cannot have the size {size}", op)
        calls = _Calls(op)
        for function in functions:
            for inner in function.walk():
                try:
                    for argument in function.args if inner is function else ():
                        set_type(argument, substituted(argument.type, self.sizes))
                    substitute_in(inner, self.sizes)
                except VerifyException as fault:
                    raise op_error(inner, str(fault)) from None
                except ZeroDivisionError:
                    raise op_error(inner, "has a dim that divides by zero") from None
            calls.update(function)
        _infer_struct_info(op, shared)
