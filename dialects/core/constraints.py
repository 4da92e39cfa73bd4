"""The constraints that ops declare on their operands, results and properties.

They are built once and shared, which keeps op definitions quick to import and to verify.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from xdsl.dialects.builtin import (
    ArrayAttr,
    BytesAttr,
    DictionaryAttr,
    FloatAttr,
    IntegerAttr,
    IntegerType,
    NoneType,
    StringAttr,
    f32,
    i1,
    i32,
    i64,
)
from xdsl.ir import Attribute, TypeAttribute
from xdsl.irdl import (
    AttrConstraint,
    OperandDef,
    RangeLengthConstraint,
    RangeOf,
    ResultDef,
    VerificationContext,
    opt_prop_def,
    prop_def,
)
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.elements import is_integer
from edgeir.dialects.core.lookups import QuickABCMeta
from edgeir.dialects.core.shapes import TensorWrapper, element_of, is_tensor

A = TypeVar("A", bound=Attribute)


@dataclass(frozen=True)
class Constraint(AttrConstraint[A], Generic[A], metaclass=QuickABCMeta):
    """A constraint that can say what it wants."""

    description: str
    accepts: Callable[[Any], bool]

    def verify(self, attr: Attribute, constraint_context: VerificationContext) -> None:
        if not self.accepts(attr):
            raise VerifyException(f"must be {self.description}, but is {attr}")

    def mapping_type_vars(self, type_var_mapping: Mapping[Any, Any]) -> Constraint[A]:
        return self


TENSOR = Constraint[Attribute]("a tensor", is_tensor)
TENSOR_OR_NONE = Constraint[Attribute](
    "a tensor or none", lambda type: is_tensor(type) or isinstance(type, NoneType)
)
INDICES = Constraint[Attribute](
    "a tensor of integers", lambda type: is_tensor(type) and is_integer(element_of(type))
)
"""Axes, sizes, indices. Builders store arrays for these as i32."""
WIDE_INDICES = Constraint[Attribute](INDICES.description, INDICES.accepts)
"""Indices for the few runtime kernels that read nothing but i64."""
ANY_INDICES = INDICES, WIDE_INDICES
BOOLEANS = Constraint[Attribute](
    "a tensor of i1", lambda type: is_tensor(type) and element_of(type) == i1
)


@dataclass(frozen=True)
class ConstantOperand(Constraint[Attribute]):
    """A constant list of numbers that tell the op how to compute, such as sizes or a zero point."""

    element: Attribute | str
    """Its usual element type, or the operand or result that is stored as the same type."""
    default: int | None = None
    """The number that builders give it, if it holds just one."""
    usual: Sequence[int] = ()
    """Some numbers that make sense in it, if small ones do not. The pattern checker tries them."""
    wrapper: type[TensorWrapper] | None = None


@dataclass(frozen=True)
class Property(Constraint[A]):
    """A constraint on a property, with conversions from and to the value that builders take."""

    annotation: str
    """The Python type, as source text."""
    encode: Callable[[Any], A]
    decode: Callable[[Any], Any]

    def required(self) -> A:
        return prop_def(self)

    def default(self, value: Any) -> A:
        """A property that is filled in when the text leaves it out."""
        return prop_def(self, self.encode(value))

    def implied(self, value: Any) -> A:
        """A property that has this value while absent, so that the text can leave it out."""
        return opt_prop_def(self, self.encode(value))

    def optional(self) -> A | None:
        return opt_prop_def(self)


def _integer(
    type: IntegerType, description: str, lowest: int | None = None
) -> Property[IntegerAttr[IntegerType]]:
    return Property(
        description,
        lambda attr: (
            isinstance(attr, IntegerAttr)
            and attr.type == type
            and (lowest is None or attr.value.data >= lowest)
        ),
        "int",
        lambda value: IntegerAttr(operator.index(value), type),
        lambda attr: attr.value.data,
    )


def array_of(item: Property[A], description: str) -> Property[ArrayAttr[A]]:
    return Property(
        description,
        lambda attr: isinstance(attr, ArrayAttr) and all(map(item.accepts, attr)),
        f"Sequence[{item.annotation}]",
        lambda values: ArrayAttr(map(item.encode, values)),
        lambda attr: tuple(map(item.decode, attr)),
    )


def one_of(*choices: str) -> Property[StringAttr]:
    """An enum that is written as a string."""
    quoted = ", ".join(f'"{choice}"' for choice in choices)
    return Property(
        f"one of {quoted}",
        lambda attr: isinstance(attr, StringAttr) and attr.data in choices,
        f"Literal[{quoted}]",
        StringAttr,
        lambda attr: attr.data,
    )


I32 = _integer(i32, "an i32")
POSITIVE_I32 = _integer(i32, "a positive i32", lowest=1)
I64 = _integer(i64, "an i64")
BOOL: Property[IntegerAttr[IntegerType]] = Property(
    "true or false",
    lambda attr: isinstance(attr, IntegerAttr) and attr.type == i1,
    "bool",
    lambda value: IntegerAttr(bool(value), i1),
    bool,
)
F32: Property[FloatAttr[Any]] = Property(
    "an f32",
    lambda attr: isinstance(attr, FloatAttr) and attr.type == f32,
    "float",
    lambda value: FloatAttr(float(value), f32),
    lambda attr: attr.value.data,
)
STRING: Property[StringAttr] = Property(
    "a string",
    lambda attr: isinstance(attr, (StringAttr, BytesAttr)),  # as text that is not UTF-8 parses
    "str",
    StringAttr,
    lambda attr: (
        attr.data if isinstance(attr, StringAttr) else attr.data.decode(errors="surrogateescape")
    ),
)
TYPE: Property[Attribute] = Property(
    "a type", lambda attr: isinstance(attr, TypeAttribute), "Attribute", lambda t: t, lambda t: t
)
DICTIONARY: Property[DictionaryAttr] = Property(
    "a dictionary",
    lambda attr: isinstance(attr, DictionaryAttr),
    "Mapping[str, Attribute]",
    DictionaryAttr,
    lambda attr: attr.data,
)
I64_ARRAY = array_of(I64, "an array of i64")
F32_ARRAY = array_of(F32, "an array of f32")


def constraint_of(definition: OperandDef | ResultDef) -> Constraint[Any] | None:
    """The constraint that an operand or a result was declared with, if it is one of ours."""
    types = definition.constr
    if isinstance(types, RangeLengthConstraint):
        types = types.constraint
    constraint = types.constr if isinstance(types, RangeOf) else None
    return constraint if isinstance(constraint, Constraint) else None
