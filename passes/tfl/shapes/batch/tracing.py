"""Where each tensor holds its samples, and the proof that no op lets them meet.

The batch passes an op along a parallel axis of its axis map, and a reshape by the order of the
elements. For a batch of 2:

    input                    2x6x4    axis 0
    reshape                  12x4     axis 0, inner 6: each sample has 6 rows in a run
    softmax                  12x4     the same, as axis 0 is parallel
    transpose                4x12     axis 1, inner 6
    softmax                           an error, as it works along axis 1

A model for one sample cannot mix samples, so there the batch is moved instead: a transpose takes it
to a parallel axis of the op. That undoes the reshapes that converters make of transposes of a 1.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from xdsl.dialects.func import ReturnOp
from xdsl.ir import BlockArgument, Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import DiagnosticError, MappedAxis
from edgeir.dialects.core.diagnostics import note, op_error, op_name
from edgeir.dialects.core.interfaces import broadcast_axes, broadcasting_operands
from edgeir.dialects.core.shapes import Dims, element_of, format_shape, product
from edgeir.dialects.tfl.ops.state import RandomOp
from edgeir.passes.tfl.shapes.inference.cfg import JoinPoint
from edgeir.passes.tfl.shapes.inference.lattice import ShapeSolver
from edgeir.passes.tfl.views import has_one_scale


@dataclass(frozen=True)
class BatchPosition:
    """The batch lies on `axis`, which is the product of some outer size, the batch and `inner`."""

    axis: int
    inner: int = 1


Positions = Mapping[int, BatchPosition]
"""The batch position of each operand, by its index."""


@dataclass(frozen=True)
class Step:
    """How an op takes the batch."""

    operands: Positions
    """Where the op needs the batch. An operand that has it elsewhere, or not at all, is adapted."""
    result: BatchPosition | None = None
    broadcasts: Collection[int] = ()
    """The operands that may keep a size of 1 there."""
    rank: int = 0
    """The axes of an operand of a lower rank count as if leading ones of size 1 were added."""


class BatchTrace:
    """Follows a batch of `size` samples from the inputs, through a model whose shapes are known.

    A value without a position is the same for all samples. An op that the batch cannot pass is an
    error.
    """

    def __init__(self, solver: ShapeSolver, inputs: Mapping[SSAValue, int], size: int) -> None:
        self.solver, self.size = solver, size
        self._inputs = inputs
        self._hoisted: dict[JoinPoint, BatchPosition] = {}
        """Where a loop or a callee wants the batch, so that it is not moved in each iteration."""
        count = -1
        while count != len(self._hoisted):
            count = len(self._hoisted)
            self._follow()

    def _follow(self) -> None:
        self.positions = {value: BatchPosition(axis) for value, axis in self._inputs.items()}
        self.steps: dict[Operation, Step] = {}
        self.detour: Operation | None = None
        """The first op for which the batch has to change to another axis."""
        self._has_moved = False
        self._joins: dict[JoinPoint, BatchPosition] = {}
        known = -1
        while known != len(self._joins):  # loops and variables feed what came before them
            known, self.detour = len(self._joins), None
            for op in self.solver.cfg.ops:
                self._visit(op)

    def shape(self, value: SSAValue, rank: int = 0) -> Dims:
        """The value's shape, with leading axes of size 1 where it has less than `rank`."""
        shape = self.solver[value].shape or ()
        return (1,) * (rank - len(shape)) + shape

    def repeated_values(self) -> Iterator[SSAValue]:
        """The values that are the same for all samples, but are needed once for each."""
        values = (op.operands[index] for op, step in self.steps.items() for index in step.operands)
        return (value for value in values if value not in self.positions)

    def outer(self, shape: Dims, position: BatchPosition) -> int | None:
        """The size of what lies outside the batch on its axis; None if it cannot be there."""
        size = shape[position.axis] if position.axis < len(shape) else None
        if not size or size % (self.size * position.inner):
            return None
        return size // (self.size * position.inner)

    def before(self, shape: Dims, position: BatchPosition) -> int | None:
        """The size of all that lies outside the batch. A reshape keeps it."""
        return product([*shape[: position.axis], self.outer(shape, position)])

    def is_moved(self, value: SSAValue, position: BatchPosition, rank: int = 0) -> bool:
        """Whether it takes a transpose to give a value this position."""
        own = self.before(self.shape(value), self.positions[value])
        return own != self.before(self.shape(value, rank), position)

    def _visit(self, op: Operation) -> None:
        given = {i: self.positions[v] for i, v in enumerate(op.operands) if v in self.positions}
        if (feeds := self.solver.cfg.feeds.get(op)) is not None:
            step = self._hand_over(op, given, feeds)
        elif isinstance(op, RandomOp):
            raise op_error(op, "would have to draw other numbers for each sample")
        elif not given:
            return
        elif isinstance(op, ReturnOp):
            step = Step({index: self._output_position(op, index) for index in given})
        elif isinstance(op, tfl.ShapeOp | tfl.RankOp):
            step = Step(given)
        elif isinstance(op, tfl.ReshapeOp) and list(given) == [0]:
            step = self._regrouped(op, self.shape(op.output))
        elif isinstance(op, tfl.FullyConnectedOp) and not op.option("keep_num_dims"):
            if list(given) != [0] or not (weights := self.shape(op.filter)):
                raise self._mixing(op, given)
            step = self._regrouped(op, (self.shape(op.output)[0], weights[-1]), axis=0)
        else:
            step = self._through_axis_map(op, given)
        self.steps[op] = step
        if step.result is not None:
            self.positions.update(dict.fromkeys(op.results, step.result))
        for index in (index for index in given if step.operands[index] != given[index]):
            value, self.detour = op.operands[index], self.detour or op
            if self.is_moved(value, step.operands[index], step.rank):
                self._has_moved = True
                if not step.rank and isinstance(value, BlockArgument):
                    for join in (join for join in self._joins if value in join.targets):
                        self._hoisted.setdefault(join, step.operands[index])

    def _hand_over(self, op: Operation, given: Positions, feeds: Mapping[int, JoinPoint]) -> Step:
        if given.keys() - feeds.keys():
            raise op_error(op, "decides on one course for all samples, by a value of each")
        needed = {}
        for index, join in feeds.items():
            if index in given and join not in self._joins:
                self._joins[join] = self._hoisted.get(join, given[index])
                self.positions.update(dict.fromkeys(join.targets, self._joins[join]))
            if (position := self._joins.get(join)) is None:
                continue
            value = op.operands[index]
            fits = all(self.outer(self.shape(v), position) for v in (value, *join.targets))
            if not fits or (index in given and not self._can_reach(value, position)):
                raise op_error(op, f"hands over operand #{index} with its batch in another place")
            needed[index] = position
        return Step(needed)

    def _output_position(self, op: ReturnOp, index: int) -> BatchPosition:
        """A caller has to find the samples: on an axis of their own, or in a row on the first."""
        value = op.operands[index]
        shape = self.shape(value)
        usual = [BatchPosition(a) for a in self._inputs.values() if shape[a : a + 1] == (1,)]
        kept, in_a_row = self._choices(value), self._outermost(shape)
        # Once the batch has been moved, its place no longer tells what the model's author meant.
        for position in [*usual, *kept, in_a_row] if self._has_moved else [*kept, *usual, in_a_row]:
            is_plain = position.inner == 1 or position.axis == 0
            if is_plain and self.outer(shape, position) == 1 and self._can_reach(value, position):
                return position
        culprit = self.detour or (value.owner if isinstance(value.owner, Operation) else op)
        output = f"output #{index}, of shape {format_shape(shape)}"
        raise op_error(culprit, f"leaves the samples interleaved in {output}")

    def _choices(self, value: SSAValue, rank: int = 0) -> list[BatchPosition]:
        """A value's position, and those that a reshape can change it to."""
        own = self.positions[value]
        return [own, *self._same_order(self.shape(value), own, self.shape(value, rank))]

    def _can_reach(self, value: SSAValue, position: BatchPosition, rank: int = 0) -> bool:
        shape = self.shape(value)
        can_move = self.size == 1 and all(shape) and has_one_scale(element_of(value))
        return can_move or (position == self.positions[value] and len(shape) >= rank)

    def _outermost(self, shape: Dims) -> BatchPosition:
        return BatchPosition(0, (shape and shape[0]) or 1)

    def _same_order(self, old: Dims, position: BatchPosition, new: Dims) -> list[BatchPosition]:
        """The positions in a new shape that keep the order of all elements, the likeliest first.

        There are several only where the batch lies between two axes, as one of size 1 may.
        """
        before = self.before(old, position)
        after = product([position.inner, *old[position.axis + 1 :]])
        found = []
        for axis, size in enumerate(new):
            ahead, behind = product(new[:axis]), product(new[axis + 1 :])
            if after and behind and after % behind == 0:
                inner = after // behind
            elif before and ahead and size and before % ahead == 0:
                inner, rest = divmod(size, self.size * before // ahead)
                inner = 0 if rest else inner
            else:
                continue
            if inner and self.outer(new, BatchPosition(axis, inner)):
                found.append(BatchPosition(axis, inner))
        return sorted(found, key=lambda candidate: new[candidate.axis] != self.size)

    def _regrouped(self, op: Operation, new: Dims, axis: int | None = None) -> Step:
        """The step of an op that reads its first operand in a new shape."""
        value, old = op.operands[0], self.shape(op.operands[0])
        for position in (own := self.positions[value]), self._outermost(old):
            for result in self._same_order(old, position, new):
                if axis in (None, result.axis) and self._can_reach(value, position):
                    return Step({0: position}, result)
        if axis is not None:
            raise self._mixing(op, {0: own})
        where = f"on axis {own.axis} of {format_shape(old)}, in {format_shape(new)}"
        raise op_error(op, f"leaves no single axis for the batch, which is {where}")

    def _through_axis_map(self, op: Operation, given: Positions) -> Step:
        if (axis_map := self.solver.axis_map(op)) is None:
            code = f" '{op.option('custom_code')}'" if isinstance(op, tfl.CustomOp) else ""
            hint = note("'tfl-extract' can cut the model before or after it")
            raise op_error(op, f"has no rule by which{code or ' it'} keeps samples apart", hint)
        ways = [(axis, 0) for axis in axis_map.axes]
        if broadcasts := broadcasting_operands(op):
            # The batch may lie on an axis that broadcasting adds to an operand.
            rank = len(axis_map.axes)
            ways += [(a, rank) for a in broadcast_axes([rank] * len(op.operands), rank, broadcasts)]
        steps = [
            step
            for axis, rank in ways
            if axis.is_parallel and given.keys() <= axis.operands.keys()
            for inner in dict.fromkeys(self._inner_sizes(op, given, axis, rank))
            if (step := self._step(op, given, axis, inner, rank))
        ]
        if not steps:
            raise self._mixing(op, given)
        return min(steps, key=lambda step: self._cost(op, given, step))

    def _inner_sizes(
        self, op: Operation, given: Positions, axis: MappedAxis, rank: int
    ) -> Iterator[int]:
        """The batch may lie on an axis where an operand has it there, or outermost."""
        for index in given:
            value, own = op.operands[index], axis.operands[index]
            yield from (choice.inner for choice in self._choices(value, rank) if choice.axis == own)
            yield self.shape(value, rank)[own] or 1

    def _cost(self, op: Operation, given: Positions, step: Step) -> tuple[int, ...]:
        """Transposes cost most. One that is needed had better give the batch its own axis."""
        assert step.result is not None
        adapted = [index for index in given if step.operands[index] != given[index]]
        moved = sum(
            product(self.shape(op.operands[index])) or 1
            for index in given
            if self.is_moved(op.operands[index], step.operands[index], step.rank)
        )
        is_merged = self.shape(op.results[0])[step.result.axis] != self.size
        return moved, moved and is_merged, step.rank, len(adapted)

    def _step(
        self, op: Operation, given: Positions, axis: MappedAxis, inner: int, rank: int
    ) -> Step | None:
        assert axis.result is not None
        needed = {index: BatchPosition(own, inner) for index, own in axis.operands.items()}
        result = BatchPosition(axis.result, inner)
        if not all(self._can_reach(op.operands[index], needed[index], rank) for index in given):
            return None
        if not all(self.outer(self.shape(value), result) for value in op.results):
            return None
        full = self.shape(op.results[0])[axis.result]
        for index, position in list(needed.items()):
            shape, broadcasts = self.shape(op.operands[index], rank), index in axis.broadcasts
            if broadcasts and index not in given and shape[position.axis] == 1:
                del needed[index]
            elif not self.outer(shape, position) or (broadcasts and shape[position.axis] != full):
                return None
        return Step(needed, result, axis.broadcasts, rank)

    def _mixing(self, op: Operation, given: Positions) -> DiagnosticError:
        where = " and ".join(
            f"axis {at.axis} of operand #{index} {format_shape(self.shape(op.operands[index]))}"
            for index, at in list(given.items())[:3]
        )
        turn = self.detour
        notes = [note(f"the batch changed its axis for '{op_name(turn)}'", turn)] if turn else []
        return op_error(op, f"would mix the samples, which lie along {where}", *notes)
