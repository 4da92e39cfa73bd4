"""A tensor's `SparsityParameters`, as a `Sparsity`, with the widths of its indices as metadata."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from edgeir.dialects.core.bookkeeping import Metadata
from edgeir.dialects.tfl.flatbuffer import keys
from edgeir.dialects.tfl.flatbuffer.keys import Attributes
from edgeir.dialects.tfl.flatbuffer.schema import Schema, Table, as_list, table_name
from edgeir.dialects.tfl.ops.sparsity import DimensionMetadata, DimensionType, Sparsity

_ABSENT = "NONE"
_DTYPES: dict[str, type[np.integer[Any]]] = {
    "Uint8Vector": np.uint8,
    "Uint16Vector": np.uint16,
    "Int32Vector": np.int32,
}


def _vectors(sparsity: Sparsity) -> list[tuple[DimensionMetadata, Sequence[int]]]:
    return [
        (dim, vector) for dim in sparsity.dim_metadata for vector in (dim.segments, dim.indices)
    ]


def _types_that_hold(vector: Sequence[int]) -> list[str]:
    low, high = min(vector, default=0), max(vector, default=0)
    limits = {name: np.iinfo(dtype) for name, dtype in _DTYPES.items()}
    return [name for name, limit in limits.items() if limit.min <= low and high <= limit.max]


def _usual_type(dim: DimensionMetadata, vector: Sequence[int]) -> str:
    """The narrowest index type, as Google's converter picks it."""
    return _types_that_hold(vector)[0] if vector or dim.format != DimensionType.DENSE else _ABSENT


def _values(vector: Table) -> tuple[int, ...]:
    return tuple(as_list(vector and vector.values))


def read_sparsity(schema: Schema, stored: Table, metadata: Attributes) -> Sparsity:
    tables = stored.dimMetadata or []
    dims = tuple(
        DimensionMetadata(
            DimensionType(schema.enum("DimensionType").name(dim.format)),
            dim.denseSize,
            _values(dim.arraySegments),
            _values(dim.arrayIndices),
        )
        for dim in tables
    )
    sparsity = Sparsity(
        tuple(as_list(stored.traversalOrder)), tuple(as_list(stored.blockMap)), dims
    )
    vectors = (vector for dim in tables for vector in (dim.arraySegments, dim.arrayIndices))
    types = [_ABSENT if vector is None else table_name(vector) for vector in vectors]
    if types != [_usual_type(*pair) for pair in _vectors(sparsity)]:
        keys.INDEX_TYPES.put(metadata, types)
    return sparsity


def write_sparsity(schema: Schema, sparsity: Sparsity, metadata: Metadata) -> Table:
    recorded = iter(keys.INDEX_TYPES.get(metadata, ()))

    def fields(role: str, dim: DimensionMetadata, vector: Sequence[int]) -> dict[str, object]:
        type = next(recorded, None)
        if type not in _types_that_hold(vector) and (vector or type != _ABSENT):
            type = _usual_type(dim, vector)
        if type == _ABSENT:
            return {}
        table = schema.new(type, values=np.array(vector, _DTYPES[type]))
        return {role: table, f"{role}Type": schema.enum("SparseIndexVector").value(type)}

    dims = [
        schema.new(
            "DimensionMetadata",
            format=schema.enum("DimensionType").value(dim.format),
            denseSize=dim.dense_size,
            **fields("arraySegments", dim, dim.segments),
            **fields("arrayIndices", dim, dim.indices),
        )
        for dim in sparsity.dim_metadata
    ]
    return schema.new(
        "SparsityParameters",
        traversalOrder=sparsity.traversal_order,
        blockMap=sparsity.block_map,
        dimMetadata=dims,
    )
