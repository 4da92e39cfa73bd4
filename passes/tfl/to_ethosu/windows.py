"""Offloading convolutions, fully connected layers and pools."""

from collections.abc import Sequence
from contextlib import suppress
from math import prod
from operator import add

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects import ethosu, tfl
from edgeir.dialects.core import Array, constant_array, element_of, present
from edgeir.dialects.core.kernels.fixed_point import round_half_away
from edgeir.dialects.ethosu import rounding, scale_bias
from edgeir.dialects.ethosu.base import storage_name
from edgeir.dialects.ethosu.properties import Properties
from edgeir.dialects.tfl.kernels.common import (
    scale_and_zero_point,
    scales_and_zero_points,
    window_of,
)
from edgeir.passes import decline, known, pattern, producer, require
from edgeir.passes.common.within_limits import within_limits
from edgeir.passes.rewrite.matching import Declined
from edgeir.passes.tfl.to_ethosu import operands

Layer = tfl.Conv2DOp | tfl.DepthwiseConv2DOp | tfl.FullyConnectedOp


@pattern
@within_limits
def offload_convolution(op: tfl.Conv2DOp | tfl.DepthwiseConv2DOp) -> SSAValue:
    """conv_2d(pad(x), w, b)  =>  conv2d(x, w, rows), with the padding as a property"""
    properties = _layer_properties(op)
    weights, channels = _weights(op), operands.feature_map(op.input)[-1]
    if is_depthwise := isinstance(op, tfl.DepthwiseConv2DOp):
        require(weights.shape[-1] == channels, "its depth multiplier is not 1")
        weights = weights.transpose(3, 1, 2, 0)
    else:
        require(weights.shape[-1] == channels, "it is grouped")
    rows = _rows(op, weights, *rounding.multiplier_and_shift(_scales(op, len(weights))))
    properties |= {"strides": op.strides, "dilation": op.dilations, "result_type": op.output.type}
    own_padding = _padding(op, weights.shape[1:3])

    @within_limits
    def convolve(x: SSAValue, padding: Sequence[int]) -> SSAValue:
        build = ethosu.depthwise_conv2d if is_depthwise else ethosu.conv2d
        return build(operands.viewed(x), weights, rows, padding=padding, **properties)

    with suppress(Declined):
        pad = producer(op.input, tfl.PadOp | tfl.PadV2Op)
        return convolve(pad.input, list(map(add, own_padding, spatial_padding(pad))))
    return convolve(op.input, own_padding)


@pattern
@within_limits
def offload_fully_connected(op: tfl.FullyConnectedOp) -> SSAValue:
    """fully_connected(x, w, b)  =>  reshape(conv2d(reshape(x), w, rows))"""
    properties = _layer_properties(op)
    is_plain = op.option("weights_format") == "DEFAULT" and not op.option("quant_spec")
    require(is_plain and op.workspace is None, "its weights have a format of their own")
    weights, dims = _weights(op), operands.feature_map(op.input)
    units, depth = weights.shape
    batch = prod(size or 1 for size in dims) // depth
    require(batch == 1, f"it has a batch of {batch}, not 1")
    result = ethosu.conv2d(
        operands.viewed(op.input, (None if None in dims else 1, 1, 1, depth)),
        weights.reshape(units, 1, 1, depth),
        _rows(op, weights, *_rounding_like_doubles(_scales(op, units))),
        rounding_mode="NATURAL",
        result_type=element_of(op.output),
        **properties,
    )
    return operands.written_as(result, op.output)


@pattern
@within_limits
def offload_pool(op: tfl.AveragePool2DOp | tfl.MaxPool2DOp) -> SSAValue:
    """average_pool_2d(x), max_pool_2d(x)  =>  pooling(x)"""
    properties = operands.quantization(ifm=op.input, ofm=op.output) | operands.clipping(op)
    operands.require_one_quantization(op.input, op.output)
    is_valid = op.option("padding") == "VALID"
    if is_average := isinstance(op, tfl.AveragePool2DOp):
        require(is_valid or max(op.window) <= 8, "its window is larger than 8 by 8, and not VALID")
        # TFLite takes ties away from the stored 0, and not from the zero point.
        properties |= {"ifm_zero_point": 0, "ofm_zero_point": 0}
    is_global = is_valid and op.window == operands.feature_map(op.input)[1:3]
    return ethosu.pooling(
        operands.viewed(op.input),
        pooling_type="AVG" if is_average else "MAX",
        pool_shape=op.window,
        strides=(1, 1) if is_global else op.strides,
        padding=_padding(op, op.window),
        result_type=op.output.type,
        **properties,
    )


