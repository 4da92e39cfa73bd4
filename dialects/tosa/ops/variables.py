"""Tensors that keep their contents from one call to the next."""

from abc import ABC
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike
from xdsl.dialects.builtin import IndexType, ModuleOp, StringAttr
from xdsl.ir import Attribute
from xdsl.irdl import (
    operand_def,
    opt_prop_def,
    prop_def,
    result_def,
    traits_def,
)
from xdsl.parser import Parser
from xdsl.printer import Printer
from xdsl.traits import MemoryReadEffect, MemoryWriteEffect, SymbolOpInterface, SymbolTable
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import STRING, TENSOR, element_of, shape_of, static_shape
from edgeir.dialects.core.constants import (
    AnyElementsAttr,
    elements_type,
    from_array,
    is_elements,
    to_array,
)
from edgeir.dialects.core.constraints import TYPE
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import ELEMENTS, OPEN_ELEMENT, InferredElement
from edgeir.dialects.core.shapes import compatible, tensor_type
from edgeir.dialects.tosa.ops.base import TosaOp
from edgeir.dialects.tosa.profiles import (
    Types,
)

_DYNAMIC = -1


def _print_name(printer: Printer, op: TosaOp, property: str) -> None:
    printer.print_string(" ")
    printer.print_symbol_name(op.option(property))
    printer.print_op_attributes(op.attributes)


@lazy_op_definition
class VariableOp(TosaOp):
    """Declares a variable, in a module. Without an initial value it must be written first."""

    name = "tosa.variable"
    HAS_BUILDER: ClassVar[bool] = False

    initial_value = opt_prop_def(ELEMENTS)
    sym_name = STRING.required()
    type = TYPE.required()
    var_shape = prop_def(ELEMENTS)
    traits = traits_def(SymbolOpInterface())

    @classmethod
    def declaring(cls, name: StringAttr, type: Attribute, initial: AnyElementsAttr | None) -> Self:
        sizes = [_DYNAMIC if size is None else size for size in shape_of(type) or ()]
        properties: dict[str, Attribute] = {} if initial is None else {"initial_value": initial}
        properties["sym_name"] = name
        properties["type"] = element_of(type)
        properties["var_shape"] = from_array(np.array(sizes, np.int64), IndexType())
        return cls.create(properties=properties)

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        name, attributes = parser.parse_symbol_name(), parser.parse_optional_attr_dict()
        start, initial = parser.pos, None
        if parser.parse_optional_punctuation("="):
            if not is_elements(stated := parser.parse_attribute()):
                parser.raise_error("expected a constant tensor", start)
            initial, type = stated, elements_type(stated)
        else:
            parser.parse_punctuation(":")
            if shape_of(type := parser.parse_type()) is None:
                parser.raise_error("expected a ranked tensor type", start)
        op = cls.declaring(name, type, initial)
        op.attributes |= attributes
        return op

    def print(self, printer: Printer) -> None:
        _print_name(printer, self, "sym_name")
        initial = self.initial_value
        printer.print_string(" : " if initial is None else " = ")
        printer.print_attribute(self.tensor_type if initial is None else initial)

    @property
    def tensor_type(self) -> Attribute:
        sizes = to_array(self.var_shape).ravel().tolist()
        return tensor_type(self.type, [None if size < 0 else size for size in sizes])

    def verify_holds(self, type: Attribute) -> None:
        own = self.tensor_type
        if element_of(type) != element_of(own) or not compatible(shape_of(type), shape_of(own)):
            raise VerifyException(f"has {type} for the variable {self.sym_name} of type {own}")

    def verify_(self) -> None:
        if self.initial_value is not None:
            self.verify_holds(elements_type(self.initial_value))


class VariableAccessOp(TosaOp, ABC):
    SYMBOL_NAMES: ClassVar[tuple[str, ...]] = ("name",)

    variable_name = prop_def(STRING, prop_name="name")
    traits = traits_def(Types("f32", "f16", "i8"))

    @property
    def variable(self) -> VariableOp | None:
        """The declaration, if the op is in a module that has it."""
        if not isinstance(self.get_toplevel_object(), ModuleOp):
            return None
        found = SymbolTable.lookup_symbol(self, self.option("name"))
        return found if isinstance(found, VariableOp) else None

    def verify_(self) -> None:
        value = self.operands[0] if self.operands else self.results[0]
        if (variable := self.variable) is not None:
            variable.verify_holds(value.type)
        elif isinstance(self.get_toplevel_object(), ModuleOp):
            raise VerifyException(f"names {self.variable_name}, which no 'tosa.variable' declares")


@lazy_op_definition
class VariableReadOp(VariableAccessOp):
    """The contents of a variable. It needs `result_type=`."""

    name = "tosa.variable_read"

    output1 = result_def(TENSOR)
    traits = traits_def(MemoryReadEffect())

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        name, attributes = parser.parse_symbol_name(), parser.parse_optional_attr_dict()
        parser.parse_punctuation(":")
        types = [parser.parse_type()]
        return cls.create(result_types=types, properties={"name": name}, attributes=attributes)

    def print(self, printer: Printer) -> None:
        _print_name(printer, self, "name")
        printer.print_string(" : ")
        printer.print_attribute(self.output1.type)

    def infer_element(self) -> InferredElement:
        return OPEN_ELEMENT


@lazy_op_definition
class VariableWriteOp(VariableAccessOp):
    """Replaces the contents of a variable."""

    name = "tosa.variable_write"

    input1 = operand_def(TENSOR)
    traits = traits_def(MemoryWriteEffect())

    @classmethod
    def parse(cls, parser: Parser) -> Self:
        name, attributes = parser.parse_symbol_name(), parser.parse_optional_attr_dict()
        parser.parse_punctuation(",")
        operand = parser.parse_unresolved_operand()
        parser.parse_punctuation(":")
        values = [parser.resolve_operand(operand, parser.parse_type())]
        return cls.create(operands=values, properties={"name": name}, attributes=attributes)

    def print(self, printer: Printer) -> None:
        _print_name(printer, self, "name")
        printer.print_string(", ")
        printer.print_ssa_value(self.input1)
        printer.print_string(" : ")
        printer.print_attribute(self.input1.type)


def variable(name: str, type: Attribute, initial_value: ArrayLike | None = None) -> VariableOp:
    """The declaration of a variable of a tensor type, for the caller to put in a module."""
    initial = None
    if initial_value is not None:
        sizes = static_shape(shape_of(type))
        contents = (
            np.asarray(initial_value) if sizes is None else np.broadcast_to(initial_value, sizes)
        )
        initial = from_array(contents, element_of(type))
    return VariableOp.declaring(StringAttr(name), type, initial)
