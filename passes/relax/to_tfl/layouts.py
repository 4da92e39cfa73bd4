"""Bringing tensors to TFLite's layouts and back."""

import re
from collections import Counter
from collections.abc import Mapping

from xdsl.ir import SSAValue

from edgeir.dialects import relax, tfl
from edgeir.dialects.core import element_of, permutation
from edgeir.dialects.relax.symbolic import Dim, Dims, Expr, Opaque
from edgeir.passes import known
from edgeir.passes.relax.to_tfl.lowering import NUMBERS, lowering, scalar, widened
from edgeir.passes.relax.to_tfl.sizes import (
    as_scalar,
    coordinates,
    evaluated,
    flattened,
    positions,
    result_sizes,
    scalar_property,
)
from edgeir.passes.tfl.build import (
    Size,
    plus,
    product,
    quotient,
    reshaped,
    sizes_of,
    times,
    transposed,
    vector,
)


def from_layout(x: SSAValue, layout: str, plain: str) -> SSAValue:
    """Convert a tensor to a layout without blocks."""
    blocks, split = _split(layout, plain)
    x = transposed(x, permutation(layout, split))
    if not blocks:
        return x
    sizes = iter(sizes_of(x))
    return reshaped(
        x, [times(next(sizes), next(sizes) if axis in blocks else 1) for axis in range(len(plain))]
    )


def to_layout(x: SSAValue, plain: str, layout: str) -> SSAValue:
    """Convert a tensor from a layout without blocks."""
    blocks, split = _split(layout, plain)
    return transposed(_in_blocks(x, blocks, scalar(0, x)), permutation(split, layout))


def _split(layout: str, plain: str) -> tuple[dict[int, int], str]:
    """The layout's block sizes by axis of `plain`, and `plain` with each block after its axis."""
    blocks = {
        plain.index(letter.upper()): int(size)
        for size, letter in re.findall(r"(\d+)([a-z])", layout)
    }
    letters = (
        f"{c}{blocks[axis]}{c.lower()}" if axis in blocks else c for axis, c in enumerate(plain)
    )
    return blocks, "".join(letters)


def _in_blocks(x: SSAValue, blocks: Mapping[int, int], fill: SSAValue) -> SSAValue:
    """Each of these axes as two: its blocks, of which the last is filled up, and their elements."""
    if not blocks:
        return x
    sizes: list[Size] = []
    widths: list[Size] = []
    for axis, size in enumerate(sizes_of(x)):
        block = blocks.get(axis)
        count = size if block is None else quotient(plus(size, block - 1), block)
        sizes += [count] if block is None else [count, block]
        widths += [0, 0 if block is None else plus(times(count, block), times(size, -1))]
    if any(pad != 0 for pad in widths):
        pairs = len(widths) // 2, 2
        x = tfl.padv2(x, reshaped(vector(widths), pairs), fill)
    return reshaped(x, sizes)


def _blocks_of(indices: Dims, results: Dims) -> dict[int, int]:
    """The axes that the map takes a remainder of, each with its divisor."""
    factors = (f for r in results if isinstance(r, Expr) for term, _ in r.terms for f in term)
    return {
        indices.index(f.lhs): f.rhs
        for f in factors
        if isinstance(f, Opaque)
        and f.function == "%"
        and f.lhs in indices
        and isinstance(f.rhs, int)
    }


@lowering
def lower_layout_transform(op: relax.LayoutTransformOp) -> SSAValue:
    """layout_transform(x)  =>  transpose(reshape(pad(x))) for a map to blocks, else a gather"""
    x, (indices, results) = widened(op.x, NUMBERS), op.option("index_map")
    blocks, fill = _blocks_of(indices, results), scalar_property(op, "pad_value", element_of(x))
    split: list[Dim] = []
    for axis, index in enumerate(indices):
        split += [index // blocks[axis], index % blocks[axis]] if axis in blocks else [index]
    if Counter(split) == Counter(results):
        return transposed(_in_blocks(x, blocks, fill), [*map(split.index, results)])

    old, new = sizes_of(x), known(result_sizes(op), "it needs known dims")
    grids = {str(index): coordinates(x, axis) for axis, index in enumerate(indices)}
    places: Size = 0
    for size, result in zip(new, results, strict=True):
        places = plus(times(places, size), evaluated(result, grids))
    places = flattened(tfl.broadcast_to(vector([places]), vector(old)))
    # Source 0 is the fill, for the places that no element moves to.
    order = tfl.add(positions(product(old)), 1)
    sources = tfl.maximum(tfl.unsorted_segment_max(order, places, as_scalar(product(new))), 0)
    return reshaped(tfl.gather(tfl.concatenation([flattened(fill), flattened(x)]), sources), new)


PATTERNS = (lower_layout_transform,)
