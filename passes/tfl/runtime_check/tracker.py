"""One runtime's results, followed from pass to pass.

Only the last program will be deployed, and a pass may repair what an earlier one broke. So a fault
is kept, with the results from before it, until a later program gives those again.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice

from xdsl.dialects.builtin import ModuleOp

from edgeir.dialects.core import DiagnosticError, Tolerance
from edgeir.dialects.core.diagnostics import Diagnostic, note, op_position
from edgeir.dialects.core.source import Position
from edgeir.dialects.core.symbols import entry_points
from edgeir.dialects.core.verify import is_valid
from edgeir.dialects.tfl.targets import LITERT, MICRO
from edgeir.passes import NumericDifference, Pipeline
from edgeir.passes.numerics.baseline import Change, Mismatch
from edgeir.passes.numerics.bisection import bisect_rewrites, blame_whole_pass
from edgeir.passes.tfl.runtime_check.baseline import RuntimeBaseline


@dataclass(frozen=True)
class PassRun:
    """A pass that has changed the program, with copies from before and after."""

    name: str
    pipeline: Pipeline
    position: Position | None
    before: ModuleOp
    after: ModuleOp


@dataclass(frozen=True)
class _Expectation:
    """The last results that were right, and what passes have said since."""

    baseline: RuntimeBaseline
    tolerance: Tolerance
    changes: Mapping[str, Change]

    def judge(self, module: ModuleOp) -> RuntimeBaseline | Mismatch:
        return self.baseline.follow(module, self.tolerance, self.changes)


@dataclass(frozen=True)
class _Fault:
    run: PassRun
    expected: _Expectation
    mismatch: Mismatch
    can_bisect: bool


class Tracker:
    def __init__(self, baseline: RuntimeBaseline, tolerance: Tolerance) -> None:
        self.fault: _Fault | None = None
        self._runtime, self._tolerance = baseline.runtime.name, tolerance
        self._first_failures = baseline.failures
        self._first_runs: dict[str, str] = {}
        """The pass after which a function runs, for each that did not run at first."""
        self._warnings: list[Diagnostic] = []
        self._has_stopped = False
        self._accept(baseline)

    def _accept(self, baseline: RuntimeBaseline) -> None:
        self._expected = _Expectation(baseline, self._tolerance, {})
        self._warnings += chain.from_iterable(baseline.gaps.values())

    def follow(self, run: PassRun, changes: Mapping[str, Change], tolerance: Tolerance) -> None:
        if self.fault and changes and not self._has_stopped:
            self._catch_up(run, self.fault.mismatch)
        if self._has_stopped:
            return
        old = self._expected
        self._expected = expected = _Expectation(
            old.baseline, old.tolerance.widened(tolerance), {**old.changes, **changes}
        )
        after = expected.judge(run.after)
        if isinstance(after, Mismatch) and after.runs and not (self.fault or changes):
            after = self._corrected(run, after) or after
        if isinstance(after, Mismatch):
            if self.fault is None or self.fault.mismatch.runs != after.runs:
                # Half of a change of interface corresponds to nothing.
                self.fault = _Fault(run, expected, after, can_bisect=not changes)
            return
        if self.fault and self.fault.mismatch.function not in after.failures:
            self.fault = None
        for name in after.trials:
            self._first_runs.setdefault(name, run.name)
        self._accept(after)

    def _catch_up(self, run: PassRun, fault: Mismatch) -> None:
        """A correspondence needs right results for the program that its pass found."""
        old = self._expected
        stand_in = old.baseline.follow_on_interpreter(run.before, old.tolerance, old.changes)
        if stand_in is not None:
            self._accept(stand_in)
        elif fault.runs:
            self._has_stopped = True
        else:
            self._accept(old.baseline.blank(old.changes).add_all(run.before))
            why = Diagnostic(f"it does not run there before pass '{run.name}'", run.position)
            self._warnings.append(old.baseline.unchecked(f"@{fault.function}", why))

    def _corrected(self, run: PassRun, mismatch: Mismatch) -> RuntimeBaseline | None:
        """The new results, if they are those that the interpreter gives for the old program."""
        with suppress(DiagnosticError):
            interpreted = self._expected.baseline.interpreted(run.before)
            if not isinstance(after := interpreted.follow(run.after, self._tolerance), Mismatch):
                message = (
                    f"the interpreter disagrees with {self._runtime} before pass '{run.name}', "
                    f"and agrees after it: {mismatch.description}"
                )
                self._warnings.append(Diagnostic(message, run.position, "warning"))
                return after
        return None

    def warnings(self, module: ModuleOp) -> Iterator[Diagnostic]:
        """What there is to say once the pipeline has made this module."""
        baseline = self._expected.baseline
        for name, why in (baseline.failures | self._first_failures).items():
            if self.fault is None or name != self.fault.mismatch.function:
                yield self._did_not_run(name, why)
        yield from self._warnings
        if self.fault is None and (disagreement := self._disagreement(baseline, module)):
            yield replace(disagreement, severity="warning")

    def _did_not_run(self, name: str, why: Diagnostic) -> Diagnostic:
        baseline = self._expected.baseline
        if name not in self._first_failures:
            return baseline.unchecked(f"@{name}", why)
        notes, last = [], baseline.failures.get(name, why)
        if name in self._first_runs:
            notes.append(note(f"it is checked from the end of pass '{self._first_runs[name]}'"))
        elif last.message != why.message:
            notes.append(note(f"after the pipeline, {last.message}"))
        why = replace(why, message=f"before the pipeline, {why.message}")
        return replace(baseline.unchecked(f"@{name}", why), notes=tuple(notes))

    def _disagreement(self, baseline: RuntimeBaseline, module: ModuleOp) -> Diagnostic | None:
        if not baseline.trials:
            return None
        try:
            found = baseline.interpreted(module).follow(module, self._tolerance)
        except DiagnosticError as failure:
            why = failure.diagnostics[0]
            message = f"the interpreter is not compared with {self._runtime}: {why.message}"
            return note(message, why.position)
        if not isinstance(found, Mismatch):
            return None
        message = f"{self._runtime} disagrees with the interpreter: {found.description}"
        return note(message, op_position(entry_points(module)[found.function]))

    def verdict(self) -> str:
        if self.fault:
            what = self.fault.mismatch.description
            return f"on {self._runtime}, after pass '{self.fault.run.name}': {what}"
        outcome = "shows no difference" if self._expected.baseline.trials else "does not run it"
        return f"{self._runtime} {outcome}"

    def difference(self, notes: Sequence[Diagnostic]) -> NumericDifference:
        """The fault, traced to a rewrite where that can be done."""
        fault = self.fault
        assert fault is not None
        run, finding = fault.run, None

        def judge(module: ModuleOp) -> Mismatch | None:
            found = fault.expected.judge(module) if is_valid(module) else None
            if isinstance(found, Mismatch) and found.runs == fault.mismatch.runs:
                return found
            return None

        if fault.can_bisect:
            finding = bisect_rewrites(run.before, run.pipeline, judge, halts_conversions=True)
        finding = finding or blame_whole_pass(run.before, run.position, fault.mismatch)
        notes = [*self._explanations(fault), *notes]
        return NumericDifference(finding, run.name, run.pipeline, self._runtime, notes)

    def _explanations(self, fault: _Fault) -> Iterator[Diagnostic]:
        module, expected = fault.run.after, fault.expected
        if fault.mismatch.runs:
            baseline = expected.baseline.blank(expected.changes).add_all(module)
            agreement = note(f"{self._runtime} agrees with the interpreter on the new program")
            yield replace(self._disagreement(baseline, module) or agreement, position=None)
        else:  # Micro often gives no reason.
            target = MICRO if self._runtime == MICRO.name else LITERT
            reasons = (note(why, op) for op in module.walk() if (why := target.why_not(op)))
            yield from islice(reasons, 1)
