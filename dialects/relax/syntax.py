"""Dims and the values of properties, from and to text."""

import ast
import math
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from xdsl.parser import AttrParser
from xdsl.printer import Printer

from edgeir.dialects.relax.symbolic import FUNCTIONS, Dim, Expr, fits_64_bits, symbol

DimLike = Dim | str
"""A string is a Python expression, such as `"h // 2 + 1"`."""

_PYTHON_OPERATORS: dict[type[ast.operator], Callable[[Dim, Dim], Dim]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_FLOAT_START = re.compile(r"-?(?:\d+\.|inf\b)")
_WORDS = {"true": True, "false": False, "none": None, "nan": math.nan}


def as_dim(value: DimLike) -> Dim:
    if isinstance(value, str):
        return _from_python(value)
    return value if isinstance(value, Expr) else operator.index(value)


@lru_cache(maxsize=1024)
def _from_python(text: str) -> Dim:
    def convert(node: ast.expr) -> Dim:
        match node:
            case ast.Constant(int(number)):
                return number
            case ast.Name(name):
                return symbol(name)
            case ast.UnaryOp(ast.USub(), operand):
                return -convert(operand)
            case ast.BinOp(lhs, op, rhs) if type(op) in _PYTHON_OPERATORS:
                return _PYTHON_OPERATORS[type(op)](convert(lhs), convert(rhs))
            case ast.Call(ast.Name("min" | "max" as function), [lhs, rhs], []):
                return FUNCTIONS[function](convert(lhs), convert(rhs))
        raise SyntaxError

    try:
        return convert(ast.parse(text.strip(), mode="eval").body)
    except (SyntaxError, ArithmeticError):
        raise ValueError(f"'{text}' is not a dim") from None


def parse_dim(parser: AttrParser) -> Dim:
    """`2 * n + (h - 1) floordiv 2 + min(w mod 4, 3)`"""
    start = parser.pos
    try:
        dim = _parse_product(parser)
        while True:
            if parser.parse_optional_punctuation("+"):
                dim += _parse_product(parser)
            elif parser.parse_optional_punctuation("-"):
                dim -= _parse_product(parser)
            else:
                return _checked(dim)
    except ZeroDivisionError:
        parser.raise_error("the dim divides by zero", start)
    except (OverflowError, ValueError) as fault:
        parser.raise_error(str(fault), start)


def _checked(dim: Dim) -> Dim:
    if not fits_64_bits(dim):
        raise OverflowError("a number does not fit 64 bits")
    return dim


def _parse_product(parser: AttrParser) -> Dim:
    dim = _parse_factor(parser)
    while True:
        if parser.parse_optional_punctuation("*"):
            dim = _checked(dim * _parse_factor(parser))
        elif parser.parse_optional_keyword("floordiv"):
            dim //= _parse_factor(parser)
        elif parser.parse_optional_keyword("mod"):
            dim %= _parse_factor(parser)
        else:
            return dim


def _parse_factor(parser: AttrParser) -> Dim:
    if parser.parse_optional_punctuation("-"):
        return -_parse_factor(parser)
    if parser.parse_optional_punctuation("("):
        dim = parse_dim(parser)
        parser.parse_punctuation(")")
        return dim
    if (number := parser.parse_optional_integer(allow_boolean=False)) is not None:
        return number
    name = parser.expect(parser.parse_optional_identifier, "expected a dim, such as '2 * n + 1'")
    if name not in FUNCTIONS:
        return symbol(name)
    with parser.in_parens():
        lhs = parse_dim(parser)
        parser.parse_punctuation(",")
        return FUNCTIONS[name](lhs, parse_dim(parser))


def parse_value(parser: AttrParser) -> Any:
    """A dim, a float, a string, `true`, `false`, `none`, or a list of values."""
    items = parser.parse_optional_comma_separated_list(
        parser.Delimiter.SQUARE, lambda: parse_value(parser)
    )
    if items is not None:
        return tuple(items)
    if (string := parser.parse_optional_str_literal()) is not None:
        return string
    if _FLOAT_START.match(parser.lexer.input.content, parser.pos):
        sign = -1 if parser.parse_optional_punctuation("-") else 1
        return sign * (math.inf if parser.parse_optional_keyword("inf") else parser.parse_float())
    for word, value in _WORDS.items():
        if parser.parse_optional_keyword(word):
            return value
    return parse_dim(parser)


def print_value(printer: Printer, value: Any) -> None:
    if isinstance(value, tuple):
        with printer.in_square_brackets():
            printer.print_list(value, lambda item: print_value(printer, item))
    elif isinstance(value, str):
        printer.print_string_literal(value)
    elif isinstance(value, float):
        text = repr(value)  # MLIR's floats have a point
        printer.print_string(text if "." in text else text.replace("e", ".0e"))
    else:
        printer.print_string(str(value) if isinstance(value, Expr) else str(value).lower())
