"""Broadcasts, which LiteRT's own kernels do element by element, as products that XNNPACK takes."""

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import constant_array, element_of, is_constant
from edgeir.passes import constant, pattern, require
from edgeir.passes.rewrite.matching import static_dims


def _broadcast(x: SSAValue, shape: tuple[int, ...]) -> SSAValue:
    require(element_of(x) == f32, "it is not f32")
    sizes = static_dims(x)
    require(sizes != shape and all(shape), "it repeats nothing")
    pairs = zip((1,) * (len(shape) - len(sizes)) + sizes, shape, strict=True)
    return tfl.mul(x, np.ones([new // old for old, new in pairs], np.float32))


def _repeated(mask: SSAValue) -> SSAValue | None:
    """The mask of which this one is a broadcast."""
    op = mask.owner
    if isinstance(op, tfl.BroadcastToOp) and is_constant(op.shape):
        return op.input
    if isinstance(op, tfl.LogicalAndOp):
        for true, other in ((op.lhs, op.rhs), (op.rhs, op.lhs)):
            if (array := constant_array(true)) is not None and array.all():
                return other
    return None


@pattern
def broadcast_by_multiplying(op: tfl.BroadcastToOp) -> SSAValue:
    """broadcast_to(x)  =>  x * ones"""
    require(is_constant(op.shape), "the shape is not a constant")
    return _broadcast(op.input, static_dims(op.output))


@pattern
def select_before_broadcasting(op: tfl.SelectV2Op) -> SSAValue:
    """select(broadcast_to(mask), a, b)  =>  select(mask, a, b) * ones, for two numbers a and b"""
    mask, *numbers = op.operands
    require(all(constant(each).size == 1 for each in numbers), "a choice is not one number")
    require(mask.has_one_use(), "the mask has other uses")
    while (smaller := _repeated(mask)) is not None:
        mask = smaller
    require(mask is not op.operands[0], "the mask is no broadcast")
    return _broadcast(tfl.select_v2(mask, *numbers), static_dims(op.output))
