"""The way from TVM, on real models.

Each model goes through TVM's TFLite front end, `from_tvm` and the lowering, and must give on LiteRT
what the original gives.
"""

import numpy as np
import pytest
import tflite
from tvm.relax.frontend.tflite import from_tflite

from edgeir.dialects.core.evaluation.inputs import random_inputs
from edgeir.dialects.core.symbols import entry_function
from edgeir.dialects.relax import from_tvm
from edgeir.passes import run_pipeline
from edgeir.tools.files import load
from support import litert
from support.ir import op_names, to_tflite

TOLERANCE = 1e-6
MODELS = ["mnist_conv_float", "mobilenet_v1_224_float"]


@pytest.mark.models(*MODELS)
def test_lowering_keeps_the_results(path):
    model, original = path.read_bytes(), load(path)
    module = from_tvm(from_tflite(tflite.Model.GetRootAsModel(model, 0)))
    run_pipeline(module, "relax-dedupe-struct-info,relax-to-tfl,tfl-optimize")
    inputs = random_inputs(entry_function(original), default_sizes=True)
    (got,), (right,) = (litert.run(each, *inputs) for each in (to_tflite(module), model))
    np.testing.assert_allclose(got, right, rtol=0, atol=TOLERANCE, equal_nan=False, strict=True)
    count, before = len(op_names(module)), len(op_names(original))
    assert count <= before, f"its {before} operators have become {count}"
