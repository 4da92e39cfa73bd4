"""What LiteRT ran before a rewrite, it runs after it, in whichever pass.

Our own patterns are held to that. A user's may be meant for another runtime, and gets a warning.
`tfl` is imported only once a program has shown one of its ops.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from xdsl.ir import Operation
from xdsl.pattern_rewriter import PatternRewriter

from edgeir.dialects.core.diagnostics import warn
from edgeir.dialects.core.interfaces import why_not_conforming
from edgeir.passes.manager.instrumentation import ProposedRewrite
from edgeir.passes.rewrite.analyses import forget_analysis
from edgeir.passes.rewrite.decompositions import symbol_tables
from edgeir.passes.rewrite.matching import HeldBack


def _is_builtin_operator(op: Operation) -> bool:
    """A custom op's kernel comes from the application."""
    return op.name.startswith("tfl.") and op.name != "tfl.custom"


def why_not_runnable(op: Operation) -> str | None:
    if not _is_builtin_operator(op):
        return None
    from edgeir.dialects.tfl.targets import LITERT

    return LITERT.why_not(op)


def require_runnable(rewrite: ProposedRewrite) -> None:
    """Decline a rewrite that builds what LiteRT refuses, in place of ops that it runs."""
    for op in filter(_is_builtin_operator, rewrite.new_ops):
        from edgeir.dialects.tfl.targets.litert import LITERT, why_not_portable

        if (reason := LITERT.why_not(op)) and not any(map(why_not_runnable, _gone(rewrite))):
            raise HeldBack(reason)
        if reason := why_not_portable(op):
            rebuilt = (old for old in _gone(rewrite) if old.name == op.name)
            if not any(map(why_not_portable, rebuilt)):
                raise HeldBack(reason)


def _gone(rewrite: ProposedRewrite) -> Sequence[Operation]:
    with rewrite.preview() as gone:
        return gone


def keep_version(new: Operation, old: Operation) -> None:
    """Let a rebuilt op load on the runtimes that loaded the old one, if it can."""
    if _is_builtin_operator(old):
        from edgeir.dialects.tfl.versions import inherit_version

        inherit_version(new, old)


def _complaint(op: Operation) -> str | None:
    """What LiteRT, or the specification of the op's dialect, has against it."""
    if reason := why_not_runnable(op):
        return f"LiteRT cannot run: {reason}"
    if reason := why_not_conforming(op):
        return f"does not conform: '{op.name}' {reason}"
    return None


class UserOps:
    """The ops that users' patterns build in one run of a driver.

    They are judged at its end, as another pattern may still replace them.
    """

    def __init__(self) -> None:
        self._builders: dict[Operation, str] = {}
        self.is_recording = False

    @contextmanager
    def recording(self, pattern: str, rewriter: PatternRewriter) -> Iterator[None]:
        """Record the ops that one try of a user's pattern builds."""
        built: list[Operation] = []
        erased: list[Operation] = []
        rewriter.operation_insertion_handler.append(built.append)
        rewriter.operation_removal_handler.append(erased.append)
        self.is_recording = True
        try:
            yield
        finally:
            self.is_recording = False
            rewriter.operation_insertion_handler.remove(built.append)
            rewriter.operation_removal_handler.remove(erased.append)
        if built or erased:
            forget_analysis(symbol_tables)
        # An op that LiteRT refused in the input is no fault of the pattern that rebuilds it.
        excused = {op.name for op in erased if op not in self._builders and _complaint(op)}
        new_ops = (op for outer in built for op in outer.walk())
        self._builders |= {op: pattern for op in new_ops if op.name not in excused}

    def warn_of_unrunnable(self, root: Operation) -> None:
        said = set()
        for op, pattern in self._builders.items():
            if (
                root.is_ancestor(op)
                and (reason := _complaint(op))
                and (pattern, reason) not in said
            ):
                said.add((pattern, reason))
                warn(f"pattern '{pattern}' builds an op that {reason}", op)
