"""Kernels that move, pick or group elements, held against LiteRT."""

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i8, i16, i32

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.elements import dtype_of, element_for
from edgeir.dialects.core.evaluation import Evaluator
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import tensor_type
from support import ir, litert
from support.compare import assert_matches_litert, assert_same, evaluate, random_array
from support.layers import u8
from support.operator_cases import CASES, Dice, Param, index_range

MOVING = """
    reshape squeeze expand_dims transpose reverse_v2 reverse_sequence space_to_depth depth_to_space
    space_to_batch_nd batch_to_space_nd concatenation pack unpack split split_v slice strided_slice
    dynamic_update_slice pad padv2 mirror_pad dilate tile broadcast_to fill zeros_like gather
    gather_nd sparse_to_dense one_hot matrix_diag matrix_set_diag
"""
COMPUTING = """
    shape rank broadcast_args range scatter_nd where topk_v2 unique bucketize rfft2d segment_sum
    unsorted_segment_sum unsorted_segment_prod unsorted_segment_max unsorted_segment_min
"""


def random_case(name, dice, rng, draw):
    """A shared case, with valid random indices, and data from `draw(shape)`."""
    operands, properties = CASES[name](dice)

    def filled(operand):
        if isinstance(operand, list):
            return list(map(filled, operand))
        if isinstance(operand, Param):
            return operand
        if operand.dtype == np.int32:
            return rng.integers(*index_range(name, operands, properties), operand.shape, np.int32)
        return np.asarray(draw(operand.shape), np.float32)

    return filled(operands), properties


def one_op(name, operands, properties, element=f32, convert=lambda x: x, dynamic=False):
    """A module and its inputs. A dynamic one knows no shape, and has no constant."""
    inputs, types = [], []

    def declare(operand):
        if isinstance(operand, list):
            parts = list(map(declare, operand))
            return lambda arguments: [part(arguments) for part in parts]
        if isinstance(operand, Param) and not dynamic:
            return lambda _: tfl.const(operand.array)
        is_data = not isinstance(operand, Param) and operand.dtype == np.float32
        array = convert(operand) if is_data else getattr(operand, "array", operand)
        held = element if is_data else element_for(array.dtype)
        index = len(inputs)
        inputs.append(array)
        types.append(tensor_type(held, None if dynamic else array.shape))
        return lambda arguments: arguments[index]

    values = declare(operands)
    builder = getattr(tfl, name)
    return ir.function(lambda *xs: builder(*values(xs), **properties), *types), inputs


@pytest.mark.parametrize("name", (MOVING + COMPUTING).split())
def test_static_and_dynamic_forms_match_litert(name):
    dice, rng = Dice(name), np.random.default_rng(0)
    for _ in range(40 if name == "strided_slice" else 10):
        # Few distinct values, so that there are ties and zeros.
        case = random_case(name, dice, rng, lambda shape: rng.integers(-8, 8, shape) / 2)
        module, inputs = one_op(name, *case)
        if name in ("shape", "where") and not (inputs[0].ndim and inputs[0].any()):
            continue  # LiteRT cannot hand out the empty result.
        assert_matches_litert(module, *inputs)
        dynamic, all_inputs = one_op(name, *case, dynamic=True)
        pairs = zip(evaluate(dynamic, *all_inputs), evaluate(module, *inputs), strict=True)
        for got, expected in pairs:
            assert_same(got, expected, tolerance=0)


CODES = range(100)
PALETTES = [
    np.array([b"x" * (code % 7) + b"%d\0" % code if code else b"" for code in CODES], object),
    np.array([code * (2**56 + 1) for code in CODES], np.int64),
    np.array([code * (1 - 2j) for code in CODES], np.complex64),
    np.array([code % 2 for code in CODES], bool),
    np.array(CODES, np.uint8),
    np.array(CODES, np.float16),
]


@pytest.mark.parametrize("name", MOVING.split())
def test_every_type_moves_as_floats_do(name):
    """LiteRT lacks many types, so it moves codes that stand for the elements."""
    dice, rng = Dice(name), np.random.default_rng(1)
    for palette in PALETTES * 2:

        def decode(codes, palette=palette):
            return palette[codes.ravel().astype(int)].reshape(codes.shape)

        case = random_case(name, dice, rng, lambda shape: rng.integers(1, len(CODES), shape))
        floats, codes = one_op(name, *case)
        module, inputs = one_op(name, *case, element_for(palette.dtype), decode)
        moved = litert.run(ir.to_tflite(floats), *codes)
        for got, expected in zip(evaluate(module, *inputs), moved, strict=True):
            assert_same(got, decode(expected), tolerance=0)


