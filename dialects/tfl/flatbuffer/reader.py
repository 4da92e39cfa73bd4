"""Reading a file's bytes into a `Package`, and refusing what the object API would silently drop."""

import struct
from mmap import mmap

import numpy as np

from edgeir.dialects.core.diagnostics import warn
from edgeir.dialects.core.limits import MAX_SHARING
from edgeir.dialects.tfl.flatbuffer.bytecode import displacement, read_bytecode
from edgeir.dialects.tfl.flatbuffer.container import (
    ALIGNMENT,
    PAYLOAD_FIELDS,
    UOFFSET,
    Package,
    Segment,
    follow,
    vtable_of,
)
from edgeir.dialects.tfl.flatbuffer.packed_zip import split_archive
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal, located
from edgeir.dialects.tfl.flatbuffer.schema import Field, Schema, Table, as_list, table_name

_DAMAGED = "the file is cut off or damaged"
# What the flatbuffers library and NumPy raise for an offset that leads nowhere.
_BAD_OFFSET = (struct.error, TypeError, ValueError, IndexError, OverflowError)
_PLACES = {"subgraphs": "subgraph", "operators": "operator", "tensors": "tensor"}


def _check_sharing(schema: Schema, data: memoryview) -> None:
    """Refuse a file that unpacks to far more than its size.

    Many offsets may lead to one table or vector, and the object API unpacks it anew for each. So a
    few kilobytes can stand for billions of tensors. Each thing that this walk of the raw tables
    counts takes a byte or more, unless it is shared.
    """
    budget = MAX_SHARING * len(data)
    pending = [("Model", follow(data, 0))]
    while pending:
        name, table = pending.pop()
        fields, (_, _, offsets) = schema.layout(name).fields, vtable_of(data, table)
        budget -= 2 * UOFFSET.size + len(offsets)
        for field in fields.values():
            if field.default is not None or field.slot >= len(offsets) or not offsets[field.slot]:
                continue
            start = follow(data, table + offsets[field.slot])
            if (selector := fields.get(f"{field.name}Type")) and selector.enum:  # of a union
                code = offsets[selector.slot] and data[table + offsets[selector.slot]]
                if code and code in selector.enum:
                    pending.append((selector.enum.name(code), start))
            elif field.table and not field.is_vector:
                pending.append((field.table, start))
            else:
                (length,) = UOFFSET.unpack_from(data, start)
                if start + length > len(data):
                    raise ValueError("a vector ends beyond the file")
                budget -= length
                if field.table:
                    entries = (start + UOFFSET.size * (1 + i) for i in range(length))
                    pending += ((field.table, follow(data, entry)) for entry in entries)
        if budget < 0:
            raise Refusal(f"its tables repeat, and add up to over {MAX_SHARING} times its size")


def read_package(schema: Schema, file: bytes | mmap | memoryview, name: str) -> Package:
    data = _hashable_view(file)
    if data[4:8] != schema.identifier:
        raise Refusal(
            f"not a {schema.title} model: it lacks the identifier '{schema.identifier.decode()}'"
        )
    try:
        _check_sharing(schema, data)
        package = Package(schema.unpack(data))
        audit = _Audit(schema, data, package)
        try:
            audit.table(package.model, follow(data, 0))
        except Refusal:
            with located(f"{name}: {', '.join(audit.path)}" if audit.path else name):
                raise
    except _BAD_OFFSET:
        raise Refusal(f"{_DAMAGED}: an offset points outside it") from None
    distance = displacement(package.model, data, max([audit.end, *(s.end for s in audit.bulk)]))
    if distance:
        warn(
            f"the NPU byte code lies {distance} bytes before its offset, so LiteRT refuses this "
            "model; a copy of it has the code in the right place",
            name,
        )
    package.bytecode = read_bytecode(package.model, data, distance)
    code = (Segment(segment.offset - distance, segment.data) for segment in package.bytecode)
    known = [each for each in (*audit.bulk, *code) if each.end > audit.end]
    last = max([audit.end, *(segment.end for segment in known)])
    before_archive, package.archive = split_archive(data, last)
    if gaps := _unexplained(data[: last + len(before_archive)], audit.end, known):
        package.trailing_offset = gaps[0].offset
        package.trailing = data[gaps[0].offset : gaps[-1].end]
    return package


