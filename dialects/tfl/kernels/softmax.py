"""Kernels that normalise along the last axis: softmax, its logarithm, and the L2 norm."""

import numpy as np

from edgeir.dialects.core.elements import Array, dtype_of_value
from edgeir.dialects.core.evaluation import Execute, Unsupported, kernel
from edgeir.dialects.core.kernels.fixed_point import multiply_by_quantized_multiplier
from edgeir.dialects.core.kernels.floats import sum_in_order
from edgeir.dialects.core.kernels.softmax import (
    log_softmax,
    log_softmax_8_bit,
    softmax,
    softmax_8_bit,
    softmax_16_bit,
)
from edgeir.dialects.core.kernels.transcendental import inverse_sqrt
from edgeir.dialects.tfl.kernels.common import is_quantized
from edgeir.dialects.tfl.kernels.encoding import Encoding, on_floats
from edgeir.dialects.tfl.ops.activation import L2NormalizationOp, LogSoftmaxOp, SoftmaxOp

SHORTEST_LENGTH = 1e-6


@kernel
def probabilities(op: SoftmaxOp) -> Execute:
    beta = op.option("beta")
    if not is_quantized(op.input):
        return on_floats(op, lambda x: softmax(x, beta))
    source, dtype = Encoding.of(op.input), dtype_of_value(op.output)
    if beta < 0 or dtype.itemsize > 2:
        raise Unsupported("quantised numbers with a negative 'beta' or a result over 16 bits")
    if source.bits == 16:
        shares = softmax_16_bit(source.scale * beta)
    else:
        shares = softmax_8_bit(source.scale * beta, np.iinfo(dtype).bits)
    target = result_encoding(op)
    return lambda x: target.store(shares(x))


@kernel
def log_probabilities(op: LogSoftmaxOp) -> Execute:
    if not is_quantized(op.input):
        return on_floats(op, log_softmax)
    source = Encoding.of(op.input, widest=8)
    target = result_encoding(op)
    logarithms = log_softmax_8_bit(source.scale)
    return lambda x: target.store(logarithms(x))


@kernel
def l2_normalization(op: L2NormalizationOp) -> Execute:
    if op.option("fused_activation_function") != "NONE":
        raise Unsupported("a fused activation")
    if not is_quantized(op.input):
        return on_floats(
            op, lambda x: x / np.maximum(np.sqrt(sum_in_order(x * x)), SHORTEST_LENGTH)[..., None]
        )
    source = Encoding.of(op.input, widest=8)
    is_unsigned, target = source.dtype.kind == "u", result_encoding(op)

    def execute(x: Array) -> Array:
        steps = source.steps(x)
        multiplier, shift = inverse_sqrt(np.square(steps).sum(axis=-1, keepdims=True))
        # The two types round at different places.
        steps, shift = (steps << 7, shift) if is_unsigned else (steps, shift + 7)
        return target.store(multiply_by_quantized_multiplier(steps, multiplier, shift))

    return execute


def result_encoding(op: SoftmaxOp | LogSoftmaxOp | L2NormalizationOp) -> Encoding:
    """How the kernel stores the result for a quantised input."""
    source = np.iinfo(dtype_of_value(op.input))
    if isinstance(op, L2NormalizationOp):
        return _fixed(op, 1 / 128, source.min + 128)
    if isinstance(op, LogSoftmaxOp):
        return _fixed(op, 1 / 16, source.max)
    if source.bits == 16:
        return _fixed(op, 2**-15, 0)
    limits = np.iinfo(dtype_of_value(op.output))
    return _fixed(op, 2**-limits.bits, limits.min)


def _fixed(
    op: SoftmaxOp | LogSoftmaxOp | L2NormalizationOp, scale: float, zero_point: int
) -> Encoding:
    """LiteRT gives the result this quantisation, whatever its type says."""
    return Encoding(dtype_of_value(op.output), scale, zero_point)
