"""The types that tensors have in TOSA, and how a lowering gets from a `tfl` value to a TOSA one.

The conversion runs bottom up. So a pattern sees its op and the producers as the model has them,
with scales and constants, and calls `converted` for each operand that it computes with.
"""

from xdsl.dialects.builtin import IntegerType, f16, f32, i1, i8, i16, i32, i64
from xdsl.ir import Attribute, SSAValue

from edgeir.dialects import tosa
from edgeir.dialects.core import (
    QuantizedType,
    constant_array,
    dtype_of,
    element_of,
    shape_of,
    static_shape,
    storage_of,
)
from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.elements import bytes_of, is_integer
from edgeir.dialects.core.shapes import is_tensor, tensor_type
from edgeir.passes import TypeConverter, decline, require
from edgeir.passes.rewrite.matching import only_if

MAX_RANK = 6
MAX_LIST = 64
MAX_NESTING = 6
_MAX_BYTES = 2**31 - 1
"""These are limits of TOSA's level 8K."""

_ELEMENTS = (i1, i8, i16, i32, IntegerType(48), f16, f32)


def converted_element(value: SSAValue | Attribute) -> Attribute:
    """Integers lose their scale and their sign, and have 8, 16 or 32 bits.

    Of those with 64, only `i64` is narrowed, since `wide_integers.py` bounds no other.
    """
    storage = storage_of(element_of(value))
    if not isinstance(storage, IntegerType) or not is_integer(storage) or storage in _ELEMENTS:
        return storage
    if storage.bitwidth > 32:
        return i32 if storage == i64 else storage
    return IntegerType(8 * dtype_of(storage).itemsize)


def converted_type(type: Attribute) -> Attribute:
    return tensor_type(converted_element(type), shape_of(type)) if is_tensor(type) else type


TYPES = TypeConverter(converted_type)


def objection_to(type: Attribute) -> str | None:
    """Why TOSA has no tensor of a converted type; None if it has."""
    element, shape = element_of(type), static_shape(shape_of(type))
    if element not in _ELEMENTS:
        return f"TOSA has no elements of type {element}"
    if shape is None:
        return "TOSA has no dynamic sizes"
    if 0 in shape:
        return "TOSA has no empty tensors"
    if len(shape) > MAX_RANK:
        return f"TOSA has no tensors of a rank above {MAX_RANK}"
    return "TOSA has no tensors of 2 GB or more" if bytes_of(element, shape) > _MAX_BYTES else None


def converted(value: SSAValue) -> SSAValue:
    """A `tfl` value as TOSA holds it: its stored numbers. A constant becomes a `tosa.const`."""
    if objection := objection_to(converted_type(value.type)):
        decline(objection)
    require(not is_variable(value), "it reads a variable tensor")
    if (array := constant_array(value)) is None:
        return TYPES.converted(value)
    held = array.astype(dtype_of(converted_element(value)), copy=False)
    require(held.itemsize == array.itemsize or (held == array).all(), "a constant exceeds 32 bits")
    return tosa.const(held)


def is_unsigned(value: SSAValue) -> bool:
    """Whether the signless integers of a converted `tfl` value are to be read as unsigned."""
    return is_integer(storage_of(element_of(value))) and dtype_of(element_of(value)).kind == "u"


def only_if_plain(*values: SSAValue) -> None:
    """Leave an op on quantised tensors to the patterns for those."""
    is_quantized = any(isinstance(element_of(value), QuantizedType) for value in values)
    only_if(not is_quantized, "it is quantised")
