"""Dead code elimination, of ops and of symbols."""

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation
from xdsl.rewriter import Rewriter

from edgeir.dialects.core.symbols import SymbolUses
from edgeir.passes import Pass, PassContext
from edgeir.passes.rewrite.effects import is_dead


class DCE(Pass):
    """Erases ops whose results are unused and that write no state."""

    name = "dce"

    def run(self, op: Operation, shared: PassContext) -> None:
        # Backwards, so that a whole dead chain goes in one sweep.
        for inner in list(op.walk(reverse=True, region_first=True)):
            if inner is not op and is_dead(inner):
                Rewriter.erase_op(inner)
                shared.count("erased ops")


class SymbolDCE(Pass):
    """Erases the private functions that no public one needs."""

    name = "symbol-dce"
    anchor = ModuleOp.name

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        for symbol in shared.analysis(SymbolUses, op).unused():
            Rewriter.erase_op(symbol)
            shared.count("erased symbols")
