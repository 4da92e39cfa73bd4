"""Keeping clear of a fault in XNNPACK, LiteRT's default kernels.

XNNPACK makes one lookup table of a run of elementwise ops from 8 bits to 8 bits. It takes a binary
op with a one-element constant for such an op, and so loses the axes that the constant adds. Any
rewrite that brings two ops together can make such a run.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import constant_array, is_constant
from edgeir.dialects.core.elements import QuantizedType, dtype_of
from edgeir.dialects.core.interfaces import is_elementwise
from edgeir.dialects.core.shapes import element_of
from edgeir.dialects.tfl.ops.base import activation_of
from edgeir.dialects.tfl.ops.binary import BinaryOp
from edgeir.dialects.tfl.ops.pooling import Pool2DOp
from edgeir.passes import PatternPass, constant, pattern, rebuild, require
from edgeir.passes.rewrite.matching import dims
from edgeir.passes.tfl.build import reshaped

_LONGEST_RUN = 10
_WIDEST_CONSTANT = 16
"""A constant of more elements could enlarge the file."""


def _is_one_number(value: SSAValue) -> bool:
    return (array := constant_array(value)) is not None and array.size == 1


def _table_inputs(op: object) -> list[SSAValue]:
    """What an op that can be part of a run reads. Two tensors may both come from the run."""
    if isinstance(op, Pool2DOp) and op.window == (1, 1):  # XNNPACK makes a clamp of it
        return [op.input]
    operands = op.operands if is_elementwise(op) else ()
    return [value for value in operands if not _is_one_number(value)]


def _before(value: SSAValue) -> SSAValue | None:
    inputs = _table_inputs(value.owner)
    return inputs[0] if inputs and all(not is_constant(v) for v in inputs) else None


def _after(value: SSAValue) -> SSAValue | None:
    user = next((use.operation for use in value.uses), None)
    if user is None or any(use.operation is not user for use in value.uses):
        return None
    return user.results[0] if user.results and _before(user.results[0]) else None


def _steps_to_bytes(start: SSAValue, step: Callable[[SSAValue], SSAValue | None]) -> Iterator[int]:
    """The distances at which a run could end, in one direction."""
    value: SSAValue | None = start
    for distance in range(_LONGEST_RUN):
        if value is None:
            return
        element = element_of(value)
        if isinstance(element, QuantizedType) and dtype_of(element).itemsize == 1:
            yield distance
        value = step(value)


def _may_become_table(op: BinaryOp, x: SSAValue) -> bool:
    ahead, behind = [*_steps_to_bytes(x, _before)], [*_steps_to_bytes(op.output, _after)]
    clamps = activation_of(op) != "NONE"
    return bool(ahead and behind) and (clamps or ahead[-1] + behind[-1] > 0)


@pattern
def keep_added_axes(op: BinaryOp) -> SSAValue:
    """op(x, c)  =>  op(x, c repeated along an axis of x), or else op(reshape(x), c)"""
    require(len(inputs := _table_inputs(op)) == 1, "not exactly one operand is a single number")
    (x,) = inputs
    number = op.rhs if op.lhs is x else op.lhs
    shape = dims(op.output)
    require(len(dims(x)) < len(shape), "the constant adds no axis")
    require(_may_become_table(op, x), "it is in no run of ops from 8 bits to 8 bits")
    narrow = [size for size in shape if size is not None and 1 < size <= _WIDEST_CONSTANT]
    if narrow:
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
