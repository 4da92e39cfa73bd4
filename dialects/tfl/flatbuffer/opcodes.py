"""A model's table of operator codes."""

from typing import NamedTuple

from edgeir.dialects.core.bookkeeping import Metadata
from edgeir.dialects.tfl.flatbuffer import keys
from edgeir.dialects.tfl.flatbuffer.keys import Attributes
from edgeir.dialects.tfl.flatbuffer.schema import Schema, Table


class Opcode(NamedTuple):
    name: str
    """The name in the schema's `BuiltinOperator`."""
    version: int
    custom_code: bytes

    @staticmethod
    def of(schema: Schema, table: Table) -> "Opcode":
        # A file may set either field, or both. The codes of a format's own operators are negative.
        lower, higher = sorted((table.builtinCode, table.deprecatedBuiltinCode))
        code = lower if lower < 0 and schema.own_ops else higher
        return Opcode(
            schema.enum("BuiltinOperator").name(code), table.version, table.customCode or b""
        )

    def table(self, schema: Schema) -> Table:
        operators = schema.enum("BuiltinOperator")
        code = operators.value(self.name)
        return schema.new(
            "OperatorCode",
            builtinCode=code,
            deprecatedBuiltinCode=min(code, operators.value("PLACEHOLDER_FOR_GREATER_OP_CODES")),
            customCode=self.custom_code if self.custom_code or self.name == "CUSTOM" else None,
            version=self.version,
        )

    @staticmethod
    def from_record(record: Metadata) -> "Opcode":
        custom_code = keys.CUSTOM_CODE.get(record, b"")
        return Opcode(keys.CODE.require(record), keys.CODE_VERSION.get(record, 1), custom_code)

    def record(self) -> Attributes:
        record: Attributes = {}
        keys.CODE.put(record, self.name)
        keys.CUSTOM_CODE.put_any(record, self.custom_code)
        keys.CODE_VERSION.put(record, self.version)
        return record
