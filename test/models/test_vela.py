"""Compares our offloading with Vela's on real models: `python test/vela_models.py FOLDER`.

What we offload must be a subset of what Vela does. From the MLPerf int8 models and PyTorch's
MobileNet v2, we must offload every convolution.
"""

import sys
from fnmatch import fnmatch

from edgeir.dialects.tfl.ops.convolution import ConvolutionOp
from support.folders import check_folder
from support.ir import from_tflite
from support.vela import left_by_vela, placement, with_unique_names

WITH_EVERY_CONVOLUTION = ("mlperf_*_int8", "mobilenet_v2_from_pytorch_int8")


def faults_in(path):
    model = with_unique_names(from_tflite(path.read_bytes()))
    offloaded, left = placement(model)
    if any(fnmatch(path.stem, pattern) for pattern in WITH_EVERY_CONVOLUTION):
        convolutions = (name for name, op in left.items() if isinstance(op, ConvolutionOp))
        yield from (f"the convolution '{name}' stays on the CPU" for name in convolutions)
    if offloaded:
        theirs = left_by_vela(model)
        counts = f"{len(left)} on the CPU, where Vela leaves {len(theirs)}"
        print(f"{path.name}: {len(offloaded)} tensors on the NPU; {counts}", flush=True)
        yield from (f"Vela does not offload '{name}'" for name in offloaded if name in theirs)


if __name__ == "__main__":
    sys.exit(check_folder(faults_in, *sys.argv[1:], pattern="*int8*.tflite"))
