"""Programs for a pattern's lit test: one on which it fires, and one for each guard."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from edgeir.dialects.core.text import to_text
from edgeir.passes.checker.building import Program, build_program
from edgeir.passes.checker.contrast import contrasts
from edgeir.passes.checker.result import Case
from edgeir.passes.checker.search import Search
from edgeir.passes.checker.shrinking import shrink
from edgeir.passes.checker.sketch import Op, Sketch
from edgeir.passes.checker.subjects import Guard
from edgeir.passes.checker.trial import Trial

_NEIGHBOURS = 300


def text_of(sketch: Sketch) -> str:
    return to_text(build_program(sketch.copy()).module)


def cases_of(search: Search) -> Iterator[Case]:
    examine = partial(search.examiner.examine, seed=0)
    best = min(search.matches, key=lambda trial: (_blindness(trial), trial.sketch.weight()))
    firing = shrink(best, examine, lambda t: t.is_right and _blindness(t) <= _blindness(best))
    yield Case(text_of(firing.sketch))

    declined = _declined_neighbours(search, firing)
    reached = {guard for guard, _ in declined}
    for guard, trial in search.declined.items():
        if guard not in reached:
            smallest = shrink(trial, examine, lambda other: other.run.guard == guard)  # noqa: B023
            declined.append((smallest.run.guard or guard, smallest.sketch))
    for guard, sketch in sorted(declined, key=lambda entry: entry[0].line):
        yield Case(text_of(sketch), guard.reason)


def _blindness(trial: Trial) -> int:
    """In how many ways a test of this program would pass for a wrong rewrite."""
    tensors = trial.sketch.tensors().values()
    arguments = [tensor for tensor in tensors if tensor.data is None]
    floats = [t.data for t in tensors if t.data is not None and t.data.dtype.kind == "f"]
    hides_axes = any(min(tensor.sizes, default=1) == 1 for tensor in arguments)
    hides_arithmetic = any(np.isin(data, (0, 1)).all() for data in floats)
    return 2 * (not arguments) + hides_axes + hides_arithmetic


def _declined_neighbours(search: Search, firing: Trial) -> list[tuple[Guard, Sketch]]:
    """For each guard, the program that it declines and that is most like the firing one.

    A later guard is unlikely to decline that too, so its test fails once the guard is gone.
    """
    found: dict[tuple[Guard, bool], list[tuple[Guard, Sketch]]] = {}
    for program in filter(None, _neighbours(search, firing)):
        trial = Trial(program, search.examiner.subject.offer(program), firing.seed)
        if guard := trial.run.guard:
            # One `producer` call declines both another op and a second user.
            found.setdefault((guard, bool(trial.clues.wanted)), []).append((guard, trial.sketch))

    def distance(entry: tuple[Guard, Sketch]) -> tuple[object, ...]:
        sketch = entry[1]
        is_rewired = set(sketch.uses()) != set(firing.sketch.uses())
        return is_rewired, len(contrasts(sketch, firing.sketch)), sketch.weight()

    return [min(entries, key=distance) for entries in found.values()]


def _neighbours(search: Search, trial: Trial) -> Iterator[Program | None]:
    for _, shared in with_second_users(trial.sketch):
        yield build_program(shared)
    search.draw.hints = trial.clues.hints
    for _ in range(_NEIGHBOURS):
        yield search.mutated(trial.sketch.copy(), trial.clues, 1)


def with_second_users(sketch: Sketch) -> Iterator[tuple[Op, Sketch]]:
    """Each op that another reads, and the program that also returns its result."""
    for value in dict.fromkeys(use.value for use in sketch.uses()):
        if isinstance(op := sketch.nodes[value.node], Op):
            shared = sketch.copy()
            shared.also_returned = (value,)
            yield op, shared
