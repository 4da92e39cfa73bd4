"""What is known of each tensor before and after a change of input shapes."""

import math
from collections import defaultdict
from dataclasses import dataclass, field

from xdsl.ir import Block, Operation, SSAValue

from edgeir.dialects.core.shapes import Dims
from edgeir.passes.tfl.shapes.inference.lattice import ShapeSolver
from edgeir.passes.tfl.shapes.resize.equal_axes import EqualAxes
from edgeir.passes.tfl.shapes.resize.regrouping import Axis, Regrouping
from edgeir.passes.tfl.shapes.size_edits import Entry, Measured, Size


@dataclass
class _History:
    """What has happened so far in one block."""

    sizes: dict[tuple[int, int, int], Size] = field(default_factory=dict)
    """The latest new size, by rank, axis and old size."""
    regrouping: Regrouping = field(default_factory=Regrouping)


class Change:
    """The shapes before and after. `new` has reached the operands of the op that is looked at."""

    def __init__(self, old: ShapeSolver, new: ShapeSolver, equal: EqualAxes) -> None:
        self.old, self.new, self.equal = old, new, equal
        self.doubts: dict[Operation, str] = {}
        """Where the model does not tell what its author meant: the choice that was made."""
        self._histories: dict[Block | None, _History] = defaultdict(_History)
        self._visited: set[Operation] = set()

    def visit(self, op: Operation) -> None:
        if op in self._visited:  # another round, which must not see what lies ahead
            self._histories.clear()
            self._visited.clear()
        self._visited.add(op)
        for value in op.operands:
            for axis, (old, new) in self.axes(value).items():
                self._histories[op.parent].sizes[len(self.old_shape(value)), axis, old] = new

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

    def seen(self, op: Operation, rank: int, axis: int, old: int) -> Size | None:
        """What has become of such an axis in the tensors before this op."""
        return self._histories[op.parent].sizes.get((rank, axis, old))

    def fixed_sizes(self, vector: SSAValue) -> list[int] | None:
        """The entries, unless the model computes them from shapes or data."""
        state = self.new[vector]
        return list(state.numbers or ()) if state.is_known and not state.is_measured else None

    def needs_regrouping(self, op: Operation) -> bool:
        source, regrouping = op.operands[0], self._histories[op.parent].regrouping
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
        return self._histories[op.parent].regrouping.follow(axes, sizes, open_axis)
