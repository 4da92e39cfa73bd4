"""Passes that apply patterns greedily."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from xdsl.ir import Operation
from xdsl.pattern_rewriter import RewritePattern

from edgeir.dialects.core.diagnostics import did_you_mean, error
from edgeir.passes.manager.base import Pass, PassContext
from edgeir.passes.manager.registry import register_pass
from edgeir.passes.rewrite.greedy import apply_patterns
from edgeir.passes.rewrite.pattern import Pattern
from edgeir.passes.rewrite.pattern_set import pattern_name


@dataclass(frozen=True)
class PatternPass(Pass):
    """Applies its patterns until none fits."""

    patterns: ClassVar[Sequence[RewritePattern]] = ()

    max_iterations: int = -1
    """The most sweeps over the ops; -1 for no limit."""
    max_num_rewrites: int = -1
    """The most rewrites; -1 for no limit."""
    top_down: bool = True
    """Whether a sweep visits definitions before their uses."""
    test_convergence: bool = False
    """Whether it is an error to reach `max-iterations` with work left."""
    disable_patterns: tuple[str, ...] = ()
    """Patterns to leave out, by name."""
    enable_patterns: tuple[str, ...] = ()
    """The only patterns to use, if any are named."""

    def __post_init__(self) -> None:
        for name in self.disable_patterns + self.enable_patterns:
            if name not in (names := [pattern_name(p) for p in self.all_patterns()]):
                hint = did_you_mean(name, names) or f"; it has {', '.join(names)}"
                raise ValueError(f"'{self.name}' has no pattern '{name}'{hint}")

    @classmethod
    def all_patterns(cls) -> Sequence[RewritePattern]:
        return cls.patterns

    def patterns_for(self, op: Operation, shared: PassContext) -> Sequence[RewritePattern]:
        """Override this where the patterns depend on the program."""
        return self.all_patterns()

    def is_enabled(self, pattern: RewritePattern) -> bool:
        name = pattern_name(pattern)
        return name not in self.disable_patterns and name in (self.enable_patterns or (name,))

    @cached_property
    def _bindings(self) -> dict[Pattern, Pattern]:
        return {p: p.bind(self) for p in self.patterns if isinstance(p, Pattern)}

    def __getstate__(self) -> dict[str, object]:
        """A pass can be pickled also once it has run."""
        return {name: value for name, value in vars(self).items() if name != "_bindings"}

    def _bound(self, pattern: RewritePattern) -> RewritePattern:
        """It is the same pattern in each run, so that its declines are remembered."""
        if not isinstance(pattern, Pattern):
            return pattern
        return self._bindings.get(pattern) or pattern.bind(self)

    def run(self, op: Operation, shared: PassContext) -> None:
        patterns = filter(self.is_enabled, self.patterns_for(op, shared))
        converged = apply_patterns(
            op,
            map(self._bound, patterns),
            max_iterations=None if self.max_iterations < 0 else self.max_iterations,
            max_rewrites=None if self.max_num_rewrites < 0 else self.max_num_rewrites,
            top_down=self.top_down,
            instrumentations=shared.instrumentations,
        )
        if self.test_convergence and not converged:
            raise error(f"'{self.name}' did not converge in {self.max_iterations} iterations", op)


def pattern_pass(
    name: str, *patterns: RewritePattern, description: str | None = None, anchor: str | None = None
) -> type[PatternPass]:
    """Define and register a pass that applies these patterns."""
    if not isinstance(name, str):
        raise TypeError("the name of the pass comes first, and then its patterns")
    for pattern in patterns:
        if not isinstance(pattern, RewritePattern):
            raise TypeError(f"{pattern!r} is not a pattern; does it lack @pattern?")
    if description is None:
        docs = [p.rewrite.__doc__ for p in patterns if isinstance(p, Pattern)]
        fallback = f"Applies {', '.join(map(pattern_name, patterns))}."
        description = (docs[0] if len(docs) == len(patterns) == 1 else None) or fallback
    members = {"name": name, "patterns": patterns, "anchor": anchor, "__doc__": description}
    return register_pass(type(name.title().replace("-", ""), (PatternPass,), members))
