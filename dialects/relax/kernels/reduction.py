"""Reductions, running sums and sets."""

from itertools import compress

import numpy as np

from edgeir.dialects import relax
from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.relax.kernels.common import dtype_property, mean_of, summable
from edgeir.dialects.relax.kernels.workers import on_each_worker
from edgeir.dialects.relax.ops.reduction import ReductionOp

_Axes = tuple[int, ...] | None


def _mean(x: Array, axis: _Axes, keepdims: bool) -> Array:
    sums = np.asarray(x.sum(axis, keepdims=keepdims))
    return mean_of(sums, np.asarray(x.size // max(sums.size, 1)))


def _variance(x: Array, axis: _Axes, keepdims: bool) -> Array:
    return _mean(np.square(x - _mean(x, axis, keepdims=True)), axis, keepdims)


_REDUCTIONS: dict[type, Execute] = {
    relax.SumOp: np.sum,
    relax.ProdOp: np.prod,
    relax.MeanOp: _mean,
    relax.VarianceOp: _variance,
    relax.StdOp: lambda x, axis, keepdims: np.sqrt(_variance(x, axis, keepdims)),
    relax.MaxOp: np.max,
    relax.MinOp: np.min,
}


@on_each_worker
def reduction(op: ReductionOp) -> Execute:
    reduce, axis, keepdims = _REDUCTIONS[type(op)], op.option("axis"), op.option("keepdims")
    return lambda x: np.asarray(reduce(summable(x), axis, keepdims=keepdims)).astype(x.dtype)


@on_each_worker
def search(op: relax.ArgmaxOp | relax.ArgminOp) -> Execute:
    find = np.argmax if isinstance(op, relax.ArgmaxOp) else np.argmin
    axis, keepdims = op.option("axis"), op.option("keepdims")
    return lambda x: np.asarray(find(x, axis, keepdims=keepdims), np.int64)


@on_each_worker
def cumsum(op: relax.CumsumOp) -> Execute:
    axis, stated = op.option("axis"), dtype_property(op, "dtype")

    def execute(data: Array) -> Array:
        dtype = stated or data.dtype
        sums = np.cumsum(data.astype(dtype), axis, dtype)
        if op.option("exclusive"):
            sums = np.roll(sums, 1, axis)
            sums.swapaxes(0, axis or 0)[:1] = 0
        return sums

    return execute


@on_each_worker
def unique(op: relax.UniqueOp) -> Execute:
    axis = op.option("axis")
    wanted = [op.option(f"return_{part}") for part in ("index", "inverse", "counts")]

    def execute(x: Array) -> Array | tuple[Array, ...]:
        values, first, inverse, counts = np.unique(x, True, True, True, axis)
        order = np.arange(len(first)) if op.option("sorted") else np.argsort(first)
        parts = first[order], np.argsort(order)[inverse.ravel()], counts[order]
        values = values.take(order, axis)
        extras = [part.astype(np.int64) for part in compress(parts, wanted)]
        return (values, *extras) if extras else values

    return execute
