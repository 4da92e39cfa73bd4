"""Reductions over a sliding window. Channels come last, and padding takes no part."""

from typing import Any

import numpy as np

from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.kernels.window import Window, patches


def reduce_windows(function: np.ufunc, x: Array, window: Window, initial: Any) -> Array:
    """Fold each window, starting from `initial`, which also fills the padding."""
    axes = tuple(range(-len(window) - 1, -1))
    result: Array = function.reduce(patches(x, window, initial), axes, x.dtype, initial=initial)
    return result


def max_pool(x: Array, window: Window) -> Array:
    lowest = np.iinfo(x.dtype).min if x.dtype.kind in "iu" else -np.inf
    return reduce_windows(np.maximum, x, window, lowest)


def average_pool(x: Array, window: Window) -> Array:
    """For integers the mean is an `int64`, with ties rounded away from zero."""
    if is_integer := x.dtype.kind in "iu":
        x = x.astype(np.int64)
    sums = reduce_windows(np.add, x, window, 0)
    counts = reduce_windows(np.add, np.ones((1, *x.shape[1:-1], 1), x.dtype), window, 0)
    return np.sign(sums) * ((np.abs(sums) + counts // 2) // counts) if is_integer else sums / counts
