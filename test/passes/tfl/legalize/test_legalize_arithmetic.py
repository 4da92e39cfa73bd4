"""Replacements that compute, held to the tolerances in docs/guides/legalize.md by LiteRT."""

import math

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i8, i32

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import dtype_of
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes.numerics.check import NumericCheck
from support import litert
from support.compare import random_array
from support.ir import function, op_names, to_tflite
from support.legalizing import assert_replaced, legalized
from support.tensors import Tensor, affine, model, random_element, random_tensor, seeded, sweep

LINE = Tensor(f32, np.linspace(-12, 12, 4000, dtype=np.float32).reshape(-1, 8))
SLOPES = np.float32([-2, -0.5, 0, 0.1, 0.3, 1, 1.5, 7])
ROUNDING = {"relative": 1e-6}


def prelu(x):
    return tfl.prelu(x, SLOPES)


def squared_difference(x):
    return tfl.squared_difference(x, SLOPES)


@pytest.mark.parametrize(
    ("avoid", "build", "options", "tolerance"),
    [
        ("gelu", tfl.gelu, {}, {"absolute": 2e-6}),
        ("gelu", tfl.gelu, {"approximate": True}, {"absolute": 2e-6}),
        ("gelu,logistic", tfl.gelu, {}, {"absolute": 2e-6}),
        ("logistic", tfl.logistic, {}, {"absolute": 2e-7}),
        ("tanh", tfl.tanh, {}, {"absolute": 3e-7}),
        ("hard_swish", tfl.hard_swish, {}, ROUNDING),
        *(("leaky_relu", tfl.leaky_relu, {"alpha": float(alpha)}, {}) for alpha in SLOPES),
        ("leaky_relu,maximum", tfl.leaky_relu, {"alpha": 0.2}, {}),
        ("prelu", prelu, {}, {}),
        ("prelu,relu", prelu, {}, {}),
        ("relu6", tfl.relu6, {}, {}),
        ("relu_n1_to_1", tfl.relu_n1_to_1, {}, {}),
        ("relu_0_to_1", tfl.relu_0_to_1, {}, {}),
        ("softmax", tfl.softmax, {}, ROUNDING),
        ("softmax", tfl.softmax, {"beta": 300.0}, ROUNDING),
        ("log_softmax", tfl.log_softmax, {}, ROUNDING),
        ("squared_difference", squared_difference, {}, {}),
        ("square", tfl.square, {}, {}),
        ("neg", tfl.neg, {}, {}),
    ],
)
def test_floats(avoid, build, options, tolerance):
    module = function(lambda x: build(x, **options), tensor_type(f32, (None, 8)))
    assert_replaced(module, [LINE.array], avoid, **tolerance)
    assert legalized(module, f"avoid={avoid}", NumericCheck())[1] == []


def test_gelu_is_close_to_its_formula_however_large_the_input():
    x = np.float32([*np.linspace(-8, 8, 3001), *np.geomspace(8, 3e38, 50), -40, -1e9, -3e38])
    result, _ = legalized(model(tfl.gelu, Tensor(f32, x)), "avoid=gelu")
    expected = [value * math.erfc(-value / math.sqrt(2)) / 2 for value in x.tolist()]
    np.testing.assert_allclose(*litert.run(to_tflite(result), x), expected, rtol=3e-7, atol=1e-7)


def test_squared_difference_of_integers():
    x, y = (random_tensor(seeded(n), "int32", (5, 4)) for n in range(2))
    assert_replaced(model(tfl.squared_difference, x, y), [x.array, y.array], "squared_difference")


