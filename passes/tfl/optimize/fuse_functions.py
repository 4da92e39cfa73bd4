"""Recognising activation functions that are spelled out in arithmetic.

A formula is evaluated symbolically, so the order and grouping of its terms do not matter. GELU and
hard swish are polynomials in x and in one function of x. RELU, leaky RELU and PRELU are linear on
either side of zero.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, constant_array, element_of, is_constant
from edgeir.passes import decline, pattern, require
from edgeir.passes.rewrite.indexing import fed_by
from edgeir.passes.rewrite.matching import Declined
from edgeir.passes.tfl.broadcast_constants import broadcast_constant
from edgeir.passes.tfl.optimize.file_size import require_no_growth
from edgeir.passes.tfl.optimize.signed_zeros import require_unseen_zero_sign

_Arithmetic = tfl.AddOp | tfl.SubOp | tfl.MulOp | tfl.DivOp
_Smooth = _Arithmetic | tfl.SquareOp | tfl.PowOp | tfl.TanhOp | tfl.Relu6Op | tfl.Relu0To1Op
_PiecewiseLinear = _Arithmetic | tfl.NegOp | tfl.AbsOp | tfl.ReluOp | tfl.MaximumOp | tfl.MinimumOp

_MAX_OPS = 12
_ROUNDING = 2e-6
"""How far a formula's constants may be from the exact ones, as a share of them."""

Polynomial = dict[tuple[int, int], float]
"""Coefficients by the powers of x and of f, the result of the one op that is not arithmetic."""

Slopes = tuple[Array, Array]
"""The slopes for positive and for negative x, of a function that is linear on either side."""


def _formulas(
    root: Operation, admits: Callable[[Operation], bool]
) -> Iterator[tuple[SSAValue, Sequence[Operation]]]:
    """Each x of which the root is a function, and the ops between, which nothing else uses."""
    ops, inputs = [root], dict[SSAValue, None]()
    while len(ops) <= _MAX_OPS and element_of(ops[0].results[0]) == f32:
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


def _recognized(
    root: Operation,
    admits: Callable[[Operation], bool],
    recognize: Callable[[SSAValue, Sequence[Operation]], SSAValue],
) -> SSAValue:
    declined = Declined("it is no float function of one value")
    for x, ops in _formulas(root, admits):
        if len(ops) > 1:
            try:
                fused = recognize(x, ops)
            except Declined as reason:
                declined = reason
            else:
                require_unseen_zero_sign(root.results[0])
                return fused
    raise declined


def _coefficient(value: SSAValue, x: SSAValue) -> Array:
    array = broadcast_constant(value, x)
    require(array.size and np.isfinite(array).all(), "a constant is empty or not finite")
    return array.astype(np.float64)


def _divisor_of(op: tfl.DivOp, x: SSAValue) -> Array:
    divisor = _coefficient(op.rhs, x)
    require(divisor.all(), "a divisor is zero")
    return divisor


@dataclass(frozen=True)
class _Form:
    """outer(x, f), where f is function(inner(x))"""

    function: str
    inner: Polynomial
    outer: Polynomial
    build: Callable[[SSAValue], SSAValue]


_SLOPE = math.sqrt(2 / math.pi)
_GATED: Polynomial = {(1, 0): 0.5, (1, 1): 0.5}
_FORMS = (
    _Form("CUSTOM", {(1, 0): math.sqrt(0.5)}, _GATED, lambda x: tfl.gelu(x)),
    _Form(
        "TANH",
        {(1, 0): _SLOPE, (3, 0): _SLOPE * 0.044715},
        _GATED,
        lambda x: tfl.gelu(x, approximate=True),
    ),
    _Form("RELU6", {(0, 0): 3, (1, 0): 1}, {(1, 1): 1 / 6}, lambda x: tfl.hard_swish(x)),
    _Form("RELU_0_TO_1", {(0, 0): 0.5, (1, 0): 1 / 6}, {(1, 1): 1}, lambda x: tfl.hard_swish(x)),
)


def _is_erf(op: Operation) -> bool:
    if not isinstance(op, tfl.CustomOp) or op.option("custom_code") not in ("Erf", "FlexErf"):
        return False
    return len(op.operands) == 1 and tuple(op.operand_types) == tuple(op.result_types)


def _times(a: Polynomial, b: Polynomial) -> Polynomial:
    result: Polynomial = {}
    for (i, j), (k, m) in product(a, b):
        result[i + k, j + m] = result.get((i + k, j + m), 0) + a[i, j] * b[k, m]
    require(len(result) <= _MAX_OPS, "the formula has too many terms")
    return result


def _is_close(a: Polynomial, b: Polynomial) -> bool:
    return all(math.isclose(a.get(k, 0), b.get(k, 0), rel_tol=_ROUNDING) for k in a | b)


