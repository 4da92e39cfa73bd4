"""Floats as bit patterns, and spelled digit for digit as mlir-opt spells them."""

import math
import struct
from collections.abc import Callable, Iterable
from functools import cache

from xdsl.dialects.builtin import AnyFloat, ReducedPrecisionFloatType

_MANTISSA_BITS = {"bf16": 7, "f16": 10, "f32": 23, "f64": 52}
_DOUBLE_MANTISSA_BITS = _MANTISSA_BITS["f64"]
_SHORT_DIGITS = 6
_MOST_DIGITS = 9  # of an f32
_MAX_LEADING_ZEROS = _MAX_TRAILING_ZEROS = 3
# LLVM's estimate of log2(10).
_BITS, _PER_DIGITS = 196, 59
_SHORT_NUMERATORS = {2**places: 10**_SHORT_DIGITS / 5**places for places in range(9)}
"""By its denominator, the numerator below which a fraction has at most six digits in all."""

SpellFloats = Callable[[Iterable[float], AnyFloat], list[str]]


def _mantissa_bits(type: AnyFloat) -> int:
    if isinstance(type, ReducedPrecisionFloatType):
        return type.SEMANTICS.mantissa_bits
    if type.name not in _MANTISSA_BITS:
        raise ValueError(f"constants of type {type} are not supported")
    return _MANTISSA_BITS[type.name]


def from_bits(bits: int, type: AnyFloat) -> float:
    """The value of a bit pattern. A NaN keeps its sign and payload, even if it is signalling."""
    width = _mantissa_bits(type)
    (value,) = type.unpack(bits.to_bytes(type.compile_time_size, "little"), 1)
    if math.isnan(value) and (payload := bits % (1 << width)):
        sign = bits >> (type.bitwidth - 1)
        double = (sign << 11 | 0x7FF) << _DOUBLE_MANTISSA_BITS
        double |= payload << (_DOUBLE_MANTISSA_BITS - width)
        (value,) = struct.unpack("<d", double.to_bytes(8, "little"))
    return value


def to_bits(value: float, type: AnyFloat) -> int:
    """The nearest bit pattern: the inverse of `from_bits`."""
    width = _mantissa_bits(type)
    bits = int.from_bytes(type.pack((type.round(value),)), "little")
    if math.isnan(value):
        double = int.from_bytes(struct.pack("<d", value), "little")
        payload = double % (1 << _DOUBLE_MANTISSA_BITS) >> (_DOUBLE_MANTISSA_BITS - width)
        sign = double >> 63 << (type.bitwidth - 1)
        exact = sign | bits % (1 << (type.bitwidth - 1)) >> width << width | payload
        # Some small formats have a single NaN, and numbers where others have payloads.
        if math.isnan(from_bits(exact, type)):
            return exact
    return bits


@cache
def positive_range(type: AnyFloat) -> tuple[float, float]:
    """The least and the greatest finite value above zero."""
    greatest = to_bits(math.inf, type)
    if not math.isfinite(from_bits(greatest, type)):
        greatest -= 1
    return from_bits(1, type), from_bits(greatest, type)


def format_float(value: float, type: AnyFloat) -> str:
    """Six digits if they read back as the same value, else all that it takes, else hex."""
    return float_formatter(type)(value)


def format_floats(values: Iterable[float], type: AnyFloat) -> list[str]:
    return list(map(float_formatter(type), values))


@cache
def float_formatter(type: AnyFloat) -> Callable[[float], str]:
    """`format_float` for the values of one type."""
    width = _mantissa_bits(type)
    precision = 2 + (width + 1) * _PER_DIGITS // _BITS
    spacing, least = 2.0**-width, positive_range(type)[0]

    def format(value: float) -> str:
        text, size = None, abs(value)
        if size < math.inf:
            numerator, denominator = size.as_integer_ratio()
            if numerator < _SHORT_NUMERATORS.get(denominator, 0):
                return f"{value:.6e}"  # nothing is rounded, so Python agrees with LLVM
            # Most values are too far from the nearest six digits to be worth the exact test.
            if abs(float(f"{size:.5e}") - size) <= size * spacing + least:
                text = _format_shortly(numerator, denominator)
                text = text if type.round(float(text)) == size else None
            text = text or _format_in_full(numerator, denominator, precision)
        if text is None:
            return f"0x{to_bits(value, type):X}"
        return text if value > 0 else f"-{text}"

    return format


def format_shortest(values: Iterable[float], type: AnyFloat) -> list[str]:
    """The fewest digits that read back as the same value, for the compact form."""
    return [_shortest(v, type) if math.isfinite(v) else format_float(v, type) for v in values]


def _shortest(value: float, type: AnyFloat) -> str:
    if _mantissa_bits(type) < _DOUBLE_MANTISSA_BITS:
        rounded = (float(f"{value:.{places}e}") for places in range(_MOST_DIGITS))
        value = next((each for each in rounded if type.round(each) == value), value)
    text = repr(value)
    return text if "." in text else text.replace("e", ".0e")


def _format_shortly(numerator: int, denominator: int) -> str:
    digits, exponent = _decimal(numerator, denominator, _SHORT_DIGITS)
    return f"{digits[0]}.{digits[1:].ljust(_SHORT_DIGITS, '0')}e{exponent:+03}"


def _format_in_full(numerator: int, denominator: int, precision: int) -> str | None:
    """A float as LLVM spells it; None for a whole number that it would spell without a point."""
    digits, exponent = _decimal(numerator, denominator, precision)
    trailing_zeros = exponent + 1 - len(digits)
    if trailing_zeros > _MAX_TRAILING_ZEROS or not -_MAX_LEADING_ZEROS <= exponent < precision:
        return f"{digits[0]}.{digits[1:] or '0'}E{exponent:+}"
    if trailing_zeros >= 0:
        return None
    if exponent < 0:
        return f"0.{'0' * (-exponent - 1)}{digits}"
    return f"{digits[: exponent + 1]}.{digits[exponent + 1 :]}"


@cache
def _power(base: int, exponent: int) -> int:
    return int(base**exponent)


def _decimal(numerator: int, denominator: int, precision: int) -> tuple[str, int]:
    """At most `precision` significant digits, and the power of ten of the first.

    LLVM cuts the exact digits down to about `precision` before it rounds, so its last digit can be
    one less than C's or Python's: 1e-6 as an `f32` is 9.99999e-07.
    """
    places = denominator.bit_length() - 1
    exact = numerator * _power(5, places)
    needed_bits = -(-precision * _BITS // _PER_DIGITS)
    spare_bits = exact.bit_length() - needed_bits
    cut = spare_bits * _PER_DIGITS // _BITS if spare_bits > 0 else 0
    digits = str(exact // _power(10, cut))
    if len(digits) > precision:
        cut += len(digits) - precision
        digits = str(int(digits[:precision]) + (digits[precision] >= "5"))
    return digits.rstrip("0"), len(digits) - 1 + cut - places
