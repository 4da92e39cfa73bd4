"""Counting over a whole program, while a pipeline runs on each of its functions in turn.

A pass changes only the op that it runs on, so the counts of that op's siblings need no new walk.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from xdsl.ir import Operation

from edgeir.dialects.core.graph import all_ops

Keys = Callable[[Operation], Iterable[Hashable]]
"""Gives what to count for an op. It may not look beyond the op's function."""


class Siblings:
    """The ops directly inside a program, of which one at a time is being changed."""

    def __init__(self, program: Operation) -> None:
        self._program = program
        self._counts: dict[Keys, Counter[Hashable]] = {}
        """For all but the changing ops."""
        self._token = object()

    @contextmanager
    def changing(self, child: Operation) -> Iterator[None]:
        if self._program.parent is not None or child.parent is None:
            yield
            return
        self._child, self._last = child, child.parent.last_op
        for keys, counts in self._counts.items():
            counts.subtract(_count(keys, [child]))
        outer = _current.set(self)
        try:
            yield
        finally:
            _current.reset(outer)
        for keys, counts in self._counts.items():
            counts.update(_count(keys, self._changing_ops()))

    def _changing_ops(self) -> list[Operation]:
        """The child, and the functions that `outline` has added to the program for it."""
        ops, added = [self._child], self._last
        while added is not None and (added := added.next_op) is not None:
            ops.append(added)
        return ops

    def _others(self, keys: Keys) -> Counter[Hashable]:
        if keys not in self._counts:
            self._counts[keys] = _count(keys, [self._program])
            self._counts[keys].subtract(_count(keys, self._changing_ops()))
        return self._counts[keys]


_current: ContextVar[Siblings] = ContextVar("siblings")


def _siblings_in(program: Operation) -> Siblings | None:
    siblings = _current.get(None)
    return siblings if siblings is not None and siblings._program is program else None


def _count(keys: Keys, roots: Iterable[Operation]) -> Counter[Hashable]:
    return Counter(key for root in roots for op in all_ops(root) for key in keys(op))


def changing_part(program: Operation) -> Operation:
    """The function that a nested pipeline is running on, or else the whole program."""
    return siblings._child if (siblings := _siblings_in(program)) else program


def forget_siblings() -> None:
    """For after a user's pass, which is not trusted to stay inside its op."""
    if siblings := _current.get(None):
        siblings._counts, siblings._token = {}, object()


def siblings_token(op: Operation) -> object | None:
    """An object that stays the same while passes have changed only the ops that they ran on.

    It is None unless a nested pipeline is running on this op, directly inside the program.
    """
    siblings = _current.get(None)
    return siblings._token if siblings is not None and siblings._child is op else None


class Census:
    """How often each key occurs in a program. It is good for one run of a pass."""

    def __init__(self, keys: Keys, program: Operation) -> None:
        siblings = _siblings_in(program)
        self._own = _count(keys, siblings._changing_ops() if siblings else [program])
        self._others = siblings._others(keys) if siblings else Counter()

    def __getitem__(self, key: Hashable) -> int:
        return self._own[key] + self._others[key]

    def add(self, key: Hashable) -> None:
        self._own[key] += 1