PATTERNS = (offload_convolution, offload_fully_connected, offload_pool)


def spatial_padding(op: tfl.PadOp | tfl.PadV2Op) -> tuple[int, ...]:
    """The top, left, bottom and right of a pad that a convolution can take over."""
    zero_point = operands.quantization(ifm=op.input, ofm=op.output)["ifm_zero_point"]
    operands.require_one_quantization(op.input, op.output)
    for fill in map(constant_array, op.operands[2:]):
        require(fill is not None and fill.item() == zero_point, "it does not add the zero point")
    widths = known(constant_array(op.padding), "its padding is not constant")
    require(len(widths) == 4 and not widths[::3].any(), "it pads more than height and width")
    return tuple(widths[1:3].T.ravel().tolist())


def _padding(op: tfl.WindowOp, sizes: Sequence[int]) -> tuple[int, ...]:
    lengths = tuple(size or 0 for size in operands.feature_map(op.operands[0])[1:3])
    rows, columns = window_of(op)(tuple(sizes), lengths)
    return rows.before, columns.before, rows.after, columns.after


def _layer_properties(op: Layer) -> Properties:
    properties = operands.quantization(ifm=op.input, ofm=op.output) | operands.clipping(op)
    element = operands.quantized_bytes(op.filter, "its filter")
    storage = storage_name(op.filter)
    require(storage == storage_name(op.input), "its input and filter differ in sign")
    is_symmetric = not any(element.zero_points)
    require(is_symmetric or storage == "ui8", "its filter of i8 has a zero point")
    require(len(element.scales) == 1 or storage == "i8", "its filter of ui8 has several scales")
    return properties | {"weight_zero_point": _weight_zero_point(op)}


def _weight_zero_point(op: Layer) -> int:
    return int(scales_and_zero_points(op.filter)[1][0])


def _weights(op: Layer) -> Array:
    return known(constant_array(op.filter), "its filter is not a dense constant")


def _scales(op: Layer, channels: int) -> Array:
    """The factor from each channel's sums to the result."""
    scales = scales_and_zero_points(op.filter)[0].astype(np.float64)
    require(len(scales) in (1, channels), "its filter has no scale for each output channel")
    scales = scales * scale_and_zero_point(op.input)[0] / scale_and_zero_point(op.output)[0]
    return np.broadcast_to(scales, channels)


def _rows(op: Layer, weights: Array, multipliers: Array, shifts: Array) -> Array:
    bias = np.zeros(1, np.int32)
    if (operand := present(op.bias)) is not None:
        bias = known(constant_array(operand), "its bias is not constant")
        require(storage_name(operand) in ("i32", "i64"), "its bias does not hold i32 or i64")
    try:
        rows = scale_bias.pack(bias.ravel(), multipliers, shifts)
    except ValueError as fault:
        decline(str(fault))
    if bias.dtype == np.int32:
        steps = weights.reshape(len(weights), -1).astype(np.int16) - _weight_zero_point(op)
        products = np.abs(steps).sum(1) * operands.largest_step(op.input)
        operands.require_no_overflow(products + np.abs(bias.ravel(), dtype=np.int64), shifts)
    return rows


def _rounding_like_doubles(scales: Array) -> tuple[Array, Array]:
    """Multipliers and shifts with which `NATURAL` gives what LiteRT's fully connected does.

    That multiplies by a double, and takes ties away from zero. Both results rise with the sum, so
    they are always equal if they are equal on both sides of each step that 8 bits can show.
    """
    distinct, channel = np.unique(scales, return_inverse=True)
    real = distinct[:, np.newaxis]
    shifts = np.clip(32 - np.frexp(real)[1], 0, scale_bias.SHIFTS[-1]).astype(np.int64)
    steps = np.rint((np.arange(-255, 255) + 0.5) / real)
    sums = np.hstack([steps - 1, steps, steps + 1]).clip(-(1 << 31), 1 << 31).astype(np.int64)
    wanted = round_half_away(sums * real).clip(-255, 255)
    below = np.ldexp(real, shifts).clip(max=scale_bias.MULTIPLIERS[-2]).astype(np.int64)

    def is_exact(multipliers: Array) -> Array:
        results = rounding.scale(sums, multipliers, shifts, "NATURAL").clip(-255, 255)
        return np.asarray((results == wanted).all(axis=1, keepdims=True))

    # The multiplier just above the scale takes negative ties down.
    multipliers = np.where(is_exact(below), below, below + 1)
    require(is_exact(multipliers).all(), "no multiplier of 32 bits rounds as LiteRT does")
    return multipliers[channel, 0], shifts[channel, 0]
