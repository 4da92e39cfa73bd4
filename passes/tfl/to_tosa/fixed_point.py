"""LiteRT's fixed-point arithmetic, on i32 tensors. See `dialects/core/kernels/fixed_point.py`.

An `extent` is the greatest magnitude that the elements can have. It, a multiplier and a shift are
one number, or one for each position on the last axis.
"""

import numpy as np
from numpy.typing import ArrayLike
from xdsl.dialects.builtin import i8, i32
from xdsl.ir import Attribute, Operation, SSAValue

from edgeir.dialects import tosa
from edgeir.dialects.core import Array, constant_array, element_of
from edgeir.dialects.core.kernels.fixed_point import (
    multiply_by_quantized_multiplier,
    wide_multiplier,
)
from edgeir.passes import require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.to_tosa.build import clamped, const
from edgeir.passes.tfl.to_tosa.steps import encoding_of, finished, signed_zero, stored
from edgeir.passes.tfl.to_tosa.type_conversion import converted_element

Multiplier = tuple[ArrayLike, ArrayLike]
"""A multiplier and a shift, as LiteRT counts it."""

INT32_MAX = (1 << 31) - 1
_POINT = 31
_LEAST_SHIFT = 2
"""A `rescale` takes no less."""


def shifted_left(x: SSAValue, amount: ArrayLike) -> SSAValue:
    return tosa.logical_left_shift(x, amount) if np.any(amount) else x


def shifted_right(x: SSAValue, amount: ArrayLike, *, rounds: bool = False) -> SSAValue:
    """Rounded down; or with `rounds` to the nearest, and ties go up."""
    if not np.any(amount):
        return x
    return tosa.arithmetic_right_shift(x, amount, round=rounds)


def rounding_shift_right(x: SSAValue, amount: ArrayLike) -> SSAValue:
    """Ties go away from zero. No element may be -2 ** 31."""
    if not np.any(amount):
        return x
    nudge = shifted_right(x, _POINT)
    if not np.all(amount):
        nudge = tosa.mul(nudge, np.sign(amount))
    return shifted_right(tosa.add(x, nudge), amount, rounds=True)


def times_fraction(x: SSAValue, fraction: SSAValue | ArrayLike) -> SSAValue:
    """x * fraction / 2 ** 31. Ties go up."""
    return tosa.mul(x, fraction, _POINT)


def saturating_shift_left(x: SSAValue, amount: int) -> SSAValue:
    limit = INT32_MAX >> amount
    shifted = shifted_left(clamped(x, ~limit, limit), amount)
    return tosa.select(tosa.greater(x, limit), INT32_MAX, shifted)


def row_sums(x: SSAValue) -> SSAValue:
    return tosa.reduce_sum(x, axis=len(static_dims(x)) - 1)


def long_row_sums(x: SSAValue, bits: int) -> tuple[SSAValue, SSAValue]:
    """Sums that may exceed 32 bits: shifted right by `bits`, and modulo 2 ** 32."""
    length, mask = static_dims(x)[-1], (1 << bits) - 1
    require(length << bits <= INT32_MAX, "its sums could overflow 32 bits")
    low = row_sums(tosa.bitwise_and(x, mask))
    high = tosa.add(row_sums(shifted_right(x, bits)), shifted_right(low, bits))
    return high, tosa.bitwise_or(shifted_left(high, bits), tosa.bitwise_and(low, mask))


def fits_rescale(by: Multiplier, extent: ArrayLike) -> bool:
    """Whether a `rescale` is defined, which needs values under half of 2 ** its shift."""
    multiplier, shift = np.asarray(by[0]), _POINT - np.asarray(by[1])
    fits = (shift >= _LEAST_SHIFT) & ((shift > _POINT) | (extent < np.ldexp(0.5, shift)))
    return bool(np.all(fits & (multiplier >= 0)))


def rescale(
    x: SSAValue,
    by: Multiplier,
    element: Attribute = i32,
    zero_points: tuple[int, int] = (0, 0),
    *,
    rounds_twice: bool = True,
) -> SSAValue:
    """One `rescale`, which must fit. To round twice needs an extension, so is left out if idle."""
    multiplier, shift = np.atleast_1d(by[0], _POINT - np.asarray(by[1]))
    is_double = rounds_twice and shift.max() > _POINT
    return tosa.rescale(
        x,
        multiplier,
        shift,
        *zero_points,
        rounding_mode="DOUBLE_ROUND" if is_double else "SINGLE_ROUND",
        result_type=element,
    )


def scaled(x: SSAValue, by: Multiplier, extent: ArrayLike) -> SSAValue:
    """`multiply_by_quantized_multiplier`, for any multiplier. It overflows as LiteRT does."""
    multiplier, shift = np.asarray(by[0]), np.asarray(by[1])
    require(shift.max() < _POINT, "its scales are 2 ** 30 times apart, or more")
    if (array := constant_array(x)) is not None:
        return const(multiply_by_quantized_multiplier(array, multiplier, shift), i32)
    if fits_rescale(by, extent):
        return rescale(x, by)
    product = times_fraction(shifted_left(x, np.maximum(shift, 0)), multiplier)
    return rounding_shift_right(product, np.maximum(-shift, 0))


def result_zero(op: Operation) -> int:
    result = op.results[0]
    zero_point = signed_zero(result, encoding_of(result, widest=32).zero_point)
    reason = "TOSA has zero points only for 8 bits"
    require(not zero_point or converted_element(result) == i8, reason)
    return zero_point


def rescaled_result(
    x: SSAValue, by: Multiplier, op: Operation, *, input_zero: int = 0, rounds_twice: bool = True
) -> SSAValue:
    """The op's result from one `rescale`."""
    element, zero_points = converted_element(op.results[0]), (input_zero, result_zero(op))
    return finished(rescale(x, by, element, zero_points, rounds_twice=rounds_twice), op)


def scaled_result(x: SSAValue, by: Multiplier, extent: ArrayLike, op: Operation) -> SSAValue:
    """The op's result, whose steps are `scaled(x)`."""
    if fits_rescale(by, extent):
        return rescaled_result(x, by, op)
    return stored(scaled(x, by, extent), op)


def wide_result(sums: SSAValue, by: Multiplier, extent: Array, op: Operation) -> SSAValue:
    """The op's result, whose steps are `multiply_wide_accumulator(sums)`."""
    multiplier, shift = wide_multiplier(*by)
    greatest = (np.ldexp(multiplier, -shift) * extent).max()
    fits = shift.min() >= _LEAST_SHIFT and greatest < INT32_MAX - 256
    require(fits, "its scale is so large that a rescaled sum could overflow 32 bits")
    element, zero_point = converted_element(op.results[0]), result_zero(op)
    x = tosa.rescale(sums, multiplier, shift, 0, zero_point, scale32=False, result_type=element)
    return finished(x, op)


def narrowed(sums: SSAValue) -> SSAValue:
    """Sums in i32, which must hold them. Only a `rescale` reads an i48."""
    if element_of(sums) == i32:
        return sums
    return tosa.rescale(sums, 1 << 14, 14, scale32=False, result_type=i32)
