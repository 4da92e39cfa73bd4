"""The cases of the lit tests, with LiteRT as the judge of each rewritten function."""

import re
from pathlib import Path

import numpy as np
import pytest
from xdsl.dialects.builtin import ModuleOp, StringAttr

from edgeir.dialects.core.evaluation.inputs import random_inputs
from edgeir.passes import run_pipeline
from support import litert
from support.compare import assert_same, evaluate
from support.ir import parse, to_tflite

PASSES = Path(__file__).parents[1]
LOCO = ["simplify", "reorder_decodes", "set_layout", "to_tfl"]
TFL = ["fuse_biases", "fuse_broadcasts", "fuse_formulas", "merge_concatenations", "permute_weights"]


def rewritten(path):
    """Each function that the test's pipeline changes, before and after, as a module of its own."""
    text = path.read_text()
    for function in list(parse(text).ops):
        function.detach()
        function.sym_name = StringAttr("main")
        before = ModuleOp([function])
        run_pipeline(after := before.clone(), re.search("-p '(.*?)'", text)[1])
        if not after.is_structurally_equivalent(before):
            yield before, after, random_inputs(function)


@pytest.mark.parametrize(
    "name", [*(f"loco/{n}" for n in LOCO), *(f"tfl/optimize/{n}" for n in TFL)]
)
def test_litert_agrees(name):
    cases = list(rewritten(PASSES / f"{name}.mlir"))
    assert cases
    for before, after, inputs in cases:
        if name.startswith("loco/"):
            expected = evaluate(before, *inputs)
            run_pipeline(after, "loco-to-tfl{all-reductions}")
        else:
            expected = litert.run(to_tflite(before), *inputs)
        for got, right in zip(litert.run(to_tflite(after), *inputs), expected, strict=True):
            assert_same(np.asarray(got), right)
