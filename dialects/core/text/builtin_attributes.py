"""Attributes of MLIR's builtin dialect that xDSL lacks."""

from xdsl.dialects.builtin import IntAttr, UnitAttr, UnregisteredAttr
from xdsl.ir import Attribute, BuiltinAttribute, ParametrizedAttribute
from xdsl.irdl import irdl_attr_definition
from xdsl.printer import Printer


@irdl_attr_definition
class DistinctAttr(ParametrizedAttribute, BuiltinAttribute):
    """`distinct[0]<42 : i32>`, which equals only the attributes with the same number."""

    name = "builtin.distinct"
    number: IntAttr
    referenced: Attribute

    def print_builtin(self, printer: Printer) -> None:
        printer.print_string(f"distinct[{self.number.data}]")
        with printer.in_angle_brackets():
            if not isinstance(self.referenced, UnitAttr):
                printer.print_attribute(self.referenced)


@irdl_attr_definition
class TypedUnregisteredAttr(ParametrizedAttribute, BuiltinAttribute):
    """`#acme.mode<1> : i32`, an attribute of an unknown dialect that states its type."""

    name = "builtin.typed_unregistered"
    attribute: UnregisteredAttr
    type: Attribute

    def print_builtin(self, printer: Printer) -> None:
        printer.print_attribute(self.attribute)
        printer.print_string(" : ")
        printer.print_attribute(self.type)
