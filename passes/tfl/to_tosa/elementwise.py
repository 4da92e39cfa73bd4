"""Arithmetic on floats and on plain integers. TOSA computes with integers in 32 bits only."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from xdsl.dialects.builtin import i1, i32
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core import constant_array, dtype_of, element_of, is_float
from edgeir.dialects.core.elements import is_integer
from edgeir.dialects.core.quant import power_of_two
from edgeir.passes import constant, pattern, require
from edgeir.passes.rewrite.matching import only_if, static_dims
from edgeir.passes.tfl.legalize import input_counts
from edgeir.passes.tfl.to_tosa.build import (
    activated,
    aligned,
    broadcast,
    cast,
    clamped,
    const,
    widened,
    with_rank,
)
from edgeir.passes.tfl.to_tosa.type_conversion import (
    converted,
    converted_element,
    is_unsigned,
    only_if_plain,
)

AFFINE: dict[type[Operation], Callable[..., Any]] = {
    tfl.AddOp: tosa.add,
    tfl.SubOp: tosa.sub,
    tfl.MulOp: tosa.mul,
}
"""The ops that are affine in either operand."""
_FUNCTIONS: dict[type[Operation], Callable[..., Any]] = {
    **AFFINE,
    tfl.SquaredDifferenceOp: lambda x, y: _power(tosa.sub(x, y), 2),
    tfl.SquareOp: lambda x: _power(x, 2),
    tfl.AbsOp: tosa.abs,
    tfl.NegOp: tosa.negate,
    tfl.SignOp: lambda x: tosa.select(
        tosa.greater(x, 0), 1, tosa.select(tosa.greater(0, x), -1, x)
    ),
}
_LARGEST_UNROLLED_POWER = 32


def numbers(value: SSAValue) -> SSAValue:
    """A plain `tfl` value in a type that TOSA computes with: floats, or i32."""
    only_if_plain(value)
    require(element_of(value) != i1, "it computes with booleans")
    return widened(value) if is_integer(element_of(value)) else converted(value)


def floats(value: SSAValue) -> SSAValue:
    only_if_plain(value)
    require(is_float(element_of(value)), "it needs floats")
    return converted(value)


def _operands(op: Operation) -> list[SSAValue]:
    only_if_plain(*op.results)
    return aligned(*map(numbers, op.operands))


def _result(x: SSAValue, op: Operation) -> SSAValue:
    """Narrow integers wrap, as LiteRT's do."""
    (result,) = op.results
    is_clamped = tfl.activation_of(op) != "NONE"
    require(not (is_clamped and is_unsigned(result)), "it clamps unsigned integers")
    return activated(cast(x, converted_element(result)), op)


@pattern
def lower_arithmetic(
    op: tfl.AddOp
    | tfl.SubOp
    | tfl.MulOp
    | tfl.SquaredDifferenceOp
    | tfl.SquareOp
    | tfl.AbsOp
    | tfl.NegOp
    | tfl.SignOp,
) -> SSAValue:
    """add, sub, mul, abs, neg, ...  =>  the same, at one rank"""
    return _result(_FUNCTIONS[type(op)](*_operands(op)), op)


def _quotient(x: SSAValue, y: SSAValue) -> SSAValue:
    """x / y for floats. The reciprocal of a subnormal is infinite, so that is scaled first."""
    limits = np.finfo(dtype_of(element_of(y)))
    if (divisor := constant_array(y)) is not None and (np.abs(divisor) >= limits.tiny).all():
        return tosa.mul(x, 1 / divisor)
    is_tiny = tosa.greater(limits.tiny, tosa.abs(y))
    one = with_rank(const(1, element_of(y)), len(static_dims(y)))
    scale = tosa.select(is_tiny, 2.0**limits.nmant, one)
    return tosa.mul(tosa.mul(x, scale), tosa.reciprocal(tosa.mul(y, scale)))


@pattern
def lower_div(op: tfl.DivOp) -> SSAValue:
    """x / y  =>  intdiv(x, y), or x * reciprocal(y)"""
    x, y = _operands(op)
    return _result(_quotient(x, y) if is_float(element_of(x)) else tosa.intdiv(x, y), op)


