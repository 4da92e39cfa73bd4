"""Convolutions and pools: the ops that slide a window over a feature."""

from abc import ABC
from collections.abc import Sequence

from xdsl.irdl import irdl_op_definition, operand_def, result_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.constraints import one_of
from edgeir.dialects.core.kernels.window import Window, WindowAxis
from edgeir.dialects.core.shapes import Dim, Dims, Shape, merge_dim, product
from edgeir.dialects.loco.base import HEIGHT_AND_WIDTH, PADDING, FloatOp, LocoOp, dims_of
from edgeir.dialects.loco.domains import DEPTHWISE_FILTER, FEATURE, FILTER

_AXIS_NAMES = ("height", "width")
_DEPTHS = "the input channels of 'ifm' and 'ker'"


class WindowOp(LocoOp, ABC):
    """`pad` is top, bottom, left, right. The last window must end where the padding does."""

    ifm = operand_def(FEATURE)
    pad = PADDING.default((0, 0, 0, 0))
    stride = HEIGHT_AND_WIDTH.default((1, 1))
    output = result_def(FEATURE)

    def window_of(self, sizes: Sequence[int]) -> Window:
        """How a window of this height and width moves."""
        return [self._axis(index, size) for index, size in enumerate(sizes)]

    def _axis(self, index: int, size: int) -> WindowAxis:
        before, after = self.option("pad")[2 * index : 2 * index + 2]
        return WindowAxis(size, self.option("stride")[index], before=before, after=after)

    def result_length(self, length: int, axis: WindowAxis, name: str) -> int:
        padded = axis.before + length + axis.after
        if padded < axis.size:
            raise VerifyException(f"has a window of {axis.size} on a padded {name} of {padded}")
        if (padded - axis.size) % axis.stride:
            raise VerifyException(
                f"needs a window of {axis.size} with a stride of {axis.stride} "
                f"to cover the padded {name} of {padded} exactly"
            )
        return axis.positions(length)

    def result_shape(self, window: Sequence[Dim], channels: Dim) -> Dims:
        if 0 in window:
            raise VerifyException("has an empty window")
        count, *lengths, _ = dims_of(self.ifm)
        sizes = (
            None
            if length is None or size is None
            else self.result_length(length, self._axis(index, size), _AXIS_NAMES[index])
            for index, (length, size) in enumerate(zip(lengths, window, strict=True))
        )
        return (count, *sizes, channels)


class ConvolutionOp(WindowOp, ABC):
    """A convolution over all channels."""

    ifm = operand_def(FEATURE)
    ker = operand_def(FILTER)

    def infer_shape(self) -> Shape:
        outputs, *window, inputs = dims_of(self.ker)
        merge_dim(dims_of(self.ifm)[-1], inputs, _DEPTHS)
        return self.result_shape(window, outputs)


@irdl_op_definition
class Conv2DOp(ConvolutionOp):
    """A convolution, padded with zeros. As in all window ops, `pad` is top, bottom, left, right,
    and `stride` is vertical, horizontal.
    """

    name = "loco.conv_2d"


@irdl_op_definition
class TransposedConv2DOp(ConvolutionOp):
    """A transposed convolution. Its padding crops the result."""

    name = "loco.transposed_conv_2d"

    def result_length(self, length: int, axis: WindowAxis, name: str) -> int:
        if (left := axis.length_covered_by(length)) < 1:
            raise VerifyException(f"crops the whole {name} of its result")
        return left


@irdl_op_definition
class DepthwiseConv2DOp(WindowOp):
    """A convolution of each channel on its own: channel `c` gives the channels `c * M + m`."""

    name = "loco.depthwise_conv_2d"

    ifm = operand_def(FEATURE)
    ker = operand_def(DEPTHWISE_FILTER)

    def infer_shape(self) -> Shape:
        *window, inputs, multiplier = dims_of(self.ker)
        channels = merge_dim(dims_of(self.ifm)[-1], inputs, _DEPTHS)
        return self.result_shape(window, product((channels, multiplier)))


class PoolOp(WindowOp, ABC):
    window = HEIGHT_AND_WIDTH.required()

    @property
    def counts_padding(self) -> bool:
        """Whether the padding takes part, as zeros."""
        return False

    @property
    def sliding_window(self) -> Window:
        return self.window_of(self.option("window"))

    def infer_shape(self) -> Shape:
        for axis, name in zip(self.sliding_window, _AXIS_NAMES, strict=True):
            if max(axis.before, axis.after) >= axis.size and not self.counts_padding:
                raise VerifyException(f"pads the {name} so much that a window holds only padding")
        return self.result_shape(self.option("window"), dims_of(self.ifm)[-1])


@irdl_op_definition
class MaxPool2DOp(PoolOp):
    """The maximum of each window. Padding takes no part."""

    name = "loco.max_pool_2d"


@irdl_op_definition
class AvgPool2DOp(PoolOp, FloatOp):
    """The mean of each window: with `full` its padding counts, with `valid` it does not."""

    name = "loco.avg_pool_2d"

    convention = one_of("full", "valid").required()

    @property
    def counts_padding(self) -> bool:
        return self.convention.data == "full"
