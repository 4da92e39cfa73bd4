"""The steps that data takes between memory and a compute op. None changes the element type."""

from abc import ABC

from xdsl.irdl import irdl_op_definition, operand_def, result_def

from edgeir.dialects.core.constraints import I32, POSITIVE_I32, TENSOR
from edgeir.dialects.core.shapes import Shape, format_shape
from edgeir.dialects.ethosu.base import EthosUOp, check, dims_of
from edgeir.dialects.ethosu.feature_maps import NHWC, FeatureShape, check_storable
from edgeir.dialects.ethosu.properties import LAYOUT, NO_PADDING, PADDING, SCALE


class DmaOp(EthosUOp, ABC):
    input = operand_def(TENSOR)
    output = result_def(TENSOR)

    def verify_(self) -> None:
        super().verify_()
        for name in ("zero_point", "fill"):
            if name in self.properties:
                check_storable(self.option(name), name, self.input)


class TransferOp(DmaOp, ABC):
    """A copy. It records the quantisation, and does not apply it."""

    zero_point = I32.required()
    scale = SCALE.required()
    layout = LAYOUT.optional()

    def infer_shape(self) -> Shape:
        dims, layout = dims_of(self.input), self.option("layout")
        fits = len(dims) == 4 if layout == NHWC else dims[4:] == (16,)
        check(
            layout is None or fits,
            f"needs its input in {layout}, but it has the shape {format_shape(dims)}",
        )
        return dims


@irdl_op_definition
class ReadOp(TransferOp):
    """A copy from memory, which records the quantisation. Without a layout, any rank goes."""

    name = "ethosu.read"


@irdl_op_definition
class ConvertToNhwcOp(DmaOp):
    """Unpacks `channels` channels from an input in `layout`."""

    name = "ethosu.convert_to_nhwc"

    layout = LAYOUT.required()
    channels = POSITIVE_I32.required()

    def infer_shape(self) -> Shape:
        layout, channels = self.option("layout"), self.option("channels")
        return tuple(FeatureShape.of(self.input, "its input", layout, channels))


@irdl_op_definition
class UpscaleOp(DmaOp):
    """Multiplies the height and width by 1 or 2. New pixels are `fill`, or else copies."""

    name = "ethosu.upscale"

    factor = POSITIVE_I32.implied(1)
    fill = I32.optional()

    def infer_shape(self) -> Shape:
        factor = self.option("factor")
        check(factor <= 2, f"needs a factor of 1 or 2, but has {factor}")
        batch, height, width, channels = FeatureShape.of(self.input, "its input")
        return batch, height * factor, width * factor, channels


@irdl_op_definition
class PadOp(DmaOp):
    """Adds rows and columns of `fill`: at the top, left, bottom and right."""

    name = "ethosu.pad"

    padding = PADDING.implied(NO_PADDING)
    fill = I32.implied(0)

    def infer_shape(self) -> Shape:
        batch, height, width, channels = FeatureShape.of(self.input, "its input")
        top, left, bottom, right = self.option("padding")
        return batch, top + height + bottom, left + width + right, channels


@irdl_op_definition
class ConvertToNhcwb16Op(DmaOp):
    """Packs an NHWC input into `layout`. The unused lanes of the last brick are 0."""

    name = "ethosu.convert_to_nhcwb16"

    layout = LAYOUT.required()

    def infer_shape(self) -> Shape:
        return FeatureShape.of(self.input, "its input").stored_as(self.option("layout"))


@irdl_op_definition
class WriteOp(TransferOp):
    """A copy to memory, which records the quantisation. Without a layout, any rank goes."""

    name = "ethosu.write"
