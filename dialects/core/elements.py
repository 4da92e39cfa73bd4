"""Element types, and the NumPy types that hold them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cache, lru_cache
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray
from xdsl.dialects import builtin
from xdsl.dialects.builtin import AnyFloat, ComplexType, IndexType, IntegerType, Signedness
from xdsl.ir import Attribute, ParametrizedAttribute, SSAValue, TypeAttribute
from xdsl.irdl import irdl_attr_definition

from edgeir.dialects.core.lookups import kept_with_attribute
from edgeir.dialects.core.shapes import element_of

Array = NDArray[Any]


class QuantizedType(TypeAttribute, ABC):
    """An element type that stands for real numbers and is stored as another type."""

    @property
    @abstractmethod
    def storage_type(self) -> Attribute:
        """`i8` for signed storage, `ui8` for unsigned."""

    @property
    def is_per_tensor(self) -> bool:
        """Whether one scale serves all elements, so that they can be moved freely."""
        return False


@irdl_attr_definition
class StringType(ParametrizedAttribute, TypeAttribute):
    """A string of bytes. Arrays of them have NumPy's `object` type and hold `bytes`."""

    name = "tf_type.string"


def storage_of(element: Attribute) -> Attribute:
    return element.storage_type if isinstance(element, QuantizedType) else element


def is_unsigned(element: IntegerType) -> bool:
    return element.signedness.data == Signedness.UNSIGNED


_NUMPY_NAMES: dict[Attribute, str] = {
    builtin.i1: "bool",
    builtin.f16: "float16",
    builtin.f32: "float32",
    builtin.f64: "float64",
    ComplexType(builtin.f32): "complex64",
    ComplexType(builtin.f64): "complex128",
    StringType(): "object",
}
_ML_DTYPES_NAMES: dict[Attribute, str] = {
    builtin.bf16: "bfloat16",
    builtin.f8E3M4: "float8_e3m4",
    builtin.f8E4M3: "float8_e4m3",
    builtin.f8E4M3FN: "float8_e4m3fn",
    builtin.f8E4M3FNUZ: "float8_e4m3fnuz",
    builtin.f8E4M3B11FNUZ: "float8_e4m3b11fnuz",
    builtin.f8E5M2: "float8_e5m2",
    builtin.f8E5M2FNUZ: "float8_e5m2fnuz",
    builtin.f8E8M0FNU: "float8_e8m0fnu",
    builtin.f6E2M3FN: "float6_e2m3fn",
    builtin.f6E3M2FN: "float6_e3m2fn",
    builtin.f4E2M1FN: "float4_e2m1fn",
}


@kept_with_attribute
def dtype_of(element: Attribute) -> np.dtype[Any]:
    """The NumPy type of an element's storage. An `i4` takes a whole `int8`."""
    return _dtype_of_storage(storage_of(element))


def dtype_of_value(value: SSAValue) -> np.dtype[Any]:
    return dtype_of(element_of(value))


@cache
def _dtype_of_storage(storage: Attribute) -> np.dtype[Any]:
    if storage in _NUMPY_NAMES:
        return np.dtype(_NUMPY_NAMES[storage])
    if storage in _ML_DTYPES_NAMES:
        import ml_dtypes  # slow to import, and few models need it

        dtype: np.dtype[Any] = np.dtype(getattr(ml_dtypes, _ML_DTYPES_NAMES[storage]))
        return dtype
    if isinstance(storage, IndexType):
        return np.dtype(np.int64)
    if isinstance(storage, IntegerType) and 0 < storage.bitwidth <= 64:
        return np.dtype(f"{'u' if is_unsigned(storage) else 'i'}{storage.compile_time_size}")
    raise ValueError(f"elements of type {storage} have no NumPy type")


@lru_cache(maxsize=64)  # Each length of string is a type of its own.
def element_for(dtype: np.dtype[Any]) -> Attribute:
    if dtype.kind in "iu":
        signedness = Signedness.UNSIGNED if dtype.kind == "u" else Signedness.SIGNLESS
        return IntegerType(dtype.itemsize * 8, signedness)
    if dtype.kind in "SU":
        return StringType()
    for element, name in (_NUMPY_NAMES | _ML_DTYPES_NAMES).items():
        if name == dtype.name:
            return element
    raise ValueError(f"arrays of type {dtype} have no element type")


@kept_with_attribute
def is_float(element: Attribute) -> bool:
    return isinstance(element, AnyFloat)


@kept_with_attribute
def is_integer(element: Attribute) -> bool:
    """Whether it is a plain integer: not a boolean, and not quantised."""
    return isinstance(element, IntegerType) and element.bitwidth > 1


def is_packed(element: Attribute) -> bool:
    """Whether several elements share a byte."""
    return isinstance(element, IntegerType) and element.bitwidth in (2, 4)


def stored_bits(element: Attribute) -> int:
    """The bits that each number takes in a buffer."""
    if isinstance(element, IntegerType) and is_packed(element):
        return element.bitwidth
    return 8 * dtype_of(element).itemsize


def bytes_of(element: Attribute, sizes: Sequence[int]) -> int:
    """The bytes of a tensor. Strings, handles and other elements of no fixed size take none."""
    return -(-prod(sizes) * _fixed_bits(element) // 8)


@kept_with_attribute
def _fixed_bits(element: Attribute) -> int:
    storage = storage_of(element)
    try:
        return 0 if isinstance(storage, StringType) else stored_bits(storage)
    except ValueError:
        return 0
