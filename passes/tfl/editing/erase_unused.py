"""Erasing what a model no longer needs after a cut."""

from collections.abc import Sequence

from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.dialects.func import FuncOp
from xdsl.rewriter import Rewriter

from edgeir.dialects.core.symbols import SymbolUses, public_functions
from edgeir.dialects.tfl.flatbuffer import keys
from edgeir.dialects.tfl.ops.control_flow import CallOnceOp
from edgeir.passes.tfl.editing.boundary import Boundary
from edgeir.passes.tfl.editing.signature_order import set_signature_order, signatures_in_order
from edgeir.passes.tfl.editing.slicing import Slice
from edgeir.passes.tfl.editing.state import OPAQUE, StateUses


def erase_unused(module: ModuleOp, unwanted: Sequence[FuncOp]) -> None:
    """The `unwanted` public functions go too. One that an op calls stays, as a private one."""
    for function in unwanted:
        boundary = Boundary.of(function)
        function.sym_visibility, boundary.signatures = StringAttr("private"), []
        boundary.write()
    _trim_initializers(module)
    for symbol in SymbolUses(module).unused():
        Rewriter.erase_op(symbol)
    set_signature_order(module, [key for key, _ in signatures_in_order(module)])
    for key in (keys.ORPHAN_BUFFERS, keys.UNUSED_OPCODES):
        module.attributes.pop(key.name, None)


def _trim_initializers(module: ModuleOp) -> None:
    """Erase the first values of the variables and tables that nothing uses any more."""
    functions = public_functions(module)
    calls = [op for function in functions for op in function.body.ops if isinstance(op, CallOnceOp)]
    if not calls:
        return
    state, symbols = StateUses(module), SymbolUses(module)
    used = state.of_calls(functions)
    for call in calls:
        initializer = symbols.symbols[call.option("session_init_function")]
        assert isinstance(initializer, FuncOp)
        if len(initializer.body.blocks) == 1 and OPAQUE not in state.of(initializer):
            part = Slice(initializer, state, ())
            part.add_state(used)
            part.erase_the_rest()
            if len(initializer.body.ops) == 1:
                Rewriter.erase_op(call)
