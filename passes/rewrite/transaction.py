"""Trying replacements on the program, and taking them back."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import NamedTuple, Self

from xdsl.ir import Block, Operation, OpResult, SSAValue

from edgeir.dialects.core.journal import ReportingOp, touch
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


class Transaction:
    """Changes to the program that are undone at the end of the `with` block."""

    def __init__(self) -> None:
        self._undoing: list[tuple[Callable[..., object], tuple[object, ...]]] = []
        self._aside = Stage()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for undo, arguments in reversed(self._undoing):
            undo(*arguments)

    def callback(self, undo: Callable[..., object], *arguments: object) -> None:
        self._undoing.append((undo, arguments))

    def replace(self, replacement: Replacement) -> None:
        root = replacement.root
        self._touch([*replacement.values, *(x for op in replacement.ops for x in op.operands)])
        for caller, function in define_decompositions(root, replacement.ops):
            self.callback(stage_decomposition, caller, function)
        for op in replacement.ops:
            _insert(op, root.parent, root)
            self.callback(op.detach)
        for old, new in zip(root.results, replacement.values, strict=True):
            for use in list(old.uses):
                use.operation.operands[use.index] = new
                self.callback(use.operation.operands.__setitem__, use.index, old)
        self.erase(root)

    def erase(self, op: Operation) -> None:
        assert op.parent is not None
        if not isinstance(op, ReportingOp):
            self._touch([*op.operands, *op.results])
        self.callback(_insert, op, op.parent, op.next_op)
        op.parent.detach_op(op)
        self._aside.hold(op)
        self.callback(self._aside.release, op)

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


def _insert(op: Operation, block: Block | None, before: Operation | None) -> None:
    assert block is not None
    if before is None:
        block.add_op(op)
    else:
        block.insert_op_before(op, before)
