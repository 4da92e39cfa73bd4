"""Kernels: what ops compute.

A kernel has two phases. It is configured once for an op, which is when it looks at types, options
and constant operands; that gives the function that executes on arrays.
"""

import inspect
from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar

from xdsl.ir import Operation

from edgeir.dialects.core.diagnostics import is_plugin
from edgeir.dialects.core.evaluation.plugin_kernels import blaming_kernel, checked
from edgeir.dialects.core.ops import TensorOp, annotated_ops

Execute = Callable[..., Any]
"""Takes an array for each operand, None for a `none`. Gives an array, or a sequence of them.

Quantised tensors are arrays of their stored integers. It changes no operand but a variable, and
raises `ValueError` for data that it cannot take, such as an index that is out of range.
"""
Configure = TypeVar("Configure", bound=Callable[..., Execute])


class Unsupported(Exception):
    """Raised while configuring: the kernel does not cover these types or options."""


_kernels: dict[type, Callable[[Any, Any], Execute]] = {}


def kernel(configure: Configure) -> Configure:
    """Register `configure(op)` for the op classes, or base classes, that `op` is annotated with.

    A kernel that calls functions or shares state takes the `Evaluator` as a second parameter.
    """
    takes_evaluator = len(inspect.signature(configure).parameters) > 1

    def plain(op: Operation, evaluator: Any) -> Execute:
        return configure(op, evaluator) if takes_evaluator else configure(op)

    def watched(op: Operation, evaluator: Any) -> Execute:
        with blaming_kernel(op, but_for=Unsupported):
            return checked(op, plain(op, evaluator))

    for op_class in annotated_ops(configure):
        _kernels[op_class] = watched if is_plugin(configure) else plain
    return configure


def find_kernel(op: Operation) -> Callable[[Any, Any], Execute] | None:
    if isinstance(op, TensorOp) and op.KERNELS:
        import_module(op.KERNELS)
    return next((_kernels[base] for base in type(op).__mro__ if base in _kernels), None)
