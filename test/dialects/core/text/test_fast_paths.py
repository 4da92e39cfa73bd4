"""The quick parser, printer and definition check against the plain ones, on damaged text too."""

import math
import re
from dataclasses import replace
from io import StringIO

import numpy as np
import pytest
from xdsl.dialects.builtin import (
    BytesAttr,
    DenseIntOrFPElementsAttr,
    IntegerType,
    ModuleOp,
    Signedness,
    TensorType,
    f16,
    f32,
    f64,
    i8,
    i16,
    i32,
    i64,
)
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.elements import dtype_of
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.source import Source
from edgeir.dialects.core.text import Parser, Printer, PrintOptions, to_text
from edgeir.dialects.core.text.quick_parser import QuickParser, parse_with
from edgeir.dialects.core.verify import is_plain_constant, is_valid, surely_fits_definition
from edgeir.dialects.registry import new_context
from edgeir.dialects.tfl import ConstOp
from support.fuzz_targets import text as lit_chunks
from support.large_text import write_chain, write_plain_chain
from support.mutation import case

EVERYTHING = PrintOptions(generic=True, debuginfo=True)
QUANT = "tensor<2x!quant.uniform<i8<-127:127>:f32:0, {0.5:1,2.5e-01}>>"
LINES = f"""\
  %a = "tfl.pseudo_const"() <{{value = dense<[[1.0, -2.5e-3], [0.0, -0.0]]> : tensor<2x2xf32>}}> : () -> tensor<2x2xf32> loc("a")
  %b = "tfl.pseudo_const"() {{value = dense<"0x0100FFFF"> : tensor<2xi16>}} : () -> tensor<2xi16>
  %c_1 = "tfl.pseudo_const"() <{{value = dense<[255, 7]> : tensor<2xui8>}}> : () -> tensor<2xui8> // loc("x")
  %d = "tfl.pseudo_qconst"() <{{qtype = {QUANT}, value = dense<[-1, 127]> : tensor<2xi8>}}> : () -> {QUANT}
  %e = "tfl.no_value"() <{{value}}> : () -> none
  %f = "tfl.fully_connected"(%a, %a, %e) <{{keep_num_dims = false}}> {{n = [1, "s"]}} : (tensor<2x2xf32>, tensor<2x2xf32>, none) -> tensor<2x2xf32>
    loc("f")
  %g = "tfl.quantize"(%f) : (tensor<2x2xf32>) -> tensor<2x2x!quant.uniform<u8:f32, 0.125:3>> loc("g")
  %h = "tfl.pseudo_const"() <{{value = dense<-7> : tensor<i64>}}> : () -> tensor<i64>
  %mask = arith.constant dense<[[true, false], [false, false]]> : tensor<2x2xi1>
  %i = "tfl.pseudo_const"() <{{value = dense<0.5> : tensor<3xf32>}}> {{x.n = {{max = dense<[1.0]> : tensor<1xf32>}}}} : () -> tensor<?xf32>
  %j = tfl.add %a, %f {{fused_activation_function = "RELU"}} : tensor<2x2xf32> loc("j")
  %k = tfl.mul(%a, %i) <{{fused_activation_function = "NONE"}}> {{x.n = 1}} : (tensor<2x2xf32>, tensor<?xf32>) -> tensor<2x2xf32>
  %l = tfl.less(%j, %k) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xi1>
  %m = tfl.sub %j, %k
  %n = arith.constant dense<[0.1, 6.0e4]> : tensor<2xf16> loc("n")
  %o = "arith.constant"() <{{value = dense<0.3> : tensor<300x300xf64>}}> : () -> tensor<300x300xf64>
  %p = arith.constant dense<1> : tensor<300x300xi8>
  %q = tosa.reduce_sum %a {{axis = 0 : i32}} : (tensor<2x2xf32>) -> tensor<1x2xf32>
"""  # noqa: E501
# The fast paths learn from the first copy, and read the second.
TWICE = f"module {{\n{re.sub(r'%(?=[a-z])', '%first_', LINES)}{LINES}}}"


def chain(quantised=False):
    write_chain((text := StringIO()).write, 100, quantised)
    return text.getvalue()


def plain_chain(custom):
    write_plain_chain((text := StringIO()).write, 100, custom)
    return text.getvalue()


def parse(parser, text):
    return parse_with(parser, new_context(allow_unregistered=True), Source("m.mlir", text))


def plainly_printed(module, options):
    Printer(text := StringIO(), options).print_file(module)
    return text.getvalue()


def contents(module):
    """With the classes of attributes and the order of keys, which text does not show."""
    return [
        (type(op).__name__, repr([op.properties, op.attributes, op.result_types, op.location]))
        for op in module.walk()
    ]


def assert_agree(text):
    try:
        plain = parse(Parser, text)
    except DiagnosticError as error:
        with pytest.raises(DiagnosticError) as quick_error:
            parse(QuickParser, text)
        assert str(quick_error.value) == str(error)
        return False
    quick = parse(QuickParser, text)
    assert to_text(quick, EVERYTHING) == plainly_printed(plain, EVERYTHING)
    if "dense_resource" not in text:  # each parse has handles of its own
        assert contents(quick) == contents(plain)
    for op in plain.walk():
        if is_plain_constant(op) or (isinstance(op, TensorOp) and surely_fits_definition(op)):
            op.get_irdl_definition().verify(op)
    if is_valid(plain):
        for options in PrintOptions(), PrintOptions(debuginfo=True, elide_larger_than=2):
            assert to_text(quick, options) == plainly_printed(plain, options)
    return True


