"""Kernels: what ops compute.

A kernel has two phases. It is configured once for an op, when it looks at types, properties
and constant operands; that gives the function that executes on arrays.
"""

import inspect
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from itertools import product
from typing import Any, TypeVar, cast, overload

import numpy as np
from xdsl.ir import Operation, SSAValue

from edgeir.dialects.core.diagnostics import (
    DiagnosticError,
    describe_crash,
    is_plugin,
    op_error,
    traceback_note,
)
from edgeir.dialects.core.elements import dtype_of
from edgeir.dialects.core.ops import TensorOp, annotated_ops
from edgeir.dialects.core.shapes import compatible, element_of, is_tensor, shape_of

Execute = Callable[..., Any]
"""Takes an array for each operand, None for a `none`. Gives an array, or a sequence of them.

Quantised tensors are arrays of their stored integers. It changes no operand but a variable, and
raises `ValueError` for data that it cannot take, such as an index that is out of range.
"""
Configure = TypeVar("Configure", bound=Callable[..., Execute])


class Unsupported(Exception):
    """Raised while configuring: the kernel does not cover these types or properties."""


_Kernel = Callable[[Any, Any], Execute]
_kernels: dict[type, _Kernel] = {}
_plugin_kernels: dict[type, list[_Kernel]] = {}
"""These come before the built-in ones, the newest first, whichever was imported first."""
_Context = Callable[[Any, Any], object]
_stated_contexts: dict[Callable[..., Execute], _Context] = {}
_contexts: dict[_Kernel | None, _Context] = {}
"""For the built-in kernels that see no further than their op, its constants and this."""


@overload
def kernel(configure: Configure) -> Configure: ...
@overload
def kernel(**properties: Any) -> Callable[[Configure], Configure]: ...
def kernel(configure: Any = None, **properties: Any) -> Any:
    """Register `configure(op)` for the op classes, or base classes, that `op` is annotated with.

    A kernel that calls functions or shares state takes the `Evaluator` as a second parameter.
    `@kernel(custom_code="Mine")` is for only the ops with these properties. A plugin's kernel
    leaves the other ops, and those for which it raises `Unsupported`, to the next kernel.
    """
    if configure is None:
        return partial(kernel, **properties)
    classes = annotated_ops(configure)
    for op_class, name in product(classes, properties):
        if not issubclass(op_class, TensorOp) or not hasattr(op_class, name):
            raise TypeError(f"{op_class.__name__} has no property '{name}'")
    takes_evaluator = len(inspect.signature(configure).parameters) > 1

    def plain(op: Operation, evaluator: Any) -> Execute:
        if any(cast(TensorOp, op).option(name) != value for name, value in properties.items()):
            raise Unsupported("")
        execute: Execute = configure(op, evaluator) if takes_evaluator else configure(op)
        return execute

    def watched(op: Operation, evaluator: Any) -> Execute:
        with _blaming_kernel(op, but_for=Unsupported):
            return _checked(op, plain(op, evaluator))

    for op_class in classes:
        if is_plugin(configure):
            _plugin_kernels.setdefault(op_class, []).insert(0, watched)
        else:
            _kernels[op_class] = plain
    if not takes_evaluator or configure in _stated_contexts:
        _contexts[plain] = _stated_contexts.get(configure, lambda op, evaluator: None)
    return configure


def depends_on(context: _Context) -> Callable[[Configure], Configure]:
    """State that a kernel takes the evaluator only to ask `context(op, evaluator)`.

    The kernel is then reused for as long as that gives the same object.
    """

    def decorate(configure: Configure) -> Configure:
        _stated_contexts[configure] = context
        return configure

    return decorate


def kernel_context(op: Operation, evaluator: Any) -> tuple[object, ...] | None:
    """What configures the op, beside itself and its constants; None if it may be anything."""
    context = _contexts.get(found := find_kernel(op))
    return context and (found, context(op, evaluator))


def find_kernel(op: Operation) -> _Kernel | None:
    if isinstance(op, TensorOp) and op.KERNELS:
        import_module(op.KERNELS)
    found: list[_Kernel] = []
    for base in type(op).__mro__:
        found += _plugin_kernels.get(base, ())
        if base in _kernels:
            found.append(_kernels[base])
            break
    return partial(_first_that_covers, found) if len(found) > 1 else next(iter(found), None)


def has_plugin_kernel(op: Operation) -> bool:
    return not _plugin_kernels.keys().isdisjoint(type(op).__mro__)


def _first_that_covers(kernels: Sequence[_Kernel], op: Operation, evaluator: Any) -> Execute:
    reasons = []
    for configure in kernels:
        try:
            return configure(op, evaluator)
        except Unsupported as reason:
            reasons.append(str(reason))
    raise Unsupported(next(filter(None, reasons), ""))


@contextmanager
def _blaming_kernel(op: Operation, *, but_for: type[Exception]) -> Iterator[None]:
    """Keep the faults of a plugin's kernel from being blamed on the patterns around it."""
    try:
        yield
    except (DiagnosticError, but_for):
        raise
    except Exception as crash:
        message = f"has a kernel that {describe_crash(crash)}"
        raise op_error(op, message, traceback_note(crash)) from crash


def _checked(op: Operation, execute: Execute) -> Execute:
    """The kernel, with a check of its results against the op's types."""

    def run(*operands: Any) -> Any:
        with _blaming_kernel(op, but_for=ValueError):
            returned = execute(*operands)
        results = returned if isinstance(returned, (list, tuple)) else [returned]
        if op.results and all(map(is_tensor, op.result_types)):
            if len(results) != len(op.results):
                raise op_error(op, f"has a kernel that gives {len(results)} results")
            for value, result in zip(op.results, results, strict=True):
                _check_result(op, value, np.asarray(result))
        return returned

    return run


def _check_result(op: Operation, value: SSAValue, array: np.ndarray[Any, Any]) -> None:
    if array.dtype != dtype_of(element_of(value)) or not compatible(array.shape, shape_of(value)):
        given = f"{array.dtype}{list(array.shape)}"
        raise op_error(op, f"has a kernel that gives {given} for a result of type {value.type}")
