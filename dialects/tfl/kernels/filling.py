"""Kernels that read shapes, or fill a shape with repeated or counted values."""

import numpy as np

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, kernel
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.tfl.kernels.constants import zero_of
from edgeir.dialects.tfl.kernels.specialization import result_shape, specialized


@kernel
def shape(op: tfl.ShapeOp) -> Execute:
    dtype = dtype_of_value(op.output)
    return lambda x: np.array(x.shape, dtype)


@kernel
def rank(op: tfl.RankOp) -> Execute:
    dtype = dtype_of_value(op.output)
    return lambda x: np.array(x.ndim, dtype)


@kernel
@specialized("s0", "s1")
def broadcast_args(op: tfl.BroadcastArgsOp) -> Execute:
    return lambda a, b: np.array(np.broadcast_shapes(a.tolist(), b.tolist()), a.dtype)


@kernel
@specialized("shape")
def broadcast_to(op: tfl.BroadcastToOp) -> Execute:
    return lambda x, sizes: np.broadcast_to(x, sizes.tolist())


@kernel
@specialized("multiples")
def tile(op: tfl.TileOp) -> Execute:
    return lambda x, multiples: np.tile(x, multiples.tolist())


@kernel
@specialized("dims")
def fill(op: tfl.FillOp) -> Execute:
    return lambda sizes, filler: np.full(sizes.tolist(), filler, filler.dtype)


@kernel
def zeros_like(op: tfl.ZerosLikeOp) -> Execute:
    zero = zero_of(op.output)
    return lambda x: np.full_like(x, zero)


@kernel
@specialized("start", "limit", "delta")
def range_(op: tfl.RangeOp) -> Execute:
    sizes = result_shape(op)

    def execute(start: Array, _: Array, delta: Array) -> Array:
        # A running sum, which in floats is not start + i * delta.
        steps = np.full(sizes, delta.reshape(()))
        steps[:1] = start.reshape(())
        return steps.cumsum(dtype=steps.dtype)

    return execute
