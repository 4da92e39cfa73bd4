"""Convolutions and their transposes."""

from abc import ABC
from typing import ClassVar

from xdsl.irdl import irdl_op_definition, operand_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.relax.info import TensorInfo
from edgeir.dialects.relax.ops.base import Operator
from edgeir.dialects.relax.ops.rules import joined_dtype, require_multiple, require_same
from edgeir.dialects.relax.ops.windows import (
    OUTPUT_PADDING_1D,
    OUTPUT_PADDING_2D,
    PADDING_1D,
    PADDING_2D,
    SIZE_1D,
    SIZE_2D,
    Window,
    dims_from,
    layout_of,
    shape_in,
    windows_of,
)
from edgeir.dialects.relax.properties import DTYPE, POSITIVE
from edgeir.dialects.relax.struct_info import TENSOR
from edgeir.dialects.relax.symbolic import Dims
from edgeir.dialects.relax.vdevices import Strict


class ConvolutionOp(Operator, ABC):
    VDEVICE: ClassVar = Strict()
    SPATIAL_AXES: ClassVar[str]

    data = operand_def(TENSOR)
    weight = operand_def(TENSOR)

    def infer(self, data: TensorInfo, weight: TensorInfo) -> TensorInfo:
        layout, order = self.option("data_layout"), "NC" + self.SPATIAL_AXES
        image = dims_from("data", data, layout, order)
        kernel = dims_from("weight", weight, self.option("kernel_layout"), "OI" + self.SPATIAL_AXES)
        dims = None if image is None or kernel is None else self.output_dims(image, kernel)
        return TensorInfo(
            shape_in(self.option("out_layout") or layout, dims, order),
            self.option("out_dtype") or joined_dtype(data=data, weight=weight),
        )

    def output_dims(self, data: Dims, weight: Dims) -> Dims:
        """The result's dims as N, C, ... from data as N, C, ... and a weight as O, I, ..."""
        groups = self.option("groups")
        require_same("count of input channels", data=data[1], weight=weight[1] * groups)
        require_multiple(weight[0], "the output channels of 'weight'", groups, "'groups'")
        return (data[0], weight[0], *map(Window.positions, windows_of(self, weight[2:]), data[2:]))


class TransposedConvolutionOp(ConvolutionOp, ABC):
    def output_dims(self, data: Dims, weight: Dims) -> Dims:
        groups, extras, strides = map(self.option, ("groups", "output_padding", "strides"))
        require_same("count of input channels", data=data[1], weight=weight[1])
        require_multiple(weight[1], "the input channels of 'weight'", groups, "'groups'")
        if any(extra >= stride for extra, stride in zip(extras, strides, strict=True)):
            raise VerifyException(
                f"needs 'output_padding' {list(extras)} to be below 'strides' {list(strides)}"
            )
        axes = zip(windows_of(self, weight[2:]), data[2:], extras, strict=True)
        return (data[0], weight[0] * groups, *(w.covered(size) + extra for w, size, extra in axes))


@irdl_op_definition
class Conv1dOp(ConvolutionOp):
    """A grouped convolution along one axis."""

    name = "relax.nn.conv1d"
    SPATIAL_AXES: ClassVar = "W"

    strides = SIZE_1D.default(1)
    padding = PADDING_1D.default(0)
    dilation = SIZE_1D.default(1)
    groups = POSITIVE.default(1)
    data_layout = layout_of("NCW").default("NCW")
    kernel_layout = layout_of("OIW").default("OIW")
    out_layout = layout_of("NCW").optional()
    out_dtype = DTYPE.optional()


@irdl_op_definition
class Conv2dOp(ConvolutionOp):
    """A grouped convolution along two axes."""

    name = "relax.nn.conv2d"
    SPATIAL_AXES: ClassVar = "HW"

    strides = SIZE_2D.default(1)
    padding = PADDING_2D.default(0)
    dilation = SIZE_2D.default(1)
    groups = POSITIVE.default(1)
    data_layout = layout_of("NCHW").default("NCHW")
    kernel_layout = layout_of("OIHW").default("OIHW")
    out_layout = layout_of("NCHW").optional()
    out_dtype = DTYPE.optional()


@irdl_op_definition
class Conv1dTransposeOp(TransposedConvolutionOp):
    """The transpose of `conv1d`: each element adds a scaled kernel to the result."""

    name = "relax.nn.conv1d_transpose"
    SPATIAL_AXES: ClassVar = "W"

    strides = SIZE_1D.default(1)
    padding = PADDING_1D.default(0)
    output_padding = OUTPUT_PADDING_1D.default(0)
    dilation = SIZE_1D.default(1)
    groups = POSITIVE.default(1)
    data_layout = layout_of("NCW").default("NCW")
    kernel_layout = layout_of("OIW").default("IOW")
    out_layout = layout_of("NCW").optional()
    out_dtype = DTYPE.optional()


@irdl_op_definition
class Conv2dTransposeOp(TransposedConvolutionOp):
    """The transpose of `conv2d`: each element adds a scaled kernel to the result."""

    name = "relax.nn.conv2d_transpose"
    SPATIAL_AXES: ClassVar = "HW"

    strides = SIZE_2D.default(1)
    padding = PADDING_2D.default(0)
    output_padding = OUTPUT_PADDING_2D.default(0)
    dilation = SIZE_2D.default(1)
    groups = POSITIVE.default(1)
    data_layout = layout_of("NCHW").default("NCHW")
    kernel_layout = layout_of("OIHW").default("IOHW")
    out_layout = layout_of("NCHW").optional()
    out_dtype = DTYPE.optional()
