"""Functions of floats, spelled out in simpler arithmetic."""

import math
from collections.abc import Sequence

from xdsl.dialects.builtin import f32, i32
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import QuantizedType, element_of
from edgeir.dialects.core.builder import Operand
from edgeir.passes import dims, pattern, require
from edgeir.passes.rewrite.matching import only_if

# GELU is x * logistic(x * p(x * x)). These are the coefficients of p, from the constant up.
_TANH_GELU = (math.sqrt(8 / math.pi), math.sqrt(8 / math.pi) * 0.044715)
_ERF_GELU = (
    # A minimax fit, which is within 7e-8 of GELU. It rises for ever, so x needs no clamp.
    1.59576843,
    7.2668567e-2,
    -6.62599685e-5,
    -1.10480323e-4,
    7.93821971e-6,
    -2.66892868e-7,
    3.61123393e-9,
)
_BOUNDS: dict[type[Operation], tuple[int, int | None]] = {
    tfl.ReluOp: (0, None),
    tfl.Relu6Op: (0, 6),
    tfl.ReluN1To1Op: (-1, 1),
    tfl.Relu0To1Op: (0, 1),
}
Clamp = tfl.ReluOp | tfl.Relu6Op | tfl.ReluN1To1Op | tfl.Relu0To1Op


def _floats(op: Operation) -> SSAValue:
    """The first operand of an op on floats."""
    element = element_of(op.operands[0])
    only_if(not isinstance(element, QuantizedType), "it is quantised")
    elements = set(map(element_of, (*op.operands, *op.results)))
    require(elements == {f32}, "its tensors are neither all f32 nor all quantised")
    return op.operands[0]


def _polynomial(x: SSAValue, coefficients: Sequence[float]) -> SSAValue:
    total = tfl.add(tfl.mul(x, coefficients[-1]), coefficients[-2])
    for coefficient in reversed(coefficients[:-2]):
        total = tfl.add(tfl.mul(total, x), coefficient)
    return total


@pattern
def gelu_to_logistic(op: tfl.GeluOp) -> SSAValue:
    """gelu(x)  =>  x * logistic(x * polynomial(x * x))"""
    x, coefficients = _floats(op), _TANH_GELU if op.option("approximate") else _ERF_GELU
    return tfl.mul(x, tfl.logistic(tfl.mul(x, _polynomial(tfl.mul(x, x), coefficients))))


@pattern
def logistic_to_tanh(op: tfl.LogisticOp) -> SSAValue:
    """logistic(x)  =>  tanh(x / 2) / 2 + 1 / 2"""
    return tfl.add(tfl.mul(tfl.tanh(tfl.mul(_floats(op), 0.5)), 0.5), 0.5)


@pattern
def tanh_to_logistic(op: tfl.TanhOp) -> SSAValue:
    """tanh(x)  =>  2 * logistic(2 * x) - 1"""
    return tfl.add(tfl.mul(tfl.logistic(tfl.mul(_floats(op), 2.0)), 2.0), -1.0)


@pattern
def hard_swish_to_mul(op: tfl.HardSwishOp) -> SSAValue:
    """hard_swish(x)  =>  x * (relu6(x + 3) / 6)"""
    x = _floats(op)
    return tfl.mul(x, tfl.mul(tfl.add(x, 3.0, fused_activation_function="RELU6"), 1 / 6))


@pattern
def leaky_relu_to_maximum(op: tfl.LeakyReluOp) -> SSAValue:
    """leaky_relu(x)  =>  maximum(x, alpha * x)"""
    x, alpha = _floats(op), op.option("alpha")
    only_if(0 < alpha <= 1, "alpha is not between 0 and 1")
    return tfl.maximum(x, tfl.mul(x, alpha))


@pattern
def prelu_to_relus(op: tfl.PReluOp | tfl.LeakyReluOp) -> SSAValue:
    """prelu(x, alpha), leaky_relu(x)  =>  relu(x) - alpha * relu(-x)"""
    x = _floats(op)
    alpha: Operand = op.alpha if isinstance(op, tfl.PReluOp) else op.option("alpha")
    below_zero = tfl.mul(x, -1.0, fused_activation_function="RELU")
    return tfl.sub(tfl.relu(x), tfl.mul(below_zero, alpha))


@pattern
def clamp_to_extrema(op: Clamp) -> SSAValue:
    """relu(x), relu6(x), ...  =>  minimum(maximum(x, low), high)"""
    low, high = _BOUNDS[type(op)]
    x = tfl.maximum(_floats(op), float(low))
    return x if high is None else tfl.minimum(x, float(high))


@pattern
def softmax_to_exp(op: tfl.SoftmaxOp | tfl.LogSoftmaxOp) -> SSAValue:
    """softmax(x)  =>  e / sum(e), where e = exp(beta * (x - max(x))); and its logarithm"""
    x, last = _floats(op), [len(dims(op.input)) - 1]
    x = tfl.sub(x, tfl.reduce_max(x, last, keep_dims=True))
    if isinstance(op, tfl.LogSoftmaxOp):
        return tfl.sub(x, tfl.log(tfl.sum(tfl.exp(x), last, keep_dims=True)))
    powers = tfl.exp(x if op.option("beta") == 1 else tfl.mul(x, op.option("beta")))
    return tfl.div(powers, tfl.sum(powers, last, keep_dims=True))


@pattern
def squared_difference_to_mul(op: tfl.SquaredDifferenceOp) -> SSAValue:
    """squared_difference(x, y)  =>  (x - y) * (x - y)"""
    difference = tfl.sub(op.lhs if element_of(op.lhs) == i32 else _floats(op), op.rhs)
    return tfl.mul(difference, difference)


@pattern
def square_to_mul(op: tfl.SquareOp) -> SSAValue:
    """square(x)  =>  x * x"""
    return tfl.mul(_floats(op), op.input)


@pattern
def neg_to_mul(op: tfl.NegOp) -> SSAValue:
    """neg(x)  =>  x * -1"""
    return tfl.mul(_floats(op), -1.0)


PATTERNS = (
    gelu_to_logistic,
    logistic_to_tanh,
    tanh_to_logistic,
    hard_swish_to_mul,
    leaky_relu_to_maximum,
    prelu_to_relus,
    clamp_to_extrema,
    softmax_to_exp,
    squared_difference_to_mul,
    square_to_mul,
    neg_to_mul,
)
