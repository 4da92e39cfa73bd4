"""From the stored numbers of quantised tensors to integers that TOSA computes with, and back.

TOSA's layers take only signed numbers, so an unsigned byte is moved down by 128 on the way in, with
its zero point, and up again on the way out.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from xdsl.dialects.builtin import i8, i32
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl, tosa
from edgeir.dialects.core import QuantizedType, Unsupported, constant_array, element_of
from edgeir.dialects.core.elements import dtype_of_value
from edgeir.dialects.core.evaluation import Evaluator, Execute
from edgeir.dialects.tfl.kernels.common import activation_bounds
from edgeir.dialects.tfl.kernels.encoding import Encoding
from edgeir.passes import constant, decline, pattern, producer, require
from edgeir.passes.rewrite.matching import in_place_of, only_if
from edgeir.passes.tfl.to_tosa.build import cast, clamped, const, widened
from edgeir.passes.tfl.to_tosa.type_conversion import converted, converted_element, is_unsigned

_UNIT_POINT = 30
"""A `rescale` with the multiplier 2 ** 30 and this shift changes no value."""


@contextmanager
def declining_unsupported() -> Iterator[None]:
    """What LiteRT computes for an op is known only where our kernel covers it."""
    try:
        with np.errstate(all="ignore"):
            yield
    except Unsupported as reason:
        decline(f"it has no kernel to be equal to: {reason}")


def kernel_of(op: Operation) -> Execute:
    with declining_unsupported():
        return Evaluator().configure(op)


def only_if_quantized(value: SSAValue) -> None:
    """Leave an op on plain tensors to the patterns for those."""
    only_if(isinstance(element_of(value), QuantizedType), "it is not quantised")


def encoding_of(value: SSAValue, widest: int = 16) -> Encoding:
    with declining_unsupported():
        encoding = Encoding.of(value, widest)
    signed_zero(value, encoding.zero_point)
    return encoding


def sign_offset(value: SSAValue) -> int:
    """By how much `signed` moves the stored numbers down."""
    if not is_unsigned(value):
        return 0
    require(dtype_of_value(value) == np.uint8, "of unsigned integers, TOSA computes only on bytes")
    return 128


def signed_zero(value: SSAValue, zero_point: int) -> int:
    """A zero point of the value, moved as `signed` moves its numbers."""
    limits = np.iinfo(dtype_of_value(value))
    require(limits.min <= zero_point <= limits.max, "a zero point lies outside its storage type")
    return zero_point - sign_offset(value)


def signed(value: SSAValue) -> SSAValue:
    """The stored numbers of a `tfl` value, as signed ones."""
    if not (offset := sign_offset(value)):
        return converted(value)
    if (array := constant_array(value)) is not None:
        return const(array.astype(np.int16) - offset, i8)
    return tosa.bitwise_xor(converted(value), -offset)


def finished(x: SSAValue, op: Operation) -> SSAValue:
    """The op's result from its signed stored numbers: after its activation, and with its sign."""
    offset = sign_offset(op.results[0])
    if isinstance(op, tfl.HasActivation):
        with declining_unsupported():
            low, high = activation_bounds(op)
        x = clamped(x, low - offset, high - offset)
    return tosa.bitwise_xor(x, -offset) if offset else x


@pattern
def cancel_sign_flips(op: tosa.BitwiseXorOp) -> SSAValue:
    """(x ^ a) ^ a  =>  x, as between two layers on unsigned bytes"""
    inner = producer(op.input1, tosa.BitwiseXorOp)
    require(np.array_equal(constant(inner.input2), constant(op.input2)), "the masks differ")
    return in_place_of(op, inner.input1)


def steps_of(value: SSAValue, shift: int = 0) -> SSAValue:
    """(stored - zero point) << shift, in i32. The shift is at most 20 for 8 bits, and 15 for 16."""
    encoding = encoding_of(value)
    if (array := constant_array(value)) is not None:
        return const(encoding.steps(array) << shift, i32)
    if encoding.dtype == np.int8 and (encoding.zero_point or shift):
        factor = 1 << _UNIT_POINT, _UNIT_POINT - shift
        return tosa.rescale(converted(value), *factor, encoding.zero_point, result_type=i32)
    x = offset_by(widened(value), -encoding.zero_point)
    return tosa.logical_left_shift(x, shift) if shift else x


def extent_of(value: SSAValue) -> int:
    """The greatest magnitude of a value's steps."""
    encoding = encoding_of(value, widest=32)
    limits = np.iinfo(encoding.dtype)
    return int(max(limits.max - encoding.zero_point, encoding.zero_point - limits.min))


def offset_by(x: SSAValue, number: int) -> SSAValue:
    return tosa.add(x, number) if number else x


def stored(steps: SSAValue, op: Operation, zero_point: int | None = None) -> SSAValue:
    """The op's result from any number of steps, saturated and after its activation."""
    result = op.results[0]
    encoding = encoding_of(result, widest=32)
    zero_point = encoding.zero_point if zero_point is None else zero_point
    limits = np.iinfo(encoding.dtype)
    low, high = (
        activation_bounds(op) if isinstance(op, tfl.HasActivation) else (limits.min, limits.max)
    )
    steps = clamped(steps, low - zero_point, high - zero_point)
    return cast(offset_by(steps, zero_point), converted_element(result))
