"""What is known of each tensor before and after a change of input shapes."""

import math
from collections import defaultdict

from xdsl.ir import Block, Operation, SSAValue

from edgeir.dialects.core.shapes import Dims
from edgeir.passes.tfl.shapes.edits import Entry, Measured, Size, as_dim
from edgeir.passes.tfl.shapes.inference.lattice import ShapeSolver
from edgeir.passes.tfl.shapes.resize.equal_axes import EqualAxes
from edgeir.passes.tfl.shapes.resize.regrouping import Axis, Regrouping


class Change:
    """The shapes before and after. `new` has reached the operands of the op that is looked at."""

    def __init__(self, old: ShapeSolver, new: ShapeSolver, equal: EqualAxes) -> None:
        self.old, self.new, self.equal = old, new, equal
        self.doubts: dict[Operation, str] = {}
        """Where the model does not tell what its author meant: the choice that was made."""
        self.seen: dict[tuple[Block | None, int, int, int], Size] = {}
        """The latest new size before this op, by block, rank, axis and old size."""
        self.regroupings: dict[Block | None, Regrouping] = defaultdict(Regrouping)

    def start_round(self) -> None:
        """Forget what lies ahead."""
        self.seen.clear()
        self.regroupings.clear()

    def visit(self, op: Operation) -> None:
        for value in op.operands:
            for axis, (old, new) in self.axes(value).items():
                self.seen[op.parent, len(self.old_shape(value)), axis, old] = new
                self.equal.learn((value, axis), as_dim(new))

    def old_shape(self, value: SSAValue) -> Dims:
        return self.old[value].shape or ()

    def size(self, value: SSAValue, axis: int) -> Size:
        size = (self.new[value].shape or ())[axis]
        return Measured(value, axis) if size is None else size

    def axes(self, value: SSAValue) -> dict[int, tuple[int, Size]]:
        """The old and the new size of each axis that was static and has changed."""
        old, new = self.old_shape(value), self.new[value].shape or ()
        pairs = enumerate(zip(old, new, strict=True)) if len(old) == len(new) else ()
        return {a: (x, self.size(value, a)) for a, (x, y) in pairs if x is not None and x != y}

    def fixed_sizes(self, vector: SSAValue) -> list[int] | None:
        """The entries, unless the model computes them from shapes or data."""
        state = self.new[vector]
        return list(state.numbers or ()) if state.is_known and not state.is_measured else None

    def needs_regrouping(self, op: Operation) -> bool:
        source, regrouping = op.operands[0], self.regroupings[op.parent]
        is_hidden = any(map(regrouping.hides_a_change, self.old_shape(source)))
        return bool(self.axes(source)) or (is_hidden and self.new[source].is_changed)

    def regrouped(self, op: Operation, old: Dims, open_axis: int | None) -> list[Entry] | None:
        """The new sizes of a reshape to `old`. Dynamic sizes count as 1, and as changed."""
        source = op.operands[0]
        axes = [
            Axis(1 if size is None else size, self.size(source, axis))
            for axis, size in enumerate(self.old_shape(source))
        ]
        sizes = [1 if size is None else size for size in old]
        if open_axis is not None and old[open_axis] is None and 0 not in sizes:
            sizes[open_axis] = math.prod(axis.old for axis in axes) // math.prod(sizes)
        return self.regroupings[op.parent].follow(axes, sizes, open_axis)
