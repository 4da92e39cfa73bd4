import numpy as np
import pytest
from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.shapes import tensor_type
from support import litert
from support.editing import assert_identical, edit
from support.ir import function, to_tflite

rng = np.random.default_rng(0)
WEIGHTS, BIAS, X = (rng.normal(size=s).astype(np.float32) for s in [(64, 128), 64, (1, 128)])


def dense(weights, bias):
    return function(lambda x: tfl.fully_connected(x, weights, bias), tensor_type(f32, X.shape))


def test_the_file_halves_and_computes_with_rounded_weights():
    packed, warnings = edit(dense(WEIGHTS, BIAS), "tfl-pack-float16")
    rounded = dense(*(w.astype(np.float16).astype(np.float32) for w in (WEIGHTS, BIAS)))
    assert_identical([litert.run(packed, X)], [litert.run(to_tflite(rounded), X)])
    assert len(packed) < 0.53 * len(to_tflite(rounded))
    assert warnings == []


def test_the_numeric_check_warns_of_a_model_that_rounding_ruins():
    offsets = 3000 + np.linspace(0, 1, 128, dtype=np.float32)
    module = function(lambda x: tfl.sin(tfl.add(x, offsets)), tensor_type(f32, [128]))
    _, (warning,) = edit(module, "tfl-pack-float16")
    assert warning.startswith("float16 weights move result #0 of @main by over 5%")


@pytest.mark.parametrize(
    "pipeline", ["tfl-pack-float16{max-num-rewrites=1}", "func.func(tfl-pack-float16)"]
)
def test_the_numeric_check_follows_what_was_really_packed(pipeline):
    assert edit(dense(WEIGHTS, BIAS), pipeline)[1] == []


def test_the_numeric_check_catches_weights_that_are_rounded_too_far(monkeypatch):
    const = tfl.const
    monkeypatch.setattr(tfl, "const", lambda array: const(array * np.float16(1.002)))
    with pytest.raises(DiagnosticError, match=r"pattern 'pack_float16' .* changes the result"):
        edit(dense(WEIGHTS, BIAS), "tfl-pack-float16")
