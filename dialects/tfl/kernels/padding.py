"""Kernels that add elements around or between those of a tensor."""

from collections.abc import Sequence

import numpy as np

from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.evaluation import Execute, kernel
from edgeir.dialects.tfl.kernels.constants import zero_of
from edgeir.dialects.tfl.kernels.slicing import view
from edgeir.dialects.tfl.kernels.specialization import result_shape, specialized
from edgeir.dialects.tfl.ops.padding import DilateOp, MirrorPadOp, PadOp, PadV2Op


def padded(x: Array, widths: Sequence[Sequence[int]], filler: Array) -> Array:
    """Pad an array. `np.pad` is slow on small arrays and takes neither scalars nor strings."""
    axes = list(zip(x.shape, widths, strict=True))
    result = np.full([size + sum(pad) for size, pad in axes], filler.reshape(()), x.dtype)
    view(result, (slice(before, before + size) for size, (before, _) in axes))[...] = x
    return result


@kernel
@specialized("padding")
def pad(op: PadOp | PadV2Op) -> Execute:
    zero = zero_of(op.output)
    return lambda x, padding, filler=zero: padded(x, padding.tolist(), filler)


@kernel
@specialized("padding")
def mirror_pad(op: MirrorPadOp) -> Execute:
    mode = op.option("mode").lower()
    return lambda x, padding: np.pad(x, padding, mode) if x.ndim else x


@kernel
@specialized("dilations")
def dilate(op: DilateOp) -> Execute:
    shape = result_shape(op)

    def execute(x: Array, dilations: Array, filler: Array) -> Array:
        result = np.full(shape, filler.reshape(()), x.dtype)
        view(result, (slice(None, None, step) for step in dilations))[...] = x
        return result

    return execute
