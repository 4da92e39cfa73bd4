"""Liveness: the last use of each value."""

from collections.abc import Iterator

from xdsl.ir import Block, Operation, SSAValue


def values_read_by(op: Operation) -> Iterator[SSAValue]:
    """An op's operands, and those of the ops inside it."""
    return (operand for inner in op.walk() for operand in inner.operands)


class Liveness:
    """The lifetimes of the values inside an op, each within the block that defines it."""

    def __init__(self, root: Operation) -> None:
        self._dying: dict[Operation, list[SSAValue]] = {}
        for block in root.walk_blocks():
            last_reader: dict[SSAValue, Operation] = {}
            if block.first_op is not None:
                last_reader = dict.fromkeys(block.args, block.first_op)
            for op in block.ops:
                last_reader |= {v: op for v in values_read_by(op) if v in last_reader}
                last_reader |= dict.fromkeys(op.results, op)
            for value, op in last_reader.items():
                self._dying.setdefault(op, []).append(value)

    def dead_after(self, op: Operation) -> list[SSAValue]:
        """The values that nothing after this op needs."""
        return self._dying.get(op, [])

    def live_sets(self, block: Block) -> Iterator[tuple[Operation, list[SSAValue]]]:
        """Each op with the block's values that exist while it runs."""
        live: dict[SSAValue, None] = dict.fromkeys(block.args)
        for op in block.ops:
            live |= dict.fromkeys(op.results)
            yield op, list(live)
            for value in self.dead_after(op):
                del live[value]
