"""`@group_pattern`: one rewrite that replaces several ops."""

from collections.abc import Callable, Iterable
from typing import Any

from xdsl.ir import Operation
from xdsl.pattern_rewriter import PatternRewriter

from edgeir.dialects.core.ops import annotated_ops
from edgeir.dialects.core.staging import Stage
from edgeir.passes.rewrite.matching import Declined
from edgeir.passes.rewrite.pattern import Pattern, pattern_error
from edgeir.passes.rewrite.replacement import BadReplacement, replace

Steps = Iterable[tuple[Operation, Callable[[Any], Any]]]
"""Ops, each with the function of it that builds its replacement. They are taken in turn."""


class _GroupPattern(Pattern):
    def attempt(self, op: Operation, rewriter: PatternRewriter) -> Declined | None:
        try:
            with Stage() as planned:
                try:
                    steps = self.rewrite(op)
                except Declined as declined:
                    return declined
                _take(steps, planned, rewriter)
        except (Exception, SystemExit) as fault:
            raise pattern_error(self.name, op, fault) from fault
        return None


def _take(steps: Steps, planned: Stage, rewriter: PatternRewriter) -> None:
    if planned.untyped:
        raise BadReplacement("must give result_type= for what it builds ahead of its steps")
    # As users of their operands, these follow the replacements that come before their own.
    early = list(planned.ops)
    for op in early:
        planned.release(op)
    for target, build in steps:
        with Stage() as staged:
            replace(target, build(target), staged, rewriter, refines=False)
    for op in early:
        if op.parent is None:
            op.drop_all_references()


def group_pattern(plan: Callable[[Any], Steps]) -> Pattern:
    """Make a pattern of a function that declines or returns steps. A step may not decline."""
    return _GroupPattern(plan, plan.__name__, annotated_ops(plan))
