"""Norms, attention and losses in terms of simple ops. Dims may be symbolic."""

import math
from collections.abc import Sequence

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects import relax
from edgeir.dialects.relax.dtypes import is_float_dtype
from edgeir.dialects.relax.ops.base import RelaxOp
from edgeir.dialects.relax.struct_info import info_of, vdevices_in
from edgeir.dialects.relax.symbolic import Dim, Dims
from edgeir.passes import PatternPass, known, pattern, require
from edgeir.passes.relax.canonical import select_tuple_field

_HALVES = "float16", "bfloat16"


def _dims(x: SSAValue) -> Dims:
    dims: Dims = known(info_of(x).dims, "the dims are unknown")
    return dims


def _dtype(x: SSAValue) -> str:
    dtype: str = known(info_of(x).dtype, "the dtype is unknown")
    return dtype


def _rank(x: SSAValue) -> int:
    rank: int = known(info_of(x).rank, "the rank is unknown")
    return rank


def _cast(x: SSAValue, dtype: str) -> SSAValue:
    return x if _dtype(x) == dtype else relax.astype(x, dtype)


def _require_one_device(op: RelaxOp, field: int) -> None:
    """Arithmetic puts its result on the device of any operand."""
    devices = {device for type in op.operand_types for device in vdevices_in(type)}
    allowed = {None, vdevices_in(op.result.type)[field]}
    require(devices <= allowed, "an operand is on another device than the result")


def _widened(op: RelaxOp, *values: SSAValue) -> list[SSAValue]:
    """Operands in the dtype to compute in, since sums of squares overflow half precision."""
    _require_one_device(op, field=0)
    dtype = _dtype(values[0])
    return [_cast(value, "float32" if dtype in _HALVES else dtype) for value in values]


def _axes(x: SSAValue, axes: Sequence[int]) -> list[int]:
    return [axis % _rank(x) for axis in axes]


def _along(parameter: SSAValue, axes: Sequence[int], x: SSAValue) -> SSAValue:
    """A parameter, with its dims at these axes of `x`."""
    if list(axes) != sorted(axes):
        parameter = relax.permute_dims(parameter, np.argsort(axes).tolist())
    first = min(axes, default=_rank(x))
    gaps = [axis - first for axis in range(first, _rank(x)) if axis not in axes]
    return relax.expand_dims(parameter, gaps) if gaps else parameter


def _mean_square(x: SSAValue, axes: Sequence[int], keepdims: bool) -> SSAValue:
    return relax.mean(relax.square(x), axes, keepdims)


def _inverse_root(op: RelaxOp, variance: SSAValue) -> SSAValue:
    return relax.rsqrt(relax.add(variance, op.option("epsilon")))


@pattern
def decompose_batch_norm(op: relax.BatchNormOp) -> SSAValue:
    """(x - mean) * (gamma / sqrt(variance + epsilon)) + beta, and the moving statistics"""
    x, gamma, beta, mean, variance = _widened(op, *op.operands)
    axes = _axes(x, [op.option("axis")])
    statistics = [op.moving_mean, op.moving_var]
    if op.option("training"):
        _require_one_device(op, field=1)
        _require_one_device(op, field=2)
        others = [axis for axis in range(_rank(x)) if axis not in axes]
        moving, momentum = (mean, variance), op.option("momentum")
        mean = relax.mean(x, others)
        centred = relax.subtract(x, _along(mean, axes, x))
        variance = _mean_square(centred, others, keepdims=False)
        statistics = [
            relax.add(relax.multiply(old, 1 - momentum), relax.multiply(new, momentum))
            for old, new in zip(moving, (mean, variance), strict=True)
        ]
    else:
        centred = relax.subtract(x, _along(mean, axes, x))
    factor = _inverse_root(op, variance)
    factor = relax.multiply(factor, gamma) if op.option("scale") else factor
    y = relax.multiply(centred, _along(factor, axes, x))
    y = relax.add(y, _along(beta, axes, x)) if op.option("center") else y
    fields = [_cast(field, _dtype(op.data)) for field in (y, *statistics)]
    return relax.tuple(fields, result_type=op.result.type)


@pattern
def decompose_layer_norm(op: relax.LayerNormOp) -> SSAValue:
    """(x - mean) / sqrt(variance + epsilon) * gamma + beta"""
    x, gamma, beta = _widened(op, *op.operands)
    axes = _axes(x, op.option("axes"))
    centred = relax.subtract(x, relax.mean(x, axes, keepdims=True))
    y = relax.multiply(centred, _inverse_root(op, _mean_square(centred, axes, keepdims=True)))
    y = relax.multiply(y, _along(gamma, axes, x)) if op.option("scale") else y
    y = relax.add(y, _along(beta, axes, x)) if op.option("center") else y
    return _cast(y, _dtype(op.data))


@pattern
def decompose_rms_norm(op: relax.RmsNormOp) -> SSAValue:
    """x / sqrt(mean(x * x) + epsilon) * weight"""
    x, weight = _widened(op, *op.operands)
    axes = _axes(x, op.option("axes"))
    y = relax.multiply(x, _inverse_root(op, _mean_square(x, axes, keepdims=True)))
    return _cast(relax.multiply(y, _along(weight, axes, x)), _dtype(op.data))


def _ones(length: Dim, dtype: str) -> SSAValue:
    return relax.full([length], relax.const(1, dtype))


def _number(dim: Dim, dtype: str) -> SSAValue:
    """A dim as a scalar tensor."""
    if isinstance(dim, int):
        return relax.const(dim, dtype)
    return _cast(relax.sum(_ones(dim, "int32")), dtype)


def _positions(length: Dim) -> SSAValue:
    """0, 1, ..., length - 1"""
    if isinstance(length, int):
        return relax.const(np.arange(length), "int32")
    return relax.cumsum(_ones(length, "int32"), 0, exclusive=True)


