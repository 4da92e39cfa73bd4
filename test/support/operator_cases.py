"""Random valid uses of each stateless operator, by the name of its builder."""

import math
import random
from dataclasses import dataclass

import numpy as np
from xdsl.dialects.builtin import IntegerType, f32, i1, i32, i64

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import element_for
from edgeir.dialects.core.shapes import tensor_type
from support import ir

CASES = {}


@dataclass
class Param:
    """An operand whose values bear on the result's shape. Plain arrays are model inputs."""

    array: np.ndarray


def ints(values, dtype=np.int32):
    return Param(np.array(values, dtype))


def ones(shape, dtype=np.float32):
    return np.ones(shape, dtype)


def leaves(operands):
    for operand in operands:
        yield from operand if isinstance(operand, list) else [operand]


def one_op_model(name, operands, properties, declare, constant_params=True):
    """A module, and the arrays to call it with. `declare` gives the shape stated for each."""
    inputs = [
        leaf.array if isinstance(leaf, Param) else leaf
        for leaf in leaves(operands)
        if leaf is not None and not (isinstance(leaf, Param) and constant_params)
    ]

    def body(*arguments):
        remaining = iter(arguments)

        def value(operand):
            if isinstance(operand, list):
                return [value(item) for item in operand]
            if isinstance(operand, Param) and constant_params:
                element = element_for(operand.array.dtype)
                return tfl.const(operand.array, tensor_type(element, operand.array.shape))
            return None if operand is None else next(remaining)

        return getattr(tfl, name)(*map(value, operands), **properties)

    types = [tensor_type(element_for(array.dtype), declare(array.shape)) for array in inputs]
    return ir.function(body, *types), inputs


def index_range(name, operands, properties):
    """The bounds of the valid values of an op's indices."""
    first = operands[0]
    match name:
        case "gather":
            return 0, first.shape[properties["axis"]]
        case "reverse_sequence":
            return 0, first.shape[properties["seq_dim"]] + 1
        case "gather_nd":
            return 0, first.shape[: operands[1].shape[-1]]
        case "scatter_nd":
            return 0, operands[2].array[: first.shape[-1]]
        case "sparse_to_dense":
            return 0, operands[1].array
        case "one_hot":
            return -1, 6
    return -1, operands[2].array


class Dice(random.Random):
    def shape(self, lowest_rank=0, highest_rank=4):
        return self.sizes(self.randint(lowest_rank, highest_rank))

    def sizes(self, count, lowest=1, highest=4):
        return [self.randint(lowest, highest) for _ in range(count)]

    def axis(self, rank):
        return self.randrange(-rank, rank)

    def flag(self):
        return self.random() < 0.5

    def narrowed(self, shape):
        """A shape that broadcasts to this one."""
        return [self.choice([size, 1]) for size in shape[self.randint(0, len(shape)) :]]

    def window_properties(self, axes, dilated=True):
        properties = {f"stride_{axis}": self.randint(1, 3) for axis in axes}
        if dilated:
            properties |= {f"dilation_{axis}_factor": self.randint(1, 2) for axis in axes}
        return properties | {"padding": self.choice(["SAME", "VALID"])}


def case(names, **arguments):
    """Register a function from dice to a builder's operands and properties."""

    def register(make):
        for name in names.split():
            CASES[name] = lambda dice: make(dice, **arguments)
        return make

    return register


@case("abs neg sign ceil floor round square sqrt rsqrt exp log sin cos zeros_like rank shape")
@case("relu relu6 relu_n1_to_1 relu_0_to_1 elu gelu hard_swish logistic tanh")
@case("logical_not", dtype=bool)
@case("real imag complex_abs", dtype=np.complex64)
@case("softmax log_softmax l2_normalization matrix_diag where", ranks=(1, 4))
@case("unique", ranks=(1, 1))
@case("leaky_relu", alpha=0.5)
@case("cast", result_type=i1)
@case("bucketize", boundaries=[0.0, 2.0])
@case("local_response_normalization", ranks=(4, 4), radius=1, bias=1, alpha=1, beta=0.5)
def unary(dice, dtype=np.float32, ranks=(0, 4), **properties):
    return [ones(dice.shape(*ranks), dtype)], properties


