"""Finding the ops that compute a function of one value, and reading their constants."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, element_of, is_constant
from edgeir.passes import require
from edgeir.passes.rewrite.matching import Declined
from edgeir.passes.tfl.broadcast_constants import broadcast_constant

Arithmetic = tfl.AddOp | tfl.SubOp | tfl.MulOp | tfl.DivOp

MAX_OPS = 12
ROUNDING = 2e-6
"""How far a formula's constants may be from the exact ones, as a share of them."""


def _formulas(
    root: Operation, admits: Callable[[Operation], bool]
) -> Iterator[tuple[SSAValue, Sequence[Operation]]]:
    """Each x of which the root is a function, and the ops between, which nothing else uses."""
    ops, inputs = [root], dict[SSAValue, None]()
    while len(ops) <= MAX_OPS and element_of(ops[0].results[0]) == f32:
        inputs |= {value: None for value in ops[0].operands if not is_constant(value)}
        if len(inputs) == 1:
            yield next(iter(inputs)), ops
        for value in inputs:
            op = value.owner
            is_inner = all(use.operation in ops for use in value.uses)
            if isinstance(op, Operation) and is_inner and admits(op):
                break
        else:
            return
        del inputs[value]
        ops = [op, *ops]


def recognized(
    root: Operation,
    admits: Callable[[Operation], bool],
    recognize: Callable[[SSAValue, Sequence[Operation]], SSAValue],
) -> SSAValue:
    declined = Declined("it is no float function of one value")
    for x, ops in _formulas(root, admits):
        if len(ops) > 1:
            try:
                return recognize(x, ops)
            except Declined as reason:
                declined = reason
    raise declined


def coefficient(value: SSAValue, x: SSAValue) -> Array:
    array = broadcast_constant(value, x)
    require(array.size and np.isfinite(array).all(), "a constant is empty or not finite")
    return array.astype(np.float64)


def divisor_of(op: tfl.DivOp, x: SSAValue) -> Array:
    divisor = coefficient(op.rhs, x)
    require(divisor.all(), "a divisor is zero")
    return divisor
