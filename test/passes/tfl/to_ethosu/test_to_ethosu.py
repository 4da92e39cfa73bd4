"""Offloading, judged by LiteRT for its numbers and by Vela for its limits."""

from functools import partial

import numpy as np
import pytest
from xdsl.dialects.builtin import i8, i16, i32

from edgeir.dialects import ethosu, tfl
from edgeir.dialects.core.elements import dtype_of
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import element_of, shape_of, tensor_type
from edgeir.dialects.ethosu import rounding
from edgeir.passes import run_pipeline
from edgeir.passes.tfl.to_ethosu import runs_on_cpu, why_on_cpu
from support import litert, vela
from support.compare import assert_same, evaluate, random_array
from support.ir import function, op_names, to_text, to_tflite
from support.layers import CLAMPS, RandomLayer, activation_element, pick, sizes, u8

Q = quantized(i8, [0.05], [3])
OTHER_Q = quantized(i8, [0.3], [-9])
SCHEMES = ["int8", "int8 per channel", "uint8"]
STAGES = [
    "tfl-to-ethosu",
    "ethosu-remove-identities,ethosu-optimize-layout,ethosu-partition",
    "ethosu-expand-dma",
]


def random_inputs(module, rng):
    return [
        random_array(rng, [size or 1 for size in shape_of(x)], dtype_of(element_of(x)))
        for x in module.body.block.first_op.args
    ]


def assert_offloads_exactly(module, *inputs):
    expected = litert.run(to_tflite(module), *inputs)
    for stage in STAGES:
        folded = to_text(module)
        run_pipeline(module, stage)
        assert op_names(module) == []
        for got, right in zip(evaluate(module, *inputs), expected, strict=True):
            assert_same(got, right)
    run_pipeline(module, "ethosu-fold-dma")
    assert to_text(module) == folded


def window_options(rng):
    options = dict(zip(("stride_h", "stride_w"), sizes(rng, 2, 3), strict=True))
    return options | {"padding": pick(rng, ["SAME", "VALID"])}


@pytest.mark.parametrize("seed", range(24))
def test_convolutions_with_a_pad_before_and_a_pool_behind(seed):
    rng = np.random.default_rng(seed)
    channels, units, window = *sizes(rng, 2, 40), sizes(rng, 2, 4)
    is_depthwise = seed % 2
    weights = (1, *window, channels) if is_depthwise else (units, *window, channels)
    shape = (1, *sizes(rng, 2, 14, 10), channels)
    layer = RandomLayer(rng, SCHEMES[seed % 3], shape, weights, -is_depthwise)
    convolve = partial(tfl.depthwise_conv_2d, depth_multiplier=1) if is_depthwise else tfl.conv_2d
    dilation = dict(zip(("dilation_h_factor", "dilation_w_factor"), sizes(rng, 2, 2), strict=True))

    def body(x):
        if seed % 4 < 2:
            x = tfl.pad(x, [[0, 0], sizes(rng, 2, 3, 0), sizes(rng, 2, 3, 0), [0, 0]])
        options = window_options(rng) | dilation | layer.options()
        x = convolve(x, layer.weights(), layer.bias(), **options)
        pool = pick(rng, [tfl.average_pool_2d, tfl.max_pool_2d])
        height, width = (sizes(rng, 1, min(size, 8))[0] for size in shape_of(x)[1:3])
        options = window_options(rng) | {"fused_activation_function": pick(rng, CLAMPS)}
        return pool(x, filter_height=height, filter_width=width, **options)

    assert_offloads_exactly(function(body, layer.input_type), layer.input)


@pytest.mark.parametrize("seed", range(12))
def test_fully_connected(seed):
    rng = np.random.default_rng(seed)
    layer = RandomLayer(rng, SCHEMES[seed % 3], (1, 2, 3), (200, 6), 0)

    def body(x):
        return tfl.fully_connected(x, layer.weights(), layer.bias(), **layer.options())

    assert_offloads_exactly(function(body, layer.input_type), layer.input)


def biases_alone(scales, biases):
    """A fully connected layer whose sums are its biases."""
    x, w, y = (quantized(i8, [np.float32(scale)], [0]) for scale in scales)
    bias = quantized(i32, [x.scales[0] * w.scales[0]], [0])

    def body(input):
        weights = tfl.const(np.zeros((len(biases), 1), np.int8), w)
        return tfl.fully_connected(input, weights, tfl.const(biases, bias), result_type=y)

    return function(body, tensor_type(x, (1, 1)))


