"""GELU and hard swish: polynomials in x and in one function of x."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array
from edgeir.passes import decline, pattern, require
from edgeir.passes.tfl.optimize.fuse_functions.formulas import (
    MAX_OPS,
    ROUNDING,
    Arithmetic,
    coefficient,
    divisor_of,
    recognized,
)

_Smooth = Arithmetic | tfl.SquareOp | tfl.PowOp | tfl.TanhOp | tfl.Relu6Op | tfl.Relu0To1Op

Polynomial = dict[tuple[int, int], float]
"""Coefficients by the powers of x and of f, the result of the one op that is not arithmetic."""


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
    require(len(result) <= MAX_OPS, "the formula has too many terms")
    return result


def _is_close(a: Polynomial, b: Polynomial) -> bool:
    return all(math.isclose(a.get(k, 0), b.get(k, 0), rel_tol=ROUNDING) for k in a | b)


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
        a, *rest = (values.get(v) or {(0, 0): number(coefficient(v, x))} for v in op.operands)
        if isinstance(op, tfl.AddOp | tfl.SubOp):
            sign = 1 if isinstance(op, tfl.AddOp) else -1
            result = {k: a.get(k, 0) + sign * rest[0].get(k, 0) for k in a | rest[0]}
        elif isinstance(op, tfl.MulOp | tfl.SquareOp):
            result = _times(a, rest[0] if rest else a)
        elif isinstance(op, tfl.DivOp):
            result = _times(a, {(0, 0): 1 / number(divisor_of(op, x))})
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


@pattern
def fuse_gelu_or_hard_swish(op: Arithmetic) -> SSAValue:
    """x * (1 + erf(x / sqrt(2))) / 2  =>  gelu(x); likewise its form with tanh, and hard swish"""
    return recognized(op, lambda op: isinstance(op, _Smooth) or _is_erf(op), _smooth_function)


@pattern
def drop_unused_erf(op: tfl.CustomOp) -> SSAValue:
    """An Erf that a GELU has made unused goes, which a custom op otherwise never does."""
    require(_is_erf(op) and not op.results[0].uses, "the op is not an Erf, or its result is used")
    return op.operands[0]
