"""Replacements that only move data, and lower ranks: LiteRT gives the same bits."""

import numpy as np
import pytest

from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import element_of, tensor_type
from edgeir.passes.numerics.check import NumericCheck
from support import litert
from support.compare import random_array
from support.ir import function, op_names
from support.legalizing import assert_replaced, legalized, ops_above_rank
from support.tensors import affine, random_tensor, seeded

TYPES = ("float32", "qint8", "quint8", "qint16")


def case(build, shape, name):
    """A model and its inputs. A dynamic size is 5."""
    rng, sizes = seeded(shape, name), [size or 5 for size in shape]
    element, array = random_tensor(rng, name, sizes)
    return function(build, tensor_type(element, shape)), [array]


def mirror(mode, widths):
    return lambda x: tfl.mirror_pad(x, widths, mode=mode)


def split_v(sizes, axis):
    return lambda x: tfl.split_v(x, sizes, axis, num_splits=len(sizes))


MOVES = [
    ("pack", (), lambda x: tfl.pack([x, x, x])),
    ("pack", (2, 3), lambda x: tfl.pack([x, tfl.reverse_v2(x, [1])], axis=-1)),
    ("pack", (None, None), lambda x: tfl.pack([x, tfl.reverse_v2(x, [1])], axis=1)),
    ("unpack", (2, 3), lambda x: tfl.unpack(x, axis=-1)),
    ("unpack", (1, 3), tfl.unpack),
    ("unpack,split", (3,), tfl.unpack),
    ("unpack,split,slice", (None, 2, None), lambda x: tfl.unpack(x, axis=1)),
    ("split_v", (2, 7), split_v([2, -1, 1], -1)),
    ("split_v", (None, 2), split_v([1, -1, 2, 1], 0)),
    ("split_v", (None, 2), split_v([-1, 1], 0)),
    ("split_v", (None, 2), split_v([2, -1], 0)),
    ("mirror_pad", (3, 4), mirror("REFLECT", [[2, 1], [0, 3]])),
    ("mirror_pad", (3, 4), mirror("SYMMETRIC", [[3, 1], [2, 4]])),
    ("mirror_pad,reverse_v2,gather", (None, 4), mirror("REFLECT", [[2, 3], [1, 0]])),
    ("mirror_pad", (None, None), mirror("SYMMETRIC", [[2, 3], [1, 1]])),
    ("broadcast_to", (3, 1), lambda x: tfl.broadcast_to(x, [2, 3, 4])),
    ("broadcast_to", (), lambda x: tfl.broadcast_to(x, [2, 3])),
    ("broadcast_to,tile", (3, 1), lambda x: tfl.broadcast_to(x, [2, 3, 37])),
    ("broadcast_to,tile,concatenation", (3, 1), lambda x: tfl.broadcast_to(x, [2, 3, 4])),
    ("gather", (None, 6, 2), lambda x: tfl.gather(x, [[1, 2, 3], [5, 0, 0]], axis=1)),
    ("gather", (None, 3), lambda x: tfl.gather(x, 2)),
    ("gather", (2, 3, 4), lambda x: tfl.gather(x, [[1, 2], [3, 0]], axis=2, batch_dims=1)),
    ("gather_nd", (None, 3, 2), lambda x: tfl.gather_nd(x, [[[4, 2]], [[0, 1]]])),
    ("gather_nd,gather", (4, 3), lambda x: tfl.gather_nd(x, [[3, 2], [0, 1], [0, 2]])),
    ("gather_nd,gather", (4, 3), lambda x: tfl.gather_nd(x, [2])),
    ("slice", (None, 4), lambda x: tfl.slice(x, [1, 1], [-1, 2])),
    ("strided_slice", (4, 6), lambda x: tfl.strided_slice(x, [1, 5], [3, 0], [1, -2])),
    ("strided_slice", (4, 6), lambda x: tfl.strided_slice(x, [2], [3], [1], shrink_axis_mask=1)),
    (
        "squeeze,expand_dims",
        (1, None),
        lambda x: tfl.expand_dims(tfl.squeeze(x, squeeze_dims=[0]), 1),
    ),
]


