"""From the options of an op to the window that slides over its input."""

from collections.abc import Callable
from functools import lru_cache

from edgeir.dialects.core.kernels.window import Window, WindowAxis
from edgeir.dialects.tfl.ops.window import WindowOp

Sizes = tuple[int, ...]


def window_of(op: WindowOp) -> Callable[[Sizes, Sizes], Window]:
    """The function that gives the window of these sizes, over spatial axes of these lengths."""
    strides, dilations, is_padded = op.strides, op.dilations, op.option("padding") == "SAME"

    @lru_cache(maxsize=1)
    def window(sizes: Sizes, lengths: Sizes) -> Window:
        if not len(sizes) == len(lengths) == len(strides):
            raise ValueError(f"it needs tensors of rank {len(strides) + 2}")
        axes = list(map(WindowAxis, sizes, strides, dilations))
        return list(map(WindowAxis.padded_to_cover, axes, lengths)) if is_padded else axes

    return window
