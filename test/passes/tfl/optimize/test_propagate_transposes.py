"""`tfl-propagate-transposes`, judged by LiteRT before and after."""

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i8

from edgeir.dialects import tfl
from edgeir.dialects.core.locations import renamed, result_names
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import element_of, shape_of, tensor_type
from edgeir.passes import run_pipeline
from support import litert
from support.ir import function, op_names, to_text, to_tflite

INT8 = quantized(i8, [0.07], [5])
TO_NHWC, TO_NCHW = [0, 2, 3, 1], [0, 3, 1, 2]


def draw(rng, element, shape):
    if element == f32:
        return rng.normal(0, 1, shape).astype(np.float32)
    return rng.integers(-128, 128, shape, np.int8)


def propagated_ops(module, *inputs):
    """The ops that are left, once the outputs have been shown to be the same."""
    expected, count = litert.run(to_tflite(module), *inputs), len(op_names(module))
    run_pipeline(module, "tfl-propagate-transposes")
    for got, right in zip(litert.run(to_tflite(module), *inputs), expected, strict=True):
        np.testing.assert_allclose(got, right, rtol=1e-4, atol=1e-4, strict=True)
    once = to_text(module)
    run_pipeline(module, "tfl-propagate-transposes")
    assert to_text(module) == once
    assert len(op_names(module)) <= count
    return op_names(module)


def weight(rng, x, shape):
    return tfl.const(draw(rng, element_of(x), shape), element_of(x))


def add(x, y):
    return tfl.add(x, y, result_type=element_of(x))


def split_v(x):
    return tfl.split_v(x, [1, -1], -2, num_splits=2)


# Each takes a tensor of shape [2, 4, 3, 5], where the 2 may be dynamic.
STEPS = {
    "unary": lambda rng, x: tfl.relu(x, result_type=element_of(x)),
    "square": lambda rng, x: tfl.mul(x, x, result_type=element_of(x)),
    "scalar": lambda rng, x: add(x, weight(rng, x, ())),
    "by_channel": lambda rng, x: add(x, weight(rng, x, (4, 1, 1))),
    "by_pixel": lambda rng, x: add(weight(rng, x, (3, 5)), x),
    "prelu": lambda rng, x: tfl.prelu(x, weight(rng, x, (4, 1, 1)), result_type=element_of(x)),
    "select": lambda rng, x: tfl.select_v2(tfl.less(x, weight(rng, x, 5)), x, weight(rng, x, ())),
    "pad": lambda rng, x: tfl.pad(x, [[0, 0], [1, 0], [0, 2], [3, 1]]),
    "padv2": lambda rng, x: tfl.padv2(x, [[0, 0], [1, 0], [0, 2], [3, 1]], weight(rng, x, ())),
    "mirror_pad": lambda rng, x: tfl.mirror_pad(
        x, [[0, 0], [1, 0], [0, 2], [3, 1]], mode="REFLECT"
    ),
    "slice": lambda rng, x: tfl.slice(x, [0, 1, 0, 2], [-1, 3, 2, -1]),
    "strided_slice": lambda rng, x: tfl.strided_slice(
        x, [0, 1, 0, 1], [0, 3, 0, 5], [1, 1, -1, 2], begin_mask=5, end_mask=5
    ),
    "tile": lambda rng, x: tfl.tile(x, [1, 2, 1, 3]),
    "concatenation": lambda rng, x: tfl.concatenation([x, x], axis=-3),
    "split": lambda rng, x: add(*tfl.split(1, x, num_splits=2)),
    "split_v": lambda rng, x: add(*split_v(x)),
    "unpack_pack": lambda rng, x: tfl.pack(tfl.unpack(x, axis=2)[::-1], axis=-2),
    "reduce_max": lambda rng, x: tfl.reduce_max(x, [-1, 2], keep_dims=True),
    "gate": lambda rng, x: add(x, tfl.reshape(tfl.reduce_max(x, [2, 3]), [-1, 4, 1, 1])),
    "regroup": lambda rng, x: tfl.reshape(tfl.reshape(x, [-1, 4, 15]), [-1, 4, 5, 3]),
}


@pytest.mark.parametrize(("element", "batch"), [(f32, None), (INT8, 2)])
@pytest.mark.parametrize("step", STEPS)
def test_pair_around_an_op_cancels(step, element, batch):
    rng = np.random.default_rng(0)

    def body(x):
        return tfl.transpose(STEPS[step](rng, tfl.transpose(x, TO_NCHW)), TO_NHWC)

    module = function(body, tensor_type(element, [batch, 3, 5, 4]))
    assert "transpose" not in propagated_ops(module, draw(rng, element, (2, 3, 5, 4)))


