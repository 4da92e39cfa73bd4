"""The search: programs that get further through a pattern are kept, and varied in turn."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from edgeir.passes.checker.building import Invalid, Program
from edgeir.passes.checker.definitions import concrete_kinds
from edgeir.passes.checker.drawing import Draw
from edgeir.passes.checker.editing import Editor
from edgeir.passes.checker.features import dullness, features_of
from edgeir.passes.checker.formulas import misses_formula
from edgeir.passes.checker.growth import REPAIRS, grow, instantiate
from edgeir.passes.checker.mutations import Mutator
from edgeir.passes.checker.repair import Workshop
from edgeir.passes.checker.sketch import Sketch
from edgeir.passes.checker.subjects import Guard
from edgeir.passes.checker.tracing import Clues
from edgeir.passes.checker.trial import Examiner, Trial

_BUILDS = 15_000
_REWRITES = 500
"""At an effort of 1, a search ends after so many builds, or so many rewrites that were right."""
_KEPT_PER_PATH = 8
_MENDS = 8
_PURSUITS_PER_FEATURE = 2
_STEPS_PER_PURSUIT = 12


@dataclass
class _Path:
    """The programs on which the same instructions of the pattern ran."""

    length: int
    has_fired: bool
    trials: list[Trial] = field(default_factory=list)
    tries: int = 0


class Search:
    def __init__(self, examiner: Examiner, seed: int, effort: float) -> None:
        self.examiner, self.effort = examiner, effort
        self.draw = Draw(f"{seed} {examiner.subject.name}")
        self.workshop = Workshop(self.draw)
        self.kinds = concrete_kinds(examiner.subject.roots)
        self.tried = self.fired = 0
        self.matches: list[Trial] = []
        """Right rewrites, each of a program with some feature that the earlier ones lack."""
        self.declined: dict[Guard, Trial] = {}
        """For each guard, the smallest program that it declined."""
        self._features: set[Hashable] = set()
        self._fingerprints: set[int] = set()
        self._recent: list[Trial] = []
        self._pursued: Trial | None = None
        """A declined program with a feature that no match has. It gets a few steps of its own."""
        self._steps_left = 0
        self._pursuits = Counter[Hashable]()
        self._paths: dict[Hashable, _Path] = {}
        self._formula_missed: Trial | None = None
        """A program whose root `match` declined. Each formula grown there is another spelling."""

    @property
    def done(self) -> float:
        """The share of the effort that is spent."""
        return max(self.workshop.builds / _BUILDS, self.fired / _REWRITES) / self.effort

    @property
    def furthest(self) -> Trial | None:
        paths = self._paths.values()
        return max(paths, key=lambda p: (p.has_fired, p.length)).trials[0] if paths else None

    def run(self, examples: Sequence[Sketch], report: Callable[[], None]) -> Iterator[Trial]:
        """The trials in which the pattern is wrong."""
        pending = [sketch.copy() for sketch in reversed(examples)]
        while pending or (self.done < 1 and (self.kinds or self._paths or self.matches)):
            self.draw.hints, self.workshop.is_daring = (), self.done > 0.6
            program = self.workshop.build(pending.pop(), _MENDS) if pending else self._next()
            if program is not None and self._is_new(program.sketch):
                self.tried += 1
                trial = self.examiner.examine(program, self.draw.getrandbits(16))
                self._keep(trial)
                report()
                if trial.fault is not None:
                    yield trial

    def _is_new(self, sketch: Sketch) -> bool:
        is_new = (fingerprint := sketch.fingerprint()) not in self._fingerprints
        self._fingerprints.add(fingerprint)
        return is_new

    def _next(self) -> Program | None:
        draw = self.draw
        if self._formula_missed and draw.chance(0.08 if self.matches else 0.4):
            sketch, (wanted, at) = (
                self._formula_missed.sketch.copy(),
                self._formula_missed.clues.wanted[0],
            )
            grow(wanted, Editor(sketch, draw), at)
            return self.workshop.build(sketch, _MENDS)
        if self._pursued is not None and self._steps_left > 0:
            self._steps_left -= 1
            return self._vary(self._pursued)
        self._pursued = None
        is_fresh = draw.chance(0.02 if self.tried > 4 * len(self.kinds) else 0.3)
        if self.kinds and (is_fresh or not (self._paths or self.matches)):
            return instantiate(self.workshop, draw.choice(self.kinds), self.kinds)
        if self.matches and (not self._paths or draw.chance(0.9)):
            rivals = draw.choices(
                draw.choice((self.matches, self._recent)), k=draw.choice((1, 3, 6))
            )
            return self._vary(min(rivals, key=lambda trial: dullness(trial.sketch)))
        return self._vary(draw.choice(self._promising_path().trials))

    def _promising_path(self) -> _Path:
        """A long path, unless it has had many tries: it may be a dead end."""
        paths = sorted(self._paths.values(), key=lambda p: (p.has_fired, p.length), reverse=True)
        # Once the pattern has fired, any guard may hide another way through it.
        decay = 1 if self.matches else 0.12
        weights = [
            (decay**rank + 0.003 / len(paths)) / (20 + path.tries)
            for rank, path in enumerate(paths)
        ]
        (path,) = self.draw.choices(paths, weights)
        path.tries += 1
        return path

    def _vary(self, trial: Trial) -> Program | None:
        draw, sketch, clues = self.draw, trial.sketch.copy(), trial.clues
        draw.hints = clues.hints
        if clues.wanted and draw.chance(0.1 if trial.run.fired else 0.75):
            wanted, value = draw.early(clues.wanted, 0.5)
            grow(wanted, Editor(sketch, draw), value)
            return self.workshop.build(sketch, REPAIRS)
        if trial.stuck_at is not None and trial.unjudged and draw.chance(0.7):
            # The pattern may ask for siblings with equal properties, so these change together.
            twins = sketch.twins_of(trial.stuck_at)
            self.workshop.mend(sketch, Invalid(trial.stuck_at, trial.unjudged))
            for twin in twins:
                sketch.edit(twin, properties=sketch.op(trial.stuck_at).properties)
            return self.workshop.build(sketch, _MENDS)
        if trial.run.guard and draw.chance(0.6):
            (mutator := Mutator(sketch, draw, clues)).follow_clues()
            return self.workshop.build(sketch, _MENDS, mutator.changed)
        return self.mutated(sketch, clues, draw.choice((1, 1, 1, 1, 2, 2, 3)))

    def mutated(self, sketch: Sketch, clues: Clues, count: int) -> Program | None:
        mutator = Mutator(sketch, self.draw, clues)
        for _ in range(count):
            mutator.mutate()
            sketch.prune()
        return self.workshop.build(sketch, _MENDS, mutator.changed)

    def _keep(self, trial: Trial) -> None:
        if trial.fault is not None:
            self.fired += 1
        elif trial.is_right:
            self.fired += 1
            self._pursued = None
            features = {*features_of(trial.sketch), frozenset(trial.run.trace.steps)}
            if not features <= self._features:
                self._features |= features
                self.matches.append(trial)
            _admit(self._recent, trial, self.draw, 4 * _KEPT_PER_PATH)
        else:
            steps, guard = frozenset(trial.run.trace.steps), trial.run.guard
            has_fired = trial.unjudged is not None
            wanted = trial.run.trace.wanted(trial.program.origins)
            if not self._formula_missed and misses_formula(wanted, trial.sketch):
                self._formula_missed = trial
            path = self._paths.setdefault((steps, has_fired), _Path(len(steps), has_fired))
            _admit(path.trials, trial, self.draw, _KEPT_PER_PATH)
            if guard and trial.sketch.weight() <= self.declined.get(guard, trial).sketch.weight():
                self.declined[guard] = trial
            if self.matches:
                self._pursue(trial)

    def _pursue(self, trial: Trial) -> None:
        """Some changes, such as another rank, match only together with further ones."""
        if self._pursued is not None:
            gain = len(trial.run.trace.steps) - len(self._pursued.run.trace.steps)
            if gain >= 0:
                self._pursued = trial
            if gain > 0:
                self._steps_left += _STEPS_PER_PURSUIT // 3
            return
        new = set(features_of(trial.sketch)) - self._features
        if new and max(self._pursuits[feature] for feature in new) < _PURSUITS_PER_FEATURE:
            self._pursuits.update(new)
            self._pursued, self._steps_left = trial, _STEPS_PER_PURSUIT


def _admit(trials: list[Trial], new: Trial, draw: Draw, most: int) -> None:
    """A newcomer pushes out the worse of two, so that programs drift without decaying.

    Needless ops slow a search down. Needless sharing blocks it, as when two constants that have to
    differ are one.
    """

    def burden(trial: Trial) -> int:
        values = [use.value for use in trial.sketch.uses()]
        return len(trial.sketch.ops()) + len(values) - len(set(values))

    if trials and burden(new) > min(map(burden, trials)) and draw.chance(0.85):
        return
    if len(trials) < most:
        trials.append(new)
    else:
        trials[max(draw.sample(range(most), 2), key=lambda index: burden(trials[index]))] = new
