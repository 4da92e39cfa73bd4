"""Ops that reduce a sliding window."""

from math import prod

import numpy as np

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, Unsupported, kernel
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.kernels.pooling import average_pool, max_pool, reduce_windows
from edgeir.dialects.core.kernels.window import Window, WindowAxis
from edgeir.dialects.tfl.kernels.common import fused_activation, window_of
from edgeir.dialects.tfl.kernels.encoding import FLOATS, REALS, require_plain


def _l2_pool(x: Array, window: Window) -> Array:
    return np.sqrt(average_pool(x * x, window))


_POOLS = {tfl.AveragePool2DOp: average_pool, tfl.MaxPool2DOp: max_pool, tfl.L2Pool2DOp: _l2_pool}
_REDUCTIONS: dict[str, np.ufunc] = {
    "ADD": np.add,
    "MUL": np.multiply,
    "MINIMUM": np.minimum,
    "MAXIMUM": np.maximum,
    "ALL": np.logical_and,
    "ANY": np.logical_or,
}


@kernel
def pool(op: tfl.AveragePool2DOp | tfl.MaxPool2DOp | tfl.L2Pool2DOp) -> Execute:
    kinds = FLOATS if isinstance(op, tfl.L2Pool2DOp) else REALS
    if (dtype := dtype_of_value(op.input)).kind not in kinds:
        raise Unsupported(f"an input of {dtype}")
    reduce, sizes = _POOLS[type(op)], op.window
    window, activate = window_of(op), fused_activation(op)
    return lambda x: activate(reduce(x, window(sizes, x.shape[1:-1])))


@kernel
def reduce_window(op: tfl.ReduceWindowOp) -> Execute:
    if (function := _REDUCTIONS.get(name := op.option("reduce_function"))) is None:
        raise Unsupported(f"the function {name}")

    def execute(x: Array, initial: Array, *vectors: Array) -> Array:
        if any(vector.shape != (x.ndim,) for vector in vectors):
            raise ValueError(f"it needs a size, a stride and a dilation for each of {x.ndim} axes")
        window = [WindowAxis(*axis) for axis in np.transpose(vectors).tolist()]
        data = x.astype(bool) if name in ("ALL", "ANY") else x
        result = reduce_windows(function, data[None, ..., None], window, initial.item())
        return result[0, ..., 0].astype(x.dtype, copy=False)

    return execute


@kernel
def local_response_normalization(op: tfl.LocalResponseNormalizationOp) -> Execute:
    require_plain(op, FLOATS)
    radius, bias, alpha, beta = map(op.option, ("radius", "bias", "alpha", "beta"))

    def execute(x: Array) -> Array:
        # As the op is defined. LiteRT's reference kernel alone stops short of channel `c + radius`.
        reach = min(radius, x.shape[-1])
        window = [WindowAxis(2 * reach + 1, before=reach, after=reach)] if reach >= 0 else None
        squares = (x * x).reshape(prod(x.shape[:-1]), x.shape[-1], 1)
        sums = reduce_windows(np.add, squares, window, 0).reshape(x.shape) if window else 0
        result: Array = x * (bias + alpha * sums) ** -beta
        return result

    return execute
