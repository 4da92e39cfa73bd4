"""What a pass is, and what it is given while it runs."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation
from xdsl.passes import ModulePass

from edgeir.dialects.core.diagnostics import op_position
from edgeir.passes.manager.instrumentation import Instrumentation, RemarkKind

if TYPE_CHECKING:
    from xdsl.dialects.func import FuncOp

    from edgeir.dialects.core.tolerance import Tolerance
    from edgeir.passes.numerics.correspondence import Correspondence

T = TypeVar("T")
Analysis = Callable[[Any], Any]
"""A class or function that takes an op, and changes nothing."""


@dataclass
class PassContext:
    """What passes share during one run of a pipeline."""

    context: Context
    instrumentations: Sequence[Instrumentation] = ()
    _analyses: dict[Operation, dict[Analysis, Any]] = field(default_factory=dict, init=False)

    def analysis(self, analysis: Callable[[Any], T], op: Operation) -> T:
        """`analysis(op)`, computed once until a pass runs that does not preserve it."""
        cached = self._analyses.setdefault(op, {})
        if analysis not in cached:
            for instrumentation in self.instrumentations:
                instrumentation.before_analysis(analysis.__name__, op)
            try:
                cached[analysis] = analysis(op)
            finally:
                for instrumentation in reversed(self.instrumentations):
                    instrumentation.after_analysis(analysis.__name__, op)
        result: T = cached[analysis]
        return result

    def invalidate(self, changed: Operation, preserved: Sequence[Analysis] = ()) -> None:
        """Drop the analyses of an op, of those inside it and of those around it."""
        if not self._analyses:
            return
        if changed.parent is None:  # This is also when those of erased ops go.
            self._analyses = {op: x for op, x in self._analyses.items() if changed.is_ancestor(op)}
            stale = list(self._analyses)
        else:
            stale = list(changed.walk())
            while (parent := changed.parent_op()) is not None:
                stale.append(changed := parent)
        for op in stale:
            cached = self._analyses.pop(op, {})
            if kept := {key: cached[key] for key in preserved if key in cached}:
                self._analyses[op] = kept

    def count(self, statistic: str, amount: int = 1) -> None:
        """Add to a figure that --mlir-pass-statistics shows for the running pass."""
        for instrumentation in self.instrumentations:
            instrumentation.count(statistic, amount)

    def remark(self, kind: RemarkKind, message: str, op: Operation) -> None:
        """Say something that --remarks-filter shows."""
        for instrumentation in self.instrumentations:
            instrumentation.remark(kind, message, op_position(op))

    def expect(self, function: FuncOp, correspondence: Correspondence | None) -> None:
        """Tell --verify-numerics how a function will correspond to what it was before the pass.

        None stands for a public function that the pass means to remove.
        """
        for instrumentation in self.instrumentations:
            instrumentation.expect(function, correspondence)

    def tolerate(self, tolerance: Tolerance) -> None:
        """Tell --verify-numerics, before rewriting, how far the running pass may move results."""
        for instrumentation in self.instrumentations:
            instrumentation.tolerate(tolerance)


@dataclass(frozen=True)
class Pass(ModulePass, ABC):
    """An xDSL pass that declares the op it runs on. Its dataclass fields are its options."""

    anchor: ClassVar[str | None] = None
    """The name of the op that it runs on; None for any op that is isolated from above."""
    preserves: ClassVar[tuple[Analysis, ...]] = ()
    """The analyses that stay true through it."""
    read_only: ClassVar[bool] = False
    """Whether it never changes the program, and so preserves every analysis."""

    @abstractmethod
    def run(self, op: Any, shared: PassContext) -> None:
        """Change the op and what is inside it, and nothing else."""

    def apply(self, ctx: Context, op: ModuleOp) -> None:
        """Run without a pass manager, as xdsl-opt does."""
        runs_on_module = self.anchor in (None, op.name)
        for target in [op] if runs_on_module else children(op, self.anchor):
            self.run(target, PassContext(ctx))


def children(op: Operation, name: str | None) -> Iterator[Operation]:
    """The ops directly inside an op that have this name, or all of them."""
    for region in op.regions:
        for block in region.blocks:
            yield from (child for child in block.ops if name in (None, child.name))


def top_level(op: Operation) -> Operation:
    while (parent := op.parent_op()) is not None:
        op = parent
    return op
