"""Sums, extremes and their positions. TOSA reduces one axis at a time, and keeps it."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from xdsl.dialects.builtin import i8, i32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core import dtype_of, element_of, is_float
from edgeir.passes import constant, known, pattern, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.to_tosa.build import cast, const, joined, padded, reshaped, sliced, with_rank
from edgeir.passes.tfl.to_tosa.comparisons import from_ordered, ordered
from edgeir.passes.tfl.to_tosa.elementwise import floats, numbers
from edgeir.passes.tfl.to_tosa.type_conversion import converted, converted_element

_MOST_RANKED = 256


def reduced(op: tfl.ReductionOp, reduce: Callable[..., Any], x: SSAValue) -> SSAValue:
    for axis in sorted(set(known(op.reduced_axes, "its axes are not constant")), reverse=True):
        if static_dims(x)[axis] > 1:
            x = reduce(x, axis=axis)
    return reshaped(x, static_dims(op.output))


@pattern
def lower_sum(op: tfl.SumOp | tfl.MeanOp) -> SSAValue:
    """sum  =>  reduce_sum; mean  =>  reduce_sum / count"""
    total = reduced(op, tosa.reduce_sum, numbers(op.input))
    count = math.prod(static_dims(op.input)) // math.prod(static_dims(op.output))
    if isinstance(op, tfl.MeanOp) and count > 1:
        if is_float(element_of(total)):
            total = tosa.mul(total, 1 / count)
        else:
            largest = count * 256 ** dtype_of(element_of(op.input)).itemsize
            require(largest <= 2**31, "its sum may exceed 32 bits")
            total = tosa.intdiv(total, count)
    return cast(total, converted_element(op.output))


@pattern
def lower_product(op: tfl.ReduceProdOp) -> SSAValue:
    """reduce_prod  =>  reduce_product"""
    return reduced(op, tosa.reduce_product, floats(op.input))


@pattern
def lower_any_or_all(op: tfl.ReduceAnyOp | tfl.ReduceAllOp) -> SSAValue:
    """reduce_any, reduce_all  =>  the same"""
    reduce = tosa.reduce_any if isinstance(op, tfl.ReduceAnyOp) else tosa.reduce_all
    return reduced(op, reduce, converted(op.input))


@pattern
def lower_extreme(op: tfl.ReduceMaxOp | tfl.ReduceMinOp) -> SSAValue:
    """reduce_max, reduce_min  =>  the same, which pass over NaN and start at a finite float"""
    require(element_of(op.input) == element_of(op.output), "its result has another scale")
    x, is_max = ordered(op.input), isinstance(op, tfl.ReduceMaxOp)
    reduce = tosa.reduce_max if is_max else tosa.reduce_min
    if not is_float(element_of(x)):
        return from_ordered(reduced(op, reduce, x), op.output)
    limits = np.finfo(dtype_of(element_of(x)))
    pick, start = (tosa.maximum, limits.min) if is_max else (tosa.minimum, limits.max)
    return pick(reduced(op, partial(reduce, nan_mode="IGNORE"), x), start, nan_mode="IGNORE")


def _first_true(mask: SSAValue, axis: int) -> SSAValue:
    return tosa.argmax(cast(mask, i8), axis=axis)


@pattern
def lower_position(op: tfl.ArgMaxOp | tfl.ArgMinOp) -> SSAValue:
    """arg_max(x)  =>  argmax(x); arg_min(x)  =>  argmax(-x). It takes no i32, but a mask"""
    x, axis = ordered(op.input), known(op.normalized_axis, "its axis is not constant")
    is_max = isinstance(op, tfl.ArgMaxOp)
    if is_float(element_of(x)):
        found = tosa.argmax(x if is_max else tosa.negate(x), axis=axis, nan_mode="IGNORE")
    else:
        extreme = (tosa.reduce_max if is_max else tosa.reduce_min)(x, axis=axis)
        found = _first_true(tosa.equal(x, extreme), axis)
    return cast(found, converted_element(op.output))


@pattern
def lower_top_k(op: tfl.TopKV2Op) -> list[SSAValue]:
    """topk_v2(x, k)  =>  k times the largest of what is left, and its first position"""
    count, x = constant(op.k).item(), ordered(op.input)
    require(0 < count <= _MOST_RANKED, f"it ranks {count} elements, not 1 to {_MOST_RANKED}")
    *outer, length = static_dims(x)
    axis, lowest = len(outer), -math.inf if is_float(element_of(x)) else np.iinfo(np.int32).min
    places = with_rank(const(np.arange(length), i32), axis + 1)
    is_left, values, positions = tosa.equal(x, x), [], []
    for _ in range(count):
        values.append(tosa.reduce_max(tosa.select(is_left, x, lowest), axis=axis))
        is_best = tosa.logical_and(is_left, tosa.equal(x, values[-1]))
        positions.append(reshaped(_first_true(is_best, axis), (*outer, 1)))
        is_left = tosa.logical_and(is_left, tosa.logical_not(tosa.equal(places, positions[-1])))
    return [
        from_ordered(joined(values, axis), op.values),
        cast(joined(positions, axis), converted_element(op.indices)),
    ]


@pattern
def lower_cumsum(op: tfl.CumsumOp) -> SSAValue:
    """cumsum(x)  =>  x plus itself shifted by 1, that plus itself shifted by 2, by 4, ..."""
    x, axis = numbers(op.input), known(op.normalized_axis, "its axis is not constant")
    shape, is_reversed = static_dims(x), op.option("reverse")

    def shifted(x: SSAValue, distance: int) -> SSAValue:
        widths, start = [(0, 0)] * len(shape), distance * is_reversed
        widths[axis] = distance - start, start
        return sliced(padded(x, widths), {axis: range(start, start + shape[axis])})

    x = shifted(x, 1) if op.option("exclusive") else x
    for step in range((shape[axis] - 1).bit_length()):
        x = tosa.add(x, shifted(x, 2**step))
    return cast(x, converted_element(op.output))


PATTERNS = (
    lower_sum,
    lower_product,
    lower_any_or_all,
    lower_extreme,
    lower_position,
    lower_top_k,
    lower_cumsum,
)
