"""Reshapes, under any name, that can be merged, dropped, or left to the op beside them."""

from dataclasses import replace

import numpy as np
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import QuantizedType, element_of, shape_of
from edgeir.dialects.core.interfaces import broadcasting_operands
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.tfl.ops.padding import PaddingOp
from edgeir.dialects.tfl.targets.litert import PORTABLE_RANK
from edgeir.passes import (
    PassContext,
    PatternPass,
    constant,
    known,
    pattern,
    producer,
    rebuild,
    require,
)
from edgeir.passes.analysis.wide_values import once_if_wide
from edgeir.passes.rewrite.indexing import fed_by
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.build import reshaped
from edgeir.passes.tfl.optimize.move_reshapes import move_reshapes
from edgeir.passes.tfl.views import (
    VIEWS,
    MaybeView,
    extent,
    known_shape,
    matching_axes,
    source_of,
    viewed,
)


@pattern(benefit=2)
def view_is_identity(op: MaybeView) -> SSAValue:
    """view(x) in the shape of x  =>  x"""
    require(len(op.results) == 1, "it has several results")
    source = source_of(op.results[0])
    require(source.type == op.results[0].type, "the type changes")
    return source


@fed_by(*VIEWS)
@pattern(benefit=2)
def merge_views(op: MaybeView) -> SSAValue:
    """view(view(x))  =>  reshape(x), for reshape, squeeze, expand_dims, a pack of one and so on"""
    require(len(op.results) == 1, "it has several results")
    inner, shape = source_of(op.results[0]), known_shape(op.results[0])
    source = source_of(inner)
    needs_constant = len(op.operands) == 1 and shape_of(source) != shape
    require(
        not needs_constant or once_if_wide(_has_only_views, inner),
        "the inner view stays, so a reshape would only add a constant",
    )
    return reshaped(source, shape)


def _has_only_views(value: SSAValue) -> bool:
    return all(viewed(use.operation) is value for use in value.uses)


@fed_by(*VIEWS)
@pattern
def broadcast_absorbs_view(op: tfl.BinaryOp) -> SSAValue:
    """op(view(x), y)  =>  op(x, y), where the view adds leading axes of size 1 that y has too"""
    implied = [_is_implied(op.lhs, op.rhs), _is_implied(op.rhs, op.lhs)]
    require(any(implied), "no operand is a view that broadcasting implies")
    index = implied.index(True)
    require(index in broadcasting_operands(op), "the op does not broadcast this operand")
    require(
        not isinstance(element_of(op.lhs), QuantizedType),
        "the op is quantised, and its broadcasting kernel may round differently",
    )
    operands = list(op.operands)
    operands[index] = source_of(operands[index])
    return rebuild(op, operands=operands, result_type=op.output.type)


def _is_implied(value: SSAValue, other: SSAValue) -> bool:
    if (source := viewed(value.owner)) is None:
        return False
    short, long, facing = shape_of(source), shape_of(value), shape_of(other)
    if short is None or long is None or facing is None:
        return False
    is_raised = long == (1,) * (len(long) - len(short)) + short
    return is_raised and len(long) <= len(facing) <= PORTABLE_RANK


@fed_by(*VIEWS)
@pattern
def fully_connected_absorbs_view(op: tfl.FullyConnectedOp) -> SSAValue:
    """fully_connected(view(x))  =>  fully_connected(x), which flattens its input by itself"""
    source = source_of(op.input)
    require(not op.option("keep_num_dims"), "the result takes its shape from the input")
    before, after = known_shape(source), known_shape(op.input)
    require(
        1 < len(before) <= PORTABLE_RANK, f"the reshape's input is not of rank 2 to {PORTABLE_RANK}"
    )
    require(
        before[-1] is not None and before[-1:] == after[-1:],
        "the reshape changes the last dim, or that dim is dynamic",
    )
    require(len(op.results) == 1, "it has several results")
    operands = [source, *op.operands[1:]]
    return rebuild(op, operands=operands, result_type=op.results[0].type)


