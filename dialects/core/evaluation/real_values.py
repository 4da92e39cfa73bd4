"""Conversions between the numbers that a tensor stores and the real numbers that they stand for."""

import numpy as np
from numpy.lib.array_utils import normalize_axis_index
from numpy.typing import ArrayLike
from xdsl.dialects.builtin import IntegerType, i8
from xdsl.ir import Attribute

from edgeir.dialects.core.elements import Array, dtype_of, storage_of
from edgeir.dialects.core.kernels.fixed_point import round_half_away
from edgeir.dialects.core.quant import AffineQuantizedType, full_range, quantized


def stored_range(element: Attribute) -> tuple[int, int]:
    """The least and the greatest number of an integer or quantised type."""
    if isinstance(element, AffineQuantizedType):
        return element.storage_range
    storage = storage_of(element)
    assert isinstance(storage, IntegerType)
    return full_range(storage)


def parameters_for(element: AffineQuantizedType, array: Array) -> tuple[Array, Array]:
    """The scales and zero points, shaped to broadcast with the array."""
    scales, zero_points = np.array(element.scales), np.array(element.zero_points, np.float64)
    # Real models misstate the axis, as for the bias of a depthwise convolution.
    axes = [axis for axis, size in enumerate(array.shape) if size == len(scales)]
    if len(scales) == 1 or not axes:
        return scales[0], zero_points[0]
    axis = element.axis if element.axis in axes else axes[-1]
    shape = [-1 if other == axis else 1 for other in range(array.ndim)]
    return scales.reshape(shape), zero_points.reshape(shape)


def to_real(array: Array, element: Attribute) -> Array:
    """What stored numbers stand for, in double precision."""
    wide = array.astype(np.complex128 if array.dtype.kind == "c" else np.float64)
    if not isinstance(element, AffineQuantizedType):
        return wide
    scales, zero_points = parameters_for(element, array)
    return np.asarray((wide - zero_points) * scales)


def from_real(real: Array, element: Attribute) -> Array:
    """The nearest numbers that a float or quantised type can store."""
    with np.errstate(all="ignore"):
        if isinstance(element, AffineQuantizedType):
            scales, zero_points = parameters_for(element, real)
            stored = np.nan_to_num(round_half_away(real / scales)) + zero_points
            real = np.clip(stored, *element.storage_range)
        return np.asarray(real).astype(dtype_of(element))


def quantize(
    real: ArrayLike, storage: IntegerType = i8, *, axis: int | None = None, symmetric: bool = True
) -> tuple[Array, AffineQuantizedType]:
    """The stored numbers and the type that hold an array best, with a scale for each along `axis`.

    Symmetric types have zero in the middle and leave out the lowest number, as TFLite's weights do.
    """
    if not isinstance(storage, IntegerType):
        raise TypeError(f"storage takes an xDSL integer type, such as i8, not {storage!r}")
    array = np.asarray(real, np.float64)
    if not np.isfinite(array).all():
        raise ValueError("only finite numbers can be quantised")
    axis = None if axis is None else normalize_axis_index(axis, array.ndim)
    others = tuple(other for other in range(array.ndim) if other != axis)
    least, greatest = (np.ravel(end(array, others, initial=0)) for end in (np.min, np.max))
    low, high = full_range(storage)
    middle = (low + high + 1) // 2
    steps = (
        np.maximum(-least, greatest) / (high - middle)
        if symmetric
        else (greatest - least) / (high - low)
    )
    # A file holds its scales as f32, and one of zero would be invalid.
    scales = np.where(steps < np.finfo(np.float32).tiny, 1, steps).astype(np.float32)
    zero_points = (
        np.full(scales.shape, middle) if symmetric else low - round_half_away(least / scales)
    )
    element = quantized(storage, scales, zero_points, axis)
    return from_real(array, element), element
