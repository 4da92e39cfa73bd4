"""Patterns in MLIR's PDL dialect, as mlir-pdll writes them."""

from collections.abc import Sequence
from dataclasses import dataclass

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.pdl import PatternOp
from xdsl.ir import Operation
from xdsl.pattern_rewriter import RewritePattern

from edgeir.dialects.core.diagnostics import did_you_mean, error, warn
from edgeir.dialects.core.text.definitions import read_definitions
from edgeir.passes.manager.base import PassContext
from edgeir.passes.rewrite.pattern_pass import PatternPass
from edgeir.passes.rewrite.pdl_pattern import pdl_pattern


@dataclass(frozen=True)
class ApplyPDL(PatternPass):
    """Applies PDL patterns, such as the output of `mlir-pdll -x mlir`, until none fits.

    A pattern without a name is called after its place among them: `pdl_0`, `pdl_1`, ...
    """

    name = "apply-pdl"
    anchor = ModuleOp.name

    pdl_file: str | None = None
    """The file of the patterns. By default they are those in the program itself."""

    def __post_init__(self) -> None:
        """The names of the patterns are known only once the pass runs."""

    def patterns_for(self, op: Operation, shared: PassContext) -> Sequence[RewritePattern]:
        holder = op if self.pdl_file is None else _read(self.pdl_file, shared.context)
        sources = [inner for inner in holder.walk() if isinstance(inner, PatternOp)]
        if not sources:
            warn(f"'{self.name}' finds no 'pdl.pattern'", self.pdl_file or op)
        names = [
            f"pdl_{index}" if source.sym_name is None else source.sym_name.data
            for index, source in enumerate(sources)
        ]
        for name in self.disable_patterns + self.enable_patterns:
            if name not in names:
                raise error(f"'{self.name}' has no pattern '{name}'{did_you_mean(name, names)}")
        return [pdl_pattern(*pair, shared.context) for pair in zip(sources, names, strict=True)]


def _read(path: str, context: Context) -> ModuleOp:
    if path.endswith(".pdll"):
        raise error("this is PDLL; compile it first: mlir-pdll -x mlir FILE -o FILE.mlir", path)
    return read_definitions(context, path)
