"""No pipeline makes a graph that LiteRT computes wrongly. LiteRT itself is the judge."""

import re
from pathlib import Path

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i8

from edgeir import DiagnosticError, run_pipeline
from edgeir import run as evaluate
from edgeir.dialects import tfl
from edgeir.dialects.core import dtype_of, element_of, quantized, shape_of
from edgeir.dialects.core.diagnostics import collect_diagnostics
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.core.symbols import entry_function
from edgeir.dialects.tfl.runtimes import Runtime
from edgeir.dialects.tfl.targets import BUILT_IN, find_hazards
from edgeir.passes import pattern, pattern_pass
from support import ir
from support.hazard_graphs import (
    KERNELS,
    are_close,
    elementwise_run,
    hybrid_product,
    in_place_graph,
    run,
)
from support.litert import needs_current_kernels

pytestmark = needs_current_kernels
CASES = Path(__file__).with_name("avoid_hazards.mlir").read_text().split("// -----")
OVERWRITTEN = (Path(__file__).parents[3] / "docs/examples/overwritten.mlir").read_text()


def inputs_for(module):
    rng, inputs = np.random.default_rng(0), []
    for argument in entry_function(module).args:
        shape = [size or 3 for size in shape_of(argument)]
        inputs.append(np.array(rng.uniform(1, 9, shape), dtype_of(element_of(argument))))
    return inputs


def wrong_kernels(module, inputs, expected, tolerance=0.02):
    with collect_diagnostics():
        model = ir.to_tflite(module)
    return [k for k in KERNELS if not are_close(run(model, inputs, k), expected, tolerance)]


def fitted_targets(module):
    return {name for name, target in BUILT_IN.items() if target.fits(module)}


@pytest.mark.parametrize("text", CASES, ids=lambda text: re.search(r"@(\w+)", text)[1])
def test_the_cases_of_the_lit_test(text):
    module = ir.parse(text)
    inputs = inputs_for(module)
    expected = evaluate(module, inputs)
    assert bool(wrong_kernels(module, inputs, expected)) != ("@negative" in text)
    run_pipeline(module, "tfl-avoid-hazards")
    assert not wrong_kernels(module, inputs, expected)


@pytest.mark.parametrize("graph", [in_place_graph, hybrid_product, elementwise_run])
def test_a_mended_graph_is_right_and_runs_where_it_ran(graph):
    mended, partitions = 0, Runtime("xnnpack").partitions
    for seed in range(90):
        module, inputs, *product = graph(seed)
        if not find_hazards(module):
            continue
        with collect_diagnostics():
            before, fitted = ir.to_tflite(module), fitted_targets(module)
        expected = product[0] if product else run(before, inputs, "litert", shares_buffers=False)
        run_pipeline(module, "tfl-avoid-hazards")
        # XNNPACK rounds quantised numbers in its own way.
        tolerance = 0.02 if expected[0].dtype == np.float32 else 1
        assert not wrong_kernels(module, inputs, expected, tolerance), f"seed {seed}"
        assert fitted <= fitted_targets(module)
        assert partitions(ir.to_tflite(module)) <= partitions(before)
        mended += 1
    assert mended >= 5


def test_a_plain_copy_keeps_the_graph_and_warns():
    with collect_diagnostics() as warnings:
        copy = ir.from_tflite(ir.to_tflite(ir.parse(OVERWRITTEN)))
    assert ir.op_names(copy) == ["abs", "add", "reshape", "softmax", "batch_matmul"]
    assert [warning.severity for warning in warnings] == ["warning"]
    assert "'tfl.softmax' write over" in warnings[0].message


def test_what_a_users_pattern_makes_is_mended_before_a_check():
    @pattern
    def log_softmax_to_softmax(op: tfl.LogSoftmaxOp):
        return tfl.log(tfl.softmax(op.input))

    pattern_pass("log-softmax-to-softmax", log_softmax_to_softmax)
    text = OVERWRITTEN.replace('"tfl.softmax"(%1) <{beta = 1.0 : f32}>', '"tfl.log_softmax"(%1)')
    module = ir.parse(text)
    inputs = inputs_for(module)
    expected = run(ir.to_tflite(module), inputs, "reference")
    run_pipeline(module, "log-softmax-to-softmax,tfl-check-target{target=litert}")
    assert not wrong_kernels(module, inputs, expected)


def test_optimize_adds_no_operator_where_a_transpose_was():
    text = OVERWRITTEN.replace("[1, 4]", "[1, 0]").replace("tfl.reshape", "tfl.transpose")
    module = ir.parse(text)
    run_pipeline(module, "tfl-optimize")
    assert ir.op_names(module) == ir.op_names(ir.parse(text))


def hybrid_layer(shape):
    weights = np.arange(6, dtype=np.int8).reshape(3, 2), quantized(i8, [0.5], [0])
    return ir.function(
        lambda x: tfl.fully_connected(x, tfl.const(*weights), keep_num_dims=True, result_type=f32),
        tensor_type(f32, shape),
    )


@pytest.mark.parametrize("shape", [(2, 3, 1, 2), (2, 3, 2, 1, 2), (None, None, 1, 2)])
def test_a_hybrid_layer_as_a_batch_matmul(shape):
    module = hybrid_layer(shape)
    inputs = inputs_for(module)
    run_pipeline(module, "tfl-legalize{avoid=fully_connected}")
    assert not wrong_kernels(module, inputs, [inputs[0] @ np.arange(6).reshape(3, 2).T / 2])


def test_a_new_hazard_without_a_rewrite_is_refused():
    with pytest.raises(DiagnosticError, match=r"mixes up the matrices .* \[\?, \?, 2, 1, 2\]"):
        run_pipeline(hybrid_layer((None, None, 2, 1, 2)), "tfl-legalize{avoid=fully_connected}")


def test_a_mean_of_a_lower_rank_keeps_every_bit():
    source, result = quantized(i8, [0.04], [-5]), quantized(i8, [0.013], [2])
    module = ir.function(
        lambda x: tfl.mean(x, [2, 3], keep_dims=True, result_type=result),
        tensor_type(source, (2, 2, 3, 7, 32)),
    )
    inputs = [np.random.default_rng(0).integers(-128, 128, (2, 2, 3, 7, 32), np.int8)]
    before = ir.to_tflite(module)
    run_pipeline(module, "tfl-legalize{max-rank=4}")
    for kernels in KERNELS:
        assert are_close(
            run(ir.to_tflite(module), inputs, kernels), run(before, inputs, kernels), 0
        )
