"""Checks .circle export on real models: `python test/onert_models.py FOLDER`.

Each model is written as .circle and run on onert, and must give what LiteRT gives for the original.
"""

import argparse
import sys
from pathlib import Path

import numpy as np

from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.evaluation.inputs import random_inputs
from edgeir.dialects.core.symbols import entry_function
from edgeir.tools.files import load
from support import litert, onert
from support.ir import to_circle

TOLERANCE = 1e-5
# onert lacks operators or types that most other models use.
MODELS = [
    "constant_output",
    "dtln_stage1_float",
    "hello_world_float",
    "mlperf_resnet_float",
    "mnist_conv_float",
    "mobilenet_v1_224_float",
    "padv2_max_pool",
    "rotary_embedding",
    "shared_buffers_signatures",
    "text_classifier_zip",
    "transformer_feed_forward",
    "two_signatures",
    "zero_size_constant",
]


def largest_difference(path):
    module = load(path)
    inputs = random_inputs(entry_function(module), default_sizes=True)
    expected = litert.run(path.read_bytes(), *inputs)
    differences = []
    for got, right in zip(onert.run(to_circle(module), *inputs), expected, strict=True):
        # onert drops a batch of one after FULLY_CONNECTED, also in the original file.
        got, right = got.squeeze(), right.squeeze()
        np.testing.assert_allclose(got, right, rtol=0, atol=TOLERANCE, equal_nan=False, strict=True)
        differences.append(np.abs(got.astype(float) - right).max(initial=0))
    return max(differences)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the .tflite files are")
    folder = parser.parse_args().folder
    if not onert.IS_INSTALLED:
        sys.exit("onert is not installed; the extra 'dev' has it on Linux, up to Python 3.12")
    failures = 0
    for name in MODELS:
        try:
            print(f"ok    {name}: off by {largest_difference(folder / f'{name}.tflite'):.1e}")
        except (AssertionError, DiagnosticError, RuntimeError, ValueError) as fault:
            failures += 1
            print(f"FAIL  {name}: {fault}")
    sys.exit(f"{failures} of {len(MODELS)} models failed" if failures else 0)


if __name__ == "__main__":
    main()
