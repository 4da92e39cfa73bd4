"""Places buffers in one stretch of memory, so that those which live at once do not overlap."""

from bisect import bisect_left, insort
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

ALIGNMENT = 16
# The careful plan takes time for each pair of buffers that live at once.
_PAIRS_PER_BUFFER, _FREE_PAIRS = 16, 1_000_000


class Lifetime(NamedTuple):
    first: int
    last: int
    """The steps that write it, and that read it for the last time."""
    size: int


def arena_size(buffers: Sequence[Lifetime]) -> int:
    ends = (start + _aligned(b.size) for start, b in zip(plan(buffers), buffers, strict=True))
    return max(ends, default=0)


def plan(buffers: Sequence[Lifetime]) -> list[int]:
    """An offset for each buffer."""
    rivals = _rivals(buffers)
    return _reuse_slots(buffers) if rivals is None else _largest_first(buffers, rivals)


def _aligned(size: int) -> int:
    return size + -size % ALIGNMENT


def _by_birth(buffers: Sequence[Lifetime]) -> list[int]:
    return sorted(range(len(buffers)), key=lambda index: buffers[index].first)


def _rivals(buffers: Sequence[Lifetime]) -> list[list[int]] | None:
    """For each buffer, those that live at the same time; None if there are too many."""
    budget = _FREE_PAIRS + _PAIRS_PER_BUFFER * len(buffers)
    rivals: list[list[int]] = [[] for _ in buffers]
    live: list[int] = []
    for index in _by_birth(buffers):
        live = [other for other in live if buffers[other].last >= buffers[index].first]
        if (budget := budget - len(live)) < 0:
            return None
        rivals[index] += live
        for other in live:
            rivals[other].append(index)
        live.append(index)
    return rivals


def _largest_first(buffers: Sequence[Lifetime], rivals: Sequence[Sequence[int]]) -> list[int]:
    """Each buffer takes the lowest gap that it fits, as in TFLite Micro."""
    places: dict[int, tuple[int, int]] = {}
    for index in sorted(_by_birth(buffers), key=lambda index: -buffers[index].size):
        offset, size = 0, _aligned(buffers[index].size)
        for start, end in sorted(places[other] for other in rivals[index] if other in places):
            if offset + size <= start:
                break
            offset = max(offset, end)
        places[index] = offset, offset + size
    return [places[index][0] for index in range(len(buffers))]


def _reuse_slots(buffers: Sequence[Lifetime]) -> list[int]:
    """In the order of the steps, each buffer takes the free slot that suits it best."""
    slot_sizes: list[int] = []
    slot_of = [0] * len(buffers)
    free: list[tuple[int, int]] = []
    dying = sorted(range(len(buffers)), key=lambda index: buffers[index].last, reverse=True)
    for index in _by_birth(buffers):
        while buffers[dying[-1]].last < buffers[index].first:
            slot = slot_of[dying.pop()]
            insort(free, (slot_sizes[slot], slot))
        size = _aligned(buffers[index].size)
        if free:
            _, slot = free.pop(min(bisect_left(free, (size, 0)), len(free) - 1))
            slot_sizes[slot] = max(slot_sizes[slot], size)
        else:
            slot = len(slot_sizes)
            slot_sizes.append(size)
        slot_of[index] = slot
    starts = list(accumulate(slot_sizes, initial=0))
    return [starts[slot] for slot in slot_of]
