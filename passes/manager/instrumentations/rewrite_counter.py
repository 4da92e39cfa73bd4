"""A debug counter, for bisecting: only the first rewrites are applied."""

from dataclasses import dataclass, field

from edgeir.passes.manager.instrumentation import Attempt, Instrumentation


@dataclass
class RewriteCounter(Instrumentation):
    """Counts rewrites across all passes. A conversion counts, but cannot stop halfway."""

    limit: int | None = None
    applied: int = field(default=0, init=False)
    last: Attempt | None = field(default=None, init=False)

    def allows_rewrite(self) -> bool:
        return self.limit is None or self.applied < self.limit

    def after_attempt(self, attempt: Attempt) -> None:
        if attempt.applied:
            self.applied += 1
            self.last = attempt
