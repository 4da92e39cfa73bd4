"""Constants that an op broadcasts to its other operand, `x`, which must keep its shape."""

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.shapes import broadcast, shape_of
from edgeir.passes import constant, dims, require


def broadcast_constant(value: SSAValue, x: SSAValue) -> Array:
    """The constant's elements; decline if they may enlarge the result."""
    array, shape = constant(value), shape_of(x)
    fits = array.ndim == 0 or (shape is not None and broadcast(array.shape, shape) == shape)
    require(fits, "the constant may enlarge the shape")
    return array


def scalar_constant(value: SSAValue, x: SSAValue) -> float:
    require(constant(value).size == 1, "the constant has several elements")
    return float(broadcast_constant(value, x).item())


def per_channel_constant(value: SSAValue, x: SSAValue, axis: int) -> Array:
    """A constant that varies along one axis of `x` at most, as a vector."""
    array, shape = constant(value), dims(x)
    require(array.ndim <= len(shape), "the constant raises the rank")
    sizes = (1,) * (len(shape) - array.ndim) + array.shape
    fits = array.size == 1 or array.size == sizes[axis] == shape[axis]
    require(fits, "the constant has neither one element nor one for each channel")
    require(np.isfinite(array).all(), "the constant is not finite")
    return array.ravel()
