"""Affine quantisation: a stored integer `q` stands for `scale * (q - zero_point)`."""

from __future__ import annotations

import re
from abc import ABC
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf, log2

import numpy as np
from xdsl.dialects.builtin import AnyFloat, IntegerType, Signedness, f32, f64, i32
from xdsl.ir import Data, Dialect, TypeAttribute
from xdsl.irdl import irdl_attr_definition
from xdsl.parser import AttrParser
from xdsl.printer import Printer
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.elements import Array, QuantizedType, is_unsigned
from edgeir.dialects.core.text.floats import (
    SpellFloats,
    format_float,
    format_floats,
    positive_range,
)
from edgeir.dialects.core.text.numbers import parse_number

_MAX_BITS = 64
_MAX_BITS_IN_MLIR = 32
_STORAGE = re.compile(r"(i|si|u|ui)([0-9]{1,9})")
_ZERO_POINT = IntegerType(64, Signedness.SIGNED)


@dataclass(frozen=True)
class Quantization:
    storage: IntegerType
    storage_range: tuple[int, int]
    """The least and the greatest stored value."""
    expressed: AnyFloat
    scale_bytes: bytes
    """The scales, as doubles. As bytes they hash once, and a NaN equals itself."""
    zero_points: tuple[int, ...]
    axis: int | None

    def rescaled(self, scale_bytes: bytes, zero_points: tuple[int, ...]) -> Quantization:
        return Quantization(
            self.storage, self.storage_range, self.expressed, scale_bytes, zero_points, self.axis
        )

    @cached_property
    def scales(self) -> tuple[float, ...]:
        return tuple(np.frombuffer(self.scale_bytes).tolist())

    @cached_property
    def fault_in_mlir(self) -> str | None:
        """Why `!quant.uniform` cannot hold this, if it cannot."""
        if self.storage.bitwidth > _MAX_BITS_IN_MLIR:
            return f"storage of more than {_MAX_BITS_IN_MLIR} bits"
        if self.axis is not None and self.axis < 0:
            return "a negative axis"
        least, greatest = positive_range(self.expressed)
        if not all(least <= scale <= greatest for scale in memoryview(self.scale_bytes).cast("d")):
            return f"a scale that is not a positive, finite {self.expressed}"
        return None

    @cached_property
    def text(self) -> str:
        return self.spelled(format_floats)

    def spelled(self, spell: SpellFloats) -> str:
        storage = f"{'u' if is_unsigned(self.storage) else 'i'}{self.storage.bitwidth}"
        if self.storage_range != full_range(self.storage):
            storage += "<{}:{}>".format(*self.storage_range)
        scales = spell(memoryview(self.scale_bytes).cast("d"), f64)
        if any(self.zero_points):
            scales = [
                f"{scale}:{zero_point}" if zero_point else scale
                for scale, zero_point in zip(scales, self.zero_points, strict=True)
            ]
        pairs = ",".join(scales)
        rest = f", {pairs}" if self.axis is None else f":{self.axis}, {{{pairs}}}"
        return f"<{storage}:{self.expressed.name}{rest}>"


def power_of_two(scale: float) -> int | None:
    """The exponent of a scale that is near enough to a power of two for LiteRT."""
    if not 0 < scale < inf:
        return None
    exponent = log2(scale)
    return round(exponent) if abs(exponent - round(exponent)) < 1e-3 else None


def full_range(storage: IntegerType) -> tuple[int, int]:
    least = 0 if is_unsigned(storage) else -(1 << (storage.bitwidth - 1))
    return least, least + (1 << storage.bitwidth) - 1


class AffineQuantizedType(Data[Quantization], QuantizedType, ABC):
    """One scale and zero point for a tensor, or one for each index along an axis."""

    @property
    def storage_type(self) -> IntegerType:
        return self.data.storage

    @property
    def storage_range(self) -> tuple[int, int]:
        return self.data.storage_range

    @property
    def scales(self) -> tuple[float, ...]:
        return self.data.scales

    @property
    def zero_points(self) -> tuple[int, ...]:
        return self.data.zero_points

    @property
    def axis(self) -> int | None:
        """The quantised axis. It is not checked against the shape, as real models get it wrong."""
        return self.data.axis

    @property
    def is_per_tensor(self) -> bool:
        return self.axis is None

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> Quantization:
        with parser.in_angle_brackets():
            storage = _parse_storage(parser)
            storage_range = _parse_storage_range(parser, storage)
            parser.parse_punctuation(":", " and the expressed type")
            expressed = _parse_expressed(parser)
            axis = _parse_axis(parser) if parser.parse_optional_punctuation(":") else None
            parser.parse_punctuation(",", " and the scale")
            if axis is None:
                pairs = [_parse_pair(parser)]
            else:
                with parser.in_braces():
                    pairs = parser.parse_list(parser.Delimiter.NONE, lambda: _parse_pair(parser))
        scales, zero_points = zip(*pairs, strict=True)
        scale_bytes = np.array(scales).tobytes()
        return Quantization(storage, storage_range, expressed, scale_bytes, zero_points, axis)

    def print_parameter(self, printer: Printer) -> None:
        printer.print_string(self.data.text)


