"""The options of `tfl-legalize`, its target files, and programs with more than one block."""

import numpy as np
import pytest
from ai_edge_litert.schema_py_generated import Model
from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.elements import element_for
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes.numerics.check import NumericCheck
from support.ir import from_tflite, function, op_names, parse, to_tflite
from support.legalizing import assert_replaced, legalized
from support.tensors import affine

X = np.float32([-2, 0.5])


def swish():
    return function(tfl.hard_swish, tensor_type(f32, [2]))


def failure(module, options):
    with pytest.raises(DiagnosticError) as raised:
        legalized(module, options)
    return str(raised.value)


@pytest.mark.parametrize("name", ["hard_swish", "tfl.hard_swish", "HARD_SWISH", "HardSwish"])
def test_names_are_taken_as_users_know_them(name):
    assert op_names(legalized(swish(), f"avoid={name}")[0]) == ["add", "mul", "mul"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("avoid=add,tfl.gleu", "there is no operator 'tfl.gleu'; did you mean 'gelu'?"),
        ("avoid=HARD_SWITCH", "did you mean 'hard_swish'?"),
        ("partial", "needs one of the options avoid, inline, max-rank and target"),
        ("target=my targets/npu.toml", "put a path with spaces in quotes"),
        ("max-rank=0", "'max-rank' must be at least 1, not 0"),
        ("target=missing.toml", "missing.toml: error: cannot read the target: No such file"),
    ],
)
def test_bad_options(options, message):
    assert message in failure(swish(), options)


