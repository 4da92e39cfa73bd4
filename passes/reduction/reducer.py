"""Delta debugging: try to remove large parts of a program, then ever smaller ones."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.traits import IsTerminator

from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.graph import is_source
from edgeir.dialects.core.verify import verify
from edgeir.passes.reduction.cuts import CUTS, Cut, Impossible

Test = Callable[[ModuleOp], bool]
"""Whether a valid program is still interesting. It must leave the program as it is."""


@dataclass(frozen=True)
class Progress:
    cut: str
    """What has just been removed."""
    module: ModuleOp
    """The smallest interesting program so far."""
    tests: int


def reduce(
    module: ModuleOp, is_interesting: Test, on_progress: Callable[[Progress], None] | None = None
) -> ModuleOp:
    """A program from which no single part can go. The given one is interesting, and stays."""
    reducer = _Reducer(module, is_interesting, on_progress)
    while True:
        before = reducer.best
        for cut in CUTS:
            reducer.minimize(cut)
        if reducer.best is before:
            return before


def count_ops(module: ModuleOp) -> int:
    """The ops that compute something: no constants, functions or terminators."""
    return sum(
        not (
            isinstance(op, FuncOp)
            or is_source(op)
            or op.has_trait(IsTerminator, value_if_unregistered=False)
        )
        for op in module.body.walk()
    )


@dataclass
class _Reducer:
    best: ModuleOp
    is_interesting: Test
    on_progress: Callable[[Progress], None] | None
    tests: int = 0

    def minimize(self, cut: Cut[Any]) -> None:
        # Candidates are known by their positions in `start`, of which every attempt cuts a copy.
        start, removed = self.best, list[int]()
        kept = list(range(len(cut.candidates(start))))
        size = len(kept)
        while size and kept:
            chunks = [kept[i : i + size] for i in range(0, len(kept), size)]
            kept = []
            # From the end: what is left of a graph's front still computes on real inputs.
            for chunk in reversed(chunks):
                if self.attempt(start, cut, removed + chunk):
                    removed += chunk
                else:
                    kept[:0] = chunk
            size = 0 if size == 1 else (min(size, len(kept)) + 1) // 2

    def attempt(self, start: ModuleOp, cut: Cut[Any], positions: Sequence[int]) -> bool:
        module = start.clone()
        candidates = cut.candidates(module)
        try:
            cut.remove(module, [candidates[position] for position in sorted(positions)])
            verify(module)
        except (Impossible, DiagnosticError):
            return False
        self.tests += 1
        if not self.is_interesting(module):
            return False
        self.best = module
        if self.on_progress:
            self.on_progress(Progress(cut.name, module, self.tests))
        return True
