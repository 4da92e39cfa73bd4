"""Seeded random `loco` graphs."""

import math

import numpy as np
from xdsl.dialects.builtin import f32

from edgeir.dialects import loco
from edgeir.dialects.core.shapes import shape_of, tensor_type
from support.ir import function

BINARY = (loco.eltwise_add, loco.eltwise_sub, loco.eltwise_mul, loco.eltwise_max)
UNARY = (loco.forward, loco.relu, loco.relu6, loco.tanh)
CODECS = {
    "NHWC": (loco.feature_encode, loco.feature_decode),
    "OHWI": (loco.filter_encode, loco.filter_decode),
    "HWCM": (loco.depthwise_filter_encode, loco.depthwise_filter_decode),
    "HW": (loco.matrix_encode, loco.matrix_decode),
}


class RandomGraph:
    """Layers from one tensor of rank 4 to another.

    With a `layout`, all features have it, as in a real network. Without, each codec draws its own.
    """

    def __init__(self, seed, layout=None):
        self.rng = np.random.default_rng(seed)
        self.layout = layout
        shape = self.rng.integers(2, 6, 4).tolist()
        self.input = self.rng.normal(0, 2, shape).astype(np.float32)
        self.module = function(self.body, tensor_type(f32, shape))

    def body(self, x):
        layers = [self.convolution, self.depthwise, self.transposed, self.pool, self.pool]
        layers += [self.unary, self.binary, self.norm, self.bias, self.concat, self.pad]
        layers += [self.softmax, self.gate]
        if self.layout is None:
            layers += [self.transpose, self.recode, self.recode, self.dense]
        self.values = [x, self.convolution(x)]
        for _ in range(6):
            if math.prod(shape_of(x := self.values[-1])) < 3000:
                self.values.append(self.pick(layers)(x))
        return [self.values[-1], self.pick(self.values[1:])]

    def pick(self, choices):
        return choices[self.rng.integers(len(choices))]

    def number(self, low, high):
        return int(self.rng.integers(low, high, endpoint=True))

    def order(self, letters):
        if self.layout and letters == "NHWC":
            return self.layout
        return "".join(self.rng.permutation(list(letters)))

    def constant(self, *shape):
        return loco.const_gen(self.rng.normal(0, 0.5, shape))

    def weights(self, letters, *sizes):
        layout = self.order(letters)
        constant = self.constant(*(sizes[letters.index(letter)] for letter in layout))
        return CODECS[letters][0](constant, layout=layout)

    def encode(self, x):
        return loco.feature_encode(x, layout=self.order("NHWC"))

    def decode(self, feature):
        if self.number(0, 1):
            bias = loco.bias_encode(self.constant(shape_of(feature)[3]))
            feature = self.pick(UNARY)(loco.feature_bias_add(feature, bias))
        return loco.feature_decode(feature, layout=self.order("NHWC"))

    def window(self, feature, transposed=False):
        """Sizes and options: no padding, one that is nearly SAME, or any."""
        style, sizes, strides, pad = self.number(0, 2), [], [], []
        for length in shape_of(feature)[1:3]:
            while True:
                size, stride = self.number(1, 4), self.number(1, 3)
                front = self.number(0, size - 1) if style else 0
                back = [0, front + self.number(0, 1), self.number(0, size - 1)][style]
                if transposed:
                    fits = stride * (length - 1) + size > front + back
                else:
                    rest = length + front + back - size
                    fits = rest >= 0 and rest % stride == 0 and back < size
                if fits:
                    break
            sizes, strides, pad = [*sizes, size], [*strides, stride], [*pad, front, back]
        return sizes, {"stride": strides, "pad": pad}

    def convolution(self, x, build=loco.conv_2d):
        ifm = self.encode(x)
        sizes, options = self.window(ifm, transposed=build is loco.transposed_conv_2d)
        ker = self.weights("OHWI", self.number(2, 4), *sizes, shape_of(ifm)[3])
        return self.decode(build(ifm, ker, **options))

    def transposed(self, x):
        return self.convolution(x, loco.transposed_conv_2d)

    def depthwise(self, x):
        ifm = self.encode(x)
        sizes, options = self.window(ifm)
        ker = self.weights("HWCM", *sizes, shape_of(ifm)[3], self.number(1, 2))
        return self.decode(loco.depthwise_conv_2d(ifm, ker, **options))

    def pool(self, x):
        ifm = self.encode(x)
        sizes, options = self.window(ifm)
        if convention := self.pick([None, "full", "valid"]):
            pooled = loco.avg_pool_2d(ifm, window=sizes, convention=convention, **options)
        else:
            pooled = loco.max_pool_2d(ifm, window=sizes, **options)
        return self.decode(pooled)

    def unary(self, x):
        return self.pick(UNARY)(x)

    def like(self, x):
        """An earlier value of the same type, as in a residual connection, or a constant."""
        return self.pick(
            [self.constant(*shape_of(x)), *(v for v in self.values if v.type == x.type)]
        )

    def binary(self, x):
        operands = [x, loco.tanh(self.like(x))]
        return self.pick(BINARY)(*operands[:: self.pick([1, -1])])

    def broadcast(self, x, shape):
        mapping = [(axis, size) for axis, size in enumerate(shape) if shape_of(x)[axis] != size]
        return loco.tensor_broadcast(x, mapping=mapping)

    def reduce(self, x, func):
        axes = self.rng.permutation(4)[: self.number(1, 3)].tolist()
        return loco.tensor_reduce(x, func=func, axes=axes)

    def norm(self, x):
        shape = shape_of(x)
        ones = self.broadcast(loco.const_gen(np.ones((1, 1, 1, 1))), shape)
        deviation = loco.eltwise_sub(x, self.broadcast(self.reduce(x, "mean"), shape))
        root = loco.eltwise_sqrt(loco.eltwise_add(loco.eltwise_mul(deviation, deviation), ones))
        return loco.eltwise_mul(x, loco.eltwise_div(ones, root))

    def gate(self, x):
        summary = self.reduce(loco.tanh(x), self.pick(["mean", "sum", "max", "min", "prod"]))
        broadcast = self.broadcast(summary, shape_of(x))
        if self.number(0, 1):
            return self.pick(BINARY)(broadcast, x)
        return loco.tensor_concat(x, broadcast, axis=self.number(0, 3))

    def bias(self, x):
        axis = self.number(0, 3)
        tensor = loco.bias_decode(loco.relu(loco.bias_encode(self.constant(shape_of(x)[axis]))))
        return loco.tensor_bias_add(x, loco.bias_encode(tensor), axis=axis)

    def concat(self, x):
        axis = self.number(0, 3)
        joined = loco.tensor_concat(self.like(x), x, axis=axis)
        return loco.tensor_concat(joined, self.like(x), axis=axis) if self.number(0, 1) else joined

    def pad(self, x):
        padding = self.rng.integers(0, 2, (4, 2)).tolist()
        return loco.tensor_constant_pad(x, [self.pick([0.0, -1.5])], padding=padding)

    def softmax(self, x):
        return loco.tensor_softmax(x, axis=self.number(0, 3))

    def transpose(self, x):
        return loco.tensor_transpose(x, perm=self.rng.permutation(4).tolist())

    def recode(self, x):
        letters = self.pick(["NHWC", "OHWI", "HWCM"])
        encode, decode = CODECS[letters]
        value = encode(x, layout=self.order(letters))
        value = self.pick([value, self.unary(value), self.pick(BINARY)(value, loco.tanh(value))])
        return decode(value, layout=self.order(letters))

    def dense(self, x):
        rows, *rest = shape_of(x)
        flat = loco.fixed_reshape(x, shape=[rows, math.prod(rest)])
        lhs = loco.matrix_encode(flat, layout="HW")
        if self.number(0, 2):
            rhs = self.weights("HW", math.prod(rest), 4)
        else:
            rhs = loco.tanh(loco.matrix_encode(flat, layout="WH"))
        product = loco.matrix_decode(loco.matmul(lhs, rhs), layout=self.order("HW"))
        height, width = shape_of(product)
        return loco.fixed_reshape(loco.tanh(product), shape=[1, height, width, 1])
