"""Convolutions, of floats and of quantised numbers."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from xdsl.dialects.builtin import i16
from xdsl.ir import SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core import element_of
from edgeir.dialects.core.kernels.window import Window
from edgeir.dialects.tfl.kernels.common import window_of
from edgeir.dialects.tfl.kernels.convolution import convolution_sum
from edgeir.passes import pattern, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.to_tosa.build import padded, require_elements, reshaped, sliced, transposed
from edgeir.passes.tfl.to_tosa.weighted_sums import Factors, Product, layer_of, weighted_sum
from edgeir.passes.tfl.to_tosa.windows import MAX_WINDOW, fitted, require_within_level

_Transposed = tfl.TransposeConvOp | tfl.Conv3DTransposeOp


def convolved(build: Callable[..., SSAValue], factors: Factors, **properties: Any) -> SSAValue:
    require(element_of(factors.weights) != i16, "TOSA's convolutions take no 16-bit weights")
    return build(*factors, **properties)


def _lowered(
    op: tfl.ConvolutionOp | _Transposed, channel_axis: int, product: Product, groups: int = 1
) -> SSAValue:
    layer = layer_of(op, op.input, op.filter, channel_axis)
    integer_sum = partial(convolution_sum, layer, op.bias)
    return weighted_sum(layer, op.bias, product, integer_sum, groups=groups)


def _depthwise(op: tfl.ConvolutionOp, factors: Factors) -> SSAValue:
    """The weights are 1HWO."""
    _, *sizes, _ = static_dims(factors.weights)
    x, sliding = fitted(op, sizes, factors.input)
    weights = reshaped(factors.weights, [*sizes, static_dims(x)[-1], -1])
    return convolved(tosa.depthwise_conv2d, factors._replace(input=x, weights=weights), **sliding)


def _plain(op: tfl.ConvolutionOp, build: Callable[..., SSAValue], factors: Factors) -> SSAValue:
    """The weights have the outputs first and the inputs last."""
    x, sliding = fitted(op, static_dims(factors.weights)[1:-1], factors.input)
    return convolved(build, factors._replace(input=x), **sliding)


@pattern
def lower_conv_2d(op: tfl.Conv2DOp) -> SSAValue:
    """conv_2d  =>  conv2d for each group, or depthwise_conv2d if groups have one input each"""
    channels, inputs = static_dims(op.input)[-1], static_dims(op.filter)[-1]
    require_elements(op.filter)
    if inputs > 1 or channels == 1:
        return _lowered(op, 0, partial(_plain, op, tosa.conv2d), groups=channels // inputs)

    def product(factors: Factors) -> SSAValue:
        return _depthwise(op, factors._replace(weights=transposed(factors.weights, [3, 1, 2, 0])))

    return _lowered(op, 0, product)


@pattern
def lower_depthwise_conv_2d(op: tfl.DepthwiseConv2DOp) -> SSAValue:
    """depthwise_conv_2d  =>  depthwise_conv2d"""
    return _lowered(op, -1, lambda factors: _depthwise(op, factors))


@pattern
def lower_conv_3d(op: tfl.Conv3DOp) -> SSAValue:
    """conv_3d  =>  conv3d"""

    def product(factors: Factors) -> SSAValue:
        weights = transposed(factors.weights, [4, 0, 1, 2, 3])
        return _plain(op, tosa.conv3d, factors._replace(weights=weights))

    return _lowered(op, -1, product)


def _window_over_result(op: _Transposed, sizes: tuple[int, ...]) -> Window:
    window = window_of(op)(sizes, static_dims(op.output)[1:-1])
    require_within_level(window)
    return window


@pattern
def lower_transpose_conv(op: tfl.TransposeConvOp) -> SSAValue:
    """transpose_conv  =>  transpose_conv2d"""

    def product(factors: Factors) -> SSAValue:
        window = _window_over_result(op, static_dims(op.filter)[1:-1])
        counts, lengths = (static_dims(value)[1:-1] for value in (op.input, op.output))
        out_pad: list[int] = []
        for axis, count, length in zip(window, counts, lengths, strict=True):
            after = length - axis.length_covered_by(count) - axis.after
            require(after <= MAX_WINDOW, "its result is far larger than its input")
            # TOSA crops less than a whole kernel, and a slice does the rest.
            out_pad += -axis.before, max(after, 1 - axis.size)
        stride = [axis.stride for axis in window]
        return convolved(tosa.transpose_conv2d, factors, out_pad=out_pad, stride=stride)

    return sliced(_lowered(op, 0, product), dict(enumerate(map(range, static_dims(op.output)))))


def _spread(x: SSAValue, axis: int, stride: int, fill: int) -> SSAValue:
    """The elements along an axis, with `stride - 1` fills after each."""
    shape = list(static_dims(x))
    rows = reshaped(x, [-1, 1, math.prod(shape[axis + 1 :])])
    shape[axis] *= stride
    return reshaped(padded(rows, [(0, 0), (0, stride - 1), (0, 0)], fill), shape)


@pattern
def lower_conv_3d_transpose(op: tfl.Conv3DTransposeOp) -> SSAValue:
    """conv_3d_transpose(x, w)  =>  conv3d(x with zeros between its elements, w reversed)"""

    def product(factors: Factors) -> SSAValue:
        window = _window_over_result(op, static_dims(op.filter)[:3])
        x, weights = factors.input, transposed(factors.weights, [3, 0, 1, 2, 4])
        widths = [(0, 0)] * 5
        lengths = static_dims(op.output)
        for index, axis in enumerate(window, 1):
            x = _spread(x, index, axis.stride, factors.input_zero)
            x = sliced(x, {index: range(min(static_dims(x)[index], lengths[index] + axis.before))})
            after = lengths[index] + axis.before - static_dims(x)[index]
            widths[index] = axis.span - 1 - axis.before, after
            weights = tosa.reverse(weights, axis=index)
        spread = factors._replace(input=padded(x, widths, factors.input_zero), weights=weights)
        return convolved(tosa.conv3d, spread, dilation=[axis.dilation for axis in window])

    return _lowered(op, -2, product)


PATTERNS = (
    lower_conv_2d,
    lower_depthwise_conv_2d,
    lower_conv_3d,
    lower_transpose_conv,
    lower_conv_3d_transpose,
)
