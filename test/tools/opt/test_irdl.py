"""--irdl-file takes and refuses the programs that mlir-opt does."""

import subprocess

import pytest

from edgeir.dialects import registry
from edgeir.tools import opt
from support.mlir_opt import PROGRAM, needs_mlir_opt

DIALECT = """
irdl.dialect @demo {
  irdl.type @box {
    %0 = irdl.any
    irdl.parameters(element: %0)
  }
  irdl.operation @scale {
    %t = irdl.base "!builtin.tensor"
    %f = irdl.base "#builtin.float"
    irdl.operands(input: %t)
    irdl.attributes {"factor" = %f}
    irdl.results(output: %t)
  }
  irdl.operation @gather {
    %a = irdl.is f32
    %b = irdl.is i32
    %element = irdl.any_of(%a, %b)
    %any = irdl.base @demo::@box
    %fitting = irdl.parametric @demo::@box<%element>
    %box = irdl.all_of(%any, %fitting)
    irdl.operands(items: variadic %element)
    irdl.results(box: %box)
  }
}
"""
USES = {
    '"demo.scale"(%x) {factor = 2.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>': True,
    '"demo.scale"(%x) {factor = 2 : i32} : (tensor<4xf32>) -> tensor<4xf32>': False,
    '"demo.scale"(%x) : (tensor<4xf32>) -> tensor<4xf32>': False,
    '"demo.scale"(%x) {factor = 2.0 : f32} : (tensor<4xf32>) -> tensor<5xf32>': False,
    '"demo.scale"(%f) {factor = 2.0 : f32} : (f32) -> f32': False,
    '"demo.gather"(%f, %f, %f) : (f32, f32, f32) -> !demo.box<f32>': True,
    '"demo.gather"() : () -> !demo.box<i32>': True,
    '"demo.gather"(%f, %i) : (f32, i32) -> !demo.box<f32>': False,
    '"demo.gather"(%f) : (f32) -> !demo.box<i32>': False,
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "_added", {})
    monkeypatch.chdir(tmp_path)
    return tmp_path


def arguments(folder, use="", dialect=DIALECT):
    (folder / "demo.mlir").write_text(dialect)
    program = f"func.func @f(%x: tensor<4xf32>, %f: f32, %i: i32) {{\n{use}\nreturn\n}}"
    (folder / "in.mlir").write_text(program)
    return ["--irdl-file=demo.mlir", "in.mlir"]


@pytest.mark.parametrize("use", USES)
def test_ops_are_verified(folder, use, capsys):
    status = opt.main([*arguments(folder, use), "--compact", "--verify-roundtrip"])
    output, said = capsys.readouterr()
    assert (status == 0) == USES[use]
    assert "= demo." in output if USES[use] else said.startswith("in.mlir:2:1: error: 'demo.")


@needs_mlir_opt
@pytest.mark.parametrize("use", USES)
def test_mlir_opt_agrees(folder, use):
    done = subprocess.run([PROGRAM, *arguments(folder, use)], capture_output=True)
    assert (done.returncode == 0) == USES[use]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("irdl.is f32", 'irdl.c_pred "isFine($_self)"', "xDSL cannot load 'irdl.c_pred'"),
        ("items:", "more: optional %a, items:", "only one entry of 'irdl.operands' may vary"),
        ("irdl.is f32", "irdl.any", "cannot load the dialect"),
        ("builtin.tensor", "builtin.tensr", "did you mean '!builtin.tensor'?"),
        ("base @demo::@box", "base @demo::@bag", "@demo::@bag is no type"),
        ("demo", "tfl", "there already is a dialect named 'tfl'"),
        (DIALECT, "// Nothing.", "the file has no 'irdl.dialect'"),
    ],
)
def test_what_cannot_be_loaded_gets_a_message(folder, old, new, message, capsys):
    assert opt.main(arguments(folder, dialect=DIALECT.replace(old, new))) == 1
    said = capsys.readouterr().err
    assert said.startswith("demo.mlir:")
    assert message in said


def test_the_output_cannot_replace_the_dialect(folder):
    assert opt.main([*arguments(folder), "-o", "demo.mlir"]) == 1
    assert (folder / "demo.mlir").read_text() == DIALECT
