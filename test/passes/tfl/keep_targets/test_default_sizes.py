"""A model with dynamic sizes gives the same results on Micro after `tfl-optimize`."""

from pathlib import Path

import numpy as np
import pytest

from edgeir.dialects.tfl.runtimes import Runtime
from edgeir.passes import run_pipeline
from support import ir


@pytest.mark.parametrize("pipeline", ["tfl-optimize", "tfl-optimize{target=micro}"])
def test_micro_computes_every_row(pipeline):
    pytest.importorskip("tflite_micro")
    module = ir.parse(Path(__file__).with_name("default_sizes.mlir").read_text())
    run_pipeline(module, pipeline)
    x = np.arange(6, dtype=np.float32).reshape(1, 3, 2) / 4
    [[result]] = Runtime("micro").run(ir.to_tflite(module), [[x]])
    np.testing.assert_allclose(result, 1 / (1 + np.exp(-np.tanh(x[0]))), rtol=1e-5)
