"""Keeping clear of XNNPACK's lost axes, also in releases that take more ops than today's."""

from dataclasses import dataclass
from math import inf

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import is_constant
from edgeir.dialects.core.shapes import element_of
from edgeir.dialects.tfl.ops.binary import BinaryOp
from edgeir.dialects.tfl.targets.hazards import loses_axes, table_inputs
from edgeir.passes import PatternPass, constant, pattern, rebuild, require
from edgeir.passes.rewrite.matching import dims
from edgeir.passes.tfl.build import reshaped

_WIDEST_CONSTANT = 16
"""A constant of more elements could enlarge the file."""


@pattern
def keep_added_axes(op: BinaryOp, options: "GuardRanks") -> SSAValue:
    """op(x, c)  =>  op(x, c repeated along an axis of x), or else op(reshape(x), c)"""
    require(len(inputs := table_inputs(op)) == 1, "not exactly one operand is a single number")
    (x,) = inputs
    number = op.rhs if op.lhs is x else op.lhs
    shape = dims(op.output)
    require(len(dims(x)) < len(shape), "the constant adds no axis")
    require(loses_axes(op, lambda _: True), "it is in no run of ops from 8 bits to 8 bits")
    widest = inf if options.prefer_constants else _WIDEST_CONSTANT
    narrow = [size for size in shape if size is not None and 1 < size <= widest]
    if narrow and is_constant(number):
        sizes = [1] * len(shape)
        sizes[shape.index(min(narrow))] = min(narrow)
        old, new = number, tfl.const(np.tile(constant(number), sizes), element_of(number))
    else:
        old, new = x, _with_rank(x, len(shape))
    operands = [new if value is old else value for value in op.operands]
    return rebuild(op, operands=operands, result_type=op.output.type)


def _with_rank(x: SSAValue, rank: int) -> SSAValue:
    shape = dims(x)
    if shape.count(None) <= 1:
        return reshaped(x, (1,) * (rank - len(shape)) + shape)
    for _ in range(rank - len(shape)):
        x = tfl.expand_dims(x, 0)
    return x


@dataclass(frozen=True)
class GuardRanks(PatternPass):
    """Keeps XNNPACK from losing the axes that a one-element constant adds to a quantised result."""

    name = "tfl-guard-ranks"
    patterns = (keep_added_axes,)

    prefer_constants: bool = False
    """Whether to repeat the constant even along a long axis, in place of adding a reshape."""
