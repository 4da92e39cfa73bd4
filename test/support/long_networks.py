"""Chains of any length, whose repeated block gives the stock pipelines work."""

import numpy as np
from xdsl.dialects.builtin import f32, i8, i32

from edgeir.dialects import loco, relax, tfl
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import tensor_type
from support.ir import function

CHANNELS = 6
WINDOW = {"padding": "SAME", "stride_h": 1, "stride_w": 1}


def repeated(block, type, ops):
    """A function of about this many ops, constants included."""
    rng = np.random.default_rng(0)

    def floats(*shape):
        return rng.normal(0, 0.3, shape).astype(np.float32)

    def body(x):
        for _ in range(count):
            x = block(x, floats)
        return x

    per_block = len(function(lambda x: block(x, floats), type).body.block.first_op.body.ops) - 1
    count = max(ops // per_block, 1)
    return function(body, type)


def float_tfl(ops):
    """As converted from channels-first, with unfused batch norms and one long residual stream."""

    def block(x, floats):
        y = tfl.transpose(x, [0, 2, 3, 1])
        y = tfl.conv_2d(y, floats(CHANNELS, 1, 1, CHANNELS), floats(CHANNELS), **WINDOW)
        y = tfl.transpose(y, [0, 3, 1, 2])
        y = tfl.relu(tfl.add(tfl.mul(y, floats(CHANNELS, 1, 1)), floats(CHANNELS, 1, 1)))
        y = tfl.softmax(y, beta=1.0)
        y = tfl.reshape(tfl.tanh(tfl.reshape(y, [1, CHANNELS, 16])), [1, CHANNELS, 4, 4])
        halves = [tfl.slice(y, [0, start, 0, 0], [1, 3, 4, 4]) for start in (0, 3)]
        return tfl.add(x, tfl.concatenation(halves[::-1], axis=1))

    return repeated(block, tensor_type(f32, [1, CHANNELS, 4, 4]), ops)


def quantized_tfl(ops):
    element = quantized(i8, [0.05], [0])

    def block(x, floats):
        stored = (floats(CHANNELS, 1, 1, CHANNELS) * 100).clip(-127, 127).astype(np.int8)
        weights = tfl.const(stored, quantized(i8, [0.01], [0]))
        bias = tfl.const((floats(CHANNELS) * 100).astype(np.int32), quantized(i32, [0.0005], [0]))
        y = tfl.conv_2d(x, weights, bias, result_type=element, **WINDOW)
        y = tfl.max_pool_2d(y, filter_height=2, filter_width=2, **WINDOW)
        y = tfl.add(x, y, result_type=element)
        flat = tfl.reshape(y, [1, 16, 1, CHANNELS])
        return tfl.reshape(tfl.transpose(flat, [0, 2, 1, 3]), [1, 4, 4, CHANNELS])

    return repeated(block, tensor_type(element, [1, 4, 4, CHANNELS]), ops)


def loco_network(ops):
    def block(x, floats):
        kernel = loco.filter_encode(loco.const_gen(floats(1, 1, CHANNELS, CHANNELS)), layout="HWIO")
        y = loco.conv_2d(loco.feature_encode(x, layout="NHWC"), kernel)
        y = loco.feature_bias_add(y, loco.bias_encode(loco.const_gen(floats(CHANNELS))))
        return loco.eltwise_add(x, loco.relu(loco.feature_decode(y, layout="NHWC")))

    return repeated(block, tensor_type(f32, [1, 4, 4, CHANNELS]), ops)


def relax_network(ops):
    type = relax.tensor_type(["n", CHANNELS, 4, 4], "float32")

    def block(x, floats):
        y = relax.conv2d(x, floats(CHANNELS, CHANNELS, 1, 1))
        y = relax.relu(relax.add(y, floats(CHANNELS, 1, 1)))
        y = relax.softmax(relax.reshape(y, ["n", CHANNELS * 16]))
        y = relax.reshape(y, relax.shape_of(x))
        return relax.add(x, relax.match_cast(y, type))

    return repeated(block, type, ops)
