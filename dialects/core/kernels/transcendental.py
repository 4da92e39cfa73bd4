"""Transcendental functions in integers, rounded at each step as gemmlowp and LiteRT round them.

A number is an integer of `bits` bits, 16 or 32, of which one is the sign, `integer_bits` come
before the point, and the rest after it. A fraction has no integer bits. Results are `int64`.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.kernels.fixed_point import rounding_shift_right

NEWTON_START = 48 / 17, -32 / 17
"""The intercept and the slope of the line that first guesses 1 / x, for x between 1 / 2 and 1."""
NEWTON_STEPS, ROOT_STEPS = 3, 5
"""For a reciprocal, and for a reciprocal square root."""


def logistic(x: ArrayLike, integer_bits: int, bits: int = 32) -> Array:
    """1 / (1 + exp(-x)), as a fraction."""
    x = np.asarray(x, np.int64)
    upper = _one_over_one_plus(exp_of_negative(-np.abs(x), integer_bits, bits), bits)
    return np.select([x > 0, x < 0], [upper, _largest(bits) - upper], _constant(0.5, 0, bits))


def tanh(x: ArrayLike, integer_bits: int, bits: int = 32) -> Array:
    """tanh(x), as a fraction."""
    x = np.asarray(x, np.int64)
    # tanh(x) = 2 / (1 + exp(-2x)) - 1, and one more integer bit doubles x.
    ratio = _two_over_one_plus(exp_of_negative(-np.abs(x), integer_bits + 1, bits), bits)
    magnitude = saturating_shift_left(ratio - _constant(1, 2, bits), 2, bits)
    return np.asarray(np.sign(x) * magnitude)


def exp_of_negative(x: ArrayLike, integer_bits: int, bits: int = 32) -> Array:
    """exp(x) for x <= 0, as a fraction."""
    x, point = np.asarray(x, np.int64), bits - 1 - integer_bits
    quarter = 1 << (point - 2)
    near_zero = x % quarter - quarter
    result = _exp_near_zero(near_zero << integer_bits, bits)
    # What is left is a sum of powers of two, and each contributes a factor.
    left = near_zero - x
    for power in range(-2, integer_bits):
        factor = _constant(math.exp(-(2.0**power)), 0, bits)
        result = np.where((left >> (point + power)) & 1, multiply(result, factor, bits), result)
    return np.where(x == 0, _largest(bits), result)


def log(x: Array, integer_bits: int, result_integer_bits: int) -> Array:
    """The natural logarithm of 32-bit numbers that are at least 1."""
    sum_bits, root = result_integer_bits + 1, 2**0.25
    # x = r * 2 ** exponent, with r within a factor `root` of 1 / root.
    room, room_below = headroom(x), headroom(multiply(x, _constant(0.5**0.5)))
    r = np.minimum(
        saturating_shift_left(multiply(x << room, _constant(0.5**0.5)), 1),
        saturating_shift_left(x, room_below),
    )
    quarters = np.maximum(4 * (integer_bits - room) - 3, 4 * (integer_bits - room_below) - 1)
    exponent = quarters * _constant(0.25, sum_bits)
    # A rational approximation of log(r * root).
    mean = rounding_shift_right(r + _constant(1 / root), 1)
    gap = 2 * (r - _constant(1 / root))
    square = multiply(gap, gap)
    numerator = multiply(gap, r) + multiply(multiply(gap, square), _constant(11 / 240 * root))
    series = _constant(2 / root - root) + gap + multiply(square, _constant(root / 20))
    inverse = _one_over_one_plus(multiply(mean, series) + multiply(gap, _constant(root / 4)), 32)
    log_of_r = multiply(rounding_shift_right(numerator, sum_bits), inverse)
    return saturating_shift_left(multiply(exponent, _constant(math.log(2))) + log_of_r, 1)


def reciprocal(x: Array, integer_bits: int) -> tuple[Array, Array]:
    """1 / x for positive 32-bit numbers, as a multiplier and a shift."""
    shift = headroom(x) + 1
    return _one_over_one_plus((x << shift) - (1 << 31), 32), shift - integer_bits


def inverse_sqrt(x: ArrayLike) -> tuple[Array, Array]:
    """1 / sqrt(x) for 32-bit integers, as a multiplier and a shift. 0 counts as 1."""
    x = np.asarray(x, np.int64)
    # Scale by a power of four into [2 ** 27, 2 ** 29), then take Newton's steps from 1.
    pairs = headroom(x) // 2 - 1
    scaled = np.where(pairs < 0, x >> 2, x << 2 * np.maximum(pairs, 0))
    half = rounding_shift_right(scaled >> 1, 1)
    root = np.full_like(x, _constant(1, 3))
    for _ in range(ROOT_STEPS):
        cube = saturating_shift_left(multiply(multiply(root, root), root), 6)
        root = saturating_shift_left(multiply(root, _constant(1.5, 3)) - multiply(half, cube), 3)
    shift = pairs - 11
    multiplier = multiply(root, _constant(0.5**0.5, 0)) << np.maximum(shift, 0)
    return np.where(x > 1, multiplier, _largest(32)), np.where(x > 1, np.minimum(shift, 0), 0)


def multiply(a: Array, b: Array | int, bits: int = 32) -> Array:
    """The product, whose integer bits are those of both factors. Ties go up."""
    nudged: Array = a * b + (1 << (bits - 2))
    return np.asarray(np.minimum(nudged >> (bits - 1), _largest(bits)))


def saturating_shift_left(x: Array, amount: Array | int, bits: int = 32) -> Array:
    return np.asarray(np.clip(x << amount, ~_largest(bits), _largest(bits)))


def headroom(x: Array) -> Array:
    """How far a 32-bit integer can shift left without overflow."""
    _, length = np.frexp(np.where(x < 0, ~x, x).astype(np.float64))
    return np.asarray(31 - length, np.int64)


def _exp_near_zero(x: Array, bits: int) -> Array:
    """exp(x) for fractions in [-1/4, 0), by Taylor's series about -1/8."""
    x = x + _constant(1 / 8, 0, bits)
    square = multiply(x, x, bits)
    higher = rounding_shift_right(multiply(square, square, bits), 2) + multiply(square, x, bits)
    curve = rounding_shift_right(multiply(higher, _constant(1 / 3, 0, bits), bits) + square, 1)
    centre = _constant(math.exp(-1 / 8), 0, bits)
    return np.asarray(np.minimum(centre + multiply(x + curve, centre, bits), _largest(bits)))


def _two_over_one_plus(x: Array, bits: int) -> Array:
    """2 / (1 + x) for a fraction x, by Newton's method. The result has two integer bits."""
    half = rounding_shift_right(x + _largest(bits), 1)
    intercept, slope = (_constant(each, 2, bits) for each in NEWTON_START)
    inverse = intercept + multiply(half, slope, bits)
    for _ in range(NEWTON_STEPS):
        error = _constant(1, 2, bits) - multiply(half, inverse, bits)
        inverse = inverse + saturating_shift_left(multiply(inverse, error, bits), 2, bits)
    return inverse


def _one_over_one_plus(x: Array, bits: int) -> Array:
    return saturating_shift_left(_two_over_one_plus(x, bits), 1, bits)


def _constant(real: float, integer_bits: int = 0, bits: int = 32) -> int:
    return round(real * (1 << (bits - 1 - integer_bits)))


def _largest(bits: int) -> int:
    """The largest signed integer, which as a fraction stands for 1."""
    return (1 << (bits - 1)) - 1
