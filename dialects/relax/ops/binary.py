"""Ops that broadcast their operands against each other."""

from abc import ABC
from typing import ClassVar

from xdsl.irdl import irdl_op_definition, operand_def, traits_def
from xdsl.traits import Commutative

from edgeir.dialects.relax.info import Extent, Info, PrimInfo, TensorInfo
from edgeir.dialects.relax.ops import rules
from edgeir.dialects.relax.ops.base import Operator
from edgeir.dialects.relax.properties import DTYPE
from edgeir.dialects.relax.struct_info import TENSOR, TENSOR_OR_PRIM
from edgeir.dialects.relax.vdevices import Lenient, Strict


class BinaryOp(Operator, ABC):
    """A prim value counts as a scalar tensor, and two of them give a prim value."""

    VDEVICE: ClassVar = Strict()
    RESULT_DTYPE: ClassVar[str | None] = None
    """The result's dtype, if it is not that of the operands."""

    x1 = operand_def(TENSOR_OR_PRIM)
    x2 = operand_def(TENSOR_OR_PRIM)

    def infer(self, x1: TensorInfo | PrimInfo, x2: TensorInfo | PrimInfo) -> Info:
        dtype = self.RESULT_DTYPE or rules.joined_dtype(x1=x1, x2=x2)
        if dtype and isinstance(x1, PrimInfo) and isinstance(x2, PrimInfo):
            return PrimInfo(dtype)
        return TensorInfo(rules.broadcast(x1.shape, x2.shape), dtype)


class ComparisonOp(BinaryOp, ABC):
    RESULT_DTYPE: ClassVar = "bool"


@irdl_op_definition
class AddOp(BinaryOp):
    """x1 + x2"""

    name = "relax.add"

    traits = traits_def(Commutative())


@irdl_op_definition
class SubtractOp(BinaryOp):
    """x1 - x2"""

    name = "relax.subtract"


@irdl_op_definition
class MultiplyOp(BinaryOp):
    """x1 * x2"""

    name = "relax.multiply"

    traits = traits_def(Commutative())


@irdl_op_definition
class DivideOp(BinaryOp):
    """x1 / x2"""

    name = "relax.divide"


@irdl_op_definition
class FloorDivideOp(BinaryOp):
    """x1 / x2, rounded down."""

    name = "relax.floor_divide"


@irdl_op_definition
class PowerOp(BinaryOp):
    """x1 to the power of x2."""

    name = "relax.power"


@irdl_op_definition
class MinimumOp(BinaryOp):
    """The smaller of two elements."""

    name = "relax.minimum"

    traits = traits_def(Commutative())


@irdl_op_definition
class MaximumOp(BinaryOp):
    """The larger of two elements."""

    name = "relax.maximum"

    traits = traits_def(Commutative())


@irdl_op_definition
class LogicalAndOp(BinaryOp):
    """Whether both elements are true."""

    name = "relax.logical_and"

    traits = traits_def(Commutative())


@irdl_op_definition
class LogicalOrOp(BinaryOp):
    """Whether either element is true."""

    name = "relax.logical_or"

    traits = traits_def(Commutative())


@irdl_op_definition
class LogicalXorOp(BinaryOp):
    """Whether exactly one element is true."""

    name = "relax.logical_xor"

    traits = traits_def(Commutative())


@irdl_op_definition
class BitwiseAndOp(BinaryOp):
    """The bits that are set in both elements."""

    name = "relax.bitwise_and"

    traits = traits_def(Commutative())


@irdl_op_definition
class BitwiseOrOp(BinaryOp):
    """The bits that are set in either element."""

    name = "relax.bitwise_or"

    traits = traits_def(Commutative())


@irdl_op_definition
class BitwiseXorOp(BinaryOp):
    """The bits that are set in exactly one element."""

    name = "relax.bitwise_xor"

    traits = traits_def(Commutative())


@irdl_op_definition
class EqualOp(ComparisonOp):
    """x1 == x2"""

    name = "relax.equal"

    traits = traits_def(Commutative())


@irdl_op_definition
class NotEqualOp(ComparisonOp):
    """x1 != x2"""

    name = "relax.not_equal"

    traits = traits_def(Commutative())


@irdl_op_definition
class LessOp(ComparisonOp):
    """x1 < x2"""

    name = "relax.less"


@irdl_op_definition
class LessEqualOp(ComparisonOp):
    """x1 <= x2"""

    name = "relax.less_equal"


@irdl_op_definition
class GreaterOp(ComparisonOp):
    """x1 > x2"""

    name = "relax.greater"


@irdl_op_definition
class GreaterEqualOp(ComparisonOp):
    """x1 >= x2"""

    name = "relax.greater_equal"


@irdl_op_definition
class WhereOp(Operator):
    """x1 where the condition holds, and x2 elsewhere."""

    name = "relax.where"
    VDEVICE: ClassVar = Lenient()

    condition = operand_def(TENSOR)
    x1 = operand_def(TENSOR)
    x2 = operand_def(TENSOR)

    def infer(self, condition: TensorInfo, x1: TensorInfo, x2: TensorInfo) -> TensorInfo:
        rules.require_dtype("bool", condition=condition)
        choices = rules.broadcast(x1.shape, x2.shape)
        shape = rules.broadcast(condition.shape, choices, ("'condition'", "'x1' and 'x2'"))
        return TensorInfo(shape, rules.joined_dtype(x1=x1, x2=x2))


@irdl_op_definition
class MatmulOp(Operator):
    """NumPy's matrix product: batch dims broadcast, and a vector is a row or a column."""

    name = "relax.matmul"
    VDEVICE: ClassVar = Lenient()

    x1 = operand_def(TENSOR)
    x2 = operand_def(TENSOR)
    out_dtype = DTYPE.optional()

    def infer(self, x1: TensorInfo, x2: TensorInfo) -> TensorInfo:
        dtype = self.option("out_dtype") or rules.joined_dtype(x1=x1, x2=x2)
        return TensorInfo(_product_shape(x1, x2), dtype)


def _product_shape(x1: TensorInfo, x2: TensorInfo) -> Extent:
    if x1.rank is None or x2.rank is None:
        return None
    rules.require_not_scalar(x1=x1, x2=x2)
    rank = max(x1.rank, x2.rank, 2) - (x1.rank == 1) - (x2.rank == 1)
    if x1.dims is None or x2.dims is None:
        return rank
    batch = rules.broadcast(x1.dims[:-2], x2.dims[:-2], ("the batch of 'x1'", "that of 'x2'"))
    if not isinstance(batch, tuple):
        return rank
    depth, *columns = x2.dims[-2:]
    rules.require_same("contracted size", x1=x1.dims[-1], x2=depth)
    return (*batch, *x1.dims[-2:-1], *columns)
