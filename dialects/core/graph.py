"""Walking the graph of values, without recursion."""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from typing import Any, TypeVar

from xdsl.ir import Operation, OpResult

OpT = TypeVar("OpT", bound=Operation)


def ops_behind(roots: Sequence[Operation], wanted: Callable[[Operation], bool]) -> list[Operation]:
    """The wanted roots and the wanted ops that lead to them, each after those that it uses."""
    ordered: dict[Operation, None] = {}
    pending = [(op, False) for op in reversed(roots)]
    while pending:
        op, has_operands = pending.pop()
        if has_operands:
            ordered[op] = None
        elif op not in ordered and wanted(op):
            pending.append((op, True))
            pending += [(v.op, False) for v in reversed(op.operands) if isinstance(v, OpResult)]
    return list(ordered)


def in_program_order(ops: Collection[OpT]) -> list[OpT]:
    """Ops of one block. The search spreads from one of them, so the rest of it costs nothing."""
    start = next(iter(ops))
    found = deque([start])
    before: Any = start.prev_op
    after: Any = start.next_op
    while len(found) < len(ops) and (before or after):
        if before in ops:
            found.appendleft(before)
        if after in ops:
            found.append(after)
        before, after = before and before.prev_op, after and after.next_op
    return list(found)
