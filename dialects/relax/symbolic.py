"""Symbolic dims: integer polynomials in a normal form, so that `n + n == 2 * n`.

A dim is a plain `int` whenever it is constant. `==` asks whether two dims are provably equal, and
`differ` whether they are provably different. What `//`, `%`, `min` and `max` cannot simplify stays
as an opaque factor.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple


class Opaque(NamedTuple):
    """A factor that is no polynomial."""

    function: str
    """A key of `FUNCTIONS`."""
    lhs: Dim
    rhs: Dim


Factor = str | Opaque
"""A symbol's name, or an opaque factor."""
Monomial = tuple[Factor, ...]
Terms = dict[Monomial, int]

_MAX_TERMS = 1024
_MAX_DEPTH = 64
_cached = lru_cache(maxsize=4096)


class Expr:
    """A dim that is not constant. `symbol` and arithmetic make them."""

    __slots__ = ("_hash", "terms")

    def __init__(self, terms: tuple[tuple[Monomial, int], ...]) -> None:
        self.terms = terms
        """Each product of factors with its coefficient, highest degree first."""
        self._hash = hash(terms)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Expr) and self.terms == other.terms

    def __add__(self, other: Dim) -> Dim:
        return _add(self, other)

    def __mul__(self, other: Dim) -> Dim:
        return _multiply(self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Dim:
        return self * -1

    def __sub__(self, other: Dim) -> Dim:
        return self + -other

    def __rsub__(self, other: Dim) -> Dim:
        return -self + other

    def __floordiv__(self, other: Dim) -> Dim:
        return _floor_divide(self, other)

    def __rfloordiv__(self, other: Dim) -> Dim:
        return _floor_divide(other, self)

    def __mod__(self, other: Dim) -> Dim:
        return _modulo(self, other)

    def __rmod__(self, other: Dim) -> Dim:
        return _modulo(other, self)

    def __str__(self) -> str:
        """The dim as the IR spells it, where `//` would start a comment."""
        return _format(self, {"//": "floordiv", "%": "mod"})

    def __repr__(self) -> str:
        """The dim as Python spells it."""
        return _format(self, {"//": "//", "%": "%"})


Dim = int | Expr
Dims = tuple[Dim, ...]


class Comparison(Enum):
    EQUAL = auto()
    DIFFERENT = auto()
    UNDECIDED = auto()


def compare(a: Dim, b: Dim) -> Comparison:
    if a == b:
        return Comparison.EQUAL
    return Comparison.DIFFERENT if differ(a, b) else Comparison.UNDECIDED


def differ(a: Dim, b: Dim) -> bool:
    """Whether two dims are different, whatever their symbols stand for: `2 * n` is never 3."""
    if a == b:
        return False
    gap = _terms(a - b)
    offset = gap.pop((), 0)
    return not gap or offset % math.gcd(*gap.values()) != 0


def is_nonnegative(dim: Dim) -> bool:
    """Whether a dim is provably 0 or more, given that its symbols stand for sizes."""

    def holds(factor: Factor) -> bool:
        if isinstance(factor, str):
            return True
        combine = any if factor.function == "max" else all
        return combine(map(is_nonnegative, (factor.lhs, factor.rhs)))

    return all(scale >= 0 and all(map(holds, m)) for m, scale in _terms(dim).items())


def fits_64_bits(dim: Dim) -> bool:
    """Whether its numbers do, signed or not."""
    return all(-(2**63) <= scale < 2**64 for scale in _terms(dim).values())


def symbol(name: str) -> Expr:
    if not (name.isascii() and name.isidentifier()) or name in RESERVED_WORDS:
        raise ValueError(f"'{name}' cannot be the name of a symbol")
    return _factor(name)


def symbol_name(dim: Dim) -> str | None:
    """The name, if the dim is a lone symbol."""
    factor = _lone_factor(dim)
    return factor if isinstance(factor, str) else None


def symbols_in(*dims: Dim) -> set[str]:
    names: set[str] = set()
    for factor in (factor for dim in dims for monomial in _terms(dim) for factor in monomial):
        names |= {factor} if isinstance(factor, str) else symbols_in(factor.lhs, factor.rhs)
    return names


def is_linear_in(dim: Dim, name: str) -> bool:
    holders = ([f for f in monomial if name in symbols_in(_factor(f))] for monomial in _terms(dim))
    return all(factors in ([], [name]) for factors in holders)


def substitute(dim: Dim, values: Mapping[str, Dim]) -> Dim:
    """The dim with some of its symbols replaced, all at once."""
    if isinstance(dim, int):
        return dim

    def replaced(factor: Factor) -> Dim:
        if isinstance(factor, str):
            return values.get(factor, _factor(factor))
        function, lhs, rhs = factor
        return FUNCTIONS[function](substitute(lhs, values), substitute(rhs, values))

    return sum(scale * product(map(replaced, monomial)) for monomial, scale in dim.terms)


def evaluate(dim: Dim, sizes: Mapping[str, int]) -> int:
    if isinstance(value := substitute(dim, sizes), Expr):
        raise ValueError(f"nothing binds the symbol '{min(symbols_in(value))}'")
    return value


def product(dims: Iterable[Dim]) -> Dim:
    result: Dim = 1
    for dim in dims:
        result *= dim
    return result


def ceil_div(a: Dim, b: Dim) -> Dim:
    """The quotient, rounded up. `b` must be positive."""
    return (a + b - 1) // b


def min_dim(a: Dim, b: Dim) -> Dim:
    gap = a - b
    return (a if gap < 0 else b) if isinstance(gap, int) else _extreme("min", a, b)


def max_dim(a: Dim, b: Dim) -> Dim:
    gap = a - b
    return (a if gap > 0 else b) if isinstance(gap, int) else _extreme("max", a, b)


FUNCTIONS: dict[str, Callable[[Dim, Dim], Dim]] = {
    "//": operator.floordiv,
    "%": operator.mod,
    "min": min_dim,
    "max": max_dim,
}
RESERVED_WORDS = {"floordiv", "mod", "min", "max", "true", "false", "none", "inf", "nan"}


def _factor(factor: Factor) -> Expr:
    dim = Expr((((factor,), 1),))
    if isinstance(factor, Opaque) and _depth(dim) > _MAX_DEPTH:
        raise OverflowError(f"a dim is nested more than {_MAX_DEPTH} deep")
    return dim


@_cached
def _depth(dim: Dim) -> int:
    opaque = (f for monomial in _terms(dim) for f in monomial if isinstance(f, Opaque))
    return max((1 + max(_depth(f.lhs), _depth(f.rhs)) for f in opaque), default=0)


def _lone_factor(dim: Dim) -> Factor | None:
    match dim:
        case Expr(terms=[[[factor], 1]]):
            return factor
    return None


def _terms(dim: Dim) -> Terms:
    return dict(dim.terms) if isinstance(dim, Expr) else {(): operator.index(dim)}


def _order(term: tuple[Monomial, int]) -> tuple[int, list[str]]:
    return -len(term[0]), [str(factor) for factor in term[0]]


def _normal(terms: Terms) -> Dim:
    kept = [term for term in terms.items() if term[1]]
    if not any(monomial for monomial, _ in kept):
        return terms.get((), 0)
    if len(kept) > _MAX_TERMS:
        raise OverflowError(f"a dim has more than {_MAX_TERMS} terms")
    return Expr(tuple(sorted(kept, key=_order)))


@_cached
def _add(a: Dim, b: Dim) -> Dim:
    terms = _terms(a)
    for monomial, scale in _terms(b).items():
        terms[monomial] = terms.get(monomial, 0) + scale
    return _normal(terms)


@_cached
def _multiply(a: Dim, b: Dim) -> Dim:
    terms: Terms = {}
    for left, left_scale in _terms(a).items():
        for right, right_scale in _terms(b).items():
            monomial = tuple(sorted(left + right, key=str))
            terms[monomial] = terms.get(monomial, 0) + left_scale * right_scale
    return _normal(terms)


def _exact_quotient(a: Dim, b: Expr) -> Dim | None:
    """Long division; None if it leaves a remainder."""
    divisor, divisor_scale = b.terms[0]
    quotient: Dim = 0
    while a != 0:
        monomial, scale = next(iter(_terms(a).items()))
        if scale % divisor_scale or any(monomial.count(f) < divisor.count(f) for f in divisor):
            return None
        rest = list(monomial)
        for factor in divisor:
            rest.remove(factor)
        step = _normal({tuple(rest): scale // divisor_scale})
        quotient, a = quotient + step, a - step * b
    return quotient


@_cached
def _floor_divide(a: Dim, b: Dim) -> Dim:
    if isinstance(b, Expr):
        quotient = _exact_quotient(a, b)
        return _factor(Opaque("//", a, b)) if quotient is None else quotient
    if b < 0:
        return -a // -b
    whole = _normal({m: s // b for m, s in _terms(a).items() if not m or s % b == 0})
    if isinstance(rest := a - whole * b, int):
        return whole
    if (common := math.gcd(b, *(scale for monomial, scale in rest.terms if monomial))) > 1:
        return whole + rest // common // (b // common)
    offset = _terms(rest).get((), 0)
    match _lone_factor(rest - offset):
        case Opaque("//", inner, int(divisor)):
            return whole + (inner + offset * divisor) // (divisor * b)
    return whole + _factor(Opaque("//", rest, b))


@_cached
def _modulo(a: Dim, b: Dim) -> Dim:
    if isinstance(b, Expr):
        return _factor(Opaque("%", a, b)) if _exact_quotient(a, b) is None else 0
    if b < 0:
        return -(-a % -b)
    rest = _normal({monomial: scale % b for monomial, scale in _terms(a).items()})
    return rest if isinstance(rest, int) else _factor(Opaque("%", rest, b))


def _extreme(function: str, a: Dim, b: Dim) -> Dim:
    for outer, other in (a, b), (b, a):
        if isinstance(inner := _lone_factor(outer), Opaque) and inner.function == function:
            for near, far in (inner.lhs, inner.rhs), (inner.rhs, inner.lhs):
                if isinstance(near - other, int):
                    return FUNCTIONS[function](FUNCTIONS[function](near, other), far)
    lhs, rhs = sorted((a, b), key=lambda dim: (isinstance(dim, int), repr(dim)))
    return _factor(Opaque(function, lhs, rhs))


def _format(dim: Dim, infix: Mapping[str, str]) -> str:
    def operand(dim: Dim) -> str:
        is_simple = isinstance(dim, int) or symbol_name(dim)
        return _format(dim, infix) if is_simple else f"({_format(dim, infix)})"

    def factor_text(factor: Factor, is_alone: bool) -> str:
        if isinstance(factor, str):
            return factor
        function, lhs, rhs = factor
        if function not in infix:
            return f"{function}({_format(lhs, infix)}, {_format(rhs, infix)})"
        text = f"{operand(lhs)} {infix[function]} {operand(rhs)}"
        return text if is_alone else f"({text})"

    text = ""
    for monomial, scale in _terms(dim).items():
        parts = [factor_text(factor, len(monomial) == scale == 1) for factor in monomial]
        if abs(scale) != 1 or not parts:
            parts.insert(0, str(abs(scale)))
        sign = (" - " if scale < 0 else " + ") if text else "-" if scale < 0 else ""
        text += sign + " * ".join(parts)
    return text
