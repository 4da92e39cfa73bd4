"""Constants that have an entry for each position of a changed axis, such as a causal mask."""

from typing import NamedTuple

import numpy as np
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, constant_array
from edgeir.dialects.core.diagnostics import note, op_error
from edgeir.dialects.core.interfaces import broadcasting_operands
from edgeir.dialects.core.locations import tensor_name
from edgeir.dialects.core.shapes import format_shape
from edgeir.dialects.tfl.ops.rules import with_dim
from edgeir.passes.common.fold_constants import computed_array
from edgeir.passes.rewrite.effects import is_pure
from edgeir.passes.tfl.shapes.edits import Size, as_dim, check_resized
from edgeir.passes.tfl.shapes.resize.change import Change

_HINT = note("with the option 'crop', it keeps its first positions")
_IMAGE = note("'crop' does not apply, since the positions may be an image's rows")


class _Demand(NamedTuple):
    """What an op needs of one axis of an operand."""

    size: Size
    is_broadcast: bool
    """Whether a size of 1 will do."""
    result_axis: int


class Tables:
    """Fits what follows from constants alone to the ops that use it. Only `crop` loses entries."""

    def __init__(self, change: Change, crop: bool) -> None:
        self._change, self._crop = change, crop
        self.cuts: dict[tuple[SSAValue, int], tuple[Operation, str]] = {}
        """For each axis that is cut, the first op that needed it, and what to tell the user."""
        self._fitted: dict[object, Array | None] = {}
        self._constant_ops: set[object] = set()
        for op in change.old.cfg.ops:
            if is_pure(op) and all(value.owner in self._constant_ops for value in op.operands):
                self._constant_ops.add(op)

    def fitted(self, op: Operation) -> dict[int, Array]:
        """The new data of the operands that need any."""
        change, arrays = self._change, {}
        if op in self._constant_ops and not any(change.new[v].is_changed for v in op.operands):
            return {}  # its result is fitted where it is used
        for index, sizes in self._wanted_sizes(op).items():
            value = op.operands[index]
            shape = change.new[value].shape or (None,)
            if None in shape or all(shape[axis] == each.size for axis, each in sizes.items()):
                continue
            if (key := (value, *sizes.items())) not in self._fitted:
                self._fitted[key] = self._resized(op, index, sizes)
            if (array := self._fitted[key]) is not None:
                arrays[index] = array
        if isinstance(op, tfl.GatherOp | tfl.GatherNdOp):
            arrays |= self._indices(op, arrays.get(1, constant_array(op.indices)))
        return arrays

    def _wanted_sizes(self, op: Operation) -> dict[int, dict[int, _Demand]]:
        """The demands on the constant operands, by their index and axis."""
        links = self._change.equal.links[op]
        wanted: dict[int, dict[int, _Demand]] = {}
        beside = {
            target: sizes[1]
            for index, axis, target in links
            if (sizes := self._change.axes(op.operands[index]).get(axis))
        }
        for index, axis, target in links:
            if op.operands[index].owner in self._constant_ops:
                size = beside.get(target) or self._change.equal.new_size(target)
                is_broadcast = target in beside and index in broadcasting_operands(op)
                if size and (is_broadcast or isinstance(size, int)):
                    wanted.setdefault(index, {})[axis] = _Demand(size, is_broadcast, target[1])
        return wanted

    def _resized(self, op: Operation, index: int, sizes: dict[int, _Demand]) -> Array | None:
        if (array := computed_array(op.operands[index])) is None:
            return None
        is_sequence = not self._change.regroupings[op.parent].has_flattened
        for axis, (size, is_broadcast, result_axis) in sizes.items():
            old, new, first = array.shape[axis], as_dim(size), array.take([0], axis)
            if (array == first).all():
                shape = with_dim(array.shape, axis, 1 if is_broadcast else new)
                check_resized(op, index, shape)
                array = np.broadcast_to(first, [n or 1 for n in shape])
            elif new and new < old and self._crop and is_sequence:
                array = self._cut(op, index, array, axis, new)
            else:
                raise op_error(
                    op,
                    f"has weights for {old} positions on axis {result_axis}, and cannot take "
                    f"{new or 'another number'}: they are {self._described(op, index)}",
                    *([_HINT if is_sequence else _IMAGE] if new and new < old else []),
                )
        return array

    def _indices(
        self, op: tfl.GatherOp | tfl.GatherNdOp, indices: Array | None
    ) -> dict[int, Array]:
        """A list of indices loses those at its end that lie beyond a shorter axis."""
        if indices is None or not indices.size:
            return {}
        first = self._change.old.view(op).normalized_axis if isinstance(op, tfl.GatherOp) else 0
        rows = indices.reshape(-1, 1 if isinstance(op, tfl.GatherOp) else indices.shape[-1])
        is_list = indices.ndim == 1 + isinstance(op, tfl.GatherNdOp)
        arrays: dict[int, Array] = {}
        for axis, column in enumerate(rows.T, first or 0):
            if (sizes := self._change.axes(op.params).get(axis)) is None:
                continue
            old, new = sizes
            if not isinstance(new, int) or column.max() < new:
                if (op.indices, 0) not in self.cuts:
                    self._change.doubts[op] = (
                        f"keeps its indices on axis {axis}, whose size was {old}"
                    )
                continue
            count = int((column < new).sum())
            can_cut = is_list and count and column[:count].max() < new and not arrays
            if not (can_cut and self._crop):
                message = f"reads position {column.max()} of an axis of size {new}"
                raise op_error(op, message, *([_HINT] if can_cut else []))
            arrays[1] = self._cut(op, 1, indices, 0, count)
        return arrays

    def _cut(self, op: Operation, index: int, array: Array, axis: int, size: int) -> Array:
        message = f"keeps the first {size} positions on axis {axis} of {self._described(op, index)}"
        self.cuts.setdefault((op.operands[index], axis), (op, message))
        return array.take(range(size), axis)

    def _described(self, op: Operation, index: int) -> str:
        name, shape = tensor_name(op.operands[index]), self._change.old_shape(op.operands[index])
        return f"operand #{index} {format_shape(shape)}" + (f", '{name}'" if name else "")
