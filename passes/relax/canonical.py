"""The canonical forms of `relax`: no ops that do nothing, and no chains where one op will do."""

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects import relax
from edgeir.dialects.core import dtype_of, is_constant
from edgeir.dialects.relax.dtypes import ELEMENTS, is_float_dtype
from edgeir.dialects.relax.struct_info import info_of
from edgeir.passes import constant, known, pattern, producer, require
from edgeir.passes.rewrite.matching import in_place_of

_Reshaping = relax.ReshapeOp | relax.FlattenOp | relax.SqueezeOp | relax.ExpandDimsOp
_Resizing = (
    relax.BroadcastToOp
    | relax.CollapseSumLikeOp
    | relax.CollapseSumToOp
    | relax.RepeatOp
    | relax.StridedSliceOp
    | relax.TileOp
)


def permutation_of(op: relax.PermuteDimsOp) -> tuple[int, ...]:
    if (axes := op.option("axes")) is not None:
        return tuple(axis % len(axes) for axis in axes)
    return tuple(reversed(range(known(info_of(op.x).rank, "the rank is unknown"))))


@pattern(benefit=2)
def same_shape_is_identity(op: _Reshaping | _Resizing) -> SSAValue:
    """reshape(x, shape of x)  =>  x, and so for the ops that repeat, select or collapse"""
    known(info_of(op.result).dims, "the dims are unknown")
    if isinstance(op, relax.StridedSliceOp):
        require(all(stride == 1 for stride in op.option("strides") or ()), "it has a stride")
    return in_place_of(op, op.operands[0])


@pattern
def merge_relax_reshapes(outer: _Reshaping) -> SSAValue:
    """reshape(reshape(x, a), b)  =>  reshape(x, b), and so for flatten, squeeze and expand_dims"""
    inner = producer(outer.operands[0], _Reshaping)
    dims = known(info_of(outer.result).dims, "the dims are unknown")
    require(0 not in dims, "a 0 would copy a dim of the new operand")
    return relax.reshape(inner.operands[0], dims)


@pattern(benefit=2)
def permute_dims_is_identity(op: relax.PermuteDimsOp) -> SSAValue:
    """permute_dims(x, [0, 1, ...])  =>  x"""
    axes = permutation_of(op)
    require(list(axes) == sorted(axes), "it moves an axis")
    return in_place_of(op, op.x)


@pattern
def merge_permute_dims(outer: relax.PermuteDimsOp) -> SSAValue:
    """permute_dims(permute_dims(x, p), q)  =>  permute_dims(x, p[q])"""
    inner = producer(outer.x, relax.PermuteDimsOp)
    first = permutation_of(inner)
    return relax.permute_dims(inner.x, [first[axis] for axis in permutation_of(outer)])


@pattern(benefit=2)
def astype_is_identity(op: relax.AstypeOp) -> SSAValue:
    """astype(x, dtype of x)  =>  x"""
    return in_place_of(op, op.x)


def _holds(wide: str, narrow: str) -> bool:
    """Whether every value of one dtype is also one of the other."""
    new, old = (dtype_of(ELEMENTS[name]) for name in (wide, narrow))
    # NumPy counts int64 to float64 as safe.
    return wide == narrow or (
        np.can_cast(old, new) and (new.itemsize > old.itemsize or narrow == "bool")
    )


@pattern
def merge_astypes(outer: relax.AstypeOp) -> SSAValue:
    """astype(astype(x, a), b)  =>  astype(x, b), if a loses nothing"""
    inner = producer(outer.x, relax.AstypeOp)
    first = known(info_of(inner.x).dtype, "the dtype is unknown")
    middle, last = inner.option("dtype"), outer.option("dtype")
    require(_holds(middle, first), f"{middle} does not hold every {first}")
    if is_float_dtype(middle) and not is_float_dtype(first) and not is_float_dtype(last):
        require(_holds(last, first), "integers and floats overflow differently")
    return relax.astype(inner.x, last)


@pattern
def pad_is_identity(op: relax.PadOp) -> SSAValue:
    """pad(x, [0, 0, ...])  =>  x"""
    require(not any(op.option("pad_width")), "it adds or removes elements")
    return in_place_of(op, op.data)


@pattern
def concat_is_identity(op: relax.ConcatOp) -> SSAValue:
    """concat((x,))  =>  x"""
    fields = producer(op.tensors, relax.TupleOp).fields
    require(len(fields) == 1, "it joins several tensors")
    return in_place_of(op, fields[0])


@pattern
def factor_is_one(op: relax.MultiplyOp | relax.DivideOp) -> SSAValue:
    """x * 1, 1 * x, x / 1  =>  x"""
    is_swapped = isinstance(op, relax.MultiplyOp) and is_constant(op.x1)
    x, factor = (op.x2, op.x1) if is_swapped else (op.x1, op.x2)
    ones = constant(factor)
    require((ones == 1).all(), "the factor is not 1")
    require(
        ones.size == 1 or info_of(x).dims is not None,
        "the factor may broadcast an operand of unknown dims",
    )
    return in_place_of(op, x)


@pattern
def select_tuple_field(op: relax.TupleGetItemOp) -> SSAValue:
    """(a, b, ...)[1]  =>  b"""
    return in_place_of(op, producer(op.tuple_value, relax.TupleOp).fields[op.option("index")])


PATTERNS = (
    same_shape_is_identity,
    merge_relax_reshapes,
    permute_dims_is_identity,
    merge_permute_dims,
    astype_is_identity,
    merge_astypes,
    pad_is_identity,
    concat_is_identity,
    factor_is_one,
    select_tuple_field,
)
