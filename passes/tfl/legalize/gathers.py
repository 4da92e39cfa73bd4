"""Gathers and lookups, as simpler gathers and as slices. Every bit stays, whatever the type."""

import math

import numpy as np
from xdsl.dialects.builtin import f32, i8, i16, i32, i64
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import (
    AffineQuantizedType,
    Array,
    Dims,
    QuantizedType,
    constant_array,
    dtype_of,
    element_of,
    static_shape,
    storage_of,
)
from edgeir.dialects.core.constants import constant_ints
from edgeir.dialects.core.shapes import product
from edgeir.dialects.tfl.ops.rules import with_dim
from edgeir.passes import decline, dims, known, pattern, rebuild, require
from edgeir.passes.common.fold_constants import folded
from edgeir.passes.rewrite.matching import only_if
from edgeir.passes.tfl.build import joined, sliced
from edgeir.passes.tfl.legalize.builders import (
    indices,
    require_few,
    require_one_element_type,
    require_small,
    reshaped,
    stored,
)


def _result_shape(op: tfl.GatherOp | tfl.GatherNdOp) -> Dims:
    require_one_element_type(op.params, op.output)
    return known(op.infer_shape(), "the rank is unknown")


def _require_in_range(positions: Array, sizes: Array | float) -> None:
    require(((positions >= 0) & (positions < sizes)).all(), "an index is out of range")


@pattern
def gather_nd_to_gather(op: tfl.GatherNdOp) -> SSAValue:
    """gather_nd(x, coordinates)  =>  gather(reshape(x), sum(coordinates * strides))"""
    shape, depth = _result_shape(op), dims(op.indices)[-1]
    indexed, rest = dims(op.params)[:depth], dims(op.params)[depth:]
    require(indexed, "its indices select no axis")
    inner = known(static_shape(indexed[1:]), "an indexed axis after the first is dynamic")
    strides = [math.prod(inner[axis:]) for axis in range(len(indexed))]
    index_type = element_of(op.indices)
    if (coordinates := constant_array(op.indices)) is not None:
        _require_in_range(coordinates, np.array([math.inf if n is None else n for n in indexed]))
        rows = stored(coordinates.reshape(-1, len(strides)) @ strides, i32)
    elif depth == 1:
        rows = reshaped(op.indices, dims(op.indices)[:-1])
    else:
        require(index_type in (i32, i64), "its indices are too narrow for a flat position")
        rows = tfl.sum(tfl.mul(op.indices, stored(strides, index_type)), [-1])
    return reshaped(tfl.gather(reshaped(op.params, (product(indexed), *rest)), rows), shape)


@pattern
def gather_to_slices(op: tfl.GatherOp) -> SSAValue:
    """gather(x, constant)  =>  concatenation of a slice for each run of indices"""
    shape = _result_shape(op)
    positions = known(constant_array(op.indices), "its indices are not constant")
    axis = known(op.normalized_axis, "the rank is unknown")
    size = dims(op.params)[axis]
    _require_in_range(positions, math.inf if size is None else size)
    require(positions.size, "it has no indices")
    require_small(positions.size)
    batch = positions.shape[: op.normalized_batch_dims]
    runs = [_runs(row) for row in positions.reshape(math.prod(batch), -1)]
    require_few(sum(map(len, runs)), "slices")

    x = op.params
    if batch:
        x, axis = reshaped(x, (len(runs), *dims(x)[len(batch) :])), axis - len(batch) + 1
    rows = []
    for row, row_runs in enumerate(runs):
        within = {0: range(row, row + 1)} if batch else {}
        pieces = {run: sliced(x, within | {axis: run}) for run in dict.fromkeys(row_runs)}
        rows.append(joined([pieces[run] for run in row_runs], axis))
    return reshaped(joined(rows, 0), shape)


def _runs(positions: Array) -> list[range]:
    breaks = np.flatnonzero(np.diff(positions) != 1) + 1
    require_few(len(breaks) + 1, "slices")
    runs = np.split(positions, breaks)
    return [range(int(run[0]), int(run[-1]) + 1) for run in runs]


