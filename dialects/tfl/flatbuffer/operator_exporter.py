"""One op as an operator, but for its tensors."""

from collections.abc import Callable

from xdsl.dialects.builtin import DictionaryAttr
from xdsl.ir import Attribute, Operation

from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.tfl import companions
from edgeir.dialects.tfl.flatbuffer import keys
from edgeir.dialects.tfl.flatbuffer.composite_attributes import decode_attributes, encode_attributes
from edgeir.dialects.tfl.flatbuffer.container import Bytes, Package
from edgeir.dialects.tfl.flatbuffer.fields import write_fields
from edgeir.dialects.tfl.flatbuffer.opcodes import Opcode
from edgeir.dialects.tfl.flatbuffer.options import (
    UNIONS,
    USUALLY_ABSENT,
    PropertyWriter,
    attach_options,
    is_at_defaults,
    options_table,
)
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.schema import Schema, Table, encode_text, table_name
from edgeir.dialects.tfl.ops.calls import SYMBOL
from edgeir.dialects.tfl.ops.control_flow import CallOnceOp
from edgeir.dialects.tfl.ops.opaque import BuiltinOp, CustomOp, OpaqueOp
from edgeir.dialects.tfl.targets.operators import operator_of
from edgeir.dialects.tfl.versions import version_of


class OperatorExporter:
    def __init__(self, schema: Schema, package: Package, subgraph_of: Callable[[str], int]) -> None:
        self._schema = schema
        self._package = package
        self._subgraph_of = subgraph_of
        self._properties = PropertyWriter(schema)
        self._composite_attributes: dict[tuple[int, Bytes | None], Bytes] = {}
        self._opcodes: dict[Opcode, int] = {}
        package.model.operatorCodes = []

    def opcode_index(self, code: Opcode) -> int:
        if code not in self._opcodes:
            self._package.model.operatorCodes.append(code.table(self._schema))
            self._opcodes[code] = len(self._opcodes)
        return self._opcodes[code]

    def run(self, op: Operation, options: Table = None) -> Table:
        """The operator. For an op with regions, the caller provides the `options`."""
        name, attributes = self._operator_name(op), op.attributes
        assert isinstance(op, TensorOp)
        operator, custom_code = self._schema.new("Operator"), b""
        if isinstance(op, CustomOp):
            custom_code = encode_text(op.option("custom_code"))
            operator.customOptions = op.custom_option.data or None
        elif attributes:
            custom_code = keys.STRAY_CUSTOM_CODE.get(attributes, b"")
            operator.customOptions = keys.STRAY_CUSTOM_OPTIONS.get(attributes) or None
        if attributes:
            keys.VERSION.get(attributes)  # refuses what `version_of` would pass over
            operator.mutatingVariableInputs = keys.MUTATING_INPUTS.get(attributes)
            operator.debugMetadataIndex = keys.DEBUG_METADATA_INDEX.get(attributes, -1)
            if keys.LARGE_CUSTOM_OPTIONS.get(attributes):
                self._package.by_offset.add(operator)
        operator.opcodeIndex = self.opcode_index(Opcode(name, version_of(op), custom_code))
        options = options or self._options(op, name)
        if options is not None and not self._may_leave_out(op, options):
            attach_options(self._schema, operator, options)
        for table, fields in keys.FOREIGN_OPTIONS.get(attributes, {}).items():
            attach_options(self._schema, operator, self._foreign_options(table, fields))
        return operator

    def _operator_name(self, op: Operation) -> str:
        name = (operator_of(op) or "").upper()
        if name and (
            isinstance(op, BuiltinOp) or name in self._schema.enum("BuiltinOperator").values
        ):
            return name
        if remedy := _remedy(op):
            raise Refusal(f"{self._schema.title} has no such operator{remedy}")
        raise self._schema.lacks("such operator")

    def _may_leave_out(self, op: Operation, options: Table) -> bool:
        was_absent = table_name(options) in USUALLY_ABSENT or keys.NO_OPTIONS.get(op.attributes)
        return bool(was_absent) and is_at_defaults(self._schema, options)

    def _options(self, op: TensorOp, name: str) -> Table:
        schema, table = self._schema, options_table(self._schema, name)
        if isinstance(op, BuiltinOp):
            fields = op.option("options") or {}
            if table is None and fields:
                raise Refusal(f"{name} has no options")
            return table and write_fields(schema, table, fields, self._subgraph_index)
        if table is None:
            return None
        if isinstance(op, companions.IfOp):
            return schema.new(
                table,
                thenSubgraphIndex=self._subgraph_index(op.then_branch),
                elseSubgraphIndex=self._subgraph_index(op.else_branch),
            )
        if isinstance(op, CallOnceOp):
            return schema.new(
                table, initSubgraphIndex=self._subgraph_of(op.session_init_function.data)
            )
        if isinstance(op, companions.CompositeOp):
            return self._composite_options(op, table)
        return self._properties.write(op, table)

    def _composite_options(self, op: companions.CompositeOp, table: str) -> Table:
        stated = op.properties.get("composite_attributes")
        raw = keys.RAW_ATTRIBUTES.get(op.attributes)
        # Composites that were read alike share this attribute, which the module keeps alive.
        if (key := (id(stated), raw)) not in self._composite_attributes:
            entries = op.option("composite_attributes") or {}
            is_true = raw is not None and decode_attributes(raw) == dict(entries)
            self._composite_attributes[key] = raw if is_true else encode_attributes(entries)
        return self._schema.new(
            table,
            name=encode_text(op.option("name")),
            decompositionSubgraphIndex=self._subgraph_index(op.decomposition),
            compositeAttributes=self._composite_attributes[key],
            version=op.option("version"),
        )

    def _foreign_options(self, table: str, fields: Attribute) -> Table:
        is_known = any(self._schema.enum(union).values.get(table) for union in UNIONS.values())
        if not is_known or not isinstance(fields, DictionaryAttr):
            raise Refusal(
                f"'{keys.FOREIGN_OPTIONS.name}' must map tables of options to their fields"
            )
        return write_fields(self._schema, table, fields.data, self._subgraph_index)

    def _subgraph_index(self, symbol: Attribute | None) -> int:
        if symbol is None or not SYMBOL.accepts(symbol):
            raise Refusal(f"each subgraph in its options must be {SYMBOL.description}")
        return self._subgraph_of(SYMBOL.decode(symbol))


def _remedy(op: Operation) -> str:
    match op.dialect_name():
        case "loco":
            return "; run the pass 'loco-to-tfl' first"
        case "circle" if isinstance(op, OpaqueOp):
            return ", and no pass decomposes it; write a .circle file"
        case "circle":
            return "; run the pass 'circle-decompose' first, or write a .circle file"
    return ""
