"""Writing a `Package` as a file's bytes, without copying its weights.

The flatbuffer is packed with a placeholder for each piece of bulk data. The data follows it, and
the placeholders are patched to point there. That is an ordinary flatbuffer, as offsets may point
anywhere ahead. NPU byte code and bytes of unknown meaning keep their places; the data goes
round them.
"""

import struct
from itertools import pairwise

from edgeir.dialects.core.limits import MAX_PADDING
from edgeir.dialects.tfl.flatbuffer import bytecode
from edgeir.dialects.tfl.flatbuffer.container import (
    ALIGNMENT,
    PAYLOAD_FIELDS,
    UOFFSET,
    Bytes,
    Package,
    Segment,
    vtable_of,
)
from edgeir.dialects.tfl.flatbuffer.packer import Packer
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.schema import Schema, Table, copy_of, table_name

FLATBUFFER_LIMIT = 2**31 - 1
_TOO_LARGE = "its tables and metadata exceed the 2 GiB that a flatbuffer can hold"


class _Payload:
    """A table's bulk data, and where the table is packed without it."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self._vector, self._offset, self._size = PAYLOAD_FIELDS[table_name(table)]
        self.by_offset = False
        self.distance_from_end = 0

    @property
    def data(self) -> Bytes:
        data: Bytes = getattr(self.table, self._vector)
        return data

    @property
    def room(self) -> int:
        """The most bytes that it takes after the packed tables."""
        return UOFFSET.size + ALIGNMENT + len(self.data)

    def stand_in(self) -> Table:
        table = copy_of(self.table)
        setattr(table, self._vector, None if self.by_offset else ())
        setattr(table, self._offset, int(self.by_offset))
        setattr(table, self._size, len(self.data) if self.by_offset else 0)
        return table

    def place(
        self, schema: Schema, head: bytearray, end: int, taken: list[Segment]
    ) -> list[Segment]:
        """Point the table at the first aligned place after `end` that is not `taken`."""
        length = b"" if self.by_offset else UOFFSET.pack(len(self.data))
        target = end + -(end + len(length)) % ALIGNMENT
        for other in taken:
            if target < other.end and other.offset < target + len(length) + len(self.data):
                target = other.end + -(other.end + len(length)) % ALIGNMENT
        fields = schema.layout(table_name(self.table)).fields
        slot = fields[self._offset if self.by_offset else self._vector].slot
        table = len(head) - self.distance_from_end
        position = table + vtable_of(head, table)[2][slot]
        if self.by_offset:
            struct.pack_into("<Q", head, position, target)
        elif target + len(self.data) > FLATBUFFER_LIMIT:
            raise Refusal(_TOO_LARGE)
        else:
            UOFFSET.pack_into(head, position, target - position)
        return [Segment(target, length), Segment(target + len(length), self.data)]


def lay_out(schema: Schema, package: Package) -> list[Bytes]:
    """The pieces of the file, in order. This uses the package up."""
    used = bytecode.used_pieces(package)
    code = [piece.segment for piece in used]
    pinned = []
    if package.trailing and package.trailing_offset is not None:
        pinned.append(Segment(package.trailing_offset, package.trailing))
    head, payloads = _pack_with_placeholders(schema, package)

    size = len(head) + sum(payload.room for payload in payloads)
    total = size + sum(len(segment.data) for segment in (*code, *pinned))
    if code and not _can_stay(code, len(head), total):
        code = bytecode.move(used, max([size, *(segment.end for segment in pinned)]))
        head = _pack(schema, package.model, payloads)
    if pinned:
        head = _make_room(head, pinned[0], total)

    taken = sorted((*pinned, *code), key=lambda segment: segment.offset)
    segments = [Segment(0, memoryview(head))]
    for payload in sorted(payloads, key=lambda payload: payload.by_offset):
        segments += payload.place(schema, head, segments[-1].end, taken)
    pieces = _with_padding([*segments, *taken])
    if not pinned:
        pieces.append(package.trailing)
    if package.archive:
        from edgeir.dialects.tfl.flatbuffer.packed_zip import archive_at  # few models have one

        pieces += archive_at(package.archive, sum(map(len, pieces)))
    return pieces


def _pack_with_placeholders(schema: Schema, package: Package) -> tuple[bytearray, list[_Payload]]:
    model = package.model
    metadata = {model.buffers[index] for index in _metadata_buffers(model)}
    payloads = _payloads(model.buffers)
    for subgraph in model.subgraphs:
        payloads += _payloads(subgraph.operators)
    for payload in payloads:
        payload.by_offset = payload.table in package.by_offset

    head = _pack(schema, model, payloads)
    if _inline_size(head, payloads) > FLATBUFFER_LIMIT:
        for payload in payloads:
            payload.by_offset = payload.table not in metadata  # which readers expect inline
        payloads += _mark_offset_mode(schema, model)
        head = _pack(schema, model, payloads)
        if _inline_size(head, payloads) > FLATBUFFER_LIMIT:
            raise Refusal(_TOO_LARGE)
    return head, payloads


def _can_stay(code: list[Segment], start: int, total: int) -> bool:
    """Whether the code lies after `start`, with no overlap, and no more padding than aligns it."""
    is_apart = all(first.end <= second.offset for first, second in pairwise(code))
    limit = total + len(code) * bytecode.MAX_ALIGNMENT
    return is_apart and start <= code[0].offset and code[-1].end <= limit


def _make_room(head: bytearray, trailing: Segment, total: int) -> bytearray:
    """The flatbuffer up to the trailing bytes, whose first may be the padding at its end."""
    shared = bytes(head[trailing.offset :])
    if trailing.offset < 0 or shared != trailing.data[: len(shared)]:
        obstacle = f"the model now takes {len(head)} bytes"
    elif trailing.end - total > MAX_PADDING:
        obstacle = f"that takes over {MAX_PADDING >> 20} MiB of padding"
    else:
        return head[: trailing.offset]
    raise Refusal(
        f"the {len(trailing.data)} bytes of unknown meaning after the model must stay at the "
        f"offset {trailing.offset}, but {obstacle}; to drop them, "
        "run the pass 'tfl-remove-metadata{trailing-bytes}'"
    )


def _with_padding(segments: list[Segment]) -> list[Bytes]:
    pieces: list[Bytes] = []
    end = 0
    for segment in sorted(segments, key=lambda segment: (segment.offset, segment.end)):
        # Unknown bytes that surround byte code hold a copy of it.
        pieces += [
            bytes(max(segment.offset - end, 0)),
            segment.data[max(end - segment.offset, 0) :],
        ]
        end = max(end, segment.end)
    return pieces


def _metadata_buffers(model: Table) -> list[int]:
    return [*(entry.buffer for entry in model.metadata), *(model.metadataBuffer or ())]


def _payloads(tables: list[Table]) -> list[_Payload]:
    return [_Payload(each) for each in tables if getattr(each, PAYLOAD_FIELDS[table_name(each)][0])]


def _inline_size(head: bytearray, payloads: list[_Payload]) -> int:
    """An upper bound on the flatbuffer's size."""
    return len(head) + sum(payload.room for payload in payloads if not payload.by_offset)


def _mark_offset_mode(schema: Schema, model: Table) -> list[_Payload]:
    """Add the metadata that tells LiteRT to look for data beyond the flatbuffer."""
    if any(entry.name == b"buffer_location" for entry in model.metadata):
        return []
    model.metadata.append(
        schema.new("Metadata", name=b"buffer_location", buffer=len(model.buffers))
    )
    model.buffers.append(schema.new("Buffer", data=b"outside flatbuffers"))
    return [_Payload(model.buffers[-1])]


def _pack(schema: Schema, model: Table, payloads: list[_Payload]) -> bytearray:
    packer = Packer(schema, {payload.table: payload.stand_in() for payload in payloads})
    model = copy_of(model)
    model.metadata = model.metadata or None  # which may leave room for trailing bytes
    head = packer.pack(model)
    for payload in payloads:
        payload.distance_from_end = packer.positions[payload.table]
    return head
