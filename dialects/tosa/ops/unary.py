"""Elementwise ops of one tensor, and activations."""

from abc import ABC
from typing import Any

from xdsl.dialects.builtin import AnyFloat, FloatAttr, IntegerAttr, IntegerType, f64, i16, i32, i64
from xdsl.ir import Attribute
from xdsl.irdl import operand_def, result_def, traits_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import (
    TENSOR,
    AxisMap,
    Elementwise,
    Shape,
    dtype_of,
    element_of,
    shape_of,
    storage_of,
)
from edgeir.dialects.core.constraints import BOOLEANS
from edgeir.dialects.core.evaluation.real_values import stored_range
from edgeir.dialects.core.interfaces import axes_in_order, known_rank
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import Certainty, InferredElement
from edgeir.dialects.core.shapes import with_rank
from edgeir.dialects.tosa.constraints import NAN_MODE, NUMBER, TABLE, scalar_like
from edgeir.dialects.tosa.ops.base import PureOp, same_storage, signless, verify_zero_points
from edgeir.dialects.tosa.profiles import (
    FLOATS,
    INTEGERS,
    STORABLE,
    Types,
)


class UnaryOp(PureOp, ABC):
    input1 = operand_def(TENSOR)
    output = result_def(TENSOR)
    traits = traits_def(Elementwise())


class ActivationOp(PureOp, ABC):
    input = operand_def(TENSOR)
    output = result_def(TENSOR)
    traits = traits_def(Elementwise())


class ParameterizedOp(PureOp, ABC):
    """A function of each element of the first operand. The others are its parameters."""

    def infer_shape(self) -> Shape:
        return shape_of(self.operands[0])

    def axis_map(self) -> AxisMap | None:
        return AxisMap(axes_in_order(known_rank(self.operands[0])), is_permutable=True)


@lazy_op_definition
class AbsOp(UnaryOp):
    """|x|"""

    name = "tosa.abs"

    traits = traits_def(Types(*FLOATS, "i32"))


@lazy_op_definition
class BitwiseNotOp(UnaryOp):
    """~x"""

    name = "tosa.bitwise_not"

    traits = traits_def(Types(*INTEGERS))


@lazy_op_definition
class CeilOp(UnaryOp):
    """The nearest whole number that is not below x."""

    name = "tosa.ceil"

    traits = traits_def(Types(*FLOATS))


@lazy_op_definition
class ClzOp(UnaryOp):
    """The number of leading zero bits."""

    name = "tosa.clz"

    traits = traits_def(Types("i32"))


@lazy_op_definition
class CosOp(UnaryOp):
    """cos(x)"""

    name = "tosa.cos"

    traits = traits_def(Types(*FLOATS))


@lazy_op_definition
class ExpOp(UnaryOp):
    """e ** x"""

    name = "tosa.exp"

    traits = traits_def(Types(*FLOATS))


@lazy_op_definition
class FloorOp(UnaryOp):
    """The nearest whole number that is not above x."""

    name = "tosa.floor"

    traits = traits_def(Types(*FLOATS))


@lazy_op_definition
class IdentityOp(UnaryOp):
    """x"""

    name = "tosa.identity"

    traits = traits_def(Types(*STORABLE))


@lazy_op_definition
class LogOp(UnaryOp):
    """The natural logarithm."""

    name = "tosa.log"

    traits = traits_def(Types(*FLOATS))


@lazy_op_definition
class LogicalNotOp(UnaryOp):
    """Whether x is false."""

    name = "tosa.logical_not"

    input1 = operand_def(BOOLEANS)
    traits = traits_def(Types("i1"))


@lazy_op_definition
class ReciprocalOp(UnaryOp):
    """1 / x"""

    name = "tosa.reciprocal"

    traits = traits_def(Types(*FLOATS))


@lazy_op_definition
class RsqrtOp(UnaryOp):
    """1 / sqrt(x)"""

    name = "tosa.rsqrt"

    traits = traits_def(Types(*FLOATS))


