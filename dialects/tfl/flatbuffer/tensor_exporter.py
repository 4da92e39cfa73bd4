"""A subgraph's tensors, from types, tensor metadata and constant ops."""

from typing import Any, cast

from xdsl.dialects.builtin import DictionaryAttr, TensorType
from xdsl.ir import Attribute, Operation
from xdsl.traits import ConstantLike

from edgeir.dialects.core.bookkeeping import Metadata, result_metadata
from edgeir.dialects.core.constants import (
    VARIABLE_MARK,
    AnyElementsAttr,
    SplatElementsAttr,
    elements_type,
    is_elements,
)
from edgeir.dialects.core.elements import QuantizedType
from edgeir.dialects.core.locations import result_names
from edgeir.dialects.core.shapes import element_of, is_tensor, shape_of, static_shape, tensor_type
from edgeir.dialects.core.xdsl_compat import operands_of
from edgeir.dialects.tfl.flatbuffer import keys
from edgeir.dialects.tfl.flatbuffer.buffers import BufferWriter
from edgeir.dialects.tfl.flatbuffer.container import Bytes
from edgeir.dialects.tfl.flatbuffer.data import decode_data, element_name, encode_data
from edgeir.dialects.tfl.flatbuffer.fields import write_fields
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.flatbuffer.schema import ABSENT, Schema, Table, copy_of, encode_text
from edgeir.dialects.tfl.flatbuffer.tensor_quantization import DETAIL_TABLES, write_quantization
from edgeir.dialects.tfl.flatbuffer.tensor_shapes import write_shape
from edgeir.dialects.tfl.flatbuffer.tensor_sparsity import write_sparsity
from edgeir.dialects.tfl.ops.constants import DenseConstant, SparseConstant, UndefinedOp
from edgeir.dialects.tfl.ops.quantization import DetailedQuantizedType
from edgeir.dialects.tfl.tf_type import VariantType


class Renumbered(Exception):
    """The tensors cannot keep the numbers that the metadata knows them by."""


def is_source(op: Operation) -> bool:
    """Whether the op stands for a tensor, and not for an operator."""
    if operands_of(op):
        return False
    if isinstance(op, (DenseConstant, SparseConstant, UndefinedOp)):
        return True
    is_constant = op.has_trait(ConstantLike, value_if_unregistered=False)
    return op.dialect_name() == "arith" and is_constant


