"""What TFLite Micro needs of a model as a whole."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import TensorOp, shape_of, static_shape
from edgeir.dialects.core.bookkeeping import (
    DEFAULT_SHAPE,
    OFFSET_BUFFERS,
    set_tensor_metadata,
    stored_sizes,
    tensor_metadata,
)
from edgeir.dialects.core.constraints import I64_ARRAY
from edgeir.dialects.core.diagnostics import Diagnostic, note, op_position
from edgeir.dialects.core.ops import specialize
from edgeir.dialects.core.symbols import entry_points
from edgeir.dialects.tfl.targets import MICRO


def store_weights_inline(module: ModuleOp) -> None:
    """Micro finds no buffer that is stored by offset, and computes with garbage."""
    module.attributes.pop(OFFSET_BUFFERS, None)


def store_default_sizes(ops: Iterable[Operation]) -> None:
    """Micro infers no shapes, so a new dynamic tensor must be stored with its true sizes."""
    for op in ops:
        if not isinstance(op, TensorOp) or all(None not in (shape_of(x) or ()) for x in op.results):
            continue
        operands = [stored_sizes(x) if None in (shape_of(x) or ()) else x for x in op.operands]
        with suppress(VerifyException):  # The file's sizes may contradict each other.
            shapes = map(static_shape, specialize(op, operands).infer_shapes() or ())
            for result, sizes in zip(op.results, shapes, strict=False):
                if sizes is not None and sizes != stored_sizes(result):
                    default = {DEFAULT_SHAPE: I64_ARRAY.encode(sizes)}
                    set_tensor_metadata(result, {**tensor_metadata(result), **default})


def uncalled_functions(module: ModuleOp) -> Iterator[Diagnostic]:
    """Micro plans no memory for them, and crashes if an op there needs some, as `sum` does."""
    for name, function in list(entry_points(module).items())[1:]:
        message = f"TFLite Micro never runs @{name}, and can crash on loading it"
        yield Diagnostic(message, op_position(function), "warning")


def lost_on_micro(module: ModuleOp) -> Iterator[Diagnostic]:
    """A warning at the first op that Micro does not run."""
    for op in module.walk():
        if why := MICRO.why_not(op):
            message = f"the model no longer runs on TFLite Micro, as {why}"
            hint = note("'target=micro' keeps to what Micro runs, and 'target=litert' ignores it")
            yield Diagnostic(message, op_position(op), "warning", notes=(hint,))
            return
