"""What the timing and statistics reports share: a tree that follows the pipeline."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from time import perf_counter

from xdsl.ir import Operation
from xdsl.passes import ModulePass

from edgeir.passes.manager.instrumentation import Instrumentation
from edgeir.passes.manager.pipeline import Pipeline

_RULE = f"==={'-' * 73}==="


def heading(title: str) -> list[str]:
    return [_RULE, f"... {title} ...".center(len(_RULE)).rstrip(), _RULE]


@dataclass(eq=False)
class Node:
    """A pipeline, pass or analysis. Its runs on all functions add up."""

    name: str
    seconds: float = 0
    children: dict[Hashable, Node] = field(default_factory=dict)

    def descendants(self, depth: int = 0) -> Iterator[tuple[int, Node]]:
        for child in self.children.values():
            yield depth, child
            yield from child.descendants(depth + 1)


class PipelineTree(Instrumentation):
    """Keeps track of the node that is running, and of its time."""

    def __init__(self) -> None:
        self.root = Node("Total")
        self._running = [(self.root, perf_counter())]

    @property
    def current(self) -> Node:
        return self._running[-1][0]

    def enter(self, key: Hashable, name: str) -> None:
        self._running.append((self.current.children.setdefault(key, Node(name)), perf_counter()))

    def leave(self) -> None:
        node, start = self._running.pop()
        node.seconds += perf_counter() - start

    def before_pipeline(self, pipeline: Pipeline, op: Operation) -> None:
        if op.parent is not None:
            self.enter(id(pipeline), f"'{pipeline.anchor}' Pipeline")

    def after_pipeline(self, pipeline: Pipeline, op: Operation) -> None:
        if op.parent is not None:
            self.leave()

    def before_pass(self, step: ModulePass, op: Operation) -> None:
        self.enter(id(step), type(step).__name__)

    def after_pass(self, step: ModulePass, op: Operation) -> None:
        self.leave()

    def after_pass_failed(self, step: ModulePass, op: Operation) -> None:
        self.leave()
