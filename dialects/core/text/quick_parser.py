"""The parser with its fast paths. It gives what the plain `Parser` gives, errors included.

Nearly all ops of a model are one line with one result. Such a line is matched without tokens; on
any doubt nothing is changed, and the plain parser reads that op.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Attribute, Block, Operation, SSAValue, TypeAttribute
from xdsl.irdl import IRDLOperation

from edgeir.dialects.core.diagnostics import is_plugin
from edgeir.dialects.core.limits import MAX_TEXT_NESTING
from edgeir.dialects.core.locations import name_location, read_at
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.source import Source, TextPosition
from edgeir.dialects.core.text.compact_form import has_own_syntax
from edgeir.dialects.core.text.constant_op import ElementsConstantOp, with_fitting_class
from edgeir.dialects.core.text.errors import raise_located
from edgeir.dialects.core.text.lexer import BLANK, SUFFIX_ID
from edgeir.dialects.core.text.nesting import room_to_nest
from edgeir.dialects.core.text.parser import Parser
from edgeir.dialects.core.text.quick_attributes import (
    MOST_LEVELS,
    Dictionary,
    QuickAttributes,
    Read,
    means_the_same_anywhere,
)

_NAMES = rf"%({SUFFIX_ID}(?:, %{SUFFIX_ID})*+)"
_HEAD = re.compile(rf'%({SUFFIX_ID}) = (?:("[\w.]+")\((?:{_NAMES})?\)|([a-z][\w.]*+))', re.ASCII)
# What lies between the operands and the types holds no value, comment or alias.
_DICTIONARY = r'\{(?:[^{}"/#!%]++|"[^"\\\n]{0,64}+")*+\}'
_OPTIONS = rf"(?:[\w ,=()<>\[\].+-]|{_DICTIONARY}){{0,200}}?"
_CUSTOM_FORM = re.compile(rf"([ (]){_NAMES}({_OPTIONS})(?= : (\()?)", re.ASCII)
_PRINTABLE = r"[ !#-\[\]-~]"
_TAIL = re.compile(rf'(?: loc\("({_PRINTABLE}*+)"\))?{BLANK}(?!loc)', re.ASCII)
_NO_ENTRIES: Dictionary = {}

_Parts = tuple[type[Operation], Sequence[SSAValue], Dictionary, Dictionary, Attribute, int]
"""An op's class, operands, properties, attributes and result type, and where their text ends."""


class _CustomForm(NamedTuple):
    """The text of an op in custom form, without the names of its values and their types."""

    name: str
    opening: str
    operand_count: int
    options: str
    has_function_type: bool


