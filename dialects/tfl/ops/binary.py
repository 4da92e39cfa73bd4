"""What broadcasting ops of two operands share: their rule, and the short syntax that some have."""

from abc import ABC
from typing import Self

from xdsl.dialects.builtin import FunctionType
from xdsl.irdl import operand_def, traits_def
from xdsl.parser import Parser
from xdsl.printer import Printer

from edgeir.dialects.core import TENSOR, Elementwise, Shape
from edgeir.dialects.tfl.ops.rules import SingleResultOp, check_same_storage


class BinaryOp(SingleResultOp, ABC):
    """An op on two tensors of one storage type, which broadcast as in NumPy."""

    lhs = operand_def(TENSOR)
    rhs = operand_def(TENSOR)
    traits = traits_def(Elementwise())

    def infer_shape(self) -> Shape:
        check_same_storage(self.operands, "'lhs' and 'rhs'")
        return super().infer_shape()


class ShortSyntaxOp(BinaryOp, ABC):
    """A binary op that is written without quotes, and with one type if all its types are equal.

    %0 = tfl.add %a, %a {fused_activation_function = "NONE"} : tensor<2xf32>
    %1 = tfl.less(%0, %b) : (tensor<2xf32>, tensor<f32>) -> tensor<2xi1>
    """

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        start = parser.pos
        if (first := parser.parse_optional_unresolved_operand()) is None:
            operands = parser.parse_op_args_list()
        else:
            parser.parse_punctuation(",")
            operands = [first, parser.parse_unresolved_operand()]
        properties = parser.parse_optional_properties_dict()
        attributes = parser.parse_optional_attr_dict()
        for name in cls.get_irdl_definition().properties:
            if name in attributes and name not in properties:
                properties[name] = attributes.pop(name)
        parser.parse_punctuation(":")
        type = parser.parse_function_type() if first is None else parser.parse_type()
        if not isinstance(type, FunctionType):
            type = FunctionType.from_lists([type, type], [type])
        return cls.create(
            operands=parser.resolve_operands(operands, type.inputs.data, start),
            result_types=type.outputs.data,
            properties=properties,
            attributes=attributes,
        )

    def print(self, printer: Printer) -> None:
        if not self.lhs.type == self.rhs.type == self.output.type:
            printer.print_op_with_default_format(self)
            return
        printer.print_string(" ")
        printer.print_list(self.operands, printer.print_operand)
        printer.print_op_attributes(dict(sorted((self.attributes | self.properties).items())))
        printer.print_string(" : ")
        printer.print_attribute(self.output.type)
