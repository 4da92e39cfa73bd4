"""Removing the symbols that nothing uses."""

from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp
from xdsl.rewriter import Rewriter

from edgeir.dialects.core.symbols import SymbolUses
from edgeir.passes import Pass, PassContext


@dataclass(frozen=True)
class SymbolDCE(Pass):
    """Erases the private functions that no public one needs."""

    name = "symbol-dce"
    anchor = ModuleOp.name

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        for symbol in shared.analysis(SymbolUses, op).unused():
            Rewriter.erase_op(symbol)
            shared.count("erased symbols")
