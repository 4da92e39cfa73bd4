"""What the rules of stateless ops share: base classes, and readers of operands.

A reader gives None for what is unknown, and raises `VerifyException` for what is invalid.
"""

from abc import ABC
from collections.abc import Sequence

from xdsl.dialects.builtin import i32
from xdsl.ir import Attribute, SSAValue
from xdsl.irdl import operand_def, result_def, traits_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import TENSOR, Dims, Shape, element_of, shape_of, static_shape, storage_of
from edgeir.dialects.core.constants import constant_ints
from edgeir.dialects.core.interfaces import Elementwise
from edgeir.dialects.core.ops import Certainty, InferredElement
from edgeir.dialects.core.shapes import (
    Dim,
    broadcast,
    compatible,
    format_shape,
    merge_shapes,
    normalize_axis,
    product,
    total,
    with_rank,
)
from edgeir.dialects.tfl.ops.base import PureOp

_LONGEST_VECTOR = 256
"""A longer vector that is not constant is taken as unknown, rather than spelled out."""


class SingleResultOp(PureOp, ABC):
    """A stateless op with one result."""

    output = result_def(TENSOR)


class MovementOp(SingleResultOp, ABC):
    """An op whose result has the element type of its first operand, scale included."""

    def infer_element(self) -> InferredElement:
        return InferredElement.copied_from(self.operands[0])


class UnaryOp(SingleResultOp, ABC):
    """An op that computes a function of each element of its only operand."""

    input = operand_def(TENSOR)
    traits = traits_def(Elementwise())


def check_same_storage(values: Sequence[SSAValue], what: str) -> None:
    first, *others = (storage_of(element_of(value)) for value in values)
    for other in others:
        if other != first:
            raise VerifyException(
                f"needs {what} to have one element type, but they have {first} and {other}"
            )


def copied_from_all(values: Sequence[SSAValue], what: str) -> InferredElement:
    """The type of elements drawn from several operands: it has their scale, if they share one."""
    check_same_storage(values, what)
    if all(element_of(value) == element_of(values[0]) for value in values):
        return InferredElement.copied_from(values[0])
    return InferredElement.computed_from(values[0])


def check_not_empty(values: Sequence[SSAValue], what: str) -> None:
    if not values:
        raise VerifyException(f"needs at least one operand in '{what}'")


def common_shape(values: Sequence[SSAValue], what: str) -> Shape:
    """The shape of operands that must all have the same type."""
    check_not_empty(values, what)
    check_same_storage(values, f"all '{what}'")
    shape: Shape = None
    for value in values:
        shape = merge_shapes(shape, shape_of(value), f"all '{what}'")
    return shape


def index_element(stated: Attribute | None) -> InferredElement:
    """The element type of a result of indices or sizes, which a property may state."""
    return InferredElement(i32, Certainty.USUAL) if stated is None else InferredElement(stated)


def rank_of(value: SSAValue) -> int | None:
    shape = shape_of(value)
    return None if shape is None else len(shape)


def size_of(value: SSAValue) -> Dim:
    """The number of elements."""
    shape = shape_of(value)
    return None if shape is None else product(shape)


def broadcast_to(shape: Shape, target: Shape) -> Shape:
    """What is known of a shape to which another must broadcast."""
    result = broadcast(shape, target)
    if not compatible(result, target):
        raise VerifyException(f"cannot broadcast {format_shape(shape)} to {format_shape(target)}")
    return merge_shapes(result, target, "both")


def with_min_rank(value: SSAValue, rank: int, what: str) -> Shape:
    shape = shape_of(value)
    if shape is not None and len(shape) < rank:
        raise VerifyException(
            f"needs '{what}' of rank {rank} or more, but it has rank {len(shape)}"
        )
    return shape


def check_single(value: SSAValue, what: str) -> None:
    """Kernels take any tensor of one element for a scalar."""
    if any(dim not in (1, None) for dim in shape_of(value) or ()):
        raise VerifyException(
            f"needs '{what}' to hold one element, but it has shape {format_shape(shape_of(value))}"
        )


