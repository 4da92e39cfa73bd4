"""Output files: which ones a command may replace, and opening them."""

import os
import stat
import sys
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Literal

from edgeir.dialects.core.atomic_files import check_writable, open_atomically
from edgeir.dialects.core.diagnostics import error
from edgeir.tools.formats import HEAD_SIZE, Format, format_by_content

STANDARD_STREAM = "-"


@dataclass(frozen=True)
class File:
    """A file that a command reads or writes."""

    role: str
    """What the file is to the user, such as "the crash reproducer"."""
    path: str | None
    """The path; None if its flag was not given."""
    format: Format | None = None
    """The format of the program that the command edits. Other files have none."""
    makes_folders: bool = False
    """Whether the folders on an output's path are made if they are missing."""


def check_outputs(outputs: Iterable[File], inputs: Iterable[File] = ()) -> None:
    """Refuse an output that cannot be written, or that would destroy a file by mistake.

    An output may replace an input only if both are the edited program, in one format. No two
    outputs share a file, and nothing but a program replaces a model. Commands call this before
    they start to work.
    """
    taken = [(_identity(file.path), file) for file in inputs if file.path]
    for output in outputs:
        if not (path := output.path):
            continue
        identity = path if path == STANDARD_STREAM else _identity(path)
        for other in (file for key, file in taken if key == identity and key is not None):
            if output.format is None or output.format != other.format:
                raise error(_clash(output, other), path)
        taken.append((identity, File(output.role, path)))
        if path == STANDARD_STREAM:
            continue
        with _reporting_failure(path):
            if check_writable(path, output.makes_folders) and not output.format:
                _refuse_if_model(output.role, path)


def _identity(path: str) -> Hashable | None:
    """What all names of one file have in common. A device or a pipe has nothing to lose."""
    try:
        status = os.fstat(sys.stdin.fileno()) if path == STANDARD_STREAM else Path(path).stat()
    except OSError:  # it does not exist yet
        return os.path.normcase(os.path.realpath(path))
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _clash(output: File, other: File) -> str:
    alias = "" if other.path == output.path else f" '{other.path}'"
    change = f" (.{other.format} would become .{output.format})"
    detail = change if output.format and other.format else ""
    return f"will not write {output.role} over {other.role}{alias}{detail}; name another file"


def _refuse_if_model(role: str, path: str) -> None:
    with suppress(PermissionError), Path(path).open("rb") as file:
        if format_by_content(file.read(HEAD_SIZE)) != "mlir":
            raise error(f"will not write {role} over a model; name another file", path)


@contextmanager
def _reporting_failure(path: str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as failure:
        if path == STANDARD_STREAM:
            raise  # `command` says so, and discards what is left to flush
        raise error(f"cannot write the file: {failure.strerror or failure}", path) from None


@contextmanager
def open_output(path: str, format: Format | Literal["npz"]) -> Iterator[BinaryIO]:
    """A stream to `path`. A file there is replaced only once the `with` block has succeeded."""
    opened = nullcontext(sys.stdout.buffer) if path == STANDARD_STREAM else open_atomically(path)
    with _reporting_failure(path), opened as stream:
        if format != "mlir" and stream.isatty():
            name = "<stdout>" if path == STANDARD_STREAM else path
            raise error("will not write binary data to a terminal; use -o FILE", name)
        yield stream
        stream.flush()
