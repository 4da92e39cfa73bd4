"""What convolutions and pools share: a window that slides over the spatial axes."""

from abc import ABC
from collections.abc import Sequence

from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.constraints import POSITIVE_I32
from edgeir.dialects.core.interfaces import AxisMap, axes_in_order
from edgeir.dialects.core.shapes import Dim, Dims
from edgeir.dialects.tfl.ops.base import PADDING, HasActivation
from edgeir.dialects.tfl.ops.rules import SingleResultOp


def window_count(size: Dim, window: Dim, stride: Dim, dilation: Dim, padding: str) -> Dim:
    """The number of positions of a window along one axis."""
    if size is None or stride is None:
        return None
    if padding == "SAME":
        return -(-size // stride)
    if window is None or dilation is None:
        return None
    span = (window - 1) * dilation + 1
    # Kernels round towards zero, so a window that is a little too large gives an empty result.
    if span >= size + 2 * stride:
        raise VerifyException(f"has a window that spans {span}, on an axis of size {size}")
    return max((size - span) // stride + 1, 0)


class WindowOp(SingleResultOp, HasActivation, ABC):
    """An op with a sliding window. Its tensors have the batch first and the channels last."""

    padding = PADDING.required()
    stride_h = POSITIVE_I32.default(1)
    stride_w = POSITIVE_I32.default(1)

    @property
    def strides(self) -> tuple[int, ...]:
        """One number for each spatial axis, in the tensor's order."""
        return (self.option("stride_h"), self.option("stride_w"))

    @property
    def dilations(self) -> tuple[int, ...]:
        """One number for each spatial axis, in the tensor's order."""
        return (1, 1)

    def window_counts(self, sizes: Sequence[Dim], window: Sequence[Dim]) -> Dims:
        axes = zip(sizes, window, self.strides, self.dilations, strict=True)
        return tuple(window_count(*axis, self.option("padding")) for axis in axes)

    def axis_map(self) -> AxisMap:
        return AxisMap(axes_in_order(1))
