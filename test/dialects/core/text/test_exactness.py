"""Constants of every element type, with random bits, survive our text and mlir-opt's."""

import math

import numpy as np
import pytest
from xdsl.dialects import builtin
from xdsl.dialects.builtin import (
    ArrayAttr,
    BytesAttr,
    ComplexType,
    DenseIntOrFPElementsAttr,
    IntegerType,
    ModuleOp,
    Signedness,
    TensorType,
)

from edgeir.dialects.core.constants import PackedElementsAttr, from_array, to_array
from edgeir.dialects.core.elements import StringType, dtype_of, is_unsigned
from edgeir.dialects.core.text import to_text
from edgeir.dialects.core.text.hexadecimal import is_boolean
from support.ir import parse
from support.mlir_opt import mlir_opt, needs_mlir_opt

INTEGERS = [
    IntegerType(bits, signedness)
    for bits in (1, 2, 4, 8, 16, 24, 32, 48, 64)
    for signedness in Signedness
]
FLOATS = [type() for type in builtin.AnyFloat.__args__ if type().bitwidth <= 64]
COMPLEX = [ComplexType(part) for part in (builtin.f16, builtin.f32, builtin.f64, IntegerType(4))]
ELEMENTS = [*INTEGERS, builtin.IndexType(), *FLOATS, *COMPLEX]
SHAPES = [(), (1,), (0,), (2, 0), (3,), (8,), (2, 3, 2), (100,), (101,), (16, 16)]


def random_number(rng, scalar):
    """The bytes of one number. Runs of equal bits make NaNs, infinities, zeros and denormals."""
    bits = getattr(scalar, "bitwidth", 64)
    value = int.from_bytes(rng.bytes(8), "little") % (1 << bits)
    if rng.random() < 0.4:
        run = (1 << (bits - 1)) - (1 << int(rng.integers(bits)))
        value = value | run if rng.random() < 0.5 else value & ~run
    if isinstance(scalar, IntegerType) and not is_unsigned(scalar):
        value -= value >> (bits - 1) << bits
    return value.to_bytes(scalar.compile_time_size, "little", signed=value < 0)


def random_constants(element):
    rng = np.random.default_rng(7)
    scalar, parts = (element.element_type, 2) if isinstance(element, ComplexType) else (element, 1)
    for shape in SHAPES:
        count = math.prod(shape)
        numbers = [random_number(rng, scalar) for _ in range(parts * count)]
        for data in (b"".join(numbers), b"".join(numbers[:parts]) * count):
            yield DenseIntOrFPElementsAttr(TensorType(element, shape), BytesAttr(data))


def text_holding(attrs):
    return to_text(ModuleOp([], {"x.held": ArrayAttr(attrs)}))


def held_in(text):
    return list(parse(text).attributes["x.held"])


@pytest.mark.parametrize("element", ELEMENTS, ids=str)
def test_through_our_text(element):
    constants = list(random_constants(element))
    assert held_in(text_holding(constants)) == constants


@needs_mlir_opt
@pytest.mark.parametrize("element", ELEMENTS, ids=str)
def test_through_mlir_opt(element):
    constants = list(random_constants(element))
    ours = text_holding(constants)
    never_in_hex = ["--mlir-print-elementsattrs-with-hex-if-larger=-1"] * is_boolean(element)
    theirs = mlir_opt(ours, *never_in_hex)
    assert theirs.split() == ours.removeprefix("builtin.").split()
    # Each form is read as the other, so a misreading cannot cancel out.
    for hex_above in (-1, 0):
        flag = f"--mlir-print-elementsattrs-with-hex-if-larger={hex_above}"
        assert held_in(mlir_opt(ours, flag)) == constants


@needs_mlir_opt
@pytest.mark.parametrize("type", FLOATS, ids=str)
def test_scalars_print_as_in_mlir_opt(type):
    rng = np.random.default_rng(11)
    literals = [f"0x{random_number(rng, type)[::-1].hex()}" for _ in range(300)]
    if type.bitwidth >= 16:
        literals += [f"{digits}e{power}" for digits in ("1.0", "-9.9") for power in range(-46, 41)]
        literals += [f"{number:.9e}" for number in 10 ** rng.uniform(-6, 20, 300)]
        literals += [
            f"{(10**6 // 5**n + step) / 2**n:.12f}" for n in range(10) for step in (-1, 0, 1)
        ]
    entries = ", ".join(f"x.n{i:04} = {literal} : {type}" for i, literal in enumerate(literals))
    text = f"module attributes {{{entries}}} {{}}"
    assert to_text(parse(text)).split()[1:] == mlir_opt(text).split()[1:]


@pytest.mark.parametrize("element", [builtin.f16, builtin.bf16, builtin.f32], ids=str)
def test_decimals_round_as_in_numpy(element):
    numbers = np.random.default_rng(3).normal(size=50).astype(np.float32)
    listed = ", ".join(f"{number:.17e}" for number in numbers.tolist())
    (attr,) = held_in(
        f"module attributes {{x.held = [dense<[{listed}]> : tensor<50x{element}>]}} {{}}"
    )
    assert to_array(attr).tobytes() == numbers.astype(dtype_of(element)).tobytes()


@pytest.mark.parametrize("judge", [str, pytest.param(mlir_opt, marks=needs_mlir_opt)])
def test_strings(judge):
    rng = np.random.default_rng(5)
    strings = np.array([rng.bytes(rng.integers(9)) for _ in range(120)], object)
    constants = [
        from_array(array, StringType())
        for array in (strings.reshape(4, 30), strings[:1].repeat(3), strings[:0])
    ]
    assert held_in(judge(text_holding(constants))) == constants


def test_hex_of_several_megabytes():
    weights = from_array(np.random.default_rng(1).integers(256, size=2_500_001, dtype=np.uint8))
    assert held_in(text_holding([weights])) == [weights]


def test_one_differing_last_element_is_no_splat():
    array = np.zeros(1000, np.float32)
    array[-1] = -0.0
    (attr,) = held_in(text_holding([from_array(array)]))
    assert to_array(attr).tobytes() == array.tobytes()


def test_packed_integers_print_as_dense_with_any_printer():
    packed = PackedElementsAttr(TensorType(IntegerType(4), [3]), BytesAttr(b"\xf8\x07"))
    assert str(packed) == "dense<[-8, -1, 7]> : tensor<3xi4>"
    assert str(packed) in text_holding([packed])


@pytest.mark.parametrize("signedness", Signedness, ids=str)
def test_a_large_mask_prints_as_a_list_and_not_in_hex(signedness):
    mask = np.tri(40, 30, dtype=bool)
    type = TensorType(IntegerType(1, signedness), mask.shape)
    text = text_holding([DenseIntOrFPElementsAttr(type, BytesAttr(mask.tobytes()))])
    assert f"dense<{str(mask.tolist()).lower()}>" in text
    np.testing.assert_array_equal(to_array(held_in(text)[0]) != 0, mask)
