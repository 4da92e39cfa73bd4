"""Selections and comparisons that a constant or a negation settles."""

import numpy as np
from xdsl.dialects.builtin import i1
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import dtype_of, element_of, is_constant
from edgeir.dialects.tfl.ops.comparison import SelectionOp
from edgeir.passes import constant, pattern, producer, rebuild, require
from edgeir.passes.common.fold_constants import folded
from edgeir.passes.rewrite.matching import in_place_of
from edgeir.passes.tfl.broadcast_constants import require_no_widening, splat_constant


@pattern(benefit=2)
def condition_is_constant(op: SelectionOp) -> SSAValue:
    """select(true, x, y)  =>  x, and select(false, x, y)  =>  y"""
    condition = constant(op.condition)
    require(condition.all() or not condition.any(), "the condition is partly true")
    taken, other = (op.x, op.y) if condition.all() else (op.y, op.x)
    if isinstance(op, tfl.SelectV2Op):
        require_no_widening(op.condition, taken)
        require_no_widening(other, taken)
    return in_place_of(op, taken)


@pattern
def selection_is_condition(op: SelectionOp) -> SSAValue:
    """select(c, true, false)  =>  c, and select(c, false, true)  =>  not c"""
    require(element_of(op.output) == i1, "it does not select booleans")
    if_true, if_false = (splat_constant(value, op.condition) for value in (op.x, op.y))
    require(if_true != if_false, "both choices are the same")
    condition = in_place_of(op, op.condition)
    return condition if if_true else tfl.logical_not(condition)


@pattern
def select_absorbs_not(op: SelectionOp) -> SSAValue:
    """select(not c, x, y)  =>  select(c, y, x)"""
    condition = producer(op.condition, tfl.LogicalNotOp).input
    return rebuild(op, operands=[condition, op.y, op.x], result_type=op.output.type)


@pattern
def comparison_of_boolean(op: tfl.ComparisonOp) -> SSAValue:
    """cast(b) > 0  =>  b, and cast(b) == 0  =>  not b; likewise with any other number"""
    number, other = (op.lhs, op.rhs) if is_constant(op.lhs) else (op.rhs, op.lhs)
    boolean = producer(other, tfl.CastOp).input
    require(element_of(boolean) == i1, "what is cast is no boolean")
    splat_constant(number, other)
    both = np.array([0, 1], dtype_of(element_of(other)))
    operands = [both if value is other else constant(number).ravel()[:1] for value in op.operands]
    if_false, if_true = folded(op, *operands)[0]
    require(if_true != if_false, "the result is the same for true and false")
    return in_place_of(op, boolean) if if_true else tfl.logical_not(boolean)


PATTERNS = (
    condition_is_constant,
    selection_is_condition,
    select_absorbs_not,
    comparison_of_boolean,
)
