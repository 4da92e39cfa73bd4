"""A subgraph's tensors as types, tensor metadata and constant ops."""

from collections.abc import Callable, Hashable, Iterator
from typing import Any, NamedTuple, cast

import numpy as np
from xdsl.dialects.builtin import DictionaryAttr, IntegerType, StringAttr, TensorType, UnitAttr
from xdsl.ir import Attribute, Operation

from edgeir.dialects import tfl
from edgeir.dialects.core import AffineQuantizedType, QuantizedType, dtype_of, is_float, storage_of
from edgeir.dialects.core.bookkeeping import set_result_metadata
from edgeir.dialects.core.constants import VARIABLE_MARK, AnyElementsAttr, from_array
from edgeir.dialects.core.elements import StringType, is_integer, stored_bits
from edgeir.dialects.core.limits import MAX_SCALE_NESTING
from edgeir.dialects.core.shapes import AnyTensorType, Shape, tensor_type
from edgeir.dialects.tfl.flatbuffer import keys
from edgeir.dialects.tfl.flatbuffer.buffers import BufferReader
from edgeir.dialects.tfl.flatbuffer.container import Bytes
from edgeir.dialects.tfl.flatbuffer.data import ELEMENTS, element_named
from edgeir.dialects.tfl.flatbuffer.fields import read_fields
from edgeir.dialects.tfl.flatbuffer.keys import Attributes
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal, entry
from edgeir.dialects.tfl.flatbuffer.schema import (
    ABSENT,
    Schema,
    Table,
    as_list,
    decode_text,
    table_name,
)
from edgeir.dialects.tfl.flatbuffer.tensor_quantization import DETAIL_TABLES, read_quantization
from edgeir.dialects.tfl.flatbuffer.tensor_shapes import StoredShape, check_rank
from edgeir.dialects.tfl.flatbuffer.tensor_sparsity import read_sparsity
from edgeir.dialects.tfl.ops.quantization import DetailedQuantizedType
from edgeir.dialects.tfl.ops.sparsity import SparsityParameterAttr
from edgeir.dialects.tfl.tf_type import ResourceType, VariantType

_DETAIL_KINDS = {table: kind for kind, table in DETAIL_TABLES.items()}
_ShapeChoice = Callable[[StoredShape], Shape]


class Described(NamedTuple):
    type: AnyTensorType
    metadata: Attributes


def _description_in(tensor: Table) -> Hashable:
    """What a tensor's type and metadata depend on. With a rarer field, it is like no other."""
    stored = tensor.quantization
    if tensor.sparsity or tensor.variantTensors is not None or (stored and stored.details):
        return object()
    fields = vars(tensor) | (vars(stored) if stored else {})
    del fields["name"], fields["buffer"], fields["quantization"]
    return tuple([each.tobytes() if type(each) is np.ndarray else each for each in fields.values()])


