"""The printer with its fast paths. It prints what the plain `Printer` prints.

Nearly all ops of a model are one line with one result. Such a line is joined from
texts that are remembered, and many lines are written at once.
"""

import math
import struct
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from io import StringIO
from typing import IO, Any

from xdsl.dialects.builtin import (
    DYNAMIC_INDEX,
    AnyFloat,
    DenseIntOrFPElementsAttr,
    FusedLoc,
    LocationAttr,
    NoneAttr,
    NoneType,
    TensorType,
    UnregisteredOp,
)
from xdsl.ir import Attribute, Block, Operation, SSAValue
from xdsl.traits import IsolatedFromAbove

from edgeir.dialects.core.constants import is_elements
from edgeir.dialects.core.locations import names_in, parts_of
from edgeir.dialects.core.quant import UniformQuantizedType
from edgeir.dialects.core.text.compact_printer import CompactPrinter
from edgeir.dialects.core.text.constant_op import ElementsConstantOp
from edgeir.dialects.core.text.elements_printer import MAX_LISTED
from edgeir.dialects.core.text.floats import float_formatter
from edgeir.dialects.core.text.numbers import is_usual, nested_list
from edgeir.dialects.core.text.options import DEFAULT_OPTIONS, PrintOptions
from edgeir.dialects.core.text.printer import Printer
from edgeir.dialects.core.text.strings import encode, quote
from edgeir.dialects.core.xdsl_compat import ops_in_block

_MAX_JOINED_BYTES = 1 << 14
"""A larger constant goes straight to the stream."""
_LINES_PER_WRITE = 100


@cache
def _is_ordinary(op_type: type[Operation]) -> bool:
    return not (issubclass(op_type, UnregisteredOp) or op_type.has_trait(IsolatedFromAbove))


def _only_result(op: Operation) -> SSAValue | None:
    """The one result of an op that fits on a line, if its type is usual."""
    if len(results := op.results) != 1 or op.regions or op._successors:
        return None
    (result,) = results
    return result if type(result._type) in (TensorType, NoneType) else None


class _DenseFormat:
    """The text of the small constants of one type, whose elements are usual."""

    def __init__(self, type: TensorType[Any], type_text: str) -> None:
        self.type = type
        element, shape = type.element_type, type.get_shape()
        self._count, self._size = math.prod(shape), element.compile_time_size
        self._code: str = element.format[1:]
        self._spell: Callable[[Any], str] = (
            float_formatter(element) if isinstance(element, AnyFloat) else str
        )
        self._list = nested_list(["%s"] * self._count, shape) if self._count <= MAX_LISTED else None
        self._end = f"> : {type_text}"

    def text_of(self, data: bytes) -> str | None:
        if len(data) != self._count * self._size:  # xDSL lets one element stand for all
            return None
        if data == (first := bytes(data[: self._size])) * self._count:
            template, values = "%s", struct.unpack(f"<{self._code}", first)
        elif self._list is None:
            return f'dense<"0x{data.hex().upper()}"{self._end}'
        else:
            template, values = self._list, struct.unpack(f"<{self._count}{self._code}", data)
        if math.isnan(sum(values)):  # `struct` loses the payload of a NaN
            return None
        return f"dense<{template % tuple(map(self._spell, values))}{self._end}"


