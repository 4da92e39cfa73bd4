"""Convolutions, matrix products, pools and resizes give LiteRT's results in TOSA."""

import numpy as np
import pytest
from xdsl.dialects.builtin import i8, i32, i64

from edgeir.dialects import tfl
from edgeir.dialects.core import quantized
from support import litert, mlir_opt, tosa_tools
from support.compare import evaluate
from support.exact_lowering import assert_lowered_exactly, case, layer_case
from support.layers import CLAMPS, RandomLayer, pick, random_window, sizes, stops, transposed
from support.tensors import Tensor, affine, random_element, random_tensor, seeded

pytestmark = [
    pytest.mark.slow,
    tosa_tools.needs_reference_model,
    mlir_opt.needs_mlir_opt,
    litert.needs_current_kernels,
]

TRIALS = 12
SCHEMES = ["float", "uint8", "int8", "int8 per channel", "int16", "int16 per channel"]
TYPES = ["float32", "qint8", "quint8", "qint16"]


@pytest.mark.parametrize("scheme", [*SCHEMES, "int8 by int4", "int16 with int32 bias"])
def test_conv_2d(scheme):
    rng, cases = seeded(scheme), []
    for _ in range(TRIALS):
        options, window, lengths = random_window(rng)
        batch, groups, inputs, units = sizes(rng, 4, 3)
        shapes = [batch, *lengths, groups * inputs], [groups * units, *window, inputs]
        cases.append(layer_case(tfl.conv_2d, RandomLayer(rng, scheme, *shapes, 0), **options))
    assert_lowered_exactly(*cases)


def test_conv_2d_with_more_groups_than_a_list_holds():
    layer = RandomLayer(seeded(), "int8 per channel", [1, 2, 2, 140], [70, 1, 1, 2], 0)
    assert_lowered_exactly(layer_case(tfl.conv_2d, layer, padding="VALID"))


@pytest.mark.parametrize("scheme", SCHEMES)
def test_depthwise_conv_2d(scheme):
    rng, cases = seeded(scheme), []
    for _ in range(TRIALS):
        options, window, lengths = random_window(rng)
        batch, multiplier, channels = sizes(rng, 3, 3)
        shapes = [batch, *lengths, channels], [1, *window, channels * multiplier]
        layer = RandomLayer(rng, scheme, *shapes, -1)
        cases.append(layer_case(tfl.depthwise_conv_2d, layer, **options))
    assert_lowered_exactly(*cases)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_transpose_conv(scheme):
    rng, cases = seeded(scheme), []
    for _ in range(TRIALS):
        options, window, lengths = random_window(rng, dilated=False)
        batch, inputs, outputs = sizes(rng, 3, 3)
        shapes = [batch, *stops(options, window, lengths, "hw"), inputs], [outputs, *window, inputs]
        build = transposed(tfl.transpose_conv, [batch, *lengths, outputs])
        cases.append(layer_case(build, RandomLayer(rng, scheme, *shapes, 0), **options))
    assert_lowered_exactly(*cases)


def test_convolutions_of_volumes():
    rng, cases = seeded(), []
    for _ in range(TRIALS):
        options, window, lengths = random_window(rng, "dhw")
        batch, inputs, outputs = sizes(rng, 3, 3)
        shapes = [batch, *lengths, inputs], [*window, inputs, outputs]
        cases.append(layer_case(tfl.conv_3d, RandomLayer(rng, "float", *shapes, -1), **options))
        shapes = (
            [batch, *stops(options, window, lengths, "dhw"), inputs],
            [*window, outputs, inputs],
        )
        build = transposed(tfl.conv_3d_transpose, [batch, *lengths, outputs])
        cases.append(layer_case(build, RandomLayer(rng, "float", *shapes, -2), **options))
    assert_lowered_exactly(*cases)


@pytest.mark.parametrize("scheme", [*SCHEMES, "int8 by int4", "int16 with int32 bias"])
def test_fully_connected(scheme):
    rng, cases = seeded(scheme), []
    for _ in range(TRIALS):
        depth, units = sizes(rng, 2, 8)
        layer = RandomLayer(rng, scheme, [3, 100, 2 * depth], [units, 2 * depth], 0)
        cases.append(layer_case(tfl.fully_connected, layer, keep_num_dims=rng.random() < 0.5))
    assert_lowered_exactly(*cases)


