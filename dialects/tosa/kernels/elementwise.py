"""Arithmetic, logic and activations."""

from collections.abc import Callable
from typing import Any

import numpy as np
from xdsl.dialects.builtin import i32

from edgeir.dialects.core import Array, Unsupported, element_of, kernel
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.kernels import floats
from edgeir.dialects.core.kernels.fixed_point import divide_towards_zero
from edgeir.dialects.tosa.kernels.arithmetic import (
    as_signed,
    centered,
    holds_floats,
    integer_type,
    limits,
    narrowed,
    require_within,
    widened,
    wrapped,
)
from edgeir.dialects.tosa.ops import binary, unary
from edgeir.dialects.tosa.ops.base import TosaOp


def _erf(x: Array) -> Array:
    # Near 0, the difference from 1 would cancel most digits.
    series = x * (1 - x * x / 3) * (2 / np.sqrt(np.pi))
    return np.where(np.abs(x) < 0.01, series, 1 - floats.erfc(x))


_OF_DOUBLES: dict[type, floats.Unary] = {
    unary.CeilOp: np.ceil,
    unary.CosOp: np.cos,
    unary.ErfOp: _erf,
    unary.ExpOp: np.exp,
    unary.FloorOp: np.floor,
    unary.LogOp: np.log,
    unary.ReciprocalOp: np.reciprocal,
    unary.RsqrtOp: lambda x: 1 / np.sqrt(x),
    unary.SigmoidOp: floats.logistic,
    unary.SinOp: np.sin,
    unary.TanhOp: np.tanh,
}
_OF_BITS: dict[type, Callable[..., Array]] = {
    unary.BitwiseNotOp: np.invert,
    binary.BitwiseAndOp: np.bitwise_and,
    binary.BitwiseOrOp: np.bitwise_or,
    binary.BitwiseXorOp: np.bitwise_xor,
}
_OF_ANY_TYPE: dict[type, Callable[..., Array]] = {
    unary.IdentityOp: np.asarray,
    unary.LogicalNotOp: np.logical_not,
    binary.LogicalAndOp: np.logical_and,
    binary.LogicalOrOp: np.logical_or,
    binary.LogicalXorOp: np.logical_xor,
    binary.EqualOp: np.equal,
    binary.GreaterOp: np.greater,
    binary.GreaterEqualOp: np.greater_equal,
    binary.SelectOp: np.where,
}
_MAY_OVERFLOW: dict[type, Callable[..., Array]] = {
    unary.AbsOp: np.abs,
    binary.AddOp: np.add,
    binary.SubOp: np.subtract,
}


def _require_floats(op: TosaOp) -> None:
    if not holds_floats(op.operands[0]):
        raise Unsupported(f"it takes floats, not {element_of(op.operands[0])}")


@kernel
def tabulated(op: unary.UnaryOp | unary.ActivationOp | binary.BroadcastingOp) -> Execute:
    """The ops of the tables above."""
    if function := _OF_DOUBLES.get(type(op)):
        _require_floats(op)
        return floats.rounded_once(function)
    if type(op) in _OF_BITS:
        if holds_floats(op.operands[0]):
            raise Unsupported("it takes no floats")
        return _OF_BITS[type(op)]
    if arithmetic := _MAY_OVERFLOW.get(type(op)):
        if holds_floats(op.operands[0]):
            return arithmetic
        result = integer_type(op.results[0])
        return lambda *operands: narrowed(arithmetic(*map(widened, operands)), result)
    if type(op) not in _OF_ANY_TYPE:
        raise Unsupported("")
    return _OF_ANY_TYPE[type(op)]


def extremum(op: TosaOp, largest: bool) -> np.ufunc:
    """The larger or the smaller of two numbers, under the op's `nan_mode`."""
    if op.option("nan_mode") == "IGNORE":
        return np.fmax if largest else np.fmin
    return np.maximum if largest else np.minimum


@kernel
def maximum_or_minimum(op: binary.MaximumOp | binary.MinimumOp) -> Execute:
    return extremum(op, largest=isinstance(op, binary.MaximumOp))


@kernel
def clamp(op: unary.ClampOp) -> Execute:
    low, high = np.array(op.bounds, dtype_of_value(op.input))
    larger, smaller = extremum(op, largest=True), extremum(op, largest=False)
    return lambda x: smaller(larger(x, low), high)