def test_fully_connected_takes_ties_away_from_zero():
    module, x = biases_alone((0.5, 0.5, 1), np.arange(-520, 520)), np.zeros((1, 1), np.int8)
    assert_offloads_exactly(module, x)


def test_fully_connected_stays_where_no_rounding_mode_gives_litert_s_results():
    scales = np.float32(TRICKY).astype(np.float64)
    real = scales[1] * scales[0] / scales[2]
    steps = np.rint((np.arange(-127, 127) + 0.5) / real).astype(np.int64)
    sums = np.concatenate([steps - 1, steps, steps + 1])
    module = biases_alone(scales, sums)
    ((expected,),) = litert.run(to_tflite(module), np.zeros((1, 1), np.int8))
    for shift in range(31, 64):
        nearest = round(real * 2**shift)
        for multiplier in filter(range(1 << 32).__contains__, range(nearest - 3, nearest + 4)):
            for mode in ("TFL", "TRUNCATE", "NATURAL"):
                assert (rounding.scale(sums, multiplier, shift, mode) != expected).any()
    assert reasons(module) == ["no multiplier of 32 bits rounds as LiteRT does"]


@pytest.mark.parametrize("storage", [i8, u8], ids=str)
@pytest.mark.parametrize("name", ["add", "sub", "mul", "minimum", "maximum"])
@pytest.mark.parametrize("seed", range(4))
def test_binary_ops_on_every_pair_of_bytes(name, storage, seed):
    rng = np.random.default_rng(seed)
    elements = [activation_element(rng, storage, extent) for extent in (4, 3, 8)]
    options = {"fused_activation_function": pick(rng, CLAMPS)}
    if name in ("minimum", "maximum"):
        elements, options = elements[:1] * 3, {}
    row = np.arange(256, dtype=np.uint8).view(dtype_of(storage))
    inputs = [np.tile(row[:, None], 256), row][:: -1 if seed % 2 else 1]
    types = [tensor_type(e, x.shape) for e, x in zip(elements, inputs, strict=False)]
    body = partial(getattr(tfl, name), result_type=elements[2], **options)
    assert_offloads_exactly(function(body, *types), *inputs)


@pytest.mark.parametrize("storage", [i8, u8], ids=str)
@pytest.mark.parametrize(
    "name", ["logistic", "tanh", "leaky_relu", "hard_swish", "relu", "relu6", "relu_n1_to_1"]
)
@litert.needs_current_kernels
def test_tables_on_every_byte(name, storage):
    rng, lowest = np.random.default_rng(0), np.iinfo(dtype_of(storage)).min
    fixed = {"logistic": (1 / 256, lowest), "tanh": (1 / 128, lowest + 128)}
    scale, zero_point = fixed.get(name, (0.04, lowest + 30))
    options = {"alpha": 0.2} if name == "leaky_relu" else {}
    options["result_type"] = quantized(storage, [scale], [zero_point])
    x = np.arange(256, dtype=np.uint8).view(dtype_of(storage))
    input = tensor_type(activation_element(rng, storage, 12), x.shape)
    assert_offloads_exactly(function(partial(getattr(tfl, name), **options), input), x)


@pytest.mark.parametrize("fused", ["NONE", "RELU_N1_TO_1"])
def test_a_clip_merges_into_the_op_before(fused):
    def body(x):
        return tfl.relu6(
            tfl.add(x, x, fused_activation_function=fused, result_type=Q), result_type=Q
        )

    module = function(body, tensor_type(Q, (1, 16, 16, 1)))
    assert_offloads_exactly(module, np.arange(-128, 128, dtype=np.int8).reshape(1, 16, 16, 1))
    assert not any(isinstance(op, ethosu.IdentityOp) for op in module.walk())


@pytest.mark.parametrize("batch", [1, 3])
def test_a_dynamic_batch_keeps_its_meaning(batch):
    def body(x):
        x = tfl.slice(x, [0, 1, 0, 2], [-1, 3, -1, 4])
        x = tfl.strided_slice(x, [0, -2], [0, 0], [1, 1], end_mask=1, shrink_axis_mask=2)
        x = tfl.sub(tfl.const(np.arange(4, dtype=np.int8), OTHER_Q), x, result_type=Q)
        return tfl.reshape(x, [-1, 20], result_type=tensor_type(Q, (None, 20)))

    x = random_array(np.random.default_rng(0), (batch, 4, 5, 6), np.int8)
    assert_offloads_exactly(function(body, tensor_type(Q, (None, 4, 5, 6))), x)


