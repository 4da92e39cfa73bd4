"""Quantised softmax, step by step as in `dialects/core/kernels/softmax.py`."""

import math

import numpy as np
from xdsl.dialects.builtin import i16, i32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core.kernels.softmax import SUM_BITS, parts_16_bit, powers_8_bit
from edgeir.dialects.core.kernels.transcendental import NEWTON_START, NEWTON_STEPS
from edgeir.dialects.tfl.kernels.softmax import result_encoding
from edgeir.passes import pattern, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.to_tosa.build import cast, clamped, const, widened
from edgeir.passes.tfl.to_tosa.fixed_point import (
    INT32_MAX,
    scaled,
    shifted_left,
    shifted_right,
    times_fraction,
)
from edgeir.passes.tfl.to_tosa.steps import (
    encoding_of,
    kernel_of,
    offset_by,
    only_if_quantized,
    stored,
)
from edgeir.passes.tfl.to_tosa.tables import entries_at, tabulated

_INT16 = np.dtype(np.int16)
_INT16_MIN, _INT16_MAX = -(1 << 15), (1 << 15) - 1
_LOW_BITS, _LAST_SHIFT = 10, 8


def _row_sums(x: SSAValue) -> SSAValue:
    return tosa.reduce_sum(x, axis=len(static_dims(x)) - 1)


def _subtracted_from(number: int, x: SSAValue) -> SSAValue:
    return tosa.sub(number, x)


def _saturating_total(terms: SSAValue, greatest: int) -> SSAValue:
    """Each row's sum, or 2 ** 31 - 1 if that is less. The terms are not negative."""
    length = static_dims(terms)[-1]
    if length * greatest <= INT32_MAX:
        return _row_sums(terms)
    require(length << _LOW_BITS <= INT32_MAX, "its sums could overflow 32 bits")
    mask = (1 << _LOW_BITS) - 1
    low = _row_sums(tosa.bitwise_and(terms, mask))
    high = tosa.add(_row_sums(shifted_right(terms, _LOW_BITS)), shifted_right(low, _LOW_BITS))
    total = tosa.bitwise_or(shifted_left(high, _LOW_BITS), tosa.bitwise_and(low, mask))
    overflows = tosa.greater(high, INT32_MAX >> _LOW_BITS)
    return tosa.select(overflows, INT32_MAX, total)


def _inverse_of_double(half: SSAValue) -> SSAValue:
    """1 / (2 * x) as a fraction, for a fraction x of at least one half."""
    one = 1 << 29
    intercept, slope = (round(each * one) for each in NEWTON_START)
    inverse = offset_by(times_fraction(half, slope), intercept)
    for _ in range(NEWTON_STEPS):
        error = _subtracted_from(one, times_fraction(half, inverse))
        inverse = tosa.add(inverse, shifted_left(times_fraction(inverse, error), 2))
    # This doubles it, with saturation.
    return tosa.add(clamped(inverse, -math.inf, 2 * one - 1), clamped(inverse, -math.inf, 2 * one))


def _shares_8_bit(gaps: SSAValue, scale: float, result_bits: int) -> SSAValue:
    terms = entries_at(const(powers_8_bit(scale), i32), gaps)
    total = _saturating_total(shifted_right(terms, SUM_BITS, rounds=True), 1 << (31 - SUM_BITS))
    room = offset_by(tosa.clz(total), -1)
    shares = times_fraction(terms, _inverse_of_double(tosa.logical_left_shift(total, room)))
    # The whole shift may exceed 31, so it comes in two. Only the last bit to go decides rounding.
    first = _subtracted_from(30 + SUM_BITS - result_bits - _LAST_SHIFT, room)
    return shifted_right(tosa.arithmetic_right_shift(shares, first), _LAST_SHIFT, rounds=True)


def _shares_16_bit(gaps: SSAValue, scale: float) -> SSAValue:
    require(static_dims(gaps)[-1] * _INT16_MAX <= INT32_MAX, "its sums could overflow 32 bits")
    by, exp, one_over_one_plus = parts_16_bit(scale)
    exponents = scaled(tosa.negate(gaps), by, 0xFFFF)
    exponents = offset_by(clamped(exponents, _INT16_MIN - _INT16_MAX, 0), _INT16_MAX)
    terms = cast(tabulated(exp, _INT16)(cast(exponents, i16)), i32)
    total = _row_sums(terms)
    room = offset_by(tosa.clz(total), -1)
    normalized = shifted_right(tosa.logical_left_shift(total, room), 14, rounds=True)
    excess = clamped(offset_by(normalized, _INT16_MIN - (1 << 16)), _INT16_MIN, _INT16_MAX)
    inverse = cast(tabulated(one_over_one_plus, _INT16)(cast(excess, i16)), i32)
    shift = _subtracted_from(30, room)
    return tosa.arithmetic_right_shift(tosa.mul(terms, inverse), shift, round=True)


@pattern
def lower_quantized_softmax(op: tfl.SoftmaxOp) -> SSAValue:
    """softmax(x)  =>  a table of exp(x - peak), times the reciprocal of its sum in fixed point"""
    only_if_quantized(op.input)
    source = encoding_of(op.input)
    kernel_of(op)
    require(static_dims(op.input), "it has no axis")
    x, scale, target = widened(op.input), source.scale * op.option("beta"), result_encoding(op)
    gaps = tosa.sub(tosa.reduce_max(x, axis=len(static_dims(x)) - 1), x)
    if source.bits == 8:
        return stored(_shares_8_bit(gaps, scale, target.bits), op, target.zero_point)
    return stored(_shares_16_bit(gaps, scale), op, target.zero_point)


PATTERNS = (lower_quantized_softmax,)