@fed_by(tfl.FullyConnectedOp)
@pattern
def fully_connected_gives_view(op: MaybeView) -> SSAValue:
    """view(fully_connected(view(x)))  =>  fully_connected(x) or fully_connected(reshape(x))"""
    require(len(op.results) == 1, "it has several results")
    layer = producer(source_of(op.results[0]), tfl.FullyConnectedOp, single_use=True)
    require(len(layer.results) == 1, "the layer has a second result")
    wanted, (units, depth) = known_shape(op.results[0]), static_dims(layer.filter)
    require(wanted[-1:] == (units,), "the view splits or merges the layer's channels")
    require(1 < len(wanted) <= PORTABLE_RANK, f"the view is not of rank 2 to {PORTABLE_RANK}")
    rows, source = (*wanted[:-1], depth), layer.input
    if known_shape(source) != rows:
        source = reshaped(source_of(source, single_use=True), rows)
    operands = [source, *layer.operands[1:]]
    keeps = len(wanted) > 2
    return rebuild(layer, operands=operands, keep_num_dims=keeps, result_type=op.results[0].type)


@fed_by(PaddingOp)
@pattern
def pad_between_views(op: MaybeView) -> SSAValue:
    """view(pad(view(x)))  =>  pad(x) or pad(reshape(x)), where only axes of size 1 come and go"""
    require(len(op.results) == 1, "it has several results")
    pad = producer(source_of(op.results[0]), PaddingOp, single_use=True)
    source = source_of(pad.input)
    inner, padded, wanted = map(known_shape, (pad.input, pad.output, op.results[0]))
    require(len(wanted) <= PORTABLE_RANK, f"the result would have a rank above {PORTABLE_RANK}")
    axes = known(matching_axes(padded, wanted), "the view merges or splits axes")
    rows = constant(pad.padding)
    widths = np.zeros((len(wanted), 2), rows.dtype)
    widths[list(axes)] = rows[list(axes.values())]
    require(wanted, "it gives a scalar")
    shape = tuple(inner[axes[axis]] if axis in axes else 1 for axis in range(len(wanted)))
    is_free = shape_of(source) == shape or not pad.input.has_more_than_one_use()
    require(is_free, "the pad's input has other uses, so no reshape would be saved")
    operands = [reshaped(source, shape), tfl.const(widths), *pad.operands[2:]]
    return rebuild(pad, operands=operands, result_type=op.results[0].type)


@fed_by(tfl.SoftmaxOp)
@pattern
def softmax_between_views(op: MaybeView) -> SSAValue:
    """view(softmax(view(x)))  =>  view(softmax(x)), where the rows stay whole"""
    require(len(op.results) == 1, "it has several results")
    softmax = producer(source_of(op.results[0]), tfl.SoftmaxOp, single_use=True)
    source = source_of(softmax.input)
    before, after = known_shape(source), known_shape(softmax.input)
    require(before[-1:] == after[-1:] and None not in after[-1:], "the view changes the rows")
    moved = rebuild(softmax, operands=[source], result_type=element_of(softmax.output))
    return reshaped(moved, known_shape(op.results[0]))


@pattern
def pack_of_views(op: tfl.PackOp) -> SSAValue:
    """pack(view(a), view(b), ...)  =>  reshape(pack(a, b, ...))"""
    require(len(op.values) > 1, "it packs only one value")
    sources = [source_of(value, single_use=True) for value in op.values]
    require(len({source.type for source in sources}) == 1, "the sources differ in type")
    shape, wanted = known_shape(sources[0]), known_shape(op.output)
    require(len(shape) < PORTABLE_RANK, f"the result would have a rank above {PORTABLE_RANK}")
    require(extent(shape) == extent(known_shape(op.values[0])), "the reshapes change a dynamic dim")
    ahead = extent(wanted[: op.normalized_axis])
    places = (axis for axis in range(len(shape) + 1) if extent(shape[:axis]) == ahead)
    axis = known(next(places, None), "the new axis would split an axis of the sources")
    packed = tensor_type(element_of(op.output), (*shape[:axis], len(sources), *shape[axis:]))
    return reshaped(tfl.pack(sources, axis=axis, result_type=packed), wanted)


class SimplifyReshapes(PatternPass):
    """Merges ops that only change a shape, and moves them through elementwise ops to cancel."""

    name = "tfl-simplify-reshapes"
    patterns = (
        view_is_identity,
        merge_views,
        broadcast_absorbs_view,
        fully_connected_absorbs_view,
        fully_connected_gives_view,
        pad_between_views,
        softmax_between_views,
        pack_of_views,
        move_reshapes,
    )

    def run(self, op: Operation, shared: PassContext) -> None:
        # Weighing a move walks a whole group of ops, so the cheap patterns get their turn first.
        cheap = replace(self, disable_patterns=(*self.disable_patterns, move_reshapes.name))
        PatternPass.run(cheap, op, shared)
        super().run(op, shared)
