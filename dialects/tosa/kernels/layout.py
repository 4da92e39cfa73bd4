"""The kernels that move elements."""

import numpy as np

from edgeir.dialects.core import Array, kernel, shape_of
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.shapes import check_size
from edgeir.dialects.tosa.kernels.arithmetic import holds_floats, require_within
from edgeir.dialects.tosa.ops import indexing, layout


@kernel
def concat(op: layout.ConcatOp) -> Execute:
    axis = op.option("axis")
    return lambda *tensors: np.concatenate(tensors, axis)


@kernel
def pad(op: layout.PadOp) -> Execute:
    return lambda x, padding, fill: np.pad(
        x, padding.reshape(-1, 2), constant_values=fill.astype(x.dtype).ravel()[0]
    )


@kernel
def reshape(op: layout.ReshapeOp) -> Execute:
    (rank,) = shape_of(op.shape) or (0,)
    return lambda x, shape: x.reshape(shape.tolist()[:rank])


@kernel
def reverse(op: layout.ReverseOp) -> Execute:
    axis = op.option("axis")
    return lambda x: np.flip(x, axis)


@kernel
def slice_(op: layout.SliceOp) -> Execute:
    def execute(x: Array, start: Array, size: Array) -> Array:
        stop = np.where(size == -1, x.shape, start + size)
        if not ((start >= 0) & (start < stop) & (stop <= x.shape)).all():
            raise ValueError(f"{size.tolist()} at {start.tolist()} is not within {list(x.shape)}")
        return x[*map(slice, start.tolist(), stop.tolist())]

    return execute


@kernel
def tile(op: layout.TileOp) -> Execute:
    def execute(x: Array, multiples: Array) -> Array:
        if (multiples < 1).any():
            raise ValueError(f"the multiples {multiples.tolist()} are not all known")
        return np.tile(x, multiples)

    return execute


@kernel
def transpose(op: layout.TransposeOp) -> Execute:
    perms = op.option("perms")
    return lambda x: x.transpose(perms)


def _rows(values: Array, indices: Array) -> tuple[Array, Array]:
    require_within(indices, 0, values.shape[1] - 1, "an index")
    return np.arange(len(values))[:, np.newaxis], indices


@kernel
def gather(op: indexing.GatherOp) -> Execute:
    return lambda values, indices: values[_rows(values, indices)]


@kernel
def scatter(op: indexing.ScatterOp) -> Execute:
    def execute(values: Array, indices: Array, updates: Array) -> Array:
        if not np.diff(np.sort(indices)).all():
            raise ValueError("an index is repeated, which TOSA leaves undefined")
        result = values.copy()
        result[_rows(values, indices)] = updates
        return result

    return execute


@kernel
def resize(op: indexing.ResizeOp) -> Execute:
    is_bilinear, is_float = op.option("mode") == "BILINEAR", holds_floats(op.input)
    dtype = dtype_of_value(op.output)

    def along(x: Array, axis: int, up: int, down: int, offset: int, border: int) -> Array:
        last = x.shape[axis] - 1
        count, remainder = divmod(last * up - offset + border, down)
        if remainder or count < 0:
            raise ValueError(f"its scale, offset and border do not fit a size of {last + 1}")
        check_size([(*x.shape[:axis], count + 1, *x.shape[axis + 1 :])], [x.shape])
        index, fraction = np.divmod(np.arange(count + 1) * down + offset, up)
        require_within(index, -1, last, "a row or column")
        if not is_bilinear:
            return np.asarray(x.take(index + (2 * fraction >= up), axis, mode="clip"))
        low, high = (x.take(index + step, axis, mode="clip") for step in (0, 1))
        weight = fraction.reshape(-1, *[1] * (x.ndim - axis - 1))
        sums: Array = low * (up - weight) + high * weight
        return sums / up if is_float else sums

    def execute(x: Array, scale: Array, offset: Array, border: Array) -> Array:
        if is_bilinear:
            x = x.astype(np.float64 if is_float else np.int64)
        for axis, *numbers in zip((1, 2), scale[::2], scale[1::2], offset, border, strict=True):
            x = along(x, axis, *map(int, numbers))
        return x.astype(dtype)

    return execute
