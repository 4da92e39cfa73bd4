"""Lowering ops that rearrange, repeat, join or pad."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from xdsl.dialects.builtin import i1
from xdsl.ir import SSAValue

from edgeir.dialects import relax, tfl
from edgeir.dialects.core import Array, element_of
from edgeir.dialects.core.shapes import normalize_axis
from edgeir.passes import dims
from edgeir.passes.relax.to_tfl.lowering import (
    MOVABLE,
    NUMBERS,
    axis_of,
    cast,
    fields_of,
    lowering,
    scalar,
    widened,
)
from edgeir.passes.relax.to_tfl.sizes import brought_inside, flattened, positions, result_sizes
from edgeir.passes.tfl import build


@lowering
def lower_reshape(op: relax.ReshapeOp) -> SSAValue:
    """reshape(x, shape)  =>  reshape(x, shape), with -1 for a lone symbolic dim"""
    x, shape = op.operands
    sizes = result_sizes(op)
    return tfl.reshape(x, shape) if sizes is None else build.reshaped(x, sizes)


@lowering
def lower_flatten(op: relax.FlattenOp) -> SSAValue:
    """flatten(x)  =>  reshape(x, [-1])"""
    return flattened(op.operands[0])


@lowering
def lower_expand_dims(op: relax.ExpandDimsOp) -> SSAValue:
    """expand_dims(x, axes)  =>  reshape(x)"""
    x, axes = op.operands[0], op.option("axis")
    sizes, rank = build.sizes_of(x), len(dims(x)) + len(axes)
    for axis in sorted(normalize_axis(axis, rank) for axis in axes):
        sizes.insert(axis, 1)
    return build.reshaped(x, sizes)


@lowering
def lower_squeeze(op: relax.SqueezeOp) -> SSAValue:
    """squeeze(x, axes)  =>  squeeze(x, axes)"""
    x, axes = op.operands[0], op.option("axis")
    return x if axes == () else tfl.squeeze(x, squeeze_dims=axes or ())


@lowering
def lower_permute_dims(op: relax.PermuteDimsOp) -> SSAValue:
    """permute_dims(x, axes)  =>  transpose(x, axes)"""
    x, axes = op.operands[0], op.option("axes")
    axes = range(len(dims(x)))[::-1] if axes is None else axes
    return build.transposed(x, [normalize_axis(axis, len(axes)) for axis in axes])


@lowering
def lower_broadcast_to(op: relax.BroadcastToOp) -> SSAValue:
    """broadcast_to(x, shape)  =>  broadcast_to(x, shape)"""
    return tfl.broadcast_to(*op.operands)


@lowering
def lower_full(op: relax.FullOp) -> SSAValue:
    """full(shape, value)  =>  fill(shape, value)"""
    shape, value = op.operands
    return tfl.fill(shape, widened(cast(value, element_of(op.result)), (*NUMBERS, i1)))


@lowering
def lower_concat(op: relax.ConcatOp) -> SSAValue:
    """concat(tuple(a, b), axis)  =>  concatenation(a, b, axis)"""
    parts = [widened(x, MOVABLE) for x in fields_of(op.operands[0])]
    return build.joined(parts, op.option("axis") or 0)


@lowering
def lower_split(op: relax.SplitOp) -> Sequence[SSAValue]:
    """split(x, cuts, axis)  =>  a strided_slice for each part"""
    x, cuts = widened(op.operands[0], MOVABLE), op.option("indices_or_sections")
    axis = axis_of(x, op.option("axis"))
    if isinstance(cuts, int):
        step = build.quotient(build.plus(build.size_of(x, axis), cuts - 1), cuts)
        bounds = [build.times(step, index) for index in range(1, cuts)]
    else:
        bounds = [max(cut, 0) for cut in cuts]
    return [build.strided(x, {axis: slice(*ends)}) for ends in pairwise([0, *bounds, None])]


@lowering
def lower_repeat(op: relax.RepeatOp) -> SSAValue:
    """repeat(x, count, axis)  =>  reshape(tile(x)), with the tiles on a new axis after `axis`"""
    x, axis, count = widened(op.operands[0], MOVABLE), op.option("axis"), op.option("repeats")
    x, axis = (flattened(x), 0) if axis is None else (x, axis_of(x, axis))
    sizes = build.sizes_of(x)
    multiples = [count if each == axis + 1 else 1 for each in range(len(sizes) + 1)]
    sizes[axis] = build.times(sizes[axis], count)
    return build.reshaped(tfl.tile(tfl.expand_dims(x, axis + 1), multiples), sizes)


@lowering
def lower_tile(op: relax.TileOp) -> SSAValue:
    """tile(x, repeats)  =>  tile(x, repeats), once both have the same rank"""
    x, repeats = widened(op.operands[0], MOVABLE), [*op.option("repeats")]
    if (missing := len(repeats) - len(dims(x))) > 0:
        x = build.reshaped(x, [*[1] * missing, *build.sizes_of(x)])
    return tfl.tile(x, [1] * -missing + repeats) if repeats else x


@lowering
def lower_pad(op: relax.PadOp) -> SSAValue:
    """pad(x)  =>  pad, padv2, mirror_pad or gather, by the mode; a slice for negative widths"""
    x, mode = widened(op.operands[0], NUMBERS), op.option("pad_mode")
    widths = np.reshape(op.option("pad_width"), (-1, 2))
    amounts, cuts = widths.clip(0), widths.clip(max=0).tolist()
    if amounts.any():
        x = _padded(x, amounts, mode, op.option("pad_value"))
    return build.strided(
        x, {a: slice(-front, back or None) for a, (front, back) in enumerate(cuts) if front or back}
    )


def _padded(x: SSAValue, amounts: Array, mode: str, value: float) -> SSAValue:
    if mode == "constant":
        return tfl.padv2(x, amounts, scalar(value, x)) if value else tfl.pad(x, amounts)
    if mode == "reflect":
        return tfl.mirror_pad(x, amounts, mode="REFLECT")
    for axis, (front, back) in enumerate(amounts.tolist()):
        if front or back:
            size = build.size_of(x, axis)
            indices = tfl.sub(positions(build.plus(size, front + back)), front)
            x = tfl.gather(x, brought_inside(indices, size, wraps=mode == "circular"), axis=axis)
    return x


PATTERNS = (
    lower_reshape,
    lower_flatten,
    lower_expand_dims,
    lower_squeeze,
    lower_permute_dims,
    lower_broadcast_to,
    lower_full,
    lower_concat,
    lower_split,
    lower_repeat,
    lower_tile,
    lower_pad,
)
