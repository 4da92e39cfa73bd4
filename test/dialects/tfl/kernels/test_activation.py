import numpy as np
import pytest

from edgeir.dialects import tfl
from support.tensors import (
    affine,
    assert_op_matches_litert,
    for_each_type,
    random_element,
    random_shape,
    random_tensor,
    seeded,
    sweep,
)

TYPES = {
    "relu": "float32 qint8 quint8 qint16",
    "relu6": "float32 qint8 quint8 qint16",
    "relu_n1_to_1": "float32 qint8 quint8",
    "relu_0_to_1": "float32 qint8 quint8",
    "elu": "float32 qint8",
    "hard_swish": "float32 qint8 quint8",
}
QUANTIZED = ["qint8", "quint8", "qint16"]


@for_each_type(TYPES)
def test_matches_litert(op, name):
    rng = seeded(op, name)
    for _ in range(6):
        x = sweep(rng, name, spans=(0.5, 100))
        assert_op_matches_litert(getattr(tfl, op), x, result_type=random_element(rng, name))


@pytest.mark.parametrize("name", ["float32", *QUANTIZED])
@pytest.mark.parametrize("alpha", [0, 0.2, 1.5, -0.3])
def test_leaky_relu(name, alpha):
    rng = seeded(name, alpha)
    result = random_element(rng, name)
    assert_op_matches_litert(tfl.leaky_relu, sweep(rng, name), alpha=alpha, result_type=result)


@pytest.mark.parametrize("name", ["float32", *QUANTIZED])
def test_prelu(name):
    rng = seeded(name)
    for shape in [(2, 40, 64), *(random_shape(rng, 1) for _ in range(3))]:
        x = random_tensor(rng, name, shape)
        slopes = "qint8" if name == "qint16" else name
        alpha = random_tensor(rng, slopes, shape[rng.integers(len(shape)) :], spans=(0.2, 2))
        assert_op_matches_litert(tfl.prelu, x, alpha, result_type=random_element(rng, name))


@pytest.mark.parametrize("name", ["float32", "float16", *QUANTIZED])
@pytest.mark.parametrize("approximate", [False, True])
def test_gelu(name, approximate):
    rng = seeded(name, approximate)
    for _ in range(3):
        x, result = sweep(rng, name), random_element(rng, name)
        assert_op_matches_litert(tfl.gelu, x, approximate=approximate, result_type=result)


@pytest.mark.parametrize("approximate", [False, True])
def test_gelu_of_16_bits_where_a_last_bit_decides(approximate):
    """About one table in ten has such an entry."""
    rng = seeded(approximate)
    for _ in range(30):
        x, result = sweep(rng, "qint16"), random_element(rng, "qint16")
        x = x._replace(array=x.array[::128])
        assert_op_matches_litert(tfl.gelu, x, approximate=approximate, result_type=result)


@pytest.mark.parametrize("name", ["float32", "float16", *QUANTIZED])
@pytest.mark.parametrize("op", ["logistic", "tanh"])
def test_sigmoids(op, name):
    rng = seeded(op, name)
    scale, offset = (1 / 256, 0) if op == "logistic" else (1 / 128, 128)
    result = {
        "qint8": affine(np.int8, scale, offset - 128),
        "quint8": affine(np.uint8, scale, offset),
        "qint16": affine(np.int16, 2**-15),
    }.get(name)
    for _ in range(4):
        assert_op_matches_litert(getattr(tfl, op), sweep(rng, name), result_type=result)


def test_tanh_of_8_bits_where_a_last_bit_decides():
    x = sweep(seeded(), "qint8")._replace(element=affine(np.int8, 0.0043226043, 12))
    assert_op_matches_litert(tfl.tanh, x, result_type=affine(np.int8, 1 / 128))


@pytest.mark.parametrize("op", [tfl.logistic, tfl.tanh])
@pytest.mark.parametrize("scale", [2**-13, 2**-12, 0.9995 * 2**-12, 2**-11, 0.9995 * 2**-11])
def test_sigmoids_of_16_bits_near_a_power_of_two(op, scale):
    x = sweep(seeded(), "qint16")._replace(element=affine(np.int16, scale))
    assert_op_matches_litert(op, x, result_type=affine(np.int16, 2**-15))
