"""`tfl-limit-growth(...)`: the passes inside it may enlarge the file only so much."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass

from edgeir.dialects.core.constants import constant_array, constant_attr
from edgeir.dialects.core.locations import result_names
from edgeir.passes import Instrumentation, require
from edgeir.passes.manager.instrumentation import ProposedRewrite
from edgeir.passes.manager.registry import Scope
from edgeir.passes.tfl.optimize.guard_ranks import GuardRanks

_OP_BYTES = 128
"""About what an operator or a constant takes in a file, besides its name and its data."""
_MARGIN = 0.9
"""The share of the allowance that is handed out, since sizes are estimated."""

Contents = Counter[tuple[Hashable, int]]
"""The things that a file stores once, each with its size, and the number of ops that need it."""


def _contents(ops: Iterable[Operation]) -> Contents:
    contents = Contents()
    for op in ops:
        contents[op, _OP_BYTES + sum(len(name or "") for name in result_names(op))] += 1
        for result in op.results:
            if (array := constant_array(result)) is not None:
                attr = constant_attr(result)
                contents[getattr(attr, "data", attr), array.nbytes] += 1
    return contents


def _size(contents: Contents) -> int:
    return sum(size for _, size in contents)


class _Allowance(Instrumentation):
    def __init__(self, root: Operation, percent: float) -> None:
        self._root, self._percent = root, percent
        self._limit = _size(_contents(root.walk())) * (1 + _MARGIN * percent / 100)
        self._contents: Contents | None = None
        self._size = 0
        self._admitted: tuple[Contents, int] | None = None
        """The change and the growth of the latest rewrite. Another check may still decline it."""
        self._is_repairing = False

    def before_pass(self, step: ModulePass, op: Operation) -> None:
        self._contents = self._admitted = None
        self._is_repairing = isinstance(step, GuardRanks)

    def check_rewrite(self, rewrite: ProposedRewrite) -> None:
        if self._contents is None:
            self._contents = _contents(self._root.walk())
            self._size = _size(self._contents)
        with rewrite.preview() as gone:
            change = _contents(op for op in rewrite.new_ops if op.parent is not None)
            change.subtract(_contents(op for op in gone if op not in rewrite.new_ops))
        held = self._contents
        growth = sum(key[1] * ((held[key] + n > 0) - (held[key] > 0)) for key, n in change.items())
        fits = growth <= 0 or self._size + growth <= self._limit or self._is_repairing
        require(fits, f"the file would grow by more than {self._percent:g}%")
        self._admitted = change, growth

    def before_replacement(
        self, pattern: str, op: Operation, values: Sequence[SSAValue | None]
    ) -> None:
        if self._admitted is not None and self._contents is not None:
            self._contents.update(self._admitted[0])
            self._size += self._admitted[1]
        self._admitted = None


@dataclass(frozen=True)
class LimitGrowth(Scope):
    """Declines each rewrite of the passes inside it that would make the file too large."""

    name = "tfl-limit-growth"

    percent: float = 5

    @contextmanager
    def around(self, op: Operation) -> Iterator[Instrumentation]:
        yield _Allowance(op, self.percent)
