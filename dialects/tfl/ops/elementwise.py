"""Arithmetic on each element of one tensor, or of several."""

from abc import ABC

from xdsl.irdl import traits_def, var_operand_def
from xdsl.traits import Commutative

from edgeir.dialects.core import BOOL, TENSOR, Elementwise, Shape
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import InferredElement
from edgeir.dialects.tfl.ops.base import HasActivation
from edgeir.dialects.tfl.ops.binary import BinaryOp, ShortSyntaxOp
from edgeir.dialects.tfl.ops.rules import SingleResultOp, UnaryOp, common_shape, copied_from_all


@lazy_op_definition
class AddOp(ShortSyntaxOp, HasActivation):
    """lhs + rhs"""

    name = "tfl.add"

    pot_scale_int16 = BOOL.implied(True)
    traits = traits_def(Commutative())


@lazy_op_definition
class SubOp(ShortSyntaxOp, HasActivation):
    """lhs - rhs"""

    name = "tfl.sub"

    pot_scale_int16 = BOOL.implied(True)


@lazy_op_definition
class MulOp(ShortSyntaxOp, HasActivation):
    """lhs * rhs"""

    name = "tfl.mul"

    traits = traits_def(Commutative())


@lazy_op_definition
class DivOp(ShortSyntaxOp, HasActivation):
    """lhs / rhs; integers round towards zero."""

    name = "tfl.div"


@lazy_op_definition
class FloorDivOp(ShortSyntaxOp):
    """lhs / rhs, rounded down."""

    name = "tfl.floor_div"


@lazy_op_definition
class FloorModOp(BinaryOp):
    """The remainder of `floor_div`, which has the sign of rhs."""

    name = "tfl.floor_mod"


@lazy_op_definition
class PowOp(ShortSyntaxOp):
    """lhs to the power of rhs."""

    name = "tfl.pow"


@lazy_op_definition
class SquaredDifferenceOp(ShortSyntaxOp):
    """(lhs - rhs) squared."""

    name = "tfl.squared_difference"

    traits = traits_def(Commutative())


@lazy_op_definition
class Atan2Op(BinaryOp):
    """The angle of the point whose y is lhs and whose x is rhs."""

    name = "tfl.atan2"

    # Google's verifier lets the operands broadcast, but LiteRT's kernel does not.
    traits = traits_def(Elementwise(broadcasts=()))


@lazy_op_definition
class BitwiseXorOp(BinaryOp):
    """lhs ^ rhs"""

    name = "tfl.bitwise_xor"

    traits = traits_def(Commutative())


@lazy_op_definition
class RightShiftOp(BinaryOp):
    """lhs >> rhs; signed integers keep their sign."""

    name = "tfl.right_shift"


class ExtremumOp(BinaryOp, ABC):
    """An op that picks one of each pair of elements."""

    traits = traits_def(Commutative())

    def infer_element(self) -> InferredElement:
        return copied_from_all(self.operands, "'lhs' and 'rhs'")


@lazy_op_definition
class MaximumOp(ExtremumOp):
    """The larger of lhs and rhs."""

    name = "tfl.maximum"


@lazy_op_definition
class MinimumOp(ExtremumOp):
    """The smaller of lhs and rhs."""

    name = "tfl.minimum"


@lazy_op_definition
class AddNOp(SingleResultOp):
    """The sum of tensors of one shape."""

    name = "tfl.add_n"

    inputs = var_operand_def(TENSOR)
    traits = traits_def(Commutative(), Elementwise(broadcasts=()))

    def infer_shape(self) -> Shape:
        return common_shape(self.inputs, "inputs")


@lazy_op_definition
class AbsOp(UnaryOp):
    """The absolute value."""

    name = "tfl.abs"


@lazy_op_definition
class NegOp(UnaryOp):
    """The negative."""

    name = "tfl.neg"


@lazy_op_definition
class SignOp(UnaryOp):
    """-1, 0 or 1, by the sign."""

    name = "tfl.sign"


@lazy_op_definition
class CeilOp(UnaryOp):
    """Rounds up."""

    name = "tfl.ceil"


@lazy_op_definition
class FloorOp(UnaryOp):
    """Rounds down."""

    name = "tfl.floor"


@lazy_op_definition
class RoundOp(UnaryOp):
    """Rounds to the nearest whole number, ties to even."""

    name = "tfl.round"


@lazy_op_definition
class SquareOp(UnaryOp):
    """The square."""

    name = "tfl.square"


@lazy_op_definition
class SqrtOp(UnaryOp):
    """The square root."""

    name = "tfl.sqrt"


@lazy_op_definition
class RsqrtOp(UnaryOp):
    """1 / sqrt(input)"""

    name = "tfl.rsqrt"


@lazy_op_definition
class ExpOp(UnaryOp):
    """e to the power of the input."""

    name = "tfl.exp"


@lazy_op_definition
class LogOp(UnaryOp):
    """The natural logarithm."""

    name = "tfl.log"


@lazy_op_definition
class SinOp(UnaryOp):
    """The sine."""

    name = "tfl.sin"


@lazy_op_definition
class CosOp(UnaryOp):
    """The cosine."""

    name = "tfl.cos"
