"""Look-up tables, which stand in for functions of 8- and 16-bit integers."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.kernels.fixed_point import round_half_away
from edgeir.dialects.core.kernels.floats import Unary

Binary = Callable[[Array, Array], Array]

_INT16_MIN, _INT16_MAX = -(1 << 15), (1 << 15) - 1
SEGMENT_BITS = 7
_SEGMENTS = 1 << (16 - SEGMENT_BITS)
_FEWEST_WORTH_A_TABLE_OF_PAIRS = 4096


def tabulated(function: Unary, dtype: np.dtype[Any]) -> Unary:
    """An elementwise function, made quick by a table if its operand has 8 bits."""
    if dtype.itemsize > 1:
        return function
    with np.errstate(all="ignore"):
        table = function(_every_byte(dtype))
    return lambda x: table.take(x.view(np.uint8))


def tabulated_pairs(function: Binary, dtype: np.dtype[Any]) -> Binary:
    """A look-up table for two operands, made when large ones first come. See `tabulated`."""

    @cache
    def table() -> Array:
        return function(_every_byte(dtype)[:, None], _every_byte(dtype))

    def look_up(x: Array, y: Array) -> Array:
        if max(x.size, y.size) < _FEWEST_WORTH_A_TABLE_OF_PAIRS:
            return function(x, y)
        pairs = x.view(np.uint8).astype(np.uint16) << 8 | y.view(np.uint8)
        return np.asarray(table().take(pairs))

    return function if dtype.itemsize > 1 else look_up


def interpolated(
    function: Unary, input_scale: np.floating[Any], zero_point: int, output_scale: np.floating[Any]
) -> Unary:
    """A real function as straight segments between 16-bit numbers; results have no zero point.

    The segments are worked out in the precision of the scales.
    """
    low, high = (input_scale * (end - zero_point) for end in (_INT16_MIN, _INT16_MAX))
    per_unit = (1 << 16) / (output_scale * _INT16_MAX - output_scale * _INT16_MIN)
    step = (high - low) / _SEGMENTS
    points = low + np.arange(_SEGMENTS + 1, dtype=step.dtype) * step
    with np.errstate(all="ignore"):
        ends = function(points) * per_unit
        starts = round_half_away(ends[:-1])
        # Each segment moves by half of the error at its middle.
        middles = round_half_away(function(points[:-1] + step / 2) * per_unit)
        errors = round_half_away((starts + ends[1:]) / 2) - middles
        last = round_half_away(function(np.asarray(high)) * per_unit)
        knots = np.append(starts - round_half_away(errors / 2), last)
    knots = np.nan_to_num(knots, nan=_INT16_MAX).clip(_INT16_MIN, _INT16_MAX).astype(np.int32)
    return interpolating(knots)


def interpolating(knots: Array) -> Unary:
    """The function of 16-bit numbers that runs straight between 513 evenly spaced values."""
    slopes = np.diff(knots).astype(np.int16).astype(np.int32)

    def look_up(x: Array) -> Array:
        segment, offset = (x >> 7) + _SEGMENTS // 2, x & 127
        return np.asarray(knots[segment] + ((slopes[segment] * offset + 64) >> 7)).astype(np.int16)

    return look_up


def logistic_int16(x: Array) -> Array:
    """logistic(x), from steps of 1 / 12288 to steps of 2 ** -15."""
    upper = _interpolated_logistic(np.abs(x), 9, saturated=_INT16_MAX << 10)
    return np.asarray((np.where(x < 0, (1 << 25) - 1 - upper, upper) + (1 << 9)) >> 10, np.int16)


def tanh_int16(x: Array) -> Array:
    """tanh(x) as 2 * logistic(2 * x) - 1, from steps of 1 / 12288 to steps of 2 ** -15."""
    upper = _interpolated_logistic(np.abs(x), 8, saturated=0xFFFF << 8) - (1 << 23)
    return np.asarray((np.where(x < 0, ~upper, upper) + (1 << 7)) >> 8, np.int16)


def _interpolated_logistic(x: Array, offset_bits: int, saturated: int) -> Array:
    knots = _logistic_knots()
    segment, offset = np.divmod(x, 1 << offset_bits)
    start, end = knots.take(segment, mode="clip"), knots.take(segment + 1, mode="clip")
    inside = segment < len(knots) - 1
    return np.where(inside, (start << offset_bits) + offset * (end - start), saturated)


@cache
def _logistic_knots() -> Array:
    """2 ** 16 * logistic(i / 24), each moved by half of the error at its segment's middle."""
    samples = (1 << 16) / (1 + np.exp(np.arange(511) / -48))
    starts, middles, ends = samples[:-1:2], samples[1::2], samples[2::2]
    knots = np.rint(starts - ((starts + ends) / 2 - middles) / 2)
    return np.append(knots, 0xFFFF).astype(np.int64)


def _every_byte(dtype: np.dtype[Any]) -> Array:
    return np.arange(256, dtype=np.uint8).view(dtype)
