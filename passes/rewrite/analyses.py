"""Analyses of a whole program, for patterns that cannot afford to compute them at each match."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar, cast

from xdsl.ir import IRNode, Operation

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
    results = _current.get(AnalysisCache()).results
    if analysis not in results:
        results[analysis] = analysis(cast(Operation, inside.get_toplevel_object()))
    result: T = results[analysis]
    return result
