"""Views: ops that give the elements of one tensor, in their order, in some shape."""

import math
from typing import TypeGuard

from xdsl.ir import Attribute, Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Dims, QuantizedType, element_of, shape_of
from edgeir.dialects.core.constants import constant_ints, is_variable
from edgeir.dialects.core.interfaces import ReshapeLike, is_reshape_like
from edgeir.dialects.core.lookups import kept_with_attribute
from edgeir.dialects.tfl.ops.joining import AxisSplitOp, JoiningOp, SplittingOp
from edgeir.dialects.tfl.ops.padding import PaddingOp
from edgeir.dialects.tfl.ops.reshaping import ReshapingOp
from edgeir.dialects.tfl.ops.slicing import Box
from edgeir.passes import known, require

Slice = tfl.SliceOp | tfl.StridedSliceOp
MaybeView = ReshapingOp | tfl.TileOp | JoiningOp | SplittingOp | PaddingOp | Slice
VIEWS = MaybeView, ReshapeLike
"""The classes and the trait of all that `viewed` may look through."""


def has_one_scale(element: Attribute) -> bool:
    """Whether elements mean the same wherever they lie. So do those without a scale."""
    return not isinstance(element, QuantizedType) or element.is_per_tensor


def plain_shape(value: SSAValue) -> Dims | None:
    """The shape, if a reshape with a constant operand can make or undo it."""
    return None if is_variable(value) else _plain_shape(value.type)


@kept_with_attribute
def _plain_shape(type: Attribute) -> Dims | None:
    shape = shape_of(type)
    if shape is None or shape.count(None) > 1 or 0 in shape:
        return None
    return shape if has_one_scale(element_of(type)) else None


def known_shape(value: SSAValue) -> Dims:
    return known(
        plain_shape(value),
        "a tensor is empty, variable or quantised per axis, or has several dynamic dims",
    )


def extent(dims: Dims) -> tuple[int, int]:
    """The product of the static sizes, and the number of dynamic ones."""
    return math.prod(size for size in dims if size is not None), dims.count(None)


def long_axes(shape: Dims) -> list[int]:
    """The axes whose size is not known to be 1."""
    return [axis for axis, size in enumerate(shape) if size != 1]


def matching_axes(old: Dims, new: Dims) -> dict[int, int] | None:
    """The old place of each axis of `new` that is not 1, if the shapes differ only in 1s."""
    before, after = long_axes(old), long_axes(new)
    if [old[axis] for axis in before] != [new[axis] for axis in after]:
        return None
    return dict(zip(after, before, strict=True))


def whole_box(shape: Dims) -> Box:
    """The box of a slice that takes all of a tensor."""
    return tuple(None if size is None else range(size) for size in shape)


def _keeps_all(op: Operation) -> bool:
    if isinstance(op, tfl.ReshapeOp):
        return (shape := op.shape) is None or constant_ints(shape) is not None
    if isinstance(op, JoiningOp) and len(op.operands) != 1:
        return False
    if tfl.activation_of(op) != "NONE":
        return False
    if isinstance(op, PaddingOp):
        return set(constant_ints(op.padding) or ()) == {0}
    if isinstance(op, tfl.TileOp):
        return set(constant_ints(op.multiples) or ()) == {1}
    if isinstance(op, Slice):
        before, after = shape_of(op.input), shape_of(op.output)
        if before is None or after is None or extent(before) != extent(after):
            return False
        return op.box == whole_box(before)
    return len(op.results) == 1


def viewed(op: object) -> SSAValue | None:
    """The tensor that an op is a view of, if it is one and its own shape is plain."""
    if not (isinstance(op, MaybeView) or is_reshape_like(op)) or not _keeps_all(op):
        return None
    source = op.input if isinstance(op, AxisSplitOp) else op.operands[0]
    result = op.results[0]
    if plain_shape(result) is None or is_variable(source):
        return None
    before, after = element_of(source), element_of(result)
    return source if before is after or before == after else None


def is_view(op: object) -> TypeGuard[Operation]:
    return viewed(op) is not None


def source_of(value: SSAValue, *, single_use: bool = False) -> SSAValue:
    """The tensor that a value is a view of; decline if there is none."""
    source = known(viewed(value.owner), "the value does not come from a reshape-like op")
    require(not (single_use and value.has_more_than_one_use()), "the view has other uses")
    return source


def underlying(value: SSAValue) -> SSAValue:
    """The tensor at the start of a chain of views."""
    while (source := viewed(value.owner)) is not None:
        value = source
    return value
