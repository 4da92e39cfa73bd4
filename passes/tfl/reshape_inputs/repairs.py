"""Finding the constants that hold an old size, while new input shapes pass through a model."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from xdsl.ir import Block, Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import constant_array
from edgeir.dialects.core.constraints import I32, I64_ARRAY
from edgeir.dialects.core.diagnostics import DiagnosticError, op_error
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.shapes import Dims, format_shape, static_shape
from edgeir.dialects.tfl.binary import BinaryOp
from edgeir.dialects.tfl.convolution import ConvolutionOp, TransposedConvolutionOp
from edgeir.dialects.tfl.flatbuffer.tensor_exporter import is_source
from edgeir.dialects.tfl.recurrent import RecurrentOp
from edgeir.dialects.tfl.resize import ResizeOp
from edgeir.passes.tfl.infer_shapes.facts import Fact, Facts, refines
from edgeir.passes.tfl.reshape_inputs.edits import (
    Edit,
    Entry,
    Measured,
    Size,
    as_dim,
    reshape_edit,
    scaled,
    state_edit,
)
from edgeir.passes.tfl.reshape_inputs.regrouping import Axis, Regrouping
from edgeir.passes.tfl.reshape_inputs.slices import cuts_of, reaching_the_end
from edgeir.passes.tfl.views import Slice


@dataclass
class _Memory:
    """What has happened so far in one block."""

    sizes: dict[tuple[int, int, int], Size] = field(default_factory=dict)
    """By rank, axis and old size: the latest new size."""
    regrouping: Regrouping = field(default_factory=Regrouping)


class Repairs(Facts):
    """The facts for new input shapes, and the edits that they rest on."""

    def __init__(self, old: Facts, inputs: Mapping[SSAValue, Fact]) -> None:
        self.edits: dict[Operation, Edit] = {}
        self.doubts: dict[Operation, str] = {}
        """Where the model does not tell what its author meant: the choice that was made."""
        self._old = old
        self._memories: dict[Block | None, _Memory] = defaultdict(_Memory)
        self._visited: set[Operation] = set()
        super().__init__(old.flow, inputs)

    def results_of(self, op: Operation) -> list[Fact]:
        if op in self._visited:  # another round, which must not see what lies ahead
            self._memories.clear()
            self._visited.clear()
        self._visited.add(op)
        for value in op.operands:
            for axis, (old, new) in self._changes(value).items():
                self._memories[op.parent].sizes[len(self._old_shape(value)), axis, old] = new
        self.edits[op] = edit = self._repair(op)
        operands = [self[value] for value in op.operands]
        for index, entries in edit.vectors.items():
            operands[index] = Fact((len(entries),), tuple(map(as_dim, entries)), is_changed=True)
        for index, array in edit.arrays.items():
            operands[index] = Fact(array.shape, is_changed=True)
        properties = {**op.properties, **edit.properties} if edit.properties else op.properties
        return self.apply_rule(op, operands, properties)

    def check_effects(self) -> None:
        """Ops without results have no part in inference, but may not take new shapes either."""
        for op in self.flow.ops:
            if not op.results and op.next_op is not None and op not in self.flow.feeds:
                self._require_a_rule(op)

    def _old_shape(self, value: SSAValue) -> Dims:
        return self._old[value].shape or ()

    def _size(self, value: SSAValue, axis: int) -> Size:
        size = (self[value].shape or ())[axis]
        return Measured(value, axis) if size is None else size

    def _changes(self, value: SSAValue) -> dict[int, tuple[int, Size]]:
        """The old and the new size of each axis that was static and has changed."""
        old, new = self._old_shape(value), self[value].shape or ()
        pairs = enumerate(zip(old, new, strict=True)) if len(old) == len(new) else ()
        return {a: (x, self._size(value, a)) for a, (x, y) in pairs if x is not None and x != y}

    def _repair(self, op: Operation) -> Edit:
        match op:
            case tfl.ReshapeOp() if self._changes(op.input):
                return self._reshape(op)
            case tfl.SliceOp() | tfl.StridedSliceOp() if self._changes(op.input):
                return self._slice(op)
            case TransposedConvolutionOp() if self._changes(op.input):
                return self._transposed_convolution(op)
            case ResizeOp():
                return self._resize(op)
            case tfl.FillOp() | tfl.BroadcastToOp() | tfl.TileOp():
                return self._stretch(op)
            case tfl.AveragePool2DOp():
                return self._global_pool(op)
            case BinaryOp() | tfl.PReluOp() | tfl.SelectV2Op():
                return self._broadcast_constants(op)
            case RecurrentOp():
                axis = op.sequence_axes().index("batch") if self._rank(op.operands[0]) == 3 else 0
                if change := self._changes(op.operands[0]).get(axis):
                    old, new = change
                    return state_edit(op, Fraction(new, old or 1) if isinstance(new, int) else None)
            case tfl.FullyConnectedOp() if self._changes(op.input):
                self._require_rows(op)
            case ConvolutionOp():
                if change := self._changes(op.input).get(self._rank(op.input) - 1):
                    raise _misfit(op, change[0], "channels", change[1])
            case tfl.SqueezeOp() if self._changes(op.input):
                return self._squeeze(op)
            case _:
                self._require_a_rule(op)
        return Edit()

    def _rank(self, value: SSAValue) -> int:
        return len(self._old_shape(value))

    def _require_a_rule(self, op: Operation) -> None:
        changed = [v for v in op.operands if not refines(self[v].shape, self._old[v].shape)]
        if not changed:
            return
        has_rule = isinstance(op, TensorOp) and self._old.view(op).infer_shapes() is not None
        if not has_rule or isinstance(op, tfl.AssignVariableOp):
            code = f" for '{op.option('custom_code')}'" if isinstance(op, tfl.CustomOp) else ""
            old, new = (format_shape(facts[changed[0]].shape) for facts in (self._old, self))
            raise op_error(op, f"has no shape rule{code}, so it cannot take {new} for {old}")

    def _fixed_sizes(self, vector: SSAValue) -> list[int] | None:
        """The entries, unless the model computes them from shapes or data."""
        fact = self[vector]
        return list(fact.numbers or ()) if fact.is_known and not fact.is_measured else None

    def _regrouped(self, op: Operation, old: Dims, open_axis: int | None) -> list[Entry] | None:
        """A size that was dynamic counts as one of 1 that has changed."""
        source = op.operands[0]
        axes = [
            Axis(1 if size is None else size, self._size(source, axis))
            for axis, size in enumerate(self._old_shape(source))
        ]
        sizes = [1 if size is None else size for size in old]
        if open_axis is not None and old[open_axis] is None and 0 not in sizes:
            sizes[open_axis] = math.prod(axis.old for axis in axes) // math.prod(sizes)
        return self._memories[op.parent].regrouping.follow(axes, sizes, open_axis)

    def _reshape(self, op: tfl.ReshapeOp) -> Edit:
        before, stated = (_requested(op, facts) for facts in (self._old, self))
        open_axis = stated.index(-1) if -1 in stated else None
        wanted = self._regrouped(op, self._old_shape(op.output), open_axis)
        if None in stated or (op.shape is not None and self[op.shape].is_measured):
            with suppress(DiagnosticError):
                (result,) = super().results_of(op)
                if wanted is None or static_shape(result.shape) is not None:
                    return Edit()
        if wanted is None or not len(wanted) == len(stated) == len(before):
            old, new = (format_shape(facts[op.input].shape) for facts in (self._old, self))
            raise op_error(
                op,
                f"made {format_shape(self._old[op.output].shape)} of {old}, "
                f"which does not tell what to make of {new}",
            )
        entries: list[Entry] = [
            now if now is None or now != then else -1 if size is None else size
            for then, now, size in zip(before, stated, wanted, strict=True)
        ]
        others = [entry for axis, entry in enumerate(entries) if axis != open_axis]
        is_free = all(isinstance(entry, int) and entry > 0 for entry in others)
        if open_axis is not None and is_free:
            entries[open_axis] = -1
        return Edit() if entries == list(stated) else reshape_edit(op, entries)

    def _require_rows(self, op: tfl.FullyConnectedOp) -> None:
        """The kernel cuts any input into rows, so longer samples would just become more rows."""
        depth, old = self._old_shape(op.filter)[-1:], self._old_shape(op.input)
        if not depth or depth[0] is None or self._changes(op.filter):
            return
        if old[-1] == depth[0]:
            rows: Sequence[Entry] | None = [self._size(op.input, len(old) - 1)]
        else:
            rows = self._regrouped(op, (None, *depth), 0)
        if rows is None or rows[-1] != depth[0]:
            raise _misfit(op, depth[0], "features", rows[-1] if rows else None)

    def _squeeze(self, op: tfl.SqueezeOp) -> Edit:
        """Without `squeeze_dims`, the rank of the result would change with the sizes."""
        if op.option("squeeze_dims") or not (axes := self._old.view(op).squeezed_axes):
            return Edit()
        return Edit(properties={"squeeze_dims": I64_ARRAY.encode(axes)})

    def _slice(self, op: Slice) -> Edit:
        if any(self._fixed_sizes(vector) is None for vector in op.operands[1:]):
            return Edit()
        cuts, changes = cuts_of(op, self) or [], []
        for axis, (old, new) in self._changes(op.input).items():
            cut = cuts[axis]
            start, stop = cut.start or 0, cut.stop
            if cut.step is None or cut.step < 0 or (cut.result_axis is None and start <= 0):
                continue
            counts_back = start < 0 and start > -old
            if cut.result_axis is None or (stop is not None and 0 <= stop < old):
                self.doubts[op] = f"keeps its bounds on axis {axis}, whose size was {old}"
            elif stop is None or stop >= old:
                if stop is not None and 2 * start >= old:
                    self.doubts[op] = f"is taken to mean the last {old - start} on axis {axis}"
                    start -= old
                elif not counts_back:
                    start = max(start, 0)
                changes.append((cut, start, new))
        return reaching_the_end(op, self, changes)

    def _transposed_convolution(self, op: TransposedConvolutionOp) -> Edit:
        if (sizes := self._fixed_sizes(op.output_shape)) is None:
            return Edit()
        entries: list[Entry] = list(sizes)
        strides = (1, *op.strides)
        for axis, (old, new) in self._changes(op.input).items():
            if axis >= len(strides):
                raise _misfit(op, old, "channels", new)
            entries[axis] = scaled(new, strides[axis], sizes[axis] - old * strides[axis])
        return Edit({0: entries})

    def _resize(self, op: ResizeOp) -> Edit:
        """It makes an image as large as an earlier one, or else enlarges it by a whole factor."""
        if (sizes := self._fixed_sizes(op.size)) is None:
            return Edit()
        entries: list[Entry] = list(sizes)
        changes, shape = self._changes(op.input), self._old_shape(op.input)
        for axis, size in enumerate(sizes, 1):
            seen = self._memories[op.parent].sizes.get((4, axis, size))
            if axis not in changes:
                is_spread = shape[axis : axis + 1] == (1,) or not self[op.input].is_changed
                entries[axis - 1] = seen if seen is not None and is_spread else size
                continue
            old, new = changes[axis]
            corner = int(op.option("align_corners") and old > 1 and size % old != 0)
            factor = Fraction(size - corner, old - corner or 1)
            if seen is not None:
                entries[axis - 1] = seen
            elif factor.denominator == 1 and old > 1:
                entries[axis - 1] = scaled(new, factor, corner * (1 - int(factor)))
            else:
                self.doubts[op] = f"still resizes to {format_shape(sizes)}"
        return Edit() if entries == list(sizes) else Edit({1: entries})

    def _stretch(self, op: tfl.FillOp | tfl.BroadcastToOp | tfl.TileOp) -> Edit:
        """An axis that is made of one element is as long as it is in the tensors before it."""
        index = int(not isinstance(op, tfl.FillOp))
        if (sizes := self._fixed_sizes(op.operands[index])) is None:
            return Edit()
        entries: list[Entry] = list(sizes)
        source, changes = self._old_shape(op.input), self._changes(op.input)
        for axis, size in enumerate(sizes):
            own = axis - len(sizes) + len(source)
            if own in changes:
                if isinstance(op, tfl.BroadcastToOp) and changes[own][0] == size:
                    entries[axis] = changes[own][1]
            elif own < 0 or source[own] == 1:
                entries[axis] = self._memories[op.parent].sizes.get((len(sizes), axis, size), size)
        return Edit() if entries == list(sizes) else Edit({index: entries})

    def _global_pool(self, op: tfl.AveragePool2DOp) -> Edit:
        """An average over a whole image stays one."""
        if self._old_shape(op.input)[1:3] != op.window or self._old_shape(op.output)[1:3] != (1, 1):
            return Edit()
        properties = {}
        for axis, window, stride in (
            (1, "filter_height", "stride_h"),
            (2, "filter_width", "stride_w"),
        ):
            if change := self._changes(op.input).get(axis):
                if not isinstance(size := change[1], int):
                    raise op_error(op, "averages a whole image, but its window cannot be dynamic")
                properties[window] = I32.encode(size)
                if op.option("padding") == "SAME":
                    properties[stride] = I32.encode(size)
        return Edit(properties=properties)

    def _broadcast_constants(self, op: Operation) -> Edit:
        """A constant that matched a changed axis fits again if it is the same all along it."""
        arrays = {}
        for index, value in enumerate(op.operands):
            if self[value].is_changed or not _is_weight(value):
                continue
            shape, array = self._old_shape(value), constant_array(value)
            for other in op.operands:
                for axis, (old, new) in self._changes(other).items():
                    own = axis - self._rank(other) + len(shape)
                    if own < 0 or old == 1 or shape[own] != old:
                        continue
                    if array is None or (array != array.take([0], own)).any():
                        raise _misfit(op, old, f"positions on axis {axis}", new)
                    arrays[index] = array = array.take([0], own)
        return Edit(arrays=arrays)


def _requested(op: tfl.ReshapeOp, facts: Facts) -> Dims:
    stated = facts.view(op).requested_shape or ()
    return (facts[op.shape].numbers if None in stated and op.shape is not None else None) or stated


def _is_weight(value: SSAValue) -> bool:
    while isinstance(value.owner, tfl.DequantizeOp | tfl.DensifyOp):
        value = value.owner.input
    return isinstance(value.owner, Operation) and is_source(value.owner)


def _misfit(op: Operation, old: int, what: str, new: Entry) -> DiagnosticError:
    given = new if isinstance(new, int) else "another number"
    return op_error(op, f"has weights for {old} {what}, and cannot take {given}")
