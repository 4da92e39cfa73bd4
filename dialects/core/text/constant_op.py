"""`arith.constant` of strings or sparse elements, which xDSL's op of that name cannot hold."""

from xdsl.dialects.builtin import FloatAttr, IntegerAttr
from xdsl.ir import Attribute, Operation
from xdsl.irdl import IRDLOperation, irdl_op_definition, prop_def, result_def, traits_def
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.traits import ConstantLike, Pure
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.constants import ElementsAttr, elements_type, is_elements


@irdl_op_definition
class ElementsConstantOp(IRDLOperation):
    """An `arith.constant` of our own elements. It is in no context: the parser picks it."""

    name = "arith.constant"
    result = result_def()
    value = prop_def(ElementsAttr)
    traits = traits_def(Pure(), ConstantLike())

    def verify_(self) -> None:
        if self.result.type != (type := elements_type(self.value)):
            raise VerifyException(f"result must have type {type}, but has {self.result.type}")

    def print(self, printer: Printer) -> None:
        printer.print_op_attributes(self.attributes)
        printer.print_string(" ")
        printer.print_attribute(self.value)


def parse_constant(parser: Parser, op_type: type[Operation]) -> Operation:
    """The custom form of `arith.constant`, with a value of any kind."""
    attributes = parser.parse_optional_attr_dict()
    position = parser.pos
    value = parser.parse_attribute()
    type: Attribute
    if is_elements(value):
        type = elements_type(value)
    elif isinstance(value, (IntegerAttr, FloatAttr)):
        type = value.get_type()
    else:
        parser.raise_error("expected a number or a constant tensor", position)
    return op_type.create(result_types=[type], properties={"value": value}, attributes=attributes)


def with_fitting_class(op: Operation) -> Operation:
    """An `arith.constant` that was just parsed, as an op that can hold its value."""
    if op.operands or op.regions or not isinstance(op.properties.get("value"), ElementsAttr):
        return op
    return ElementsConstantOp.create(
        result_types=op.result_types,
        properties=op.properties,
        attributes=op.attributes,
        location=op.location,
    )
