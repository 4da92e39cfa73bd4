import numpy as np
import pytest
from xdsl.dialects.builtin import i32, i64

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError
from support.compare import evaluate
from support.tensors import (
    Tensor,
    affine,
    assert_op_matches_litert,
    broadcastable_shapes,
    for_each_type,
    model,
    random_element,
    random_shape,
    random_tensor,
    seeded,
    sweep,
)

TYPES = {
    "add": "float32 float16 int16 int32 int64 qint8 quint8 qint16",
    "sub": "float32 int32 int64 qint8 quint8 qint16",
    "mul": "float32 float16 int16 int32 int64 uint32 complex64 qint8 quint8 qint16",
    "div": "float32 int32 qint8 quint8 qint16",
    "floor_div": "float32 int8 int16 int32 qint8 qint16",
    "floor_mod": "float32 int8 int16 int32 int64 qint8 qint16",
    "pow": "float32 int32",
    "squared_difference": "float32 int32 qint8",
    "bitwise_xor": "int8 uint8 int16 int32 uint32",
    "right_shift": "int8 uint8 int16 int32 uint32",
    "maximum": "float32 float16 int8 uint8 int16 int32 int64 qint8",
    "minimum": "float32 int64 quint8 qint16",
}
FUSING = ("add", "sub", "mul", "div")
ACTIVATIONS = ("NONE", "RELU", "RELU6", "RELU_N1_TO_1")


def result_element(rng, op, name, x, y):
    element = random_element(rng, name)
    if op != "div" or not name.startswith("q"):
        return element
    # With other scales LiteRT shifts some quotients by over 31 bits, which is undefined.
    multiplier = rng.uniform(1.1, 1.9) * 2 ** (x.array.itemsize * 8 - 2)
    scale = x.element.scales[0] / y.element.scales[0] / multiplier
    return affine(x.array.dtype, scale, element.zero_points[0])


def without_zeros(tensor):
    zero = getattr(tensor.element, "zero_points", [0])[0]
    return tensor._replace(array=np.where(tensor.array == zero, tensor.array ^ 1, tensor.array))


@for_each_type(TYPES)
def test_matches_litert(op, name):
    rng = seeded(op, name)
    for activation in ACTIVATIONS:
        x, y = (random_tensor(rng, name, shape) for shape in broadcastable_shapes(rng))
        properties = {"result_type": result_element(rng, op, name, x, y)}
        if op in FUSING and name != "complex64":
            properties["fused_activation_function"] = activation
        if op == "div" and "int" in name:
            y = without_zeros(y)
        if op.startswith("floor") and "int" in name:
            y = y._replace(array=np.where(abs(y.array) > 1, y.array, 2))
        if op == "pow" and name == "int32":
            y = y._replace(array=np.asarray(y.array % 5))
        assert_op_matches_litert(getattr(tfl, op), x, y, **properties)


@pytest.mark.parametrize(
    ("op", "name"),
    [(op, name) for op in FUSING for name in ("qint8", "quint8")]
    + [("squared_difference", "qint8")],
)
def test_every_pair_of_bytes(op, name):
    rng = seeded(op, name)
    for _ in range(3):
        x, y = sweep(rng, name), sweep(rng, name)
        x = x._replace(array=np.repeat(x.array[:, None], 256, axis=1))
        y = without_zeros(y) if op == "div" else y
        result = result_element(rng, op, name, x, y)
        assert_op_matches_litert(getattr(tfl, op), x, y, result_type=result)


@pytest.mark.parametrize("op", FUSING)
def test_many_pairs_of_16_bits(op):
    rng = seeded(op)
    for _ in range(3):
        x, y = (without_zeros(random_tensor(rng, "qint16", 5000)) for _ in range(2))
        result = result_element(rng, op, "qint16", x, y)
        assert_op_matches_litert(getattr(tfl, op), x, y, result_type=result)


def test_small_quotients_for_which_litert_is_undefined():
    element = affine("int8", 0.1)
    x, y = Tensor(element, np.int8([0, 1, -1, 8, 90])), Tensor(element, np.int8([99] * 5))
    (quotients,) = evaluate(model(tfl.div, x, y, result_type=element), x.array, y.array)
    assert quotients.tolist() == np.rint(x.array / 99 / 0.1).tolist()


@pytest.mark.parametrize("op", [tfl.add, tfl.sub])
@pytest.mark.parametrize("scales", [(2**-12, 2**-14), (2**-15, 2**-12), (2**-12, 2**-12)])
@pytest.mark.parametrize("pot_scale_int16", [False, True])
def test_scales_that_are_powers_of_two(op, scales, pot_scale_int16):
    rng = seeded(scales)
    x, y = (
        random_tensor(rng, "int16", 500)._replace(element=affine("int16", scale))
        for scale in scales
    )
    result = affine("int16", 2**-12)
    assert_op_matches_litert(op, x, y, pot_scale_int16=pot_scale_int16, result_type=result)


@pytest.mark.parametrize("result", [affine("int8", 2**-7), affine("uint8", 2**-7, 128)], ids=str)
def test_mul_of_16_bit_fractions_to_8_bits(result):
    rng, fraction = seeded(), affine("int16", 2**-15)
    x, y = (random_tensor(rng, "int16", 5000)._replace(element=fraction) for _ in range(2))
    assert_op_matches_litert(tfl.mul, x, y, result_type=result)


@pytest.mark.parametrize("name", ["float32", "float16", "float64"])
def test_atan2(name):
    rng = seeded(name)
    shape = random_shape(rng)
    assert_op_matches_litert(tfl.atan2, *(random_tensor(rng, name, shape) for _ in range(2)))


@pytest.mark.parametrize("name", ["float32", "int32"])
@pytest.mark.parametrize("count", [2, 5])
def test_add_n(name, count):
    rng = seeded(name, count)
    shape = random_shape(rng)
    terms = (random_tensor(rng, name, shape) for _ in range(count))
    assert_op_matches_litert(lambda *values: tfl.add_n(values), *terms)


@pytest.mark.parametrize("op", [tfl.add, tfl.sub, tfl.mul, tfl.floor_mod, tfl.maximum])
def test_64_bit_integers_keep_every_bit(op):
    x, y = np.int64([2**60 + 1, -(2**59) - 3]), np.int64([3, -7])
    assert_op_matches_litert(op, Tensor(i64, x), Tensor(i64, y))


@pytest.mark.parametrize("op", [tfl.add, tfl.mul, tfl.div, tfl.squared_difference, tfl.less])
def test_scales_of_32_bit_integers_are_ignored(op):
    x = Tensor(affine("int32", 0.5), np.int32([70, -9, 3]))
    y = Tensor(affine("int32", 2), np.int32([20, 4, -1]))
    assert_op_matches_litert(op, x, y, result_type=None if op is tfl.less else x.element)


@pytest.mark.parametrize("op", [tfl.div, tfl.floor_div, tfl.floor_mod])
def test_integers_are_not_divided_by_zero(op):
    x = Tensor(i32, np.int32([1, 0]))
    with pytest.raises(DiagnosticError, match="division by zero"):
        evaluate(model(op, x, x), x.array, x.array)
