"""Kernels that read or write the elements at given positions."""

import math

import numpy as np

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, kernel
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.tfl.kernels.specialization import result_shape, specialized


def checked(indices: Array, size: int) -> Array:
    """The indices, if all are within an axis. None counts from the end, as it would in NumPy."""
    if (outside := (indices < 0) | (indices >= size)).any():
        raise ValueError(f"index {indices[outside][0]} is outside [0, {size})")
    return indices


def locate(coordinates: Array, shape: tuple[int, ...]) -> tuple[Array, tuple[int, ...]]:
    """The slice that each row of coordinates picks, and the shape that lists all such slices."""
    depth = coordinates.shape[-1]
    positions = np.zeros(math.prod(coordinates.shape[:-1]), np.int64)
    for axis, size in enumerate(shape[:depth]):
        positions = positions * size + checked(coordinates[..., axis].ravel(), size)
    return positions, (math.prod(shape[:depth]), *shape[depth:])


@kernel
@specialized()
def gather(op: tfl.GatherOp) -> Execute:
    shape, axis, batch_dims = result_shape(op), op.normalized_axis, op.normalized_batch_dims
    assert axis is not None

    def execute(x: Array, indices: Array) -> Array:
        batches, count = math.prod(x.shape[:batch_dims]), math.prod(indices.shape[batch_dims:])
        rows = checked(indices.reshape(batches, count), x.shape[axis])
        slices = x.reshape(batches, math.prod(x.shape[batch_dims:axis]), *x.shape[axis:])
        picked = slices[np.arange(batches)[:, np.newaxis], :, rows]
        return picked.swapaxes(1, 2).reshape(shape)

    return execute


@kernel
@specialized()
def gather_nd(op: tfl.GatherNdOp) -> Execute:
    shape = result_shape(op)

    def execute(x: Array, coordinates: Array) -> Array:
        positions, listed = locate(coordinates, x.shape)
        return x.reshape(listed)[positions].reshape(shape)

    return execute


@kernel
@specialized("shape")
def scatter_nd(op: tfl.ScatterNdOp) -> Execute:
    shape = result_shape(op)

    def execute(coordinates: Array, updates: Array, _: Array) -> Array:
        positions, listed = locate(coordinates, shape)
        result = np.full(listed, b"" if updates.dtype.kind == "O" else 0, updates.dtype)
        np.add.at(result, positions, updates.reshape(len(positions), *listed[1:]))
        return result.reshape(shape)

    return execute


@kernel
@specialized("output_shape")
def sparse_to_dense(op: tfl.SparseToDenseOp) -> Execute:
    shape = result_shape(op)

    def execute(coordinates: Array, _: Array, values: Array, default: Array) -> Array:
        rows = coordinates if coordinates.ndim == 2 else coordinates.reshape(-1, 1)
        positions, listed = locate(rows, shape)
        result = np.full(listed, default.reshape(()), values.dtype)
        result[positions] = values
        return result.reshape(shape)

    return execute


@kernel
@specialized("depth")
def one_hot(op: tfl.OneHotOp) -> Execute:
    axis = op.option("axis")

    def execute(indices: Array, depth: Array, on: Array, off: Array) -> Array:
        is_on = indices[..., np.newaxis] == np.arange(depth.item())
        return np.where(np.moveaxis(is_on, -1, axis), on.reshape(()), off.reshape(()))

    return execute


def _with_diagonal(matrices: Array, diagonal: Array) -> Array:
    result, along = matrices.copy(), np.arange(diagonal.shape[-1])
    result[..., along, along] = diagonal
    return result


@kernel
@specialized()
def matrix_diag(op: tfl.MatrixDiagOp) -> Execute:
    shape = result_shape(op)
    # LiteRT stores 0 off the diagonal, whatever the zero point.
    return lambda x: _with_diagonal(np.full(shape, b"" if x.dtype.kind == "O" else 0, x.dtype), x)


@kernel
@specialized()
def matrix_set_diag(op: tfl.MatrixSetDiagOp) -> Execute:
    return _with_diagonal
