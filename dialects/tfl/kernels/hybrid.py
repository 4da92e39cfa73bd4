"""Hybrid (dynamic range) arithmetic: float inputs are quantised on the fly, for integer weights."""

from typing import NamedTuple

import numpy as np

from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.kernels.fixed_point import round_half_away

_LEAST, _GREATEST = -128, 127
_STEPS = _GREATEST - _LEAST


class QuantizedRows(NamedTuple):
    """Floats as `steps * scales`. Both are `float32`."""

    steps: Array
    """The stored 8-bit integers less their zero point."""
    scales: Array
    """One scale for each row: the last axis has size 1."""


def quantize_rows(x: Array, *, asymmetric: bool) -> QuantizedRows:
    """Quantise each row along the last axis to 8 bits that span its own range."""
    return _asymmetric(x) if asymmetric else _symmetric(x)


def signed_weights(weights: Array) -> Array:
    """Old files declare the signed weights of a hybrid op as unsigned."""
    return weights.view(np.int8)


def _symmetric(x: Array) -> QuantizedRows:
    extent = np.abs(x).max(-1, keepdims=True, initial=0)
    extent = np.where(extent == 0, _GREATEST, extent)
    steps = round_half_away(x * (_GREATEST / extent))
    return QuantizedRows(steps.clip(-_GREATEST, _GREATEST), extent / _GREATEST)


def _asymmetric(x: Array) -> QuantizedRows:
    low, high = x.min(-1, keepdims=True, initial=0), x.max(-1, keepdims=True, initial=0)
    scales = np.where(low == high, 1, (high - low) / _STEPS)
    zero_points = _zero_points(low.astype(np.float64), high.astype(np.float64))
    steps = round_half_away(x * (1 / scales))
    return QuantizedRows(steps.clip(_LEAST - zero_points, _GREATEST - zero_points), scales)


def _zero_points(low: Array, high: Array) -> Array:
    scales = np.where(low == high, 1, (high - low) / _STEPS)
    low, high = low / scales, high / scales
    # The end that is nearer to zero gives the more accurate result.
    exact = np.where(-_LEAST - low < _GREATEST + high, _LEAST - low, _GREATEST - high)
    return round_half_away(exact.clip(_LEAST, _GREATEST)).astype(np.float32)
