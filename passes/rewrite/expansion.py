"""Replacing an op by legal ops only, or not at all.

A conversion never takes a rewrite back. So what a pattern builds is replaced in turn while it is
still staged, and the program sees one replacement that is legal as a whole.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.pattern_rewriter import RewritePattern
from xdsl.traits import is_side_effect_free

from edgeir.dialects.core.elements import QuantizedType
from edgeir.dialects.core.graph import ops_behind, producers
from edgeir.dialects.core.shapes import compatible, element_of, shape_of
from edgeir.dialects.core.staging import Stage, stage
from edgeir.dialects.core.symbols import symbols_used
from edgeir.passes.rewrite.matching import Declined, Irrelevant, decline, require
from edgeir.passes.rewrite.pattern import Pattern
from edgeir.passes.rewrite.pattern_set import pattern_name
from edgeir.passes.rewrite.replacement import Rounded, returned_values

Objection = Callable[[Operation, Operation], str | None]
"""Why a new op may not help to replace another op; None if it may."""

_MAX_DEPTH = 50
_Trail = tuple[Hashable, ...]
"""What is being replaced, from the op in the program down to the latest staged one."""


def expanding(
    patterns: Iterable[RewritePattern],
    objection: Objection,
    convert: Callable[[Attribute], Attribute],
) -> list[Pattern]:
    """The patterns, made to decline unless all that they build can become legal."""
    ordered = sorted(patterns, key=lambda pattern: -getattr(pattern, "benefit", 1))
    for pattern in ordered:
        if type(pattern) is not Pattern:
            raise TypeError(f"all_or_nothing takes only @pattern, not '{pattern_name(pattern)}'")
    expander = _Expander(cast(list[Pattern], ordered), objection, convert)
    return [replace(each, rewrite=partial(expander.rewrite, each)) for each in expander.patterns]


@dataclass(frozen=True)
class _Expansion:
    ops: list[Operation]
    values: list[SSAValue]
    steps: float


@dataclass(frozen=True)
class _Expander:
    patterns: Sequence[Pattern]
    objection: Objection
    convert: Callable[[Attribute], Attribute]

    def rewrite(self, pattern: Pattern, op: Operation) -> Any:
        expansion = self._expand(pattern, op, (_situation(op, self.objection(op, op)),))
        if expansion.steps and any(symbols_used(op)):
            # A tolerance holds for one op, so those of a callee get replacements of their own.
            return pattern.rewrite(op)
        for new in expansion.ops:
            # Builders verify, and a successor has the type of what it stands for, or a finer one.
            stage(new, verified=True)
        return Rounded(expansion.values, expansion.steps)

    def _expand(self, pattern: Pattern, op: Operation, trail: _Trail) -> _Expansion:
        types = [self.convert(type) for type in op.result_types]
        with Stage() as staged:
            values, steps = returned_values(op, pattern.rewrite(op), types)
            ops: list[Operation] = []
            successors: dict[SSAValue, SSAValue] = {}
            inner_steps = 0.0
            for new in _needed_ops(staged, values):
                if any(operand in successors for operand in new.operands):
                    new.operands = [successors.get(operand, operand) for operand in new.operands]
                    staged.hold(new)
                if objection := self.objection(new, op):
                    inner = self._replace_in_turn(new, objection, trail)
                    successors.update(zip(new.results, inner.values, strict=True))
                    ops += inner.ops
                    inner_steps = max(inner_steps, inner.steps)
                else:
                    ops.append(new)
            values = [successors.get(value, value) for value in values]
            _require_types(values, types)
            for new in ops:
                staged.ops.pop(new, None)
            return _Expansion(ops, values, steps + inner_steps)

    def _replace_in_turn(self, op: Operation, objection: str, trail: _Trail) -> _Expansion:
        situation = _situation(op, objection)
        require(situation not in trail, objection)
        require(len(trail) < _MAX_DEPTH, f"{objection}, more than {_MAX_DEPTH} replacements deep")
        reasons = []
        for pattern in self.patterns:
            if isinstance(op, pattern.roots):
                try:
                    return self._expand(pattern, op, (*trail, situation))
                except Declined as reason:
                    reasons += [] if isinstance(reason, Irrelevant) else [str(reason)]
        decline(f"{objection}; to replace that fails, as {reasons[0]}" if reasons else objection)


def _situation(op: Operation, objection: str | None) -> Hashable:
    """A key for an op's expansion. To meet the same key further down is to be in a cycle."""
    is_quantized = any(isinstance(element_of(result), QuantizedType) for result in op.results)
    return op.name, is_quantized, objection, *symbols_used(op)


def _needed_ops(staged: Stage, values: Sequence[SSAValue]) -> list[Operation]:
    """The staged ops that the values need or that have effects, in the order of their building."""
    roots = producers(values)
    roots += [op for op in staged.ops if not is_side_effect_free(op)]
    needed = set(ops_behind(roots, lambda op: op in staged.ops))
    return [op for op in staged.ops if op in needed]


def _require_types(values: Sequence[SSAValue], types: Sequence[Attribute]) -> None:
    for new, type in zip(values, types, strict=True):
        fits = element_of(type) == element_of(new) and compatible(shape_of(type), shape_of(new))
        can_adopt = new.owner.parent is None and values.count(new) == 1
        if type != new.type and not (fits and can_adopt):
            decline(f"it would give {new.type} in place of {type}")
