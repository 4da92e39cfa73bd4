"""Finding the calls that have computed a value, without a look at those of every function."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from xdsl.ir import SSAValue

from edgeir.passes.numerics.correspondence import Trial

NumberedTrial = tuple[str, int, Trial]
"""A trial, after the name of its function and its place in the row."""


class Records:
    def __init__(self, calls: Sequence[NumberedTrial]) -> None:
        self._calls: dict[str, list[NumberedTrial]] = defaultdict(list)
        for each in calls:
            self._calls[each[0]].append(each)
        self._ranks = {name: rank for rank, name in enumerate(self._calls)}
        self._functions: dict[SSAValue, set[str]] = defaultdict(set)
        """The functions that have computed each value, if there are several to choose from."""
        if len(self._calls) > 1:
            for name, _, trial in calls:
                for value in trial.values:
                    self._functions[value].add(name)

    def renew(self, name: str, trials: Sequence[Trial]) -> None:
        """Put new calls of a function in the place of its old ones."""
        self._calls[name] = [(name, *each) for each in enumerate(trials)]
        for trial in trials:
            for value in trial.values:
                self._functions[value].add(name)

    def having(self, values: Sequence[SSAValue]) -> list[NumberedTrial]:
        """The calls that have recorded all these values, in order."""
        names = self._functions[values[0]] if values and len(self._calls) > 1 else self._calls
        calls = (
            c for name in sorted(names, key=self._ranks.__getitem__) for c in self._calls[name]
        )
        return [call for call in calls if all(value in call[2].values for value in values)]

    @contextmanager
    def extending(self, name: str, trial: Trial) -> Iterator[None]:
        """Take note of the values that the `with` block adds to a trial."""
        count = len(trial.values)
        yield
        for value in islice(reversed(trial.values), len(trial.values) - count):
            self._functions[value].add(name)
