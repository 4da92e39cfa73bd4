"""What the commands that run programs share: finding the function, and recording a call."""

import sys
from argparse import Namespace
from collections.abc import Callable, Mapping
from os import PathLike
from typing import Any

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import OpResult, SSAValue

from edgeir.dialects.core import AffineQuantizedType, Array, DiagnosticError, dtype_of, element_of
from edgeir.dialects.core.diagnostics import did_you_mean, error, note
from edgeir.dialects.core.symbols import entry_function
from edgeir.dialects.tfl.interface import signatures
from edgeir.tools.cli.plugins import load_plugin
from edgeir.tools.files import load

Program = ModuleOp | str | PathLike[str]
"""A module, or the path of a file that holds one."""


def exit_status(job: Callable[[Namespace], int], flags: Namespace, on_error: int = 1) -> int:
    """Load the plugins and do the job, with a message in place of a `DiagnosticError`."""
    try:
        for plugin in flags.load:
            load_plugin(plugin)
        return job(flags)
    except DiagnosticError as failure:
        print(failure, file=sys.stderr)
        return on_error


def find_function(program: Program, name: str | None = None) -> FuncOp:
    """The function with this signature key or name, or the one that a model runs by default."""
    if not isinstance(program, ModuleOp):
        program = load(program)
    if name is None:
        return entry_function(program)
    functions = [op for op in program.ops if isinstance(op, FuncOp)]
    known = {function.sym_name.data: function for function in functions}
    known |= {s.key: function for function in functions for s in signatures(function)}
    if (function := known.get(name) or known.get(name.removeprefix("@"))) is None:
        message = f"there is no function or signature '{name}'{did_you_mean(name, known)}"
        raise error(message, program, note(f"there are: {', '.join(known) or 'none'}"))
    return function


def computed_tensors(record: Mapping[SSAValue, Any]) -> dict[OpResult, Array]:
    """The tensors that ops computed from others, among the values that an evaluator recorded."""
    return {
        value: array
        for value, array in record.items()
        if isinstance(value, OpResult) and value.op.operands and _holds_data(value)
    }


def _holds_data(value: SSAValue) -> bool:
    """A `none`, a token or the handle of a resource does not."""
    try:
        dtype_of(element_of(value))
    except ValueError:
        return False
    return True


def brief_type(value: SSAValue, array: Array) -> str:
    """A type such as `float32[1, 10]`. A `q` stands for the scales, which may be thousands."""
    prefix = "q" if isinstance(element_of(value), AffineQuantizedType) else ""
    return f"{prefix}{'string' if array.dtype.kind == 'O' else array.dtype}{list(array.shape)}"
