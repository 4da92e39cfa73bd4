"""`tfl-check-target`: whether a runtime takes a model."""

from collections.abc import Iterator
from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp

from edgeir.dialects.core.diagnostics import Diagnostic, DiagnosticError, error, note, op_position
from edgeir.dialects.tfl.targets import Target, find_target
from edgeir.passes import Pass, PassContext


@dataclass(frozen=True)
class CheckTarget(Pass):
    """Lists each op that a runtime does not run or computes wrongly, and fails if there is one."""

    name = "tfl-check-target"
    anchor = ModuleOp.name
    read_only = True

    target: str
    """`litert`, `xnnpack`, `micro`, `gpu`, or a TOML file."""

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        target = find_target(self.target)
        if target.takes_everything:
            raise error("this target rules nothing out, so nothing would be checked", self.target)
        if errors := list(_errors(op, target)):
            raise DiagnosticError(*errors, *_fallback(op, target))


def _errors(module: ModuleOp, target: Target) -> Iterator[Diagnostic]:
    return (Diagnostic(why, op_position(op)) for op, why in target.misfits(module).items())


def _fallback(module: ModuleOp, target: Target) -> Iterator[Diagnostic]:
    if target.is_delegate and not target.fits(module):
        count = len(target.partitions(module))
        partitions = f"{count} partition{'s' * (count != 1)}"
        yield note(f"ops that do not fit fall back to the CPU, and {target.name} gets {partitions}")
