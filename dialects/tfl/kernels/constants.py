"""Tensors that no operator computes. The evaluator itself knows dense constants and variables."""

from functools import cache

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects.core import AffineQuantizedType, Array, Unsupported, dtype_of, kernel
from edgeir.dialects.core.constants import has_data, to_array
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.shapes import element_of, shape_of, static_shape
from edgeir.dialects.tfl.companions import StatsOp
from edgeir.dialects.tfl.ops.constants import DensifyOp, NoValueOp, SparseConstant, UndefinedOp
from edgeir.dialects.tfl.ops.sparsity import DimensionType, Sparsity


def zero_of(value: SSAValue) -> Array:
    """The scalar that stands for nothing in a tensor: 0, its zero point, or the empty string."""
    element = element_of(value)
    dtype = dtype_of(element)
    if isinstance(element, AffineQuantizedType) and element.is_per_tensor:
        return np.array(element.zero_points[0]).astype(dtype)
    return np.array(b"" if dtype.kind == "O" else 0, dtype)


@kernel
def no_value(op: NoValueOp) -> Execute:
    return lambda: None


@kernel
def undefined(op: UndefinedOp) -> Execute:
    if (shape := shape_of(op.output)) is None:
        raise Unsupported("its rank is unknown")
    try:
        zero = zero_of(op.output)
    except ValueError as fault:
        raise Unsupported(str(fault)) from None
    # Files give a dynamic size the default of 1.
    return lambda: np.broadcast_to(zero, [1 if size is None else size for size in shape])


@kernel
def identity(op: DensifyOp | StatsOp) -> Execute:
    return lambda x: x


@kernel
def sparse_constant(op: SparseConstant) -> Execute:
    """Evaluates to the dense array, so that no other kernel has to know of sparsity."""
    (result,) = op.results
    if not has_data(op.compressed_data):
        raise Unsupported("its data was elided")
    if (shape := static_shape(shape_of(result))) is None:
        raise Unsupported("its shape is dynamic")

    @cache
    def expand() -> Array:
        dense = np.zeros(shape, dtype_of(element_of(result)))
        positions = np.ravel_multi_index(_coordinates(op.s_param.data), shape)
        dense.reshape(-1)[positions] = to_array(op.compressed_data).ravel().view(dense.dtype)
        dense.flags.writeable = False
        return dense

    return expand


def _coordinates(sparsity: Sparsity) -> list[Array]:
    """For each axis of the dense tensor, the index of each stored element."""
    indices: dict[int, Array] = {}
    count = 1
    for axis, level in zip(sparsity.traversal_order, sparsity.dim_metadata, strict=True):
        if level.format is DimensionType.DENSE:
            children = np.full(count, level.dense_size)
            own = np.tile(np.arange(level.dense_size), count)
        else:
            children, own = np.diff(level.segments), np.array(level.indices, np.int64)
        indices = {outer: index.repeat(children) for outer, index in indices.items()}
        indices[axis], count = own, own.size
    rank = len(indices) - len(sparsity.block_map)
    for block_axis, axis in enumerate(sparsity.block_map, start=rank):
        block = sparsity.dim_metadata[sparsity.traversal_order.index(block_axis)].dense_size
        indices[axis] = indices[axis] * block + indices[block_axis]
    return [indices[axis] for axis in range(rank)]