@lazy_op_definition
class SinOp(UnaryOp):
    """sin(x)"""

    name = "tosa.sin"

    traits = traits_def(Types(*FLOATS))


@lazy_op_definition
class ErfOp(ActivationOp):
    """The error function."""

    name = "tosa.erf"

    traits = traits_def(Types(*FLOATS))


@lazy_op_definition
class SigmoidOp(ActivationOp):
    """1 / (1 + e ** -x)"""

    name = "tosa.sigmoid"

    traits = traits_def(Types(*FLOATS))


@lazy_op_definition
class TanhOp(ActivationOp):
    """tanh(x)"""

    name = "tosa.tanh"

    traits = traits_def(Types(*FLOATS))


def _in_type(bound: IntegerAttr[Any] | FloatAttr[Any], element: Attribute | None) -> Attribute:
    """A bound beyond the range of an integer type is as good as the end of that range."""
    if isinstance(element, AnyFloat):
        return FloatAttr(float(bound.value.data), element)
    if isinstance(element, IntegerType):
        low, high = stored_range(element)
        if (within := min(max(bound.value.data, low), high)) % 1 == 0:
            return IntegerAttr(int(within), element)
    return bound


@lazy_op_definition
class ClampOp(ActivationOp):
    """x, but at least `min_val` and at most `max_val`."""

    name = "tosa.clamp"

    max_val = NUMBER.required()
    min_val = NUMBER.required()
    nan_mode = NAN_MODE.implied("PROPAGATE")
    traits = traits_def(Types(*FLOATS, "i8", "i16"))

    def __post_init__(self) -> None:
        super().__post_init__()  # type: ignore[no-untyped-call]
        element = storage_of(element_of(self.operands[0])) if self.operands else None
        for name in ("min_val", "max_val"):
            bound = self.properties.get(name)
            if isinstance(bound, IntegerAttr | FloatAttr) and bound.type in (i64, f64):
                self.properties[name] = _in_type(bound, element)

    @property
    def bounds(self) -> tuple[float, float]:
        """`min_val` and `max_val`, as the input's type reads their bits."""
        low, high = self.option("min_val"), self.option("max_val")
        if (dtype := dtype_of(element_of(self.input))).kind == "u":
            return low % 256**dtype.itemsize, high % 256**dtype.itemsize
        return low, high

    def verify_(self) -> None:
        super().verify_()
        element = storage_of(element_of(self.input))
        for name in ("min_val", "max_val"):
            if signless(type := getattr(self, name).type) != signless(element):
                raise VerifyException(f"needs '{name}' of type {element}, but it has type {type}")
        low, high = self.bounds
        if not low <= high:
            raise VerifyException(f"needs 'min_val' <= 'max_val', but they are {low} and {high}")


@lazy_op_definition
class NegateOp(ParameterizedOp):
    """output_zp - (x - input1_zp). Integers saturate."""

    name = "tosa.negate"

    input1 = operand_def(TENSOR)
    input1_zp = operand_def(scalar_like("input1"))
    output_zp = operand_def(scalar_like("input1"))
    output = result_def(TENSOR)
    traits = traits_def(Types(*FLOATS, *INTEGERS))

    def verify_(self) -> None:
        super().verify_()
        verify_zero_points(self, "input1_zp", "output_zp")


@lazy_op_definition
class TableOp(ParameterizedOp):
    """An i8 looks up one of 256 entries. An i16 interpolates 513, to an i32 with 7 more bits."""

    name = "tosa.table"

    input1 = operand_def(TENSOR)
    table = operand_def(TABLE)
    output = result_def(TENSOR)
    traits = traits_def(Types("i8", "i16 -> i32"))

    def infer_element(self) -> InferredElement:
        with_rank(self.table, 1, "table")
        element = element_of(self.table)
        return InferredElement(i32 if storage_of(element) == i16 else element, Certainty.USUAL)

    def verify_conformance(self) -> None:
        same_storage(self, "table", "input1")
        size = 513 if element_of(self.input1) == i16 else 256
        if shape_of(self.table) != (size,):
            raise VerifyException(f"needs 'table' of length {size}")
