"""The custom form of most ops, as MLIR 22 prints it, and as later versions do.

%y = tosa.argmax %x {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<2xi32>
%y = tosa.argmax %x axis(1) nan_mode<IGNORE> : (tensor<2x3xf32>) -> tensor<2xi32>
"""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from xdsl.dialects.builtin import UnitAttr
from xdsl.ir import Attribute
from xdsl.irdl import IRDLOperation, OptionalDef, PropertyDef
from xdsl.parser import Parser, UnresolvedOperand
from xdsl.printer import Printer

from edgeir.dialects.core.diagnostics import offer
from edgeir.dialects.core.text.compact_form import with_type
from edgeir.dialects.tosa.attributes import EnumAttr, NanModeAttr
from edgeir.dialects.tosa.constraints import ENUMS

OpT = TypeVar("OpT", bound=IRDLOperation)


def parse_operands(parser: Parser) -> list[UnresolvedOperand]:
    operands = parser.parse_optional_undelimited_comma_separated_list(
        parser.parse_optional_unresolved_operand, parser.parse_unresolved_operand
    )
    return operands or []


def parse_op(kind: type[OpT], parser: Parser) -> OpT:
    start, defined = parser.pos, kind.get_irdl_definition().properties
    operands = parse_operands(parser)
    entries = _parse_clauses(parser, defined) | _parse_dictionary(parser, defined)
    parser.parse_punctuation(":")
    type = parser.parse_function_type()
    return kind.create(
        operands=parser.resolve_operands(operands, type.inputs.data, start),
        result_types=type.outputs.data,
        properties={name: attr for name, attr in entries.items() if name in defined},
        attributes={name: attr for name, attr in entries.items() if name not in defined},
    )


def _parse_clauses(parser: Parser, defined: Mapping[str, PropertyDef]) -> dict[str, Attribute]:
    """`axis(1) nan_mode<IGNORE>`"""
    entries: dict[str, Attribute] = {}
    while (start := parser.pos) and (name := parser.parse_optional_identifier()):
        if name not in defined:
            parser.raise_error(f"there is no property '{name}'{offer(name, defined)}", start)
        if enum := ENUMS.get(constraint := defined[name].constr):
            entries[name] = enum(enum.parse_parameter(parser))
        else:
            with parser.in_parens():
                entries[name] = with_type(parser.parse_attribute(), constraint)
    return entries


def _parse_dictionary(parser: Parser, defined: Mapping[str, PropertyDef]) -> dict[str, Attribute]:
    """MLIR's usual dictionary, but for an enum's case, which may stand by itself."""
    entries: dict[str, Attribute] = {}

    def parse_entry() -> None:
        start = parser.pos
        name = parser.parse_identifier_or_str_literal()
        if name in entries:
            parser.raise_error(f"'{name}' is given twice", start)
        enum = ENUMS.get(defined[name].constr) if name in defined else None
        if not parser.parse_optional_punctuation("="):
            entries[name] = UnitAttr()
        elif enum is None:
            entries[name] = parser.parse_attribute()
        else:
            entries[name] = parser.parse_optional_attribute() or enum(enum.parse_case(parser))

    parser.parse_optional_comma_separated_list(parser.Delimiter.BRACES, parse_entry)
    return entries


def print_op(
    op: IRDLOperation, printer: Printer, order: Callable[[Iterable[str]], Iterable[str]] = sorted
) -> None:
    def print_entry(name: str) -> None:
        printer.print_identifier_or_string_literal(name)
        attr = entries[name]
        # xDSL spells out a NaN mode, and MLIR reads either.
        if name in defined and isinstance(attr, EnumAttr) and not isinstance(attr, NanModeAttr):
            printer.print_string(f" = {attr.data}")
        elif not isinstance(attr, UnitAttr):
            printer.print_string(" = ")
            printer.print_attribute(attr)

    defined = op.get_irdl_definition().properties
    stated = {n: a for n, a in op.properties.items() if not _is_implied(a, defined.get(n))}
    if op.operands:
        printer.print_string(" ")
        printer.print_list(op.operands, printer.print_ssa_value)
    if entries := stated | op.attributes:
        printer.print_string(" ")
        with printer.in_braces():
            printer.print_list(order(entries), print_entry)
    printer.print_string(" : ")
    printer.print_operation_type(op)


def _is_implied(attr: Attribute, definition: PropertyDef | None) -> bool:
    return isinstance(definition, OptionalDef) and attr == definition.default_value
