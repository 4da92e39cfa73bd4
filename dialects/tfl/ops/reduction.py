"""Ops that combine or rank the elements along some axes."""

from abc import ABC
from collections.abc import Sequence

from xdsl.irdl import operand_def, result_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import BOOL, TENSOR, AxisMap, Shape, shape_of, static_shape
from edgeir.dialects.core.constants import constant_ints
from edgeir.dialects.core.constraints import BOOLEANS, INDICES, TYPE
from edgeir.dialects.core.interfaces import axes_in_order, known_rank
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import InferredElement
from edgeir.dialects.core.shapes import merge_shapes, reduced, with_rank
from edgeir.dialects.tfl.ops import rules
from edgeir.dialects.tfl.ops.base import PureOp


class ReductionOp(rules.SingleResultOp, ABC):
    """An op that reduces `axes`, which may be negative or repeated, to one element."""

    input = operand_def(TENSOR)
    axes = operand_def(INDICES)
    keep_dims = BOOL.default(False)

    @property
    def reduced_axes(self) -> tuple[int, ...] | None:
        """The axes in ascending order, without repeats."""
        rank = rules.rank_of(self.input)
        # Kernels ignore the axes of a scalar.
        return () if rank == 0 else rules.known_axes(constant_ints(self.axes), rank)

    def infer_shape(self) -> Shape:
        shape, axes = shape_of(self.input), self.reduced_axes
        if shape is None:
            return None
        if axes is not None:
            return reduced(shape, axes, self.option("keep_dims"))
        if self.option("keep_dims"):
            return tuple(1 if dim == 1 else None for dim in shape)
        # Several unknown axes may all be the same one.
        return (None,) * (len(shape) - 1) if rules.size_of(self.axes) == 1 else None

    def axis_map(self) -> AxisMap | None:
        if (along := self.reduced_axes) is None:
            return None
        removed = () if self.option("keep_dims") else along
        axes = axes_in_order(known_rank(self.input), along=along, removed=removed)
        return AxisMap(axes, is_permutable=True, axis_operand=1)


@lazy_op_definition
class MeanOp(ReductionOp):
    """The mean over `axes`."""

    name = "tfl.mean"


@lazy_op_definition
class SumOp(ReductionOp):
    """The sum over `axes`."""

    name = "tfl.sum"


@lazy_op_definition
class ReduceProdOp(ReductionOp):
    """The product over `axes`."""

    name = "tfl.reduce_prod"


@lazy_op_definition
class ReduceMaxOp(ReductionOp, rules.MovementOp):
    """The largest element over `axes`."""

    name = "tfl.reduce_max"


@lazy_op_definition
class ReduceMinOp(ReductionOp, rules.MovementOp):
    """The smallest element over `axes`."""

    name = "tfl.reduce_min"


class LogicalReductionOp(ReductionOp, ABC):
    """A reduction of booleans."""

    input = operand_def(BOOLEANS)
    axes = operand_def(INDICES)


@lazy_op_definition
class ReduceAnyOp(LogicalReductionOp):
    """Whether any element over `axes` is true."""

    name = "tfl.reduce_any"


@lazy_op_definition
class ReduceAllOp(LogicalReductionOp):
    """Whether all elements over `axes` are true."""

    name = "tfl.reduce_all"


class ArgReductionOp(rules.SingleResultOp, ABC):
    """An op that finds a position along the axis `dim`."""

    input = operand_def(TENSOR)
    dim = operand_def(INDICES)
    output = result_def(INDICES)
    output_type = TYPE.optional()

    @property
    def normalized_axis(self) -> int | None:
        return rules.known_axis(rules.single_int(self.dim, "dim"), rules.rank_of(self.input))

    def infer_shape(self) -> Shape:
        shape, axis = rules.with_min_rank(self.input, 1, "input"), self.normalized_axis
        if shape is None:
            return None
        return (None,) * (len(shape) - 1) if axis is None else rules.without_dim(shape, axis)

    def infer_element(self) -> InferredElement:
        return rules.index_element(self.output_type)

    def axis_map(self) -> AxisMap | None:
        if (axis := self.normalized_axis) is None:
            return None
        axes = axes_in_order(known_rank(self.input), removed=[axis])
        return AxisMap(axes, is_permutable=True, axis_operand=1)


@lazy_op_definition
class ArgMaxOp(ArgReductionOp):
    """The position of the first largest element along `dim`."""

    name = "tfl.arg_max"


@lazy_op_definition
class ArgMinOp(ArgReductionOp):
    """The position of the first smallest element along `dim`."""

    name = "tfl.arg_min"


