"""Quantised ops that normalise along the last axis, step by step as their kernels compute."""

import numpy as np
from xdsl.dialects.builtin import i16, i32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core.kernels.softmax import SUM_BITS, parts_16_bit, powers_8_bit
from edgeir.dialects.tfl.kernels.softmax import result_encoding
from edgeir.passes import pattern, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.to_tosa.build import cast, clamped, const, widened
from edgeir.passes.tfl.to_tosa.fixed_point import (
    INT32_MAX,
    long_row_sums,
    row_sums,
    scaled,
    shifted_left,
    shifted_right,
    times_fraction,
)
from edgeir.passes.tfl.to_tosa.reciprocals import inverse_of_double, over_root
from edgeir.passes.tfl.to_tosa.steps import (
    encoding_of,
    extent_of,
    kernel_of,
    offset_by,
    only_if_quantized,
    steps_of,
    stored,
)
from edgeir.passes.tfl.to_tosa.tables import entries_at, tabulated

_INT16 = np.dtype(np.int16)
_INT16_MIN, _INT16_MAX = -(1 << 15), (1 << 15) - 1
_LOW_BITS, _LAST_SHIFT = 10, 8


def _saturating_total(terms: SSAValue, greatest: int) -> SSAValue:
    """Each row's sum, or 2 ** 31 - 1 if that is less. The terms are not negative."""
    length = static_dims(terms)[-1]
    if length * greatest <= INT32_MAX:
        return row_sums(terms)
    high, total = long_row_sums(terms, _LOW_BITS)
    overflows = tosa.greater(high, INT32_MAX >> _LOW_BITS)
    return tosa.select(overflows, INT32_MAX, total)


def _shares_8_bit(gaps: SSAValue, scale: float, result_bits: int) -> SSAValue:
    terms = entries_at(const(powers_8_bit(scale), i32), gaps)
    total = _saturating_total(shifted_right(terms, SUM_BITS, rounds=True), 1 << (31 - SUM_BITS))
    room = offset_by(tosa.clz(total), -1)
    shares = times_fraction(terms, inverse_of_double(tosa.logical_left_shift(total, room)))
    # The whole shift may exceed 31, so it comes in two. Only the last bit to go decides rounding.
    first = tosa.sub(30 + SUM_BITS - result_bits - _LAST_SHIFT, room)
    return shifted_right(tosa.arithmetic_right_shift(shares, first), _LAST_SHIFT, rounds=True)


def _shares_16_bit(gaps: SSAValue, scale: float) -> SSAValue:
    require(static_dims(gaps)[-1] * _INT16_MAX <= INT32_MAX, "its sums could overflow 32 bits")
    by, exp, one_over_one_plus = parts_16_bit(scale)
    exponents = scaled(tosa.negate(gaps), by, 0xFFFF)
    exponents = offset_by(clamped(exponents, _INT16_MIN - _INT16_MAX, 0), _INT16_MAX)
    terms = cast(tabulated(exp, _INT16)(cast(exponents, i16)), i32)
    total = row_sums(terms)
    room = offset_by(tosa.clz(total), -1)
    normalized = shifted_right(tosa.logical_left_shift(total, room), 14, rounds=True)
    excess = clamped(offset_by(normalized, _INT16_MIN - (1 << 16)), _INT16_MIN, _INT16_MAX)
    inverse = cast(tabulated(one_over_one_plus, _INT16)(cast(excess, i16)), i32)
    shift = tosa.sub(30, room)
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


@pattern
def lower_quantized_l2_normalization(op: tfl.L2NormalizationOp) -> SSAValue:
    """l2_normalization(x)  =>  x times the reciprocal root of its squares' sum, in fixed point"""
    only_if_quantized(op.input)
    kernel_of(op)
    require(static_dims(op.input), "it has no axis")
    greatest = static_dims(op.input)[-1] * extent_of(op.input) ** 2
    require(greatest <= INT32_MAX, "its sums could overflow 32 bits")
    x, is_unsigned = steps_of(op.input), encoding_of(op.input).dtype.kind == "u"
    squares = row_sums(tosa.mul(x, x))
    # The two types round at different places.
    steps = over_root(shifted_left(x, 7), squares) if is_unsigned else over_root(x, squares, 7)
    return stored(steps, op, result_encoding(op).zero_point)


PATTERNS = (lower_quantized_softmax, lower_quantized_l2_normalization)
