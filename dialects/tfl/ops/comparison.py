"""Comparisons, logic, and selection by a condition."""

from abc import ABC

from xdsl.dialects.builtin import i1, i64
from xdsl.irdl import operand_def, traits_def
from xdsl.traits import Commutative
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import TENSOR, Shape, element_of, shape_of
from edgeir.dialects.core.constraints import BOOLEANS
from edgeir.dialects.core.interfaces import AxisMap, Elementwise, MappedAxis, known_rank
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import InferredElement
from edgeir.dialects.core.shapes import compatible, format_shape, merge_shapes
from edgeir.dialects.tfl.ops.binary import BinaryOp, ShortSyntaxOp
from edgeir.dialects.tfl.ops.rules import SingleResultOp, UnaryOp, copied_from_all, rank_of, size_of


class ComparisonOp(BinaryOp, ABC):
    """A binary op whose result is boolean."""

    def infer_element(self) -> InferredElement:
        return InferredElement(i1)


@lazy_op_definition
class EqualOp(ComparisonOp):
    """lhs == rhs"""

    name = "tfl.equal"

    traits = traits_def(Commutative())


@lazy_op_definition
class NotEqualOp(ComparisonOp, ShortSyntaxOp):
    """lhs != rhs"""

    name = "tfl.not_equal"

    traits = traits_def(Commutative())


@lazy_op_definition
class LessOp(ComparisonOp, ShortSyntaxOp):
    """lhs < rhs"""

    name = "tfl.less"


@lazy_op_definition
class LessEqualOp(ComparisonOp, ShortSyntaxOp):
    """lhs <= rhs"""

    name = "tfl.less_equal"


@lazy_op_definition
class GreaterOp(ComparisonOp, ShortSyntaxOp):
    """lhs > rhs"""

    name = "tfl.greater"


@lazy_op_definition
class GreaterEqualOp(ComparisonOp, ShortSyntaxOp):
    """lhs >= rhs"""

    name = "tfl.greater_equal"


class LogicalOp(ShortSyntaxOp, ABC):
    """A binary op on booleans."""

    lhs = operand_def(BOOLEANS)
    rhs = operand_def(BOOLEANS)
    traits = traits_def(Commutative())


@lazy_op_definition
class LogicalAndOp(LogicalOp):
    """lhs and rhs"""

    name = "tfl.logical_and"


@lazy_op_definition
class LogicalOrOp(LogicalOp):
    """lhs or rhs"""

    name = "tfl.logical_or"


@lazy_op_definition
class LogicalNotOp(UnaryOp):
    """not input"""

    name = "tfl.logical_not"

    input = operand_def(BOOLEANS)


class SelectionOp(SingleResultOp, ABC):
    """An op that takes x where the condition holds, and y elsewhere."""

    condition = operand_def(BOOLEANS)
    x = operand_def(TENSOR)
    y = operand_def(TENSOR)

    def infer_element(self) -> InferredElement:
        return copied_from_all([self.x, self.y], "'x' and 'y'")


@lazy_op_definition
class SelectOp(SelectionOp):
    """x or y, by a condition for each element, for each row, or for the whole."""

    name = "tfl.select"

    def verify_(self) -> None:
        # LiteRT lets single elements have any ranks.
        if all(size_of(value) == 1 for value in (*self.operands, self.output)):
            self.infer_element().verify(element_of(self.output), "result")
        else:
            super().verify_()

    def infer_shape(self) -> Shape:
        shape = merge_shapes(shape_of(self.x), shape_of(self.y), "'x' and 'y'")
        condition = shape_of(self.condition)
        if condition is None or len(condition) > 1:
            return merge_shapes(condition, shape, "'condition' and 'x'")
        if shape is not None and not compatible(condition, shape[: len(condition)]):
            raise VerifyException(
                f"has a 'condition' of shape {format_shape(condition)}, "
                f"which does not match the rows of {format_shape(shape)}"
            )
        return shape

    def axis_map(self) -> AxisMap:
        ranks = [known_rank(operand) for operand in self.operands]
        axes = [
            MappedAxis({index: axis for index, rank in enumerate(ranks) if axis < rank}, axis)
            for axis in range(known_rank(self.x))
        ]
        # A condition for each row binds the rows to the first axis.
        return AxisMap(axes, is_permutable=len(set(ranks)) == 1)


@lazy_op_definition
class SelectV2Op(SelectionOp):
    """x or y, by a condition; all three broadcast."""

    name = "tfl.select_v2"

    traits = traits_def(Elementwise())


@lazy_op_definition
class WhereOp(SingleResultOp):
    """The coordinates of the elements that are not zero, one row for each."""

    name = "tfl.where"

    condition = operand_def(TENSOR)

    def infer_shape(self) -> Shape:
        return (None, rank_of(self.condition))

    def infer_element(self) -> InferredElement:
        return InferredElement(i64)
