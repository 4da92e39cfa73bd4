"""Walking graphs of values, ops and functions, without recursion."""

from collections import deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

from xdsl.ir import Block, BlockArgument, Operation, OpResult, SSAValue

from edgeir.dialects.core.journal import leave_values
from edgeir.dialects.core.xdsl_compat import ops_inside

OpT = TypeVar("OpT", bound=Operation)
Node = TypeVar("Node", bound=Hashable)


def all_ops(root: Operation) -> list[Operation]:
    """`list(root.walk())`, in a tenth of the time."""
    leave_values()
    return [root, *ops_inside(root)]


def reachable(roots: Iterable[Node], children: Callable[[Node], Iterable[Node]]) -> Iterator[Node]:
    """The roots and all that they lead to, each once. The search goes no further than is read."""
    seen = dict.fromkeys(roots)
    pending = list(seen)
    while pending:
        yield (node := pending.pop())
        fresh = {child: None for child in children(node) if child not in seen}
        seen |= fresh
        pending += fresh


def post_order(roots: Sequence[Node], children: Callable[[Node], Sequence[Node]]) -> list[Node]:
    """The roots and all that they lead to, each after its children, unless one closes a cycle."""
    ordered: list[Node] = []
    seen: set[Node] = set()
    pending = [(root, False) for root in reversed(roots)]
    while pending:
        node, is_complete = pending.pop()
        if is_complete:
            ordered.append(node)
        elif node not in seen:
            seen.add(node)
            pending.append((node, True))
            pending += [(child, False) for child in reversed(children(node))]
    return ordered


def producers(values: Iterable[SSAValue]) -> list[Operation]:
    """The op of each value that is no argument."""
    return [value.op for value in values if isinstance(value, OpResult)]


def captured_values(op: Operation) -> list[SSAValue]:
    """The values from outside that the op's regions use, each once."""
    used = (value for region in op.regions for inner in region.walk() for value in inner.operands)
    return [value for value in dict.fromkeys(used) if not op.is_ancestor(value.owner)]


def is_source(op: Operation) -> bool:
    """Whether it is a constant, or anything else that is made of nothing."""
    return bool(op.results) and not op.operands and not op.regions


def ops_behind(roots: Sequence[Operation], wanted: Callable[[Operation], bool]) -> list[Operation]:
    """The wanted roots and the wanted ops that lead to them, each after those that it uses."""
    return post_order(
        [*filter(wanted, roots)], lambda op: [*filter(wanted, producers(op.operands))]
    )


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


def comes_before(first: Operation, second: Operation) -> bool:
    """Ops of one block. It is quick if the first is near the second, or near either end."""
    before, after = first.prev_op, first.next_op
    while after is not second:
        if after is None or before is second or first is second:
            return False
        if before is None:
            return True
        before, after = before.prev_op, after.next_op
    return True


def block_of(value: SSAValue) -> Block | None:
    """The block that defines a value; None if its op is in no block."""
    if isinstance(value, OpResult):
        return value.op.parent
    return value.block if isinstance(value, BlockArgument) else None
