"""Integer LSTMs and SVDF give LiteRT's results in TOSA, call after call."""

import pytest

from edgeir.dialects.core import dtype_of, element_of, shape_of
from edgeir.dialects.core.evaluation import Evaluator
from edgeir.passes import run_pipeline
from support import litert, mlir_opt, tosa_tools
from support.compare import assert_same, random_array
from support.ir import to_tflite
from support.recurrent_layers import Maker, random_lstm, random_svdf

pytestmark = [
    pytest.mark.slow,
    tosa_tools.needs_reference_model,
    mlir_opt.needs_mlir_opt,
    litert.needs_current_kernels,
]


def assert_calls_match(maker, module):
    """The reference model makes one call, so our interpreter shows that the state lasts."""
    (x,) = module.body.block.first_op.args
    inputs = [random_array(maker.rng, shape_of(x), dtype_of(element_of(x))) for _ in range(5)]
    interpreter = litert.load(to_tflite(module))
    interpreter.allocate_tensors()
    expected = [litert.call(interpreter, each)[0] for each in inputs]
    run_pipeline(module, "tosa")
    tosa_tools.validate(module)
    assert_same(tosa_tools.run(module, inputs[0])[0], expected[0])
    evaluator = Evaluator()
    for each, right in zip(inputs, expected, strict=True):
        assert_same(evaluator.run(module.body.block.last_op, each)[0], right)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("is_sequence", [False, True])
def test_lstm(is_sequence, seed):
    maker = Maker("integer", seed)
    maker.batch *= 8
    assert_calls_match(maker, random_lstm(maker, is_sequence))


@pytest.mark.parametrize("seed", range(6))
def test_svdf(seed):
    maker = Maker("integer", seed)
    maker.batch *= 8
    assert_calls_match(maker, random_svdf(maker))
