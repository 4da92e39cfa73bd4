"""Which operators have a kernel, and how one that cannot run is reported."""

import numpy as np
import pytest
from ai_edge_litert.schema_py_generated import BuiltinOperator
from xdsl.dialects.builtin import f32, i32

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.evaluation import MissingKernels
from edgeir.dialects.core.evaluation.kernel import find_kernel
from edgeir.dialects.core.shapes import tensor_type
from support.compare import evaluate
from support.ir import function


def test_at_least_130_builtins_have_a_kernel():
    ops = {op.name.removeprefix("tfl.").upper(): op for op in tfl.TFL.operations}
    builtins = ops.keys() & vars(BuiltinOperator)
    lacking = {name for name in builtins if find_kernel(object.__new__(ops[name])) is None}
    assert len(builtins - lacking) >= 130
    assert lacking == {
        "CONCAT_EMBEDDINGS",
        "LSH_PROJECTION",
        "MULTINOMIAL",
        "RANDOM_STANDARD_NORMAL",
        "RANDOM_UNIFORM",
        "SKIP_GRAM",
    }


def test_all_that_is_missing_is_reported_before_anything_runs():
    def body(shape):
        noise = tfl.random_uniform(tfl.div(shape, shape), result_type=f32)
        return tfl.concatenation([noise, noise], fused_activation_function="RELU")

    with pytest.raises(MissingKernels) as error:
        evaluate(function(body, tensor_type(i32, [1])), np.int32([0]))
    assert "'tfl.random_uniform' op has no kernel" in str(error.value)
    assert "'tfl.concatenation' op has no kernel: LiteRT defines no fused" in str(error.value)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (lambda x: tfl.embedding_lookup([0], x), "a table with rows"),
        (lambda x: tfl.reduce_window(x, 0.0, [1], [1], [1], reduce_function="ADD"), "of 0 axes"),
        (
            lambda x: tfl.transpose_conv([1] * 4, np.ones([1] * 4), x, padding="SAME"),
            "differ in rank",
        ),
    ],
)
def test_a_rank_that_shows_only_at_run_time_is_an_error(body, message):
    with pytest.raises(DiagnosticError, match=message):
        evaluate(function(body, tensor_type(f32, None)), np.array(1, np.float32))


@pytest.mark.parametrize("dtype", [np.complex64, np.uint64])
def test_a_bias_that_the_sums_cannot_hold_has_no_kernel(dtype):
    def body(x):
        return tfl.fully_connected(x, x, tfl.const(np.ones(1, dtype)))

    with pytest.raises(MissingKernels, match="an operand of"):
        evaluate(function(body, tensor_type(f32, [1, 2])), np.ones((1, 2), np.float32))