def single_int(value: SSAValue, what: str) -> int | None:
    check_single(value, what)
    ints = constant_ints(value)
    return ints[0] if ints else None


def int_vector(value: SSAValue, what: str, length: int | None = None) -> Dims | None:
    """The entries of a rank-1 operand; None if not even their number is known."""
    (count,) = with_rank(value, 1, what)
    ints = constant_ints(value)
    count = count if ints is None else len(ints)
    if count is not None and length is not None and count != length:
        raise VerifyException(f"needs '{what}' of length {length}, but it has length {count}")
    count = length if count is None else count
    if ints is None and count is not None and count <= _LONGEST_VECTOR:
        return (None,) * count
    return ints


def size_vector(
    value: SSAValue, what: str, length: int | None = None, lowest: int = 0
) -> Dims | None:
    """The entries of a vector, as `int_vector` gives them, checked against a lower bound."""
    sizes = int_vector(value, what, length)
    check_at_least(sizes or (), lowest, what)
    return sizes


def fixed_size_vector(value: SSAValue, what: str, length: int, lowest: int = 0) -> Dims:
    """The entries of a vector of sizes whose length the op settles."""
    return size_vector(value, what, length, lowest) or (None,) * length


def check_at_least(entries: Sequence[Dim], lowest: int, what: str) -> None:
    for entry in entries:
        if entry is not None and entry < lowest:
            raise VerifyException(f"needs '{what}' to be at least {lowest}, but it holds {entry}")


def check_one_open_size(sizes: Dims, what: str) -> None:
    """Check sizes of which one may be -1, which stands for what the others leave."""
    check_at_least(sizes, -1, what)
    if sizes.count(-1) > 1:
        raise VerifyException(f"has more than one -1 in '{what}' {format_shape(sizes)}")


def pad_totals(value: SSAValue, what: str, length: int | None) -> Dims | None:
    """The sum of each (before, after) pair of an operand."""
    shape = with_rank(value, 2, what)
    if not compatible(shape, (length, 2)):
        raise VerifyException(
            f"needs '{what}' of shape {format_shape((length, 2))}, but it has {format_shape(shape)}"
        )
    if (amounts := constant_ints(value)) is not None:
        check_at_least(amounts, 0, what)
        return tuple(map(total, zip(amounts[::2], amounts[1::2], strict=False)))
    length = shape[0] if length is None else length
    return None if length is None or length > _LONGEST_VECTOR else (None,) * length


def known_axis(axis: int | None, rank: int | None, what: str = "axis") -> int | None:
    """An axis counted from the front. A negative one is unknown while the rank is."""
    if axis is None or rank is None:
        return None if axis is None or axis < 0 else axis
    return normalize_axis(axis, rank, what)


def known_axes(axes: Sequence[int] | None, rank: int | None) -> tuple[int, ...] | None:
    """A set of axes, each as `known_axis` gives it, in ascending order and without repeats."""
    known = None if axes is None else static_shape(tuple(known_axis(a, rank) for a in axes))
    return None if known is None else tuple(sorted(set(known)))


def quotient(size: Dim, divisor: Dim, what: str) -> Dim:
    """A size that has to divide without remainder, divided."""
    if size is None or divisor is None:
        return None
    if divisor == 0 or size % divisor:
        raise VerifyException(f"needs {what} to be a multiple of {divisor}, but it is {size}")
    return size // divisor


def with_dim(shape: Dims, axis: int, size: Dim) -> Dims:
    return (*shape[:axis], size, *shape[axis + 1 :])


def with_new_dim(shape: Dims, axis: int, size: Dim) -> Dims:
    return (*shape[:axis], size, *shape[axis:])


def without_dim(shape: Dims, axis: int) -> Dims:
    return (*shape[:axis], *shape[axis + 1 :])
