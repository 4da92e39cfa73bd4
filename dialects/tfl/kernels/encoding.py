"""What elementwise kernels share: how a tensor stores its numbers, and checks of that."""

from __future__ import annotations

from dataclasses import dataclass
from math import inf
from typing import Any

import numpy as np
from xdsl.ir import Operation, SSAValue

from edgeir.dialects.core import Array, QuantizedType, Unsupported, element_of, is_float, storage_of
from edgeir.dialects.core.elements import StringType, dtype_of_value, element_for
from edgeir.dialects.core.kernels.fixed_point import (
    multiply_by_quantized_multiplier,
    quantize_multiplier,
    round_half_away,
)
from edgeir.dialects.core.kernels.floats import Unary
from edgeir.dialects.core.kernels.tables import interpolated, tabulated
from edgeir.dialects.tfl.kernels.common import scale_and_zero_point

FLOATS, INTEGERS, COMPLEX, BOOLEANS, STRINGS = "f", "iu", "c", "b", "O"
"""Sets of NumPy's kinds of type, which `+` unites."""
REALS = FLOATS + INTEGERS


def kind_of(value: SSAValue) -> str:
    """NumPy's kind of the stored elements."""
    element = element_of(value)
    if is_float(element):
        return FLOATS  # NumPy gives bfloat16 and its like no kind
    try:
        return STRINGS if isinstance(element, StringType) else dtype_of_value(value).kind
    except ValueError as fault:
        raise Unsupported(str(fault)) from None


def require_plain(op: Operation, kinds: str) -> None:
    """Decline an op that has quantised numbers, or numbers of another kind."""
    for value in (op.operands[0], *op.results):
        kind, has_scale = kind_of(value), isinstance(element_of(value), QuantizedType)
        if kind not in kinds or (has_scale and dtype_of_value(value).itemsize <= 2):
            raise Unsupported(f"elements of type {element_of(value)}")


@dataclass(frozen=True)
class Encoding:
    """The quantisation of a tensor with one scale. Steps count scales from the real zero."""

    dtype: np.dtype[Any]
    scale: float
    zero_point: int

    @staticmethod
    def of(value: SSAValue, widest: int = 16) -> Encoding:
        """Declines storage of fewer bits than 8, or of more than `widest`."""
        scale, zero_point = scale_and_zero_point(value)
        dtype = dtype_of_value(value)
        is_whole_bytes = storage_of(element_of(value)) == element_for(dtype)
        if not is_whole_bytes or dtype.itemsize * 8 > widest or not 0 < scale < inf:
            raise Unsupported(f"elements of type {element_of(value)}")
        return Encoding(dtype, float(scale), zero_point)

    @property
    def bits(self) -> int:
        return self.dtype.itemsize * 8

    def steps(self, stored: Array) -> Array:
        return stored.astype(np.int64) - self.zero_point

    def reals(self, stored: Array) -> Array:
        return np.asarray(self.steps(stored).astype(np.float32) * self.scale)

    def store(self, steps: Array) -> Array:
        limits = np.iinfo(self.dtype)
        return np.asarray(np.clip(steps + self.zero_point, limits.min, limits.max), self.dtype)


def product_scale(lhs: Encoding, rhs: Encoding, target: Encoding) -> float:
    """The factor from a product of steps to steps of the result."""
    return lhs.scale * rhs.scale / target.scale


def scaling_by(real: float) -> Unary:
    """Multiplication in fixed point."""
    multiplier, shift = quantize_multiplier(real)
    return lambda steps: multiply_by_quantized_multiplier(steps, multiplier, shift)


def on_steps(function: Unary, source: Encoding, target: Encoding) -> Unary:
    """The function on stored values, for an elementwise one from steps to steps."""
    return tabulated(lambda x: target.store(function(source.steps(x))), source.dtype)


def on_reals(function: Unary, source: Encoding, target: Encoding) -> Unary:
    """The function on stored values, for an elementwise one on floats."""
    if source.bits == 8:
        inverse = 1 / np.float32(target.scale)
        return tabulated(
            lambda x: target.store(round_half_away(function(source.reals(x)) * inverse)),
            source.dtype,
        )
    if not source.dtype == target.dtype == np.int16 or target.zero_point:
        raise Unsupported("16 bits need a signed result without a zero point")
    return interpolated(
        function, np.float32(source.scale), source.zero_point, np.float32(target.scale)
    )


def on_floats(op: Operation, function: Unary) -> Unary:
    """The function for an op on floats. Narrow ones are computed as `float32`."""
    require_plain(op, FLOATS)
    dtype = dtype_of_value(op.results[0])
    if dtype.itemsize >= 4:
        return function
    return lambda x: function(x.astype(np.float32)).astype(dtype)
