"""Which ops bind, compare and use each symbol, without a scan of the function at every match."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator
from itertools import count

from xdsl.dialects.func import CallOp
from xdsl.ir import Operation

from edgeir.dialects.core.graph import in_program_order
from edgeir.dialects.relax.ops.base import RelaxOp
from edgeir.dialects.relax.ops.structure import MatchCastOp
from edgeir.dialects.relax.relations import paired_dims
from edgeir.dialects.relax.struct_info import symbols_of
from edgeir.dialects.relax.symbolic import symbols_in
from edgeir.passes.relax.retyping import symbols_stated_by

_Entry = tuple[int, int, Operation]
"""An op, after its place and a serial number, by which entries are sorted."""


class Outline:
    """An analysis of a program.

    It stays true as long as rewrites add no cast and no `func.call`, and `note` each op that they
    add, or whose operands or results they retype.
    """

    def __init__(self, program: Operation) -> None:
        self._places = {op: place for place, op in enumerate(program.walk())}
        self._firsts: dict[Hashable, Operation] = {}
        for op in reversed(self._places):
            if isinstance(op, RelaxOp) and len(op.operands) <= 1:
                self._firsts[_identity(op)] = op
        self._index: dict[Hashable, list[_Entry]] = defaultdict(list)
        self._indexed: dict[Operation, tuple[_Entry, set[Hashable]]] = {}
        self._noted = list(self._places)
        self._noted_calls: list[Operation] = []
        self._serials = count()

    def note(self, ops: Collection[Operation]) -> None:
        """The ops are looked at when the next question comes, so they may be inserted till then."""
        self._noted += ops
        self._noted_calls += (op for op in ops if isinstance(op, CallOp))

    def take_noted_calls(self) -> list[Operation]:
        """Each `func.call` that has been noted since this was last asked."""
        calls, self._noted_calls = self._noted_calls, []
        return calls

    def first_binder(self, name: str, op: Operation) -> Operation | None:
        """The first cast of the op's block with this symbol in its type, if it is before the op."""
        return next(self._between(("binds", op.parent, name), 0, self.place(op)), None)

    def follows_foreign_call(self, op: Operation) -> bool:
        """Whether a call before it in its block gives a type in the callee's own symbols."""
        return any(self._between(("foreign", op.parent), 0, self.place(op)))

    def next_comparison(
        self, names: Iterable[str], after: Operation | None, before: Operation
    ) -> MatchCastOp | None:
        """The first cast between two ops of a block that compares a dim with these symbols."""
        span = 0 if after is None else self.place(after) + 1, self.place(before)
        firsts = (next(self._between(("compares", before.parent, n), *span), None) for n in names)
        return min((c for c in firsts if isinstance(c, MatchCastOp)), key=self.place, default=None)

    def users_after(self, names: Iterable[str], op: Operation) -> list[Operation]:
        """The later ops of the op's block, and those inside them, that state any of the symbols."""
        assert op.parent is not None and op.parent.last_op is not None
        span = self.place(op) + 1, self.place(op.parent.last_op) + 1
        users = dict.fromkeys(u for n in sorted(names) for u in self._between(("uses", n), *span))
        return sorted(users, key=self.place)

    def calls_of(self, name: str) -> list[Operation]:
        return list(self._between(("calls", name), 0, len(self._places)))

    def first_like(self, op: Operation) -> Operation:
        """The first op of its block that equals it."""
        identity = _identity(op)
        first = self._firsts.get(identity, op)
        if _identity(first) != identity or self._is_before(op, first):
            first = op
        self._firsts[identity] = first
        return first

    def place(self, op: Operation) -> int:
        """An op's position in the program. A new op has that of the next old one."""
        while op not in self._places and op.next_op is not None:
            op = op.next_op
        return self._places[op]

    def _is_before(self, a: Operation, b: Operation) -> bool:
        if self.place(a) == self.place(b):
            return in_program_order({a: None, b: None})[0] is a
        return self.place(a) < self.place(b)

    def _between(self, key: Hashable, start: int, stop: int) -> Iterator[Operation]:
        for op in self._noted:
            self._enter(op)
        self._noted.clear()
        entries = self._index[key]
        position = bisect_left(entries, (start,))
        while position < len(entries) and entries[position][0] < stop:
            if (op := entries[position][2]).parent is None:
                self._enter(op)
            else:
                yield op
                position += 1

    def _enter(self, op: Operation) -> None:
        """File an op under the keys that it has now. An erased op has none."""
        if op in self._indexed:
            entry, keys = self._indexed.pop(op)
            for key in keys:
                del self._index[key][bisect_left(self._index[key], entry[:2])]
        if op.parent is not None and (keys := set(_keys(op))):
            entry = self.place(op), next(self._serials), op
            self._indexed[op] = entry, keys
            for key in keys:
                insort(self._index[key], entry)


def _keys(op: Operation) -> Iterator[Hashable]:
    yield from (("uses", name) for name in symbols_stated_by(op))
    if isinstance(op, MatchCastOp):
        yield from (("binds", op.parent, name) for name in symbols_of(op.result.type))
        for a, b in paired_dims(op.result.type, op.value.type):
            yield from (("compares", op.parent, name) for name in symbols_in(a, b) if a != b)
    elif isinstance(op, CallOp):
        yield "calls", op.callee.root_reference.data
        if not symbols_of(*op.result_types) <= symbols_of(*op.operand_types):
            yield "foreign", op.parent


def _identity(op: Operation) -> Hashable:
    properties = frozenset(op.properties.items())
    return type(op), op.parent, properties, op.result_types, tuple(op.operands)
