"""What a program computes before a pass, to compare against afterwards."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self

import numpy as np
from xdsl.dialects.func import FuncOp
from xdsl.ir import Attribute, Operation, SSAValue

from edgeir.dialects.core.diagnostics import Diagnostic, DiagnosticError, error, op_position
from edgeir.dialects.core.elements import Array, dtype_of
from edgeir.dialects.core.evaluation import Evaluator, Execute, MissingKernels, Unsupported
from edgeir.dialects.core.evaluation.comparison import Difference, compare
from edgeir.dialects.core.evaluation.input_sets import ORDINARY_SETS, input_sets
from edgeir.dialects.core.evaluation.inputs import random_inputs
from edgeir.dialects.core.evaluation.reuse import KernelCache, ReusingEvaluator
from edgeir.dialects.core.shapes import compatible, element_of, shape_of, symbolic_runtime
from edgeir.dialects.core.symbols import entry_points
from edgeir.dialects.core.tolerance import Tolerance
from edgeir.passes.numerics.correspondence import Call, Correspondence, Original, Trial, run_trials
from edgeir.passes.numerics.rounding import Outcome, has_floats, is_finite, is_rounding

InputSets = Sequence[Sequence[Array]]
InputSource = Callable[[FuncOp], Sequence[Array] | None]
"""The user's inputs for a function, if there are any."""


@dataclass(frozen=True)
class Mismatch:
    function: str
    description: str
    inputs: Sequence[Array]
    runs: bool = True
    """Whether the function gives any results."""
    call: int = 0
    """Which of the calls in a row shows it."""


@dataclass(frozen=True)
class Change:
    """What a pass has said of a function."""

    original: FuncOp
    correspondence: Correspondence | None


