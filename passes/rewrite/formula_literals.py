"""When a number or a list in a formula stands for a constant of the program."""

from collections.abc import Callable
from functools import cache, reduce
from typing import Any

import numpy as np
from xdsl.ir import Operation, SSAValue
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.constants import constant_array
from edgeir.dialects.core.elements import Array, QuantizedType
from edgeir.dialects.core.evaluation.real_values import to_real
from edgeir.dialects.core.interfaces import axis_map_of
from edgeir.dialects.core.shapes import broadcast, compatible, element_of, shape_of
from edgeir.passes.rewrite.formula import Literal

Reason = Callable[[Literal, SSAValue], str]
"""Words the difference, to follow "the operand"."""

_MAX_SHOWN = 8


def why_not_literal(literal: Literal, value: Any, user: Operation | None) -> Reason | None:
    """How an operand differs from the numbers in a formula; None if it does not."""
    if (array := _real_array(value)) is None:
        return unreadable
    wanted = literal.array
    if literal.is_index:
        is_alike = array.shape == wanted.shape or array.size == wanted.size == 1
        if is_alike and array.ravel().tolist() == wanted.ravel().tolist():
            return None
        return None if user and _names_same_axes(wanted, value, user) else _other_numbers
    if wanted.ndim and array.shape != wanted.shape:
        return _other_numbers
    if not _are_close(array, wanted):
        return _other_numbers
    return _widens if array.ndim > wanted.ndim and user and _does_widen(value, user) else None


def describe_literal(array: Array) -> str:
    return np.array2string(array, separator=", ", threshold=_MAX_SHOWN).replace("\n", "")


def _real_array(value: Any) -> Array | None:
    if (array := constant_array(value)) is None or array.dtype.kind in "Oc":
        return None
    if array.dtype.kind in "iu" and isinstance(element := element_of(value), QuantizedType):
        return to_real(array, element).astype(np.float32)
    return array


@cache
def _rounding(dtype: np.dtype[Any]) -> float:
    """The gap above 1, by less than which two ways to round one number differ."""
    if dtype.kind in "biu":
        return 0
    one = np.ones((), dtype)
    return float(np.nextafter(one, one + one)) - 1


def _are_close(array: Array, wanted: Array) -> bool:
    rounding = _rounding(array.dtype)
    if array.size == wanted.size == 1:
        a, b = array.item(), wanted.item()
        return bool(a == b or abs(a - b) < rounding * abs(b))
    if not rounding:
        return bool(array.size and (array == wanted).all())
    array = array.astype(np.float64)
    with np.errstate(invalid="ignore"):  # infinities
        is_close = abs(array - wanted) < rounding * abs(wanted.astype(np.float64))
    return bool(array.size and (is_close | (array == wanted)).all())


def _names_same_axes(wanted: Array, value: SSAValue, user: Operation) -> bool:
    """Axes may count from either end, and come in any order."""
    axes = axis_map_of(user)
    if axes is None or axes.axis_operand is None or not axes.is_permutable:
        return False
    named = {axis + len(axes.axes) * (axis < 0) for axis in wanted.ravel().tolist()}
    return user.operands[axes.axis_operand] is value and named == set(axes.worked_along)


def _does_widen(value: SSAValue, user: Operation) -> bool:
    """Whether the op broadcasts, and the constant may give its result a shape of its own."""
    others = [shape_of(other) for other in user.operands if other is not value]
    try:
        without = reduce(broadcast, others, shape_of(value) if not others else ())
        widened = broadcast(shape_of(value), without)
    except VerifyException:
        return False
    may_differ = without is None or widened != without
    return may_differ and compatible(widened, shape_of(user.results[0]))


def unreadable(literal: Literal, value: SSAValue) -> str:
    return f"is a constant that cannot be compared with {describe_literal(literal.array)}"


def _other_numbers(literal: Literal, value: SSAValue) -> str:
    array = _real_array(value)
    assert array is not None
    return f"is {describe_literal(array)}, not {describe_literal(literal.array)}"


def _widens(literal: Literal, value: SSAValue) -> str:
    return "is a constant that may widen the other operand"
