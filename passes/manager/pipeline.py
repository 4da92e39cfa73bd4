"""Pipelines: passes in order, nested by the op that they run on."""

from __future__ import annotations

from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation
from xdsl.passes import ModulePass

from edgeir.passes.manager.options import format_options
from edgeir.passes.manager.registry import Scope, name_of

ANY = "any"
"""The anchor that matches every op that is isolated from above."""


@dataclass
class Pipeline:
    """Steps that run on ops named `anchor`. Its text, `str(pipeline)`, parses back."""

    anchor: str = ModuleOp.name
    steps: list[Step] = field(default_factory=list)

    def add(self, step: Step) -> None:
        """Append a step. A pass that is anchored on another op is nested for it."""
        anchor = getattr(step, "anchor", ModuleOp.name)  # xDSL's passes run on modules
        if not isinstance(step, ModulePass) or anchor is None or anchor == self.anchor:
            self.steps.append(step)
        elif self.anchor == ModuleOp.name:
            self.nest(anchor).add(step)
        else:
            raise ValueError(f"'{name_of(step)}' runs on '{anchor}', not on '{self.anchor}'")

    def nest(self, anchor: str) -> Pipeline:
        """The pipeline for the child ops named `anchor`. It continues one that has just ended."""
        last = self.steps[-1] if self.steps else None
        if not isinstance(last, Pipeline) or last.anchor != anchor:
            self.steps.append(last := Pipeline(anchor))
        return last

    def passes(self) -> Iterator[ModulePass]:
        """The passes in order, nested ones included."""
        return (step for step in self.walk() if isinstance(step, ModulePass))

    def walk(self) -> Iterator[Step]:
        """The steps in order, each followed by those inside it."""
        for step in self.steps:
            yield step
            if not isinstance(step, ModulePass):
                yield from Pipeline(steps=step.steps).walk()

    def __str__(self) -> str:
        return f"{self.anchor}({format_steps(self.steps)})"


@dataclass(frozen=True)
class Repetition:
    """The options of `fixpoint`."""

    name: ClassVar[str] = "fixpoint"

    strategy: Literal["saturate", "restart"] = "saturate"
    """After a step has changed something: finish the round, or go back to the first step."""
    max_iterations: int = 100
    """The rounds after which a program that still changes is an error."""

    def __post_init__(self) -> None:
        if self.max_iterations < 1:
            raise ValueError("max-iterations must be at least 1")


@dataclass
class Fixpoint:
    """Steps that repeat, on the op of the pipeline around them, until they change nothing."""

    steps: list[Step]
    repetition: Repetition = field(default_factory=Repetition)

    def __str__(self) -> str:
        return f"{Repetition.name}{format_options(self.repetition)}({format_steps(self.steps)})"


@dataclass
class Scoped:
    """Steps that run, on the op of the pipeline around them, under a scope's instrumentation."""

    steps: list[Step]
    scope: Scope

    def __str__(self) -> str:
        return f"{self.scope.name}{format_options(self.scope)}({format_steps(self.steps)})"


running_scopes: ContextVar[tuple[tuple[Scope, Operation], ...]] = ContextVar("scopes", default=())
"""The scopes around the running pass, outermost first, each with the op that it runs on."""

Step = ModulePass | Pipeline | Fixpoint | Scoped


def format_step(step: Step) -> str:
    return name_of(step) + format_options(step) if isinstance(step, ModulePass) else str(step)


def format_steps(steps: list[Step]) -> str:
    return ",".join(map(format_step, steps))
