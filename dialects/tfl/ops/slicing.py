"""Ops that read or replace a box of a tensor."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, islice
from types import EllipsisType

from xdsl.irdl import operand_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.constraints import BOOL, I32, INDICES, TENSOR
from edgeir.dialects.core.interfaces import AxisMap, MappedAxis, axes_in_order
from edgeir.dialects.core.lazy_definition import lazy_op_definition
from edgeir.dialects.core.shapes import Dim, Dims, Shape, format_shape, shape_of, with_rank
from edgeir.dialects.tfl.ops import rules

Box = tuple[range | None, ...]
"""The positions that a slice takes on each axis of its input; None for all of a dynamic axis."""


@dataclass(frozen=True)
class AxisSlice:
    """What a slice takes of one axis of its input. Bounds are Python's, and None at the edges."""

    size: Dim
    """The size of the input's axis."""
    entry: int | None
    """The axis's place in the op's vectors; None if they leave it out."""
    result_axis: int | None
    """The axis in the result; None if the slice drops it."""
    start: int | None = None
    stop: int | None = None
    step: int | None = 1
    is_constant: bool = True
    """Whether all three are known. One that is computed is None too."""
    is_relative: bool = False
    """Whether the stop counts from the start."""

    @property
    def index(self) -> slice | int | None:
        """What NumPy takes for the axis; None if that is unknown or undefined."""
        if self.size is None or not self.is_constant:
            return None
        bounds = slice(self.start, self.stop, self.step)
        start = bounds.indices(self.size)[0]
        if self.result_axis is None:
            return start
        if self.is_relative and self.stop is not None:
            bounds = slice(start, None if start + self.stop < 0 else start + self.stop, self.step)
            # Past the edge, kernels leave a part of the result unwritten.
            return bounds if len(range(self.size)[bounds]) == self.length else None
        return bounds

    @property
    def positions(self) -> range | None:
        """The positions that are taken; None unless the size and the bounds are known."""
        if (index := self.index) is None:
            return None
        whole = range(self.size or 0)
        return whole[index] if isinstance(index, slice) else whole[index:][:1]

    @property
    def length(self) -> Dim:
        """Kernels size the result by a relative stop, without clamping."""
        if self.is_relative and self.stop is not None and self.step is not None:
            return max(-(-self.stop // self.step), 0)
        return None if (positions := self.positions) is None else len(positions)

    @property
    def is_contiguous(self) -> bool:
        """Whether it is known to be `start:stop`."""
        return self.is_constant and self.step == 1 and not self.is_relative

    @property
    def is_whole(self) -> bool:
        """Whether the axis stays as it is."""
        if not self.is_contiguous or self.result_axis is None:
            return False
        if self.size is None:
            return not self.start and self.stop is None
        return self.length == self.size


class SlicingOp(rules.MovementOp, ABC):
    """An op that takes a part of its first operand. The other operands are vectors of bounds."""

    @abstractmethod
    def decode(self, shape: Dims, vectors: Sequence[Dims]) -> list[AxisSlice]:
        """What it takes of each axis of such an input. An unknown entry of a vector is None."""

    @property
    def axis_slices(self) -> list[AxisSlice] | None:
        """What it takes of each axis; None if the rank or the vectors' length is unknown."""
        vectors, shape = self._vectors(), shape_of(self.operands[0])
        return None if vectors is None or shape is None else self.decode(shape, vectors)

    @property
    def box(self) -> Box | None:
        """The box that is cut out; None unless it is known statically, and all strides are 1."""
        axes = self.axis_slices
        if axes is None or not all(a.is_whole if a.size is None else a.is_contiguous for a in axes):
            return None
        return tuple(axis.positions for axis in axes)

    def axis_map(self) -> AxisMap | None:
        return self.axis_map_for(self.axis_slices)

    def axis_map_for(self, slices: Sequence[AxisSlice] | None) -> AxisMap | None:
        """The axis map, for a caller that may have decoded more of the vectors than is constant."""
        if slices is None:
            return None
        axes = [MappedAxis({0: own}, s.result_axis, s.is_whole) for own, s in enumerate(slices)]
        # With an ellipsis or a new axis, the vectors do not have one entry for each axis.
        entries = [axis.entry for axis in slices]
        if entries != list(range(len(axes))) or shape_of(self.operands[1]) != (len(axes),):
            return AxisMap(axes)
        masks = [name for name in self.get_irdl_definition().properties if name.endswith("_mask")]
        vectors = range(1, len(self.operands))
        return AxisMap(axes, is_permutable=True, per_axis_operands=vectors, mask_properties=masks)

    def _vectors(self) -> list[Dims] | None:
        names = [name for name, _ in self.get_irdl_definition().operands]
        vectors = list(zip(self.operands[1:], names[1:], strict=True))
        known = (rules.int_vector(*vector) for vector in vectors)
        length = next((len(entries) for entries in known if entries is not None), None)
        if length is None:
            return None
        return [rules.int_vector(*vector, length) or (None,) * length for vector in vectors]


@lazy_op_definition
class SliceOp(SlicingOp):
    """The box that starts at `begin`. A `size` of -1 reaches to the end."""

    name = "tfl.slice"

    input = operand_def(TENSOR)
    begin = operand_def(INDICES)
    size = operand_def(INDICES)

    def decode(self, shape: Dims, vectors: Sequence[Dims]) -> list[AxisSlice]:
        return [
            AxisSlice(dim, axis, axis, is_constant=False)
            if begin is None or size is None
            else AxisSlice(dim, axis, axis, begin, None if size == -1 else begin + size)
            for axis, (dim, begin, size) in enumerate(zip(shape, *vectors, strict=True))
        ]

    def infer_shape(self) -> Shape:
        sizes = rules.size_vector(self.size, "size", rules.rank_of(self.input), lowest=-1)
        if sizes is None:
            return None
        begins = rules.fixed_size_vector(self.begin, "begin", len(sizes))
        shape = with_rank(self.input, len(sizes), "input")
        return tuple(map(_slice_size, shape, begins, sizes))


def _slice_size(dim: Dim, begin: Dim, size: Dim) -> Dim:
    end = (begin or 0) + max(size or 0, 0)
    if dim is not None and end > dim:
        raise VerifyException(f"slices up to {end} on an axis of size {dim}")
    if size != -1:
        return size
    return None if dim is None or begin is None else dim - begin


@lazy_op_definition
class StridedSliceOp(SlicingOp):
    """NumPy's basic indexing. Bit i of each mask says how to read entry i of the vectors."""

    name = "tfl.strided_slice"

    input = operand_def(TENSOR)
    begin = operand_def(INDICES)
    end = operand_def(INDICES)
    strides = operand_def(INDICES)
    begin_mask = I32.default(0)
    ellipsis_mask = I32.default(0)
    end_mask = I32.default(0)
    new_axis_mask = I32.default(0)
    offset = BOOL.default(False)
    """Whether `end` counts from `begin`."""
    shrink_axis_mask = I32.default(0)

    @property
    def numpy_index(self) -> tuple[slice | int | None, ...] | None:
        """An entry for each axis of the input, and a None for each new one."""
        axes = self._with_new_axes(shape_of(self.input), self._vectors())
        if axes is None or any(axis and axis.index is None for axis in axes):
            return None
        return tuple(axis.index if axis else None for axis in axes)

    def decode(self, shape: Dims, vectors: Sequence[Dims]) -> list[AxisSlice]:
        return [axis for axis in self._with_new_axes(shape, vectors) or () if axis]

    def infer_shape(self) -> Shape:
        if (axes := self._with_new_axes(shape_of(self.input), self._vectors())) is None:
            return None
        return tuple(a.length if a else 1 for a in axes if not a or a.result_axis is not None)

    def _with_new_axes(
        self, shape: Shape, vectors: Sequence[Dims] | None
    ) -> list[AxisSlice | None] | None:
        """The index as NumPy writes it, with the ellipsis spelled out. None is a new axis."""
        if vectors is None:
            return None
        entries = self._entries(vectors[2])
        if shape is None:
            return None
        indexed = sum(isinstance(entry, int) for entry in entries)
        rules.with_min_rank(self.input, indexed, "input")
        sizes, result_axes = iter(shape), count()
        axes: list[AxisSlice | None] = []
        for entry in entries if ... in entries else [*entries, ...]:
            if entry is None:
                axes.append(None)
                next(result_axes)
            elif isinstance(entry, EllipsisType):
                skipped = islice(sizes, len(shape) - indexed)
                axes += [AxisSlice(size, None, next(result_axes)) for size in skipped]
            else:
                begin, end, step = (vector[entry] for vector in vectors)
                from_edge, to_edge = self._is_set("begin", entry), self._is_set("end", entry)
                axis = None if self._is_set("shrink_axis", entry) else next(result_axes)
                bounds = None if from_edge else begin, None if to_edge else end, step
                is_constant = None not in (step, from_edge or begin, to_edge or end)
                axes.append(
                    AxisSlice(next(sizes), entry, axis, *bounds, is_constant, self.option("offset"))
                )
        return axes

    def _entries(self, strides: Dims) -> list[int | EllipsisType | None]:
        """Each entry of the vectors: its place if it indexes an axis, or None if it adds one."""
        entries = [
            ... if self._is_set("ellipsis", i) else None if self._is_set("new_axis", i) else i
            for i in range(len(strides))
        ]
        for entry in entries:
            if isinstance(entry, int) and strides[entry] == 0:
                raise VerifyException(f"has a stride of 0 in entry {entry} of 'strides'")
        if entries.count(...) > 1:
            raise VerifyException("has more than one bit set in 'ellipsis_mask'")
        return entries

    def _is_set(self, mask: str, entry: int) -> bool:
        return bool(self.option(f"{mask}_mask") >> entry & 1)


@lazy_op_definition
class DynamicUpdateSliceOp(rules.MovementOp):
    """The input with `update` written at `start_indices`, which are clamped so that it fits."""

    name = "tfl.dynamic_update_slice"

    input = operand_def(TENSOR)
    update = operand_def(TENSOR)
    start_indices = operand_def(INDICES)

    def infer_shape(self) -> Shape:
        rules.check_same_storage([self.input, self.update], "'input' and 'update'")
        shape = shape_of(self.input)
        rules.int_vector(self.start_indices, "start_indices", rules.rank_of(self.input))
        if shape is None:
            return None
        update = with_rank(self.update, len(shape), "update")
        if any(
            dim is not None and (size or 0) > dim for size, dim in zip(update, shape, strict=True)
        ):
            raise VerifyException(
                f"has an 'update' of shape {format_shape(update)}, "
                f"which does not fit into {format_shape(shape)}"
            )
        return shape

    def axis_map(self) -> AxisMap:
        sizes = list(zip(shape_of(self.input) or (), shape_of(self.update) or (), strict=True))
        partial = [axis for axis, (size, new) in enumerate(sizes) if size is None or size != new]
        return AxisMap(axes_in_order(len(sizes), operands=[0, 1], along=partial))
