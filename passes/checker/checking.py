"""The check of one pattern, from the search to what is said about it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from functools import partial
from io import StringIO
from pathlib import Path
from traceback import extract_tb

from xdsl.ir import Operation

from edgeir.dialects.core.graph import is_source
from edgeir.dialects.core.text import to_text
from edgeir.dialects.core.tolerance import Tolerance
from edgeir.passes.checker.building import Program, build_program
from edgeir.passes.checker.cases import cases_of, text_of, with_second_users
from edgeir.passes.checker.contrast import Aspect, Contrast, contrasts
from edgeir.passes.checker.examples import sketches_in
from edgeir.passes.checker.result import Counterexample, PatternResult
from edgeir.passes.checker.search import Search
from edgeir.passes.checker.shrinking import shrink, simpler_programs
from edgeir.passes.checker.subjects import Guard, Run, Subject
from edgeir.passes.checker.trial import Examiner, Trial

_NEIGHBOURS = 50
_MOST_CONTRASTS = 3


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    effort: float = 1
    tolerance: Tolerance = Tolerance()  # noqa: RUF009
    examples: Sequence[Operation] = ()
    with_cases: bool = False
    """Whether to make programs for tests too."""


def check(
    subject: Subject, settings: Settings, progress: Callable[[Search], None] = lambda search: None
) -> PatternResult:
    # A pattern that prints would do so thousands of times, and into the midst of a report.
    with redirect_stdout(printed := StringIO()):
        result = _check(subject, settings, progress)
    if not printed.tell():
        return result
    return replace(result, remarks=[*result.remarks, "what it printed is not shown"])


def _check(
    subject: Subject, settings: Settings, progress: Callable[[Search], None]
) -> PatternResult:
    search = Search(Examiner(subject, settings.tolerance), settings.seed, settings.effort)
    faults = search.run(sketches_in(settings.examples, subject), partial(progress, search))
    wrong = next(faults, None)
    result = partial(PatternResult, subject.name, fired=search.fired, tried=search.tried)
    if wrong is not None:
        return result(verdict="wrong", counterexample=_counterexample(search, wrong))
    if not search.matches:
        return result(verdict="never-fired", obstacle=_obstacle(search))
    cases = list(cases_of(search)) if settings.with_cases else []
    return result(verdict="held", remarks=list(dict.fromkeys(_remarks(search))), cases=cases)


def _counterexample(search: Search, trial: Trial) -> Counterexample:
    examine = partial(search.examiner.examine, seed=trial.seed)
    has_failed = trial.run.failure is not None

    def is_alike(other: Trial) -> bool:
        return other.fault is not None and (other.run.failure is not None) == has_failed

    # Each further program on which the pattern hangs would cost seconds.
    hangs = isinstance(_exception(trial.run), TimeoutError)
    trial = trial if hangs else shrink(trial, examine, is_alike)
    fault = trial.fault
    assert fault is not None
    rewritten = None if has_failed else to_text(trial.program.module)
    contrast = () if hangs else _contrast(search, trial, examine)
    return Counterexample(
        fault.message + _where_it_raised(trial.run),
        text_of(trial.sketch),
        fault.inputs,
        rewritten,
        fault.expected,
        fault.actual,
        contrast,
    )


def _exception(run: Run) -> BaseException | None:
    return run.failure.__cause__ if run.failure else None


def _where_it_raised(run: Run) -> str:
    """The last line of the pattern's own code that its exception passed through."""
    exception, files = _exception(run), {code.co_filename for code, _ in run.trace.steps}
    frames = extract_tb(exception.__traceback__ if exception else None)
    last = next((frame for frame in reversed(frames) if frame.filename in files), None)
    return _quoted(Guard(last.filename, last.lineno or 0, "")) if last else ""


def _quoted(guard: Guard) -> str:
    return f"\n{Path(guard.file).name}:{guard.line}: {guard.code}" if guard.file else ""


def _contrast(search: Search, wrong: Trial, examine: Callable[[Program], Trial]) -> Sequence[str]:
    """Single changes that each make the pattern right, or else the fewest that do so together."""

    def contrasts_with(programs: Iterable[Program | None]) -> Iterator[list[Contrast]]:
        right = (trial for trial in map(examine, filter(None, programs)) if trial.is_right)
        return filter(None, (contrasts(wrong.sketch, trial.sketch) for trial in right))

    def is_telling(each: list[Contrast]) -> bool:
        return len(each) == 1 and each[0].aspect < Aspect.SHAPE

    found = list(contrasts_with(simpler_programs(wrong.sketch)))
    search.draw.hints = wrong.clues.hints
    others = (search.mutated(wrong.sketch.copy(), wrong.clues, 1) for _ in range(_NEIGHBOURS))
    if not any(map(is_telling, found)):
        found += contrasts_with(others)
    singles: dict[tuple[int, Aspect], str] = {}
    best = list(filter(is_telling, found)) or [each for each in found if len(each) == 1]
    for (contrast,) in sorted(best):
        singles.setdefault((contrast.node, contrast.aspect), contrast.text)
    fewest = [contrast.text for contrast in min(found, key=len, default=[])]
    return list(singles.values())[:_MOST_CONTRASTS] or fewest


def _obstacle(search: Search) -> str:
    if (furthest := search.furthest) is None:
        why = f": {search.workshop.last_refusal}" if search.workshop.last_refusal else ""
        return f"no valid op of its root's class could be made{why}; give it examples"
    if furthest.unjudged is not None:
        return f"it matches, but no rewrite could be judged: {furthest.unjudged}"
    if (guard := furthest.run.guard) is None:
        return "its pass never offered it an op; the pass may need other options"
    return f"no program got past this guard: {guard.reason}{_quoted(guard)}"


def _remarks(search: Search) -> Iterator[str]:
    warnings = [warning for trial in search.matches for warning in trial.run.warnings]
    yield from warnings[:1]
    for trial in sorted(search.matches, key=lambda trial: trial.sketch.weight())[:4]:
        if not trial.sketch.also_returned and not search.examiner.subject.needs_its_pass:
            yield from _duplicated_work(search, trial)


def _duplicated_work(search: Search, trial: Trial) -> Iterator[str]:
    """The ops of which there are more after the rewrite, only if one has a second user."""
    for op, shared in with_second_users(trial.sketch):
        name, before = op.kind.name, _layers(program := build_program(shared))
        has_fired = search.examiner.subject.offer(program).fired
        if has_fired and _layers(trial.program)[name] <= before[name] < _layers(program)[name]:
            yield f"it computes the {name} twice if that has a second user; see single_use"


def _layers(program: Program) -> Counter[str]:
    return Counter(op.name for op in program.function.body.ops if not is_source(op))
