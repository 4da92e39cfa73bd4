"""One operator as an op."""

from collections.abc import Sequence
from typing import Protocol

from xdsl.dialects.builtin import DictionaryAttr, StringAttr, SymbolRefAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Region, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import I32, TensorOp
from edgeir.dialects.tfl import TFL, companions
from edgeir.dialects.tfl.flatbuffer import keys, options
from edgeir.dialects.tfl.flatbuffer.composite_attributes import decode_attributes, encode_attributes
from edgeir.dialects.tfl.flatbuffer.container import Bytes, Package
from edgeir.dialects.tfl.flatbuffer.fields import read_fields
from edgeir.dialects.tfl.flatbuffer.keys import Attributes
from edgeir.dialects.tfl.flatbuffer.opcodes import Opcode
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.schema import (
    ABSENT,
    Schema,
    Table,
    as_list,
    decode_text,
    table_name,
)
from edgeir.dialects.tfl.ops.opaque import BYTES


class Callees(Protocol):
    def symbol(self, subgraph: int) -> SymbolRefAttr: ...

    def loop_part(self, subgraph: int, *, is_body: bool) -> FuncOp: ...


class OperatorImporter:
    def __init__(self, schema: Schema, package: Package, callees: Callees) -> None:
        self._schema = schema
        self._package = package
        self._callees = callees
        self._properties = options.PropertyReader(schema)
        self._composite_attributes: dict[Bytes, tuple[DictionaryAttr, bool]] = {}
        self._declared = {
            op.name.partition(".")[2]: op
            for op in (*TFL.operations, *schema.own_ops)
            if issubclass(op, TensorOp)
        }

    def run(
        self,
        operator: Table,
        code: Opcode,
        operands: Sequence[SSAValue],
        result_types: Sequence[Attribute],
    ) -> TensorOp:
        attributes = self._bookkeeping(operator, code)
        table = self._options(operator, code.name, attributes)
        op: TensorOp
        if code.name == "WHILE":
            cond = self._callees.loop_part(table.condSubgraphIndex, is_body=False)
            body = self._callees.loop_part(table.bodySubgraphIndex, is_body=True)
            op = tfl.WhileOp.calling(operands, cond, body, result_types)
        else:
            kind, properties = self._spelling(operator, code, table, result_types, attributes)
            op = kind.create(
                operands=operands,
                result_types=result_types,
                properties=properties,
                regions=[Region() for _ in kind.get_irdl_definition().regions],
            )
        if attributes:
            op.attributes |= attributes
        return op

    def _bookkeeping(self, operator: Table, code: Opcode) -> Attributes:
        attributes: Attributes = {}
        keys.MUTATING_INPUTS.put_any(attributes, as_list(operator.mutatingVariableInputs))
        keys.LARGE_CUSTOM_OPTIONS.put_any(attributes, operator in self._package.by_offset)
        if operator.debugMetadataIndex != -1:
            keys.DEBUG_METADATA_INDEX.put(attributes, operator.debugMetadataIndex)
        if code.name != "CUSTOM":
            keys.STRAY_CUSTOM_CODE.put_any(attributes, code.custom_code)
            keys.STRAY_CUSTOM_OPTIONS.put_any(attributes, operator.customOptions)
        return attributes

    def _options(self, operator: Table, name: str, attributes: Attributes) -> Table:
        """The operator's own options. Kernels ignore any other table, but it is kept."""
        expected, own = options.options_table(self._schema, name), None
        foreign: Attributes = {}
        for union in options.UNIONS:
            table = getattr(operator, union)
            if table is None:
                continue
            if table_name(table) == expected:
                own = table
            elif not options.is_at_defaults(self._schema, table):
                foreign[table_name(table)] = DictionaryAttr(self._fields(table))
        keys.FOREIGN_OPTIONS.put_any(attributes, foreign)
        if own is None and expected is not None:
            # To a kernel, no table is not the same as a table of defaults.
            keys.NO_OPTIONS.put_any(attributes, expected not in options.USUALLY_ABSENT)
            return self._schema.new(expected)
        return own

    def _fields(self, table: Table) -> Attributes:
        return read_fields(self._schema, table, self._callees.symbol)

    def _spelling(
        self,
        operator: Table,
        code: Opcode,
        table: Table,
        result_types: Sequence[Attribute],
        attributes: Attributes,
    ) -> tuple[type[TensorOp], Attributes]:
        """The op's class and properties."""
        symbol, name = self._callees.symbol, code.name.lower()
        match code.name:
            case "CUSTOM":
                return tfl.CustomOp, {
                    "custom_code": StringAttr(decode_text(code.custom_code)),
                    "custom_option": BYTES.encode(operator.customOptions or b""),
                }
            case "IF":
                return companions.IfOp, {
                    "else_branch": symbol(table.elseSubgraphIndex),
                    "then_branch": symbol(table.thenSubgraphIndex),
                }
            case "CALL_ONCE":
                function = symbol(table.initSubgraphIndex).root_reference
                return tfl.CallOnceOp, {"session_init_function": function}
            case "STABLEHLO_COMPOSITE":
                return companions.CompositeOp, self._composite(table, attributes)
            case "LSTM" if table.kernelType == self._schema.enum("LSTMKernelType").value("BASIC"):
                name = "basic_lstm"
        if (kind := self._declared.get(name)) is None or _is_other_pad(code, operator):
            properties: Attributes = {"code": StringAttr(code.name)}
            if table is not None and (fields := self._fields(table)):
                properties["options"] = DictionaryAttr(fields)
            return tfl.BuiltinOp, properties
        last_result = result_types[-1] if result_types else None
        return kind, {} if table is None else self._properties.read(kind, table, last_result)

    def _composite(self, table: Table, attributes: Attributes) -> Attributes:
        properties: Attributes = {
            "decomposition": self._callees.symbol(table.decompositionSubgraphIndex),
            "name": StringAttr(decode_text(table.name)),
        }
        if table.version:
            properties["version"] = I32.encode(table.version)
        raw = table.compositeAttributes or b""
        if raw not in self._composite_attributes:
            self._composite_attributes[raw] = _decoded(raw)
        entries, is_exact = self._composite_attributes[raw]
        if entries.data:
            properties["composite_attributes"] = entries
        if not is_exact:
            keys.RAW_ATTRIBUTES.put(attributes, raw)
        return properties


def _decoded(raw: Bytes) -> tuple[DictionaryAttr, bool]:
    """A composite's attributes, and whether an export would encode them as the file does."""
    entries = decode_attributes(raw)
    try:
        return DictionaryAttr(entries), encode_attributes(entries) == raw
    except Refusal:
        return DictionaryAttr(entries), False


def _is_other_pad(code: Opcode, operator: Table) -> bool:
    """PAD and PADV2 share a kernel, so each also runs with the inputs of the other."""
    if code.name not in ("PAD", "PADV2"):
        return False
    inputs = as_list(operator.inputs)
    if code.name == "PAD":
        return len(inputs) == 3
    return len(inputs) == 2 or inputs[2:] == [ABSENT]
