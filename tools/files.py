"""Programs in files: reading by content, writing by format, replacing atomically."""

import codecs
import mmap
import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any, BinaryIO, Literal

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp

from edgeir.dialects.core import text
from edgeir.dialects.core.diagnostics import did_you_mean, error, warn
from edgeir.dialects.core.source import Source
from edgeir.dialects.core.text import PrintOptions
from edgeir.dialects.core.verify import verify
from edgeir.dialects.registry import new_context
from edgeir.tools.foreign import HEAD_SIZE, refuse_foreign

Format = Literal["mlir", "tflite", "circle"]
_IDENTIFIERS: dict[Format, str] = {"tflite": "TFL3", "circle": "CIR0"}
_OTHER_MODELS = (".bin", ".h5", ".keras", ".onnx", ".pb")
STANDARD_STREAM = "-"

Content = bytes | mmap.mmap
Input = Source | tuple[str, Content]
"""Text, or a flatbuffer and its name."""


def load(path: str | os.PathLike[str], *, allow_unregistered: bool = False) -> ModuleOp:
    """The verified program in a file. A model's weights stay in the file, which is mapped."""
    context = new_context(allow_unregistered=allow_unregistered)
    return read_module(context, read_input(os.fspath(path)))


def save(module: ModuleOp, path: str | os.PathLike[str]) -> None:
    """Verify a program and write it in the format that the name asks for, atomically."""
    if not isinstance(module, ModuleOp):
        raise TypeError("give the module first, and then the path")
    verify(module)
    format = output_format(os.fspath(path))
    with open_output(os.fspath(path), format) as stream:
        write_module(module, stream, format, PrintOptions())


def format_of(path: str) -> Format:
    """The format that a file's name asks for."""
    suffix = Path(path).suffix.lower()
    return next((format for format in _IDENTIFIERS if suffix == f".{format}"), "mlir")


def output_format(path: str) -> Format:
    """As `format_of`, with a warning where text would go under what looks like a model's name."""
    format, suffix = format_of(path), Path(path).suffix.lower()
    hint = did_you_mean(suffix, (f".{known}" for known in _IDENTIFIERS))
    if format == "mlir" and suffix != ".mlir" and (hint or suffix in _OTHER_MODELS):
        warn(f"this file gets MLIR text, not a model{hint}", path)
    return format


def format_in(input: Input) -> Format:
    """The format that an input has, whatever its name."""
    return "mlir" if isinstance(input, Source) else _format_by_identifier(input[1])


def _format_by_identifier(content: Content) -> Format:
    found = content[4:8].decode("latin-1")
    return next((format for format, wanted in _IDENTIFIERS.items() if wanted == found), "mlir")


def read_input(path: str) -> Input:
    is_stdin = path == STANDARD_STREAM
    name = "<stdin>" if is_stdin else path
    try:
        with nullcontext(sys.stdin.buffer) if is_stdin else Path(path).open("rb") as file:
            head = file.read(HEAD_SIZE)  # first, since a device may never end
            format = _format_by_identifier(head)
            if format == "mlir":
                _refuse_unless_text(head, name)
            is_mappable = not is_stdin and os.fstat(file.fileno()).st_size  # no pipe
            content = _map(file) if is_mappable else head + file.read()
    except OSError as failure:
        raise error(f"cannot read the file: {failure.strerror}", name) from None
    if format != "mlir":
        return name, content
    return Source(name, str(content, "utf-8-sig", "surrogateescape"))


def _refuse_unless_text(head: bytes, name: str) -> None:
    refuse_foreign(head, name)
    if (format := format_of(name)) != "mlir":
        lack = f"it lacks the identifier '{_IDENTIFIERS[format]}'"
        raise error(f"this is not a .{format} model: {lack}", name)
    if b"\0" in head:
        raise error("this is neither a .tflite or .circle model nor MLIR text in UTF-8", name)


def _map(file: BinaryIO) -> Content:
    return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def read_module(context: Context, input: Input) -> ModuleOp:
    """The verified program in an input."""
    if isinstance(input, Source):
        module = text.parse_source(context, input)
    else:
        from edgeir.dialects.tfl.flatbuffer import import_model  # loads the schema

        name, content = input
        module = import_model(content, name)
    verify(module)
    return module


def write_module(module: ModuleOp, stream: BinaryIO, format: Format, options: PrintOptions) -> None:
    if format != "mlir":
        from edgeir.dialects.tfl.flatbuffer import export_model  # loads the schema

        export_model(module, stream, format)
    else:
        encoder: Any = codecs.getwriter("utf-8")(stream, "surrogateescape")
        text.print_op(module, encoder, options)


@contextmanager
def open_output(path: str, format: Format | Literal["npz"]) -> Iterator[BinaryIO]:
    """A stream to `path`. A file there is replaced only once the `with` block has succeeded."""
    name = "<stdout>" if path == STANDARD_STREAM else path
    try:
        with _open(path) as stream:
            if format != "mlir" and stream.isatty():
                raise error("will not write binary data to a terminal; use -o FILE", name)
            yield stream
    except BrokenPipeError:
        raise
    except OSError as failure:
        if path == STANDARD_STREAM:
            raise  # `command` says so, and discards what is left to flush
        raise error(f"cannot write the file: {failure.strerror or failure}", name) from None


@contextmanager
def _open(path: str) -> Iterator[BinaryIO]:
    if path == STANDARD_STREAM:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    target = Path(path)
    if target.exists() and not stat.S_ISREG(target.stat().st_mode):
        with target.open("wb") as stream:  # a device or a pipe cannot be replaced
            yield stream
        return
    target = target.resolve()
    # In a folder of its own, the file is created with the user's usual permissions.
    with tempfile.TemporaryDirectory(prefix=".edgeir-", dir=target.parent) as folder:
        draft = Path(folder, "draft")
        with draft.open("wb") as stream:
            yield stream
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
