"""What a model file records beyond the program's meaning: attributes named `edgeir.*`.

They never change what an op computes, so `cse` ignores them. Hand-written text needs none.
"""

from collections.abc import Mapping, Sequence

from xdsl.dialects.builtin import ArrayAttr, DictionaryAttr
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, BlockArgument, Operation, OpResult, SSAValue

from edgeir.dialects.core.constraints import I64_ARRAY
from edgeir.dialects.core.shapes import compatible, shape_of

PREFIX = "edgeir."
TENSOR_METADATA = f"{PREFIX}tensor"
"""A tensor's metadata, such as its calibration range, which follows it through a replacement.

A dictionary on a function argument or an op with one result; else an array of dictionaries.
"""
OFFSET_BUFFERS = f"{PREFIX}offset_buffers"
"""Marks a module whose file stores the constants beyond its flatbuffer."""
DEFAULT_SHAPE = "default_shape"
"""The key of the sizes that a dynamic tensor was stored with."""

Metadata = Mapping[str, Attribute]


def meaningful_attributes(op: Operation) -> dict[str, Attribute]:
    return {name: attr for name, attr in op.attributes.items() if not name.startswith(PREFIX)}


def result_metadata(op: Operation) -> list[Metadata]:
    if (stored := op.attributes.get(TENSOR_METADATA)) is None:
        return [{}] * len(op.results)
    entries = stored.data if isinstance(stored, ArrayAttr) else (stored,)
    metadata: list[Metadata] = [e.data if isinstance(e, DictionaryAttr) else {} for e in entries]
    return (metadata + [{}] * len(op.results))[: len(op.results)]


def tensor_metadata(value: SSAValue) -> Metadata:
    """The metadata of a result, or of a function's argument."""
    if isinstance(value, OpResult):
        return result_metadata(value.op)[value.index]
    assert isinstance(value, BlockArgument)
    function = value.block.parent_op()
    ports = None if function is None else function.properties.get("arg_attrs")
    if not isinstance(ports, ArrayAttr) or value.index >= len(ports):
        return {}
    metadata = ports.data[value.index].data.get(TENSOR_METADATA)
    return metadata.data if isinstance(metadata, DictionaryAttr) else {}


def set_tensor_metadata(value: SSAValue, metadata: Metadata) -> None:
    """Only a result or a function's argument can hold metadata; other values are left alone."""
    if isinstance(value, OpResult):
        entries = result_metadata(value.op)
        entries[value.index] = metadata
        set_result_metadata(value.op, entries)
    elif isinstance(value, BlockArgument) and isinstance(
        function := value.block.parent_op(), FuncOp
    ):
        stored = function.arg_attrs or [DictionaryAttr({})] * len(function.args)
        ports = [dict(port.data) for port in stored]
        ports[value.index].pop(TENSOR_METADATA, None)
        if metadata:
            ports[value.index][TENSOR_METADATA] = DictionaryAttr(metadata)
        function.arg_attrs = ArrayAttr(map(DictionaryAttr, ports)) if any(ports) else None


def recorded_shape(value: SSAValue) -> tuple[int, ...] | None:
    """The sizes that a dynamic tensor was stored with, if they are recorded and fit its type."""
    if not I64_ARRAY.accepts(recorded := tensor_metadata(value).get(DEFAULT_SHAPE)):
        return None
    sizes: tuple[int, ...] = I64_ARRAY.decode(recorded)
    return sizes if compatible(sizes, shape_of(value)) and min(sizes, default=0) >= 0 else None


def stored_sizes(value: SSAValue) -> tuple[int, ...]:
    """The sizes as a file has them. A dynamic one is its default, or else 1."""
    return recorded_shape(value) or tuple(
        1 if size is None else size for size in shape_of(value) or ()
    )


def set_result_metadata(op: Operation, metadata: Sequence[Metadata]) -> None:
    if not any(metadata):
        op.attributes.pop(TENSOR_METADATA, None)
        return
    entries = [DictionaryAttr(entry) for entry in metadata]
    op.attributes[TENSOR_METADATA] = entries[0] if len(entries) == 1 else ArrayAttr(entries)
