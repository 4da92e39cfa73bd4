"""LiteRT itself counts XNNPACK's partitions, before and after `tfl-optimize`."""

from pathlib import Path

import pytest

from edgeir.passes import run_pipeline
from support.ir import parse, to_tflite
from support.probes import xnnpack_partitions

CASES = Path(__file__).with_name("partitions.mlir").read_text().split("// -----")


def partitions_after(text, pipeline):
    run_pipeline(module := parse(text), pipeline)
    return xnnpack_partitions(to_tflite(module), [])


@pytest.mark.parametrize("text", CASES, ids=range(len(CASES)))
def test_only_what_would_add_a_partition_is_held_back(text):
    before = partitions_after(text, "")
    assert partitions_after(text, "tfl-optimize") <= before
    is_at_risk = "@cpu_op_beside_another" not in text
    assert (partitions_after(text, "tfl-optimize{target=litert}") > before) == is_at_risk
