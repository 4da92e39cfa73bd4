"""Reporting faults in the Python code of patterns, passes, ops and kernels."""

import linecache
import traceback
from collections.abc import Callable
from itertools import dropwhile
from pathlib import Path
from typing import Any

from edgeir.dialects.core.diagnostics import Diagnostic, note
from edgeir.dialects.core.source import Position, Source, TextPosition

_PACKAGE = Path(__file__).parents[2]
_FRAMEWORK = {
    _PACKAGE / folder
    for folder in (
        *("dialects", "dialects/core", "dialects/core/evaluation"),
        *("passes/manager", "passes/rewrite", "tools", "tools/cli", "tools/opt"),
    )
}
"""Folders, without those inside them."""


def is_plugin(definition: type | Callable[..., Any]) -> bool:
    """Whether a class or function is neither ours nor xDSL's."""
    return definition.__module__.partition(".")[0] not in ("edgeir", "xdsl")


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


def traceback_note(exception: BaseException) -> Diagnostic:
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
