"""A model's table of buffers."""

from typing import Any

from xdsl.dialects.builtin import TensorType
from xdsl.ir import Attribute

from edgeir.dialects.core.constants import AnyElementsAttr
from edgeir.dialects.core.shapes import Shape, shape_of
from edgeir.dialects.tfl.flatbuffer.container import Bytes, Package
from edgeir.dialects.tfl.flatbuffer.data import decode_data
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal, entry
from edgeir.dialects.tfl.flatbuffer.schema import Schema, Table


class BufferReader:
    def __init__(self, buffers: list[Table] | None) -> None:
        # Buffer 0 is the empty one by convention, which some writers leave implied.
        self._data: list[Bytes] = [buffer.data or b"" for buffer in buffers or ()] or [b""]
        self._used: set[int] = set()
        self._decoded: dict[tuple[int, Attribute, Shape], tuple[AnyElementsAttr, bool]] = {}

    def data(self, index: int) -> Bytes:
        self._used.add(index)
        return entry(self._data, index, "buffer")

    def tensor_data(self, tensor: Table) -> Bytes:
        if tensor.buffer == 0 and self._data[0]:
            raise Refusal("its buffer is number 0, which stands for no data, but holds some")
        return self.data(tensor.buffer)

    def decoded(self, index: int, type: TensorType[Any]) -> tuple[AnyElementsAttr, bool]:
        """Decode a buffer once for all tensors that share it, since some types are copied."""
        key = index, type.element_type, shape_of(type)  # which hash sooner than the type
        if (decoded := self._decoded.get(key)) is None:
            decoded = self._decoded[key] = decode_data(self.data(index), type)
        return decoded

    def orphans(self) -> list[Bytes]:
        """The buffers that no tensor or metadata entry has asked for."""
        return [data for index, data in enumerate(self._data) if data and index not in self._used]


class BufferWriter:
    """Stores equal data once."""

    def __init__(self, schema: Schema, package: Package, by_offset: bool) -> None:
        self._schema = schema
        self._package = package
        self._by_offset = by_offset
        self._indices: dict[tuple[Bytes, bool], int] = {}
        package.model.buffers = [schema.new("Buffer")]

    def add_constant(self, data: Bytes) -> int:
        """Add a constant's data. Even empty data gets a vector, by which onert knows a constant."""
        if data:
            return self.add(data)
        self._package.model.buffers.append(self._schema.new("Buffer", data=()))
        return len(self._package.model.buffers) - 1

    def add(self, data: Bytes, *, is_metadata: bool = False) -> int:
        """The index of a buffer with this data. Metadata is kept apart, as it is always inline."""
        if not data:
            return 0
        buffers = self._package.model.buffers
        index = self._indices.setdefault((data, is_metadata), len(buffers))
        if index == len(buffers):
            buffers.append(self._schema.new("Buffer", data=data))
            if self._by_offset and not is_metadata:
                self._package.by_offset.add(buffers[-1])
        return index
