"""A composite's attributes: a flexbuffer map in a file, a dictionary in text."""

import struct
from collections.abc import Mapping, Sized
from typing import Any

import numpy as np
from xdsl.dialects import builtin
from xdsl.ir import Attribute

from edgeir.dialects.core import BOOL, I64, STRING
from edgeir.dialects.core.limits import MAX_MODEL_NESTING, MAX_SHARING
from edgeir.dialects.tfl.flatbuffer.container import Bytes
from edgeir.dialects.tfl.flatbuffer.keys import Attributes
from edgeir.dialects.tfl.flatbuffer.refusal import Refusal
from edgeir.dialects.tfl.ops.opaque import BYTES


def decode_attributes(data: Bytes) -> Attributes:
    """The entries of a flexbuffer map; none if the bytes are something else."""
    try:
        attr = _attribute(_load(bytes(data)))
    except Exception:  # The library does not verify, and so fails in many ways.
        return {}
    return dict(attr.data) if isinstance(attr, builtin.DictionaryAttr) else {}


def load_flexbuffer(data: Bytes) -> dict[str, Any]:
    """A flexbuffer map as plain values; empty if the bytes are something else."""
    try:
        return dict(_load(bytes(data)))
    except Exception:  # The library does not verify, and so fails in many ways.
        return {}


def encode_attributes(entries: Mapping[str, Attribute]) -> bytes:
    from flatbuffers import flexbuffers  # most models have no composite

    try:
        return bytes(flexbuffers.Dumps(_value(builtin.DictionaryAttr(entries))))
    except (ValueError, OverflowError, struct.error) as fault:
        raise Refusal(f"its attributes do not fit in a flexbuffer: {fault}") from None


def _load(data: bytes) -> Any:
    """Read a flexbuffer. `flexbuffers.Loads` would unpack a part anew for each offset to it."""
    from flatbuffers import flexbuffers

    budget = MAX_SHARING * len(data)

    def spend(size: int) -> None:
        nonlocal budget
        if (budget := budget - size) < 0:
            raise ValueError("its parts repeat too often")

    def load(ref: Any, depth: int) -> Any:
        spend(1)
        if depth > MAX_MODEL_NESTING:
            raise ValueError("it is nested too deeply")
        if ref.IsMap:
            pairs = zip(ref.AsMap.Keys, ref.AsVector, strict=True)
            return {load(key, depth): load(item, depth + 1) for key, item in pairs}
        if ref.IsVector:
            return [load(item, depth + 1) for item in ref.AsVector]
        if ref.IsTypedVector:
            return [load(item, depth + 1) for item in ref.AsTypedVector]
        value = ref.Value
        spend(len(value) if isinstance(value, Sized) else 0)
        return value

    return load(flexbuffers.GetRoot(data), 0)


def _attribute(value: Any) -> Attribute:
    match value:
        case bool():
            return BOOL.encode(value)
        case int():
            return I64.encode(value)
        case float():
            with np.errstate(over="ignore"):
                is_single = float(np.float32(value)) == value
                return builtin.FloatAttr(value, builtin.f32 if is_single else builtin.f64)
        case str():
            return STRING.encode(value)
        case bytes() | bytearray():
            return BYTES.encode(value)
        case list():
            return builtin.ArrayAttr(map(_attribute, value))
        case dict() if all(value):  # MLIR has no empty keys
            return builtin.DictionaryAttr({key: _attribute(item) for key, item in value.items()})
    return builtin.UnitAttr()


def _value(attr: Attribute) -> Any:
    if isinstance(attr, builtin.DictionaryAttr):
        return {key: _value(attr.data[key]) for key in sorted(attr.data)}
    if isinstance(attr, builtin.ArrayAttr):
        return [_value(item) for item in attr]
    for constr in (BOOL, STRING, BYTES):
        if constr.accepts(attr):
            return constr.decode(attr)
    if isinstance(attr, (builtin.IntegerAttr, builtin.FloatAttr)):
        return attr.value.data
    if isinstance(attr, builtin.UnitAttr):
        return None
    raise Refusal(f"a composite's attributes cannot hold {attr}")
