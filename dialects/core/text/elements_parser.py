"""Parsing `dense<...>`, `sparse<...>` and `array<...>`, after the keyword."""

import math
from dataclasses import dataclass, field
from typing import Any, cast

import numpy as np
from xdsl.dialects.builtin import (
    DYNAMIC_INDEX,
    AnyFloat,
    ArrayAttr,
    BytesAttr,
    ComplexType,
    DenseArrayBase,
    DenseIntOrFPElementsAttr,
    IntegerType,
    MemRefType,
    TensorType,
    VectorType,
    i64,
)
from xdsl.ir import Attribute
from xdsl.parser import AttrParser
from xdsl.utils.exceptions import ParseError
from xdsl.utils.lexer import Span
from xdsl.utils.mlir_lexer import MLIRTokenKind

from edgeir.dialects.core.constants import SparseElementsAttr, StringElementsAttr, splat, to_array
from edgeir.dialects.core.elements import QuantizedType
from edgeir.dialects.core.limits import MAX_EXPANDED_SPLAT, MAX_RANK, MAX_SPLAT_ELEMENTS
from edgeir.dialects.core.text.hexadecimal import Numeric, read_hex_elements, scalar_of
from edgeir.dialects.core.text.numbers import Number, parse_number
from edgeir.dialects.core.text.strings import unquote

Shaped = TensorType[Any] | VectorType[Any] | MemRefType[Any]

_MAX_BITS = 64


@dataclass
class _Literal:
    """Elements as they were written, before their type is known."""

    span: Span[str]
    """The span of the first token."""
    shape: tuple[int, ...] = ()
    """The shape of the nested lists; empty for a splat or a hex string."""
    elements: list[Span[str] | list[Number]] = field(default_factory=list)
    """Each element is a string, one number, or the two parts of a complex number."""

    def to_attr(self, type: Shaped) -> Attribute:
        shape, element = type.get_shape(), type.element_type
        count = math.prod(shape)
        if not self.shape and not self.elements and count:
            raise ParseError(self.span, f"expected {count} elements for {type}, but got none")
        if self.shape and self.shape != shape:
            raise ParseError(
                self.span, f"the elements have shape {list(self.shape)}, but their type is {type}"
            )
        if not isinstance(element, Numeric):
            return self._to_strings(cast(TensorType[Attribute], type), count)
        data = self._to_bytes(element, count)
        if len(data) == element.compile_time_size:
            return self._to_splat(type, data, count)
        return DenseIntOrFPElementsAttr(type, BytesAttr(data))

    def _to_bytes(self, element: Numeric, count: int) -> bytes:
        if not self.shape and self.elements and isinstance(self.elements[0], Span):
            return read_hex_elements(self.elements[0], element, count)
        scalar, part_count = scalar_of(element), 2 if isinstance(element, ComplexType) else 1
        data: list[bytes] = []
        for parts in self.elements:
            if isinstance(parts, Span) or len(parts) != part_count:
                raise ParseError(_span_of(parts), f"expected an element of type {element}")
            data += (part.to_bytes(scalar) for part in parts)
        return b"".join(data)

    def _to_strings(self, type: TensorType[Attribute], count: int) -> Attribute:
        strings = []
        for string in self.elements:
            if not isinstance(string, Span):
                raise ParseError(_span_of(string), f"expected a string of type {type.element_type}")
            strings.append(BytesAttr(unquote(string.text)))
        if len(strings) == 1:
            return self._to_splat(type, strings[0].data, count)
        return StringElementsAttr(type, ArrayAttr(strings))

    def _to_splat(self, type: Shaped, element: bytes, count: int) -> Attribute:
        # Only a tensor can be held as one element.
        most = MAX_SPLAT_ELEMENTS if isinstance(type, TensorType) else MAX_EXPANDED_SPLAT
        if count > most:
            raise ParseError(
                self.span, f"a splat of a {type.name} has at most {most} elements, not {count}"
            )
        return splat(cast(TensorType[Attribute], type), element)


def _span_of(element: Span[str] | list[Number]) -> Span[str]:
    return element if isinstance(element, Span) else element[0].span


