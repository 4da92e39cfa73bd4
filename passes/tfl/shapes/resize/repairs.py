"""The constants and properties that hold an old size, and what they have to become."""

from contextlib import suppress
from fractions import Fraction

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import BlockArgument, Operation

from edgeir.dialects import tfl
from edgeir.dialects.core import I32, DiagnosticError, constant_array, element_of, static_shape
from edgeir.dialects.core.diagnostics import op_error
from edgeir.dialects.core.shapes import format_shape, product
from edgeir.dialects.tfl.ops.convolution import TransposedConvolutionOp
from edgeir.dialects.tfl.ops.recurrent import RecurrentOp
from edgeir.dialects.tfl.ops.resize import ResizeOp
from edgeir.passes.tfl.shapes import edits
from edgeir.passes.tfl.shapes.edits import Edit, Entry, as_dim, scaled
from edgeir.passes.tfl.shapes.resize.change import Change
from edgeir.passes.tfl.shapes.resize.equal_axes import TRIP_COUNT
from edgeir.passes.tfl.shapes.resize.kept_sizes import ROUNDING
from edgeir.passes.tfl.views import Slice


def repair(op: Operation, change: Change) -> Edit:
    match op:
        case tfl.ReshapeOp() if change.needs_regrouping(op):
            return _reshape(op, change)
        case tfl.SliceOp() | tfl.StridedSliceOp():
            return _slice(op, change)
        case tfl.SqueezeOp() if changed := change.axes(op.input):
            return edits.squeeze_edit(op, change.old, (as_dim(new) for _, new in changed.values()))
        case TransposedConvolutionOp() if sizes := change.fixed_sizes(op.output_shape):
            return _transposed_convolution(op, change, sizes)
        case tfl.SpaceToBatchNdOp() | tfl.BatchToSpaceNdOp():
            return _dilation_padding(op, change)
        case ResizeOp() if sizes := change.fixed_sizes(op.size):
            return _resize(op, change, sizes)
        case tfl.FillOp() | tfl.BroadcastToOp() | tfl.TileOp():
            return _stretch(op, change)
        case tfl.AveragePool2DOp():
            return _global_pool(op, change)
        case tfl.MulOp() | tfl.DivOp():
            return _average(op, change)
        case tfl.LessOp() if count := change.equal.new_size((op.output, TRIP_COUNT)):
            if not (bound := change.new[op.rhs]).is_measured:
                return Edit(arrays={1: np.full_like(bound.array(element_of(op.rhs)), count)})
        case RecurrentOp():
            axis = op.batch_axis(len(change.old_shape(op.operands[0])))
            if batch := change.axes(op.operands[0]).get(axis):
                return edits.state_edit(op, batch[0], as_dim(batch[1]))
    return Edit()


def _reshape(op: tfl.ReshapeOp, change: Change) -> Edit:
    before, stated = (edits.requested_shape(op, solver) for solver in (change.old, change.new))
    open_axis = stated.index(-1) if -1 in stated else None
    wanted = change.regrouped(op, change.old_shape(op.output), open_axis)
    if None in stated or (op.shape is not None and change.new[op.shape].is_measured):
        with suppress(DiagnosticError):  # unless a part of what it computes is fixed
            operands = [change.new[value] for value in op.operands]
            (result,) = change.new.apply_rule(op, operands, op.properties)
            if wanted is None or None not in map(static_shape, (operands[0].shape, result.shape)):
                return Edit()
    if wanted is None and open_axis is not None:
        change.doubts[op] = "leaves the whole change to its -1"
        return Edit()
    if wanted is None or not len(wanted) == len(stated) == len(before):
        old, new = (format_shape(solver[op.input].shape) for solver in (change.old, change.new))
        made = format_shape(change.old[op.output].shape)
        raise op_error(op, f"made {made} of {old}, which does not tell what to make of {new}")
    # What the model computes anew, it gets right by itself.
    sizes = [
        None if now is None or now != then else -1 if size is None else size
        for then, now, size in zip(before, stated, wanted, strict=True)
    ]
    return edits.reshape_edit(op, stated, sizes)


def _slice(op: Slice, change: Change) -> Edit:
    """A cut that stopped at the end of an axis still does. A prefix fits its users."""
    is_fixed = all(change.fixed_sizes(vector) is not None for vector in op.operands[1:])
    changed, moved = change.axes(op.input), []
    cuts = zip(change.old.axis_slices(op) or (), change.new.axis_slices(op) or (), strict=False)
    for axis, (before, cut) in enumerate(cuts):
        (old, new), start, stop = changed.get(axis, (0, 0)), cut.start or 0, cut.stop or 0
        if not is_fixed or cut.is_relative or (cut.step or 1) < 0:
            is_doubtful = False
        elif cut.result_axis is None:
            is_doubtful = start > 0
        elif old and stop == old:
            if 2 * start >= old:
                change.doubts[op] = f"is taken to mean the last {old - start} on axis {axis}"
                start -= old
            moved.append((cut, 0 if start <= -old else start, new))
            continue
        elif (needed := change.equal.new_size((op.output, cut.result_axis))) and (
            cut.is_contiguous and start == 0 < stop
        ):
            moved.append((cut, 0, needed))
            continue
        else:
            is_doubtful = 0 < stop < old or 0 < old < stop < (as_dim(new) or 0) or 2 * start >= old
        bounds = (before.start, cut.start), (before.stop, cut.stop)
        kept = {abs(now) for then, now in bounds if now and now == then} - {1}
        if old and (is_doubtful or kept & {old - 1, old, old + 1}):
            change.doubts[op] = f"keeps its bounds on axis {axis}, whose size was {old}"
    return edits.slice_edit(op, change.new, moved)


