"""--mlir-pass-statistics: what each pass counted, and how each of its patterns fared."""

from collections import Counter, defaultdict
from dataclasses import asdict, dataclass
from typing import Any

from edgeir.passes.manager.instrumentation import Attempt
from edgeir.passes.manager.instrumentations.reports import Node, PipelineTree, heading


@dataclass
class _PatternRecord:
    tries: int = 0
    hits: int = 0
    seconds: float = 0


class Statistics(PipelineTree):
    def __init__(self) -> None:
        super().__init__()
        self._counts = defaultdict[Node, Counter[str]](Counter)
        self._patterns = defaultdict[Node, dict[str, _PatternRecord]](dict)

    def count(self, statistic: str, amount: int) -> None:
        self._counts[self.current][statistic] += amount

    def after_attempt(self, attempt: Attempt) -> None:
        record = self._patterns[self.current].setdefault(attempt.pattern, _PatternRecord())
        record.tries += 1
        record.hits += attempt.applied
        record.seconds += attempt.seconds

    def as_text(self) -> str:
        lines = heading("Pass statistics report")
        for depth, node in self.root.descendants():
            indent = "  " * depth
            lines.append(indent + node.name)
            lines += [f"{indent}  (S) {n} {name}" for name, n in sorted(self._counts[node].items())]
            lines += [
                f"{indent}  (P) {name}: {r.tries} tries, {r.hits} hits, {r.seconds:.4f} s"
                for name, r in sorted(self._patterns[node].items())
            ]
        return "\n".join(lines)

    def as_json(self) -> list[Any]:
        def entry(node: Node) -> dict[str, Any]:
            return {
                "name": node.name,
                "statistics": dict(self._counts[node]),
                "patterns": {name: asdict(r) for name, r in self._patterns[node].items()},
                "passes": [entry(child) for child in node.children.values()],
            }

        return [entry(node) for node in self.root.children.values()]
