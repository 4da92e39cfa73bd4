"""What the regions of `tfl.if` and `tfl.while` need from the code around them."""

from collections.abc import Sequence

from xdsl.dialects.func import CallOp
from xdsl.ir import Operation, OpResult, Region, SSAValue

from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.tensor_exporter import is_source
from edgeir.dialects.tfl.ops.constants import NoValueOp
from edgeir.dialects.tfl.ops.control_flow import IfOp, WhileOp


def _sole_call(region: Region) -> CallOp | None:
    call, terminator = region.block.first_op, region.block.last_op
    if not isinstance(call, CallOp) or terminator is None or call.next_op is not terminator:
        return None
    return call if tuple(terminator.operands) == tuple(call.results) else None


def forwarded_calls(op: Operation) -> Sequence[CallOp]:
    """The calls that are all that an op's regions do, if their functions can be its subgraphs."""
    if not isinstance(op, (IfOp, WhileOp)):
        return ()
    calls = []
    for region in op.regions:
        if (call := _sole_call(region)) is None:
            return ()
        calls.append(call)
        given = region.block.args if isinstance(op, WhileOp) else calls[0].operands
        if tuple(call.operands) != tuple(given):
            return ()
    return calls


def captured_values(op: Operation) -> list[SSAValue]:
    """The outer values that an op's regions use, but for constants: a subgraph has its own."""
    inner = [nested for region in op.regions for nested in region.walk()]
    used = dict.fromkeys(operand for nested in inner for operand in nested.operands)
    outer = [value for value in used if not op.is_ancestor(value.owner)]
    if any(map(is_variable, outer)):
        raise Refusal("its regions use a variable tensor, which subgraphs cannot share")
    return [
        value
        for value in outer
        if not (
            isinstance(value, OpResult) and (is_source(value.op) or isinstance(value.op, NoValueOp))
        )
    ]
