"""Numbers that come from an old size are named in a warning, and their lookalikes are not."""

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i32

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import collect_diagnostics
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import run_pipeline
from support.ir import function, parse


def assert_keeps(module, shape, kept):
    with collect_diagnostics() as warnings:
        run_pipeline(module, f"tfl-set-input-shape{{shapes={shape}}}")
    assert [f"keeps {kept}" in each.message for each in warnings] == [True] * (kept is not None)


def total(x):
    return tfl.sum(x, [1], keep_dims=True)


def position(x):
    return tfl.arg_max(x, 1, result_type=i32)


def conv(x, size, stride=1):
    weights, bias = np.ones((1, 1, size, 1), np.float32), np.zeros(1, np.float32)
    return tfl.conv_2d(x, weights, bias, padding="VALID", stride_w=stride)


def image(x, before=0, after=0):
    rows = tfl.reshape(x, [1, 1, 6, 1])
    return tfl.pad(rows, [[0, 0], [0, 0], [before, after], [0, 0]]) if before or after else rows


def window_at(x):
    start = tfl.concatenation([np.zeros(1, np.int32), position(x)], axis=0)
    return tfl.slice(x, start, [1, 6])


def pooled(x, size):
    rows = tfl.reshape(tfl.concatenation([x, x], axis=1), [1, 1, 12, 1])
    window = {"filter_height": 1, "filter_width": size, "stride_w": size}
    return tfl.average_pool_2d(rows, **window, padding="VALID")


def partly_computed(x, size):
    return tfl.concatenation([tfl.slice(tfl.shape(x), [0], [1]), np.int32([size])], axis=0)


def filled_like(x):
    return tfl.fill(partly_computed(x, 6), np.float32(1))


@pytest.mark.parametrize(
    ("body", "kept"),
    [
        (lambda x: tfl.topk_v2(x, 6), "the number 6"),
        (lambda x: tfl.topk_v2(x, 3), None),
        (lambda x: tfl.topk_v2(tfl.tile(x, [1, 3]), 9), "the number 9"),
        (filled_like, "the number 6"),
        (lambda x: tfl.reshape(x, partly_computed(x, 6)), None),
        (lambda x: tfl.minimum(position(x), 5), "the number 5"),
        (lambda x: tfl.one_hot(position(x), 6, 1.0, 0.0), "the number 6"),
        (lambda x: tfl.div(tfl.reduce_max(x, [1]), 6.0), "the number 6"),
        (lambda x: tfl.minimum(x, 6.0), None),
        (lambda x: tfl.tile(total(x), [6, 1]), "the number 6"),
        (lambda x: tfl.pack([position(x), np.array([6], np.int32)], axis=0), "the number 6"),
        (lambda x: (tfl.abs(x), tfl.const(np.int32(6))), "the number 6"),
        (lambda x: tfl.split_v(x, [5, -1], 1, num_splits=2), "the number 5"),
        (lambda x: tfl.split_v(tfl.tile(x, [8, 1]), [5, -1], 0, num_splits=2), None),
        # Windows
        (
            lambda x: tfl.max_pool_2d(image(x), filter_height=1, filter_width=6, padding="VALID"),
            "its window of 6",
        ),
        (lambda x: conv(image(x), 6), "its window of 6"),
        (lambda x: pooled(x, 4), "its window of 4"),
        (lambda x: pooled(x, 2), None),
        # Padding
        (lambda x: tfl.pad(tfl.tile(total(x), [1, 4]), [[0, 0], [0, 2]]), "its padding of 0 and 2"),
        (lambda x: tfl.pad(total(x), [[0, 0], [0, 1]]), None),
        (lambda x: image(x, 0, 2), "its padding of 0 and 2"),
        (lambda x: image(x, 5, 0), "the number 5"),
        (lambda x: image(x, 2, 0), None),
        (lambda x: image(x, 1, 1), None),
        (lambda x: conv(image(x, 0, 1), 3, stride=2), "its padding of 0 and 1"),
        (lambda x: conv(image(x, 0, 1), 4, stride=3), None),
        # Bounds
        (lambda x: tfl.slice(x, [0, 5], [1, -1]), "its bounds"),
        (lambda x: tfl.slice(x, [0, 1], [1, -1]), None),
        (lambda x: tfl.strided_slice(x, [0, -1], [1, -7], [1, -1]), "its bounds"),
        (lambda x: tfl.strided_slice(x, [0, -2], [1, -1], [1, 1]), None),
        (window_at, "the number 6"),
        # Factors
        (lambda x: total(tfl.mul(x, 1 / 6)), "the factor 0.1667"),
        (lambda x: tfl.mul(total(tfl.square(x)), 1 / 5), "the factor 0.2"),
        (lambda x: tfl.mul(tfl.mean(tfl.square(x), [1]), 6 / 5), "the factor 1.2"),
        (lambda x: tfl.div(tfl.sqrt(total(tfl.square(x))), 6**0.5), "the factor 2.449"),
        (lambda x: tfl.mul(tfl.batch_matmul(x, x, adj_y=True), 1 / 6), "the factor 0.1667"),
        (lambda x: tfl.div(tfl.cumsum(x, 1), 6.0), "the factor 6"),
        (lambda x: tfl.fully_connected(total(x), np.ones((2, 1), np.float32)), "its weights"),
        (lambda x: tfl.mul(total(x), 1 / 4), None),
        (lambda x: tfl.mean(tfl.mul(x, 1 / 6), [1]), None),  # as at the end of a hard swish
        (lambda x: tfl.mul(tfl.sub(x, total(x)), 1 / 6), None),
    ],
)
def test_a_number_that_was_the_size_is_named(body, kept):
    assert_keeps(function(body, tensor_type(f32, (1, 6))), "1x9", kept)


@pytest.mark.parametrize(
    ("body", "kept"),
    [
        (lambda x: tfl.div(tfl.sum(tfl.square(x), [1, 2]), 29.0), "the factor 29"),
        (lambda x: tfl.sum(tfl.mul(x, 1 / 30), [1, 2]), "the factor 0.03333"),
        (lambda x: tfl.div(tfl.sum(total(x), [2]), 30.0), "the factor 30"),
        (lambda x: tfl.div(tfl.sum(x, [1, 2]), 11.0), None),
    ],
)
def test_a_count_over_a_changed_axis_and_another_is_named(body, kept):
    assert_keeps(function(body, tensor_type(f32, (1, 6, 5))), "1x9x5", kept)


@pytest.mark.parametrize(
    ("value", "kept"),
    [
        ("6 : i64", "6 in its attribute 'length'"),
        ("[1, 6]", "6 in its attribute 'length'"),
        ("dense<[1, 6]> : tensor<2xi64>", "6 in its attribute 'length'"),
        ("4 : i64", None),
    ],
)
def test_an_attribute_of_a_composite_is_named(value, kept):
    row = "tensor<1x6xf32>"
    module = parse(f"""
func.func @main(%x: {row}) -> {row} {{
  %y = stablehlo.composite "test.same" %x
    {{composite_attributes = {{length = {value}}}, decomposition = @same}} : ({row}) -> {row}
  return %y : {row}
}}
func.func private @same(%x: {row}) -> {row} {{
  return %x : {row}
}}""")
    assert_keeps(module, "1x9", kept)
