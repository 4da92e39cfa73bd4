import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i8

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import tensor_type
from support.compare import assert_matches_litert, evaluate
from support.ir import function
from support.layers import SCHEMES, RandomLayer, random_window, sizes, stops, transposed

TRIALS = 12
CONV_SCHEMES = [name for name in SCHEMES if name != "int16 by int16"]


def check(build, layer, tolerance=1e-5, **options):
    module = function(
        lambda x: build(x, layer.weights(), layer.bias(), **layer.options(), **options),
        layer.input_type,
    )
    assert_matches_litert(module, layer.input, tolerance=tolerance)


def tolerance_for(scheme):
    """Hybrid sums are exact, and the next hybrid op would magnify a last bit."""
    return 0 if "hybrid" in scheme else 1e-5


@pytest.mark.parametrize("scheme", CONV_SCHEMES)
def test_conv_2d(scheme):
    rng = np.random.default_rng(0)
    for _ in range(TRIALS):
        options, window, lengths = random_window(rng)
        (batch, groups), (inputs, units) = sizes(rng, 2, 2), sizes(rng, 2, 5, least=2)
        if scheme == "hybrid":
            groups = 1  # with groups, LiteRT reads a scale for each channel
        shapes = [batch, *lengths, groups * inputs], [groups * units, *window, inputs]
        check(tfl.conv_2d, RandomLayer(rng, scheme, *shapes, 0), tolerance_for(scheme), **options)


@pytest.mark.parametrize("scheme", ["float", "uint8"])
def test_conv_2d_of_an_image_that_is_taken_in_bands(scheme):
    layer = RandomLayer(np.random.default_rng(0), scheme, [2, 45, 40, 8], [3, 3, 3, 8], 0)
    check(tfl.conv_2d, layer, padding="SAME")


@pytest.mark.parametrize(
    "scheme",
    # With others LiteRT refuses, or reads past the end of the scales or the weights.
    [
        *("float", "hybrid per channel", "uint8", "int8", "int8 per channel", "int8 by int4"),
        *("int16", "int16 per channel"),
    ],
)
def test_depthwise_conv_2d(scheme):
    rng = np.random.default_rng(1)
    for _ in range(TRIALS):
        options, window, lengths = random_window(rng)
        batch, multiplier, channels = sizes(rng, 3, 3)
        shapes = [batch, *lengths, channels], [1, *window, channels * multiplier]
        layer = RandomLayer(rng, scheme, *shapes, -1)
        check(tfl.depthwise_conv_2d, layer, 0, depth_multiplier=multiplier, **options)


@pytest.mark.parametrize("name", ["conv_2d", "transpose_conv"])
def test_an_int32_bias_narrows_the_sums_though_no_option_says_so(name):
    shape = [1, 20, 20, 4]
    layer = RandomLayer(np.random.default_rng(7), "int16 with int32 bias", shape, [4, 1, 1, 4], 0)
    build = tfl.conv_2d if name == "conv_2d" else transposed(tfl.transpose_conv, shape)
    options = {"padding": "SAME", "result_type": layer.result_element}
    module = function(
        lambda x: build(x, layer.weights(), layer.bias(), **options), layer.input_type
    )
    assert_matches_litert(module, layer.input)


def test_conv_3d():
    rng = np.random.default_rng(2)
    for _ in range(TRIALS):
        options, window, lengths = random_window(rng, "dhw")
        batch, inputs, outputs = sizes(rng, 3, 3)
        shapes = [batch, *lengths, inputs], [*window, inputs, outputs]
        check(tfl.conv_3d, RandomLayer(rng, "float", *shapes, -1), **options)


@pytest.mark.parametrize("scheme", [s for s in CONV_SCHEMES if s != "hybrid" and "int4" not in s])
def test_transpose_conv(scheme):
    rng = np.random.default_rng(3)
    for _ in range(TRIALS):
        options, window, lengths = random_window(rng, dilated=False)
        batch, inputs, outputs = sizes(rng, 3, 3)
        shapes = [batch, *stops(options, window, lengths, "hw"), inputs], [outputs, *window, inputs]
        build = transposed(tfl.transpose_conv, [batch, *lengths, outputs])
        check(build, RandomLayer(rng, scheme, *shapes, 0), **options)


def test_conv_3d_transpose():
    rng = np.random.default_rng(4)
    for _ in range(TRIALS):
        options, window, lengths = random_window(rng, "dhw")
        batch, inputs, outputs = sizes(rng, 3, 3)
        shape = [batch, *stops(options, window, lengths, "dhw"), inputs]
        build = transposed(tfl.conv_3d_transpose, [batch, *lengths, outputs])
        check(build, RandomLayer(rng, "float", shape, [*window, outputs, inputs], -2), **options)


@pytest.mark.parametrize("scheme", ["float", "int8 per channel"])
def test_sizes_and_weights_that_are_known_only_at_run_time(scheme):
    layer = RandomLayer(np.random.default_rng(5), scheme, [2, 5, 6, 3], [4, 3, 2, 3], 0)
    module = function(
        lambda x, w: tfl.conv_2d(x, w, layer.bias(), padding="SAME", stride_h=2, **layer.options()),
        tensor_type(layer.input_element, [None, None, None, 3]),
        tensor_type(layer.weights_element, [4, 3, 2, 3]),
    )
    assert_matches_litert(module, layer.input, layer.weights_array)


def test_floats_that_go_on_to_be_quantised_are_summed_in_litert_s_order():
    layer = RandomLayer(np.random.default_rng(6), "float", [1, 6, 6, 40], [5, 3, 3, 40], 0)

    def body(x):
        y = tfl.conv_2d(x, layer.weights(), layer.bias(), padding="SAME")
        return y, tfl.quantize(y, result_type=quantized(i8, [1], [0]))

    assert_matches_litert(function(body, layer.input_type), layer.input, tolerance=0)


def test_channels_that_do_not_fit_at_run_time_are_an_error():
    module = function(
        lambda x: tfl.conv_2d(x, np.ones((2, 1, 1, 2), np.float32), padding="SAME"),
        tensor_type(f32, [1, 2, 2, None]),
    )
    with pytest.raises(DiagnosticError, match="3 input channels are not a multiple of 2"):
        evaluate(module, np.ones((1, 2, 2, 3), np.float32))
