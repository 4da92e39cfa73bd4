"""Names and orders as LiteRT reports them."""

import numpy as np
import pytest
from ai_edge_litert.schema_py_generated import ModelT

from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.passes import parse_pipeline
from edgeir.passes.tfl.editing.boundary import Boundary
from support import litert
from support.editing import (
    Subject,
    assert_identical,
    calls,
    edit,
    option,
    signature_call,
    tensor_names,
)
from support.editing_models import STREAM, TWO_SIGNATURES
from support.ir import from_tflite, op_names, parse, to_text, to_tflite

A, B = np.array([[1, -2], [8, 3]], np.float32)
AWKWARD = ["a,b", "x:0", "p;q", "d/e", " two words ", "k=v", "it's", 'say "so"', "\\", "{}", "é#1"]


def edited(pipeline, text=TWO_SIGNATURES):
    model, warnings = edit(from_tflite(to_tflite(parse(text))), pipeline)
    assert warnings == []
    return model


def keys(model):
    return [each.signatureKey.decode() for each in ModelT.InitFromPackedBuf(model).signatureDefs]


@pytest.mark.parametrize("text", [TWO_SIGNATURES, STREAM], ids=["two signatures", "stream"])
def test_results_stay(text):
    Subject(to_tflite(parse(text))).check_rename_and_reorder()


@pytest.mark.parametrize("name", AWKWARD)
def test_any_name_can_be_given_and_found_again(name):
    options = f"inputs={option('b:0', name)} outputs={option('q', name)}"
    pipeline = f"tfl-rename{{{options} keys={option('encode', name)}}}"
    through_text = parse(to_text(from_tflite(edited(str(parse_pipeline(pipeline))))))
    model, _ = edit(through_text, f"tfl-reorder{{inputs={option(name)} signature={option(name)}}}")
    assert tensor_names(model, "input") == [name, "a:0"]
    assert_identical([[signature_call(model, name, a=A, b=B)[name]]], [[(B - A) * 5]])


def test_the_name_that_is_given_is_the_one_replaced():
    model = edited("tfl-rename{inputs=a,left,b:0,right signature-outputs=Call:1,negated}")
    assert tensor_names(model, "input") == ["a:0", "right"]
    assert tensor_names(model, "output") == ["Call:0", "Call:1"]
    assert litert.load(model).get_signature_list()["encode"] == {
        "inputs": ["b", "left"],
        "outputs": ["negated", "p"],
    }


def test_names_can_be_swapped():
    model = edited("tfl-rename{inputs=a,b,b,a keys=encode,decode,decode,encode}")
    assert_identical([[signature_call(model, "decode", a=A, b=B)["p"]]], [[(B - A) * 5]])


def test_an_input_that_is_returned_stays_one_tensor():
    text = 'func.func @main(%x: tensor<2xf32> loc("x")) -> tensor<2xf32> {return %x: tensor<2xf32>}'
    model = edited("tfl-rename{outputs=x,y}", text)
    assert tensor_names(model, "input") == tensor_names(model, "output") == ["y"]
    assert op_names(from_tflite(model)) == []


def test_positions_move_and_signatures_follow():
    model = edited("tfl-reorder{inputs=b outputs=Call:1,p}")
    assert_identical(calls(model, [[B, A]]), [[(B - A) * 5, (A - B) * 5]])
    assert_identical([[signature_call(model, "encode", a=A, b=B)["p"]]], [[(A - B) * 5]])


def test_the_order_of_signatures_outlasts_other_edits():
    assert keys(edited("tfl-reorder{keys=decode}")) == ["decode", "encode"]
    assert keys(edited("tfl-reorder{keys=decode},tfl-rename{keys=decode,z}")) == ["z", "encode"]
    assert keys(edited("tfl-reorder{keys=decode},tfl-extract{signature=encode}")) == ["encode"]


def test_the_numeric_check_catches_a_wrong_order(monkeypatch):
    rewire = Boundary.rewire

    def crossed(boundary):
        boundary.ports["outputs"].reverse()
        rewire(boundary)

    monkeypatch.setattr(Boundary, "rewire", crossed)
    with pytest.raises(DiagnosticError, match="pass 'tfl-reorder' changes the result"):
        edited("tfl-reorder{outputs=q}")


@pytest.mark.parametrize(
    ("pipeline", "message"),
    [
        ("tfl-rename{inputs=a}", "needs pairs of names"),
        ('tfl-rename{inputs=a,""}', "needs pairs of names"),
        ("tfl-rename", "needs one of the options"),
        ("tfl-rename{inputs=a,b}", "two inputs of the signature 'encode' would be called 'b'"),
        ("tfl-rename{inputs=a:0,Call:0}", "two tensors would be called 'Call:0'"),
        ("tfl-rename{keys=encode,decode}", "two signatures would be called 'decode'"),
        ("tfl-reorder", "needs one of the options"),
        ("tfl-reorder{inputs=a,a:0}", "'a' and 'a:0' are the same input"),
    ],
)
def test_refusals(pipeline, message):
    with pytest.raises(DiagnosticError, match=message):
        edited(pipeline)
