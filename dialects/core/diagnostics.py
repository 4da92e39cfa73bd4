"""Errors and warnings, in MLIR's format: `file:line:col: error: ...`, the line and a caret.

A fault in the Python code of a pattern, pass, op or kernel is reported at the user's own line.
"""

from __future__ import annotations

import difflib
import linecache
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path
from types import ModuleType
from typing import Any, Literal

from xdsl.dialects.builtin import UnregisteredOp
from xdsl.ir import Operation, SSAValue
from xdsl.irdl import IRDLOperation
from xdsl.utils.exceptions import DiagnosticException

from edgeir.dialects.core.display import brief_name
from edgeir.dialects.core.edits import WatchedOp
from edgeir.dialects.core.locations import position_of
from edgeir.dialects.core.source import Position, Source, TextPosition

Severity = Literal["error", "warning", "remark", "note"]

# One line of IR can hold megabytes of weights.
_MAX_EXCERPT = 240
_MAX_MESSAGE_LINE = 1000
# The name of a tensor can be longer than a line, and must leave room for the message.
_MAX_POSITION = 400
# Names come from files, and must not drive the terminal.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True)
class Diagnostic:
    message: str
    position: Position | None = None
    severity: Severity = "error"
    notes: tuple[Diagnostic, ...] = ()

    def __str__(self) -> str:
        where = "" if self.position is None else f"{self.position}: "
        if isinstance(self.position, str):
            where = brief_name(where, _MAX_POSITION)
        lines = [
            line if len(line) <= _MAX_MESSAGE_LINE else f"{line[:_MAX_MESSAGE_LINE]}..."
            for line in f"{where}{self.severity}: {self.message}".split("\n")
        ]
        if isinstance(self.position, TextPosition):
            lines += _excerpt(self.position)
        return _UNPRINTABLE.sub("\ufffd", "\n".join([*lines, *map(str, self.notes)]))


