"""A model file's parts: the flatbuffer, the data that it points to, and what follows them."""

import struct
from dataclasses import dataclass, field
from typing import NamedTuple

from edgeir.dialects.tfl.flatbuffer.schema import Table

Bytes = bytes | memoryview

ALIGNMENT = 16
UOFFSET = struct.Struct("<I")

PAYLOAD_FIELDS = {
    "Buffer": ("data", "offset", "size"),
    "Operator": ("customOptions", "largeCustomOptionsOffset", "largeCustomOptionsSize"),
}
"""Tables that hold bulk data: in a vector, or at a file offset beyond the flatbuffer."""


class Segment(NamedTuple):
    """Bytes outside the flatbuffer, and their place in the file."""

    offset: int
    data: Bytes

    @property
    def end(self) -> int:
        return self.offset + len(self.data)


@dataclass
class Package:
    """An unpacked file. Bulk data is in its table's vector field, wherever the file stores it."""

    model: Table
    by_offset: set[Table] = field(default_factory=set)
    """The tables whose data is stored beyond the flatbuffer."""
    bytecode: list[Segment] = field(default_factory=list)
    trailing: Bytes = b""
    """The bytes after the flatbuffer that nothing known refers to."""
    trailing_offset: int | None = None
    """The offset at which the trailing bytes must stay. Without it they go last."""
    archive: Bytes = b""
    """The appended zip, as a file of its own."""


def follow(data: Bytes, position: int) -> int:
    """Where the offset at a position leads."""
    distance: int = UOFFSET.unpack_from(data, position)[0]
    return position + distance


def vtable_of(data: Bytes | bytearray, table: int) -> tuple[int, int, tuple[int, ...]]:
    """Where a raw table's vtable ends, the table's size, and its fields' offsets (0: absent)."""
    start: int = table - struct.unpack_from("<i", data, table)[0]
    if start < 0:
        raise ValueError("the vtable lies before the file")
    vtable_size, table_size = struct.unpack_from("<HH", data, start)
    if vtable_size % 2:  # the object API would find a field in its last byte
        raise ValueError("the vtable ends within an entry")
    offsets = struct.unpack_from(f"<{vtable_size // 2 - 2}H", data, start + 4)
    return start + vtable_size, table_size, offsets
