"""Inlining."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from typing import cast

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.ir import Operation, SSAValue
from xdsl.rewriter import Rewriter

from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.shapes import SymbolicType
from edgeir.dialects.core.symbols import (
    SymbolUses,
    check_copied_ops,
    count_inner_ops,
    is_private,
    symbol_name,
    symbols_used,
)
from edgeir.passes import Pass, PassContext, Pipeline, parse_pipeline, run_pipeline
from edgeir.passes.manager.pipeline_parser import parse_pipeline_on
from edgeir.passes.rewrite.rewriter import place_like

_MLIR_NO_LIMIT = 2**32 - 1  # how mlir-opt writes a threshold of -1 in its reproducers


@dataclass(frozen=True)
class Inliner(Pass):
    """Replaces each `func.call` by the callee's body, and erases private callees left unused.

    Recursive functions stay, and so do those with branches, variables, symbolic dims that are not
    in their arguments, or the attribute `no_inline`.
    """

    name = "inline"
    anchor = ModuleOp.name

    default_pipeline: str = ""
    """Passes that simplify each function before and after inlining, such as `canonicalize`."""
    op_pipelines: str = ""
    """`func.func(...)` here takes the place of `default-pipeline`."""
    max_iterations: int = 4
    """The most rounds of simplifying and then inlining."""
    inlining_threshold: int = -1
    """The most ops that a callee may have, in percent of its caller's; -1 for no limit."""

    def __post_init__(self) -> None:
        try:
            self._simplification()
        except DiagnosticError as fault:
            raise ValueError(
                f"in the pipeline of 'inline': {fault.diagnostics[0].message}"
            ) from None

    def _simplification(self) -> Pipeline:
        default = parse_pipeline_on(FuncOp.name, self.default_pipeline)
        for step in parse_pipeline(self.op_pipelines).steps:
            if not isinstance(step, Pipeline):
                raise ValueError("op-pipelines needs the form 'func.func(PASS,...)'")
            if step.anchor == FuncOp.name:
                return step
        return default

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        simplification = self._simplification()
        if not simplification.steps:
            self._inline_calls(op, shared.analysis(SymbolUses, op), shared)
            return
        for _ in range(max(self.max_iterations, 1)):
            run_pipeline(op, Pipeline(steps=[simplification]), context=shared.context)
            if not self._inline_calls(op, SymbolUses(op), shared):
                return

    def _inline_calls(self, op: ModuleOp, uses: SymbolUses, shared: PassContext) -> bool:
        """Inline calls, and tell whether there were any."""
        recursive = uses.recursive()
        obstacles = {name: _obstacle(symbol, recursive) for name, symbol in uses.symbols.items()}

        def callees(function: FuncOp) -> list[FuncOp]:
            names = (call.callee.root_reference.data for call in _calls_in([function]))
            return [cast(FuncOp, uses.symbols[name]) for name in names if not obstacles[name]]

        if self.inlining_threshold != 0:  # any other may admit each call, as callers grow
            check_copied_ops((child for child in op.ops if isinstance(child, FuncOp)), callees)
        callers = [child for child in op.ops if not isinstance(child, ModuleOp)]
        if not self._has_threshold:
            # To fill a function that is about to go would make a chain of calls quadratic.
            vanishing = _vanishing(op, _calls_in(callers), obstacles)
            callers = [each for each in callers if symbol_name(each) not in vanishing]
        calls = _calls_in(callers)
        inlined: set[Operation] = set()
        while calls:
            call = calls.pop()
            name = call.callee.root_reference.data
            if obstacle := obstacles[name] or self._excess(uses.symbols[name], call):
                shared.remark("missed", f"@{name} is not inlined: {obstacle}", call)
                continue
            shared.remark("passed", f"@{name} is inlined", call)
            shared.count("inlined calls")
            inlined.add(uses.symbols[name])
            calls += _calls_in(_inline(call, uses.symbols[name]))
        after = SymbolUses(op)
        # Other unused functions are for symbol-dce to judge, so what they use has to stay.
        needed = after.reachable(set(after.unused()) - inlined)
        for function in after.unused():
            if function in inlined and function not in needed:
                Rewriter.erase_op(function)
        return bool(inlined)

    @property
    def _has_threshold(self) -> bool:
        return 0 <= self.inlining_threshold < _MLIR_NO_LIMIT

    def _excess(self, callee: Operation, call: CallOp) -> str | None:
        if not self._has_threshold:
            return None
        caller: Operation = call
        while not isinstance(caller, FuncOp) and (parent := caller.parent_op()) is not None:
            caller = parent
        percent = 100 * count_inner_ops(callee) // count_inner_ops(caller)
        if self.inlining_threshold and percent <= self.inlining_threshold:
            return None
        return f"it has {percent}% of its caller's ops, which inlining-threshold does not allow"


def _calls_in(ops: Iterable[Operation]) -> list[CallOp]:
    return [inner for op in ops for inner in op.walk() if isinstance(inner, CallOp)]


def _vanishing(
    module: ModuleOp, calls: Iterable[CallOp], obstacles: Mapping[str, str | None]
) -> set[str]:
    """The private functions that only these calls use, and that nothing keeps from inlining."""
    called = Counter(call.callee.root_reference.data for call in calls)
    used = Counter(name for op in module.walk() for name in symbols_used(op))
    private = map(symbol_name, filter(is_private, module.ops))
    return {name for name in private if 0 < called[name] == used[name] and not obstacles[name]}


def _obstacle(callee: Operation, recursive: Container[Operation]) -> str | None:
    if not isinstance(callee, FuncOp) or len(callee.body.blocks) != 1:
        return "its body is not one block"
    if "no_inline" in callee.attributes:
        return "it is marked no_inline"
    if callee in recursive:
        return "it is recursive"
    if any(is_variable(result) for op in callee.walk() for result in op.results):
        return "a copy would have variables of its own"
    values = (result for op in callee.walk() for result in op.results)
    if own := _symbols_in(values) - _symbols_in(callee.args):
        return f"its symbol '{min(own)}' would become the caller's"
    return None


def _symbols_in(values: Iterable[SSAValue]) -> set[str]:
    return {name for v in values if isinstance(v.type, SymbolicType) for name in v.type.symbols}


def _inline(call: CallOp, callee: Operation) -> list[Operation]:
    body = callee.regions[0].block
    values: dict[SSAValue, SSAValue] = dict(zip(body.args, call.operands, strict=True))
    *ops, terminator = body.ops
    copies = [op.clone(values) for op in ops]
    for copy in copies:
        place_like(copy, call)
    Rewriter.replace_op(call, copies, [values[value] for value in terminator.operands])
    return copies
