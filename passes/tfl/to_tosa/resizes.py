"""Resizes: TOSA's own where it samples as LiteRT does, and else gathers of LiteRT's pixels."""

import math
from collections.abc import Sequence
from functools import reduce
from typing import Literal, NamedTuple

import numpy as np
from xdsl.dialects.builtin import f16, f32, i8, i16, i32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core import Array, element_of, is_float
from edgeir.dialects.tfl.kernels.resize import FRACTION_BITS, ResizedAxis, resized_axes
from edgeir.passes import pattern
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.to_tosa.build import cast, const, widened
from edgeir.passes.tfl.to_tosa.fixed_point import (
    rescale,
    rounding_shift_right,
    shifted_left,
    shifted_right,
)
from edgeir.passes.tfl.to_tosa.indexing import gathered
from edgeir.passes.tfl.to_tosa.steps import kernel_of
from edgeir.passes.tfl.to_tosa.type_conversion import converted, is_unsigned

_Resize = tfl.ResizeBilinearOp | tfl.ResizeNearestNeighborOp
_Neighbors = list[tuple[Array, Array]]
_ONE = 1 << FRACTION_BITS
_POSITION_TOLERANCE = 2.0**-18
"""How far, in pixels, a sample may lie from LiteRT's, whose positions are rounded to floats."""


class _Grid(NamedTuple):
    """New pixel i lies at (start + i * step) / unit among the old ones."""

    axis: ResizedAxis
    start: int
    step: int
    unit: int

    @property
    def positions(self) -> Array:
        return (self.start + np.arange(self.axis.new) * self.step) / self.unit

    @property
    def border(self) -> int:
        return self.start + (self.axis.new - 1) * self.step - (self.axis.old - 1) * self.unit

    @property
    def is_legal(self) -> bool:
        """Whether a `resize` at level 8K takes it."""
        return (
            max(self.axis.old, self.axis.new) < 16384
            and self.unit <= 256 * self.step
            and not tosa.ResizeOp.objection_to_axis(self.unit, self.step, self.start, self.border)
        )


def _axes(op: _Resize) -> list[ResizedAxis]:
    return resized_axes(op, static_dims(op.input)[1:3], static_dims(op.output)[1:3])


def _exact_grid(axis: ResizedAxis, *, less_half: bool) -> _Grid:
    old, new = axis.ratio
    parts = old * axis.half_pixel_centers - new * less_half, 2 * old, 2 * new
    return _Grid(axis, *(part // math.gcd(*parts) for part in parts))


def _resized(
    x: SSAValue, grids: Sequence[_Grid], mode: Literal["NEAREST_NEIGHBOR", "BILINEAR"]
) -> SSAValue:
    scale = [entry for grid in grids for entry in (grid.unit, grid.step)]
    return tosa.resize(x, scale, [g.start for g in grids], [g.border for g in grids], mode=mode)


def _taken(x: SSAValue, axis: int, indices: Array) -> SSAValue:
    return gathered(x, axis, const(indices, i32))


@pattern
def lower_resize_nearest_neighbor(op: tfl.ResizeNearestNeighborOp) -> SSAValue:
    """resize_nearest_neighbor  =>  resize, or a gather of rows and one of columns"""
    x, axes = converted(op.input), _axes(op)
    element = element_of(x)
    # TOSA rounds a position, so one that LiteRT rounds down starts half a pixel earlier.
    grids = [_exact_grid(axis, less_half=not axis.align_corners) for axis in axes]

    def picks_alike(grid: _Grid) -> bool:
        picked = np.floor(grid.positions + 0.5).clip(0, grid.axis.old - 1)
        return grid.is_legal and np.array_equal(picked, grid.axis.nearest())

    if element in (i8, i16, f16, f32) and all(map(picks_alike, grids)):
        return _resized(x, grids, "NEAREST_NEIGHBOR")
    return _taken(_taken(x, 1, axes[0].nearest()), 2, axes[1].nearest())


def _weighted(x: SSAValue, axis: int, neighbors: _Neighbors) -> list[SSAValue]:
    """The pixels before and after each new one along an axis, times their weights."""
    return [
        tosa.mul(_taken(x, axis, indices), weights.reshape(-1, *[1] * (3 - axis)))
        for indices, weights in neighbors
    ]


def _float_interpolation(x: SSAValue, axes: Sequence[ResizedAxis]) -> SSAValue:
    """The very products and sums of LiteRT, in its order."""
    rows = [_weighted(row, 2, axes[1].neighbors()) for row in _weighted(x, 1, axes[0].neighbors())]
    return reduce(tosa.add, (row[column] for column in (0, 1) for row in rows))


def _integer_neighbors(axis: ResizedAxis) -> _Neighbors:
    """At an edge both are one pixel, and LiteRT's weights, which add up to 1, may be large."""
    (before, _), (after, fractions) = axis.fixed_point_neighbors()
    fractions = np.where(before == after, 0, fractions)
    return [(before, _ONE - fractions), (after, fractions)]


def _integer_interpolation(x: SSAValue, axes: Sequence[ResizedAxis]) -> SSAValue:
    def along(x: SSAValue, axis: int) -> SSAValue:
        return tosa.add(*_weighted(x, axis, _integer_neighbors(axes[axis - 1])))

    rows = along(cast(x, i32), 1)
    if element_of(x) == i8:
        return rounding_shift_right(along(rows, 2), 2 * FRACTION_BITS)
    # Sums of 16-bit pixels need 36 bits. Of the lowest 10, it only matters whether any is set.
    mask = _ONE - 1
    high, low = along(shifted_right(rows, FRACTION_BITS), 2), along(tosa.bitwise_and(rows, mask), 2)
    high = tosa.add(high, shifted_right(low, FRACTION_BITS))
    any_set = tosa.minimum(tosa.bitwise_and(low, mask), 1)
    return rounding_shift_right(tosa.add(shifted_left(high, 1), any_set), FRACTION_BITS + 1)


@pattern
def lower_resize_bilinear(op: tfl.ResizeBilinearOp) -> SSAValue:
    """resize_bilinear  =>  resize, or a weighted sum of gathered rows and columns"""
    kernel_of(op)
    x, axes = converted(op.input), _axes(op)
    element = element_of(x)
    if is_unsigned(op.input):
        sums = _float_interpolation(cast(widened(op.input), f32), axes)
        return cast(cast(tosa.floor(tosa.add(sums, 0.5)), i32), element)
    if is_float(element):
        grids = [_exact_grid(axis, less_half=axis.half_pixel_centers) for axis in axes]
        if all(grid.is_legal and _drift(grid) <= _POSITION_TOLERANCE for grid in grids):
            return _resized(x, grids, "BILINEAR")
        return cast(_float_interpolation(cast(x, f32), axes), element)
    grids = [_Grid(axis, *axis.fixed_point_grid(), _ONE) for axis in axes]
    if element == i8 and all(grid.is_legal for grid in grids):
        # The multiplier's last bit takes ties away from zero.
        by = (1 << 30) + 1, 1 - 2 * FRACTION_BITS
        return rescale(_resized(x, grids, "BILINEAR"), by, element, rounds_twice=False)
    return cast(_integer_interpolation(x, axes), element)


def _drift(grid: _Grid) -> float:
    rounded = grid.axis.centers() - 0.5 * grid.axis.half_pixel_centers
    return float(np.abs(grid.positions - rounded).max())


PATTERNS = (lower_resize_nearest_neighbor, lower_resize_bilinear)
