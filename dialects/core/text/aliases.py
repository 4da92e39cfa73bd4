"""Reading aliases, which may be defined after their use."""

import re
from functools import cached_property
from typing import NamedTuple

from xdsl.ir import Attribute
from xdsl.parser import AttrParser
from xdsl.utils.lexer import Span

from edgeir.dialects.core.text.lexer import SUFFIX_ID
from edgeir.dialects.core.text.nesting import Nesting

# Comments and strings are matched only so that nothing inside them is.
_DEFINITION = rf'//.*|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|([#!]{SUFFIX_ID})\s*='


class _ReadAhead(NamedTuple):
    value: Attribute
    end: int


class AliasParser:
    """Parses the aliases of one text."""

    def __init__(self, parser: AttrParser, nesting: Nesting) -> None:
        self._parser, self._nesting = parser, nesting
        self._read_ahead: dict[str, _ReadAhead] = {}
        """Aliases that were used before their definition."""
        self._open: set[str] = set()
        """The aliases whose definition is being read now."""

    @cached_property
    def _definitions(self) -> dict[str, int]:
        """Where the value of each alias starts."""
        matches = re.finditer(_DEFINITION, self._parser.lexer.input.content)
        return {match[1]: match.end() for match in matches if match[1]}

    def parse_definition(self) -> None:
        """`#name = attribute` or `!name = type`"""
        parser = self._parser
        name = parser._consume_token()
        if name.text in parser.attribute_aliases:
            parser.raise_error(f"re-declaration of alias '{name.text}'", name.span)
        equals = parser._current_token.span
        parser.parse_punctuation("=", " after the name of the alias")
        if name.text in self._read_ahead and self._definitions[name.text] == equals.end:
            value, end = self._read_ahead[name.text]
            parser._resume_from(end)
        else:
            with self._nesting.defining(name.text):
                value = parser.parse_attribute()
        parser.attribute_aliases[name.text] = value

    def resolve(self, name: str, at: Span[str] | int, kind: str = "symbol") -> Attribute:
        """What an alias stands for. `kind` is for messages."""
        parser = self._parser
        if (value := parser.attribute_aliases.get(name)) is None:
            if name in self._open:
                parser.raise_error(f"{kind} alias '{name}' is defined in terms of itself", at)
            if name not in self._definitions:
                parser.raise_error(f"undefined {kind} alias '{name}'", at)
            if name not in self._read_ahead:
                self._read_ahead[name] = self._read(name)
            value = self._read_ahead[name].value
        self._nesting.use(name)
        return value

    def _read(self, name: str) -> _ReadAhead:
        parser, here = self._parser, self._parser.pos
        self._open.add(name)
        parser._resume_from(self._definitions[name])
        with self._nesting.defining(name):
            read = _ReadAhead(parser.parse_attribute(), parser.pos)
        parser._resume_from(here)
        self._open.remove(name)
        return read
