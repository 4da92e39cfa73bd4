"""Lists of integers that may be axes, permutations, sizes, paddings or positions.

No definition says which of these an operand or a property holds. So each is tried, and the op's
shape rule picks.
"""

import math
from collections.abc import Sequence

import numpy as np

from edgeir.dialects.core.elements import Array
from edgeir.passes.checker.drawing import Draw
from edgeir.passes.checker.sketch import Sizes


def new_indices(draw: Draw, around: Sequence[Sizes], others: Sequence[Array] = ()) -> Array:
    """Indices for an op whose main operand has the first of these sizes."""
    main = draw.early(around, 0.7) if around else draw.sizes(2)
    rank = len(main)
    length = draw.choice((rank, rank, rank, draw.rank(), 1, 2, max(rank - 2, 1)))

    def small(*sizes: int) -> Array:
        low, high = draw.choice(((0, 0), (1, 1), (0, 1), (0, 1), (0, 2), (1, 2), (1, 3), (2, 4)))
        return draw.arrays.integers(low, high, sizes, endpoint=True)

    def axes(count: int) -> list[int]:
        return draw.sample(range(rank), min(count, rank))

    def swapped() -> list[int]:
        order = list(range(rank))
        if rank > 1:
            first, second = draw.choice(((-1, -2), tuple(axes(2))))
            order[first], order[second] = order[second], order[first]
        return order

    def like_another() -> Array:
        other = draw.choice(others) if others else small(length)
        return np.argsort(other) if other.ndim == 1 and draw.chance(0.5) else other

    return np.array(
        draw.either(
            lambda: draw.integer(around),
            lambda: draw.choice((rank - 1, -1, [rank - 1], [-1], [draw.integer()])),
            lambda: sorted(axes(draw.randint(1, max(rank, 1)))),
            lambda: draw.choice((axes(rank), swapped())),
            lambda: small(length),
            lambda: small(length),
            lambda: small(length, 2),
            lambda: small(*draw.choice((main, main[:1], draw.sizes(draw.randint(1, 2))))),
            lambda: [draw.choice((size, draw.randint(1, size))) for size in main],
            lambda: draw.choice((draw.choice(around or [main]), _regrouped(draw, main))),
            lambda: draw.hint(tuple) or _parts(draw, draw.choice(main or (2,))),
            like_another,
        ),
        np.int64,
    )


def indices_of_shape(draw: Draw, sizes: Sizes, around: Sequence[Sizes]) -> Array:
    tries = (new_indices(draw, around) for _ in range(draw.choice((0, 12))))
    low, high = draw.choice(((0, 0), (1, 1), (0, 1), (1, 2), (2, 2)))
    small = draw.arrays.integers(low, high, sizes, endpoint=True)
    return next((each for each in tries if each.shape == sizes), np.asarray(small))


def is_permutation(indices: Array) -> bool:
    return indices.ndim == 1 and sorted(indices.tolist()) == list(range(indices.size))


def may_be_axes(indices: Array, rank: int) -> bool:
    entries = indices.ravel().tolist()
    return len(set(entries)) == len(entries) and all(-rank <= entry < rank for entry in entries)


def with_leading_axis(draw: Draw, indices: Array, rank: int, size: int) -> Array:
    """A guess at what indices become when their tensor of this rank gains a first axis."""
    if indices.shape == (rank,) and is_permutation(indices) and draw.chance(0.9):
        return np.array([0, *(indices + 1)])
    if indices.shape[:1] == (rank,) and draw.chance(0.9 if rank > 1 else 0.5):
        entry = draw.choice((1, size, size)) if indices.all() else 0
        return np.insert(indices, 0, entry, axis=0)
    return np.asarray(indices + (indices >= 0) * draw.chance(0.7))


def other_indices(
    draw: Draw, old: Array, around: Sequence[Sizes], others: Sequence[Array] = ()
) -> Array:
    """Mostly indices that differ from the old ones in a single respect."""
    if old.size > 1 and is_permutation(old) and draw.chance(0.6):
        # Hardly any other change leaves a permutation one.
        at, new = draw.randrange(old.size - 1), old.astype(np.int64)
        new[[at, at + 1]] = new[[at + 1, at]]
        return new
    if not old.size or draw.chance(0.4):
        fresh = [new_indices(draw, around, others) for _ in range(draw.choice((1, 4)))]
        return next((each for each in fresh if each.shape == old.shape), fresh[0])
    flat = old.astype(np.int64).ravel()
    at, other = draw.randrange(old.size), draw.randrange(old.size)
    rank = len(draw.early(around, 0.7)) if around else old.size
    way = draw.randrange(10)
    if way < 2:
        flat[[at, other]] = flat[[other, at]]
    elif way == 2:
        flat[at] += rank if flat[at] < 0 else -rank
    elif way == 3 and old.ndim == 1:
        return draw.choice((np.delete(flat, at), np.insert(flat, at, draw.integer(around))))
    elif way == 4:
        flat[at] = draw.choice((-1, 0, 0, 1))
    elif way == 5:
        flat[at] = draw.integer(around)
    elif way == 6 and old.ndim == 2:
        flat.reshape(old.shape)[at // old.shape[1]] = 0
    elif way == 7:
        flat[draw.choice((at, slice(None)))] *= draw.choice((2, 2, 3, 4))
    else:
        flat[at] += draw.choice((1, -1))
    return flat.reshape(old.shape)


def _regrouped(draw: Draw, sizes: Sizes) -> list[int]:
    """Other sizes for as many elements."""
    new = list(sizes)
    for _ in range(draw.randint(1, 2)):
        at = draw.randint(0, len(new))
        divisors = [n for n in range(2, new[at]) if new[at] % n == 0] if at < len(new) else []
        if divisors and draw.chance(0.5):
            new[at : at + 1] = (factor := draw.choice(divisors)), new[at] // factor
        elif draw.chance(0.6) and len(new[at : at + 2]) == 2:
            new[at : at + 2] = [math.prod(new[at : at + 2])]
        elif draw.chance(0.5):
            new.insert(at, 1)
        else:
            draw.shuffle(new)
    return new


def _parts(draw: Draw, size: int) -> list[int]:
    first = draw.randint(1, max(size - 1, 1))
    return [first, size - first] if size > first else [size]
