"""Slices, gathers and updates, of any type. Positions that the model computes become gathers."""

import math

import numpy as np
from xdsl.dialects.builtin import i1, i8, i32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core import constant_array, element_of
from edgeir.dialects.tfl.ops.slicing import SlicingOp
from edgeir.passes import constant, known, pattern, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.legalize import gathers, selects
from edgeir.passes.tfl.to_tosa.build import (
    broadcast,
    cast,
    clamped,
    const,
    joined,
    padded,
    reshaped,
    sliced,
    widened,
)
from edgeir.passes.tfl.to_tosa.type_conversion import converted


def gathered(x: SSAValue, axis: int, positions: SSAValue) -> SSAValue:
    """These positions along one axis. A matrix has a row for each of so many parts of `x`."""
    shape, (*parts, count) = static_dims(x), static_dims(positions)
    outer, part_count = math.prod(shape[:axis]), math.prod(parts)
    # Each slice before the axis is a batch of TOSA's, with positions of its own.
    rows = reshaped(positions, (part_count, 1, count))
    rows = reshaped(broadcast(rows, (part_count, outer // part_count, count)), (outer, count))
    table = reshaped(cast(x, i8) if element_of(x) == i1 else x, (outer, shape[axis], -1))
    picked = cast(tosa.gather(table, rows), element_of(x))
    return reshaped(picked, (*shape[:axis], count, *shape[axis + 1 :]))


@pattern
def lower_gather(op: tfl.GatherOp) -> SSAValue:
    """gather  =>  gather, with the axes before and after its own merged"""
    x, axis = converted(op.params), known(op.normalized_axis, "the rank is unknown")
    if (array := constant_array(op.indices)) is not None:
        is_inside = (array >= 0) & (array < static_dims(x)[axis])
        require(is_inside.all(), "an index is out of range")
    batches = math.prod(static_dims(op.indices)[: op.normalized_batch_dims])
    positions = reshaped(widened(op.indices), (batches, -1))
    return reshaped(gathered(x, axis, positions), static_dims(op.output))


def _strided(x: SSAValue, axis: int, positions: range) -> SSAValue:
    """Every so many along an axis, as the first column of rows of that length."""
    if positions.step < 0:
        return tosa.reverse(_strided(x, axis, positions[::-1]), axis=axis)
    x = sliced(x, {axis: range(positions[0], positions[-1] + 1)})
    if len(positions) == (shape := static_dims(x))[axis]:
        return x
    outer, step = math.prod(shape[:axis]), positions.step
    x = padded(reshaped(x, (outer, shape[axis], -1)), [(0, 0), (0, step - 1), (0, 0)])
    x = sliced(reshaped(x, (outer, len(positions), step, -1)), {2: range(1)})
    return reshaped(x, (*shape[:axis], len(positions), *shape[axis + 1 :]))


def _entry(vector: SSAValue, index: int) -> SSAValue:
    return sliced(widened(vector), {0: range(index, index + 1)})


@pattern
def lower_slice(op: SlicingOp) -> SSAValue:
    """slice, strided_slice  =>  slice, with a gather for each axis whose start is computed"""
    x, shape = converted(op.operands[0]), static_dims(op.output)
    axes = dict(enumerate(known(op.axis_slices, "the rank is unknown")))
    taken = {
        axis: known(each.positions, "its end lies past the edge of its input")
        for axis, each in axes.items()
        if each.is_constant
    }
    require(all(taken.values()), "TOSA has no empty tensors")
    x = sliced(x, {axis: each for axis, each in taken.items() if each.step == 1})
    for axis in axes:
        if axis not in taken:
            x = gathered(x, axis, _computed_positions(op, axis))
        elif taken[axis].step != 1:
            x = _strided(x, axis, taken[axis])
    return reshaped(x, shape)


def _computed_positions(op: SlicingOp, axis: int) -> SSAValue:
    taken = (op.axis_slices or ())[axis]
    assert taken.entry is not None
    assert taken.size is not None
    start = _entry(op.operands[1], taken.entry)
    if isinstance(op, tfl.SliceOp):
        size = int(constant(op.size)[axis])
        require(size > 0, "its size depends on where it starts")
        return tosa.add(start, np.arange(size))
    is_masked = op.option("begin_mask") >> taken.entry & 1
    is_index = taken.result_axis is None and taken.step == 1 and not is_masked
    require(is_index, "its size depends on bounds that are not constant")
    from_end = tosa.select(tosa.greater(0, start), const([taken.size], i32), 0)
    return clamped(tosa.add(start, from_end), 0, taken.size - 1)


@pattern
def lower_update(op: tfl.DynamicUpdateSliceOp) -> SSAValue:
    """dynamic_update_slice(x, update)  =>  select(inside the box, the update moved there, x)"""
    x, update = converted(op.input), converted(op.update)
    shape, sizes = static_dims(x), static_dims(update)
    partial = [axis for axis in range(len(shape)) if sizes[axis] < shape[axis]]
    if (starts := constant_array(op.start_indices)) is not None:
        firsts = np.clip(starts, 0, np.subtract(shape, sizes)).tolist()
        return _spliced(x, update, {axis: firsts[axis] for axis in partial})
    inside: SSAValue | None = None
    for axis in partial:
        start = clamped(_entry(op.start_indices, axis), 0, shape[axis] - sizes[axis])
        offsets = tosa.sub(np.arange(shape[axis]), start)
        nearest = clamped(offsets, 0, sizes[axis] - 1)
        update = gathered(update, axis, nearest)
        line = [-1 if other == axis else 1 for other in range(len(shape))]
        within = reshaped(tosa.equal(offsets, nearest), line)
        inside = within if inside is None else tosa.logical_and(inside, within)
    return update if inside is None else tosa.select(inside, update, x)


def _spliced(x: SSAValue, update: SSAValue, starts: dict[int, int]) -> SSAValue:
    if not starts:
        return update
    axis, start = starts.popitem()
    stop = start + static_dims(update)[axis]
    middle = _spliced(sliced(x, {axis: range(start, stop)}), update, starts)
    before, after = (
        [sliced(x, {axis: part})] if part else []
        for part in (range(start), range(stop, static_dims(x)[axis]))
    )
    return joined([*before, middle, *after], axis)


PATTERNS = (
    lower_gather,
    lower_slice,
    lower_update,
    gathers.gather_nd_to_gather,
    gathers.embedding_lookup_to_gather,
    selects.one_hot_to_select,
)
