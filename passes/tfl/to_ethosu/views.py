"""Offloading reshapes and slices. An identity follows each, so that its result is written."""

from math import prod

from xdsl.ir import SSAValue

from edgeir.dialects import ethosu, tfl
from edgeir.dialects.core.constants import constant_ints
from edgeir.dialects.core.shapes import product
from edgeir.dialects.tfl.ops.reshaping import ReshapingOp
from edgeir.passes import known, pattern, require
from edgeir.passes.common.within_limits import within_limits
from edgeir.passes.tfl.to_ethosu import operands

_ANY_BATCH = 2**31 - 1
"""Stands for a dynamic size. A slice that takes all of this takes all of any."""


@pattern
@within_limits
def offload_reshape(op: ReshapingOp) -> SSAValue:
    """reshape(x), squeeze(x), expand_dims(x)  =>  identity(reshape(x))"""
    old, shape = operands.feature_map(op.input), operands.feature_map(op.output, "its result")
    # With a dynamic batch, nothing else can tell that the stored shape of the result is stale.
    count = prod(size or 1 for size in old)
    require(product(shape) in (None, count), f"its result does not have {count} elements")
    operands.require_one_quantization(op.input, op.output)
    return operands.copied(operands.viewed(op.input, shape), op.output)


@pattern
@within_limits
def offload_slice(op: tfl.SliceOp | tfl.StridedSliceOp) -> SSAValue:
    """slice(x), strided_slice(x)  =>  identity(slice(x))"""
    lengths = tuple(size or _ANY_BATCH for size in operands.feature_map(op.input))
    shape = operands.feature_map(op.output, "its result")
    operands.require_one_quantization(op.input, op.output)
    bounds = [known(constant_ints(v), "its bounds are not constant") for v in op.operands[1:]]
    box = [known(a.positions, "its bounds are not known") for a in op.decode(lengths, bounds)]
    require(all(axis.step == 1 for axis in box), "it has a stride other than 1")
    sizes = [-1 if len(axis) == _ANY_BATCH else len(axis) for axis in box]
    require((-1 in sizes) == (_ANY_BATCH in lengths), "it slices a dynamic batch")
    part = ethosu.slice(operands.viewed(op.input), begin=[axis.start for axis in box], shape=sizes)
    return operands.copied(operands.viewed(part, shape), op.output)


PATTERNS = (offload_reshape, offload_slice)
