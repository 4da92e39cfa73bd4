"""Feature maps: tensors with a batch, a height, a width and channels, in one of two layouts."""

from typing import NamedTuple

import numpy as np
from xdsl.ir import SSAValue
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import Array, Dims, dtype_of, element_of, layouts
from edgeir.dialects.core.shapes import Dim, format_shape
from edgeir.dialects.ethosu.base import check, dims_of

NHWC, BRICKS = "NHWC", "NHCWB16"
_SPELLINGS = {NHWC: NHWC, BRICKS: layouts.NHCWB16}


class FeatureShape(NamedTuple):
    """The sizes of a feature map, whatever its layout."""

    batch: Dim
    height: int
    width: int
    channels: int

    @staticmethod
    def of(
        value: SSAValue, what: str, layout: str = NHWC, channels: int | None = None
    ) -> "FeatureShape":
        """Bricks do not tell how many of their channels are in use, so that has to be given."""
        stored = dims_of(value, what)
        try:
            batch, *sizes = layouts.convert_shape(stored, _SPELLINGS[layout], NHWC)
        except layouts.LayoutError:
            raise VerifyException(
                f"needs {what} in {layout}, but it has the shape {format_shape(stored)}"
            ) from None
        check(batch in (1, None), f"needs a batch of 1, but {what} has {batch}")
        check(channels or layout == NHWC, f"needs the number of channels in the bricks of {what}")
        height, width, room = (size or 0 for size in sizes)
        shape = FeatureShape(batch, height, width, channels or room)
        check(
            shape.stored_as(layout) == stored,
            f"cannot find {channels} channels in {what}, of the shape {format_shape(stored)}",
        )
        return shape

    def stored_as(self, layout: str) -> Dims:
        return layouts.convert_shape(self, NHWC, _SPELLINGS[layout])


def to_nhwc(stored: Array, layout: str, channels: int) -> Array:
    return layouts.convert_array(stored, _SPELLINGS[layout], NHWC)[..., :channels]


def from_nhwc(array: Array, layout: str) -> Array:
    """The lanes of the last brick that no channel needs are 0."""
    return np.ascontiguousarray(layouts.convert_array(array, NHWC, _SPELLINGS[layout]))


def check_storable(number: int, what: str, value: SSAValue) -> None:
    limits = np.iinfo(dtype_of(element_of(value)))
    check(
        limits.min <= number <= limits.max,
        f"needs '{what}' from {limits.min} to {limits.max}, but it is {number}",
    )
