"""Loops and branches. TOSA's regions use nothing around them, so that becomes an input."""

from collections.abc import Sequence

from xdsl.ir import Operation, Region, SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core.graph import captured_values
from edgeir.dialects.core.staging import stage
from edgeir.passes import pattern, require
from edgeir.passes.tfl.to_tosa.build import reshaped
from edgeir.passes.tfl.to_tosa.type_conversion import (
    MAX_LIST,
    MAX_NESTING,
    TYPES,
    converted,
    converted_type,
)


def _copied(region: Region, old: Sequence[SSAValue], new: Sequence[SSAValue]) -> list[SSAValue]:
    """Copy a region's ops, which are converted already, and give what it yields."""
    _require_same_types(old, new)
    values = {a: TYPES.restored(b, a.type) for a, b in zip(old, new, strict=True)}
    *ops, terminator = region.block.ops
    for op in ops:
        stage(op.clone(values))
    return [converted(values[value]) for value in terminator.operands]


def _require_same_types(old: Sequence[SSAValue], new: Sequence[SSAValue]) -> None:
    are_same = [converted_type(value.type) for value in old] == [value.type for value in new]
    require(are_same, "a tensor changes its shape on the way through it")


def _require_within_level(op: Operation, inputs: int) -> None:
    require(max(inputs, len(op.results)) <= MAX_LIST, f"TOSA has no lists above {MAX_LIST} tensors")
    depth, parent = 1, op.parent_op()
    while isinstance(parent, tfl.WhileOp | tfl.IfOp | tosa.WhileOp | tosa.IfOp):
        depth, parent = depth + 1, parent.parent_op()
    require(depth < MAX_NESTING, f"TOSA has no loops or branches {MAX_NESTING} deep")


@pattern
def lower_while(op: tfl.WhileOp) -> Sequence[SSAValue]:
    """while  =>  while_loop"""
    captured, count = captured_values(op), len(op.inputs)
    _require_within_level(op, count + len(captured))

    def condition(*arguments: SSAValue) -> SSAValue:
        (goes_on,) = _copied(op.cond, [*op.cond.block.args, *captured], arguments)
        return reshaped(goes_on, ())

    def body(*arguments: SSAValue) -> list[SSAValue]:
        results = _copied(op.body, [*op.body.block.args, *captured], arguments)
        _require_same_types(op.inputs, results)
        return [*results, *arguments[count:]]

    results = tosa.while_loop(list(map(converted, (*op.inputs, *captured))), condition, body)
    _require_same_types(op.outputs, results[:count])
    return results[:count]


@pattern
def lower_if(op: tfl.IfOp) -> Sequence[SSAValue]:
    """if  =>  cond_if"""
    captured = captured_values(op)
    _require_within_level(op, len(captured))

    def branch(region: Region, arguments: Sequence[SSAValue]) -> list[SSAValue]:
        results = _copied(region, captured, arguments)
        _require_same_types(op.outputs, results)
        return results

    return tosa.cond_if(
        reshaped(converted(op.cond), ()),
        list(map(converted, captured)),
        lambda *arguments: branch(op.then_region, arguments),
        lambda *arguments: branch(op.else_region, arguments),
    )


PATTERNS = (lower_while, lower_if)
