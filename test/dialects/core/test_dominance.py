"""Dominance in random graphs of blocks, against its definition."""

import random

import pytest

from edgeir.dialects.core.source import Source
from edgeir.dialects.core.text import parse_source
from edgeir.dialects.core.verify import Dominance
from edgeir.dialects.registry import new_context


def reached_without(region, closed):
    reached, pending = set(), [region.first_block]
    while pending:
        if (block := pending.pop()) is not closed and block not in reached:
            reached.add(block)
            pending += block.last_op.successors
    return reached


@pytest.mark.parametrize("seed", range(20))
def test_a_block_is_dominated_by_those_without_which_nothing_reaches_it(seed):
    rng, count = random.Random(seed), 7
    uses = ", ".join(f"%v{i}" for i in range(count))
    types = ", ".join(["i1"] * count)
    blocks = (
        f'^b{i}: %v{i} = "x.def"() : () -> i1\n "x.br"({uses})'
        f"[^b{rng.randrange(count)}, ^b{rng.randrange(count)}] : ({types}) -> ()"
        for i in range(count)
    )
    source = Source("m.mlir", f'"x.f"() ({{{" ".join(blocks)}}}) : () -> ()')
    (region,) = parse_source(new_context(allow_unregistered=True), source).ops.first.regions
    dominance = Dominance(region)
    for block in region.blocks:
        above = [
            other
            for other in region.blocks
            if other is not block and block not in reached_without(region, other)
        ]
        assert [value.owner.parent for value in dominance.inherited_by(block)] == above
