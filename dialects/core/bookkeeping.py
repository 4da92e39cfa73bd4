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
TENSOR_NOTES = f"{PREFIX}tensor"
"""Notes on a tensor, such as its calibration range, which follow it through a replacement.

A dictionary on a function argument or an op with one result; else an array of dictionaries.
"""
OFFSET_BUFFERS = f"{PREFIX}offset_buffers"
"""Marks a module whose file stores the constants beyond its flatbuffer."""
DEFAULT_SHAPE = "default_shape"
"""The note with the sizes that a dynamic tensor was stored with."""

Notes = Mapping[str, Attribute]


def meaningful_attributes(op: Operation) -> dict[str, Attribute]:
    return {name: attr for name, attr in op.attributes.items() if not name.startswith(PREFIX)}


def result_notes(op: Operation) -> list[Notes]:
    stored = op.attributes.get(TENSOR_NOTES)
    entries = stored.data if isinstance(stored, ArrayAttr) else (stored,)
    notes: list[Notes] = [e.data if isinstance(e, DictionaryAttr) else {} for e in entries]
    return (notes + [{}] * len(op.results))[: len(op.results)]


def tensor_notes(value: SSAValue) -> Notes:
    """The notes on a result, or on a function's argument."""
    if isinstance(value, OpResult):
        return result_notes(value.op)[value.index]
    assert isinstance(value, BlockArgument)
    function = value.block.parent_op()
    edges = None if function is None else function.properties.get("arg_attrs")
    if not isinstance(edges, ArrayAttr) or value.index >= len(edges):
        return {}
    notes = edges.data[value.index].data.get(TENSOR_NOTES)
    return notes.data if isinstance(notes, DictionaryAttr) else {}


def set_tensor_notes(value: SSAValue, notes: Notes) -> None:
    """Only a result or a function's argument can hold metadata; other values are left alone."""
    if isinstance(value, OpResult):
        all_notes = result_notes(value.op)
        all_notes[value.index] = notes
        set_result_notes(value.op, all_notes)
    elif isinstance(value, BlockArgument) and isinstance(
        function := value.block.parent_op(), FuncOp
    ):
        stored = function.arg_attrs or [DictionaryAttr({})] * len(function.args)
        edges = [dict(edge.data) for edge in stored]
        edges[value.index].pop(TENSOR_NOTES, None)
        if notes:
            edges[value.index][TENSOR_NOTES] = DictionaryAttr(notes)
        function.arg_attrs = ArrayAttr(map(DictionaryAttr, edges)) if any(edges) else None


def noted_shape(value: SSAValue) -> tuple[int, ...] | None:
    """The sizes that a dynamic tensor was stored with, if they are noted and fit its type."""
    if not I64_ARRAY.accepts(noted := tensor_notes(value).get(DEFAULT_SHAPE)):
        return None
    sizes: tuple[int, ...] = I64_ARRAY.decode(noted)
    return sizes if compatible(sizes, shape_of(value)) and min(sizes, default=0) >= 0 else None


def stored_sizes(value: SSAValue) -> tuple[int, ...]:
    """The sizes as a file has them. A dynamic one is its default, or else 1."""
    return noted_shape(value) or tuple(
        1 if size is None else size for size in shape_of(value) or ()
    )


def set_result_notes(op: Operation, notes: Sequence[Notes]) -> None:
    if not any(notes):
        op.attributes.pop(TENSOR_NOTES, None)
        return
    entries = [DictionaryAttr(entry) for entry in notes]
    op.attributes[TENSOR_NOTES] = entries[0] if len(entries) == 1 else ArrayAttr(entries)
