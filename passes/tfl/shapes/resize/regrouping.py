"""Which sizes of a reshape's result follow the axes of its input that have changed.

Say that an image of 8x8 pixels becomes one of 10x12, in a model that flattens it and restores it:

    1x8x8x16 -> 1x64x16     becomes     1x10x12x16 -> 1x120x16
    1x64x16 -> 1x8x8x16     becomes     1x120x16 -> 1x10x12x16

The first reshape is plain: height and width both lie inside its axis of 64. The second could split
120 in many ways, so it goes by what the first has left behind: that 64 -> 120 is made of 8 -> 10
and 8 -> 12. Each such way to see the input's axes as made of parts is called a reading.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, islice, pairwise, product
from operator import mul

from edgeir.dialects.core import shapes
from edgeir.passes.tfl.shapes.edits import Entry, Measured, Size, as_dim, scaled

_MAX_READINGS = 64


@dataclass(frozen=True)
class Axis:
    old: int
    new: Size

    @property
    def key(self) -> tuple[int, int | None]:
        return self.old, as_dim(self.new)


class Regrouping:
    """Remembers which axes a reshape has merged, so that a later one can split them again."""

    def __init__(self) -> None:
        self._merged: dict[tuple[int, int | None], dict[tuple[Axis, ...], None]] = {}

    def hides_a_change(self, size: int | None) -> bool:
        """Whether an axis may be made of changed ones, although it is as long as it was."""
        return (size, size) in self._merged

    @property
    def has_flattened(self) -> bool:
        """Whether an axis is made of several changed ones, as the tokens of an image are."""
        wholes = (whole for readings in self._merged.values() for whole in readings)
        return any(sum(part.new != part.old for part in whole) > 1 for whole in wholes)

    def follow(
        self, axes: Sequence[Axis], old: Sequence[int], open_axis: int | None
    ) -> list[Entry] | None:
        """The new sizes of a result, or None if there is no one answer.

        `open_axis` is where the reshape has its -1. A size that takes a -1 to state is None.
        """
        if math.prod(axis.old for axis in axes) != math.prod(old) or 0 in old:
            return None
        splits = product(*(self._merged.get(axis.key) or [(axis,)] for axis in axes))
        readings = [[part for parts in p for part in parts] for p in islice(splits, _MAX_READINGS)]
        for attempt, hint in (readings, None), ([axes], None), ([axes], open_axis):
            found = [(r, sizes) for r in attempt if (sizes := _follow(r, old, hint)) is not None]
            if len({tuple(map(_meaning, sizes)) for _, sizes in found}) == 1:
                reading, sizes = found[-1]
                self._remember(reading, old, sizes)
                return sizes
        return None

    def _remember(self, axes: Sequence[Axis], old: Sequence[int], new: Sequence[Entry]) -> None:
        spans = list(zip(axes, _spans([axis.old for axis in axes]), strict=True))
        changed = [(axis, span) for axis, span in spans if axis.new != axis.old > 1]
        for (start, end), size, entry in zip(_spans(old), old, new, strict=True):
            parts, reached = [], start
            for axis, (low, high) in changed:
                if low % reached == 0 and end % high == 0:
                    parts += [Axis(low // reached, low // reached), axis]
                    reached = high
            parts.append(Axis(end // reached, end // reached))
            whole = tuple(part for part in parts if part.old > 1)
            if len(whole) > 1 and shapes.product(as_dim(p.new) for p in whole) == as_dim(entry):
                self._merged.setdefault((size, as_dim(entry)), {})[whole] = None


def _meaning(size: Entry) -> object:
    """A dynamic size may be measured on different tensors, but not on different axes."""
    return (size.axis,) if isinstance(size, Measured) else size


def _spans(sizes: Sequence[int]) -> list[tuple[int, int]]:
    """For each axis, the product of the sizes before it, without and with its own."""
    return list(pairwise(accumulate(sizes, mul, initial=1)))


def _follow(axes: Sequence[Axis], old: Sequence[int], open_axis: int | None) -> list[Entry] | None:
    sources, targets = _spans([axis.old for axis in axes]), _spans(old)
    changes: list[list[Axis]] = [[] for _ in old]
    for index, axis in enumerate(axes):
        if axis.new != axis.old:
            if (target := _target(index, sources, targets, open_axis)) is None:
                return None
            changes[target].append(axis)
    sizes: list[Entry] = []
    for size, changed in zip(old, changes, strict=True):
        factor = Fraction(size, math.prod(axis.old for axis in changed))
        factor *= math.prod(axis.new for axis in changed if isinstance(axis.new, int))
        measured = [axis.new for axis in changed if isinstance(axis.new, Measured)]
        if measured:
            sizes.append(scaled(measured[0], factor) if len(measured) == 1 else None)
        elif factor.denominator == 1:
            sizes.append(int(factor))
        else:
            return None
    return sizes if sizes.count(None) <= 1 else None


def _target(
    index: int,
    sources: Sequence[tuple[int, int]],
    targets: Sequence[tuple[int, int]],
    open_axis: int | None,
) -> int | None:
    """The axis of the result that holds an axis of the input."""
    start, end = span = sources[index]
    holders = [j for j, (low, high) in enumerate(targets) if low < end and start < high]
    if holders:
        low, high = targets[holders[0]]
        if start % low == 0 and high % end == 0:
            return holders[0]
        return open_axis if open_axis in holders else None
    # It had size 1, and lay between two axes of the result.
    own = [i for i, other in enumerate(sources) if other == span]
    theirs = [j for j, other in enumerate(targets) if other == span]
    if len(own) == len(theirs):
        return theirs[own.index(index)]
    if index == 0 and targets:
        return 0
    neighbours = [] if theirs else [j for j, bounds in enumerate(targets) if start in bounds]
    if len(neighbours) == 1:
        return neighbours[0]
    return open_axis if open_axis in (theirs or neighbours) else None
