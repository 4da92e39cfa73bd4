"""Networks and corner cases through `exo`, judged by LiteRT against the `loco` interpreter."""

from pathlib import Path

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, f64, i32

from edgeir.dialects import loco
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.shapes import shape_of, tensor_type
from edgeir.passes import run_pipeline
from support import litert
from support.compare import assert_same, evaluate, random_array
from support.ir import function, op_names, parse, to_tflite

RNG = np.random.default_rng(0)
CLASSIFIER = Path(__file__).parents[3] / "docs/examples/classifier.mlir"


def exo(module, *shapes, dtype=np.float32):
    """The operators of the model, once its outputs have been shown to be right."""
    inputs = [random_array(RNG, shape, dtype) for shape in shapes]
    expected = evaluate(module, *inputs)
    run_pipeline(module, "exo")
    for got, right in zip(litert.run(to_tflite(module), *inputs), expected, strict=True):
        assert_same(got, right)
    return op_names(module)


def network(body, *shape):
    return exo(function(body, tensor_type(f32, shape)), shape)


def conv(x, weights=None):
    """Keeps the shape of an NCHW tensor."""
    channels = shape_of(x)[1]
    weights = RNG.normal(0, 0.3, (channels, channels, 3, 3)) if weights is None else weights
    ifm, ker = loco.feature_encode(x, layout="NCHW"), loco.filter_encode(weights, layout="OIHW")
    return loco.feature_decode(loco.conv_2d(ifm, ker, pad=[1] * 4), layout="NCHW")


def dense(x, weights):
    operands = (loco.matrix_encode(m, layout="HW") for m in (x, weights))
    product = loco.matrix_decode(loco.matmul(*operands), layout="HW")
    bias = loco.bias_encode(RNG.normal(size=shape_of(product)[1]))
    return loco.tensor_bias_add(product, bias, axis=1)


def test_classifier():
    assert exo(parse(CLASSIFIER.read_text()), (1, 2, 8, 8)) == [
        *("transpose", "conv_2d", "max_pool_2d", "pad", "depthwise_conv_2d", "add"),
        *("average_pool_2d", "reshape", "fully_connected", "softmax"),
    ]


def test_squeeze_and_excitation():
    def body(x):
        y = conv(x)
        mean = loco.fixed_reshape(loco.tensor_reduce(y, func="mean", axes=[2, 3]), shape=[2, 3])
        gate = loco.tanh(dense(mean, RNG.normal(size=(3, 3))))
        gate = loco.fixed_reshape(gate, shape=[2, 3, 1, 1])
        return conv(loco.eltwise_mul(y, loco.tensor_broadcast(gate, mapping=[(2, 4), (3, 5)])))

    ops = network(body, 2, 3, 4, 5)
    assert ops[0] == ops[-1] == "transpose"
    assert not {"transpose", "tile"} & set(ops[1:-1])


def test_a_branch_from_the_input_shares_its_transpose():
    ops = network(lambda x: conv(loco.tensor_concat(conv(x), loco.tanh(x), axis=1)), 1, 2, 4, 5)
    assert ops == ["transpose", "conv_2d", "tanh", "concatenation", "conv_2d", "transpose"]


def test_autoencoder_with_two_heads():
    def body(x):
        centre = loco.tensor_broadcast(RNG.normal(size=(2, 3, 1, 1)), mapping=[(2, 4), (3, 5)])
        flat = loco.relu(loco.fixed_reshape(conv(loco.eltwise_sub(x, centre)), shape=[2, 60]))
        code, side = (dense(flat, RNG.normal(0, 0.1, (60, 4))) for _ in range(2))
        image = loco.fixed_reshape(dense(code, RNG.normal(size=(4, 60))), shape=[2, 3, 4, 5])
        return side, conv(loco.tanh(image))

    ops = network(body, 2, 3, 4, 5)
    assert ops[0] == ops[-1] == "transpose"
    assert "transpose" not in ops[1:-1]


def test_weights_computed_from_constants_make_a_dense_layer():
    ops = network(lambda x: dense(x, loco.tanh(loco.const_gen(RNG.normal(size=(3, 4))))), 2, 3)
    assert ops == ["fully_connected"]


def test_weights_computed_at_run_time_get_no_further_transpose():
    def body(x):
        turned = loco.tensor_transpose(loco.fixed_reshape(x, shape=[3, 4]), perm=[1, 0])
        return dense(x, loco.fixed_reshape(turned, shape=[6, 2]))

    assert network(body, 2, 6) == ["reshape", "transpose", "reshape", "batch_matmul", "add"]


