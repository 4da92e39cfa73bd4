"""Trying replacements on the program, and taking them back."""

from collections.abc import Container, Iterable, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from xdsl.ir import Operation, OpResult, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from edgeir.dialects.core.journal import touch
from edgeir.dialects.core.staging import Stage
from edgeir.passes.rewrite.decompositions import define_decompositions, stage_decomposition
from edgeir.passes.rewrite.effects import is_dead


class Replacement(NamedTuple):
    """New ops, not yet in the program, and the values that are to replace the root's results."""

    root: Operation
    ops: Sequence[Operation]
    values: Sequence[SSAValue]
    verified: Container[Operation]
    refines: bool
    steps: float


class Transaction(ExitStack):
    """Changes to the program that are undone at the end of the `with` block."""

    def replace(self, replacement: Replacement) -> None:
        root = replacement.root
        self._touch([*replacement.values, *(x for op in replacement.ops for x in op.operands)])
        for caller, function in define_decompositions(root, replacement.ops):
            self.callback(stage_decomposition, caller, function)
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
        self._touch([*op.operands, *op.results])
        self.callback(Rewriter.insert_op, op, InsertPoint(op.parent, op.next_op))
        op.parent.detach_op(op)
        (aside := Stage()).hold(op)
        self.callback(aside.release, op)

    def _touch(self, values: Sequence[SSAValue]) -> None:
        """A return, for one, does not report what it uses."""
        touch(values)
        self.callback(touch, values)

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