@pytest.mark.parametrize(("avoid", "shape", "build"), MOVES)
def test_moved_data_keeps_its_bits(avoid, shape, build):
    for name in TYPES:
        assert_replaced(*case(build, shape, name), avoid)


def test_booleans_are_sliced_since_litert_cannot_split_them():
    result = assert_replaced(*case(tfl.unpack, (2, 3), "bool"), "unpack")
    assert "split" not in op_names(result)


@pytest.mark.parametrize("dtype", [np.int32, np.int64])
@pytest.mark.parametrize("coordinates", [[[3, 2], [1, 0]], [[3], [1]], [2, 1, 1]])
def test_gather_nd_at_computed_coordinates(coordinates, dtype):
    x, at = random_tensor(seeded(), "qint8", (4, 3, 2)), np.array(coordinates, dtype)
    module = function(tfl.gather_nd, tensor_type(x.element, (4, 3, 2)), tfl.const(at).type)
    assert_replaced(module, [x.array, at], "gather_nd")


def test_broadcast_to_a_computed_shape():
    def build(x):
        return tfl.broadcast_to(tfl.const(np.float32([[1, 2, 3]])), tfl.shape(x))

    assert_replaced(*case(build, (None, 3), "float32"), "broadcast_to")


def like(x, shape):
    """A constant of the value's element type."""
    element = element_of(x)
    dtype = np.float32 if str(element) == "f32" else np.int8
    return tfl.const(random_array(seeded(shape), shape, dtype), element)


def typed(build, *operands, **options):
    """For ops whose scale has to be stated."""

    def apply(x):
        values = [like(x, each) if isinstance(each, tuple) else each for each in operands]
        return build(x, *values, result_type=element_of(x), **options)

    return apply


FIVE, SIX = (2, 3, 4, 3, 2), (2, 3, 2, 4, 2, 3)
HIGH = [
    ((1, 4, 3, 2, 5), lambda x: tfl.transpose(x, [3, 1, 2, 0, 4])),
    ((None, 3, 4, 2, 5), lambda x: tfl.transpose(x, [0, 2, 1, 4, 3])),
    (SIX, lambda x: tfl.transpose(x, [5, 4, 3, 2, 1, 0])),
    (FIVE, typed(tfl.add, FIVE, fused_activation_function="RELU")),
    (FIVE, typed(tfl.sub, ())),
    ((None, 3, 4, 3, 2), typed(tfl.mul, (4, 1, 2))),
    ((2, 1, 4, 1, 2, 1), typed(tfl.add, (1, 3, 1, 3, 1, 2))),
    ((None, 3, 4, 3, 2), lambda x: tfl.maximum(x, tfl.reverse_v2(x, [2]))),
    (FIVE, typed(tfl.prelu, (3, 2))),
    (FIVE, typed(tfl.relu6)),
    (FIVE, lambda x: tfl.select_v2(tfl.less(x, like(x, (4, 1, 1))), x, like(x, (2,)))),
    (FIVE, typed(tfl.sum, [1, 2])),
    (SIX, typed(tfl.mean, [0, 2, 4], keep_dims=True)),
    (FIVE, lambda x: tfl.reduce_max(x, [1, -2])),
    (FIVE, lambda x: tfl.arg_max(x, 2)),
    (FIVE, lambda x: tfl.concatenation([x, like(x, (2, 3, 1, 3, 2))], axis=2)),
    (FIVE, lambda x: tfl.split(2, x, num_splits=2)),
    (FIVE, split_v([1, 2], 3)),
    (FIVE, lambda x: tfl.unpack(x, axis=1)),
    ((2, 3, 4, 3), lambda x: tfl.pack([x, like(x, (2, 3, 4, 3))], axis=2)),
    (FIVE, lambda x: tfl.slice(x, [1, 1, 1, 0, 1], [1, 2, 2, 2, 1])),
    ((None, 3, 4, 3, 2), lambda x: tfl.slice(x, [0, 0, 1, 0, 0], [-1, 3, 2, 3, 2])),
    (FIVE, lambda x: tfl.strided_slice(x, [1, 2, 0], [2, 0, 4], [1, -1, 2], shrink_axis_mask=1)),
    (FIVE, lambda x: tfl.pad(x, [[1, 0], [0, 1], [2, 2], [1, 1], [0, 3]])),
    (FIVE, lambda x: tfl.padv2(x, [[0, 0]] * 4 + [[1, 2]], like(x, ()))),
    (FIVE, mirror("REFLECT", [[0, 0], [1, 2], [0, 0], [2, 1], [0, 0]])),
    (FIVE, lambda x: tfl.tile(x, [2, 1, 2, 1, 2])),
    ((3, 1, 2), lambda x: tfl.broadcast_to(x, [2, 2, 3, 4, 2])),
    (FIVE, lambda x: tfl.reverse_v2(x, [1, 2])),
    ((2, 3, 4, 3), lambda x: tfl.gather(x, [[1, 2], [3, 0]], axis=2)),
    (FIVE, lambda x: tfl.gather(x, [[1, 2], [2, 0]], axis=3, batch_dims=1)),
    (FIVE, lambda x: tfl.gather_nd(x, [[1, 2]])),
    (FIVE, typed(tfl.batch_matmul, (3, 1, 2, 4))),
    (FIVE, typed(tfl.fully_connected, (4, 2), keep_num_dims=True)),
    ((2, 3, 4, 3), lambda x: tfl.squeeze(tfl.expand_dims(x, 2), squeeze_dims=[2])),
    (FIVE, tfl.shape),
]


