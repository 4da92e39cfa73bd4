"""Elementwise ops of one tensor, and activations."""

from abc import ABC

from xdsl.dialects.builtin import i16, i32
from xdsl.irdl import irdl_op_definition, operand_def, result_def, traits_def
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
from edgeir.dialects.core.interfaces import axes_in_order, known_rank
from edgeir.dialects.core.ops import Certainty, InferredElement
from edgeir.dialects.core.shapes import with_rank
from edgeir.dialects.tosa.constraints import NAN_MODE, NUMBER, scalar_like
from edgeir.dialects.tosa.ops.base import PureOp, signless, verify_zero_points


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


@irdl_op_definition
class AbsOp(UnaryOp):
    """|x|"""

    name = "tosa.abs"


@irdl_op_definition
class BitwiseNotOp(UnaryOp):
    """~x"""

    name = "tosa.bitwise_not"


@irdl_op_definition
class CeilOp(UnaryOp):
    """The nearest whole number that is not below x."""

    name = "tosa.ceil"


@irdl_op_definition
class ClzOp(UnaryOp):
    """The number of leading zero bits."""

    name = "tosa.clz"


@irdl_op_definition
class CosOp(UnaryOp):
    """cos(x)"""

    name = "tosa.cos"


@irdl_op_definition
class ExpOp(UnaryOp):
    """e ** x"""

    name = "tosa.exp"


@irdl_op_definition
class FloorOp(UnaryOp):
    """The nearest whole number that is not above x."""

    name = "tosa.floor"


@irdl_op_definition
class IdentityOp(UnaryOp):
    """x"""

    name = "tosa.identity"


@irdl_op_definition
class LogOp(UnaryOp):
    """The natural logarithm."""

    name = "tosa.log"


@irdl_op_definition
class LogicalNotOp(UnaryOp):
    """Whether x is false."""

    name = "tosa.logical_not"

    input1 = operand_def(BOOLEANS)


@irdl_op_definition
class ReciprocalOp(UnaryOp):
    """1 / x"""

    name = "tosa.reciprocal"


@irdl_op_definition
class RsqrtOp(UnaryOp):
    """1 / sqrt(x)"""

    name = "tosa.rsqrt"


@irdl_op_definition
class SinOp(UnaryOp):
    """sin(x)"""

    name = "tosa.sin"


@irdl_op_definition
class ErfOp(ActivationOp):
    """The error function."""

    name = "tosa.erf"


@irdl_op_definition
class SigmoidOp(ActivationOp):
    """1 / (1 + e ** -x)"""

    name = "tosa.sigmoid"


@irdl_op_definition
class TanhOp(ActivationOp):
    """tanh(x)"""

    name = "tosa.tanh"


@irdl_op_definition
class ClampOp(ActivationOp):
    """x, but at least `min_val` and at most `max_val`."""

    name = "tosa.clamp"

    max_val = NUMBER.required()
    min_val = NUMBER.required()
    nan_mode = NAN_MODE.implied("PROPAGATE")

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


@irdl_op_definition
class NegateOp(ParameterizedOp):
    """output_zp - (x - input1_zp). Integers saturate."""

    name = "tosa.negate"

    input1 = operand_def(TENSOR)
    input1_zp = operand_def(scalar_like("input1"))
    output_zp = operand_def(scalar_like("input1"))
    output = result_def(TENSOR)

    def verify_(self) -> None:
        super().verify_()
        verify_zero_points(self, "input1_zp", "output_zp")


@irdl_op_definition
class TableOp(ParameterizedOp):
    """An i8 looks up one of 256 entries. An i16 interpolates 513, to an i32 with 7 more bits."""

    name = "tosa.table"

    input1 = operand_def(TENSOR)
    table = operand_def(TENSOR)
    output = result_def(TENSOR)

    def infer_element(self) -> InferredElement:
        with_rank(self.table, 1, "table")
        element = element_of(self.table)
        return InferredElement(i32 if storage_of(element) == i16 else element, Certainty.USUAL)
