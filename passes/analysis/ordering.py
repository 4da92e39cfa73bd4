"""Finding an order of a block's steps that needs less memory.

The best order is NP-hard to find. So the search starts from the present order and from a
depth-first one, and reorders those stretches that hold the peak with a beam search, which is
exact while the beam holds every set of steps that can have run.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from edgeir.dialects.core.graph import post_order
from edgeir.passes.analysis.memory import Buffer, Dataflow

Order = list[int]
_WINDOW = 192
_MOVES_PER_SEARCH = 100_000
_MIN_MOVES_PER_STEP, _MAX_MOVES_PER_STEP = 4, 1024


def best_order(flow: Dataflow, needs: Sequence[Sequence[int]]) -> Order:
    """An order that runs each step after those that it `needs`.

    It is the present one unless it lowers the peak or the arena, and raises neither. No further
    search from it finds a better one.
    """
    order = list(range(len(flow.steps)))
    cost = flow.footprint(order)
    while True:
        deep = _depth_first(order, needs)
        seeds = [order] if deep == order else [order, deep]
        found = [*(_flatten_peaks(flow, needs, seed) for seed in seeds), deep]
        new = dict.fromkeys(tuple(other) for other in found if other != order)
        costs = {other: flow.footprint(other) for other in new}
        better = [
            other for other in new if costs[other] < cost and costs[other].arena <= cost.arena
        ]
        if not better:
            return order
        best = min(better, key=costs.__getitem__)
        order, cost = list(best), costs[best]


def _depth_first(order: Order, needs: Sequence[Sequence[int]]) -> Order:
    """Each step as late as its first user allows, with the longest chains first."""
    depth = [0] * len(order)
    for step in order:
        depth[step] = 1 + max((depth[other] for other in needs[step]), default=0)
    needed = {other for others in needs for other in others}
    roots = [step for step in order if step not in needed]
    return post_order(roots, lambda step: sorted(needs[step], key=lambda other: -depth[other]))


def _flatten_peaks(flow: Dataflow, needs: Sequence[Sequence[int]], order: Order) -> Order:
    """Any stretch of an order can be rearranged without changing what is live outside it."""
    order, live = list(order), flow.live_bytes(order)
    time = {step: position for position, step in enumerate(order)}
    ends = {
        b: len(order) if b.is_kept else max(map(time.__getitem__, b.readers), default=-1)
        for b in flow.buffers
    }
    moves = min(max(_MOVES_PER_SEARCH // len(order), _MIN_MOVES_PER_STEP), _MAX_MOVES_PER_STEP)
    floor = max(*map(flow.least_bytes, order), sum(b.size for b in flow.buffers if b.is_kept))
    windows = [(max(live[start:stop]), start, stop) for start, stop in _windows(live)]
    for peak, start, stop in sorted(windows, reverse=True):
        if peak <= floor:
            break
        steps = order[start:stop]
        before = live[start] - flow.added_bytes(steps[0])
        window = _Window(flow, needs, steps, lambda buffer: ends[buffer] >= stop)  # noqa: B023
        if (found := window.search(before, floor, peak, moves)) is not None:
            peak, order[start:stop] = found
        floor = max(floor, peak)
    return order


def _windows(live: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Stretches that end where little is live, which is where branches have met."""
    start = 0
    while len(live) - start > _WINDOW:
        stop = min(range(start + _WINDOW, start + _WINDOW // 2, -1), key=live.__getitem__)
        yield start, stop
        start = stop
    yield start, len(live)


class _State(NamedTuple):
    """Sets of a window's steps are bit masks."""

    peak: int
    live: int
    done: int
    ready: int
    previous: "_State | None"


class _Window:
    """A step that only unpacks constants is no move of its own: it runs just before its user."""

    def __init__(
        self,
        flow: Dataflow,
        needs: Sequence[Sequence[int]],
        steps: Order,
        outlives: Callable[[Buffer], bool],
    ) -> None:
        bit = {step: 1 << index for index, step in enumerate(steps)}
        self._steps = steps
        self._added = [flow.added_bytes(step) for step in steps]
        self._inner = [flow.inner[step].peak for step in steps]
        touched = [[b for b in flow.reads[s] + flow.writes[s] if not outlives(b)] for s in steps]
        users = {b: sum(bit.get(r, 0) for r in b.readers) for b in set().union(*touched)}
        self._frees = [[(users[b], b.size) for b in buffers] for buffers in touched]
        """For each step: the buffers that it may be the last to need, and all who need them."""

        needed = {other for step in steps for other in needs[step]}
        self._deferred = [0] * len(steps)
        """For each step: the unpacking steps that it has to bring along."""
        self._waits: dict[int, int] = {}
        """For each move: the moves that come before it."""
        self._unlocks: list[list[int]] = [[] for _ in steps]
        unpacking = 0
        for index, step in enumerate(steps):
            earlier = sum({bit.get(other, 0) for other in needs[step]})
            for other in _bits(earlier & unpacking):
                self._deferred[index] |= 1 << other | self._deferred[other]
            sources = [
                bit.get(b.writer, 0) if b.writer is not None else 0 for b in flow.reads[step]
            ]
            if (
                step in needed
                and len(sources) <= 1
                and all(source & unpacking for source in sources)
                and not earlier & ~unpacking
            ):
                unpacking |= bit[step]
                continue
            self._waits[index] = earlier & ~unpacking
            for other in _bits(self._waits[index]):
                self._unlocks[other].append(index)

    def search(self, live: int, floor: int, limit: int, moves: int) -> tuple[int, Order] | None:
        """The lowest peak found below `limit`, and its order. Nothing is gained below `floor`."""
        ready = sum(1 << index for index, waits in self._waits.items() if not waits)
        beam = [_State(floor, live, 0, ready, None)]
        for _ in self._waits:
            reached: dict[int, _State] = {}
            for state in islice(self._successors(beam), moves):
                if state.peak < (reached[state.done].peak if state.done in reached else limit):
                    reached[state.done] = state
            if not reached:
                return None
            beam = sorted(reached.values(), key=lambda state: (state.peak, state.live))
        return beam[0].peak, self._order_of(beam[0])

    def _successors(self, beam: Sequence[_State]) -> Iterator[_State]:
        for state in beam:
            for index in _bits(state.ready):
                yield self._move(state, index)

    def _move(self, state: _State, move: int) -> _State:
        peak, live, done, ready, _ = state
        for index in _bits(self._deferred[move] & ~done | 1 << move):
            done |= 1 << index
            peak = max(peak, live := live + self._added[index])
            live -= self._inner[index]
            for users, size in self._frees[index]:
                if not users & ~done:
                    live -= size
        ready ^= 1 << move
        for index in self._unlocks[move]:
            if not self._waits[index] & ~done:
                ready |= 1 << index
        return _State(peak, live, done, ready, state)

    def _order_of(self, state: _State) -> Order:
        groups = []
        while state.previous is not None:
            groups.append(state.done & ~state.previous.done)
            state = state.previous
        return [self._steps[index] for group in reversed(groups) for index in _bits(group)]


def _bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest
