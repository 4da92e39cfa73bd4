"""Gathers, as simpler gathers and as slices. Every bit stays, whatever the type."""

import math

import numpy as np
from xdsl.dialects.builtin import i32, i64
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, Dims, constant_array, element_of, static_shape
from edgeir.dialects.core.shapes import product
from edgeir.passes import dims, known, pattern, require
from edgeir.passes.tfl.build import joined, sliced
from edgeir.passes.tfl.legalize.builders import (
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


PATTERNS = (gather_nd_to_gather, gather_to_slices)
