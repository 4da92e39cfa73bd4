"""Fixed-point arithmetic: scaling integers by a real number without using a float.

A real number is a 31-bit `multiplier` and a `shift`: `multiplier * 2 ** (shift - 31)`. Arguments
are scalars or arrays that broadcast, and integer results are `int64`.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from edgeir.dialects.core.elements import Array

_INT32_MAX = (1 << 31) - 1
_INT16_MAX = (1 << 15) - 1


def round_half_away(x: ArrayLike) -> Array:
    """C's `round`: ties go away from zero. The result keeps the float type."""
    whole = np.trunc(x)
    # Adding 0.5 first would round the float just below 0.5 up.
    return np.where(np.abs(x - whole) >= 0.5, whole + np.sign(x), whole)


def divide_towards_zero(x: Array, y: Array | int) -> Array:
    """C's division. The result keeps the integer type."""
    return np.asarray((x - np.fmod(x, y)) // y)


def quantize_multiplier(real: ArrayLike) -> tuple[Array, Array]:
    """The multiplier and shift of a real number. One below 2 ** -32 becomes zero."""
    fraction, exponent = np.frexp(np.asarray(real, np.float64))
    multiplier = round_half_away(fraction * (1 << 31)).astype(np.int64)
    carry = multiplier > _INT32_MAX
    shift = exponent.astype(np.int64) + carry
    vanishes = shift < -31
    return np.where(vanishes, 0, multiplier >> carry), np.where(vanishes, 0, shift)


def rounding_shift_right(x: ArrayLike, exponent: ArrayLike) -> Array:
    """`x / 2 ** exponent`. Ties go away from zero."""
    x, exponent = _wide(x), _wide(exponent)
    return _shift_right_ties_up(x - ((x < 0) & (exponent > 0)), exponent)


def multiply_by_quantized_multiplier(
    x: ArrayLike, multiplier: ArrayLike, shift: ArrayLike
) -> Array:
    """Scale 32-bit integers, rounding twice: after the product, and after the shift."""
    return scaler(multiplier, shift)(x)


def scaler(multiplier: ArrayLike, shift: ArrayLike) -> Callable[[ArrayLike], Array]:
    """`multiply_by_quantized_multiplier`, prepared for many calls."""
    multiplier, shift = np.broadcast_arrays(_wide(multiplier), _wide(shift))
    left, right = np.maximum(shift, 0), np.maximum(-shift, 0)
    shifts_left, rounds, half = left.any(), right > 0, (1 << right) >> 1

    def scale(x: ArrayLike) -> Array:
        if shifts_left:
            x = (_wide(x) << left).astype(np.int32)
        # This is where quantised models spend their time, so it works in place.
        scaled = _wide(_wide(x) * multiplier)
        scaled += 1 << 30
        scaled >>= 31
        scaled -= (scaled < 0) & rounds
        scaled += half
        scaled >>= right
        return scaled

    return scale


def multiply_with_ties_up(x: ArrayLike, multiplier: ArrayLike, shift: ArrayLike) -> Array:
    """Scale 32-bit integers as vector instructions do: both roundings take ties up."""
    left, right = np.maximum(shift, 0), np.maximum(-_wide(shift), 0)
    high = _shift_right_ties_up((_wide(x) << left) * _wide(multiplier), 31)
    return _shift_right_ties_up(high, right)


def multiply_wide_accumulator(x: ArrayLike, multiplier: ArrayLike, shift: ArrayLike) -> Array:
    """Scale 48-bit integers, rounding once. Ties go up."""
    reduced, right = wide_multiplier(multiplier, shift)
    return _shift_right_ties_up(_wide(x) * reduced, right)


def wide_multiplier(multiplier: ArrayLike, shift: ArrayLike) -> tuple[Array, Array]:
    """The multiplier rounded to 15 bits, so that a product fits 64, and the right shift for it."""
    return np.minimum(_shift_right_ties_up(_wide(multiplier), 16), _INT16_MAX), 15 - _wide(shift)


def _shift_right_ties_up(x: Array, exponent: Array | int) -> Array:
    return _wide((x + ((1 << exponent) >> 1)) >> exponent)


def _wide(x: ArrayLike) -> Array:
    return np.asarray(x, np.int64)
