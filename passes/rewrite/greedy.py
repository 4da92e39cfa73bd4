"""The greedy driver: apply patterns, and erase dead ops, until nothing changes."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from itertools import count

from xdsl.ir import Operation, OpResult, SSAValue
from xdsl.pattern_rewriter import RewritePattern

from edgeir.dialects.core.diagnostics import DiagnosticError, error
from edgeir.dialects.core.journal import Journal, journaling
from edgeir.dialects.core.xdsl_compat import ops_inside
from edgeir.passes.manager.instrumentation import Instrumentation, ProposedRewrite, overriding
from edgeir.passes.manager.metadata import tracking_driver
from edgeir.passes.rewrite.analyses import AnalysisCache
from edgeir.passes.rewrite.effects import is_dead
from edgeir.passes.rewrite.pattern_set import PatternSet, pattern_name
from edgeir.passes.rewrite.rewriter import DriverRewriter
from edgeir.passes.rewrite.runnable import require_runnable
from edgeir.passes.rewrite.sinking import require_no_sinking

# Patterns that need more rewrites than this are taken to undo or feed each other without end.
_REWRITES_PER_OP = 20
_REWRITES_AT_LEAST = 1000
_RECENT_REWRITES = 100


def apply_patterns(
    root: Operation,
    patterns: Iterable[RewritePattern],
    *,
    max_iterations: int | None = None,
    max_rewrites: int | None = None,
    top_down: bool = True,
    instrumentations: Sequence[Instrumentation] = (),
) -> bool:
    """Rewrite the ops inside `root`, and tell whether they converged.

    An iteration visits every op, and again those next to each change. Without
    a limit of the caller's, patterns that never converge are an error that names them.
    """
    with journaling() as journal:
        if not (ops := journal.survey(root)):
            return True
        driver = _Driver(
            root, ops, PatternSet(patterns, instrumentations), instrumentations, journal
        )
        iterations = count() if max_iterations is None else range(max_iterations)
        with tracking_driver(root), AnalysisCache():
            converged = not all(driver.iterate(max_rewrites, top_down) for _ in iterations)
    driver.patterns.user_ops.warn_of_unrunnable(root)
    return converged


def _has_dead_ops(root: Operation) -> bool:
    return any(map(is_dead, ops_inside(root)))


class _Driver:
    def __init__(
        self,
        root: Operation,
        ops: list[Operation],
        patterns: PatternSet,
        instrumentations: Sequence[Instrumentation],
        journal: Journal,
    ) -> None:
        self.root = root
        self.ops: list[Operation] | None = ops
        """Those inside the root, until an iteration has visited them."""
        self.journal = journal
        self.patterns = patterns
        self.brakes = overriding("allows_rewrite", instrumentations)
        self.worklist: dict[int, Operation] = {}
        """A stack without repeats, by `id`: xDSL hashes ops in Python. Erased ops stay in it."""
        self.rewrites = 0
        self.budget = _REWRITES_AT_LEAST + _REWRITES_PER_OP * len(ops)
        self.recent = deque[RewritePattern](maxlen=_RECENT_REWRITES)
        self.rewriter = DriverRewriter(ops[0])
        self.rewriter.checks = [self.check_own_rewrite, *patterns.checks]
        self.rewriter.operation_insertion_handler.append(self.on_insertion)
        self.rewriter.operation_modification_handler.append(self.on_modification)
        self.rewriter.operation_removal_handler.append(self.on_removal)

    def iterate(self, max_rewrites: int | None, top_down: bool) -> bool:
        """Whether another iteration may find more: a pattern can look further than a neighbour."""
        ops, self.ops = self.ops or self.journal.survey(self.root), None
        ops = ops[::-1] if top_down else ops
        self.worklist = worklist = dict(zip(map(id, ops), ops, strict=True))
        journal, by_class = self.journal, self.patterns.by_class
        # Most iterations start on a program that an earlier one has left without dead ops.
        all_alive_at = None if journal.ask_of_all((_has_dead_ops,), self.root) else journal.clock
        changed = False
        while worklist:
            _, op = worklist.popitem()
            if journal.clock != all_alive_at:
                if op.parent is None:
                    continue
                if is_dead(op):
                    self.rewriter.erase(op)
                    changed = True
                    continue
            candidates = by_class[type(op)] and self.patterns.worth_trying(op)
            if candidates and self.rewrites != max_rewrites:
                changed |= self.rewrite(op, candidates)
        return changed

    def rewrite(self, op: Operation, candidates: Sequence[RewritePattern]) -> bool:
        if self.brakes and not all(each.allows_rewrite() for each in self.brakes):
            return False
        repeatable, ask, applies = self.patterns.repeatable, self.journal.ask, self.applies
        for pattern in candidates:
            if ask(applies, pattern, op) if id(pattern) in repeatable else applies(pattern, op):
                self.rewrites += 1
                self.recent.append(pattern)
                if self.rewrites > self.budget:
                    raise self.loop_error(op)
                return True
        return False

    def applies(self, pattern: RewritePattern, op: Operation) -> bool:
        if (declined := self.patterns.attempt(pattern, op, self.rewriter)) is None:
            return True
        declined.__traceback__ = None  # Its frames would wait for the collector.
        return False

    def check_own_rewrite(self, rewrite: ProposedRewrite) -> None:
        if not self.patterns.user_ops.is_recording:
            require_no_sinking(rewrite)
            require_runnable(rewrite)

    def loop_error(self, op: Operation) -> DiagnosticError:
        names = ", ".join(f"'{name}'" for name in Counter(map(pattern_name, self.recent)))
        message = f"patterns do not converge after {self.budget} rewrites; still firing: {names}"
        return error(message, op)

    def on_insertion(self, op: Operation) -> None:
        for inner in op.walk() if op.regions else (op,):
            self.worklist[id(inner)] = inner

    def on_modification(self, op: Operation) -> None:
        if op is not self.root:
            self.worklist[id(op)] = op

    def on_removal(self, op: Operation) -> None:
        for inner in op.walk() if op.regions else (op,):
            for operand in inner.operands:
                self.revisit_definition(operand)

    def revisit_definition(self, value: SSAValue) -> None:
        """A value that loses a use may be dead now."""
        if isinstance(value, OpResult) and value.op.parent is not None:
            self.worklist[id(value.op)] = value.op
