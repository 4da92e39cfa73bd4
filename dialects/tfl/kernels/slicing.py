"""Kernels that read or replace a box of a tensor."""

from collections.abc import Iterable
from types import EllipsisType

import numpy as np

from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.evaluation import Execute, kernel
from edgeir.dialects.tfl.kernels.specialization import result_shape, specialized
from edgeir.dialects.tfl.ops.slicing import DynamicUpdateSliceOp, SliceOp, StridedSliceOp


def view(x: Array, slices: Iterable[slice]) -> Array:
    """A part of an array. That of a scalar is an array too, and not its element."""
    index: list[slice | EllipsisType] = [*slices, ...]
    return x[tuple(index)]


def _box(x: Array, begin: Array, shape: tuple[int, ...]) -> Array:
    return view(x, map(slice, begin, begin + shape))


@kernel
@specialized("begin", "size")
def slice_(op: SliceOp) -> Execute:
    shape = result_shape(op)
    return lambda x, begin, _: _box(x, begin, shape)


@kernel
@specialized("begin", "end", "strides")
def strided_slice(op: StridedSliceOp) -> Execute:
    if (index := op.numpy_index) is None:
        raise ValueError("with 'offset', its end lies past the edge of its input")
    return lambda x, *_: x[*index, ...]


@kernel
@specialized()
def dynamic_update_slice(op: DynamicUpdateSliceOp) -> Execute:
    def execute(x: Array, update: Array, starts: Array) -> Array:
        result = x.copy()
        begin = np.clip(starts, 0, np.subtract(x.shape, update.shape))
        _box(result, begin, update.shape)[...] = update
        return result

    return execute
