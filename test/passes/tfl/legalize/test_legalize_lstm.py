"""Unrolled LSTMs, held against LiteRT over several calls, so that their state shows."""

import numpy as np
import pytest
from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import dtype_of
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes.numerics.check import NumericCheck
from support import litert
from support.compare import random_array
from support.ir import function, op_names, to_tflite
from support.legalizing import assert_close, assert_replaced, legalized
from support.tensors import affine, seeded

BATCH, STEPS, FEATURES, CELLS = 2, 3, 5, 4
SEQUENCE = "unidirectional_sequence_lstm"
HIDDEN, WEIGHT, INPUT = (
    affine(np.int8, 1 / 128, -3),
    affine(np.int8, 0.006),
    affine(np.int8, 0.02, 9),
)


def cell(rng, kind, extras, side=""):
    """The operands of one direction."""

    def floats(*shape):
        return tfl.const(np.float32(rng.normal(0, 0.5, shape)))

    def weights(*shape):
        return (
            floats(*shape) if kind == "float" else tfl.const(rng.integers(-127, 128, shape), WEIGHT)
        )

    def bias():
        if kind != "integer":
            return floats(CELLS)
        scale = np.float32(WEIGHT.scales[0]) * np.float32(INPUT.scales[0])
        return tfl.const(rng.integers(-5000, 5000, CELLS), affine(np.int32, scale))

    def state(size, element):
        element = element if kind == "integer" else f32
        return tfl.const(np.zeros((BATCH, size), dtype_of(element)), element)

    outputs = 3 if "projection" in extras else CELLS
    operands = {
        "projection_weights": weights(outputs, CELLS) if "projection" in extras else None,
        "projection_bias": floats(outputs) if "projection" in extras else None,
        "input_activation_state": state(outputs, HIDDEN),
        "input_cell_state": state(CELLS, affine(np.int16, 2**-11)),
    }
    for gate in ("input", "forget", "cell", "output"):
        own = {
            f"input_to_{gate}_weights": weights(CELLS, FEATURES),
            f"recurrent_to_{gate}_weights": weights(CELLS, outputs),
            "cell_bias" if gate == "cell" else f"{gate}_gate_bias": bias(),
        }
        if gate != "cell":
            own[f"cell_to_{gate}_weights"] = weights(CELLS) if "peepholes" in extras else None
        if "norm" in extras:
            own[f"{gate}_layer_norm_coefficients"] = floats(CELLS)
        operands |= dict.fromkeys(own) if gate == "input" and "cifg" in extras else own
    return {side + name: value for name, value in operands.items()}


def lstm(op, kind, extras="", **options):
    rng, element = seeded(op, kind, extras), INPUT if kind == "integer" else f32
    outer = (STEPS, BATCH) if options.get("time_major") else (BATCH, STEPS)
    shape = (BATCH, FEATURES) if op == "lstm" else (*outer, FEATURES)
    if kind == "integer":
        inner = tensor_type(affine(np.int16, 2**-12), [0])
        options |= dict.fromkeys(tfl.LstmOp.INTERMEDIATES[:4], inner)
        options |= {tfl.LstmOp.INTERMEDIATES[4]: tensor_type(HIDDEN, [0]), "result_type": HIDDEN}

    def build(x):
        if op != "bidirectional_sequence_lstm":
            return getattr(tfl, op)(x, **cell(rng, kind, extras), **options)
        operands = cell(rng, kind, extras, "fw_") | cell(rng, kind, extras, "bw_")
        absent = dict.fromkeys(n for n in getattr(tfl, op).__signature__.parameters if "aux" in n)
        return getattr(tfl, op)(x, **operands, **absent, **options)

    return function(build, tensor_type(element, shape)), [
        random_array(rng, shape, dtype_of(element))
    ]


@pytest.mark.parametrize("kind", ["float", "hybrid"])
@pytest.mark.parametrize(
    ("op", "extras", "options"),
    [
        ("lstm", "", {}),
        ("lstm", "cifg norm", {"fused_activation_function": "RELU6"}),
        (SEQUENCE, "", {"asymmetric_quantize_inputs": True}),
        (
            SEQUENCE,
            "peepholes projection",
            {"time_major": True, "cell_clip": 0.6, "proj_clip": 0.3},
        ),
        ("bidirectional_sequence_lstm", "", {"time_major": True, "merge_outputs": True}),
        # With merged outputs too, LiteRT's own results differ from run to run.
        ("bidirectional_sequence_lstm", "cifg", {"time_major": False}),
    ],
)
def test_floats(op, kind, extras, options):
    assert_replaced(*lstm(op, kind, extras, **options), op, calls=3, relative=1e-5)


@pytest.mark.parametrize(
    ("op", "options"),
    [
        ("lstm", {}),
        (SEQUENCE, {"cell_clip": 0.6}),
        (SEQUENCE, {"time_major": True, "cell_clip": 99.0}),
    ],
)
def test_integers(op, options):
    result = assert_replaced(*lstm(op, "integer", **options), op, calls=3, steps=2)
    assert "dequantize" not in op_names(result)


def test_the_numeric_check_follows_the_state():
    module, _ = lstm(SEQUENCE, "float")
    assert legalized(module, f"avoid={SEQUENCE}", NumericCheck())[1] == []


@pytest.mark.parametrize("kind", ["float", "integer"])
def test_without_state_every_call_is_like_the_first(kind):
    module, inputs = lstm(SEQUENCE, kind)
    result, _ = legalized(module, f"avoid={SEQUENCE},var_handle stateless", NumericCheck())
    assert not {SEQUENCE, "call_once", "assign_variable"} & set(op_names(result))
    interpreter = litert.load(to_tflite(result))
    for _ in range(2):
        got, expected = litert.call(interpreter, *inputs), litert.run(to_tflite(module), *inputs)
        assert_close(*got, *expected, steps=2, relative=1e-5)


@pytest.mark.parametrize(("avoid", "count"), [("lstm", 1), (f"lstm,{SEQUENCE}", 0)])
def test_the_name_of_the_wrong_lstm_gets_a_warning(avoid, count):
    _, warnings = legalized(lstm(SEQUENCE, "float")[0], f"avoid={avoid}")
    assert [f"avoid '{SEQUENCE}'" in warning for warning in warnings] == [True] * count
