"""Quantised elementwise ops and reductions give LiteRT's results in TOSA, bit for bit."""

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i8

from edgeir.dialects import tfl
from edgeir.dialects.core import dtype_of, quantized
from support import litert, mlir_opt, tosa_tools
from support.compare import evaluate
from support.exact_lowering import assert_lowered_exactly, case
from support.layers import CLAMPS, pick
from support.tensors import (
    Tensor,
    affine,
    broadcastable_shapes,
    for_each_type,
    random_element,
    random_shape,
    random_tensor,
    seeded,
    sweep,
)

pytestmark = [
    pytest.mark.slow,
    tosa_tools.needs_reference_model,
    mlir_opt.needs_mlir_opt,
    litert.needs_current_kernels,
]

ALL = "qint8 quint8 qint16"
SIGNED = "qint8 qint16"


def with_ties(element):
    """The type with a power of two for its scale."""
    scale = 2 ** np.round(np.log2(element.scales[0]))
    return affine(dtype_of(element), scale, element.zero_points[0])


def elements(rng, name, count, trial, **limits):
    drawn = [random_element(rng, name, **limits) for _ in range(count)]
    return list(map(with_ties, drawn)) if trial % 2 else drawn


def pairs(rng, name, lhs, rhs):
    """Every pair of bytes; of 16 bits, the extremes and as many others."""
    x, y = (sweep(rng, name).array for _ in "xy")
    if len(x) > 256:
        x, y = (np.append(rng.choice(each, 254), each[[0, -1]]) for each in (x, y))
    return Tensor(lhs, x[:, None].repeat(256, 1)), Tensor(rhs, y[None].repeat(256, 0))


@for_each_type({"add": ALL, "sub": ALL, "mul": ALL, "squared_difference": "qint8"})
def test_arithmetic(op, name):
    rng, cases = seeded(op, name), []
    for trial in range(8):
        lhs, rhs, result = elements(rng, name, 3, trial)
        options = {"result_type": result}
        if op != "squared_difference":
            options["fused_activation_function"] = pick(rng, CLAMPS)
        if op in ("add", "sub"):
            options["pot_scale_int16"] = False
        cases.append(case(getattr(tfl, op), *pairs(rng, name, lhs, rhs), **options))
        operands = (random_tensor(rng, name, shape) for shape in broadcastable_shapes(rng))
        cases.append(case(getattr(tfl, op), *operands, **options))
    assert_lowered_exactly(*cases)


@for_each_type({"add": ALL, "mul": ALL})
def test_arithmetic_with_a_constant(op, name):
    rng = seeded(op, name)
    x, y = random_tensor(rng, name, (50, 8)), random_tensor(rng, name, (8,))
    build, result = getattr(tfl, op), random_element(rng, name)
    assert_lowered_exactly(
        case(lambda x: build(x, tfl.const(y.array, y.element), result_type=result), x)
    )


@pytest.mark.parametrize("op", [tfl.add, tfl.sub])
def test_16_bit_sums_that_only_shift(op):
    fine, coarse = affine(np.int16, 2**-12), affine(np.int16, 2**-9)
    operands = pairs(seeded(), "qint16", fine, coarse)
    assert_lowered_exactly(case(op, *operands, pot_scale_int16=True, result_type=coarse))


@pytest.mark.parametrize("scale", [2.0**-40, 2.0**-20, 0.9, 3, 2.0**14])
def test_mul_at_extreme_scales(scale):
    operands = pairs(seeded(), "qint8", affine(np.int8, scale, -128), affine(np.int8, 1, 127))
    assert_lowered_exactly(case(tfl.mul, *operands, result_type=affine(np.int8, 1, 5)))


def test_mul_of_16_bits_to_8():
    operands = pairs(seeded(), "qint16", *[affine(np.int16, 2**-15)] * 2)
    assert_lowered_exactly(case(tfl.mul, *operands, result_type=affine(np.int8, 2**-7)))