def _locate(length: Dim, starts: SSAValue | None) -> tuple[SSAValue | None, SSAValue, SSAValue]:
    """For each token: its sequence, if there are several, its place in it, and its length."""
    positions = _positions(length)
    if starts is None:
        return None, positions, _number(length, "int32")
    starts = _cast(starts, "int32")
    has_begun = relax.greater_equal(relax.expand_dims(positions, 1), starts)
    following = relax.sum(relax.astype(has_begun, "int32"), 1)
    start = relax.take(starts, relax.subtract(following, 1), 0)
    return (
        following,
        relax.subtract(positions, start),
        relax.subtract(relax.take(starts, following, 0), start),
    )


def _visibility(op: RelaxOp, queries: Dim, keys: Dim) -> list[SSAValue]:
    """The conditions on which a query, by row, sees a key."""
    is_packed = isinstance(op, relax.AttentionVarLenOp)
    starts = op.operands[3:5] if is_packed else (None, None)
    query_sequence, query, query_count = _locate(queries, starts[0])
    key_sequence, key, key_count = _locate(keys, starts[1])
    query, conditions = relax.expand_dims(query, 1), []
    if query_sequence is not None and key_sequence is not None:
        conditions.append(relax.equal(relax.expand_dims(query_sequence, 1), key_sequence))
        query_count = relax.expand_dims(query_count, 1)
    if op.option("causal_mask") == "BottomRight":
        query = relax.add(query, relax.abs(relax.subtract(query_count, key_count)))
    if op.option("causal_mask") is not None:
        conditions.append(relax.less_equal(key, query))
    if (window := op.option("window_size")) is not None:
        conditions.append(relax.greater(key, relax.subtract(query, window)))
    return conditions


def _with_heads(x: SSAValue, heads: Dim) -> SSAValue:
    """Each head of the keys or values serves a run of the queries' heads."""
    runs = heads // _dims(x)[2]
    require(isinstance(runs, int), "the ratio of the numbers of heads is symbolic")
    assert isinstance(runs, int)
    return x if runs == 1 else relax.repeat(x, runs, 2)


@pattern
def decompose_attention(
    op: relax.AttentionOp | relax.AttentionBiasOp | relax.AttentionVarLenOp,
) -> SSAValue:
    """softmax(mask(query @ key^T * scale + bias)) @ value, for each head"""
    count = 4 if isinstance(op, relax.AttentionBiasOp) else 3
    query, key, value, *bias = _widened(op, *op.operands[:count])
    (_, queries, heads, depth), dtype = _dims(query), _dtype(query)
    require(is_float_dtype(dtype), "the dtype is not floating point")
    scores = relax.matmul(
        relax.permute_dims(query, [0, 2, 1, 3]),
        relax.permute_dims(_with_heads(key, heads), [0, 2, 3, 1]),
    )
    if (scale := op.option("scale")) is None:
        scale = relax.rsqrt(_number(depth, dtype))
    scores = relax.multiply(scores, scale)
    scores = relax.add(scores, bias[0]) if bias else scores
    for is_visible in _visibility(op, queries, _dims(key)[1]):
        scores = relax.where(is_visible, scores, relax.const(-math.inf, dtype))
    values = relax.permute_dims(_with_heads(value, heads), [0, 2, 1, 3])
    mixed = relax.permute_dims(relax.matmul(relax.softmax(scores), values), [0, 2, 1, 3])
    return _cast(mixed, _dtype(op.operands[0]))


@pattern
def decompose_cross_entropy(op: relax.CrossEntropyWithLogitsOp) -> SSAValue:
    """-sum(predictions * labels) / batch size"""
    predictions, labels = _widened(op, *op.operands)
    loss = relax.negative(relax.sum(relax.multiply(predictions, labels)))
    if _rank(predictions) > 1:
        loss = relax.divide(loss, _number(_dims(predictions)[0], _dtype(loss)))
    return _cast(loss, _dtype(op.result))


@pattern
def decompose_nll_loss(op: relax.NllLossOp) -> SSAValue:
    """-predictions[target] * weights[target], reduced over the targets that count"""
    predictions, *weights = _widened(op, op.predictions, *op.operands[2:])
    axis, dtype = min(_rank(predictions) - 1, 1), _dtype(predictions)
    zero, targets = relax.const(0, dtype), _cast(op.targets, "int64")
    counts = relax.not_equal(targets, op.option("ignore_index"))
    classes = _along(_cast(_positions(_dims(predictions)[axis]), "int64"), [axis], predictions)
    # Selected, not multiplied by zero: the other classes may have a logarithm of -inf.
    is_target = relax.equal(relax.expand_dims(targets, axis), classes)
    losses = relax.negative(relax.sum(relax.where(is_target, predictions, zero), axis))
    shares = relax.take(weights[0], targets, 0, "clip") if weights else relax.const(1, dtype)
    losses = relax.where(counts, relax.multiply(losses, shares) if weights else losses, zero)
    if op.option("reduction") != "none":
        losses = relax.sum(losses)
    if op.option("reduction") == "mean":
        losses = relax.divide(losses, relax.sum(relax.where(counts, shares, zero)))
    return _cast(losses, _dtype(op.result))


class DecomposeOps(PatternPass):
    """Rewrites norms, attention and losses as arithmetic, reductions and matrix products.

    Half precision is computed in `float32`. An op stays if its operands' types tell too little.
    """

    name = "relax-decompose-ops"
    patterns = (
        decompose_batch_norm,
        decompose_layer_norm,
        decompose_rms_norm,
        decompose_attention,
        decompose_cross_entropy,
        decompose_nll_loss,
        select_tuple_field,
    )
