"""MediaPipe's transposed convolution: its rule, its kernel and its replacement, against XNNPACK."""

import numpy as np
import pytest
from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.evaluation import Evaluator
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.core.symbols import entry_function
from edgeir.passes import run_pipeline
from support import litert
from support.compare import assert_same
from support.ir import function, op_names, to_tflite
from support.legalizing import legalized

SAME, VALID = 1, 2


def numbers(*shape):
    return np.random.default_rng(shape).normal(size=shape).astype(np.float32)


def upsampler(options, image, result):
    """The options are the padding and the strides along the width and the height."""

    def body(x):
        return tfl.custom(
            [x, tfl.const(numbers(3, 3, 4, 2)), tfl.const(numbers(3))],
            custom_code="Convolution2DTransposeBias",
            custom_option=np.array(options, "<i4").tobytes(),
            result_type=[tensor_type(f32, (1, *result, 3))],
        )

    return function(body, tensor_type(f32, (1, *image, 2)))


def on_xnnpack(module, x):
    return litert.call(litert.with_default_kernels(to_tflite(module)), x)[0]


@pytest.mark.parametrize(
    ("options", "result"),
    [([SAME, 2, 2], (6, 10)), ([SAME, 3, 2], (5, 15)), ([VALID, 2, 1], (5, 12))],
)
def test_the_kernel_and_the_replacement_agree_with_xnnpack(options, result):
    module, x = upsampler(options, (3, 5), result), numbers(1, 3, 5, 2)
    expected = on_xnnpack(module, x)
    assert_same(*Evaluator().run(entry_function(module), x), expected)
    replaced, _ = legalized(module, "avoid=custom")
    assert op_names(replaced) == ["transpose_conv"]
    assert_same(*litert.run(to_tflite(replaced), x), expected)


@pytest.mark.parametrize(
    ("padding", "old", "new"), [(SAME, (4, 4), (6, 10)), (VALID, (5, 6), (7, 12))]
)
def test_it_takes_another_image_size(padding, old, new):
    module, x = upsampler([padding, 2, 2], (2, 2), old), numbers(1, 3, 5, 2)
    run_pipeline(module, "tfl-set-input-shape{shapes=1x3x5x2}")
    assert_same(on_xnnpack(module, x), on_xnnpack(upsampler([padding, 2, 2], (3, 5), new), x))


def test_it_takes_no_other_channels():
    with pytest.raises(DiagnosticError, match="cannot take"):
        run_pipeline(upsampler([SAME, 2, 2], (2, 2), (4, 4)), "tfl-set-input-shape{shapes=1x2x2x4}")


@pytest.mark.parametrize("options", [[], [0, 2, 2], [SAME, 0, 2]])
def test_bad_options_leave_it_opaque(options):
    module = upsampler(options, (2, 2), (4, 4))
    with pytest.raises(DiagnosticError, match="a padding and two strides"):
        Evaluator().run(entry_function(module), numbers(1, 2, 2, 2))
    with pytest.raises(DiagnosticError, match="no replacement is known"):
        legalized(module, "avoid=custom")


def test_a_stated_size_that_the_rule_does_not_give_still_opens():
    assert op_names(upsampler([SAME, 2, 2], (2, 2), (9, 9))) == ["custom"]
