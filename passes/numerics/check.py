"""The numeric check, as an instrumentation.

Each replacement is compared where it happens, on the values that the program had there, because a
deep network can hide a local fault. After each pass the outputs are compared too, which catches
changes in place; the rewrite to blame is then found by bisection.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain

import numpy as np
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass

from edgeir.dialects.core.diagnostics import (
    Diagnostic,
    DiagnosticError,
    collect_diagnostics,
    op_name,
    op_position,
    report,
)
from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.symbols import entry_points
from edgeir.dialects.core.tolerance import Tolerance
from edgeir.dialects.core.verify import is_valid
from edgeir.passes.manager.base import top_level
from edgeir.passes.manager.instrumentation import Instrumentation
from edgeir.passes.manager.instrumentations.reproducer import pipeline_for
from edgeir.passes.manager.pass_manager import run_pipeline
from edgeir.passes.manager.pipeline import Pipeline
from edgeir.passes.manager.registry import name_of
from edgeir.passes.numerics.baseline import (
    Baseline,
    Change,
    InputSource,
    Mismatch,
    fail_for,
    is_all_nan,
    unchecked,
)
from edgeir.passes.numerics.bisection import bisect_rewrites, blame_whole_pass
from edgeir.passes.numerics.correspondence import Correspondence
from edgeir.passes.numerics.finding import Finding, NumericDifference
from edgeir.passes.numerics.replacement import Replacement
from edgeir.passes.numerics.snapshot import Snapshot

__all__ = ["NumericCheck", "NumericDifference"]

_SEEDS_TO_TRY = 3


@dataclass
class NumericCheck(Instrumentation):
    """Raises `NumericDifference` after a pass that has changed what the program computes."""

    tolerance: Tolerance = field(default_factory=Tolerance)
    inputs: InputSource | None = None
    seed: int = 0
    strict: bool = field(default=False, kw_only=True)
    """Whether it is an error, and no warning, that something cannot be checked."""
    _before: Snapshot = field(init=False, repr=False)
    _is_compared: bool = field(default=False, init=False)
    """Whether the snapshot comes of a comparison, which has reported the gaps of each function."""
    _finding: Finding | None = field(default=None, init=False)
    _changes: dict[str, Change] = field(default_factory=dict, init=False)
    _allowed: Tolerance = field(init=False, repr=False)
    """The tolerance for the running pass."""
    _call: tuple[str, Sequence[Array]] = field(init=False, repr=False)
    """The function and the inputs of the call in which a replacement went wrong."""
    _found: set[Operation] = field(init=False, repr=False)
    """The ops that the running pass has found, and not built."""
    _reported: set[Diagnostic] = field(default_factory=set, init=False)
    _gaps: list[Diagnostic] = field(default_factory=list, init=False)
    """What a strict check will fail for, once the pass is over."""

    def before_pass(self, step: ModulePass, op: Operation) -> None:
        module = top_level(op)
        self._finding, self._changes, self._allowed = None, {}, self.tolerance
        self._found = set(op.walk())
        if not hasattr(self, "_before") or not self._before.matches(op):
            # The user's inputs are asked for with the user's own functions, which may change.
            baseline = Baseline(self.inputs, self.seed).add_all(module) if self.inputs else None
            self._remember(module, baseline)

    def _remember(self, module: Operation, baseline: Baseline | None) -> None:
        self._before, self._is_compared = Snapshot(module, self.seed, baseline), False

    def expect(self, function: FuncOp, correspondence: Correspondence | None) -> None:
        name = function.sym_name.data
        if (original := self._before.functions.get(name)) is not None:
            self._changes[name] = Change(original, correspondence)

    def tolerate(self, tolerance: Tolerance) -> None:
        self._allowed = self._allowed.widened(tolerance)

    def allows_rewrite(self) -> bool:
        return self._finding is None

    def before_replacement(
        self, pattern: str, op: Operation, values: Sequence[SSAValue | None]
    ) -> None:
        baseline = self._before.baseline
        pairs = [(old, new) for old, new in zip(op.results, values, strict=True) if new is not None]
        records = self._before.records.having([old for old, _ in pairs])
        reason = None
        # What the pass has built in a region or on state has no record. The outputs will tell.
        if not records and not baseline.gaps and op in self._found:
            reason = f"no public function runs this '{op_name(op)}'"
        elif records and any(
            all(is_all_nan(t.values[old]) for *_, t in records) for old, _ in pairs
        ):
            reason = f"this '{op_name(op)}' gives only NaN on these inputs"
        if reason:
            self._warn(unchecked(f"pattern '{pattern}'", Diagnostic(reason, op_position(op))))
        replacement = Replacement(
            pattern, op, pairs, self._allowed, baseline.stood_in_for, baseline.kernels
        )
        for name, call, trial in records:
            if self._finding is None:
                with self._before.records.extending(name, trial):
                    self._finding = replacement.judge(trial.values, call)
                self._call = name, trial.inputs

    def after_pass(self, step: ModulePass, op: Operation) -> None:
        self._compare_outputs(step, op)
        gaps, self._gaps = self._gaps, []
        fail_for(gaps)

    def _compare_outputs(self, step: ModulePass, op: Operation) -> None:
        module, before = top_level(op), self._before
        if before.matches(op):
            return
        is_plain = self._is_compared and self._finding is None and not self._changes
        if is_plain and before.follow_function(op, self._allowed):
            return
        pipeline, name = pipeline_for(step, op), name_of(step)
        if self._finding is not None:
            raise NumericDifference(self._explained(self._finding, pipeline), name, pipeline)
        if not is_valid(module):  # as it can be while the verifier is off
            self._warn(unchecked(f"pass '{name}'", Diagnostic("it leaves an invalid program")))
            self._remember(module, Baseline())
            return
        after = before.baseline.follow(module, self._allowed, self._changes)
        if isinstance(after, Mismatch):
            self._call = after.function, after.inputs
            whole_pass = blame_whole_pass(before.module, op_position(op), after)
            raise NumericDifference(self._explained(whole_pass, pipeline), name, pipeline)
        if not entry_points(module):
            why = Diagnostic("it has no public function", op_position(module))
            self._warn(unchecked("the program", why))
        for gap in chain.from_iterable(after.gaps.values()):
            self._warn(gap)
        self._remember(module, after)
        self._is_compared = True

    def _explained(self, finding: Finding, pipeline: Pipeline) -> Finding:
        """The finding, with the rewrite to blame and a program that is known to show it again."""
        before = self._before
        # Half of an edit to an interface corresponds to nothing.
        if finding.pattern is None and not self._changes:
            judge = partial(before.baseline.follow, tolerance=self._allowed)
            finding = bisect_rewrites(before.module, pipeline, judge) or finding
        # A pattern may look beyond the ops that it replaces, and state takes several calls.
        whole = replace(finding, program=before.module, function=self._call[0])
        seeded = (replace(whole, inputs=(), seed=self.seed + n) for n in range(_SEEDS_TO_TRY))
        candidates = chain([finding, replace(whole, inputs=self._call[1])], seeded)
        shown = (each for each in candidates if _shows_again(each, pipeline, self.tolerance))
        return next(shown, replace(finding, is_reproducible=False))

    def _warn(self, warning: Diagnostic) -> None:
        if warning not in self._reported:
            self._reported.add(warning)
            (self._gaps.append if self.strict else report)(warning)


class _Verdict(NumericCheck):
    """A check that only says whether there is a difference."""

    def _explained(self, finding: Finding, pipeline: Pipeline) -> Finding:
        return finding


def _shows_again(finding: Finding, pipeline: Pipeline, tolerance: Tolerance) -> bool:
    def inputs(function: FuncOp) -> Sequence[Array] | None:
        is_fed = function is entry_points(top_level(function)).get(finding.function)
        return finding.inputs if is_fed else None

    # A file of arrays cannot hold a tuple.
    if not all(isinstance(x, np.ndarray) for x in finding.inputs) or not is_valid(finding.program):
        return False
    check = _Verdict(tolerance, inputs, finding.seed or 0)
    module = finding.program.clone()
    assert isinstance(module, ModuleOp)
    with collect_diagnostics():
        try:
            run_pipeline(module, pipeline, instrumentations=[check])
        except DiagnosticError as failure:
            return isinstance(failure, NumericDifference)
    return False
