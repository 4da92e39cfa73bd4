"""Convolutions and pooling: the ops that slide a window over a feature map."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import prod
from operator import add, le

import numpy as np
from xdsl.dialects.builtin import i32
from xdsl.irdl import irdl_op_definition, operand_def

from edgeir.dialects.core import I32, TENSOR, constant_array, one_of, shape_of, static_shape
from edgeir.dialects.core.journal import leave_values
from edgeir.dialects.core.kernels.window import Window, WindowAxis
from edgeir.dialects.core.ops import InferredElement
from edgeir.dialects.core.shapes import format_shape
from edgeir.dialects.ethosu import scale_bias
from edgeir.dialects.ethosu.base import BYTES, INTEGERS, NARROW, check, check_storage
from edgeir.dialects.ethosu.compute import BrickOp, Storages
from edgeir.dialects.ethosu.feature_maps import FeatureShape, check_storable
from edgeir.dialects.ethosu.properties import NO_PADDING, PADDING, PAIR

_MAX_WEIGHT_SUM = 127 * 65_536


def _check_at_most(what: str, values: Sequence[int], limits: Sequence[int]) -> None:
    check(
        all(map(le, values, limits)),
        f"needs {what} of at most {list(limits)}, but has {list(values)}",
    )


class WindowOp(BrickOp, ABC):
    """The input is upscaled, then padded at the top, left, bottom and right."""

    strides = PAIR.implied((1, 1))
    padding = PADDING.implied(NO_PADDING)
    upscale = one_of("NONE", "NEAREST", "ZEROS").implied("NONE")

    @property
    def upscale_factor(self) -> int:
        return 1 if self.option("upscale") == "NONE" else 2

    @property
    def upscale_fill(self) -> int | None:
        """The value of the pixels that upscaling adds; None if they are copies."""
        return self.option("ifm_zero_point") if self.option("upscale") == "ZEROS" else None

    @abstractmethod
    def window(self) -> Window: ...

    def _window(self, sizes: Sequence[int], dilation: Sequence[int] = (1, 1)) -> Window:
        padding = self.option("padding")
        return list(
            map(WindowAxis, sizes, self.option("strides"), dilation, padding[:2], padding[2:])
        )

    def _windowed(self, channels: int) -> FeatureShape:
        _check_at_most("strides", self.option("strides"), (3, 3))
        batch, height, width, _ = self.input_shape()
        rows, columns = self.window()
        factor = self.upscale_factor
        shape = FeatureShape(
            batch, rows.positions(height * factor), columns.positions(width * factor), channels
        )
        check(shape.height and shape.width, "has a window that is larger than its padded input")
        return shape


class ConvolutionOp(WindowOp, ABC):
    """Padding stands for the input's zero point. The rows of `scale_bias` do the rescaling."""

    ifm = operand_def(TENSOR)
    weight = operand_def(TENSOR)
    scale_bias = operand_def(TENSOR)

    weight_zero_point = I32.implied(0)
    dilation = PAIR.implied((1, 1))

    @property
    def weight_shape(self) -> tuple[int, ...]:
        shape = static_shape(shape_of(self.weight)) or ()
        check(len(shape) == 4 and all(shape), "needs 'weight' to have four static, positive sizes")
        return shape

    @abstractmethod
    def fits(self, channels: int) -> bool:
        """Whether the weights are for an input with this many channels."""

    def window(self) -> Window:
        return self._window(self.weight_shape[1:3], self.option("dilation"))

    def output_shape(self) -> FeatureShape:
        channels = self.input_shape().channels
        check(
            self.fits(channels),
            f"cannot apply weights of {list(self.weight_shape)} to {channels} channels",
        )
        _check_at_most("a dilation", self.option("dilation"), (2, 2))
        _check_at_most("padding", self.option("padding"), (31, 31, 32, 32))
        height, width = (axis.span for axis in self.window())
        _check_at_most("a dilated kernel's height and area", (height, height * width), (64, 4096))
        return self._windowed(self.weight_shape[0])

    def verify_(self) -> None:
        super().verify_()
        check_storage(self.weight, "'weight'", BYTES)
        check_storage(self.scale_bias, "'scale_bias'", ["ui8"])
        zero_point = self.option("weight_zero_point")
        check_storable(zero_point, "weight_zero_point", self.weight)
        rows, wanted = shape_of(self.scale_bias), (self.weight_shape[0], scale_bias.ROW_BYTES)
        check(
            rows == wanted,
            f"needs 'scale_bias' of the shape {list(wanted)}, but it has {format_shape(rows)}",
        )
        can_be_heavy = prod(self.weight_shape[1:]) * 255 > _MAX_WEIGHT_SUM
        if can_be_heavy and (weights := constant_array(self.weight)) is not None:
            leave_values()  # Ops that are alike have other weights, and cannot share this answer.
            heaviest = np.abs(weights.astype(np.int64) - zero_point).sum((1, 2, 3)).max()
            check(
                heaviest <= _MAX_WEIGHT_SUM,
                f"needs each channel's absolute weights to add up to at most {_MAX_WEIGHT_SUM}, "
                f"but has {heaviest}",
            )


@irdl_op_definition
class Conv2DOp(ConvolutionOp):
    """A convolution with weights of the shape (outputs, height, width, inputs)."""

    name = "ethosu.conv2d"

    def fits(self, channels: int) -> bool:
        return self.weight_shape[3] == channels


@irdl_op_definition
class DepthwiseConv2DOp(ConvolutionOp):
    """A convolution of each channel on its own, with weights of (channels, height, width, 1).

    It ignores `upscale`.
    """

    name = "ethosu.depthwise_conv2d"

    @property
    def upscale_factor(self) -> int:
        return 1

    def fits(self, channels: int) -> bool:
        return self.weight_shape[::3] == (channels, 1)

    def storages(self) -> Storages:
        return BYTES, INTEGERS


@irdl_op_definition
class PoolingOp(WindowOp):
    """The average or maximum of each window, or the sum of each pixel's channels.

    Padding takes no part. Nor does `border`: the part of the input that a `pad` has added.
    """

    name = "ethosu.pooling"

    pooling_type = one_of("AVG", "MAX", "SUM").required()
    pool_shape = PAIR.implied((1, 1))
    border = PADDING.implied(NO_PADDING)

    @property
    def is_sum(self) -> bool:
        return self.pooling_type.data == "SUM"

    def window(self) -> Window:
        return self._window(self.option("pool_shape"))

    def storages(self) -> Storages:
        return (INTEGERS, ("i32",)) if self.is_sum else (NARROW, None)

    def infer_element(self) -> InferredElement:
        element = super().infer_element()
        return InferredElement(i32) if self.is_sum else element

    def output_shape(self) -> FeatureShape:
        sizes, border = self.option("pool_shape"), self.option("border")
        widths = list(map(add, self.option("padding"), border))
        _check_at_most("a window", sizes, (1, 1) if self.is_sum else (256, 256))
        if self.pooling_type.data == "AVG" and any(widths):
            _check_at_most("padding", widths, (3, 3, 4, 4))
            _check_at_most("a padded window", sizes, (8, 8))
        _check_at_most("padding", widths, (127, 127, 128, 128))
        _, height, width, channels = self.input_shape()
        top, left, bottom, right = border
        has_inside = top + bottom < height and left + right < width
        check(
            has_inside and all(pad < sizes[side % 2] for side, pad in enumerate(widths)),
            "has a window that holds only padding",
        )
        check(self.upscale_factor == 1 or not any(border), "cannot upscale a border")
        return self._windowed(1 if self.is_sum else channels)
