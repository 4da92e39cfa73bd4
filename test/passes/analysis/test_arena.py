"""An arena's plan is valid, whichever planner makes it."""

import random

import numpy as np
import pytest

from edgeir.passes.analysis.arena import Lifetime, plan


def random_buffers(seed, count, longest):
    choose = random.Random(seed)
    starts = (choose.randrange(count) for _ in range(count))
    return [Lifetime(s, s + choose.randint(0, longest), choose.randint(1, 500)) for s in starts]


@pytest.mark.parametrize(
    ("count", "longest"),
    [(1, 0), (12, 3), (60, 5), (300, 40), (2200, 2200)],  # the last has too many pairs to look at
)
def test_buffers_that_live_together_lie_apart(count, longest):
    buffers = random_buffers(count, count, longest)
    arena, offsets = plan(buffers)
    (first, last, size), start = np.array(buffers).T, np.array(offsets)
    meet = (first[:, None] <= last) & (first <= last[:, None])
    overlap = (start[:, None] < start + size) & (start < (start + size)[:, None])
    assert (meet & overlap).sum() == count  # each with itself
    assert not (start % 16).any()
    peak = max(size[(first <= step) & (step <= last)].sum() for step in first)
    assert max(start + size) <= arena <= 1.5 * peak + 16


def test_chain_needs_only_its_largest_pair():
    sizes = [48, 32, 32, 64, 16, 32]  # as a MobileNet starts
    assert plan([Lifetime(max(n - 1, 0), n, size) for n, size in enumerate(sizes)]).size == 96