def _excerpt(position: TextPosition) -> list[str]:
    line, column = position.line_text, position.column - 1
    start = max(0, min(column - _MAX_EXCERPT // 2, len(line) - _MAX_EXCERPT))
    end = start + _MAX_EXCERPT
    before = ("..." if start else "") + line[start:column]
    after = line[column:end] + ("..." if end < len(line) else "")
    return [before + after, re.sub(r"[^\t]", " ", before) + "^"]


class DiagnosticError(DiagnosticException):
    """A fault in the user's input. Its text is all that the user needs to see."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def op_name(op: Operation) -> str:
    return op.op_name.data if isinstance(op, UnregisteredOp) else op.name


def op_position(op: Operation) -> Position | None:
    """Where the op was read, or else the nearest op around it."""
    ancestor: Operation | None = op
    while ancestor is not None:
        if (position := position_of(ancestor.location)) is not None:
            return position
        ancestor = ancestor.parent_op()
    return None


def note(message: str, at: Operation | Position | None = None) -> Diagnostic:
    return Diagnostic(message, op_position(at) if isinstance(at, Operation) else at, "note")


def error(
    message: str, at: Operation | Position | None = None, *notes: Diagnostic
) -> DiagnosticError:
    """The exception to raise for one error."""
    position = op_position(at) if isinstance(at, Operation) else at
    return DiagnosticError(Diagnostic(message, position, notes=notes))


def op_error(op: Operation, message: str, *notes: Diagnostic) -> DiagnosticError:
    """An error that reads `'tfl.add' op <message>`."""
    return error(f"'{op_name(op)}' op {message}", op, *notes)


def one_line(fault: Exception) -> str:
    """The message of an xDSL verifier, which puts each cause on a line of its own."""
    return str(fault).replace(":\n", ": ")


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A suffix for a message about an unknown word; empty if nothing is close."""
    matches = difflib.get_close_matches(word, list(known), n=1)
    return f"; did you mean '{matches[0]}'?" if matches else ""


def offer(word: str, known: Iterable[str]) -> str:
    """`did_you_mean`, for an op's few names: the suffix also lists them all."""
    names = list(known)
    hint = did_you_mean(word, names)
    return f"{hint} It has {', '.join(names)}" if hint else f"; it has {', '.join(names) or 'none'}"


def refuse_op(given: object, what: str = "the argument") -> None:
    """An op where a value is wanted would otherwise pass for no constant, or for no tensor."""
    if isinstance(given, Operation):
        raise TypeError(f"{what} must be a value, not the op '{op_name(given)}'; give its result")


def _print(diagnostic: Diagnostic) -> None:
    print(diagnostic, file=sys.stderr)


_handler: ContextVar[Callable[[Diagnostic], None]] = ContextVar("handler", default=_print)


def report(diagnostic: Diagnostic) -> None:
    """Pass on a diagnostic that does not stop the work. By default it goes to stderr."""
    _handler.get()(diagnostic)


def warn(message: str, at: Operation | Position | None = None) -> None:
    position = op_position(at) if isinstance(at, Operation) else at
    report(Diagnostic(message, position, "warning"))


@contextmanager
def collect_diagnostics() -> Iterator[list[Diagnostic]]:
    """Gather what `report` is given, instead of printing it."""
    collected: list[Diagnostic] = []
    token = _handler.set(collected.append)
    try:
        yield collected
    finally:
        _handler.reset(token)


_PACKAGE = Path(__file__).parents[2]
_FRAMEWORK = {
    _PACKAGE / folder
    for folder in (
        *("dialects", "dialects/core", "dialects/core/evaluation"),
        *("passes/manager", "passes/rewrite", "tools", "tools/cli", "tools/opt"),
    )
}
"""The folders of the framework's own code, not counting their subfolders."""


def is_plugin(definition: type | Callable[..., Any]) -> bool:
    """Whether a class or function is neither ours nor xDSL's."""
    return str(definition.__module__).partition(".")[0] not in ("edgeir", "xdsl")


def _is_framework(frame: traceback.FrameSummary) -> bool:
    path = Path(frame.filename)
    is_ours = path.parent in _FRAMEWORK
    return is_ours or frame.filename.startswith("<frozen") or path.name == "contextlib.py"


def _own_frames(exception: BaseException) -> list[traceback.FrameSummary]:
    """The traceback without the framework's frames at either end."""
    frames = list(dropwhile(_is_framework, traceback.extract_tb(exception.__traceback__)))
    return list(dropwhile(_is_framework, reversed(frames)))[::-1]


def describe(exception: BaseException) -> str:
    return f"{type(exception).__name__}: {exception}"


def describe_crash(exception: BaseException) -> str:
    """What some code did, to follow its name in a message."""
    is_memory = isinstance(exception, MemoryError)
    return "ran out of memory" if is_memory else f"raised {describe(exception)}{_advice(exception)}"


def _advice(exception: BaseException) -> str:
    """The accessors that the code may have meant."""
    if not isinstance(exception, AttributeError) or exception.name is None:
        return ""
    if isinstance(exception.obj, SSAValue):
        return (
            "; it is a value, and producer(value, OpClass) gives its op, "
            "shape_of(value) its shape and element_of(value) its element type"
        )
    if isinstance(exception.obj, ModuleType):
        return did_you_mean(exception.name, dir(exception.obj))
    if not isinstance(exception.obj, IRDLOperation):
        return ""
    kind = type(exception.obj)
    definition = kind.get_irdl_definition()
    stored = (name for name, _ in (*definition.operands, *definition.results))
    own = (base for base in kind.__mro__ if not issubclass(WatchedOp, base))
    computed = (name for base in own for name, v in vars(base).items() if isinstance(v, property))
    names = dict.fromkeys((*stored, *definition.accessor_names, *computed))
    return offer(exception.name, (name for name in names if not name.startswith("_")))


def traceback_note(exception: BaseException) -> Diagnostic:
    """Where the code failed. A lack of memory is no fault of the line that met it."""
    if isinstance(exception, MemoryError):
        return note(str(exception) or "the system gives no more memory")
    frames = "".join(traceback.format_list(_own_frames(exception)))
    return note(f"Traceback (most recent call last):\n{frames}{describe(exception)}")


def raised_at(exception: BaseException) -> Position | None:
    """The last line of the user's own code that an exception passed through."""
    frames = _own_frames(exception)
    if not frames or frames[-1].lineno is None:
        return None
    frame = frames[-1]
    if not frame.line:
        return f"{frame.filename}:{frame.lineno}"
    line = linecache.getline(frame.filename, frames[-1].lineno)
    return TextPosition(Source(frame.filename, line, frames[-1].lineno), frame.colno or 0)