def _unexplained(data: memoryview, start: int, known: list[Segment]) -> list[Segment]:
    """The stretches from `start` on that lie between the known ones, and are not all zero."""
    gaps = []
    for first, end in [*sorted((s.offset, s.end) for s in known), (len(data), len(data))]:
        if (gap := np.frombuffer(data[start:first], np.uint8)).any():
            used = start + int(gap.astype(bool).argmax())
            start = max(start, used - used % ALIGNMENT)  # what comes before is padding
            gaps.append(Segment(start, data[start:first]))
        start = max(start, end)
    return gaps


def _hashable_view(file: bytes | mmap | memoryview) -> memoryview:
    """Attributes must be hashable, which a view is only if what it views is."""
    view = memoryview(file)
    if not isinstance(view.obj, (bytes, mmap)):
        return memoryview(view.tobytes())
    return view.cast("B").toreadonly()


class _Audit:
    """A walk over the raw tables, beside their unpacked objects.

    It refuses unknown fields and enum values, finds the end of the model's data, and turns each
    vector of bytes into a view of the file.
    """

    def __init__(self, schema: Schema, data: memoryview, package: Package) -> None:
        self._schema = schema
        self._data = data
        self._package = package
        self.end = 0
        """Where the tables end."""
        self.bulk: list[Segment] = []
        """The vectors of bytes and the data that is stored by offset, which may lie further on."""
        self.path: list[str] = []

    def _reach(self, end: int) -> None:
        if end > self.end:
            self.end = self._within_file(end)

    def _within_file(self, end: int) -> int:
        if end > len(self._data):
            raise Refusal(f"{_DAMAGED}: it has {len(self._data)} bytes, but needs {end}")
        return end

    def table(self, table: Table, position: int) -> None:
        name = table_name(table)
        layout = self._schema.layout(name)
        vtable_end, size, offsets = vtable_of(self._data, position)
        self._reach(max(vtable_end, position + size))
        if any(offsets[layout.slot_count :]):
            raise self._schema.unknown(f"table {name} has an unknown field")
        self._schema.check_retired(name, self._data, position)
        for field in layout.fields.values():
            if field.slot >= len(offsets):
                break
            if offsets[field.slot]:
                self._field(table, field, position + offsets[field.slot])
        if name in PAYLOAD_FIELDS:
            self._payload(table, *PAYLOAD_FIELDS[name])

    def _field(self, table: Table, field: Field, position: int) -> None:
        value = getattr(table, field.name)
        if field.enum is not None:
            for member in as_list(value) if field.is_vector else (value,):
                field.enum.name(member)
        if field.default is not None or value is None:
            return
        start = follow(self._data, position)
        if isinstance(value, np.ndarray):
            end = self._within_file(start + 4 + value.nbytes)
            if value.dtype == np.uint8:
                setattr(table, field.name, self._data[start + 4 : end])
                self.bulk.append(Segment(start, self._data[start:end]))
            else:
                self._reach(end)
        elif isinstance(value, bytes):
            self._reach(follow(self._data, start) + 4)  # a string starts with its length
        elif isinstance(value, list):
            self._tables(value, start + 4, _PLACES.get(field.name))
        else:
            self.table(value, start)

    def _tables(self, tables: list[Table], start: int, place: str | None) -> None:
        self._reach(start + 4 * len(tables))
        depth = len(self.path)
        for index, table in enumerate(tables):
            if place:
                self.path[depth:] = [f"{place} {index}"]
            self.table(table, follow(self._data, start + 4 * index))
        del self.path[depth:]

    def _payload(self, table: Table, vector: str, offset: str, size: str) -> None:
        start = getattr(table, offset)
        if start <= 1:  # 1 is the converter's placeholder
            return
        if getattr(table, vector):
            raise Refusal(f"a {table_name(table)} has data both inline and at an offset")
        data = self._data[start : self._within_file(start + getattr(table, size))]
        setattr(table, vector, data)
        self.bulk.append(Segment(start, data))
        self._package.by_offset.add(table)
