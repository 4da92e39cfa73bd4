"""Constant tensors as read-only NumPy views, and the variables that look like them."""

import math
from abc import ABC, abstractmethod
from functools import lru_cache
from typing import Any, TypeGuard, cast

import numpy as np
from xdsl.dialect_interfaces.op_asm import OpAsmDialectInterface
from xdsl.dialects.builtin import (
    ArrayAttr,
    Builtin,
    BytesAttr,
    DenseIntOrFPElementsAttr,
    DenseResourceAttr,
    IntegerType,
    TensorType,
)
from xdsl.ir import (
    Attribute,
    BuiltinAttribute,
    Operation,
    OpResult,
    ParametrizedAttribute,
    SSAValue,
)
from xdsl.irdl import irdl_attr_definition
from xdsl.printer import Printer
from xdsl.traits import ConstantLike

from edgeir.dialects.core.diagnostics import refuse_op
from edgeir.dialects.core.elements import (
    Array,
    StringType,
    dtype_of,
    element_for,
    is_unsigned,
    storage_of,
)
from edgeir.dialects.core.limits import MAX_EXPANDED_SPLAT, MAX_FOLDED_ELEMENTS
from edgeir.dialects.core.lookups import QuickABCMeta, has_trait, kept_with_attribute
from edgeir.dialects.core.shapes import element_of, tensor_type
from edgeir.dialects.core.text.elements_printer import (
    ElementsLiteral,
    InlineElements,
    literal_of,
    print_elements,
)

VARIABLE_MARK = "tfl.is_variable"
"""Marks a constant op whose tensor is state that other ops overwrite."""
_FEW_BYTES = 256
"""A constant of up to so many, such as a shape, keeps its decoded elements."""


class ElementsAttr(ParametrizedAttribute, BuiltinAttribute, ABC, metaclass=QuickABCMeta):
    """A constant tensor of a kind that xDSL lacks. Its first parameter is its type."""

    type: TensorType[Any]

    @abstractmethod
    def to_array(self) -> Array: ...

    def literal(self) -> ElementsLiteral:
        return ElementsLiteral(self.type, self.to_array().tobytes())

    def print_builtin(self, printer: Printer) -> None:
        print_elements(printer, self)


@irdl_attr_definition
class StringElementsAttr(ElementsAttr):
    """`dense<["a", "b"]> : tensor<2x!tf_type.string>`"""

    name = "builtin.dense_strings"
    type: TensorType[Attribute]
    strings: ArrayAttr[BytesAttr]

    def to_array(self) -> Array:
        strings = [string.data for string in self.strings]
        return np.array(strings, dtype=object).reshape(self.type.get_shape())

    def literal(self) -> ElementsLiteral:
        return ElementsLiteral(self.type, tuple(string.data for string in self.strings))


@irdl_attr_definition
class PackedElementsAttr(ElementsAttr):
    """Integers of 2 or 4 bits as files pack them, low bits first. It prints as `dense`."""

    name = "builtin.dense_packed"
    type: TensorType[IntegerType]
    data: BytesAttr

    def to_array(self) -> Array:
        element, shape = self.type.element_type, self.type.get_shape()
        bits = element.bitwidth
        packed = np.frombuffer(self.data.data, np.uint8)
        # Each field moves to the top of a byte, so that shifting it back extends its sign.
        at_top = packed[:, np.newaxis] << np.arange(8 - bits, -1, -bits, dtype=np.uint8)
        values: Array = at_top.view(np.uint8 if is_unsigned(element) else np.int8) >> (8 - bits)
        return values.ravel()[: math.prod(shape)].reshape(shape)


@irdl_attr_definition
class SparseElementsAttr(ElementsAttr):
    """`sparse<[[0, 1]], [5.0]> : tensor<2x2xf32>`: zero but for the listed elements."""

    name = "builtin.sparse"
    type: TensorType[Attribute]
    indices: Attribute
    """Dense i64 of shape [count, rank]."""
    values: Attribute
    """Dense of shape [count]."""

    def to_array(self) -> Array:
        values = to_array(self.values)
        array = np.full(self.type.get_shape(), b"" if values.dtype == object else 0, values.dtype)
        if values.size:
            array[tuple(to_array(self.indices).T)] = values if array.ndim else values[0]
        return array

    def literal(self) -> ElementsLiteral:
        values = literal_of(cast(InlineElements, self.values))
        return values._replace(indices=to_array(self.indices))