def _parse_literal(parser: AttrParser) -> _Literal:
    literal = _Literal(parser._current_token.span)

    def parse_nested(rank: int) -> tuple[int, ...]:
        token = parser._current_token
        if token.kind is MLIRTokenKind.L_SQUARE:
            if rank == MAX_RANK:
                parser.raise_error(
                    f"this is nested too deeply: a shape has at most {rank} dimensions"
                )
            shapes = parser.parse_comma_separated_list(
                parser.Delimiter.SQUARE, lambda: parse_nested(rank + 1)
            )
            if len(set(shapes)) > 1:
                parser.raise_error("the items of this list differ in shape", token.span)
            return (len(shapes), *next(iter(shapes), ()))
        if token.kind is MLIRTokenKind.STRING_LIT:
            literal.elements.append(parser._consume_token().span)
        elif token.kind is MLIRTokenKind.L_PAREN:
            with parser.in_parens():
                real = parse_number(parser)
                parser.parse_punctuation(",")
                literal.elements.append([real, parse_number(parser)])
        else:
            literal.elements.append([parse_number(parser)])
        return ()

    if parser._current_token.kind is not MLIRTokenKind.GREATER:
        literal.shape = parse_nested(0)
    return literal


def _check_width(parser: AttrParser, element: Numeric, position: int) -> None:
    scalar = scalar_of(element)
    bits = scalar.bitwidth if isinstance(scalar, (IntegerType, AnyFloat)) else _MAX_BITS
    if not 0 < bits <= _MAX_BITS:
        parser.raise_error(f"constants of type {element} are not supported", position)


def parse_elements_type(parser: AttrParser) -> Shaped:
    """The `: type` after the elements."""
    parser.parse_punctuation(":", " and the type of the constant")
    position = parser.pos
    type = parser.parse_type()
    if not isinstance(type, (TensorType, VectorType, MemRefType)) or (
        DYNAMIC_INDEX in type.get_shape()
    ):
        parser.raise_error(f"a constant must have a static shape, but its type is {type}", position)
    if isinstance(element := type.element_type, Numeric):
        _check_width(parser, element, position)
    return type


def _parse_literal_type(parser: AttrParser) -> Shaped:
    position = parser.pos
    type = parse_elements_type(parser)
    if isinstance(element := type.element_type, QuantizedType):
        parser.raise_error(
            f"a constant holds stored numbers: give it elements of type {element.storage_type}",
            position,
        )
    return type


def parse_dense(parser: AttrParser, type: Shaped | None = None) -> Attribute:
    with parser.in_angle_brackets():
        literal = _parse_literal(parser)
    return literal.to_attr(_parse_literal_type(parser) if type is None else type)


def parse_sparse(parser: AttrParser) -> SparseElementsAttr:
    with parser.in_angle_brackets():
        indices = values = _parse_literal(parser)
        if indices.shape or indices.elements:
            parser.parse_punctuation(",")
            values = _parse_literal(parser)
    type = _parse_literal_type(parser)
    shape = type.get_shape()
    if len(shape) == len(indices.shape) == 1:
        indices.shape += (1,)  # the indices into a vector need no brackets of their own
    count = indices.shape[0] if indices.shape else len(indices.elements)
    indices_attr = indices.to_attr(TensorType(i64, (count, len(shape))))
    positions = to_array(indices_attr)
    if (outside := ((positions < 0) | (positions >= np.array(shape))).any(axis=1)).any():
        index = positions[outside][0].tolist()
        parser.raise_error(f"index {index} is outside {type}", indices.span)
    values_attr = values.to_attr(TensorType(type.element_type, (count,)))
    return SparseElementsAttr(cast(TensorType[Attribute], type), indices_attr, values_attr)


def parse_dense_array(parser: AttrParser) -> DenseArrayBase:
    with parser.in_angle_brackets():
        position = parser.pos
        element = parser.parse_type()
        if not isinstance(element, (IntegerType, AnyFloat)):
            parser.raise_error(f"an array holds integers or floats, not {element}", position)
        _check_width(parser, element, position)
        data = []
        if parser.parse_optional_punctuation(":"):
            data = parser.parse_comma_separated_list(
                parser.Delimiter.NONE, lambda: parse_number(parser).to_bytes(element)
            )
    return DenseArrayBase(element, BytesAttr(b"".join(data)))
