"""Arithmetic and conversions that do nothing, or that the next op can do for free."""

import math
from dataclasses import dataclass

import numpy as np
from xdsl.dialects.builtin import IntegerType, f32, i32
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.traits import ConstantLike

from edgeir.dialects import tfl
from edgeir.dialects.core import QuantizedType, dtype_of, element_of
from edgeir.dialects.core.interfaces import broadcasting_operands
from edgeir.passes import PatternPass, constant, dims, known, pattern, producer, rebuild, require
from edgeir.passes.rewrite.indexing import fed_by
from edgeir.passes.rewrite.matching import in_place_of
from edgeir.passes.tfl.broadcast_constants import require_no_widening
from edgeir.passes.tfl.optimize import simplify_logic
from edgeir.passes.tfl.optimize.signed_zeros import require_unseen_zero_sign
from edgeir.passes.tfl.views import has_one_scale

_WIDTHS = (1, 8, 16, 32, 64)

_Arithmetic = tfl.AddOp | tfl.SubOp | tfl.MulOp | tfl.DivOp
_HasNeutral = _Arithmetic | tfl.MaximumOp | tfl.MinimumOp | tfl.LogicalAndOp | tfl.LogicalOrOp
_NEUTRAL: dict[type[Operation], float] = {
    **dict.fromkeys((tfl.AddOp, tfl.SubOp, tfl.LogicalOrOp), 0),
    **dict.fromkeys((tfl.MulOp, tfl.DivOp, tfl.LogicalAndOp), 1),
    tfl.MaximumOp: -math.inf,
    tfl.MinimumOp: math.inf,
}


def _require_all(op: _HasNeutral, other: SSAValue, number: float) -> None:
    """Decline unless the op, as it stands, takes this number from each element of a constant."""
    array = constant(other)
    require(
        not isinstance(element_of(other), QuantizedType),
        "the constant is quantised, so the op rounds",
    )
    require(tfl.activation_of(op) == "NONE", "it has an activation")
    require((array == number).all(), f"the constant is not all {number}")
    if number == 0:
        require_unseen_zero_sign(op.output)


def _require_neutral(op: _HasNeutral, x: SSAValue, other: SSAValue) -> None:
    _require_all(op, other, _NEUTRAL[type(op)])
    require_no_widening(other, in_place_of(op, x))


@fed_by(ConstantLike)
@pattern(commutative=True, benefit=2)
def operand_is_neutral(op: _HasNeutral) -> SSAValue:
    """x + 0, x - 0, x * 1, x / 1, max(x, -inf), min(x, inf), x and true, x or false  =>  x"""
    _require_neutral(op, op.lhs, op.rhs)
    return op.lhs


@fed_by(ConstantLike)
@pattern(commutative=True, benefit=2)
def operand_is_absorbing(op: tfl.MulOp | tfl.LogicalAndOp | tfl.LogicalOrOp) -> SSAValue:
    """x * 0  =>  0, x and false  =>  false, x or true  =>  true, for a constant of full shape"""
    _require_all(op, op.rhs, isinstance(op, tfl.LogicalOrOp))
    require_no_widening(op.lhs, in_place_of(op, op.rhs))
    return op.rhs


@fed_by(tfl.ZerosLikeOp)
@pattern
def broadcast_absorbs_zeros_like(op: tfl.BinaryOp) -> SSAValue:
    """op(x, zeros_like(y))  =>  op(x, 0), where x has all the sizes of y"""
    index = int(isinstance(op.rhs.owner, tfl.ZerosLikeOp))
    zeros = producer(op.operands[index], tfl.ZerosLikeOp, single_use=True)
    require(index in broadcasting_operands(op), "the op does not broadcast this operand")
    require(_is_plain_number(element := element_of(zeros.output)), "the zeros are no plain numbers")
    x = op.operands[1 - index]
    require_no_widening(zeros.input, x)
    zero = tfl.const(np.zeros((), dtype_of(element)))
    return rebuild(op, operands=[x, zero] if index else [zero, x], result_type=op.output.type)


