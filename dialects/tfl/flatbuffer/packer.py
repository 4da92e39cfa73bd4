"""Objects of the generated API as a flatbuffer.

The bytes are those of the generated `Pack` methods, which make several calls for each number.
Like `flatbuffers.Builder`, this writes from back to front, so a position counts from the end.
"""

import struct
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from edgeir.dialects.tfl.flatbuffer.container import UOFFSET
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.schema import Field, Schema, Table, table_name

_WIDEST = 8
"""The size of the widest number, and so the strictest alignment."""


class _Arrangement(NamedTuple):
    """How the tables lie that have the same fields, and end equally aligned."""

    format: struct.Struct
    """The offset to the vtable, and then the fields from the last to the first."""
    references: list[tuple[int, int]]
    """For each field that holds an offset: its index, and its distance from the table's end."""
    vtable: bytes


class Packer:
    """Packs one model."""

    def __init__(self, schema: Schema, stand_ins: Mapping[Table, Table]) -> None:
        self.positions: dict[Table, int] = {}
        """Where the stand-in of each table that has one lies."""
        self._schema = schema
        self._stand_ins = stand_ins
        self._pieces: list[bytes] = []
        self._size = 0
        self._alignment = UOFFSET.size
        self._fields: dict[type, list[tuple[str, Any, Field]]] = {}
        self._arrangements: dict[tuple[object, ...], _Arrangement] = {}
        self._vtables: dict[bytes, int] = {}

    def pack(self, model: Table) -> bytearray:
        root, identifier = self._table(model), self._schema.identifier
        header = UOFFSET.size + len(identifier)
        self._add(identifier + bytes(-(self._size + header) % self._alignment))
        self._add(UOFFSET.pack(self._size + UOFFSET.size - root))
        return bytearray().join(reversed(self._pieces))

    def _add(self, piece: bytes) -> int:
        self._pieces.append(piece)
        self._size += len(piece)
        return self._size

    def _table(self, table: Table) -> int:
        kind, stated = type(table), vars(table)
        if kind not in self._fields:
            fields = self._schema.layout(table_name(table)).fields.values()
            self._fields[kind] = [(field.name, field.default, field) for field in fields]
        names, values = [], []
        try:
            for name, default, field in self._fields[kind]:
                if (value := stated[name]) is default:
                    continue
                if default is None:
                    value = self._referent(field, value)
                elif value == default:
                    continue
                names.append(name)
                values.append(value)

            end = self._size
            key = kind, end % _WIDEST, *names
            if key not in self._arrangements:
                present = [field for name, _, field in self._fields[kind] if name in names]
                self._arrangements[key] = self._arrange(present, end)
            format, references, vtable = self._arrangements[key]
            for index, distance in references:
                values[index] = end + distance - values[index]
            position = end + format.size
            vtable_position = self._vtables.setdefault(vtable, position + len(vtable))
            self._add(format.pack(vtable_position - position, *reversed(values)))
        except (struct.error, OverflowError) as fault:
            message = f"a number does not fit its field in {table_name(table)}: {fault}"
            raise Refusal(message) from None
        if vtable_position > position:
            self._add(vtable)
        return position

    def _arrange(self, fields: list[Field], end: int) -> _Arrangement:
        codes = [UOFFSET.format[-1] if field.default is None else field.number for field in fields]
        format, size, distances = "", 0, []
        for code in (*codes, "i"):
            width = struct.calcsize(f"<{code}")
            padding = -(end + size) % width
            format, size = f"{code}{padding}x{format}", size + padding + width
            distances.append(size)
            self._alignment = max(self._alignment, width)
        offsets = {field.slot: size - d for field, d in zip(fields, distances, strict=False)}
        entries = [offsets.get(slot, 0) for slot in range(max(offsets, default=-1) + 1)]
        return _Arrangement(
            struct.Struct(f"<{format}"),
            [(i, distances[i]) for i, field in enumerate(fields) if field.default is None],
            struct.pack(f"<{len(entries) + 2}H", 2 * (len(entries) + 2), size, *entries),
        )

    def _referent(self, field: Field, value: Any) -> int:
        """Add the vector, string or table that a field leads to."""
        if field.number:
            if type(value) is np.ndarray:
                data = value.astype(value.dtype.newbyteorder("<"), copy=False).tobytes()
            else:
                data = struct.pack(f"<{len(value)}{field.number}", *value)
            return self._vector(len(value), data, field.width)
        if field.is_string:
            text = value.encode() if isinstance(value, str) else bytes(value)
            return self._vector(len(text), text + b"\0", 1)
        if not field.is_vector:
            return self._table(value)
        tables = [self._entry(table) for table in value]
        width = UOFFSET.size
        first = self._size + -self._size % width + width * len(tables)
        offsets = (first - width * index - table for index, table in enumerate(tables))
        return self._vector(len(tables), struct.pack(f"<{len(tables)}I", *offsets), width)

    def _entry(self, table: Table) -> int:
        if table not in self._stand_ins:
            return self._table(table)
        self.positions[table] = self._table(self._stand_ins[table])
        return self.positions[table]

    def _vector(self, length: int, data: bytes, width: int) -> int:
        if width > self._alignment:
            self._alignment = width
        padding = -(self._size + len(data)) % max(width, UOFFSET.size)
        return self._add(UOFFSET.pack(length) + data + bytes(padding))
