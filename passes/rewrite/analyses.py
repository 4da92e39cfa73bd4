"""Analyses of a whole program, for patterns that cannot afford to compute them at each match."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar, cast

from xdsl.ir import IRNode, Operation

from edgeir.dialects.core.journal import leave_values
from edgeir.passes.manager.siblings import Census, Keys

T = TypeVar("T")


class AnalysisCache:
    """The analyses of one run of a driver. Patterns reach it while its `with` block lasts."""

    def __init__(self) -> None:
        self.results: dict[object, Any] = {}

    def __enter__(self) -> None:
        self._token = _current.set(self)

    def __exit__(self, *exception: object) -> None:
        _current.reset(self._token)


_current: ContextVar[AnalysisCache] = ContextVar("analyses")


def cached_analysis(analysis: Callable[[Operation], T], inside: IRNode) -> T:
    """`analysis(program)`, as it was when this run first asked: rewrites do not update it."""
    leave_values()
    results = _current.get(AnalysisCache()).results
    if analysis not in results:
        results[analysis] = analysis(cast(Operation, inside.get_toplevel_object()))
    result: T = results[analysis]
    return result


def _censuses(_: Operation) -> dict[Keys, Census]:
    return {}


def cached_census(keys: Keys, inside: IRNode) -> Census:
    """How often `keys(op)` gave each key in the program, when this run first asked.

    Under `func.func(...)` it costs a walk of one function, where an analysis walks them all.
    """
    if keys not in (made := cached_analysis(_censuses, inside)):
        made[keys] = Census(keys, cast(Operation, inside.get_toplevel_object()))
    return made[keys]


def forget_analysis(analysis: Callable[[Operation], object]) -> None:
    if (cache := _current.get(None)) is not None:
        cache.results.pop(analysis, None)


def analysis_if_made(analysis: Callable[[Operation], T]) -> T | None:
    """What `cached_analysis` has made in this run, if anything. It may only cause a decline."""
    if (cache := _current.get(None)) is None or analysis not in cache.results:
        return None
    leave_values()
    result: T = cache.results[analysis]
    return result
