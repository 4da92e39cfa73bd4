"""LiteRT itself counts XNNPACK's partitions, before and after `tfl-optimize`."""

from pathlib import Path

import pytest
from ai_edge_litert.schema_py_generated import ModelT

from edgeir.dialects.tfl.runtimes import Runtime
from edgeir.dialects.tfl.targets import BUILT_IN
from edgeir.passes import random_graph, run_pipeline
from support.ir import from_tflite, parse, to_tflite
from support.litert import needs_current_kernels

CASES = Path(__file__).with_name("partitions.mlir").read_text().split("// -----")
partitions = Runtime("xnnpack", is_isolated=False).partitions


def after(model, pipeline):
    run_pipeline(module := from_tflite(model), pipeline, verify_each=False)
    return to_tflite(module)


def fitting(model):
    module = from_tflite(model)
    return {name for name, target in BUILT_IN.items() if target.fits(module)}


def operator_codes(model):
    return {code.builtinCode for code in ModelT.InitFromPackedBuf(model).operatorCodes or ()}


@pytest.mark.parametrize("text", CASES, ids=range(len(CASES)))
def test_only_what_would_add_a_partition_is_held_back(text):
    model = to_tflite(parse(text))
    assert partitions(after(model, "tfl-optimize")) <= partitions(model)
    is_added = partitions(after(model, "tfl-optimize{target=litert}")) > partitions(model)
    assert is_added == ("@cpu_op_beside_another" not in text)


@needs_current_kernels
@pytest.mark.parametrize("seed", range(40))
def test_a_random_graph_keeps_its_runtimes(seed):
    # A repair outranks the targets, so it is made beforehand.
    model = after(to_tflite(random_graph(seed)), "tfl-guard-ranks")
    result = after(model, f"tfl-optimize{{new-ops={seed % 2}}}")
    assert partitions(result) <= partitions(model)
    assert fitting(result) >= fitting(model)
    assert seed % 2 or operator_codes(result) <= operator_codes(model)
