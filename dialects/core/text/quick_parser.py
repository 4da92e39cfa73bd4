"""The parser with its fast paths. It gives what the plain `Parser` gives, errors included.

Nearly all ops of a model are one line in generic form with one result. Such a line is matched
without tokens; on any doubt nothing is changed, and the plain parser reads that op.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Attribute, Block, Operation, SSAValue, TypeAttribute
from xdsl.irdl import IRDLOperation

from edgeir.dialects.core.limits import MAX_TEXT_NESTING
from edgeir.dialects.core.locations import name_location, read_at
from edgeir.dialects.core.source import Source, TextPosition
from edgeir.dialects.core.text.constant_op import ElementsConstantOp
from edgeir.dialects.core.text.errors import raise_located
from edgeir.dialects.core.text.lexer import BLANK, SUFFIX_ID
from edgeir.dialects.core.text.nesting import room_to_nest
from edgeir.dialects.core.text.parser import Parser
from edgeir.dialects.core.text.quick_attributes import (
    MOST_LEVELS,
    Dictionary,
    QuickAttributes,
    Read,
)

_HEAD = re.compile(
    rf'%({SUFFIX_ID}) = ("[\w.]+")\((?:%({SUFFIX_ID}(?:, %{SUFFIX_ID})*+))?\)', re.ASCII
)
_PRINTABLE = r"[ !#-\[\]-~]"
_TAIL = re.compile(rf'(?: loc\("({_PRINTABLE}*+)"\))?{BLANK}(?!loc)', re.ASCII)
_NO_ENTRIES: Dictionary = {}


class QuickParser(Parser):
    def __init__(self, context: Context, source: Source) -> None:
        super().__init__(context, source)
        self._quick = QuickAttributes(self.lexer.input)
        self._op_types: dict[str, type[IRDLOperation]] = {}
        """The classes of ops, by their quoted names."""

    @property
    def _is_shallow(self) -> bool:
        """The fast paths do not count levels."""
        return self.nesting.depth + MOST_LEVELS < MAX_TEXT_NESTING

    # What the plain parser reads, the fast paths learn.

    def _get_op_by_name(self, name: str) -> type[Operation]:
        op_type = super()._get_op_by_name(name)
        if op_type.name == name != ElementsConstantOp.name and issubclass(op_type, IRDLOperation):
            self._op_types[f'"{name}"'] = op_type
        return op_type

    def parse_optional_type(self) -> TypeAttribute | None:
        start = self.pos
        if self._is_shallow and (read := self._quick.read_type(start)):
            self._resume_from(read[1])
            return read[0]
        if (type := super().parse_optional_type()) is not None:
            self._quick.learn_type(start, self.pos, type)
        return type

    def _parse_optional_builtin_attr(self) -> Attribute | None:
        if self._is_shallow and (read := self._quick.read_dense(self.pos)):
            self._resume_from(read[1])
            return read[0]
        return super()._parse_optional_builtin_attr()

    def parse_optional_dictionary_attr_dict(self) -> dict[str, Attribute]:
        start = self.pos
        if self._is_shallow and (read := self._quick.read_dictionary(start)):
            self._resume_from(read[1])
            return dict(read[0])
        entries = super().parse_optional_dictionary_attr_dict()
        self._quick.learn_dictionary(start, self.pos, entries)
        return entries

    def parse_optional_properties_dict(self) -> dict[str, Attribute]:
        start = self.pos
        entries = super().parse_optional_properties_dict()
        if entries:
            self._quick.learn_dictionary(start + 1, self.pos, entries, after=">")
        return entries

    # Ops

    def _parse_block_body(self, block: Block) -> None:
        is_shallow = self._is_shallow
        while True:
            position = start = self.pos
            while is_shallow and (read := self._read_op(position)):
                block.add_op(read[0])
                position = read[1]
            if position != start:
                self._resume_from(position)
            if (op := self.parse_optional_operation()) is None:
                return
            block.add_op(op)

    def _read_op(self, start: int) -> Read[Operation]:
        """`%r = "op"(%a, %b) <{...}> {...} : (type, type) -> type loc("name")`"""
        text, quick = self.source.text, self._quick
        if (head := _HEAD.match(text, start)) is None:
            return None
        name, quoted, operand_names = head.groups()
        op_type = self._op_types.get(quoted)
        if op_type is None or name in self.ssa_values or name in self._forward_uses:
            return None
        position = head.end()
        properties = attributes = _NO_ENTRIES
        if text.startswith(" <{", position):
            read = quick.read_dictionary(position + 2)
            if read is None or not text.startswith(">", read[1]):
                return None
            properties, position = read[0], read[1] + 1
        if text.startswith(" {", position):
            if (read := quick.read_dictionary(position + 1)) is None:
                return None
            attributes, position = read
            if not attributes.keys().isdisjoint(op_type.get_irdl_definition().properties):
                return None
        operands = self._read_operands(operand_names, position)
        result = operands and quick.read_type(operands[1])
        if not operands or not result or (tail := _TAIL.match(text, result[1])) is None:
            return None
        stated = None if tail[1] is None else name_location(tail[1])
        try:
            op = op_type.create(
                operands=operands[0],
                result_types=(result[0],),
                properties=properties,
                attributes=attributes,
                location=read_at(TextPosition(self.source, head.start(2)), stated),
            )
        except Exception:  # the plain parser meets it too, and reports it
            return None
        (value,) = self.ssa_values[name] = (*op.results,)
        if not name.isdigit():
            value.name_hint = name
        return op, tail.end()

    def _read_operands(self, names: str | None, position: int) -> Read[list[SSAValue]]:
        """The values, if ` : (type, type) -> ` follows with their types."""
        text, operands = self.source.text, list[SSAValue]()
        if not text.startswith(" : (", position):
            return None
        position += len(" : (")
        for name in names.split(", %") if names else ():
            if operands:
                if not text.startswith(", ", position):
                    return None
                position += len(", ")
            values, read = self.ssa_values.get(name), self._quick.read_type(position)
            if not values or read is None:
                return None
            type, position = read
            if values[0].type is not type and values[0].type != type:
                return None
            operands.append(values[0])
        return (operands, position + len(") -> ")) if text.startswith(") -> ", position) else None


def parse_source(context: Context, source: Source) -> ModuleOp:
    """The module that a text holds, not yet verified. Any fault raises `DiagnosticError`."""
    return parse_with(QuickParser, context, source)


def parse_only_op(context: Context, source: Source) -> Operation:
    """Parse a text of one op. Unlike `parse_source`, this implies no module around it."""
    with _reading(source):
        return QuickParser(context, source).parse_only_op()


def parse_with(parser: type[Parser], context: Context, source: Source) -> ModuleOp:
    with _reading(source):
        return parser(context, source).parse_module()


@contextmanager
def _reading(source: Source) -> Iterator[None]:
    try:
        with room_to_nest():
            yield
    except Exception as exception:
        raise_located(exception, source, 0)
