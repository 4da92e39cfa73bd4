"""Ops that keep all elements of a tensor, and change its shape or their order."""

import math
from abc import ABC
from collections.abc import Sequence
from dataclasses import replace

from xdsl.dialects.builtin import i32
from xdsl.irdl import operand_def, opt_operand_def, traits_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core import AffineQuantizedType, AxisMap, MappedAxis, ReshapeLike, shapes
from edgeir.dialects.core.constants import constant_ints
from edgeir.dialects.core.constraints import I32, I64_ARRAY, INDICES, TENSOR
from edgeir.dialects.core.interfaces import axes_in_order, known_rank
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.ops import InferredElement
from edgeir.dialects.core.shapes import Shape, element_of, shape_of, static_shape
from edgeir.dialects.tfl.ops import rules


class ReshapingOp(rules.MovementOp, ABC):
    """An op that only changes the shape."""

    input = operand_def(TENSOR)
    traits = traits_def(ReshapeLike())


@lazy_op_definition
class ReshapeOp(ReshapingOp):
    """The same elements in another shape, in which one size may be left open as -1."""

    name = "tfl.reshape"

    input = operand_def(TENSOR)
    shape = opt_operand_def(INDICES)
    new_shape = I64_ARRAY.optional()
    """The shape in old files. It counts only if the operand is not a vector of i32."""

    @property
    def requested_shape(self) -> Shape:
        """The shape that kernels go by, with its -1."""
        if self.shape is not None and element_of(self.shape) == i32:
            if (rank := rules.rank_of(self.shape)) is None:
                return constant_ints(self.shape)
            if rank == 1:
                return rules.int_vector(self.shape, "shape")
        sizes: Shape = self.option("new_shape")
        if sizes is None and rules.size_of(self.input) not in (1, None):
            raise VerifyException("needs a 'shape' that is a vector of i32, or a 'new_shape'")
        return () if sizes in (None, (0,)) else sizes  # [0] is the old spelling of a scalar

    def infer_shape(self) -> Shape:
        shape, requested = shape_of(self.input), self.requested_shape
        if requested is None:
            return None
        rules.check_one_open_size(requested, "shape")
        old, sizes = static_shape(shape), static_shape(requested)
        if old is None or sizes is None:
            return tuple(None if size == -1 else size for size in requested)
        sizes = tuple(_open_size(old, sizes) if size == -1 else size for size in sizes)
        if math.prod(sizes) != math.prod(old):
            raise VerifyException(
                f"cannot arrange the {math.prod(old)} elements of 'input' as {list(requested)}"
            )
        return sizes


def _open_size(old: Sequence[int], new: Sequence[int]) -> int:
    """What -1 stands for. Where both shapes are empty, kernels leave their zeros out."""
    if 0 in old and 0 not in new:
        return 0
    return math.prod(filter(None, old)) // math.prod(size for size in new if size > 0)


@lazy_op_definition
class SqueezeOp(ReshapingOp):
    """Removes axes of size 1: those in `squeeze_dims`, or all if it is empty."""

    name = "tfl.squeeze"

    input = operand_def(TENSOR)
    squeeze_dims = I64_ARRAY.default(())

    @property
    def squeezed_axes(self) -> tuple[int, ...] | None:
        """The axes in ascending order, without repeats."""
        if axes := self.option("squeeze_dims"):
            return rules.known_axes(axes, rules.rank_of(self.input))
        shape = static_shape(shape_of(self.input))
        return None if shape is None else tuple(a for a, size in enumerate(shape) if size == 1)

    def infer_shape(self) -> Shape:
        shape, axes = shape_of(self.input), self.squeezed_axes
        if shape is None or axes is None:
            return None
        for axis in axes:
            if shape[axis] not in (1, None):
                raise VerifyException(f"cannot squeeze axis {axis}, which has size {shape[axis]}")
        return shapes.reduced(shape, axes, keep_dims=False)

    def axis_map(self) -> AxisMap | None:
        axes = self.squeezed_axes
        return (
            None if axes is None else AxisMap(axes_in_order(known_rank(self.input), removed=axes))
        )


