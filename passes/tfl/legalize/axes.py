"""Lowering a rank by merging neighbouring axes that an op treats alike."""

import math
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, pairwise

from edgeir.dialects.core import Dims
from edgeir.dialects.core.shapes import product
from edgeir.passes import require
from edgeir.passes.tfl.permutations import Perm

Roles = Sequence[Hashable | None]
"""What an op does with each axis. Equal roles may merge; None, for a size of 1, suits any."""


@dataclass(frozen=True)
class Merging:
    groups: Sequence[range]
    """The old axes that make up each new one."""

    def shape(self, old: Dims) -> Dims:
        return tuple(product(old[axis] for axis in group) for group in self.groups)

    def place(self, axis: int) -> int:
        return next(place for place, group in enumerate(self.groups) if axis in group)


def merging(shape: Dims, roles: Roles, limit: int) -> Merging:
    """Merges no more than it takes to reach the limit, and no more than the roles allow.

    Small axes go first, since NPUs also limit the size of an axis.
    """
    groups = [range(axis, axis + 1) for axis in range(len(shape))]
    while len(groups) > limit:
        choices = [
            (product(shape[both.start : both.stop]) or math.inf, index, both)
            for index, both in enumerate(range(a.start, b.stop) for a, b in pairwise(groups))
            if len({roles[axis] for axis in both} - {None}) <= 1
        ]
        if not choices:
            break
        _, index, both = min(choices, key=lambda choice: choice[:2])
        groups[index : index + 2] = [both]
    return Merging(groups)


def within(limit: int, shape: Dims, roles: Roles) -> Merging:
    merged = merging(shape, roles, limit)
    require(len(merged.groups) <= limit, f"its axes do not merge below rank {len(merged.groups)}")
    return merged


def apart(shape: Dims, axes: Collection[int]) -> Roles:
    """The roles for an op that works along some axes, and treats all others alike."""
    return [
        axis if axis in axes else None if size == 1 else "other" for axis, size in enumerate(shape)
    ]


def transposes(shape: Dims, perm: Perm, limit: int) -> list[tuple[Dims, Perm]] | None:
    """Transposes within the limit that add up to one, each with the shape of its input."""
    wanted = [axis for axis in perm if shape[axis] != 1]
    runs, steps = _runs([[axis] for axis in sorted(wanted)], wanted), []

    def sizes(blocks: Sequence[Sequence[int]]) -> Dims:
        return tuple(product(shape[axis] for axis in block) for block in blocks)

    while len(runs) > limit:
        # Swap the two neighbouring blocks that bring the most runs together.
        swaps = []
        for i, j, k in combinations(range(len(runs) + 1), 3):
            if 2 + (i > 0) + (k < len(runs)) <= limit:
                after = _runs([*runs[:i], *runs[j:k], *runs[i:j], *runs[k:]], wanted)
                swaps.append((len(after), (i, j, k), after))
        if not swaps or (best := min(swaps))[0] == len(runs):
            return None
        _, (i, j, k), after = best
        blocks = [[*chain(*runs[a:b])] for a, b in pairwise((0, i, j, k, len(runs))) if a < b]
        order, first = list(range(len(blocks))), int(i > 0)
        order[first : first + 2] = first + 1, first
        steps.append((sizes(blocks), tuple(order)))
        runs = after
    if len(runs) > 1:
        order = sorted(range(len(runs)), key=lambda index: wanted.index(runs[index][0]))
        steps.append((sizes(runs), tuple(order)))
    return steps


def _runs(blocks: Sequence[list[int]], wanted: Sequence[int]) -> list[list[int]]:
    """Blocks of axes, with those joined that already follow each other as they should."""
    successors = dict(pairwise(wanted))
    runs: list[list[int]] = []
    for block in blocks:
        if runs and successors.get(runs[-1][-1]) == block[0]:
            runs[-1] = runs[-1] + block
        else:
            runs.append(block)
    return runs
