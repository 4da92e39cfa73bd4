"""The specification's integer arithmetic, with the conditions under which it is defined."""

from typing import Any

import numpy as np
from xdsl.dialects.builtin import IntegerType
from xdsl.ir import Attribute, SSAValue

from edgeir.dialects.core import Array, Unsupported, dtype_of, element_of, is_float, storage_of
from edgeir.dialects.core.elements import is_unsigned


def holds_floats(value: SSAValue) -> bool:
    return is_float(element_of(value))


def integer_type(value: SSAValue | Attribute) -> IntegerType:
    """The type that the elements are stored as, for a kernel that takes only integers."""
    storage = storage_of(element_of(value))
    if not isinstance(storage, IntegerType) or not 1 < storage.bitwidth <= 64:
        raise Unsupported(f"it takes integers, not {storage}")
    return storage


def limits(type: IntegerType) -> tuple[int, int]:
    """The lowest and the highest number. A signless type is signed."""
    count = 1 << type.bitwidth
    return (0, count - 1) if is_unsigned(type) else (-count // 2, count // 2 - 1)


def require_within(x: Array, low: int, high: int, what: str) -> None:
    if x.size and not low <= x.min() <= x.max() <= high:
        outside = x.min() if x.min() < low else x.max()
        raise ValueError(
            f"{what} is {outside}, outside [{low}, {high}], which TOSA leaves undefined"
        )


def narrowed(x: Array, type: IntegerType, what: str = "a result") -> Array:
    """The numbers in a type that they must fit."""
    require_within(x := np.asarray(x), *limits(type), what)
    return x.astype(dtype_of(type))


def wrapped(x: Array, type: IntegerType) -> Array:
    """The low bits of the numbers."""
    x = np.asarray(x).astype(dtype := dtype_of(type))
    spare = 8 * dtype.itemsize - type.bitwidth
    return np.asarray(x << spare >> spare) if spare else x


def widened(x: Array) -> Array:
    """Integers in a type in which their sums do not overflow."""
    return x.astype(object if x.itemsize == 8 else np.int64)


def as_signed(x: Array, is_signed: bool = True) -> Array:
    """The same bits, read with or without a sign."""
    return x.view(f"{'i' if is_signed else 'u'}{x.itemsize}")


def as_working_floats(x: Array) -> Array:
    """Floats in a type that NumPy computes in: at least 32 bits."""
    return x if x.itemsize >= 4 else x.astype(np.float32)


def centered(x: Array, zero_point: Array, dtype: np.dtype[Any]) -> Array:
    """`x - zero_point`, in a type that holds it."""
    offset = zero_point.astype(x.dtype).item()
    return np.subtract(x, offset, dtype=dtype) if offset else x.astype(dtype, copy=False)


def apply_scale_32(x: Array, multiplier: Array, shift: Array, double_round: bool = False) -> Array:
    """`x * multiplier / 2 ** shift`, for `int64` arrays of 32-bit numbers. Ties go up."""
    half = _half(multiplier, shift)
    bound = np.minimum(half, 1 << 31)
    comes_near = x.size and max(~x.min(), x.max()) >= bound.min()
    if comes_near and (outside := (x < -bound) | (x >= bound)).any():
        value, bits = (np.broadcast_to(a, outside.shape)[outside][0] for a in (x, shift))
        raise ValueError(f"{value} is too large for a shift of {bits}, which TOSA leaves undefined")
    # This is where quantised models spend their time, so it works in place.
    scaled = np.asarray(x * multiplier)
    if double_round and (twice := shift > 31).any():
        nudge = twice.astype(np.int64) << 30
        half = half + nudge
        scaled -= (x >> 63) & (2 * nudge)
    scaled += half
    scaled >>= shift
    return scaled


def apply_scale_16(x: Array, multiplier: Array, shift: Array) -> Array:
    """The same for numbers of 48 bits, and a multiplier of 16."""
    require_within(x, -(1 << 47), (1 << 47) - 1, "an input")
    return np.asarray((x * multiplier + _half(multiplier, shift)) >> shift)


def _half(multiplier: Array, shift: Array) -> Array:
    require_within(multiplier, 0, (1 << 31) - 1, "a multiplier")
    require_within(shift, 2, 62, "a shift")
    return np.asarray(1 << (shift - 1))
