"""`@group_pattern`: one rewrite that replaces several ops."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import Any

from xdsl.ir import Operation, OpResult
from xdsl.pattern_rewriter import PatternRewriter
from xdsl.rewriter import InsertPoint, Rewriter

from edgeir.dialects.core.edits import EditWatch
from edgeir.dialects.core.ops import annotated_ops
from edgeir.dialects.core.staging import Stage
from edgeir.passes.rewrite.effects import is_dead
from edgeir.passes.rewrite.matching import require
from edgeir.passes.rewrite.pattern import Pattern
from edgeir.passes.rewrite.replacement import BadReplacement, Replacement, prepare, replace

Steps = Iterable[tuple[Operation, Callable[[Any], Any]]]
"""Ops, each with the function of it that builds its replacement. They are taken in turn."""


class _GroupPattern(Pattern):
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
            with _Transaction() as transaction:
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


class _Transaction(ExitStack):
    """Changes to the program that are undone at the end of the `with` block."""

    def replace(self, replacement: Replacement) -> None:
        root = replacement.root
        for op in replacement.ops:
            Rewriter.insert_op(op, InsertPoint.before(root))
            self.callback(op.detach)
        for old, new in zip(root.results, replacement.values, strict=True):
            for use in list(old.uses):
                use.operation.operands[use.index] = new
                self.callback(use.operation.operands.__setitem__, use.index, old)
        self.erase(root)

    def erase(self, op: Operation) -> None:
        assert op.parent is not None
        self.callback(Rewriter.insert_op, op, InsertPoint(op.parent, op.next_op))
        op.parent.detach_op(op)
        (aside := Stage()).hold(op)
        self.callback(aside.release, op)

    def erase_dead_ops(self, replacements: Iterable[Replacement]) -> list[Operation]:
        """Erase the ops, new ones too, that only the replaced ops needed."""
        pending = [value for each in replacements for value in (*each.root.operands, *each.values)]
        erased = []
        while pending:
            value = pending.pop()
            if isinstance(value, OpResult) and value.op.parent is not None and is_dead(value.op):
                self.erase(value.op)
                erased.append(value.op)
                pending += value.op.operands
        return erased


def group_pattern(plan: Callable[..., Steps]) -> Pattern:
    """Make a pattern of a function that declines or returns steps. All are applied, or none."""
    return _GroupPattern(plan, plan.__name__, annotated_ops(plan))
