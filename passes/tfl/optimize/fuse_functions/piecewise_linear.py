"""RELU, leaky RELU and PRELU: functions that are linear on either side of zero."""

from collections.abc import Sequence

import numpy as np
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, constant_array, shape_of
from edgeir.dialects.tfl import activation_of
from edgeir.passes import pattern, require
from edgeir.passes.tfl.optimize.file_size import require_no_growth
from edgeir.passes.tfl.optimize.fuse_functions.formulas import (
    ROUNDING,
    Arithmetic,
    coefficient,
    divisor_of,
    recognized,
)

_PiecewiseLinear = Arithmetic | tfl.NegOp | tfl.AbsOp | tfl.ReluOp | tfl.MaximumOp | tfl.MinimumOp

Slopes = tuple[Array, Array]
"""The slopes for positive and for negative x, of a function that is linear on either side."""


def _extreme(a: Slopes, b: Slopes, is_maximum: bool = True) -> Slopes:
    if is_maximum:
        return np.maximum(a[0], b[0]), np.minimum(a[1], b[1])
    return np.minimum(a[0], b[0]), np.maximum(a[1], b[1])


def _piecewise_linear(x: SSAValue, ops: Sequence[Operation]) -> SSAValue:
    flat: Slopes = (np.zeros(()), np.zeros(()))
    values: dict[SSAValue, Slopes] = {x: (np.ones(()), np.ones(()))}

    def scaled(value: SSAValue, factor: Array | float) -> Slopes:
        if value not in values:
            require(not coefficient(value, x).any(), "a term is a constant other than zero")
        above, below = values.get(value, flat)
        return above * factor, below * factor

    for op in ops:
        first, last = op.operands[0], op.operands[-1]
        if isinstance(op, tfl.MulOp):
            first, last = (first, last) if first in values else (last, first)
            result = scaled(first, coefficient(last, x))
        elif isinstance(op, tfl.DivOp):
            result = scaled(first, 1 / divisor_of(op, x))
        elif isinstance(op, tfl.AddOp | tfl.SubOp):
            a, b = scaled(first, 1), scaled(last, 1 if isinstance(op, tfl.AddOp) else -1)
            result = a[0] + b[0], a[1] + b[1]
        elif isinstance(op, tfl.NegOp):
            result = scaled(first, -1)
        elif isinstance(op, tfl.AbsOp | tfl.ReluOp):
            result = _extreme(scaled(first, 1), scaled(first, -isinstance(op, tfl.AbsOp)))
        else:
            result = _extreme(scaled(first, 1), scaled(last, 1), isinstance(op, tfl.MaximumOp))
        require(
            activation_of(op) in ("NONE", "RELU"), "an op has a fused activation other than RELU"
        )
        values[op.results[0]] = _extreme(result, flat) if activation_of(op) == "RELU" else result
    above, below = values[ops[-1].results[0]]
    require(
        (abs(above - 1) <= ROUNDING).all(), "the formula is not the identity for positive inputs"
    )
    require((below != 1).any(), "the formula has the slope 1 for negative inputs too")
    require((abs(below) < 1 / ROUNDING).all(), "the slope for negative inputs is too steep for f32")
    if not below.any():
        return tfl.relu(x)
    if below.size == 1:
        return tfl.leaky_relu(x, alpha=float(np.float32(below.item())))
    require(below.size == below.shape[-1], "the slope is not one number for each channel")
    require(shape_of(x) is not None, "the rank is unknown")
    alpha = below.ravel().astype(np.float32)
    read = {value for op in ops for value in op.operands}
    require_no_growth([alpha], [value for value in read if constant_array(value) is not None])
    return tfl.prelu(x, alpha)


@pattern
def fuse_leaky_relu_or_prelu(op: _PiecewiseLinear) -> SSAValue:
    """relu(x) + a * (x - abs(x)) / 2, max(x, a * x) and the like  =>  leaky_relu or prelu"""
    return recognized(op, lambda op: isinstance(op, _PiecewiseLinear), _piecewise_linear)
