"""Sampling an image at a new height and width."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import iadd

import numpy as np

from edgeir.dialects.core.elements import Array, dtype_of_value
from edgeir.dialects.core.evaluation import Execute, Unsupported, kernel
from edgeir.dialects.core.kernels.fixed_point import round_half_away, rounding_shift_right
from edgeir.dialects.core.shapes import check_size
from edgeir.dialects.tfl.ops.resize import ResizeBilinearOp, ResizeNearestNeighborOp, ResizeOp

FRACTION_BITS = 10
_ONE = 1 << FRACTION_BITS


@dataclass(frozen=True)
class ResizedAxis:
    """Where the new pixels lie among the old ones."""

    old: int
    new: int
    align_corners: bool
    half_pixel_centers: bool

    @property
    def ratio(self) -> tuple[int, int]:
        if self.align_corners and self.new > 1:
            return self.old - 1, self.new - 1
        return self.old, self.new

    def centers(self) -> Array:
        old, new = self.ratio
        pixels = np.arange(self.new, dtype=np.float32) + 0.5 * self.half_pixel_centers
        return pixels * (np.float32(old) / np.float32(new))

    def nearest(self) -> Array:
        pixels = (round_half_away if self.align_corners else np.floor)(self.centers())
        return self._index(pixels)

    def neighbors(self) -> list[tuple[Array, Array]]:
        """The pixels before the new ones and those after them, each with their weights."""
        positions = self.centers() - 0.5 * self.half_pixel_centers
        before, after = self._index(np.floor(positions)), self._index(np.ceil(positions))
        fractions = positions - before.astype(np.float32)
        return [(before, 1 - fractions), (after, fractions)]

    def fixed_point_grid(self) -> tuple[int, int]:
        """The position of the first new pixel, and the step to each next one."""
        old, new = self.ratio
        step = (_ONE * old + new // 2) // new
        return (step // 2 - _ONE // 2) * self.half_pixel_centers, step

    def fixed_point_neighbors(self) -> list[tuple[Array, Array]]:
        start, step = self.fixed_point_grid()
        positions = start + np.arange(self.new) * step
        before, after = self._index(positions // _ONE), self._index(-(-positions // _ONE))
        fractions = positions - before * _ONE
        return [(before, _ONE - fractions), (after, fractions)]

    def _index(self, pixels: Array) -> Array:
        return pixels.astype(np.intp).clip(0, self.old - 1)


def resized_axes(op: ResizeOp, old: Sequence[int], new: Sequence[int]) -> list[ResizedAxis]:
    flags = op.option("align_corners"), op.option("half_pixel_centers")
    return [ResizedAxis(*sizes, *flags) for sizes in zip(old, new, strict=True)]


def _axes(op: ResizeOp, x: Array, size: Array) -> list[ResizedAxis]:
    if x.ndim != 4 or size.shape != (2,) or min(*size, *x.shape[1:3]) < 1:
        raise ValueError(f"the shape {list(x.shape)} cannot be resized to {size.tolist()}")
    check_size([(len(x), *size.tolist(), x.shape[3])], [x.shape])
    return resized_axes(op, x.shape[1:3], size.tolist())


@kernel
def resize_nearest_neighbor(op: ResizeNearestNeighborOp) -> Execute:
    def execute(x: Array, size: Array) -> Array:
        height, width = _axes(op, x, size)
        return x.take(height.nearest(), 1).take(width.nearest(), 2)

    return execute


@kernel
def resize_bilinear(op: ResizeBilinearOp) -> Execute:
    dtype = dtype_of_value(op.input)
    if dtype.kind != "f" and dtype not in (np.uint8, np.int8, np.int16):
        raise Unsupported(f"an input of {dtype}")

    def execute(x: Array, size: Array) -> Array:
        axes = _axes(op, x, size)
        if dtype.kind == "i":
            sums = _interpolate(x, *(axis.fixed_point_neighbors() for axis in axes))
            return rounding_shift_right(sums, 2 * FRACTION_BITS).astype(dtype)
        sums = _interpolate(x, *(axis.neighbors() for axis in axes))
        return (sums + 0.5 if dtype.kind == "u" else sums).astype(dtype, copy=False)

    return execute


def _interpolate(
    x: Array, rows: list[tuple[Array, Array]], columns: list[tuple[Array, Array]]
) -> Array:
    """The weighted sum of four neighbours, in LiteRT's order, which decides how floats round."""
    weighted_rows = [x.take(index, 1) * weights[:, None, None] for index, weights in rows]
    terms = (
        row.take(index, 2) * weights[:, None] for index, weights in columns for row in weighted_rows
    )
    sums: Array = reduce(iadd, terms)
    return sums
