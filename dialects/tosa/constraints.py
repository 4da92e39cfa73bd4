"""The kinds of operands and properties that `tosa` ops declare."""

import operator
from collections.abc import Callable
from numbers import Integral
from typing import Any

from xdsl.dialects.builtin import (
    DenseArrayBase,
    FloatAttr,
    IndexType,
    IntegerAttr,
    IntegerType,
    f16,
    f32,
    f64,
    i8,
    i16,
    i32,
    i64,
)
from xdsl.ir import Attribute

from edgeir.dialects.core import element_of, shape_of
from edgeir.dialects.core.constraints import ConstantOperand, Property
from edgeir.dialects.core.shapes import is_tensor
from edgeir.dialects.tosa.attributes import (
    EnumAttr,
    NanModeAttr,
    ResizeModeAttr,
    RoundingModeAttr,
    ShapeType,
)

i48 = IntegerType(48)


def _is_scalar(type: Attribute) -> bool:
    return is_tensor(type) and shape_of(type) in (None, (1,), ())


def _holds(*elements: Attribute) -> Callable[[Attribute], bool]:
    return lambda type: is_tensor(type) and element_of(type) in elements


def scalar_like(tensor: str) -> ConstantOperand:
    """A zero point or a fill value: one number, of the type that another tensor is stored as."""
    return ConstantOperand("a tensor of one element", _is_scalar, tensor, default=0)


SHAPE = ConstantOperand(
    "a !tosa.shape", lambda type: isinstance(type, ShapeType), IndexType(), wrapper=ShapeType
)
SHIFT = ConstantOperand(
    "a tensor of one i8", lambda type: _is_scalar(type) and element_of(type) == i8, i8, default=0
)
SHIFTS = ConstantOperand("a tensor of i8", _holds(i8), i8, usual=(30, 31, 32, 33, 35, 38))
MULTIPLIERS = ConstantOperand(
    "a tensor of i16 or i32",
    _holds(i16, i32),
    i32,
    usual=(1 << 30, 3 << 29, 1234567890, 2000000011),
)
TABLE = ConstantOperand("a tensor", is_tensor, "input1", usual=range(-128, 128))


def _enum(kind: type[EnumAttr]) -> Property[EnumAttr]:
    quoted = ", ".join(f'"{case}"' for case in kind.CASES)
    return Property(
        f"a #{kind.name}, one of {', '.join(kind.CASES)}",
        lambda attr: isinstance(attr, kind) and attr.data in kind.CASES,
        f"Literal[{quoted}]",
        kind,
        lambda attr: attr.data,
    )


NAN_MODE = _enum(NanModeAttr)
ROUNDING_MODE = _enum(RoundingModeAttr)
RESIZE_MODE = _enum(ResizeModeAttr)
ENUMS: dict[object, type[EnumAttr]] = {
    NAN_MODE: NanModeAttr,
    ROUNDING_MODE: RoundingModeAttr,
    RESIZE_MODE: ResizeModeAttr,
}


def integers(
    count: int | None, lowest: int | None = None, element: IntegerType = i64
) -> Property[DenseArrayBase[Any]]:
    """`array<i64: 1, 2>`"""

    def accepts(attr: Attribute) -> bool:
        if not isinstance(attr, DenseArrayBase) or attr.elt_type != element:
            return False
        values = attr.get_values()
        return count in (None, len(values)) and (lowest is None or min(values) >= lowest)

    length = "" if count is None else f"{count} "
    bound = "" if lowest is None else f", each at least {lowest}"
    return Property(
        f"an array of {length}{element}{bound}",
        accepts,
        "Sequence[int]",
        lambda values: DenseArrayBase.from_list(element, [operator.index(v) for v in values]),
        lambda attr: tuple(attr.get_values()),
    )


HEIGHT_AND_WIDTH = integers(2, lowest=1)
PADDING = integers(4, lowest=0)
"""Top, bottom, left, right."""
ACCUMULATOR: Property[Attribute] = Property(
    "i32, i48, f16 or f32",
    lambda attr: attr in (i32, i48, f16, f32),
    "Attribute",
    lambda type: type,
    lambda type: type,
)
NUMBER: Property[IntegerAttr[Any] | FloatAttr[Any]] = Property(
    "a number",
    lambda attr: isinstance(attr, IntegerAttr | FloatAttr),
    "float",
    lambda value: (
        IntegerAttr(int(value), i64)
        if isinstance(value, Integral)
        else FloatAttr(float(value), f64)
    ),
    lambda attr: attr.value.data,
)
"""A number in the element type of the input. The op converts one of 64 bits."""
