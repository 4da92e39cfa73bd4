"""Activations and other functions of floats."""

import math
from collections.abc import Callable
from typing import Any

from xdsl.dialects.builtin import f32
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core import element_of
from edgeir.dialects.tfl.kernels.activation import BOUNDS
from edgeir.dialects.tfl.kernels.softmax import SHORTEST_LENGTH
from edgeir.passes import pattern, require
from edgeir.passes.rewrite.matching import only_if, static_dims
from edgeir.passes.tfl.legalize import floats as expansions
from edgeir.passes.tfl.to_tosa.build import aligned, clamped
from edgeir.passes.tfl.to_tosa.elementwise import floats


def _elu(x: SSAValue) -> SSAValue:
    # This product is exp(x) - 1, without its cancellation near 0.
    below_zero = tosa.mul(tosa.tanh(tosa.mul(x, 0.5)), tosa.add(tosa.exp(x), 1))
    return tosa.select(tosa.greater(x, 0), x, below_zero)


_FUNCTIONS: dict[type[Operation], Callable[..., Any]] = {
    tfl.ExpOp: tosa.exp,
    tfl.LogOp: tosa.log,
    tfl.SinOp: tosa.sin,
    tfl.CosOp: tosa.cos,
    tfl.TanhOp: tosa.tanh,
    tfl.LogisticOp: tosa.sigmoid,
    tfl.RsqrtOp: tosa.rsqrt,
    # Unlike x * rsqrt(x) and pow(x, 0.5), this is right for 0, infinity and negative numbers.
    tfl.SqrtOp: lambda x: tosa.reciprocal(tosa.rsqrt(x)),
    tfl.EluOp: _elu,
}


def _input(op: Operation) -> SSAValue:
    x = floats(op.operands[0])
    require(element_of(op.results[0]) == element_of(x), "its result has another type")
    return x


@pattern
def lower_function(
    op: tfl.ExpOp
    | tfl.LogOp
    | tfl.SinOp
    | tfl.CosOp
    | tfl.TanhOp
    | tfl.LogisticOp
    | tfl.RsqrtOp
    | tfl.SqrtOp
    | tfl.EluOp,
) -> SSAValue:
    """exp, log, tanh, ...  =>  the same; sqrt(x)  =>  reciprocal(rsqrt(x))"""
    result: SSAValue = _FUNCTIONS[type(op)](_input(op))
    return result


@pattern
def lower_clamp(op: expansions.Clamp) -> SSAValue:
    """relu, relu6, ...  =>  clamp"""
    return clamped(_input(op), *BOUNDS[type(op)])


@pattern
def lower_prelu(op: tfl.PReluOp | tfl.LeakyReluOp) -> SSAValue:
    """prelu(x, alpha), leaky_relu(x)  =>  select(x > 0, x, x * alpha)"""
    x = _input(op)
    if isinstance(op, tfl.LeakyReluOp):
        return tosa.select(tosa.greater(x, 0), x, tosa.mul(x, op.option("alpha")))
    require(element_of(op.alpha) == element_of(x), "'alpha' has another type")
    x, alpha = aligned(x, floats(op.alpha))
    return tosa.select(tosa.greater(x, 0), x, tosa.mul(x, alpha))


@pattern
def lower_gelu(op: tfl.GeluOp) -> SSAValue:
    """gelu(x)  =>  x / 2 * (1 + erf(x / sqrt(2)))"""
    only_if(not op.option("approximate"), "it is the approximation")
    x = _input(op)
    return tosa.mul(tosa.mul(x, 0.5), tosa.add(tosa.erf(tosa.mul(x, math.sqrt(0.5))), 1))


def _last_axis(x: SSAValue) -> int:
    require(static_dims(x), "its input is a scalar")
    return len(static_dims(x)) - 1


@pattern
def lower_softmax(op: tfl.SoftmaxOp) -> SSAValue:
    """softmax(x)  =>  e * reciprocal(sum(e)), where e = exp(beta * (x - max(x)))"""
    x, beta = _input(op), op.option("beta")
    x = tosa.sub(x, tosa.reduce_max(x, axis=_last_axis(x)))
    powers = tosa.exp(x if beta == 1 else tosa.mul(x, beta))
    return tosa.mul(powers, tosa.reciprocal(tosa.reduce_sum(powers, axis=_last_axis(x))))


@pattern
def lower_l2_normalization(op: tfl.L2NormalizationOp) -> SSAValue:
    """l2_normalization(x)  =>  x * minimum(rsqrt(sum(x * x)), 1e6)"""
    x = _input(op)
    require(element_of(x) == f32, "only f32 holds the shortest length that it divides by")
    require(tfl.activation_of(op) == "NONE", "LiteRT defines no fused activation for it")
    squares = tosa.reduce_sum(tosa.mul(x, x), axis=_last_axis(x))
    return tosa.mul(x, tosa.minimum(tosa.rsqrt(squares), 1 / SHORTEST_LENGTH))


PATTERNS = (
    lower_function,
    lower_clamp,
    lower_prelu,
    lower_gelu,
    lower_softmax,
    lower_l2_normalization,
    expansions.gelu_to_logistic,
    expansions.hard_swish_to_mul,
    expansions.softmax_to_exp,
)