@case("add sub mul div floor_div floor_mod pow squared_difference maximum minimum")
@case("equal not_equal less less_equal greater greater_equal")
@case("bitwise_xor right_shift", dtype=np.int32)
@case("logical_and logical_or", dtype=bool)
def binary(dice, dtype=np.float32):
    shape = dice.shape()
    return [ones(dice.narrowed(shape), dtype), ones(dice.narrowed(shape), dtype)], {}


@case("prelu")
def prelu(dice):
    shape = dice.shape()
    return [ones(shape), ones(dice.narrowed(shape))], {}


@case("atan2")
def pair(dice):
    return [ones(dice.shape())] * 2, {}


@case("add_n")
def add_n(dice):
    return [[ones(dice.shape())] * dice.randint(2, 4)], {}


@case("select")
def select(dice):
    shape = dice.shape(1)
    return [ones(dice.choice([[], shape[:1], shape]), bool), ones(shape), ones(shape)], {}


@case("select_v2")
def select_v2(dice):
    shape = dice.shape()
    return [ones(dice.narrowed(shape), dtype) for dtype in (bool, np.float32, np.float32)], {}


@case("bitcast")
def bitcast(dice):
    shape = dice.shape()
    old, new, result = dice.choice(
        [
            (ones(shape, np.int32), f32, shape),
            (ones(shape, np.int32), IntegerType(16), [*shape, 2]),
            (ones([*shape, 4], np.int8), i32, shape),
        ]
    )
    return [old], {"result_type": tensor_type(new, result)}


@case("rfft2d")
def rfft2d(dice):
    return [ones(dice.shape(2)), ints(dice.choices([2, 4, 8], k=2))], {}


@case("mean sum reduce_prod reduce_max reduce_min")
@case("reduce_any reduce_all", dtype=bool)
def reduction(dice, dtype=np.float32):
    shape = dice.shape(1)
    axes = [dice.axis(len(shape)) for _ in range(dice.randint(1, len(shape)))]
    return [ones(shape, dtype), ints(axes)], {"keep_dims": dice.flag()}


@case("arg_max", output_type=i64)
@case("arg_min cumsum")
def along_axis(dice, **properties):
    shape = dice.shape(1)
    return [ones(shape), ints(dice.axis(len(shape)))], properties


@case("topk_v2")
def topk_v2(dice):
    shape = dice.shape(1)
    return [ones(shape), ints(dice.randint(1, shape[-1]))], {}


@case("segment_sum")
def segment_sum(dice):
    shape = dice.shape(1)
    return [ones(shape), ints(np.cumsum([0, *dice.sizes(shape[0] - 1, 0, 1)]))], {}


@case("unsorted_segment_sum unsorted_segment_prod unsorted_segment_max unsorted_segment_min")
def unsorted_segment(dice):
    shape = dice.shape(1)
    ids = ones(shape[: dice.randint(1, len(shape))], np.int32)
    return [ones(shape), ids, ints(dice.randint(2, 5))], {}


@case("conv_2d")
def conv_2d(dice):
    batch, groups, inputs, per_group = dice.sizes(4, 1, 3)
    image = ones([batch, *dice.sizes(2, 5, 9), groups * inputs])
    filter = ones([groups * per_group, *dice.sizes(2, 1, 3), inputs])
    return [image, filter, ones([groups * per_group])], dice.window_properties("hw")