def test_fully_connected_of_a_scalar():
    layer = RandomLayer(seeded(), "float", [], [3, 1], 0)
    assert_lowered_exactly(layer_case(tfl.fully_connected, layer), judge=evaluate)


def at_sums(build, dtype, scales, centres, **options):
    """A layer whose sums lie round these numbers: each is a bias, plus the input times 1."""
    input_scale, weight_scale, output_scale = scales
    shape = (1, 1, -1, 1) if options else (-1, 1)
    x = Tensor(affine(dtype, input_scale), np.arange(-4, 5, dtype=dtype).reshape(shape))
    ones = np.ones((len(centres), *[1] * (len(shape) - 1)), np.int8)
    bias = quantized(i32 if dtype == np.int8 else i64, [input_scale * weight_scale], [0])

    def body(x):
        operands = tfl.const(ones, affine(np.int8, weight_scale)), tfl.const(centres, bias)
        return build(x, *operands, result_type=affine(dtype, output_scale), **options)

    return case(body, x)


def ties(rng, dtype, scales):
    """The sums nearest to where the result changes. Of 16 bits, the nearest few hundred."""
    input_scale, weight_scale, output_scale = np.float32(scales).astype(float)
    limits = np.iinfo(dtype)
    exact = np.arange(limits.min - 0.5, limits.max + 1) * output_scale / input_scale / weight_scale
    exact = rng.permutation(exact[np.abs(exact) < 2**30])
    return np.rint(exact[np.argsort(np.abs(exact - np.rint(exact)))[:300]]).astype(np.int64)


@pytest.mark.parametrize("dtype", [np.int8, np.int16])
def test_fully_connected_wherever_its_result_changes(dtype):
    rng = seeded(dtype.__name__)
    simple = [(1, 1, 2), (1, 0.5, 512), (1, 1, 6), (1, 3, 10), (1, 3, 2), (4, 8, 1), (1, 1, 2**24)]
    drawn = [(*rng.uniform(0.5, 1, 2), 2 ** rng.uniform(0, 23)) for _ in range(60)]
    cases = [at_sums(tfl.fully_connected, dtype, s, ties(rng, dtype, s)) for s in simple + drawn]
    names = assert_lowered_exactly(*cases)
    # Most 8-bit layers need no long product.
    assert 0 < names.count("select") < (20 if dtype == np.int8 else 100)


@pytest.mark.parametrize("dtype", [np.int8, np.int16])
def test_conv_2d_wherever_its_result_changes(dtype):
    rng = seeded(dtype.__name__)
    scales = [(1, 1, 2.0**n) for n in (-3, 0, 1, 2, 9)] + [(0.7, 0.9, 2.0**n) for n in (-2, 3, 12)]
    assert_lowered_exactly(
        *(at_sums(tfl.conv_2d, dtype, s, ties(rng, dtype, s), padding="VALID") for s in scales)
    )


@pytest.mark.parametrize("scale", [2**-12, 1, 0.7 * 2**9])
def test_a_large_bias_saturates_where_a_rescale_would_be_undefined(scale):
    centres = np.array([-1, 0, 1]) * int(min(2**31 - 200, 0.9 * 2**30 / scale))
    assert_lowered_exactly(
        at_sums(tfl.conv_2d, np.int8, (1, scale, 1), centres, padding="VALID"),
        at_sums(tfl.fully_connected, np.int8, (1, scale, 1), centres),
    )


def test_fully_connected_of_16_bits_whose_sums_exceed_32():
    rng, depth = seeded(), 1024
    weights = np.stack([np.full(depth, 127), np.full(depth, -127), rng.integers(-127, 128, depth)])
    x = random_tensor(rng, "qint16", (40, depth))._replace(element=affine(np.int16, 1))
    x.array[:2] = [[32767], [-32768]]
    bias = np.array([12345, -54321, 77])

    def body(x):
        operands = tfl.const(weights, affine(np.int8, 1)), tfl.const(bias, quantized(i64, [1], [0]))
        return tfl.fully_connected(x, *operands, result_type=affine(np.int16, 9001.5))

    assert assert_lowered_exactly(case(body, x)).count("conv2d") == 2


