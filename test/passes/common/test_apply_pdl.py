"""What the real mlir-pdll writes runs as our own patterns do. apply_pdl.mlir needs no such tool."""

import shutil
import subprocess

import numpy as np
import pytest

from edgeir.tools import opt
from support import litert
from support.ir import op_names, parse, to_tflite

PDLL = shutil.which("mlir-pdll-22")
pytestmark = pytest.mark.skipif(PDLL is None, reason="mlir-pdll-22 is not installed")

PROGRAM = """
func.func @main(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %n = tfl.neg %x
  %a = tfl.abs %n loc("size")
  %b = tfl.add %a, %y
  %r = tfl.relu %b
  %d = tfl.sub %r, %y {fused_activation_function = "RELU6"}
  return %d, %n : tensor<4xf32>, tensor<4xf32>
}
"""
RIGHT = r"""
Pattern AbsOfNeg => replace op<tfl.abs>(op<tfl.neg>(x: Value)) with op<tfl.abs>(x);
Pattern {
  let add = op<tfl.add>(both: ValueRange) {fused_activation_function = attr<"\"NONE\"">};
  replace op<tfl.relu>(add.0)
    with op<tfl.add>(both) {fused_activation_function = attr<"\"RELU\"">};
}
Pattern SubToAdd {
  let root = op<tfl.sub>(x: Value<type<"tensor<4xf32>">>, y: Value)
    {fused_activation_function = activation: Attr};
  replace root with op<tfl.add>(op<tfl.neg>(y), x) {fused_activation_function = activation};
}
"""


@pytest.fixture
def apply(tmp_path, capsys, monkeypatch):
    """Compile patterns and run them. Gives the status, the output and the messages."""
    monkeypatch.chdir(tmp_path)

    def apply(patterns, *flags, program=PROGRAM):
        (tmp_path / "mine.pdll").write_text(patterns)
        (tmp_path / "in.mlir").write_text(program)
        command = [PDLL, "-x", "mlir", "mine.pdll", "-o", "mine.mlir"]
        subprocess.run(command, check=True, capture_output=True)
        status = opt.main(["in.mlir", "-p", "apply-pdl{pdl-file=mine.mlir}", *flags])
        return status, *capsys.readouterr()

    return apply


def test_right_patterns_keep_names_and_numbers(apply):
    status, output, said = apply(RIGHT, "--verify-numerics", "--mlir-pass-statistics")
    assert status == 0
    assert op_names(parse(output)) == ["neg", "abs", "add", "neg", "add"]
    assert '"tfl.abs"(%x) : (tensor<4xf32>) -> tensor<4xf32> loc("size")' in output
    assert all(f"(P) {name}: " in said for name in ("AbsOfNeg", "pdl_1", "SubToAdd"))
    x, y = np.float32([-9, -1, 2, 3]), np.float32([1, -4, 0.5, -2])
    expected = [np.clip(np.maximum(abs(x) + y, 0) - y, 0, 6), -x]
    np.testing.assert_allclose(litert.run(to_tflite(parse(output)), x, y), expected)


def test_explain_points_into_the_pdll_file(apply):
    program = PROGRAM.replace("%a, %y", '%a, %y {fused_activation_function = "RELU6"}')
    _, _, said = apply(RIGHT, "--explain", "pdl_1", program=program)
    reason = """'fused_activation_function' of 'tfl.add' is "RELU6", not "NONE", at mine.pdll:4:"""
    assert f"pattern 'pdl_1' declined 'tfl.relu': {reason}" in said


def test_the_numeric_check_names_a_forgotten_activation(apply):
    wrong = """Pattern Forgets =>
      replace op<tfl.sub>(x: Value, y: Value) with op<tfl.add>(x, op<tfl.neg>(y));"""
    status, _, said = apply(wrong, "--verify-numerics", "--numerics-reproducer=found")
    assert status == 1
    assert "pattern 'Forgets' of pass 'apply-pdl' changes the result" in said


def test_a_pattern_finds_and_replaces_a_sibling(apply):
    merge = """Pattern Merge {
      let first = op<tfl.neg>(x: Value);
      let second = op<tfl.mul>(x, x);
      rewrite first with {
        replace second with op<tfl.square>(x);
        replace first with op<tfl.sub>(op<tfl.sub>(x, x), x);
      };
    }"""
    program = PROGRAM.replace("tfl.abs %n", "tfl.mul %x, %x")
    status, output, _ = apply(merge, "--verify-numerics", program=program)
    assert (status, op_names(parse(output))[:3]) == (0, ["sub", "sub", "square"])
    assert op_names(parse(apply(merge)[1]))[0] == "neg"


@pytest.mark.parametrize(
    ("patterns", "message"),
    [
        (
            "Constraint Once(v: Value);\n"
            "Pattern { let r = op<tfl.neg>(x: Value); Once(x); replace r with x; }",
            "mine.pdll:2:42: error: the constraint 'Once' is C++, which edgeir cannot run",
        ),
        (
            "Rewrite Make(v: Value) -> Value;\n"
            "Pattern => replace op<tfl.neg>(x: Value) with Make(x);",
            "error: the rewrite 'Make' is C++",
        ),
        (
            "Pattern => replace op<tfl.negg>(x: Value) with x;",
            "error: unknown op 'tfl.negg'; did you mean 'tfl.neg'?",
        ),
        (
            "Pattern => replace op<tfl.neg>(x: Value) with op<tfl.add>(x);",
            "mine.pdll:1:47: error: 'tfl.add' op",
        ),
        (
            "Pattern Loops => replace op<tfl.neg>(x: Value) with op<tfl.neg>(x);",
            "still firing: 'Loops'",
        ),
        (
            """Pattern Retypes => replace op<tfl.neg>(x: Value)
                 with op<tfl.cast>(x) -> (type<"tensor<4xi32>">);""",
            "'Retypes' on 'tfl.neg' replaces a value of type tensor<4xf32> with one of type",
        ),
    ],
)
def test_a_fault_gets_a_plain_message(apply, patterns, message):
    status, _, said = apply(patterns)
    assert status == 1
    assert message in said
    assert "Traceback" not in said
