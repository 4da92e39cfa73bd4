"""Flattening nested concatenations."""

from collections.abc import Iterator
from typing import TypeGuard

from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of, shape_of
from edgeir.passes import PatternPass, pattern, rebuild, require


def _can_merge(inner: object, outer: object) -> TypeGuard[tfl.ConcatenationOp]:
    """Whether the operands of one concatenation can stand for its result in another."""
    if not isinstance(inner, tfl.ConcatenationOp) or not isinstance(outer, tfl.ConcatenationOp):
        return False
    first, second = tfl.activation_of(inner), tfl.activation_of(outer)
    return (
        inner.output.has_one_use()
        and inner.normalized_axis == outer.normalized_axis
        # A clamp may be applied once in place of twice.
        and (first == "NONE" or (first == second and first.startswith("RELU")))
        and element_of(inner.output) == element_of(outer.output)
        # Scalars can be joined to each other, but not to vectors.
        and all(shape_of(part) for part in inner.values)
    )


def _leaves(outer: tfl.ConcatenationOp) -> Iterator[SSAValue]:
    pending = list(reversed(outer.values))
    while pending:
        value = pending.pop()
        if _can_merge(inner := value.owner, outer):
            pending += reversed(inner.values)
        else:
            yield value


@pattern
def merge_concatenations(outer: tfl.ConcatenationOp) -> SSAValue:
    """concatenation(concatenation(a, b), c)  =>  concatenation(a, b, c), along one axis"""
    # Merging a chain link by link would copy its operands again for each.
    is_inner = _can_merge(outer, outer.output.get_user_of_unique_use())
    require(not is_inner, "it will be merged into the concatenation that uses it")
    parts = list(_leaves(outer))
    require(parts != list(outer.values), "no operand is a concatenation that can be merged")
    return rebuild(outer, operands=parts, result_type=outer.output.type)


class MergeConcatenations(PatternPass):
    """Makes one concatenation of nested ones along the same axis."""

    name = "tfl-merge-concatenations"
    patterns = (merge_concatenations,)
