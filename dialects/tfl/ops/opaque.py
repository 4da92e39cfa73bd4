"""Ops that are carried along but not understood: nothing is known of their results or effects."""

from abc import ABC
from collections.abc import Sequence
from typing import ClassVar

from xdsl.dialects.builtin import IntAttr, StringAttr
from xdsl.ir import Attribute, Data, ParametrizedAttribute, SpacedOpaqueSyntaxAttribute
from xdsl.irdl import (
    irdl_attr_definition,
    irdl_op_definition,
    opt_prop_def,
    var_operand_def,
    var_result_def,
)
from xdsl.parser import AttrParser
from xdsl.printer import Printer

from edgeir.dialects.core import BOOL, F32, I32, STRING, AxisMap, Shape
from edgeir.dialects.core.constraints import DICTIONARY, TENSOR_OR_NONE, Property
from edgeir.dialects.core.interfaces import axes_in_order
from edgeir.dialects.core.ops import OPEN_ELEMENT, InferredElement
from edgeir.dialects.tfl.ops.base import TflOp
from edgeir.dialects.tfl.ops.calls import SYMBOL, verify_call
from edgeir.dialects.tfl.ops.sparsity import parse_key


@irdl_attr_definition
class ConstBytesAttr(Data[bytes], SpacedOpaqueSyntaxAttribute):
    """`#tfl<const_bytes : "0x01FF">`. A string without `0x` stands for its own bytes."""

    name = "tfl.const_bytes"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> bytes:
        parser.parse_punctuation(":")
        start = parser.pos
        text = parser.parse_bytes_literal()
        if not text.startswith(b"0x"):
            return text
        try:
            return bytes.fromhex(text[2:].decode("ascii"))
        except ValueError:
            parser.raise_error("expected pairs of hexadecimal digits after '0x'", start)

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string(f': "0x{self.data.hex().upper()}"')


BYTES: Property[ConstBytesAttr] = Property(
    '#tfl<const_bytes : "...">',
    lambda attr: isinstance(attr, ConstBytesAttr),
    "bytes",
    lambda data: ConstBytesAttr(bytes(data)),
    lambda attr: attr.data,
)


class OpaqueOp(TflOp, ABC):
    """An op with any operands and any results."""

    inputs = var_operand_def(TENSOR_OR_NONE)
    outputs = var_result_def(TENSOR_OR_NONE)

    def infer_shapes(self) -> Sequence[Shape] | None:
        return None

    def infer_element(self) -> InferredElement:
        return OPEN_ELEMENT


_IMAGE_OPERANDS = {
    "Convolution2DTransposeBias": 1,
    "MaxPoolingWithArgmax2D": 1,
    "MaxUnpooling2D": 2,
}
"""MediaPipe's operators that XNNPACK runs, and how many operands are batches of images."""


@irdl_op_definition
class CustomOp(OpaqueOp):
    """An operator that the application supplies, known by its `custom_code`."""

    name = "tfl.custom"

    custom_code = STRING.required()
    custom_option = BYTES.default(b"")
    decomposition = SYMBOL.optional()
    """A function that computes the same, for our interpreter. A model file does not hold it."""

    def ignores(self, name: str) -> bool:
        return name == "decomposition"

    def verify_(self) -> None:
        if (callee := self.option("decomposition")) is not None:
            verify_call(self, callee, self.operand_types)

    def axis_map(self) -> AxisMap | None:
        count = min(_IMAGE_OPERANDS.get(self.option("custom_code"), 0), len(self.operands))
        return AxisMap(axes_in_order(1, range(count))) if count else None


@irdl_op_definition
class BuiltinOp(OpaqueOp):
    """A builtin operator without an op of its own, such as the `code` "STABLEHLO_ADD"."""

    name = "tfl.builtin"
    HAS_BUILDER: ClassVar[bool] = False

    code = STRING.required()
    options = DICTIONARY.optional()


@irdl_op_definition
class NumericVerifyOp(OpaqueOp):
    """The check of a quantised tensor against its reference, from Google's debugger. Text only."""

    name = "tfl.NumericVerify"
    HAS_BUILDER: ClassVar[bool] = False

    tolerance = F32.optional()
    log_if_failed = BOOL.implied(False)


@irdl_attr_definition
class ExternalBufferAttr(ParametrizedAttribute):
    """`#tfl.external_buffer<group_name = "a.bin", offset = 0, length = 8, packing = "">`"""

    name = "tfl.external_buffer"

    group_name: StringAttr
    offset: IntAttr
    length: IntAttr
    packing: StringAttr

    @classmethod
    def parse_parameters(cls, parser: AttrParser) -> Sequence[Attribute]:
        with parser.in_angle_brackets():
            parse_key(parser, "group_name", first=True)
            group_name = StringAttr(parser.parse_str_literal())
            parse_key(parser, "offset")
            offset = IntAttr(parser.parse_integer(allow_boolean=False, allow_negative=False))
            parse_key(parser, "length")
            length = IntAttr(parser.parse_integer(allow_boolean=False, allow_negative=False))
            parse_key(parser, "packing")
            return group_name, offset, length, StringAttr(parser.parse_str_literal())

    def print_parameters(self, printer: Printer) -> None:
        printer.print_string("<group_name = ")
        printer.print_attribute(self.group_name)
        printer.print_string(f", offset = {self.offset.data}, length = {self.length.data}")
        with printer.delimited(", packing = ", ">"):
            printer.print_attribute(self.packing)


@irdl_op_definition
class ExternalConstOp(OpaqueOp):
    """A constant whose data is in another file. Text only."""

    name = "tfl.external_const"
    HAS_BUILDER: ClassVar[bool] = False

    buffer_index = I32.optional()
    external_buffer = opt_prop_def(ExternalBufferAttr)
