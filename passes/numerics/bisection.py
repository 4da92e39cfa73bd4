"""Finding the rewrite behind a difference that shows only in a program's outputs."""

import difflib
import re
from bisect import bisect_left
from collections.abc import Callable
from contextlib import suppress

from xdsl.dialects.builtin import ModuleOp

from edgeir.dialects.core.diagnostics import DiagnosticError, collect_diagnostics, op_position
from edgeir.dialects.core.source import Position
from edgeir.dialects.core.text import PrintOptions, to_text
from edgeir.passes.manager.instrumentation import ProposedRewrite
from edgeir.passes.manager.instrumentations.rewrite_counter import RewriteCounter
from edgeir.passes.manager.pass_manager import run_pipeline
from edgeir.passes.manager.pipeline import Pipeline
from edgeir.passes.numerics.baseline import Mismatch
from edgeir.passes.numerics.finding import Finding
from edgeir.passes.rewrite.matching import require

BRIEF = PrintOptions(elide_larger_than=16)
_MAX_LINES = 20


class _HaltingCounter(RewriteCounter):
    """A counter that stops a conversion too, which may then fail or leave an invalid program."""

    def check_rewrite(self, rewrite: ProposedRewrite) -> None:
        require(self.allows_rewrite(), "the bisection stops here")


def bisect_rewrites(
    original: ModuleOp,
    pipeline: Pipeline,
    judge: Callable[[ModuleOp], object],
    *,
    halts_conversions: bool = False,
) -> Finding | None:
    """Run the pipeline on copies, stopping after more and more rewrites, until outputs differ.

    That is when `judge` gives a `Mismatch` for the copy.
    """

    def run(limit: int | None) -> tuple[ModuleOp, RewriteCounter]:
        module = original.clone()
        counter = (_HaltingCounter if halts_conversions else RewriteCounter)(limit)
        # The user has seen the warnings once, and an error is about work that was stopped.
        with collect_diagnostics(), suppress(DiagnosticError):
            run_pipeline(module, pipeline, instrumentations=[counter], verify_each=False)
        return module, counter

    def differs(limit: int) -> bool:
        return isinstance(judge(run(limit)[0]), Mismatch)

    total = run(None)[1].applied
    first_bad = bisect_left(range(total), True, key=differs)
    after, counter = run(first_bad)
    if not isinstance(mismatch := judge(after), Mismatch):
        return None
    before = run(first_bad - 1)[0] if first_bad else original
    culprit = counter.last if first_bad else None
    return Finding(
        culprit.pattern if culprit else None,
        culprit.position if culprit else op_position(original),
        mismatch.description,
        *_changed_lines(before, after),
        program=before,
        inputs=mismatch.inputs,
        function=mismatch.function,
    )


def blame_whole_pass(original: ModuleOp, position: Position | None, mismatch: Mismatch) -> Finding:
    description, inputs = mismatch.description, mismatch.inputs
    return Finding(None, position, description, "", "", original, inputs, mismatch.function)


def _changed_lines(before: ModuleOp, after: ModuleOp) -> tuple[str, str]:
    old, new = (to_text(module, BRIEF).split("\n") for module in (before, after))
    # A rewrite renumbers the values after it, which is no change.
    masked = [[re.sub(r"%\d+", "%", line) for line in lines] for lines in (old, new)]
    edits = [
        e
        for e in difflib.SequenceMatcher(None, masked[0], masked[1]).get_opcodes()
        if e[0] != "equal"
    ]
    removed = [line for _, start, end, _, _ in edits for line in old[start:end]]
    added = [line for _, _, _, start, end in edits for line in new[start:end]]
    if not edits:  # only operands changed
        removed, added = [x for x in old if x not in new], [x for x in new if x not in old]
    return "\n".join(removed[:_MAX_LINES]), "\n".join(added[:_MAX_LINES])
