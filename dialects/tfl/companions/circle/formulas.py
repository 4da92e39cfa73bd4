"""Circle's operators that stand for a formula of standard ones."""

from abc import ABC
from typing import ClassVar

from xdsl.ir import SSAValue
from xdsl.irdl import operand_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects import tfl
from edgeir.dialects.core import F32, TENSOR, AxisMap, Shape, element_of, is_float, one_of, shape_of
from edgeir.dialects.core.interfaces import axes_in_order, known_rank
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import InferredElement
from edgeir.dialects.core.shapes import Dim, merge_dim, with_rank
from edgeir.dialects.tfl.ops import rules

INSTANCE_AXES = {3: (1, (2,)), 4: (3, (1, 2))}
"""An instance norm's channel axis and averaged axes, by the rank of its input."""


def _check_per_channel(parameter: SSAValue, channels: Dim, what: str) -> None:
    (size,) = with_rank(parameter, 1, what)
    if size != 1:
        merge_dim(channels, size, f"the number of channels and the size of '{what}'")


class FormulaOp(rules.SingleResultOp, ABC):
    """An op whose result has the shape of its first operand."""

    KERNELS: ClassVar[str] = "edgeir.dialects.tfl.kernels.circle"

    def infer_element(self) -> InferredElement:
        # ONE's quantiser gives the other operands types of their own.
        if is_float(element_of(self.operands[0])):
            rules.check_same_storage(self.operands, "its operands")
        return super().infer_element()


@lazy_op_definition
class InstanceNormOp(FormulaOp, tfl.HasActivation):
    """(input - mean) / sqrt(variance + epsilon) * gamma + beta, over H and W of NHWC or NCW."""

    name = "circle.instance_norm"

    input = operand_def(TENSOR)
    gamma = operand_def(TENSOR)
    beta = operand_def(TENSOR)
    epsilon = F32.required()

    def infer_shape(self) -> Shape:
        shape, channels = shape_of(self.input), None
        if shape is not None:
            if len(shape) not in INSTANCE_AXES:
                raise VerifyException(f"needs 'input' of rank 3 or 4, but it has rank {len(shape)}")
            channel_axis, _ = INSTANCE_AXES[len(shape)]
            channels = shape[channel_axis]
        _check_per_channel(self.gamma, channels, "gamma")
        _check_per_channel(self.beta, channels, "beta")
        return shape

    def axis_map(self) -> AxisMap:
        return AxisMap(axes_in_order(1))


@lazy_op_definition
class RmsNormOp(FormulaOp):
    """input / sqrt(mean(input * input) + epsilon) * gamma, over the last axis."""

    name = "circle.rms_norm"

    input = operand_def(TENSOR)
    gamma = operand_def(TENSOR)
    epsilon = F32.required()

    def infer_shape(self) -> Shape:
        shape = rules.with_min_rank(self.input, 1, "input")
        _check_per_channel(self.gamma, shape[-1] if shape else None, "gamma")
        return shape

    def axis_map(self) -> AxisMap:
        return AxisMap(axes_in_order(known_rank(self.input) - 1))


@lazy_op_definition
class RopeOp(FormulaOp):
    """Rotates pairs on the last axis: half its length apart for GPT_NEOX, neighbours for GPT_J."""

    name = "circle.rope"

    input = operand_def(TENSOR)
    sin_table = operand_def(TENSOR)
    cos_table = operand_def(TENSOR)
    mode = one_of("GPT_NEOX", "GPT_J").default("GPT_NEOX")

    def infer_shape(self) -> Shape:
        shape = with_rank(self.input, 4, "input")
        rules.quotient(shape[-1], 2, "the last size of 'input'")
        for what, table in (("sin_table", self.sin_table), ("cos_table", self.cos_table)):
            if (table_shape := rules.with_min_rank(table, 1, what)) is not None:
                merge_dim(shape[-1], table_shape[-1], f"the last sizes of 'input' and '{what}'")
                rules.broadcast_to(table_shape, shape)
        return shape
