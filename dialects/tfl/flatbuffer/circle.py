"""Where the schema of `.circle` files departs from TFLite's, beyond what its modules say."""

from collections.abc import Mapping
from dataclasses import replace
from types import ModuleType
from typing import Any

from circle_schema.v0_10 import circle as generated

from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.tfl.companions.circle import Circle
from edgeir.dialects.tfl.flatbuffer.container import vtable_of
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.schema import Field, Schema, Table

_TFLITE_SPELLINGS = {"adjoint_lhs": "adj_x", "adjoint_rhs": "adj_y"}
_DATA_FORMAT_SLOT = 5
"""The slot of a subgraph's data format, up to version 0.6."""


class CircleSchema(Schema):
    """The newest schema, which also reads the files of older ones."""

    title = "Circle"
    identifier = b"CIR0"
    version = 0
    version_attribute = "circle.schema_version"
    own_ops = tuple(op for op in Circle.operations if issubclass(op, TensorOp))
    known_slots: Mapping[str, int] = {}  # The import above pins the schema.

    def __init__(self) -> None:
        # This package has a module for each table.
        members = {
            name: member
            for table, module in vars(generated).items()
            if isinstance(module, ModuleType)
            for name, member in vars(module).items()
            if name.startswith(table)
        }
        super().__init__(members, "circle-schema 0.10")

    def new(self, table: str, /, **fields: Any) -> Table:
        created = super().new(table)  # whose constructor takes no arguments
        for name, value in fields.items():
            setattr(created, name, value)
        return created

    def _field(self, table: str, name: str, default: Any) -> Field:
        field = super()._field(table, name, default)
        return replace(field, key=_TFLITE_SPELLINGS.get(field.key, field.key))

    def check_retired(self, table: str, data: memoryview, position: int) -> None:
        if table == "SubGraph":
            _, _, offsets = vtable_of(data, position)
            offset = dict(enumerate(offsets)).get(_DATA_FORMAT_SLOT)
            if offset and data[position + offset] != generated.DataFormat.DataFormat.CHANNELS_LAST:
                raise Refusal("the data format CHANNELS_FIRST is not supported")


CIRCLE = CircleSchema()
