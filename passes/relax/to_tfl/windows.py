"""Lowering convolutions and pools, which TFLite does in NHWC with one of two paddings."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import relax, tfl
from edgeir.dialects.core import dtype_of, element_of
from edgeir.dialects.core.kernels.window import Window, WindowAxis
from edgeir.dialects.relax.kernels.windows import stated_window
from edgeir.dialects.relax.ops.base import RelaxOp
from edgeir.passes import dims, require
from edgeir.passes.relax.to_tfl.layouts import from_layout, to_layout
from edgeir.passes.relax.to_tfl.lowering import (
    FLOATS,
    NARROW_NUMBERS,
    NUMBERS,
    cast,
    lowering,
    scalar,
    widened,
)
from edgeir.passes.tfl import build

_Convolve = Callable[[SSAValue, SSAValue, Window], SSAValue]


def _window(op: RelaxOp, sizes: Sequence[int]) -> Window:
    """A window over one axis becomes a single row."""
    window = stated_window(op, sizes[-len(op.option("strides")) :])
    return [*[WindowAxis(1)] * (2 - len(window)), *window]


def _convolution(op: RelaxOp, convolve: _Convolve) -> SSAValue:
    """Gives `convolve` the data in NHWC and the filter in OHWI."""
    x, filter = (widened(cast(x, element_of(op.result)), FLOATS) for x in op.operands)
    layout = op.option("data_layout")
    axes = "HW" if "H" in layout else "W"
    x = from_layout(x, layout, f"N{axes}C")
    filter = from_layout(filter, op.option("kernel_layout"), f"O{axes}I")
    if axes == "W":
        x, filter = tfl.expand_dims(x, 1), tfl.expand_dims(filter, 1)
    y = convolve(x, filter, _window(op, build.filter_shape(filter)[1:3]))
    y = tfl.squeeze(y, squeeze_dims=[1]) if axes == "W" else y
    return to_layout(y, f"N{axes}C", op.option("out_layout") or layout)


@lowering
def lower_conv(op: relax.Conv1dOp | relax.Conv2dOp) -> SSAValue:
    """conv2d(x, w)  =>  conv_2d, or depthwise_conv_2d if each channel is a group"""

    def convolve(x: SSAValue, filter: SSAValue, window: Window) -> SSAValue:
        (outputs, *_, inputs), groups = build.filter_shape(filter), op.option("groups")
        x, properties = build.zero_padded(x, window)
        properties |= {
            "dilation_h_factor": window[0].dilation,
            "dilation_w_factor": window[1].dilation,
        }
        if groups == 1 or inputs > 1:
            return tfl.conv_2d(x, filter, build.zero_bias(outputs), **properties)
        properties["depth_multiplier"] = outputs // groups
        return tfl.depthwise_conv_2d(
            x, build.transposed(filter, [3, 1, 2, 0]), build.zero_bias(outputs), **properties
        )

    return _convolution(op, convolve)


@lowering
def lower_conv_transpose(op: relax.Conv1dTransposeOp | relax.Conv2dTransposeOp) -> SSAValue:
    """conv2d_transpose(x, w)  =>  transpose_conv for each group, and a slice for the padding"""
    groups, extras = op.option("groups"), (0, *op.option("output_padding"))[-2:]

    def convolve(x: SSAValue, filter: SSAValue, window: Window) -> SSAValue:
        for index, axis in enumerate(window, 1):
            filter = _dilated(filter, index, axis)
        batch, *positions, _ = build.sizes_of(x)
        lengths = (
            build.plus(build.times(count, axis.stride), axis.span - axis.stride + extra)
            for axis, count, extra in zip(window, positions, extras, strict=True)
        )
        sizes = [batch, *lengths, build.filter_shape(filter)[0]]
        properties: dict[str, Any] = build.sliding(window, None)
        properties["result_type"] = build.type_with(sizes, x)
        pairs = zip(_groups(filter, groups), _groups(x, groups), strict=True)
        parts = [tfl.transpose_conv(build.vector(sizes), *pair, **properties) for pair in pairs]
        whole = build.joined(parts, 3)
        cuts = enumerate(build.paddings(window))
        return build.strided(
            whole, {a: slice(front, -back or None) for a, (front, back) in cuts if front or back}
        )

    return _convolution(op, convolve)


def _groups(x: SSAValue, count: int) -> Sequence[SSAValue]:
    return tfl.split(3, x, num_splits=count) if count > 1 else [x]


def _dilated(filter: SSAValue, index: int, axis: WindowAxis) -> SSAValue:
    """The filter with zeros between its taps, since transpose_conv has no dilation."""
    if axis.span == axis.size:
        return filter
    places, gaps = np.divmod(np.arange(axis.span), axis.dilation)
    with_zero = tfl.pad(filter, [(0, int(each == index)) for each in range(4)])
    return tfl.gather(with_zero, np.where(gaps, axis.size, places), axis=index)


def in_nhwc(op: RelaxOp, x: SSAValue, compute: Callable[[SSAValue], SSAValue]) -> SSAValue:
    layout = op.option("layout")
    out_layout = op.option("out_layout") if "out_layout" in op.property_specs() else None
    return to_layout(compute(from_layout(x, layout, "NHWC")), "NHWC", out_layout or layout)


def _rounded_up(op: RelaxOp, window: Window) -> Window:
    """Pad for `ceil_mode`'s last window, which must start before the padding does."""
    if not op.option("ceil_mode"):
        return window
    require(all(axis.after < axis.span for axis in window), "its padding is wider than its window")
    return [replace(a, after=min(a.after + a.stride - 1, a.span - 1)) for a in window]