def with_flat_io(build, shape, name):
    """The op in a model that takes a matrix and gives vectors."""

    def body(flat):
        results = build(tfl.reshape(flat, [size or -1 for size in shape]))
        return [
            tfl.reshape(r, [-1]) for r in (results if isinstance(results, tuple) else [results])
        ]

    return case(body, (shape[0], int(np.prod(shape[1:]))), name)


def assert_lowered(module, inputs, limit):
    assert ops_above_rank(module, limit)
    result = assert_replaced(module, inputs, options=f"max-rank={limit}")
    assert ops_above_rank(result, limit) == []


@pytest.mark.parametrize(("shape", "build"), HIGH)
@litert.needs_current_kernels
def test_lower_ranks_keep_every_bit(shape, build):
    for name in ("float32", "qint8"):
        module, inputs = with_flat_io(build, shape, name)
        assert_lowered(module, inputs, 4)
    assert legalized(module, "max-rank=4", NumericCheck())[1] == []


@pytest.mark.parametrize(
    "build",
    [
        tfl.softmax,
        lambda x: tfl.tanh(tfl.add(x, like(x, (3, 2)))),
        lambda x: tfl.cumsum(x, 2, reverse=True),
        lambda x: tfl.add_n([x, like(x, FIVE)]),
        lambda x: tfl.select(tfl.less(x, 0.0), x, like(x, FIVE)),
        lambda x: tfl.dequantize(tfl.quantize(x, result_type=affine(np.int8, 0.1))),
    ],
)
@litert.needs_current_kernels
def test_lower_ranks_of_floats(build):
    assert_lowered(*with_flat_io(build, FIVE, "float32"), 4)


@pytest.mark.parametrize("seed", range(12))
@litert.needs_current_kernels
def test_any_transpose_and_any_broadcast(seed):
    rng = seeded(seed)
    rank = rng.integers(5, 7)
    shape = tuple(rng.integers(1, 4, rank).tolist())
    perm = rng.permutation(rank)
    other = tuple(int(rng.choice([1, shape[a] if shape[a] > 1 else 2])) for a in perm)

    def build(x):
        return typed(tfl.sub, other)(tfl.transpose(x, perm))

    assert_lowered(*with_flat_io(build, shape, "qint8"), 3 + seed % 2)
