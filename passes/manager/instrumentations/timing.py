"""--mlir-timing: where the wall time goes."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any

from xdsl.ir import Operation

from edgeir.passes.manager.instrumentations.reports import Node, PipelineTree, heading


class Timing(PipelineTree):
    def __init__(self) -> None:
        super().__init__()
        self._start = perf_counter()

    @contextmanager
    def phase(self, name: str) -> Iterator[None]:
        """Time work outside the pipeline, such as parsing."""
        self.enter(name, name)
        try:
            yield
        finally:
            self.leave()

    def before_analysis(self, name: str, op: Operation) -> None:
        self.enter(name, f"(A) {name}")

    def after_analysis(self, name: str, op: Operation) -> None:
        self.leave()

    def _with_totals(self) -> Node:
        total = perf_counter() - self._start
        rest = total - sum(node.seconds for node in self.root.children.values())
        sums: dict[Hashable, Node] = {"Rest": Node("Rest", rest), "Total": Node("Total", total)}
        return Node("", total, self.root.children | sums)

    def as_text(self) -> str:
        tree = self._with_totals()
        lines = [
            *heading("Execution time report"),
            f"  Total Execution Time: {tree.seconds:.4f} seconds",
            "",
            "  ----Wall Time----  ----Name----",
        ]
        for depth, node in tree.descendants():
            share = 100 * node.seconds / tree.seconds
            lines.append(f"{node.seconds:10.4f} ({share:5.1f}%)  {'  ' * depth}{node.name}")
        return "\n".join(lines)

    def as_json(self) -> list[Any]:
        tree = self._with_totals()

        def entry(node: Node) -> dict[str, Any]:
            wall = {"duration": node.seconds, "percentage": 100 * node.seconds / tree.seconds}
            passes = [entry(child) for child in node.children.values()]
            return {"wall": wall, "name": node.name, "passes": passes}

        return [entry(node) for node in tree.children.values()]
