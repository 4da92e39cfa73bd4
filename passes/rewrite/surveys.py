"""Facts about a whole program, for patterns that cannot afford to gather them at each match."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar, cast

from xdsl.ir import IRNode, Operation

T = TypeVar("T")

_kept: ContextVar[dict[object, Any]] = ContextVar("surveys")


@contextmanager
def keeping_surveys() -> Iterator[None]:
    """Around one run of a driver."""
    token = _kept.set({})
    try:
        yield
    finally:
        _kept.reset(token)


def survey(gather: Callable[[Operation], T], inside: IRNode) -> T:
    """`gather(program)`, as it was when this run first asked: rewrites do not update it."""
    kept = _kept.get({})
    if gather not in kept:
        kept[gather] = gather(cast(Operation, inside.get_toplevel_object()))
    found: T = kept[gather]
    return found
