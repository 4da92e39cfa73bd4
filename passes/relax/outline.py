"""What comes before an op, without a scan of its function at every match."""

from collections import defaultdict
from collections.abc import Hashable

from xdsl.dialects.func import CallOp
from xdsl.ir import Block, Operation

from edgeir.dialects.core.graph import in_program_order
from edgeir.dialects.relax.ops.base import RelaxOp
from edgeir.dialects.relax.ops.structure import MatchCastOp


class Outline:
    """An analysis of a program. It stays true as long as rewrites add no casts and no calls."""

    def __init__(self, program: Operation) -> None:
        self._places = {op: place for place, op in enumerate(program.walk())}
        self._binders: dict[Block | None, list[Operation]] = defaultdict(list)
        """The ops that bind symbols, the last one first."""
        self._firsts: dict[Hashable, Operation] = {}
        for op in reversed(self._places):
            if isinstance(op, MatchCastOp | CallOp):
                self._binders[op.parent].append(op)
            if isinstance(op, RelaxOp) and len(op.operands) <= 1:
                self._firsts[_identity(op)] = op
        self._calls = [op for op in self._places if isinstance(op, CallOp)]

    def calls(self) -> list[CallOp]:
        return [call for call in self._calls if call.parent is not None]

    def binders_before(self, op: Operation) -> list[Operation]:
        """The casts and calls ahead of an op in its block."""
        binders, found, place = self._binders[op.parent], [], self._place(op)
        while binders and self._places[binders[-1]] < place:
            if (other := binders.pop()).parent is not None:
                found.append(other)
        binders += reversed(found)
        return found

    def first_like(self, op: Operation) -> Operation:
        """The first op of its block that equals it."""
        identity = _identity(op)
        first = self._firsts.get(identity, op)
        if _identity(first) != identity or self._is_before(op, first):
            first = op
        self._firsts[identity] = first
        return first

    def _is_before(self, a: Operation, b: Operation) -> bool:
        if self._place(a) == self._place(b):
            return in_program_order({a: None, b: None})[0] is a
        return self._place(a) < self._place(b)

    def _place(self, op: Operation) -> int:
        """An op's position in its block. A new op has that of the next old one."""
        while op not in self._places and op.next_op is not None:
            op = op.next_op
        return self._places[op]


def _identity(op: Operation) -> Hashable:
    properties = frozenset(op.properties.items())
    return type(op), op.parent, properties, op.result_types, tuple(op.operands)
