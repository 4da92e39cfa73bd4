"""Lowering convolutions and pools. TFLite has only two paddings, so any other is spelled out."""

from dataclasses import replace
from math import prod

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import loco, tfl
from edgeir.dialects.core.builder import build
from edgeir.dialects.core.kernels.pooling import reduce_windows
from edgeir.dialects.core.kernels.window import Window
from edgeir.dialects.core.shapes import Dims, static_shape, tensor_type
from edgeir.dialects.loco.base import dims_of
from edgeir.passes import pattern
from edgeir.passes.loco.lowering import require_elements
from edgeir.passes.tfl.build import (
    filter_shape,
    margins,
    named_padding,
    pooling,
    sliding,
    zero_bias,
    zero_padded,
)


def _lengths(feature: SSAValue) -> Dims:
    return dims_of(feature)[1:3]


@pattern
def lower_conv(op: loco.Conv2DOp) -> SSAValue:
    """conv_2d(x, k)  =>  conv_2d(x, k, zeros), after a pad unless SAME or VALID is exact"""
    require_elements(op, f32)
    outputs, *sizes, _ = filter_shape(op.ker)
    input, options = zero_padded(op.ifm, op.window_of(sizes))
    return tfl.conv_2d(input, op.ker, zero_bias(outputs), **options)


@pattern
def lower_depthwise_conv(op: loco.DepthwiseConv2DOp) -> SSAValue:
    """depthwise_conv_2d(x, k)  =>  the same with k reshaped to [1, H, W, C * M], padded likewise"""
    require_elements(op, f32)
    *sizes, channels, multiplier = filter_shape(op.ker)
    input, options = zero_padded(op.ifm, op.window_of(sizes))
    filter = tfl.reshape(op.ker, [1, *sizes, outputs := channels * multiplier])
    return tfl.depthwise_conv_2d(
        input, filter, zero_bias(outputs), depth_multiplier=multiplier, **options
    )


@pattern
def lower_transposed_conv(op: loco.TransposedConv2DOp) -> SSAValue:
    """transposed_conv_2d(x, k)  =>  transpose_conv(x, k), then a slice unless SAME is exact"""
    require_elements(op, f32)
    outputs, *sizes, _ = filter_shape(op.ker)
    window = op.window_of(sizes)

    def covered(axes: Window) -> Dims:
        pairs = zip(axes, _lengths(op.ifm), strict=True)
        lengths = (None if n is None else axis.length_covered_by(n) for axis, n in pairs)
        return (dims_of(op.ifm)[0], *lengths, outputs)

    def shape_operand(axes: Window) -> SSAValue:
        if static := static_shape(covered(axes)):
            return tfl.const(np.array(static, np.int32))
        scaled = tfl.mul(tfl.shape(op.ifm), [1, *(axis.stride for axis in axes), 0])
        return tfl.add(scaled, [0, *(axis.length_covered_by(0) for axis in axes), outputs])

    def convolved(axes: Window, padding: str | None) -> SSAValue:
        # The builder would add a `none` for the bias, which onert's loader refuses.
        operands, type = [shape_operand(axes), op.ker, op.ifm], tensor_type(f32, covered(axes))
        return build(tfl.TransposeConvOp, operands, sliding(window, padding), type).results[0]

    if padding := named_padding(window, covered(window)[1:3]):
        return convolved(window, padding)
    whole = convolved([replace(axis, before=0, after=0) for axis in window], None)
    return tfl.slice(whole, [front for front, _ in margins(window)], shape_operand(window))


@pattern
def lower_max_pool(op: loco.MaxPool2DOp) -> SSAValue:
    """max_pool_2d(x)  =>  the same, after padv2(x, lowest) unless SAME or VALID is exact"""
    require_elements(op, f32)
    window, lowest = op.sliding_window, np.finfo(np.float32).min
    padding = named_padding(window, _lengths(op.ifm))
    input = op.ifm if padding else tfl.padv2(op.ifm, margins(window), lowest)
    return tfl.max_pool_2d(input, **pooling(window, padding))


@pattern
def lower_avg_pool(op: loco.AvgPool2DOp) -> SSAValue:
    """avg_pool_2d(x)  =>  average_pool_2d(x), or of pad(x); for `valid`, rescaled at the borders"""
    require_elements(op, f32)
    window = op.sliding_window
    padding = named_padding(window, _lengths(op.ifm))
    # TFLite's own padding does not count.
    if padding == "VALID" or (padding == "SAME" and not op.counts_padding):
        return tfl.average_pool_2d(op.ifm, **pooling(window, padding))

    def full_average(input: SSAValue) -> SSAValue:
        return tfl.average_pool_2d(tfl.pad(input, margins(window)), **pooling(window, None))

    full = full_average(op.ifm)
    if op.counts_padding:
        return full
    if (lengths := static_shape(_lengths(op.ifm))) is None:
        ones = tfl.fill(tfl.shape(op.ifm), np.float32(1), result_type=op.ifm.type)
        return tfl.div(full, full_average(ones))
    cells = reduce_windows(np.add, np.ones((1, *lengths, 1)), window, 0)
    return tfl.mul(full, prod(op.option("window")) / cells)


PATTERNS = (lower_conv, lower_depthwise_conv, lower_transposed_conv, lower_max_pool, lower_avg_pool)