@case("depthwise_conv_2d")
def depthwise_conv_2d(dice):
    batch, channels, multiplier = dice.sizes(3)
    image = ones([batch, *dice.sizes(2, 5, 9), channels])
    filter = ones([1, *dice.sizes(2, 1, 3), channels * multiplier])
    properties = dice.window_properties("hw") | {"depth_multiplier": multiplier}
    return [image, filter, ones([channels * multiplier])], properties


@case("conv_3d")
def conv_3d(dice):
    batch, inputs, outputs = dice.sizes(3)
    volume = ones([batch, *dice.sizes(3, 5, 8), inputs])
    filter = ones([*dice.sizes(3, 1, 3), inputs, outputs])
    return [volume, filter, ones([outputs])], dice.window_properties("dhw")


@case("transpose_conv", axes="hw")
@case("conv_3d_transpose", axes="dhw")
def transposed(dice, axes):
    batch, inputs, outputs = dice.sizes(3)
    sizes, window = dice.sizes(len(axes)), dice.sizes(len(axes), 1, 3)
    properties = dice.window_properties(axes, dilated=False) | {"padding": "SAME"}
    grown = [size * properties[f"stride_{axis}"] for size, axis in zip(sizes, axes, strict=True)]
    filter = ones([outputs, *window, inputs] if axes == "hw" else [*window, outputs, inputs])
    image = ones([batch, *sizes, inputs])
    return [ints([batch, *grown, outputs]), filter, image, ones([outputs])], properties


@case("average_pool_2d max_pool_2d l2_pool_2d")
def pool(dice):
    window = {"filter_height": dice.randint(1, 4), "filter_width": dice.randint(1, 4)}
    image = ones([dice.randint(1, 2), *dice.sizes(2, 4, 9), dice.randint(1, 3)])
    return [image], dice.window_properties("hw", dilated=False) | window


@case("reduce_window")
def reduce_window(dice):
    rank = dice.randint(1, 3)
    vectors = [ints(dice.sizes(rank, 1, 3), np.int64) for _ in range(3)]
    return [ones(dice.sizes(rank, 7, 9)), ones([]), *vectors], {"reduce_function": "ADD"}


@case("fully_connected")
def fully_connected(dice):
    shape, units, keep = dice.shape(2), dice.randint(1, 4), dice.flag()
    depth = shape[-1] if keep else math.prod(shape[dice.axis(len(shape)) :])
    bias = ones([units]) if dice.flag() else None
    return [ones(shape), ones([units, depth]), bias], {"keep_num_dims": keep}


@case("batch_matmul")
def batch_matmul(dice):
    batch, (rows, depth, columns) = dice.shape(0, 3), dice.sizes(3)
    adj_x, adj_y = dice.flag(), dice.flag()
    x = dice.narrowed(batch) + ([depth, rows] if adj_x else [rows, depth])
    y = dice.narrowed(batch) + ([columns, depth] if adj_y else [depth, columns])
    return [ones(x), ones(y)], {"adj_x": adj_x, "adj_y": adj_y}


@case("resize_bilinear resize_nearest_neighbor")
def resize(dice):
    return [ones(dice.sizes(4)), ints(dice.sizes(2, 1, 9))], {"align_corners": dice.flag()}


@case("space_to_depth", powers=(0, 1, 1, 0))
@case("depth_to_space", powers=(0, 0, 0, 2))
def depth_blocks(dice, powers):
    block = dice.randint(1, 3)
    return [ones([dice.randint(1, 3) * block**power for power in powers])], {"block_size": block}


@case("space_to_batch_nd")
def space_to_batch_nd(dice):
    shape = dice.shape(3, 4)
    blocks, before = dice.sizes(len(shape) - 2), dice.sizes(len(shape) - 2, 0, 2)
    after = -(np.array(shape[1:-1]) + before) % blocks
    return [ones(shape), ints(blocks), ints(np.transpose([before, after]))], {}


