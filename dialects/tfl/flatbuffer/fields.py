"""Any table of plain fields as a dictionary, for those that no op declares."""

import struct
from collections.abc import Callable, Mapping
from typing import Any

import flatbuffers
import numpy as np
from xdsl.dialects.builtin import ArrayAttr
from xdsl.ir import Attribute

from edgeir.dialects.core.constraints import BOOL, F32, I64, STRING, Property
from edgeir.dialects.core.diagnostics import did_you_mean
from edgeir.dialects.tfl.flatbuffer.keys import TEXT, Attributes
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.schema import Field, Schema, Table, table_name
from edgeir.dialects.tfl.ops.opaque import BYTES

_BY_TYPE: dict[type, Property[Any]] = {
    bool: BOOL,
    int: I64,
    float: F32,
    bytes: TEXT,
    memoryview: BYTES,
}


def is_reference(field: Field) -> bool:
    """Whether it holds the index of a subgraph or a tensor, or several."""
    return "subgraph" in field.key or field.key in ("called_computations", "scales", "zero_points")


def read_fields(
    schema: Schema, table: Table, referent: Callable[[int], Attribute | None]
) -> Attributes:
    """The fields that are not at their default. `referent` says what an index stands for."""

    def encode(field: Field, value: Any) -> Attribute | None:
        if isinstance(value, np.ndarray):
            items = (encode(field, item) for item in value.tolist())
            return ArrayAttr(item for item in items if item is not None)
        if is_reference(field):
            return referent(value)
        if field.enum:
            return STRING.encode(field.enum.name(value))
        if type(value) not in _BY_TYPE:  # Only a later schema has tables in these.
            raise Refusal(f"the field '{field.key}' of {table_name(table)} is not supported")
        attr: Attribute = _BY_TYPE[type(value)].encode(value)
        return attr

    entries: Attributes = {}
    for field in schema.layout(table_name(table)).fields.values():
        value = getattr(table, field.name)
        is_stated = value is not None and (field.is_vector or value != field.default)
        if is_stated or (is_reference(field) and value is not None):
            attr = encode(field, value)
            entries |= {} if attr is None else {field.key: attr}
    return entries


def write_fields(
    schema: Schema,
    name: str,
    entries: Mapping[str, Attribute],
    index_of: Callable[[Attribute | None], int],
) -> Table:
    """The inverse of `read_fields`."""

    def decode(field: Field, attr: Attribute) -> Any:
        if isinstance(attr, ArrayAttr):
            return [decode(field, item) for item in attr]
        if is_reference(field):
            return index_of(attr)
        if field.enum and STRING.accepts(attr):
            return field.enum.value(STRING.decode(attr))
        constr = next((constr for constr in _BY_TYPE.values() if constr.accepts(attr)), None)
        return attr if constr is None or field.enum else constr.decode(attr)

    fields = {field.key: field for field in schema.layout(name).fields.values()}
    values = {
        field.name: index_of(None)
        for field in fields.values()
        if is_reference(field) and not field.is_vector and field.key not in entries
    }
    for key, attr in entries.items():
        if key not in fields:
            hint = did_you_mean(key, fields) or f" in the schema of {schema.origin}"
            raise Refusal(f"{name} has no field '{key}'{hint}")
        field = fields[key]
        values[field.name] = decode(field, attr)
        try:  # Only generated code knows a field's type, so it is the judge.
            schema.new(name, **{field.name: values[field.name]}).Pack(flatbuffers.Builder())
        except (TypeError, OverflowError, struct.error):
            raise Refusal(f"the field '{key}' of {name} cannot hold {attr}") from None
    return schema.new(name, **values)