@pattern
def cumsum_is_identity(op: tfl.CumsumOp) -> SSAValue:
    """cumsum(x) along an axis of size 1  =>  x"""
    require(not op.option("exclusive"), "the sum leaves out each element itself")
    axis = known(op.normalized_axis, "the axis is not constant")
    require(dims(op.input)[axis] == 1, "the axis may have several elements")
    require_unseen_zero_sign(op.output)
    return in_place_of(op, op.input)


def _negated(value: SSAValue) -> SSAValue:
    """x, for -x or 0 - x."""
    op = producer(value, tfl.NegOp | tfl.SubOp)
    require(
        element_of(value) in (f32, i32),
        "the negation is neither f32 nor i32, so it may round or saturate",
    )
    if isinstance(op, tfl.SubOp):
        _require_neutral(op, op.rhs, op.lhs)
    source: SSAValue = op.operands[-1]
    return source


@fed_by(tfl.NegOp, tfl.SubOp)
@pattern(commutative=True)
def absorb_negation(op: tfl.AddOp | tfl.SubOp) -> SSAValue:
    """a + -b  =>  a - b, and a - -b  =>  a + b"""
    negated = _negated(op.rhs)
    opposite = tfl.sub if isinstance(op, tfl.AddOp) else tfl.add
    activation = op.option("fused_activation_function")
    return opposite(
        op.lhs, negated, fused_activation_function=activation, result_type=op.output.type
    )


@pattern
def cancel_negations(outer: tfl.NegOp | tfl.LogicalNotOp) -> SSAValue:
    """--x  =>  x, and not not x  =>  x"""
    source = producer(outer.input, type(outer)).input
    require(
        not isinstance(element_of(source), QuantizedType),
        "the input is quantised, so negating it may saturate",
    )
    require(source.type == outer.output.type, "the type changes")
    return source


def _is_plain_number(element: Attribute) -> bool:
    """Whether NumPy's rules for casts tell the truth about it."""
    return element == f32 or (isinstance(element, IntegerType) and element.bitwidth in _WIDTHS)


@pattern
def merge_casts(outer: tfl.CastOp) -> SSAValue:
    """cast(cast(x))  =>  cast(x), where the first loses nothing"""
    source = producer(outer.input, tfl.CastOp).input
    elements = [element_of(value) for value in (source, outer.input, outer.output)]
    require(all(map(_is_plain_number, elements)), "a type is no f32 or standard integer")
    first, middle, last = map(dtype_of, elements)
    require(np.can_cast(first, middle), "the first cast loses information")
    # Out of range, an integer wraps, and a float does not.
    require(middle.kind != "f" or np.can_cast(first, last), "the second cast may overflow")
    return tfl.cast(source, result_type=outer.output.type)


@pattern
def quantize_is_identity(op: tfl.QuantizeOp) -> SSAValue:
    """quantize(x) or quantize(dequantize(x)) to the type of x  =>  x"""
    source, element = op.input, element_of(op.output)
    if isinstance(source.owner, tfl.DequantizeOp) and element_of(source) == f32:
        source = source.owner.input
    require(source.type == op.output.type, "the type changes")
    require(
        isinstance(element, QuantizedType) and has_one_scale(element),
        "the result is not quantised per tensor",
    )
    require(dtype_of(element).itemsize <= 2, "a float cannot hold every value")
    return source


@dataclass(frozen=True)
class SimplifyArithmetic(PatternPass):
    """Drops neutral operands, negations, and selections and conversions that change nothing."""

    name = "tfl-simplify-arithmetic"
    patterns = (
        operand_is_neutral,
        operand_is_absorbing,
        broadcast_absorbs_zeros_like,
        cumsum_is_identity,
        absorb_negation,
        cancel_negations,
        merge_casts,
        quantize_is_identity,
        *simplify_logic.PATTERNS,
    )
