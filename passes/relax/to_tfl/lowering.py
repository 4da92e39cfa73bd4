"""What the patterns that lower `relax` to `tfl` share: types, and the element types of kernels."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import numpy as np
from xdsl.dialects import builtin
from xdsl.ir import Attribute, Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import constant_array, dtype_of, element_of, is_float, shape_of
from edgeir.dialects.core.shapes import normalize_axis, tensor_type, unwrapped
from edgeir.dialects.core.staging import stage
from edgeir.dialects.relax.dtypes import ELEMENTS
from edgeir.dialects.relax.struct_info import ShapeStructInfo, TupleStructInfo
from edgeir.dialects.tfl.targets.litert import LITERT, is_portable
from edgeir.passes import dims, pattern, producer, require
from edgeir.passes.rewrite.pattern import Pattern

Elements = tuple[Attribute, ...]
_PLAIN = (builtin.f32, builtin.i32, builtin.i64, builtin.i1, builtin.i8, ELEMENTS["uint8"])
"""The element types that the lowering computes in. It widens the others."""


def elements_for(operators: str) -> Elements:
    """The element types that LiteRT takes for each of these operators, without quantisation."""
    return tuple(element for element in _PLAIN if is_portable(operators, element))


FLOATS = elements_for("conv_2d exp logistic softmax")
NARROW_NUMBERS = elements_for("div floor_div pow")
NUMBERS = elements_for("add sub mul less sum")
MOVABLE = elements_for("concatenation gather select_v2 strided_slice tile")


def converted(type: Attribute) -> Attribute:
    """Symbols become `?` and devices go. A shape is a vector of i32, and a prim value a scalar."""
    match type:
        case ShapeStructInfo():
            return tensor_type(builtin.i32, [type.info.rank])
        case TupleStructInfo():
            return builtin.TupleType.new([builtin.ArrayAttr(map(converted, type.fields))])
    return unwrapped(type)


def lowering(rewrite: Callable[[Any], SSAValue | Sequence[SSAValue]]) -> Pattern:
    """A pattern whose result is cast to the op's type where need be. A list stands for a tuple."""

    @wraps(rewrite)
    def lower(op: Operation) -> SSAValue:
        for value in *op.operands, *op.results:
            require(not isinstance(element_of(value), builtin.NoneType), "a dtype is unknown")
            rank, kernel = len(shape_of(value) or ()), LITERT.kernel("add")
            require(kernel.takes_rank(rank), f"TFLite computes on at most {kernel.max_rank} axes")
        lowered, type = rewrite(op), converted(op.results[0].type)
        if isinstance(type, builtin.TupleType):
            return packed(fields_of(lowered) if isinstance(lowered, SSAValue) else lowered, type)
        value = lowered if isinstance(lowered, SSAValue) else lowered[0]
        can_adopt = value.owner.parent is None and constant_array(value) is None
        return (
            value if can_adopt and element_of(value) == element_of(type) else as_type(value, type)
        )

    return pattern(lower)


def packed(fields: Sequence[SSAValue], type: Attribute) -> SSAValue:
    """TFLite has no tuples. This cast holds the fields until all their users are lowered."""
    holder: Operation = stage(builtin.UnrealizedConversionCastOp.get(fields, [type]))
    return holder.results[0]


def fields_of(value: SSAValue) -> Sequence[SSAValue]:
    holder, type = producer(value, builtin.UnrealizedConversionCastOp), value.type
    is_lowered = not any(isinstance(each, TupleStructInfo) for each in holder.operand_types)
    require(is_lowered and isinstance(type, builtin.TupleType), "its tuple was not lowered")
    return holder.inputs


def as_type(x: SSAValue, type: Attribute) -> SSAValue:
    return x if x.type == type else tfl.cast(x, result_type=type)


def cast(x: SSAValue, element: Attribute) -> SSAValue:
    return x if element_of(x) == element else tfl.cast(x, result_type=element)


def widened(x: SSAValue, elements: Elements) -> SSAValue:
    """The tensor in one of these element types. A type of under 32 bits goes to i32 or f32."""
    if (element := element_of(x)) in elements:
        return x
    wide = builtin.f32 if is_float(element) else builtin.i32
    names = " or ".join(map(str, elements))
    fits = dtype_of(element).itemsize < 4 and wide in elements
    require(fits, f"TFLite computes this on {names}, not on {element}")
    return cast(x, wide)


def scalar(number: float, like: SSAValue) -> SSAValue:
    return tfl.const(np.asarray(number).astype(dtype_of(element_of(like))))


def axis_of(x: SSAValue, axis: int) -> int:
    return normalize_axis(axis, len(dims(x)))
