"""Ops that are carried along, and of whose results and effects little or nothing is known."""

import struct
from abc import ABC
from collections.abc import Sequence
from typing import ClassVar, Literal, TypedDict

from xdsl.dialects.builtin import IntAttr, StringAttr
from xdsl.ir import Attribute, Data, ParametrizedAttribute, SpacedOpaqueSyntaxAttribute
from xdsl.irdl import (
    irdl_attr_definition,
    opt_prop_def,
    var_operand_def,
    var_result_def,
)
from xdsl.parser import AttrParser
from xdsl.printer import Printer

from edgeir.dialects.core import BOOL, F32, I32, STRING, AxisMap, Shape
from edgeir.dialects.core.constraints import DICTIONARY, TENSOR_OR_NONE, Property
from edgeir.dialects.core.interfaces import axes_in_order
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import OPEN_ELEMENT, InferredElement
from edgeir.dialects.core.shapes import Dim, Dims, compatible, shape_of
from edgeir.dialects.tfl.ops.base import TflOp
from edgeir.dialects.tfl.ops.calls import SYMBOL, verify_call
from edgeir.dialects.tfl.ops.sparsity import parse_key
from edgeir.dialects.tfl.ops.window import window_count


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


POST_PROCESS = "TFLite_Detection_PostProcess"
SIGNAL_RFFT = "SignalRfft"
TRANSPOSE_CONV_BIAS = "Convolution2DTransposeBias"
_IMAGE_OPERANDS = {TRANSPOSE_CONV_BIAS: 1, "MaxPoolingWithArgmax2D": 1, "MaxUnpooling2D": 2}
"""MediaPipe's operators that delegates run, and how many operands are batches of images."""
MEDIAPIPE_OPERATORS = tuple(_IMAGE_OPERANDS)
_TRANSPOSE_CONV_PARAMS = struct.Struct("<3i")
"""The start of LiteRT's `TfLiteTransposeConvParams`: the padding, and the strides in x and y."""
_PADDINGS: dict[int, Literal["SAME", "VALID"]] = {1: "SAME", 2: "VALID"}


class TransposeConvOptions(TypedDict):
    padding: Literal["SAME", "VALID"]
    stride_h: int
    stride_w: int


def _upsampled(size: Dim, window: Dim, stride: int, padding: str, stated: Dim) -> Dim:
    """With a stride, several sizes fit. XNNPACK takes the stated one if it is among them."""
    if size is None or window is None:
        return None
    least = window if padding == "VALID" else 1
    if stated and stated >= least and window_count(stated, window, stride, 1, padding) == size:
        return stated
    return size * stride if padding == "SAME" else (size - 1) * stride + window


@lazy_op_definition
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
        """The application's kernel has the last word on the results, so the rule is not asked."""
        if (callee := self.option("decomposition")) is not None:
            verify_call(self, callee, self.operand_types)

    @property
    def transpose_conv_options(self) -> TransposeConvOptions | None:
        """The properties of a `transpose_conv`, if this is a well-formed one of MediaPipe's."""
        data, shapes = self.option("custom_option"), [shape_of(v) or () for v in self.inputs]
        if self.option("custom_code") != TRANSPOSE_CONV_BIAS or list(map(len, shapes)) != [4, 4, 1]:
            return None
        image, filter, bias = shapes
        if not compatible((image[-1], *bias), (filter[-1], filter[0])):
            return None
        if len(self.outputs) > 1 or len(data) < _TRANSPOSE_CONV_PARAMS.size:
            return None
        padding, stride_w, stride_h = _TRANSPOSE_CONV_PARAMS.unpack_from(data)
        if padding not in _PADDINGS or min(stride_h, stride_w) < 1:
            return None
        return {"padding": _PADDINGS[padding], "stride_h": stride_h, "stride_w": stride_w}

    def infer_shapes(self) -> Sequence[Dims] | None:
        if (options := self.transpose_conv_options) is None:
            return None
        image, filter = (shape_of(value) or () for value in self.inputs[:2])
        stated = dict(enumerate(shape_of(self.outputs[0]) or ())) if self.outputs else {}
        sizes = (
            _upsampled(image[axis], filter[axis], stride, options["padding"], stated.get(axis))
            for axis, stride in ((1, options["stride_h"]), (2, options["stride_w"]))
        )
        return [(image[0], *sizes, filter[0])]

    def axis_map(self) -> AxisMap | None:
        count = min(_IMAGE_OPERANDS.get(self.option("custom_code"), 0), len(self.operands))
        return AxisMap(axes_in_order(1, range(count))) if count else None


@lazy_op_definition
class BuiltinOp(OpaqueOp):
    """A builtin operator without an op of its own, such as the `code` "STABLEHLO_ADD"."""

    name = "tfl.builtin"
    HAS_BUILDER: ClassVar[bool] = False

    code = STRING.required()
    options = DICTIONARY.optional()


@lazy_op_definition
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


@lazy_op_definition
class ExternalConstOp(OpaqueOp):
    """A constant whose data is in another file. Text only."""

    name = "tfl.external_const"
    HAS_BUILDER: ClassVar[bool] = False

    buffer_index = I32.optional()
    external_buffer = opt_prop_def(ExternalBufferAttr)
