"""What a model file carries beside its program."""

import io
import zipfile
from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp

from edgeir.dialects.core.diagnostics import warn
from edgeir.dialects.tfl.flatbuffer import keys
from edgeir.dialects.tfl.flatbuffer.container import Bytes
from edgeir.dialects.tfl.flatbuffer.schema import decode_text

_MAX_TEXT = 200


@dataclass
class Metadata:
    name: str
    bytes: int
    text: str | None
    """The content, if it is one short line, such as a version."""


@dataclass
class PackedFile:
    name: str
    bytes: int


def description(module: ModuleOp) -> str:
    return decode_text(bytes(keys.DESCRIPTION.get(module.attributes, b"")))


def metadata(module: ModuleOp) -> list[Metadata]:
    named = keys.METADATA.get(module.attributes, {})
    entries = [(name, keys.Key(name, keys.TEXT).get(named)) for name in named]
    for record in keys.EXTRA_METADATA.get(module.attributes, ()):
        entries.append((decode_text(keys.NAME.get(record, b"")), keys.DATA.require(record)))
    return [Metadata(name, len(data), _as_text(data)) for name, data in entries]


def _as_text(data: Bytes) -> str | None:
    text = decode_text(bytes(data)).rstrip("\0") if len(data) <= _MAX_TEXT else ""
    return text if text and text.isprintable() else None


def packed_files(module: ModuleOp) -> list[PackedFile]:
    if not (archive := keys.PACKED_FILES.get(module.attributes)):
        return []
    try:
        members = zipfile.ZipFile(io.BytesIO(archive)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as fault:
        message = f"the packed files cannot be listed: {fault}"
        warn(message, module)
        return []
    return [PackedFile(member.filename, member.file_size) for member in members]
