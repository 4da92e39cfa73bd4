"""An operator's options table, as the properties of its op."""

from functools import cache
from typing import Any, cast

from xdsl.ir import Attribute
from xdsl.irdl import OptionalDef

from edgeir.dialects.core import TensorOp, element_of, storage_of
from edgeir.dialects.core.constraints import Property
from edgeir.dialects.tfl.flatbuffer.data import element_name, element_named
from edgeir.dialects.tfl.flatbuffer.keys import Attributes
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.schema import (
    Field,
    Schema,
    Table,
    as_list,
    decode_text,
    encode_text,
    table_name,
)

UNIONS = {"builtinOptions": "BuiltinOptions", "builtinOptions2": "BuiltinOptions2"}
"""An operator's two fields for options, and the enums that say which table each holds."""
USUALLY_ABSENT = ("CastOptions", "ReshapeOptions")
"""Tables that only restate tensors, and that converters have stopped writing."""

# Other tables are named after their operator.
_SHARED_TABLES = {
    "Conv3DOptions": "CONV_3D_TRANSPOSE",
    "L2NormOptions": "L2_NORMALIZATION",
    "Pool2DOptions": "AVERAGE_POOL_2D L2_POOL_2D MAX_POOL_2D",
    "RandomOptions": "MULTINOMIAL RANDOM_STANDARD_NORMAL RANDOM_UNIFORM",
    "ReducerOptions": "MEAN REDUCE_ALL REDUCE_ANY REDUCE_MAX REDUCE_MIN REDUCE_PROD SUM",
    "SequenceRNNOptions": "UNIDIRECTIONAL_SEQUENCE_RNN",
}
# These restate the element type of the last result.
_RESULT_TYPE_FIELDS = ("output_type", "out_type", "idx_out_type")


@cache
def options_table(schema: Schema, operator: str) -> str | None:
    """The name of the table that holds an operator's options, if it has any."""
    shared = (table for table, users in _SHARED_TABLES.items() if operator in users.split())
    wanted = next(shared, f"{operator.replace('_', '')}Options").lower()
    tables = (table for union in UNIONS.values() for table in schema.enum(union).values)
    name = next((table for table in tables if table.lower() == wanted), None)
    return name if name and schema.layout(name).fields else None


def is_at_defaults(schema: Schema, table: Table) -> bool:
    fields = schema.layout(table_name(table)).fields.values()
    return all(_is_default(field, getattr(table, field.name)) for field in fields)


def _is_default(field: Field, value: Any) -> bool:
    return (value is None or not len(value)) if field.default is None else value == field.default


@cache
def _member_of_union(schema: Schema, name: str) -> tuple[str, int]:
    """The field of an operator that holds such a table, and the code that says so."""
    field = next(field for field, union in UNIONS.items() if name in schema.enum(union).values)
    return field, schema.enum(UNIONS[field]).value(name)


def attach_options(schema: Schema, operator: Table, table: Table) -> None:
    name = table_name(table)
    field, code = _member_of_union(schema, name)
    if getattr(operator, field) is not None:
        raise Refusal(f"it has no room for {name} beside its own options")
    setattr(operator, field, table)
    setattr(operator, f"{field}Type", code)


class PropertyReader:
    """Shares the attributes for equal options, which most operators of a model have."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._known: dict[tuple[type, str, object], Attribute | None] = {}

    def read(self, kind: type[TensorOp], table: Table, last_result: Attribute | None) -> Attributes:
        properties: Attributes = {}
        for field in self._schema.layout(table_name(table)).fields.values():
            value = getattr(table, field.name)
            # Floats are not shared, as -0.0 equals 0.0.
            if isinstance(value, int):
                key = kind, field.key, value
                if key not in self._known:
                    self._known[key] = _property(kind, field, value)
                attr = self._known[key]
            else:
                attr = _property(kind, field, value)
            if field.key in _RESULT_TYPE_FIELDS and last_result is not None:
                attr = element_named(self._schema.enum("TensorType").name(value))
                attr = None if attr == storage_of(element_of(last_result)) else attr
            if attr is not None:
                properties[field.key] = attr
        return properties


def _holds_type(field: Field) -> bool:
    return field.enum is not None and field.enum.title == "TensorType"


def _property(kind: type[TensorOp], field: Field, value: Any) -> Attribute | None:
    if (definition := kind.get_irdl_definition().properties.get(field.key)) is None:
        # The installed schema is newer than the op.
        if _is_default(field, value):
            return None
        raise Refusal(f"the option '{field.key}' of '{kind.name}' is not supported")
    is_optional = isinstance(definition, OptionalDef)
    if is_optional and definition.default_value is None and _is_default(field, value):
        return None
    if field.enum is not None:
        member = field.enum.name(value)
        value = element_named(member) if _holds_type(field) else member
    elif field.default is None:
        value = as_list(value) if field.is_vector else decode_text(value)
    attr = cast(Property[Attribute], definition.constr).encode(value)
    return None if is_optional and attr == definition.default_value else attr


class PropertyWriter:
    """Shares one table among the ops that share their properties."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._known: dict[tuple[object, ...], tuple[Table, list[Attribute]]] = {}

    def write(self, op: TensorOp, name: str) -> Table:
        """The table `name` with an op's properties."""
        # These are known by `id`, which is quicker than their hash, and so are kept alive.
        attrs = [*op.properties.values(), *map(element_of, op.results)]
        key = type(op), *op.properties, *map(id, attrs)
        if key not in self._known:
            self._known[key] = _options_of(self._schema, op, name), attrs
        return self._known[key][0]


def _options_of(schema: Schema, op: TensorOp, name: str) -> Table:
    fields = {field.key: field for field in schema.layout(name).fields.values()}
    for key in op.properties:
        # The types of an LSTM's intermediates travel as tensors.
        if key not in fields and key not in getattr(op, "INTERMEDIATES", ()):
            raise schema.lacks(f"option '{key}'")
    values: dict[str, Any] = {}
    for key, field in fields.items():
        if key not in op.get_irdl_definition().properties:
            continue  # The installed schema is newer than the op.
        value = op.option(key)
        if value is None and key in _RESULT_TYPE_FIELDS:
            value = element_of(op.results[-1])
        if value is None:
            continue
        if field.enum is not None:
            value = field.enum.value(element_name(value) if _holds_type(field) else value)
        values[field.name] = encode_text(value) if isinstance(value, str) else value
    return schema.new(name, **values)
