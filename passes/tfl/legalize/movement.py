"""Ops that move data, as other such ops. Every bit stays, whatever the type."""

import math
from itertools import accumulate

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import (
    AffineQuantizedType,
    constant_array,
    dtype_of,
    element_of,
    static_shape,
)
from edgeir.dialects.core.constants import constant_ints
from edgeir.dialects.core.shapes import normalize_axis
from edgeir.dialects.tfl.ops.joining import AxisSplitOp
from edgeir.dialects.tfl.ops.rules import with_dim, without_dim
from edgeir.passes import dims, known, pattern, require
from edgeir.passes.rewrite.matching import only_if, static_dims
from edgeir.passes.tfl.build import joined, joined_copies, sliced, strided
from edgeir.passes.tfl.legalize.builders import (
    broadcast,
    part,
    require_few,
    require_one_element_type,
    require_small,
    reshaped,
    stored,
    taken_positions,
    zeros,
)
from edgeir.passes.tfl.legalize.scales import factor


def _without_axis(value: SSAValue, axis: int) -> SSAValue:
    shape = without_dim(dims(value), axis)
    if shape.count(None) > 1:
        return tfl.squeeze(value, squeeze_dims=[axis])
    return reshaped(value, shape)


@pattern
def pack_to_concatenation(op: tfl.PackOp) -> SSAValue:
    """pack(a, b)  =>  concatenation(reshape(a), reshape(b))"""
    require_one_element_type(*op.values, op.output)
    # Older files do not tell a scalar from a tensor of unknown rank, but they state the result.
    shape = op.infer_shape() or dims(op.output)
    axis = normalize_axis(op.option("axis"), len(shape))
    piece = with_dim(shape, axis, 1)
    if piece.count(None) > 1:
        return joined([tfl.expand_dims(value, axis) for value in op.values], axis)
    return joined([reshaped(value, piece) for value in op.values], axis)


@pattern
def unpack_to_split(op: tfl.UnpackOp) -> list[SSAValue]:
    """unpack(x)  =>  reshape(piece) for each piece of split(x)"""
    require_one_element_type(op.input, *op.outputs)
    axis = known(op.normalized_axis, "the rank is unknown")
    require_few(op.count, "pieces")
    pieces = tfl.split(axis, op.input, num_splits=op.count) if op.count > 1 else op.operands
    return [_without_axis(piece, axis) for piece in pieces[: op.count]]


@pattern
def split_to_slices(op: AxisSplitOp) -> list[SSAValue]:
    """split(x), split_v(x)  =>  a slice for each piece"""
    require_one_element_type(op.input, *op.outputs)
    axis = known(op.normalized_axis, "its axis is not known")
    require_few(op.count, "slices")
    sizes = op.piece_sizes(dims(op.input)[axis])
    if None in sizes:
        is_stated = isinstance(op, tfl.SplitVOp) and constant_ints(op.size_splits) is not None
        require(is_stated, "the sizes of its pieces are dynamic")
    # Cuts after the piece of open size count from the end.
    opening = sizes.index(None) if None in sizes else len(sizes)
    cuts: list[int | None] = [0, *accumulate(size or 0 for size in sizes[:opening])]
    if opening < len(sizes):
        after = [size or 0 for size in sizes[opening + 1 :]]
        require(0 not in after, "a piece after the dynamic one is empty")
        cuts += [*reversed([*accumulate(-size for size in reversed(after))]), None]
    return [part(op.input, axis, cuts[index] or 0, cuts[index + 1]) for index in range(op.count)]


@pattern
def slice_to_strided_slice(op: tfl.SliceOp) -> SSAValue:
    """slice(x)  =>  strided_slice(x)"""
    require_one_element_type(op.input, op.output)
    axes = known(op.axis_slices, "the rank is unknown")
    require(all(each.is_constant for each in axes), "its bounds are not constant")
    return strided(op.input, dict(enumerate(slice(each.start, each.stop) for each in axes)))


@pattern
def strided_slice_to_slice(op: tfl.StridedSliceOp) -> SSAValue:
    """strided_slice(x)  =>  reshape(slice(x)), with a gather for each stride other than 1"""
    require_one_element_type(op.input, op.output)
    taken = taken_positions(op)
    x = sliced(op.input, {axis: each for axis, each in taken.items() if each.step == 1})
    for axis, positions in taken.items():
        if positions.step != 1:
            require_small(len(positions))
            x = tfl.gather(x, list(positions), axis=axis)
    return reshaped(x, known(op.infer_shape(), "the rank is unknown"))


@pattern
def squeeze_to_reshape(op: tfl.SqueezeOp | tfl.ExpandDimsOp) -> SSAValue:
    """squeeze(x), expand_dims(x)  =>  reshape(x)"""
    require_one_element_type(op.input, op.output)
    return reshaped(op.input, dims(op.output))