def curve(build, name, seed, **options):
    """An op on every stored number, with the real inputs and the result's scale."""
    rng = seeded(name, seed)
    x = sweep(rng, name, spans=(2, 24))
    scale, zero = x.element.scales[0], x.element.zero_points[0]
    result = affine(x.array.dtype, scale * rng.uniform(0.4, 1.5), zero and zero // 2)
    module = model(build, x, result_type=result, **options)
    return module, [x.array], (x.array.astype(float) - zero) * scale, result.scales[0]


SEEDS = pytest.mark.parametrize("seed", range(2))
EIGHT_BITS = ["qint8", "quint8"]


@pytest.mark.parametrize("alpha", [0.3, -0.4, 2.5])
@pytest.mark.parametrize("name", [*EIGHT_BITS, "qint16"])
@pytest.mark.parametrize(
    "avoid", ["leaky_relu,gather,dequantize", "leaky_relu,relu", "leaky_relu,minimum"]
)
@litert.needs_current_kernels
def test_quantised_leaky_relu_is_exact(avoid, name, alpha):
    module, inputs, *_ = curve(tfl.leaky_relu, name, alpha, alpha=alpha)
    assert_replaced(module, inputs, avoid)


@SEEDS
@pytest.mark.parametrize("name", [*EIGHT_BITS, "qint16"])
def test_quantised_prelu_is_exact(name, seed):
    rng = seeded(name, seed)
    x = random_tensor(rng, name, (300, 8))
    alpha = random_tensor(rng, name.replace("16", "8"), (8,), spans=(1, 3))
    target = random_element(rng, name)
    module = model(
        lambda x: tfl.prelu(x, tfl.const(alpha.array, alpha.element), result_type=target), x
    )
    assert_replaced(module, [x.array], "prelu,dequantize")


@pytest.mark.parametrize(
    ("op", "name", "options"),
    [
        *(("gelu", name, {}) for name in [*EIGHT_BITS, "qint16"]),
        ("gelu", "qint8", {"approximate": True}),
        *(("hard_swish", name, {}) for name in EIGHT_BITS),
        ("elu", "qint8", {}),
    ],
)
def test_tables_are_exact(op, name, options):
    module, inputs, *_ = curve(getattr(tfl, op), name, 0, **options)
    assert "gather" in op_names(assert_replaced(module, inputs, op))
    assert legalized(module, f"avoid={op}", NumericCheck())[1] == []


@pytest.mark.parametrize(("op", "scale", "zero"), [("logistic", 256, -128), ("tanh", 128, 0)])
def test_tables_of_sigmoids_are_exact(op, scale, zero):
    x = sweep(seeded(op), "qint8")
    module = model(getattr(tfl, op), x, result_type=affine(np.int8, 1 / scale, zero))
    assert_replaced(module, [x.array], op)


@SEEDS
@pytest.mark.parametrize("name", EIGHT_BITS)
def test_hard_swish_in_integers(name, seed):
    module, inputs, _, step = curve(tfl.hard_swish, name, seed)
    assert_replaced(module, inputs, "hard_swish,gather,dequantize", steps=2 + 0.006 / step)
    (warning,) = legalized(module, "avoid=hard_swish,gather", NumericCheck())[1]
    assert "only each of them is compared with the op it replaces" in warning


@SEEDS
@pytest.mark.parametrize("name", EIGHT_BITS)
def test_gelu_in_integers(name, seed):
    module, inputs, x, step = curve(tfl.gelu, name, seed, approximate=seed == 1)
    steps = 1 + (0.021 + np.abs(x) / 256) / step
    assert_replaced(module, inputs, "gelu,gather,dequantize", steps=steps)


@SEEDS
def test_squared_difference_in_integers(seed):
    rng = seeded(seed)
    x, y = sweep(rng, "qint8", spans=(2, 4)), sweep(rng, "qint8", spans=(2, 4))
    y = Tensor(y.element, y.array[:, np.newaxis])
    module = model(tfl.squared_difference, x, y, result_type=affine(np.int8, 0.03, -128))
    assert_replaced(module, [x.array, y.array], "squared_difference,dequantize", steps=3)


@pytest.mark.parametrize(
    ("op", "name", "result", "steps"),
    [
        ("softmax", "qint8", affine(np.int8, 1 / 256, -128), 1),
        ("softmax", "quint8", affine(np.uint8, 1 / 256), 1),
        ("softmax", "qint16", affine(np.int16, 2**-15), 2**7),
        ("log_softmax", "qint8", affine(np.int8, 1 / 16, 127), 1),
    ],
)
def test_quantised_softmax_goes_through_floats(op, name, result, steps):
    x = random_tensor(seeded(name), name, (200, 10), spans=(8, 12))
    assert_replaced(model(getattr(tfl, op), x, result_type=result), [x.array], op, steps=steps)


def test_gelu_goes_through_floats_if_nothing_else_is_left():
    module, inputs, *_ = curve(tfl.gelu, "qint8", 0)
    assert "dequantize" in op_names(
        assert_replaced(module, inputs, "gelu,gather,logistic", steps=1)
    )


class Product:
    """Random operands of a matrix product, of one kind."""

    def __init__(self, kind, *case):
        self.kind, self.rng = kind, seeded(kind, *case)
        self.is_float = kind in ("float", "hybrid")
        dtype = {"uint8": np.uint8, "int16": np.int16}.get(kind, np.int8)
        zero = {"uint8": 120, "int16": 0}.get(kind, int(self.rng.choice([-128, -7, 90])))
        unit = 256 if kind == "int16" else 1
        self.source = f32 if self.is_float else affine(dtype, 0.02 / unit, zero)
        self.result = f32 if self.is_float else affine(dtype, 0.11 / unit, zero and zero // 2)
        self.tolerance = {"relative": 1e-6} if self.is_float else {"steps": 1}

    def weight_type(self, units):
        if self.kind == "per-channel":
            return quantized(i8, np.float32(self.rng.uniform(0.005, 0.01, units)), [0] * units, 0)
        if self.kind == "uint8":
            return affine(np.uint8, 0.007, 130)
        return f32 if self.kind == "float" else affine(np.int8, 0.007)

    def array(self, element, shape):
        array = random_array(self.rng, [size or 5 for size in shape], dtype_of(element))
        return np.maximum(array, -127) if array.dtype == np.int8 else array

    def bias(self, weight_type, units):
        if self.is_float:
            return tfl.const(self.array(f32, [units]))
        scales = np.float32(self.source.scales[0]) * np.float32(weight_type.scales)
        element = quantized(i32, scales, [0] * len(scales), weight_type.axis)
        return tfl.const(self.rng.integers(-60000, 60000, units), element)


@pytest.mark.parametrize(
    ("shape", "has_bias", "options"),
    [
        ((None, 6), True, {"fused_activation_function": "RELU6"}),
        ((2, 3, 6), True, {"keep_num_dims": True}),
        ((3, 2, 2, 3), False, {}),
        ((6,), False, {"keep_num_dims": True, "asymmetric_quantize_inputs": True}),
    ],
)
@pytest.mark.parametrize(
    ("kind", "avoid", "expected"),
    [
        *((kind, "", "batch_matmul") for kind in ("float", "hybrid", "int8", "int16")),
        *((kind, "", "conv_2d") for kind in ("uint8", "per-channel")),
        *((kind, ",batch_matmul", "conv_2d") for kind in ("float", "int8", "int16")),
    ],
)
@litert.needs_current_kernels
def test_fully_connected(kind, avoid, expected, shape, has_bias, options):
    maker = Product(kind, shape)
    weight_type = maker.weight_type(4)

    def build(x):
        weights = tfl.const(maker.array(weight_type, (4, 6)), weight_type)
        bias = maker.bias(weight_type, 4) if has_bias else None
        return tfl.fully_connected(x, weights, bias, result_type=maker.result, **options)

    module, x = function(build, tensor_type(maker.source, shape)), maker.array(maker.source, shape)
    result = assert_replaced(module, [x], f"fully_connected{avoid}", **maker.tolerance)
    assert expected in op_names(result)


def test_an_int16_convolution_states_the_type_of_its_bias():
    """LiteRT 2.1 would read it as int64."""
    maker = Product("int16", (2, 6))
    weight_type = maker.weight_type(4)

    def build(x):
        weights = tfl.const(maker.array(weight_type, (4, 6)), weight_type)
        return tfl.fully_connected(x, weights, maker.bias(weight_type, 4), result_type=maker.result)

    module = function(build, tensor_type(maker.source, (2, 6)))
    result, _ = legalized(module, "avoid=fully_connected,batch_matmul")
    (conv,) = (op for op in result.walk() if isinstance(op, tfl.Conv2DOp))
    assert conv.option("quantized_bias_type") == i32


@pytest.mark.parametrize("kind", ["float", "hybrid", "int8", "int16"])
@pytest.mark.parametrize(
    ("left", "right", "is_constant", "options"),
    [
        ((None, 3, 6), (6, 4), True, {}),
        ((2, 6, 3), (1, 4, 6), True, {"adj_x": True, "adj_y": True}),
        ((2, 1, 3, 6), (3, 6, 4), True, {"asymmetric_quantize_inputs": True}),
        ((2, None, 6), (2, 6, 4), False, {}),
    ],
)
@litert.needs_current_kernels
def test_batch_matmul(kind, left, right, is_constant, options):
    maker = Product(kind, left)
    element = maker.weight_type(4) if is_constant else maker.source
    x, y = maker.array(maker.source, left), maker.array(element, right)

    def build(x, given):
        weights = tfl.const(y, element) if is_constant else given
        return tfl.batch_matmul(x, weights, result_type=maker.result, **options)

    module = function(build, tensor_type(maker.source, left), tensor_type(element, right))
    assert_replaced(module, [x, y], "batch_matmul", **maker.tolerance)
