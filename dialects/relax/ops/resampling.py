"""Pooling and resizing: ops that change an image's height and width, and keep its channels."""

from abc import ABC

from xdsl.irdl import irdl_op_definition, operand_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.relax.info import ShapeInfo, TensorInfo, format_extent
from edgeir.dialects.relax.ops.base import Operator
from edgeir.dialects.relax.ops.windows import (
    PADDING_2D,
    SIZE_2D,
    dims_from,
    layout_of,
    shape_in,
    windows_of,
)
from edgeir.dialects.relax.properties import BOOL, DTYPE, FLOAT, FLOATS, INT, one_of
from edgeir.dialects.relax.struct_info import SHAPE, TENSOR
from edgeir.dialects.relax.symbolic import Dims

_ORDER = "NCHW"
_LAYOUT = layout_of(_ORDER)


class PoolingOp(Operator, ABC):
    data = operand_def(TENSOR)

    def infer(self, data: TensorInfo) -> TensorInfo:
        layout = self.option("layout")
        if dims := dims_from("data", data, layout, _ORDER):
            dims = dims[:2] + self.pooled(dims[2:])
        return TensorInfo(shape_in(self.option("out_layout") or layout, dims, _ORDER), data.dtype)

    def pooled(self, sizes: Dims) -> Dims:
        """The result's height and width, from the operand's."""
        raise NotImplementedError


class WindowPoolingOp(PoolingOp, ABC):
    pool_size = SIZE_2D.default(1)
    strides = SIZE_2D.default(1)
    padding = PADDING_2D.default(0)
    dilation = SIZE_2D.default(1)
    ceil_mode = BOOL.default(False)
    count_include_pad = BOOL.default(False)
    layout = _LAYOUT.default(_ORDER)
    out_layout = _LAYOUT.optional()

    def pooled(self, sizes: Dims) -> Dims:
        axes = zip(windows_of(self, self.option("pool_size")), sizes, strict=True)
        ceil_mode = self.option("ceil_mode")
        return tuple(w.positions(size, ceil_mode=ceil_mode, fewest=0) for w, size in axes)


@irdl_op_definition
class MaxPool2dOp(WindowPoolingOp):
    """The largest element of each window."""

    name = "relax.nn.max_pool2d"


@irdl_op_definition
class AvgPool2dOp(WindowPoolingOp):
    """The mean of each window."""

    name = "relax.nn.avg_pool2d"


@irdl_op_definition
class AdaptiveAvgPool2dOp(PoolingOp):
    """The means of windows that are sized to give `output_size`."""

    name = "relax.nn.adaptive_avg_pool2d"

    output_size = SIZE_2D.optional()
    layout = _LAYOUT.default(_ORDER)
    out_layout = _LAYOUT.optional()

    def pooled(self, sizes: Dims) -> Dims:
        return self.option("output_size") or sizes


@irdl_op_definition
class Resize2dOp(Operator):
    """Interpolates an image to another height and width."""

    name = "relax.image.resize2d"

    data = operand_def(TENSOR)
    size = operand_def(SHAPE)
    roi = FLOATS.where("four numbers", lambda roi: len(roi) == 4).optional()
    layout = _LAYOUT.default(_ORDER)
    method = one_of("nearest_neighbor", "linear", "cubic").default("linear")
    coordinate_transformation_mode = one_of(
        "half_pixel",
        "align_corners",
        "asymmetric",
        "pytorch_half_pixel",
        "tf_half_pixel_for_nn",
        "tf_crop_and_resize",
    ).default("half_pixel")
    rounding_method = one_of(
        "round", "floor", "ceil", "round_prefer_floor", "round_prefer_ceil", ""
    ).default("round")
    cubic_alpha = FLOAT.default(-0.75)
    cubic_exclude = INT.default(0)
    extrapolation_value = FLOAT.default(0.0)
    out_dtype = DTYPE.optional()

    def infer(self, data: TensorInfo, size: ShapeInfo) -> TensorInfo:
        if size.rank != 2:
            raise VerifyException(
                f"needs 'size' to be a height and a width, but it is {format_extent(size.shape)}"
            )
        layout = self.option("layout")
        image = dims_from("data", data, layout, _ORDER)
        dims = None if image is None or size.dims is None else image[:2] + size.dims
        return TensorInfo(shape_in(layout, dims, _ORDER), self.option("out_dtype") or data.dtype)
