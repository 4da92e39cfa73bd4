"""Kernels that combine the elements along some axes."""

import math
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, Unsupported, element_of, kernel
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.kernels.fixed_point import (
    divide_towards_zero,
    multiply_by_quantized_multiplier,
    multiply_wide_accumulator,
    quantize_multiplier,
)
from edgeir.dialects.core.kernels.floats import Unary, sum_in_order
from edgeir.dialects.tfl.kernels.common import is_quantized
from edgeir.dialects.tfl.kernels.encoding import (
    BOOLEANS,
    FLOATS,
    INTEGERS,
    REALS,
    Encoding,
    kind_of,
    on_floats,
    require_plain,
)


@kernel
def total(op: tfl.SumOp) -> Execute:
    if is_quantized(op.input):
        return _by_rows(op, _quantized_total(op))
    require_plain(op, REALS + BOOLEANS)
    return _by_rows(op, sum_in_order)


@kernel
def mean(op: tfl.MeanOp) -> Execute:
    if is_quantized(op.input):
        return _by_rows(op, _quantized_total(op))
    if kind_of(op.input) == FLOATS:
        return _by_rows(op, on_floats(op, lambda rows: sum_in_order(rows) / rows.shape[-1]))
    require_plain(op, INTEGERS)

    def truncated(rows: Array) -> Array:
        return divide_towards_zero(rows.sum(axis=-1), max(rows.shape[-1], 1)).astype(rows.dtype)

    return _by_rows(op, truncated)


@kernel
def product(op: tfl.ReduceProdOp) -> Execute:
    if not is_quantized(op.input):
        require_plain(op, REALS + BOOLEANS)
        return _by_rows(op, lambda rows: rows.prod(axis=-1, dtype=rows.dtype))
    source, target = Encoding.of(op.input), Encoding.of(op.output)

    def multiply(rows: Array) -> Array:
        # Each factor takes its share of the rescaling and is rounded, so they go one by one.
        root = target.scale ** (1 / max(rows.shape[-1], 1))
        multiplier = quantize_multiplier(source.scale / root)
        if rows.shape[-1] == 0:
            return target.store(np.full(rows.shape[:-1], np.rint(1 / target.scale)))
        running, *factors = np.moveaxis(source.steps(rows), -1, 0)
        for factor in (*factors, 1):
            running = multiply_wide_accumulator(running * factor, *multiplier)
            running = running.astype(np.int32).astype(np.int64)
        return target.store(running)

    return _by_rows(op, multiply)


@kernel
def extreme(op: tfl.ReduceMaxOp | tfl.ReduceMinOp | tfl.ReduceAnyOp | tfl.ReduceAllOp) -> Execute:
    if not is_quantized(op.input):
        require_plain(op, REALS + BOOLEANS)
    elif Encoding.of(op.input) != Encoding.of(op.output):
        raise Unsupported("the input and the result are quantised differently")
    lowest, highest = _limits(dtype_of_value(op.input))
    if isinstance(op, tfl.ReduceMaxOp | tfl.ReduceAnyOp):
        return _by_rows(op, lambda rows: np.fmax.reduce(rows, axis=-1, initial=lowest))
    return _by_rows(op, lambda rows: np.fmin.reduce(rows, axis=-1, initial=highest))


@kernel
def position_of_extreme(op: tfl.ArgMaxOp | tfl.ArgMinOp) -> Execute:
    if kind_of(op.input) not in REALS + BOOLEANS:
        raise Unsupported(f"elements of type {element_of(op.input)} have no order")
    find = np.argmax if isinstance(op, tfl.ArgMaxOp) else np.argmin
    dtype = dtype_of_value(op.output)
    return lambda x, axis: find(x, axis=axis.item()).astype(dtype)


@kernel
def cumsum(op: tfl.CumsumOp) -> Execute:
    require_plain(op, REALS)
    exclusive, direction = op.option("exclusive"), -1 if op.option("reverse") else 1

    def execute(x: Array, axis: Array) -> Array:
        terms = x.swapaxes(0, axis.item())[::direction]
        if exclusive:
            terms = np.concatenate([np.zeros_like(terms[:1]), terms[:-1]])
        return terms.cumsum(axis=0, dtype=x.dtype)[::direction].swapaxes(0, axis.item())

    return execute


def _by_rows(op: tfl.ReductionOp, reduce: Unary) -> Execute:
    """Gives `reduce` the reduced axes as one last axis, in the order of the elements."""
    keep_dims = op.option("keep_dims")

    def execute(x: Array, axes: Array) -> Array:
        listed = axes.ravel().tolist() if x.ndim else []
        gone = sorted({normalize_axis_index(axis, x.ndim) for axis in listed})
        kept = [axis for axis in range(x.ndim) if axis not in gone]
        length = math.prod(x.shape[axis] for axis in gone)
        result = reduce(x.transpose(kept + gone).reshape(*(x.shape[a] for a in kept), length))
        return np.expand_dims(result, gone) if keep_dims else result

    return execute


def _quantized_total(op: tfl.SumOp | tfl.MeanOp) -> Unary:
    source, target = Encoding.of(op.input), Encoding.of(op.output)

    def reduce(rows: Array) -> Array:
        count = rows.shape[-1]
        if count == 0:
            return np.zeros(rows.shape[:-1], target.dtype)
        steps = rows.sum(axis=-1, dtype=np.int64) - count * source.zero_point
        return target.store(multiply_by_quantized_multiplier(steps, *total_multiplier(op, count)))

    return reduce


def total_multiplier(op: tfl.SumOp | tfl.MeanOp, count: int) -> tuple[int, int]:
    """The multiplier and the shift from a sum of so many steps to steps of the result."""
    source, target = Encoding.of(op.input), Encoding.of(op.output)
    multiplier, shift = map(int, quantize_multiplier(source.scale / target.scale))
    # The multiplier takes over a mean's division, with as many more bits as that frees.
    divisor = count if isinstance(op, tfl.MeanOp) else 1
    extra = min(divisor.bit_length() - 1, 32, 31 + shift)
    return (multiplier << extra) // divisor, shift - extra


def _limits(dtype: np.dtype[Any]) -> tuple[Any, Any]:
    """What the maximum and the minimum of no elements are."""
    if dtype.kind == BOOLEANS:
        return False, True
    if dtype.kind not in REALS:
        return -math.inf, math.inf
    limits = np.finfo(dtype) if dtype.kind == FLOATS else np.iinfo(dtype)
    return limits.min, limits.max
