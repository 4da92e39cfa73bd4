"""The rules of the stateless operators, held against the shapes that LiteRT computes."""

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i8, i32
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import dtype_of
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import compatible, element_of, shape_of, tensor_type
from support import ir, litert
from support.operator_cases import CASES, Dice, Param, one_op_model

ROUNDS = 12
SIZED_BY_DATA = {"unique", "where"}


def results_of(module):
    return module.body.block.first_op.get_return_op().operands


@pytest.mark.parametrize("name", CASES)
def test_rule_agrees_with_litert(name):
    dice = Dice(name)

    def partly_known(shape):
        return None if dice.random() < 0.2 else [dice.choice([size, None]) for size in shape]

    for _ in range(ROUNDS):
        operands, properties = CASES[name](dice)
        module, inputs = one_op_model(name, operands, properties, declare=tuple)
        outputs = litert.run(ir.to_tflite(module), *inputs)
        for result, output in zip(results_of(module), outputs, strict=True):
            assert dtype_of(element_of(result)) == output.dtype
            assert compatible(shape_of(result), output.shape), ir.to_text(module)
            assert name in SIZED_BY_DATA or shape_of(result) == output.shape, ir.to_text(module)

        for declare in (tuple, partly_known, partly_known, lambda shape: None):
            for constant_params in (True, False):
                module, _ = one_op_model(name, operands, properties, declare, constant_params)
                for result, output in zip(results_of(module), outputs, strict=True):
                    assert compatible(shape_of(result), output.shape), ir.to_text(module)


@pytest.mark.parametrize("name", CASES)
def test_rule_refuses_nonsense_with_a_message(name):
    dice = Dice(name)

    def spoiled(item):
        if isinstance(item, list):
            return [spoiled(part) for part in item if dice.random() < 0.9]
        if dice.random() < 0.6:
            return item
        shape = dice.sizes(dice.randint(0, 3), 0, 3)
        if isinstance(item, Param):
            shape = dice.choice([shape, item.array.shape])
            return Param(np.resize(dice.sizes(9, -2, 3), shape).astype(item.array.dtype))
        if isinstance(item, np.ndarray):
            return np.ones(dice.choice([shape, dice.sizes(item.ndim, 0, 3)]), item.dtype)
        return dice.randint(-2, 3) if type(item) is int else item

    for _ in range(ROUNDS * 2):
        operands, properties = CASES[name](dice)
        properties = {key: spoiled(option) for key, option in properties.items()}
        try:
            module, _ = one_op_model(name, list(map(spoiled, operands)), properties, declare=tuple)
        except VerifyException as fault:
            assert str(fault).startswith(f"'tfl.{name}' op ")
        else:
            assert all((size or 0) >= 0 for r in results_of(module) for size in shape_of(r) or ())


def test_every_stateless_operator_has_cases():
    families = {getattr(tfl, name).op_type.__module__ for name in CASES}
    names = {op.name[4:] for op in tfl.TFL.operations if op.__module__ in families}
    assert names == set(CASES)


def floats(*shape):
    return tensor_type(f32, shape)


def indices(*shape):
    return tensor_type(i32, shape)


UNRANKED = tensor_type(f32, None)
FILTER = np.ones([8, 3, 3, 2])


