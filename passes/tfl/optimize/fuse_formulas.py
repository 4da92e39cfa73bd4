"""Formulas that TFLite has one operator for."""

from dataclasses import dataclass
from typing import Any

from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of, shape_of
from edgeir.passes import ANY, PatternPass, dims, either, match, pattern, rebuild, require
from edgeir.passes.rewrite.indexing import fed_by
from edgeir.passes.tfl.formulas import squared
from edgeir.passes.tfl.optimize import fuse_functions, fuse_selections
from edgeir.passes.tfl.optimize.fuse_activations import limit_is_activation, merge_clamps

_LEAST_NORM = 1e-6
"""LiteRT's L2 normalisation divides by no less."""


def _require_float_rows(x: SSAValue) -> None:
    require(element_of(x) == f32, "the input is not f32")
    require(dims(x), "a scalar has no rows")


@pattern
def fuse_rsqrt(op: tfl.DivOp) -> SSAValue:
    """1 / sqrt(x)  =>  rsqrt(x)"""
    m = match(op, lambda x: tfl.div(1, tfl.sqrt(x), result_type=f32), shared=True)
    return tfl.rsqrt(m.x)


@fed_by(tfl.SubOp)
@pattern
def fuse_squared_difference(op: tfl.MulOp | tfl.SquareOp | tfl.PowOp) -> SSAValue:
    """(a - b) * (a - b)  =>  squared_difference(a, b); likewise square and a power of 2"""
    m = match(op, lambda a, b: squared(tfl.sub(a, b, result_type=f32)))
    require(shape_of(op.operands[0]) is not None, "the rank is unknown")
    return tfl.squared_difference(m.a, m.b)


def _over_norm(x: Any, squares: Any) -> Any:
    sum = tfl.sum(squares, -1, keep_dims=True)
    limited = tfl.maximum(sum, _LEAST_NORM**2)
    norm = either(tfl.maximum(tfl.sqrt(sum), _LEAST_NORM), tfl.sqrt(limited))
    return either(tfl.div(x, norm), tfl.mul(x, tfl.rsqrt(limited)))


@fed_by(tfl.MaximumOp, tfl.SqrtOp, tfl.RsqrtOp)
@pattern
def fuse_l2_norm(op: tfl.MulOp | tfl.DivOp) -> SSAValue:
    """x / max(sqrt(sum(x * x)), 1e-6)  =>  l2_normalization(x); or with 1e-12 under the root"""
    m = match(op, _over_norm)
    require(match(m.squares, squared).x is m.x, "it is the norm of another value")
    _require_float_rows(m.x)
    return tfl.l2_normalization(m.x)


@pattern
def fuse_softmax(op: tfl.DivOp) -> SSAValue:
    """exp(x) / sum(exp(x))  =>  softmax(x)"""
    m = match(op, lambda x: tfl.div(power := tfl.exp(x), tfl.sum(power, -1, keep_dims=True)))
    _require_float_rows(m.x)
    require(dims(m.x)[-1] != 0, "LiteRT's kernel aborts on empty rows")
    return tfl.softmax(m.x)


@fed_by(tfl.LogOp)
@pattern
def fuse_log_softmax(op: tfl.SubOp) -> SSAValue:
    """x - log(sum(exp(x)))  =>  log_softmax(x)"""
    m = match(op, lambda x: tfl.sub(x, tfl.log(tfl.sum(tfl.exp(x), -1, keep_dims=True))))
    _require_float_rows(m.x)
    require(dims(m.x)[-1] != 0, "LiteRT's kernel aborts on empty rows")
    return tfl.log_softmax(m.x)


@pattern
def drop_softmax_shift(op: tfl.SoftmaxOp | tfl.LogSoftmaxOp) -> SSAValue:
    """softmax(x - max(x))  =>  softmax(x), whose kernel does so itself; likewise log_softmax"""

    def formula(x: Any) -> Any:
        shifted = tfl.sub(x, tfl.reduce_max(x, -1, keep_dims=True))
        return either(tfl.softmax(shifted, beta=ANY), tfl.log_softmax(shifted))

    m = match(op, formula)
    _require_float_rows(m.x)
    return rebuild(op, input=m.x)


@pattern
def fuse_logistic(op: tfl.DivOp) -> SSAValue:
    """1 / (1 + exp(-x))  =>  logistic(x), and x / (1 + exp(-x))  =>  x * logistic(x)"""

    def formula(x: Any) -> Any:
        negated = either(tfl.neg(x), tfl.mul(x, -1), tfl.sub(0, x))
        return tfl.div(either(1, x), tfl.add(tfl.exp(negated), 1), result_type=f32)

    x = match(op, formula).x
    return tfl.mul(x, tfl.logistic(x)) if op.lhs is x else tfl.logistic(x)


@dataclass(frozen=True)
class FuseFormulas(PatternPass):
    """Makes one operator of each float formula that TFLite has one for."""

    name = "tfl-fuse-formulas"
    patterns = (
        *fuse_functions.PATTERNS,
        *fuse_selections.PATTERNS,
        merge_clamps,
        limit_is_activation,
        fuse_rsqrt,
        fuse_squared_difference,
        fuse_l2_norm,
        fuse_softmax,
        fuse_log_softmax,
        drop_softmax_shift,
        fuse_logistic,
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
