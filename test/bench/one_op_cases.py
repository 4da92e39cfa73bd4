"""Random ops of realistic sizes, for fit_costs.py to time."""

import math
import random

import numpy as np
from xdsl.dialects.builtin import f32, i1, i8, i16, i32

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import dtype_of
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import tensor_type

ELEMENTS = {
    "f32": f32,
    "hybrid": f32,
    "qi8": quantized(i8, [2**-4], [0]),
    "qi16": quantized(i16, [3e-4], [0]),
}
CASES = {}
"""For each operator and type: a function that draws a case, and how many samples it deserves."""

_SIZES = [1, 2, 3, 4, 4, 7, 8, 12, 16, 16, 24, 32, 32, 49, 64, 64, 96, 128, 197, 256, 512, 1024]
_CHANNELS = [3, 4, 8, 16, 16, 24, 32, 32, 40, 48, 64, 64, 96, 128, 192, 256, 384, 512]


class Dice(random.Random):
    """A case calls `input` for each input, and returns a function that builds the op on them."""

    def start(self, type):
        self.type, self.element, self.inputs = type, ELEMENTS[type], []

    def input(self, shape, element=None):
        self.inputs.append(tensor_type(element or self.element, tuple(shape)))

    def shape(self, ranks=(2, 3, 3, 4, 4, 4), most=2**17):
        count = 2 ** self.uniform(3, math.log2(most) - 1)
        while True:
            shape = self.choices(_SIZES, k=self.choice(ranks))
            shape[0] = self.choice([1, shape[0]])
            if count / 2 <= math.prod(shape) <= count * 2:
                return shape

    def image(self):
        side = self.choice([2, 4, 7, 8, 14, 16, 28, 32, 56])
        return [1, side, side, self.choice([c for c in _CHANNELS if side * side * c < 2**17])]

    def weights(self, *shape):
        element = ELEMENTS["f32" if self.type == "f32" else "qi8"]
        return tfl.const(np.ones(shape, dtype_of(element)), element)

    def bias(self, count):
        element = quantized(i32, [2**-8], [0]) if self.type == "qi8" else f32
        return tfl.const(np.ones(count, dtype_of(element)), element)

    def channels(self, products_each):
        return self.choice([c for c in _CHANNELS if c * products_each < 2e7] or [4])

    def result(self, scale=None, zero_point=0):
        """The keyword that gives a quantised result its scale."""
        if self.type in ("f32", "hybrid"):
            return {}
        if scale is None:
            return {"result_type": self.element}
        if self.type == "qi16":
            return {"result_type": quantized(i16, [2**-15], [0])}
        return {"result_type": quantized(i8, [scale], [zero_point])}


def case(operators, types="f32", weight=1):
    def register(draw):
        for operator in operators.split():
            CASES.update({(operator, type): (draw, weight) for type in types.split()})
        return draw

    return register


def ints(values):
    return np.array(values, np.int32)


@case(
    "abs neg sqrt square exp log sin cos floor elu relu6 log_softmax l2_normalization", "f32", 0.5
)
@case("relu hard_swish leaky_relu", "f32 qi8", 0.5)
@case("rsqrt gelu logistic tanh", "f32 qi8 qi16", 0.5)
@case("softmax", "f32 qi8 qi16")
def unary(dice, build):
    dice.input(dice.shape())
    scale = {tfl.logistic: (2**-8, -128), tfl.softmax: (2**-8, -128), tfl.tanh: (2**-7, 0)}
    options = {"alpha": 0.1} if build is tfl.leaky_relu else {}
    return lambda x: build(x, **options, **dice.result(*scale.get(build, ())))


@case("quantize dequantize", "qi8 qi16", 0.5)
@case("cast", "f32", 0.5)
def conversion(dice, build):
    source = {tfl.quantize: f32, tfl.cast: dice.choice([i1, i32])}.get(build, dice.element)
    dice.input(dice.shape(), source)
    return lambda x: build(x, result_type=dice.element if build is tfl.quantize else f32)


