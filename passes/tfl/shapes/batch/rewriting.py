"""Rewriting a model for another number of samples, once its batch has been traced."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

import numpy as np
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import constant_array, element_of, static_shape
from edgeir.dialects.core.diagnostics import op_error
from edgeir.dialects.core.locations import renamed, tensor_name
from edgeir.dialects.core.staging import stage
from edgeir.dialects.tfl.ops.convolution import TransposedConvolutionOp
from edgeir.dialects.tfl.ops.recurrent import RecurrentOp
from edgeir.passes.common.fold_constants import computed_array
from edgeir.passes.tfl.shapes import edits
from edgeir.passes.tfl.shapes.batch.tracing import BatchPosition, BatchTrace, Step
from edgeir.passes.tfl.shapes.edits import Edit, Entry, Measured, Size, building_for, size_vector
from edgeir.passes.tfl.views import Slice, has_one_scale


class BatchChange:
    """Edits the ops for a batch of `size`, or a dynamic one. Types are left to be inferred."""

    def __init__(self, trace: BatchTrace, size: int | None) -> None:
        self._trace, self._solver, self._size = trace, trace.solver, size
        self._adapted: dict[object, SSAValue] = {}

    def apply(self) -> None:
        steps = self._trace.steps
        planned = {op: self._edit(op, step) for op, step in steps.items()}
        for op in steps:
            if isinstance(op, tfl.ShapeOp):
                self._measure_one_run(op)
        for op in filter(steps.__contains__, self._solver.cfg.ops):
            self._adapt_operands(op, steps[op])
            planned[op].apply(op, {})

    def _new_size(self, old: int | None, user: Operation) -> Size:
        """What becomes of the size of an axis that holds the batch."""
        assert old is not None
        if self._size is not None:
            return old * self._size // self._trace.size
        function = user.parent_op()
        while not isinstance(function, FuncOp):
            assert function is not None
            function = function.parent_op()
        for argument in function.args:
            if (position := self._trace.positions.get(argument)) is not None:
                own = self._trace.shape(argument)[position.axis]
                return Measured(argument, position.axis, Fraction(old, own or 1))
        raise op_error(user, "sets up state for each sample, so the batch cannot be dynamic")

    def _edit(self, op: Operation, step: Step) -> Edit:
        if step.result is None:
            return Edit()
        axis, shape = step.result.axis, self._trace.shape(op.results[0])
        match op:
            case tfl.ReshapeOp():
                wanted: list[Entry] = [size or None for size in shape]
                wanted[axis] = self._new_size(shape[axis], op)
                return edits.reshape_edit(op, edits.requested_shape(op, self._solver), wanted)
            case TransposedConvolutionOp() | tfl.BroadcastToOp():
                return edits.result_edit(op, self._solver, {axis: self._new_size(shape[axis], op)})
            case tfl.SliceOp() | tfl.StridedSliceOp():
                cut = (self._solver.axis_slices(op) or [])[step.operands[0].axis]
                return edits.slice_edit(op, self._solver, [(cut, 0, self._new_size(cut.size, op))])
            case tfl.SqueezeOp():
                return edits.squeeze_edit(op, self._solver, [self._size])
            case RecurrentOp():
                return edits.state_edit(op, self._trace.size, self._size)
        return Edit()

    def _measure_one_run(self, op: tfl.ShapeOp) -> None:
        """What is computed from a shape must stay as it was in a run of the original."""
        axis, sizes = self._trace.positions[op.input].axis, self._trace.shape(op.input)
        for use in list(op.output.uses):
            user = use.operation
            box = self._solver.view(user).box if isinstance(user, Slice) and not use.index else None
            if box is None or axis in (box[0] or [axis]):
                with building_for(user):
                    user.operands[use.index] = size_vector(user, sizes, op.output)

    def _adapt_operands(self, op: Operation, step: Step) -> None:
        for index, position in step.operands.items():
            value, broadcasts = op.operands[index], index in step.broadcasts
            given = self._trace.positions.get(value)
            added = max(step.rank - len(self._trace.shape(value)), 0)
            if given == position and not added:
                continue
            if (key := (value, position, op.parent, broadcasts, added)) not in self._adapted:
                with building_for(op):
                    if given is None:
                        own = BatchPosition(position.axis - added, position.inner)
                        self._adapted[key] = self._repeated(op, index, own, broadcasts)
                    else:
                        self._adapted[key] = self._rearranged(op, value, position, step.rank)
            op.operands[index] = new = self._adapted[key]
            if isinstance(op, ReturnOp) and isinstance(new.owner, Operation):
                new.owner.location = renamed(new.owner.location, [tensor_name(value)])

    def _rearranged(
        self, user: Operation, value: SSAValue, position: BatchPosition, rank: int
    ) -> SSAValue:
        """A value with its batch in another position."""
        trace, owner = self._trace, value.owner
        wanted = static_shape(trace.shape(value, rank)) or ()
        start = trace.before(trace.shape(value), trace.positions[value]) or 1
        end = trace.before(wanted, position) or 1
        is_moved = trace.is_moved(value, position, rank)
        if is_moved and isinstance(owner, tfl.ReshapeOp) and owner.input in trace.positions:
            value = owner.input
        sizes = _open_at(trace.shape(value), trace.positions[value])
        # One transpose takes the batch past a whole factor, so it may take two.
        stops = dict.fromkeys([start, math.gcd(start, end), end]) if is_moved else ()
        for old, new in pairwise(stops):
            outer, passed = min(old, new), max(old, new) // min(old, new)
            pair = [-1, passed] if old < new else [passed, -1]
            split = [outer] * (outer > 1) + pair + [math.prod(wanted) // max(old, new)]
            value = value if split == sizes else _reshaped(user, value, split)
            order = [0, 2, 1, 3] if outer > 1 else [1, 0, 2]
            value = edits.unchecked(tfl.TransposeOp, value, tfl.const(order))
            sizes = [split[axis] for axis in order]
        final = _open_at(wanted, position)
        return value if final == sizes else _reshaped(user, value, final)

    def _repeated(
        self, user: Operation, index: int, position: BatchPosition, broadcasts: bool
    ) -> SSAValue:
        """A value that is the same for all samples, once for each of them."""
        value, axis, old = user.operands[index], position.axis, self._trace.size
        shape, owner = self._trace.shape(value), value.owner
        if isinstance(owner, edits.Stretching) and edits.is_stretched(owner, self._solver, axis):
            longer, size = stage(owner.clone()), self._new_size(shape[axis], user)
            edits.result_edit(owner, self._solver, {axis: size}).apply(longer, {})
            return longer.output
        outer, sizes = self._trace.outer(shape, position) or 1, static_shape(shape)
        if not has_one_scale(element_of(value)) or (sizes is None and outer > 1):
            raise op_error(user, f"cannot repeat operand #{index} for each sample")
        before = math.prod(size or 1 for size in shape[:axis]) * outer
        # What is computed for several samples has to be looked at; for one, it is just repeated.
        array = computed_array(value) if old > 1 else constant_array(value)
        rows = None if array is None else array.reshape(before, old, -1)
        if old > 1 and (rows is None or (rows != rows[:, :1]).any()):
            raise op_error(user, f"has an operand #{index} that is made for a batch of {old}")
        count = 1 if broadcasts and outer == position.inner == 1 else self._new_size(old, user)
        if rows is not None:
            edits.check_resized(user, index, (edits.as_dim(count) or 1, rows.size // old))
            rows = np.repeat(rows[:, :1], edits.as_dim(count) or 1, axis=1)
            value = edits.constant_like(value, rows.reshape(_open_at(shape, position)))
            if isinstance(count, int):
                return value
        if outer == 1:
            multiples = [count if each == axis else 1 for each in range(len(shape))]
            return edits.unchecked(tfl.TileOp, value, size_vector(user, multiples))
        flat = _reshaped(user, value, [before, -1])
        tiled = edits.unchecked(tfl.TileOp, flat, size_vector(user, [1, count]))
        return _reshaped(user, tiled, _open_at(shape, position))


def _reshaped(user: Operation, value: SSAValue, sizes: list[int]) -> SSAValue:
    return edits.unchecked(tfl.ReshapeOp, value, size_vector(user, sizes))


def _open_at(sizes: Sequence[int | None], position: BatchPosition) -> list[int]:
    return [-1 if n == position.axis or size is None else size for n, size in enumerate(sizes)]
