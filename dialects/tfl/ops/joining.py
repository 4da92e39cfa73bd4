"""Ops that join tensors into one, or split one into several."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import ClassVar

from xdsl.irdl import operand_def, var_operand_def, var_result_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import I32, TENSOR, AxisMap, Dims, Shape, shape_of
from edgeir.dialects.core.constraints import INDICES, POSITIVE_I32
from edgeir.dialects.core.interfaces import axes_in_order, known_rank
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import InferredElement
from edgeir.dialects.core.shapes import (
    Dim,
    compatible,
    format_shape,
    merge_dim,
    merge_shapes,
    total,
)
from edgeir.dialects.tfl.ops import rules
from edgeir.dialects.tfl.ops.base import HasActivation, PureOp


class JoiningOp(rules.SingleResultOp, ABC):
    """An op that joins tensors along `axis`, an axis of the result."""

    values = var_operand_def(TENSOR)
    axis = I32.default(0)

    def infer_element(self) -> InferredElement:
        return rules.copied_from_all(self.values, "all 'values'")


@lazy_op_definition
class ConcatenationOp(JoiningOp, HasActivation):
    """Joins tensors along one of their axes."""

    name = "tfl.concatenation"

    @property
    def normalized_axis(self) -> int | None:
        return rules.known_axis(self.option("axis"), next(map(len, self._ranked_shapes()), None))

    def _ranked_shapes(self) -> Iterator[Dims]:
        # Kernels join scalars as if they were vectors.
        return (shape or (1,) for shape in map(shape_of, self.operands) if shape is not None)

    def infer_shape(self) -> Shape:
        rules.check_not_empty(self.values, "values")
        shapes, axis = list(self._ranked_shapes()), self.normalized_axis
        if not shapes or axis is None:
            return None
        joined = rules.with_dim(shapes[0], axis, None)
        for shape in shapes:
            if not compatible(joined, shape):
                raise VerifyException(
                    f"cannot join {format_shape(shape)} to {format_shape(joined)} along axis {axis}"
                )
            joined = rules.with_dim(merge_shapes(joined, shape, "all 'values'") or (), axis, None)
        is_complete = len(shapes) == len(self.values)
        return rules.with_dim(joined, axis, total(s[axis] for s in shapes) if is_complete else None)

    def axis_map(self) -> AxisMap:
        rank, axis = min(map(known_rank, self.values)), self.normalized_axis or 0
        axes = axes_in_order(rank, range(len(self.values)), along=[axis])
        return AxisMap(axes, is_permutable=rank > 0, axis_property="axis")


@lazy_op_definition
class PackOp(JoiningOp):
    """Stacks tensors of one shape along a new axis."""

    name = "tfl.pack"

    values_count = I32.required()

    DERIVED: ClassVar[tuple[str, ...]] = ("values_count",)

    def __post_init__(self) -> None:
        self.properties.setdefault("values_count", I32.encode(len(self.operands)))
        super().__post_init__()  # type: ignore[no-untyped-call]

    @property
    def normalized_axis(self) -> int | None:
        shape = rules.common_shape(self.values, "values")
        return rules.known_axis(self.option("axis"), None if shape is None else len(shape) + 1)

    def infer_shape(self) -> Shape:
        count = len(self.values)
        merge_dim(self.option("values_count"), count, "'values_count' and the number of 'values'")
        shape, axis = rules.common_shape(self.values, "values"), self.normalized_axis
        return None if shape is None or axis is None else rules.with_new_dim(shape, axis, count)

    def axis_map(self) -> AxisMap:
        rank, axis = known_rank(self.values[0]) + 1, self.normalized_axis or 0
        axes = axes_in_order(rank, range(len(self.values)), inserted=[axis])
        return AxisMap(axes, is_permutable=True, axis_property="axis")


class SplittingOp(PureOp, ABC):
    """An op that cuts a tensor into as many results as a property says."""

    outputs = var_result_def(TENSOR)

    @property
    @abstractmethod
    def count(self) -> int: ...

    def infer_element(self) -> InferredElement:
        return InferredElement.copied_from(self.operands[0])

    def verify_(self) -> None:
        # Before the rule, which would first spell out a shape for each of an absurd number.
        merge_dim(self.count, len(self.results), "the stated and the actual number of results")
        super().verify_()


@lazy_op_definition
class UnpackOp(SplittingOp):
    """The `num` slices along an axis, each without that axis."""

    name = "tfl.unpack"

    input = operand_def(TENSOR)
    axis = I32.default(0)
    num = I32.required()

    INFERRED: ClassVar[tuple[str, ...]] = ("num",)

    def infer_property(self, name: str) -> Dim:
        shape, axis = shape_of(self.input), self.normalized_axis
        return None if shape is None or axis is None else shape[axis]

    @property
    def count(self) -> int:
        return self.num.value.data

    @property
    def normalized_axis(self) -> int | None:
        return rules.known_axis(self.option("axis"), rules.rank_of(self.input))

    def infer_shapes(self) -> Sequence[Shape]:
        shape, axis = shape_of(self.input), self.normalized_axis
        if shape is None or axis is None:
            return [None] * self.count
        merge_dim(self.count, shape[axis], f"'num' and the size of axis {axis}")
        return [rules.without_dim(shape, axis)] * self.count

    def axis_map(self) -> AxisMap:
        axes = axes_in_order(known_rank(self.input), removed=[self.normalized_axis or 0])
        return AxisMap(axes, is_permutable=True, axis_property="axis")


class AxisSplitOp(SplittingOp, ABC):
    """An op that cuts a tensor along `split_dim`, and keeps that axis."""

    input = operand_def(TENSOR)
    split_dim = operand_def(INDICES)
    num_splits = POSITIVE_I32.required()

    @property
    def count(self) -> int:
        return self.num_splits.value.data

    @property
    def normalized_axis(self) -> int | None:
        axis = rules.single_int(self.split_dim, "split_dim")
        return rules.known_axis(axis, rules.rank_of(self.input))

    @abstractmethod
    def piece_sizes(self, size: Dim) -> Sequence[Dim]:
        """The sizes that an axis of this size is cut into."""

    def infer_shapes(self) -> Sequence[Shape]:
        shape, axis = shape_of(self.input), self.normalized_axis
        if shape is None or axis is None:
            return [None if shape is None else (None,) * len(shape) for _ in self.piece_sizes(None)]
        return [rules.with_dim(shape, axis, size) for size in self.piece_sizes(shape[axis])]

    def infer_element(self) -> InferredElement:
        return InferredElement.copied_from(self.input)

    def axis_map(self) -> AxisMap | None:
        if (axis := self.normalized_axis) is None:
            return None
        names = [name for name, _ in self.get_irdl_definition().operands]
        axes = axes_in_order(known_rank(self.input), [names.index("input")], along=[axis])
        return AxisMap(axes, is_permutable=True, axis_operand=names.index("split_dim"))


@lazy_op_definition
class SplitOp(AxisSplitOp):
    """Cuts a tensor into pieces of equal size."""

    name = "tfl.split"

    split_dim = operand_def(INDICES)
    input = operand_def(TENSOR)

    def piece_sizes(self, size: Dim) -> Sequence[Dim]:
        return [rules.quotient(size, self.count, "the size of the split axis")] * self.count


@lazy_op_definition
class SplitVOp(AxisSplitOp):
    """Cuts a tensor into pieces of the given sizes, of which one may be left open as -1."""

    name = "tfl.split_v"

    input = operand_def(TENSOR)
    size_splits = operand_def(INDICES)
    split_dim = operand_def(INDICES)

    def piece_sizes(self, size: Dim) -> Sequence[Dim]:
        sizes = rules.fixed_size_vector(self.size_splits, "size_splits", self.count, lowest=-1)
        rules.check_one_open_size(sizes, "size_splits")
        stated = total(piece for piece in sizes if piece != -1)
        rest = None if size is None or stated is None else size - stated
        if rest is not None and (rest < 0 or (rest > 0 and -1 not in sizes)):
            raise VerifyException(f"cannot split an axis of size {size} into {list(sizes)}")
        return [rest if piece == -1 else piece for piece in sizes]
