"""Ops that work on each element, softmax, and the matrix product."""

import math

import numpy as np

from edgeir.dialects import relax
from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.evaluation import Evaluator, Execute
from edgeir.dialects.core.kernels import floats
from edgeir.dialects.core.kernels.fixed_point import divide_towards_zero
from edgeir.dialects.core.kernels.softmax import log_softmax, softmax
from edgeir.dialects.relax.kernels.common import dtype_property, number, widened
from edgeir.dialects.relax.kernels.workers import on_each_worker
from edgeir.dialects.relax.ops.activation import ActivationOp
from edgeir.dialects.relax.ops.binary import BinaryOp
from edgeir.dialects.relax.ops.unary import UnaryOp


def _divisor(x: Array) -> Array:
    if x.dtype.kind in "biu" and not x.all():
        raise ZeroDivisionError("it divides by zero")
    return x


def _divide(x1: Array, x2: Array) -> Array:
    return divide_towards_zero(x1, _divisor(x2)) if x1.dtype.kind in "iu" else x1 / x2


def _floor_divide(x1: Array, x2: Array) -> Array:
    # NumPy floors the exact quotient of floats, and TVM the rounded one.
    return x1 // _divisor(x2) if x1.dtype.kind in "iu" else np.floor(x1 / x2)


def _erf(x: Array) -> Array:
    # Near zero, 1 - erfc(x) has few digits left.
    return np.where(
        np.abs(x) < 1e-3, x * (2 - x * x * 2 / 3) / math.sqrt(math.pi), 1 - floats.erfc(x)
    )


_ARITHMETIC: dict[type, Execute] = {
    relax.AddOp: np.add,
    relax.SubtractOp: np.subtract,
    relax.MultiplyOp: np.multiply,
    relax.DivideOp: _divide,
    relax.FloorDivideOp: _floor_divide,
    relax.PowerOp: np.power,
    relax.MinimumOp: np.minimum,
    relax.MaximumOp: np.maximum,
    relax.LogicalAndOp: np.logical_and,
    relax.LogicalOrOp: np.logical_or,
    relax.LogicalXorOp: np.logical_xor,
    relax.BitwiseAndOp: np.bitwise_and,
    relax.BitwiseOrOp: np.bitwise_or,
    relax.BitwiseXorOp: np.bitwise_xor,
    relax.AbsOp: np.abs,
    relax.CeilOp: np.ceil,
    relax.FloorOp: np.floor,
    relax.RoundOp: np.round,
    relax.NegativeOp: np.negative,
    relax.SignOp: np.sign,
    relax.SquareOp: np.square,
    relax.BitwiseNotOp: np.invert,
    relax.LogicalNotOp: np.logical_not,
    relax.ReluOp: lambda x: np.maximum(x, np.zeros((), x.dtype)),
    relax.ExpOp: floats.exp,
    relax.LogOp: floats.log,
    relax.SqrtOp: np.sqrt,
    relax.RsqrtOp: lambda x: 1 / np.sqrt(x),
    relax.ErfOp: floats.rounded_once(_erf),
    relax.SigmoidOp: floats.logistic,
    relax.SinOp: np.sin,
    relax.CosOp: np.cos,
    relax.TanOp: np.tan,
    relax.AsinOp: np.arcsin,
    relax.AcosOp: np.arccos,
    relax.AtanOp: np.arctan,
    relax.SinhOp: np.sinh,
    relax.CoshOp: np.cosh,
    relax.TanhOp: floats.tanh,
    relax.AsinhOp: np.arcsinh,
    relax.AcoshOp: np.arccosh,
    relax.AtanhOp: np.arctanh,
    relax.GeluOp: floats.gelu,
    relax.GeluTanhOp: floats.approximate_gelu,
    relax.SiluOp: lambda x: x * floats.logistic(x),
}
"""The result has the operands' dtype."""

_TESTS: dict[type, Execute] = {
    relax.EqualOp: np.equal,
    relax.NotEqualOp: np.not_equal,
    relax.LessOp: np.less,
    relax.LessEqualOp: np.less_equal,
    relax.GreaterOp: np.greater,
    relax.GreaterEqualOp: np.greater_equal,
    relax.IsfiniteOp: np.isfinite,
    relax.IsinfOp: np.isinf,
    relax.IsnanOp: np.isnan,
}


@on_each_worker
def elementwise(op: BinaryOp | UnaryOp | ActivationOp) -> Execute:
    if type(op) in _TESTS:
        return _TESTS[type(op)]
    compute = _ARITHMETIC[type(op)]

    def execute(*operands: Array) -> Array:
        dtype = operands[0].dtype
        if operands[-1].dtype != dtype:
            raise ValueError(f"the dtypes differ: {dtype} and {operands[-1].dtype}")
        return np.asarray(compute(*map(widened, operands))).astype(dtype, copy=False)

    return execute


@on_each_worker
def leaky_relu(op: relax.LeakyreluOp) -> Execute:
    alpha = op.option("alpha")
    return lambda data: np.where(data > 0, data, data * alpha).astype(data.dtype, copy=False)


@on_each_worker
def clip(op: relax.ClipOp, evaluator: Evaluator) -> Execute:
    def execute(x: Array) -> Array:
        low, high = (number(op.option(end), evaluator) for end in ("min", "max"))
        if x.dtype.kind in "iu":  # a float bound would take the elements through floats
            limits = np.iinfo(x.dtype)
            low, high = (int(min(max(end, limits.min), limits.max)) for end in (low, high))
        return np.asarray(np.maximum(np.minimum(x, high), low)).astype(x.dtype, copy=False)

    return execute


@on_each_worker
def astype(op: relax.AstypeOp) -> Execute:
    dtype = dtype_property(op, "dtype")
    return lambda x: x.astype(dtype, copy=False)


@on_each_worker
def where(op: relax.WhereOp) -> Execute:
    return np.where


@on_each_worker
def along_axis(op: relax.SoftmaxOp | relax.LogSoftmaxOp) -> Execute:
    axis, compute = op.option("axis"), softmax if isinstance(op, relax.SoftmaxOp) else log_softmax
    return lambda x: compute(widened(x).swapaxes(axis, -1)).swapaxes(axis, -1).astype(x.dtype)


@on_each_worker
def matmul(op: relax.MatmulOp) -> Execute:
    stated = dtype_property(op, "out_dtype")

    def execute(x1: Array, x2: Array) -> Array:
        dtype = stated or x1.dtype
        a, b = (widened(x.astype(dtype, copy=False)) for x in (x1, x2))
        return np.asarray(a @ b).astype(dtype, copy=False)

    return execute
