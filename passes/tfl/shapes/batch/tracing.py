"""Where each tensor holds its samples, and the proof that no op lets them meet.

The batch passes an op along a parallel axis of its axis map, and a reshape by the order of the
elements. For a batch of 2:

    input                    2x6x4    axis 0
    reshape                  12x4     axis 0, inner 6: each sample has 6 rows in a run
    softmax                  12x4     the same, as axis 0 is parallel
    transpose                4x12     axis 1, inner 6
    softmax                           an error, as it works along axis 1
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

from xdsl.dialects.func import ReturnOp
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import AxisMap, DiagnosticError, MappedAxis
from edgeir.dialects.core.diagnostics import note, op_error, op_name
from edgeir.dialects.core.interfaces import axis_map_of, broadcast_axes, broadcasting_operands
from edgeir.dialects.core.shapes import Dims, element_of, format_shape, product, static_shape
from edgeir.dialects.tfl.ops.state import RandomOp
from edgeir.passes.tfl.shapes.inference.cfg import JoinPoint
from edgeir.passes.tfl.shapes.inference.lattice import ShapeSolver
from edgeir.passes.tfl.shapes.slices import cuts_of
from edgeir.passes.tfl.views import Slice, has_one_scale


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
        self.positions = {value: BatchPosition(axis) for value, axis in inputs.items()}
        self.steps: dict[Operation, Step] = {}
        self.detour: Operation | None = None
        """The first op for which the batch has to change to a neighbouring axis."""
        self._joins: dict[JoinPoint, BatchPosition] = {}
        known = -1
        while known != len(self._joins):  # loops and variables feed what came before them
            known, self.detour = len(self._joins), None
            for op in solver.cfg.ops:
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
            step = Step(given, self._reshaped(op, given[0]))
        else:
            step = self._through_axis_map(op, given)
        self.steps[op] = step
        if step.result is not None:
            self.positions.update(dict.fromkeys(op.results, step.result))
        if self.detour is None and any(
            step.operands[i] != position for i, position in given.items()
        ):
            self.detour = op

    def _hand_over(self, op: Operation, given: Positions, feeds: Mapping[int, JoinPoint]) -> Step:
        if given.keys() - feeds.keys():
            raise op_error(op, "decides on one course for all samples, by a value of each")
        needed = {}
        for index, join in feeds.items():
            if index in given and join not in self._joins:
                self._joins[join] = given[index]
                self.positions.update(dict.fromkeys(join.targets, given[index]))
            if (position := self._joins.get(join)) is None:
                continue
            value = op.operands[index]
            fits = all(self.outer(self.shape(v), position) for v in (value, *join.targets))
            if not fits or (index in given and position not in self._choices(value)):
                raise op_error(op, f"hands over operand #{index} with its batch in another place")
            needed[index] = position
        return Step(needed)

    def _output_position(self, op: ReturnOp, index: int) -> BatchPosition:
        """A caller has to find the samples: on an axis of their own, or in a row on the first."""
        value = op.operands[index]
        shape = self.shape(value)
        for position in self._choices(value):
            if self.outer(shape, position) == 1 and (position.inner == 1 or position.axis == 0):
                return position
        culprit = self.detour or (value.owner if isinstance(value.owner, Operation) else op)
        message = (
            f"leaves the samples interleaved in output #{index}, of shape {format_shape(shape)}"
        )
        raise op_error(culprit, message)

    def _choices(self, value: SSAValue, rank: int = 0) -> list[BatchPosition]:
        """A value's position, and those that a reshape can change it to."""
        position, shape, widened = self.positions[value], self.shape(value), self.shape(value, rank)
        if static_shape(shape) is None or not has_one_scale(element_of(value)):
            return [position] if shape == widened else []
        found = self._same_order(shape, position, widened)
        return sorted(found, key=lambda other: other != position)

    def _same_order(self, old: Dims, position: BatchPosition, new: Dims) -> list[BatchPosition]:
        """The positions in a new shape that keep the order of all elements, the likeliest first.

        There are several only where the batch lies between two axes, as one of size 1 may.
        """
        before = product([*old[: position.axis], self.outer(old, position)])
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

    def _reshaped(self, op: tfl.ReshapeOp, position: BatchPosition) -> BatchPosition:
        old, new = self.shape(op.input), self.shape(op.output)
        if not (found := self._same_order(old, position, new)):
            raise op_error(
                op,
                f"leaves no single axis for the batch, which is on axis {position.axis} of "
                f"{format_shape(old)}, in {format_shape(self.solver[op.output].shape)}",
            )
        return found[0]

    def _axis_map(self, op: Operation) -> AxisMap | None:
        if not op.results or self.solver[op.results[0]].shape is None:
            return None
        if isinstance(op, Slice):
            return self.solver.view(op).axis_map_for(cuts_of(op, self.solver))
        return axis_map_of(self.solver.view(op))

    def _through_axis_map(self, op: Operation, given: Positions) -> Step:
        if (axis_map := self._axis_map(op)) is None:
            code = f" '{op.option('custom_code')}'" if isinstance(op, tfl.CustomOp) else ""
            hint = note("'tfl-extract' can cut the model before or after it")
            raise op_error(op, f"has no rule by which{code or ' it'} keeps samples apart", hint)
        if isinstance(op, tfl.FullyConnectedOp) and not op.option("keep_num_dims"):
            if list(given) == [0] and (step := self._as_rows(op, given[0])):
                return step
            raise self._mixing(op, given)
        if step := next(self._steps(op, given, axis_map.axes), None):
            return step
        if broadcasts := broadcasting_operands(op):
            # The batch may lie on an axis that broadcasting adds to an operand.
            rank = len(axis_map.axes)
            widened = broadcast_axes([rank] * len(op.operands), rank, broadcasts)
            if step := next(self._steps(op, given, widened, rank), None):
                return step
        raise self._mixing(op, given)

    def _as_rows(self, op: tfl.FullyConnectedOp, position: BatchPosition) -> Step | None:
        rows = (self.shape(op.output)[0], self.shape(op.filter)[-1])
        found = self._same_order(self.shape(op.input), position, rows)
        return next((Step({0: position}, new) for new in found if new.axis == 0), None)

    def _steps(
        self, op: Operation, given: Positions, axes: Sequence[MappedAxis], rank: int = 0
    ) -> Iterator[Step]:
        """A step along each parallel axis that the operands can reach, fewest reshapes first."""
        choices = {index: self._choices(op.operands[index], rank) for index in given}
        reachable = []
        for axis in axes:
            reached = {
                index: position
                for index in given
                for position in choices[index]
                if position.axis == axis.operands.get(index)
            }
            if axis.is_parallel and len(reached) == len(given):
                reachable.append((axis, reached))
        reachable.sort(key=lambda pair: len(pair[1].items() - given.items()))
        return filter(None, (self._step(op, axis, reached, rank) for axis, reached in reachable))

    def _step(self, op: Operation, axis: MappedAxis, reached: Positions, rank: int) -> Step | None:
        assert axis.result is not None
        inner = next(iter(reached.values())).inner
        needed = {index: BatchPosition(own, inner) for index, own in axis.operands.items()}
        result = BatchPosition(axis.result, inner)
        if not reached.items() <= needed.items():
            return None
        if not all(self.outer(self.shape(value), result) for value in op.results):
            return None
        full = self.shape(op.results[0])[axis.result]
        for index, position in list(needed.items()):
            shape, broadcasts = self.shape(op.operands[index], rank), index in axis.broadcasts
            if broadcasts and index not in reached and shape[position.axis] == 1:
                del needed[index]
            elif not self.outer(shape, position) or (broadcasts and shape[position.axis] != full):
                return None
        return Step(needed, result, axis.broadcasts, rank)

    def _mixing(self, op: Operation, given: Positions) -> DiagnosticError:
        where = " and ".join(
            f"axis {at.axis} of operand #{index} {format_shape(self.shape(op.operands[index]))}"
            for index, at in list(given.items())[:3]
        )
        notes = []
        if self.detour is not None:
            notes.append(
                note(f"the batch changed its axis for '{op_name(self.detour)}'", self.detour)
            )
        return op_error(op, f"would mix the samples, which lie along {where}", *notes)
