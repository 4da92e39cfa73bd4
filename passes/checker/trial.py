"""One program put to one pattern, and what came of it."""

from dataclasses import dataclass, replace
from functools import cached_property

from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.tolerance import Tolerance
from edgeir.passes.checker.building import Invalid, Program, build_program
from edgeir.passes.checker.judging import CannotRun, Fault, Judge
from edgeir.passes.checker.sketch import Sketch
from edgeir.passes.checker.subjects import Run, Subject
from edgeir.passes.checker.tracing import Clues

_CALLS = 8, 3, 3
"""The sets of inputs for each program, in turn. The first three have some of every edge case."""


@dataclass
class Trial:
    program: Program
    """The program as the pattern left it."""
    run: Run
    seed: int
    """The seed of its inputs."""
    fault: Fault | None = None
    unjudged: str | None = None
    """Why a rewrite could not be judged."""
    stuck_at: int | None = None
    """The node that did not run, if that is why."""

    @property
    def sketch(self) -> Sketch:
        return self.program.sketch

    @property
    def is_right(self) -> bool:
        return self.run.fired and self.fault is None and self.unjudged is None

    @cached_property
    def clues(self) -> Clues:
        return self.run.trace.clues(self.program.origins, self.sketch)


@dataclass(frozen=True)
class Examiner:
    subject: Subject
    tolerance: Tolerance

    def examine(self, program: Program, seed: int) -> Trial:
        trial = Trial(program, run := self.subject.offer(program), seed)
        if not run.fired and run.failure is None:
            return trial
        original = build_program(program.sketch.copy())
        judge = Judge(self.tolerance.widened(run.tolerance), seed, _CALLS[seed % len(_CALLS)])
        try:
            if run.failure is None:
                trial.fault = judge.fault(original.function, program.function, run.retypes)
            else:
                inputs, _ = next(judge.calls_of(original.function))
                trial.fault = Fault(run.failure.diagnostics[0].message, inputs)
        except CannotRun as obstacle:
            stuck = original.origins.get(obstacle.op.results[0]) if obstacle.op else None
            return replace(trial, unjudged=obstacle.reason, stuck_at=stuck and stuck.node)
        is_suspect = trial.fault is not None and run.failure is None and self.subject.needs_its_pass
        if is_suspect and self._changes_neighbours(program.sketch, seed):
            return replace(trial, fault=None, unjudged="its pass changes what other ops compute")
        return trial

    def _changes_neighbours(self, sketch: Sketch, seed: int) -> bool:
        """Whether the pass changes a result even without the root, if only by a step."""
        if (rest := _without_root(sketch)) is None:
            return False
        try:
            original, converted = build_program(rest), build_program(rest.copy())
            run = self.subject.run_pass(converted.module)
            judge = Judge(replace(self.tolerance, steps=0), seed, max(_CALLS))
            return judge.fault(original.function, converted.function, run.retypes) is not None
        except (Invalid, DiagnosticError, CannotRun):
            return False


def _without_root(sketch: Sketch) -> Sketch | None:
    """The other ops, which return what the root took, and take arguments for what it gave."""
    rest = sketch.copy()
    values = [*sketch.op(sketch.root).inputs, *sketch.also_returned]
    values = [each for each in values if each.node != sketch.root and each.node in sketch.ops()]
    for result in dict.fromkeys(use.value for use in sketch.uses()):
        if result.node == sketch.root and (argument := sketch.like(result)):
            rest.replace_uses(result, rest.add(argument))
    if not values:
        return None
    rest.root, rest.also_returned = values[0].node, tuple(values[1:])
    return rest
