"""A lexer that takes linear time, and one regular expression for each token."""

import re

from xdsl.utils.exceptions import ParseError
from xdsl.utils.lexer import Span, Token
from xdsl.utils.mlir_lexer import KIND_BY_PUNCTUATION_SPELLING, MLIRLexer, MLIRToken, MLIRTokenKind

SUFFIX_ID = r"(?:[0-9]+|[A-Za-z$._-][A-Za-z0-9$._-]*)"
"""What follows `%`, `#`, `^` or `!`."""
BLANK = r"\s*+(?://[^\r\n]*+\s*+)*+"
"""White space and comments."""

# Upper-case groups are named after token kinds.
_TOKEN = re.compile(
    rf"""{BLANK}(?:
      (?P<punctuation>->|\.\.\.|\{{-\#|\#-\}}|[-:,=<>(){{}}\[\]+?/*|])
    | (?P<BARE_IDENT>[A-Za-z_][\w$.]*)
    | (?P<PERCENT_IDENT>%{SUFFIX_ID})
    | (?P<FLOAT_LIT>\d+\.\d*(?:[eE][-+]?\d+)?)
    | (?P<INTEGER_LIT>0x[0-9A-Fa-f]+|\d+)
    | (?P<STRING_LIT>")
    | (?P<EXCLAMATION_IDENT>!{SUFFIX_ID})
    | (?P<HASH_IDENT>\#{SUFFIX_ID})
    | (?P<CARET_IDENT>\^{SUFFIX_ID})
    | (?P<AT_IDENT>@(?:[A-Za-z_][\w$.]*|"))
    | (?P<EOF>\Z)
    | (?P<unexpected>.)
    )""",
    re.VERBOSE | re.ASCII,
)
_STRING_BODY = re.compile(r'[^"\\\n]*(?:\\(?:["nt\\]|[0-9A-Fa-f]{2})[^"\\\n]*)*')


def _unexpected(character: str) -> str:
    if character == "\ufeff":
        return "unexpected byte-order mark; one may only start a file"
    if "\udc80" <= character <= "\udcff":
        return "unexpected byte that is not UTF-8"
    rule = "" if character.isascii() else "; outside quotes and comments, text must be ASCII"
    return f"unexpected character {character!r}{rule}"


class Lexer(MLIRLexer):
    """Every string is a `STRING_LIT`, whatever bytes it holds."""

    def lex(self) -> MLIRToken:
        text = self.input.content
        match = _TOKEN.match(text, self.pos)
        assert match and match.lastgroup, "the last alternatives match anything"
        group = match.lastgroup
        start, end = match.span(group)
        if group == "punctuation":
            kind = KIND_BY_PUNCTUATION_SPELLING[match[group]]
        elif group == "unexpected":
            raise self._error(_unexpected(match[group]), start)
        else:
            kind = MLIRTokenKind[group]
            if end > start and text[end - 1] == '"':
                end = self._string_end(end - 1)
        self.pos = end
        return Token(kind, Span(start, end, self.input))

    def _string_end(self, quote: int) -> int:
        text = self.input.content
        # Megabytes of hex digits have no escapes, and `find` is far quicker than a pattern.
        end = text.find('"', quote + 1)
        if end >= 0 and text.find("\\", quote, end) < 0 and text.find("\n", quote, end) < 0:
            return end + 1
        body = _STRING_BODY.match(text, quote + 1)
        assert body, "the body may be empty"
        if text.startswith('"', body.end()):
            return body.end() + 1
        if text.startswith("\\", body.end()):
            raise self._error("unknown escape in string literal", body.end())
        raise self._error("string literal is not closed", quote)

    def _error(self, message: str, offset: int) -> ParseError:
        return ParseError(Span(offset, offset + 1, self.input), message)