@for_each_type({"prelu": "qint8 quint8", "maximum": ALL, "minimum": ALL})
def test_choices(op, name):
    rng, cases = seeded(op, name), []
    for trial in range(4):
        lhs, rhs, result = (
            elements(rng, name, 3, trial) if op == "prelu" else elements(rng, name, 1, trial) * 3
        )
        cases.append(case(getattr(tfl, op), *pairs(rng, name, lhs, rhs), result_type=result))
    assert_lowered_exactly(*cases)


@for_each_type({"less": ALL, "greater_equal": ALL, "equal": "qint8 quint8", "not_equal": "qint8"})
def test_comparisons(op, name):
    rng = seeded(op, name)
    operands = [pairs(rng, name, *elements(rng, name, 2, trial)) for trial in range(4)]
    assert_lowered_exactly(*(case(getattr(tfl, op), *each) for each in operands))


@for_each_type(
    dict.fromkeys(("relu", "relu6", "leaky_relu", "gelu"), ALL)
    | dict.fromkeys(("abs", "exp", "log"), SIGNED)
    | dict.fromkeys(("hard_swish", "relu_n1_to_1", "relu_0_to_1"), "qint8 quint8")
    | {"elu": "qint8"}
)
def test_functions(op, name):
    rng, cases = seeded(op, name), []
    options = {"alpha": 0.25} if op == "leaky_relu" else {}
    for trial in range(4):
        source, result = elements(rng, name, 2, trial)
        x = sweep(rng, name)._replace(element=source)
        cases.append(case(getattr(tfl, op), x, result_type=result, **options))
    cases.append(case(getattr(tfl, op), x, result_type=source, **options))
    names = assert_lowered_exactly(*cases)
    assert op not in ("gelu", "exp") or "gather" not in names


@for_each_type({"logistic": ALL, "tanh": ALL})
def test_sigmoids(op, name):
    rng, limits = seeded(op, name), np.iinfo(name[1:])
    scale, offset = (1 / 256, 0) if op == "logistic" else (1 / 128, 128)
    result = (
        affine(np.int16, 2**-15)
        if limits.bits == 16
        else affine(limits.dtype, scale, limits.min + offset)
    )
    assert_lowered_exactly(case(getattr(tfl, op), sweep(rng, name), result_type=result))


@for_each_type({"rsqrt": SIGNED, "sqrt": SIGNED})
def test_roots(op, name):
    rng = seeded(op, name)
    x = sweep(rng, name)
    x = x._replace(array=x.array[x.array >= x.element.zero_points[0]])
    assert_lowered_exactly(case(getattr(tfl, op), x, result_type=random_element(rng, name)))


@for_each_type({"mean": ALL, "sum": ALL})
def test_totals(op, name):
    rng, cases = seeded(op, name), []
    for trial in range(16):
        source, result = elements(rng, name, 2, trial)
        shape = (*random_shape(rng, 1), 30)[-4:]
        x = random_tensor(rng, name, shape)._replace(element=source)
        axes = rng.integers(-len(shape), len(shape), rng.integers(1, 3)).tolist()
        options = {"keep_dims": rng.random() < 0.5, "result_type": result}
        cases.append(case(lambda x, on, **o: getattr(tfl, op)(x, on, **o), x, on=axes, **options))
    assert_lowered_exactly(*cases)


SOFTMAX_RESULTS = [
    ("qint8", affine(np.int8, 2**-8, -128)),
    ("quint8", affine(np.uint8, 2**-8)),
    ("qint8", affine(np.int16, 2**-16, -32768)),
    ("qint16", affine(np.int16, 2**-15)),
]


