"""Elementwise ops of several operands. These have one rank, and sizes of 1 broadcast."""

from abc import ABC
from functools import reduce

import numpy as np
from xdsl.dialects.builtin import i1, i32
from xdsl.ir import SSAValue
from xdsl.irdl import operand_def, result_def, traits_def
from xdsl.traits import Commutative
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import (
    BOOL,
    TENSOR,
    AxisMap,
    Elementwise,
    Shape,
    constant_array,
    element_of,
    is_float,
    shape_of,
)
from edgeir.dialects.core.constraints import BOOLEANS
from edgeir.dialects.core.interfaces import SameOperandsRank, broadcast_axes, known_rank
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import Certainty, InferredElement
from edgeir.dialects.core.shapes import broadcast
from edgeir.dialects.tosa.constraints import NAN_MODE, SHIFT
from edgeir.dialects.tosa.ops.base import PureOp, common_rank, same_storage
from edgeir.dialects.tosa.profiles import (
    FLOATS,
    INTEGERS,
    Types,
    for_each,
)


def _broadcast(*values: SSAValue) -> Shape:
    common_rank(values)
    return reduce(broadcast, map(shape_of, values))


class BroadcastingOp(PureOp, ABC):
    traits = traits_def(SameOperandsRank())


class BinaryOp(BroadcastingOp, ABC):
    input1 = operand_def(TENSOR)
    input2 = operand_def(TENSOR)
    output = result_def(TENSOR)
    traits = traits_def(Elementwise())

    def infer_shape(self) -> Shape:
        same_storage(self, "input1", "input2")
        return _broadcast(self.input1, self.input2)


class LogicalOp(BinaryOp, ABC):
    input1 = operand_def(BOOLEANS)
    input2 = operand_def(BOOLEANS)
    traits = traits_def(Commutative(), Types("i1"))


class ComparisonOp(BinaryOp, ABC):
    traits = traits_def(Types(*for_each("T T -> i1", *FLOATS, "i32")))

    def infer_element(self) -> InferredElement:
        return InferredElement(i1)


@lazy_op_definition
class AddOp(BinaryOp):
    """input1 + input2. Integers must not overflow."""

    name = "tosa.add"

    traits = traits_def(Commutative(), Types(*FLOATS, "i32"))


@lazy_op_definition
class SubOp(BinaryOp):
    """input1 - input2. Integers must not overflow."""

    name = "tosa.sub"

    traits = traits_def(Types(*FLOATS, "i32"))


@lazy_op_definition
class MulOp(BroadcastingOp):
    """input1 * input2. Integers give i32, and those of 32 bits are shifted right, with rounding."""

    name = "tosa.mul"

    input1 = operand_def(TENSOR)
    input2 = operand_def(TENSOR)
    shift = operand_def(SHIFT)
    output = result_def(TENSOR)
    traits = traits_def(Commutative(), Types(*FLOATS, *for_each("T T -> i32", *INTEGERS)))

    def infer_shape(self) -> Shape:
        same_storage(self, "input1", "input2")
        return _broadcast(self.input1, self.input2)

    def infer_element(self) -> InferredElement:
        if not is_float(element := element_of(self.input1)):
            return InferredElement(i32, Certainty.USUAL)
        if (shift := constant_array(self.shift)) is not None and shift.any():
            raise VerifyException(f"needs 'shift' to be 0 for {element}, but it is {shift.item()}")
        return InferredElement(element)

    def verify_conformance(self) -> None:
        if element_of(self.input1) != i32 and np.any(constant_array(self.shift)):
            raise VerifyException("needs 'shift' to be 0 for narrow integers")

    def axis_map(self) -> AxisMap:
        rank = known_rank(self.input1)
        return AxisMap(broadcast_axes([rank, rank], rank, (0, 1)), is_permutable=True)


@lazy_op_definition
class IntDivOp(BinaryOp):
    """input1 / input2, rounded towards zero."""

    name = "tosa.intdiv"

    traits = traits_def(Types("i32"))


@lazy_op_definition
class PowOp(BinaryOp):
    """input1 ** input2, where input1 is not negative."""

    name = "tosa.pow"

    traits = traits_def(Types(*FLOATS))


@lazy_op_definition
class MaximumOp(BinaryOp):
    """The larger of two elements."""

    name = "tosa.maximum"

    nan_mode = NAN_MODE.implied("PROPAGATE")
    traits = traits_def(Commutative(), Types(*FLOATS, "i32"))


@lazy_op_definition
class MinimumOp(BinaryOp):
    """The smaller of two elements."""

    name = "tosa.minimum"

    nan_mode = NAN_MODE.implied("PROPAGATE")
    traits = traits_def(Commutative(), Types(*FLOATS, "i32"))


@lazy_op_definition
class ArithmeticRightShiftOp(BinaryOp):
    """input1 >> input2, keeping the sign. With `round`, to the nearest, and ties go up."""

    name = "tosa.arithmetic_right_shift"

    round = BOOL.default(False)
    traits = traits_def(Types(*INTEGERS))


@lazy_op_definition
class LogicalLeftShiftOp(BinaryOp):
    """input1 << input2. The bits that leave are lost."""

    name = "tosa.logical_left_shift"

    traits = traits_def(Types(*INTEGERS))


@lazy_op_definition
class LogicalRightShiftOp(BinaryOp):
    """input1 >> input2, filling with zeros."""

    name = "tosa.logical_right_shift"

    traits = traits_def(Types(*INTEGERS))


@lazy_op_definition
class BitwiseAndOp(BinaryOp):
    """input1 & input2"""

    name = "tosa.bitwise_and"

    traits = traits_def(Commutative(), Types(*INTEGERS))


@lazy_op_definition
class BitwiseOrOp(BinaryOp):
    """input1 | input2"""

    name = "tosa.bitwise_or"

    traits = traits_def(Commutative(), Types(*INTEGERS))


@lazy_op_definition
class BitwiseXorOp(BinaryOp):
    """input1 ^ input2"""

    name = "tosa.bitwise_xor"

    traits = traits_def(Commutative(), Types(*INTEGERS))


@lazy_op_definition
class LogicalAndOp(LogicalOp):
    """Whether both are true."""

    name = "tosa.logical_and"


@lazy_op_definition
class LogicalOrOp(LogicalOp):
    """Whether either is true."""

    name = "tosa.logical_or"


@lazy_op_definition
class LogicalXorOp(LogicalOp):
    """Whether just one is true."""

    name = "tosa.logical_xor"


@lazy_op_definition
class EqualOp(ComparisonOp):
    """input1 == input2"""

    name = "tosa.equal"

    traits = traits_def(Commutative())


@lazy_op_definition
class GreaterOp(ComparisonOp):
    """input1 > input2"""

    name = "tosa.greater"


@lazy_op_definition
class GreaterEqualOp(ComparisonOp):
    """input1 >= input2"""

    name = "tosa.greater_equal"


@lazy_op_definition
class SelectOp(BroadcastingOp):
    """input2 where input1 is true, and input3 elsewhere."""

    name = "tosa.select"

    input1 = operand_def(BOOLEANS)
    input2 = operand_def(TENSOR)
    input3 = operand_def(TENSOR)
    output = result_def(TENSOR)
    traits = traits_def(Elementwise(), Types(*for_each("i1 T T -> T", *FLOATS, *INTEGERS, "i1")))

    def infer_shape(self) -> Shape:
        same_storage(self, "input2", "input3")
        return _broadcast(*self.operands)

    def infer_element(self) -> InferredElement:
        return InferredElement(element_of(self.input2))
