"""--verify-on: the numeric check, with real runtimes in place of the interpreter."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass

from edgeir.dialects.core import Tolerance
from edgeir.dialects.core.diagnostics import Diagnostic, note, op_position, report
from edgeir.dialects.core.fingerprint import fingerprint
from edgeir.dialects.core.limits import RUNTIME_SECONDS
from edgeir.dialects.core.symbols import entry_points
from edgeir.dialects.tfl.runtimes import Runtime
from edgeir.passes import Correspondence, Instrumentation, Pipeline, SameValues
from edgeir.passes.manager.base import top_level
from edgeir.passes.manager.instrumentations.reproducer import pipeline_for
from edgeir.passes.manager.registry import name_of
from edgeir.passes.numerics.baseline import Change, InputSource, Unchecked, fail_for, unchecked
from edgeir.passes.tfl.runtime_check.baseline import RuntimeBaseline
from edgeir.passes.tfl.runtime_check.tracker import PassRun, Tracker


@dataclass
class RuntimeCheck(Instrumentation):
    """Raises `NumericDifference` after a pipeline that has changed what a runtime computes."""

    runtimes: Sequence[str]
    tolerance: Tolerance = field(default_factory=Tolerance)
    inputs: InputSource | None = None
    seed: int = 0
    timeout: float = RUNTIME_SECONDS
    strict: bool = field(default=False, kw_only=True)

    def __post_init__(self) -> None:
        names = self.runtimes.split(",") if isinstance(self.runtimes, str) else self.runtimes
        if not names:
            raise ValueError("name at least one runtime, such as 'litert'")
        self._runtimes = [Runtime(name, self.timeout) for name in dict.fromkeys(names)]

    def before_pipeline(self, pipeline: Pipeline, op: Operation) -> None:
        if op.parent is None:
            self._copy(op)
            if self.inputs:
                for function in entry_points(op).values():
                    self.inputs(function)  # Inputs that do not fit are no fault of a runtime.
            blanks = (RuntimeBaseline(self.inputs, self.seed, runtime=r) for r in self._runtimes)
            self._trackers = [Tracker(b.add_all(self._module), self.tolerance) for b in blanks]

    def _copy(self, module: Operation) -> None:
        assert isinstance(module, ModuleOp)
        self._copies: dict[SSAValue, SSAValue] = {}
        self._fingerprint, self._module = fingerprint(module), module.clone(self._copies)

    def before_pass(self, step: ModulePass, op: Operation) -> None:
        self._changes: dict[str, Change] = {}
        self._allowed = self.tolerance

    def expect(self, function: FuncOp, correspondence: Correspondence | None) -> None:
        if isinstance(correspondence, SameValues):  # The runtimes have run the copy.
            sides = correspondence.inputs, correspondence.outputs
            correspondence = SameValues(*([self._copies.get(v, v) for v in s] for s in sides))
        name = function.sym_name.data
        if (original := entry_points(self._module).get(name)) is not None:
            self._changes[name] = Change(original, correspondence)

    def tolerate(self, tolerance: Tolerance) -> None:
        self._allowed = self._allowed.widened(tolerance)

    def after_pass(self, step: ModulePass, op: Operation) -> None:
        module, before = top_level(op), self._module
        if fingerprint(module) != self._fingerprint:
            self._copy(module)
            pipeline, position = pipeline_for(step, op), op_position(op)
            run = PassRun(name_of(step), pipeline, position, before, self._module)
            for tracker in self._trackers:
                tracker.follow(run, self._changes, self._allowed)

    def after_pipeline_succeeded(self) -> None:
        warnings = [each for t in self._trackers for each in t.warnings(self._module)]
        if not entry_points(self._module):
            why = Diagnostic("it has no public function", op_position(self._module))
            warnings.insert(
                0, unchecked("the program", why, ", ".join(r.name for r in self._runtimes))
            )
        gaps = [w for w in dict.fromkeys(warnings) if self.strict and isinstance(w, Unchecked)]
        for warning in dict.fromkeys(warnings):
            if warning not in gaps:
                report(warning)
        if culprit := next((tracker for tracker in self._trackers if tracker.fault), None):
            others = (note(t.verdict()) for t in self._trackers if t is not culprit)
            raise culprit.difference(list(others))
        fail_for(gaps)
