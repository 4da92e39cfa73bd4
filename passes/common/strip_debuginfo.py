"""Removing locations."""

from xdsl.dialects.builtin import UNKNOWN_LOC
from xdsl.ir import Operation

from edgeir.dialects.core.liveness import Liveness
from edgeir.dialects.core.symbols import SymbolUses
from edgeir.passes import Pass, PassContext


class StripDebugInfo(Pass):
    """Makes every location unknown. Only a model's inputs and outputs keep their names."""

    name = "strip-debuginfo"
    preserves = (Liveness, SymbolUses)

    def run(self, op: Operation, shared: PassContext) -> None:
        for inner in op.walk():
            inner.location = UNKNOWN_LOC
        for block in op.walk_blocks():
            for argument in block.args:
                argument.location = UNKNOWN_LOC
