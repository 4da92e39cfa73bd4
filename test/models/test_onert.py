""".circle export on real models.

Each model is written as .circle and run on onert, and must give what LiteRT gives for the original.
"""

import numpy as np
import pytest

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


@pytest.mark.models(*MODELS)
def test_onert_gives_what_litert_gives(path):
    assert onert.IS_INSTALLED, "the extra 'dev' has onert on Linux, up to Python 3.12"
    module = load(path)
    inputs = random_inputs(entry_function(module), default_sizes=True)
    expected = litert.run(path.read_bytes(), *inputs)
    for got, right in zip(onert.run(to_circle(module), *inputs), expected, strict=True):
        # onert drops a batch of one after FULLY_CONNECTED, also in the original file.
        got, right = got.squeeze(), right.squeeze()
        np.testing.assert_allclose(got, right, rtol=0, atol=TOLERANCE, equal_nan=False, strict=True)
