"""Softmax and its logarithm along the last axis, of floats and of quantised numbers."""

import numpy as np

from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.kernels import transcendental
from edgeir.dialects.core.kernels.fixed_point import (
    multiply_by_quantized_multiplier,
    quantize_multiplier,
    rounding_shift_right,
)
from edgeir.dialects.core.kernels.floats import Unary
from edgeir.dialects.core.kernels.tables import interpolated

_EXPONENT_BITS, SUM_BITS = 5, 12
"""The integer bits of exponents and of their powers' sum, as 32-bit fixed-point numbers."""
_EXPONENT_POINT = 31 - _EXPONENT_BITS
_LOWEST_INT16_EXPONENT = -10


def softmax(x: Array, beta: float = 1) -> Array:
    # In place, and with NumPy's own rounding: attention makes these arrays large.
    shares = np.asarray(_below_peak(x))
    shares *= beta
    np.exp(shares, out=shares)
    shares /= shares.sum(axis=-1, keepdims=True)
    return shares


def log_softmax(x: Array) -> Array:
    exponents = _below_peak(x)
    return np.asarray(exponents - np.log(np.exp(exponents).sum(axis=-1, keepdims=True)))


def softmax_8_bit(scale: float, result_bits: int) -> Unary:
    """Softmax, in steps of `2 ** -result_bits`. The input's scale includes beta."""
    powers = powers_8_bit(scale)

    def execute(x: Array) -> Array:
        terms = powers[-_below_peak(x.astype(np.int16))]
        inverse, shift = transcendental.reciprocal(_total(terms), SUM_BITS)
        shares = transcendental.multiply(terms, inverse)
        return rounding_shift_right(shares, 31 - result_bits - shift)

    return execute


def log_softmax_8_bit(scale: float) -> Unary:
    """The logarithm of softmax, in steps of 1 / 16."""
    exponents, powers = _exponents_and_powers(scale)

    def execute(x: Array) -> Array:
        gaps = -_below_peak(x.astype(np.int16))
        log_total = transcendental.log(_total(powers[gaps]), SUM_BITS, _EXPONENT_BITS)
        return rounding_shift_right(exponents[gaps] - log_total, _EXPONENT_POINT - 4)

    return execute


def powers_8_bit(scale: float) -> Array:
    """exp(x) as a fraction, by how many steps an element lies below its row's peak."""
    return _exponents_and_powers(scale)[1]


def parts_16_bit(scale: float) -> tuple[tuple[Array, Array], Unary, Unary]:
    """The multiplier and shift that give exponents, and the tables of exp(x) and 1 / (1 + x)."""
    step = 1 / np.float64(0xFFFF)
    exponent_step = -_LOWEST_INT16_EXPONENT / np.float64(0xFFFF)
    exp = interpolated(np.exp, exponent_step, 0x7FFF, 2 * step)
    one_over_one_plus = interpolated(lambda x: 1 / (1 + x), step, -0x8000, 2 * step)
    return quantize_multiplier(scale / exponent_step), exp, one_over_one_plus


def softmax_16_bit(scale: float) -> Unary:
    """Softmax, in steps of 2 ** -15. The input's scale includes beta."""
    multiplier, exp, one_over_one_plus = parts_16_bit(scale)

    def execute(x: Array) -> Array:
        exponents = multiply_by_quantized_multiplier(_below_peak(x.astype(np.int32)), *multiplier)
        terms = exp(np.clip(exponents + 0x7FFF, -0x8000, 0x7FFF)).astype(np.int64)
        total = terms.sum(axis=-1, keepdims=True)
        room = transcendental.headroom(total)
        # Shifted into [1, 2), with 16 bits after the point.
        excess = rounding_shift_right(total << room, 14) - (1 << 16)
        inverse = one_over_one_plus(np.clip(excess - 0x8000, -0x8000, 0x7FFF))
        return rounding_shift_right(terms * inverse, 30 - room)

    return execute


def _exponents_and_powers(scale: float) -> tuple[Array, Array]:
    """Tables of x and exp(x), by how many steps an 8-bit element lies below its row's peak."""
    gaps = np.arange(256)
    multiplier, shift = quantize_multiplier(min(scale * (1 << _EXPONENT_POINT), (1 << 31) - 1))
    fits = gaps <= np.ldexp(float((1 << _EXPONENT_BITS) - 1), _EXPONENT_POINT - shift)
    exponents = np.where(
        fits, multiply_by_quantized_multiplier(-gaps, multiplier, shift), -(1 << 31)
    )
    return exponents, fits * transcendental.exp_of_negative(exponents, _EXPONENT_BITS)


def _total(powers: Array) -> Array:
    total = rounding_shift_right(powers, SUM_BITS).sum(axis=-1, keepdims=True)
    return np.asarray(np.minimum(total, (1 << 31) - 1))


def _below_peak(x: Array) -> Array:
    return x - x.max(axis=-1, keepdims=True) if x.size else x.copy()
