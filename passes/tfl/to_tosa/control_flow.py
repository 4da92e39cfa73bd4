"""Loops and branches. TOSA's regions use nothing around them, so that becomes an input."""

from collections.abc import Sequence

from xdsl.dialects.func import ReturnOp
from xdsl.ir import BlockArgument, Operation, Region, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core.graph import captured_values, ops_behind, producers
from edgeir.dialects.core.staging import stage
from edgeir.passes import pattern, require
from edgeir.passes.rewrite.rewriter import building_before
from edgeir.passes.tfl.to_tosa.build import reshaped
from edgeir.passes.tfl.to_tosa.types import TYPES, converted, converted_type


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


@pattern
def lower_while(op: tfl.WhileOp) -> Sequence[SSAValue]:
    """while  =>  while_loop"""
    captured, count = captured_values(op), len(op.inputs)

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


def isolate_regions(root: Operation) -> None:
    """Give each region its own copy of the constants that `cse` has it share with its parent."""
    for op in [op for op in root.walk() if isinstance(op, tosa.IfOp | tosa.WhileOp)]:
        for region in op.regions:
            inside, values = list(region.walk()), dict[SSAValue, SSAValue]()
            used = producers(value for inner in inside for value in inner.operands)
            outside = ops_behind(used, lambda each, op=op: not op.is_ancestor(each))  # type: ignore[misc]
            copies = [each.clone(values) for each in outside]
            Rewriter.insert_op(copies, InsertPoint.at_start(region.block))
            for inner in inside:
                inner.operands = [values.get(value, value) for value in inner.operands]


def name_each_result(root: Operation) -> None:
    """TOSA's file format has one name for a tensor, so none may be two of a graph's ports."""
    for end in [op for op in root.walk() if isinstance(op, ReturnOp | tosa.YieldOp)]:
        for index, value in enumerate(end.operands):
            if isinstance(value, BlockArgument) or value in end.operands[:index]:
                with building_before(end):
                    end.operands[index] = tosa.identity(value)


PATTERNS = (lower_while, lower_if)
