"""No pipeline leaves behind a graph of its own making that LiteRT computes wrongly."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from xdsl.ir import Attribute, Operation

from edgeir.dialects.core.diagnostics import Diagnostic, DiagnosticError, note, op_position
from edgeir.passes.manager.pipeline import Step
from edgeir.passes.manager.pipeline_parser import parse_pipeline

if TYPE_CHECKING:
    from edgeir.dialects.tfl.targets import Hazard

# A pass before it may have been asked to remove the transposes.
_MEND = "tfl-avoid-hazards{new-transposes=false}"


class HazardWatch:
    """Tells the hazards that passes make from those that the module came with."""

    def __init__(self, module: Operation) -> None:
        self._module = module
        self._given = set(map(_identity, _hazards(module)))

    def mend(self, run: Callable[[Step], None]) -> None:
        """Run the pass that rewrites hazards if there is a new one, and fail if one stays."""
        if not self._new():
            return
        run(*parse_pipeline(_MEND).steps)
        # An op that a pass has only rebuilt keeps the hazard that it came with.
        added = Counter(hazard.message for hazard in _hazards(self._module))
        added -= Counter(message for _, message, _ in self._given)
        why = (note("the passes made this graph, and no exact rewrite avoids it"),)
        if left := [new for new in self._new() if new.message in added]:
            raise DiagnosticError(
                *(Diagnostic(x.message, op_position(x.op), notes=why) for x in left)
            )

    def _new(self) -> list[Hazard]:
        return [each for each in _hazards(self._module) if _identity(each) not in self._given]


def _identity(hazard: Hazard) -> tuple[Operation, str, tuple[Attribute, ...]]:
    """With other sizes it is a new hazard, as the old one may have spared the sizes in use."""
    return hazard.op, hazard.message, tuple(hazard.op.operand_types)


def _hazards(module: Operation) -> list[Hazard]:
    if not any(op.name.startswith("tfl.") for op in module.walk()):
        return []
    from edgeir.dialects.tfl.targets import find_hazards  # loads the dialect

    return find_hazards(module)
