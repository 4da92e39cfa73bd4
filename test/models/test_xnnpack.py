"""`tfl-optimize` gives XNNPACK no more partitions, as LiteRT itself counts them."""

import pytest

from edgeir.dialects.tfl.runtimes import Runtime, RuntimeFailure
from edgeir.passes import run_pipeline
from support.ir import from_tflite, to_tflite


@pytest.mark.models
def test_optimize_adds_no_partition(path):
    model, xnnpack = path.read_bytes(), Runtime("xnnpack")
    try:
        before = xnnpack.partitions(model)
    except RuntimeFailure as refusal:
        pytest.skip(f"LiteRT does not load the original: {refusal}")
    run_pipeline(module := from_tflite(model), "tfl-optimize")
    assert xnnpack.partitions(to_tflite(module)) <= before
