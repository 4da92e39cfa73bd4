"""Attention. Queries, keys and values have the axes (batch, token, head, depth)."""

import math
from itertools import pairwise

import numpy as np

from edgeir.dialects import relax
from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.kernels.softmax import softmax
from edgeir.dialects.relax.kernels.common import widened
from edgeir.dialects.relax.kernels.workers import on_each_worker
from edgeir.dialects.relax.ops.base import RelaxOp


def _visible(op: RelaxOp, queries: int, keys: int) -> Array:
    """Whether each query, by row, sees each key."""
    mask, window = op.option("causal_mask"), op.option("window_size")
    offset = abs(queries - keys) if mask == "BottomRight" else 0
    ages = np.arange(queries)[:, None] + offset - np.arange(keys)
    return np.asarray(
        ((ages >= 0) | (mask is None)) & (ages < (math.inf if window is None else window))
    )


def _attend(
    op: RelaxOp, query: Array, key: Array, value: Array, bias: Array | None = None
) -> Array:
    _, queries, heads, depth = query.shape
    # Each head of the keys or values serves a run of the queries' heads.
    q, k, v = (
        widened(x).repeat(heads // x.shape[2], 2).swapaxes(1, 2) for x in (query, key, value)
    )
    scale = op.option("scale")
    scores = q @ k.swapaxes(2, 3) * (1 / math.sqrt(depth) if scale is None else scale)
    scores = scores if bias is None else scores + widened(bias)
    shares = softmax(np.where(_visible(op, queries, key.shape[1]), scores, -math.inf))
    return np.asarray((shares @ v).swapaxes(1, 2), query.dtype)


@on_each_worker
def attention(op: relax.AttentionOp | relax.AttentionBiasOp) -> Execute:
    return lambda *operands: _attend(op, *operands)


def _sequences(starts: Array, tokens: int) -> list[slice]:
    bounds = starts.ravel().tolist()
    if bounds[:1] + bounds[-1:] != [0, tokens] or bounds != sorted(bounds):
        raise ValueError(f"the starts {bounds} do not ascend from 0 to {tokens}")
    return [slice(int(start), int(end)) for start, end in pairwise(bounds)]


@on_each_worker
def attention_var_len(op: relax.AttentionVarLenOp) -> Execute:
    def execute(query: Array, key: Array, value: Array, *lengths: Array) -> Array:
        rows, columns = map(_sequences, lengths[:2], (query.shape[1], key.shape[1]))
        if len(rows) != len(columns):
            raise ValueError(f"{len(rows)} sequences of queries meet {len(columns)} of keys")
        result = np.full((*query.shape[:3], value.shape[3]), np.nan, query.dtype)
        for queries, keys in zip(rows, columns, strict=True):
            if keys.start < keys.stop:
                result[:, queries] = _attend(op, query[:, queries], key[:, keys], value[:, keys])
        return result

    return execute
