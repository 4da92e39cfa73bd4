"""Models whose tensors state only their default shapes, judged by LiteRT at other sizes."""

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i32, i64

from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import NumericCheck, run_pipeline
from support import litert
from support.ir import function, op_names, parse, to_text, to_tflite

FEWEST = "tfl-optimize{target=litert}"


def floats(*shape):
    return tensor_type(f32, shape)


def optimized_ops(module, *inputs):
    expected, type = litert.run(to_tflite(module), *inputs), module.ops.first.function_type
    run_pipeline(module, FEWEST, instrumentations=[NumericCheck()])
    for got, right in zip(litert.run(to_tflite(module), *inputs), expected, strict=True):
        np.testing.assert_allclose(got, right, 1e-6, strict=True)
    assert module.ops.first.function_type == type
    once = to_text(module)
    run_pipeline(module, FEWEST)
    assert to_text(module) == once
    return op_names(module)


@pytest.mark.parametrize(
    "measured",
    [
        lambda x: tfl.where(tfl.greater(x, 1), result_type=tensor_type(i64, [1, 1])),
        lambda x: tfl.unique(x, result_type=[tensor_type(i32, [1]), x.type])[0],
        lambda x: tfl.range(0, tfl.sum(x, [0]), 1, result_type=tensor_type(i32, [1])),
        lambda x: tfl.fill(x, 1, result_type=tensor_type(i32, [1, 1, 1, 1])),
    ],
    ids=["where", "unique", "range", "fill"],
)
def test_size_that_depends_on_data_is_not_folded(measured):
    module = function(lambda x: tfl.shape(tfl.neg(measured(x))), tensor_type(i32, [4]))
    assert "shape" in optimized_ops(module, np.array([3, 1, 2, 3], np.int32))


def test_merged_reshapes_keep_the_batch():
    def body(x):
        rows = tfl.reshape(tfl.abs(x, result_type=floats(1, 3, 2)), [-1, 6])
        return tfl.expand_dims(rows, 2)

    module = function(body, floats(None, 3, 2))
    assert optimized_ops(module, np.ones((5, 3, 2), np.float32)) == ["abs", "reshape"]
    assert to_text(module).count("-> tensor<1x6x1xf32>") == 2


def test_size_that_follows_from_other_shapes_is_folded():
    def body(x, y):
        return tfl.shape(tfl.reshape(x, tfl.shape(y), result_type=floats(2, 3)))

    module = function(body, floats(6), floats(2, 3))
    assert not optimized_ops(module, np.ones(6, np.float32), np.ones((2, 3), np.float32))


def test_identity_between_a_dynamic_input_and_a_static_output_stays():
    module = function(lambda x: tfl.reshape(x, [-1, 2], result_type=floats(1, 2)), floats(None, 2))
    assert optimized_ops(module, np.ones((3, 2), np.float32)) == ["reshape"]


def test_shared_callee_keeps_the_batch():
    def call(operand):
        return f"""stablehlo.composite "acme.flatten" {operand} {{decomposition = @flatten}}
            : (tensor<1x2x2xf32>) -> tensor<1x4x1xf32>"""

    module = parse(f"""
      func.func @main(%x: tensor<?x2x2xf32>) -> (tensor<1x4x1xf32>, tensor<1x4x1xf32>) {{
        %0 = "tfl.abs"(%x) : (tensor<?x2x2xf32>) -> tensor<1x2x2xf32>
        %1 = "tfl.neg"(%x) : (tensor<?x2x2xf32>) -> tensor<1x2x2xf32>
        %2 = {call("%0")}
        %3 = {call("%1")}
        return %2, %3 : tensor<1x4x1xf32>, tensor<1x4x1xf32>
      }}
      func.func private @flatten(%x: tensor<1x2x2xf32>) -> tensor<1x4x1xf32> {{
        %shape = arith.constant dense<[-1, 4]> : tensor<2xi32>
        %axis = arith.constant dense<2> : tensor<i32>
        %0 = "tfl.reshape"(%x, %shape) : (tensor<1x2x2xf32>, tensor<2xi32>) -> tensor<1x4xf32>
        %1 = "tfl.expand_dims"(%0, %axis) : (tensor<1x4xf32>, tensor<i32>) -> tensor<1x4x1xf32>
        return %1 : tensor<1x4x1xf32>
      }}""")
    run_pipeline(module, FEWEST, instrumentations=[NumericCheck()])
    assert len(module.ops) == 2
    assert "dense<[-1, 4, 1]>" in to_text(module)
