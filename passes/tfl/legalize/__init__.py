"""`tfl-legalize`: replacing what a delegate or an NPU lacks. docs/legalize.md lists the forms."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import (
    Diagnostic,
    DiagnosticError,
    note,
    op_position,
    report,
)
from edgeir.passes import ConversionTarget, Pass, PassContext, apply_conversion
from edgeir.passes.common.dce import DCE
from edgeir.passes.common.symbols import SymbolUses
from edgeir.passes.numerics.baseline import entry_points
from edgeir.passes.rewrite.pattern import Pattern
from edgeir.passes.tfl.legalize import (
    composites,
    floats,
    gathers,
    lstm,
    matmuls,
    movement,
    quantized,
    ranks,
)
from edgeir.passes.tfl.legalize.expansion import Expander
from edgeir.passes.tfl.legalize.operators import describe, forget_stored_version, operator_named
from edgeir.passes.tfl.legalize.state import Variables
from edgeir.passes.tfl.legalize.target import Target, read_target


@dataclass(frozen=True)
class Legalize(Pass):
    """Replaces operators, operator versions and ranks that a delegate or an NPU lacks.

    What cannot be replaced is an error, with its location and the reason.
    """

    name = "tfl-legalize"
    anchor = ModuleOp.name

    avoid: tuple[str, ...] = ()
    """Operators to replace, such as `gelu`, `tfl.gelu` or `GELU`."""
    max_rank: int | None = None
    """The highest rank that a tensor may have. It outranks the target's."""
    target: str | None = None
    """A TOML file with the allowed operators, versions and rank."""
    partial: bool = False
    """Whether what cannot be replaced stays, with a warning."""
    stateless: bool = False
    """Whether an unrolled LSTM starts from zero in every call, and so needs no variables."""

    def __post_init__(self) -> None:
        for name in self.avoid:
            operator_named(name)
        if self.max_rank is not None and self.max_rank < 1:
            raise ValueError(f"'max-rank' must be at least 1, not {self.max_rank}")

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        target, variables = self._target(), Variables(op, self.stateless)
        for inner in filter(target.exceeds_version, op.walk()):
            forget_stored_version(inner)
        unused = SymbolUses(op).unused()
        expander = Expander(target, _patterns(op, target, variables))
        apply_conversion(
            op,
            _BestEffort(target=target),
            expander.complete_patterns(),
            instrumentations=shared.instrumentations,
        )
        composites.erase_unused_functions(op, kept=unused)
        DCE().run(op, shared)
        variables.add_initializers()

        for warning in _high_ranks_at_edges(op, target):
            report(warning)
        leftovers = list(_leftovers(op, expander))
        if leftovers and not self.partial:
            hint = note(f"with the option 'partial', '{self.name}' leaves such ops and goes on")
            raise DiagnosticError(*leftovers, hint)
        for leftover in leftovers:
            report(replace(leftover, severity="warning"))

    def _target(self) -> Target:
        target = Target() if self.target is None else read_target(self.target)
        avoid = target.avoid | set(map(operator_named, self.avoid))
        return replace(target, avoid=avoid, max_rank=self.max_rank or target.max_rank)


def _patterns(module: ModuleOp, target: Target, variables: Variables) -> list[Pattern]:
    return [
        *ranks.patterns(target),
        *composites.patterns(module),
        *lstm.patterns(variables),
        *movement.PATTERNS,
        *gathers.PATTERNS,
        *matmuls.PATTERNS,
        *floats.PATTERNS,
        *quantized.PATTERNS,
    ]


@dataclass(frozen=True)
class _BestEffort(ConversionTarget):
    """Calls no op illegal: one that stays is judged at the end, when it may have become dead."""

    target: Target = field(default_factory=Target)

    def legality(self, op: Operation) -> bool | None:
        return None if self.target.objections(op) else True


def _leftovers(module: ModuleOp, expander: Expander) -> Iterator[Diagnostic]:
    for op in module.walk():
        # The op or the interface that a reshape serves is to blame for its rank.
        is_joint = isinstance(op, tfl.ReshapeOp) and not (
            isinstance(op.input.owner, tfl.ReshapeOp) and expander.target.is_too_high(op.input)
        )
        if objections := expander.target.objections(op, to_rank=not is_joint):
            subject = f"cannot replace {describe(op)}, which {' and '.join(objections)}"
            yield _explained(subject, op, expander.refusals.get(op, {}))


def _explained(subject: str, op: Operation, refusals: Mapping[str, str]) -> Diagnostic:
    reasons = list(dict.fromkeys(refusals.values())) or ["no replacement is known for it"]
    if len(reasons) == 1:
        return Diagnostic(f"{subject}: {reasons[0]}", op_position(op))
    notes = (note(f"pattern '{name}' declined: {why}") for name, why in refusals.items())
    return Diagnostic(subject, op_position(op), notes=tuple(notes))


def _high_ranks_at_edges(module: ModuleOp, target: Target) -> Iterator[Diagnostic]:
    for name, function in entry_points(module).items():
        signature = function.function_type
        for side, types in (("input", signature.inputs), ("result", signature.outputs)):
            for index, type in enumerate(types):
                if target.is_too_high(type):
                    message = f"{side} #{index} of @{name} keeps its rank, as callers rely on it"
                    yield Diagnostic(message, op_position(function), "warning")