def test_network_keeps_only_the_transposes_at_inputs_and_outputs():
    rng = np.random.default_rng(0)

    def conv(x):
        filter, bias = draw(rng, f32, (4, 3, 3, shape_of(x)[1])) / 6, draw(rng, f32, 4)
        window = {"padding": "SAME", "stride_h": 1, "stride_w": 1}
        return tfl.transpose(
            tfl.conv_2d(tfl.transpose(x, TO_NHWC), filter, bias, **window), TO_NCHW
        )

    def body(x):
        x = conv(x)
        for _ in range(3):
            y = conv(tfl.relu(STEPS["by_channel"](rng, conv(x))))
            y = tfl.mul(y, tfl.logistic(tfl.mean(y, [2, 3], keep_dims=True)))
            x = conv(tfl.concatenation([add(x, y), x], axis=1))
        return x

    module = function(body, tensor_type(f32, [None, 3, 6, 5]))
    ops = propagated_ops(module, draw(rng, f32, (2, 3, 6, 5)))
    assert [i for i, name in enumerate(ops) if name == "transpose"] == [0, len(ops) - 1]


def test_transpose_sinks_below_what_can_fuse():
    rng = np.random.default_rng(0)

    def body(x):
        return tfl.relu(STEPS["by_channel"](rng, tfl.transpose(add(x, x), TO_NCHW)))

    module = function(body, tensor_type(f32, [None, 4, 4, 4]))
    ops = propagated_ops(module, draw(rng, f32, (2, 4, 4, 4)))
    assert ops == ["add", "add", "relu", "transpose"]


def test_moved_op_keeps_its_name():
    def body(x):
        y = tfl.neg(tfl.transpose(x, [1, 0]))
        y.owner.location = renamed(y.owner.location, ["negated"])
        return tfl.transpose(tfl.abs(y), [1, 0])

    module = function(body, tensor_type(f32, [2, 3]))
    run_pipeline(module, "tfl-propagate-transposes")
    assert [result_names(op) for op in module.walk() if op.name == "tfl.neg"] == [["negated"]]


def random_step(rng, values):
    x = values[-1 - min(rng.geometric(0.6) - 1, len(values) - 1)]
    shape = shape_of(x)
    rank, axis = len(shape), int(rng.integers(len(shape)))
    sizes = [-1 if size is None else size for size in shape]
    other = rng.choice([value for value in values if value.type == x.type])
    match rng.integers(15):
        case 0:
            return add(x, other)
        case 1:
            return add(x, weight(rng, x, [rng.choice([1, abs(size)]) for size in sizes[axis:]]))
        case 2:
            return tfl.pad(x, rng.integers(0, 2, (rank, 2)) * (np.array(sizes) > 0)[:, None])
        case 3 if shape[axis]:
            return tfl.concatenation([x, other], axis=axis - rank)
        case 4 if rank < 5:
            return tfl.pack([x, other], axis=axis)
        case 5 if rank > 1 and shape[axis]:
            return tfl.reduce_max(x, [axis], keep_dims=bool(rng.integers(2)))
        case 6 if rank > 1 and shape[axis]:
            zeros, ones, all = [0] * rank, [1] * rank, 2**rank - 1 - 2**axis
            masks = {"begin_mask": all, "end_mask": all, "shrink_axis_mask": 2**axis}
            return tfl.strided_slice(x, zeros, ones, ones, **masks)
        case 7 if axis and None not in shape[axis - 1 : axis + 1]:
            merged = [sizes[axis - 1] * sizes[axis]]
            pieces = merged if rng.integers(2) else [sizes[axis], sizes[axis - 1]]
            return tfl.reshape(x, sizes[: axis - 1] + pieces + sizes[axis + 1 :])
        case 8 if rank < 5:
            return tfl.expand_dims(x, axis)
        case 9 if rank > 1 and shape[axis]:
            return tfl.unpack(x, axis=axis)[-1]
        case 10 if element_of(x) == f32:
            return tfl.softmax(x)
    return tfl.transpose(x, rng.permutation(rank))


@pytest.mark.parametrize("seed", range(50))
def test_random_graph_keeps_its_results(seed):
    rng = np.random.default_rng(seed)
    element = INT8 if seed % 3 == 0 else f32
    shape = rng.choice([1, 2, 3, 3, 4], rng.integers(2, 5)).tolist()

    def body(x):
        values = [x]
        for _ in range(12):
            values.append(random_step(rng, values))
        return [value for value in values[1:] if not value.uses or rng.random() < 0.1]

    module = function(body, tensor_type(element, [shape[0] if seed % 2 else None, *shape[1:]]))
    propagated_ops(module, draw(rng, element, shape))
