"""Dominance between the blocks of a region. xDSL's takes minutes on a few thousand blocks."""

import operator
from collections import deque
from functools import reduce

from xdsl.ir import Block, BlockArgument, OpResult, Region, SSAValue


class Dominance:
    """As in MLIR, a block that nothing reaches is dominated by all others."""

    def __init__(self, region: Region) -> None:
        self._bits = {block: 1 << index for index, block in enumerate(region.blocks)}
        entry, *others = self._bits
        sources: dict[Block, list[Block]] = {block: [] for block in self._bits}
        for block in self._bits:
            for target in _targets(block):
                sources[target].append(block)
        everything = (1 << len(self._bits)) - 1
        self._dominators = {entry: self._bits[entry]} | dict.fromkeys(others, everything)
        pending = deque(self._bits)
        while pending:
            block = pending.popleft()
            incoming = [self._dominators[source] for source in sources[block]]
            dominators = self._bits[block] | reduce(operator.and_, incoming, everything)
            if block is not entry and dominators != self._dominators[block]:
                self._dominators[block] = dominators
                pending.extend(_targets(block))

    def strictly_dominates(self, above: Block | None, block: Block) -> bool:
        """Whether every way to a block leads through another of the region."""
        if above is None or above is block:
            return False
        return bool(self._bits.get(above, 0) & self._dominators[block])

    def inherited_by(self, block: Block) -> list[SSAValue]:
        """The values that a block uses, and that another block defines on every way to it."""
        used = (value for op in block.walk() for value in op.operands)
        return [value for value in used if self.strictly_dominates(_block_of(value), block)]


def _targets(block: Block) -> list[Block]:
    return [] if block.last_op is None else list(block.last_op.successors)


def _block_of(value: SSAValue) -> Block | None:
    if isinstance(value, OpResult):
        return value.op.parent
    return value.block if isinstance(value, BlockArgument) else None
