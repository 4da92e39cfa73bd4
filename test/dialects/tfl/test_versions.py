"""Operator versions: those that TFLite gives each feature, and none that LiteRT lacks."""

import numpy as np
import pytest
from xdsl.dialects.builtin import IntegerType, f16, f32, i1, i8, i16, i32, i64

from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.tfl import versions
from support import litert
from support.ir import function, parse, to_tflite
from support.models import Model, unpack


def element(text):
    module = parse(f"func.func private @f(tensor<{text}>)")
    return module.ops.first.function_type.inputs.data[0].element_type


Q4 = element("!quant.uniform<i4:f32, 0.5>")
Q8 = element("!quant.uniform<i8:f32, 0.5>")
Q16 = element("!quant.uniform<i16:f32, 0.5>")
FINE = element("!quant.uniform<i8:f32, 0.125>")
PER_AXIS = element("!quant.uniform<i8:f32:0, {0.5, 0.25}>")
IN_BLOCKS = element('!tfl.quantized<i4, "blockwise", {block_shape = [1, 4]}>')


def t(element, *shape):
    return tensor_type(element, shape or (2, 4))


def conv(image, weights, channels=4):
    return [t(image, 1, 3, 3, channels), t(weights, 2, 1, 1, 4)]


def fc(input, weights):
    return [t(input), t(weights), None]


def rnn(weights):
    return [t(f32), t(weights, 4, 4), t(weights, 4, 4), t(f32, 4), np.zeros((2, 4))]


SAME = {"padding": "SAME"}
ASYMMETRIC = {"asymmetric_quantize_inputs": True}
# The version, the builder, its operands (types for arguments), and its options.
CASES = [
    (1, "add", [t(f32), t(f32)], {}),
    (2, "add", [t(Q8), t(Q8)], {"result_type": Q8}),
    (3, "add", [t(Q16), t(Q16)], {"result_type": Q16, "pot_scale_int16": False}),
    (4, "add", [t(i64), t(i64)], {}),
    (5, "add", [t(i16), t(i16)], {}),
    (2, "mul", [t(Q8), t(Q8)], {"result_type": Q8}),
    (3, "mul", [t(Q8), t(Q8)], {"result_type": FINE}),
    (1, "div", [t(f32, 1, 1, 1, 1, 2)] * 2, {}),
    (2, "div", [t(f32, 1, 1, 1, 1, 2), t(f32, 1)], {}),
    (2, "broadcast_to", [t(f32), [3, 2, 4]], {}),
    (3, "broadcast_to", [t(Q8), [3, 2, 4]], {}),
    (3, "cast", [t(f32)], {"result_type": i8}),
    (5, "cast", [t(f16)], {"result_type": i8}),
    (10, "cast", [t(IntegerType(4))], {"result_type": i32}),
    (1, "conv_2d", conv(f32, f32), SAME),
    (2, "conv_2d", conv(f32, Q8), SAME),
    (3, "conv_2d", conv(Q8, PER_AXIS), SAME | {"result_type": Q8}),
    (4, "conv_2d", conv(Q16, Q8), SAME | {"result_type": Q16}),
    (5, "conv_2d", conv(f32, PER_AXIS), SAME),
    (6, "conv_2d", conv(f32, f32, channels=8), SAME),
    (7, "conv_2d", conv(Q8, Q4), SAME | {"result_type": Q8}),
    (8, "conv_2d", conv(Q16, Q8), SAME | {"result_type": Q16, "quantized_bias_type": i32}),
    (2, "dequantize", [t(Q8)], {}),
    (3, "dequantize", [t(f16)], {}),
    (5, "dequantize", [t(PER_AXIS)], {}),
    (2, "quantize", [t(f32)], {"result_type": Q16}),
    (3, "quantize", [t(f32)], {"result_type": PER_AXIS}),
    (2, "fake_quant", [t(f32)], {"min": -1, "max": 1, "narrow_range": True}),
    (1, "fully_connected", fc(f32, f32), {}),
    (3, "fully_connected", fc(f32, Q8), {}),
    (4, "fully_connected", fc(Q8, Q8), {"result_type": Q8}),
    (5, "fully_connected", fc(Q8, Q8), {"result_type": Q8, "keep_num_dims": True}),
    (9, "fully_connected", fc(f32, Q8), ASYMMETRIC),
    (9, "fully_connected", fc(f32, Q8), ASYMMETRIC | {"keep_num_dims": True}),
    (12, "fully_connected", fc(f32, PER_AXIS), {}),
    (3, "gather", [t(i1), [0]], {"axis": 0}),
    (5, "gather", [t(f32), [[0], [1]]], {"axis": 1, "batch_dims": 1}),
    (3, "resize_bilinear", [t(f32, 1, 2, 2, 1), [4, 4]], {"half_pixel_centers": True}),
    (1, "rnn", rnn(f32), {}),
    (2, "rnn", rnn(Q8), {}),
    (3, "rnn", rnn(Q8), ASYMMETRIC),
    (3, "split", [0, t(i32)], {"num_splits": 2}),
    (6, "strided_slice", [t(f32), [0], [1], [1]], {"new_axis_mask": 1}),
    (4, "transpose", [t(Q8, 1, 2, 3, 4, 5), [4, 3, 2, 1, 0]], {}),
    (1, "where", [t(i1)], {}),
    (2, "where", [t(f32)], {}),
]


def build(name, operands, options):
    types = [operand for operand in operands if hasattr(operand, "element_type")]

    def body(*arguments):
        values = iter(arguments)
        given = [next(values) if hasattr(o, "element_type") else o for o in operands]
        return getattr(tfl, name)(*given, **options)

    return function(body, *types)


@pytest.mark.parametrize(("version", "name", "operands", "options"), CASES)
def test_exported_version(version, name, operands, options):
    (code,) = unpack(to_tflite(build(name, operands, options))).operatorCodes
    assert code.version == version


def test_weights_in_blocks_of_several_axes():
    *_, op, _ = build("fully_connected", fc(f32, IN_BLOCKS), {}).walk()
    assert versions.required_version(op) == 16


def test_other_ops_have_version_1():
    module = function(lambda x: tfl.neg(x), t(f32))
    assert {versions.required_version(op) for op in module.walk()} == {1}


def loads(operator, version):
    model = Model()
    model.graph()
    model.opcode(operator, version=version)
    try:
        litert.load(model.pack())
    except (ValueError, RuntimeError):
        return False
    return True


@litert.needs_current_kernels
def test_litert_refuses_versions_that_it_lacks():
    assert not loads("ADD", 99)
    assert not loads("BROADCAST_TO", 1)


@litert.needs_current_kernels
@pytest.mark.parametrize("name", sorted({*versions._BY_TYPE, *versions._BY_FEATURE}))
def test_litert_registers_every_version(name):
    assert hasattr(tfl, name)
    listed = {v for table in versions._BY_TYPE.get(name, {}).values() for v in table.values()}
    listed |= {version for version, _ in versions._BY_FEATURE.get(name, ())}
    assert [version for version in listed if not loads(name.upper(), version)] == []
