"""Places buffers in one stretch of memory, so that those which live at once do not overlap."""

from bisect import bisect_left, insort
from collections.abc import Callable, Iterable, Sequence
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


_PRIORITIES: tuple[Callable[[Lifetime], tuple[int, ...]], ...] = (
    lambda buffer: (-buffer.size, buffer.first),
    lambda buffer: (-buffer.size, -buffer.first),
    lambda buffer: (-buffer.size * (buffer.last - buffer.first + 1),),
)
"""Orders in which to place the buffers. Each is the only one to leave no gap in some model."""


class Plan(NamedTuple):
    size: int
    offsets: list[int]


def live_totals(buffers: Iterable[Lifetime], step_count: int) -> list[int]:
    changes = [0] * (step_count + 1)
    for first, last, size in buffers:
        changes[first] += size
        changes[last + 1] -= size
    return list(accumulate(changes[:-1]))


def plan(buffers: Sequence[Lifetime]) -> Plan:
    """The smallest of a few greedy plans."""
    buffers = [Lifetime(first, last, size + -size % ALIGNMENT) for first, last, size in buffers]
    if (conflicts := _conflicts(buffers)) is None:
        return _reuse_slots(buffers)
    least = max(live_totals(buffers, 1 + max((buffer.last for buffer in buffers), default=0)))
    plans = []
    for priority in _PRIORITIES:
        plans.append(_first_fit(buffers, conflicts, priority))
        if plans[-1].size == least:
            break
    return min(plans)


def _by_birth(buffers: Sequence[Lifetime]) -> list[int]:
    return sorted(range(len(buffers)), key=lambda index: buffers[index].first)


def _conflicts(buffers: Sequence[Lifetime]) -> list[list[int]] | None:
    """The buffers that live at the same time as each one; None if there are too many."""
    budget = _FREE_PAIRS + _PAIRS_PER_BUFFER * len(buffers)
    conflicts: list[list[int]] = [[] for _ in buffers]
    live: list[int] = []
    for index in _by_birth(buffers):
        live = [other for other in live if buffers[other].last >= buffers[index].first]
        if (budget := budget - len(live)) < 0:
            return None
        conflicts[index] += live
        for other in live:
            conflicts[other].append(index)
        live.append(index)
    return conflicts


def _first_fit(
    buffers: Sequence[Lifetime],
    conflicts: Sequence[Sequence[int]],
    priority: Callable[[Lifetime], tuple[int, ...]],
) -> Plan:
    """Each buffer in turn takes the lowest gap that it fits."""
    places: dict[int, tuple[int, int]] = {}
    for index in sorted(range(len(buffers)), key=lambda index: priority(buffers[index])):
        offset, size = 0, buffers[index].size
        for start, end in sorted(places[other] for other in conflicts[index] if other in places):
            if offset + size <= start:
                break
            offset = max(offset, end)
        places[index] = offset, offset + size
    top = max((end for _, end in places.values()), default=0)
    return Plan(top, [places[index][0] for index in range(len(buffers))])


def _reuse_slots(buffers: Sequence[Lifetime]) -> Plan:
    """In the order of the steps, each buffer takes the free slot that suits it best."""
    slot_sizes: list[int] = []
    slot_of = [0] * len(buffers)
    free: list[tuple[int, int]] = []
    dying = sorted(range(len(buffers)), key=lambda index: buffers[index].last, reverse=True)
    for index in _by_birth(buffers):
        while buffers[dying[-1]].last < buffers[index].first:
            slot = slot_of[dying.pop()]
            insort(free, (slot_sizes[slot], slot))
        size = buffers[index].size
        if free:
            _, slot = free.pop(min(bisect_left(free, (size, 0)), len(free) - 1))
            slot_sizes[slot] = max(slot_sizes[slot], size)
        else:
            slot = len(slot_sizes)
            slot_sizes.append(size)
        slot_of[index] = slot
    starts = list(accumulate(slot_sizes, initial=0))
    return Plan(starts[-1], [starts[slot] for slot in slot_of])
