"""The permutations of transposes, and arithmetic on them."""

from collections.abc import Sequence
from functools import lru_cache
from math import prod

from edgeir.dialects import tfl
from edgeir.dialects.core import Dims
from edgeir.passes import known

Perm = tuple[int, ...]

_DYNAMIC = 2**61 - 1
"""Stands for a dynamic size in products: a prime that divides no static size."""


def perm_of(op: tfl.TransposeOp) -> Perm:
    return known(op.permutation, "the permutation is not a constant")


def is_identity(perm: Perm) -> bool:
    return perm == tuple(range(len(perm)))


def inverse(perm: Perm) -> Perm:
    return tuple(map(perm.index, range(len(perm))))


def composed(first: Perm, second: Perm) -> Perm:
    return tuple([first[axis] for axis in second])


def moves_data(shape: Dims, perm: Perm) -> bool:
    moved = [axis for axis in perm if shape[axis] != 1]
    return moved != sorted(moved)


def extended(axes: Sequence[int], rank: int) -> Perm:
    """Puts these axes in this order, and leaves the others where they are."""
    taken = dict(zip(sorted(axes), axes, strict=True))
    return tuple([taken.get(axis, axis) for axis in range(rank)])


def restricted(perm: Perm, axes: Sequence[int]) -> Perm:
    """What `perm` does to a tensor that has only these of its axes."""
    return tuple([axes.index(axis) for axis in perm if axis in axes])


@lru_cache(maxsize=1024)  # The layers of a network repeat.
def through_reshape(perm: Perm, source: Dims, target: Dims) -> Perm | None:
    """The transpose of `target` that orders the data as `perm` does for `source`, if one does."""
    old, new = (
        {axis: _DYNAMIC if size is None else size for axis, size in enumerate(shape) if size != 1}
        for shape in (source, target)
    )
    if source.count(None) > 1 or prod(old.values()) != prod(new.values()):
        return None
    rest = [axis for axis in perm if axis in old]
    order: list[int] = []
    groups = {merged[0]: (merged, split) for merged, split in _groups(old, new)}
    while rest:
        merged, split = groups.get(rest[0], ([], []))
        if not merged or rest[: len(merged)] != merged:
            return None
        rest = rest[len(merged) :]
        order += split
    return extended(order, len(target))


def _groups(old: dict[int, int], new: dict[int, int]) -> list[tuple[list[int], list[int]]]:
    """The shortest runs of axes, before and after a reshape, that hold the same elements."""
    groups: list[tuple[list[int], list[int]]] = []
    old_axes, new_axes = iter(old), iter(new)
    for first in old_axes:
        merged, split = [first], [next(new_axes)]
        while excess := prod(old[a] for a in merged) - prod(new[a] for a in split):
            if excess < 0:
                merged.append(next(old_axes))
            else:
                split.append(next(new_axes))
        groups.append((merged, split))
    return groups