@case("batch_to_space_nd")
def batch_to_space_nd(dice):
    blocks = dice.shape(1, 2)
    shape = [math.prod(blocks) * dice.randint(1, 2), *dice.sizes(len(blocks) + 1, 3, 4)]
    return [ones(shape), ints(blocks), ints([dice.sizes(2, 0, 1) for _ in blocks])], {}


@case("reshape")
def reshape(dice):
    shape = dice.shape()
    target = dice.sample([*shape, 1], len(shape) + 1)
    target[dice.axis(len(target))] = -1
    if dice.flag():
        return [ones(shape)], {"new_shape": target}
    return [ones(shape), ints(target)], {"new_shape": dice.choice([None, [7]])}


@case("squeeze")
def squeeze(dice):
    shape = dice.sizes(4, 1, 2)
    axes = [a - 4 * dice.flag() for a, size in enumerate(shape) if size == 1 and dice.flag()]
    return [ones(shape)], {"squeeze_dims": axes}


@case("expand_dims")
def expand_dims(dice):
    shape = dice.shape()
    return [ones(shape), ints(dice.axis(len(shape) + 1))], {}


@case("transpose")
def transpose(dice):
    rank = dice.randint(1, 5)
    perm = [axis - rank * dice.flag() for axis in dice.sample(range(rank), rank)]
    return [ones(dice.sizes(rank)), ints(perm)], {}


@case("reverse_v2")
def reverse_v2(dice):
    shape = dice.shape(1)
    return [ones(shape), ints([dice.axis(len(shape))])], {}


@case("reverse_sequence")
def reverse_sequence(dice):
    shape = dice.shape(2)
    batch, sequence = dice.sample(range(len(shape)), 2)
    return [ones(shape), ones([shape[batch]], np.int32)], {"batch_dim": batch, "seq_dim": sequence}


@case("concatenation")
def concatenation(dice):
    shapes = np.array([dice.shape(1)] * dice.randint(1, 3))
    axis = dice.axis(shapes.shape[1])
    shapes[:, axis] = dice.sizes(len(shapes))
    return [[ones(shape) for shape in shapes]], {"axis": axis}


@case("pack")
def pack(dice):
    shape = dice.shape()
    return [[ones(shape)] * dice.randint(1, 3)], {"axis": dice.axis(len(shape) + 1)}


@case("unpack")
def unpack(dice):
    shape = dice.shape(1)
    axis = dice.axis(len(shape))
    return [ones(shape)], {"axis": axis, "num": shape[axis]}


@case("split")
def split(dice):
    shape, count = dice.shape(1), dice.randint(1, 3)
    axis = dice.axis(len(shape))
    shape[axis] *= count
    return [ints(axis), ones(shape)], {"num_splits": count}


@case("split_v")
def split_v(dice):
    shape, sizes = dice.shape(1), dice.shape(1)
    axis = dice.axis(len(shape))
    shape[axis] = sum(sizes)
    if dice.flag():
        sizes[dice.axis(len(sizes))] = -1
    return [ones(shape), ints(sizes), ints(axis)], {"num_splits": len(sizes)}


@case("slice")
def slice_(dice):
    shape = dice.shape(1)
    begin = [dice.randrange(size) for size in shape]
    size = [dice.choice([-1, dice.randint(1, left)]) for left in np.subtract(shape, begin)]
    return [ones(shape), ints(begin), ints(size)], {}


@case("strided_slice")
def strided_slice(dice):
    shape = dice.sizes(dice.randint(1, 3), 2, 6)
    count = dice.randint(1, len(shape))
    if dice.random() < 0.2:
        begin = [dice.randrange(size) for size in shape]
        lengths = [dice.randint(1, left) for left in np.subtract(shape, begin)]
        vectors = [begin, lengths, dice.sizes(len(shape), 1, 2)]
        return [ones(shape), *map(ints, vectors)], {"offset": True}
    begin, end = dice.sizes(count, -7, 7), dice.sizes(count, -7, 7)
    strides = dice.choices([-3, -1, 1, 1, 2], k=count)
    properties = {"begin_mask": dice.getrandbits(count), "end_mask": dice.getrandbits(count)}
    specials = dice.sample(["ellipsis", "new_axis", "shrink_axis", "", "", ""], count)
    for index, special in enumerate(specials):
        if special:
            properties[f"{special}_mask"] = 1 << index
            begin[index], end[index], strides[index] = 0, 1, 1
    return [ones(shape), ints(begin), ints(end), ints(strides)], properties


