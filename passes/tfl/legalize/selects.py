"""Choices between two tensors, as other choices, as slices and as arithmetic. Every bit stays."""

from itertools import groupby

import numpy as np
from xdsl.dialects.builtin import f32, i32, i64
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import constant_array, element_of
from edgeir.dialects.core.constants import constant_ints
from edgeir.dialects.tfl.ops.rules import with_dim
from edgeir.passes import dims, known, pattern, require
from edgeir.passes.rewrite.matching import Irrelevant, static_dims
from edgeir.passes.tfl.build import joined, sliced
from edgeir.passes.tfl.legalize.builders import (
    broadcast,
    require_few,
    require_one_element_type,
    require_small,
    reshaped,
    stored,
)


@pattern
def select_to_select_v2(op: tfl.SelectOp) -> SSAValue:
    """select(c, x, y)  =>  select_v2(c, x, y), where a vector `c` is stood up to choose rows"""
    require_one_element_type(op.x, op.y, op.output)
    shape = dims(op.condition)
    if len(shape) == 1:
        shape += (1,) * (len(dims(op.x)) - 1)
    return tfl.select_v2(reshaped(op.condition, shape), op.x, op.y)


@pattern
def select_v2_to_slices(op: tfl.SelectV2Op) -> SSAValue:
    """select_v2(constant, x, y)  =>  concatenation of slices of x and y"""
    if (mask := constant_array(op.condition)) is None:
        raise Irrelevant("its condition is not constant")
    require_one_element_type(op.x, op.y, op.output)
    shape = static_dims(op.output)
    require(0 not in shape, "its result is empty")
    mask = mask.reshape((1,) * (len(shape) - mask.ndim) + mask.shape)
    varying = [axis for axis in range(mask.ndim) if np.diff(mask, axis=axis).any()]
    if not varying:
        return broadcast(op.x if mask.all() else op.y, shape)
    require(len(varying) == 1, "its condition varies along several axes")
    (axis,) = varying
    line = np.moveaxis(mask, axis, 0).reshape(shape[axis], -1)[:, 0]
    require_few(int(np.diff(line).sum()) + 1, "slices")
    x, y = broadcast(op.x, shape), broadcast(op.y, shape)
    pieces = []
    for is_true, run in groupby(range(len(line)), line.__getitem__):
        positions = list(run)
        pieces.append(sliced(x if is_true else y, {axis: range(positions[0], positions[-1] + 1)}))
    return joined(pieces, axis)


@pattern
def select_v2_to_select(op: tfl.SelectV2Op) -> SSAValue:
    """select_v2(c, x, y)  =>  select(broadcast_to(c), broadcast_to(x), broadcast_to(y))"""
    require_one_element_type(op.x, op.y, op.output)
    shape = static_dims(op.output)
    return tfl.select(*(broadcast(operand, shape) for operand in op.operands))


@pattern
def select_v2_to_arithmetic(op: tfl.SelectV2Op) -> SSAValue:
    """select_v2(c, x, y)  =>  x * c + y * (1 - c)"""
    element = element_of(op.output)
    require(element in (f32, i32, i64), "arithmetic is exact only for f32, i32 and i64")
    if element == f32:
        _require_plain_numbers(op.x)
        _require_plain_numbers(op.y)
    weight = tfl.cast(op.condition, result_type=element)
    return tfl.add(tfl.mul(op.x, weight), tfl.mul(op.y, tfl.sub(stored(1, element), weight)))


def _require_plain_numbers(choice: SSAValue) -> None:
    reason = "in arithmetic, a NaN or an infinity that is not chosen would spoil the result"
    numbers = known(constant_array(choice), reason)
    require(np.isfinite(numbers).all(), reason)
    require(not np.signbit(numbers[numbers == 0]).any(), "in arithmetic, -0 would become 0")


@pattern
def one_hot_to_select(op: tfl.OneHotOp) -> SSAValue:
    """one_hot(i, on, off)  =>  select_v2(i == [0, 1, ...], on, off)"""
    (depth,) = known(constant_ints(op.depth), "its depth is not constant")
    require_small(depth)
    axis, shape = known(op.normalized_axis, "the rank is unknown"), dims(op.output)
    classes = np.arange(depth).reshape((depth,) + (1,) * (len(shape) - axis - 1))
    is_hot = tfl.equal(
        reshaped(op.indices, with_dim(shape, axis, 1)), stored(classes, element_of(op.indices))
    )
    return tfl.select_v2(is_hot, reshaped(op.on_value, ()), reshaped(op.off_value, ()))


PATTERNS = (
    select_to_select_v2,
    select_v2_to_slices,
    select_v2_to_select,
    select_v2_to_arithmetic,
    one_hot_to_select,
)
