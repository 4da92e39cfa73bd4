"""Removing the `tosa` ops that do nothing, and merging chains, as a lowering leaves them."""

import numpy as np
from xdsl.dialects.builtin import IntegerType
from xdsl.ir import Attribute, SSAValue

from edgeir.dialects import tosa
from edgeir.dialects.core import element_of, is_float, shape_of, static_shape, storage_of
from edgeir.dialects.core.elements import is_unsigned
from edgeir.dialects.core.evaluation.real_values import stored_range
from edgeir.passes import constant, pattern, producer, rebuild, require
from edgeir.passes.rewrite.matching import in_place_of, known, static_dims


@pattern(benefit=2)
def remove_identity(op: tosa.IdentityOp | tosa.CastOp) -> SSAValue:
    """identity(x), or cast(x) to the type of x  =>  x"""
    return in_place_of(op, op.operands[0])


@pattern(benefit=2)
def remove_layout_op(op: tosa.ReshapeOp | tosa.SliceOp | tosa.PadOp | tosa.TileOp) -> SSAValue:
    """reshape, slice, pad or tile(x) to the shape of x  =>  x"""
    require(static_dims(op.input1) == shape_of(op.output), "the shape changes")
    return in_place_of(op, op.input1)


@pattern
def remove_concat(op: tosa.ConcatOp) -> SSAValue:
    """concat([x])  =>  x"""
    require(len(op.input1) == 1, "it has several operands")
    return in_place_of(op, op.input1[0])


@pattern
def merge_reshapes(outer: tosa.ReshapeOp) -> SSAValue:
    """reshape(reshape(x, a), b)  =>  reshape(x, b)"""
    inner = producer(outer.input1, tosa.ReshapeOp)
    return tosa.reshape(inner.input1, outer.shape, result_type=outer.output.type)


@pattern(benefit=2)
def remove_transpose(op: tosa.TransposeOp) -> SSAValue:
    """transpose(x, [0, 1, ...])  =>  x"""
    perms = list(op.option("perms"))
    require(perms == sorted(perms), "it moves an axis")
    return in_place_of(op, op.input1)


@pattern(benefit=2)
def merge_transposes(outer: tosa.TransposeOp) -> SSAValue:
    """transpose(transpose(x, p), q)  =>  transpose(x, p[q])"""
    inner = producer(outer.input1, tosa.TransposeOp)
    perms = [inner.option("perms")[axis] for axis in outer.option("perms")]
    return tosa.transpose(inner.input1, perms=perms, result_type=outer.output.type)


@pattern
def transpose_is_reshape(op: tosa.TransposeOp) -> SSAValue:
    """transpose(x) that moves only axes of size 1  =>  reshape(x)"""
    sizes, perms = static_dims(op.input1), op.option("perms")
    moved = [axis for axis in perms if sizes[axis] != 1]
    require(moved == sorted(moved), "it reorders the elements")
    return tosa.reshape(op.input1, [sizes[axis] for axis in perms], result_type=op.output.type)


@pattern
def merge_slices(outer: tosa.SliceOp) -> SSAValue:
    """slice(slice(x, a, _), b, size)  =>  slice(x, a + b, size)"""
    inner = producer(outer.input1, tosa.SliceOp)
    starts = np.stack([constant(inner.start), constant(outer.start)])
    size = known(static_shape(outer.infer_shape()), "a size is dynamic")
    require((starts >= 0).all(), "a start is unknown")
    return tosa.slice(inner.input1, starts.sum(axis=0), size, result_type=outer.output.type)


@pattern
def cancel_casts(outer: tosa.CastOp) -> SSAValue:
    """cast(cast(x)) back from a wider integer  =>  x"""
    inner = producer(outer.input, tosa.CastOp)
    narrow, wide = _signless_bits(element_of(inner.input)), _signless_bits(element_of(inner.output))
    require(0 < narrow <= wide, "the first cast may lose something")
    return in_place_of(outer, inner.input)


def _signless_bits(element: Attribute) -> int:
    return element.bitwidth if isinstance(element, IntegerType) and not is_unsigned(element) else 0


def _replaces_nans(op: tosa.ClampOp) -> bool:
    return bool(op.option("nan_mode") == "IGNORE")


@pattern(benefit=2)
def remove_clamp(op: tosa.ClampOp) -> SSAValue:
    """clamp(x) to the whole range of its type  =>  x"""
    element = storage_of(element_of(op.input))
    low, high = (-np.inf, np.inf) if is_float(element) else stored_range(element)
    require(op.bounds[0] <= low and op.bounds[1] >= high, "it cuts off some numbers")
    require(not is_float(element) or not _replaces_nans(op), "it replaces NaNs")
    return in_place_of(op, op.input)


@pattern
def merge_clamps(outer: tosa.ClampOp) -> SSAValue:
    """clamp(clamp(x, a, b), c, d)  =>  clamp(x, clamp(a, c, d), clamp(b, c, d))"""
    inner = producer(outer.input, tosa.ClampOp)
    require(_replaces_nans(inner) or not _replaces_nans(outer), "only the second replaces NaNs")
    low, high = (min(max(bound, outer.bounds[0]), outer.bounds[1]) for bound in inner.bounds)
    return rebuild(inner, min_val=low, max_val=high, result_type=outer.output.type)


PATTERNS = (
    remove_identity,
    remove_layout_op,
    remove_concat,
    merge_reshapes,
    remove_transpose,
    merge_transposes,
    transpose_is_reshape,
    merge_slices,
    cancel_casts,
    remove_clamp,
    merge_clamps,
)
