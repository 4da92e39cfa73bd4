import json

import numpy as np
import pytest
from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core.locations import name_location
from edgeir.dialects.core.shapes import tensor_type
from edgeir.tools.diff import main
from support.ir import function, to_text

QUANTIZED = "!quant.uniform<i8:f32, 0.5>"


def chain(element="f32", middle="tfl.relu", size=4):
    t = f"tensor<{size}x{element}>"
    return f"""func.func @main(%x: {t}) -> {t} {{
      %a = "tfl.maximum"(%x, %x) : ({t}, {t}) -> {t} loc("same")
      %b = "{middle}"(%a) : ({t}) -> {t} loc("middle")
      %c = "tfl.maximum"(%b, %b) : ({t}, {t}) -> {t} loc("{element[0]}")
      return %c : {t}
    }}"""


@pytest.fixture
def compare(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    np.save("x.npy", np.float32([-1, 6, 0, 8]))

    def compare(a, b, *flags):
        (tmp_path / "a.mlir").write_text(a)
        (tmp_path / "b.mlir").write_text(b)
        status = main(["a.mlir", "b.mlir", *flags])
        return status, "".join(capsys.readouterr())

    return compare


def test_table_marks_the_first_that_diverges(compare):
    status, text = compare(chain(), chain(middle="tfl.relu6"), "--inputs=x.npy")
    same, middle, output = (line.split() for line in text.splitlines()[1:4])
    assert status == 1
    assert same == ["0", "0", "inf", "-", "tfl.maximum", "same"]
    assert middle == [">>", "2", "0.5", f"{10 * np.log10(100 / 4):.1f}", "-", "tfl.relu", "middle"]
    assert output[0] == "*"
    assert "the first is middle: 1 of 4 elements differ; element [3] is 6, expected 8" in text


def test_tolerance(compare):
    flags = "--inputs=x.npy", "--absolute-tolerance=2"
    assert compare(chain(), chain(middle="tfl.relu6"), *flags)[0] == 0


@pytest.mark.parametrize("flags", [(), ("--inputs=x.npy",)])
@pytest.mark.parametrize("elements", [("f32", QUANTIZED), (QUANTIZED, "f32")])
def test_float_against_quantised(compare, elements, flags):
    status, text = compare(*map(chain, elements), *flags)
    assert status == 0
    assert "3 of 3 matched tensors agree" in text


def test_json(compare):
    status, text = compare(chain(), chain(QUANTIZED, "tfl.relu6"), "--inputs=x.npy", "--json")
    report = json.loads(text, parse_constant=pytest.fail)
    assert (status, report["first_parting"]) == (1, 1)
    rows = [(row["output"], row["steps"], row["max_error"]) for row in report["tensors"]]
    assert rows == [(None, 0, 0), (None, 4, 2), (0, 4, 2)]


@pytest.mark.parametrize(
    ("other", "message"),
    [
        (chain(size=5), "input #0 is tensor<5xf32> here, but float32[4] in the other program"),
        ("func.func @main() { return }", "differ in their number of inputs: 1 and 0"),
    ],
)
def test_programs_that_cannot_be_compared(compare, other, message):
    status, text = compare(chain(), other)
    assert status == 2
    assert message in text


def test_clipping_is_pointed_out(compare):
    np.save("x.npy", np.float32([-100, 63.6, 0, 100]))  # the type holds -64 to 63.5
    _, text = compare(chain(), chain(QUANTIZED), "--inputs=x.npy")
    assert "warning: 2 values of input #0 are clipped" in text
    assert "2 of its values lie beyond the quantised range" in text


def test_tensors_without_a_namesake_are_counted(compare):
    status, text = compare(chain(), chain().replace('"same"', '"other"'))
    assert status == 0
    assert "1 of the 3 tensors that A computes have no namesake in B" in text
    assert "warning" not in compare(chain(), chain())[1]


def test_outputs_in_another_order(compare):
    def program(order):
        return f"""func.func @main(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {{
          %a = "tfl.sin"(%x) : (tensor<f32>) -> tensor<f32> loc("a")
          %b = "tfl.cos"(%x) : (tensor<f32>) -> tensor<f32> loc("b")
          return {order} : tensor<f32>, tensor<f32>
        }}"""

    status, text = compare(program("%a, %b"), program("%b, %a"))
    assert status == 1
    assert "the programs list their outputs in different orders" in text


def test_a_declaration_cannot_run(compare):
    status, text = compare(chain(), "func.func private @main(tensor<4xf32>)", "--function=main")
    assert status == 2
    assert "b.mlir:1:1: error: 'func.func' op cannot run" in text


def test_a_call_needs_no_namesake(compare):
    program = (
        chain().replace("@main", "private @callee")
        + """
    func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
      %0 = func.call @callee(%x) : (tensor<4xf32>) -> tensor<4xf32>
      %1 = "tfl.neg"(%0) : (tensor<4xf32>) -> tensor<4xf32>
      return %1 : tensor<4xf32>
    }"""
    )
    _, text = compare(program, program)
    assert "4 of 4 matched tensors agree" in text and "warning" not in text


def negation(perm, back, op=tfl.neg):
    """The op runs in another layout, which `back` undoes if it is the inverse of `perm`."""

    def body(x):
        y = op(tfl.transpose(x, perm))
        y.owner.location = name_location("negated")
        return tfl.square(tfl.transpose(y, back))

    return to_text(function(body, tensor_type(f32, [2, 3, 3])))


@pytest.mark.parametrize(("perm", "back"), [([1, 2, 0], [2, 0, 1]), ([0, 2, 1], [0, 2, 1])])
def test_a_namesake_may_have_another_layout(compare, perm, back):
    plain = negation([0, 1, 2], [0, 1, 2])
    status, text = compare(plain, negation(perm, back))
    assert status == 0
    assert f"negated (B transposed by {back})" in text
    # The square hides this fault from the outputs.
    status, text = compare(plain, negation(perm, back, tfl.abs))
    assert status == 1
    assert "the first is negated" in text


def test_an_output_must_keep_its_layout(compare):
    status, text = compare(negation([0, 1, 2], [0, 1, 2]), negation([0, 2, 1], [0, 1, 2]))
    assert status == 1
    assert "the first is (output #0)" in text


@pytest.mark.parametrize("is_swapped", [False, True])
def test_steps_reach_through_a_dequantize(compare, is_swapped):
    t, q = "tensor<4xf32>", f"tensor<4x{QUANTIZED}>"
    rounded = f"""func.func @main(%x: {t}) -> {t} {{
      %q = "tfl.quantize"(%x) <{{qtype = {q}}}> : ({t}) -> {q}
      %y = "tfl.dequantize"(%q) : ({q}) -> {t}
      return %y : {t}
    }}"""
    shifted = to_text(function(lambda x: tfl.add(x, 1.1), tensor_type(f32, [4])))
    programs = (rounded, shifted) if is_swapped else (shifted, rounded)
    statuses = [compare(*programs, "--inputs=x.npy", f"--steps={n}")[0] for n in range(3)]
    assert statuses == [1, 1, 0]  # 1.1 is 2.2 steps
