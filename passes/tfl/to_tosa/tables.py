"""Quantised functions of one value, as tables that their kernels fill."""

from collections.abc import Callable
from typing import Any

import numpy as np
from xdsl.dialects.builtin import i16, i32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core import Array, constant_array, element_of
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.kernels.tables import SEGMENT_BITS, interpolating
from edgeir.dialects.tfl.kernels.joining import piece_rescaling
from edgeir.passes import known, pattern, require
from edgeir.passes.rewrite.matching import only_if, static_dims
from edgeir.passes.tfl.to_tosa.build import cast, clamped, joined, reshaped
from edgeir.passes.tfl.to_tosa.fixed_point import rescale
from edgeir.passes.tfl.to_tosa.indexing import gathered
from edgeir.passes.tfl.to_tosa.steps import (
    encoding_of,
    kernel_of,
    offset_by,
    only_if_quantized,
)
from edgeir.passes.tfl.to_tosa.type_conversion import converted

_Function = (
    tfl.AbsOp
    | tfl.EluOp
    | tfl.ExpOp
    | tfl.GeluOp
    | tfl.HardSwishOp
    | tfl.LeakyReluOp
    | tfl.LogisticOp
    | tfl.LogOp
    | tfl.NegOp
    | tfl.Relu0To1Op
    | tfl.Relu6Op
    | tfl.ReluN1To1Op
    | tfl.ReluOp
    | tfl.RsqrtOp
    | tfl.SqrtOp
    | tfl.TanhOp
)


def _signed(dtype: np.dtype[Any]) -> np.dtype[Any]:
    return np.dtype(f"i{dtype.itemsize}")


def entries_at(table: SSAValue, indices: SSAValue) -> SSAValue:
    """table[indices], for a vector."""
    return reshaped(gathered(table, 0, reshaped(indices, [-1])), static_dims(indices))


def tabulated(
    function: Callable[[Array], Array], dtype: np.dtype[Any]
) -> Callable[[SSAValue], SSAValue]:
    """Builds a function of 8- or 16-bit numbers in the cheapest form that gives all its values."""
    limits = np.iinfo(_signed(dtype))
    every = np.arange(limits.min, limits.max + 1, dtype=limits.dtype)
    with np.errstate(all="ignore"):
        values = function(every.view(dtype))
    values = values.view(_signed(values.dtype))
    if values.dtype == every.dtype:
        if np.array_equal(values, every.clip(values[0], values[-1])):
            return lambda x: clamped(x, int(values[0]), int(values[-1]))
        if limits.bits == 8:
            return lambda x: tosa.table(x, tosa.const(values))
        if (knots := _knots(values, every)) is not None:
            by = 1 << 30, 1 - SEGMENT_BITS
            return lambda x: rescale(tosa.table(x, tosa.const(knots)), by, i16, rounds_twice=False)
    return lambda x: entries_at(tosa.const(values), offset_by(cast(x, i32), -limits.min))


def _knots(values: Array, every: Array) -> Array | None:
    """The 513 entries between which `table` interpolates exactly these values, if there are any."""
    starts, limits = values[:: 1 << SEGMENT_BITS].astype(np.int32), np.iinfo(np.int16)
    # No input lands on the last entry, so the last slope is known only to within a step.
    slope = round((int(values[-1]) - int(starts[-1])) / (1 - 2**-SEGMENT_BITS))
    for change in (0, 1, -1):
        knots = np.append(starts, np.clip(starts[-1] + slope + change, limits.min, limits.max))
        slopes = np.diff(knots)
        fits = limits.min <= slopes.min() and slopes.max() <= limits.max
        if fits and np.array_equal(interpolating(knots)(every), values):
            return knots.astype(np.int16)
    return None


def looked_up(value: SSAValue, function: Callable[[Array], Array]) -> SSAValue:
    """A function of the stored numbers of a `tfl` value."""
    x, dtype = converted(value), dtype_of_value(value)
    if (array := constant_array(value)) is None:
        return tabulated(function, dtype)(x)
    with np.errstate(all="ignore"):
        values = np.asarray(function(array))
    return tosa.const(values.view(_signed(values.dtype)))


@pattern
def lower_quantized_function(op: _Function) -> SSAValue:
    """f(x)  =>  table(x), clamp(x) or gather(f of every number, x)"""
    only_if_quantized(op.input)
    source, function = encoding_of(op.input), kernel_of(op)
    encoding_of(op.output)
    if isinstance(op, tfl.SqrtOp | tfl.RsqrtOp):
        # LiteRT stops at a negative number. A table cannot, and takes it for zero.
        return looked_up(op.input, lambda x: function(np.maximum(x, source.zero_point)))
    return looked_up(op.input, function)


@pattern
def lower_requantizing_concatenation(op: tfl.ConcatenationOp) -> SSAValue:
    """concatenation(x, y)  =>  concat(table(x), table(y))"""
    only_if_quantized(op.output)
    element = element_of(op.output)
    only_if(any(element_of(piece) != element for piece in op.values), "its pieces have its scale")
    require(dtype_of_value(op.output).itemsize <= 2, "its pieces have more than 16 bits")
    kernel_of(op)
    pieces = [
        reshaped(looked_up(piece, piece_rescaling(element_of(piece), element)), shape or [1])
        for piece in op.values
        if 0 not in (shape := static_dims(piece))
    ]
    require(pieces, "TOSA has no empty tensors")
    return joined(pieces, known(op.normalized_axis, "the rank is unknown"))


PATTERNS = (lower_quantized_function, lower_requantizing_concatenation)
