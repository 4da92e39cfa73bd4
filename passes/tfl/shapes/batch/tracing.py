"""Where each tensor holds its samples, and the proof that no op lets them meet."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from xdsl.dialects.func import ReturnOp
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.diagnostics import DiagnosticError, note, op_error, op_name
from edgeir.dialects.core.shapes import Dims, element_of, format_shape, product, static_shape
from edgeir.dialects.tfl.ops.binary import BinaryOp
from edgeir.dialects.tfl.ops.state import RandomOp
from edgeir.passes.tfl.shapes.batch.axis_maps import Lane, lanes_of
from edgeir.passes.tfl.shapes.inference.cfg import Junction
from edgeir.passes.tfl.shapes.inference.lattice import Facts
from edgeir.passes.tfl.views import has_one_scale


@dataclass(frozen=True)
class Place:
    """An axis that is made of three: some outer one, the batch, and one of size `inner`."""

    axis: int
    inner: int = 1


Places = Mapping[int, Place]
"""By the index of an operand."""


@dataclass(frozen=True)
class Step:
    """How an op takes the batch."""

    operands: Places
    """Where it needs the batch. An operand that has it elsewhere, or has none, must be adapted."""
    result: Place | None = None
    broadcasts: bool = False
    rank: int = 0
    """An operand of a lower rank has its place counted as if leading axes of size 1 were added."""


class BatchTrace:
    """Follows a batch of `size` samples from the inputs, through a model whose facts are known.

    A value without a place is the same for all samples. An op that the batch cannot pass is an
    error.
    """

    def __init__(self, facts: Facts, inputs: Mapping[SSAValue, int], size: int) -> None:
        self.facts, self.size = facts, size
        self.places = {value: Place(axis) for value, axis in inputs.items()}
        self.steps: dict[Operation, Step] = {}
        self.detour: Operation | None = None
        """The first op for which the batch has to change to a neighbouring axis."""
        self._junctions: dict[Junction, Place] = {}
        known = -1
        while known != len(self._junctions):  # loops and variables feed what came before them
            known, self.detour = len(self._junctions), None
            for op in facts.flow.ops:
                self._visit(op)

    def shape(self, value: SSAValue, rank: int = 0) -> Dims:
        """With leading axes of size 1, if it takes those to reach a rank."""
        shape = self.facts[value].shape or ()
        return (1,) * (rank - len(shape)) + shape

    def repeated_values(self) -> Iterator[SSAValue]:
        """Those that are the same for all samples, but are needed once for each."""
        values = (op.operands[index] for op, step in self.steps.items() for index in step.operands)
        return (value for value in values if value not in self.places)

    def outer(self, shape: Dims, place: Place) -> int | None:
        """The size of what lies outside the batch on its axis; None if it cannot be there."""
        size = shape[place.axis] if place.axis < len(shape) else None
        if not size or size % (self.size * place.inner):
            return None
        return size // (self.size * place.inner)

    def _visit(self, op: Operation) -> None:
        given = {i: self.places[v] for i, v in enumerate(op.operands) if v in self.places}
        if (feeds := self.facts.flow.feeds.get(op)) is not None:
            step = self._hand_over(op, given, feeds)
        elif isinstance(op, RandomOp):
            raise op_error(op, "would have to draw other numbers for each sample")
        elif not given:
            return
        elif isinstance(op, ReturnOp):
            step = Step({index: self._output_place(op, index) for index in given})
        elif isinstance(op, tfl.ShapeOp | tfl.RankOp):
            step = Step(given)
        elif isinstance(op, tfl.ReshapeOp) and list(given) == [0]:
            step = Step(given, self._reshaped(op, given[0]))
        else:
            step = self._through_a_lane(op, given)
        self.steps[op] = step
        if step.result is not None:
            self.places.update(dict.fromkeys(op.results, step.result))
        if self.detour is None and any(step.operands[i] != place for i, place in given.items()):
            self.detour = op

    def _hand_over(self, op: Operation, given: Places, feeds: Mapping[int, Junction]) -> Step:
        if given.keys() - feeds.keys():
            raise op_error(op, "decides on one course for all samples, by a value of each")
        needed = {}
        for index, junction in feeds.items():
            if index in given and junction not in self._junctions:
                self._junctions[junction] = given[index]
                self.places.update(dict.fromkeys(junction.targets, given[index]))
            if (place := self._junctions.get(junction)) is None:
                continue
            value = op.operands[index]
            fits = all(self.outer(self.shape(v), place) for v in (value, *junction.targets))
            if not fits or (index in given and place not in self._options(value)):
                raise op_error(op, f"hands over operand #{index} with its batch in another place")
            needed[index] = place
        return Step(needed)

    def _output_place(self, op: ReturnOp, index: int) -> Place:
        """A caller has to find the samples: on an axis of their own, or in a row on the first."""
        value = op.operands[index]
        shape = self.shape(value)
        for place in self._options(value):
            if self.outer(shape, place) == 1 and (place.inner == 1 or place.axis == 0):
                return place
        culprit = self.detour or (value.owner if isinstance(value.owner, Operation) else op)
        message = (
            f"leaves the samples interleaved in output #{index}, of shape {format_shape(shape)}"
        )
        raise op_error(culprit, message)

    def _options(self, value: SSAValue, rank: int = 0) -> list[Place]:
        """A value's place, and those that a reshape can change it to."""
        place, shape, widened = self.places[value], self.shape(value), self.shape(value, rank)
        if static_shape(shape) is None or not has_one_scale(element_of(value)):
            return [place] if shape == widened else []
        found = self._same_order(shape, place, widened)
        return sorted(found, key=lambda option: option != place)

    def _same_order(self, old: Dims, place: Place, new: Dims) -> list[Place]:
        """The places in a new shape that keep the order of all elements, the likeliest first.

        There are several only where the batch lies between two axes, as one of size 1 may.
        """
        before = product([*old[: place.axis], self.outer(old, place)])
        after = product([place.inner, *old[place.axis + 1 :]])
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
            if inner and self.outer(new, Place(axis, inner)):
                found.append(Place(axis, inner))
        return sorted(found, key=lambda candidate: new[candidate.axis] != self.size)

    def _reshaped(self, op: tfl.ReshapeOp, place: Place) -> Place:
        old, new = self.shape(op.input), self.shape(op.output)
        if not (found := self._same_order(old, place, new)):
            raise op_error(
                op,
                f"leaves no single axis for the batch, which is on axis {place.axis} of "
                f"{format_shape(old)}, in {format_shape(self.facts[op.output].shape)}",
            )
        return found[0]

    def _through_a_lane(self, op: Operation, given: Places) -> Step:
        if (lanes := lanes_of(op, self.facts)) is None:
            code = f" '{op.option('custom_code')}'" if isinstance(op, tfl.CustomOp) else ""
            hint = note("'tfl-extract' can cut the model before or after it")
            raise op_error(op, f"has no rule by which{code or ' it'} keeps samples apart", hint)
        if isinstance(op, tfl.FullyConnectedOp) and not op.option("keep_num_dims"):
            if list(given) == [0] and (step := self._as_rows(op, given[0])):
                return step
            raise self._mixing(op, given)
        if step := next(self._steps(op, given, lanes), None):
            return step
        if isinstance(op, BinaryOp | tfl.SelectV2Op):
            rank = len(self.shape(op.output))
            everything = range(len(op.operands))
            lanes = [Lane(dict.fromkeys(everything, a), a, broadcasts=True) for a in range(rank)]
            if step := next(self._steps(op, given, lanes, rank), None):
                return step
        raise self._mixing(op, given)

    def _as_rows(self, op: tfl.FullyConnectedOp, place: Place) -> Step | None:
        rows = (self.shape(op.output)[0], self.shape(op.filter)[-1])
        found = self._same_order(self.shape(op.input), place, rows)
        return next((Step({0: place}, new) for new in found if new.axis == 0), None)

    def _steps(
        self, op: Operation, given: Places, lanes: list[Lane], rank: int = 0
    ) -> Iterator[Step]:
        """Through each lane that the operands can reach; the fewest reshapes come first."""
        options = {index: self._options(op.operands[index], rank) for index in given}
        reachable = []
        for lane in lanes:
            places = {
                index: place
                for index in given
                for place in options[index]
                if place.axis == lane.operands.get(index)
            }
            if len(places) == len(given):
                reachable.append((lane, places))
        reachable.sort(key=lambda pair: len(pair[1].items() - given.items()))
        return filter(None, (self._step(op, lane, places, rank) for lane, places in reachable))

    def _step(self, op: Operation, lane: Lane, places: Places, rank: int) -> Step | None:
        inner = next(iter(places.values())).inner
        needed = {index: Place(axis, inner) for index, axis in lane.operands.items()}
        result = Place(lane.result, inner)
        if not places.items() <= needed.items():
            return None
        if not all(self.outer(self.shape(value), result) for value in op.results):
            return None
        full = self.shape(op.results[0])[lane.result]
        for index, place in list(needed.items()):
            shape = self.shape(op.operands[index], rank)
            if lane.broadcasts and index not in places and shape[place.axis] == 1:
                del needed[index]
            elif not self.outer(shape, place) or (lane.broadcasts and shape[place.axis] != full):
                return None
        return Step(needed, result, lane.broadcasts, rank)

    def _mixing(self, op: Operation, given: Places) -> DiagnosticError:
        where = " and ".join(
            f"axis {place.axis} of operand #{index} {format_shape(self.shape(op.operands[index]))}"
            for index, place in list(given.items())[:3]
        )
        notes = []
        if self.detour is not None:
            notes.append(
                note(f"the batch changed its axis for '{op_name(self.detour)}'", self.detour)
            )
        return op_error(op, f"would mix the samples, which lie along {where}", *notes)
