"""The ops of a function that some of its values and some of its state depend on."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, OpResult, SSAValue
from xdsl.rewriter import Rewriter

from edgeir.dialects.tfl.ops.control_flow import CallOnceOp, ControlNodeOp
from edgeir.passes.tfl.editing.state import Resource, StateUses


@dataclass(frozen=True)
class Need:
    """Why a value is needed."""

    purpose: str
    reader: Operation


class Slice:
    """A backward slice: the ops that some values depend on, as far as the `given` values."""

    def __init__(self, function: FuncOp, state: StateUses, given: Collection[SSAValue]) -> None:
        self._block = function.body.block
        self._state = state
        self._given = set(given)
        self._ops: set[Operation] = set()
        self._writers: dict[Resource, list[Operation]] = {}
        self.sources: dict[SSAValue, Need] = {}
        """The given values and the arguments that it has come to."""
        *ops, self._terminator = self._block.ops
        for op in ops:
            for resource in state.updated_by(op):
                self._writers.setdefault(resource, []).append(op)

    def add_value(self, value: SSAValue, purpose: str) -> None:
        self._grow(self._reach(value, Need(purpose, self._terminator)))

    def add_state(self, resources: Iterable[Resource]) -> None:
        self._grow(self._updates(resources))

    def _grow(self, start: Iterable[tuple[Operation, str]]) -> None:
        pending = list(start)
        while pending:
            op, purpose = pending.pop()
            if op not in self._ops:
                self._ops.add(op)
                # Also the writes that come later, since the next call reads them.
                if not isinstance(op, CallOnceOp):  # which sets up all, needed or not
                    pending += self._updates(self._state.of(op))
                for value in _data_read_by(op):
                    pending += self._reach(value, Need(purpose, op))

    def _reach(self, value: SSAValue, need: Need) -> Iterator[tuple[Operation, str]]:
        if value in self._given or value.owner is self._block:
            self.sources.setdefault(value, need)
        elif isinstance(value, OpResult) and value.op.parent is self._block:
            yield value.op, need.purpose

    def _updates(self, resources: Iterable[Resource]) -> Iterator[tuple[Operation, str]]:
        for resource in sorted(resources, key=lambda resource: resource.description):
            for op in self._writers.pop(resource, ()):
                yield op, f"the update of {resource.description}"

    def erase_the_rest(self) -> None:
        """The function must by now return only what the slice holds."""
        rest = [op for op in self._block.ops if op not in self._ops and op is not self._terminator]
        self._bypass_control_nodes()
        for op in reversed(rest):
            Rewriter.erase_op(op)

    def _bypass_control_nodes(self) -> None:
        """A node that waited for one that goes waits for what that one did."""
        stands_for: dict[SSAValue, list[SSAValue]] = {}
        for op in self._block.ops:
            if isinstance(op, ControlNodeOp):
                tokens = (t for token in op.control_inputs for t in stands_for.get(token, [token]))
                op.operands = list(dict.fromkeys(tokens))
                if op not in self._ops:
                    stands_for[op.control] = list(op.operands)


def _data_read_by(op: Operation) -> Iterator[SSAValue]:
    """The values that an op and its regions read. To wait for an op is not to need it."""
    for inner in op.walk():
        if not isinstance(inner, ControlNodeOp):
            yield from inner.operands
