"""A folded model computes in LiteRT what the original does, and is no larger."""

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i32

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import constant_array
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.core.symbols import entry_function
from edgeir.passes import run_pipeline
from support import litert
from support.ir import from_tflite, function, op_names, parse, to_tflite

WEIGHTS = np.random.default_rng(0).normal(size=(6, 20)).astype(np.float32)


def transposed_weights(x):
    return tfl.fully_connected(x, tfl.tanh(tfl.transpose(tfl.const(WEIGHTS), [1, 0])), None)


def shape_arithmetic(x):
    return tfl.reshape(x, tfl.reverse_v2(tfl.shape(x), [0]))


def dynamic_result(x):
    row = tfl.reshape(tfl.const(WEIGHTS[:, 0]), [1, 6], result_type=tensor_type(f32, [None, 6]))
    return tfl.add(x, row)


def integer_division(x):
    quotient = tfl.floor_div(tfl.const(np.int32([-7, 7, -8, 9, 0, 1])), np.int32([2]))
    return tfl.mul(x, tfl.cast(quotient, result_type=f32))


def shared_indices(x):
    shape, first, one = tfl.shape(x), tfl.const(np.int32([3])), tfl.const(np.int32([1]))
    rows = tfl.mul(tfl.mul(first, one), one)
    return tfl.reshape(x, tfl.concatenation([one, rows, tfl.slice(shape, one, one)], axis=0))


def half_weights(x):
    return tfl.add(x, tfl.dequantize(tfl.const(WEIGHTS[:, 0].astype(np.float16))))


def weights_in_one_buffer(x):
    kept, negated = tfl.const(WEIGHTS.T), tfl.neg(tfl.const(WEIGHTS.T))
    return tfl.fully_connected(x, kept, None), tfl.fully_connected(x, negated, None)


@pytest.mark.parametrize(
    ("body", "left"),
    [
        (transposed_weights, ["fully_connected"]),
        (shape_arithmetic, ["reshape"]),
        (dynamic_result, ["add"]),
        (integer_division, ["mul"]),
        (shared_indices, ["reshape"]),
        (half_weights, ["dequantize", "add"]),
        (weights_in_one_buffer, ["neg", "fully_connected", "fully_connected"]),
    ],
)
def test_against_litert(body, left):
    module = function(body, tensor_type(f32, [3, 6]))
    original = to_tflite(module)
    run_pipeline(module, "fold-constants")
    folded, x = to_tflite(module), np.random.default_rng(1).normal(size=(3, 6)).astype(np.float32)
    assert op_names(module) == left
    assert len(folded) <= len(original)
    for actual, expected in zip(litert.run(folded, x), litert.run(original, x), strict=True):
        np.testing.assert_allclose(actual, expected, atol=1e-5)


def test_huge_result_is_declined_without_being_computed():
    module = function(lambda x: tfl.fill([2**20, 2**20], np.int32(1)), tensor_type(i32, []))
    run_pipeline(module, "fold-constants{allow-growth}")
    assert op_names(module) == ["fill"]


def growth(module, pipeline="fold-constants"):
    before = len(to_tflite(module))
    run_pipeline(module, pipeline)
    return len(to_tflite(module)) - before


def returned_constant(module):
    function = entry_function(from_tflite(to_tflite(module)))
    return constant_array(function.get_return_op().operands[0]).tolist()


@pytest.mark.parametrize("size", [1, 4, 16])
def test_many_small_folds_do_not_add_up(size):
    def body(x):
        values = [tfl.const(np.arange(1, size + 1, dtype=np.float32))]
        for _ in range(30):
            values.append(tfl.sin(values[-1]))
        return tfl.concatenation([x, *values], axis=0)

    module = function(body, tensor_type(f32, [1]))
    assert growth(module) <= 0


def test_a_constant_is_not_cut_into_many_buffers():
    def body(x):
        rows = tfl.unpack(tfl.const(WEIGHTS.reshape(60, 2)), num=60, axis=0)
        return tfl.concatenation([x, *rows], axis=0)

    assert growth(function(body, tensor_type(f32, [1]))) <= 0


def four_bit_weights(last_op, result):
    before, after = (f"tensor<{s}x!quant.uniform<i4:f32, 0.5>>" for s in ("1x3", "3x1"))
    result = result or after
    return parse(f"""func.func @main() -> {result} {{
      %w = "tfl.pseudo_qconst"() <{{qtype = {before},
        value = dense<[[-8, 7, -1]]> : tensor<1x3xi4>}}> : () -> {before}
      %p = "tfl.pseudo_const"() <{{value = dense<[1, 0]> : tensor<2xi32>}}> : () -> tensor<2xi32>
      %t = "tfl.transpose"(%w, %p) : ({before}, tensor<2xi32>) -> {after}
      %r = "tfl.dequantize"(%t) : ({after}) -> tensor<3x1xf32>
      return {last_op} : {result}
    }}""")


def test_four_bit_weights_are_moved_but_stay_packed():
    module = four_bit_weights("%t", None)
    assert growth(module) < 0
    assert returned_constant(module) == [[-8], [7], [-1]]
    module = four_bit_weights("%r", "tensor<3x1xf32>")
    assert growth(module) < 0
    assert op_names(module) == ["dequantize"]
    growth(module, "fold-constants{allow-growth}")
    assert returned_constant(module) == [[-4], [3.5], [-0.5]]


def test_sparse_weights_stay_packed():
    module = parse("""func.func @main() -> tensor<2x3xf32> {
      %s = "tfl.pseudo_sparse_const"() <{compressed_data = dense<[1.0, 2.0]> : tensor<2xf32>,
        s_param = #tfl.sparsity_parameter<traversal_order = [0, 1], block_map = [], dim_metadata =
          <format = DENSE, dense_size = 2, segments = [], indices = []>,
          <format = SPARSE_CSR, dense_size = 0, segments = [0, 1, 2], indices = [2, 0]>>
      }> : () -> tensor<2x3xf32>
      %d = "tfl.densify"(%s) : (tensor<2x3xf32>) -> tensor<2x3xf32>
      return %d : tensor<2x3xf32>
    }""")
    assert growth(module) == 0
    assert "densify" in op_names(module)
    growth(module, "fold-constants{allow-growth}")
    assert returned_constant(module) == [[0, 0, 1], [2, 0, 0]]
