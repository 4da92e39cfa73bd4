"""Gathers, scatters and resizes: the ops that compute where to read or write."""

from xdsl.dialects.builtin import i16, i32
from xdsl.irdl import operand_def, result_def, traits_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import (
    TENSOR,
    AxisMap,
    MappedAxis,
    Shape,
    element_of,
    is_float,
    storage_of,
)
from edgeir.dialects.core.constants import constant_ints
from edgeir.dialects.core.constraints import INDICES
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import Certainty, InferredElement
from edgeir.dialects.core.shapes import Dim, format_shape, merge_dim, with_rank
from edgeir.dialects.tosa.constraints import RESIZE_MODE, SHAPE, i48
from edgeir.dialects.tosa.ops.base import PureOp, entries, same_storage
from edgeir.dialects.tosa.profiles import (
    FLOAT8S,
    FLOATS,
    INTEGERS,
    Types,
    for_each,
)


@lazy_op_definition
class GatherOp(PureOp):
    """output[n, w] = values[n, indices[n, w]], of NxKxC values and NxW indices."""

    name = "tosa.gather"

    values = operand_def(TENSOR)
    indices = operand_def(INDICES)
    output = result_def(TENSOR)
    traits = traits_def(Types(*for_each("T i32 -> T", *FLOATS, *INTEGERS, *FLOAT8S)))

    def infer_shape(self) -> Shape:
        batch, _, channels = with_rank(self.values, 3, "values")
        lists, width = with_rank(self.indices, 2, "indices")
        return merge_dim(batch, lists, "the batches of 'values' and 'indices'"), width, channels

    def axis_map(self) -> AxisMap:
        return AxisMap([MappedAxis({0: 0, 1: 0}, 0), MappedAxis({1: 1}, 1), MappedAxis({0: 2}, 2)])


@lazy_op_definition
class ScatterOp(PureOp):
    """`values_in`, but for output[n, indices[n, w]] = input[n, w]. No index may repeat."""

    name = "tosa.scatter"

    values_in = operand_def(TENSOR)
    indices = operand_def(INDICES)
    input = operand_def(TENSOR)
    values_out = result_def(TENSOR)
    traits = traits_def(Types(*for_each("T i32 T -> T", *FLOATS, *INTEGERS, *FLOAT8S)))

    def infer_shape(self) -> Shape:
        same_storage(self, "values_in", "input")
        batch, rows, channels = with_rank(self.values_in, 3, "values_in")
        lists, width = with_rank(self.indices, 2, "indices")
        updates = with_rank(self.input, 3, "input")
        for other in (lists, updates[0]):
            batch = merge_dim(batch, other, "the batches of its operands")
        width = merge_dim(width, updates[1], "the rows of 'indices' and 'input'")
        if rows is not None and width is not None and width > rows:
            raise VerifyException(f"cannot write {width} different rows of {rows}")
        return batch, rows, merge_dim(channels, updates[2], "the channels of its tensors")


@lazy_op_definition
class ResizeOp(PureOp):
    """Row y of the result samples NHWC images at (y * scale[1] + offset[0]) / scale[0].

    Columns use the other entries. Bilinear integers come out times scale[0] * scale[2].
    """

    name = "tosa.resize"

    input = operand_def(TENSOR)
    scale = operand_def(SHAPE)
    offset = operand_def(SHAPE)
    border = operand_def(SHAPE)
    mode = RESIZE_MODE.required()
    output = result_def(TENSOR)
    traits = traits_def(Types(*FLOATS, "i8", "i16", "i8 -> i32", "i16 -> i48"))

    def infer_shape(self) -> Shape:
        batch, height, width, channels = with_rank(self.input, 4, "input")
        scale = entries(self.scale, 4, "scale")
        offsets, borders = entries(self.offset, 2, "offset"), entries(self.border, 2, "border")
        if any(entry is not None and entry < 1 for entry in scale):
            raise VerifyException(f"needs a positive 'scale', but has {format_shape(scale)}")

        def along(size: Dim, up: Dim, down: Dim, offset: Dim, border: Dim) -> Dim:
            if size is None or up is None or down is None or offset is None or border is None:
                return None
            span = (size - 1) * up - offset + border
            if span < 0 or span % down:
                raise VerifyException(
                    f"needs ({size} - 1) * {up} - offset + border to be a multiple of {down}, "
                    f"but it is {span}"
                )
            return span // down + 1

        sizes = map(along, (height, width), scale[::2], scale[1::2], offsets, borders)
        return batch, *sizes, channels

    def infer_element(self) -> InferredElement:
        element = element_of(self.input)
        if self.option("mode") == "BILINEAR" and not is_float(element):
            element = i48 if storage_of(element) == i16 else i32
        return InferredElement(element, Certainty.USUAL)

    def verify_conformance(self) -> None:
        if element_of(self.output) != (usual := self.infer_element().type):
            raise VerifyException(f"needs a result of type {usual} for its 'mode'")
        scale, offsets, borders = (constant_ints(each) or () for each in self.operands[1:])
        for axis in zip(scale[::2], scale[1::2], offsets, borders, strict=True):
            if objection := self.objection_to_axis(*axis):
                raise VerifyException(objection)

    @staticmethod
    def objection_to_axis(up: int, down: int, offset: int, border: int) -> str | None:
        """Why TOSA cannot sample an axis so, at any level; None if it can."""
        if up > 2048 or down >= 16 * up:
            return "needs a 'scale' of n / d with n <= 2048 and d < 16 * n"
        if not (-up <= offset < 16 * up and -16 * up <= border < up):
            return f"needs an 'offset' in [{-up}, {16 * up}) and a 'border' in [{-16 * up}, {up})"
        return None

    def axis_map(self) -> AxisMap:
        return AxisMap([MappedAxis({0: a}, a, is_parallel=a in (0, 3)) for a in range(4)])
