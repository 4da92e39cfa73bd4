"""Inlining."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import cast

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import CallOp, FuncOp
from xdsl.ir import Operation, SSAValue
from xdsl.rewriter import Rewriter

from edgeir.dialects.core.call_expansion import check_copied_ops
from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.shapes import SymbolicType
from edgeir.dialects.core.symbols import SymbolUses
from edgeir.passes import Pass, PassContext
from edgeir.passes.rewrite.rewriter import place_like


@dataclass(frozen=True)
class Inliner(Pass):
    """Replaces each `func.call` by the callee's body, and erases private callees left unused.

    Recursive functions stay, and so do those with branches, variables, symbolic dims that are not
    in their arguments, or the attribute `no_inline`.
    """

    name = "inline"
    anchor = ModuleOp.name

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        uses = shared.analysis(SymbolUses, op)
        obstacles = {name: _obstacle(symbol, uses) for name, symbol in uses.symbols.items()}

        def callees(function: FuncOp) -> list[FuncOp]:
            names = (call.callee.root_reference.data for call in _calls_in([function]))
            return [cast(FuncOp, uses.symbols[name]) for name in names if not obstacles[name]]

        check_copied_ops((child for child in op.ops if isinstance(child, FuncOp)), callees)
        calls = _calls_in(child for child in op.ops if not isinstance(child, ModuleOp))
        inlined: set[Operation] = set()
        while calls:
            call = calls.pop()
            name = call.callee.root_reference.data
            if obstacle := obstacles[name]:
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


def _calls_in(ops: Iterable[Operation]) -> list[CallOp]:
    return [inner for op in ops for inner in op.walk() if isinstance(inner, CallOp)]


def _obstacle(callee: Operation, uses: SymbolUses) -> str | None:
    if not isinstance(callee, FuncOp) or len(callee.body.blocks) != 1:
        return "its body is not one block"
    if "no_inline" in callee.attributes:
        return "it is marked no_inline"
    if callee in uses.reachable([callee]):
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
