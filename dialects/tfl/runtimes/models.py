"""A function as a model that a runtime can call."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO

from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.dialects.func import FuncOp

from edgeir.dialects.core.diagnostics import collect_diagnostics, error, op_error
from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.symbols import entry_function, is_public, symbol_name
from edgeir.dialects.tfl.runtimes.runtime import Runtime, RuntimeFailure


def to_model(function: FuncOp) -> bytes:
    """The .tflite file of the function's verified module, with the function as first subgraph.

    Micro can call no other subgraph, and LiteRT only those that have a signature.
    """
    from edgeir.dialects.tfl.flatbuffer import export_model  # loads the schema

    module = function.parent_op()
    if not isinstance(module, ModuleOp):
        raise op_error(function, "cannot be exported: it is not in a module")
    if not is_public(function) or function is not entry_function(module):
        module = module.clone()
        for op in module.ops:
            if isinstance(op, FuncOp):
                is_chosen = symbol_name(op) == symbol_name(function)
                op.sym_visibility = None if is_chosen else StringAttr("private")
    with collect_diagnostics():  # Warnings are for a file that is kept.
        export_model(module, stream := BytesIO())
    return stream.getvalue()


def run_function(runtime: Runtime, function: FuncOp, inputs: Sequence[Array]) -> list[Array]:
    """The outputs of one call."""
    with failing_at(function):
        return runtime.run(to_model(function), [inputs])[0]


@contextmanager
def failing_at(function: FuncOp) -> Iterator[None]:
    """Give a position to a failure of the runtime, which knows only the model's bytes."""
    try:
        yield
    except RuntimeFailure as failure:
        raise error(failure.diagnostics[0].message, function) from None
