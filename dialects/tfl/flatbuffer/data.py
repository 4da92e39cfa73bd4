"""Element types, and how a buffer stores a constant of each."""

import math
from itertools import accumulate, pairwise
from typing import Any

import numpy as np
from xdsl.dialects import builtin
from xdsl.dialects.builtin import (
    ArrayAttr,
    BytesAttr,
    ComplexType,
    DenseIntOrFPElementsAttr,
    IntegerType,
    Signedness,
    TensorType,
)
from xdsl.ir import Attribute

from edgeir.dialects.core import Array, element_of, storage_of
from edgeir.dialects.core.constants import (
    AnyElementsAttr,
    PackedElementsAttr,
    StringElementsAttr,
    elements_type,
)
from edgeir.dialects.core.elements import StringType, is_packed, is_unsigned, stored_bits
from edgeir.dialects.core.xdsl_compat import unchecked
from edgeir.dialects.tfl.flatbuffer.container import Bytes
from edgeir.dialects.tfl.flatbuffer.keys import bytes_attr, elements_of
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.tf_type import HandleType, ResourceType, VariantType

ELEMENTS: dict[str, Attribute] = {
    "BOOL": builtin.i1,
    **{f"INT{bits}": IntegerType(bits) for bits in (2, 4, 8, 16, 32, 64)},
    **{f"UINT{bits}": IntegerType(bits, Signedness.UNSIGNED) for bits in (4, 8, 16, 32, 64)},
    "FLOAT8_E4M3FN": builtin.f8E4M3FN,
    "FLOAT8_E5M2": builtin.f8E5M2,
    "BFLOAT16": builtin.bf16,
    "FLOAT16": builtin.f16,
    "FLOAT32": builtin.f32,
    "FLOAT64": builtin.f64,
    "COMPLEX64": ComplexType(builtin.f32),
    "COMPLEX128": ComplexType(builtin.f64),
    "STRING": StringType(),
    "RESOURCE": ResourceType(),
    "VARIANT": VariantType(),
}
"""The element types, by their names in the schema's `TensorType`."""
_NAMES = {element: name for name, element in ELEMENTS.items()}


def element_named(name: str) -> Attribute:
    if name not in ELEMENTS:
        raise Refusal(f"the element type {name} is not supported")
    return ELEMENTS[name]


def element_name(element: Attribute) -> str:
    storage = storage_of(element)
    if isinstance(storage, HandleType):
        storage = type(storage)()
    elif isinstance(storage, IntegerType) and not is_unsigned(storage):
        storage = ELEMENTS.get(f"INT{storage.bitwidth}", storage)
    if (name := _NAMES.get(storage)) is None:
        raise Refusal(f"the format has no element type {storage}")
    return name


def decode_data(data: Bytes, type: TensorType[Any]) -> tuple[AnyElementsAttr, bool]:
    """The constant in a buffer, and whether `encode_data` gives the same bytes back."""
    element, count = type.element_type, math.prod(type.get_shape())
    attr: AnyElementsAttr
    if isinstance(element, StringType):
        attr = StringElementsAttr(type, ArrayAttr(map(BytesAttr, _split_strings(data, count))))
        return attr, encode_data(attr) == data
    size = -(-count * stored_bits(element) // 8)
    if len(data) < size:
        raise Refusal(f"its buffer has {len(data)} bytes, but {type} takes {size}")
    is_exact = len(data) == size
    stored = bytes_attr(data if is_exact else data[:size])
    if is_packed(element):
        attr = PackedElementsAttr(type, stored)
        spare = -count * stored_bits(element) % 8
        return attr, is_exact and not (spare and data[-1] >> 8 - spare)
    if element == builtin.i1:
        # xDSL stores `true` as 0xFF.
        truth = (np.frombuffer(stored.data, np.uint8) != 0) * np.uint8(0xFF)
        attr = DenseIntOrFPElementsAttr(type, BytesAttr(truth.tobytes()))
        return attr, encode_data(attr) == data
    return unchecked(DenseIntOrFPElementsAttr, type=type, data=stored), is_exact


def encode_data(attr: AnyElementsAttr) -> Bytes:
    """The buffer for a constant; if possible, the very bytes that the attribute holds."""
    element = element_of(elements_type(attr))
    if isinstance(attr, PackedElementsAttr):
        return attr.data.data
    if is_packed(element):
        return _pack(elements_of(attr).ravel(), stored_bits(element))
    if isinstance(element, StringType):
        return _join_strings(elements_of(attr).ravel().tolist())
    if isinstance(attr, DenseIntOrFPElementsAttr) and element != builtin.i1:
        return attr.data.data
    return elements_of(attr).tobytes()


def _pack(values: Array, bits: int) -> bytes:
    fields = np.pad(values.view(np.uint8) & (1 << bits) - 1, (0, -len(values) % (8 // bits)))
    shifted = fields.reshape(-1, 8 // bits) << np.arange(0, 8, bits, dtype=np.uint8)
    packed: Array = np.bitwise_or.reduce(shifted, axis=1)
    return packed.tobytes()


def _join_strings(strings: list[bytes]) -> bytes:
    """The count, the offset of each string and of the end, and then the strings."""
    offsets = list(accumulate(map(len, strings), initial=4 * (len(strings) + 2)))
    if offsets[-1] >= 2**31:
        raise Refusal("a tensor of strings cannot exceed 2 GiB")
    return b"".join([np.array([len(strings), *offsets], "<i4").tobytes(), *strings])


def _split_strings(data: Bytes, count: int) -> list[bytes]:
    if len(data) >= 4 * (count + 2):
        stated, *offsets = np.frombuffer(data, "<u4", count + 2).tolist()
        if stated == count and offsets == sorted(offsets) and offsets[-1] <= len(data):
            return [bytes(data[start:end]) for start, end in pairwise(offsets)]
    raise Refusal(f"its buffer does not hold {count} strings")