def _operand_shapes(dice):
    shape = dice.shape()
    narrowed = [dice.choice([1, size]) for size in shape]
    return shape, dice.choice([shape, shape, [], shape[-1:], [*shape[:-1], 1], narrowed, narrowed])


@case("add sub mul", "f32 qi8 qi16", 2)
@case("squared_difference maximum minimum", "f32 qi8")
@case("div pow prelu less less_equal greater greater_equal equal not_equal")
def binary(dice, build):
    for shape in _operand_shapes(dice):
        dice.input(shape)
    return lambda x, y: build(x, y, **dice.result())


@case("logical_and logical_or")
def logical(dice, build):
    for shape in _operand_shapes(dice):
        dice.input(shape, i1)
    return build


@case("select select_v2", "f32", 2)
def select(dice, build):
    shape, other = _operand_shapes(dice)
    dice.input(shape if build is tfl.select else other, i1)
    dice.input(shape)
    dice.input(shape if build is tfl.select else dice.choice([shape, []]))
    return build


@case("mean sum", "f32 qi8 qi16", 3)
@case("reduce_max reduce_min", "f32", 2)
def reduction(dice, build):
    dice.input(shape := dice.shape())
    axes = dice.sample(range(len(shape)), dice.randint(1, min(2, len(shape) - 1)))
    return lambda x: build(x, ints(sorted(axes)), keep_dims=True, **dice.result())


@case("arg_max arg_min")
def arg_reduction(dice, build):
    dice.input(shape := dice.shape())
    return lambda x: build(x, ints(dice.randrange(len(shape))), result_type=i32)


@case("transpose", "f32 qi8 qi16", 6)
def transpose(dice, build):
    dice.input(shape := dice.shape((2, 3, 3, 4, 4, 4, 4, 5)))
    return lambda x: build(x, ints(dice.sample(range(len(shape)), len(shape))))


@case("reshape", "f32", 0.5)
def reshape(dice, build):
    """It is small, since only a reshape of a model's input or output has to copy."""
    dice.input(shape := dice.shape(most=32))
    return lambda x: build(x, ints(shape[::-1]))


def _along_an_axis(dice):
    shape = dice.shape(most=2**16)
    return shape, dice.randrange(len(shape))


def _with(shape, axis, size):
    return [*shape[:axis], size, *shape[axis + 1 :]]


@case("slice strided_slice", "f32 qi8", 1.5)
def slice_(dice, build):
    shape, axis = _along_an_axis(dice)
    dice.input(_with(shape, axis, 2 * shape[axis]))
    strides = [ints([1] * len(shape))] * (build is tfl.strided_slice)
    return lambda x: build(x, ints([0] * len(shape)), ints(shape), *strides)


@case("split split_v unpack", "f32 qi8")
def split(dice, build):
    (shape, axis), count = _along_an_axis(dice), dice.choice([2, 3])
    dice.input(_with(shape, axis, count * (1 if build is tfl.unpack else shape[axis])))
    return {
        tfl.split: lambda x: build(ints(axis), x, num_splits=count),
        tfl.split_v: lambda x: build(x, ints([shape[axis]] * count), ints(axis), num_splits=count),
        tfl.unpack: lambda x: build(x, axis=axis, num=count),
    }[build]


@case("concatenation pack", "f32 qi8", 1.5)
def join(dice, build):
    shape, axis = _along_an_axis(dice)
    for _ in range(dice.choice([2, 2, 3])):
        dice.input(shape)
    return lambda *values: build(values, axis=axis, **dice.result())


@case("pad padv2 mirror_pad", "f32 qi8")
def pad(dice, build):
    dice.input(shape := dice.choice([dice.image(), dice.shape()]))
    padding = ints([[dice.randrange(2)] * 2 if size > 1 else [0, 0] for size in shape])
    if build is tfl.padv2:
        value = np.ones((), dtype_of(dice.element))
        return lambda x: build(x, padding, tfl.const(value, dice.element))
    return lambda x: build(x, padding, **{"mode": "REFLECT"} if build is tfl.mirror_pad else {})


