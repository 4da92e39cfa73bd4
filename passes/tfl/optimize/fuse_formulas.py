"""Formulas that TFLite has one operator for."""

import math
from dataclasses import dataclass

from xdsl.dialects.builtin import f32
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of, is_constant, shape_of
from edgeir.passes import PatternPass, constant, dims, pattern, producer, rebuild, require
from edgeir.passes.tfl.broadcast_constants import broadcast_constant
from edgeir.passes.tfl.optimize import fuse_functions
from edgeir.passes.tfl.optimize.fuse_activations import limit_is_activation, merge_clamps

_Square = tfl.MulOp | tfl.SquareOp | tfl.PowOp

_LEAST_NORM = 1e-6
"""LiteRT's L2 normalisation divides by no less."""


def _require_plain_floats(op: Operation) -> None:
    require(element_of(op.results[0]) == f32, "the result is not f32")
    require(tfl.activation_of(op) == "NONE", f"'{op.name}' has an activation")


def _is_number(value: SSAValue, number: float, beside: SSAValue) -> bool:
    array = constant(value)
    fits = array.size == 1 and array.ndim <= len(shape_of(beside) or ())
    return fits and math.isclose(array.item(), number, rel_tol=1e-7)


def _squared(op: _Square) -> SSAValue:
    x = op.operands[0]
    is_square = _is_number(op.rhs, 2, x) if isinstance(op, tfl.PowOp) else op.operands[-1] is x
    require(is_square, "the op does not square its operand")
    _require_plain_floats(op)
    return x


def _along_rows(value: SSAValue, kind: type[tfl.SumOp | tfl.ReduceMaxOp]) -> SSAValue:
    """What is reduced along its last axis alone, which is kept."""
    op = producer(value, kind, single_use=True)
    rank = len(dims(op.input))
    require(op.reduced_axes == (rank - 1,), "it does not reduce the last axis alone")
    require(op.option("keep_dims"), "the reduction drops its axis")
    return op.input


def _limited(value: SSAValue, least: float) -> SSAValue:
    """The x of max(x, least)."""
    op = producer(value, tfl.MaximumOp, single_use=True)
    x, limit = (op.rhs, op.lhs) if is_constant(op.lhs) else (op.lhs, op.rhs)
    require(_is_number(limit, least, x), "the lower limit is not that of LiteRT's kernel")
    return x


@pattern
def fuse_rsqrt(op: tfl.DivOp) -> SSAValue:
    """1 / sqrt(x)  =>  rsqrt(x)"""
    root = producer(op.rhs, tfl.SqrtOp)
    ones = broadcast_constant(op.lhs, root.input)
    _require_plain_floats(op)
    require((ones == 1).all(), "the dividend is not 1")
    return tfl.rsqrt(root.input)


@pattern
def fuse_squared_difference(op: _Square) -> SSAValue:
    """(a - b) * (a - b)  =>  squared_difference(a, b); likewise square and a power of 2"""
    difference = producer(op.operands[0], tfl.SubOp)
    require(all(use.operation is op for use in _squared(op).uses), "the difference has other uses")
    _require_plain_floats(difference)
    require(shape_of(difference.output) is not None, "the rank is unknown")
    return tfl.squared_difference(difference.lhs, difference.rhs)


@pattern(commutative=True)
def fuse_l2_norm(op: tfl.MulOp | tfl.DivOp) -> SSAValue:
    """x / max(sqrt(sum(x * x)), 1e-6)  =>  l2_normalization(x); or with 1e-12 under the root"""
    if isinstance(op, tfl.DivOp) and isinstance(op.rhs.owner, tfl.MaximumOp):
        sum = producer(_limited(op.rhs, _LEAST_NORM), tfl.SqrtOp, single_use=True).input
    else:
        kind = tfl.SqrtOp if isinstance(op, tfl.DivOp) else tfl.RsqrtOp
        sum = _limited(producer(op.rhs, kind, single_use=True).input, _LEAST_NORM**2)
    _require_plain_floats(op)
    x = _squared(producer(_along_rows(sum, tfl.SumOp), _Square))
    require(x is op.lhs, "it is the norm of another value")
    return tfl.l2_normalization(x)


@pattern
def fuse_softmax(op: tfl.DivOp) -> SSAValue:
    """exp(x) / sum(exp(x))  =>  softmax(x)"""
    power = producer(op.lhs, tfl.ExpOp)
    _require_plain_floats(op)
    require(_along_rows(op.rhs, tfl.SumOp) is op.lhs, "it is the sum of another value")
    require(op.lhs.uses.get_length() == 2, "the powers have other uses")
    require(dims(op.lhs)[-1] != 0, "LiteRT's kernel aborts on empty rows")
    return tfl.softmax(power.input)


@pattern
def drop_softmax_shift(op: tfl.SoftmaxOp) -> SSAValue:
    """softmax(x - max(x))  =>  softmax(x), whose kernel subtracts the maximum itself"""
    shift = producer(op.input, tfl.SubOp, single_use=True)
    _require_plain_floats(shift)
    require(_along_rows(shift.rhs, tfl.ReduceMaxOp) is shift.lhs, "it is another value's maximum")
    return rebuild(op, operands=[shift.lhs])


@dataclass(frozen=True)
class FuseFormulas(PatternPass):
    """Makes one operator of each float formula that TFLite has one for."""

    name = "tfl-fuse-formulas"
    patterns = (
        *fuse_functions.PATTERNS,
        merge_clamps,
        limit_is_activation,
        fuse_rsqrt,
        fuse_squared_difference,
        fuse_l2_norm,
        fuse_softmax,
        drop_softmax_shift,
    )


@dataclass(frozen=True)
class FuseRsqrt(PatternPass):
    """Makes one operator of a reciprocal square root."""

    name = "tfl-fuse-rsqrt"
    patterns = (fuse_rsqrt,)


@dataclass(frozen=True)
class FuseSquaredDifference(PatternPass):
    """Makes one operator of the square of a difference."""

    name = "tfl-fuse-squared-difference"
    patterns = (fuse_squared_difference,)
