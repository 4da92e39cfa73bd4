"""`@group_pattern`: one rewrite that replaces several ops."""

from collections.abc import Callable, Iterable
from typing import Any

from xdsl.ir import Operation
from xdsl.pattern_rewriter import PatternRewriter

from edgeir.dialects.core.diagnostics import is_plugin
from edgeir.dialects.core.edits import EditWatch
from edgeir.dialects.core.ops import annotated_ops
from edgeir.dialects.core.staging import Stage
from edgeir.passes.rewrite.matching import require
from edgeir.passes.rewrite.pattern import Pattern
from edgeir.passes.rewrite.replacement import BadReplacement, prepare, replace
from edgeir.passes.rewrite.transaction import Transaction

Steps = Iterable[tuple[Operation, Callable[[Any], Any]]]
"""Ops, each with the function of it that builds its replacement. They are taken in turn."""


class GroupPattern(Pattern):
    """Each step sees the program as the steps before it leave it.

    So the steps are first taken unobserved and undone, and the driver then gets them all at once.
    """

    def _apply(
        self,
        op: Operation,
        steps: Steps,
        staged: Stage,
        rewriter: PatternRewriter,
        watch: EditWatch,
    ) -> None:
        if staged.untyped:
            raise BadReplacement("must give result_type= for what it builds ahead of its steps")
        # As users of their operands, these follow the replacements that come before their own.
        built = list(staged.ops)
        for new in built:
            staged.release(new)
        replacements = []
        try:
            with Transaction() as transaction:
                for target, build in _watched(steps, watch):
                    with Stage() as step:
                        with watch:
                            returned = build(target)
                        replacements.append(prepare(target, returned, step, rewriter))
                    built += replacements[-1].ops
                    transaction.replace(replacements[-1])
                dead = transaction.erase_dead_ops(replacements)
            require(replacements, "the pattern returned no steps")
            replace(self.name, replacements, rewriter, dead)
        finally:
            for new in built:
                if new.parent is None:
                    new.drop_all_references()


def _watched(steps: Steps, watch: EditWatch) -> Steps:
    """A generator runs the pattern's own code between its steps."""
    pending = iter(steps)
    while True:
        with watch:
            step = next(pending, None)
        if step is None:
            return
        yield step


def group_pattern(plan: Callable[..., Steps]) -> Pattern:
    """Make a pattern of a function that declines or returns steps. All are applied, or none."""
    return GroupPattern(plan, plan.__name__, annotated_ops(plan), is_plugin=is_plugin(plan))
