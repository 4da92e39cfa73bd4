"""Convolutions: plain, depthwise and transposed."""

import numpy as np
from xdsl.dialects.builtin import i32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, element_of, kernel, present, storage_of
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Evaluator, Execute
from edgeir.dialects.core.evaluation.kernel import depends_on
from edgeir.dialects.core.kernels.convolution import (
    convolve,
    convolve_depthwise,
    convolve_transposed,
)
from edgeir.dialects.tfl.kernels.common import window_of
from edgeir.dialects.tfl.kernels.weighted_sum import (
    IntegerSum,
    Layer,
    Product,
    Rescaling,
    WeightedSum,
    is_quantized_later,
)


@kernel
@depends_on(is_quantized_later)
def convolution(op: tfl.Conv2DOp | tfl.Conv3DOp, evaluator: Evaluator) -> Execute:
    is_planar = isinstance(op, tfl.Conv2DOp)
    layer = Layer(op, op.input, op.filter, channel_axis=0 if is_planar else -1)
    is_hybrid = is_planar and layer.is_hybrid
    compute = _hybrid_conv_2d(layer) if is_hybrid else _arithmetic(layer, op.bias)
    window, matmul = window_of(op), layer.matmul(evaluator)

    def product(x: Array, filter: Array) -> Array:
        filter = filter.transpose(1, 2, 3, 0) if is_planar else filter
        return convolve(x, filter, window(filter.shape[:-2], x.shape[1:-1]), matmul)

    return lambda x, filter, bias=None: compute(product, x, filter, bias)


@kernel
def depthwise_convolution(op: tfl.DepthwiseConv2DOp) -> Execute:
    layer = Layer(op, op.input, op.filter, channel_axis=-1)
    compute, window = _arithmetic(layer, op.bias), window_of(op)

    def product(x: Array, filter: Array) -> Array:
        return convolve_depthwise(x, filter[0], window(filter.shape[1:-1], x.shape[1:-1]))

    return lambda x, filter, bias=None: compute(product, x, filter, bias)


@kernel
def transposed_convolution(op: tfl.TransposeConvOp | tfl.Conv3DTransposeOp) -> Execute:
    channel_axis = 0 if isinstance(op, tfl.TransposeConvOp) else -2
    layer = Layer(op, op.input, op.filter, channel_axis)
    compute, window = _arithmetic(layer, op.bias), window_of(op)

    def execute(shape: Array, filter: Array, x: Array, bias: Array | None = None) -> Array:
        if shape.shape != (x.ndim,) or x.ndim != filter.ndim:
            raise ValueError("the output shape, the input and the filter differ in rank")
        batch, *lengths, channels = stated = shape.tolist()
        if min(stated) < 0 or (batch, channels) != (len(x), filter.shape[channel_axis]):
            raise ValueError(f"the output shape {stated} does not fit the input and the filter")

        def product(x: Array, filter: Array) -> Array:
            filter = np.moveaxis(filter, channel_axis, -1)
            return convolve_transposed(x, filter, window(filter.shape[:-2], (*lengths,)), lengths)

        return compute(product, x, filter, bias)

    return execute


def _arithmetic(layer: Layer, bias: SSAValue | None) -> WeightedSum:
    if layer.is_float:
        return layer.float_sum()
    if layer.is_hybrid:
        return layer.hybrid_sum(asymmetric=True)
    return layer.quantized_sum(convolution_sum(layer, bias))


def convolution_sum(layer: Layer, bias: SSAValue | None) -> IntegerSum:
    dtype, sums = dtype_of_value(layer.input), layer.op.properties.get("quantized_bias_type")
    if (bias := present(bias)) is not None:
        sums = storage_of(element_of(bias))
    is_wide = dtype == np.int16 and sums != i32
    return layer.integer_sum(
        Rescaling.WIDE_FIXED_POINT if is_wide else Rescaling.FIXED_POINT,
        symmetric=dtype != np.uint8,
    )


def _hybrid_conv_2d(layer: Layer) -> WeightedSum:
    """LiteRT quantises the input symmetrically only if there is one scale and one group."""
    general = layer.hybrid_sum(asymmetric=True, scales_in_turn=True)
    if not layer.has_one_scale:
        return general
    simple = layer.hybrid_sum(asymmetric=False)

    def compute(product: Product, x: Array, filter: Array, bias: Array | None) -> Array:
        return (simple if x.shape[-1] == filter.shape[-1] else general)(product, x, filter, bias)

    return compute
