"""Usual mistakes in plugins and in calls get a message that names them."""

import subprocess
import sysconfig
from pathlib import Path

import numpy as np
import pytest

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError, collect_diagnostics
from edgeir.passes import parse_pipeline, pattern_pass, producer, run_pipeline
from edgeir.tools.files import load, save
from edgeir.tools.run import run

EXAMPLE = Path(__file__).parents[2] / "docs/examples/reduce_mean.mlir"
PLUGIN = """
from xdsl.ir import Dialect
from xdsl.irdl import irdl_op_definition, operand_def, result_def
from edgeir.dialects.core.constraints import TENSOR
from edgeir.dialects.core.evaluation import kernel
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.shapes import shape_of
from edgeir.dialects.registry import register_dialect

@irdl_op_definition
class RowSumOp(TensorOp):
    name = "mine.row_sum"
    input = operand_def(TENSOR)
    output = result_def(TENSOR)

    def infer_shape(self):
        return (shape_of(self.input)[0],)

register_dialect(Dialect("mine", [RowSumOp]))

@kernel
def row_sum(op: RowSumOp):
    axis = len(op.operands)
    return lambda x: x.sum(axis)
"""
PROGRAM = """func.func @main(%x: tensor<2x4xf32>) -> tensor<2xf32> {
  %0 = "mine.row_sum"(%x) : (tensor<2x4xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}"""
AT_OP = "p.mlir:2:8: error: 'mine.row_sum' op has a "


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("sum(axis)", "sum(0)", AT_OP + "kernel that gives float32[4] for a result of type"),
        ("sum(axis)", "sum(axis, float)", AT_OP + "kernel that gives float64[2]"),
        ("sum(axis)", "summ(axis)", AT_OP + "kernel that raised AttributeError"),
        ("op.operands", "op.operand", AT_OP + "kernel that raised AttributeError"),
        ("input)[0]", "input)[5]", AT_OP + "rule that raised IndexError"),
        ("@irdl_op_definition", "", "does it lack @irdl_op_definition?"),
        ('Dialect("mine"', 'Dialect("my"', "'mine.row_sum' must start with 'my.'"),
    ],
)
def test_faulty_plugin_is_blamed(right, wrong, message, tmp_path):
    (tmp_path / "mine.py").write_text(PLUGIN.replace(right, wrong))
    (tmp_path / "p.mlir").write_text(PROGRAM)
    command = [Path(sysconfig.get_path("scripts"), "edgeir-run"), "p.mlir", "--load", "mine.py"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1
    assert message in done.stderr
    assert done.stderr.count('  File "') <= 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda module: run_pipeline("m.tflite", "cse"), "give a module"),
        (lambda module: run_pipeline(module, ["cse", "dce"]), "such as 'cse,dce'"),
        (lambda module: save("m.tflite", module), "the module first"),
        (lambda module: pattern_pass(print), "name of the pass comes first"),
        (lambda module: producer(None, tfl.mul), "class, MulOp,"),
        (lambda module: tfl.cast([1], result_type="f32"), "not the string 'f32'"),
        (lambda module: tfl.mean([1.0], [0], keepdims=True), "did you mean 'keep_dims'"),
        (lambda module: tfl.mean([1.0], [0]).op.option("keepdims"), "did you mean 'keep_dims'"),
    ],
)
def test_wrong_argument_is_named(call, message):
    with pytest.raises((TypeError, KeyError), match=message):
        call(load(EXAMPLE))


@pytest.mark.parametrize(
    ("pipeline", "message"),
    [
        ("tfl-legalize{avoid=gelu,max-rank=4}", "1:25: error: put a space between options"),
        ("zzz", "needs --load"),
    ],
)
def test_wrong_pipeline_is_explained(pipeline, message):
    with pytest.raises(DiagnosticError, match=message):
        parse_pipeline(pipeline)


def test_a_bare_array_is_the_one_input():
    x = np.arange(120, dtype=np.float32).reshape(2, 3, 4, 5)
    np.testing.assert_allclose(run(load(EXAMPLE), x), [x.mean((1, 3), keepdims=True)])


@pytest.mark.parametrize(
    ("name", "warnings"), [("m.tfite", 1), ("m.onnx", 1), ("m.mlir", 0), ("m.txt", 0), ("m", 0)]
)
def test_text_under_the_name_of_a_model_gets_a_warning(name, warnings, tmp_path):
    with collect_diagnostics() as said:
        save(load(EXAMPLE), tmp_path / name)
    assert len(said) == warnings
