"""The patterns of `tfl-optimize`, judged by LiteRT before and after."""

import itertools

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i8, i16

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import dtype_of, element_for
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import run_pipeline
from support import litert
from support.ir import function, op_names, to_text, to_tflite

FEWEST = "tfl-optimize{target=litert}"
RNG = np.random.default_rng(0)
WINDOW = {"padding": "SAME", "stride_h": 1, "stride_w": 1}
POOL = WINDOW | {"filter_height": 2, "filter_width": 2}


def draw(element, shape):
    dtype = dtype_of(element)
    if dtype.kind == "f":
        return RNG.normal(0, 4, shape).astype(dtype)
    return RNG.integers(np.iinfo(dtype).min, np.iinfo(dtype).max, shape, dtype, endpoint=True)


def optimized_ops(module, *inputs):
    """The ops that are left, once the outputs have been shown to be the same."""
    expected = litert.run(to_tflite(module), *inputs)
    run_pipeline(module, FEWEST)
    for got, right in zip(litert.run(to_tflite(module), *inputs), expected, strict=True):
        np.testing.assert_array_equal(got, right, strict=True)
    once = to_text(module)
    run_pipeline(module, FEWEST)
    assert to_text(module) == once
    return op_names(module)


def weights(element, *shape):
    if element == f32:
        return draw(f32, shape)
    storage = i8 if element.storage_type == i16 else element.storage_type
    zero_point = 128 if dtype_of(storage).kind == "u" else 0
    return tfl.const(draw(storage, shape), quantized(storage, [0.01], [zero_point]))


def bias(element):
    if element == f32:
        return draw(f32, 2)
    values = np.array([50, -70], np.int64 if element.storage_type == i16 else np.int32)
    return tfl.const(values, quantized(element_for(values.dtype), [element.scales[0] * 0.01], [0]))


PRODUCERS = {
    "add": lambda x, y, e: tfl.add(x, y, result_type=e),
    "sub": lambda x, y, e: tfl.sub(x, y, result_type=e),
    "mul": lambda x, y, e: tfl.mul(x, y, result_type=e),
    "div": lambda x, y, e: tfl.div(x, y, result_type=e),
    "conv_2d": lambda x, y, e: tfl.conv_2d(
        x, weights(e, 2, 2, 2, 2), bias(e), **WINDOW, result_type=e
    ),
    "depthwise_conv_2d": lambda x, y, e: tfl.depthwise_conv_2d(
        x, weights(e, 1, 2, 2, 2), bias(e), depth_multiplier=1, **WINDOW, result_type=e
    ),
    "transpose_conv": lambda x, y, e: tfl.transpose_conv(
        [1, 6, 6, 2], weights(e, 2, 2, 2, 2), x, bias(e), **WINDOW, result_type=e
    ),
    "fully_connected": lambda x, y, e: tfl.fully_connected(
        x, weights(e, 2, 2), bias(e), result_type=e
    ),
    "average_pool_2d": lambda x, y, e: tfl.average_pool_2d(x, **POOL, result_type=e),
    "max_pool_2d": lambda x, y, e: tfl.max_pool_2d(x, **POOL, result_type=e),
    "l2_pool_2d": lambda x, y, e: tfl.l2_pool_2d(x, **POOL, result_type=e),
}
ELEMENTS = {
    "f32": f32,
    "int8": quantized(i8, [0.07], [5]),
    "uint8": quantized(element_for(np.dtype(np.uint8)), [0.07], [120]),
    "int16": quantized(i16, [0.0003], [0]),
}


@pytest.mark.parametrize(
    ("producer", "element", "activation"),
    [
        (producer, element, activation)
        for producer, element in itertools.product(PRODUCERS, ELEMENTS)
        for activation in ("relu", "relu6", "relu_n1_to_1")
        # LiteRT has no kernels for the rest.
        if (element == "f32" or producer not in ("div", "l2_pool_2d"))
        and (element, activation) != ("int16", "relu_n1_to_1")
    ],
)
def test_fused_activation_gives_the_same_bits(producer, element, activation):
    element, shape = ELEMENTS[element], (1, 6, 6, 2)

    def body(x, y):
        return getattr(tfl, activation)(PRODUCERS[producer](x, y, element), result_type=element)

    module = function(body, *[tensor_type(element, shape)] * 2)
    assert optimized_ops(module, draw(element, shape), draw(element, shape)) == [producer]


def test_activation_fuses_into_conv_3d():
    def body(x):
        return tfl.relu(tfl.conv_3d(x, draw(f32, (2, 2, 2, 2, 2)), bias(f32), stride_d=1, **WINDOW))

    shape = (1, 3, 3, 3, 2)
    assert optimized_ops(function(body, tensor_type(f32, shape)), draw(f32, shape)) == ["conv_3d"]


@pytest.mark.parametrize("seed", range(40))
def test_chain_of_transposes_becomes_at_most_one_op(seed):
    rng = np.random.default_rng(seed)
    shape = rng.choice([1, 1, 2, 3, 3], rng.integers(1, 6)).tolist()
    declared = [None if rng.random() < 0.2 else size for size in shape]
    rank = len(shape)
    perms = [rng.permutation(rank) - rank * rng.integers(0, 2, rank) for _ in range(3)]

    def body(x):
        for perm in perms:
            x = tfl.transpose(x, perm)
        return tfl.neg(x)

    assert len(optimized_ops(function(body, tensor_type(f32, declared)), draw(f32, shape))) <= 2


