"""Where the evaluator's time goes."""

from collections import Counter
from collections.abc import Sequence
from time import perf_counter
from typing import Any

from xdsl.ir import Operation

from edgeir.dialects.core.diagnostics import op_name, op_position
from edgeir.dialects.core.display import brief_name, format_table
from edgeir.dialects.core.locations import result_names

_SLOWEST = 10


class Profile:
    """An observer for the evaluator. A loop or a call is not charged for the ops inside it."""

    def __init__(self) -> None:
        self.seconds: dict[Operation, float] = {}
        self.calls = Counter[Operation]()
        self._finished: list[tuple[float, float]] = []
        """When each op ended and how long it took, until an op around it ends."""

    def __call__(self, op: Operation, results: Sequence[Any], seconds: float) -> None:
        now, own = perf_counter(), seconds
        while self._finished and self._finished[-1][0] > now - seconds:
            own -= self._finished.pop()[1]
        self._finished.append((now, seconds))
        if op.operands or not op.results:  # constants take no time
            self.seconds[op] = self.seconds.get(op, 0) + max(own, 0)
            self.calls[op] += 1

    def __str__(self) -> str:
        kinds: dict[str, list[Operation]] = {}
        for op in self.seconds:
            kinds.setdefault(op_name(op), []).append(op)
        by_kind = sorted(kinds.items(), key=lambda kind: -self._total(kind[1]))
        slowest = sorted(self.seconds, key=lambda op: -self.seconds[op])[:_SLOWEST]
        tables = {
            "kind of op": [*by_kind, ("total", list(self.seconds))],
            "slowest ops": [(_label(op), [op]) for op in slowest],
        }
        return "\n\n".join(
            format_table(
                [("ms", "share", "calls", title), *(self._row(*g) for g in groups)], ">>><"
            )
            for title, groups in tables.items()
        )

    def _total(self, ops: Sequence[Operation]) -> float:
        return sum(self.seconds[op] for op in ops)

    def _row(self, label: str, ops: Sequence[Operation]) -> Sequence[str]:
        seconds, calls = self._total(ops), sum(self.calls[op] for op in ops)
        share = seconds / (sum(self.seconds.values()) or 1)
        return f"{1000 * seconds:.3f}", f"{share:.1%}", str(calls), label


def _label(op: Operation) -> str:
    name = next(filter(None, result_names(op)), None) or op_position(op) or ""
    return f"{op_name(op)} {brief_name(str(name))}"