@pattern
def lower_floor_div(op: tfl.FloorDivOp | tfl.FloorModOp) -> SSAValue:
    """floor_div, floor_mod  =>  intdiv, corrected where it rounded up; or floor(x * (1 / y))"""
    x, y = _operands(op)
    if is_float(element_of(x)):
        reason = "only a power of two divides floats exactly in TOSA"
        divisors = constant_array(y)
        require(divisors is not None, reason)
        sizes = np.unique(np.abs(constant(y))).tolist()
        require(all(2**-8 <= n <= 2**8 and power_of_two(n) is not None for n in sizes), reason)
        whole = tosa.floor(_quotient(x, y))
        return whole if isinstance(op, tfl.FloorDivOp) else tosa.sub(x, tosa.mul(whole, y))
    whole = tosa.intdiv(x, y)
    rest = tosa.sub(x, tosa.mul(whole, y))
    signs_differ = tosa.greater(0, tosa.bitwise_xor(rest, y))
    is_above = tosa.logical_and(signs_differ, tosa.logical_not(tosa.equal(rest, 0)))
    if isinstance(op, tfl.FloorDivOp):
        return _result(tosa.sub(whole, cast(is_above, i32)), op)
    return _result(tosa.add(rest, tosa.select(is_above, y, 0)), op)


def _power(x: SSAValue, exponent: int) -> SSAValue:
    if exponent == 1:
        return x
    half = _power(x, exponent // 2)
    return tosa.mul(tosa.mul(half, half), x) if exponent % 2 else tosa.mul(half, half)


@pattern
def lower_whole_power(op: tfl.PowOp) -> SSAValue:
    """x ** 3  =>  x * x * x"""
    x, y = _operands(op)
    exponents = constant_array(y)
    only_if(exponents is not None, "its exponent is not constant")
    exponent, *others = np.unique(constant(y)).tolist()
    is_small = 1 <= exponent <= _LARGEST_UNROLLED_POWER and exponent % 1 == 0
    only_if(is_small and not others, "its exponent is not one small whole number")
    return _result(broadcast(_power(x, int(exponent)), static_dims(op.output)), op)


@pattern
def lower_pow(op: tfl.PowOp) -> SSAValue:
    """x ** y  =>  pow(|x|, y), with C's signs and special cases, where TOSA's is undefined"""
    x, y = _operands(op)
    require(is_float(element_of(x)), "a power of integers needs one constant exponent up to 32")
    size = tosa.abs(x)
    is_finite = tosa.greater(math.inf, size)
    is_usual = tosa.logical_and(is_finite, tosa.greater(size, 0))
    is_usual = tosa.logical_and(is_usual, tosa.greater(math.inf, tosa.abs(y)))
    usual = tosa.pow(tosa.select(is_usual, size, 1), tosa.select(is_usual, y, 1))
    result = tosa.select(is_usual, usual, tosa.exp(tosa.mul(tosa.log(size), y)))
    result = tosa.select(tosa.logical_or(tosa.equal(y, 0), tosa.equal(size, 1)), 1, result)
    half = tosa.mul(y, 0.5)
    odd = tosa.select(tosa.equal(tosa.floor(half), half), result, tosa.negate(result))
    fractional = tosa.select(is_finite, math.nan, result)
    signed = tosa.select(tosa.equal(tosa.floor(y), y), odd, fractional)
    return tosa.select(tosa.greater(0, x), signed, result)


@pattern
def lower_bitwise(op: tfl.BitwiseXorOp | tfl.RightShiftOp) -> SSAValue:
    """bitwise_xor  =>  the same; right_shift  =>  a shift by an amount within the width"""
    only_if_plain(*op.operands)
    require(is_integer(element_of(op.lhs)), "it needs integers")
    x, y = aligned(converted(op.lhs), converted(op.rhs))
    if isinstance(op, tfl.BitwiseXorOp):
        return tosa.bitwise_xor(x, y)
    most = 8 * dtype_of(element_of(x)).itemsize - 1
    if not is_unsigned(op.lhs):
        return tosa.arithmetic_right_shift(x, clamped(y, 0, most))
    return tosa.logical_right_shift(x, _unsigned_minimum(y, most))


def _unsigned_minimum(x: SSAValue, most: int) -> SSAValue:
    return tosa.select(tosa.greater(0, cast(x, i32)), most, clamped(x, 0, most))


PATTERNS = (
    lower_arithmetic,
    lower_div,
    lower_floor_div,
    lower_whole_power,
    lower_pow,
    lower_bitwise,
    input_counts.add_n_to_adds,
)
