"""The pass `tfl-legalize`, which picks the patterns for a target and applies them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import Diagnostic, DiagnosticError, note, report
from edgeir.dialects.core.symbols import SymbolUses, entry_points
from edgeir.dialects.core.tolerance import Tolerance
from edgeir.dialects.tfl.targets import BUILT_IN, LITERT, MICRO, Target, find_target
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
from edgeir.passes.tfl.default_sizes import store_default_sizes
from edgeir.passes.tfl.legalize import (
    activations,
    composites,
    custom,
    floats,
    gathers,
    input_counts,
    lstm,
    matmuls,
    micro,
    movement,
    quantized,
    ranks,
    selects,
    weights,
)
from edgeir.passes.tfl.legalize.illegal_ops import (
    fallbacks,
    high_io_ranks,
    other_lstms,
    unsupported,
)
from edgeir.passes.tfl.legalize.state import STATE_OPERATORS, Variables

_ROUNDING_GROWS = (
    "replacements round differently, so only each of them is compared with the op it replaces, "
    "by --verify-numerics"
)


@dataclass(frozen=True)
class Legalize(Pass):
    """Replaces operators, operator versions and ranks that a delegate or an NPU lacks.

    What cannot be replaced is an error, with its location and the reason. What only a delegate
    lacks stays on the CPU, with a warning.
    """

    name = "tfl-legalize"
    anchor = ModuleOp.name

    avoid: tuple[str, ...] = ()
    """Operators to replace, such as `gelu`, `tfl.gelu` or `GELU`."""
    max_rank: int | None = None
    """The highest rank that a tensor may have. It outranks a target file's."""
    target: str | None = None
    """`litert`, `xnnpack`, `micro`, `gpu`, or a TOML file with what may stay."""
    partial: bool = False
    """Whether what cannot be replaced stays, with a warning."""
    stateless: bool = False
    """Whether an unrolled LSTM starts from zero in every call, and so needs no variables."""
    inline: tuple[str, ...] = ()
    """Composites to replace by their decompositions, by name, such as `odml.rms_norm`."""

    def __post_init__(self) -> None:
        if not (self.avoid or self.inline) and self.max_rank is None and self.target is None:
            options = "avoid, inline, max-rank and target"
            raise ValueError(f"'{self.name}' needs one of the options {options}")
        for name in self.avoid:
            operator_named(name)
        if self.max_rank is not None and self.max_rank < 1:
            raise ValueError(f"'max-rank' must be at least 1, not {self.max_rank}")

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        stated = Target() if self.target is None else find_target(self.target)
        if stated.takes_everything and not (self.avoid or self.inline) and self.max_rank is None:
            message = "this target rules nothing out, so nothing would be checked"
            raise DiagnosticError(Diagnostic(message, self.target))
        target = self._narrowed(stated)
        keeps_micro = self.target is None and MICRO.fits(op)
        for inner in filter(target.exceeds_version, op.walk()):
            forget_stored_version(inner)
        for warning in chain(other_lstms(op, target), composites.misspelt(op, self.inline)):
            report(warning)
        original = set(op.walk())
        unused = SymbolUses(op).unused()
        variables = Variables(op, target, are_lasting=not self.stateless)
        rewrites = _Rewrites(shared, partial(self._may_fall_back, target))
        refusals = self._convert(op, target, _patterns(op, target, variables), rewrites)
        composites.erase_unused_functions(op, kept=unused)
        has_dropped_state = variables.finish()
        DCE().run(op, shared)
        if keeps_micro and not MICRO.fits(op):
            self._keep_micro(op, rewrites)
        if keeps_micro or target.extends is MICRO:
            store_default_sizes(inner for inner in op.walk() if inner not in original)
        if target.extends is MICRO:
            micro.store_weights_inline(op)

        for function in entry_points(op).values():
            if rewrites.has_rounded:
                shared.expect(function, Incomparable(_ROUNDING_GROWS))
            elif has_dropped_state:
                shared.expect(function, _FirstCall())
        for warning in chain(
            high_io_ranks(op, target),
            micro.lost_on_micro(op) if keeps_micro else (),
        ):
            report(warning)
        unloadable = micro.unloadable(op) if target.extends is MICRO else {}
        self._list(unloadable | unsupported(op, target, refusals), target)

    def _narrowed(self, target: Target) -> Target:
        """The target with the options applied. They cannot raise the rank that a runtime takes."""
        runtime = target.extends or (target if target in BUILT_IN.values() else None)
        ranks = self.max_rank or target.max_rank, runtime.max_rank if runtime else None
        return replace(
            target,
            extends=runtime,
            avoid=target.avoid | set(map(operator_named, self.avoid)),
            conditions=(*target.conditions, *composites.none_named(self.inline)),
            max_rank=min(filter(None, ranks), default=None),
        )

    def _convert(
        self, module: ModuleOp, target: Target, patterns: Sequence[Pattern], rewrites: "_Rewrites"
    ) -> dict[Operation, Refusals]:
        """Replace what can be. What stays is judged at the end, when it may be dead."""
        for_new_ops = target.also_taking(STATE_OPERATORS) if self.stateless else target
        unconverted: dict[Operation, Refusals] = {}
        apply_conversion(
            module,
            ConversionTarget(
                dynamic={Operation: lambda op: not target.objections(op)},
                objection=partial(_objection, for_new_ops),
            ),
            patterns,
            all_or_nothing=True,
            unconverted=unconverted,
            instrumentations=[*rewrites.shared.instrumentations, rewrites],
        )
        return unconverted

    def _keep_micro(self, module: ModuleOp, rewrites: "_Rewrites") -> None:
        """Replace the new ops that Micro lacks in turn, where that changes no bit."""
        target = self._narrowed(MICRO)
        self._convert(module, target, [*ranks.patterns(target), *_moving(target)], rewrites)
        DCE().run(module, rewrites.shared)

    def _may_fall_back(self, target: Target, op: Operation) -> bool:
        """Whether only a delegate lacks the op, and no option asks for it to go."""
        others = self._narrowed(Target()), LITERT
        return target.is_delegate and not any(each.objections(op) for each in others)

    def _list(self, illegal: Mapping[Operation, Diagnostic], target: Target) -> None:
        on_cpu = {op: why for op, why in illegal.items() if self._may_fall_back(target, op)}
        errors = [why for op, why in illegal.items() if op not in on_cpu]
        if errors and not self.partial:
            hint = note(f"with the option 'partial', '{self.name}' leaves such ops and goes on")
            raise DiagnosticError(*errors, hint)
        for diagnostic in (*errors, *fallbacks(on_cpu.values())):
            report(replace(diagnostic, severity="warning"))


