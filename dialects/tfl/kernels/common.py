"""What `tfl` kernels share: quantisation parameters, fused activations and windows."""

from collections.abc import Callable
from functools import lru_cache
from math import inf

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects.core import AffineQuantizedType, Array, Unsupported, dtype_of, element_of
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.kernels.fixed_point import round_half_away
from edgeir.dialects.core.kernels.window import Window, WindowAxis
from edgeir.dialects.tfl.ops.base import CLAMPS, HasActivation
from edgeir.dialects.tfl.ops.window import WindowOp

Sizes = tuple[int, ...]


def is_quantized(value: SSAValue) -> bool:
    """Whether its scale counts. LiteRT computes with wider integers as they are stored."""
    element = element_of(value.type)
    return isinstance(element, AffineQuantizedType) and dtype_of(element).itemsize <= 2


def scales_and_zero_points(value: SSAValue) -> tuple[Array, Array]:
    """One `float32` scale and `int64` zero point for each channel, or one for the tensor."""
    element = element_of(value.type)
    if not isinstance(element, AffineQuantizedType):
        raise Unsupported(f"{element} has no scale")
    return np.array(element.scales, np.float32), np.array(element.zero_points, np.int64)


def scale_and_zero_point(value: SSAValue) -> tuple[np.float32, int]:
    """A tensor's one scale and zero point. The scale is a `float32`, as in the file."""
    scales, zero_points = scales_and_zero_points(value)
    if len(scales) > 1:
        raise Unsupported("a scale for each channel, where one for the tensor is needed")
    return scales[0], int(zero_points[0])


def activation_bounds(op: HasActivation) -> tuple[float, float]:
    """The least and the greatest stored value of the result: integers, unless it holds floats."""
    result = op.results[0]
    low, high = CLAMPS.get(op.option("fused_activation_function"), (-inf, inf))
    if (dtype := dtype_of_value(result)).kind not in "iu":
        return low, high
    if is_quantized(result):
        scale, zero_point = scale_and_zero_point(result)
        with np.errstate(all="ignore"):
            steps = round_half_away(np.array([low, high], np.float32) / scale)
        low, high = (zero_point + step for step in steps.tolist())
    limits = np.iinfo(dtype)
    return int(max(limits.min, low)), int(min(limits.max, high))


def fused_activation(op: HasActivation) -> Callable[[Array], Array]:
    """The function that clamps stored values, and gives them the type of the result."""
    dtype, (low, high) = dtype_of_value(op.results[0]), activation_bounds(op)
    if (low, high) == (-inf, inf):
        return lambda x: x.astype(dtype, copy=False)
    return lambda x: np.clip(x, low, high).astype(dtype, copy=False)


def window_of(op: WindowOp) -> Callable[[Sizes, Sizes], Window]:
    """The function that gives the window of these sizes, over spatial axes of these lengths."""
    strides, dilations, is_padded = op.strides, op.dilations, op.option("padding") == "SAME"

    @lru_cache(maxsize=1)
    def window(sizes: Sizes, lengths: Sizes) -> Window:
        if not len(sizes) == len(lengths) == len(strides):
            raise ValueError(f"it needs tensors of rank {len(strides) + 2}")
        axes = list(map(WindowAxis, sizes, strides, dilations))
        return list(map(WindowAxis.padded_to_cover, axes, lengths)) if is_padded else axes

    return window
