"""Our offloading against Vela's, on real models.

What we offload must be a subset of what Vela does. From the MLPerf int8 models and PyTorch's
MobileNet v2, we must offload every convolution.
"""

from fnmatch import fnmatch

import pytest

from edgeir.dialects.tfl.ops.convolution import ConvolutionOp
from support.ir import from_tflite
from support.vela import left_by_vela, placement, with_unique_names

WITH_EVERY_CONVOLUTION = ("mlperf_*_int8", "mobilenet_v2_from_pytorch_int8")


@pytest.mark.models("*int8*", *WITH_EVERY_CONVOLUTION)
def test_vela_offloads_all_that_we_do(path):
    model = with_unique_names(from_tflite(path.read_bytes()))
    offloaded, left = placement(model)
    if any(fnmatch(path.stem, pattern) for pattern in WITH_EVERY_CONVOLUTION):
        assert [name for name, op in left.items() if isinstance(op, ConvolutionOp)] == []
    if not offloaded:
        pytest.skip("nothing is offloaded")
    theirs = left_by_vela(model)
    assert [name for name in offloaded if name in theirs] == []
