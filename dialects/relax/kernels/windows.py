"""Convolutions and pooling, in any layout."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from edgeir.dialects import relax
from edgeir.dialects.core import Array, convert_array
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.kernels.convolution import (
    convolve,
    convolve_depthwise,
    convolve_transposed,
)
from edgeir.dialects.core.kernels.pooling import max_pool, reduce_windows
from edgeir.dialects.core.kernels.window import Window, WindowAxis, spatial
from edgeir.dialects.relax.kernels.common import dtype_property, mean_of, summable, widened
from edgeir.dialects.relax.kernels.workers import on_each_worker
from edgeir.dialects.relax.ops.base import RelaxOp
from edgeir.dialects.relax.ops.convolution import ConvolutionOp, TransposedConvolutionOp


def stated_window(op: RelaxOp, sizes: Sequence[int]) -> Window:
    padding = op.option("padding")
    before, after = padding[: len(sizes)], padding[len(sizes) :]
    axes = zip(sizes, op.option("strides"), op.option("dilation"), before, after, strict=True)
    return [WindowAxis(*axis) for axis in axes]


def _convolving(op: ConvolutionOp, compute: Callable[..., Array]) -> Execute:
    """Gives `compute` the data with its channels last, a (*window, I, O) filter and the window."""
    layout, kernel_layout = op.option("data_layout"), op.option("kernel_layout")
    out_layout, out_dtype = op.option("out_layout") or layout, dtype_property(op, "out_dtype")
    axes = op.SPATIAL_AXES

    def execute(data: Array, weight: Array) -> Array:
        dtype = out_dtype or data.dtype
        x = convert_array(widened(data.astype(dtype, copy=False)), layout, f"N{axes}C")
        filter = convert_array(
            widened(weight.astype(dtype, copy=False)), kernel_layout, f"{axes}IO"
        )
        y = compute(x, filter, stated_window(op, filter.shape[:-2]))
        return convert_array(y.astype(dtype, copy=False), f"N{axes}C", out_layout)

    return execute


@on_each_worker
def convolution(op: ConvolutionOp) -> Execute:
    groups = op.option("groups")

    def compute(x: Array, filter: Array, window: Window) -> Array:
        if x.shape[-1] != (channels := filter.shape[-2] * groups):
            raise ValueError(
                f"the data has {x.shape[-1]} channels, and the weight needs {channels}"
            )
        if len(window) == 2 and groups > 1 and filter.shape[-2] == 1:
            return convolve_depthwise(x, filter[:, :, 0], window)
        return convolve(x, filter, window)

    return _convolving(op, compute)


@on_each_worker
def transposed_convolution(op: TransposedConvolutionOp) -> Execute:
    groups, extras = op.option("groups"), op.option("output_padding")

    def compute(x: Array, filter: Array, window: Window) -> Array:
        axes = zip(spatial(x, window), extras, strict=True)
        lengths = [axis.length_covered_by(count) + extra for (axis, count), extra in axes]
        pairs = zip(np.split(x, groups, -1), np.split(filter, groups, -2), strict=True)
        return np.concatenate([convolve_transposed(*pair, window, lengths) for pair in pairs], -1)

    return _convolving(op, compute)


def _pooling(op: RelaxOp, compute: Callable[[Array], Array]) -> Execute:
    """Gives `compute` the data in NHWC."""
    layout = op.option("layout")
    out_layout = op.option("out_layout") or layout
    return lambda data: convert_array(
        compute(convert_array(data, layout, "NHWC")).astype(data.dtype, copy=False),
        "NHWC",
        out_layout,
    )


def _rounded_up(axis: WindowAxis, length: int) -> WindowAxis:
    """The axis padded for `ceil_mode`: one more window, if it would start before the input ends."""
    count = replace(axis, after=axis.after + axis.stride - 1).positions(length)
    count -= (count - 1) * axis.stride >= axis.before + length
    return replace(axis, after=max(axis.after + axis.length_covered_by(count) - length, 0))


@on_each_worker
def pool(op: relax.MaxPool2dOp | relax.AvgPool2dOp) -> Execute:
    stated = stated_window(op, op.option("pool_size"))

    def compute(x: Array) -> Array:
        window = (
            [_rounded_up(*pair) for pair in spatial(x, stated)]
            if op.option("ceil_mode")
            else stated
        )
        if isinstance(op, relax.MaxPool2dOp):
            return max_pool(x, window)
        rows, columns = (
            _cells(axis, used, length, op.option("count_include_pad"))
            for axis, (used, length) in zip(stated, spatial(x, window), strict=True)
        )
        sums = reduce_windows(np.add, summable(x), window, 0)
        return mean_of(sums, np.outer(rows, columns)[..., None])

    return _pooling(op, compute)


def _cells(stated: WindowAxis, used: WindowAxis, length: int, counts_padding: bool) -> Array:
    """How many elements each window averages. The room that `ceil_mode` adds never counts."""
    starts = np.arange(used.positions(length)) * used.stride - used.before
    taps = starts[:, None] + np.arange(used.size) * used.dilation
    counted = taps < length + stated.after if counts_padding else (taps >= 0) & (taps < length)
    return np.asarray(np.maximum(counted.sum(1), 1))


@on_each_worker
def adaptive_avg_pool2d(op: relax.AdaptiveAvgPool2dOp) -> Execute:
    def compute(x: Array) -> Array:
        rows, columns = map(bins, x.shape[1:3], op.option("output_size") or x.shape[1:3])
        sums = np.stack([summable(x[:, part]).sum(1) for part in rows], 1)
        sums = np.stack([sums[:, :, part].sum(2) for part in columns], 2)
        heights, widths = ([part.stop - part.start for part in axis] for axis in (rows, columns))
        return mean_of(sums, np.outer(heights, widths)[..., None])

    return _pooling(op, compute)


def bins(length: int, count: int) -> list[slice]:
    """Equal parts of an axis. An element on a border belongs to both sides."""
    return [slice(i * length // count, -(-(i + 1) * length // count)) for i in range(count)]
