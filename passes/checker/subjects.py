"""A pattern that is to be checked, and how it is applied: alone, or by the pass that converts."""

import inspect
import linecache
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, get_args, get_type_hints

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp, ReturnOp
from xdsl.ir import Operation
from xdsl.passes import ModulePass
from xdsl.pattern_rewriter import RewritePattern

from edgeir.dialects.core.diagnostics import DiagnosticError, collect_diagnostics, error
from edgeir.dialects.core.symbols import MAIN
from edgeir.dialects.core.tolerance import Tolerance
from edgeir.dialects.core.verify import verify
from edgeir.passes.checker.building import Program
from edgeir.passes.checker.tracing import Trace
from edgeir.passes.manager.base import Pass
from edgeir.passes.manager.instrumentation import Attempt, Instrumentation, ProposedRewrite
from edgeir.passes.manager.pass_manager import run_pipeline
from edgeir.passes.manager.pipeline import Pipeline
from edgeir.passes.manager.pipeline_parser import parse_pipeline
from edgeir.passes.numerics.correspondence import Correspondence, SameIntegers
from edgeir.passes.rewrite.analyses import AnalysisCache
from edgeir.passes.rewrite.greedy import apply_patterns
from edgeir.passes.rewrite.pattern import Pattern
from edgeir.passes.rewrite.pattern_pass import PatternPass
from edgeir.passes.rewrite.pattern_set import PatternSet, pattern_name, roots_of
from edgeir.passes.rewrite.rewriter import DriverRewriter
from edgeir.passes.rewrite.runnable import require_runnable

_TRIES_PER_OP = 12


@dataclass(frozen=True)
class Guard:
    """A place at which a pattern declines."""

    file: str
    line: int
    reason: str = field(compare=False)

    @property
    def code(self) -> str:
        return linecache.getline(self.file, self.line).strip()