def _is_dense(x: SSAValue, window: Window) -> bool:
    """Whether TFLite's pools can do the work."""
    return element_of(x) == f32 and all(axis.span == axis.size for axis in window)


def _combined(combine: Callable[..., SSAValue], x: SSAValue, window: Window) -> SSAValue:
    """A pool without padding, from one slice for each tap."""
    for index, axis in enumerate(window, 1):
        starts = range(0, axis.span, axis.dilation)
        taps = [
            build.strided(x, {index: slice(s, s + 1 - axis.span or None, axis.stride)})
            for s in starts
        ]
        x = reduce(combine, taps)
    return x


def _padded(x: SSAValue, window: Window, fill: float) -> SSAValue:
    if not any(map(any, widths := build.paddings(window))):
        return x
    return tfl.padv2(x, widths, scalar(fill, x)) if fill else tfl.pad(x, widths)


@lowering
def lower_max_pool(op: relax.MaxPool2dOp) -> SSAValue:
    """max_pool2d(x)  =>  max_pool_2d(x), after padv2(x, lowest) unless SAME or VALID is exact"""
    window = _rounded_up(op, _window(op, op.option("pool_size")))

    def pool(x: SSAValue) -> SSAValue:
        dtype = dtype_of(element_of(x))
        lowest = np.finfo(dtype).min if dtype.kind == "f" else np.iinfo(dtype).min
        if not _is_dense(x, window):
            return _combined(tfl.maximum, _padded(x, window, lowest), window)
        padding = build.named_padding(window, dims(x)[1:3])
        return tfl.max_pool_2d(
            x if padding else _padded(x, window, lowest), **build.pooling(window, padding)
        )

    return in_nhwc(op, widened(op.operands[0], NUMBERS), pool)


@lowering
def lower_avg_pool(op: relax.AvgPool2dOp) -> SSAValue:
    """avg_pool2d(x)  =>  average_pool_2d(x), or of pad(x), over the same of the cells that count"""
    stated = _window(op, op.option("pool_size"))
    window = _rounded_up(op, stated)
    counted = (
        stated
        if op.option("count_include_pad")
        else [replace(a, before=0, after=0) for a in stated]
    )
    uncounted = [
        replace(a, before=a.before - c.before, after=a.after - c.after)
        for a, c in zip(window, counted, strict=True)
    ]

    def pool(x: SSAValue) -> SSAValue:
        x = _padded(x, counted, 0)
        is_dense = _is_dense(x, window)
        # TFLite's own padding does not count.
        if is_dense and (padding := build.named_padding(uncounted, dims(x)[1:3])):
            return tfl.average_pool_2d(x, **build.pooling(window, padding))
        sizes = [1, *build.sizes_of(x)[1:3], 1]
        ones = tfl.fill(build.vector(sizes), scalar(1, x), result_type=build.type_with(sizes, x))
        total, cells = (
            tfl.average_pool_2d(each, **build.pooling(window, None))
            if is_dense
            else _combined(tfl.add, each, window)
            for each in (_padded(x, uncounted, 0), _padded(ones, uncounted, 0))
        )
        # A window that holds only padding gives 0.
        return tfl.div(
            total, tfl.maximum(cells, 1 / (window[0].size * window[1].size) if is_dense else 1)
        )

    return in_nhwc(op, widened(op.operands[0], NARROW_NUMBERS), pool)


PATTERNS = (lower_conv, lower_conv_transpose, lower_max_pool, lower_avg_pool)