@pytest.mark.parametrize("name", ["float32", "qint8", "qint16"])
def test_batch_matmul(name):
    rng, cases = seeded(name), []
    for _ in range(TRIALS):
        rows, depth, columns = sizes(rng, 3, 6)
        batch, (adj_x, adj_y) = sizes(rng, rng.integers(4), 3), (rng.random(2) < 0.5).tolist()
        batches = [[pick(rng, [n, n, 1]) for n in batch[rng.integers(2) :]] for _ in "xy"]
        x = random_tensor(rng, name, (*batches[0], *[rows, depth][:: -1 if adj_x else 1]))
        y = random_tensor(rng, name, (*batches[1], *[depth, columns][:: -1 if adj_y else 1]))
        result = random_element(rng, name, spans=(30, 200))
        cases.append(case(tfl.batch_matmul, x, y, adj_x=adj_x, adj_y=adj_y, result_type=result))
    assert_lowered_exactly(*cases)


def test_batch_matmul_of_other_types():
    rng = seeded()
    x, y = (random_tensor(rng, "qint8", (2, 4, 4)) for _ in "xy")
    wide = random_tensor(rng, "qint16", (2, 4, 4))

    def by_weights(x, element):
        return tfl.batch_matmul(x, tfl.const(y.array[0], element), result_type=wide.element)

    assert_lowered_exactly(
        case(tfl.batch_matmul, x, y, result_type=affine(np.int32, 1)),
        case(by_weights, wide, element=affine(np.int8, 2**-8)),
        case(by_weights, wide, element=quantized(i8, [0.1, 0.2, 0.3, 0.4], [0] * 4, 1)),
    )


@pytest.mark.parametrize("name", TYPES)
def test_pools(name):
    rng, cases = seeded(name), []
    pools = [tfl.average_pool_2d, tfl.max_pool_2d] + [tfl.l2_pool_2d] * (name == "float32")
    for pool in pools * TRIALS:
        options, (height, width), lengths = random_window(rng, dilated=False)
        x = random_tensor(rng, name, (2, *lengths, 8))
        options |= {"fused_activation_function": pick(rng, CLAMPS)}
        cases.append(case(pool, x, filter_height=height, filter_width=width, **options))
    assert_lowered_exactly(*cases)


def test_the_largest_mean_of_16_bits_next_to_a_tie():
    pixels = np.full((127 * 129, 2), 32766, np.int16)
    pixels[: len(pixels) // 2, 0] = pixels[: len(pixels) // 2 + 1, 1] = 32767
    x = Tensor(affine(np.int16, 1), np.concatenate([pixels, -pixels], 1).reshape(1, 127, 129, 4))
    window = {"filter_height": 127, "filter_width": 129, "padding": "VALID"}
    assert_lowered_exactly(case(tfl.average_pool_2d, x, **window))


@pytest.mark.parametrize("name", TYPES)
@pytest.mark.parametrize("op", [tfl.resize_bilinear, tfl.resize_nearest_neighbor])
def test_resizes(op, name):
    rng, cases = seeded(name), []
    drawn = [(sizes(rng, 2, 20), sizes(rng, 2, 40)) for _ in range(TRIALS)]
    extreme = [([1, 1], [5, 7]), ([3, 2], [1000, 1]), ([70, 3], [3, 2]), ([2, 300], [4, 701])]
    for old, new in [([4, 6], [8, 24]), *drawn, *extreme]:
        for flags in ({}, {"align_corners": True}, {"half_pixel_centers": True}):
            x = random_tensor(rng, name, (2, *old, 2))
            cases.append(case(lambda x, new, **flags: op(x, new, **flags), x, new=new, **flags))
    names = assert_lowered_exactly(*cases)
    has_native_form = op is tfl.resize_nearest_neighbor or name in ("float32", "qint8")
    assert ("resize" in names, "gather" in names) == (has_native_form, True)


def test_bilinear_resize_whose_rounded_step_runs_past_the_image():
    """LiteRT reads beyond its input here, so our kernel is the judge."""
    x = random_tensor(seeded(), "qint8", (1, 33, 2, 1))
    assert_lowered_exactly(case(lambda x: tfl.resize_bilinear(x, [513, 2]), x), judge=evaluate)