def test_a_dynamic_batch_may_be_empty():
    module = function(lambda x: tfl.add(x, x, result_type=OTHER_Q), tensor_type(Q, (None, 4)))
    assert_offloads_exactly(module, np.zeros((0, 4), np.int8))


def test_a_reshape_with_a_stale_result_stays():
    body = partial(tfl.reshape, shape=[-1], result_type=tensor_type(Q, (1,)))
    assert reasons(function(body, tensor_type(Q, (None, 4)))) == [
        "its result does not have 4 elements"
    ]


def test_a_pool_with_padding_and_a_border_folds_back():
    options = {"pooling_type": "MAX", "pool_shape": (3, 3), "border": (1, 0, 0, 1)}
    body = partial(ethosu.pooling, padding=(1, 1, 0, 0), **options)
    module = function(body, tensor_type(i8, (1, 4, 4, 2)))
    folded = to_text(module)
    run_pipeline(module, "ethosu-expand-dma,ethosu-fold-dma")
    assert to_text(module) == folded


def layer(build, shape, filter, units, *, element=Q, fill=None, bias=1, pad=None, **options):
    def body(x):
        if pad:
            x = tfl.pad(x, pad)
        weights = np.random.default_rng(0).integers(-9, 9, filter, np.int8)
        weights = weights if fill is None else np.full(filter, fill, np.int8)
        wide = quantized(i32, [0.05 * 2**-7], [0])
        operands = tfl.const(weights, quantized(i8, [2**-7], [0])), tfl.const([bias] * units, wide)
        return build(x, *operands, result_type=element, **options)

    return lambda: function(body, tensor_type(element, shape))


def conv(size=(8, 8), window=(3, 3), stride=1, dilation=1, batch=1, channels=(2, 2), **options):
    options = {"padding": "SAME", "stride_h": stride, "dilation_w_factor": dilation} | options
    return layer(tfl.conv_2d, (batch, *size, channels[0]), (2, *window, channels[1]), 2, **options)


def depthwise(multiplier=1, stride=1):
    options = {"padding": "SAME", "stride_w": stride, "depth_multiplier": multiplier}
    units = 4 * multiplier
    return layer(tfl.depthwise_conv_2d, (1, 9, 9, 4), (1, 3, 3, units), units, **options)


def dense(rows=1, depth=8, **options):
    return layer(tfl.fully_connected, (rows, depth), (2, depth), 2, **options)


def op(build, *shapes, element=Q, result=Q, **options):
    types = [tensor_type(element, shape) for shape in shapes]
    return lambda: function(partial(build, result_type=result, **options), *types)


def pool(build, size, window, padding="VALID", stride=1):
    options = {"filter_height": window[0], "filter_width": window[1], "padding": padding}
    return op(build, (1, *size, 2), stride_h=stride, stride_w=stride, **options)


def strided(strides):
    return op(
        tfl.strided_slice, (1, 6, 6, 4), begin=[0, 1, 1, 0], end=[1, 5, 5, 3], strides=strides
    )


def padded(top, channels=0):
    widths = [[0, 0], [top, 0], [0, 0], [0, channels]]
    return conv(pad=widths, padding="VALID", channels=(2, 2 + channels))


