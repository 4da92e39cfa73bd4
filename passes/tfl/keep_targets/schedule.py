"""Telling, from the ops around a rewrite alone, that it gives a delegate no further partition.

LiteRT lets the delegate and the CPU take turns, and runs each op as early as it can. So if the ops
fit into some turns in any way, LiteRT needs no more than those. A schedule is one such way. It
admits a rewrite whose ops find turns between those of their operands and those of their users.

    turn    0 (delegate)    1 (CPU)    2 (delegate)
            conv ---------> cast ----> add              A CPU op can come between conv and cast,
            conv --> tanh -----------> add              or after tanh, but not before tanh.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from xdsl.ir import Block, Operation, OpResult, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter
from xdsl.traits import IsTerminator

from edgeir.dialects import tfl
from edgeir.dialects.core.graph import block_of, is_source, ops_behind, producers
from edgeir.dialects.core.liveness import values_read_by
from edgeir.dialects.core.xdsl_compat import operands_of, ops_in_block
from edgeir.dialects.tfl.targets import Target
from edgeir.dialects.tfl.targets.operators import operator_of
from edgeir.dialects.tfl.targets.partitions import KEPT_IN_ORDER, is_delegated, turns
from edgeir.passes.rewrite.effects import is_pure, is_self_contained

_DELEGATE, _CPU = 0, 1
"""A side's first turn, and the parity of all its turns."""


class Schedule:
    """The turn of each op in the blocks of some ops, during one pass."""

    def __init__(self, delegate: Target, ops: Iterable[Operation]) -> None:
        self.delegate = delegate
        blocks = (block for op in ops for region in op.regions for block in region.blocks)
        self._first = {block: self._leading_side(block) for block in blocks}
        self._last: dict[Block, int] = {}
        self._turns: dict[Operation, int] = {}
        self._admitted: tuple[Operation, dict[Operation, int]] | None = None
        """The latest rewrite's root and turns. Another check may still have declined it."""

    def catch_up(self) -> None:
        """Call this on the program as it is, before a rewrite is previewed."""
        if not self._last:  # most passes propose no rewrite, and need no turns
            for block, first in self._first.items():
                self._turns |= (found := self._earliest_turns(block, first))
                last = max(found.values(), default=first)
                # The op in a control node must stay on the side that the node has.
                is_controlled = isinstance(block.parent_op(), tfl.ControlNodeOp)
                self._last[block] = last if is_controlled else last | _CPU
        if self._admitted is not None and self._admitted[0].parent is None:
            self._turns |= self._admitted[1]
        self._admitted = None

    def admits(
        self,
        root: Operation,
        ops: Sequence[Operation],
        edges: Iterable[tuple[SSAValue, Operation]],
        copies: Mapping[SSAValue, Operation],
    ) -> bool:
        """Whether a previewed rewrite fits into the turns.

        `ops` are new or may have changed sides, `edges` lead from values to their new users, and
        the export will add the `copies`.
        """
        moved: dict[Operation, int] = {}

        def turn_of(op: Operation) -> int:
            return moved.get(op, self._turns.get(op, 0))

        def earliest(op: Operation, operands: Iterable[SSAValue], block: Block) -> int:
            ready = (turn_of(each) for each in producers(operands) if each.parent is block)
            turn = max(ready, default=0)
            if operator_of(op) is None:
                return turn
            turn = max(turn, self._first.get(block, _DELEGATE))
            return turn + (turn + self._side(op)) % 2

        changed = dict.fromkeys(filter(self._changes_side, ops))
        for op in ops_behind(list(changed), changed.__contains__):
            assert op.parent is not None
            moved[op] = earliest(op, _inputs(op), op.parent)
            if operator_of(op) in KEPT_IN_ORDER or moved[op] > self._last.get(op.parent, _CPU):
                return False
        for value, copy in copies.items():
            block = block_of(value)
            assert block is not None
            if earliest(copy, [value], block) > self._last.get(block, _CPU):
                return False
        outgoing = [(x, use.operation) for op in moved for x in op.results for use in x.uses]
        if any(turn_of(user) < turn_of(op) for op, user in _dependencies([*edges, *outgoing])):
            return False
        self._admitted = root, moved
        return True

    def restore_first_turns(self) -> None:
        """The first operator's side begins. Give that back to the CPU if it saves a partition."""
        for block, first in self._first.items():
            if first == _DELEGATE or self._leading_side(block) == _CPU:
                continue
            now, before = (self._earliest_turns(block, side) for side in (_DELEGATE, _CPU))
            ready = (op for op, turn in before.items() if turn == _CPU and _can_lead(op))
            if _partition_count(now) > _partition_count(before) and (leader := next(ready, None)):
                _move_to_front(leader, block)

    def _side(self, op: Operation) -> int:
        return _DELEGATE if is_delegated(_kernel_of(op), self.delegate.runs) else _CPU

    def _changes_side(self, op: Operation) -> bool:
        return op not in self._turns or self._turns[op] % 2 != self._side(op)

    def _leading_side(self, block: Block) -> int:
        operators = (op for op in block.ops if operator_of(op) or isinstance(op, tfl.ControlNodeOp))
        return next(map(self._side, operators), _DELEGATE)

    def _earliest_turns(self, block: Block, first: int) -> dict[Operation, int]:
        ops = ops_in_block(block)
        nodes = (  # Values go by `id`, as xDSL hashes them in Python.
            (_kernel_of(op), map(id, _inputs(op)), map(id, op.results)) for op in ops
        )
        return dict(zip(ops, turns(nodes, self.delegate.runs, first), strict=True))


def _kernel_of(op: Operation) -> Operation:
    return op.controlled if isinstance(op, tfl.ControlNodeOp) else op


def _inputs(op: Operation) -> Sequence[SSAValue]:
    """The operands, and what the op's regions read."""
    return list(values_read_by(op)) if op.regions else operands_of(op)


def _dependencies(
    edges: Iterable[tuple[SSAValue, Operation]],
) -> Iterator[tuple[Operation, Operation]]:
    """Each producer, with the op of its own block that waits for it. A terminator takes no turn."""
    for value, user in edges:
        if isinstance(value, OpResult) and value.op.parent is not None:
            waiting = value.op.parent.find_ancestor_op_in_block(user)
            if waiting is not None and not waiting.has_trait(IsTerminator):
                yield value.op, waiting


def _partition_count(turn_of: Mapping[Operation, int]) -> int:
    return len({turn for op, turn in turn_of.items() if turn % 2 == _DELEGATE and operator_of(op)})


def _can_lead(op: Operation) -> bool:
    is_movable = operator_of(op) is not None and is_self_contained(op)
    return is_movable and all(is_source(each) and is_pure(each) for each in _outer_producers(op))


def _outer_producers(op: Operation) -> list[Operation]:
    return [each for each in dict.fromkeys(producers(_inputs(op))) if not op.is_ancestor(each)]


def _move_to_front(leader: Operation, block: Block) -> None:
    for op in (leader, *_outer_producers(leader)):
        if op.parent is block:
            block.detach_op(op)
            Rewriter.insert_op(op, InsertPoint.at_start(block))
