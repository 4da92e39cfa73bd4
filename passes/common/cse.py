"""Common subexpression elimination."""

from collections import ChainMap
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from xdsl.ir import Block, Operation, Region
from xdsl.ir.post_order import PostOrderIterator
from xdsl.rewriter import Rewriter

from edgeir.dialects.core.bookkeeping import meaningful_attributes
from edgeir.dialects.core.journal import remembered, touch
from edgeir.dialects.core.verify import Dominance, is_isolated
from edgeir.passes import Pass, PassContext
from edgeir.passes.manager.instrumentation import overriding
from edgeir.passes.rewrite.effects import is_dead, is_pure
from edgeir.passes.rewrite.matching import Declined
from edgeir.passes.rewrite.replacement import check
from edgeir.passes.rewrite.transaction import Replacement

_Seen = ChainMap[Hashable, Operation]


@dataclass(frozen=True)
class CSE(Pass):
    """Merges equal ops that have no effects, whatever their names and bookkeeping."""

    name = "cse"

    def run(self, op: Operation, shared: PassContext) -> None:
        _merge_inside(op, ChainMap(), shared)


def _merge_inside(parent: Operation, outer: _Seen, shared: PassContext) -> None:
    for block, seen in (scope for region in parent.regions for scope in _scopes(region, outer)):
        for op in block.ops:
            if is_dead(op):
                Rewriter.erase_op(op)
                shared.count("erased ops")
            elif op.regions:
                _merge_inside(op, ChainMap() if is_isolated(op) else seen, shared)
            elif (key := remembered(_key, op)) and (first := seen.setdefault(key, op)) is not op:
                _merge(op, first, shared)


def _merge(op: Operation, first: Operation, shared: PassContext) -> None:
    """An op that gains users may no longer fit a delegate, so the checks on rewrites apply."""
    checks = [each.check_rewrite for each in overriding("check_rewrite", shared.instrumentations)]
    with suppress(Declined):
        if checks and op.operands:
            check(CSE.name, [Replacement(op, (), first.results, (), False, 0)], checks)
        Rewriter.replace_op(op, [], first.results)
        touch(first.results)
        shared.count("merged ops")


def _scopes(region: Region, outer: _Seen) -> Iterator[tuple[Block, _Seen]]:
    """Each block that can be reached, with the ops of the blocks that dominate it."""
    if not region.blocks:
        return
    dominance = Dominance(region)
    own: dict[Block, dict[Hashable, Operation]] = {}
    for block in reversed(list(PostOrderIterator(region.blocks[0]))):
        above = [ops for other, ops in own.items() if dominance.strictly_dominates(other, block)]
        yield block, ChainMap(own.setdefault(block, {}), *above, *outer.maps)


def _key(op: Operation) -> frozenset[Hashable] | None:
    """None for an op that is not to be merged. A set keeps its hash, which is slow to compute."""
    return frozenset([_identity(op)]) if is_pure(op) else None


def _identity(op: Operation) -> Hashable:
    return (
        type(op),
        tuple(op.operands),
        op.result_types,
        frozenset(op.properties.items()),
        frozenset(meaningful_attributes(op).items()),
    )