@pattern
def mirror_pad_to_concatenation(op: tfl.MirrorPadOp) -> SSAValue:
    """mirror_pad(x)  =>  concatenation(reverse(head), x, reverse(tail)) for each axis"""
    require_one_element_type(op.input, op.output)
    widths = known(constant_array(op.padding), "its padding is not constant").tolist()
    edge = int(op.option("mode") == "REFLECT")
    x = op.input
    for axis, (before, after) in enumerate(widths):
        size = dims(x)[axis]
        require(
            size is None or max(before, after, 0) <= size - edge,
            "the padding is wider than the input",
        )
        head = [_mirrored(part(x, axis, edge, edge + before), axis)] if before else []
        tail = [_mirrored(part(x, axis, -after - edge, -edge or None), axis)] if after else []
        x = joined([*head, x, *tail], axis)
    return x


def _mirrored(value: SSAValue, axis: int) -> SSAValue:
    return value if dims(value)[axis] == 1 else tfl.reverse_v2(value, [axis])


@pattern
def padv2_to_pad(op: tfl.PadV2Op) -> SSAValue:
    """padv2(x, 0)  =>  pad(x)"""
    require_one_element_type(op.input, op.constant_values, op.output)
    fill, zero = map(constant_array, (op.constant_values, zeros(element_of(op.input))))
    only_if(
        fill is not None and zero is not None and fill.tobytes() == zero.tobytes(),
        "it does not pad with a positive zero",
    )
    return tfl.pad(op.input, op.padding)


@pattern
def padv2_to_concatenation(op: tfl.PadV2Op) -> SSAValue:
    """padv2(x, value)  =>  concatenation(a block of the value, x, another) for each axis"""
    require_one_element_type(op.input, op.constant_values, op.output)
    padding = known(constant_array(op.padding), "its padding is not constant").tolist()
    x, fill = op.input, reshaped(op.constant_values, ())
    require(0 not in dims(x), "its input is empty")

    def block(axis: int, width: int) -> list[SSAValue]:
        if not width:
            return []
        shape = static_shape(with_dim(dims(x), axis, width))
        return [broadcast(fill, known(shape, "an axis beside a padded one is dynamic"))]

    for axis, (before, after) in enumerate(padding):
        x = joined([*block(axis, before), x, *block(axis, after)], axis)
    return x


@pattern
def reverse_to_gather(op: tfl.ReverseV2Op) -> SSAValue:
    """reverse_v2(x)  =>  gather(x, [n - 1, ..., 0]) for each axis"""
    require_one_element_type(op.input, op.output)
    x = op.input
    for axis in known(op.reversed_axes, "its axes are not constant"):
        size = known(dims(x)[axis], "a reversed axis is dynamic")
        require_small(size)
        x = tfl.gather(x, np.arange(size)[::-1], axis=axis)
    return x


def _aligned_with_result(op: tfl.BroadcastToOp) -> SSAValue:
    require_one_element_type(op.input, op.output)
    missing = len(dims(op.output)) - len(static_dims(op.input))
    return reshaped(op.input, (1,) * missing + static_dims(op.input))


@pattern
def broadcast_to_tile(op: tfl.BroadcastToOp) -> SSAValue:
    """broadcast_to(x, shape)  =>  tile(reshape(x), shape / sizes)"""
    x = _aligned_with_result(op)
    sizes = static_dims(x)
    require(0 not in sizes, "its input is empty")
    if (shape := constant_array(op.shape)) is None:
        return tfl.tile(x, tfl.div(op.shape, stored(sizes, element_of(op.shape))))
    return x if tuple(shape) == sizes else tfl.tile(x, shape // sizes)


@pattern
def broadcast_to_mul(op: tfl.BroadcastToOp) -> SSAValue:
    """broadcast_to(x, shape)  =>  x * ones"""
    x, element = _aligned_with_result(op), element_of(op.input)
    sizes = zip(dims(x), static_dims(op.output), strict=True)
    repeats = [1 if size == total else total for size, total in sizes]
    require_small(math.prod(repeats))
    require(dtype_of(element).kind in "fiu", "its elements are no numbers")
    if isinstance(element, AffineQuantizedType):
        return tfl.mul(x, factor(1, element, repeats), result_type=element)
    return tfl.mul(x, stored(np.ones(repeats), element))


@pattern
def tile_to_concatenation(op: tfl.TileOp) -> SSAValue:
    """tile(x, multiples)  =>  concatenation(x, x, ...) for each axis"""
    require_one_element_type(op.input, op.output)
    multiples = known(constant_ints(op.multiples), "its multiples are not constant")
    require(0 not in multiples, "its result is empty")
    return joined_copies(op.input, multiples)


PATTERNS = (
    pack_to_concatenation,
    unpack_to_split,
    split_to_slices,
    slice_to_strided_slice,
    strided_slice_to_slice,
    squeeze_to_reshape,
    mirror_pad_to_concatenation,
    padv2_to_pad,
    padv2_to_concatenation,
    reverse_to_gather,
    broadcast_to_tile,
    broadcast_to_mul,
    tile_to_concatenation,
)
