"""What convolutions and matrix products share: types, zero points, the bias and the rescaling."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from xdsl.dialects.builtin import IntegerType, i8, i16, i32
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tosa
from edgeir.dialects.core import Array, constant_array, element_of, present
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.kernels.fixed_point import quantize_multiplier
from edgeir.dialects.tfl.kernels.weighted_sum import IntegerSum, Layer, Rescaling
from edgeir.passes import constant, known, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.to_tosa.build import (
    activated,
    cast,
    clamped,
    const,
    joined,
    require_elements,
    reshaped,
    sliced,
)
from edgeir.passes.tfl.to_tosa.fixed_point import (
    INT32_MAX,
    narrowed,
    scaled_result,
    shifted_left,
    shifted_right,
    wide_result,
)
from edgeir.passes.tfl.to_tosa.single_rounding import rounded_result, saturating_sums
from edgeir.passes.tfl.to_tosa.steps import (
    declining_unsupported,
    encoding_of,
    signed,
    signed_zero,
)
from edgeir.passes.tfl.to_tosa.type_conversion import converted, converted_element

_OVERFLOW = "its sums could overflow {} bits"


class Factors(NamedTuple):
    """The operands of a TOSA convolution. The input and the weights are laid out as in `tfl`."""

    input: SSAValue
    weights: SSAValue
    bias: SSAValue
    input_zero: int = 0
    weight_zero: int = 0


Product = Callable[[Factors], SSAValue]
"""Builds the sums, with the output channels last."""


def layer_of(op: Operation, input: SSAValue, weights: SSAValue, channel_axis: int) -> Layer:
    require_elements(input, weights, op.results[0])
    with declining_unsupported():
        layer = Layer(op, input, weights, channel_axis)
    require(
        not layer.is_hybrid,
        "it is hybrid: LiteRT quantises its input as it runs, with divisions that TOSA lacks",
    )
    return layer


def weighted_sum(
    layer: Layer,
    bias: SSAValue | None,
    product: Product,
    integer_sum: Callable[[], IntegerSum],
    *,
    groups: int = 1,
    depth: int | None = None,
) -> SSAValue:
    """The layer's result. `depth` counts a sum's terms, if not all weights of a channel meet.

    Each group is rescaled by itself, since no op joins sums of 48 bits.
    """
    op, bias = layer.op, present(bias)
    channels = static_dims(layer.weights)[layer.channel_axis]
    if layer.is_float:
        element = converted_element(op.results[0])
        addend = const([0], element) if bias is None else reshaped(converted(bias), [-1])
        x, weights = (cast(converted(each), element) for each in (layer.input, layer.weights))
        factors = Factors(x, weights, cast(addend, element))
        results = [product(_group(layer, factors, index, groups)) for index in range(groups)]
        return activated(_side_by_side(results), op)

    with declining_unsupported():
        how = integer_sum()
    require(np.isfinite(how.scales).all() and how.scales.min() >= 0, "a scale is not positive")
    require(len(how.scales) in (1, channels), "its weights have no scale for each output channel")
    addends = np.zeros(1, np.int64)
    if bias is not None:
        addends = known(constant_array(bias), "its bias is not constant").ravel().astype(np.int64)
    extent = _extent(layer, how, addends, depth)
    factors, results = _integer_factors(layer, how, addends, extent), []
    for index in range(groups):
        own = np.s_[:] if len(how.scales) == 1 else _share(channels, index, groups)
        part = _group(layer, factors, index, groups)
        results.append(_rescaled(part, product, how.rescaling, how.scales[own], extent[own], op))
    return _side_by_side(results)


def _share(count: int, index: int, groups: int) -> range:
    return range(index * count // groups, (index + 1) * count // groups)


def _group(layer: Layer, factors: Factors, index: int, groups: int) -> Factors:
    def part(x: SSAValue, axis: int) -> SSAValue:
        shape = static_dims(x)
        return sliced(x, {axis % len(shape): _share(shape[axis], index, groups)})

    if groups == 1:
        return factors
    return factors._replace(
        input=part(factors.input, -1),
        weights=part(factors.weights, layer.channel_axis),
        bias=factors.bias if static_dims(factors.bias) == (1,) else part(factors.bias, 0),
    )


def _side_by_side(results: list[SSAValue]) -> SSAValue:
    return joined(results, len(static_dims(results[0])) - 1)


def _integer_factors(layer: Layer, how: IntegerSum, bias: Array, extent: Array) -> Factors:
    x, weights = signed(layer.input), signed(layer.weights)
    zeros = signed_zero(layer.input, how.input_zero), signed_zero(layer.weights, how.weight_zero)
    for value, zero in zip((x, weights), zeros, strict=True):
        require(not zero or element_of(value) == i8, "TOSA has zero points only for 8 bits")
    require(
        element_of(weights) == i8 or element_of(x) == i16, "its weights are wider than its input"
    )
    bits = 48 if element_of(x) == i16 else 32
    require(extent.max() < 2.0 ** (bits - 1), _OVERFLOW.format(bits))
    return Factors(x, weights, tosa.const(bias, IntegerType(bits)), *zeros)


def _rescaled(
    factors: Factors,
    product: Product,
    rescaling: Rescaling,
    scales: Array,
    extent: Array,
    op: Operation,
) -> SSAValue:
    if rescaling is Rescaling.WIDE_FIXED_POINT:
        return wide_result(product(factors), quantize_multiplier(scales), extent, op)
    if rescaling is Rescaling.FIXED_POINT:
        require(extent.max() <= INT32_MAX, _OVERFLOW.format(32))
        return scaled_result(narrowed(product(factors)), quantize_multiplier(scales), extent, op)
    if extent.max() <= INT32_MAX:
        return rounded_result(narrowed(product(factors)), scales, extent, op)
    needed = np.minimum(extent, saturating_sums(scales, encoding_of(op.results[0])))
    require(needed.max() <= INT32_MAX - 255 and extent.max() < 2**37, _OVERFLOW.format(32))
    sums = _saturated_sums(factors, product)
    return rounded_result(sums, scales, np.minimum(extent, INT32_MAX), op)


def _saturated_sums(factors: Factors, product: Product) -> SSAValue:
    """Sums of 16-bit inputs, cut off near 2 ** 31. No op does that to an i48, so bytes go apart."""
    x, bias = cast(factors.input, i32), constant(factors.bias)
    high_bytes = cast(shifted_right(x, 8), i8)
    low_bytes = cast(tosa.bitwise_xor(x, 128), i8)
    high = product(factors._replace(input=high_bytes, bias=const(bias >> 8, i32)))
    low = product(factors._replace(input=low_bytes, bias=const(bias & 255, i32), input_zero=-128))
    high = clamped(tosa.add(high, shifted_right(low, 8)), -(INT32_MAX >> 8), INT32_MAX >> 8)
    return tosa.add(shifted_left(high, 8), tosa.bitwise_and(low, 255))


def _extent(layer: Layer, how: IntegerSum, bias: Array, depth: int | None) -> Array:
    """The greatest magnitude of a sum, with or without its bias, for each scale."""
    inputs = np.iinfo(dtype_of_value(layer.input))
    below, above = how.input_zero - inputs.min, inputs.max - how.input_zero
    shape = static_dims(layer.weights)
    channels = shape[layer.channel_axis]
    if depth is None and (array := constant_array(layer.weights)) is not None:
        rows = np.moveaxis(array, layer.channel_axis, 0).reshape(channels, -1)
        rows = rows.astype(np.int32) - how.weight_zero
        positive = np.maximum(rows, 0).sum(1, np.float64)
        negative = positive - rows.sum(1, np.float64)
        up, down = positive * above + negative * below, positive * below + negative * above
    else:
        weights = np.iinfo(dtype_of_value(layer.weights))
        heaviest = max(weights.max - how.weight_zero, how.weight_zero - weights.min)
        up = down = float((depth or math.prod(shape) // channels) * heaviest * max(below, above))
    extent = np.maximum(up + np.maximum(bias, 0), down - np.minimum(bias, 0))
    return np.broadcast_to(extent if len(how.scales) > 1 else extent.max(), how.scales.shape)