def test_equal_weights_keep_no_transpose():
    weights = RNG.normal(size=(4, 4, 3, 3))
    ops = network(lambda x: conv(conv(x, weights), weights), 1, 4, 4, 5)
    assert ops == ["transpose", "conv_2d", "conv_2d", "transpose"]


@pytest.mark.parametrize("pad", [(0, 0, 0, 0), (0, 1, 1, 1), (2, 0, 0, 1)])
@pytest.mark.parametrize("shape", [(None, 2, 4, 5), (3, 2, None, None)])
def test_dynamic_transposed_convolution_and_average(pad, shape):
    def body(x):
        ker = loco.filter_encode(RNG.normal(size=(3, 3, 3, 2)), layout="OHWI")
        ifm = loco.feature_encode(x, layout="NCHW")
        wide = loco.transposed_conv_2d(ifm, ker, stride=[2, 1], pad=pad)
        return loco.avg_pool_2d(wide, window=[3, 2], pad=[2, 0, 1, 0], convention="valid")

    assert "transpose_conv" in exo(function(body, tensor_type(f32, shape)), (3, 2, 4, 5))


def test_dynamic_batch():
    def body(x):
        y = conv(x)
        mean = loco.tensor_reduce(y, func="mean", axes=[2, 3])
        return loco.eltwise_sub(y, loco.tensor_broadcast(mean, mapping=[(2, 4), (3, 5)]))

    module = function(body, tensor_type(f32, (None, 2, 4, 5)))
    assert "tile" not in exo(module, (3, 2, 4, 5))


def test_dynamic_height_and_width():
    def body(x):
        ifm = loco.feature_encode(conv(x), layout="NCHW")
        return loco.max_pool_2d(ifm, window=[3, 3], stride=[2, 2], pad=[1] * 4)

    module = function(body, tensor_type(f32, (1, 2, None, None)))
    assert exo(module, (1, 2, 5, 7)) == ["transpose", "conv_2d", "padv2", "max_pool_2d"]


def test_integers():
    def body(x):
        y = loco.eltwise_div(loco.eltwise_sub(x, loco.relu6(x)), np.full((4, 5), -7))
        y = loco.tensor_bias_add(loco.eltwise_max(y, loco.relu(x)), loco.bias_encode(range(4)))
        return loco.tensor_constant_pad(y, [9], padding=[(1, 0), (0, 2)])

    ops = exo(function(body, tensor_type(i32, (4, 5))), (4, 5), dtype=np.int32)
    assert {"div", "minimum", "padv2"} <= set(ops)


def test_a_scalar():
    def body(x):
        y = loco.tensor_constant_pad(loco.relu6(x), [1.0], padding=[])
        y = loco.tensor_reduce(y, func="mean", axes=[])
        return loco.tensor_broadcast(loco.eltwise_add(y, x), mapping=[])

    assert network(body) == ["relu6", "add"]


def test_what_cannot_be_lowered_is_an_error():
    with pytest.raises(DiagnosticError, match="TFLite computes this on f32, not on f64"):
        run_pipeline(function(loco.tanh, tensor_type(f64, [2])), "exo")


@pytest.mark.parametrize(("pipeline", "count"), [("exo", 0), ("exo{fuse-instance-norm}", 1)])
def test_instance_norm_is_fused_on_request(pipeline, count):
    def broadcast(x):
        return loco.tensor_broadcast(x, mapping=[(1, 4), (2, 5)])

    def mean(x):
        return loco.tensor_reduce(x, func="mean", axes=[1, 2])

    def body(x):
        gamma, beta = RNG.normal(size=(2, 1, 1, 1, 3))
        deviation = loco.eltwise_sub(x, broadcast(centre := mean(x)))
        variance = mean(loco.eltwise_mul(deviation, deviation))
        epsilon = loco.tensor_broadcast(np.full((1, 1, 1, 1), 1e-3), mapping=[(3, 3)])
        root = loco.eltwise_sqrt(loco.eltwise_add(variance, epsilon))
        gain = loco.eltwise_mul(loco.eltwise_div(np.ones(gamma.shape), root), gamma)
        shift = loco.eltwise_sub(beta, loco.eltwise_mul(centre, gain))
        return loco.eltwise_add(loco.eltwise_mul(x, broadcast(gain)), broadcast(shift))

    module = function(body, tensor_type(f32, (1, 4, 5, 3)))
    input = random_array(RNG, (1, 4, 5, 3), np.float32)
    (expected,) = evaluate(module, input)
    run_pipeline(module, pipeline)
    assert sum(op.name.endswith(".instance_norm") for op in module.walk()) == count
    assert_same(evaluate(module, input)[0], expected)
