"""One block each of published architectures, at their real width and with random weights.

The ops are those that the PyTorch converter writes.
"""

import numpy as np
from xdsl.dialects.builtin import f32, i8, i32

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of, shape_of
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import run_pipeline
from support.ir import function

RNG = np.random.default_rng(0)


def weights(*shape):
    return RNG.standard_normal(shape, np.float32) / np.float32(np.prod(shape[1:]) ** 0.5)


def dense(x, width):
    return tfl.fully_connected(x, weights(width, shape_of(x)[-1]), None, keep_num_dims=True)


def conv(x, width, size=1, **properties):
    filter = weights(width, size, size, shape_of(x)[-1])
    return tfl.conv_2d(x, filter, weights(width), padding="SAME", **properties)


def heads(x, size):
    _, tokens, width = shape_of(x)
    return tfl.transpose(tfl.reshape(x, [1, tokens, width // size, size]), [0, 2, 1, 3])


def flat(x):
    return tfl.reshape(x, [-1, *shape_of(x)[-2:]])


def joined_heads(x):
    count, tokens, size = shape_of(x)
    x = tfl.transpose(tfl.reshape(x, [1, count, tokens, size]), [0, 2, 1, 3])
    return tfl.reshape(x, [1, tokens, count * size])


def rms_norm(x):
    squares = tfl.mean(tfl.mul(x, x), [2], keep_dims=True)
    return tfl.mul(tfl.mul(x, tfl.rsqrt(tfl.add(squares, 1e-6))), weights(shape_of(x)[-1]))


def grouped_query_block(x):
    """Qwen3-0.6B, without its rotary embedding."""
    y = rms_norm(x)

    def shared():
        kept = tfl.reshape(heads(dense(y, 1024), 128), [1, 8, 1, 128, 128])
        return flat(tfl.broadcast_to(kept, [1, 8, 2, 128, 128]))

    q, k = tfl.mul(flat(heads(dense(y, 2048), 128)), 0.3), tfl.mul(shared(), 0.3)
    scores = tfl.softmax(tfl.batch_matmul(q, k, adj_y=True), beta=1.0)
    x = tfl.add(x, dense(joined_heads(tfl.batch_matmul(scores, shared())), 1024))
    y = rms_norm(x)
    gate = dense(y, 3072)
    return tfl.add(x, dense(tfl.mul(tfl.mul(gate, tfl.logistic(gate)), dense(y, 3072)), 1024))


def feed_forward_with_composite(x):
    """The feed-forward half of a SmolLM-135M layer, for one token."""
    y = rms_norm(x)
    gate = dense(y, 1536)
    return tfl.add(x, dense(tfl.mul(tfl.mul(gate, tfl.logistic(gate)), dense(y, 1536)), 576))


def shuffle_stage(a):
    """The first stage of ShuffleNetV2 1.0, and a convolution that reads it."""

    def shuffled(a, b):
        pairs = tfl.reshape(tfl.concatenation([a, b], axis=3), [1, 28, 28, 2, 58])
        return tfl.reshape(tfl.transpose(pairs, [0, 1, 2, 4, 3]), [1, 28, 28, 116])

    def branch(x):
        x = conv(x, 58, fused_activation_function="RELU")
        filter, bias = weights(1, 3, 3, 58), weights(58)
        x = tfl.depthwise_conv_2d(x, filter, bias, padding="SAME", depth_multiplier=1)
        return conv(x, 58, fused_activation_function="RELU")

    x = shuffled(a, branch(a))
    for _ in range(3):
        kept, changed = tfl.split(3, x, num_splits=2)
        x = shuffled(kept, branch(changed))
    return conv(x, 116)


def decoder_step(x):
    """A transposed convolution of pix2pix's generator."""
    steps = {"padding": "SAME", "stride_h": 2, "stride_w": 2}
    return tfl.transpose_conv([1, 32, 32, 128], weights(128, 4, 4, 256), x, weights(128), **steps)


def int8_attention(x):
    """The attention of ViT-B, in int8 with zero points."""

    def layer(x, zero_point):
        filter = RNG.integers(-127, 128, (768, 768), np.int8)
        filter = tfl.const(filter, quantized(i8, [2**-11], [0]))
        sums = quantized(i32, [element_of(x).scales[0] * 2**-11], [0])
        bias, result = tfl.const(np.zeros(768, np.int32), sums), quantized(i8, [0.04], [zero_point])
        return tfl.fully_connected(x, filter, bias, keep_num_dims=True, result_type=result)

    q, k, v = (flat(heads(layer(x, zero_point), 64)) for zero_point in (3, -2, 0))
    scores = tfl.batch_matmul(q, k, adj_y=True, result_type=quantized(i8, [0.2], [1]))
    scores = tfl.softmax(scores, beta=1.0, result_type=quantized(i8, [2**-8], [-128]))
    return layer(joined_heads(tfl.batch_matmul(scores, v, result_type=element_of(x))), 0)


def models():
    for body, element, shape in [
        (grouped_query_block, f32, (1, 128, 1024)),
        (feed_forward_with_composite, f32, (1, 1, 576)),
        (shuffle_stage, f32, (1, 28, 28, 58)),
        (decoder_step, f32, (1, 16, 16, 256)),
        (int8_attention, quantized(i8, [2**-5], [0]), (1, 197, 768)),
    ]:
        module = function(body, tensor_type(element, shape))
        if body is feed_forward_with_composite:
            run_pipeline(module, "tfl-outline-composites")
        yield body.__name__, module
