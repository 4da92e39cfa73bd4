"""The ops that work element by element, in any domain. They do not broadcast."""

from abc import ABC

from xdsl.irdl import irdl_op_definition, operand_def, result_def, traits_def
from xdsl.traits import Commutative
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.shapes import Shape, merge_shapes, shape_of
from edgeir.dialects.loco.base import FloatOp, LocoOp
from edgeir.dialects.loco.domains import ANY_DOMAIN, domain_of


class ElementwiseOp(LocoOp, ABC):
    output = result_def(ANY_DOMAIN)


class UnaryOp(ElementwiseOp, ABC):
    input = operand_def(ANY_DOMAIN)

    def infer_shape(self) -> Shape:
        return shape_of(self.input)


class BinaryOp(ElementwiseOp, ABC):
    lhs = operand_def(ANY_DOMAIN)
    rhs = operand_def(ANY_DOMAIN)

    def infer_shape(self) -> Shape:
        if domain_of(self.lhs.type) is not domain_of(self.rhs.type):
            raise VerifyException(
                f"needs 'lhs' and 'rhs' in one domain, but has {self.lhs.type} and {self.rhs.type}"
            )
        return merge_shapes(shape_of(self.lhs), shape_of(self.rhs), "'lhs' and 'rhs'")


@irdl_op_definition
class ForwardOp(UnaryOp):
    """Gives its input, unchanged."""

    name = "loco.forward"


@irdl_op_definition
class ReluOp(UnaryOp):
    """max(x, 0)"""

    name = "loco.relu"


@irdl_op_definition
class Relu6Op(UnaryOp):
    """min(max(x, 0), 6)"""

    name = "loco.relu6"


@irdl_op_definition
class TanhOp(UnaryOp, FloatOp):
    """The hyperbolic tangent."""

    name = "loco.tanh"


@irdl_op_definition
class EltwiseSqrtOp(UnaryOp, FloatOp):
    """The square root."""

    name = "loco.eltwise_sqrt"


@irdl_op_definition
class EltwiseAddOp(BinaryOp):
    """lhs + rhs"""

    name = "loco.eltwise_add"

    traits = traits_def(Commutative())


@irdl_op_definition
class EltwiseSubOp(BinaryOp):
    """lhs - rhs"""

    name = "loco.eltwise_sub"


@irdl_op_definition
class EltwiseMulOp(BinaryOp):
    """lhs * rhs"""

    name = "loco.eltwise_mul"

    traits = traits_def(Commutative())


@irdl_op_definition
class EltwiseDivOp(BinaryOp):
    """lhs / rhs; for integers, rounded towards zero."""

    name = "loco.eltwise_div"


@irdl_op_definition
class EltwiseMaxOp(BinaryOp):
    """lhs where lhs > rhs, else rhs."""

    name = "loco.eltwise_max"

    traits = traits_def(Commutative())
