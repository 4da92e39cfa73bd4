"""Simplifying regions of several blocks, for `canonicalize`."""

from xdsl.ir import Block, Region, SSAValue
from xdsl.ir.post_order import PostOrderIterator

from edgeir.dialects.core.constants import is_variable


def erase_unreachable_blocks(region: Region) -> None:
    reachable = set(PostOrderIterator(region.blocks[0]))
    unreachable = [block for block in region.blocks if block not in reachable]
    for block in unreachable:
        region.erase_block(block, safe_erase=False)


def merge_identical_blocks(region: Region) -> None:
    """Keep one of each set of blocks that do the same with the same values."""
    # A merge may make the blocks that branch there identical in turn.
    while _merge_once(region):
        pass


def _merge_once(region: Region) -> bool:
    _, *blocks = region.blocks  # nothing may branch to the entry block
    originals: dict[tuple[object, ...], Block] = {}
    has_merged = False
    for block in filter(_is_mergeable, blocks):
        if (original := originals.setdefault(_key_of(block), block)) is not block:
            for use in list(block.uses):
                use.operation.successors[use.index] = original
            region.erase_block(block, safe_erase=False)
            has_merged = True
    return has_merged


def _values_of(block: Block) -> list[SSAValue]:
    return [*block.args, *(result for op in block.ops for result in op.results)]


def _is_mergeable(block: Block) -> bool:
    """Whether it has no regions, no state, and no values that another block reads."""
    values = _values_of(block)
    return (
        not any(op.regions for op in block.ops)
        and not any(map(is_variable, values))
        and all(use.operation.parent is block for value in values for use in value.uses)
    )


def _key_of(block: Block) -> tuple[object, ...]:
    """The block's contents, with a number in place of each value of its own."""
    numbers = {value: number for number, value in enumerate(_values_of(block))}
    ops = (
        (
            type(op),
            frozenset(op.properties.items()),
            frozenset(op.attributes.items()),
            tuple(numbers.get(operand, operand) for operand in op.operands),
            tuple(op.result_types),
            tuple(op.successors),
        )
        for op in block.ops
    )
    return tuple(block.arg_types), tuple(ops)