class TensorImporter:
    def __init__(
        self, schema: Schema, tensors: list[Table], buffers: BufferReader, keep_numbers: bool
    ) -> None:
        self._schema = schema
        self._tensors = tensors
        self._buffers = buffers
        self._keep_numbers = keep_numbers
        self._in_details: set[int] = set()
        self._seen: set[int] = set()
        self._alike: dict[Hashable, Described] = {}

    def unseen(self) -> Iterator[int]:
        """The tensors that nobody has asked for. Those with details, which ask for more, lead."""

        def has_details(index: int) -> bool:
            return getattr(self._tensors[index].quantization, "details", None) is not None

        waiting = (index for index in range(len(self._tensors)) if index not in self._seen)
        return (i for i in sorted(waiting, key=has_details, reverse=True) if i not in self._seen)

    def table(self, index: int) -> Table:
        return entry(self._tensors, index, "tensor")

    def name(self, index: int) -> str:
        return decode_text(self.table(index).name)

    def computed(self, index: int) -> Described:
        """A tensor that gets its value at run time."""
        return self._computed(index, StoredShape.shape)

    def computed_as(self, index: int, shape: Shape) -> Described:
        return self._computed(index, lambda _: shape)

    def _computed(self, index: int, choose_shape: _ShapeChoice) -> Described:
        described, tensor = self._describe(index, choose_shape), self._tensors[index]
        keys.IS_VARIABLE.put_any(described.metadata, tensor.isVariable)
        keys.INITIAL_DATA.put_any(described.metadata, self._buffers.tensor_data(tensor))
        return described

    def source(self, index: int) -> Operation:
        """The op for a tensor that no operator computes."""
        tensor = self.table(index)
        data = self._buffers.tensor_data(tensor)
        op: Operation
        if not self._is_constant(tensor, data):
            described = self.computed(index)
            op = tfl.UndefinedOp.create(result_types=[described.type])
        else:
            described = self._describe(index, StoredShape.constant_shape)
            op = (
                self._sparse_op(described, tensor)
                if tensor.sparsity
                else self._dense_op(described, tensor)
            )
            if tensor.isVariable:
                op.attributes[VARIABLE_MARK] = UnitAttr()
                keys.HAS_DATA.put_any(described.metadata, data)
        if described.metadata:
            set_result_metadata(op, [described.metadata])
        return op

    def record(self, index: int) -> Attributes:
        """A tensor that is no value of the program: its metadata, name, type and any data."""
        tensor = self.table(index)
        data = self._buffers.tensor_data(tensor)
        if data and self._is_constant(tensor, data) and not (tensor.sparsity or tensor.isVariable):
            described = self._describe(index, StoredShape.constant_shape)
            keys.VALUE.put(described.metadata, self._elements(described, tensor))
        else:
            described = self.computed(index)
        keys.NAME.put_any(described.metadata, tensor.name)
        keys.TENSOR_TYPE.put(described.metadata, described.type)
        return described.metadata

    def _element(self, code: int) -> Attribute:
        return element_named(self._schema.enum("TensorType").name(code))

    def _describe(self, index: int, choose_shape: _ShapeChoice) -> Described:
        """Most tensors of a model differ from an earlier one only in their name and their data."""
        tensor = self.table(index)
        self._seen.add(index)
        key = choose_shape, _description_in(tensor)
        if (alike := self._alike.get(key)) is None:
            alike = self._alike[key] = self._describe_anew(index, choose_shape)
        metadata = dict(alike.metadata)
        if self._keep_numbers:
            keys.NUMBER.put(metadata, index)
        return Described(alike.type, metadata)

    def _describe_anew(self, index: int, choose_shape: _ShapeChoice) -> Described:
        tensor = self._tensors[index]
        stored = StoredShape.of(tensor)
        shape = choose_shape(stored)
        if getattr(tensor, "externalBuffer", 0):
            raise Refusal("external buffers are not supported")
        if code := getattr(tensor, "compressionType", 0):
            compression = self._schema.enum("CompressionType").name(code)
            raise Refusal(f"{compression} compression is not supported")
        metadata: Attributes = {}
        stored.record_beside(shape, metadata)
        element = self._element(tensor.type)
        if tensor.variantTensors:
            subtypes = [self._subtype(subtype) for subtype in tensor.variantTensors]
            if isinstance(element, VariantType):
                element = VariantType(subtypes)
            else:
                keys.SUBTYPES.put(metadata, subtypes)
        if (quantization := tensor.quantization) is not None:
            if quantization.details is not None:
                element = self._detailed(index, element, quantization.details)
            element = read_quantization(quantization, element, shape, metadata)
        if tensor.sparsity:
            keys.SPARSITY.put(metadata, read_sparsity(self._schema, tensor.sparsity, metadata))
        return Described(tensor_type(element, shape), metadata)

    def _subtype(self, subtype: Table) -> Attribute:
        shape = [None if size < 0 else size for size in as_list(subtype.shape)]
        check_rank(len(shape))
        return tensor_type(self._element(subtype.type), shape if shape or subtype.hasRank else None)

    def _detailed(self, index: int, storage: Attribute, details: Table) -> Attribute:
        if not is_integer(storage) and not is_float(storage):
            raise Refusal(f"elements of type {storage} cannot be quantised")
        if table_name(details) not in _DETAIL_KINDS:
            raise Refusal(f"{table_name(details)} is not supported")
        if index in self._in_details:
            raise Refusal("its quantisation refers to itself")
        if len(self._in_details) == MAX_SCALE_NESTING:
            raise Refusal(f"its scales have scales, more than {MAX_SCALE_NESTING} deep")
        self._in_details.add(index)
        entries = read_fields(
            self._schema, details, lambda i: None if i == ABSENT else DictionaryAttr(self.record(i))
        )
        self._in_details.remove(index)
        kind = StringAttr(_DETAIL_KINDS[table_name(details)])
        return DetailedQuantizedType(storage, kind, DictionaryAttr(entries))

    def _is_constant(self, tensor: Table, data: Bytes) -> bool:
        element = type(self._element(tensor.type))
        if element in (ResourceType, StringType, VariantType):
            return element is StringType and bool(data) and not tensor.sparsity
        return bool(data or tensor.isVariable or tensor.sparsity) or 0 in as_list(tensor.shape)

    def _held_type(self, type: AnyTensorType, shape: Shape = None) -> TensorType[Any]:
        """The type of a constant's attribute. Google's text holds `u8` data as `i8`."""
        held = storage_of(type.element_type)
        if held is type.element_type and shape is None:
            return cast(TensorType[Any], type)
        if held is not type.element_type and isinstance(held, IntegerType):
            held = ELEMENTS[f"INT{held.bitwidth}"]
        sizes = cast(TensorType[Any], type).get_shape() if shape is None else shape
        return cast(TensorType[Any], tensor_type(held, sizes))

    def _elements(
        self, described: Described, tensor: Table, shape: Shape = None
    ) -> AnyElementsAttr:
        attr, is_exact = self._buffers.decoded(
            tensor.buffer, self._held_type(described.type, shape)
        )
        if not is_exact:
            keys.RAW_DATA.put(described.metadata, self._buffers.tensor_data(tensor))
        return attr

    def _dense_op(self, described: Described, tensor: Table) -> Operation:
        type, is_blank = described.type, tensor.isVariable and not self._buffers.tensor_data(tensor)
        value = self._initial_state(type) if is_blank else self._elements(described, tensor)
        kind = tfl.QConstOp if isinstance(type.element_type, QuantizedType) else tfl.ConstOp
        return kind.create(result_types=[type], properties={"value": value})

    def _initial_state(self, type: AnyTensorType) -> AnyElementsAttr:
        held, element = self._held_type(type), type.element_type
        zero = element.zero_points[0] if isinstance(element, AffineQuantizedType) else 0
        fill = np.array(zero).astype(dtype_of(held.element_type))
        return from_array(np.broadcast_to(fill, held.get_shape()), held.element_type)

    def _sparse_op(self, described: Described, tensor: Table) -> Operation:
        element, data = described.type.element_type, self._buffers.tensor_data(tensor)
        count = 8 * len(data) // stored_bits(storage_of(element))
        layout = cast(SparsityParameterAttr, described.metadata.pop(keys.SPARSITY.name))
        properties = {
            "compressed_data": self._elements(described, tensor, (count,)),
            "s_param": layout,
        }
        kind = tfl.SparseQConstOp if isinstance(element, QuantizedType) else tfl.SparseConstOp
        return kind.create(result_types=[described.type], properties=properties)