class QuickParser(Parser):
    def __init__(self, context: Context, source: Source) -> None:
        super().__init__(context, source)
        self._quick = QuickAttributes(self.lexer.input)
        self._op_types: dict[str, type[IRDLOperation]] = {}
        """The classes of ops, by their quoted names."""
        self._custom_forms: dict[_CustomForm, tuple[type[Operation], Dictionary, Dictionary]] = {}
        """The class, the properties and the attributes that each form has stood for."""

    @property
    def _is_shallow(self) -> bool:
        """The fast paths do not count levels."""
        return self.nesting.depth + MOST_LEVELS < MAX_TEXT_NESTING

    # What the plain parser reads, the fast paths learn.

    def _get_op_by_name(self, name: str) -> type[Operation]:
        op_type = super()._get_op_by_name(name)
        if op_type.name == name and issubclass(op_type, IRDLOperation):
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

    def _parse_custom_operation(self, op_type: type[Operation], name_end: int) -> Operation:
        op = super()._parse_custom_operation(op_type, name_end)
        if _form_settles_properties(op_type) and self.source.text.endswith(op.name, 0, name_end):
            self._learn_custom_form(op, name_end)
        return op

    def _learn_custom_form(self, op: Operation, name_end: int) -> None:
        """Remember an op's form, if the fast path reads the same text as the same op."""
        if op.regions or (read := self._read_custom_form(op.name, name_end)) is None:
            return
        form, operands, (result_type, end) = read
        tail = _TAIL.match(self.source.text, end)
        is_same = [*op.operands] == operands and op.result_types == (result_type,)
        is_whole = tail is not None and tail.end() == self.pos
        if is_same and is_whole and means_the_same_anywhere(form.options):
            self._custom_forms[form] = type(op), dict(op.properties), dict(op.attributes)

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
        text = self.source.text
        if (head := _HEAD.match(text, start)) is None:
            return None
        name, quoted, operand_names, bare = head.groups()
        if name in self.ssa_values or name in self._forward_uses:
            return None
        if quoted:
            parts = self._read_generic(quoted, operand_names, head.end())
        elif bare == ElementsConstantOp.name:
            parts = self._read_constant(head.end())
        else:
            parts = self._read_custom(bare, head.end())
        if parts is None:
            return None
        op_type, operands, properties, attributes, result_type, end = parts
        if (tail := _TAIL.match(text, end)) is None:
            return None
        stated = None if tail[1] is None else name_location(tail[1])
        try:
            op = op_type.create(
                operands=operands,
                result_types=(result_type,),
                properties=properties,
                attributes=attributes,
                location=read_at(TextPosition(self.source, head.end(1) + len(" = ")), stated),
            )
        except Exception:  # the plain parser meets it too, and reports it
            return None
        if op.name == ElementsConstantOp.name:
            op = with_fitting_class(op)
        (value,) = self.ssa_values[name] = (*op.results,)
        if not name.isdigit():
            value.name_hint = name
        return op, tail.end()

    def _read_generic(self, quoted: str, operand_names: str | None, position: int) -> _Parts | None:
        """`"op"(%a, %b) <{...}> {...} : (type, type) -> type`, after the operands."""
        text, quick = self.source.text, self._quick
        op_type, operands = self._op_types.get(quoted), self._values_named(operand_names)
        if op_type is None or operands is None:
            return None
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
        result = self._read_function_type(operands, position)
        return result and (op_type, operands, properties, attributes, *result)

    def _read_constant(self, position: int) -> _Parts | None:
        """`arith.constant dense<...> : type`, after the name."""
        op_type = self._op_types.get(f'"{ElementsConstantOp.name}"')
        if op_type is None or not self.source.text.startswith(" ", position):
            return None
        if (read := self._quick.read_dense(position + 1)) is None:
            return None
        return op_type, (), {"value": read[0]}, _NO_ENTRIES, read[0].type, read[1]

    def _read_custom(self, name: str, position: int) -> _Parts | None:
        """An op in a form that the plain parser has read, with other operands and types."""
        if (read := self._read_custom_form(name, position)) is None:
            return None
        form, operands, result = read
        if (known := self._custom_forms.get(form)) is None:
            return None
        op_type, properties, attributes = known
        return op_type, operands, properties, attributes, *result

    def _read_custom_form(
        self, name: str, position: int
    ) -> tuple[_CustomForm, list[SSAValue], tuple[Attribute, int]] | None:
        """`%a, %b ... : (type, type) -> type`, or with one type for all."""
        if (match := _CUSTOM_FORM.match(self.source.text, position)) is None:
            return None
        opening, operand_names, options, parenthesis = match.groups()
        if (operands := self._values_named(operand_names)) is None:
            return None
        if parenthesis:
            result = self._read_function_type(operands, match.end())
        else:
            result = self._quick.read_type(match.end() + len(" : "))
            if result and any(operand.type is not result[0] for operand in operands):
                return None
        form = _CustomForm(name, opening, len(operands), options, bool(parenthesis))
        return result and (form, operands, result)

    def _values_named(self, names: str | None) -> list[SSAValue] | None:
        try:
            return [self.ssa_values[name][0] for name in names.split(", %")] if names else []
        except LookupError:
            return None

    def _read_function_type(self, operands: list[SSAValue], position: int) -> Read[Attribute]:
        """The result type, if the operands' types are spelt as they were at their definitions."""
        spellings, inputs = self._quick.spellings, " : () -> "
        if operands:
            try:
                inputs = f" : ({', '.join([spellings[id(each.type)] for each in operands])}) -> "
            except KeyError:
                return None
        if not self.source.text.startswith(inputs, position):
            return None
        return self._quick.read_type(position + len(inputs))


@cache
def _form_settles_properties(op_type: type[Operation]) -> bool:
    """Whether an op's own syntax gives the same properties whatever its operands and types."""
    if not issubclass(op_type, TensorOp) or op_type.DERIVED or is_plugin(op_type):
        return False
    return has_own_syntax(op_type)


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