@pattern
def gather_by_bytes(op: tfl.GatherOp) -> SSAValue:
    """gather(16-bit table)  =>  256 * gather(high bytes) + gather(low bytes)"""
    require_one_element_type(op.params, op.output)
    only_if(storage_of(element_of(op.params)) == i16, "its table does not have 16 bits")
    table = known(constant_array(op.params), "its table is not constant").astype(np.int32)

    def gathered(entries: Array) -> SSAValue:
        operands = [stored(entries - 128, i8), op.indices]
        return tfl.cast(rebuild(op, operands=operands), result_type=i32)

    high, low = map(gathered, np.divmod(table + 2**15, 256))
    total = tfl.add(tfl.add(tfl.mul(high, indices(256)), low), indices(128))
    return tfl.cast(total, result_type=element_of(op.output))


@pattern
def embedding_lookup_to_gather(op: tfl.EmbeddingLookupOp) -> SSAValue:
    """embedding_lookup(rows, table)  =>  gather(table, rows), times the scales if it dequantises"""
    element = element_of(op.value)
    if not isinstance(element, QuantizedType) or element_of(op.output) != f32:
        require_one_element_type(op.value, op.output)
        return tfl.gather(op.value, op.lookup)
    if not isinstance(element, AffineQuantizedType) or element.storage_type != i8:
        decline("it dequantises a table that is not i8 with one scale, or one for each row")
    require(not any(element.zero_points), "its table has a zero point")
    if element.is_per_tensor:
        return tfl.dequantize(tfl.gather(op.value, op.lookup), result_type=f32)
    require(element.axis == 0, "its table has scales along another axis than the first")
    table = known(constant_array(op.value), "its table has several scales, and is not constant")
    scales = stored(np.reshape(element.scales, (-1,) + (1,) * (table.ndim - 1)), f32)
    steps = tfl.cast(tfl.gather(stored(table, i8), op.lookup), result_type=f32)
    return tfl.mul(steps, tfl.gather(scales, op.lookup))


@pattern
def resize_nearest_to_copies(op: tfl.ResizeNearestNeighborOp) -> SSAValue:
    """resize_nearest_neighbor(x)  =>  for each axis, a tile if all pixels repeat, or a gather"""
    require_one_element_type(op.input, op.output)
    x = op.input
    for axis, new in enumerate(known(constant_ints(op.size), "its size is not constant"), 1):
        shape = dims(x)
        old = known(shape[axis], "the height or the width of its input is dynamic")
        positions = _nearest(op, old, new)
        if new % old or (positions != np.arange(new) // (new // old)).any():
            x = tfl.gather(x, indices(positions), axis=axis)
        elif new > old:
            rows = reshaped(x, (product(shape[: axis + 1]), product(shape[axis + 1 :])))
            x = reshaped(tfl.tile(rows, [1, new // old]), with_dim(shape, axis, new))
    return x


def _nearest(op: tfl.ResizeNearestNeighborOp, old: int, new: int) -> Array:
    """The old pixel that each new one along an axis is a copy of."""
    require_small(max(old, new))
    (column,) = folded(op, np.arange(old).reshape(1, old, 1, 1), np.array([new, 1]))
    is_plain = not op.option("align_corners") and not op.option("half_pixel_centers")
    if is_plain and dtype_of(element_of(op.input)).itemsize == 1:
        # LiteRT's optimised kernel for bytes steps through the image in fixed point.
        stepped = np.minimum(np.arange(new) * ((old << 16) // new + 1) >> 16, old - 1)
        require((stepped == column.ravel()).all(), "LiteRT's kernels disagree on the nearest pixel")
    return column.ravel()


PATTERNS = (
    gather_nd_to_gather,
    gather_to_slices,
    gather_by_bytes,
    embedding_lookup_to_gather,
    resize_nearest_to_copies,
)