@pytest.mark.parametrize("storage", [i8, u8])
@pytest.mark.parametrize(
    "name", ["pad", "padv2", "space_to_batch_nd", "matrix_diag", "scatter_nd", "topk_v2"]
)
def test_quantised_fillers_match_litert(name, storage):
    dice, rng, dtype = Dice(name), np.random.default_rng(2), dtype_of(storage)
    for _ in range(4):
        case = random_case(name, dice, rng, lambda shape: random_array(rng, shape, dtype))
        element = quantized(storage, [0.5], [dice.randint(1, 100)])
        module, inputs = one_op(name, *case, element, lambda x: x.astype(dtype))
        assert_matches_litert(module, *inputs)


def test_concatenation_copies_int16_whatever_its_scales():
    a, b = (tensor_type(quantized(i16, [scale], [0]), [2]) for scale in (0.5, 2))
    module = ir.function(lambda *xs: tfl.concatenation(xs, result_type=b.element_type), a, b)
    assert_matches_litert(module, *[np.int16([100, -7])] * 2)


def test_concatenation_rescales_uint8():
    rng = np.random.default_rng(3)
    for _ in range(30):
        scales = rng.choice([0.25, 0.5, *rng.uniform(0.1, 1, 3)], 3).astype(np.float32)
        a, b, whole = (quantized(u8, [scale], [rng.integers(256)]) for scale in scales)
        module = ir.function(
            lambda *xs, whole=whole: tfl.concatenation(xs, result_type=whole),
            *(tensor_type(element, [256]) for element in (a, b, whole)),
        )
        assert_matches_litert(module, *[np.arange(256, dtype=np.uint8)] * 3)


def test_reflection_leaves_out_the_edge():
    module = ir.function(
        lambda x: tfl.mirror_pad(x, [[1, 2], [3, 0]], mode="REFLECT"), tensor_type(i16, [3, 4])
    )
    assert_matches_litert(module, np.arange(12, dtype=np.int16).reshape(3, 4))


@pytest.mark.parametrize("begin", [-3, -1, 0, 2])
def test_shrinking_ignores_the_end(begin):
    module = ir.function(
        lambda x: tfl.strided_slice(x, [begin], [0], [1], shrink_axis_mask=1), tensor_type(i32, [3])
    )
    assert_matches_litert(module, np.array([5, 6, 7], np.int32))


def test_transpose_has_no_highest_rank():
    x = np.arange(256, dtype=np.uint8).reshape([2] * 8)
    module = ir.function(lambda x: tfl.transpose(x, range(7, -1, -1)), tensor_type(u8, x.shape))
    assert_same(*evaluate(module, x), x.T)


def test_one_kernel_serves_changing_shapes():
    module = ir.function(lambda x: tfl.reshape(x, [-1, 2]), tensor_type(i32, [4]))
    run = Evaluator().prepare(module.body.block.first_op)
    for size in (4, 0, 6, 4):
        assert run(np.zeros(size, np.int32))[0].shape == (size // 2, 2)


@pytest.mark.parametrize(
    ("body", "indices", "message"),
    [
        (tfl.gather, [3], r"index 3 is outside \[0, 3\)"),
        (tfl.gather, [-1], r"index -1 is outside \[0, 3\)"),
        (tfl.gather_nd, [[0, 2]], r"index 2 is outside \[0, 2\)"),
        (tfl.reshape, [4], "cannot arrange the 6 elements"),
        (tfl.transpose, [0, 0], "repeats an axis"),
        (tfl.topk_v2, 3, "has 'k' 3"),
        (lambda x, i: tfl.slice(x, i, [2, 2]), [2, 0], "slices up to 4"),
        (lambda x, i: tfl.reverse_sequence(x, i, seq_dim=1), [0, 3, 1], "length of 3"),
        (lambda x, i: tfl.unsorted_segment_sum(x, i, 2), [0, 1, 2], "index 2 is outside"),
    ],
)
def test_bad_indices_are_errors(body, indices, message):
    indices = np.array(indices, np.int32)
    module = ir.function(body, tensor_type(f32, [3, 2]), tensor_type(i32, indices.shape))
    with pytest.raises(DiagnosticError, match=message):
        evaluate(module, np.ones([3, 2], np.float32), indices)
