"""Looking up the rows of a table, which may be quantised."""

from math import prod

import numpy as np

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, Unsupported, kernel
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.shapes import check_size
from edgeir.dialects.tfl.kernels.blockwise import block_scales, scaled_by_block
from edgeir.dialects.tfl.kernels.common import scales_and_zero_points
from edgeir.dialects.tfl.kernels.encoding import STRINGS, kind_of
from edgeir.dialects.tfl.kernels.hybrid import signed_weights
from edgeir.dialects.tfl.kernels.indexing import checked, locate

_NORM_POWERS = {"MEAN": 1, "SQRTN": 2}


@kernel
def embedding_lookup(op: tfl.EmbeddingLookupOp) -> Execute:
    stored, dtype = dtype_of_value(op.value), dtype_of_value(op.results[0])
    if stored == dtype:
        return _rows
    if dtype.kind != "f" or stored not in (np.int8, np.uint8):
        raise Unsupported(f"a table of {stored} and a result of {dtype}")
    if (scales := block_scales(op.value)) is None:
        scales, zero_points = scales_and_zero_points(op.value)
        if zero_points.any():
            raise Unsupported("a table with a zero point")

    def execute(lookup: Array, table: Array) -> Array:
        rows = signed_weights(_rows(lookup, table))
        is_shared = scales.size == 1
        row_scales = scales.reshape(1, 1) if is_shared else scales.reshape(len(table), -1)[lookup]
        return scaled_by_block(rows, row_scales).astype(dtype, copy=False)

    return execute


@kernel
def hashtable_lookup(op: tfl.HashtableLookupOp) -> Execute:
    nothing = b"" if kind_of(op.values) == STRINGS else 0

    def execute(lookup: Array, keys: Array, values: Array) -> tuple[Array, Array]:
        hits = np.isin(lookup, keys)
        rows = np.full(lookup.shape + values.shape[1:], nothing, values.dtype)
        rows[hits] = values[keys.searchsorted(lookup[hits])]
        return rows, hits.astype(np.uint8)

    return execute


@kernel
def embedding_lookup_sparse(op: tfl.EmbeddingLookupSparseOp) -> Execute:
    if any(dtype_of_value(value) != np.float32 for value in (op.weights, op.value, op.output)):
        raise Unsupported("weights, a table or a result that are not of f32")
    power = _NORM_POWERS.get(op.option("combiner"))

    def execute(ids: Array, indices: Array, shape: Array, weights: Array, table: Array) -> Array:
        bags = shape[:-1].tolist()
        check_size([(*bags, *table.shape[1:])], [table.shape])
        positions, (count,) = locate(indices[:, :-1], tuple(bags))
        sums = np.zeros((count, prod(table.shape[1:])), np.float32)
        rows = _rows(ids, table).reshape(len(ids), sums.shape[1])
        np.add.at(sums, positions, rows * weights[:, None])
        if power is not None:
            used = np.unique(positions)
            sums[used] /= np.bincount(positions, weights**power)[used, None] ** (1 / power)
        return sums.reshape(*bags, *table.shape[1:])

    return execute


def _rows(lookup: Array, table: Array) -> Array:
    if not table.ndim or lookup.ndim != 1:
        raise ValueError("it needs a vector of indices, and a table with rows")
    rows: Array = table[checked(lookup, len(table))]
    return rows
