"""A flatbuffer as objects of the generated API, with nothing dropped in silence.

The objects are those of the generated `InitFromPackedBuf`, but a vector of bytes is a view of the
file. That method looks up the vtable for every field, passes over those that it does not know, and
trusts the file not to repeat its tables without end.
"""

import struct
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from edgeir.dialects.core.limits import MAX_SHARING
from edgeir.dialects.tfl.flatbuffer.container import (
    PAYLOAD_FIELDS,
    UOFFSET,
    Segment,
    follow,
    vtable_of,
)
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.schema import Field, Schema, Table

DAMAGED = "the file is cut off or damaged"
_PLACES = {"subgraphs": "subgraph", "operators": "operator", "tensors": "tensor"}
_SOFFSET = struct.Struct("<i")

_Reader = Callable[[Table, Field, int], Any]
"""It takes a table, one of its fields, and the position that the field leads to."""


class _Arrangement(NamedTuple):
    """What the tables of one kind and one vtable hold, and at which offsets."""

    create: Callable[[], Table]
    size: int
    cost: int
    numbers: list[tuple[Field, int, struct.Struct]]
    references: list[tuple[Field, int, _Reader]]


class Unpacker:
    """Unpacks one file. An offset that leads nowhere raises what `struct` or NumPy raise."""

    def __init__(self, schema: Schema, data: memoryview) -> None:
        self.end = 0
        """Where the tables end."""
        self.bulk: list[Segment] = []
        """The vectors of bytes and the data that is stored by offset, which may lie further on."""
        self.by_offset: set[Table] = set()
        self.path: list[str] = []
        """After a refusal, where it arose."""
        self._schema = schema
        self._data = data
        # Many offsets may lead to one table or vector, so a few kilobytes can stand for billions
        # of tensors. Each thing that is counted takes a byte or more, unless it is shared.
        self._budget = MAX_SHARING * len(data)
        self._arrangements: dict[tuple[str, int], _Arrangement] = {}

    def unpack(self) -> Table:
        return self._table("Model", follow(self._data, 0))

    def _table(self, name: str, position: int) -> Table:
        data = self._data
        key = name, position - _SOFFSET.unpack_from(data, position)[0]
        if key not in self._arrangements:
            self._arrangements[key] = self._arrange(name, position)
        create, size, cost, numbers, references = self._arrangements[key]
        self._take(cost, position + size)
        self._schema.check_retired(name, data, position)
        table = create()
        for field, offset, format in numbers:
            (value,) = format.unpack_from(data, position + offset)
            if field.enum is not None:
                field.enum.name(value)
            setattr(table, field.name, value)
        for field, offset, read in references:
            setattr(table, field.name, read(table, field, follow(data, position + offset)))
        if name in PAYLOAD_FIELDS:
            self._payload(name, table)
        return table

    def _arrange(self, name: str, position: int) -> _Arrangement:
        layout = self._schema.layout(name)
        vtable_end, size, offsets = vtable_of(self._data, position)
        self._take(0, vtable_end)
        if any(offsets[layout.slot_count :]):
            raise self._schema.unknown(f"table {name} has an unknown field")
        arrangement = _Arrangement(layout.create, size, 2 * UOFFSET.size + len(offsets), [], [])
        for field in layout.fields.values():
            if field.slot >= len(offsets) or not (offset := offsets[field.slot]):
                continue
            if field.default is not None:
                arrangement.numbers.append((field, offset, struct.Struct(f"<{field.number}")))
            else:
                arrangement.references.append((field, offset, self._reader(name, field)))
        return arrangement

    def _reader(self, name: str, field: Field) -> _Reader:
        if field.number:
            return self._bytes if field.number == "B" else self._numbers
        if field.table:
            return self._tables if field.is_vector else self._child
        if field.is_string and not field.is_vector:
            return self._string
        selector = self._schema.layout(name).fields.get(f"{field.name}Type")
        if selector is None or (kinds := selector.enum) is None:
            raise self._schema.unknown(f"table {name} has an unknown field")

        def union(table: Table, _: Field, start: int) -> Table:
            code = getattr(table, selector.name)
            return self._table(kinds.name(code), start) if code else None

        return union

    def _take(self, cost: int, end: int) -> None:
        self._budget -= cost
        if self._budget < 0:
            raise Refusal(f"its tables repeat, and add up to over {MAX_SHARING} times its size")
        if end > self.end:
            self.end = self._within_file(end)

    def _within_file(self, end: int) -> int:
        if end > len(self._data):
            raise Refusal(f"{DAMAGED}: it has {len(self._data)} bytes, but needs {end}")
        return end

    def _extent(self, start: int, width: int) -> tuple[int, int]:
        """The length of a vector, and where it ends."""
        (length,) = UOFFSET.unpack_from(self._data, start)
        if (end := start + UOFFSET.size + length * width) > len(self._data):
            raise ValueError("a vector ends beyond the file")
        return length, end

    def _bytes(self, table: Table, field: Field, start: int) -> memoryview:
        length, end = self._extent(start, 1)
        self._take(length, 0)
        self.bulk.append(Segment(start, self._data[start:end]))
        return self._data[end - length : end]

    def _string(self, table: Table, field: Field, start: int) -> bytes:
        length, end = self._extent(start, 1)
        self._take(length, end)
        return self._data[end - length : end].tobytes()

    def _numbers(self, table: Table, field: Field, start: int) -> Any:
        length, end = self._extent(start, field.width)
        self._take(length, end)
        vector = np.frombuffer(self._data, f"<{field.number}", length, start + UOFFSET.size)
        if field.enum is not None:
            for member in vector.tolist():
                field.enum.name(member)
        return vector

    def _child(self, table: Table, field: Field, start: int) -> Table:
        return self._table(field.table, start)

    def _tables(self, table: Table, field: Field, start: int) -> list[Table]:
        length, end = self._extent(start, UOFFSET.size)
        self._take(length, end)
        tables: list[Table] = []
        try:
            for entry in range(start + UOFFSET.size, end, UOFFSET.size):
                tables.append(self._table(field.table, follow(self._data, entry)))
        except Refusal:
            if field.name in _PLACES and self._budget >= 0:  # no one table is to blame for that
                self.path.insert(0, f"{_PLACES[field.name]} {len(tables)}")
            raise
        return tables

    def _payload(self, name: str, table: Table) -> None:
        vector, offset, size = PAYLOAD_FIELDS[name]
        start = getattr(table, offset)
        if start <= 1:  # 1 is the converter's placeholder
            return
        if getattr(table, vector):
            raise Refusal(f"a {name} has data both inline and at an offset")
        data = self._data[start : self._within_file(start + getattr(table, size))]
        setattr(table, vector, data)
        self.bulk.append(Segment(start, data))
        self.by_offset.add(table)