@dataclass
class Baseline:
    """Calls of each public function. They are made in a row, so that faults in state show.

    The interpreter makes them. A subclass can have them made elsewhere.
    """

    own_inputs: InputSource | None = None
    seed: int = 0
    trials: dict[str, list[Trial]] = field(default_factory=dict, init=False)
    partial_trials: dict[str, list[Trial]] = field(default_factory=dict, init=False)
    """Calls in which random values stand in for the results of the ops that have no kernel."""
    stood_in_for: set[Operation] = field(default_factory=set, init=False)
    gaps: dict[str, list[Diagnostic]] = field(default_factory=dict, init=False)
    """What cannot be checked in each function, and why."""
    copies: Mapping[str, FuncOp] = field(default_factory=dict, init=False)
    """The functions as they were in the trials. With them, rounding can be told from a fault."""
    kernels: KernelCache = field(default_factory=KernelCache, init=False)

    def run(self, function: FuncOp, input_sets: InputSets) -> list[Trial]:
        return run_trials(function, input_sets, partial(ReusingEvaluator, self.kernels))

    def draw(self, function: FuncOp, default_sizes: bool) -> InputSets:
        return list(input_sets(function, self.seed, default_sizes=default_sizes))

    def original(self, function: FuncOp, trials: Sequence[Trial]) -> Original:
        return Original(function, trials, self.seed)

    def unchecked(self, what: str, why: Diagnostic) -> Diagnostic:
        return unchecked(what, why)

    def cannot_run(self, name: str, function: FuncOp, failure: DiagnosticError) -> None:
        self._cannot_check(name, *failure.diagnostics)
        if isinstance(failure, MissingKernels):
            with suppress(DiagnosticError):
                run = partial(run_trials, make=partial(_StandInEvaluator, self.stood_in_for))
                self.partial_trials[name] = self._fresh_trials(function, run)

    def blank(self, changes: Mapping[str, Change]) -> Self:
        """A baseline without calls, for a later program, which the user's inputs may not fit."""
        inputs = None if changes else self.own_inputs
        return replace(self, own_inputs=inputs)

    def add_all(self, module: Operation) -> Self:
        for name, function in entry_points(module).items():
            self.add(name, function)
        return self

    def move(self, twins: Mapping[Any, Any]) -> None:
        """Make this the baseline of a copy of its program, given the twin of each op and value."""
        for *_, trial in self.calls():
            trial.values = {twins[key]: value for key, value in trial.values.items()}
        self.stood_in_for = {twins[op] for op in self.stood_in_for}
        self.kernels.move(twins)

    def add(self, name: str, function: FuncOp) -> None:
        try:
            self.trials[name] = self._fresh_trials(function, self.run)
            self._note_all_nan(name, function)
        except DiagnosticError as failure:
            self.cannot_run(name, function, failure)

    def _cannot_check(self, name: str, *reasons: Diagnostic) -> None:
        self._note_gaps(name, *(self.unchecked(f"@{name}", why) for why in reasons))

    def _note_all_nan(self, name: str, function: FuncOp) -> None:
        for index, outputs in enumerate(zip(*(t.outputs for t in self.trials[name]), strict=True)):
            if all(map(is_all_nan, outputs)):
                why = Diagnostic("it is all NaN on these inputs", op_position(function))
                self._note_gaps(name, self.unchecked(f"result #{index} of @{name}", why))

    def _note_gaps(self, name: str, *gaps: Diagnostic) -> None:
        if gaps:
            self.gaps.setdefault(name, []).extend(gaps)

    def _fresh_trials(
        self, function: FuncOp, run: Callable[[FuncOp, InputSets], list[Trial]]
    ) -> list[Trial]:
        if self.own_inputs and (given := self.own_inputs(function)):
            return run(function, [given] * 2)

        def run_at(default_sizes: bool) -> list[Trial]:
            drawn = self.draw(function, default_sizes)
            try:
                return run(function, drawn)
            except MissingKernels:
                raise
            except DiagnosticError:
                return _accepted_trials(partial(run, function), drawn)

        try:
            return run_at(default_sizes=False)
        except MissingKernels:
            raise
        except DiagnosticError:  # many models declare sizes as dynamic that they cannot vary
            return run_at(default_sizes=True)

    def follow(
        self, module: Operation, tolerance: Tolerance, changes: Mapping[str, Change] | None = None
    ) -> Self | Mismatch:
        """The baseline of a changed program on the same inputs, or how its outputs differ."""
        changes, functions = changes or {}, entry_points(module)
        successor = self.blank(changes)
        successor.kernels.inherited = self.kernels.entries
        for name in self.trials | self.gaps:
            if name not in functions and name not in changes:
                successor._cannot_check(name, Diagnostic("it is gone"))
        for name, function in functions.items():
            try:
                expected = self._expected_calls(name, function, changes.get(name))
            except DiagnosticError as failure:
                why = replace(failure.diagnostics[0], position=op_position(function))
                successor._cannot_check(name, why)
                expected = []
            if not expected:
                successor._note_gaps(name, *self.gaps.get(name, ()))
                successor.add(name, function)
            elif mismatch := successor._repeat(
                name, function, expected, tolerance, partial(self.excuses, name, name in changes)
            ):
                if name in changes:  # a reproducer runs the original
                    return replace(mismatch, inputs=self._trial(name, mismatch.call).inputs)
                return mismatch
        successor.kernels.inherited = {}
        return successor

    def follow_function(self, name: str, function: FuncOp, tolerance: Tolerance) -> bool:
        """Take over the calls of a changed function, if they all run and give what they gave."""
        if name in self.gaps or not (earlier := self.trials.get(name)):
            return False
        successor = self.blank({})
        successor.kernels.inherited = self.kernels.entries
        excuses = partial(self.excuses, name, False)
        if successor._repeat(name, function, earlier, tolerance, excuses) or successor.gaps:
            return False
        self.trials[name] = successor.trials[name]
        self.kernels.entries |= successor.kernels.entries
        return True

    def _any_trials(self, name: str) -> list[Trial]:
        return self.trials.get(name) or self.partial_trials.get(name, [])

    def _trial(self, name: str, call: int) -> Trial:
        """The call behind one that is expected, of which a correspondence may make any number."""
        return self._any_trials(name)[: call + 1][-1]

    def excuses(
        self, name: str, is_changed: bool, expected: Call, after: Outcome, tolerance: Tolerance
    ) -> bool:
        """Whether a difference in the outputs is no evidence of a fault."""
        call = len(after.input_sets) - 1
        # Each replacement has been compared. What a saturated infinity leads to cannot be.
        needs_finite = call >= ORDINARY_SETS or tolerance.saturates
        if needs_finite and not is_finite(self._trial(name, call).values):
            return True
        if name not in self.copies:
            return False
        original = None if is_changed else self.copies[name]
        return is_rounding(Outcome(original, after.input_sets, expected.outputs), after, tolerance)

    def _expected_calls(self, name: str, function: FuncOp, change: Change | None) -> Sequence[Call]:
        if change is None or change.correspondence is None:
            trials = self.trials.get(name, [])
            if trials and not _fits(function, trials[0]):
                raise error("its interface has changed")
            return trials
        # Stand-ins will do where the ops that they stand in for have been cut off.
        if not (trials := self._any_trials(name)):
            return []
        return change.correspondence.calls(self.original(change.original, trials), function)

    def _repeat(
        self,
        name: str,
        function: FuncOp,
        earlier: Sequence[Call],
        tolerance: Tolerance,
        excuses: Callable[[Call, Outcome, Tolerance], bool],
    ) -> Mismatch | None:
        if not _fits(function, earlier[0]):
            return Mismatch(
                name, f"@{name} lacks the interface that the pass states", earlier[0].inputs
            )
        inputs = [call.inputs for call in earlier]
        try:
            self.trials[name] = self.run(function, inputs)
        except MissingKernels:
            self.add(name, function)
            return None
        except DiagnosticError as failure:
            description = f"@{name} no longer runs: {failure.diagnostics[0].message}"
            call = self._first_refused(function, inputs)
            return Mismatch(name, description, inputs[call], runs=False, call=call)
        for call, (before, after) in enumerate(zip(earlier, self.trials[name], strict=True)):
            if (found := _first_difference(function, before, after, tolerance)) and not excuses(
                before, Outcome(function, inputs[: call + 1], after.outputs), tolerance
            ):
                return Mismatch(
                    name, f"result #{found[0]} of @{name}: {found[1]}", before.inputs, call=call
                )
        self._note_all_nan(name, function)
        return None

    def _first_refused(self, function: FuncOp, inputs: InputSets) -> int:
        for call in range(len(inputs) - 1):
            try:
                self.run(function, inputs[: call + 1])
            except DiagnosticError:
                return call
        return len(inputs) - 1

    def calls(self) -> list[tuple[str, int, Trial]]:
        """Each trial, after the name of its function and its place in the row."""
        groups = (*self.trials.items(), *self.partial_trials.items())
        return [(name, *each) for name, trials in groups for each in enumerate(trials)]