@pytest.mark.parametrize(
    "text",
    [chain(), chain(quantised=True), plain_chain(True), plain_chain(False), TWICE],
    ids=range(5),
)
def test_fast_paths_read_most_ops_and_agree(text):
    plain_ops = []

    class Watched(QuickParser):
        def parse_operation(self):
            plain_ops.append(op := super().parse_operation())
            return op

    ops = list(parse(Watched, text).walk())
    assert len(plain_ops) < (0.75 if text is TWICE else 0.25) * len(ops)
    assert assert_agree(text)


def test_they_agree_on_damaged_lines():
    target = replace(lit_chunks.target(), samples=[TWICE])
    assert {assert_agree(case(target, number)) for number in range(250)} == {True, False}


def test_they_agree_on_damaged_lit_tests():
    target = lit_chunks.target()
    assert {assert_agree(case(target, number)) for number in range(150)} == {True, False}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[255, 7]", "[256, 7]"),
        ("[[true, false], [false, false]]", "[[true], [false, false, false]]"),
        ("[[true, false], [false, false]]", "[[true, 0], [false, 1]]"),
        ("[[true, false], [false, false]]", "[[true, false], [false, maybe]]"),
        ("[-1, 127]", "[-1, 255]"),
        ("-2.5e-3", "1.0e39"),
        ("-2.5e-3", "1"),
        ("[[1.0, -2.5e-3], [0.0, -0.0]]", "[[1.0], [-2.5e-3, 0.0, -0.0]]"),
        ("0x0100FFFF", "0x0100"),
        ("0.125:3", "0.0:3"),
        ("0.125:3", "0.125:9223372036854775808"),
        ('loc("g")', r'loc("\41")'),
        ('loc("g")', 'loc("g":1:2)'),
        ("%h =", "%a ="),
        ("(%f) : (tensor<2x2xf32>)", "(%f) : (tensor<2xf32>)"),
        ("(%f) : (tensor<2x2xf32>)", "(%h) : (tensor<i64>)"),
        ("qtype =", "value ="),
        ("dense<0.5> : tensor<3x", "dense<0.5> : tensor<99999999999x99999999999x"),
        ("dense<0.5> : tensor<3x", "dense<0.5> : tensor<?x"),
        ("dense<0.5>", "dense<0.5, 0.5, 0.5>"),
        ("dense<0.5>", "dense<[0.5]>"),
        ("6.0e4", "7.0e4"),
        ("300x300xf64>}> : () -> tensor<300x300xf64>", "3xf64>}> : () -> tensor<4xf64>"),
        ("-> none", "-> none_"),
        ("tfl.add %a, %f", "tfl.add %a, %i"),
        ("tfl.add %a, %f", "tfl.add %a, %f, %a"),
        ("tfl.add %a, %f", "tfl.add %a, %l"),
        ("tfl.add %a, %f", "tfl.add %a, %later"),
        ("tfl.add %a, %f", "tfl.add(%a, %f"),
        ('tensor<2x2xf32> loc("j")', "(tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2xf32>"),
        ('tensor<2x2xf32> loc("j")', "tensor<2x2xf32> -> tensor<2x2xf32>"),
        ("tensor<?xf32>) ->", "tensor<? x f32>) ->"),
        ("arith.constant dense<1>", "arith.constant {x.n} dense<1>"),
    ],
)
def test_they_agree_at_the_edges(old, new):
    before, found, after = TWICE.rpartition(old)
    assert found
    assert_agree(before + new + after)


@pytest.mark.parametrize(
    "element", [i8, i16, i32, i64, IntegerType(8, Signedness.UNSIGNED), f16, f32, f64], ids=str
)
def test_they_agree_on_constants_of_random_bits(element):
    rng, dtype = np.random.default_rng(0), dtype_of(element)
    arrays = []
    for shape in (), (1,), (5,), (2, 1, 3), (100,), (101,):
        bits = np.frombuffer(rng.bytes(math.prod(shape) * dtype.itemsize), dtype).reshape(shape)
        eighths = (rng.integers(1000, size=shape) / 8).astype(dtype)
        all_ones = ~np.zeros(shape, f"u{dtype.itemsize}")  # a NaN with a payload
        arrays += bits, eighths, np.full(shape, bits.flat[0]), all_ones
    ops = [ConstOp.from_array(np.asarray(array).view(dtype), element) for array in arrays]
    assert assert_agree(plainly_printed(ModuleOp(ops), PrintOptions()))


def test_they_agree_on_a_known_form_that_is_nested_too_deeply():
    deep = "[" * 60 + "]" * 60
    ops = "%a = arith.constant dense<1> : tensor<i8>\n"
    ops += f"%b = tfl.add %a, %a {{x.n = {deep}}} : tensor<i8>"
    assert assert_agree(f"module {{{ops}}}")
    assert not assert_agree(f"module {{{ops}}}" + "module {" * 50 + ops + "}" * 50)


def test_they_agree_on_one_element_that_stands_for_all():
    value = DenseIntOrFPElementsAttr(TensorType(i8, [3]), BytesAttr(b"\x07"))
    module = ModuleOp([], {"value": value})
    assert to_text(module) == plainly_printed(module, PrintOptions())


def test_the_definition_check_vouches_for_usual_ops_and_not_for_a_faulty_one():
    ops = [op for op in parse(Parser, chain()).walk() if isinstance(op, TensorOp)]
    assert all(map(surely_fits_definition, ops))
    ops[-1].operands = [*ops[-1].operands] * 2
    assert not surely_fits_definition(ops[-1])
    with pytest.raises(VerifyException):
        ops[-1].verify_()