TRICKY = 0.001071, 0.001344, 0.663
"""Scales for which LiteRT's steps need a multiplier between two neighbours."""
AVERAGE, MAX = tfl.average_pool_2d, tfl.max_pool_2d
INT16 = quantized(i16, [0.05], [0])
LIMITS = {
    "conv stride": (conv(stride=3), conv(stride=4), "strides of at most [3, 3]"),
    "conv dilation": (conv(dilation=2), conv(dilation=3), "a dilation of at most [2, 2]"),
    "conv batch": (conv(), conv(batch=2), "a batch of 1"),
    "conv groups": (conv(channels=(4, 4)), conv(channels=(4, 2)), "grouped"),
    "conv height": (
        *(conv((70, 2), (height, 1), padding="VALID") for height in (64, 65)),
        "height and area of at most [64, 4096]",
    ),
    "conv area": (
        *(conv((64, 65), (64, width), padding="VALID") for width in (64, 65)),
        "height and area of at most [64, 4096]",
    ),
    "conv padding": (conv(window=(1, 64)), conv(window=(1, 65)), "at most [31, 31, 32, 32]"),
    "conv weights": (
        *(conv((2, 2), (2, 2), channels=(16384, 16384), fill=w) for w in (-127, -128)),
        "add up to at most 8323072",
    ),
    "conv sums": (
        *(conv(bias=bias, fill=1) for bias in (2**31 - 1 - 18 * 131, 2**31 - 18 * 131)),
        "overflow LiteRT's 32 bits",
    ),
    "pad size": (padded(31), padded(32), "within that op's limits"),
    "pad axes": (padded(1), padded(1, channels=1), "more than height and width"),
    "depthwise stride": (depthwise(stride=3), depthwise(stride=4), "strides of at most [3, 3]"),
    "depthwise multiplier": (depthwise(), depthwise(multiplier=2), "depth multiplier"),
    "dense batch": (dense(), dense(rows=2), "a batch of 2"),
    "dense depth": (dense(depth=65536), dense(depth=65537), "sizes of at most 65536"),
    "max stride": (*(pool(MAX, (9, 9), (2, 2), stride=s) for s in (3, 4)), "strides of at most"),
    "global stride": (*(pool(AVERAGE, (n, n), (9, 9), stride=9) for n in (9, 10)), "strides of"),
    "max height": (*(pool(MAX, (260, 2), (n, 1)) for n in (256, 257)), "at most [256, 256]"),
    "max width": (*(pool(MAX, (2, 260), (1, n), "SAME") for n in (256, 257)), "[256, 256]"),
    "average height": (*(pool(AVERAGE, (260, 2), (n, 1)) for n in (256, 257)), "[256, 256]"),
    "average padded": (*(pool(AVERAGE, (12, 12), (n, n), "SAME") for n in (8, 9)), "8 by 8"),
    "add batch": (*(op(tfl.add, (n, 2, 3, 4), (4,)) for n in (1, 2)), "a batch of 1"),
    "add rank": (op(tfl.add, (2, 3, 4), (1,)), op(tfl.add, (1, 1, 2, 3, 4), (1,)), "rank above 4"),
    "add scalar": (
        op(lambda x, **options: tfl.add(x, tfl.const(7, OTHER_Q), **options), (4,)),
        op(tfl.add, (4,), ()),
        "a scalar, and not constant",
    ),
    "sub broadcast": (op(tfl.sub, (3, 1), (3, 4)), op(tfl.sub, (3, 1), (1, 4)), "both of its"),
    "mul type": (
        op(tfl.mul, (4,), (4,)),
        op(tfl.mul, (4,), (4,), element=INT16, result=INT16),
        "holds i16",
    ),
    "mul products": (
        *(op(tfl.mul, (64,), (64,), result=quantized(i8, [2**-n], [0])) for n in (24, 25)),
        "overflow LiteRT's 32 bits",
    ),
    "minimum scales": (
        *(op(tfl.minimum, (4,), (4,), result=result) for result in (Q, OTHER_Q)),
        "not quantised alike",
    ),
    "reshape rank": (
        *(op(tfl.reshape, (24,), shape=shape) for shape in ([2, 2, 2, 3], [1, 2, 2, 2, 3])),
        "rank above 4",
    ),
    "slice stride": (strided([1, 1, 1, 1]), strided([1, 1, 1, 2]), "a stride other than 1"),
    "table size": (*(op(tfl.hard_swish, (n,)) for n in (65536, 65537)), "at most 65536"),
}


def reasons(module):
    run_pipeline(module, "tfl-to-ethosu")
    return [why_on_cpu(op) for op in module.walk() if runs_on_cpu(op)]


@pytest.mark.parametrize("limit", LIMITS)
def test_both_sides_of_each_limit(limit):
    within, beyond, reason = LIMITS[limit]
    module = within()
    assert_offloads_exactly(module, *random_inputs(module, np.random.default_rng(0)))
    (said,) = reasons(beyond())
    assert reason in said


@pytest.mark.parametrize("limit", LIMITS)
def test_vela_offloads_all_that_we_do(limit):
    compile = pytest.importorskip("ethosu.vela.vela").main
    compared = 0
    for module in (build() for build in LIMITS[limit][:2]):
        offloaded, _ = vela.placement(model := vela.with_unique_names(module))
        compared += len(offloaded)
        assert not offloaded or vela.left_by_vela(model, compile).isdisjoint(offloaded)
    assert compared


def test_vela_s_refusals_are_seen():
    compile = pytest.importorskip("ethosu.vela.vela").main
    model = vela.with_unique_names(depthwise(stride=4)())
    assert vela.left_by_vela(model, compile) == set(vela.placement(model)[1]) != set()
