"""Functions of each element of one tensor."""

from abc import ABC

from xdsl.irdl import irdl_op_definition, operand_def

from edgeir.dialects.relax.info import TensorInfo
from edgeir.dialects.relax.ops.base import Operator
from edgeir.dialects.relax.ops.rules import require_floats
from edgeir.dialects.relax.properties import DTYPE, SCALAR
from edgeir.dialects.relax.struct_info import TENSOR


class UnaryOp(Operator, ABC):
    x = operand_def(TENSOR)

    def infer(self, x: TensorInfo) -> TensorInfo:
        return x


class FloatUnaryOp(UnaryOp, ABC):
    def infer(self, x: TensorInfo) -> TensorInfo:
        require_floats(x=x)
        return x


class PredicateOp(UnaryOp, ABC):
    def infer(self, x: TensorInfo) -> TensorInfo:
        return TensorInfo(x.shape, "bool")


@irdl_op_definition
class AbsOp(UnaryOp):
    """The absolute value."""

    name = "relax.abs"


@irdl_op_definition
class CeilOp(UnaryOp):
    """Rounds up."""

    name = "relax.ceil"


@irdl_op_definition
class FloorOp(UnaryOp):
    """Rounds down."""

    name = "relax.floor"


@irdl_op_definition
class RoundOp(UnaryOp):
    """Rounds to the nearest integer."""

    name = "relax.round"


@irdl_op_definition
class NegativeOp(UnaryOp):
    """-x"""

    name = "relax.negative"


@irdl_op_definition
class SignOp(UnaryOp):
    """-1, 0 or 1."""

    name = "relax.sign"


@irdl_op_definition
class SquareOp(UnaryOp):
    """x * x"""

    name = "relax.square"


@irdl_op_definition
class BitwiseNotOp(UnaryOp):
    """Flips every bit."""

    name = "relax.bitwise_not"


@irdl_op_definition
class LogicalNotOp(UnaryOp):
    """Whether an element is zero."""

    name = "relax.logical_not"


@irdl_op_definition
class ClipOp(UnaryOp):
    """Keeps each element within [min, max]."""

    name = "relax.clip"

    min = SCALAR.required()
    max = SCALAR.required()


@irdl_op_definition
class AstypeOp(UnaryOp):
    """Converts to another dtype."""

    name = "relax.astype"

    dtype = DTYPE.required()

    def infer(self, x: TensorInfo) -> TensorInfo:
        return TensorInfo(x.shape, self.option("dtype"))


@irdl_op_definition
class ExpOp(FloatUnaryOp):
    """e to the power of x."""

    name = "relax.exp"


@irdl_op_definition
class LogOp(FloatUnaryOp):
    """The natural logarithm."""

    name = "relax.log"


@irdl_op_definition
class SqrtOp(FloatUnaryOp):
    """The square root."""

    name = "relax.sqrt"


@irdl_op_definition
class RsqrtOp(FloatUnaryOp):
    """1 / sqrt(x)"""

    name = "relax.rsqrt"


@irdl_op_definition
class ErfOp(FloatUnaryOp):
    """Gauss's error function."""

    name = "relax.erf"


@irdl_op_definition
class SigmoidOp(FloatUnaryOp):
    """1 / (1 + exp(-x))"""

    name = "relax.sigmoid"


@irdl_op_definition
class SinOp(FloatUnaryOp):
    """The sine."""

    name = "relax.sin"


@irdl_op_definition
class CosOp(FloatUnaryOp):
    """The cosine."""

    name = "relax.cos"


@irdl_op_definition
class TanOp(FloatUnaryOp):
    """The tangent."""

    name = "relax.tan"


@irdl_op_definition
class AsinOp(FloatUnaryOp):
    """The inverse sine."""

    name = "relax.asin"


@irdl_op_definition
class AcosOp(FloatUnaryOp):
    """The inverse cosine."""

    name = "relax.acos"


@irdl_op_definition
class AtanOp(FloatUnaryOp):
    """The inverse tangent."""

    name = "relax.atan"


@irdl_op_definition
class SinhOp(FloatUnaryOp):
    """The hyperbolic sine."""

    name = "relax.sinh"


@irdl_op_definition
class CoshOp(FloatUnaryOp):
    """The hyperbolic cosine."""

    name = "relax.cosh"


@irdl_op_definition
class TanhOp(FloatUnaryOp):
    """The hyperbolic tangent."""

    name = "relax.tanh"


@irdl_op_definition
class AsinhOp(FloatUnaryOp):
    """The inverse hyperbolic sine."""

    name = "relax.asinh"


@irdl_op_definition
class AcoshOp(FloatUnaryOp):
    """The inverse hyperbolic cosine."""

    name = "relax.acosh"


@irdl_op_definition
class AtanhOp(FloatUnaryOp):
    """The inverse hyperbolic tangent."""

    name = "relax.atanh"


@irdl_op_definition
class IsfiniteOp(PredicateOp):
    """Whether an element is neither infinite nor NaN."""

    name = "relax.isfinite"


@irdl_op_definition
class IsinfOp(PredicateOp):
    """Whether an element is infinite."""

    name = "relax.isinf"


@irdl_op_definition
class IsnanOp(PredicateOp):
    """Whether an element is NaN."""

    name = "relax.isnan"
