"""Arithmetic on two quantised tensors, and sums along axes: LiteRT's own steps, in i32."""

import math

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core.kernels.fixed_point import quantize_multiplier
from edgeir.dialects.tfl.kernels.arithmetic import alignment, right_shifts
from edgeir.dialects.tfl.kernels.comparison import COMPARISON_POINT, compares_stored_values
from edgeir.dialects.tfl.kernels.encoding import product_scale
from edgeir.dialects.tfl.kernels.reduction import total_multiplier
from edgeir.passes import pattern, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.to_tosa.build import aligned, clamped, require_elements, widened
from edgeir.passes.tfl.to_tosa.comparisons import COMPARISONS
from edgeir.passes.tfl.to_tosa.fixed_point import (
    INT32_MAX,
    rounding_shift_right,
    scaled,
    scaled_result,
    shifted_right,
)
from edgeir.passes.tfl.to_tosa.reductions import reduced
from edgeir.passes.tfl.to_tosa.steps import (
    encoding_of,
    extent_of,
    kernel_of,
    only_if_quantized,
    steps_of,
    stored,
)

_INT16_MAX = np.iinfo(np.int16).max


def _scaled_steps(value: SSAValue, shift: int, factor: float) -> SSAValue:
    """(steps << shift) * factor. A factor of one half only shortens the shift."""
    if factor == 0.5:
        return steps_of(value, shift - 1)
    return scaled(steps_of(value, shift), quantize_multiplier(factor), extent_of(value) << shift)


def _on_one_scale(op: tfl.AddOp | tfl.SubOp | tfl.SquaredDifferenceOp) -> tuple[SSAValue, int]:
    """The sum or the difference on LiteRT's finer scale, and its extent."""
    how = alignment(op)
    sides = (op.lhs, how.lhs), (op.rhs, how.rhs)
    terms = aligned(*(_scaled_steps(value, how.extra_bits, factor) for value, factor in sides))
    extent = sum(math.ceil((extent_of(v) << how.extra_bits) * factor) + 1 for v, factor in sides)
    return (tosa.add if isinstance(op, tfl.AddOp) else tosa.sub)(*terms), extent


def _product(lhs: SSAValue, rhs: SSAValue) -> tuple[SSAValue, int]:
    """The product of the steps, and its extent."""
    extent = extent_of(lhs) * extent_of(rhs)
    require(extent <= INT32_MAX, "a product could overflow 32 bits")
    return tosa.mul(*aligned(steps_of(lhs), steps_of(rhs))), extent


def _require_kernel(op: tfl.BinaryOp) -> None:
    only_if_quantized(op.lhs)
    widths = {encoding_of(value).bits for value in (op.lhs, op.rhs)}
    require(len(widths) == 1, "its operands differ in width")
    kernel_of(op)


@pattern
def lower_quantized_add_or_sub(op: tfl.AddOp | tfl.SubOp) -> SSAValue:
    """x + y  =>  rescale(rescale(x) + rescale(y))"""
    _require_kernel(op)
    if (shifts := right_shifts(op)) is not None:
        sides = zip((op.lhs, op.rhs), shifts, strict=True)
        terms = aligned(*(rounding_shift_right(steps_of(v), min(n, 31)) for v, n in sides))
        return stored((tosa.add if isinstance(op, tfl.AddOp) else tosa.sub)(*terms), op)
    total, extent = _on_one_scale(op)
    return scaled_result(total, quantize_multiplier(alignment(op).output), extent, op)


@pattern
def lower_quantized_squared_difference(op: tfl.SquaredDifferenceOp) -> SSAValue:
    """(x - y) ** 2  =>  rescale((rescale(x) - rescale(y)) ** 2)"""
    _require_kernel(op)
    gap, extent = _on_one_scale(op)
    by = quantize_multiplier(alignment(op).output)
    return scaled_result(tosa.mul(gap, gap), by, extent**2, op)


@pattern
def lower_quantized_mul(op: tfl.MulOp) -> SSAValue:
    """x * y  =>  rescale(steps of x * steps of y)"""
    _require_kernel(op)
    lhs, rhs, output = map(encoding_of, (op.lhs, op.rhs, op.output))
    product, extent = _product(op.lhs, op.rhs)
    if (lhs.bits, output.bits) == (16, 8):
        fraction = clamped(shifted_right(product, 15, rounds=True), -math.inf, _INT16_MAX)
        return stored(rounding_shift_right(fraction, 8), op)
    return scaled_result(product, quantize_multiplier(product_scale(lhs, rhs, output)), extent, op)


@pattern
def lower_quantized_prelu(op: tfl.PReluOp) -> SSAValue:
    """prelu(x, alpha)  =>  select(x < 0, rescale(x * alpha), rescale(x))"""
    only_if_quantized(op.input)
    source, slopes, target = map(encoding_of, (op.input, op.alpha, op.output))
    product, extent = _product(op.input, op.alpha)
    x, product = aligned(steps_of(op.input), product)
    leaked = scaled(product, quantize_multiplier(product_scale(source, slopes, target)), extent)
    kept = scaled(x, quantize_multiplier(source.scale / target.scale), extent_of(op.input))
    return stored(tosa.select(tosa.greater(0, x), leaked, kept), op)


@pattern
def lower_quantized_comparison(op: tfl.ComparisonOp) -> SSAValue:
    """x < y  =>  rescale(x) < rescale(y)"""
    only_if_quantized(op.lhs)
    kernel_of(op)
    if compares_stored_values(op):
        operands = [widened(value) for value in op.operands]
    else:
        operands = [_scaled_steps(v, COMPARISON_POINT, encoding_of(v).scale) for v in op.operands]
    result: SSAValue = COMPARISONS[type(op)](*aligned(*operands))
    return result


@pattern
def lower_quantized_total(op: tfl.SumOp | tfl.MeanOp) -> SSAValue:
    """mean(x), sum(x)  =>  rescale(reduce_sum(steps of x))"""
    only_if_quantized(op.input)
    encoding_of(op.output)
    require_elements(op.input)
    total = reduced(op, tosa.reduce_sum, steps_of(op.input))
    count = math.prod(static_dims(op.input)) // math.prod(static_dims(op.output))
    extent = count * extent_of(op.input)
    require(extent <= INT32_MAX, "its sums could overflow 32 bits")
    return scaled_result(total, total_multiplier(op, count), extent, op)


PATTERNS = (
    lower_quantized_add_or_sub,
    lower_quantized_squared_difference,
    lower_quantized_mul,
    lower_quantized_prelu,
    lower_quantized_comparison,
    lower_quantized_total,
)
