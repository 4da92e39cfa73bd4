"""Moving between floats and quantised numbers, and from one scale to another."""

import numpy as np
from xdsl.dialects.builtin import f32, i32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core import AffineQuantizedType, Array, constant_array, element_of, is_float
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.kernels.fixed_point import quantize_multiplier
from edgeir.dialects.core.quant import full_range
from edgeir.dialects.tfl.kernels.common import scales_and_zero_points
from edgeir.passes import pattern, require
from edgeir.passes.rewrite.matching import only_if, static_dims
from edgeir.passes.tfl.to_tosa.build import cast, const, widened
from edgeir.passes.tfl.to_tosa.fixed_point import (
    fits_rescale,
    rescaled_result,
    scaled_result,
)
from edgeir.passes.tfl.to_tosa.steps import (
    encoding_of,
    extent_of,
    kernel_of,
    offset_by,
    only_if_quantized,
    signed,
    signed_zero,
    steps_of,
)
from edgeir.passes.tfl.to_tosa.tables import entries_at
from edgeir.passes.tfl.to_tosa.type_conversion import converted, converted_element

_USABLE_SCALES = 2.0**-100, 2.0**100
"""Beyond these, thresholds or the inverse would be subnormal, which TOSA may flush, or infinite."""
_THRESHOLD_ULPS = 4
"""A threshold lies within so many floats of the product of a tie and the scale."""


def _thresholds(quantize: Execute, scale: float, zero_point: int, stored: Array) -> Array:
    """For each stored number, the least float that is quantised to a greater one."""
    floats: Array = ((stored - zero_point + 0.5) * scale).astype(np.float32)
    for _ in range(_THRESHOLD_ULPS):
        floats = np.nextafter(floats, -np.inf)
    while (too_low := quantize(floats) <= stored).any():
        floats = np.where(too_low, np.nextafter(floats, np.inf), floats)
    return floats


@pattern
def lower_quantize_floats(op: tfl.QuantizeOp) -> SSAValue:
    """quantize(x)  =>  n + (x >= thresholds[n]), where n is about x / scale - 1 / 2"""
    only_if(is_float(element_of(op.input)), "its input is quantised")
    only_if_quantized(op.output)
    quantize, element = kernel_of(op), element_of(op.output)
    assert isinstance(element, AffineQuantizedType), "the kernel takes no other"
    require(len(element.scales) == 1, "its result has a scale for each channel")
    require(dtype_of_value(op.output).itemsize <= 2, "its result has more than 16 bits")
    scale, zero_point = float(np.float32(element.scales[0])), element.zero_points[0]
    require(_USABLE_SCALES[0] < scale < _USABLE_SCALES[1], "its scale is extreme")
    low, high = full_range(element.storage_type)
    require(low <= zero_point <= high, "a zero point lies outside its storage type")

    # TOSA cannot divide, and takes ties to even. So a product only finds two candidates.
    x = cast(converted(op.input), f32)
    estimate = tosa.mul(x, 1 / scale)
    estimate = tosa.add(estimate, zero_point - low - 0.5)
    index = cast(tosa.clamp(estimate, min_val=0, max_val=high - low - 1, nan_mode="IGNORE"), i32)
    thresholds = tosa.const(_thresholds(quantize, scale, zero_point, np.arange(low, high)))
    is_above = tosa.greater_equal(x, entries_at(thresholds, index))
    return cast(offset_by(tosa.add(index, cast(is_above, i32)), low), converted_element(op.output))


@pattern
def lower_requantize(op: tfl.QuantizeOp) -> SSAValue:
    """quantize(quantised x)  =>  rescale(x)"""
    only_if_quantized(op.input)
    source, target = encoding_of(op.input, widest=32), encoding_of(op.output, widest=32)
    has_wide_zero = any(each.bits == 32 and each.zero_point for each in (source, target))
    require(not has_wide_zero, "TOSA has no zero points for 32 bits")
    by, extent = quantize_multiplier(source.scale / target.scale), extent_of(op.input)
    if (source.bits == 8 or not source.zero_point) and fits_rescale(by, extent):
        zero_point = signed_zero(op.input, source.zero_point)
        return rescaled_result(signed(op.input), by, op, input_zero=zero_point)
    steps = converted(op.input) if source.bits == 32 else steps_of(op.input)
    return scaled_result(steps, by, extent, op)


@pattern
def lower_dequantize(op: tfl.DequantizeOp) -> SSAValue:
    """dequantize(x)  =>  (cast(x) - zero point) * scale"""
    only_if_quantized(op.input)
    dequantize, element = kernel_of(op), converted_element(op.output)
    if (array := constant_array(op.input)) is not None:
        return const(dequantize(array), element)
    source = element_of(op.input)
    is_narrow = isinstance(source, AffineQuantizedType) and dtype_of_value(op.input).itemsize <= 2
    require(is_narrow, "its input has more than 16 bits, or a scale for each block")
    assert isinstance(source, AffineQuantizedType)
    rank = len(static_dims(op.input))
    shape = [-1 if axis == source.axis else 1 for axis in range(rank)]
    scales, zero_points = (each.reshape(shape) for each in scales_and_zero_points(op.input))
    x = cast(widened(op.input), f32)
    if zero_points.any():
        x = tosa.sub(x, zero_points)
    return cast(tosa.mul(x, scales), element)


PATTERNS = (lower_quantize_floats, lower_requantize, lower_dequantize)
