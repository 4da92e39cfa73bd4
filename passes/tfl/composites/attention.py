"""Scaled dot-product attention, as converters spell it out."""

import math
from typing import Any

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.passes import either, match, pattern, require
from edgeir.passes.rewrite.formula_matching import Match
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.broadcast_constants import scalar_constant
from edgeir.passes.tfl.build import reshaped, transposed
from edgeir.passes.tfl.composites import odml
from edgeir.passes.tfl.formulas import maybe_reshaped


def _attention(
    q: Any, k: Any, v: Any, mask: Any, factor: Any, divisor: Any, adj_y: Any, scores: Any,
    unmasked: Any, masked: Any, weights: Any,
) -> Any:  # fmt: skip
    product = maybe_reshaped(scores(tfl.batch_matmul(q, k, adj_y=adj_y)))
    scaled = maybe_reshaped(either(product, tfl.mul(product, factor), tfl.div(product, divisor)))
    logits = either(masked(tfl.add(unmasked(scaled), mask)), masked(scaled))
    return tfl.batch_matmul(maybe_reshaped(weights(tfl.softmax(maybe_reshaped(logits)))), v)


@pattern
def outline_attention(op: tfl.BatchMatMulOp) -> SSAValue:
    """softmax(q k^T * scale + mask) v  =>  odml.scaled_dot_product_attention(q, k, v, mask)"""
    m = match(op, _attention)
    scores, masked = static_dims(m.scores), static_dims(m.masked)
    stages = [m.unmasked or m.masked, m.masked, m.weights]
    require(all(static_dims(x)[-2:] == scores[-2:] for x in stages), "a reshape mixes the rows")
    require(static_dims(op.x) == scores, "the weights have another shape than the scores")
    require(0 < math.prod(scores) == math.prod(masked), "the scores are empty, or broadcast")
    require(
        all(static_dims(x)[:-2] == scores[:-2] for x in (m.q, m.k, m.v)), "an input is broadcast"
    )
    require(len(masked) <= 4, "delegates need a rank of at most 4")
    batch, count = (1, 1, *masked)[-4:-2]
    mask_shape = (1, 1, 1, 1, *static_dims(m.mask or m.masked))[-4:]
    if count == 1:  # a batch of single heads is one item of many heads, which XNNPACK gets right
        batch, count, mask_shape = 1, batch, (1, mask_shape[0], *mask_shape[2:])

    def by_position(x: SSAValue, perm: tuple[int, ...] = odml.HEADS_FIRST) -> SSAValue:
        return transposed(reshaped(x, (batch, count, *static_dims(x)[-2:])), perm)

    key = by_position(m.k) if m.adj_y else by_position(m.k, (0, 3, 1, 2))
    mask = None if m.mask is None else reshaped(m.mask, mask_shape)
    result = odml.attention(by_position(m.q), key, by_position(m.v), mask, _scale(m))
    return reshaped(transposed(result, odml.HEADS_FIRST), static_dims(op.output))


def _scale(m: Match) -> float:
    if m.divisor is None:
        return 1.0 if m.factor is None else scalar_constant(m.factor, m.masked)
    divisor = scalar_constant(m.divisor, m.masked)
    require(abs(divisor) >= np.finfo(np.float32).tiny, "the divisor has no reciprocal in f32")
    return 1 / divisor
