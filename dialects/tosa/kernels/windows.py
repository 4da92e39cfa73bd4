"""Convolutions, pools and matrix products."""

from collections.abc import Callable, Sequence
from functools import partial
from math import prod

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects.core import Array, kernel
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.kernels import convolution, pooling
from edgeir.dialects.core.kernels.matmul import exact_dtype
from edgeir.dialects.core.kernels.window import WindowAxis, spatial
from edgeir.dialects.tosa.kernels.arithmetic import (
    apply_scale_32,
    as_working_floats,
    centered,
    holds_floats,
    integer_type,
    limits,
    narrowed,
    require_within,
)
from edgeir.dialects.tosa.kernels.elementwise import extremum
from edgeir.dialects.tosa.ops import windows
from edgeir.dialects.tosa.ops.base import TosaOp
from edgeir.dialects.tosa.ops.linear import MatMulOp

Product = Callable[[Array, Array], Array]


def _window(op: TosaOp, sizes: Sequence[int]) -> list[WindowAxis]:
    pad = op.option("pad")
    dilation = op.option("dilation") if "dilation" in op.properties else [1] * len(sizes)
    return list(map(WindowAxis, sizes, op.option("stride"), dilation, pad[::2], pad[1::2]))


def _fitting(x: Array, window: Sequence[WindowAxis]) -> Sequence[WindowAxis]:
    """The window, which the verifier cannot check where sizes are dynamic."""
    for axis, length in spatial(x, window):
        if axis.length_covered_by(max(axis.positions(length), 1)) != length:
            raise ValueError(f"its windows do not fit a size of {length} exactly")
    return window


def _sums(
    product: Product, terms: Callable[[Array], int], like: SSAValue
) -> Callable[[Array, Array, Array, Array], Array]:
    """The product of two tensors less their zero points. Each sum has `terms(b)` terms at most."""
    if holds_floats(like):
        return lambda a, b, a_zp, b_zp: product(as_working_floats(a), as_working_floats(b))
    integer_type(like)

    def execute(a: Array, b: Array, a_zp: Array, b_zp: Array) -> Array:
        bound = _magnitude(a, a_zp) * _magnitude(b, b_zp) * terms(b)
        if bound >= 1 << 63:
            raise ValueError("its sums may need more than 64 bits")
        dtype = exact_dtype(bound)
        return product(centered(a, a_zp, dtype), centered(b, b_zp, dtype)).astype(np.int64)

    return execute


def _magnitude(x: Array, zero_point: Array) -> int:
    offset = zero_point.astype(x.dtype).item()
    return int(max(abs(int(x.min()) - offset), abs(int(x.max()) - offset)))


def _dense(op: windows.ConvolutionOp, x: Array, weight: Array) -> Array:
    window = _fitting(x, _window(op, weight.shape[1:-1]))
    if x.shape[-1] != weight.shape[-1]:
        raise ValueError(f"the input has {x.shape[-1]} channels, the weights {weight.shape[-1]}")
    return convolution.convolve(x, np.moveaxis(weight, 0, -1), window)


def _depthwise(op: windows.ConvolutionOp, x: Array, weight: Array) -> Array:
    window = _fitting(x, _window(op, sizes := weight.shape[:2]))
    return convolution.convolve_depthwise(x, weight.reshape(*sizes, -1), window)


def _transposed(op: windows.ConvolutionOp, x: Array, weight: Array) -> Array:
    pad = np.reshape(op.option("out_pad"), (2, 2))
    crop = np.maximum(-pad, 0).tolist()
    sizes = zip(weight.shape[1:3], op.option("stride"), crop, strict=True)
    window = [WindowAxis(size, stride, 1, *ends) for size, stride, ends in sizes]
    lengths = [axis.length_covered_by(length) for axis, length in spatial(x, window)]
    sums = convolution.convolve_transposed(x, np.moveaxis(weight, 0, -1), window, lengths)
    return np.pad(sums, [(0, 0), *np.maximum(pad, 0), (0, 0)])


@kernel
def convolve(op: windows.ConvolutionOp) -> Execute:
    if isinstance(op, windows.DepthwiseConv2DOp):
        sums = _sums(partial(_depthwise, op), lambda weight: prod(weight.shape[:2]), op.input)
    else:
        product = _transposed if isinstance(op, windows.TransposeConv2DOp) else _dense
        sums = _sums(partial(product, op), lambda weight: prod(weight.shape[1:]), op.input)
    if holds_floats(op.output):
        dtype = dtype_of_value(op.output)
        return lambda x, w, bias, *zps: (sums(x, w, *zps) + bias).astype(dtype, copy=False)
    accumulator, result = integer_type(op.acc_type), integer_type(op.output)

    def execute(x: Array, weight: Array, bias: Array, *zero_points: Array) -> Array:
        require_within(total := sums(x, weight, *zero_points), *limits(accumulator), "a sum")
        total += bias
        return narrowed(total, result, "a sum")

    return execute


@kernel
def matmul(op: MatMulOp) -> Execute:
    sums = _sums(np.matmul, lambda b: b.shape[1], op.a)
    if holds_floats(op.output):
        dtype = dtype_of_value(op.output)
        return lambda *operands: sums(*operands).astype(dtype, copy=False)
    result = integer_type(op.output)
    return lambda *operands: narrowed(sums(*operands), result, "a sum")


@kernel
def max_pool(op: windows.MaxPool2DOp) -> Execute:
    window = _window(op, op.option("kernel"))
    if not holds_floats(op.input):
        return lambda x: pooling.max_pool(x, _fitting(x, window))
    larger = extremum(op, largest=True)
    loser = np.nan if larger is np.fmax else -np.inf
    return lambda x: pooling.reduce_windows(
        larger, as_working_floats(x), _fitting(x, window), loser
    ).astype(x.dtype)


@kernel
def average_pool(op: windows.AvgPool2DOp) -> Execute:
    window = _window(op, op.option("kernel"))
    if holds_floats(op.input):
        return lambda x, *zero_points: pooling.average_pool(
            as_working_floats(x), _fitting(x, window)
        ).astype(x.dtype)
    low, high = limits(integer_type(op.output))

    def execute(x: Array, input_zp: Array, output_zp: Array) -> Array:
        values = centered(x, input_zp, np.dtype(np.int64))
        sums = pooling.reduce_windows(np.add, values, _fitting(x, window), 0)
        counts = pooling.reduce_windows(np.add, np.ones_like(values[:1, ..., :1]), window, 0)
        # TOSA multiplies by a reciprocal that is a little too large, and does not divide.
        bits = np.frexp(counts - 1)[1].astype(np.int64)
        means = apply_scale_32(sums, (((1 << 30) + 1) << bits) // counts, 30 + bits)
        return np.asarray(np.clip(means + output_zp.astype(x.dtype).item(), low, high), x.dtype)

    return execute