def _smooth_function(x: SSAValue, ops: Sequence[Operation]) -> SSAValue:
    values: dict[SSAValue, Polynomial] = {x: {(1, 0): 1}}
    calls: list[tuple[str, Polynomial]] = []

    def number(array: Array) -> float:
        require(array.size == 1, "a constant has several elements")
        return float(array.item())

    def call(function: str, argument: Polynomial) -> Polynomial:
        calls.append((function, argument))
        return {(0, 1): 1}

    for op in ops:
        a, *rest = (values.get(v) or {(0, 0): number(_coefficient(v, x))} for v in op.operands)
        if isinstance(op, tfl.AddOp | tfl.SubOp):
            sign = 1 if isinstance(op, tfl.AddOp) else -1
            result = {k: a.get(k, 0) + sign * rest[0].get(k, 0) for k in a | rest[0]}
        elif isinstance(op, tfl.MulOp | tfl.SquareOp):
            result = _times(a, rest[0] if rest else a)
        elif isinstance(op, tfl.DivOp):
            result = _times(a, {(0, 0): 1 / number(_divisor_of(op, x))})
        elif isinstance(op, tfl.PowOp):
            require(rest[0] in ({(0, 0): 2}, {(0, 0): 3}), "a power is no square or cube")
            result = _times(a, a if rest[0] == {(0, 0): 2} else _times(a, a))
        else:
            result = call(op.name.removeprefix("tfl.").upper(), a)
        activation = tfl.activation_of(op)
        require(activation != "TANH", "LiteRT's arithmetic ignores a fused TANH")
        values[op.results[0]] = result if activation == "NONE" else call(activation, result)
    require(len(calls) == 1, "the formula does not hold exactly one non-linear function")
    ((function, inner),), outer = calls, values[ops[-1].results[0]]
    for form in _FORMS:
        is_alike = _is_close(form.inner, inner) and _is_close(form.outer, outer)
        if form.function == function and is_alike:
            return form.build(x)
    decline("the formula is neither GELU nor hard swish")


@fed_by(_Smooth, tfl.CustomOp)
@pattern
def fuse_gelu_or_hard_swish(op: _Arithmetic) -> SSAValue:
    """x * (1 + erf(x / sqrt(2))) / 2  =>  gelu(x); likewise its form with tanh, and hard swish"""
    return _recognized(op, lambda op: isinstance(op, _Smooth) or _is_erf(op), _smooth_function)


@pattern
def drop_unused_erf(op: tfl.CustomOp) -> SSAValue:
    """An Erf that a GELU has made unused goes, which a custom op otherwise never does."""
    require(_is_erf(op) and not op.results[0].uses, "the op is not an Erf, or its result is used")
    return op.operands[0]


def _extreme(a: Slopes, b: Slopes, is_maximum: bool = True) -> Slopes:
    if is_maximum:
        return np.maximum(a[0], b[0]), np.minimum(a[1], b[1])
    return np.minimum(a[0], b[0]), np.maximum(a[1], b[1])


def _piecewise_linear(x: SSAValue, ops: Sequence[Operation]) -> SSAValue:
    flat: Slopes = (np.zeros(()), np.zeros(()))
    values: dict[SSAValue, Slopes] = {x: (np.ones(()), np.ones(()))}

    def scaled(value: SSAValue, factor: Array | float) -> Slopes:
        if value not in values:
            require(not _coefficient(value, x).any(), "a term is a constant other than zero")
        above, below = values.get(value, flat)
        return above * factor, below * factor

    for op in ops:
        first, last = op.operands[0], op.operands[-1]
        if isinstance(op, tfl.MulOp):
            first, last = (first, last) if first in values else (last, first)
            result = scaled(first, _coefficient(last, x))
        elif isinstance(op, tfl.DivOp):
            result = scaled(first, 1 / _divisor_of(op, x))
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
            tfl.activation_of(op) in ("NONE", "RELU"),
            "an op has a fused activation other than RELU",
        )
        values[op.results[0]] = (
            _extreme(result, flat) if tfl.activation_of(op) == "RELU" else result
        )
    above, below = values[ops[-1].results[0]]
    require(
        (abs(above - 1) <= _ROUNDING).all(), "the formula is not the identity for positive inputs"
    )
    require((below != 1).any(), "the formula has the slope 1 for negative inputs too")
    return rectifier(x, below, {value for op in ops for value in op.operands})


def rectifier(x: SSAValue, below: Array, read: Iterable[SSAValue]) -> SSAValue:
    """One op that has this slope for negative x, in place of ops that read these values."""
    require(
        (abs(below) < 1 / _ROUNDING).all(), "the slope for negative inputs is too steep for f32"
    )
    if not below.any():
        return tfl.relu(x)
    if (below == below.flat[0]).all():
        return tfl.leaky_relu(x, alpha=float(np.float32(below.flat[0])))
    require(below.size == below.shape[-1], "the slope is not one number for each channel")
    alpha = below.ravel().astype(np.float32)
    require_no_growth([alpha], [value for value in read if constant_array(value) is not None])
    return tfl.prelu(x, alpha)


@fed_by(_PiecewiseLinear)
@pattern
def fuse_leaky_relu_or_prelu(op: _PiecewiseLinear) -> SSAValue:
    """relu(x) + a * (x - abs(x)) / 2, max(x, a * x) and the like  =>  leaky_relu or prelu"""
    return _recognized(op, lambda op: isinstance(op, _PiecewiseLinear), _piecewise_linear)


PATTERNS = (fuse_gelu_or_hard_swish, drop_unused_erf, fuse_leaky_relu_or_prelu)
