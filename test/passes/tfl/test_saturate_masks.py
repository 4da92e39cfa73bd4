"""A row that is wholly masked gives the numbers of LiteRT's own kernels everywhere."""

from dataclasses import dataclass

import numpy as np
import pytest
from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import tensor_type
from edgeir.dialects.tfl.runtimes import Runtime
from edgeir.passes import (
    NumericCheck,
    NumericDifference,
    Pipeline,
    RuntimeCheck,
    pattern,
    require,
    run_pipeline,
)
from edgeir.passes.tfl.saturate_masks import SaturateMasks
from support import litert, mlir_opt, tosa_tools
from support.compare import assert_same
from support.ir import function, op_names, to_tflite

ROWS = tensor_type(f32, [3, 3])
LOWEST = np.finfo(np.float32).min
X = np.float32([[0.5, -1, 2], [1, 0, -2], [0.25, 3, 1]])
IS_FUTURE, IS_PADDING = np.triu(np.ones((3, 3), bool), 1), np.tile([True, False, False], (3, 1))


def mask(is_masked, fill=-np.inf):
    return np.where(is_masked, fill, 0).astype(np.float32)


def safe_softmax(logits):
    """PyTorch's, which gives zeros for a row of -inf."""
    is_empty = tfl.reduce_all(tfl.equal(logits, -np.inf), [1], keep_dims=True)
    return tfl.select_v2(is_empty, 0.0, tfl.softmax(logits))


def at_rank_six(x, m):
    x, m = (tfl.reshape(each, [1, 1, 1, 1, 3, 3]) for each in (x, m))
    return tfl.softmax(tfl.add(x, m))


# Each is causal attention to a prompt that is padded on the left, with the mask that it is given.
MASK = mask(IS_FUTURE | IS_PADDING)
ATTENTIONS = {
    "added": (lambda x, m: tfl.softmax(tfl.add(x, m)), MASK),
    "subtracted": (lambda x, m: tfl.softmax(tfl.sub(x, m)), -MASK),
    "scaled": (lambda x, m: tfl.softmax(tfl.mul(tfl.add(x, m), 0.5)), MASK),
    "temperature": (lambda x, m: tfl.softmax(tfl.div(tfl.add(x, m), 0.7)), MASK),
    "transposed": (lambda x, m: tfl.softmax(tfl.transpose(tfl.add(x, m), [1, 0])), MASK.T),
    "rank_six": (at_rank_six, MASK),
    "safe": (lambda x, m: safe_softmax(tfl.add(x, m)), MASK),
    "overflowing": (
        lambda x, m: tfl.softmax(tfl.add(tfl.add(x, mask(IS_FUTURE | IS_PADDING, LOWEST)), m)),
        mask(IS_PADDING, LOWEST),
    ),
}
each_attention = pytest.mark.parametrize(("body", "given"), ATTENTIONS.values(), ids=ATTENTIONS)


@litert.needs_current_kernels
@each_attention
def test_xnnpack_then_agrees_with_the_reference_kernels(body, given):
    def on_xnnpack():
        return Runtime("xnnpack").run(to_tflite(module), [[X, given]])[0][0]

    module = function(body, ROWS, ROWS)
    (expected,) = litert.run(to_tflite(module), X, given)
    assert not np.allclose(on_xnnpack(), expected)
    check = NumericCheck(inputs=lambda _: [X, given])
    run_pipeline(module, "tfl-saturate-masks", instrumentations=[check])
    assert_same(on_xnnpack(), expected, tolerance=1e-6)


@pytest.mark.slow
@tosa_tools.needs_reference_model
@mlir_opt.needs_mlir_opt
@each_attention
def test_tosa_agrees_with_the_reference_kernels(body, given):
    module = function(body, ROWS, ROWS)
    (expected,) = litert.run(to_tflite(module), X, given)
    run_pipeline(module, "tosa", instrumentations=[NumericCheck(inputs=lambda _: [X, given])])
    assert_same(tosa_tools.run(module, X, given)[0], expected, tolerance=1e-6)


def test_the_check_on_xnnpack_accepts_numbers_for_nan():
    module = function(lambda x: tfl.softmax(tfl.add(x, MASK)), ROWS)
    run_pipeline(module, "tfl-saturate-masks", instrumentations=[RuntimeCheck(["xnnpack"])])
    assert "maximum" in op_names(module)


@pytest.mark.parametrize(
    "wrong", [lambda op: op.lhs, lambda op: tfl.maximum(tfl.add(op.lhs, op.rhs), -1e30)]
)
def test_the_check_excuses_nothing_but_saturation(wrong):
    @pattern
    def miscompile(op: tfl.AddOp):
        require(isinstance(op.next_op, tfl.SoftmaxOp), "it is done")
        return wrong(op)

    @dataclass(frozen=True)
    class Wrong(SaturateMasks):
        patterns = (miscompile,)

    module = function(lambda x: tfl.softmax(tfl.add(x, MASK)), ROWS)
    with pytest.raises(NumericDifference):
        run_pipeline(module, Pipeline(steps=[Wrong()]), instrumentations=[NumericCheck()])
