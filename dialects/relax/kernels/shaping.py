"""Ops that rearrange, repeat, join or cut tensors."""

from math import prod
from typing import Any

import numpy as np

from edgeir.dialects import relax
from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.evaluation import Evaluator, Execute
from edgeir.dialects.core.shapes import check_size
from edgeir.dialects.relax.index_maps import mapped_dims
from edgeir.dialects.relax.kernels.common import dtype_property, number, summable
from edgeir.dialects.relax.kernels.workers import on_each_worker
from edgeir.dialects.relax.struct_info import info_of
from edgeir.dialects.relax.symbolic import Dim, Factor

_INDEX_FUNCTIONS = {"//": np.floor_divide, "%": np.mod, "min": np.minimum, "max": np.maximum}
_PAD_MODES: dict[str, Any] = {"reflect": "reflect", "replicate": "edge", "circular": "wrap"}


@on_each_worker
def reshape(op: relax.ReshapeOp) -> Execute:
    # Only a literal 0 keeps a dim; a symbol may be 0 too.
    kept = {axis for axis, dim in enumerate(info_of(op.shape).dims or ()) if dim == 0}
    return lambda x, shape: x.reshape(
        [x.shape[axis] if axis in kept else size for axis, size in enumerate(shape.tolist())]
    )


@on_each_worker
def flatten(op: relax.FlattenOp) -> Execute:
    return np.ravel


@on_each_worker
def expand_dims(op: relax.ExpandDimsOp) -> Execute:
    return lambda x: np.expand_dims(x, op.option("axis"))


@on_each_worker
def squeeze(op: relax.SqueezeOp) -> Execute:
    return lambda x: x.squeeze(op.option("axis"))


@on_each_worker
def permute_dims(op: relax.PermuteDimsOp) -> Execute:
    return lambda x: x.transpose(op.option("axes"))


@on_each_worker
def layout_transform(op: relax.LayoutTransformOp, evaluator: Evaluator) -> Execute:
    indices, results = index_map = op.option("index_map")

    def execute(x: Array) -> Array:
        grids: dict[str, Array] = dict(
            zip(map(str, indices), np.indices(x.shape, sparse=True), strict=True)
        )
        shape: Any = mapped_dims(index_map, x.shape)
        result = np.full(shape, number(op.option("pad_value") or 0, evaluator), x.dtype)
        result[tuple(np.broadcast_to(_at(index, grids), x.shape) for index in results)] = x
        return result

    return execute


def _at(index: Dim, grids: dict[str, Array]) -> Any:
    """An expression's value for every element at once."""

    def value_of(factor: Factor) -> Any:
        if isinstance(factor, str):
            return grids[factor]
        return _INDEX_FUNCTIONS[factor.function](_at(factor.lhs, grids), _at(factor.rhs, grids))

    if isinstance(index, int):
        return index
    return sum(scale * prod(map(value_of, factors)) for factors, scale in index.terms)


def _sizes(shape: Array) -> tuple[int, ...]:
    check_size([sizes := tuple(shape.tolist())])
    return sizes


@on_each_worker
def full(op: relax.FullOp) -> Execute:
    dtype = dtype_property(op, "dtype")
    return lambda shape, fill_value: np.full(_sizes(shape), fill_value, dtype)


@on_each_worker
def broadcast_to(op: relax.BroadcastToOp) -> Execute:
    return lambda x, shape: np.broadcast_to(x, _sizes(shape))


def _collapsed(data: Array, shape: tuple[int, ...]) -> Array:
    if np.broadcast_shapes(shape, data.shape) != data.shape:
        raise ValueError(f"{list(shape)} does not broadcast to {list(data.shape)}")
    padded = (1,) * (data.ndim - len(shape)) + shape
    axes = tuple(axis for axis, size in enumerate(padded) if size == 1)
    return np.asarray(summable(data).sum(axes)).reshape(shape).astype(data.dtype)


@on_each_worker
def collapse_sum_to(op: relax.CollapseSumToOp) -> Execute:
    return lambda data, shape: _collapsed(data, tuple(shape.tolist()))


@on_each_worker
def collapse_sum_like(op: relax.CollapseSumLikeOp) -> Execute:
    return lambda data, target: _collapsed(data, target.shape)


@on_each_worker
def repeat(op: relax.RepeatOp) -> Execute:
    return lambda data: data.repeat(op.option("repeats"), op.option("axis"))


@on_each_worker
def tile(op: relax.TileOp) -> Execute:
    return lambda data: np.tile(data, op.option("repeats"))


@on_each_worker
def concat(op: relax.ConcatOp) -> Execute:
    return lambda tensors: np.concatenate(tensors, op.option("axis") or 0, casting="no")


@on_each_worker
def split(op: relax.SplitOp) -> Execute:
    cuts, axis = op.option("indices_or_sections"), op.option("axis")

    def execute(x: Array) -> Array | tuple[Array, ...]:
        size, indices = x.shape[axis], cuts
        if isinstance(cuts, int):
            indices = [-(-size // cuts) * part for part in range(1, cuts)]
            if max(indices, default=0) > size:
                raise ValueError(f"{size} elements cannot be cut into {cuts} sections")
        parts = np.split(x, [max(index, 0) for index in indices], axis)
        return parts[0] if len(parts) == 1 else tuple(parts)

    return execute


@on_each_worker
def pad(op: relax.PadOp) -> Execute:
    widths, mode = np.reshape(op.option("pad_width"), (-1, 2)), op.option("pad_mode")
    added, removed = np.maximum(widths, 0), np.maximum(-widths, 0).tolist()

    def execute(data: Array) -> Array:
        if not widths.size:
            return data
        if mode == "constant":
            padded = np.pad(data, added, constant_values=op.option("pad_value"))
        else:
            padded = np.pad(data, added, _PAD_MODES[mode])
        axes = zip(removed, padded.shape, strict=True)
        return padded[*(slice(before, max(size - after, 0)) for (before, after), size in axes)]

    return execute
