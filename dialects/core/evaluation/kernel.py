"""Kernels: what ops compute.

A kernel has two phases. It is configured once for an op, when it looks at types, properties
and constant operands; that gives the function that executes on arrays.
"""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, TypeVar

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


_kernels: dict[type, Callable[[Any, Any], Execute]] = {}


def kernel(configure: Configure) -> Configure:
    """Register `configure(op)` for the op classes, or base classes, that `op` is annotated with.

    A kernel that calls functions or shares state takes the `Evaluator` as a second parameter.
    """
    takes_evaluator = len(inspect.signature(configure).parameters) > 1

    def plain(op: Operation, evaluator: Any) -> Execute:
        return configure(op, evaluator) if takes_evaluator else configure(op)

    def watched(op: Operation, evaluator: Any) -> Execute:
        with _blaming_kernel(op, but_for=Unsupported):
            return _checked(op, plain(op, evaluator))

    for op_class in annotated_ops(configure):
        _kernels[op_class] = watched if is_plugin(configure) else plain
    return configure


def find_kernel(op: Operation) -> Callable[[Any, Any], Execute] | None:
    if isinstance(op, TensorOp) and op.KERNELS:
        import_module(op.KERNELS)
    return next((_kernels[base] for base in type(op).__mro__ if base in _kernels), None)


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
