"""Watching a plugin's kernel, so that its faults are not blamed on the patterns around it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from xdsl.ir import Operation, SSAValue

from edgeir.dialects.core.diagnostics import (
    DiagnosticError,
    describe_crash,
    op_error,
    traceback_note,
)
from edgeir.dialects.core.elements import dtype_of
from edgeir.dialects.core.shapes import compatible, element_of, is_tensor, shape_of


@contextmanager
def blaming_kernel(op: Operation, *, but_for: type[Exception]) -> Iterator[None]:
    try:
        yield
    except (DiagnosticError, but_for):
        raise
    except Exception as crash:
        message = f"has a kernel that {describe_crash(crash)}"
        raise op_error(op, message, traceback_note(crash)) from crash


def checked(op: Operation, execute: Callable[..., Any]) -> Callable[..., Any]:
    """The kernel, with a check of its results against the op's types."""

    def run(*operands: Any) -> Any:
        with blaming_kernel(op, but_for=ValueError):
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
