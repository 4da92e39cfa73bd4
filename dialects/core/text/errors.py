"""Turning whatever xDSL raises while it parses into a located message."""

import re
from typing import NoReturn

from xdsl.utils.exceptions import MultipleSpansParseError, ParseError

from edgeir.dialects.core.diagnostics import DiagnosticError, error, note
from edgeir.dialects.core.source import Source, TextPosition
from edgeir.dialects.core.text.nesting import TOO_DEEP

_REWORDED = {
    "Expected ':'function type signature expected": "expected ':' and the type of the op",
    "SSA value used before assignment": "use of undefined value",
    "expect symbol name": "expected a symbol name, such as @main",
}


def raise_located(exception: Exception, source: Source, offset: int) -> NoReturn:
    """Raise a `DiagnosticError` at `offset`, unless the exception knows a place of its own."""
    if isinstance(exception, DiagnosticError):
        raise exception
    if isinstance(exception, ParseError):
        references = exception.refs if isinstance(exception, MultipleSpansParseError) else []
        notes = [
            note(_in_our_style(text or "first defined here"), TextPosition(source, span.start))
            for span, text in references
        ]
        position = TextPosition(source, exception.span.start)
        raise error(_in_our_style(exception.msg), position, *notes) from exception
    if isinstance(exception, RecursionError):
        message = TOO_DEEP
    elif isinstance(exception, MemoryError):
        message = "this does not fit in memory"
    else:
        message = _in_our_style(str(exception)) or "this is not valid here"
    raise error(message, TextPosition(source, offset)) from exception


def _in_our_style(message: str) -> str:
    """One line that starts in lower case, with no final stop."""
    message = _REWORDED.get(message, message)
    message = re.sub(r"^('[^']+'|[\w -]+) expected\b", r"expected \1", message)
    message = re.sub(r"^[A-Z](?![A-Z])", lambda initial: initial[0].lower(), message)
    return re.sub(r"\s*\n\s*", " ", message).rstrip(".! ")
