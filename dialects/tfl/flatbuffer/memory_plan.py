"""TFLite Micro's offline memory plan, which gives each tensor an offset in the arena.

It is a vector of int32: a version, a subgraph, the count of tensors, and then their offsets,
subgraph after subgraph. Micro itself places a tensor whose offset is -1.
"""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

import numpy as np
from xdsl.ir import Operation

from edgeir.dialects.core.elements import StringType, stored_bits
from edgeir.dialects.tfl.flatbuffer.container import Bytes
from edgeir.dialects.tfl.flatbuffer.data import element_named
from edgeir.dialects.tfl.flatbuffer.schema import Schema, Table
from edgeir.dialects.tfl.ops.opaque import CustomOp
from edgeir.dialects.tfl.tf_type import HandleType

METADATA_NAME = "OfflineMemoryAllocation"
_HEADER = 3


def relies_on_plan(op: Operation) -> bool:
    """Whether it is Vela's op, whose commands hold the addresses that the plan gives."""
    return isinstance(op, CustomOp) and op.option("custom_code") == "ethos-u"


def decode_offsets(plan: Bytes) -> list[int]:
    offsets: list[int] = np.frombuffer(plan, "<i4", len(plan) // 4)[_HEADER:].tolist()
    return offsets


class _Placed(NamedTuple):
    first: int
    last: int
    """The operators between which the tensor holds a value."""
    start: int
    end: int
    tensor: int


def overwritten_tensor(schema: Schema, model: Table, plan: Bytes, *, in_place: bool) -> str | None:
    """Say which tensor the plan lets an operator overwrite while it is still needed.

    With `in_place`, an operator may write over an input that no later one reads.
    """
    offsets = iter(decode_offsets(plan))
    for graph in model.subgraphs:
        live: list[_Placed] = []
        for new in sorted(_placed(schema, graph, [next(offsets, -1) for _ in graph.tensors])):
            live = [old for old in live if old.last >= new.first + in_place]
            for old in live:
                if old.start < new.end and new.start < old.end:
                    return f"tensor {new.tensor} would overwrite tensor {old.tensor}"
            live.append(new)
    return None


def _placed(schema: Schema, graph: Table, offsets: list[int]) -> Iterator[_Placed]:
    end = len(graph.operators)
    spans = dict.fromkeys(graph.inputs, (-1, -1))
    spans |= {index: (-1, end) for index, tensor in enumerate(graph.tensors) if tensor.isVariable}
    for step, operator in enumerate(graph.operators):
        spans |= {index: (step, step) for index in operator.outputs if index not in spans}
        spans |= {i: (spans[i][0], max(spans[i][1], step)) for i in operator.inputs if i in spans}
    spans |= {index: (spans[index][0], end) for index in graph.outputs if index in spans}
    for index, (first, last) in spans.items():
        if index >= 0 and offsets[index] >= 0 and (size := _size(schema, graph.tensors[index])):
            yield _Placed(first, last, offsets[index], offsets[index] + size, index)


def _size(schema: Schema, tensor: Table) -> int:
    element = element_named(schema.enum("TensorType").name(tensor.type))
    if isinstance(element, (HandleType, StringType)):
        return 0
    return -(-abs(prod(map(int, tensor.shape))) * stored_bits(element) // 8)
