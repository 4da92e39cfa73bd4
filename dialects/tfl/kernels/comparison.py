"""Kernels for comparisons, logic, and selection by a condition."""

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, Unsupported, element_of, kernel, shape_of, static_shape
from edgeir.dialects.core.evaluation import Execute
from edgeir.dialects.core.kernels.floats import Unary
from edgeir.dialects.core.kernels.tables import tabulated
from edgeir.dialects.tfl.kernels.common import is_quantized
from edgeir.dialects.tfl.kernels.encoding import REALS, Encoding, kind_of, scaling_by

COMPARISON_POINT = 8
_FUNCTIONS: dict[type, np.ufunc] = {
    tfl.EqualOp: np.equal,
    tfl.NotEqualOp: np.not_equal,
    tfl.LessOp: np.less,
    tfl.LessEqualOp: np.less_equal,
    tfl.GreaterOp: np.greater,
    tfl.GreaterEqualOp: np.greater_equal,
    tfl.LogicalAndOp: np.logical_and,
    tfl.LogicalOrOp: np.logical_or,
    tfl.LogicalNotOp: np.logical_not,
}


@kernel
def logic(op: tfl.LogicalAndOp | tfl.LogicalOrOp | tfl.LogicalNotOp) -> Execute:
    return _FUNCTIONS[type(op)]


@kernel
def compare(op: tfl.ComparisonOp) -> Execute:
    function, is_ordering = _FUNCTIONS[type(op)], not isinstance(op, tfl.EqualOp | tfl.NotEqualOp)
    if kind_of(op.lhs) not in REALS and is_ordering:
        raise Unsupported(f"elements of type {element_of(op.lhs)} have no order")
    if compares_stored_values(op):
        return function
    left, right = _comparable(op.lhs), _comparable(op.rhs)
    return lambda x, y: function(left(x), right(y))


@kernel
def select(op: tfl.SelectOp) -> Execute:
    declared = static_shape(shape_of(op.output))

    def execute(condition: Array, x: Array, y: Array) -> Array:
        if condition.size == x.size == y.size == 1:
            return (x if condition else y).reshape(x.shape if declared is None else declared)
        if x.shape != y.shape or condition.shape not in ((), x.shape[:1], x.shape):
            shapes = ", ".join(str(list(operand.shape)) for operand in (condition, x, y))
            raise ValueError(f"the shapes {shapes} do not match")
        return np.where(condition.reshape(condition.shape + (1,) * (x.ndim - condition.ndim)), x, y)

    return execute


@kernel
def select_v2(op: tfl.SelectV2Op) -> Execute:
    return np.where


def compares_stored_values(op: tfl.ComparisonOp) -> bool:
    """LiteRT orders 16-bit numbers as they are stored, whatever their scales."""
    is_ordering = not isinstance(op, tfl.EqualOp | tfl.NotEqualOp)
    return not is_quantized(op.lhs) or (is_ordering and Encoding.of(op.lhs).bits == 16)


def _comparable(operand: SSAValue) -> Unary:
    """LiteRT compares quantised numbers after rounding them to multiples of 1 / 256."""
    encoding = Encoding.of(operand)
    rescale = scaling_by(encoding.scale)
    return tabulated(lambda x: rescale(encoding.steps(x) << COMPARISON_POINT), encoding.dtype)
