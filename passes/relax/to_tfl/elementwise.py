"""Lowering ops that work on each element. Those that TFLite lacks are formulas."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from xdsl.dialects.builtin import f32, i1, i32
from xdsl.ir import SSAValue

from edgeir.dialects import relax, tfl
from edgeir.dialects.core import element_of, is_float
from edgeir.dialects.relax.ops.base import Operator
from edgeir.passes import require
from edgeir.passes.relax.to_tfl.lowering import (
    FLOATS,
    MOVABLE,
    NARROW_NUMBERS,
    NUMBERS,
    Elements,
    cast,
    lowering,
    scalar,
    widened,
)
from edgeir.passes.relax.to_tfl.sizes import scalar_property

Formula = Callable[..., SSAValue]

# Abramowitz and Stegun, 7.1.26, whose error is under 1.5e-7.
_ERF_SCALE = 0.3275911
_ERF_COEFFICIENTS = 1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592
_CLAMPS: dict[tuple[float, float], Formula] = {
    (0, math.inf): tfl.relu,
    (0, 6): tfl.relu6,
    (-1, 1): tfl.relu_n1_to_1,
}


def _erf(x: SSAValue) -> SSAValue:
    t = tfl.div(1.0, tfl.add(tfl.mul(tfl.abs(x), _ERF_SCALE), 1.0))
    series = tfl.mul(t, _ERF_COEFFICIENTS[0])
    for coefficient in _ERF_COEFFICIENTS[1:]:
        series = tfl.mul(tfl.add(series, coefficient), t)
    return tfl.mul(tfl.sign(x), tfl.sub(1.0, tfl.mul(series, tfl.exp(tfl.neg(tfl.square(x))))))


def _other_leg(x: SSAValue) -> SSAValue:
    """sqrt(1 - x * x)"""
    return tfl.sqrt(tfl.mul(tfl.sub(1.0, x), tfl.add(x, 1.0)))


def _cosh(x: SSAValue) -> SSAValue:
    return tfl.mul(tfl.add(tfl.exp(x), tfl.exp(tfl.neg(x))), 0.5)


def _asinh(x: SSAValue) -> SSAValue:
    return tfl.mul(tfl.sign(x), tfl.log(tfl.add(tfl.abs(x), tfl.sqrt(tfl.add(tfl.square(x), 1.0)))))


def _acosh(x: SSAValue) -> SSAValue:
    return tfl.log(tfl.add(x, tfl.mul(tfl.sqrt(tfl.sub(x, 1.0)), tfl.sqrt(tfl.add(x, 1.0)))))


def _on_floats(formula: Formula) -> Formula:
    """Apply a rounding to floats only, since it leaves integers as they are."""
    return lambda x: formula(x) if is_float(element_of(x)) else x


def _on_truths(formula: Formula) -> Formula:
    return lambda *operands: formula(*(cast(x, i1) for x in operands))


def _xor(a: SSAValue, b: SSAValue) -> SSAValue:
    return tfl.not_equal(a, b) if element_of(a) == i1 else tfl.bitwise_xor(a, b)


def _and(a: SSAValue, b: SSAValue) -> SSAValue:
    if element_of(a) == i1:
        return tfl.logical_and(a, b)
    # (a + b) >> 1 is (a & b) + ((a ^ b) >> 1). Halving first keeps the sum in range.
    carry = tfl.mul(tfl.floor_mod(a, 2), tfl.floor_mod(b, 2))
    mean = tfl.add(tfl.add(tfl.right_shift(a, 1), tfl.right_shift(b, 1)), carry)
    return tfl.sub(mean, tfl.right_shift(_xor(a, b), 1))


def _or(a: SSAValue, b: SSAValue) -> SSAValue:
    return tfl.logical_or(a, b) if element_of(a) == i1 else _xor(_xor(a, b), _and(a, b))


def _sign(x: SSAValue) -> SSAValue:
    return tfl.sign(x) if element_of(x) == f32 else tfl.maximum(tfl.minimum(x, 1), -1)


def _relu(x: SSAValue) -> SSAValue:
    return tfl.relu(x) if element_of(x) == f32 else tfl.maximum(x, 0)


_BITS: Elements = (i1, i32)
_FORMULAS: dict[type, tuple[Formula, Elements]] = {
    relax.AddOp: (tfl.add, NUMBERS),
    relax.SubtractOp: (tfl.sub, NUMBERS),
    relax.MultiplyOp: (tfl.mul, NUMBERS),
    relax.DivideOp: (tfl.div, NARROW_NUMBERS),
    relax.FloorDivideOp: (tfl.floor_div, NARROW_NUMBERS),
    relax.PowerOp: (tfl.pow, NARROW_NUMBERS),
    relax.MinimumOp: (tfl.minimum, NUMBERS),
    relax.MaximumOp: (tfl.maximum, NUMBERS),
    relax.EqualOp: (tfl.equal, (*NUMBERS, i1)),
    relax.NotEqualOp: (tfl.not_equal, (*NUMBERS, i1)),
    relax.LessOp: (tfl.less, NUMBERS),
    relax.LessEqualOp: (tfl.less_equal, NUMBERS),
    relax.GreaterOp: (tfl.greater, NUMBERS),
    relax.GreaterEqualOp: (tfl.greater_equal, NUMBERS),
    relax.LogicalAndOp: (_on_truths(tfl.logical_and), MOVABLE),
    relax.LogicalOrOp: (_on_truths(tfl.logical_or), MOVABLE),
    relax.LogicalXorOp: (_on_truths(_xor), MOVABLE),
    relax.LogicalNotOp: (_on_truths(tfl.logical_not), MOVABLE),
    relax.BitwiseAndOp: (_and, _BITS),
    relax.BitwiseOrOp: (_or, _BITS),
    relax.BitwiseXorOp: (_xor, _BITS),
    relax.BitwiseNotOp: (lambda x: _xor(x, scalar(-1, x)), _BITS),
    relax.AbsOp: (
        lambda x: tfl.abs(x) if element_of(x) == f32 else tfl.maximum(x, tfl.neg(x)),
        NUMBERS,
    ),
    relax.CeilOp: (_on_floats(tfl.ceil), NUMBERS),
    relax.FloorOp: (_on_floats(tfl.floor), NUMBERS),
    relax.RoundOp: (_on_floats(tfl.round), NUMBERS),
    relax.NegativeOp: (tfl.neg, NUMBERS),
    relax.SignOp: (_sign, NUMBERS),
    relax.SquareOp: (lambda x: tfl.square(x) if element_of(x) == f32 else tfl.mul(x, x), NUMBERS),
    relax.ReluOp: (_relu, NUMBERS),
    relax.ExpOp: (tfl.exp, FLOATS),
    relax.LogOp: (tfl.log, FLOATS),
    relax.SqrtOp: (tfl.sqrt, FLOATS),
    relax.RsqrtOp: (tfl.rsqrt, FLOATS),
    relax.ErfOp: (_erf, FLOATS),
    relax.SigmoidOp: (tfl.logistic, FLOATS),
    relax.SinOp: (tfl.sin, FLOATS),
    relax.CosOp: (tfl.cos, FLOATS),
    relax.TanOp: (lambda x: tfl.div(tfl.sin(x), tfl.cos(x)), FLOATS),
    relax.AsinOp: (lambda x: tfl.atan2(x, _other_leg(x)), FLOATS),
    relax.AcosOp: (lambda x: tfl.atan2(_other_leg(x), x), FLOATS),
    # The kernel of atan2 does not broadcast.
    relax.AtanOp: (
        lambda x: tfl.atan2(x, tfl.fill(tfl.shape(x), scalar(1, x), result_type=x.type)),
        FLOATS,
    ),
    relax.SinhOp: (lambda x: tfl.mul(tfl.tanh(x), _cosh(x)), FLOATS),
    relax.CoshOp: (_cosh, FLOATS),
    relax.TanhOp: (tfl.tanh, FLOATS),
    relax.AsinhOp: (_asinh, FLOATS),
    relax.AcoshOp: (_acosh, FLOATS),
    relax.AtanhOp: (
        lambda x: tfl.mul(tfl.log(tfl.div(tfl.add(x, 1.0), tfl.sub(1.0, x))), 0.5),
        FLOATS,
    ),
    relax.GeluOp: (tfl.gelu, FLOATS),
    relax.GeluTanhOp: (lambda x: tfl.gelu(x, approximate=True), FLOATS),
    relax.SiluOp: (lambda x: tfl.mul(x, tfl.logistic(x)), FLOATS),
    relax.IsfiniteOp: (lambda x: tfl.less(tfl.abs(x), np.inf), FLOATS),
    relax.IsinfOp: (lambda x: tfl.equal(tfl.abs(x), np.inf), FLOATS),
    relax.IsnanOp: (lambda x: tfl.not_equal(x, x), FLOATS),
}


@lowering
def lower_elementwise(op: Operator) -> SSAValue:
    """add(a, b)  =>  add(a, b); tan(x)  =>  div(sin(x), cos(x)); and so on"""
    formula, elements = _FORMULAS[type(op)]
    operands = [widened(x, elements) for x in op.operands]
    require(len({*map(element_of, operands)}) == 1, "its operands have two dtypes")
    return formula(*operands)


@lowering
def lower_where(op: relax.WhereOp) -> SSAValue:
    """where(c, a, b)  =>  select_v2(c, a, b)"""
    condition, *choices = op.operands
    return tfl.select_v2(condition, *(widened(x, MOVABLE) for x in choices))


@lowering
def lower_leakyrelu(op: relax.LeakyreluOp) -> SSAValue:
    """leakyrelu(x)  =>  leaky_relu(x)"""
    return tfl.leaky_relu(widened(op.operands[0], FLOATS), alpha=op.option("alpha"))


@lowering
def lower_clip(op: relax.ClipOp) -> SSAValue:
    """clip(x, a, b)  =>  relu6(x) or another clamp that fuses, else maximum(minimum(x, b), a)"""
    x = widened(op.operands[0], NUMBERS)
    if element_of(x) == f32 and (clamp := _CLAMPS.get((op.option("min"), op.option("max")))):
        return clamp(x)
    low, high = (scalar_property(op, name, element_of(x)) for name in ("min", "max"))
    return tfl.maximum(tfl.minimum(x, high), low)


@lowering
def lower_astype(op: relax.AstypeOp) -> SSAValue:
    """astype(x)  =>  cast(x)"""
    return op.operands[0]


PATTERNS = (
    replace(lower_elementwise, roots=tuple(_FORMULAS)),
    lower_where,
    lower_leakyrelu,
    lower_clip,
    lower_astype,
)
