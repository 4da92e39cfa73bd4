"""The faults that random graphs have found in the runtimes are still there."""

import re
from pathlib import Path

import numpy as np
import pytest

from edgeir.dialects.core.evaluation import Evaluator
from edgeir.dialects.core.evaluation.inputs import random_inputs
from edgeir.dialects.core.symbols import entry_function
from edgeir.dialects.tfl.runtimes import Runtime, RuntimeFailure, to_model
from support.ir import parse
from support.litert import needs_current_kernels
from support.rounding import difference, has_two_kernels, rounding_spread

CASES = [
    pytest.param(path.stem, chunk, id=re.search(r"func @(\w+)", chunk)[1])
    for path in sorted(Path(__file__).parent.glob("*.mlir"))
    for chunk in path.read_text().split("// -----")
]


@needs_current_kernels
@pytest.mark.parametrize(("runtime", "text"), CASES)
def test_runtime_fails_where_its_target_says(runtime, text):
    if runtime == "micro":
        pytest.importorskip("tflite_micro")
    function = entry_function(module := parse(text))
    inputs = [random_inputs(function, 0)]
    try:
        outputs = Runtime(runtime).run(to_model(function), inputs)
        expected = [Evaluator().run(function, *inputs[0])]
        fault = difference(outputs, expected, rounding_spread(module, inputs, 1))
    except RuntimeFailure as failure:
        fault = failure
    assert bool(fault) == ("@negative_" not in text), fault


@needs_current_kernels
@pytest.mark.parametrize("curve", ["tanh", "logistic"])
@pytest.mark.parametrize("exponent", [-13, -12, -11, -10])
def test_litert_disagrees_with_itself_on_16_bit_curves(curve, exponent):
    x, y = (f"tensor<65536x!quant.uniform<i16:f32, {2.0**e:.15f}>>" for e in (exponent, -15))
    body = f'%y = "tfl.{curve}"(%x) : ({x}) -> {y}\n return %y : {y}'
    function = entry_function(parse(f"func.func @main(%x: {x}) -> {y} {{ {body} }}"))
    model, inputs = to_model(function), [[np.arange(-(2**15), 2**15, dtype=np.int16)]]
    plain, fast = (Runtime(name).run(model, inputs)[0][0] for name in ("reference", "litert"))
    most = np.abs(plain.astype(int) - fast).max()
    assert 1 < most <= 12 if has_two_kernels(function.body.block.first_op) else most == 0
