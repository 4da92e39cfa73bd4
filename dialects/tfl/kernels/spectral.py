"""The Fourier transform."""

import numpy as np

from edgeir.dialects.core.evaluation import Execute, kernel
from edgeir.dialects.tfl.kernels.specialization import specialized
from edgeir.dialects.tfl.ops.casting import RFFT2dOp


@kernel
@specialized("fft_length")
def rfft2d(op: RFFT2dOp) -> Execute:
    """LiteRT too works in double precision, and rounds once."""
    return lambda x, sizes: np.fft.rfft2(x.astype(np.float64), sizes.tolist()).astype(np.complex64)
