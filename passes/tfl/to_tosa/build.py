"""What lowerings build with. All but `widened` and `activated` take and give converted values.

A builder that would change nothing gives its operand back, and one that rearranges a constant
makes a new constant.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike
from xdsl.dialects.builtin import i1, i8, i32
from xdsl.ir import Attribute, Operation, SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core import constant_array, dtype_of, element_of, is_constant, is_float
from edgeir.dialects.tfl.ops.base import CLAMPS
from edgeir.passes import known, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.to_tosa.type_conversion import MAX_LIST, converted, is_unsigned


def const(values: ArrayLike, element: Attribute) -> SSAValue:
    """Integers keep their low bits, so 200 serves for an unsigned byte."""
    return tosa.const(np.asarray(values).astype(dtype_of(element), copy=False), element)


def require_elements(*values: SSAValue) -> None:
    require(all(0 not in static_dims(value) for value in values), "TOSA has no empty tensors")


def reshaped(x: SSAValue, shape: Sequence[int]) -> SSAValue:
    """One size may be -1."""
    shape = np.broadcast_to(False, static_dims(x)).reshape(shape).shape
    if isinstance(x.owner, tosa.ReshapeOp):
        x = x.owner.operands[0]
    if static_dims(x) == shape:
        return x
    if (array := constant_array(x)) is not None:
        return tosa.const(array.reshape(shape))
    return tosa.reshape(x, shape)


def transposed(x: SSAValue, perm: Sequence[int]) -> SSAValue:
    shape = static_dims(x)
    if (moved := [axis for axis in perm if shape[axis] != 1]) == sorted(moved):
        return reshaped(x, [shape[axis] for axis in perm])
    if (array := constant_array(x)) is not None:
        return tosa.const(array.transpose(perm))
    return tosa.transpose(x, perms=list(perm))


def sliced(x: SSAValue, taken: Mapping[int, range]) -> SSAValue:
    """These positions, in steps of 1, on some axes."""
    shape = static_dims(x)
    box = [taken.get(axis, range(size)) for axis, size in enumerate(shape)]
    require(all(box), "TOSA has no empty tensors")
    if tuple(map(len, box)) == shape:
        return x
    if (array := constant_array(x)) is not None:
        part = array[tuple(slice(each.start, each.stop) for each in box)]
        return tosa.const(part, element_of(x))
    return tosa.slice(x, [each.start for each in box], [len(each) for each in box])


def padded(x: SSAValue, widths: Sequence[Sequence[int]], fill: SSAValue | float = 0) -> SSAValue:
    """`widths` has what goes before and after each axis. `fill` is one stored number."""
    if not np.any(widths):
        return x
    fill = reshaped(fill, [1]) if isinstance(fill, SSAValue) else const([fill], element_of(x))
    if is_constant(fill):
        return tosa.pad(x, np.ravel(widths), fill)
    # TOSA pads only with a constant.
    inside = broadcast(const(True, i1), static_dims(x))
    return tosa.select(*aligned(padded(inside, widths), padded(x, widths), fill))


def joined(pieces: Sequence[SSAValue], axis: int) -> SSAValue:
    """A concatenation of any number of pieces."""
    if len(pieces) > MAX_LIST:
        starts = range(0, len(pieces), MAX_LIST)
        return joined([joined(pieces[start : start + MAX_LIST], axis) for start in starts], axis)
    return pieces[0] if len(pieces) == 1 else tosa.concat(pieces, axis=axis)


def with_rank(x: SSAValue, rank: int) -> SSAValue:
    shape = static_dims(x)
    return reshaped(x, (1,) * (rank - len(shape)) + shape)


def aligned(*values: SSAValue) -> list[SSAValue]:
    """Operands at one rank, since TOSA broadcasts only sizes of 1."""
    rank = max(len(static_dims(value)) for value in values)
    return [with_rank(value, rank) for value in values]


def broadcast(x: SSAValue, shape: Sequence[int]) -> SSAValue:
    x = with_rank(x, len(shape))
    multiples = [new // old for old, new in zip(static_dims(x), shape, strict=True)]
    return x if static_dims(x) == tuple(shape) else tosa.tile(x, multiples)


def cast(x: SSAValue, element: Attribute) -> SSAValue:
    """TOSA's cast, with signed integers. Floats round and saturate, and integers wrap."""
    if element_of(x) == element:
        return x
    if element_of(x) == i1 and is_float(element):
        x = tosa.cast(x, result_type=i8)
    return tosa.cast(x, result_type=element)


def widened(value: SSAValue) -> SSAValue:
    """The stored integers of a `tfl` value in i32, which TOSA's arithmetic takes."""
    x, bits = converted(value), 8 * dtype_of(element_of(value)).itemsize
    if is_unsigned(value):
        require(bits < 32, "TOSA has no unsigned integers of 32 bits")
    if (array := constant_array(value)) is not None:
        return const(array, i32)
    x = cast(x, i32)
    return tosa.bitwise_and(x, 2**bits - 1) if is_unsigned(value) else x


def clamped(x: SSAValue, low: float, high: float) -> SSAValue:
    """A bound may be infinite."""
    if not is_float(element_of(x)):
        limits = np.iinfo(dtype_of(element_of(x)))
        low, high = int(max(low, limits.min)), int(min(high, limits.max))
        if (low, high) == (limits.min, limits.max):
            return x
        if element_of(x) == i32:
            x = tosa.maximum(x, low) if low > limits.min else x
            return tosa.minimum(x, high) if high < limits.max else x
    return tosa.clamp(x, min_val=low, max_val=high)


def activated(x: SSAValue, op: Operation) -> SSAValue:
    """Plain numbers after the fused activation of a `tfl` op."""
    if (activation := tfl.activation_of(op)) == "NONE":
        return x
    reason = f"some kernels apply a fused {activation}, and others ignore it"
    return clamped(x, *known(CLAMPS.get(activation), reason))