@kernel
def mul(op: binary.MulOp) -> Execute:
    if holds_floats(op.input1):
        return lambda x, y, shift: x * y
    result = integer_type(op.output)
    most = 63 if integer_type(op.input1) == i32 else 0

    def execute(x: Array, y: Array, shift: Array) -> Array:
        require_within(shift, 0, most, "the shift")
        product = np.multiply(x, y, dtype=np.int64)
        if not (bits := shift.item()):
            return wrapped(product, result)
        return narrowed(_shift_right_rounding(product, bits), result)

    return execute


def _shift_right_rounding(x: Array, bits: Any) -> Array:
    """Ties go up. Adding half of the last place first could overflow."""
    half = (x >> np.maximum(bits - 1, 0)) & (bits > 0)
    return np.asarray((x >> bits) + half)


@kernel
def intdiv(op: binary.IntDivOp) -> Execute:
    result = integer_type(op.output)

    def execute(x: Array, y: Array) -> Array:
        if not y.all() or ((x == limits(result)[0]) & (y == -1)).any():
            raise ValueError("a division is by 0 or overflows, which TOSA leaves undefined")
        return divide_towards_zero(x, y)

    return execute


@kernel
def power(op: binary.PowOp) -> Execute:
    _require_floats(op)

    def execute(x: Array, y: Array) -> Array:
        if not (np.isfinite(x) & np.isfinite(y) & ((x > 0) | ((x == 0) & (y > 0)))).all():
            raise ValueError(
                "TOSA defines only finite powers of finite positive numbers, and positive ones of 0"
            )
        return np.asarray(np.power(x.astype(np.float64), y.astype(np.float64)), x.dtype)

    return execute


@kernel
def shift(
    op: binary.ArithmeticRightShiftOp | binary.LogicalLeftShiftOp | binary.LogicalRightShiftOp,
) -> Execute:
    type = integer_type(op.output)
    rounds = isinstance(op, binary.ArithmeticRightShiftOp) and op.option("round")

    def execute(x: Array, bits: Array) -> Array:
        require_within(bits, 0, type.bitwidth - 1, "a shift")
        if isinstance(op, binary.LogicalLeftShiftOp):
            return wrapped(x << bits, type)
        if isinstance(op, binary.LogicalRightShiftOp):
            unsigned = as_signed(x, False) & ((1 << type.bitwidth) - 1)
            return wrapped(unsigned >> as_signed(bits, False), type)
        return _shift_right_rounding(x, bits.astype(x.dtype)) if rounds else x >> bits

    return execute


@kernel
def clz(op: unary.ClzOp) -> Execute:
    width = integer_type(op.input1).bitwidth

    def execute(x: Array) -> Array:
        # Doubles hold each half exactly, and their exponent is its length in bits.
        high, low = (np.frexp(half)[1] for half in np.divmod(x.astype(np.int64), 1 << 32))
        return np.where(x < 0, 0, width - np.where(high, high + 32, low)).astype(x.dtype)

    return execute


@kernel
def negate(op: unary.NegateOp) -> Execute:
    if holds_floats(op.input1):
        return lambda x, input_zp, output_zp: -x
    type = integer_type(op.output)

    def execute(x: Array, input_zp: Array, output_zp: Array) -> Array:
        wide = widened(x).dtype
        negated = output_zp.astype(x.dtype).item() - centered(x, input_zp, wide)
        return narrowed(np.clip(negated, *limits(type)) if type.bitwidth < 32 else negated, type)

    return execute


@kernel
def table(op: unary.TableOp) -> Execute:
    width, dtype = integer_type(op.input1).bitwidth, dtype_of_value(op.output)
    if width not in (8, 16):
        raise Unsupported("it takes integers of 8 or 16 bits")

    def execute(x: Array, entries: Array) -> Array:
        if len(entries) != (size := 256 if width == 8 else 513):
            raise ValueError(f"the table must have {size} entries, but has {len(entries)}")
        position = as_signed(x).astype(np.int32) + (1 << (width - 1))
        if width == 8:
            return np.asarray(entries.take(position), dtype)
        base, following = (entries.astype(np.int32).take((position >> 7) + n) for n in (0, 1))
        require_within(slope := np.asarray(following - base), -32768, 32767, "a step of the table")
        return np.asarray((base << 7) + slope * (position & 127), dtype)

    return execute
