"""The axes that have to be of one length, such as those of a mask and of the scores that it masks.

Once one of them has a new size, so have the others, even where no shape rule leads to them.
"""

import itertools
from collections.abc import Iterator

from xdsl.ir import Operation, SSAValue
from xdsl.utils.disjoint_set import DisjointSet

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import is_constant
from edgeir.dialects.core.shapes import product
from edgeir.passes.tfl.shapes.inference.lattice import ShapeSolver

TensorAxis = tuple[SSAValue, int]
TRIP_COUNT = -1
"""The axis that stands for the number of iterations, on the result of a loop's `less`."""


class EqualAxes:
    """Follows axes through axis maps, reshapes, calls and loops, in the model as it was."""

    def __init__(self, solver: ShapeSolver) -> None:
        self._solver = solver
        self.links = {op: list(self._links(op)) for op in solver.cfg.ops}
        """The index and the axis of each operand that an op passes on, and the axis it becomes."""
        pairs = [pair for op in solver.cfg.ops for pair in self._trip_counts(op)]
        for op, links in self.links.items():
            # Unrelated ops may share a constant, so each use of it stands alone.
            pairs += [
                ((op.operands[i], a), to) for i, a, to in links if not is_constant(op.operands[i])
            ]
            pairs += [(to, to) for *_, to in links]
        members = dict.fromkeys(axis for pair in pairs for axis in pair)
        classes = DisjointSet(list(members))
        for pair in pairs:
            classes.union(*pair)
        self._leaders = {axis: classes.find(axis) for axis in members}
        self._new_sizes: dict[TensorAxis, int | None] = {}
        self._asked: set[TensorAxis] = set()
        self.has_learnt_late = False
        """Whether a size has been asked for before it was known."""

    def learn(self, axis: TensorAxis, size: int | None) -> None:
        """Note the new size of an axis, or None if it has to stay. The first word counts."""
        if (leader := self._leaders.get(axis)) is not None and leader not in self._new_sizes:
            self._new_sizes[leader] = size
            self.has_learnt_late |= leader in self._asked

    def new_size(self, axis: TensorAxis) -> int | None:
        leader = self._leaders.get(axis, axis)
        self._asked.add(leader)
        return self._new_sizes.get(leader)

    def _size(self, value: SSAValue, axis: int) -> int | None:
        return dict(enumerate(self._solver[value].shape or ())).get(axis)

    def _links(self, op: Operation) -> Iterator[tuple[int, int, TensorAxis]]:
        for index, axis, target in self._passed_on(op):
            size = self._size(op.operands[index], axis)
            if size != 1 and size and size == self._size(*target):
                yield index, axis, target

    def _passed_on(self, op: Operation) -> Iterator[tuple[int, int, TensorAxis]]:
        if (feeds := self._solver.cfg.feeds.get(op)) is not None:
            for index, join in feeds.items():
                axes = range(len(self._solver[op.operands[index]].shape or ()))
                yield from ((index, axis, (to, axis)) for axis in axes for to in join.targets)
        elif isinstance(op, tfl.ReshapeOp):
            old, new = (self._sizes_ahead(value) for value in (op.input, op.output))
            yield from ((0, old[n], (op.output, new[n])) for n in old if n and n in new)
        elif op.operands and (axis_map := self._solver.axis_map(op)):
            for mapped in axis_map.axes:
                if mapped.result is not None:
                    for index, axis in mapped.operands.items():
                        yield from ((index, axis, (to, mapped.result)) for to in op.results)

    def _sizes_ahead(self, value: SSAValue) -> dict[int | None, int]:
        """The last axis that has so many elements ahead of it. Earlier ones have a size of 1."""
        shape = self._solver[value].shape or ()
        return {product(shape[:axis]): axis for axis in range(len(shape))}

    def _trip_counts(self, loop: Operation) -> Iterator[tuple[TensorAxis, TensorAxis]]:
        """A loop that counts to n, and reads or writes one of n rows at a time, visits them all."""
        if not isinstance(loop, tfl.WhileOp):
            return
        ops, ends = self._solver.cfg.ops, (region.block.last_op for region in loop.regions)
        start, middle, end = (ops.index(op) for op in (loop, *ends) if op)
        bounds = [op for op in ops[start:middle] if isinstance(op, tfl.LessOp)]
        rows = [(op.operands[0], axis) for op in ops[middle:end] for axis in self._indexed_axes(op)]
        for less, axis in itertools.product(bounds, rows):
            if self._solver[less.rhs].numbers == (self._size(*axis) or -1,):
                yield (less.output, TRIP_COUNT), axis

    def _indexed_axes(self, op: Operation) -> list[int]:
        """The axes on which an op reads or writes one position, which the model computes."""
        if not isinstance(op, tfl.GatherOp | tfl.DynamicUpdateSliceOp):
            return []
        if (indices := self._solver[op.operands[-1]]).is_known:
            return []
        if isinstance(op, tfl.GatherOp):
            return [self._solver.view(op).normalized_axis or 0] if indices.shape == () else []
        return [axis for axis, start in enumerate(indices.numbers or ()) if start is None]
