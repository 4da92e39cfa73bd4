"""Casts, and the rounding of floats to whole numbers."""

import math
from typing import Any

import numpy as np
from xdsl.dialects.builtin import f32, i1, i32
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core import dtype_of, element_of, is_constant, is_float, storage_of
from edgeir.dialects.core.elements import is_integer, is_packed
from edgeir.dialects.core.interfaces import is_reshape_like
from edgeir.passes import pattern, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.to_tosa.build import activated, aligned, cast, clamped, reshaped, widened
from edgeir.passes.tfl.to_tosa.elementwise import AFFINE, floats
from edgeir.passes.tfl.to_tosa.type_conversion import converted, converted_element, is_unsigned


def before_rounding(value: SSAValue) -> SSAValue:
    """Floats that are about to become whole numbers, or to be compared.

    41 * (1 / 41) is just under 1. So a quotient or a square root is set right where it should be
    whole or half, and the reshapes and the arithmetic with constants that follow it are done again.
    """
    result, source, steps = floats(value), value, []
    while (operand := _carried_operand(source)) is not None:
        steps.append((source, operand))
        source = operand
    if (x := _corrected(source)) is None:
        return result
    for step, operand in reversed(steps):
        if isinstance(op := step.owner, tfl.BinaryOp):
            operands = (x if each is operand else floats(each) for each in op.operands)
            x = activated(AFFINE[type(op)](*aligned(*operands)), op)
        x = reshaped(x, static_dims(step))
    return x


def _carried_operand(value: SSAValue) -> SSAValue | None:
    """What a value is a reshape of, or a sum or a product of with a constant."""
    if not isinstance(op := value.owner, Operation):
        return None
    if is_reshape_like(op):
        return op.operands[0]
    varying = [each for each in op.operands if not is_constant(each)]
    return varying[0] if type(op) in AFFINE and len(varying) == 1 else None


def _corrected(value: SSAValue) -> SSAValue | None:
    """A quotient or a square root that is exact where it is whole or half; None for other ops."""
    op = value.owner
    if not isinstance(op, tfl.DivOp | tfl.SqrtOp) or tfl.activation_of(op) != "NONE":
        return None
    x = floats(value)
    nearest = tosa.mul(tosa.floor(tosa.add(tosa.add(x, x), 0.5)), 0.5)
    dividend, *divisors = aligned(*map(floats, op.operands))
    product = tosa.mul(nearest, divisors[0] if divisors else nearest)
    is_finite = tosa.greater(math.inf, tosa.abs(nearest))
    return tosa.select(tosa.logical_and(tosa.equal(product, dividend), is_finite), nearest, x)


@pattern
def lower_rounding(op: tfl.FloorOp | tfl.CeilOp | tfl.RoundOp) -> SSAValue:
    """floor, ceil  =>  the same; round  =>  a cast to integers and back"""
    x = before_rounding(op.input)
    if not isinstance(op, tfl.RoundOp):
        return tosa.floor(x) if isinstance(op, tfl.FloorOp) else tosa.ceil(x)
    has_fraction = tosa.greater(x, tosa.floor(x))
    whole = cast(cast(tosa.select(has_fraction, x, 0), i32), element_of(x))
    return tosa.select(has_fraction, whole, x)


@pattern
def lower_cast(op: tfl.CastOp) -> SSAValue:
    """cast  =>  cast, after floats are truncated and unsigned integers are widened"""
    source, target = (storage_of(element_of(value)) for value in (op.input, op.output))
    require(not is_packed(target), "TOSA has no integers under 8 bits")
    x, element = converted(op.input), converted_element(op.output)
    if is_float(source) and target == i1:
        return tosa.logical_not(tosa.equal(x, 0))
    if is_float(source) and is_integer(target):
        return cast(_truncated(op.input, dtype_of(target)), element)
    grows = is_float(target) or dtype_of(target).itemsize > dtype_of(source).itemsize
    return cast(widened(op.input) if grows and is_unsigned(op.input) else x, element)


@pattern
def lower_float_dequantize(op: tfl.DequantizeOp) -> SSAValue:
    """dequantize(f16)  =>  cast"""
    return cast(floats(op.input), converted_element(op.output))


def _truncated(value: SSAValue, dtype: np.dtype[Any]) -> SSAValue:
    """Floats as i32, rounded towards zero and held to a type's range. NaN gives its largest."""
    require(dtype.kind == "i" or dtype.itemsize < 4, "TOSA has no unsigned integers of 32 bits")
    x, limits = cast(before_rounding(value), f32), np.iinfo(dtype)
    x = tosa.minimum(x, float(limits.max), nan_mode="IGNORE")
    x = tosa.select(tosa.greater(0, x), tosa.ceil(x), tosa.floor(x))
    return clamped(cast(x, i32), limits.min, math.inf)


PATTERNS = (lower_rounding, lower_cast, lower_float_dequantize)