@lazy_op_definition
class ExpandDimsOp(ReshapingOp):
    """Inserts an axis of size 1, which is axis `dim` of the result."""

    name = "tfl.expand_dims"

    input = operand_def(TENSOR)
    dim = operand_def(INDICES)

    @property
    def normalized_axis(self) -> int | None:
        axis = rules.single_int(self.dim, "dim")
        return rules.known_axis(axis, shapes.total([rules.rank_of(self.input), 1]))

    def infer_shape(self) -> Shape:
        shape, axis = shape_of(self.input), self.normalized_axis
        if shape is None:
            return None
        return (None,) * (len(shape) + 1) if axis is None else rules.with_new_dim(shape, axis, 1)

    def axis_map(self) -> AxisMap | None:
        if (axis := self.normalized_axis) is None:
            return None
        return AxisMap(axes_in_order(known_rank(self.input) + 1, inserted=[axis]))


@lazy_op_definition
class TransposeOp(rules.MovementOp):
    """Permutes the axes: axis i of the result is axis perm[i] of the input."""

    name = "tfl.transpose"

    input = operand_def(TENSOR)
    perm = operand_def(INDICES)

    @property
    def permutation(self) -> tuple[int, ...] | None:
        perm = constant_ints(self.perm)
        return None if perm is None else shapes.normalize_permutation(perm)

    def infer_shape(self) -> Shape:
        entries = rules.int_vector(self.perm, "perm", rules.rank_of(self.input))
        perm = static_shape(entries)
        return entries if perm is None else shapes.permuted(shape_of(self.input), perm)

    def infer_element(self) -> InferredElement:
        element, perm = element_of(self.input), self.permutation or ()
        if isinstance(element, AffineQuantizedType) and element.axis in perm:
            moved = replace(element.data, axis=perm.index(element.axis))
            return InferredElement(type(element)(moved))
        return super().infer_element()

    def axis_map(self) -> AxisMap:
        perm = self.permutation or ()
        return AxisMap([MappedAxis({0: own}, axis) for axis, own in enumerate(perm)])


@lazy_op_definition
class ReverseV2Op(rules.MovementOp):
    """Reverses the order of the elements along each axis in `axis`."""

    name = "tfl.reverse_v2"

    input = operand_def(TENSOR)
    axis = operand_def(INDICES)

    @property
    def reversed_axes(self) -> tuple[int, ...] | None:
        """The axes in ascending order, without repeats."""
        axes = static_shape(rules.int_vector(self.axis, "axis"))
        return rules.known_axes(axes, rules.rank_of(self.input))

    def infer_shape(self) -> Shape:
        _ = self.reversed_axes  # refuses bad axes
        return shape_of(self.input)

    def axis_map(self) -> AxisMap | None:
        axes = self.reversed_axes
        return None if axes is None else AxisMap(axes_in_order(known_rank(self.input), along=axes))


@lazy_op_definition
class ReverseSequenceOp(rules.MovementOp):
    """In each batch, reverses as many leading elements along `seq_dim` as `seq_lengths` says."""

    name = "tfl.reverse_sequence"

    input = operand_def(TENSOR)
    seq_lengths = operand_def(INDICES)
    batch_dim = I32.default(0)
    seq_dim = I32.required()

    def infer_shape(self) -> Shape:
        if (shape := shape_of(self.input)) is None:
            return None
        batch_axis = shapes.normalize_axis(self.option("batch_dim"), len(shape), "'batch_dim'")
        if batch_axis == shapes.normalize_axis(self.option("seq_dim"), len(shape), "'seq_dim'"):
            raise VerifyException(f"has axis {batch_axis} as both 'batch_dim' and 'seq_dim'")
        rules.size_vector(self.seq_lengths, "seq_lengths", shape[batch_axis])
        return shape

    def axis_map(self) -> AxisMap:
        batch = shapes.normalize_axis(self.option("batch_dim"), known_rank(self.input))
        return AxisMap([MappedAxis({0: batch, 1: 0}, batch)])