@lazy_op_definition
class CumsumOp(rules.SingleResultOp):
    """Running sums along `axis`."""

    name = "tfl.cumsum"

    input = operand_def(TENSOR)
    axis = operand_def(INDICES)
    exclusive = BOOL.default(False)
    reverse = BOOL.default(False)

    @property
    def normalized_axis(self) -> int | None:
        return rules.known_axis(rules.single_int(self.axis, "axis"), rules.rank_of(self.input))

    def infer_shape(self) -> Shape:
        _ = self.normalized_axis  # refuses a bad axis
        return shape_of(self.input)

    def axis_map(self) -> AxisMap | None:
        if (axis := self.normalized_axis) is None:
            return None
        axes = axes_in_order(known_rank(self.input), along=[axis])
        return AxisMap(axes, is_permutable=True, axis_operand=1)


@lazy_op_definition
class TopKV2Op(PureOp):
    """The k largest elements along the last axis, in descending order, and their positions."""

    name = "tfl.topk_v2"

    input = operand_def(TENSOR)
    k = operand_def(INDICES)
    values = result_def(TENSOR)
    indices = result_def(INDICES)

    def infer_shape(self) -> Shape:
        shape, k = rules.with_min_rank(self.input, 1, "input"), rules.single_int(self.k, "k")
        rules.check_at_least([k], 0, "k")
        if shape is None:
            return None
        if k is not None and shape[-1] is not None and k > shape[-1]:
            raise VerifyException(f"has 'k' {k}, but the last size of 'input' is {shape[-1]}")
        return (*shape[:-1], k)

    def infer_elements(self, count: int) -> Sequence[InferredElement]:
        return [InferredElement.copied_from(self.input), rules.index_element(None)]

    def axis_map(self) -> AxisMap:
        return AxisMap(axes_in_order(known_rank(self.input) - 1))


@lazy_op_definition
class UniqueOp(PureOp):
    """The distinct elements of a vector, and for each input element its position among them."""

    name = "tfl.unique"

    input = operand_def(TENSOR)
    output = result_def(TENSOR)
    idx = result_def(INDICES)
    idx_out_type = TYPE.optional()

    def infer_shapes(self) -> Sequence[Shape]:
        return [(None,), with_rank(self.input, 1, "input")]

    def infer_elements(self, count: int) -> Sequence[InferredElement]:
        return [InferredElement.copied_from(self.input), rules.index_element(self.idx_out_type)]


@lazy_op_definition
class SegmentSumOp(rules.SingleResultOp):
    """Sums the rows that have the same id. The ids are in ascending order."""

    name = "tfl.segment_sum"

    input = operand_def(TENSOR)
    segment_ids = operand_def(INDICES)

    def infer_shape(self) -> Shape:
        shape = rules.with_min_rank(self.input, 1, "input")
        ids = rules.size_vector(self.segment_ids, "segment_ids", shape[0] if shape else None)
        known = static_shape(ids)
        segments = None if known is None else max(known, default=-1) + 1
        return None if shape is None else rules.with_dim(shape, 0, segments)


class UnsortedSegmentOp(rules.SingleResultOp, ABC):
    """An op that combines the slices that have the same id, and drops those with a negative one."""

    input = operand_def(TENSOR)
    segment_ids = operand_def(INDICES)
    num_segments = operand_def(INDICES)

    def infer_shape(self) -> Shape:
        shape, ids = shape_of(self.input), shape_of(self.segment_ids)
        segments = rules.single_int(self.num_segments, "num_segments")
        rules.check_at_least([segments], 0, "num_segments")
        if shape is None or ids is None:
            return None
        merge_shapes(ids, shape[: len(ids)], "'segment_ids' and the leading axes of 'input'")
        return (segments, *shape[len(ids) :])


@lazy_op_definition
class UnsortedSegmentSumOp(UnsortedSegmentOp):
    """The sum of each segment."""

    name = "tfl.unsorted_segment_sum"


@lazy_op_definition
class UnsortedSegmentProdOp(UnsortedSegmentOp):
    """The product of each segment."""

    name = "tfl.unsorted_segment_prod"


@lazy_op_definition
class UnsortedSegmentMaxOp(UnsortedSegmentOp):
    """The largest element of each segment."""

    name = "tfl.unsorted_segment_max"


@lazy_op_definition
class UnsortedSegmentMinOp(UnsortedSegmentOp):
    """The smallest element of each segment."""

    name = "tfl.unsorted_segment_min"