@pytest.mark.parametrize(
    ("body", "types", "expected"),
    [
        (tfl.add, [floats(None, 1, None), floats(3, None, 1)], (3, None, None)),
        (lambda x: tfl.mean(x, [-1]), [floats(2, None, None)], (2, None)),
        (tfl.sum, [floats(2, 3, 4), indices(1)], (None, None)),
        (tfl.sum, [floats(2, 3, 4), indices(2)], None),
        (lambda x, a: tfl.sum(x, a, keep_dims=True), [floats(1, 3), indices(2)], (1, None)),
        (lambda x: tfl.conv_2d(x, FILTER, padding="VALID"), [UNRANKED], (None, None, None, 8)),
        (
            lambda x: tfl.conv_2d(x, FILTER, padding="VALID", stride_w=2),
            [floats(1, None, 9, None)],
            (1, None, 4, 8),
        ),
        (lambda x: tfl.fully_connected(x, np.ones([5, 2])), [UNRANKED], (None, 5)),
        (tfl.batch_matmul, [floats(None, 2, None), floats(4, 1, 3, 5)], (4, None, 2, 5)),
        (lambda x: tfl.reshape(x, [2, -1]), [UNRANKED], (2, None)),
        (lambda x: tfl.reshape(x, [-1, 3]), [floats(0, 6)], (0, 3)),
        (lambda x: tfl.reshape(x, []), [floats(1, 1)], ()),
        (lambda x: tfl.reshape(x, new_shape=[0]), [floats(1, 1)], ()),
        (tfl.reshape, [floats(6), indices(3)], (None, None, None)),
        (tfl.squeeze, [floats(1, None)], None),
        (lambda x: tfl.squeeze(x, squeeze_dims=[-1]), [floats(1, None)], (1,)),
        (lambda x: tfl.transpose(x, [1, -1, 0]), [floats(2, None, 4)], (None, 4, 2)),
        (tfl.transpose, [UNRANKED, indices(2)], (None, None)),
        (lambda *xs: tfl.concatenation(xs, axis=-1), [floats(None, 2), floats(3, 4)], (3, 6)),
        (lambda *xs: tfl.concatenation(xs), [UNRANKED, floats(3, 4)], (None, 4)),
        (lambda *xs: tfl.pack(xs, axis=-1), [UNRANKED, floats(3)], (3, 2)),
        (lambda x: tfl.slice(x, [0, 1], [2, -1]), [floats(None, 4)], (2, 3)),
        (
            lambda x, i: tfl.strided_slice(x, i, i, [1, -1], begin_mask=2, end_mask=2),
            [floats(5, 4), indices(2)],
            (None, 4),
        ),
        (
            lambda x, begin: tfl.strided_slice(x, begin, [5], [2], offset=True),
            [floats(None), indices(1)],
            (3,),
        ),
        (lambda x: tfl.pad(x, [[1, 1], [0, 2]]), [floats(None, 4)], (None, 6)),
        (tfl.resize_bilinear, [floats(2, 4, 4, 3), indices(2)], (2, None, None, 3)),
        (tfl.broadcast_to, [floats(3, 1), indices(3)], (None, 3, None)),
    ],
)
def test_rule_keeps_what_is_known(body, types, expected):
    (result,) = results_of(ir.function(body, *types))
    assert shape_of(result) == expected


def test_transpose_moves_the_axis_of_the_scales():
    def per_axis(axis):
        return quantized(i8, [0.5, 0.25], [0, 0], axis)

    module = ir.function(lambda x: tfl.transpose(x, [1, 2, 0]), tensor_type(per_axis(0), [2, 3, 4]))
    assert results_of(module)[0].type == tensor_type(per_axis(2), [3, 4, 2])


@pytest.mark.parametrize(
    ("body", "type", "accessor", "expected"),
    [
        (lambda x: tfl.transpose(x, [-1, 0]), UNRANKED, "permutation", (1, 0)),
        (lambda x: tfl.sum(x, [-1, 0, 2]), floats(2, 3, 4), "reduced_axes", (0, 2)),
        (lambda x: tfl.sum(x, [-1]), UNRANKED, "reduced_axes", None),
        (lambda x: tfl.pack([x, x], axis=-1), floats(2, 3), "normalized_axis", 2),
        (lambda x: tfl.concatenation([x, x], axis=-1), floats(2, 3), "normalized_axis", 1),
        (lambda x: tfl.concatenation([x, x], axis=-1), UNRANKED, "normalized_axis", None),
        (lambda x: tfl.split(-2, x, num_splits=2), floats(2, 3), "normalized_axis", 0),
    ],
)
def test_accessors_normalise(body, type, accessor, expected):
    assert getattr(results_of(ir.function(body, type))[0].owner, accessor) == expected


def test_builders_infer_properties_that_shapes_tell():
    def body(x):
        y = tfl.depthwise_conv_2d(x, np.ones((1, 1, 1, 6)), padding="SAME")
        assert y.op.option("depth_multiplier") == 3
        return tfl.unpack(y, axis=-1)

    assert len(results_of(ir.function(body, tensor_type(f32, [1, 4, 4, 2])))) == 6
    with pytest.raises(VerifyException, match="needs the property 'num'"):
        ir.function(tfl.unpack, tensor_type(f32, [None]))