class TensorExporter:
    def __init__(self, schema: Schema, buffers: BufferWriter, keep_numbers: bool) -> None:
        self._schema = schema
        self._buffers = buffers
        self._keep_numbers = keep_numbers
        self._tables: dict[int, Table] = {}
        self._metadata: dict[int, Metadata] = {}
        self._details: dict[Attribute, int] = {}
        self._alike: dict[int, tuple[Attribute, Table]] = {}
        """By the `id` of a type, which this keeps alive: the table of a tensor without metadata."""

    def __getitem__(self, index: int) -> Table:
        return self._tables[index]

    def tables(self) -> list[Table]:
        if max(self._tables, default=-1) >= len(self._tables):
            raise Renumbered
        return [self._tables[index] for index in range(len(self._tables))]

    def computed(self, type: Attribute, name: str = "", metadata: Metadata | None = None) -> int:
        """Add a tensor that gets its value at run time."""
        metadata = metadata or {}
        tensor = self._describe(type, name, metadata)
        if metadata:
            tensor.isVariable = keys.IS_VARIABLE.get(metadata, False)
            tensor.buffer = self._buffers.add(keys.INITIAL_DATA.get(metadata, b""))
        return self._add(tensor, metadata)

    def source(self, op: Operation) -> int:
        """Add the tensor of an op for which `is_source` holds."""
        type, name, metadata = op.results[0].type, result_names(op)[0], result_metadata(op)[0]
        if isinstance(op, UndefinedOp):
            return self.computed(type, name, metadata)
        if isinstance(op, SparseConstant):
            if static_shape(shape_of(type)) is None:
                raise Refusal("a sparse constant needs a static shape")
            value, tensor = op.compressed_data, self._describe(type, name, metadata)
            tensor.sparsity = write_sparsity(self._schema, op.s_param.data, metadata)
        elif is_elements(attr := op.properties["value"]) and is_tensor(type):
            value, tensor = attr, self._describe(_static(type, attr), name, metadata)
            tensor.sparsity = None  # whatever the metadata says of the value that this one replaced
        else:
            raise Refusal(f"the format has only tensors, not {type}")
        tensor.isVariable = VARIABLE_MARK in op.attributes and keys.IS_VARIABLE.get(metadata, True)
        if not tensor.isVariable or keys.HAS_DATA.get(metadata):
            tensor.buffer = self._buffers.add_constant(_data(value, metadata))
        elif not isinstance(element_of(type), QuantizedType) and not _is_filler(value):
            raise Refusal("a variable starts at zero in a file, but this one holds other values")
        return self._add(tensor, metadata)

    def record(self, record: Metadata) -> int:
        """Add a tensor that is no value of the program."""
        type, value = keys.TENSOR_TYPE.require(record), keys.VALUE.get(record)
        index = self.computed(type, metadata=record)
        self[index].name = keys.NAME.get(record, b"")
        if value is not None:
            self[index].buffer = self._buffers.add(_data(value, record))
        return index

    def duplicate(self, index: int) -> int:
        """Add a second tensor that is described like the first, and shares its buffer."""
        return self._add(copy_of(self[index]), {})

    def mark_as_state(self, index: int) -> None:
        self[index].isVariable = keys.IS_VARIABLE.get(self._metadata[index], True)

    def parameters(self, index: int) -> Table:
        """A tensor's quantisation table, to be filled in."""
        tensor = self[index]
        tensor.quantization = copy_of(tensor.quantization or self._no_quantization())
        return tensor.quantization

    def _no_quantization(self) -> Table:
        return self._schema.new("QuantizationParameters")

    def _add(self, tensor: Table, metadata: Metadata) -> int:
        index = keys.NUMBER.get(metadata, -1) if self._keep_numbers else len(self._tables)
        if index < 0 or index in self._tables:
            raise Renumbered
        self._tables[index], self._metadata[index] = tensor, metadata
        return index

    def _type_code(self, element: Attribute) -> int:
        return self._schema.enum("TensorType").value(element_name(element))

    def _describe(self, type: Attribute, name: str, metadata: Metadata) -> Table:
        if metadata:
            tensor = self._describe_anew(type, metadata)
        else:
            if id(type) not in self._alike:
                self._alike[id(type)] = type, self._describe_anew(type, metadata)
            tensor = copy_of(self._alike[id(type)][1])
        # Even an empty name is written, as onert crashes on a tensor without one.
        tensor.name = encode_text(name)
        return tensor

    def _describe_anew(self, type: Attribute, metadata: Metadata) -> Table:
        if not is_tensor(type):
            raise Refusal(f"the format has only tensors, not {type}")
        schema, element, shape = self._schema, element_of(type), shape_of(type)
        tensor = schema.new("Tensor", type=self._type_code(element))
        write_shape(tensor, shape, metadata)
        tensor.quantization = write_quantization(schema, element, shape, metadata)
        if isinstance(element, DetailedQuantizedType):
            tensor.quantization = tensor.quantization or self._no_quantization()
            self._write_details(tensor.quantization, element)
        if (sparsity := keys.SPARSITY.get(metadata)) is not None:
            tensor.sparsity = write_sparsity(schema, sparsity, metadata)
        is_variant = isinstance(element, VariantType)
        if (
            subtypes := cast(VariantType, element).subtypes
            if is_variant
            else keys.SUBTYPES.get(metadata)
        ):
            tensor.variantTensors = [self._subtype(subtype) for subtype in subtypes]
        return tensor

    def _subtype(self, type: Attribute) -> Table:
        shape = shape_of(type)
        return self._schema.new(
            "VariantSubType",
            shape=[-1 if dim is None else dim for dim in shape or ()],
            type=self._type_code(element_of(type)),
            hasRank=shape is not None,
        )

    def _write_details(self, quantization: Table, element: DetailedQuantizedType) -> None:
        if (table := DETAIL_TABLES.get(element.kind.data)) is None:
            raise Refusal(f"the format has no '{element.kind.data}' quantisation")
        quantization.detailsType = self._schema.enum("QuantizationDetails").value(table)
        quantization.details = write_fields(
            self._schema, table, element.details.data, self._detail_tensor
        )

    def _detail_tensor(self, record: Attribute | None) -> int:
        if record is None:
            return ABSENT
        if not isinstance(record, DictionaryAttr):
            raise Refusal(f"a tensor of scales or zero points must be a dictionary, not {record}")
        if record not in self._details:
            self._details[record] = self.record(record.data)
        return self._details[record]


def _static(type: Attribute, value: AnyElementsAttr) -> Attribute:
    """A constant's result type may say less of its shape than its data does."""
    shape = shape_of(elements_type(value))
    return type if shape == shape_of(type) else tensor_type(element_of(type), shape)


def _data(value: AnyElementsAttr, metadata: Metadata) -> Bytes:
    """The buffer for a constant: the file's own irregular bytes, while they mean the same."""
    data, raw = encode_data(value), keys.RAW_DATA.get(metadata)
    if raw is None:
        return data
    try:
        stored, _ = decode_data(raw, cast(TensorType[Any], elements_type(value)))
    except Refusal:
        return data
    old, new = keys.elements_of(stored), keys.elements_of(value)
    is_same = (
        old.tolist() == new.tolist() if old.dtype == object else old.tobytes() == new.tobytes()
    )
    return raw if is_same else data


def _is_filler(value: AnyElementsAttr) -> bool:
    """Whether it is a splat: Google's importer fills each variable with its serial number."""
    if isinstance(value, SplatElementsAttr):
        return True
    elements = keys.elements_of(value).ravel()
    return bool((elements == elements[:1]).all())
