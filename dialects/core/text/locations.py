"""The syntax of locations, inside `loc(...)`."""

from xdsl.dialects import builtin
from xdsl.ir import Attribute, BuiltinAttribute, ParametrizedAttribute
from xdsl.irdl import irdl_attr_definition
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.mlir_lexer import MLIRTokenKind

from edgeir.dialects.core.locations import origin_of, parts_of
from edgeir.dialects.core.source import TextPosition
from edgeir.dialects.core.text.aliases import AliasParser
from edgeir.dialects.core.text.nesting import Nesting


@irdl_attr_definition
class RangeEnd(ParametrizedAttribute, BuiltinAttribute):
    """xDSL has no ranges, so one is held as its start, fused with this as metadata."""

    name = "edgeir.range_end"
    line: builtin.IntAttr
    column: builtin.IntAttr

    def print_builtin(self, printer: Printer) -> None:
        printer.print_string(f'"to {self.line.data}:{self.column.data}"')


class LocationParser:
    """Parses the locations of one text."""

    def __init__(self, parser: AttrParser, nesting: Nesting, aliases: AliasParser) -> None:
        self._parser, self._nesting, self._aliases = parser, nesting, aliases

    def parse(self) -> builtin.LocationAttr:
        with self._nesting:
            return self._parse_level()

    def _parse_level(self) -> builtin.LocationAttr:
        parser = self._parser
        if (alias := parser._parse_optional_token(MLIRTokenKind.HASH_IDENT)) is not None:
            location = self._aliases.resolve(alias.text, alias.span, "location")
            if not isinstance(location, builtin.LocationAttr):
                parser.raise_error(f"'{alias.text}' is not a location", alias.span)
            return location
        if (name := parser.parse_optional_str_literal()) is not None:
            if parser.parse_optional_punctuation(":"):
                return self._parse_position(builtin.StringAttr(name))
            if parser._current_token.kind is not MLIRTokenKind.L_PAREN:
                return builtin.NameLoc(builtin.StringAttr(name), builtin.NoneAttr())
            with parser.in_parens():
                return builtin.NameLoc(builtin.StringAttr(name), self.parse())
        if parser.parse_optional_keyword("unknown"):
            return builtin.UnknownLoc()
        if parser.parse_optional_keyword("callsite"):
            with parser.in_parens():
                callee = self.parse()
                parser.parse_keyword("at")
                return builtin.CallSiteLoc(callee, self.parse())
        if parser.parse_optional_keyword("fused"):
            metadata: Attribute = builtin.NoneAttr()
            if parser.parse_optional_punctuation("<"):
                metadata = parser.parse_attribute()
                parser.parse_punctuation(">")
            parts = parser.parse_comma_separated_list(parser.Delimiter.SQUARE, self.parse)
            return builtin.FusedLoc(builtin.ArrayAttr(parts), metadata)
        parser.raise_error("expected a location")

    def _parse_position(self, file: builtin.StringAttr) -> builtin.LocationAttr:
        parser = self._parser

        def number() -> builtin.IntAttr:
            return builtin.IntAttr(parser.parse_integer(allow_boolean=False, allow_negative=False))

        line = number()
        if not parser.parse_optional_punctuation(":"):
            return builtin.FileLineColLoc(file, line, builtin.IntAttr(0))
        start = builtin.FileLineColLoc(file, line, number())
        if not parser.parse_optional_keyword("to"):
            return start
        if parser._current_token.kind is not MLIRTokenKind.COLON:
            line = number()
        parser.parse_punctuation(":")
        return builtin.FusedLoc(builtin.ArrayAttr([start]), RangeEnd(line, number()))


def print_fused(printer: Printer, location: builtin.FusedLoc) -> None:
    """Print a fused location, or the range or origin that it stands for."""
    parts, metadata, origin = parts_of(location), location.metadata, origin_of(location)
    with printer.in_location():
        if isinstance(origin, TextPosition) and parts:
            printer.print_attribute(parts[0])
        elif isinstance(origin, TextPosition):
            printer.print_string_literal(origin.source.name)
            printer.print_string(f":{origin.line}:{origin.column}")
        elif isinstance(metadata, RangeEnd) and isinstance(parts[0], builtin.FileLineColLoc):
            start = parts[0]
            printer.print_attribute(start)
            line = "" if metadata.line == start.line else metadata.line.data
            printer.print_string(f" to {line}:{metadata.column.data}")
        else:
            printer.print_string("fused")
            if not isinstance(metadata, builtin.NoneAttr):
                printer.printing_location = False  # one in the metadata needs its own `loc(`
                with printer.in_angle_brackets():
                    printer.print_attribute(metadata)
                printer.printing_location = True
            with printer.in_square_brackets():
                printer.print_list(parts or [builtin.UNKNOWN_LOC], printer.print_attribute)