class QuickPrinter(Printer):
    def __init__(self, stream: IO[str], options: PrintOptions = DEFAULT_OPTIONS) -> None:
        super().__init__(stream, options)
        self._dictionary_texts: dict[tuple[object, ...], tuple[list[Attribute], str]] = {}
        """A cache by the keys and the identities of the values, which are kept alive."""
        self._dense_formats: dict[int, _DenseFormat] = {}
        """A cache by the identity of the type."""

    # Ops

    def print_block(
        self, block: Block, print_block_args: bool = True, print_block_terminator: bool = True
    ) -> None:
        if not print_block_terminator:
            return super().print_block(block, print_block_args, print_block_terminator)
        if print_block_args:
            self._print_label(block)
        with self.indented():
            new_line, lines = "\n" + " " * self._indent * self.indent_num_spaces, [""]
            for op in ops_in_block(block):
                line = self._line_of(op)
                lines.append(line or "")
                if line is None or len(lines) > _LINES_PER_WRITE:
                    self.stream.write(new_line.join(lines))
                    lines = [""]
                if line is None:
                    self.print_op(op)
            self.stream.write(new_line.join(lines))

    def _print_label(self, block: Block) -> None:
        self._print_new_line()
        if block not in self._blocks:
            self._populate_block_name(block)
        self.print_block_name(block)
        if block.args:
            with self.in_parens():
                self.print_list(block.args, self.print_block_argument)
        self.print_string(":")

    def _line_of(self, op: Operation) -> str | None:
        """The text of a usual op, or None."""
        if (result := _only_result(op)) is None or not _is_ordinary(type(op)):
            return None
        name = self._name_of(result)
        if type(op).print is Operation.print or self.options.generic:
            mark, rest = '"', self._text_in_default_format(op, result)
        else:
            mark, rest = "", self._text_in_custom_format(op)
        if rest is None:
            return None
        return f"%{name} = {mark}{op.name}{mark}{rest}{self._text_of_location(op.location)}"

    def _text_in_custom_format(self, op: Operation) -> str | None:
        if op._operands:  # any other op may hold a large constant
            return self._captured(op.print, self)
        value = op.properties.get("value")
        if op.name == ElementsConstantOp.name and type(value) is DenseIntOrFPElementsAttr:
            dense = None if op.attributes else self._text_of_dense(value)
            return dense and f" {dense}"
        return None

    def print_op_with_default_format(self, op: Operation) -> None:
        if (result := _only_result(op)) and (text := self._text_in_default_format(op, result)):
            self.stream.write(text)
        else:
            super().print_op_with_default_format(op)

    def _text_in_default_format(self, op: Operation, result: SSAValue) -> str | None:
        """`(%a, %b) <{...}> {...} : (type, type) -> type`"""
        dictionaries = names = types = ""
        if op.properties:
            if (text := self._text_of_dictionary(op.properties)) is None:
                return None
            dictionaries = f" <{text}>"
        if op.attributes:
            if (text := self._text_of_dictionary(op.attributes)) is None:
                return None
            dictionaries += f" {text}"
        if operands := op._operands:
            names = "%" + ", %".join(map(self._name_of, operands))
            types = ", ".join([self._text_of_any_type(operand._type) for operand in operands])
        return f"({names}){dictionaries} : ({types}) -> {self._text_of_type(result._type)}"

    def _print_location(self, location: LocationAttr, value_count: int) -> None:
        if self.options.debuginfo or value_count != 1:
            super()._print_location(location, value_count)
        else:
            self.stream.write(self._text_of_location(location))

    def _text_of_location(self, location: LocationAttr) -> str:
        if self.options.debuginfo:
            return f" {self._captured(self.print_attribute, location)}"
        if type(location) is FusedLoc and not parts_of(location):
            return ""
        (name,) = names_in(location, 1)
        return name and f" loc({quote(encode(name))})"

    # Attributes

    def print_attr_dict(self, attr_dict: Mapping[str, Attribute]) -> None:
        if self.printing_location or (text := self._text_of_dictionary(attr_dict)) is None:
            super().print_attr_dict(attr_dict)
        else:
            self.stream.write(text)

    def _text_of_dictionary(self, entries: Mapping[str, Attribute]) -> str | None:
        """None if it holds a constant that is large or unusual."""
        if type(value := entries.get("value")) is DenseIntOrFPElementsAttr and len(entries) == 1:
            dense = self._text_of_dense(value)
            return dense and f"{{value = {dense}}}"
        key = (*entries, *map(id, entries.values()))
        if (known := self._dictionary_texts.get(key)) is not None:
            return known[1]
        if any(map(is_elements, entries.values())):  # too large to keep
            return self._text_with_constants(entries)
        text = self._captured(super().print_attr_dict, entries)
        if "\n" not in text:  # what follows one is indented
            self._dictionary_texts[key] = list(entries.values()), text
        return text

    def _text_with_constants(self, entries: Mapping[str, Attribute]) -> str | None:
        texts = []
        for key in sorted(entries):
            attr, text = entries[key], None
            if type(attr) is DenseIntOrFPElementsAttr:
                text = self._text_of_dense(attr)
            elif type(attr) is TensorType:
                text = self._text_of_type(attr)
            if text is None or not (key.isascii() and key.isalpha()):
                return None
            texts.append(f"{key} = {text}")
        return f"{{{', '.join(texts)}}}"

    def print_attribute(self, attribute: Attribute) -> None:
        if type(attribute) is DenseIntOrFPElementsAttr and (text := self._text_of_dense(attribute)):
            self.stream.write(text)
        else:
            super().print_attribute(attribute)

    def _text_of_dense(self, attr: DenseIntOrFPElementsAttr[Any]) -> str | None:
        type, data = attr.type, attr.data.data
        if len(data) > _MAX_JOINED_BYTES or self.options.elide_larger_than is not None:
            return None
        if (format := self._dense_formats.get(id(type))) is None:
            if not isinstance(type, TensorType) or not is_usual(type.element_type):
                return None
            if min(type.get_shape(), default=1) < 1:
                return None
            format = self._dense_formats[id(type)] = _DenseFormat(type, self._text_of_type(type))
        return format.text_of(data)

    # Types

    def print_function_type(
        self, input_types: Iterable[Attribute], output_types: Iterable[Attribute]
    ) -> None:
        outputs = tuple(output_types)
        if len(outputs) != 1 or type(outputs[0]) is not TensorType:
            super().print_function_type(input_types, outputs)
            return
        inputs = ", ".join(map(self._text_of_any_type, input_types))
        self.stream.write(f"({inputs}) -> {self._text_of_type(outputs[0])}")

    def _text_of_any_type(self, attr: Attribute) -> str:
        if type(attr) in (TensorType, NoneType):
            return self._text_of_type(attr)
        return self._captured(self.print_attribute, attr)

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
