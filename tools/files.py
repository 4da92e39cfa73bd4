"""Programs in files: reading by content, and writing by format."""

import codecs
import mmap
import os
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Any, BinaryIO

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp

from edgeir.dialects.core import PrintOptions, Source, text
from edgeir.dialects.core.diagnostics import error
from edgeir.dialects.core.source import LINE_END, SEPARATOR
from edgeir.dialects.core.verify import verify
from edgeir.dialects.registry import new_context
from edgeir.tools.formats import (
    HEAD_SIZE,
    Format,
    format_by_content,
    output_format,
    refuse_unless_text,
)
from edgeir.tools.outputs import STANDARD_STREAM, File, check_outputs, open_output

# Windows cannot replace a mapped file, and a model's constants keep its map alive.
_MAPPING_LOCKS_FILES = sys.platform in ("win32", "cygwin")

Content = bytes | mmap.mmap
Input = Source | tuple[str, Content]
"""Text, or a flatbuffer and its name."""


def load(path: str | os.PathLike[str], *, allow_unregistered: bool = False) -> ModuleOp:
    """The verified program in a file. A model is mapped, except on Windows."""
    context = new_context(allow_unregistered=allow_unregistered)
    return read_module(context, read_input(os.fspath(path)))


def save(module: ModuleOp, path: str | os.PathLike[str], *, compact: bool = False) -> None:
    """Verify a program and write it in the format that the name asks for, atomically.

    `compact` picks the compact form, if that format is text.
    """
    if not isinstance(module, ModuleOp):
        raise TypeError("give the module first, and then the path")
    name = os.fspath(path)
    format = output_format(name)
    check_outputs([File("MLIR text", name) if format == "mlir" else File("a model", name, format)])
    verify(module)
    with open_output(name, format) as stream:
        write_module(module, stream, format, PrintOptions(compact=compact))


def format_in(input: Input) -> Format:
    """The format that an input has, whatever its name."""
    return "mlir" if isinstance(input, Source) else format_by_content(input[1][:HEAD_SIZE])


def read_input(path: str) -> Input:
    is_stdin = path == STANDARD_STREAM
    name = "<stdin>" if is_stdin else path
    try:
        with nullcontext(sys.stdin.buffer) if is_stdin else Path(path).open("rb") as file:
            head = file.read(HEAD_SIZE)  # first, since a device may never end
            format = format_by_content(head)
            if format == "mlir":
                refuse_unless_text(head, name)
            is_stream = is_stdin or not os.fstat(file.fileno()).st_size  # a pipe has no size
            content = head + file.read() if is_stream else _whole(file)
    except OSError as failure:
        raise error(f"cannot read the file: {failure.strerror}", name) from None
    if format != "mlir":
        return name, content
    return Source(name, str(content, "utf-8-sig", "surrogateescape"))


def _whole(file: BinaryIO) -> Content:
    if _MAPPING_LOCKS_FILES:
        file.seek(0)
        return file.read()
    return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def read_module(context: Context, input: Input) -> ModuleOp:
    """The verified program in an input."""
    if not isinstance(input, Source):
        from edgeir.dialects.tfl.flatbuffer import import_verified  # loads the schema

        name, content = input
        return import_verified(content, name)
    module = text.parse_source(context, input)
    verify(module)
    return module


def write_module(module: ModuleOp, stream: BinaryIO, format: Format, options: PrintOptions) -> None:
    if format != "mlir":
        from edgeir.dialects.tfl.flatbuffer import export_model  # loads the schema

        export_model(module, stream, format)
    else:
        encoder: Any = codecs.getwriter("utf-8")(stream, "surrogateescape")
        text.print_op(module, encoder, options)


def split_input(input: Input, marker: str = SEPARATOR) -> Iterator[Input]:
    """The programs of a text that holds several."""
    if not isinstance(input, Source):
        yield input
        return
    line = input.first_line
    marker_line = rf"(?<![^\r\n])[ \t]*{re.escape(marker.strip())}[ \t]*(?![^\r\n])"
    for part in re.split(marker_line, input.text):
        yield Source(input.name, part, line)
        line += len(LINE_END.findall(part))