def _patterns(module: ModuleOp, target: Target, variables: Variables) -> list[Pattern]:
    # A delegate computes in floats, so it need not put up with the coarser forms in integers.
    rounding = [*quantized.APPROXIMATE]
    rounding.insert(0 if target.is_delegate else len(rounding), quantized.through_floats)
    return [
        *ranks.patterns(target),
        activations.unfuse_activation.bind(target),
        composites.inline_composite.bind(SymbolUses(module).symbols),
        lstm.unroll_lstm.bind(variables),
        lstm.unroll_bidirectional_lstm.bind(variables),
        *_moving(target),
        *(each.bind(target) for each in matmuls.PATTERNS),
        custom.transpose_conv_bias_to_builtin,
        *floats.PATTERNS,
        *quantized.EXACT,
        *rounding,
        *weights.PATTERNS,
    ]


def _moving(target: Target) -> list[Pattern]:
    """The patterns that keep every bit."""
    return [
        *(each.bind(target) for each in input_counts.PATTERNS),
        *movement.PATTERNS,
        *gathers.PATTERNS,
        *selects.PATTERNS,
    ]


def _objection(target: Target, new: Operation, replaced: Operation) -> str | None:
    # A reshape joins new ops to neighbours of a high rank, and goes when they are replaced too.
    objections = target.objections(new, to_rank=not isinstance(new, tfl.ReshapeOp))
    if not objections and not _is_as_unfit_as_before(new, replaced):
        objections = tuple(f"LiteRT does not run, as it {why}" for why in LITERT.objections(new))
    return f"it needs {describe(new)}, which {' and '.join(objections)}" if objections else None


def _is_as_unfit_as_before(new: Operation, replaced: Operation) -> bool:
    """An op of the model that is meant for another runtime than LiteRT may change its shape."""
    is_successor = type(new) is type(replaced) and replaced.parent is not None
    return is_successor and LITERT.objections(new) == LITERT.objections(replaced)


@dataclass
class _Rewrites(Instrumentation):
    """Keeps control dependencies, and tells the numeric check how far replacements round."""

    shared: PassContext
    may_fall_back: Callable[[Operation], bool]
    has_rounded: bool = False

    def check_rewrite(self, rewrite: ProposedRewrite) -> None:
        is_held = any(isinstance(op.parent_op(), tfl.ControlNodeOp) for op in rewrite.old_ops)
        require(not is_held, "a control dependency holds it in place")
        if rewrite.steps:
            require(
                not any(map(self.may_fall_back, rewrite.old_ops)),
                "its replacement would round differently, which only 'avoid' allows",
            )
            self.has_rounded = True
            self.shared.tolerate(Tolerance(steps=int(rewrite.steps)))


class _FirstCall(Correspondence):
    """A model without its state agrees with the original on the first call only."""

    def calls(self, original: Original, changed: FuncOp) -> Sequence[Call]:
        return original.trials[:1]
