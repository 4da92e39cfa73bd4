"""Canonicalisation: the simplifications that are always right and never cost anything."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Literal

from xdsl.context import Context
from xdsl.folder import Folder
from xdsl.ir import Block, Operation, Region, SSAValue
from xdsl.ir.post_order import PostOrderIterator
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern
from xdsl.traits import ConstantLike, HasCanonicalizationPatternsTrait, HasFolder

from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.graph import all_ops
from edgeir.passes import PassContext, PatternPass
from edgeir.passes.rewrite.pattern_set import Rooted

# By dialect, so that a program pays only for the dialects that it uses.
_PATTERNS = {
    "loco": "edgeir.passes.loco.simplify:CANONICAL",
    "relax": "edgeir.passes.relax.canonical:PATTERNS",
    "tfl": "edgeir.passes.tfl.optimize.canonical:PATTERNS",
    "tosa": "edgeir.passes.tosa.canonical:PATTERNS",
}


@dataclass(frozen=True)
class Canonicalizer(PatternPass):
    """Removes no-ops and dead ops, and merges chains of reshapes and of transposes.

    Ops of other dialects bring their own patterns and folders, through xDSL's traits.
    """

    name = "canonicalize"

    region_simplify: Literal["disabled", "normal", "aggressive"] = "normal"
    """`normal` erases the blocks that no branch reaches; `aggressive` also merges equal ones."""

    def run(self, op: Operation, shared: PassContext) -> None:
        super().run(op, shared)
        regions = (region for inner in all_ops(op) for region in inner.regions)
        if self.region_simplify == "disabled" or all(len(each.blocks) < 2 for each in regions):
            return
        inner_first = op.walk(region_first=True)
        for region in [r for inner in inner_first for r in inner.regions if len(r.blocks) > 1]:
            _erase_unreachable_blocks(region)
            if self.region_simplify == "aggressive":
                _merge_identical_blocks(region)

    @classmethod
    def all_patterns(cls) -> Sequence[RewritePattern]:
        return _patterns_of(_PATTERNS)

    def patterns_for(self, op: Operation, shared: PassContext) -> Sequence[RewritePattern]:
        classes = dict.fromkeys(type(inner) for inner in all_ops(op))
        patterns = _patterns_of(dict.fromkeys(kind.dialect_name() for kind in classes))
        # A rewrite may bring in any op of a loaded dialect.
        for kind in [*classes, *(k for k in shared.context.loaded_ops if k not in classes)]:
            if kind.get_trait(HasFolder) and not kind.get_trait(ConstantLike):
                patterns.append(Rooted(Fold(shared.context), kind))
            for trait in kind.traits:
                if isinstance(trait, HasCanonicalizationPatternsTrait):
                    patterns += [Rooted(pattern, kind) for pattern in trait.get_patterns(kind)]
        return patterns


def _patterns_of(dialects: Iterable[str]) -> list[RewritePattern]:
    return [p for name in dialects if name in _PATTERNS for p in resolve_name(_PATTERNS[name])]


@dataclass(frozen=True)
class Fold(RewritePattern):
    context: Context

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        Folder(self.context).replace_with_fold(op, rewriter)


def _erase_unreachable_blocks(region: Region) -> None:
    reachable = set(PostOrderIterator(region.blocks[0]))
    unreachable = [block for block in region.blocks if block not in reachable]
    for block in unreachable:
        region.erase_block(block, safe_erase=False)


def _merge_identical_blocks(region: Region) -> None:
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
