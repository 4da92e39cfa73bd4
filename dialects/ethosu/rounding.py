"""The NPU's three ways to round: `TFL`, `TRUNCATE` and `NATURAL`."""

import numpy as np
from numpy.typing import ArrayLike

from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.kernels.fixed_point import (
    divide_towards_zero,
    quantize_multiplier,
    rounding_shift_right,
)

_FRACTION_BITS = 31
_BEYOND_ANY_RESULT = 1 << 62


def multiplier_and_shift(real: ArrayLike) -> tuple[Array, Array]:
    """TFLite's 31-bit form of a number, as `multiplier / 2 ** shift`."""
    multiplier, exponent = quantize_multiplier(real)
    return multiplier, _FRACTION_BITS - exponent


def scale(x: Array, multiplier: ArrayLike, shift: ArrayLike, mode: str) -> Array:
    """`x * multiplier / 2 ** shift`.

    `TFL` rounds twice: with ties up after 31 bits of the shift, and away from zero after the rest.
    """
    multiplier, shift = np.asarray(multiplier, np.int64), np.asarray(shift, np.int64)
    if shift.min() < 0:
        raise ValueError("a scale is too large for a multiplier and a shift")
    # Large operands give products of more than 64 bits, which only Python's integers hold.
    is_wide = int(np.abs(x).max(initial=0)) * int(multiplier.max()) >= _BEYOND_ANY_RESULT * 2
    product = x.astype(object if is_wide else np.int64, copy=False) * multiplier
    if mode == "TRUNCATE":
        return _narrowed(np.sign(product) * (np.abs(product) >> shift))
    if mode == "NATURAL":
        return _narrowed(_shift_ties_up(product, shift))
    first = np.minimum(shift, _FRACTION_BITS)
    return rounding_shift_right(_narrowed(_shift_ties_up(product, first)), shift - first)


def divide(x: Array, divisor: Array, mode: str) -> Array:
    """Divide by a positive number. `TFL` takes ties away from zero."""
    if mode == "NATURAL":
        return np.asarray((2 * x + divisor) // (2 * divisor))
    return divide_towards_zero(x + np.sign(x) * (divisor // 2) if mode == "TFL" else x, divisor)


def _shift_ties_up(x: Array, shift: Array) -> Array:
    # Adding the half after the shift cannot overflow.
    return np.asarray((x >> shift) + (x >> np.maximum(shift - 1, 0) & (shift > 0)))


def _narrowed(x: Array) -> Array:
    return np.asarray(x.clip(-_BEYOND_ANY_RESULT, _BEYOND_ANY_RESULT), np.int64)
