"""Kernels that join tensors into one, or split one into several."""

from collections.abc import Callable
from itertools import accumulate

import numpy as np
from xdsl.ir import Attribute

from edgeir.dialects import tfl
from edgeir.dialects.core import AffineQuantizedType, Array, dtype_of, element_of
from edgeir.dialects.core.evaluation import Execute, Unsupported, kernel
from edgeir.dialects.core.kernels.fixed_point import round_half_away
from edgeir.dialects.tfl.kernels.specialization import result_shapes, specialized
from edgeir.dialects.tfl.ops.joining import AxisSplitOp


def piece_rescaling(source: Attribute, target: Attribute) -> Callable[[Array], Array]:
    """Brings a piece to the scale of the whole, in single precision. 16 bits are copied."""
    if (
        not isinstance(source, AffineQuantizedType)
        or not isinstance(target, AffineQuantizedType)
        or source == target
        or dtype_of(target).itemsize > 1
    ):
        return lambda x: x
    if not (source.is_per_tensor and target.is_per_tensor):
        raise Unsupported("the pieces have different scales for each channel")

    def rescale(x: Array) -> Array:
        scale = np.float32(source.scales[0]) * (1 / np.float32(target.scales[0]))
        steps = round_half_away(x.astype(np.float32) * scale - source.zero_points[0] * scale)
        limits = np.iinfo(x.dtype)
        rescaled: Array = np.clip(steps + target.zero_points[0], limits.min, limits.max)
        return rescaled.astype(x.dtype)

    return rescale


@kernel
def concatenation(op: tfl.ConcatenationOp) -> Execute:
    if op.option("fused_activation_function") != "NONE":
        raise Unsupported("LiteRT defines no fused activation for it")
    axis = op.option("axis")
    rescalings = [piece_rescaling(element_of(piece), element_of(op.output)) for piece in op.values]
    return lambda *pieces: np.concatenate(
        [rescale(np.atleast_1d(x)) for rescale, x in zip(rescalings, pieces, strict=True)], axis
    )


@kernel
def pack(op: tfl.PackOp) -> Execute:
    axis = op.option("axis")
    return lambda *pieces: np.stack(pieces, axis)


@kernel
@specialized()
def unpack(op: tfl.UnpackOp) -> Execute:
    axis, count = op.option("axis"), op.count

    def execute(x: Array) -> list[Array]:
        stacked = np.moveaxis(x, axis, 0)
        return [stacked[index, ...] for index in range(count)]

    return execute


def _splitting(op: AxisSplitOp) -> Callable[[Array], list[Array]]:
    axis = op.normalized_axis
    assert axis is not None
    cuts = list(accumulate(shape[axis] for shape in result_shapes(op)[:-1]))
    return lambda x: np.split(x, cuts, axis)


@kernel
@specialized("split_dim")
def split(op: tfl.SplitOp) -> Execute:
    pieces = _splitting(op)
    return lambda _, x: pieces(x)


@kernel
@specialized("size_splits", "split_dim")
def split_v(op: tfl.SplitVOp) -> Execute:
    pieces = _splitting(op)
    return lambda x, *_: pieces(x)
