"""Ops that read or replace a box of a tensor."""

from dataclasses import dataclass
from itertools import islice
from types import EllipsisType

from xdsl.irdl import irdl_op_definition, operand_def
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.constants import constant_ints
from edgeir.dialects.core.constraints import BOOL, I32, INDICES, TENSOR
from edgeir.dialects.core.shapes import Dim, Shape, format_shape, shape_of, with_rank
from edgeir.dialects.tfl.ops.rules import (
    MovementOp,
    check_same_storage,
    fixed_size_vector,
    int_vector,
    rank_of,
    size_vector,
    with_min_rank,
)

Box = tuple[range | None, ...]
"""The positions that a slice takes on each axis of its input; None for all of a dynamic axis."""


@irdl_op_definition
class SliceOp(MovementOp):
    """The box that starts at `begin`. A `size` of -1 reaches to the end."""

    name = "tfl.slice"

    input = operand_def(TENSOR)
    begin = operand_def(INDICES)
    size = operand_def(INDICES)

    @property
    def box(self) -> Box | None:
        """None unless it is known statically."""
        shape = shape_of(self.input)
        begins, sizes = constant_ints(self.begin), constant_ints(self.size)
        if shape is None or begins is None or sizes is None:
            return None
        box: list[range | None] = []
        for dim, begin, size in zip(shape, begins, sizes, strict=True):
            if dim is None and (begin, size) != (0, -1):
                return None
            box.append(None if dim is None else range(begin, dim if size == -1 else begin + size))
        return tuple(box)

    def infer_shape(self) -> Shape:
        sizes = size_vector(self.size, "size", rank_of(self.input), lowest=-1)
        if sizes is None:
            return None
        begins = fixed_size_vector(self.begin, "begin", len(sizes))
        shape = with_rank(self.input, len(sizes), "input")
        return tuple(map(_slice_size, shape, begins, sizes))


def _slice_size(dim: Dim, begin: Dim, size: Dim) -> Dim:
    end = (begin or 0) + max(size or 0, 0)
    if dim is not None and end > dim:
        raise VerifyException(f"slices up to {end} on an axis of size {dim}")
    if size != -1:
        return size
    return None if dim is None or begin is None else dim - begin


@dataclass(frozen=True)
class _Range:
    """An entry of a strided slice that indexes one axis."""

    bounds: slice | None
    """None if a bound or the stride is not constant."""
    step: Dim
    extent: Dim
    """The stop, if it counts from the start. Kernels size the result by it, without clamping."""
    shrinks: bool

    def index(self, dim: Dim) -> slice | int | None:
        """What NumPy takes for an axis of this size; None if that is unknown."""
        if dim is None or (bounds := self.bounds) is None:
            return None
        start = bounds.indices(dim)[0]
        if self.shrinks:
            return start
        if self.extent is not None:
            stop = start + self.extent
            return slice(start, None if stop < 0 else stop, bounds.step)
        return bounds

    def length(self, dim: Dim) -> Dim:
        if self.extent is not None and self.step is not None:
            return max(-(-self.extent // self.step), 0)
        index = self.index(dim)
        return len(range(dim)[index]) if dim is not None and isinstance(index, slice) else None


_WHOLE = _Range(slice(None), step=1, extent=None, shrinks=False)


@irdl_op_definition
class StridedSliceOp(MovementOp):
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
        axes = self._axes()
        if axes is None or any(entry and entry.index(dim) is None for entry, dim in axes):
            return None
        return tuple(entry.index(dim) if entry else None for entry, dim in axes)

    @property
    def box(self) -> Box | None:
        """None unless it is known statically, and all strides are 1."""
        if (axes := self._axes()) is None or self.option("offset"):
            return None
        box: list[range | None] = []
        for entry, dim in axes:
            if entry is None:
                continue
            if entry.step != 1 or entry.bounds is None:
                return None
            if dim is not None:
                taken = range(dim)[entry.bounds]
                box.append(range(dim)[taken.start :][:1] if entry.shrinks else taken)
            elif entry.shrinks or entry.bounds.start or entry.bounds.stop is not None:
                return None
            else:
                box.append(None)
        return tuple(box)

    def infer_shape(self) -> Shape:
        if (axes := self._axes()) is None:
            return None
        kept = [(entry, dim) for entry, dim in axes if not (entry and entry.shrinks)]
        return tuple(entry.length(dim) if entry else dim for entry, dim in kept)

    def _axes(self) -> list[tuple[_Range | None, Dim]] | None:
        """Each entry with the size of its axis, once the ellipsis is spelled out."""
        entries = self._entries()
        shape = shape_of(self.input)
        if entries is None or shape is None:
            return None
        indexed = sum(isinstance(entry, _Range) for entry in entries)
        with_min_rank(self.input, indexed, "input")
        dims = iter(shape)
        axes: list[tuple[_Range | None, Dim]] = []
        for entry in entries:
            if isinstance(entry, EllipsisType):
                axes += [(_WHOLE, dim) for dim in islice(dims, len(shape) - indexed)]
            else:
                axes.append((entry, next(dims) if entry else 1))
        return axes + [(_WHOLE, dim) for dim in dims]

    def _entries(self) -> list[_Range | EllipsisType | None] | None:
        """The index as NumPy writes it: None is a new axis."""
        vectors = {"begin": self.begin, "end": self.end, "strides": self.strides}
        known = (int_vector(operand, name) for name, operand in vectors.items())
        count = next((len(vector) for vector in known if vector is not None), None)
        if count is None:
            return None
        columns = [int_vector(v, name, count) or (None,) * count for name, v in vectors.items()]
        entries = [self._entry(i, *row) for i, row in enumerate(zip(*columns, strict=True))]
        if entries.count(...) > 1:
            raise VerifyException("has more than one bit set in 'ellipsis_mask'")
        return entries

    def _entry(self, index: int, begin: Dim, end: Dim, stride: Dim) -> _Range | EllipsisType | None:
        def is_set(mask: str) -> bool:
            return bool(self.option(mask) >> index & 1)

        if is_set("ellipsis_mask"):
            return ...
        if is_set("new_axis_mask"):
            return None
        if stride == 0:
            raise VerifyException(f"has a stride of 0 in entry {index} of 'strides'")
        from_edge, to_edge = is_set("begin_mask"), is_set("end_mask")
        bounds = slice(None if from_edge else begin, None if to_edge else end, stride)
        is_known = None not in (stride, from_edge or begin, to_edge or end)
        extent = bounds.stop if self.option("offset") else None
        return _Range(bounds if is_known else None, stride, extent, is_set("shrink_axis_mask"))


@irdl_op_definition
class DynamicUpdateSliceOp(MovementOp):
    """The input with `update` written at `start_indices`, which are clamped so that it fits."""

    name = "tfl.dynamic_update_slice"

    input = operand_def(TENSOR)
    update = operand_def(TENSOR)
    start_indices = operand_def(INDICES)

    def infer_shape(self) -> Shape:
        check_same_storage([self.input, self.update], "'input' and 'update'")
        shape = shape_of(self.input)
        int_vector(self.start_indices, "start_indices", rank_of(self.input))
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
