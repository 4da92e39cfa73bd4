"""Rewriting a model for another number of samples, once its batch has been traced."""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

import numpy as np
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, constant_array, element_of, static_shape
from edgeir.dialects.core.diagnostics import op_error
from edgeir.dialects.core.locations import renamed, tensor_name
from edgeir.dialects.tfl.ops.convolution import TransposedConvolutionOp
from edgeir.dialects.tfl.ops.recurrent import RecurrentOp
from edgeir.passes.tfl.shapes.batch.tracing import BatchPosition, BatchTrace, Step
from edgeir.passes.tfl.shapes.size_edits import (
    Edit,
    Entry,
    Measured,
    Size,
    as_dim,
    building_for,
    check_resized,
    computed_array,
    constant_like,
    requested_shape,
    reshape_edit,
    size_vector,
    squeeze_edit,
    state_edit,
    unchecked,
)
from edgeir.passes.tfl.shapes.slices import cuts_of, reaching_the_end
from edgeir.passes.tfl.views import Slice, has_one_scale


class BatchChange:
    """Edits the ops for a batch of `size`, or a dynamic one. Types are left to be inferred."""

    def __init__(self, trace: BatchTrace, size: int | None) -> None:
        self._trace, self._solver, self._size = trace, trace.solver, size
        self._adapted: dict[tuple[SSAValue, BatchPosition, object], SSAValue] = {}

    def apply(self) -> None:
        edits = {op: self._edit(op, step) for op, step in self._trace.steps.items()}
        for op in edits:
            if isinstance(op, tfl.ShapeOp):
                self._measure_one_run(op)
        for op in filter(edits.__contains__, self._solver.cfg.ops):
            self._adapt_operands(op, self._trace.steps[op])
            edits[op].apply(op, {})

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

    def _entries(self, op: Operation, index: int, axis: int, size: Size) -> list[Entry]:
        """The vector of sizes in an operand, with a new size for the batch's axis."""
        unknown = [None] * len(self._trace.shape(op.results[0]))
        entries: list[Entry] = list(self._solver[op.operands[index]].numbers or unknown)
        entries[axis] = size
        return entries

    def _edit(self, op: Operation, step: Step) -> Edit:
        if (position := step.result) is None:
            return Edit()
        old = self._trace.shape(op.results[0])[position.axis]
        if isinstance(op, tfl.ReshapeOp):
            return self._reshape_edit(op, position)
        if isinstance(op, TransposedConvolutionOp | tfl.BroadcastToOp):
            index = int(isinstance(op, tfl.BroadcastToOp))
            return Edit({index: self._entries(op, index, position.axis, self._new_size(old, op))})
        if isinstance(op, Slice):
            cut = (cuts_of(op, self._solver) or [])[step.operands[0].axis]
            return reaching_the_end(op, self._solver, [(cut, 0, self._new_size(old, op))])
        if isinstance(op, tfl.SqueezeOp):
            return squeeze_edit(op, self._solver, [self._size])
        if isinstance(op, RecurrentOp):
            factor = None if self._size is None else Fraction(self._size, self._trace.size)
            return state_edit(op, factor)
        return Edit()

    def _reshape_edit(self, op: tfl.ReshapeOp, position: BatchPosition) -> Edit:
        shape = self._trace.shape(op.output)
        stated = requested_shape(op, self._solver)
        if stated[position.axis] == -1:
            return Edit()
        entries: list[Entry] = list(stated)
        if self._size is None:  # the -1 is needed for the batch
            entries = [size or entry for size, entry in zip(shape, entries, strict=True)]
        entries[position.axis] = self._new_size(shape[position.axis], op)
        return reshape_edit(op, entries)

    def _measure_one_run(self, op: tfl.ShapeOp) -> None:
        """What is computed from a shape must stay as it was in a run of the original."""
        axis = self._trace.positions[op.input].axis
        sizes = self._trace.shape(op.input)
        for use in list(op.output.uses):
            user = use.operation
            box = self._solver.view(user).box if isinstance(user, Slice) and not use.index else None
            if box is None or axis in (box[0] or [axis]):
                with building_for(user):
                    user.operands[use.index] = size_vector(user, sizes, op.output)

    def _adapt_operands(self, op: Operation, step: Step) -> None:
        for index, position in step.operands.items():
            value = op.operands[index]
            given, shape = self._trace.positions.get(value), self._trace.shape(value)
            added = max(step.rank - len(shape), 0)
            if given is not None and not added and given == position:
                continue
            broadcasts = index in step.broadcasts
            key = value, position, (op.parent, broadcasts, added)
            if key not in self._adapted:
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
        trace = self._trace
        wanted = static_shape(trace.shape(value, rank)) or ()
        if not trace.is_moved(value, position, rank):
            return self._reshaped(user, value, _open_at(wanted, position))
        start = trace.before(trace.shape(value), trace.positions[value]) or 1
        end = trace.before(wanted, position) or 1
        if isinstance(value.owner, tfl.ReshapeOp) and value.owner.input in trace.positions:
            value = value.owner.input
        sizes = _open_at(trace.shape(value), trace.positions[value])
        for old, new in pairwise(dict.fromkeys([start, math.gcd(start, end), end])):
            outer, passed = min(old, new), max(old, new) // min(old, new)
            pair = [-1, passed] if old < new else [passed, -1]
            split = [outer] * (outer > 1) + pair + [math.prod(wanted) // max(old, new)]
            value = value if split == sizes else self._reshaped(user, value, split)
            order = [0, 2, 1, 3] if outer > 1 else [1, 0, 2]
            value = unchecked(tfl.TransposeOp, element_of(value), None, value, tfl.const(order))
            sizes = [split[axis] for axis in order]
        final = _open_at(wanted, position)
        return value if final == sizes else self._reshaped(user, value, final)

    def _reshaped(self, user: Operation, value: SSAValue, sizes: list[int]) -> SSAValue:
        return unchecked(tfl.ReshapeOp, element_of(value), None, value, size_vector(user, sizes))

    def _repeated(
        self, user: Operation, index: int, position: BatchPosition, broadcasts: bool
    ) -> SSAValue:
        """A value that is the same for all samples, once for each of them."""
        value = user.operands[index]
        shape, element = self._trace.shape(value), element_of(value)
        outer, owner = self._trace.outer(shape, position) or 1, value.owner
        if isinstance(owner, tfl.FillOp | tfl.BroadcastToOp | tfl.TileOp) and (
            remade := self._filled_anew(user, owner, position)
        ):
            return remade
        # What is computed for several samples has to be looked at; for one, it is just repeated.
        sizes = static_shape(shape)
        array = computed_array(value) if self._trace.size > 1 else constant_array(value)
        if not has_one_scale(element) or (sizes is None and outer > 1):
            raise op_error(user, f"cannot repeat operand #{index} for each sample")
        sample = None if array is None else self._one_sample(array, position, outer)
        if sample is None and (old := self._trace.size) > 1:
            raise op_error(user, f"has an operand #{index} that is made for a batch of {old}")
        is_stretched = broadcasts and outer == position.inner == 1
        count = 1 if is_stretched else self._new_size(self._trace.size, user)
        if array is not None and sample is not None:
            check_resized(user, index, (as_dim(count) or 1, sample.size))
            rows = np.repeat(sample, as_dim(count) or 1, axis=1)
            value = constant_like(value, rows.reshape(_open_at(array.shape, position)))
            if isinstance(count, int):
                return value
        if outer == 1:
            multiples = [count if axis == position.axis else 1 for axis in range(len(shape))]
            return unchecked(tfl.TileOp, element, None, value, size_vector(user, multiples))
        assert sizes is not None
        flat = self._reshaped(user, value, [math.prod(sizes[: position.axis]) * outer, -1])
        tiled = unchecked(tfl.TileOp, element, None, flat, size_vector(user, [1, count]))
        return self._reshaped(user, tiled, _open_at(sizes, position))

    def _one_sample(self, array: Array, position: BatchPosition, outer: int) -> Array | None:
        """A constant as [before, 1, after], if it is the same for each sample."""
        split = array.reshape(math.prod(array.shape[: position.axis]) * outer, self._trace.size, -1)
        first = split[:, :1]
        return first if self._trace.size == 1 or (split == first).all() else None

    def _filled_anew(
        self,
        user: Operation,
        op: tfl.FillOp | tfl.BroadcastToOp | tfl.TileOp,
        position: BatchPosition,
    ) -> SSAValue | None:
        """An op that repeats elements along the batch's axis, made to repeat them more often."""
        index = int(not isinstance(op, tfl.FillOp))
        shape, source = self._trace.shape(op.output), self._trace.shape(op.input)
        axis = position.axis - len(shape) + len(source)
        if axis >= 0 and source[axis] != 1:
            return None
        size = self._new_size(shape[position.axis], user)
        entries = self._entries(op, index, position.axis, size)
        operands = list(op.operands)
        operands[index] = size_vector(user, entries, operands[index])
        return unchecked(type(op), element_of(op.output), None, *operands)


def _open_at(sizes: Sequence[int | None], position: BatchPosition) -> list[int]:
    return [
        -1 if axis == position.axis or size is None else size for axis, size in enumerate(sizes)
    ]
