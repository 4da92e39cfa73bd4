"""Replacing an op by legal ops only, or not at all.

A conversion never takes a rewrite back. So what a pattern builds is replaced in turn while it is
still staged, and the program sees one replacement that is legal as a whole.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from xdsl.ir import Operation, OpResult, SSAValue
from xdsl.traits import is_side_effect_free

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import QuantizedType
from edgeir.dialects.core.graph import ops_behind
from edgeir.dialects.core.ops import annotated_ops
from edgeir.dialects.core.shapes import compatible, element_of, shape_of
from edgeir.dialects.core.staging import Stage, stage
from edgeir.dialects.core.tolerance import Tolerance
from edgeir.dialects.tfl.companions import CompositeOp
from edgeir.passes.rewrite.matching import Declined, decline, require
from edgeir.passes.rewrite.pattern import Pattern
from edgeir.passes.tfl.legalize.operators import describe
from edgeir.passes.tfl.legalize.runtime import missing_kernel
from edgeir.passes.tfl.legalize.target import Target

_MAX_DEPTH = 50
Trail = tuple[Hashable, ...]
"""What is being replaced, from the op in the program down to the latest staged one."""


class Irrelevant(Declined):
    """Declines a match that the pattern was never meant for, so that no message lists it."""


def only_if(condition: object, reason: str) -> None:
    if not condition:
        raise Irrelevant(reason)


def pattern_with(rewrite: Callable[..., Any], **settings: Any) -> Pattern:
    """A pattern of a function that also takes settings of the pass, by keyword."""
    return Pattern(partial(rewrite, **settings), rewrite.__name__, annotated_ops(rewrite))


@dataclass(frozen=True)
class Rounded:
    """What a pattern returns in place of a quantised value that may be off by some steps."""

    value: SSAValue
    steps: float


@dataclass(frozen=True)
class _Expansion:
    ops: list[Operation]
    values: list[SSAValue]
    steps: float


@dataclass
class Expander:
    target: Target
    patterns: Sequence[Pattern]
    """In the order of preference."""
    tolerate: Callable[[Tolerance], None]
    has_rounded: bool = False
    refusals: dict[Operation, dict[str, str]] = field(default_factory=dict)
    """For ops of the program: why each pattern declined."""

    def complete_patterns(self) -> list[Pattern]:
        """The patterns, made to decline unless all that they build can become legal."""
        return [replace(each, rewrite=partial(self._rewrite, each)) for each in self.patterns]

    def _rewrite(self, pattern: Pattern, op: Operation) -> Any:
        try:
            require(
                not isinstance(op.parent_op(), tfl.ControlNodeOp),
                "a control dependency holds it in place",
            )
            expansion = self._expand(pattern, op, (_situation(op, self.target.objections(op)),))
        except Declined as reason:
            if not isinstance(reason, Irrelevant):
                self.refusals.setdefault(op, {})[pattern.name] = str(reason)
            raise
        if expansion.steps:
            if isinstance(op, CompositeOp):
                # A tolerance holds for one op, so those in the body get replacements of their own.
                return pattern.rewrite(op)
            self.has_rounded = True
            self.tolerate(Tolerance(steps=int(expansion.steps)))
        for new in expansion.ops:
            # Builders verify, and a successor has the type of what it stands for, or a finer one.
            stage(new, verified=True)
        return expansion.values

    def _expand(self, pattern: Pattern, op: Operation, trail: Trail) -> _Expansion:
        with Stage() as staged:
            returned, steps, inner_steps = pattern.rewrite(op), 0.0, 0.0
            if isinstance(returned, Rounded):
                steps, returned = returned.steps, returned.value
            values = [returned] if isinstance(returned, SSAValue) else list(returned)
            ops: list[Operation] = []
            successors: dict[SSAValue, SSAValue] = {}
            for new in _needed_ops(staged, values):
                if any(operand in successors for operand in new.operands):
                    new.operands = [successors.get(operand, operand) for operand in new.operands]
                    staged.hold(new)
                if objections := self._objections(new, replaced=op):
                    inner = self._replace_in_turn(new, objections, trail)
                    successors.update(zip(new.results, inner.values, strict=True))
                    ops += inner.ops
                    inner_steps = max(inner_steps, inner.steps)
                else:
                    ops.append(new)
            values = [successors.get(value, value) for value in values]
            _require_types(op, values)
            for new in ops:
                staged.ops.pop(new, None)
            return _Expansion(ops, values, steps + inner_steps)

    def _objections(self, new: Operation, replaced: Operation) -> tuple[str, ...]:
        # A reshape joins new ops to neighbours of a high rank, and goes when they are replaced too.
        objections = self.target.objections(new, to_rank=not isinstance(new, tfl.ReshapeOp))
        return objections or (() if type(new) is type(replaced) else missing_kernel(new))

    def _replace_in_turn(
        self, op: Operation, objections: Sequence[str], trail: Trail
    ) -> _Expansion:
        need = f"it needs {describe(op)}, which {' and '.join(objections)}"
        situation = _situation(op, objections)
        require(situation not in trail, need)
        require(len(trail) < _MAX_DEPTH, f"{need}, more than {_MAX_DEPTH} replacements deep")
        reasons = []
        for pattern in self.patterns:
            if isinstance(op, pattern.roots):
                try:
                    return self._expand(pattern, op, (*trail, situation))
                except Declined as reason:
                    reasons += [] if isinstance(reason, Irrelevant) else [str(reason)]
        decline(f"{need}; to replace that fails, as {reasons[0]}" if reasons else need)


def _situation(op: Operation, objections: Sequence[str]) -> Hashable:
    """To meet the same again, further down, is to go round in a circle."""
    is_quantized = any(isinstance(element_of(result), QuantizedType) for result in op.results)
    return op.name, op.properties.get("decomposition"), is_quantized, *objections


def _needed_ops(staged: Stage, values: Sequence[SSAValue]) -> list[Operation]:
    """The staged ops that the values need or that have effects, in the order of their building."""
    roots = [value.op for value in values if isinstance(value, OpResult)]
    roots += [op for op in staged.ops if not is_side_effect_free(op)]
    needed = set(ops_behind(roots, lambda op: op in staged.ops))
    return [op for op in staged.ops if op in needed]


def _require_types(op: Operation, values: Sequence[SSAValue]) -> None:
    for old, new in zip(op.results, values, strict=True):
        fits = element_of(old) == element_of(new) and compatible(shape_of(old), shape_of(new))
        can_adopt = new.owner.parent is None and values.count(new) == 1
        if old.type != new.type and not (fits and can_adopt):
            decline(f"it would give {new.type} in place of {old.type}")
