"""The pipeline `tosa` refuses a random graph, or gives valid TOSA with LiteRT's results."""

import numpy as np
import pytest

from edgeir.dialects.core import DiagnosticError
from edgeir.passes import random_graph, run_pipeline
from support import litert, mlir_opt, tosa_tools
from support.compare import assert_same, random_array
from support.ir import from_tflite, to_tflite
from support.tensors import seeded

pytestmark = [
    tosa_tools.needs_reference_model,
    mlir_opt.needs_mlir_opt,
    litert.needs_current_kernels,
]

LATER_SEEDS = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 40)]
KNOWN_CAUSES = "it is hybrid", "its sum may exceed 32 bits"


@pytest.mark.parametrize("seed", [*range(3), *LATER_SEEDS])
def test_random_graph(seed):
    model, rng = to_tflite(random_graph(seed)), seeded(seed)
    module = from_tflite(model)
    try:
        run_pipeline(module, "tosa{default-sizes}")
    except DiagnosticError as refusal:
        reasons = [each.message for each in refusal.diagnostics]
    else:
        reasons = []
    if reasons:
        assert all(any(cause in reason for cause in KNOWN_CAUSES) for reason in reasons), reasons
        return
    tosa_tools.validate(module)
    details = litert.load(model).get_input_details()
    inputs = [random_array(rng, each["shape"], np.dtype(each["dtype"])) for each in details]
    expected = litert.run(model, *inputs)
    for got, right in zip(tosa_tools.run(module, *inputs), expected, strict=True):
        is_unsigned = right.dtype.kind == "u"
        assert_same(
            got.view(right.dtype) if is_unsigned else got.astype(right.dtype), right, tolerance=2e-4
        )