@case("broadcast_to tile", "f32", 1.5)
def repeat(dice, build):
    (shape, axis), count = _along_an_axis(dice), dice.choice([2, 4, 8])
    dice.input(_with(shape, axis, 1))
    rest = [1] * len(shape) if build is tfl.tile else shape
    return lambda x: build(x, ints(_with(rest, axis, count)))


@case("gather gather_nd embedding_lookup")
def gather(dice, build):
    shape, axis = _along_an_axis(dice)
    axis *= build is tfl.gather
    dice.input(_with(shape, axis, 2 * shape[axis]))
    indices = ints([dice.randrange(2 * shape[axis]) for _ in range(shape[axis])])
    return {
        tfl.gather: lambda x: build(x, indices, axis=axis),
        tfl.gather_nd: lambda x: build(x, indices[:, None]),
        tfl.embedding_lookup: lambda x: build(indices, x),
    }[build]


@case("dynamic_update_slice")
def update(dice, build):
    shape, axis = _along_an_axis(dice)
    dice.input(shape)
    dice.input(_with(shape, axis, 1 + shape[axis] // 8))
    return lambda x, y: build(x, y, ints([0] * len(shape)))


@case("resize_bilinear resize_nearest_neighbor", "f32 qi8")
def resize(dice, build):
    _, side, _, channels = dice.image()
    dice.input([1, side // 2, side // 2, channels])
    return lambda x: build(x, ints([side, side]), half_pixel_centers=True)


def _window(dice):
    stride = dice.choice([1, 1, 2])
    return {"stride_h": stride, "stride_w": stride, "padding": "SAME"}


@case("max_pool_2d average_pool_2d", "f32 qi8")
def pool(dice, build):
    dice.input(dice.image())
    size = dice.choice([2, 3, 5])
    return lambda x: build(x, filter_height=size, filter_width=size, **_window(dice))


@case("conv_2d", "f32 qi8 hybrid", 3)
def convolution(dice, build):
    dice.input(shape := dice.image())
    size = dice.choice([1, 1, 3, 3, 5])
    count = dice.channels(math.prod(shape) * size * size)
    filter = (count, size, size, shape[-1])
    return lambda x: build(
        x, dice.weights(*filter), dice.bias(count), **_window(dice), **dice.result()
    )


@case("depthwise_conv_2d", "f32 qi8", 2)
def depthwise(dice, build):
    dice.input(shape := dice.image())
    size, count = dice.choice([3, 3, 5]), shape[-1]
    options = {"depth_multiplier": 1, **_window(dice), **dice.result()}
    return lambda x: build(x, dice.weights(1, size, size, count), dice.bias(count), **options)


@case("transpose_conv", "f32 qi8")
def transposed_convolution(dice, build):
    _, side, _, channels = dice.image()
    dice.input([1, side // 2, side // 2, channels])
    size = dice.choice([2, 3, 4])
    count = dice.channels(side * side * channels * size * size)
    options = {"stride_h": 2, "stride_w": 2, "padding": "SAME", **dice.result()}
    shape, filter = ints([1, side // 2 * 2, side // 2 * 2, count]), (count, size, size, channels)
    return lambda x: build(shape, dice.weights(*filter), x, dice.bias(count), **options)


@case("fully_connected", "f32 qi8 hybrid qi16", 3)
def dense(dice, build):
    rows, depth = dice.choice([1, 1, 1, 4, 16, 24, 64, 197, 512]), dice.choice([*_CHANNELS, 1024])
    dice.input([rows, depth])
    count = dice.channels(rows * depth * (8 if dice.type == "qi16" else 1))
    return lambda x: build(x, dice.weights(count, depth), None, **dice.result())


@case("batch_matmul", "f32 qi8 qi16", 3)
def batch_matmul(dice, build):
    batch, rows = dice.choice([1, 2, 4, 12, 32]), dice.choice([1, 4, 16, 24, 49, 128])
    depth, adj_y = dice.choice([8, 16, 24, 49, 64, 128]), dice.random() < 0.5
    count = dice.channels(batch * max(rows, 8) * depth * 4)
    dice.input([batch, rows, depth])
    dice.input([batch, count, depth] if adj_y else [batch, depth, count])
    return lambda x, y: build(x, y, adj_y=adj_y, **dice.result())
