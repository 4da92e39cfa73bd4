"""A short run of test/fuzz/damaged_inputs.py, and proof that its harness can fail."""

import numpy as np
import pytest

from edgeir.dialects.core.diagnostics import error
from support import mutation
from support.fuzz_targets import flatbuffer, pipeline


@pytest.mark.parametrize(("module", "count"), [(flatbuffer, 100), (pipeline, 300)])
def test_each_case_gives_a_result_or_a_message(module, count):
    outcomes = mutation.fuzz(module.target(), range(count))
    assert not mutation.failures(outcomes)
    assert outcomes.keys() == {"result", "message"}


def hide_an_allocation(size):
    try:
        np.empty(size, np.uint8)
    except MemoryError:
        raise error("too large") from None


def test_the_harness_sees_crashes_and_allocations():
    assert mutation.outcome(int, "x")[0].startswith("ValueError at")
    assert "MemoryError" in mutation.outcome(hide_an_allocation, 2 * mutation.MEMORY)[0]
    assert mutation.outcome(hide_an_allocation, 10) == ("result", "")


def test_the_harness_ends_a_hang():
    with pytest.raises(mutation.TimeIsUp), mutation.capped(seconds=0.01):
        while True:
            pass
