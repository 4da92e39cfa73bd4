"""Kernels that move between real numbers and their quantised form."""

from collections.abc import Callable

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, Unsupported, element_of, is_float, kernel
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.kernels.fixed_point import round_half_away
from edgeir.dialects.core.quant import AffineQuantizedType, full_range
from edgeir.dialects.tfl.kernels.blockwise import block_scales, scaled_by_block
from edgeir.dialects.tfl.kernels.common import scales_and_zero_points
from edgeir.dialects.tfl.kernels.encoding import Encoding, on_floats, on_steps, scaling_by


@kernel
def quantize(op: tfl.QuantizeOp) -> Execute:
    dtype, element = dtype_of_value(op.output), element_of(op.output)
    if not is_float(element_of(op.input)):
        source, target = Encoding.of(op.input, widest=32), Encoding.of(op.output, widest=32)
        return on_steps(scaling_by(source.scale / target.scale), source, target)
    if is_float(element):
        return lambda x: x.astype(dtype)
    if not isinstance(element, AffineQuantizedType) or dtype.itemsize > 4:
        raise Unsupported(f"a result with elements of type {element}")
    parameters = _parameters(op.output)
    # A file holds no narrower range than that of the storage, so LiteRT clamps to none.
    low, high = full_range(element.storage_type)

    def execute(x: Array) -> Array:
        scales, zero_points = parameters(x)
        stored = round_half_away(x / scales) + zero_points.astype(np.float64)
        return np.asarray(np.fmin(np.fmax(stored, low), high), dtype)

    return execute


@kernel
def dequantize(op: tfl.DequantizeOp) -> Execute:
    dtype = dtype_of_value(op.output)
    if is_float(element_of(op.input)):
        return lambda x: x.astype(dtype)
    if (blocks := block_scales(op.input)) is not None:
        return lambda x: scaled_by_block(x, blocks).astype(dtype, copy=False)
    parameters = _parameters(op.input)
    exact = np.result_type(dtype_of_value(op.input), np.float32, dtype)

    def execute(x: Array) -> Array:
        scales, zero_points = parameters(x)
        return np.asarray((x.astype(exact) - zero_points.astype(exact)) * scales, dtype)

    return execute


@kernel
def fake_quant(op: tfl.FakeQuantOp) -> Execute:
    low, high = np.float32(op.option("min")), np.float32(op.option("max"))
    if not low < high:
        raise Unsupported("'min' is not below 'max'")
    first, last = int(op.option("narrow_range")), (1 << op.option("num_bits")) - 1
    scale = (high - low) / (last - first)
    # The range moves so that zero is one of its levels.
    zero_point = np.clip(round_half_away(first - low / scale), first, last)
    low, high = (first - zero_point) * scale, (last - zero_point) * scale
    return on_floats(
        op, lambda x: round_half_away((np.clip(x, low, high) - low) * (1 / scale)) * scale + low
    )


def _parameters(value: SSAValue) -> Callable[[Array], tuple[Array, Array]]:
    """The scales and zero points, shaped to broadcast with an array of the value's shape."""
    scales, zero_points = scales_and_zero_points(value)
    element = element_of(value)
    axis = element.axis if isinstance(element, AffineQuantizedType) and len(scales) > 1 else None

    def shaped(x: Array) -> tuple[Array, Array]:
        if axis is None:
            return scales[0], zero_points[0]
        if axis < 0 or x.shape[axis : axis + 1] != scales.shape:
            raise ValueError(f"{len(scales)} scales do not fit axis {axis} of {list(x.shape)}")
        shape = (-1,) + (1,) * (x.ndim - axis - 1)
        return scales.reshape(shape), zero_points.reshape(shape)

    return shaped
