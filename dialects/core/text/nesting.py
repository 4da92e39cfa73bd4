"""Bounds on how deep text nests, and on how much a few aliases can stand for."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from xdsl.parser import AttrParser

from edgeir.dialects.core.limits import MAX_ALIAS_GROWTH, MAX_TEXT_NESTING

TOO_DEEP = f"this is nested too deeply: over {MAX_TEXT_NESTING} levels"
_FRAMES_PER_LEVEL = 20


class _Extent(NamedTuple):
    """The depth and length of an alias, with the aliases in it written out."""

    levels: int
    length: int


class Nesting:
    """`with nesting:` is one level. A fault is a `ValueError`, which the parser places."""

    def __init__(self, parser: AttrParser) -> None:
        self.depth = 0
        self._parser = parser
        self._deepest = 0
        self._length_of_aliases = 0
        """The total length of the aliases that have been used so far."""
        self._aliases: dict[str, _Extent] = {}

    def __enter__(self) -> None:
        self._reach(self.depth + 1)
        self.depth += 1

    def __exit__(self, *_: object) -> None:
        self.depth -= 1

    def _reach(self, depth: int) -> None:
        if depth > self._deepest:
            if depth > MAX_TEXT_NESTING:
                raise ValueError(TOO_DEEP)
            self._deepest = depth

    @contextmanager
    def defining(self, alias: str) -> Iterator[None]:
        """Measure the definition that is parsed meanwhile. If read ahead, it replaces a level."""
        depth, deepest, used = self.depth, self._deepest, self._length_of_aliases
        start = self._parser.pos
        self.depth = self._deepest = base = max(depth - 1, 0)
        yield
        length = self._parser.pos - start + self._length_of_aliases - used
        if length > len(self._parser.lexer.input.content) + MAX_ALIAS_GROWTH:
            message = f"'{alias}' stands for too much: {length} characters, written out in full"
            self._parser.raise_error(message, start)
        self._aliases[alias] = _Extent(self._deepest - base, length)
        self.depth, self._deepest, self._length_of_aliases = depth, deepest, used

    def use(self, alias: str) -> None:
        """The innermost level has turned out to be an alias."""
        levels, length = self._aliases[alias]
        self._reach(self.depth - 1 + levels)
        self._length_of_aliases += length


@contextmanager
def room_to_nest() -> Iterator[None]:
    """xDSL's parser and printer recurse, and Python's usual stack holds too few of their levels."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + _FRAMES_PER_LEVEL * MAX_TEXT_NESTING)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
