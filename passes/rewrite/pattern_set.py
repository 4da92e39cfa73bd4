"""Trying patterns on an op: only those for its class, by benefit, and under watch."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from time import perf_counter
from typing import Any

from xdsl.ir import Operation
from xdsl.pattern_rewriter import PatternRewriter, RewritePattern

from edgeir.dialects.core.diagnostics import is_plugin, op_name, op_position, raised_at
from edgeir.dialects.core.journal import forget
from edgeir.dialects.core.xdsl_compat import matched_op_types, operands_of
from edgeir.passes.manager.instrumentation import Attempt, Instrumentation, overriding
from edgeir.passes.rewrite.matching import Declined, HeldBack
from edgeir.passes.rewrite.pattern import Pattern, pattern_error
from edgeir.passes.rewrite.rewriter import DriverRewriter
from edgeir.passes.rewrite.runnable import UserOps

_UNCHANGED = Declined("the pattern changed nothing")
_owner = attrgetter("owner")
_MOST_OPERANDS = 8
"""A wider op is visited again for each operand that changes, so reading them all is quadratic."""


@dataclass(frozen=True)
class Rooted(RewritePattern):
    """A plain xDSL pattern that is to be tried on one class of op only."""

    pattern: RewritePattern
    root: type[Operation]

    def match_and_rewrite(self, op: Operation, rewriter: PatternRewriter, /) -> None:
        if isinstance(op, self.root):
            self.pattern.match_and_rewrite(op, rewriter)


def roots_of(pattern: RewritePattern) -> Any:
    """The op classes that a pattern can match, in a form that `issubclass` takes."""
    if isinstance(pattern, Pattern):
        return pattern.roots
    if isinstance(pattern, Rooted):
        return pattern.root
    return matched_op_types(pattern)


def pattern_name(pattern: RewritePattern) -> str:
    if isinstance(pattern, Rooted):
        return pattern_name(pattern.pattern)
    return pattern.name if isinstance(pattern, Pattern) else type(pattern).__name__


def is_users(pattern: RewritePattern) -> bool:
    if isinstance(pattern, Rooted):
        return is_users(pattern.pattern)
    return pattern.is_plugin if isinstance(pattern, Pattern) else is_plugin(type(pattern))


class _ByClass(dict[type[Operation], list[RewritePattern]]):
    def __init__(self, patterns: Sequence[RewritePattern]) -> None:
        self._patterns = [(pattern, roots_of(pattern)) for pattern in patterns]

    def __missing__(self, kind: type[Operation]) -> list[RewritePattern]:
        self[kind] = [pattern for pattern, roots in self._patterns if issubclass(kind, roots)]
        return self[kind]


class _ByProducers(dict[tuple[type, ...], list[RewritePattern]]):
    """The key is an op's class, followed by those of the owners of its operands."""

    def __init__(self, by_class: _ByClass) -> None:
        self._by_class = by_class

    def __missing__(self, key: tuple[type, ...]) -> list[RewritePattern]:
        kind, producers = key[0], frozenset(key[1:])
        self[key] = [
            pattern
            for pattern in self._by_class[kind]
            if not isinstance(pattern, Pattern) or pattern.may_fit(kind, producers)
        ]
        return self[key]


class PatternSet:
    """Our patterns and plain xDSL ones."""

    def __init__(
        self, patterns: Iterable[RewritePattern], instrumentations: Sequence[Instrumentation]
    ) -> None:
        ordered = sorted(patterns, key=lambda pattern: -getattr(pattern, "benefit", 1))
        self.by_class = _ByClass(ordered)
        self.checks = [each.check_rewrite for each in overriding("check_rewrite", instrumentations)]
        self._watchers = overriding("after_attempt", instrumentations)
        self._checkers = overriding("before_replacement", instrumentations)
        self._users = {id(pattern) for pattern in ordered if is_users(pattern)}
        self._starters = overriding("before_attempt", instrumentations)
        ours = (each for each in ordered if isinstance(each, Pattern) and each.is_repeatable)
        self.repeatable = set() if self._starters or self._watchers else set(map(id, ours))
        """The patterns that need no second try on the same ops. A watcher sees every try."""
        self._trusted = set() if self._checkers else self.repeatable
        self._index = None if self._starters or self._watchers else _ByProducers(self.by_class)
        self.user_ops = UserOps()
        for each in instrumentations:
            each.before_patterns(ordered)

    def candidates(self, op: Operation) -> list[RewritePattern]:
        return self.by_class[type(op)]

    def worth_trying(self, op: Operation) -> list[RewritePattern]:
        """The candidates, less those that are sure to decline. A watcher gets them all."""
        if self._index is None or len(operands := operands_of(op)) > _MOST_OPERANDS:
            return self.by_class[type(op)]
        return self._index[type(op), *map(type, map(_owner, operands))]

    def attempt(
        self, pattern: RewritePattern, op: Operation, rewriter: DriverRewriter
    ) -> Declined | None:
        """Apply a pattern, or say why it declined."""
        if id(pattern) in self._trusted:
            return pattern.attempt(op, rewriter, True)  # type: ignore[attr-defined, no-any-return]
        if id(pattern) in self._users:
            forget()
            with self.user_ops.recording(pattern_name(pattern), rewriter):
                return self._watched_attempt(pattern, op, rewriter)
        return self._watched_attempt(pattern, op, rewriter)

    def _watched_attempt(
        self, pattern: RewritePattern, op: Operation, rewriter: DriverRewriter
    ) -> Declined | None:
        for starter in self._starters:
            starter.before_attempt(pattern_name(pattern), op)
        if not self._watchers and not self._checkers:
            return _attempt(pattern, op, rewriter)
        subject = pattern_name(pattern), op_name(op), op_position(op)
        handlers = rewriter.operation_replacement_handler
        outer = len(handlers)
        handlers += [partial(each.before_replacement, subject[0]) for each in self._checkers]
        start = perf_counter()
        try:
            declined = _attempt(pattern, op, rewriter)
        finally:
            del handlers[outer:]
        if not self._watchers:
            return declined
        seconds = perf_counter() - start
        if declined is None:
            attempt = Attempt(*subject, True, seconds)
        else:
            line = None if isinstance(declined, HeldBack) else raised_at(declined)
            attempt = Attempt(*subject, False, seconds, str(declined), line)
        for watcher in self._watchers:
            watcher.after_attempt(attempt)
        return declined


def _attempt(pattern: RewritePattern, op: Operation, rewriter: DriverRewriter) -> Declined | None:
    if isinstance(pattern, Pattern):
        return pattern.attempt(op, rewriter)
    forget()
    rewriter.start_plain_pattern(op)
    declined = _UNCHANGED
    try:
        pattern.match_and_rewrite(op, rewriter)
    except Declined as reason:
        declined = reason
    except (Exception, SystemExit) as fault:
        raise pattern_error(pattern_name(pattern), op, fault) from fault
    return None if rewriter.finish_plain_pattern(op) else declined
