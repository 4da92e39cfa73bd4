"""Tracing each formula once, though a pattern makes its lambda anew at every call.

A trace holds for a function's code, and for the values that it reads from around it. If one of
those could change unseen, as an op or an array could, the function is traced at every call.
"""

from collections.abc import Callable, Hashable, Iterator
from enum import Enum
from operator import is_
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType, NoneType
from typing import Any

import numpy as np
from xdsl.ir import Attribute

from edgeir.dialects.core.builder import Builder
from edgeir.passes.rewrite.formula import Anything, Formula, trace

_NUMBERS_AND_TEXT = frozenset([int, float, bool, str, bytes, NoneType])
_IMMUTABLE = ModuleType, type, Builder, Anything, BuiltinFunctionType, Enum, np.generic, Attribute
_MAX_TRACES = 256
"""For one function. More come of values that never repeat, such as an epsilon just read."""
_MAX_DEPTH = 8


class _Mutable(Exception):
    """A function reads something that may change."""


class _Traces:
    """The traces of one piece of code, while the globals that it reads are the same objects."""

    def __init__(self, function: FunctionType) -> None:
        self.code, self.scope = function.__code__, function.__globals__
        self.names = list(_globals_read(function))
        self.values = [self.scope[name] for name in self.names]
        self.may_change = [value for value in self.values if not _is_fixed(value)]
        self.formulas: dict[Hashable, Formula] = {}


_traces: dict[int, _Traces] = {}
"""By the `id` of their code, which each keeps alive. Code from two files can compare equal."""


def formula_of(function: Callable[..., Any]) -> Formula:
    if type(function) is not FunctionType:
        return trace(function)
    traces, scope = _traces.get(id(function.__code__)), function.__globals__
    if traces is None or not all(map(is_, map(scope.get, traces.names), traces.values)):
        traces = _traces[id(function.__code__)] = _Traces(function)
    key = None
    if function.__closure__ or function.__defaults__ or traces.may_change:
        try:
            key = _key([*_enclosed(function), *traces.may_change], 0)
        except _Mutable:
            return trace(function)
    if (formula := traces.formulas.get(key)) is None:
        if len(traces.formulas) == _MAX_TRACES:
            traces.formulas.clear()
        formula = traces.formulas[key] = trace(function)
    return formula


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)


def _globals_read(function: FunctionType) -> set[str]:
    """The globals that a function names, itself or through the functions of its module."""
    scope, found, pending = function.__globals__, set[str](), [function]
    while pending:
        for name in (scope.keys() & _names_in(pending.pop().__code__)) - found:
            found.add(name)
            if type(scope[name]) is FunctionType and scope[name].__globals__ is scope:
                pending.append(scope[name])
    return found


def _enclosed(function: FunctionType) -> list[Any]:
    try:
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
    except ValueError:  # a variable that is not assigned yet
        raise _Mutable from None
    return [*cells, *(function.__defaults__ or ())]


def _is_fixed(value: Any) -> bool:
    if type(value) is FunctionType:
        return not value.__closure__
    if type(value) is tuple:
        return all(map(_is_fixed, value))
    return type(value) in _NUMBERS_AND_TEXT or isinstance(value, _IMMUTABLE)


def _key(value: Any, depth: int) -> Hashable:
    """What is equal only for values that give the same trace. 1, 1.0 and True do not."""
    kind: Any = type(value)
    if kind in _NUMBERS_AND_TEXT:
        return kind, value
    if depth == _MAX_DEPTH:  # as a recursive function encloses itself
        raise _Mutable
    if kind is tuple or kind is list:
        return tuple([_key(item, depth + 1) for item in value])
    if kind is FunctionType:
        read = [value.__globals__[name] for name in sorted(_globals_read(value))]
        data = [each for each in read if type(each) is not FunctionType]
        return value.__code__, _key([*_enclosed(value), *data], depth + 1)
    if isinstance(value, _IMMUTABLE):
        return kind, value
    raise _Mutable
