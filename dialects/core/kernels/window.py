"""A window that slides over an array whose axes are the batch, the spatial ones, the channels."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import as_strided

from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.shapes import check_size


@dataclass(frozen=True)
class WindowAxis:
    """How a window moves along one spatial axis."""

    size: int
    stride: int = 1
    dilation: int = 1
    before: int = 0
    """The padding at the start of the axis."""
    after: int = 0

    def __post_init__(self) -> None:
        if min(self.size, self.stride, self.dilation) < 1:
            raise ValueError("a window's size, stride and dilation must be positive")

    @property
    def span(self) -> int:
        return (self.size - 1) * self.dilation + 1

    def positions(self, length: int) -> int:
        """The number of positions of the window, once an axis of this length is padded."""
        return max((self.before + length + self.after - self.span) // self.stride + 1, 0)

    def length_covered_by(self, count: int) -> int:
        """The inverse of `positions`: the length, without its padding, that so many cover."""
        return (count - 1) * self.stride + self.span - self.before - self.after

    def padded_to_cover(self, length: int) -> "WindowAxis":
        """This axis with "same" padding: one position for each stride. An odd element goes last."""
        last_stop = (length - 1) // self.stride * self.stride
        total = max(last_stop + self.span - length, 0)
        return WindowAxis(self.size, self.stride, self.dilation, total // 2, total - total // 2)


Window = Sequence[WindowAxis]


def spatial(x: Array, window: Window) -> Iterable[tuple[WindowAxis, int]]:
    """Each axis of the window, with the array's length along it."""
    if x.ndim != len(window) + 2:
        raise ValueError(f"a window of rank {len(window)} does not fit the shape {list(x.shape)}")
    return zip(window, x.shape[1:-1], strict=True)


def patches(x: Array, window: Window, fill: float = 0) -> Array:
    """What the window sees, as a view with the axes (batch, *positions, *window, channels)."""
    sizes = [axis.positions(length) for axis, length in spatial(x, window)]
    x = _padded(x, window, fill)
    steps = list(zip(window, x.strides[1:-1], strict=True))
    shape = (len(x), *sizes, *(axis.size for axis in window), x.shape[-1])
    between_stops = (step * axis.stride for axis, step in steps)
    within_window = (step * axis.dilation for axis, step in steps)
    strides = (x.strides[0], *between_stops, *within_window, x.strides[-1])
    return as_strided(x, shape, strides, writeable=False)


def _padded(x: Array, window: Window, fill: float) -> Array:
    if not any(axis.before or axis.after for axis in window):
        return x
    # np.pad takes longer to set up than a small layer takes to run.
    lengths = (axis.before + length + axis.after for axis, length in spatial(x, window))
    check_size([shape := (len(x), *lengths, x.shape[-1])], [x.shape])
    padded = np.full(shape, fill, x.dtype)
    padded[:, *(slice(axis.before, axis.before + n) for axis, n in spatial(x, window))] = x
    return padded
