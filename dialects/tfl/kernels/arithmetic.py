"""Kernels for arithmetic on the elements of two tensors, or of several."""

from functools import reduce
from typing import NamedTuple

import numpy as np

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, kernel
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.kernels import transcendental
from edgeir.dialects.core.kernels.fixed_point import (
    divide_towards_zero,
    multiply_by_quantized_multiplier,
    quantize_multiplier,
    rounding_shift_right,
)
from edgeir.dialects.core.kernels.floats import Unary
from edgeir.dialects.core.kernels.tables import Binary, tabulated_pairs
from edgeir.dialects.core.quant import power_of_two
from edgeir.dialects.tfl.kernels.common import fused_activation, is_quantized
from edgeir.dialects.tfl.kernels.encoding import (
    COMPLEX,
    FLOATS,
    INTEGERS,
    REALS,
    Encoding,
    kind_of,
    product_scale,
    require_plain,
    scaling_by,
)


class Alignment(NamedTuple):
    """How the steps of two operands reach one finer scale, and the outcome that of the result."""

    extra_bits: int
    """The steps are first shifted left by this much."""
    lhs: float
    rhs: float
    output: float


@kernel
def add_or_sub(op: tfl.AddOp | tfl.SubOp) -> Execute:
    combine = np.add if isinstance(op, tfl.AddOp) else np.subtract
    if not is_quantized(op.lhs):
        return _plain(op, combine, REALS + COMPLEX)
    if (shifts := right_shifts(op)) is not None:
        return _quantized(
            op,
            lambda x, y: combine(
                rounding_shift_right(x, shifts[0]), rounding_shift_right(y, shifts[1])
            ),
        )
    left, right, rescale = _rescalers(alignment(op))
    return _quantized(op, lambda x, y: rescale(combine(left(x), right(y))))


@kernel
def squared_difference(op: tfl.SquaredDifferenceOp) -> Execute:
    if not is_quantized(op.lhs):
        return _plain(op, lambda x, y: np.square(x - y), REALS)
    left, right, rescale = _rescalers(alignment(op))
    return _quantized(op, lambda x, y: rescale(np.square(left(x) - right(y))))


@kernel
def mul(op: tfl.MulOp) -> Execute:
    if not is_quantized(op.lhs):
        return _plain(op, np.multiply, REALS + COMPLEX)
    lhs, rhs, output = _encodings(op)
    if (lhs.bits, output.bits) == (16, 8):
        # The gate of an LSTM cell: LiteRT takes all three for fractions, whatever their scales.
        return _quantized(
            op, lambda x, y: rounding_shift_right(transcendental.multiply(x, y, bits=16), 8)
        )
    rescale = scaling_by(product_scale(lhs, rhs, output))
    return _quantized(op, lambda x, y: rescale(x * y))


@kernel
def div(op: tfl.DivOp) -> Execute:
    if kind_of(op.lhs) not in INTEGERS:
        return _plain(op, np.divide, FLOATS + COMPLEX)
    if not is_quantized(op.lhs):
        return _refusing_divisor(0, _plain(op, divide_towards_zero, INTEGERS))
    lhs, rhs, output = _encodings(op)
    multiplier, shift = quantize_multiplier(lhs.scale / (rhs.scale * output.scale))

    def divide(x: Array, y: Array) -> Array:
        x = x * np.sign(y)
        inverse, inverse_shift = transcendental.reciprocal(np.abs(y), integer_bits=31)
        room = transcendental.headroom(x)
        quotient = transcendental.multiply(x << room, inverse)
        return multiply_by_quantized_multiplier(quotient, multiplier, shift + inverse_shift - room)

    return _refusing_divisor(rhs.zero_point, _quantized(op, divide))


@kernel
def floor_div(op: tfl.FloorDivOp) -> Execute:
    """As in LiteRT, this and `floor_mod` act on stored values, whatever their scales."""
    if kind_of(op.lhs) in INTEGERS:
        return _refusing_divisor(0, np.floor_divide)
    return _plain(op, lambda x, y: np.floor(x.astype(np.float64) / y).astype(x.dtype), FLOATS)


