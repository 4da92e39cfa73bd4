"""Comparisons, logic, and the ops that choose among stored numbers, whatever their scales."""

from collections.abc import Callable
from typing import Any

import numpy as np
from xdsl.dialects.builtin import i32
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core import dtype_of, element_of, is_float
from edgeir.passes import pattern
from edgeir.passes.tfl.legalize import selects
from edgeir.passes.tfl.to_tosa.build import aligned, cast
from edgeir.passes.tfl.to_tosa.casts import before_rounding
from edgeir.passes.tfl.to_tosa.type_conversion import (
    converted,
    converted_element,
    is_unsigned,
    only_if_plain,
)

COMPARISONS: dict[type[Operation], Callable[..., Any]] = {
    tfl.EqualOp: tosa.equal,
    tfl.NotEqualOp: lambda x, y: tosa.logical_not(tosa.equal(x, y)),
    tfl.GreaterOp: tosa.greater,
    tfl.GreaterEqualOp: tosa.greater_equal,
    tfl.LessOp: lambda x, y: tosa.greater(y, x),
    tfl.LessEqualOp: lambda x, y: tosa.greater_equal(y, x),
}
_LOGIC: dict[type[Operation], Callable[..., Any]] = {
    tfl.LogicalAndOp: tosa.logical_and,
    tfl.LogicalOrOp: tosa.logical_or,
    tfl.LogicalNotOp: tosa.logical_not,
    tfl.SelectV2Op: tosa.select,
}


def _flipped(x: SSAValue, like: SSAValue) -> SSAValue:
    """Unsigned integers keep their order as signed ones once their top bit is flipped."""
    return tosa.bitwise_xor(x, np.iinfo(dtype_of(element_of(x))).min) if is_unsigned(like) else x


def ordered(value: SSAValue) -> SSAValue:
    """Floats or i32 that are in the order of a `tfl` value's stored numbers."""
    x = _flipped(converted(value), value)
    return x if is_float(element_of(x)) else cast(x, i32)


def from_ordered(x: SSAValue, like: SSAValue) -> SSAValue:
    return _flipped(cast(x, converted_element(like)), like)


@pattern
def lower_comparison(op: tfl.ComparisonOp) -> SSAValue:
    """equal, less, ...  =>  equal, greater or greater_equal"""
    only_if_plain(*op.operands)
    compared = before_rounding if is_float(element_of(op.lhs)) else ordered
    result: SSAValue = COMPARISONS[type(op)](*aligned(compared(op.lhs), compared(op.rhs)))
    return result


@pattern
def lower_logic(
    op: tfl.LogicalAndOp | tfl.LogicalOrOp | tfl.LogicalNotOp | tfl.SelectV2Op,
) -> SSAValue:
    """logical_and, logical_or, logical_not, select_v2  =>  the same, at one rank"""
    result: SSAValue = _LOGIC[type(op)](*aligned(*map(converted, op.operands)))
    return result


@pattern
def lower_extremum(op: tfl.MaximumOp | tfl.MinimumOp) -> SSAValue:
    """maximum, minimum  =>  the same"""
    pick = tosa.maximum if isinstance(op, tfl.MaximumOp) else tosa.minimum
    return from_ordered(pick(*aligned(ordered(op.lhs), ordered(op.rhs))), op.output)


PATTERNS = (lower_comparison, lower_logic, lower_extremum, selects.select_to_select_v2)
