"""The zip of labels and vocabularies that may follow a model.

Its offsets count from the start of the whole file, so they change when it moves. `zipfile` could
only move it by rewriting each member; here all but the offsets keeps its bytes.
"""

import struct
from collections.abc import Iterator
from dataclasses import dataclass

from edgeir.dialects.tfl.flatbuffer.container import Bytes
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal

# Signature, two disk numbers, two counts of entries, the directory's size and its offset.
_END = struct.Struct("<4sHHHHII")
# The same, with the record's size and two versions after the signature.
_END64 = struct.Struct("<4sQHHIIQQQQ")
# Signature, disk number, the offset of `_END64`, the count of disks.
_LOCATOR = struct.Struct("<4sIQI")
# Bytes that stay; two sizes; the lengths of name, extra and comment; more that stay; the offset.
_ENTRY = struct.Struct("<20sIIHHH8sI")
_EXTRA = struct.Struct("<HH")

_END_MARK, _END64_MARK, _LOCATOR_MARK, _ENTRY_MARK = b"PK\5\6", b"PK\6\6", b"PK\6\7", b"PK\1\2"
_ZIP64_EXTRA = 1
_SEE_ZIP64 = 0xFFFFFFFF
_MAX_SHORT = 0xFFFF


def split_archive(file: memoryview, model_end: int) -> tuple[Bytes, Bytes]:
    """What follows a model: the bytes before its zip, and the zip as a file of its own."""
    archive = _parse(file, model_end)
    if archive is None:
        return file[model_end:], b""
    return file[model_end : archive.start], b"".join(archive.at(0))


def archive_at(data: Bytes, position: int) -> list[Bytes]:
    """The pieces of a zip that is to start at `position` in a file."""
    archive = _parse(memoryview(data), 0)
    if archive is None:
        raise Refusal("its packed files are not a zip archive")
    return archive.at(position)


@dataclass
class _Entry:
    """A member's entry in the zip's directory."""

    head: bytes
    sizes: tuple[int, int]
    flags: bytes
    name: bytes
    long_sizes: bytes
    other_extras: bytes
    comment: bytes
    offset: int

    def moved(self, distance: int) -> bytes:
        offset, zip64 = self.offset + distance, self.long_sizes
        if offset >= _SEE_ZIP64:
            offset, zip64 = _SEE_ZIP64, zip64 + offset.to_bytes(8, "little")
        extra = (zip64 and _EXTRA.pack(_ZIP64_EXTRA, len(zip64)) + zip64) + self.other_extras
        texts = (self.name, extra, self.comment)
        fixed = _ENTRY.pack(self.head, *self.sizes, *map(len, texts), self.flags, offset)
        return b"".join((fixed, *texts))


@dataclass
class _Archive:
    start: int
    members: Bytes
    entries: list[_Entry]
    """The entries, whose offsets count from `start`."""
    comment: Bytes
    """The comment with its length, and anything after it."""

    def at(self, position: int) -> list[Bytes]:
        directory = b"".join(entry.moved(position) for entry in self.entries)
        count, size, offset = len(self.entries), len(directory), position + len(self.members)
        end = b""
        if offset >= _SEE_ZIP64 or count > _MAX_SHORT:
            end = _END64.pack(_END64_MARK, 44, 45, 45, 0, 0, count, count, size, offset)
            end += _LOCATOR.pack(_LOCATOR_MARK, 0, offset + size, 1)
            count, offset = min(count, _MAX_SHORT), min(offset, _SEE_ZIP64)
        end += _END.pack(_END_MARK, 0, 0, count, count, size, offset)
        return [self.members, directory, end, self.comment]


def _parse(file: memoryview, lowest: int) -> _Archive | None:
    """The zip at the end of a file, if all of it lies at or after `lowest`."""
    window = max(lowest, len(file) - _END.size - 2 - _MAX_SHORT)
    end = window + bytes(file[window:]).rfind(_END_MARK)
    if end < window or end + _END.size + 2 > len(file):
        return None
    size, stated = _END.unpack_from(file, end)[-2:]
    directory_end, end64 = end, end - _LOCATOR.size - _END64.size
    if end64 >= lowest and file[end64 : end64 + 4] == _END64_MARK:
        size, stated = _END64.unpack_from(file, end64)[-2:]
        directory_end = end64
    directory = directory_end - size
    if directory < lowest:
        return None
    try:
        entries = list(_entries(bytes(file[directory:directory_end])))
    except (struct.error, ValueError):
        return None
    # The stated offsets may count from the zip's own start, if it was merely appended.
    first = min([stated, *(entry.offset for entry in entries)])
    start = directory - (stated - first)
    if start < lowest:
        return None
    for entry in entries:
        entry.offset -= first
    return _Archive(start, file[start:directory], entries, file[end + _END.size :])


def _entries(directory: bytes) -> Iterator[_Entry]:
    position = 0
    while position < len(directory):
        head, packed, plain, *lengths, flags, offset = _ENTRY.unpack_from(directory, position)
        if not head.startswith(_ENTRY_MARK):
            raise ValueError("not a directory entry")
        position += _ENTRY.size
        name, extra, comment = struct.unpack_from("{}s{}s{}s".format(*lengths), directory, position)
        position += sum(lengths)
        zip64, other_extras = _split_extra(extra)
        long_sizes = zip64[: 8 * (packed, plain).count(_SEE_ZIP64)]
        if offset == _SEE_ZIP64:
            (offset,) = struct.unpack_from("<Q", zip64, len(long_sizes))
        yield _Entry(head, (packed, plain), flags, name, long_sizes, other_extras, comment, offset)


def _split_extra(extra: bytes) -> tuple[bytes, bytes]:
    """The data of an entry's zip64 field, and its other extra fields."""
    start = 0
    while start + _EXTRA.size <= len(extra):
        kind, size = _EXTRA.unpack_from(extra, start)
        end = start + _EXTRA.size + size
        if kind == _ZIP64_EXTRA:
            return extra[start + _EXTRA.size : end], extra[:start] + extra[end:]
        start = end
    return b"", extra
