"""Conversion: rewriting a program until all its ops are legal for a target."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from xdsl.dialects.builtin import UnrealizedConversionCastOp
from xdsl.ir import Operation
from xdsl.pattern_rewriter import RewritePattern
from xdsl.rewriter import Rewriter

from edgeir.dialects.core.diagnostics import Diagnostic, DiagnosticError, error, note, op_name
from edgeir.dialects.core.graph import is_source
from edgeir.passes.manager.instrumentation import Instrumentation, ProposedRewrite
from edgeir.passes.manager.metadata import tracking_driver
from edgeir.passes.rewrite.analyses import AnalysisCache
from edgeir.passes.rewrite.effects import is_dead
from edgeir.passes.rewrite.expansion import Objection, expanding
from edgeir.passes.rewrite.matching import Declined, Irrelevant, decline
from edgeir.passes.rewrite.pattern_set import PatternSet, pattern_name
from edgeir.passes.rewrite.rewriter import ConvertingRewriter
from edgeir.passes.rewrite.type_conversion import TypeConverter

Selector = str | type[Operation]
"""An op class, an op's name or a dialect's name."""

Refusals = list[tuple[str, str]]
"""The patterns that declined an op, each with its reason."""

_MAX_GENERATIONS = 50


@dataclass(frozen=True)
class ConversionTarget:
    """Which ops may remain. What is said of an op outranks what is said of its dialect."""

    legal: Collection[Selector] = ()
    illegal: Collection[Selector] = ()
    dynamic: Mapping[Selector, Callable[[Any], bool]] = field(default_factory=dict)
    """Ops that are legal when their function says so."""
    objection: Objection | None = None
    """A function that gives a reason to refuse a new op. `all_or_nothing` asks it, not legality."""

    def legality(self, op: Operation) -> bool | None:
        """Whether the op is legal; None if the target does not mention it."""
        name = op_name(op)
        selectors: list[Any] = [name, *type(op).__mro__, name.partition(".")[0]]
        for selector in selectors:
            if selector in self.dynamic:
                return bool(self.dynamic[selector](op))
            if selector in self.illegal:
                return False
            if selector in self.legal:
                return True
        return None


def apply_conversion(
    root: Operation,
    target: ConversionTarget,
    patterns: Iterable[RewritePattern],
    *,
    full: bool = False,
    types: TypeConverter | None = None,
    all_or_nothing: bool = False,
    bottom_up: bool = False,
    unconverted: dict[Operation, Refusals] | None = None,
    instrumentations: Sequence[Instrumentation] = (),
) -> None:
    """Rewrite each op inside `root` that is not legal, and then the ops that replace it.

    In a partial conversion, ops that the target does not mention may stay; in a `full` one they
    may not. With `types`, patterns see converted operands, and return converted results. With
    `all_or_nothing`, a pattern declines unless all that it builds can become legal. If there is an
    `unconverted`, an op that cannot go is entered there, and is no error.

    With `bottom_up`, users go before producers, so a pattern sees its op and all above it as they
    were. It asks `types.converted` for operands, and may return converted values or others.
    """
    types = types or TypeConverter(lambda type: type)
    conversion = _Conversion(target, full, types, unconverted, bottom_up)
    if all_or_nothing:
        patterns = expanding(patterns, target.objection or conversion.objection, types.convert)
    else:
        conversion.checks.append(conversion.require_convertible)
    conversion.patterns = PatternSet(patterns, instrumentations)
    conversion.checks += conversion.patterns.checks
    own_casts = {op for op in root.walk() if isinstance(op, UnrealizedConversionCastOp)}
    with tracking_driver(root):
        if not bottom_up:
            types.convert_signatures(root)
        with AnalysisCache():
            for op in conversion.in_order(root.walk()):
                if op is not root and root.is_ancestor(op):
                    conversion.legalize(op, ())
        if conversion.faults:
            raise DiagnosticError(*conversion.faults)
        if bottom_up and any(map(root.is_ancestor, unconverted or ())):
            return  # The caller reports them, which a cast that is left must not forestall.
        if bottom_up:
            types.convert_signatures(root)
        types.resolve_casts(root, kept=own_casts)
    conversion.patterns.user_ops.warn_of_unrunnable(root)


@dataclass
class _Conversion:
    target: ConversionTarget
    full: bool
    types: TypeConverter
    unconverted: dict[Operation, Refusals] | None
    bottom_up: bool
    patterns: PatternSet = field(init=False)
    checks: list[Callable[[ProposedRewrite], None]] = field(default_factory=list)
    faults: list[Diagnostic] = field(default_factory=list)

    def in_order(self, ops: Iterable[Operation]) -> list[Operation]:
        return list(ops)[:: -1 if self.bottom_up else 1]

    def may_stay(self, op: Operation) -> bool:
        legality = isinstance(op, UnrealizedConversionCastOp) or self.target.legality(op)
        return not self.full if legality is None else legality

    def legalize(self, op: Operation, ancestry: tuple[str, ...]) -> None:
        """`ancestry` names the patterns that led to the op."""
        if self.target.legality(op) or isinstance(op, UnrealizedConversionCastOp):
            return
        if self.bottom_up and is_dead(op):
            Rewriter.erase_op(op)
            return
        if len(ancestry) > _MAX_GENERATIONS:
            names = ", ".join(f"'{name}'" for name in dict.fromkeys(ancestry))
            raise error(f"conversion patterns keep building ops that are not legal: {names}", op)
        refusals: Refusals = []
        for pattern in self.patterns.candidates(op):
            outcome = self.attempt(pattern, op)
            if isinstance(outcome, Declined):
                if not isinstance(outcome, Irrelevant):
                    refusals.append((pattern_name(pattern), str(outcome)))
                continue
            for new in self.in_order(outcome):
                if new.parent is not None:
                    self.legalize(new, (*ancestry, pattern_name(pattern)))
            return
        if self.may_stay(op):
            return
        if self.unconverted is None:
            self.faults += _failure(op, refusals, ancestry).diagnostics
        else:
            self.unconverted[op] = refusals

    def attempt(self, pattern: RewritePattern, op: Operation) -> list[Operation] | Declined:
        """The ops that a pattern leaves in the op's place."""
        inserted: list[Operation] = []
        rewriter = ConvertingRewriter(op)
        rewriter.convert_type = self.types.convert
        rewriter.takes_unconverted = self.bottom_up
        rewriter.checks = self.checks
        rewriter.operation_insertion_handler.append(lambda new: inserted.extend(new.walk()))
        operands = tuple(op.operands)
        if not self.bottom_up:
            self.types.convert_operands(op)
        if declined := self.patterns.attempt(pattern, op, rewriter):
            op.operands = operands
            return declined
        return [*inserted, op]

    def objection(self, new: Operation, replaced: Operation) -> str | None:
        return None if self.may_stay(new) else f"it builds '{op_name(new)}', which is not legal"

    def require_convertible(self, rewrite: ProposedRewrite) -> None:
        for op in rewrite.new_ops:
            if self.bottom_up and is_source(op):
                continue  # It goes once its users are converted.
            if not self.may_stay(op) and not self.patterns.candidates(op):
                decline(f"it builds '{op_name(op)}', which is not legal and has no pattern")


def _failure(op: Operation, refusals: Refusals, ancestry: Sequence[str]) -> DiagnosticError:
    message = f"failed to legalize operation '{op_name(op)}'"
    if len(refusals) <= 1:
        message += f": {refusals[0][1] if refusals else 'no pattern matches it'}"
    notes = [f"pattern '{name}' declined: {why}" for name, why in refusals]
    notes += [f"it was built by pattern '{name}'" for name in ancestry[-1:]]
    return error(message, op, *map(note, notes))
