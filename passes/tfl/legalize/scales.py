"""Quantised types for the tensors inside a replacement."""

from collections.abc import Sequence

import numpy as np
from xdsl.ir import Attribute, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import AffineQuantizedType, element_of, quantized
from edgeir.dialects.core.quant import full_range
from edgeir.passes import require
from edgeir.passes.rewrite.matching import Irrelevant
from edgeir.passes.tfl.legalize.builders import stored


def affine(value: SSAValue) -> AffineQuantizedType:
    """The type of a tensor of 8 or 16 bits with one scale."""
    element = element_of(value)
    if not isinstance(element, AffineQuantizedType):
        raise Irrelevant("it is not quantised")
    require(element.is_per_tensor, "a tensor is quantised per axis")
    require(element.storage_type.bitwidth in (8, 16), "a tensor has neither 8 nor 16 bits")
    require(element.data.fault_in_mlir is None, "a scale is not positive and finite")
    return element


def rescaled(
    like: AffineQuantizedType, scale: float, zero_point: int | None = None
) -> AffineQuantizedType:
    """A type of the same storage. By default its zero point is in the middle."""
    low, high = full_range(like.storage_type)
    zero_point = (low + high + 1) // 2 if zero_point is None else zero_point
    require(
        np.finfo(np.float32).tiny < scale < np.finfo(np.float32).max,
        "a new scale would be outside the range of f32",
    )
    return quantized(like.storage_type, [float(np.float32(scale))], [zero_point])


def factor(number: float, like: AffineQuantizedType, shape: Sequence[int] = ()) -> SSAValue:
    """A constant that is exactly this number: it lies one step from zero."""
    element = rescaled(like, abs(number) or 1)
    return stored(np.full(shape, element.zero_points[0] + np.sign(number)), element)


def added(x: SSAValue, y: SSAValue, element: Attribute) -> SSAValue:
    """A sum. In 16 bits, it does not take LiteRT's narrower kernel for powers of two."""
    if isinstance(element, AffineQuantizedType) and element.storage_type.bitwidth == 16:
        return tfl.add(x, y, pot_scale_int16=False, result_type=element)
    return tfl.add(x, y, result_type=element)
