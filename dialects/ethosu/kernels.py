"""What the `ethosu` ops compute.

A compute op works on steps: stored integers less their zero point, so that padding is 0.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from edgeir.dialects import ethosu
from edgeir.dialects.core import Array, dtype_of, element_of, kernel
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.kernels import floats
from edgeir.dialects.core.kernels.convolution import convolve, convolve_depthwise
from edgeir.dialects.core.kernels.fixed_point import round_half_away
from edgeir.dialects.core.kernels.floats import Unary
from edgeir.dialects.core.kernels.matmul import exact_dtype
from edgeir.dialects.core.kernels.pooling import max_pool, reduce_windows
from edgeir.dialects.ethosu import rounding, scale_bias
from edgeir.dialects.ethosu.compute import BrickOp, ComputeOp
from edgeir.dialects.ethosu.dma import TransferOp
from edgeir.dialects.ethosu.feature_maps import from_nhwc, to_nhwc
from edgeir.dialects.ethosu.windows import ConvolutionOp, WindowOp

Binary = Callable[[Array, Array], Array]

_CURVES = {"TANH": floats.tanh, "SIGMOID": floats.logistic}
_OPERATORS: dict[str, Binary] = {
    "ADD": np.add,
    "SUB": np.subtract,
    "MUL": np.multiply,
    "MIN": np.minimum,
    "MAX": np.maximum,
}
_GUARD_BITS = {1: 20, 2: 15}
"""The extra bits of precision with which two inputs are added, by the size of an element."""


@kernel
def reshape(op: ethosu.ReshapeOp) -> Execute:
    shape = op.option("shape")
    return lambda x: x.reshape(shape)


@kernel
def slice_(op: ethosu.SliceOp) -> Execute:
    axes = zip(op.option("begin"), op.option("shape"), strict=True)
    box = [slice(start, start + size if size > 0 else None) for start, size in axes]
    return lambda x: x[*box, ...]


@kernel
def transfer(op: TransferOp) -> Execute:
    return lambda x: x


@kernel
def convert_to_nhwc(op: ethosu.ConvertToNhwcOp) -> Execute:
    return lambda x: to_nhwc(x, op.option("layout"), op.option("channels"))


@kernel
def convert_to_nhcwb16(op: ethosu.ConvertToNhcwb16Op) -> Execute:
    return lambda x: from_nhwc(x, op.option("layout"))


@kernel
def upscale(op: ethosu.UpscaleOp) -> Execute:
    return lambda x: _upscaled(x, op.option("factor"), op.option("fill"))


@kernel
def pad(op: ethosu.PadOp) -> Execute:
    top, left, bottom, right = padding = op.option("padding")
    widths, fill = ((0, 0), (top, bottom), (left, right), (0, 0)), op.option("fill")
    return lambda x: np.pad(x, widths, constant_values=fill) if any(padding) else x


@kernel
def identity(op: ethosu.IdentityOp) -> Execute:
    return _command(op, _to_output_scale(op))


@kernel
def convolution(op: ConvolutionOp) -> Execute:
    window, mode = op.window(), op.option("rounding_mode")
    zero_point = op.option("weight_zero_point")

    def compute(x: Array, weight: Array, rows: Array) -> Array:
        filter = (weight.astype(np.int16) - zero_point).transpose(1, 2, 3, 0)
        dtype = exact_dtype(255 * int(np.abs(filter).sum((0, 1, 2), np.int64).max()))
        x, filter = x.astype(dtype), filter.astype(dtype)
        if isinstance(op, ethosu.Conv2DOp):
            sums = convolve(x, filter, window)
        else:
            sums = convolve_depthwise(x, filter[:, :, 0], window)
        bias, multiplier, shift = scale_bias.unpack(rows)
        return rounding.scale(sums.astype(np.int64) + bias, multiplier, shift, mode)

    return _command(op, compute)


@kernel
def pooling(op: ethosu.PoolingOp) -> Execute:
    top, left, bottom, right = op.option("border")
    window = [
        replace(axis, before=axis.before + before, after=axis.after + after)
        for axis, before, after in zip(op.window(), (top, left), (bottom, right), strict=True)
    ]
    rescale = _to_output_scale(op)

    def compute(x: Array) -> Array:
        x = x[:, top : x.shape[1] - bottom, left : x.shape[2] - right]
        if op.pooling_type.data == "MAX":
            return rescale(max_pool(x, window))
        sums = reduce_windows(np.add, x, window, 0)
        if op.is_sum:
            return rescale(sums.sum(-1, keepdims=True))
        counts = reduce_windows(np.add, np.ones_like(x[..., :1]), window, 0)
        return rescale(rounding.divide(sums, counts, op.option("rounding_mode")))

    return _command(op, compute)


@kernel
def binary_elementwise(op: ethosu.BinaryElementwiseOp) -> Execute:
    combine = _operator(op)
    if op.option("reversed_operands"):
        return _command(op, _rescaled(op, lambda x, y: combine(y, x)))
    return _command(op, _rescaled(op, combine))


@kernel
def unary_elementwise(op: ethosu.UnaryElementwiseOp) -> Execute:
    if op.operator_type.data == "CLZ":
        return _command(op, lambda x: 32 - np.frexp(x % (1 << 32))[1].astype(np.int64))
    rescale = _to_output_scale(op)
    return _command(op, lambda x: rescale(np.abs(x)))


def _operator(op: ethosu.BinaryElementwiseOp) -> Binary:
    if (name := op.operator_type.data) in _OPERATORS:
        return _OPERATORS[name]

    def shift(x: Array, bits: Array) -> Array:
        if ((bits < 0) | (bits > 31)).any():
            raise ValueError("a shift must be from 0 to 31")
        if name == "SHL":
            return np.asarray(x << bits)
        return rounding.divide(x, 1 << bits, op.option("rounding_mode"))

    return shift


def _rescaled(op: ethosu.BinaryElementwiseOp, combine: Binary) -> Binary:
    """Inputs of 32 bits leave no room for their scales, so those count for nothing."""
    first, second, result = (op.option(f"{name}_scale") for name in (*op.INPUTS, "ofm"))
    operator, mode = op.operator_type.data, op.option("rounding_mode")
    if (stated := op.option("rescale")) is not None:
        return lambda x, y: rounding.scale(combine(x, y), stated[0], stated[1], mode)
    guard_bits = _GUARD_BITS.get(dtype_of(element_of(op.ifm)).itemsize)
    if guard_bits is None or operator in ("MIN", "MAX"):
        return combine
    if operator == "MUL":
        rescale = _scaling(op, first * second / result)
        return lambda x, y: rescale(combine(x, y))
    common = 2 * max(first, second)
    left, right = _scaling(op, first / common), _scaling(op, second / common)
    rescale = _scaling(op, common / (1 << guard_bits) / result)
    return lambda x, y: rescale(combine(left(x << guard_bits), right(y << guard_bits)))


def _scaling(op: ComputeOp, real: float) -> Unary:
    if real == 1:
        return lambda x: x
    multiplier, shift = rounding.multiplier_and_shift(real)
    return lambda x: rounding.scale(x, multiplier, shift, op.option("rounding_mode"))


def _to_output_scale(op: ComputeOp) -> Unary:
    return _scaling(op, op.option("ifm_scale") / op.option("ofm_scale"))


def _command(op: ComputeOp, compute: Callable[..., Array]) -> Execute:
    """Wraps a function from NHWC steps to steps in all that each command does."""
    readers, count = [_reader(op, name) for name in op.INPUTS], len(op.INPUTS)
    end = len(op.operands) - (op.lut is not None)

    def execute(*operands: Array) -> Array:
        inputs = (read(x) for read, x in zip(readers, operands, strict=False))
        result = _activated(op, compute(*inputs, *operands[count:end]), *operands[end:])
        return from_nhwc(result, op.option("ofm_layout")) if isinstance(op, BrickOp) else result

    return execute


def _reader(op: ComputeOp, name: str) -> Unary:
    def read(x: Array) -> Array:
        if isinstance(op, BrickOp):
            x = to_nhwc(x, op.option(f"{name}_layout"), op.input_shape(name).channels)
        if isinstance(op, WindowOp):
            x = _upscaled(x, op.upscale_factor, op.upscale_fill)
        return np.asarray(np.subtract(x, op.option(f"{name}_zero_point"), dtype=np.int64))

    return read


def _activated(op: ComputeOp, steps: Array, table: Array | None = None) -> Array:
    activation, dtype = op.option("activation"), dtype_of(element_of(op.ofm))
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    if activation == "CLIP":
        low, high = op.option("clip_min"), op.option("clip_max")
    elif activation in _CURVES:
        scale = np.float32(op.option("ofm_scale"))
        steps = round_half_away(_CURVES[activation](steps.astype(np.float32) * scale) / scale)
    stored = np.clip(steps + op.option("ofm_zero_point"), low, high)
    return np.asarray(stored if table is None else table[stored - low], dtype)


def _upscaled(x: Array, factor: int, fill: int | None) -> Array:
    if factor == 1:
        return x
    result = x.repeat(factor, 1).repeat(factor, 2)
    if fill is not None:
        result[:, 1::2] = result[:, :, 1::2] = fill
    return result
