"""The printer with its fast paths. It prints what the plain `Printer` prints."""

from collections.abc import Mapping
from functools import cache
from io import StringIO
from typing import IO

from xdsl.dialects.builtin import (
    DYNAMIC_INDEX,
    DenseIntOrFPElementsAttr,
    LocationAttr,
    NoneAttr,
    TensorType,
    UnregisteredOp,
)
from xdsl.ir import Attribute, Operation
from xdsl.traits import IsolatedFromAbove

from edgeir.dialects.core.constants import is_elements
from edgeir.dialects.core.locations import names_in
from edgeir.dialects.core.quant import UniformQuantizedType
from edgeir.dialects.core.text.compact_printer import CompactPrinter
from edgeir.dialects.core.text.elements_printer import print_elements
from edgeir.dialects.core.text.options import DEFAULT_OPTIONS, PrintOptions
from edgeir.dialects.core.text.printer import Printer
from edgeir.dialects.core.text.strings import encode, quote


@cache
def _prints_generically(op_type: type[Operation], generic: bool) -> bool:
    if issubclass(op_type, UnregisteredOp) or op_type.has_trait(IsolatedFromAbove):
        return False
    return generic or op_type.print is Operation.print


class QuickPrinter(Printer):
    def __init__(self, stream: IO[str], options: PrintOptions = DEFAULT_OPTIONS) -> None:
        super().__init__(stream, options)
        self._dictionary_texts: dict[tuple[object, ...], tuple[list[Attribute], str]] = {}
        """A cache by the keys and the identities of the values, which are kept alive."""

    def print_op(self, op: Operation) -> None:
        results = op.results
        is_usual = len(results) == 1 and not op.regions and not op._successors
        if not (is_usual and _prints_generically(type(op), self.options.generic)):
            return super().print_op(op)
        (result,), operands = results, op._operands
        if not isinstance(result.type, TensorType):
            return super().print_op(op)
        write, name_of, text_of = self.stream.write, self._name_of, self._text_of_any_type
        head = f'%{name_of(result)} = "{op.name}"('
        names = "%" + ", %".join(map(name_of, operands)) if operands else ""
        write(f"{head}{names}) <" if op.properties else f"{head}{names})")
        if op.properties:
            self.print_attr_dict(op.properties)
            write(">")
        if op.attributes:
            write(" ")
            self.print_attr_dict(op.attributes)
        types = ", ".join([text_of(operand.type) for operand in operands])
        write(f" : ({types}) -> {text_of(result.type)}")
        self._print_location(op.location, 1)

    def _print_location(self, location: LocationAttr, value_count: int) -> None:
        if self.options.debuginfo or value_count != 1:
            super()._print_location(location, value_count)
        elif name := names_in(location, 1)[0]:
            self.stream.write(f" loc({quote(encode(name))})")

    def print_attr_dict(self, attr_dict: Mapping[str, Attribute]) -> None:
        values = list(attr_dict.values())
        key = (*attr_dict, *map(id, values))
        if (known := self._dictionary_texts.get(key)) is None:
            if self.printing_location:
                return super().print_attr_dict(attr_dict)
            if any(map(is_elements, values)):  # too large to keep
                return self._print_entries(attr_dict)
            known = values, self._captured(super().print_attr_dict, attr_dict)
            if "\n" not in known[1]:  # what follows one is indented
                self._dictionary_texts[key] = known
        self.stream.write(known[1])

    def _print_entries(self, entries: Mapping[str, Attribute]) -> None:
        before = "{"
        for key in sorted(entries):
            attr = entries[key]
            if type(attr) is DenseIntOrFPElementsAttr and key.isascii() and key.isalpha():
                self.stream.write(f"{before}{key} = ")
                print_elements(self, attr, self.options.elide_larger_than)
            else:
                self.stream.write(before)
                self._print_attr_string((key, attr))
            before = ", "
        self.stream.write("}")

    def _text_of_any_type(self, type: Attribute) -> str:
        if isinstance(type, TensorType):
            return self._text_of_type(type)
        return self._captured(self.print_attribute, type)

    def _spell_type(self, type: Attribute) -> str:
        if not isinstance(type, TensorType) or not isinstance(type.encoding, NoneAttr):
            return super()._spell_type(type)
        element, sizes = type.element_type, type.get_shape()
        shape = "".join(["?x" if size == DYNAMIC_INDEX else f"{size}x" for size in sizes])
        if isinstance(element, UniformQuantizedType):
            return f"tensor<{shape}!{element.name}{element.data.text}>"
        return f"tensor<{shape}{self._text_of_any_type(element)}>"


def print_op(op: Operation, stream: IO[str], options: PrintOptions = DEFAULT_OPTIONS) -> None:
    """Write an op as a file of its own."""
    (CompactPrinter if options.is_compact else QuickPrinter)(stream, options).print_file(op)


def to_text(op: Operation, options: PrintOptions = DEFAULT_OPTIONS) -> str:
    print_op(op, text := StringIO(), options)
    return text.getvalue()
