"""Cuts, judged by LiteRT."""

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i8

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes.tfl.editing.boundary import Boundary
from support.editing import (
    Subject,
    assert_identical,
    calls,
    edit,
    signature_call,
    tensor_names,
)
from support.editing_models import BRANCH, CONTROLLED, LOOP, STREAM, TWO_SIGNATURES
from support.ir import from_tflite, function, op_names, parse, to_tflite

rng = np.random.default_rng(0)
X = np.array([1, -2], np.float32)


def weights(*shape):
    return rng.normal(0, 0.5, shape).astype(np.float32)


def residual(x):
    x = tfl.conv_2d(x, weights(4, 3, 3, 2), weights(4), padding="SAME")
    x = tfl.add(x, tfl.tanh(tfl.conv_2d(x, weights(4, 1, 1, 4), weights(4), padding="SAME")))
    left, right = tfl.split(3, x, num_splits=2)
    x = tfl.reshape(tfl.mul(left, right), [1, -1])
    return tfl.softmax(x), tfl.abs(x)


def integer(x):
    x = tfl.quantize(x, result_type=quantized(i8, [0.05], [3]))
    x = tfl.add(x, x, result_type=quantized(i8, [0.08], [-7]))
    return tfl.dequantize(tfl.logistic(x, result_type=quantized(i8, [1 / 256], [-128])))


def recurrent(x):
    state = tfl.const(np.zeros((1, 3), np.float32))
    return tfl.neg(tfl.rnn(tfl.abs(x), weights(3, 4), weights(3, 3), weights(3), state))


MODELS = {
    "residual": lambda: function(residual, tensor_type(f32, [1, 4, 4, 2])),
    "integer": lambda: function(integer, tensor_type(f32, [None, 6])),
    "recurrent": lambda: function(recurrent, tensor_type(f32, [1, 4])),
    "stream": lambda: parse(STREAM),
    "loop": lambda: parse(LOOP),
    "branch": lambda: parse(BRANCH),
    "controlled": lambda: parse(CONTROLLED),
    "two signatures": lambda: parse(TWO_SIGNATURES),
}


@pytest.mark.parametrize("name", MODELS)
def test_the_parts_compose_to_the_whole_at_every_tensor(name):
    subject = Subject(to_tflite(MODELS[name]()))
    assert sum(map(subject.is_cut_point, subject.inner_tensors())) >= 2
    for number in subject.inner_tensors():
        subject.check_cut(number)


def cut(text, options):
    model, warnings = edit(from_tflite(to_tflite(parse(text))), f"tfl-extract{{{options}}}")
    return model, from_tflite(model), warnings


def test_each_part_keeps_only_its_own_state():
    head, module, _ = cut(STREAM, "outputs=sum")
    assert op_names(module).count("assign_variable") == 2  # the first value, and the update
    assert_identical(calls(head, [[X]] * 3), [[X + 1], [2 * X + 1], [3 * X + 1]])
    assert op_names(cut(STREAM, "inputs=product")[1]) == ["neg"]


def test_an_extra_output_is_the_intermediate_value():
    model, _, warnings = cut(STREAM, "extra-outputs=sum")
    assert tensor_names(model, "output") == ["out", "sum"]
    outputs = signature_call(model, "serve", x=X)
    assert_identical([[outputs["y"], outputs["sum"]]], [[-2 * (X + 1), X + 1]])
    assert warnings == []


def test_a_variable_tensor_can_be_watched_but_not_fed():
    subject = Subject(to_tflite(MODELS["recurrent"]()))
    (state,) = (n for n, value in enumerate(subject.tensors) if is_variable(value))
    watched = subject.edited(f"tfl-extract{{extra-outputs=#{state}}}")
    for negated, hidden in calls(watched, subject.inputs):
        assert_identical([[hidden]], [[-negated]])
    with pytest.raises(DiagnosticError, match="is state that the runtime keeps"):
        subject.edited(f"tfl-extract{{inputs=#0,#{state}}}")


def test_one_signature_is_kept_with_only_its_weights():
    model, module, _ = cut(TWO_SIGNATURES, "signature=decode")
    assert_identical([signature_call(model, "decode", code=X).values()], [[X * 7]])
    assert_identical(calls(model, [[X]]), [[X * 7]])
    assert len(module.body.ops) == 1
    assert np.full(2, 5, np.float32).tobytes() not in model


def test_other_signatures_stay_unless_one_is_named():
    model, _, _ = cut(TWO_SIGNATURES, "outputs=difference")
    assert list(signature_call(model, "encode", a=X, b=X)) == ["difference"]
    assert_identical([signature_call(model, "decode", code=X).values()], [[X * 7]])


def test_a_weight_can_become_an_input():
    model, _, _ = cut(TWO_SIGNATURES, "signature=decode inputs=code,seven")
    assert_identical([signature_call(model, "decode", code=X, seven=X).values()], [[X * X]])


@pytest.mark.parametrize(("text", "last"), [(LOOP, "looped"), (BRANCH, "chosen")])
def test_functions_go_with_the_ops_that_call_them(text, last):
    assert len(cut(text, f"outputs={last}")[1].body.ops) == 3
    assert len(cut(text, f"inputs={last}")[1].body.ops) == 1


def test_the_numeric_check_catches_a_wrong_cut(monkeypatch):
    rewire = Boundary.rewire

    def crossed(boundary):
        boundary.ports["inputs"].reverse()
        rewire(boundary)

    monkeypatch.setattr(Boundary, "rewire", crossed)
    with pytest.raises(DiagnosticError, match="pass 'tfl-extract' changes the result"):
        cut(TWO_SIGNATURES, "inputs=a,b outputs=difference")


SECOND_SIGNATURE = """
func.func @other(%x: !v) -> !v attributes {tf_saved_model.exported_names = ["other"]} {
  "tfl.call_once"() <{session_init_function = "init"}> : () -> ()
  BODY
  return %0 : !v
}
"""
READS_LAST = """%last = "tfl.var_handle"() <{shared_name = "last"}> : () -> !r
  %0 = "tfl.read_variable"(%last) : (!r) -> !v"""


def test_an_update_stays_for_the_signature_that_reads_it():
    text = STREAM + SECOND_SIGNATURE.replace("BODY", READS_LAST)
    assert "mul" in op_names(cut(text, "outputs=sum")[1])
    assert "mul" not in op_names(cut(text, "outputs=sum signature=serve")[1])
    _, _, warnings = cut(text, "signature=other")
    assert warnings == ["@main is left out, but may update the variable 'last'"]


def test_a_signature_without_state_loses_the_initializer():
    text = STREAM + SECOND_SIGNATURE.replace("BODY", '%0 = "tfl.abs"(%x) : (!v) -> !v')
    model, module, _ = cut(text, "signature=other")
    assert op_names(module) == ["abs"]
    assert_identical(calls(model, [[X]]), [[abs(X)]])


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (TWO_SIGNATURES, "outputs=seven", "@decode has such a tensor; add signature=decode"),
        (LOOP, "outputs=doubled", "@main_body has such a tensor; no signature runs it"),
        (TWO_SIGNATURES, "signature=decoder", "did you mean 'decode'"),
        (TWO_SIGNATURES, "extra-outputs=p", "'p' is an output already"),
        (TWO_SIGNATURES, "", "needs one of the options"),
    ],
    ids=range(5),
)
def test_refusals(text, options, message):
    with pytest.raises(DiagnosticError, match=message):
        cut(text, options)
