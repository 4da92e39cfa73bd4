"""Ops that reduce each window of a tensor to one element."""

from abc import ABC

from xdsl.irdl import operand_def

from edgeir.dialects.core.constraints import POSITIVE_I32, TENSOR, WIDE_INDICES, one_of
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.shapes import Shape, shape_of, with_rank
from edgeir.dialects.tfl.ops.rules import (
    MovementOp,
    check_same_storage,
    check_single,
    fixed_size_vector,
)
from edgeir.dialects.tfl.ops.window import WindowOp, window_count


class Pool2DOp(WindowOp, ABC):
    """A pool over the height and width of an NHWC tensor. Padding takes no part in it.

    `output` is [N, H', W', C] for an `input` of [N, H, W, C]. With `padding` SAME, H' is
    ceil(H / `stride_h`); with VALID, it is (H - `filter_height`) // `stride_h` + 1; likewise W'.
    The `fused_activation_function` comes last.
    """

    input = operand_def(TENSOR)
    filter_height = POSITIVE_I32.required()
    filter_width = POSITIVE_I32.required()

    @property
    def window(self) -> tuple[int, int]:
        return (self.option("filter_height"), self.option("filter_width"))

    def infer_shape(self) -> Shape:
        batch, *sizes, channels = with_rank(self.input, 4, "input")
        return (batch, *self.window_counts(sizes, self.window), channels)


@lazy_op_definition
class AveragePool2DOp(Pool2DOp, MovementOp):
    """The mean of each window."""

    name = "tfl.average_pool_2d"


@lazy_op_definition
class MaxPool2DOp(Pool2DOp, MovementOp):
    """The largest element of each window."""

    name = "tfl.max_pool_2d"


@lazy_op_definition
class L2Pool2DOp(Pool2DOp):
    """The root of the mean square of each window."""

    name = "tfl.l2_pool_2d"


@lazy_op_definition
class ReduceWindowOp(MovementOp):
    """Reduces windows over all axes, without padding. LiteRT takes the three vectors as i64."""

    name = "tfl.reduce_window"

    input = operand_def(TENSOR)
    init_value = operand_def(TENSOR)
    window_shape = operand_def(WIDE_INDICES)
    window_strides = operand_def(WIDE_INDICES)
    window_dilations = operand_def(WIDE_INDICES)
    reduce_function = one_of(
        "UNSUPPORTED", "ADD", "MUL", "MINIMUM", "MAXIMUM", "ALL", "ANY"
    ).required()

    def infer_shape(self) -> Shape:
        check_single(self.init_value, "init_value")
        check_same_storage([self.input, self.init_value], "'input' and 'init_value'")
        if (shape := shape_of(self.input)) is None:
            return None
        axes = zip(
            shape,
            fixed_size_vector(self.window_shape, "window_shape", len(shape), lowest=1),
            fixed_size_vector(self.window_strides, "window_strides", len(shape), lowest=1),
            fixed_size_vector(self.window_dilations, "window_dilations", len(shape), lowest=1),
            strict=True,
        )
        return tuple(window_count(*axis, "VALID") for axis in axes)