@pytest.mark.parametrize(("name", "result"), SOFTMAX_RESULTS)
def test_softmax(name, result):
    rng, cases = seeded(name), []
    for length in (1, 2, 3, 10, 100, 500):
        x = random_tensor(rng, name, (2000 // length, length))
        x.array[0] = x.array[0, 0]
        cases.append(case(tfl.softmax, x, beta=pick(rng, [0.5, 1.0, 3.0]), result_type=result))
    long_rows = random_tensor(rng, name, (2, 5000), spans=(30, 60))
    assert_lowered_exactly(*cases, case(tfl.softmax, long_rows, beta=1.0, result_type=result))


@pytest.mark.parametrize(("name", "result"), SOFTMAX_RESULTS)
def test_softmax_of_long_flat_rows(name, result):
    """LiteRT aborts on these, so our kernel is the judge."""
    element = random_element(seeded(), name)
    rows = [Tensor(element, np.ones((1, n), name[1:])) for n in (512, 600, 4095, 4096, 9000)]
    cases = (case(tfl.softmax, x, beta=1.0, result_type=result) for x in rows)
    assert_lowered_exactly(*cases, judge=evaluate)


@pytest.mark.parametrize("dtype", [np.int8, np.uint8])
def test_l2_normalization(dtype):
    rng, cases = seeded(dtype.__name__), []
    middle = np.iinfo(dtype).min + 128
    for length, most in [(1, 127), (2, 2), (3, 20), (16, 127), (20000, 127)]:
        steps = rng.integers(-most, most, (40000 // length, length), endpoint=True)
        x = Tensor(affine(dtype, 0.1, middle), (steps + middle).astype(dtype))
        cases.append(case(tfl.l2_normalization, x, result_type=affine(dtype, 1 / 128, middle)))
    assert_lowered_exactly(*cases)


@pytest.mark.parametrize("name", ALL.split())
def test_quantize_next_to_every_tie(name):
    rng, cases = seeded(name), []
    for trial in range(4):
        (element,) = elements(rng, name, 1, trial)
        steps = sweep(rng, name).array.astype(int) - element.zero_points[0]
        ties = ((np.append(steps, [-1e6, 1e6, steps[0] - 1]) + 0.5) * element.scales[0]).astype("f")
        floats = (ties.view(np.int32) + np.arange(-2, 3, dtype=np.int32)[:, None]).view("f")
        x = Tensor(f32, np.append(floats, (steps * element.scales[0]).astype("f")))
        cases.append(case(tfl.quantize, x, result_type=element))
    assert_lowered_exactly(*cases)


def test_quantize_saturates_what_litert_overflows_on():
    x = Tensor(f32, np.float32([-np.inf, -3e38, 3e38, np.inf, np.nan]))
    each = case(tfl.quantize, x, result_type=affine(np.int8, 0.01, 3))
    assert_lowered_exactly(each, judge=lambda *_: [np.int8([-128, -128, 127, 127, -128])])


@pytest.mark.parametrize(
    "names",
    [
        *("qint8 qint8", "qint8 quint8", "quint8 qint8", "quint8 quint8", "qint8 qint16"),
        *("quint8 qint16", "qint16 qint8", "qint16 qint16", "qint16 qint32"),
    ],
)
def test_requantize(names):
    rng, cases, (old, new) = seeded(names), [], names.split()
    for trial in range(6):
        (source,), (result,) = elements(rng, old, 1, trial), elements(rng, new, 1, trial)
        if new == "qint32":
            result = affine(np.int32, source.scales[0] / 2 ** (3 * trial))
        x = sweep(rng, old)._replace(element=source)
        cases.append(case(tfl.quantize, x, result_type=result))
    assert_lowered_exactly(*cases)


def test_dequantize():
    rng = seeded()
    per_channel = quantized(i8, np.float32([0.1, 0.02, 0.3]), [0, 5, -7], 1)
    weights = random_tensor(rng, "int8", (2, 3, 4))._replace(element=per_channel)
    tensors = weights, *(sweep(rng, name) for name in ALL.split())
    assert_lowered_exactly(
        *(case(tfl.dequantize, x, result_type=f32) for x in tensors),
        case(lambda: tfl.dequantize(tfl.const(weights.array, per_channel), result_type=f32)),
    )


def test_concatenation_that_requantizes():
    rng = seeded()
    pieces = [sweep(rng, "quint8") for _ in range(3)]

    def body(*pieces):
        return tfl.concatenation(pieces, axis=-1, result_type=pieces[1].type.element_type)

    assert assert_lowered_exactly(case(body, *pieces)).count("table") == 2
