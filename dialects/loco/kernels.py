"""What the `loco` ops compute."""

from collections.abc import Callable
from math import prod

import numpy as np

from edgeir.dialects import loco
from edgeir.dialects.core.elements import Array, is_integer
from edgeir.dialects.core.evaluation import Execute, kernel
from edgeir.dialects.core.kernels.convolution import (
    convolve,
    convolve_depthwise,
    convolve_transposed,
)
from edgeir.dialects.core.kernels.fixed_point import divide_towards_zero
from edgeir.dialects.core.kernels.pooling import average_pool, max_pool, reduce_windows
from edgeir.dialects.core.kernels.softmax import softmax
from edgeir.dialects.core.kernels.window import spatial
from edgeir.dialects.core.shapes import element_of
from edgeir.dialects.loco.codecs import CodecOp
from edgeir.dialects.loco.elementwise import ElementwiseOp


def _divide(lhs: Array, rhs: Array) -> Array:
    if lhs.dtype.kind not in "iu":
        return np.asarray(lhs / rhs)
    if not rhs.all():
        raise ZeroDivisionError("it divides by zero")
    return divide_towards_zero(lhs, rhs)


_ELEMENTWISE: dict[type[ElementwiseOp], Execute] = {
    loco.ForwardOp: lambda x: x,
    loco.ReluOp: lambda x: np.maximum(x, np.zeros_like(x)),
    loco.Relu6Op: lambda x: np.clip(x, 0, 6).astype(x.dtype, copy=False),
    loco.TanhOp: np.tanh,
    loco.EltwiseSqrtOp: np.sqrt,
    loco.EltwiseAddOp: np.add,
    loco.EltwiseSubOp: np.subtract,
    loco.EltwiseMulOp: np.multiply,
    loco.EltwiseDivOp: _divide,
    loco.EltwiseMaxOp: lambda lhs, rhs: np.where(lhs > rhs, lhs, rhs),
}
_REDUCTIONS: dict[str, Callable[..., Array]] = {
    "mean": np.mean,
    "sum": np.sum,
    "max": np.max,
    "min": np.min,
    "prod": np.prod,
}


@kernel
def tensor_reduce(op: loco.TensorReduceOp) -> Execute:
    reduce, axes = _REDUCTIONS[op.func.data], op.reduced_axes

    def integer_mean(input: Array) -> Array:
        """The mean, rounded towards zero, and never computed through a float."""
        total = input.sum(axes, np.int64, keepdims=True)
        count = max(1, input.size // max(1, total.size))
        mean: Array = np.sign(total) * (np.abs(total) // count)
        return mean.astype(input.dtype)

    if op.func.data == "mean" and is_integer(element_of(op.input)):
        return integer_mean
    return lambda input: reduce(input, axis=axes, keepdims=True).astype(input.dtype)


@kernel
def transpose(op: loco.TensorTransposeOp | CodecOp) -> Execute:
    perm = op.permutation
    return lambda input: input.transpose(perm)


@kernel
def elementwise(op: ElementwiseOp) -> Execute:
    def execute(*operands: Array) -> Array:
        if len(shapes := {operand.shape for operand in operands}) > 1:
            raise ValueError(f"the shapes differ: {sorted(map(list, shapes))}")
        return np.asarray(_ELEMENTWISE[type(op)](*operands))

    return execute


@kernel
def fixed_reshape(op: loco.FixedReshapeOp) -> Execute:
    shape = op.option("shape")
    return lambda input: input.reshape(shape)


@kernel
def tensor_concat(op: loco.TensorConcatOp) -> Execute:
    axis = op.checked_axis
    return lambda lhs, rhs: np.concatenate((lhs, rhs), axis)


@kernel
def tensor_softmax(op: loco.TensorSoftmaxOp) -> Execute:
    axis = op.checked_axis
    return lambda input: softmax(input.swapaxes(axis, -1)).swapaxes(axis, -1)


@kernel
def tensor_broadcast(op: loco.TensorBroadcastOp) -> Execute:
    sizes = op.new_sizes
    return lambda input: np.broadcast_to(
        input, [sizes.get(axis, size) for axis, size in enumerate(input.shape)]
    )


@kernel
def tensor_constant_pad(op: loco.TensorConstantPadOp) -> Execute:
    if not (padding := op.option("padding")):
        return lambda input, constant: input
    return lambda input, constant: np.pad(input, padding, constant_values=constant[0])


@kernel
def matmul(op: loco.MatMulOp) -> Execute:
    return lambda lhs, rhs: (lhs @ rhs).astype(lhs.dtype, copy=False)


@kernel
def bias_add(op: loco.FeatureBiasAddOp | loco.TensorBiasAddOp) -> Execute:
    axis = op.checked_axis if isinstance(op, loco.TensorBiasAddOp) else -1

    def execute(value: Array, bias: Array) -> Array:
        if len(bias) != value.shape[axis]:
            raise ValueError(f"a bias of length {len(bias)} on an axis of {value.shape[axis]}")
        return np.asarray(value.swapaxes(axis, -1) + bias).swapaxes(axis, -1)

    return execute


@kernel
def conv_2d(op: loco.Conv2DOp) -> Execute:
    return lambda ifm, ker: convolve(ifm, ker.transpose(1, 2, 3, 0), op.window_of(ker.shape[1:3]))


@kernel
def depthwise_conv_2d(op: loco.DepthwiseConv2DOp) -> Execute:
    def execute(ifm: Array, ker: Array) -> Array:
        sizes = ker.shape[:2]
        return convolve_depthwise(ifm, ker.reshape(*sizes, -1), op.window_of(sizes))

    return execute


@kernel
def transposed_conv_2d(op: loco.TransposedConv2DOp) -> Execute:
    def execute(ifm: Array, ker: Array) -> Array:
        window = op.window_of(ker.shape[1:3])
        lengths = [axis.length_covered_by(count) for axis, count in spatial(ifm, window)]
        return convolve_transposed(ifm, ker.transpose(1, 2, 3, 0), window, lengths)

    return execute


@kernel
def max_pool_2d(op: loco.MaxPool2DOp) -> Execute:
    window = op.sliding_window
    return lambda ifm: max_pool(ifm, window)


@kernel
def avg_pool_2d(op: loco.AvgPool2DOp) -> Execute:
    window, cells = op.sliding_window, prod(op.option("window"))
    if op.counts_padding:
        return lambda ifm: reduce_windows(np.add, ifm, window, 0) / cells
    return lambda ifm: average_pool(ifm, window)