@case("dynamic_update_slice")
def dynamic_update_slice(dice):
    shape = dice.shape(1)
    update = [dice.randint(1, size) for size in shape]
    return [ones(shape), ones(update), ints(dice.sizes(len(shape)))], {}


@case("pad")
@case("padv2", value=[ones([])])
@case("mirror_pad", mode="SYMMETRIC")
def pad(dice, value=(), **properties):
    shape = dice.shape(1)
    return [ones(shape), ints([dice.sizes(2, 0, size) for size in shape]), *value], properties


@case("dilate", value=[ones([])])
@case("tile")
def per_axis_factors(dice, value=()):
    shape = dice.shape(1)
    return [ones(shape), ints(dice.sizes(len(shape))), *value], {}


@case("gather")
def gather(dice):
    shape = dice.shape(1)
    axis = dice.axis(len(shape))
    batch_dims = dice.randint(0, axis % len(shape))
    indices = np.zeros(shape[:batch_dims] + dice.shape(0, 2), np.int32)
    if batch_dims < indices.ndim and dice.flag():
        batch_dims -= indices.ndim
    return [ones(shape), indices], {"axis": axis, "batch_dims": batch_dims}


@case("gather_nd")
def gather_nd(dice):
    shape = dice.shape(1)
    return [ones(shape), np.zeros([*dice.shape(0, 2), dice.randint(1, len(shape))], np.int32)], {}


@case("scatter_nd")
def scatter_nd(dice):
    shape, batch = dice.shape(1), dice.shape(1, 2)
    depth = dice.randint(1, len(shape))
    return [np.zeros([*batch, depth], np.int32), ones(batch + shape[depth:]), ints(shape)], {}


@case("embedding_lookup")
def embedding_lookup(dice):
    return [np.zeros(dice.sizes(1), np.int32), ones(dice.shape(2))], {}


@case("sparse_to_dense")
def sparse_to_dense(dice):
    shape, count = dice.shape(1), dice.randint(1, 3)
    indices = np.zeros([count, len(shape)], np.int32)
    return [indices, ints(shape), ones(dice.choice([[], [count]])), ones([])], {}


@case("one_hot")
def one_hot(dice):
    indices = ones(dice.shape(0, 3), np.int32)
    depth = ints(dice.randint(1, 5))
    return [indices, depth, ones([]), ones([])], {"axis": dice.randint(-1, indices.ndim)}


@case("matrix_set_diag")
def matrix_set_diag(dice):
    shape = dice.shape(2)
    return [ones(shape), ones([*shape[:-2], min(shape[-2:])])], {}


@case("broadcast_args")
def broadcast_args(dice):
    shape = dice.shape(1)
    return [ints([1, *shape][dice.flag() :]), ints(shape[-dice.randint(1, len(shape)) :])], {}


@case("broadcast_to")
def broadcast_to(dice):
    shape = dice.shape(1)
    return [ones(dice.narrowed(shape)), ints(shape)], {}


@case("fill")
def fill(dice):
    return [ints(dice.shape(1)), ones([])], {}


@case("range")
def range_(dice):
    start, length, delta = dice.randint(-9, 9), dice.randint(1, 20), dice.choice([-3, -1, 1, 2])
    numbers = np.array([start, start + np.sign(delta) * length, delta], np.int32)
    if dice.flag():
        numbers = (numbers / 10).astype(np.float32)
    return [Param(np.array(number)) for number in numbers], {}
