"""The `"0x..."` form of a constant, whose layout differs from xDSL's for some integers.

MLIR's integers take as few whole bytes as they can, with the spare bits clear; xDSL takes 1, 2, 4
or 8 bytes and extends the sign. MLIR 22 packs booleans eight to a byte, low bit first, and later
versions give each a byte. So both are read here, and neither is printed.
"""

import binascii
import io
from functools import cache

import numpy as np
from xdsl.dialects.builtin import ComplexType, IntegerType
from xdsl.ir import Attribute
from xdsl.printer import Printer
from xdsl.utils.exceptions import ParseError
from xdsl.utils.lexer import Span

from edgeir.dialects.core.elements import Array, is_unsigned
from edgeir.dialects.core.text.numbers import Scalar

Numeric = Scalar | ComplexType

# Weights are converted a piece at a time, so that their text is never copied whole. Small pieces
# stay in the processor's cache, and reuse each other's memory.
_CHUNK = 1 << 15


def scalar_of(element: Numeric) -> Scalar:
    return element.element_type if isinstance(element, ComplexType) else element


def is_boolean(element: Attribute) -> bool:
    return isinstance(element, IntegerType) and element.bitwidth == 1


def _padded_integer(element: Numeric) -> IntegerType | None:
    scalar = scalar_of(element)
    if isinstance(scalar, IntegerType) and scalar.bitwidth != 8 * scalar.compile_time_size:
        return scalar
    return None


def print_hex(printer: Printer, data: bytes, element: Numeric) -> None:
    if (integer := _padded_integer(element)) is not None:
        size = integer.compile_time_size
        masked = np.frombuffer(data, f"<u{size}") & ((1 << integer.bitwidth) - 1)
        data = masked.view(np.uint8).reshape(-1, size)[:, : integer.size].tobytes()
    view = memoryview(data)
    with printer.delimited('"0x', '"'):
        for start in range(0, len(view), _CHUNK):
            printer.print_string(_digits_of(view[start : start + _CHUNK]))


def _digits_of(data: memoryview) -> str:
    if len(data) < _CHUNK:
        return data.hex().upper()
    digits = _digits_of_pairs().take(np.frombuffer(data, np.uint16), mode="wrap")
    return str(digits.data, "ascii")


@cache
def _digits_of_pairs() -> Array:
    """The four digits of any two bytes. To look them up is three times as quick as `hex`."""
    pairs = np.arange(1 << 16, dtype=np.uint16)
    return np.frombuffer(pairs.tobytes().hex().upper().encode(), np.uint32)


def read_hex(literal: Span[str]) -> bytes:
    """The bytes that a string literal spells."""
    text, end = literal.input.content, literal.end - 1
    if not text.startswith('"0x', literal.start):
        raise ParseError(literal, "expected a string of hex digits that starts with 0x")
    data = io.BytesIO()
    try:
        for start in range(literal.start + len('"0x'), end, _CHUNK):
            data.write(binascii.unhexlify(text[start : min(start + _CHUNK, end)]))
    except ValueError:
        raise ParseError(literal, "expected two hex digits for each byte") from None
    return data.getvalue()


def read_hex_elements(literal: Span[str], element: Numeric, count: int) -> bytes:
    """`count` elements as xDSL stores them, or a single one that stands for all."""
    data = read_hex(literal)
    integer = _padded_integer(element)
    size = element.compile_time_size
    if integer is not None:
        size = size // integer.compile_time_size * integer.size
    expected = -(-count // 8) if is_boolean(element) else count * size
    if is_boolean(element) and len(data) == expected:
        data = np.unpackbits(
            np.frombuffer(data, np.uint8), count=count, bitorder="little"
        ).tobytes()
    is_splat = data in (b"\x00", b"\xff") if is_boolean(element) else len(data) == size
    # This also admits booleans of a byte each, as xDSL and MLIR after 22 print them.
    if len(data) != count * size and not is_splat:
        raise ParseError(
            literal,
            f"{count} elements of type {element} take {expected} bytes, "
            f"but the hex string has {len(data)}",
        )
    return data if integer is None else _extended(data, integer)


def _extended(data: bytes, integer: IntegerType) -> bytes:
    size = integer.compile_time_size
    narrow = np.frombuffer(data, np.uint8).reshape(-1, integer.size)
    wide = np.zeros((len(narrow), size), np.uint8)
    wide[:, : integer.size] = narrow
    spare = 8 * size - integer.bitwidth
    values = wide.view(f"<{'u' if is_unsigned(integer) else 'i'}{size}")
    values <<= spare
    values >>= spare
    return wide.tobytes()
