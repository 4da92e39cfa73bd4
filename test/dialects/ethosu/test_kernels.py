"""What no `tfl` op is lowered to, held against formulas. The rest is held against LiteRT."""

from fractions import Fraction
from math import floor, trunc

import numpy as np
import pytest
from xdsl.dialects.builtin import i8, i16, i32

from edgeir.dialects import ethosu
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.elements import element_for
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.ethosu import rounding, scale_bias
from edgeir.passes import run_pipeline
from support.compare import evaluate, random_array
from support.ir import function, to_text

HALF = Fraction(1, 2)
ROUND = {
    "TRUNCATE": trunc,
    "NATURAL": lambda x: floor(x + HALF),
    "TFL": lambda x: trunc(x + HALF if x > 0 else x - HALF),
}


def run(body, *inputs):
    """The result, which expanding the DMA must not change. Folding must give the op back."""
    module = function(body, *(tensor_type(element_for(x.dtype), x.shape) for x in inputs))
    (result,), text = evaluate(module, *inputs), to_text(module)
    run_pipeline(module, "ethosu-expand-dma")
    np.testing.assert_array_equal(evaluate(module, *inputs)[0], result, strict=True)
    run_pipeline(module, "ethosu-fold-dma")
    assert to_text(module) == text
    return result


def row(numbers, dtype):
    return np.array(numbers, dtype).reshape(1, 1, 1, -1)


@pytest.mark.parametrize("mode", ROUND)
@pytest.mark.parametrize("bits", [4, 20, 39])
def test_scaling_is_exact_for_sums_of_any_size(mode, bits):
    rng = np.random.default_rng(bits)
    x, shift = rng.integers(-(2**bits), 2**bits, 500), rng.integers(max(bits - 28, 0), 64, 500)
    multiplier = np.where(rng.random(500) < 0.5, 2**31, rng.integers(0, 2**32, 500))

    def exact(x, multiplier, shift):
        if mode == "TFL":
            first = min(shift, 31)
            high = ROUND["NATURAL"](Fraction(x * multiplier, 2**first))
            return ROUND[mode](Fraction(high, 2 ** (shift - first)))
        return ROUND[mode](Fraction(x * multiplier, 2**shift))

    expected = list(map(exact, x.tolist(), multiplier.tolist(), shift.tolist()))
    assert rounding.scale(x, multiplier, shift, mode).tolist() == expected


@pytest.mark.parametrize("mode", ROUND)
def test_averages_leave_padding_out(mode):
    x = random_array(np.random.default_rng(0), (1, 5, 5, 1), np.int16)
    properties = {"pool_shape": (2, 2), "padding": (1, 0, 0, 1), "ifm_zero_point": 7}
    got = run(lambda x: ethosu.pooling(x, pooling_type="AVG", rounding_mode=mode, **properties), x)
    for h, w in np.ndindex(5, 5):
        window = x[0, max(h - 1, 0) : h + 1, w : w + 2].astype(int) - 7
        assert got[0, h, w, 0] == ROUND[mode](Fraction(int(window.sum()), window.size))


def test_sum_over_the_channels_in_use():
    bricks = np.arange(64, dtype=np.int8).reshape(1, 1, 2, 2, 16)
    properties = {"ifm_layout": "NHCWB16", "ifm_channels": 17, "ifm_zero_point": 1}
    got = run(lambda x: ethosu.pooling(x, pooling_type="SUM", **properties), bricks)
    assert got.dtype == np.int32
    assert got.ravel().tolist() == [sum(range(16)) + 32 - 17, sum(range(16, 32)) + 48 - 17]


@pytest.mark.parametrize(
    ("upscale", "expected"),
    [
        ("NEAREST", [[0, 0, 0, 0], [1, 1, 4, 4], [1, 1, 4, 4]]),
        ("ZEROS", [[0] * 4, [1, 0, 4, 0], [0] * 4]),
    ],
)
def test_upscaling_and_padding_add_the_zero_point(upscale, expected):
    weights, rows = np.ones((1, 1, 1, 1), np.int8), scale_bias.pack(0, 1, 0)
    properties = {"upscale": upscale, "padding": (1, 0, 0, 0), "ifm_zero_point": 5}
    x = np.array([6, 9], np.int8).reshape(1, 1, 2, 1)
    assert (
        run(lambda x: ethosu.conv2d(x, weights, rows, **properties), x)[0, ..., 0].tolist()
        == expected
    )


def test_depthwise_takes_a_bias_of_40_bits_to_a_wide_result():
    weights, rows = (
        np.full((2, 1, 1, 1), 3, np.uint8),
        scale_bias.pack([2**38, -8], 2**31, [41, 31]),
    )
    properties = {"weight_zero_point": 1, "upscale": "NEAREST", "result_type": i32}
    got = run(
        lambda x: ethosu.depthwise_conv2d(x, weights, rows, **properties), row([0, 200], np.uint8)
    )
    assert got.tolist() == [[[[2**28, 392]]]]


@pytest.mark.parametrize(
    ("operator", "properties", "expected"),
    [
        ("ADD", {}, [-4, 7, 2**31 - 1]),
        ("SUB", {"reversed_operands": True}, [6, -3, 7 - 2**31]),
        ("MUL", {"rescale": (3, 1), "result_type": i16}, [-7, 15, 2**15 - 1]),
        ("SHL", {}, [-10, 20, 2**31 - 1]),
        ("SHR", {}, [-3, 1, 2**26]),
        ("SHR", {"rounding_mode": "NATURAL", "result_type": i8}, [-2, 1, 127]),
    ],
)
def test_arithmetic_on_32_bits(operator, properties, expected):
    def body(x, y):
        return ethosu.binary_elementwise(x, y, operator_type=operator, **properties)

    got = run(body, row([-5, 5, 2**31 - 2], np.int32), row([1, 2, 5], np.int32))
    assert got.ravel().tolist() == expected


def test_a_shift_out_of_range_is_an_error():
    with pytest.raises(DiagnosticError, match="a shift must be from 0 to 31"):
        run(lambda x: ethosu.binary_elementwise(x, x, operator_type="SHL"), row([32], np.int32))


def test_unary_ops():
    x = row([0, 1, 255, 2**31 - 1, -1], np.int32)
    zeros = run(lambda x: ethosu.unary_elementwise(x, operator_type="CLZ"), x)
    assert zeros.ravel().tolist() == [32, 31, 24, 1, 0]
    properties = {
        "operator_type": "ABS",
        "ifm_zero_point": 2,
        "ofm_scale": 0.5,
        "ofm_zero_point": -9,
    }
    absolute = run(lambda x: ethosu.unary_elementwise(x, **properties), row([-3, 2, 90], np.int8))
    assert absolute.ravel().tolist() == [1, -9, 127]


@pytest.mark.parametrize(
    ("activation", "curve"), [("TANH", np.tanh), ("SIGMOID", lambda x: 1 / (1 + np.exp(-x)))]
)
def test_curves(activation, curve):
    x = np.arange(-128, 128, dtype=np.int8)
    properties = {"activation": activation, "ifm_scale": 1 / 16, "ofm_scale": 1 / 64}
    got = run(lambda x: ethosu.identity(x, **properties), x)
    np.testing.assert_allclose(got, curve(x / 16) * 64, rtol=0, atol=0.501)


def test_a_table_follows_the_arithmetic():
    def body(x):
        table = np.arange(127, -129, -1).astype(np.int8)
        return ethosu.binary_elementwise(x, x, table, operator_type="ADD", activation="LUT")

    assert run(body, row([-100, 3], np.int8)).ravel().tolist() == [127, -7]
