"""What TFLite Micro needs of a model as a whole."""

from collections.abc import Iterator

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation

from edgeir.dialects.core.bookkeeping import OFFSET_BUFFERS
from edgeir.dialects.core.diagnostics import Diagnostic, note, op_position
from edgeir.dialects.tfl.targets import MICRO


def store_weights_inline(module: ModuleOp) -> None:
    """Micro finds no buffer that is stored by offset, and computes with garbage."""
    module.attributes.pop(OFFSET_BUFFERS, None)


def unloadable(module: ModuleOp) -> dict[Operation, Diagnostic]:
    """An error for each op that Micro has a kernel for, but not where the op stands."""
    return {x.op: Diagnostic(x.message, op_position(x.op)) for x in MICRO.hazards(module)}


def lost_on_micro(module: ModuleOp) -> Iterator[Diagnostic]:
    """A warning at the first op that Micro does not run."""
    for op in module.walk():
        if why := MICRO.why_not(op):
            message = f"the model no longer runs on TFLite Micro, as {why}"
            hint = note("'target=micro' keeps to what Micro runs, and 'target=litert' ignores it")
            yield Diagnostic(message, op_position(op), "warning", notes=(hint,))
            return