def _first_difference(
    function: FuncOp, before: Call, after: Call, tolerance: Tolerance
) -> tuple[int, Difference] | None:
    for index, type in enumerate(function.function_type.outputs):
        found = compare(before.outputs[index], after.outputs[index], element_of(type), tolerance)
        if not found.within_tolerance:
            return index, found
    return None


def _accepted_trials(run: Callable[[InputSets], list[Trial]], drawn: InputSets) -> list[Trial]:
    """The ordinary calls, which must run, and those of the edge cases that do."""
    trials = run(drawn[:ORDINARY_SETS])
    for edge_case in drawn[ORDINARY_SETS:]:
        # It is mostly an integer that is refused: an index, a size or a divisor.
        pairs = zip(edge_case, drawn[0], strict=True)
        milder = [new if has_floats(new) else old for new, old in pairs]
        for inputs in (edge_case, milder):
            with suppress(DiagnosticError):
                trials = run([*(trial.inputs for trial in trials), inputs])
                break
    return trials


class _StandInEvaluator(Evaluator):
    def __init__(self, stood_in_for: set[Operation], record: dict[SSAValue, Any]) -> None:
        super().__init__(record=record)
        self._stood_in_for = stood_in_for

    def configure(self, op: Operation) -> Execute:
        try:
            return super().configure(op)
        except Unsupported:
            self._stood_in_for.add(op)
            results = random_inputs(FuncOp("results", (op.result_types, ())), default_sizes=True)
            return lambda *operands: results[0] if len(results) == 1 else results


class Unchecked(Diagnostic):
    """A warning that something was not compared. A strict check makes it an error."""


def fail_for(gaps: Sequence[Diagnostic]) -> None:
    if gaps:
        raise DiagnosticError(*(replace(gap, severity="error") for gap in gaps))


def unchecked(what: str, why: Diagnostic, runtime: str | None = None) -> Diagnostic:
    where = f" on {runtime}" if runtime else ""
    message = f"numerics of {what} are not checked{where}: {why.message}"
    return Unchecked(message, why.position, "warning")


def is_all_nan(array: Array | None) -> bool:
    return isinstance(array, np.ndarray) and array.size > 0 and bool((array != array).all())


def _fits(function: FuncOp, trial: Call) -> bool:
    """Whether the function still takes a trial's inputs, and has as many results."""
    inputs: Sequence[Attribute] = function.function_type.inputs.data
    if (len(inputs), len(function.function_type.outputs)) != (
        len(trial.inputs),
        len(trial.outputs),
    ):
        return False
    if symbolic := symbolic_runtime(inputs):
        with suppress(ValueError, ArithmeticError):
            symbolic.bind(inputs, trial.inputs, {})
            return True
        return False
    return all(
        compatible(shape_of(type), array.shape) and dtype_of(element_of(type)) == array.dtype
        for type, array in zip(inputs, trial.inputs, strict=True)
    )