@kernel
def floor_mod(op: tfl.FloorModOp) -> Execute:
    if kind_of(op.lhs) in INTEGERS:
        return _refusing_divisor(0, np.mod)
    return _plain(op, np.mod, FLOATS)


@kernel
def power(op: tfl.PowOp) -> Execute:
    return _plain(op, np.power, REALS)


@kernel
def atan2(op: tfl.Atan2Op) -> Execute:
    return _plain(op, np.arctan2, FLOATS)


@kernel
def bitwise_xor(op: tfl.BitwiseXorOp) -> Execute:
    return _plain(op, np.bitwise_xor, INTEGERS)


@kernel
def right_shift(op: tfl.RightShiftOp) -> Execute:
    return _plain(op, lambda x, y: x >> np.clip(y, 0, x.itemsize * 8 - 1), INTEGERS)


@kernel
def extremum(op: tfl.MaximumOp | tfl.MinimumOp) -> Execute:
    """LiteRT picks among stored values, whatever their scales."""
    pick = np.maximum if isinstance(op, tfl.MaximumOp) else np.minimum
    return pick if is_quantized(op.lhs) else _plain(op, pick, REALS)


@kernel
def add_n(op: tfl.AddNOp) -> Execute:
    require_plain(op, REALS + COMPLEX)
    return lambda *terms: reduce(np.add, terms)


def _plain(op: tfl.BinaryOp, function: Binary, kinds: str) -> Binary:
    require_plain(op, kinds)
    if not isinstance(op, tfl.HasActivation) or op.option("fused_activation_function") == "NONE":
        return function
    activation = fused_activation(op)
    return lambda x, y: activation(function(x, y))


def _quantized(op: tfl.BinaryOp, on_steps: Binary) -> Binary:
    lhs, rhs, output = _encodings(op)
    activation = fused_activation(op) if isinstance(op, tfl.HasActivation) else np.asarray

    def execute(x: Array, y: Array) -> Array:
        return activation(output.store(on_steps(lhs.steps(x), rhs.steps(y))))

    return tabulated_pairs(execute, lhs.dtype)


def _encodings(op: tfl.BinaryOp, widest: int = 16) -> list[Encoding]:
    return [Encoding.of(value, widest) for value in (op.lhs, op.rhs, op.output)]


def alignment(op: tfl.AddOp | tfl.SubOp | tfl.SquaredDifferenceOp) -> Alignment:
    squares = isinstance(op, tfl.SquaredDifferenceOp)
    lhs, rhs, output = _encodings(op, widest=8 if squares else 16)
    extra_bits = 7 if squares else 20 if lhs.bits == 8 else 15
    common = 2 * max(lhs.scale, rhs.scale)
    fine = common / (1 << extra_bits)
    outcome = fine * fine if squares else fine
    return Alignment(extra_bits, lhs.scale / common, rhs.scale / common, outcome / output.scale)


def _rescalers(aligned: Alignment) -> tuple[Unary, Unary, Unary]:
    def align(factor: float) -> Unary:
        rescale = scaling_by(factor)
        return lambda steps: rescale(steps << aligned.extra_bits)

    return align(aligned.lhs), align(aligned.rhs), scaling_by(aligned.output)


def right_shifts(op: tfl.AddOp | tfl.SubOp) -> tuple[int, int] | None:
    """The shifts that take the operands to the result's scale, if LiteRT does no more."""
    encodings = _encodings(op)
    if encodings[0].bits != 16 or not op.option("pot_scale_int16"):
        return None
    left, right, result = (power_of_two(each.scale) for each in encodings)
    if left is None or right is None or result != max(left, right):
        return None
    return max(left, right) - left, max(left, right) - right


def _refusing_divisor(zero: int, divide: Binary) -> Binary:
    def execute(x: Array, y: Array) -> Array:
        if (y == zero).any():
            raise ValueError("division by zero")
        return divide(x, y)

    return execute
