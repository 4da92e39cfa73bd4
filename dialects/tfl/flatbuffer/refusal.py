"""Faults that are found where their position is not known."""

from collections.abc import Sequence
from typing import TypeVar

from xdsl.ir import Operation

from edgeir.dialects.core.diagnostics import error, op_error
from edgeir.dialects.core.source import Position

T = TypeVar("T")


class Refusal(Exception):
    """Something that cannot be imported or exported. The nearest `located` says where."""


class located:
    """A `with` block that gives refusals a position. A generator would cost more for each op."""

    def __init__(self, at: Operation | Position) -> None:
        self._at = at

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, fault: BaseException | None, traceback: object) -> None:
        if isinstance(fault, Refusal):
            if isinstance(self._at, Operation):
                raise op_error(self._at, f"cannot be exported: {fault}") from None
            raise error(str(fault), self._at) from None


def entry(entries: Sequence[T], index: int, what: str) -> T:
    """What an index in a file refers to."""
    if not 0 <= index < len(entries):
        raise Refusal(f"there is no {what} {index}; the count is {len(entries)}")
    return entries[index]
