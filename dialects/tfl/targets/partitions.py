"""How LiteRT divides a graph between a delegate and its own kernels, as in its graph_info.cc.

The two take turns, and in each turn one of them runs all of its ops whose operands are ready.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator

from xdsl.ir import Block, Operation

from edgeir.dialects import tfl
from edgeir.dialects.core.graph import all_ops
from edgeir.dialects.tfl.targets.kernel import is_static
from edgeir.dialects.tfl.targets.operators import operator_of

KEPT_IN_ORDER = ("if", "while", "call_once", "var_handle", "read_variable", "assign_variable")


def partitions(root: Operation, is_taken: Callable[[Operation], bool]) -> list[list[Operation]]:
    """The delegate's turns, in each block under an op."""
    holders = (op for op in all_ops(root) if not isinstance(op, tfl.ControlNodeOp))
    blocks = (block for op in holders for region in op.regions for block in region.blocks)
    return [partition for block in blocks for partition in _partitions(block, is_taken)]


def _partitions(block: Block, is_taken: Callable[[Operation], bool]) -> Iterator[list[Operation]]:
    nodes = []
    for outer in block.ops:
        op = outer.controlled if isinstance(outer, tfl.ControlNodeOp) else outer
        nodes.append((op, (*outer.operands, *op.operands), outer.results))
    delegated: dict[int, list[Operation]] = {}
    for (op, _, _), turn in zip(nodes, turns(nodes, is_taken), strict=True):
        if turn % 2 == 0 and operator_of(op) is not None:
            delegated.setdefault(turn, []).append(op)
    return (delegated[turn] for turn in sorted(delegated))


def turns(
    nodes: Iterable[tuple[Operation, Iterable[Hashable], Iterable[Hashable]]],
    is_taken: Callable[[Operation], bool],
    first: int | None = None,
) -> Iterator[int]:
    """The turn in which each op runs, given its inputs and outputs. The delegate's are even.

    The `first` turn, 0 or 1, is by default that of the side that runs the first operator.
    """
    ready: dict[Hashable, int] = {}
    last_in_order = 0
    for op, inputs, outputs in nodes:
        turn = max(filter(None, map(ready.get, inputs)), default=0)
        if (operator := operator_of(op)) is not None:
            parity = int(not is_delegated(op, is_taken))
            first = parity if first is None else first
            turn = max(turn, first, last_in_order if operator in KEPT_IN_ORDER else 0)
            turn += (turn + parity) % 2
            last_in_order = turn if operator in KEPT_IN_ORDER else last_in_order
        for tensor in outputs if turn else ():
            ready[tensor] = turn
        yield turn


def is_delegated(op: Operation, is_taken: Callable[[Operation], bool]) -> bool:
    """Weights are unpacked on the CPU if an op there reads them. A variable follows its users."""
    if isinstance(op, tfl.VarHandleOp):
        return is_taken(op) and any(is_taken(use.operation) for use in op.output.uses)
    if not is_taken(op):
        return False
    return all(is_taken(use.operation) for x in filter(is_static, op.results) for use in x.uses)
