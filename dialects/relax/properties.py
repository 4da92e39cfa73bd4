"""The constraints on `relax` properties. Each holds one plain, hashable Python value."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from numbers import Real
from typing import Any

from xdsl.ir import Data
from xdsl.irdl import irdl_attr_definition
from xdsl.parser import AttrParser
from xdsl.printer import Printer

from edgeir.dialects.core.constraints import Property
from edgeir.dialects.relax.dtypes import ELEMENTS
from edgeir.dialects.relax.struct_info import as_vdevice
from edgeir.dialects.relax.syntax import as_dim, parse_value, print_value


@irdl_attr_definition
class ValueAttr(Data[Any]):
    """A property's value, as the generic form shows it: `#relax.value<[1, 2 * n]>`"""

    name = "relax.value"

    def __eq__(self, other: object) -> bool:
        """Compare by spelling: to Python, -0.0 is 0.0, 1 is 1.0, and NaN is not itself."""
        return isinstance(other, ValueAttr) and repr(self.data) == repr(other.data)

    def __hash__(self) -> int:
        return hash(repr(self.data))

    @classmethod
    def parse_parameter(cls, parser: AttrParser) -> Any:
        with parser.in_angle_brackets():
            return parse_value(parser)

    def print_parameter(self, printer: Printer) -> None:
        with printer.in_angle_brackets():
            print_value(printer, self.data)


@dataclass(frozen=True)
class Plain(Property[ValueAttr]):
    normalize: Callable[[Any], Any]
    """Gives the one stored form of a value, or raises `TypeError` or `ValueError`."""
    is_symbolic: bool
    """Whether its dims are made of the function's symbols."""

    def default(self, value: Any) -> ValueAttr:
        """The text leaves out a property that has its default."""
        return self.implied(value)

    def where(self, description: str, holds: Callable[[Any], bool]) -> Plain:
        """This constraint, narrowed to the values that meet a condition."""
        return self.then(description, lambda value: _checked(value, holds(value)))

    def then(self, description: str, convert: Callable[[Any], Any]) -> Plain:
        """This constraint with a further step of normalisation."""
        return plain(
            description, self.annotation, lambda v: convert(self.normalize(v)), self.is_symbolic
        )

    def or_none(self) -> Plain:
        """This constraint, for a property that may be None but has another default."""
        return plain(
            f"{self.description}, or none",
            f"{self.annotation} | None",
            lambda value: None if value is None else self.normalize(value),
            self.is_symbolic,
        )


def plain(
    description: str, annotation: str, normalize: Callable[[Any], Any], is_symbolic: bool = False
) -> Plain:
    def accepts(attr: object) -> bool:
        try:
            return isinstance(attr, ValueAttr) and repr(normalize(attr.data)) == repr(attr.data)
        except (TypeError, ValueError, OverflowError):
            return False

    return Plain(
        description,
        accepts,
        annotation,
        lambda value: ValueAttr(normalize(value)),
        operator.attrgetter("data"),
        normalize,
        is_symbolic,
    )


def list_of(item: Plain, description: str) -> Plain:
    """A list, stored as a tuple. A lone item stands for a list of one."""

    def normalize(value: Any) -> tuple[Any, ...]:
        is_list = isinstance(value, (tuple, list, Iterable)) and not isinstance(value, str)
        return tuple(map(item.normalize, value if is_list else (value,)))

    annotation = f"{item.annotation} | Sequence[{item.annotation}]"
    return plain(description, annotation, normalize, item.is_symbolic)


def one_of(*choices: str) -> Plain:
    quoted = ", ".join(f'"{choice}"' for choice in choices)
    return plain(f"one of {quoted}", f"Literal[{quoted}]", lambda v: _checked(v, v in choices))


def _checked(value: Any, is_valid: bool) -> Any:
    if not is_valid:
        raise ValueError(value)
    return value


INT = plain("an integer", "int", lambda value: int(operator.index(value)))
POSITIVE = INT.where("a positive integer", lambda value: value > 0)
FLOAT = plain("a number", "float", lambda value: float(_checked(value, isinstance(value, Real))))
BOOL = plain("true or false", "bool", lambda value: bool(_checked(value, value in (0, 1))))
STRING = plain("a string", "str", lambda value: str(_checked(value, isinstance(value, str))))
DTYPE = STRING.where('a dtype, such as "float32"', ELEMENTS.__contains__)
VDEVICE = STRING.then('a device, such as "cuda:0"', as_vdevice)
DIM = plain("a dim", "DimLike", as_dim, is_symbolic=True)
SCALAR = plain(
    "a number or a dim",
    "float | DimLike",
    lambda v: float(v) if isinstance(v, Real) and not hasattr(v, "__index__") else as_dim(v),
    is_symbolic=True,
)
INTS = list_of(INT, "a list of integers")
FLOATS = list_of(FLOAT, "a list of numbers")
DIMS = list_of(DIM, "a list of dims")
