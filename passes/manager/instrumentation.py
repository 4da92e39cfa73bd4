"""Hooks that watch passes, analyses and patterns as they run."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from xdsl.ir import Operation, SSAValue
from xdsl.passes import ModulePass

from edgeir.dialects.core.source import Position

if TYPE_CHECKING:
    from xdsl.dialects.func import FuncOp
    from xdsl.pattern_rewriter import RewritePattern

    from edgeir.dialects.core.tolerance import Tolerance
    from edgeir.passes.manager.pipeline import Pipeline
    from edgeir.passes.numerics.correspondence import Correspondence

RemarkKind = Literal["passed", "missed", "failed", "analysis"]


@dataclass(frozen=True)
class Attempt:
    """One try of a pattern on an op."""

    pattern: str
    op_name: str
    position: Position | None
    applied: bool
    seconds: float
    reason: str = ""
    """Why it declined."""
    declined_at: Position | None = None
    """The line of the pattern that declined."""


@dataclass(frozen=True)
class ProposedRewrite:
    """All that one match of a pattern is about to change."""

    pattern: str
    old_ops: Sequence[Operation]
    """The ops that will be erased. Those that this leaves dead may be missing."""
    new_ops: Sequence[Operation]
    """The ops that will be inserted. They have their final types, and are no users yet."""
    values: Mapping[SSAValue, SSAValue]
    """What replaces each result. In a group, that value may be replaced in turn."""
    steps: float
    """The steps by which the pattern says that quantised results may move."""
    preview: Callable[[], AbstractContextManager[Sequence[Operation]]]
    """Applies the rewrite, unobserved, for one `with` block. It gives all the ops that are gone."""


class Instrumentation:
    """Override the hooks that you need. `after` hooks run in the reverse order of `before` ones."""

    def before_pipeline(self, pipeline: Pipeline, op: Operation) -> None:
        """A pipeline starts on the op that it is anchored on."""

    def after_pipeline(self, pipeline: Pipeline, op: Operation) -> None:
        """Called when a pipeline has ended, whether or not it failed."""

    def after_pipeline_succeeded(self) -> None:
        """The outermost pipeline has ended well. An error that is raised here still fails it."""

    def after_pipeline_failed(self) -> None:
        """The outermost pipeline has ended in an error."""

    def before_pass(self, step: ModulePass, op: Operation) -> None:
        """A pass is about to run on an op."""

    def after_pass(self, step: ModulePass, op: Operation) -> None:
        """The pass has run, and the op verifies."""

    def after_pass_failed(self, step: ModulePass, op: Operation) -> None:
        """The pass or the verifier has failed. The op may be invalid."""

    def before_analysis(self, name: str, op: Operation) -> None:
        """An analysis was not cached, and is about to be computed."""

    def after_analysis(self, name: str, op: Operation) -> None:
        """The analysis has been computed."""

    def before_patterns(self, patterns: Sequence[RewritePattern]) -> None:
        """A driver is about to apply these patterns."""

    def before_attempt(self, pattern: str, op: Operation) -> None:
        """A pattern is about to be tried on an op."""

    def allows_rewrite(self) -> bool:
        """Whether the greedy driver may apply one more pattern."""
        return True

    def check_rewrite(self, rewrite: ProposedRewrite) -> None:
        """The program is still unchanged, and `decline` or `require` here keeps it so."""

    def before_replacement(
        self, pattern: str, op: Operation, values: Sequence[SSAValue | None]
    ) -> None:
        """A pattern's new ops are in the program, and these values are about to replace the op."""

    def after_attempt(self, attempt: Attempt) -> None:
        """A pattern has been tried."""

    def count(self, statistic: str, amount: int) -> None:
        """The running pass adds to one of its statistics."""

    def remark(self, kind: RemarkKind, message: str, position: Position | None) -> None:
        """The running pass has something to say about an op."""

    def expect(self, function: FuncOp, correspondence: Correspondence | None) -> None:
        """The running pass changes a function's interface, or removes the function."""

    def tolerate(self, tolerance: Tolerance) -> None:
        """The running pass means to change results by up to this much."""


def overriding(hook: str, instrumentations: Sequence[Instrumentation]) -> list[Instrumentation]:
    """The instrumentations that override a hook. Some hooks fire too often to call on all."""
    default = getattr(Instrumentation, hook)
    return [each for each in instrumentations if getattr(type(each), hook) is not default]
