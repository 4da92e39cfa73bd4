"""Non-maximum suppression: the best boxes that do not overlap too much."""

from abc import ABC
from collections.abc import Sequence

from xdsl.dialects.builtin import i32
from xdsl.ir import SSAValue
from xdsl.irdl import operand_def, result_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.constants import constant_ints
from edgeir.dialects.core.constraints import INDICES, TENSOR
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import InferredElement
from edgeir.dialects.core.shapes import Dim, Shape, merge_dim, with_rank
from edgeir.dialects.tfl.ops.base import PureOp


def stated_count(value: SSAValue, what: str) -> Dim:
    """The size that a scalar operand gives, if it is a constant."""
    with_rank(value, 0, what)
    if (numbers := constant_ints(value)) is None:
        return None
    if numbers[0] < 0:
        raise VerifyException(f"has a negative '{what}', {numbers[0]}")
    return numbers[0]


class Suppression(PureOp, ABC):
    """An op that selects boxes. Its results are padded; `valid_outputs` counts the real ones."""

    def selection_shape(self) -> Shape:
        boxes, scores, limit, *thresholds = self.operands
        count, corners = with_rank(boxes, 2, "boxes")
        if corners not in (4, None):
            raise VerifyException(f"needs 4 coordinates for each box, but has {corners}")
        merge_dim(count, with_rank(scores, 1, "scores")[0], "the numbers of boxes and scores")
        names = self.get_irdl_definition().operands[-len(thresholds) :]
        for (name, _), threshold in zip(names, thresholds, strict=True):
            with_rank(threshold, 0, name)
        return (stated_count(limit, "max_output_size"),)


@lazy_op_definition
class NonMaxSuppressionV4Op(Suppression):
    """Selects boxes by falling score, and drops those that overlap a selected one."""

    name = "tfl.non_max_suppression_v4"

    boxes = operand_def(TENSOR)
    scores = operand_def(TENSOR)
    max_output_size = operand_def(INDICES)
    iou_threshold = operand_def(TENSOR)
    score_threshold = operand_def(TENSOR)
    selected_indices = result_def(TENSOR)
    valid_outputs = result_def(TENSOR)

    def infer_shapes(self) -> Sequence[Shape]:
        return [self.selection_shape(), ()]

    def infer_element(self) -> InferredElement:
        return InferredElement(i32)


@lazy_op_definition
class NonMaxSuppressionV5Op(Suppression):
    """Selects boxes by falling score, and marks down those that overlap a selected one."""

    name = "tfl.non_max_suppression_v5"

    boxes = operand_def(TENSOR)
    scores = operand_def(TENSOR)
    max_output_size = operand_def(INDICES)
    iou_threshold = operand_def(TENSOR)
    score_threshold = operand_def(TENSOR)
    soft_nms_sigma = operand_def(TENSOR)
    selected_indices = result_def(TENSOR)
    selected_scores = result_def(TENSOR)
    valid_outputs = result_def(TENSOR)

    def infer_shapes(self) -> Sequence[Shape]:
        selection = self.selection_shape()
        return [selection, selection, ()]

    def infer_elements(self, count: int) -> Sequence[InferredElement]:
        index = InferredElement(i32)
        return [index, InferredElement.computed_from(self.scores), index]