@irdl_attr_definition
class SplatElementsAttr(ElementsAttr):
    """`dense<0.0> : tensor<100000x100000xf32>`, held as one element. `splat` makes these."""

    name = "builtin.dense_splat"
    type: TensorType[Attribute]
    element: Attribute
    """Dense of rank 0."""

    def to_array(self) -> Array:
        return np.broadcast_to(to_array(self.element), self.type.get_shape())

    def literal(self) -> ElementsLiteral:
        return literal_of(cast(InlineElements, self.element))


AnyElementsAttr = DenseIntOrFPElementsAttr[Any] | DenseResourceAttr | ElementsAttr


def is_elements(attr: Attribute | None) -> TypeGuard[AnyElementsAttr]:
    return type(attr) in (DenseIntOrFPElementsAttr, DenseResourceAttr) or isinstance(
        attr, ElementsAttr
    )


def elements_type(attr: AnyElementsAttr) -> Attribute:
    return attr.get_type() if type(attr) is DenseResourceAttr else attr.type


def _resource_blob(attr: DenseResourceAttr) -> str | None:
    resources = Builtin.get_interface(OpAsmDialectInterface)
    return resources.lookup(attr.resource_handle.data) if resources else None


def has_data(attr: Attribute | None) -> TypeGuard[AnyElementsAttr]:
    """Whether it is a constant tensor whose elements were not elided."""
    return bool(_resource_blob(attr)) if type(attr) is DenseResourceAttr else is_elements(attr)


def to_array(attr: Attribute) -> Array:
    """The elements of a constant attribute, read-only; without a copy where possible."""
    array = _few_elements(attr)
    if array is None or array.flags.writeable:  # as that of a copied attribute is
        return _decoded(attr)
    return array.view()  # The caller may assign to the shape of what it gets.


@kept_with_attribute
def _few_elements(attr: Attribute) -> Array | None:
    """A resource has none to keep, as its data lies outside the attribute."""
    if type(attr) is DenseIntOrFPElementsAttr and len(attr.data.data) <= _FEW_BYTES:
        return _decoded(attr)
    return None


def _decoded(attr: Attribute) -> Array:
    if not has_data(attr):
        raise ValueError("the constant holds no data")
    if isinstance(attr, ElementsAttr):
        array = attr.to_array()
    else:
        if isinstance(attr, DenseResourceAttr):
            # A blob is "0x", four bytes that state its alignment, then the data.
            data = bytes.fromhex((_resource_blob(attr) or "")[10:])
        else:
            data = attr.data.data
        dtype = dtype_of(cast("TensorType[Attribute]", attr.type).element_type)
        array = (
            np.frombuffer(data, np.uint8) != 0 if dtype.kind == "b" else np.frombuffer(data, dtype)
        )
        array = array.reshape(attr.type.get_shape())
    array.flags.writeable = False
    return array


def from_array(array: Array, element: Attribute | None = None) -> AnyElementsAttr:
    """A constant attribute with a copy of the array, cast to `element`'s storage if given."""
    element = element_for(array.dtype) if element is None else storage_of(element)
    type = cast("TensorType[Any]", tensor_type(element, array.shape))
    if array.size > MAX_EXPANDED_SPLAT and _repeats_one_element(array):
        return SplatElementsAttr(type, from_array(array[(0,) * array.ndim + (...,)], element))
    if isinstance(element, StringType):
        strings = (s.encode() if isinstance(s, str) else bytes(s) for s in array.flat)
        return StringElementsAttr(type, ArrayAttr(map(BytesAttr, strings)))
    array = array.astype(dtype_of(element), copy=False)
    if array.dtype.kind == "b":
        array = array.astype(np.uint8) * np.uint8(0xFF)  # as xDSL stores `true`
    data = array.tobytes()
    return _small_dense(type, data) if len(data) <= _FEW_BYTES else _dense(type, data)


