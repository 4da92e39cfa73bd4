"""Kernels that find, rank or group elements by their values."""

import numpy as np

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, kernel
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.tfl.kernels.encoding import REALS, require_plain
from edgeir.dialects.tfl.kernels.indexing import checked
from edgeir.dialects.tfl.kernels.specialization import result_shape, specialized
from edgeir.dialects.tfl.ops.reduction import UnsortedSegmentOp


def descending_order(x: Array) -> Array:
    """The positions along the last axis by falling value. Of equals, the earlier comes first."""
    backwards = np.argsort(x[..., ::-1], kind="stable")[..., ::-1]
    order: Array = x.shape[-1] - 1 - backwards
    return order


@kernel
def where(op: tfl.WhereOp) -> Execute:
    return lambda x: np.argwhere(x).astype(np.int64, copy=False)


@kernel
@specialized("k")
def top_k(op: tfl.TopKV2Op) -> Execute:
    k, dtype = result_shape(op)[-1], dtype_of_value(op.indices)

    def execute(x: Array, _: Array) -> tuple[Array, Array]:
        best = descending_order(x)[..., :k]
        return np.take_along_axis(x, best, -1), best.astype(dtype)

    return execute


@kernel
@specialized()
def unique(op: tfl.UniqueOp) -> Execute:
    dtype = dtype_of_value(op.idx)

    def execute(x: Array) -> tuple[Array, Array]:
        _, firsts, groups = np.unique(x, return_index=True, return_inverse=True)
        by_appearance = np.argsort(firsts)
        return x[firsts[by_appearance]], np.argsort(by_appearance)[groups].astype(dtype)

    return execute


@kernel
def bucketize(op: tfl.BucketizeOp) -> Execute:
    # Integers too are compared in single precision.
    is_double = dtype_of_value(op.input) == np.float64
    boundaries = np.array(op.option("boundaries"), np.float64 if is_double else np.float32)
    return lambda x: boundaries.searchsorted(x.astype(boundaries.dtype), "right").astype(np.int32)


def _segments(combine: np.ufunc, x: Array, ids: Array, shape: tuple[int, ...]) -> Array:
    start = combine.identity
    if start is None:
        limits = np.finfo(x.dtype) if x.dtype.kind == "f" else np.iinfo(x.dtype)
        start = limits.min if combine is np.maximum else limits.max
    result, kept = np.full(shape, start, x.dtype), ids >= 0
    combine.at(result, checked(ids[kept], shape[0]), x[kept])
    return result


_COMBINATIONS: dict[type, np.ufunc] = {
    tfl.UnsortedSegmentSumOp: np.add,
    tfl.UnsortedSegmentProdOp: np.multiply,
    tfl.UnsortedSegmentMaxOp: np.maximum,
    tfl.UnsortedSegmentMinOp: np.minimum,
}


@specialized("segment_ids")
def _sorted_segments(op: tfl.SegmentSumOp) -> Execute:
    shape = result_shape(op)
    return lambda x, ids: _segments(np.add, x, ids, shape)


@specialized("num_segments")
def _unsorted_segments(op: UnsortedSegmentOp) -> Execute:
    shape, combine = result_shape(op), _COMBINATIONS[type(op)]
    return lambda x, ids, _: _segments(combine, x, ids, shape)


@kernel
def segments(op: tfl.SegmentSumOp | UnsortedSegmentOp) -> Execute:
    require_plain(op, REALS)
    return _sorted_segments(op) if isinstance(op, tfl.SegmentSumOp) else _unsorted_segments(op)
