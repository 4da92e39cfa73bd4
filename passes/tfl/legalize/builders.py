"""What replacements build with: reshapes, slices and constants that keep a tensor's scale."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from xdsl.ir import Attribute, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import AffineQuantizedType, constant_array, dtype_of, element_of, shape_of
from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.interfaces import is_reshape_like
from edgeir.dialects.core.limits import MAX_FOLDED_ELEMENTS
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import dims, known, require
from edgeir.passes.tfl import build, views
from edgeir.passes.tfl.build import sliced, strided

_MAX_PIECES = 1024


def require_few(count: int, what: str) -> None:
    """Decline if one op would be spelled out in too many pieces, or in none."""
    require(0 < count <= _MAX_PIECES, f"it takes {count} {what}, not 1 to {_MAX_PIECES}")


def require_small(elements: int) -> None:
    """Decline if a constant that is made from sizes alone would be too large."""
    require(elements <= MAX_FOLDED_ELEMENTS, f"it takes a constant of {elements} elements")


def indices(values: ArrayLike) -> SSAValue:
    return tfl.const(np.asarray(values, np.int32))


def stored(values: ArrayLike, element: Attribute) -> SSAValue:
    return tfl.const(np.asarray(values, dtype_of(element)), element)


def zeros(element: Attribute, shape: Sequence[int] = ()) -> SSAValue:
    zero = element.zero_points[0] if isinstance(element, AffineQuantizedType) else 0
    return stored(np.full(shape, zero), element)


def require_one_element_type(*values: SSAValue) -> None:
    """Decline unless the values share one element type and scale, as data that is moved must."""
    elements = set(map(element_of, values))
    require(all(map(views.has_one_scale, elements)), "a tensor is quantised per axis")
    require(len(elements) == 1, "its tensors differ in their scales")


def before_reshape(value: SSAValue) -> SSAValue:
    """The tensor that a value is a mere reshape of, or else the value."""
    op = value.owner
    if is_reshape_like(op) and not is_variable(source := op.operands[0]):
        return source if element_of(source) == element_of(value) else value
    return value


def reshaped(value: SSAValue, shape: Sequence[int | None]) -> SSAValue:
    """The value in a shape. A reshape before it is passed over, and a constant is made anew."""
    shape = tuple(shape)
    if shape_of(value) == shape:
        return value
    require_one_element_type(value)
    open_sizes = shape.count(None)
    require(open_sizes <= (0 not in shape), "it needs a reshape with more than one dynamic size")
    source = before_reshape(value)
    if (array := constant_array(source)) is not None:
        sizes = [-1 if size is None else size for size in shape]
        return tfl.const(array.reshape(sizes), element_of(value))
    return build.reshaped(source, shape)


def transposed(value: SSAValue, perm: Sequence[int]) -> SSAValue:
    require_one_element_type(value)
    if (array := constant_array(value)) is not None:
        return tfl.const(array.transpose(perm), element_of(value))
    return tfl.transpose(value, list(perm))


def broadcast(value: SSAValue, shape: Sequence[int]) -> SSAValue:
    """The value, repeated to fill a shape. A constant is made anew."""
    if shape_of(value) == tuple(shape):
        return value
    require_one_element_type(value)
    if (array := constant_array(value)) is None:
        return tfl.broadcast_to(value, list(shape))
    require_small(math.prod(shape))
    return stored(np.broadcast_to(array, shape), element_of(value))


def as_slice(positions: range) -> slice:
    if not positions:
        return slice(0, 0)
    return slice(positions.start, None if positions.stop < 0 else positions.stop, positions.step)


def part(value: SSAValue, axis: int, start: int, stop: int | None) -> SSAValue:
    """`start:stop` of one axis, which may be dynamic. Negative bounds count from the end."""
    shape = list(dims(value))
    if (size := shape[axis]) is not None:
        return sliced(value, {axis: range(size)[start:stop]})
    if start >= 0 and stop is not None and stop >= 0:
        return sliced(value, {axis: range(start, stop)})
    result = strided(value, {axis: slice(start, stop)})
    if start >= 0:
        return result
    shape[axis] = (stop or 0) - start
    assert isinstance(result.owner, tfl.StridedSliceOp)
    return result.owner.retype(0, tensor_type(element_of(value), shape))


def taken_positions(op: views.Slice) -> dict[int, range]:
    """What a slice takes on each axis of its input that it does not take whole."""
    reason = "its bounds are not constant, or it cuts a dynamic tensor, or past an edge"
    axes = enumerate(known(op.axis_slices, "the rank is unknown"))
    taken = {axis: known(each.positions, reason) for axis, each in axes if not each.is_whole}
    return {axis: each for axis, each in taken.items() if each != range(dims(op.input)[axis] or 0)}