def _dense(type: TensorType[Any], data: bytes) -> AnyElementsAttr:
    return DenseIntOrFPElementsAttr(type, BytesAttr(data))


_small_dense = lru_cache(maxsize=1024)(_dense)
"""Passes make the same few shapes again and again, which are then also decoded only once."""


def _repeats_one_element(array: Array) -> bool:
    """Whether it is a view of one element, as `np.broadcast_to` makes them."""
    return all(size == 1 or not step for size, step in zip(array.shape, array.strides, strict=True))


def splat(type: TensorType[Any], element: bytes) -> AnyElementsAttr:
    """A constant that repeats one string, or the bytes of one number. A large one costs nothing."""
    count = math.prod(type.get_shape())
    if count > MAX_EXPANDED_SPLAT:
        return SplatElementsAttr(type, splat(TensorType(type.element_type, ()), element))
    if isinstance(type.element_type, StringType):
        return StringElementsAttr(type, ArrayAttr([BytesAttr(element)] * count))
    return DenseIntOrFPElementsAttr(type, BytesAttr(element * count))


def is_variable(value: SSAValue) -> bool:
    return type(value) is OpResult and VARIABLE_MARK in value.op.attributes


def elements_property(op: Operation) -> str:
    """The property in which a constant op holds its data: `value`, or TOSA's `values`."""
    return "values" if "values" in op.properties else "value"


def constant_attr(value: SSAValue | None) -> AnyElementsAttr | None:
    """The data of a constant tensor: the `value` of an op with the `ConstantLike` trait."""
    if type(value) is not OpResult:
        refuse_op(value)
        return None
    op = value.op
    if not has_trait(type(op), ConstantLike) or VARIABLE_MARK in op.attributes:
        return None
    attr = op.properties.get(elements_property(op))
    return attr if type(attr) is DenseIntOrFPElementsAttr or has_data(attr) else None


def is_constant(value: SSAValue | None) -> bool:
    """Whether it has a `constant_attr`, whichever dialect's op defines it."""
    return constant_attr(value) is not None


def constant_array(value: SSAValue | None) -> Array | None:
    """A constant's stored numbers; None for anything else, a variable included.

    None too for a splat or a `sparse` constant that is too large to look at.
    """
    if value is None or (attr := constant_attr(value)) is None:
        return None
    return None if expanded_size(attr) > MAX_FOLDED_ELEMENTS else stored_array(value, attr)


def expanded_size(attr: Attribute | None) -> int:
    """The elements of a constant that does not hold them all; 0 for any other."""
    if isinstance(attr, (SplatElementsAttr, SparseElementsAttr)):
        return math.prod(attr.type.get_shape())
    return 0


def stored_array(value: SSAValue, attr: Attribute) -> Array:
    """A constant's attribute as numbers of the value's own type."""
    # Google's text holds `u8` data as `i8`.
    array, dtype = to_array(attr), dtype_of(element_of(value))
    return array if array.dtype == dtype else _reinterpreted(array, element_of(value))


def _reinterpreted(array: Array, element: Attribute) -> Array:
    array, storage = array.view(dtype_of(element)), storage_of(element)
    if isinstance(storage, IntegerType) and is_unsigned(storage) and storage.bitwidth < 8:
        array = array & np.uint8((1 << storage.bitwidth) - 1)
        array.flags.writeable = False
    return array


def constant_ints(value: SSAValue | None) -> tuple[int, ...] | None:
    """The elements of a constant integer tensor, in row-major order.

    No shape or list of axes is as long as a splat that is held as one element.
    """
    if value is None or (attr := constant_attr(value)) is None:
        return None
    array = _few_elements(attr)
    if array is None or not (attr.type is value.type or array.dtype == dtype_of(element_of(value))):
        if expanded_size(attr) > MAX_EXPANDED_SPLAT:
            return None
        array = stored_array(value, attr)
    return tuple(array.ravel().tolist())
