"""Running a pipeline, with the verifier after each pass."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import groupby

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation
from xdsl.passes import ModulePass
from xdsl.utils.exceptions import DiagnosticException

from edgeir.dialects.core.diagnostics import (
    DiagnosticError,
    describe_crash,
    error,
    is_plugin,
    note,
    op_error,
    traceback_note,
)
from edgeir.dialects.core.fingerprint import Fingerprint
from edgeir.dialects.core.journal import Journal, journaling
from edgeir.dialects.core.verify import is_isolated, is_valid, verify_changes
from edgeir.dialects.registry import new_context
from edgeir.passes.manager.base import Pass, PassContext, children
from edgeir.passes.manager.hazards import HazardWatch
from edgeir.passes.manager.instrumentation import Instrumentation
from edgeir.passes.manager.metadata import tracking_pipeline
from edgeir.passes.manager.pipeline import (
    ANY,
    Fixpoint,
    Pipeline,
    Scoped,
    Step,
    format_steps,
    running_scopes,
)
from edgeir.passes.manager.pipeline_parser import parse_pipeline
from edgeir.passes.manager.registry import name_of
from edgeir.passes.manager.siblings import Siblings, forget_siblings


def run_pipeline(
    module: ModuleOp,
    pipeline: str | Pipeline,
    *,
    context: Context | None = None,
    instrumentations: Sequence[Instrumentation] = (),
    verify_each: bool = True,
) -> None:
    """Change a module in place. A failure raises `DiagnosticError`."""
    if not isinstance(module, Operation) or not isinstance(pipeline, str | Pipeline):
        raise TypeError("give a module, as load() returns, and a pipeline such as 'cse,dce'")
    shared = PassContext(context or new_context(), instrumentations)
    steps = parse_pipeline(pipeline) if isinstance(pipeline, str) else pipeline
    try:
        with tracking_pipeline(module) if steps.steps else nullcontext(), journaling() as journal:
            manager = _PassManager(shared, verify_each, journal)
            manager.run_pipeline(steps, module, is_outermost=True)
        for instrumentation in reversed(instrumentations):
            instrumentation.after_pipeline_succeeded()
    except DiagnosticError:
        for instrumentation in reversed(instrumentations):
            instrumentation.after_pipeline_failed()
        raise


@dataclass
class _PassManager:
    shared: PassContext
    verify_each: bool
    journal: Journal
    last_verified: Fingerprint | None = None
    """Most passes change nothing, and verifying costs more than they do."""
    latest: tuple[Operation, int, Fingerprint] | None = None
    """The last fingerprint that was taken, with its op and the journal's clock."""

    def state_of(self, op: Operation) -> Fingerprint:
        """The op's fingerprint. It is the same object for as long as nothing changes."""
        ops = self.journal.survey(op)
        known_op, clock, known = self.latest or (None, None, None)
        if known is None or known_op is not op or clock != self.journal.clock:
            state = Fingerprint([op, *ops])
            known = known if known is not None and known == state else state
            self.latest = op, self.journal.clock, known
        return known

    def run_pipeline(self, pipeline: Pipeline, op: Operation, is_outermost: bool = False) -> None:
        if not is_isolated(op):
            raise op_error(op, "is not isolated from above, so passes cannot be anchored on it")
        for instrumentation in self.shared.instrumentations:
            instrumentation.before_pipeline(pipeline, op)
        try:
            if is_outermost:
                self.run_avoiding_hazards(pipeline.steps, op)
            else:
                for step in pipeline.steps:
                    self.run_step(step, op)
        finally:
            for instrumentation in reversed(self.shared.instrumentations):
                instrumentation.after_pipeline(pipeline, op)

    def run_avoiding_hazards(self, steps: Sequence[Step], op: Operation) -> None:
        """Hazards are mended at the end, where no pass undoes that, and before each report."""
        for is_read_only, group in groupby(steps, _is_read_only):
            watch = None if is_read_only else HazardWatch(op)
            for step in group:
                self.run_step(step, op)
            if watch is not None and (self.verify_each or is_valid(op)):
                watch.mend(lambda step: self.run_step(step, op))

    def run_step(self, step: Step, op: Operation) -> None:
        if isinstance(step, Fixpoint):
            self.run_fixpoint(step, op)
        elif isinstance(step, Scoped):
            self.run_scoped(step, op)
        elif not isinstance(step, Pipeline):
            self.run_pass(step, op)
        else:
            self.run_nested(step, op)

    def run_nested(self, pipeline: Pipeline, op: Operation) -> None:
        siblings, name = Siblings(op), None if pipeline.anchor == ANY else pipeline.anchor
        for child in [each for each in children(op, name) if name or is_isolated(each)]:
            with siblings.changing(child):
                self.run_pipeline(pipeline, child)

    def run_scoped(self, scoped: Scoped, op: Operation) -> None:
        outer = self.shared.instrumentations
        with scoped.scope.around(op) as instrumentation:
            self.shared.instrumentations = [*outer, instrumentation]
            token = running_scopes.set((*running_scopes.get(), (scoped.scope, op)))
            try:
                for step in scoped.steps:
                    self.run_step(step, op)
            finally:
                running_scopes.reset(token)
                self.shared.instrumentations = outer

    def run_fixpoint(self, fixpoint: Fixpoint, op: Operation) -> None:
        # Our passes keep no state, so none needs to run again on a program that it left alone.
        may_end_midway = all(map(_is_ours, Pipeline(steps=fixpoint.steps).passes()))
        state: Fingerprint | None = self.state_of(op)
        idle = 0
        changers: list[Step] = []
        for _ in range(fixpoint.repetition.max_iterations):
            changers = []
            for step in fixpoint.steps:
                self.run_step(step, op)
                is_fresh = self.verify_each and _is_checked(step)
                before, state = state, self.last_verified if is_fresh else self.state_of(op)
                if state is before or state == before:
                    if (idle := idle + 1) == len(fixpoint.steps) and may_end_midway:
                        return
                    continue
                changers.append(step)
                idle = 0
                if fixpoint.repetition.strategy == "restart":
                    break
            if not changers:
                return
        raise error(
            f"no fixed point within max-iterations={fixpoint.repetition.max_iterations}; "
            f"the last round was changed by {format_steps(changers)}",
            op,
        )

    def run_pass(self, step: ModulePass, op: Operation) -> None:
        for instrumentation in self.shared.instrumentations:
            instrumentation.before_pass(step, op)
        try:
            with nullcontext() if _is_ours(step) else self.journal.suspended():
                self.transform(step, op)
            if not _is_ours(step):
                forget_siblings()
            if _is_checked(step):
                self.shared.invalidate(op, step.preserves if isinstance(step, Pass) else ())
                state = self.state_of(op)
                if self.verify_each and state is not self.last_verified:
                    _verify_after(step, op)
                    self.last_verified = state
        except DiagnosticError:
            for instrumentation in reversed(self.shared.instrumentations):
                instrumentation.after_pass_failed(step, op)
            raise
        for instrumentation in reversed(self.shared.instrumentations):
            instrumentation.after_pass(step, op)

    def transform(self, step: ModulePass, op: Operation) -> None:
        try:
            if isinstance(step, Pass):
                step.run(op, self.shared)
            else:
                assert isinstance(op, ModuleOp), "Pipeline.add anchors xDSL's passes on modules"
                step.apply(self.shared.context, op)
        except (DiagnosticError, BrokenPipeError):
            raise
        except DiagnosticException as failure:
            raise error(f"pass '{name_of(step)}' failed: {failure}", op) from failure
        except (Exception, SystemExit) as crash:
            message = f"pass '{name_of(step)}' {describe_crash(crash)}"
            raise error(message, op, traceback_note(crash)) from crash


def _is_ours(step: ModulePass) -> bool:
    """Another's pass may keep state, or write to xDSL's private fields, which no op reports."""
    return isinstance(step, Pass) and not is_plugin(type(step))


def _is_read_only(step: Step) -> bool:
    return isinstance(step, Pass) and step.read_only


def _is_checked(step: Step) -> bool:
    """Whether it is a pass that may change the program, so that the verifier runs after it."""
    return isinstance(step, ModulePass) and not _is_read_only(step)


def _verify_after(step: ModulePass, op: Operation) -> None:
    try:
        verify_changes(op)
    except DiagnosticError as invalid:
        blame = note(f"found after the pass '{name_of(step)}'")
        faults = (replace(fault, notes=(*fault.notes, blame)) for fault in invalid.diagnostics)
        raise DiagnosticError(*faults) from None
