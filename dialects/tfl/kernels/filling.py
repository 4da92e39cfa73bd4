"""Kernels that read shapes, or fill a shape with repeated or counted values."""

import numpy as np

from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.evaluation import Execute, kernel
from edgeir.dialects.tfl.kernels.common import dtype_of_value
from edgeir.dialects.tfl.kernels.constants import zero_of
from edgeir.dialects.tfl.kernels.specialization import result_shape, specialized
from edgeir.dialects.tfl.ops.filling import (
    BroadcastArgsOp,
    BroadcastToOp,
    FillOp,
    RangeOp,
    RankOp,
    ShapeOp,
    TileOp,
    ZerosLikeOp,
)


@kernel
def shape(op: ShapeOp) -> Execute:
    dtype = dtype_of_value(op.output)
    return lambda x: np.array(x.shape, dtype)


@kernel
def rank(op: RankOp) -> Execute:
    dtype = dtype_of_value(op.output)
    return lambda x: np.array(x.ndim, dtype)


@kernel
@specialized("s0", "s1")
def broadcast_args(op: BroadcastArgsOp) -> Execute:
    return lambda a, b: np.array(np.broadcast_shapes(a.tolist(), b.tolist()), a.dtype)


@kernel
@specialized("shape")
def broadcast_to(op: BroadcastToOp) -> Execute:
    return lambda x, sizes: np.broadcast_to(x, sizes.tolist())


@kernel
@specialized("multiples")
def tile(op: TileOp) -> Execute:
    return lambda x, multiples: np.tile(x, multiples.tolist())


@kernel
@specialized("dims")
def fill(op: FillOp) -> Execute:
    return lambda sizes, filler: np.full(sizes.tolist(), filler, filler.dtype)


@kernel
def zeros_like(op: ZerosLikeOp) -> Execute:
    zero = zero_of(op.output)
    return lambda x: np.full_like(x, zero)


@kernel
@specialized("start", "limit", "delta")
def range_(op: RangeOp) -> Execute:
    sizes = result_shape(op)

    def execute(start: Array, _: Array, delta: Array) -> Array:
        # A running sum, which in floats is not start + i * delta.
        steps = np.full(sizes, delta.reshape(()))
        steps[:1] = start.reshape(())
        return steps.cumsum(dtype=steps.dtype)

    return execute