def _parse_storage(parser: AttrParser) -> IntegerType:
    position = parser.pos
    match = _STORAGE.fullmatch(parser.parse_optional_identifier() or "")
    if match is None or not 0 < int(match[2]) <= _MAX_BITS:
        parser.raise_error(
            f"expected a storage type of 1 to {_MAX_BITS} bits, such as i8 or u8", position
        )
    return _storage(int(match[2]), unsigned="u" in match[1])


def _storage(bits: int, *, unsigned: bool) -> IntegerType:
    return IntegerType(bits, Signedness.UNSIGNED if unsigned else Signedness.SIGNLESS)


def _parse_storage_range(parser: AttrParser, storage: IntegerType) -> tuple[int, int]:
    position, (least, greatest) = parser.pos, full_range(storage)
    if not parser.parse_optional_punctuation("<"):
        return least, greatest
    low = parser.parse_integer(allow_boolean=False)
    parser.parse_punctuation(":")
    high = parser.parse_integer(allow_boolean=False)
    parser.parse_punctuation(">")
    if not least <= low < high <= greatest:
        parser.raise_error(
            f"the storage range must rise within {least}:{greatest}, but is {low}:{high}", position
        )
    return low, high


def _parse_expressed(parser: AttrParser) -> AnyFloat:
    position = parser.pos
    if not isinstance(expressed := parser.parse_type(), AnyFloat):
        parser.raise_error(f"the expressed type must be a float, not {expressed}", position)
    return expressed


def _parse_axis(parser: AttrParser) -> int:
    position = parser.pos
    if parser.parse_optional_punctuation("{"):
        parser.raise_error("sub-channel quantisation is not supported", position)
    return parse_number(parser).to_int(i32)


def _parse_pair(parser: AttrParser) -> tuple[float, int]:
    scale = parse_number(parser).to_float(f64)
    has_zero_point = parser.parse_optional_punctuation(":")
    return scale, parse_number(parser).to_int(_ZERO_POINT) if has_zero_point else 0


@irdl_attr_definition
class UniformQuantizedType(AffineQuantizedType):
    """`!quant.uniform<i8:f32, 0.5:-128>`, or `!quant.uniform<i8<-127:127>:f32:0, {0.5,0.25}>`"""

    name = "quant.uniform"

    def verify(self) -> None:
        if fault := self.data.fault_in_mlir:
            raise VerifyException(
                f"!{self.name} cannot have {fault}; use !{WideQuantizedType.name}"
            )


@irdl_attr_definition
class WideQuantizedType(AffineQuantizedType):
    """The same syntax, for what models hold and MLIR refuses: an `i64` bias, a scale of 0."""

    name = "edgeir.uniform"

    def verify(self) -> None:
        # So each quantisation has one type, and types can be compared.
        if not self.data.fault_in_mlir:
            raise VerifyException(
                f"!{self.name} is only for what MLIR refuses; use !{UniformQuantizedType.name}"
            )


@irdl_attr_definition
class CalibratedType(Data[tuple[AnyFloat, float, float]], TypeAttribute):
    """`!quant.calibrated<f32<-1.0:1.0>>`: floats that were seen to lie in a range."""

    name = "quant.calibrated"

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> tuple[AnyFloat, float, float]:
        with parser.in_angle_brackets():
            expressed, position = _parse_expressed(parser), parser.pos
            with parser.in_angle_brackets():
                low = parse_number(parser).to_float(f64)
                parser.parse_punctuation(":")
                high = parse_number(parser).to_float(f64)
        if not low < high:
            parser.raise_error(f"the range must rise, but is {low}:{high}", position)
        return expressed, low, high

    def print_parameter(self, printer: Printer) -> None:
        expressed, low, high = self.data
        bounds = f"{format_float(low, f64)}:{format_float(high, f64)}"
        printer.print_string(f"<{expressed.name}<{bounds}>>")


def quantized(
    storage: IntegerType,
    scales: Sequence[float] | Array,
    zero_points: Sequence[int] | Array,
    axis: int | None = None,
) -> AffineQuantizedType:
    """The type that stands for `f32` with these parameters: MLIR's, if that can hold them."""
    if not 0 < len(scales) == len(zero_points):
        raise ValueError(f"got {len(scales)} scales and {len(zero_points)} zero points")
    if axis is None and len(scales) > 1:
        raise ValueError(f"{len(scales)} scales need an axis")
    if storage.signedness.data is Signedness.SIGNED:
        storage = _storage(storage.bitwidth, unsigned=False)
    with np.errstate(invalid="ignore"):  # a signalling NaN
        scale_bytes = np.asarray(scales, np.float64).tobytes()
    points = tuple(np.asarray(zero_points, np.int64).tolist())
    data = Quantization(storage, full_range(storage), f32, scale_bytes, points, axis)
    return WideQuantizedType(data) if data.fault_in_mlir else UniformQuantizedType(data)


Quant = Dialect("quant", [], [CalibratedType, UniformQuantizedType])
EdgeIR = Dialect("edgeir", [], [WideQuantizedType])