@dataclass
class Run(Instrumentation):
    """What came of offering a program's root to a pattern."""

    name: str
    root: Operation
    trace: Trace = field(default_factory=Trace)
    fired: bool = False
    guard: Guard | None = None
    failure: DiagnosticError | None = None
    """An exception of the pattern, or a replacement that is invalid."""
    tolerance: Tolerance = field(default_factory=lambda: Tolerance(0, 0, 0))
    """By how much the pattern or its pass says that results may move."""
    warnings: list[str] = field(default_factory=list)
    retypes: bool = False
    """Whether its pass says that the function holds the same integers in other types."""

    def expect(self, function: FuncOp, correspondence: Correspondence | None) -> None:
        self.retypes |= isinstance(correspondence, SameIntegers)

    def check_rewrite(self, rewrite: ProposedRewrite) -> None:
        self.tolerate(Tolerance(0, 0, int(-(-rewrite.steps // 1))))

    def tolerate(self, tolerance: Tolerance) -> None:
        self.tolerance = self.tolerance.widened(tolerance)

    def decline(self, reason: str) -> None:
        self.guard = Guard(*self.trace.line_that_gave(reason), reason)


@dataclass(frozen=True)
class Subject:
    pattern: RewritePattern
    """The pattern, with its second argument if it takes one."""
    step: ModulePass | None = None
    """The pass that has the pattern, if one does."""

    @property
    def name(self) -> str:
        return pattern_name(self.pattern)

    @property
    def roots(self) -> Sequence[type[Operation]]:
        roots = roots_of(self.pattern)
        return roots if isinstance(roots, tuple) else get_args(roots) or (roots,)

    @property
    def needs_its_pass(self) -> bool:
        """Only the pass of a conversion knows its types, and what the pattern is given."""
        return self.step is not None and not isinstance(self.step, PatternPass)

    @property
    def pipeline(self) -> Pipeline:
        assert self.step is not None
        anchor = getattr(self.step, "anchor", None) or ModuleOp.name
        is_nested = anchor != ModuleOp.name
        return Pipeline(ModuleOp.name, [Pipeline(anchor, [self.step]) if is_nested else self.step])

    @property
    def step_alone(self) -> ModulePass | None:
        """The pass, with no other pattern than this one if it can be told so."""
        if isinstance(self.step, PatternPass) and len(self.step.all_patterns()) > 1:
            return replace(self.step, enable_patterns=(self.name,))
        return self.step

    def offer(self, program: Program) -> Run:
        """Try the pattern on the root. If it fires, the program is rewritten as a pass would."""
        run = (
            _RunInPass(self.name, program.root)
            if self.needs_its_pass
            else Run(self.name, program.root)
        )
        with collect_diagnostics() as warnings:
            try:
                if isinstance(run, _RunInPass):
                    run_pipeline(program.module, self.pipeline, instrumentations=[run])
                else:
                    self._offer_alone(program, run)
            except DiagnosticError as failure:
                run.failure = failure
            finally:
                run.trace.stop()
        if isinstance(run, _RunInPass):
            run.settle()
        run.warnings = [each.message for each in warnings if self.name in each.message]
        return run

    def run_pass(self, module: ModuleOp) -> Run:
        run = Run(self.name, module)
        with collect_diagnostics():
            run_pipeline(module, self.pipeline, instrumentations=[run])
        return run

    def _offer_alone(self, program: Program, run: Run) -> None:
        patterns, rewriter = PatternSet([self.pattern], [run]), DriverRewriter(program.root)
        is_ours = isinstance(self.pattern, Pattern) and not self.pattern.is_plugin
        rewriter.checks = [*patterns.checks, *[require_runnable] * is_ours]
        with AnalysisCache():
            run.trace.start()
            declined = patterns.attempt(self.pattern, program.root, rewriter)
            run.trace.stop()
        if declined:
            run.decline(str(declined))
            return
        run.fired = True
        brake = _Brake(self.name, _TRIES_PER_OP * (len(program.function.body.ops) + 2))
        apply_patterns(program.module, [self.pattern], instrumentations=[run, brake])
        verify(program.module)
        patterns.user_ops.warn_of_unrunnable(program.module)


@dataclass
class _Brake(Instrumentation):
    """The driver would take a thousand rewrites to say the same."""

    name: str
    tries_left: int

    def allows_rewrite(self) -> bool:
        self.tries_left -= 1
        if self.tries_left < 0:
            raise error(f"pattern '{self.name}' does not converge: it matches what it builds")
        return True


@dataclass
class _RunInPass(Run):
    _is_watching: bool = False

    def before_attempt(self, pattern: str, op: Operation) -> None:
        if pattern == self.name and op is self.root:
            self._is_watching = True
            self.trace.start()

    def after_attempt(self, attempt: Attempt) -> None:
        if self._is_watching:
            self.trace.stop()
            self._is_watching = False
            self.fired |= attempt.applied
            if not attempt.applied:
                self.decline(attempt.reason)

    def settle(self) -> None:
        """A pass that refuses some other op of the program says nothing about this pattern."""
        if self.failure is None or self._is_watching:
            return
        if self.fired and f"pattern '{self.name}'" in self.failure.diagnostics[0].message:
            return
        if self.fired:
            self.fired, self.guard = False, Guard("", 0, self.failure.diagnostics[0].message)
        self.failure = None


def subject_of(pattern: RewritePattern) -> Subject:
    """A pattern without a pass. One that takes a pass gets the class it is annotated with."""
    if not isinstance(pattern, Pattern) or pattern.bind(None) is pattern:
        return Subject(pattern)
    second = list(inspect.signature(pattern.rewrite).parameters)[1]
    with suppress(NameError, TypeError, ValueError):
        kind: Any = get_type_hints(pattern.rewrite).get(second)
        if issubclass(kind, Pass):
            return Subject(pattern.bind(kind()))
    raise error(f"pattern '{pattern.name}' takes '{second}' from its pass; check that pass instead")


def subjects_in(steps: str | ModulePass) -> list[Subject]:
    """The patterns of a pass or a pipeline, as they show when it runs on an empty function."""
    pipeline = parse_pipeline(steps) if isinstance(steps, str) else Subject(None, steps).pipeline  # type: ignore[arg-type]
    function = FuncOp(MAIN, ((), ()))
    function.body.block.add_op(ReturnOp())
    census = _Census()
    with collect_diagnostics():
        run_pipeline(ModuleOp([function]), pipeline, instrumentations=[census])
    return list(census.subjects.values())


@dataclass
class _Census(Instrumentation):
    subjects: dict[tuple[str, object], Subject] = field(default_factory=dict)
    step: ModulePass | None = None

    def before_pass(self, step: ModulePass, op: Operation) -> None:
        self.step = step
        if isinstance(step, PatternPass):
            patterns = filter(step.is_enabled, step.all_patterns())
            self._add([p.bind(step) if isinstance(p, Pattern) else p for p in patterns])

    def before_patterns(self, patterns: Sequence[RewritePattern]) -> None:
        if not isinstance(self.step, PatternPass):
            self._add(patterns)

    def _add(self, patterns: Sequence[RewritePattern]) -> None:
        for subject in (Subject(pattern, self.step) for pattern in patterns):
            self.subjects.setdefault((subject.name, tuple(subject.roots)), subject)
