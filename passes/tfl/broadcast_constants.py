"""Constants that an op broadcasts to its other operand, `x`, which must keep its shape."""

import math
from itertools import dropwhile

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.shapes import broadcast, shape_of, static_shape
from edgeir.passes import constant, dims, known, require


def broadcast_constant(value: SSAValue, x: SSAValue) -> Array:
    """The constant's elements; decline if they may enlarge the result."""
    array, shape = constant(value), shape_of(x)
    fits = array.ndim == 0 or (shape is not None and broadcast(array.shape, shape) == shape)
    require(fits, "the constant may enlarge the shape")
    return array


def scalar_constant(value: SSAValue, x: SSAValue) -> float:
    require(constant(value).size == 1, "the constant has several elements")
    return float(broadcast_constant(value, x).item())


def splat_constant(value: SSAValue, x: SSAValue) -> float:
    """The number that all the constant's elements are."""
    array = broadcast_constant(value, x)
    require(array.size and (array == array.flat[0]).all(), "the constant is not one number")
    return float(array.flat[0])


def require_no_widening(value: SSAValue, x: SSAValue) -> None:
    """Decline unless any value, constant or not, broadcasts to the shape of `x` at run time."""
    if value is not x:
        own, shape = dims(value), dims(x)
        pairs = zip(reversed(own), reversed(shape), strict=False)
        fits = len(own) <= len(shape) and all(a is not None and a in (1, b) for a, b in pairs)
        require(fits, "one operand may broadcast the other")


def per_channel_constant(value: SSAValue, x: SSAValue, axis: int) -> Array:
    """A constant that varies along one axis of `x` at most, as a vector."""
    array, shape = constant(value), dims(x)
    require(array.ndim <= len(shape), "the constant raises the rank")
    sizes = (1,) * (len(shape) - array.ndim) + array.shape
    fits = array.size == 1 or array.size == sizes[axis] == shape[axis]
    require(fits, "the constant has neither one element nor one for each channel")
    require(np.isfinite(array).all(), "the constant is not finite")
    return array.ravel()


def per_row_constant(value: SSAValue, x: SSAValue, length: int) -> Array:
    """A constant that is the same for each run of so many elements of `x`, as one such run."""
    array, shape = constant(value), dims(x)
    if array.size == 1:
        return per_channel_constant(value, x, axis=-1)
    tails = (static_shape(shape[axis:]) for axis in range(len(shape)))
    row = next((tail for tail in tails if tail and math.prod(tail) == length), None)
    row = known(row, "no trailing axes hold one set of channels")
    require(array.ndim <= len(shape), "the constant raises the rank")
    array = array.reshape([*dropwhile(lambda size: size == 1, array.shape)])
    require(broadcast(array.shape, row) == row, "the constant differs between sets of channels")
    require(np.isfinite(array).all(), "the constant is not finite")
    return np.broadcast_to(array, row).ravel()
