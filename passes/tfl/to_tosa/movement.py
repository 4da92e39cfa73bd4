"""Ops that move the stored numbers of any type. Many first become simpler `tfl` ops."""

import math

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core import element_of
from edgeir.dialects.core.elements import is_integer, stored_bits
from edgeir.dialects.tfl.companions.quantfork import StatsOp
from edgeir.dialects.tfl.kernels.constants import zero_of
from edgeir.dialects.tfl.ops.reshaping import ReshapingOp
from edgeir.passes import constant, known, pattern, require
from edgeir.passes.rewrite.matching import only_if, static_dims
from edgeir.passes.tfl.legalize import movement
from edgeir.passes.tfl.to_tosa.build import (
    broadcast,
    const,
    joined,
    padded,
    reshaped,
    sliced,
    transposed,
)
from edgeir.passes.tfl.to_tosa.type_conversion import converted, converted_element


def _zero(like: SSAValue) -> SSAValue:
    return const(zero_of(like), converted_element(like))


@pattern
def lower_reshape(op: ReshapingOp | StatsOp) -> SSAValue:
    """reshape, squeeze, expand_dims, stats  =>  reshape"""
    return reshaped(converted(op.operands[0]), static_dims(op.results[0]))


@pattern
def lower_bitcast(op: tfl.BitcastOp) -> SSAValue:
    """bitcast(x), between integers of one width  =>  x"""
    elements = element_of(op.input), element_of(op.output)
    is_sign_change = all(map(is_integer, elements)) and len(set(map(stored_bits, elements))) == 1
    require(is_sign_change, "TOSA reads bits anew only as integers of the same width")
    return converted(op.input)


@pattern
def lower_transpose(op: tfl.TransposeOp) -> SSAValue:
    """transpose  =>  transpose"""
    return transposed(converted(op.input), known(op.permutation, "its order is not constant"))


@pattern
def lower_reverse(op: tfl.ReverseV2Op) -> SSAValue:
    """reverse_v2  =>  a reverse for each axis"""
    x = converted(op.input)
    for axis in known(op.reversed_axes, "its axes are not constant"):
        x = tosa.reverse(x, axis=axis)
    return x


@pattern
def lower_concatenation(op: tfl.ConcatenationOp) -> SSAValue:
    """concatenation  =>  concat of the pieces that are not empty"""
    is_copy = all(element_of(piece) == element_of(op.output) for piece in op.values)
    only_if(is_copy, "it rescales its pieces")
    require(tfl.activation_of(op) == "NONE", "LiteRT defines no fused activation for it")
    pieces = [
        reshaped(converted(piece), static_dims(piece) or (1,))
        for piece in op.values
        if 0 not in static_dims(piece)
    ]
    return joined(pieces, known(op.normalized_axis, "the rank is unknown"))


@pattern
def lower_pad(op: tfl.PadOp | tfl.PadV2Op) -> SSAValue:
    """pad, padv2  =>  pad"""
    fill = converted(op.constant_values) if isinstance(op, tfl.PadV2Op) else _zero(op.output)
    return padded(converted(op.input), constant(op.padding).tolist(), fill)


@pattern
def lower_tile(op: tfl.TileOp) -> SSAValue:
    """tile  =>  tile"""
    multiples = constant(op.multiples)
    x = converted(op.input)
    return x if (multiples == 1).all() else tosa.tile(x, multiples)


@pattern
def lower_broadcast(op: tfl.BroadcastToOp | tfl.FillOp | tfl.ZerosLikeOp) -> SSAValue:
    """broadcast_to, fill, zeros_like  =>  tile"""
    shape = static_dims(op.output)
    if isinstance(op, tfl.ZerosLikeOp):
        return broadcast(_zero(op.output), shape)
    if isinstance(op, tfl.FillOp):
        return broadcast(reshaped(converted(op.operands[1]), ()), shape)
    return broadcast(converted(op.input), shape)


@pattern
def lower_depth_shuffle(op: tfl.SpaceToDepthOp | tfl.DepthToSpaceOp) -> SSAValue:
    """space_to_depth, depth_to_space  =>  reshape(transpose(reshape(x)))"""
    x, block = converted(op.input), op.option("block_size")
    batch, height, width, _ = static_dims(x)
    if isinstance(op, tfl.SpaceToDepthOp):
        x = reshaped(x, (batch * height // block, block, width // block, -1))
    else:
        x = reshaped(x, (batch * height, width, block, -1))
    return reshaped(transposed(x, (0, 2, 1, 3)), static_dims(op.output))


@pattern
def lower_space_to_batch(op: tfl.SpaceToBatchNdOp) -> SSAValue:
    """space_to_batch_nd(x)  =>  reshape(transpose(reshape(pad(x))))"""
    x, shape, blocks = converted(op.input), static_dims(op.output), constant(op.block_shape)
    count, batch = len(blocks), static_dims(x)[0]
    widths = [(0, 0), *constant(op.paddings).tolist(), *[(0, 0)] * (len(shape) - count - 1)]
    split = np.column_stack([shape[1 : count + 1], blocks]).ravel().tolist()
    x = reshaped(padded(x, widths, _zero(op.output)), (batch, *split, -1))
    return reshaped(transposed(x, _blocks_first(count)), shape)


@pattern
def lower_batch_to_space(op: tfl.BatchToSpaceNdOp) -> SSAValue:
    """batch_to_space_nd(x)  =>  slice(reshape(transpose(reshape(x))))"""
    x, shape, blocks = converted(op.input), static_dims(op.output), constant(op.block_shape)
    count = len(blocks)
    spatial, rest = static_dims(x)[1 : count + 1], shape[count + 1 :]
    x = reshaped(x, (*blocks.tolist(), shape[0], *spatial, math.prod(rest)))
    x = transposed(x, np.argsort(_blocks_first(count)).tolist())
    x = reshaped(x, (shape[0], *(blocks * spatial).tolist(), *rest))
    starts = enumerate(constant(op.crops)[:, 0].tolist(), start=1)
    return sliced(x, {axis: range(start, start + shape[axis]) for axis, start in starts})


def _blocks_first(count: int) -> list[int]:
    """The order that puts the axes within a block, each after its spatial one, before the batch."""
    return [*range(2, 2 * count + 1, 2), 0, *range(1, 2 * count + 2, 2)]


PATTERNS = (
    lower_reshape,
    lower_bitcast,
    lower_transpose,
    lower_reverse,
    lower_concatenation,
    lower_pad,
    lower_tile,
    lower_broadcast,
    lower_depth_shuffle,
    lower_space_to_batch,
    lower_batch_to_space,
    movement.pack_to_concatenation,
    movement.unpack_to_split,
    movement.split_to_slices,
    movement.mirror_pad_to_concatenation,
)