def _transposed_convolution(op: TransposedConvolutionOp, change: Change, sizes: list[int]) -> Edit:
    strides = (1, *op.strides)
    entries = {
        axis: scaled(new, strides[axis], sizes[axis] - old * strides[axis])
        for axis, (old, new) in change.axes(op.input).items()
    }
    return edits.result_edit(op, change.new, entries)


def _dilation_padding(op: tfl.SpaceToBatchNdOp | tfl.BatchToSpaceNdOp, change: Change) -> Edit:
    """Repair the padding to whole blocks before a dilated convolution, or the crop after it."""
    first: Operation = op
    last: Operation = op
    while not isinstance(last, tfl.BatchToSpaceNdOp):
        if len(last.results) != 1 or (user := last.results[0].get_user_of_unique_use()) is None:
            return Edit()
        last = user
    while not isinstance(first, tfl.SpaceToBatchNdOp):
        source = first.operands[0] if first.operands else None
        if source is None or not source.has_one_use() or not isinstance(source.owner, Operation):
            return Edit()
        first = source.owner
    blocks, paddings, crops = map(change.fixed_sizes, (*first.operands[1:], last.operands[2]))
    if not blocks or not paddings or not crops or blocks != change.fixed_sizes(last.operands[1]):
        return Edit()
    amounts = np.array(paddings if op is first else crops).reshape(-1, 2)
    sizes = {n - 1: pair for n, pair in change.axes(first.input).items() if 0 < n <= len(blocks)}
    for axis, (old, new) in sizes.items():
        if not isinstance(new, int):
            raise op_error(op, "pads to whole blocks, which it cannot do for a dynamic size")
        spare = min(crops[2 * axis + 1], paddings[2 * axis + 1])
        amounts[axis, 1] += (spare + old - new) % blocks[axis] - spare
    return Edit(arrays={2: amounts}) if sizes else Edit()


def _resize(op: ResizeOp, change: Change, sizes: list[int]) -> Edit:
    """Repair a resize, which matches an earlier image or else enlarges by a whole factor."""
    entries: dict[int, Entry] = {}
    changed, shape = change.axes(op.input), change.old_shape(op.input)
    for axis, size in enumerate(sizes, 1):
        seen = change.seen.get((op.parent, 4, axis, size))
        if axis not in changed:
            is_broadcast = shape[axis : axis + 1] == (1,) or not change.new[op.input].is_changed
            entries[axis - 1] = seen if seen and is_broadcast else size
            continue
        old, new = changed[axis]
        corner = int(op.option("align_corners") and old > 1 and size % old != 0)
        factor = Fraction(size - corner, old - corner or 1)
        is_preprocessing = isinstance(op.input, BlockArgument) and size == old
        if not is_preprocessing and (seen or (factor.denominator == 1 and old > 1)):
            entries[axis - 1] = seen or scaled(new, factor, corner * (1 - int(factor)))
        else:
            change.doubts[op] = f"still resizes to {format_shape(sizes)}"
    return edits.result_edit(op, change.new, entries)


def _stretch(op: edits.Stretching, change: Change) -> Edit:
    """An axis that is made of one element is as long as its users need, or else as earlier ones."""
    sizes = change.fixed_sizes(op.operands[edits.sizes_index(op)]) or []
    entries: dict[int, Entry] = {}
    changed = change.axes(op.input)
    for axis, size in enumerate(sizes):
        if (own := axis - len(sizes) + len(change.old_shape(op.input))) in changed:
            if isinstance(op, tfl.BroadcastToOp) and changed[own][0] == size:
                entries[axis] = changed[own][1]
        elif edits.is_stretched(op, change.old, axis):
            seen = change.seen.get((op.parent, len(sizes), axis, size))
            entries[axis] = change.equal.new_size((op.output, axis)) or seen or size
    return edits.result_edit(op, change.new, entries)


def _average(op: tfl.MulOp | tfl.DivOp, change: Change) -> Edit:
    """sum(x) * (1 / n) and sum(x) / n stay averages. Converters from PyTorch spell them so."""
    for index, power in [(1, 1)] if isinstance(op, tfl.DivOp) else [(1, -1), (0, -1)]:
        total, factor = op.operands[1 - index].owner, op.operands[index]
        total = total.input.owner if isinstance(total, tfl.ReshapeOp) else total
        array = constant_array(factor)
        if not isinstance(total, tfl.SumOp) or array is None or element_of(factor) != f32:
            continue
        axes = change.old.view(total).reduced_axes or ()
        shapes = (dict(enumerate(s[total.input].shape or ())) for s in (change.old, change.new))
        old, new = (product(map(shape.get, axes)) for shape in shapes)
        if old and new and old not in (1, new) and np.allclose(array, old**power, ROUNDING, 0):
            return Edit(arrays={index: np.full_like(array, new**power)})
    return Edit()


def _global_pool(op: tfl.AveragePool2DOp, change: Change) -> Edit:
    """An average over a whole image stays one."""
    if change.old_shape(op.input)[1:3] != op.window or change.old_shape(op.output)[1:3] != (1, 1):
        return Edit()
    properties = {}
    for axis, window, stride in (1, "filter_height", "stride_h"), (2, "filter_width", "stride_w"):
        if sizes := change.axes(op.input).get(axis):
            if not isinstance(size := sizes[1], int):
                raise op_error(op, "averages a whole image, but its window cannot be dynamic")
            properties[window] = I32.encode(size)
            if op.option("padding") == "SAME":
                properties[stride] = I32.encode(size)
    return Edit(properties=properties)
