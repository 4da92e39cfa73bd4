"""Element types of inputs and outputs, judged by LiteRT."""

from itertools import product

import numpy as np
import pytest
from xdsl.dialects.builtin import f32, i8, i16

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.quant import quantized
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.core.symbols import SymbolUses
from edgeir.passes import run_pipeline
from edgeir.passes.tfl.editing import io_types
from edgeir.passes.tfl.editing.conversions import STORAGE
from support.editing import (
    Subject,
    assert_identical,
    calls,
    details,
    edit,
    from_real,
    signature_call,
    to_real,
)
from support.editing_models import TWO_SIGNATURES
from support.ir import from_tflite, function, op_names, parse, to_tflite
from support.wide_networks import signatures

TYPES = list(STORAGE)


def doubling(storage):
    """It takes, computes with and gives this storage."""
    if storage == "float32":
        return function(lambda x: tfl.add(x, x), tensor_type(f32, [None, 256]))
    zero_point = {"int8": -3, "uint8": 100, "int16": 0}[storage]
    first, second = (quantized(STORAGE[storage], [s], [zero_point]) for s in (0.03, 0.05))
    return function(lambda x: tfl.add(x, x, result_type=second), tensor_type(first, [None, 256]))


@pytest.mark.parametrize(("old", "new"), list(product(TYPES, TYPES)))
def test_every_pair_of_types_on_each_side(old, new):
    subject = Subject(to_tflite(doubling(old)), call_count=1)
    subject.check_io_type("input", new)
    subject.check_io_type("output", new)


@pytest.mark.parametrize(("inner", "first", "second"), list(product(TYPES[1:], TYPES, TYPES)))
def test_a_conversion_is_replaced_and_not_added_to(inner, first, second):
    once, twice = (f"tfl-set-io-type{{input={t} output={t}}}" for t in (first, second))
    model, warnings = edit(doubling(inner), f"{once},{twice}")
    direct, _ = edit(doubling(inner), twice, verify=False)
    if {inner, first} != {"int16", "uint8"}:  # which takes two ops
        assert op_names(from_tflite(model)) == op_names(from_tflite(direct))
    assert warnings == []
    (taken,), (given,) = details(model, "input"), details(model, "output")
    x = from_real(np.linspace(-2, 2, 256, dtype=np.float32)[None], taken)
    steps = 0.03 + 0.05 + taken["quantization"][0] + given["quantization"][0]
    y = to_real(calls(model, [[x]])[0][0], given)
    np.testing.assert_allclose(y, 2 * to_real(x, taken), atol=steps)


@pytest.mark.parametrize("new", TYPES)
def test_int16_with_a_zero_point_as_a_softmax_gives_it(new):
    scores, logits = quantized(i16, [1 / 65536], [-32768]), quantized(i8, [0.05], [0])
    module = function(lambda x: tfl.softmax(x, result_type=scores), tensor_type(logits, [2, 3]))
    Subject(to_tflite(module)).check_io_type("output", new)


def test_a_float_model_takes_the_scale_of_the_user():
    options = "input=uint8 input-scale=0.5 input-zero-point=128 input-names=b"
    model, warnings = edit(parse(TWO_SIGNATURES), f"tfl-set-io-type{{{options}}}")
    a, b = np.array([1, 2], np.float32), np.array([130, 0], np.uint8)
    outputs = signature_call(model, "encode", a=a, b=b)
    assert_identical([[outputs["p"]]], [[np.array([0, 330], np.float32)]])
    assert warnings == []


@pytest.mark.parametrize(("new", "offset"), [("float32", 0), ("uint8", 0), ("int8", -128)])
def test_plain_bytes_that_are_cast_to_floats_have_a_scale_of_one(new, offset):
    pixels = tensor_type(STORAGE["uint8"], [256])
    module = function(lambda x: tfl.neg(tfl.cast(x, result_type=f32)), pixels)
    model, warnings = edit(module, f"tfl-set-io-type{{input={new}}}")
    x = np.arange(256)
    assert_identical(calls(model, [[(x + offset).astype(new)]]), [[-x.astype(np.float32)]])
    assert warnings == []


def test_every_signature_changes_unless_one_is_named():
    x = np.array([1, -2], np.float32)
    for option, expected in ("", [14, -28]), ("signature=encode", [7, -14]):
        pipeline = f"tfl-set-io-type{{output=int8 output-scale=0.5 {option}}}"
        model, _ = edit(parse(TWO_SIGNATURES), pipeline)
        assert signature_call(model, "decode", code=x)["y"].tolist() == expected
        assert signature_call(model, "encode", a=x, b=x)["p"].dtype == np.int8


@pytest.mark.parametrize("scale", [0.045, 0.015, 0.0071])
def test_the_numeric_check_bears_any_scale(scale):
    options = f"input=uint8 input-scale={scale} output=int16 output-scale={scale}"
    assert edit(doubling("int8"), f"tfl-set-io-type{{{options}}}")[1] == []


def test_the_user_is_told_if_the_original_cannot_take_the_new_inputs():
    narrow = "tfl-set-io-type{input=int8 input-scale=0.5}"
    _, (warning,) = edit(doubling("float32"), f"{narrow},{narrow.replace('0.5', '0.3')}")
    assert "cannot hold the numbers of the new one" in warning


@pytest.mark.parametrize("side", ["input", "output"])
def test_the_numeric_check_catches_a_wrong_conversion(side, monkeypatch):
    conversion = io_types.conversion

    def lossy(value, element):
        coarse = conversion(value, quantized(i8, [1.0], [0]))
        return coarse + conversion(coarse[-1].results[0], element)

    monkeypatch.setattr(io_types, "conversion", lossy)
    with pytest.raises(DiagnosticError, match="pass 'tfl-set-io-type' changes the result"):
        edit(doubling("int8"), f"tfl-set-io-type{{{side}=float32}}")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "needs the option 'input' or 'output'"),
        ("input=int8 output-scale=1", "need the option 'output'"),
        ("input=int8 input-zero-point=1", "needs 'input-scale'"),
        ("input=float32 input-scale=1", "makes no sense for float32"),
        ("input=int8 input-scale=nan", "must be a positive float32"),
        ("input=int8 input-scale=1e-60", "must be a positive float32"),
        ("input=int8 input-scale=1 input-zero-point=128", "must be from -128 to 127 for int8"),
        ("output=int16 output-scale=1 output-zero-point=1", "must be 0 for int16"),
        ("output=int8 output-names=#1", "the output '#1' is tensor<i32>"),
    ],
)
def test_refusals(options, message):
    module = function(lambda x: (x, tfl.rank(x)), tensor_type(f32, [2]))
    with pytest.raises(DiagnosticError, match=message):
        edit(module, f"tfl-set-io-type{{{options}}}")


def test_the_calls_of_a_module_are_searched_once_for_all_its_functions(monkeypatch):
    searches, search = [], SymbolUses.__init__
    monkeypatch.setattr(SymbolUses, "__init__", lambda *args: searches.append(search(*args)))

    def count(ops):
        searches.clear()
        run_pipeline(signatures(ops), "tfl-set-io-type{input=int8 input-scale=0.1}")
        return len(searches)

    assert 0 < count(20) == count(100)