def test_reshapes_and_casts_that_cancel_leave_nothing():
    def body(x):
        flat = tfl.reshape(tfl.cast(x, result_type=f32), [-1])
        return tfl.neg(tfl.reshape(flat, [-1, 3]))

    assert optimized_ops(function(body, tensor_type(f32, [None, 3])), draw(f32, (4, 3))) == ["neg"]


@pytest.mark.parametrize("shape", [(3, 2), (None, 2), (None, 1), (3, 40), (None, None)])
@pytest.mark.parametrize("between", ["split", "transposes"])
def test_default_kernels_keep_the_axes_that_a_number_adds(shape, between):
    element = quantized(i8, [0.1], [0])

    def body(x):
        y = tfl.mul(x, tfl.const(np.full((1, 1, 1), 5, np.int8), element), result_type=element)
        if between == "split":
            y = tfl.split(0, y, num_splits=1)[0]
        else:
            y = tfl.transpose(tfl.transpose(y, [0, 2, 1]), [0, 2, 1])
        return tfl.relu(y, result_type=element)

    module = function(body, tensor_type(element, shape))
    x = draw(element, [size or 3 for size in shape])
    assert "relu" not in optimized_ops(module, x)
    (y,) = litert.call(litert.with_default_kernels(to_tflite(module)), x)
    assert y.shape == (1, *x.shape)


def test_layout_leaves_a_constant_whose_bytes_another_shares():
    weights = draw(f32, (1, 8, 16, 16))

    def body(x, other):
        y = tfl.transpose(tfl.mul(tfl.transpose(x, [0, 3, 1, 2]), weights), [0, 2, 3, 1])
        return y, tfl.mul(other, weights.ravel())

    module = function(body, tensor_type(f32, (1, 16, 16, 8)), tensor_type(f32, (weights.size,)))
    size = len(to_tflite(module))
    optimized_ops(module, draw(f32, (1, 16, 16, 8)), draw(f32, weights.size))
    assert len(to_tflite(module)) <= size


def test_many_small_fusions_do_not_add_up_to_a_larger_file():
    def body(x):
        scales = [tfl.const(np.float32(1 + step / 50)) for step in range(1, 9)]
        for shared in [tfl.const(draw(f32, (4, 4))) for _ in range(8)]:
            for scale in scales:
                x = tfl.tanh(tfl.mul(tfl.fully_connected(x, shared), scale))
        return x

    module = function(body, tensor_type(f32, (1, 4)))
    size = len(to_tflite(module))
    run_pipeline(module, "tfl-optimize")
    assert len(to_tflite(module)) <= size


EYE = np.eye(2, dtype=np.float32)


@pytest.mark.parametrize(
    "zero",
    [
        lambda x: tfl.add(x, 0),
        lambda x: tfl.tanh(tfl.reshape(tfl.add(x, 0), [2, 1])),
        lambda x: tfl.add(x, tfl.sub(0, tfl.abs(x))),
        lambda x: tfl.neg(tfl.fully_connected(x, EYE)),
        lambda x: tfl.maximum(x, 0),
        lambda x: tfl.minimum(tfl.maximum(x, 0), 1),
    ],
    ids=["sum", "through_other_ops", "negation", "layer", "limit", "two_limits"],
)
def test_atan2_sees_the_same_zero(zero):
    module = function(lambda x: tfl.atan2(y := zero(x), tfl.sub(y, 1)), tensor_type(f32, (1, 2)))
    optimized_ops(module, np.array([[-0.0, 0.0]], np.float32))


def test_zero_is_dropped_where_no_atan2_sees_its_sign():
    module = function(lambda x: tfl.atan2(tfl.exp(tfl.add(x, 0)), x), tensor_type(f32, [2]))
    assert optimized_ops(module, draw(f32, 2)) == ["exp", "atan2"]


@pytest.mark.parametrize(
    "layer",
    [
        lambda x: tfl.fully_connected(tfl.div(x, 0.004), EYE, bias(f32) * 0),
        lambda x: tfl.fully_connected(tfl.mul(tfl.mul(x, 250), 2), EYE / 1000, bias(f32) * 0),
        lambda x: tfl.fully_connected(tfl.mul(x, 500), EYE / 1000, bias(f32) * 0),
        lambda x: tfl.fully_connected(x, EYE * 250, bias(f32) * 0),
    ],
    ids=["deviation", "small_weights", "one_factor", "large_weights"],
)
def test_standardised_input_keeps_its_digits(layer):
    mean = np.array([151.2093, -33.8688], np.float32)
    module = function(lambda x: layer(tfl.sub(x, mean)), tensor_type(f32, (1, 2)))
    assert "sub" in optimized_ops(module, mean[None] + np.float32(0.0007))


@pytest.mark.parametrize(("count", "left"), [(4, 0), (5, 30)])
def test_fold_of_a_shared_constant_takes_no_more_room_than_its_operator(count, left):
    def body(x):
        for shared in [tfl.const(draw(f32, count)) for _ in range(30)]:
            x = tfl.atan2(tfl.atan2(x, shared), tfl.mul(shared, shared))
        return x

    module = function(body, tensor_type(f32, [count]))
    size = len(to_tflite(module))
    run_pipeline(module, FEWEST)
    assert op_names(module).count("mul") == left
    assert len(to_tflite(module)) <= size
