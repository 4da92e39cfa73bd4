"""Ops that add elements around or between those of a tensor."""

from abc import ABC

from xdsl.dialects.utils import EnumAttribute
from xdsl.ir import SpacedOpaqueSyntaxAttribute
from xdsl.irdl import irdl_attr_definition, operand_def
from xdsl.utils.str_enum import StrEnum

from edgeir.dialects.core.constraints import INDICES, TENSOR, Property
from edgeir.dialects.core.interfaces import AxisMap, axes_in_order, known_rank
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.shapes import Shape, total, with_rank
from edgeir.dialects.tfl.ops import rules


class MirrorPadMode(StrEnum):
    REFLECT = "REFLECT"
    """The edge is the mirror, and appears once."""
    SYMMETRIC = "SYMMETRIC"
    """The edge appears twice."""


@irdl_attr_definition
class MirrorPadAttr(EnumAttribute[MirrorPadMode], SpacedOpaqueSyntaxAttribute):
    """`#tfl<mirror_pad_attr REFLECT>`"""

    name = "tfl.mirror_pad_attr"


MIRROR_PAD_MODE: Property[MirrorPadAttr] = Property(
    "a #tfl<mirror_pad_attr ...>",
    lambda attr: isinstance(attr, MirrorPadAttr),
    'Literal["REFLECT", "SYMMETRIC"]',
    lambda name: MirrorPadAttr(MirrorPadMode(name)),
    lambda attr: attr.data.name,
)


class PaddingOp(rules.MovementOp, ABC):
    """An op that widens each axis by a row of `padding`: so much before, so much after."""

    input = operand_def(TENSOR)
    padding = operand_def(INDICES)

    def infer_shape(self) -> Shape:
        added = rules.pad_totals(self.padding, "padding", rules.rank_of(self.input))
        if added is None:
            return None
        return tuple(
            map(total, zip(with_rank(self.input, len(added), "input"), added, strict=True))
        )

    def axis_map(self) -> AxisMap:
        rank = known_rank(self.input)
        added = rules.pad_totals(self.padding, "padding", rank) or ()
        axes = axes_in_order(rank, along=[axis for axis, size in enumerate(added) if size != 0])
        return AxisMap(axes, is_permutable=True, per_axis_operands=[1])


@lazy_op_definition
class PadOp(PaddingOp):
    """Pads with zeros; a quantised tensor with its zero point."""

    name = "tfl.pad"


@lazy_op_definition
class PadV2Op(PaddingOp):
    """Pads with a given value."""

    name = "tfl.padv2"

    input = operand_def(TENSOR)
    padding = operand_def(INDICES)
    constant_values = operand_def(TENSOR)

    def infer_shape(self) -> Shape:
        rules.check_single(self.constant_values, "constant_values")
        values = [self.input, self.constant_values]
        rules.check_same_storage(values, "'input' and 'constant_values'")
        return super().infer_shape()


@lazy_op_definition
class MirrorPadOp(PaddingOp):
    """Pads with the mirror image of the elements at the edge."""

    name = "tfl.mirror_pad"

    mode = MIRROR_PAD_MODE.required()


@lazy_op_definition
class DilateOp(rules.MovementOp):
    """Spreads the elements `dilations` apart, with `padding_value` between them."""

    name = "tfl.dilate"

    input = operand_def(TENSOR)
    dilations = operand_def(INDICES)
    padding_value = operand_def(TENSOR)

    def infer_shape(self) -> Shape:
        rules.check_single(self.padding_value, "padding_value")
        rules.check_same_storage([self.input, self.padding_value], "'input' and 'padding_value'")
        steps = rules.size_vector(self.dilations, "dilations", rules.rank_of(self.input), lowest=1)
        if steps is None:
            return None
        return tuple(
            None if size is None or step is None else max((size - 1) * step + 1, 0)
            for size, step in zip(with_rank(self.input, len(steps), "input"), steps, strict=True)
        )