def test_a_target_may_start_with_a_byte_order_mark(tmp_path):
    (tmp_path / "npu.toml").write_text('avoid = ["hard_swish"]', "utf-8-sig")
    assert op_names(legalized(swish(), f"target={tmp_path}/npu.toml")[0]) == ["add", "mul", "mul"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"max-rank = 4\navoid = gelu\n", "2:9: error: invalid TOML: Invalid value"),
        (b'allow = ["add",\n', "1:16: error: invalid TOML"),
        (b"# max_rank\nmax_rank = 4", "2:1: error: a target has no key 'max_rank'; did you mean"),
        (b'allow = ["add",\n  "mull"]', "2:4: error: there is no operator 'mull'; did you mean"),
        (b"", " error: this target rules nothing out"),
        (b"# max-rank = 4\n", " error: this target rules nothing out"),
        ("max-rank =\xa04".encode(), "1:11: error: invalid TOML: Invalid value; found a no-break"),
        (b'allow = "add"', "1:1: error: 'allow' needs a list of operators' names"),
        (b"\nmax-rank = true", "2:1: error: 'max-rank' needs an integer of at least 1"),
        (b"max-version = 3", "1:1: error: 'max-version' needs a table of operators"),
        (b'allow = ["add"]\n[max-version]\nadd = 0', "3:1: error: 'add' needs an integer"),
        (b"\xff", " error: cannot read the target: 'utf-8' codec"),
        (b"allow = " + b"[" * 5000, " error: invalid TOML"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_bad_target_files(text, message, tmp_path):
    (path := tmp_path / "npu.toml").write_bytes(text)
    assert f"npu.toml:{message}" in failure(swish(), f"target={path}")


def test_options_add_to_the_file(tmp_path):
    (path := tmp_path / "npu.toml").write_text('allow = ["ADD", "MUL"]')
    assert op_names(legalized(swish(), f"target={path}")[0]) == ["add", "mul", "mul"]
    assert "it needs 'tfl.mul', which is to be avoided" in failure(
        swish(), f"target={path} avoid=mul"
    )


def test_every_leftover_is_listed_and_partial_goes_on():
    module = function(lambda x: tfl.hard_swish(tfl.sin(tfl.cos(x))), tensor_type(f32, [2]))
    module, avoid = from_tflite(to_tflite(module)), "avoid=sin,cos,hard_swish"
    first, second, hint = failure(module, avoid).splitlines()
    assert "operator 0" in first and "error: cannot replace 'tfl.cos'" in first
    assert "operator 1" in second and "'partial'" in hint
    result, warnings = legalized(module, f"{avoid} partial")
    assert warnings == [line.replace("error:", "warning:") for line in (first, second)]
    assert op_names(result) == ["cos", "sin", "add", "mul", "mul"]


def test_versions(tmp_path):
    (path := tmp_path / "old.toml").write_text("[max-version]\ntfl.fully_connected = 1\nadd = 1")
    weights = np.float32([[1, 2], [3, 4]])
    layer = function(
        lambda x: tfl.fully_connected(x, weights, keep_num_dims=True), tensor_type(f32, [1, 1, 2])
    )
    result = assert_replaced(layer, [X.reshape(1, 1, 2)], options=f"target={path}")
    assert "fully_connected" in op_names(result)
    codes = Model.GetRootAs(to_tflite(result))
    assert {codes.OperatorCodes(n).Version() for n in range(codes.OperatorCodesLength())} == {1}

    element = affine(np.int8, 0.5)
    total = function(lambda x: tfl.add(x, x, result_type=element), tensor_type(element, [2]))
    assert "'tfl.add', which has version 2, above 1" in failure(total, f"target={path}")


def test_a_needlessly_high_version_is_lowered(tmp_path):
    (path := tmp_path / "old.toml").write_text("max-version.add = 2")
    module = parse("""
    func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
      %0 = tfl.add %x, %x {edgeir.version = {needed = 1, stored = 3}} : tensor<2xf32>
      return %0 : tensor<2xf32>
    }""")
    models = to_tflite(module), to_tflite(legalized(module, f"target={path}")[0])
    assert [Model.GetRootAs(model).OperatorCodes(0).Version() for model in models] == [3, 1]


def test_ops_in_a_loop():
    module = parse("""
    func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
      %0 = stablehlo.composite "acme.loop" %x {decomposition = @loop}
        : (tensor<2xf32>) -> tensor<2xf32>
      return %0 : tensor<2xf32>
    }
    func.func private @loop(%x: tensor<2xf32>) -> tensor<2xf32> {
      %start = "tfl.pseudo_const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
      %r:2 = "tfl.while"(%start, %x) ({
      ^bb0(%n: tensor<i32>, %y: tensor<2xf32>):
        %more = "tfl.cast"(%n) : (tensor<i32>) -> tensor<i1>
        "tfl.yield"(%more) : (tensor<i1>) -> ()
      }, {
      ^bb0(%n: tensor<i32>, %y: tensor<2xf32>):
        %one = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
        %left = tfl.sub %n, %one : tensor<i32>
        %z = "tfl.square"(%y) : (tensor<2xf32>) -> tensor<2xf32>
        "tfl.yield"(%left, %z) : (tensor<i32>, tensor<2xf32>) -> ()
      }) : (tensor<i32>, tensor<2xf32>) -> (tensor<i32>, tensor<2xf32>)
      return %r#1 : tensor<2xf32>
    }""")
    assert_replaced(module, [X], "square")
    assert_replaced(module, [X], "square,composite")


def test_a_composite_with_rounded_replacements_is_checked_op_by_op():
    source, result = (tensor_type(affine(np.int8, scale), [256]) for scale in (0.05, 0.001))
    module = parse(f"""
    func.func @main(%x: {source}) -> tensor<256xf32> {{
      %0 = stablehlo.composite "acme.f" %x {{decomposition = @f}}
        : ({source}) -> tensor<256xf32>
      return %0 : tensor<256xf32>
    }}
    func.func private @f(%x: {source}) -> tensor<256xf32> {{
      %0 = "tfl.hard_swish"(%x) : ({source}) -> {result}
      %1 = "tfl.dequantize"(%0) : ({result}) -> tensor<256xf32>
      return %1 : tensor<256xf32>
    }}""")
    legal, _ = legalized(module, "avoid=composite,hard_swish,gather", NumericCheck())
    assert op_names(legal) == ["add", "mul", "mul", "dequantize"]


def test_an_op_with_a_control_dependency_stays():
    module = parse("""
    func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
      %0, %done = tfl.control_node controls "tfl.square"(%x) : (tensor<2xf32>) -> tensor<2xf32>
      return %0 : tensor<2xf32>
    }""")
    assert "a control dependency holds it in place" in failure(module, "avoid=square")


@pytest.mark.parametrize("element", [element_for(np.dtype(np.float16)), affine(np.int8, 0.3, 5)])
def test_packed_weights_are_unpacked(element):
    def body(x):
        return tfl.add(x, tfl.dequantize(tfl.const([-7, 100], element), result_type=f32))

    assert_replaced(function(body, tensor_type(f32, [2])), [X], "dequantize")
