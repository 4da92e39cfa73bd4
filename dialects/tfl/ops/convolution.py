"""Convolutions. Docstrings give the filter's layout; O and I are output and input channels."""

from abc import ABC
from typing import ClassVar

from xdsl.irdl import operand_def, opt_operand_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import I32, TENSOR, AxisMap, Dims, Shape
from edgeir.dialects.core.constraints import INDICES, POSITIVE_I32, TENSOR_OR_NONE, TYPE
from edgeir.dialects.core.interfaces import axes_in_order
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import InferredElement
from edgeir.dialects.core.shapes import Dim, merge_dim, with_rank
from edgeir.dialects.tfl.ops.matmul import accumulated_from, with_bias
from edgeir.dialects.tfl.ops.rules import fixed_size_vector, quotient
from edgeir.dialects.tfl.ops.window import WindowOp


class DilatedOp(WindowOp, ABC):
    """A convolution whose filter may be dilated."""

    dilation_h_factor = POSITIVE_I32.default(1)
    dilation_w_factor = POSITIVE_I32.default(1)

    @property
    def dilations(self) -> tuple[int, ...]:
        return (self.option("dilation_h_factor"), self.option("dilation_w_factor"))


class ConvolutionOp(DilatedOp, ABC):
    """A convolution that is not transposed."""

    input = operand_def(TENSOR)
    filter = operand_def(TENSOR)
    bias = opt_operand_def(TENSOR_OR_NONE)

    def infer_element(self) -> InferredElement:
        return accumulated_from(self.input)


@lazy_op_definition
class Conv2DOp(ConvolutionOp):
    """A convolution with an OHWI filter; in groups, if the input has a multiple of I channels."""

    name = "tfl.conv_2d"

    quantized_bias_type = TYPE.optional()

    def infer_shape(self) -> Shape:
        batch, *sizes, channels = with_rank(self.input, 4, "input")
        outputs, *window, inputs = with_rank(self.filter, 4, "filter")
        groups = quotient(channels, inputs, "the number of channels in 'input'")
        quotient(outputs, groups, "the number of output channels in 'filter'")
        return (batch, *self.window_counts(sizes, window), with_bias(outputs, self.bias))


@lazy_op_definition
class DepthwiseConv2DOp(ConvolutionOp):
    """A convolution of each channel on its own, with a 1HWO filter."""

    name = "tfl.depthwise_conv_2d"

    depth_multiplier = I32.required()
    """O / I. LiteRT goes by the shapes instead, and old files have it wrong."""

    INFERRED: ClassVar[tuple[str, ...]] = ("depth_multiplier",)

    def infer_property(self, name: str) -> Dim:
        return self._multiplier()

    def _multiplier(self) -> Dim:
        channels = with_rank(self.input, 4, "input")[-1]
        outputs = with_rank(self.filter, 4, "filter")[-1]
        return quotient(outputs, channels, "the number of output channels in 'filter'")

    def infer_shape(self) -> Shape:
        batch, *sizes, _ = with_rank(self.input, 4, "input")
        first, *window, outputs = with_rank(self.filter, 4, "filter")
        if first not in (1, None):
            raise VerifyException(f"needs the first size of 'filter' to be 1, but it is {first}")
        self._multiplier()  # refuses channels that do not divide
        return (batch, *self.window_counts(sizes, window), with_bias(outputs, self.bias))


class VolumeOp(DilatedOp, ABC):
    """A convolution over depth, height and width."""

    dilation_d_factor = POSITIVE_I32.default(1)
    stride_d = POSITIVE_I32.default(1)

    @property
    def strides(self) -> tuple[int, ...]:
        return (self.option("stride_d"), *super().strides)

    @property
    def dilations(self) -> tuple[int, ...]:
        return (self.option("dilation_d_factor"), *super().dilations)


@lazy_op_definition
class Conv3DOp(VolumeOp, ConvolutionOp):
    """A convolution with a DHWIO filter."""

    name = "tfl.conv_3d"

    def infer_shape(self) -> Shape:
        batch, *sizes, channels = with_rank(self.input, 5, "input")
        *window, inputs, outputs = with_rank(self.filter, 5, "filter")
        merge_dim(channels, inputs, "the input channels of 'input' and 'filter'")
        return (batch, *self.window_counts(sizes, window), with_bias(outputs, self.bias))


class TransposedConvolutionOp(WindowOp, ABC):
    """The gradient of a convolution. Several shapes would fit, so an operand states one."""

    output_shape = operand_def(INDICES)
    filter = operand_def(TENSOR)
    input = operand_def(TENSOR)
    bias = opt_operand_def(TENSOR_OR_NONE)

    def stated_shape(self, rank: int, inputs: Dim, outputs: Dim) -> Dims:
        """The result's shape, given the filter's channels."""
        channels = with_rank(self.input, rank, "input")[-1]
        merge_dim(channels, inputs, "the input channels of 'input' and 'filter'")
        *sizes, stated = fixed_size_vector(self.output_shape, "output_shape", rank)
        outputs = merge_dim(stated, outputs, "the output channels of 'output_shape' and 'filter'")
        return (*sizes, with_bias(outputs, self.bias))

    def infer_element(self) -> InferredElement:
        return accumulated_from(self.input)

    def axis_map(self) -> AxisMap:
        return AxisMap(axes_in_order(1, operands=[2]))


@lazy_op_definition
class TransposeConvOp(TransposedConvolutionOp):
    """A transposed convolution with an OHWI filter."""

    name = "tfl.transpose_conv"

    quantized_bias_type = TYPE.optional()

    def infer_shape(self) -> Shape:
        outputs, *_, inputs = with_rank(self.filter, 4, "filter")
        return self.stated_shape(4, inputs, outputs)


@lazy_op_definition
class Conv3DTransposeOp(VolumeOp, TransposedConvolutionOp):
    """A transposed convolution with a DHWOI filter."""

    name = "tfl.conv_3d_transpose"

    def infer_shape(self) -> Shape:
        *_, outputs, inputs = with_rank(self.filter, 5, "filter")
        return self.stated_shape(5, inputs, outputs)
