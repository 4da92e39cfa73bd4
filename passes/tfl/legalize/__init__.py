"""`tfl-legalize`: replacing what a delegate or an NPU lacks. See docs/guides/legalize.md."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import Diagnostic, DiagnosticError, note, report
from edgeir.dialects.core.symbols import SymbolUses, entry_points
from edgeir.dialects.core.tolerance import Tolerance
from edgeir.dialects.tfl.targets import LITERT, Target, find_target
from edgeir.dialects.tfl.targets.operators import describe, operator_named
from edgeir.dialects.tfl.versions import forget_stored_version
from edgeir.passes import (
    ConversionTarget,
    Instrumentation,
    Pass,
    PassContext,
    apply_conversion,
    require,
)
from edgeir.passes.common.dce import DCE
from edgeir.passes.manager.instrumentation import ProposedRewrite
from edgeir.passes.numerics.correspondence import Call, Correspondence, Incomparable, Original
from edgeir.passes.rewrite.conversion import Refusals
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
    weights,
)
from edgeir.passes.tfl.legalize.illegal_ops import high_ranks_at_edges, leftovers, other_lstms
from edgeir.passes.tfl.legalize.state import STATE_OPERATORS, Variables

_ROUNDING_GROWS = (
    "replacements round differently, so only each of them is compared with the op it replaces, "
    "by --verify-numerics"
)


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
    """`litert`, `xnnpack`, `micro`, `gpu`, or a TOML file with what may stay."""
    partial: bool = False
    """Whether what cannot be replaced stays, with a warning."""
    stateless: bool = False
    """Whether an unrolled LSTM starts from zero in every call, and so needs no variables."""

    def __post_init__(self) -> None:
        if not self.avoid and self.max_rank is None and self.target is None:
            raise ValueError(f"'{self.name}' needs one of the options avoid, max-rank and target")
        for name in self.avoid:
            operator_named(name)
        if self.max_rank is not None and self.max_rank < 1:
            raise ValueError(f"'max-rank' must be at least 1, not {self.max_rank}")

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        target = self._target()
        for inner in filter(target.exceeds_version, op.walk()):
            forget_stored_version(inner)
        for warning in other_lstms(op, target):
            report(warning)
        unused = SymbolUses(op).unused()
        variables = Variables(op, target, are_lasting=not self.stateless)
        rewrites = _Rewrites(shared)
        unconverted: dict[Operation, Refusals] = {}
        apply_conversion(
            op,
            ConversionTarget(
                dynamic={Operation: lambda inner: not target.objections(inner)},
                objection=partial(
                    _objection, target.also_taking(STATE_OPERATORS) if self.stateless else target
                ),
            ),
            _patterns(op, target, variables),
            all_or_nothing=True,
            unconverted=unconverted,  # they are judged at the end, when they may be dead
            instrumentations=[*shared.instrumentations, rewrites],
        )
        composites.erase_unused_functions(op, kept=unused)
        has_dropped_state = variables.finish()
        DCE().run(op, shared)

        for function in entry_points(op).values():
            if rewrites.has_rounded:
                shared.expect(function, Incomparable(_ROUNDING_GROWS))
            elif has_dropped_state:
                shared.expect(function, _FirstCall())
        for warning in high_ranks_at_edges(op, target):
            report(warning)
        self._list(list(leftovers(op, target, unconverted)))

    def _list(self, errors: Sequence[Diagnostic]) -> None:
        if errors and not self.partial:
            hint = note(f"with the option 'partial', '{self.name}' leaves such ops and goes on")
            raise DiagnosticError(*errors, hint)
        for error in errors:
            report(replace(error, severity="warning"))

    def _target(self) -> Target:
        target = Target() if self.target is None else find_target(self.target)
        if target.takes_everything and not self.avoid and self.max_rank is None:
            message = "this target rules nothing out, so nothing would be checked"
            raise DiagnosticError(Diagnostic(message, self.target))
        avoid = target.avoid | set(map(operator_named, self.avoid))
        return replace(target, avoid=avoid, max_rank=self.max_rank or target.max_rank)


def _patterns(module: ModuleOp, target: Target, variables: Variables) -> list[Pattern]:
    return [
        *ranks.patterns(target),
        composites.inline_composite.bind(SymbolUses(module).symbols),
        lstm.unroll_lstm.bind(variables),
        lstm.unroll_bidirectional_lstm.bind(variables),
        *movement.PATTERNS,
        *gathers.PATTERNS,
        *(each.bind(target) for each in matmuls.PATTERNS),
        *floats.PATTERNS,
        *quantized.PATTERNS,
        *weights.PATTERNS,
    ]


def _objection(target: Target, new: Operation, replaced: Operation) -> str | None:
    # A reshape joins new ops to neighbours of a high rank, and goes when they are replaced too.
    objections = target.objections(new, to_rank=not isinstance(new, tfl.ReshapeOp))
    if not objections and type(new) is not type(replaced):
        objections = tuple(f"LiteRT does not run, as it {why}" for why in LITERT.objections(new))
    return f"it needs {describe(new)}, which {' and '.join(objections)}" if objections else None


@dataclass
class _Rewrites(Instrumentation):
    """Keeps control dependencies, and tells the numeric check how far replacements round."""

    shared: PassContext
    has_rounded: bool = False

    def check_rewrite(self, rewrite: ProposedRewrite) -> None:
        is_held = any(isinstance(op.parent_op(), tfl.ControlNodeOp) for op in rewrite.old_ops)
        require(not is_held, "a control dependency holds it in place")
        if rewrite.steps:
            self.has_rounded = True
            self.shared.tolerate(Tolerance(steps=int(rewrite.steps)))


class _FirstCall(Correspondence):
    """Without its state, a model gives only at first what it gave."""

    def calls(self, original: Original, changed: FuncOp) -> Sequence[Call]:
        return original.trials[:1]
