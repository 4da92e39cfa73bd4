"""Kernels for activation functions that treat each element alone."""

from math import inf

import numpy as np

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, Unsupported, element_of, kernel
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.kernels import fixed_point, floats
from edgeir.dialects.core.kernels.floats import Unary
from edgeir.dialects.core.kernels.tables import logistic_int16, tabulated_pairs, tanh_int16
from edgeir.dialects.core.kernels.transcendental import multiply, saturating_shift_left
from edgeir.dialects.core.quant import power_of_two
from edgeir.dialects.tfl.kernels.common import is_quantized
from edgeir.dialects.tfl.kernels.encoding import (
    FLOATS,
    Encoding,
    on_floats,
    on_reals,
    on_steps,
    product_scale,
    require_plain,
    scaling_by,
)

BOUNDS: dict[type, tuple[float, float]] = {
    tfl.ReluOp: (0, inf),
    tfl.Relu6Op: (0, 6),
    tfl.ReluN1To1Op: (-1, 1),
    tfl.Relu0To1Op: (0, 1),
}


@kernel
def clamp(op: tfl.ReluOp | tfl.Relu6Op | tfl.ReluN1To1Op | tfl.Relu0To1Op) -> Execute:
    bounds = BOUNDS[type(op)]
    if not is_quantized(op.input):
        return on_floats(op, lambda x: np.clip(x, *bounds))
    source, target = Encoding.of(op.input), Encoding.of(op.output)
    rescale = scaling_by(source.scale / target.scale)
    with np.errstate(all="ignore"):
        low, high = fixed_point.round_half_away(np.array(bounds, np.float32) / target.scale)
    return on_steps(lambda steps: np.clip(rescale(steps), low, high), source, target)


@kernel
def leaky_relu(op: tfl.LeakyReluOp) -> Execute:
    alpha = op.option("alpha")
    if not is_quantized(op.input):
        return on_floats(op, lambda x: np.where(x > 0, x, x * alpha))
    source, target = Encoding.of(op.input), Encoding.of(op.output)
    keep = scaling_by(source.scale / target.scale)
    leak = scaling_by(source.scale * alpha / target.scale)
    return on_steps(lambda steps: np.where(steps < 0, leak(steps), keep(steps)), source, target)


@kernel
def prelu(op: tfl.PReluOp) -> Execute:
    if not is_quantized(op.input):
        require_plain(op, FLOATS)
        if element_of(op.alpha) != element_of(op.input):
            raise Unsupported(f"'alpha' has elements of type {element_of(op.alpha)}")
        # Quicker than a choice for each element, whose outcome is hard to predict.
        return lambda x, alpha: np.maximum(x, 0) + np.minimum(x, 0) * alpha
    source, slopes, target = map(Encoding.of, (op.input, op.alpha, op.output))
    keep = scaling_by(source.scale / target.scale)
    leak = scaling_by(product_scale(source, slopes, target))

    def execute(x: Array, alpha: Array) -> Array:
        steps = source.steps(x)
        return target.store(np.where(steps < 0, leak(steps * slopes.steps(alpha)), keep(steps)))

    return tabulated_pairs(execute, source.dtype) if slopes.dtype == source.dtype else execute


@kernel
def elu(op: tfl.EluOp) -> Execute:
    return _smooth(op, floats.elu)


@kernel
def gelu(op: tfl.GeluOp) -> Execute:
    function, core = (
        (floats.approximate_gelu, "tanhf") if op.option("approximate") else (floats.gelu, "erfcf")
    )
    if not is_quantized(op.input):
        return on_floats(op, function)
    # C libraries differ in the last bit of these, which can move an entry of the table by a step.
    return _smooth(op, lambda x: function(x, floats.from_c_library(core)))


@kernel
def sigmoid(op: tfl.LogisticOp | tfl.TanhOp) -> Execute:
    is_tanh = isinstance(op, tfl.TanhOp)
    if not is_quantized(op.input):
        return on_floats(op, floats.tanh if is_tanh else floats.logistic)
    if (source := Encoding.of(op.input)).bits == 8:
        return _smooth(op, floats.from_c_library("tanhf") if is_tanh else floats.logistic)
    target = Encoding.of(op.output)
    if target.dtype != np.int16 or power_of_two(target.scale) != -15 or target.zero_point:
        raise Unsupported("a 16-bit result needs a scale of 2 ** -15 and no zero point")
    scale, exponent = source.scale, power_of_two(source.scale)
    if exponent == -12 or (exponent == -11 and is_tanh):
        scale = 2.0**exponent
    # The tables count in steps of 1 / 12288, and the multiplier has 15 bits.
    real, shift = 12288 * scale, 0
    while real <= 0x7FFF / 2 and shift <= 30:
        real, shift = 2 * real, shift + 1
    look_up = tanh_int16 if is_tanh else logistic_int16
    return lambda x: look_up((source.steps(x) * int(real) + (1 << shift >> 1)) >> shift)


@kernel
def hard_swish(op: tfl.HardSwishOp) -> Execute:
    if not is_quantized(op.input):
        return on_floats(op, floats.hard_swish)
    source, target = Encoding.of(op.input, widest=8), Encoding.of(op.output)
    # The arithmetic has 16 bits, so that the input can take 7 more.
    fine_scale = np.float32(source.scale) / 128
    multiplier, shift = _multiplier_16_bit(fine_scale / target.scale)
    gate_multiplier, gate_shift = _multiplier_16_bit(fine_scale / (3 / 32768))
    if shift > 0:
        raise Unsupported("the result's scale is under 1 / 128 of the input's")

    def swish(steps: Array) -> Array:
        fine = steps << 7
        # The gate is input / 3 as a fraction. Only the last bit of its shift may saturate it.
        gate = saturating_shift_left(fine, max(gate_shift - 1, 0), bits=16)
        gate = multiply(gate, gate_multiplier, bits=16)
        if gate_shift > 0:
            gate = saturating_shift_left(gate, 1, bits=16)
        gate = (fixed_point.rounding_shift_right(gate, max(-gate_shift, 0)) + (1 << 15)) >> 1
        gated = fixed_point.divide_towards_zero(gate * multiply(fine, multiplier, bits=16), 1 << 15)
        return fixed_point.rounding_shift_right(gated, -shift)

    return on_steps(swish, source, target)


def _smooth(op: tfl.UnaryOp, function: Unary) -> Unary:
    if not is_quantized(op.input):
        return on_floats(op, function)
    return on_reals(function, Encoding.of(op.input), Encoding.of(op.output))


def _multiplier_16_bit(real: np.float32) -> tuple[int, int]:
    multiplier, shift = fixed_point.quantize_multiplier(real)
    return min(int(fixed_point.rounding_shift_right(multiplier, 16)), 0x7FFF), int(shift)
