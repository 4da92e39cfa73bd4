"""How a function whose interface a pass changes corresponds to the original."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, SSAValue

from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.diagnostics import error
from edgeir.dialects.core.elements import Array, dtype_of
from edgeir.dialects.core.evaluation import Evaluator
from edgeir.dialects.core.evaluation.input_sets import ORDINARY_SETS
from edgeir.dialects.core.evaluation.inputs import random_inputs
from edgeir.dialects.core.shapes import compatible, element_of, shape_of


@dataclass
class Call:
    inputs: Sequence[Array]
    outputs: Sequence[Array]


@dataclass
class Trial(Call):
    """A call that the check has made."""

    values: dict[SSAValue, Any]
    """Every value on the way, those of the functions that it calls included."""


def run_trials(
    function: FuncOp,
    input_sets: Sequence[Sequence[Array]],
    make: Callable[..., Evaluator] = Evaluator,
) -> list[Trial]:
    """Calls in a row, from a fresh state."""
    record: dict[SSAValue, Any] = {}
    evaluator = make(record=record)
    trials = []
    for inputs in input_sets:
        outputs = evaluator.run(function, *inputs)
        # The next call overwrites variables.
        states = {value: array.copy() for value, array in record.items() if is_variable(value)}
        trials.append(Trial(inputs, outputs, record | states))
        record.clear()
        if len(trials) == ORDINARY_SETS:  # A loop may never end on an edge case, such as zeros.
            evaluator.max_bodies = min(evaluator.max_bodies, 1000 + 10 * evaluator.bodies_run)
    return trials


@dataclass(frozen=True)
class Original:
    """A function as the pass found it."""

    function: FuncOp
    """A copy of the function."""
    trials: Sequence[Trial]
    """The calls made so far. Their values are those that the pass saw, and not the copy's."""
    seed: int

    def run(self, input_sets: Sequence[Sequence[Array]]) -> list[Call]:
        """Make more calls, in a row from a fresh state."""
        evaluator = Evaluator()
        return [Call(inputs, evaluator.run(self.function, *inputs)) for inputs in input_sets]

    def trace(self, input_sets: Sequence[Sequence[Array]]) -> list[Trial]:
        """Make calls as `run` does, and record the copy's values on the way."""
        return run_trials(self.function, input_sets)


class Correspondence(ABC):
    """What a pass hands to `PassContext.expect`."""

    @abstractmethod
    def calls(self, original: Original, changed: FuncOp) -> Sequence[Call]:
        """What the changed function must give when it is called in a row, from a fresh state.

        A `DiagnosticError` becomes a warning that nothing was compared.
        """


@dataclass(frozen=True)
class SameValues(Correspondence):
    """Each input and each output is one of the original's values."""

    inputs: Sequence[SSAValue]
    outputs: Sequence[SSAValue]

    def calls(self, original: Original, changed: FuncOp) -> list[Call]:
        for trial, value in product(original.trials, self.inputs):
            shape = getattr(trial.values[value], "shape", None)
            if not compatible(shape_of(value), shape):  # files state some dynamic sizes as 1
                raise error(f"a new input is a {value.type}, but had the shape {list(shape or ())}")
        return [
            Call([trial.values[v] for v in self.inputs], [trial.values[v] for v in self.outputs])
            for trial in original.trials
        ]


class SameIntegers(Correspondence):
    """Inputs and outputs hold the original's stored integers, in other types.

    A type of the same width keeps their bits, and one of another width their values.
    """

    def calls(self, original: Original, changed: FuncOp) -> list[Call]:
        calls = (self.call(trial, changed) for trial in original.trials)
        return [call for call in calls if call is not None]

    def call(self, original: Call, changed: FuncOp) -> Call | None:
        """None if the new types cannot hold the inputs. An output that they cannot stays wide."""
        type = changed.function_type
        inputs = list(map(_held_as, original.inputs, type.inputs))
        if any(
            x.dtype != dtype_of(element_of(t)) for x, t in zip(inputs, type.inputs, strict=True)
        ):
            return None
        return Call(inputs, list(map(_held_as, original.outputs, type.outputs)))


def _held_as(array: Array, type: Attribute) -> Array:
    dtype = dtype_of(element_of(type))
    if array.dtype.kind not in "iu" or dtype.kind not in "iu":
        return array
    held = array.astype(dtype)
    return held if dtype.itemsize == array.itemsize or np.array_equal(held, array) else array


@dataclass(frozen=True)
class Batched(Correspondence):
    """One call does the work of `size` samples, each of which the original runs separately."""

    size: int
    input_axes: Sequence[int | None]
    """The batch axis of each input; None for one that all samples share."""
    output_axes: Sequence[int | None]
    """The axis along which each output grows; None for one that is the same for all samples."""

    def calls(self, original: Original, changed: FuncOp) -> list[Call]:
        first = zip(original.trials[0].inputs, self.input_axes, strict=True)
        old_size = next((x.shape[axis] for x, axis in first if axis is not None), 0)
        if not old_size:
            raise error("the original has no batch")
        count = -(-self.size // old_size)
        runs = [original.run(self._inputs_of_run(original, run)) for run in range(count)]

        def joined(array_sets: list[Sequence[Array]], axes: Sequence[int | None]) -> list[Array]:
            return [
                _join(arrays, axis, self.size, count * old_size)
                for *arrays, axis in zip(*array_sets, axes, strict=True)
            ]

        return [
            Call(
                joined([call.inputs for call in calls], self.input_axes),
                joined([call.outputs for call in calls], self.output_axes),
            )
            for calls in zip(*runs, strict=True)
        ]

    def _inputs_of_run(self, original: Original, run: int) -> list[list[Array]]:
        """The trials' inputs, with other samples in every run but the first."""
        input_sets = []
        for index, trial in enumerate(original.trials):
            seed = original.seed + run * len(original.trials) + index
            drawn = _draw_like(trial.inputs, original.function, seed) if run else trial.inputs
            choices = zip(trial.inputs, drawn, self.input_axes, strict=True)
            input_sets.append([old if axis is None else new for old, new, axis in choices])
        return input_sets


@dataclass(frozen=True)
class Incomparable(Correspondence):
    """Nothing can be compared, and the user is told why."""

    reason: str

    def calls(self, original: Original, changed: FuncOp) -> list[Call]:
        raise error(self.reason)


def _join(arrays: Sequence[Array], axis: int | None, wanted: int, available: int) -> Array:
    """The part of the arrays that belongs to the first `wanted` of their samples."""
    if axis is None:
        return arrays[0]
    try:
        whole = np.concatenate(arrays, axis)
    except ValueError as fault:
        raise error(f"the results of single runs do not make a batch: {fault}") from None
    return whole.take(range(whole.shape[axis] * wanted // available), axis)


def _draw_like(examples: Sequence[Array], function: FuncOp, seed: int) -> list[Array]:
    """Random inputs of the examples' shapes, and positive if those are."""
    positive = all(x.dtype.kind != "f" or (x > 0).all() for x in examples)
    drawn = random_inputs(function, seed, positive=positive)
    return [np.resize(new, old.shape) for new, old in zip(drawn, examples, strict=True)]
