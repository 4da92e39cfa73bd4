import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from xdsl.pattern_rewriter import RewritePattern

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.passes import pattern, producer
from edgeir.tools.testing import rewrite
from support.ir import op_names, parse

PROGRAM = """
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tfl.neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tfl.abs"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  %2 = "tfl.square"(%1) : (tensor<2xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}
"""


@pattern
def square_of_abs(op: tfl.SquareOp):
    return tfl.square(producer(op.operands[0], tfl.AbsOp).operands[0])


@pattern
def square_of_neg(op: tfl.SquareOp):
    return tfl.square(producer(op.operands[0], tfl.NegOp).operands[0])


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ((), ["neg", "abs", "square"]),
        ((square_of_neg,), ["neg", "abs", "square"]),
        ((square_of_abs,), ["neg", "square"]),
        ((square_of_neg, square_of_abs), ["square"]),
        ((square_of_neg, "cse", square_of_abs), ["neg", "square"]),
    ],
)
def test_neighbouring_patterns_are_applied_together(steps, expected):
    assert op_names(parse(rewrite(PROGRAM, *steps))) == expected


def test_pipelines_are_run():
    assert op_names(parse(rewrite(PROGRAM.replace("return %2", "return %0"), "cse", "dce"))) == [
        "neg"
    ]


def test_the_input_is_verified():
    invalid = PROGRAM.replace("-> tensor<2xf32> {", "-> tensor<3xf32> {")
    with pytest.raises(DiagnosticError, match=r"<text>:6:3: error"):
        rewrite(invalid)


def test_the_result_is_verified():
    class UsesALaterValue(RewritePattern):
        def match_and_rewrite(self, op, rewriter):
            if isinstance(op, tfl.NegOp):
                op.next_op.operands = op.next_op.next_op.results

    with pytest.raises(DiagnosticError, match="dominate"):
        rewrite(PROGRAM, UsesALaterValue())


def test_a_bare_function_is_refused():
    with pytest.raises(TypeError, match="does it lack @pattern"):
        rewrite(PROGRAM, square_of_abs.rewrite)


def test_a_suite_of_three_lines_runs_unactivated_and_leaves_nothing(tmp_path):
    suite, temporary = tmp_path / "suite", tmp_path / "tmp"
    (suite / "Inputs").mkdir(parents=True)
    temporary.mkdir()
    (suite / "Inputs" / "no_test.mlir").write_text("// RUN: false\n")
    (suite / "good.mlir").write_text(f"// RUN: %roundtrip > %t\n// CHECK: tfl.neg\n{PROGRAM}")
    (suite / "bad.mlir").write_text(f"// RUN: %roundtrip\n// CHECK: tfl.exp\n{PROGRAM}")
    (suite / "lit.cfg.py").write_text(
        'from edgeir.tools.testing import configure_lit\nconfig.name = "s"\nconfigure_lit(config)\n'
    )
    before = set(tmp_path.rglob("*"))
    result = subprocess.run(
        [Path(sysconfig.get_path("scripts"), "lit"), suite],
        env={"PATH": "", "TMPDIR": str(temporary)},
        capture_output=True,
        text=True,
    )
    assert "PASS: s :: good.mlir" in result.stdout
    assert "FAIL: s :: bad.mlir" in result.stdout
    assert "no_test" not in result.stdout
    assert set(tmp_path.rglob("*")) == before


def test_the_import_loads_neither_xdsl_nor_lit():
    code = "import sys, edgeir.tools.testing; print({'xdsl', 'lit'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
