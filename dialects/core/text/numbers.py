"""Number literals. Their type comes later in the text, so they are read first and valued after."""

from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from xdsl.dialects.builtin import (
    AnyFloat,
    Float16Type,
    Float32Type,
    Float64Type,
    IndexType,
    IntegerType,
    i64,
)
from xdsl.ir import Attribute
from xdsl.parser import AttrParser
from xdsl.utils.exceptions import ParseError
from xdsl.utils.lexer import Span
from xdsl.utils.mlir_lexer import MLIRTokenKind

from edgeir.dialects.core.elements import is_unsigned
from edgeir.dialects.core.text.floats import SpellFloats, format_floats, from_bits, to_bits

Scalar = IntegerType | IndexType | AnyFloat

_BOOLEANS = ("false", "true")
_MAX_DIGITS = 1000  # Python refuses to convert a few thousand
_TOO_LARGE: int = 10**_MAX_DIGITS


def integer_type(type: IntegerType | IndexType) -> IntegerType:
    return i64 if isinstance(type, IndexType) else type


def is_usual(element: Attribute) -> bool:
    """Whether `struct` packs it just as the plain parser does."""
    if isinstance(element, IntegerType):
        return element.bitwidth in (8, 16, 32, 64)
    return isinstance(element, (Float16Type, Float32Type, Float64Type))


class Number(NamedTuple):
    """An integer, a float or a boolean, as it was written."""

    negative: bool
    magnitude: str
    span: Span[str]

    @property
    def is_float(self) -> bool:
        return "." in self.magnitude

    @property
    def is_hex(self) -> bool:
        return self.magnitude.startswith("0x")

    def _refuse(self, message: str) -> NoReturn:
        raise ParseError(self.span, message)

    def to_int(self, type: IntegerType | IndexType) -> int:
        """The value as xDSL stores it: signless integers are signed."""
        integer = integer_type(type)
        if self.is_float or (self.magnitude in _BOOLEANS and integer.bitwidth != 1):
            self._refuse(f"expected an integer of type {type}, but got {self.span.text}")
        if self.magnitude in _BOOLEANS:
            return _BOOLEANS.index(self.magnitude) * (1 if is_unsigned(integer) else -1)
        is_short = len(self.magnitude) <= _MAX_DIGITS
        magnitude = int(self.magnitude, 16 if self.is_hex else 10) if is_short else _TOO_LARGE
        if magnitude >= _TOO_LARGE:
            self._refuse(f"an integer has at most {_MAX_DIGITS} digits")
        value = integer.normalized_value(-magnitude if self.negative else magnitude)
        if value is None:
            self._refuse(f"integer {self.span.text} is out of range for {type}")
        return value

    def to_float(self, type: AnyFloat) -> float:
        return from_bits(self._float_bits(type), type)

    def _float_bits(self, type: AnyFloat) -> int:
        if self.is_float:
            return to_bits(-float(self.magnitude) if self.negative else float(self.magnitude), type)
        if not self.is_hex:
            hint = "" if self.magnitude in _BOOLEANS else f"; write {self.span.text}.0"
            self._refuse(f"expected a float of type {type}, but got {self.span.text}{hint}")
        if self.negative:
            self._refuse("a hexadecimal float is a bit pattern, and takes no minus sign")
        bits = int(self.magnitude, 16)
        if bits.bit_length() > type.bitwidth:
            self._refuse(f"bit pattern {self.magnitude} is too wide for {type}")
        return bits

    def to_bytes(self, type: Scalar) -> bytes:
        if isinstance(type, (IntegerType, IndexType)):
            return type.pack((self.to_int(type),))
        return self._float_bits(type).to_bytes(type.compile_time_size, "little")


def parse_number(parser: AttrParser) -> Number:
    minus = parser._parse_optional_token(MLIRTokenKind.MINUS)
    token = parser._current_token
    is_numeric = token.kind in (MLIRTokenKind.INTEGER_LIT, MLIRTokenKind.FLOAT_LIT)
    if not is_numeric and (minus or token.text not in _BOOLEANS):
        parser.raise_error("expected a number")
    parser._consume_token()
    span = Span(minus.span.start, token.span.end, token.span.input) if minus else token.span
    return Number(minus is not None, token.text, span)


def format_numbers(data: bytes, type: Scalar, spell: SpellFloats = format_floats) -> list[str]:
    if isinstance(type, (IntegerType, IndexType)):
        if integer_type(type).bitwidth == 1:
            return [_BOOLEANS[byte != 0] for byte in data]
        return list(map(str, type.unpack(data, len(data) // type.compile_time_size)))
    size = type.compile_time_size
    values = list(type.unpack(data, len(data) // size))
    for index, value in enumerate(values):
        if value != value:  # `unpack` loses the payload of a NaN
            bits = int.from_bytes(data[index * size : (index + 1) * size], "little")
            values[index] = from_bits(bits, type)
    return spell(values, type)


def nested_list(items: list[str], shape: Sequence[int]) -> str:
    for size in reversed(shape):
        items = [f"[{', '.join(items[i : i + size])}]" for i in range(0, len(items), size)]
    return items[0]
