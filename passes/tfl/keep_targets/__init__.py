"""`tfl-keep-targets(...)`: what ran a model before some passes still runs it after them.

`guard.py` judges each rewrite, and `schedule.py` tells whether one would add a partition.
`stated_shapes.py` keeps the sizes dynamic that only look static.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from xdsl.ir import Operation

from edgeir.dialects.core.diagnostics import Diagnostic, op_position, report, warn
from edgeir.dialects.core.xdsl_compat import ops_inside
from edgeir.dialects.tfl.targets import BUILT_IN, LITERT, MICRO, XNNPACK, Target, find_target
from edgeir.dialects.tfl.targets.operators import is_foreign
from edgeir.passes import Instrumentation
from edgeir.passes.manager.registry import Scope
from edgeir.passes.tfl.keep_targets.guard import NO_NEW_OPS, Guard, Missed, kind_of
from edgeir.passes.tfl.keep_targets.stated_shapes import opened_shapes


@dataclass(frozen=True)
class KeepTargets(Scope):
    """Holds back each rewrite of the passes inside it that would cost the model a runtime."""

    name = "tfl-keep-targets"

    target: tuple[str, ...] = ()
    new_ops: bool = True

    @contextmanager
    def around(self, op: Operation) -> Iterator[Instrumentation]:
        named = [find_target(name) for name in self.target]
        ops = [op, *ops_inside(op)]
        is_tflite = not any(map(is_foreign, ops))
        fitting = [each for each in named or BUILT_IN.values() if is_tflite and _fits(each, ops)]
        # A delegate that takes all of a model, and goes on doing so, needs no more partitions.
        split = [each for each in named or [XNNPACK] if each.is_delegate and each not in fitting]
        partitions = {each: len(each.partitions(op)) for each in split}
        kinds = set(map(kind_of, ops))
        fitted_micro = MICRO in fitting or (is_tflite and _fits(MICRO, ops))

        with opened_shapes(op) as stated:
            guard = Guard(named or fitting, split, None if self.new_ops else kinds, stated)
            yield guard

        _report_missed(guard.missed())
        ops = [op, *ops_inside(op)]
        # The guard sees neither a plain xDSL pattern nor a repair.
        for target in fitting:
            if unfit := next(filter(target.objections, ops), None):
                warn(f"the model no longer fits {target.name}: {target.why_not(unfit)}", unfit)
        for target, before in partitions.items():
            if (after := len(target.partitions(op))) > before:
                warn(f"the partitions of {target.name} went from {before} to {after}", op)
        new = {kind: each for each in ops if (kind := kind_of(each)) and kind not in kinds}
        if new and (not self.new_ops or (fitted_micro and _fits(MICRO, ops))):
            advice = f"; {NO_NEW_OPS} keeps to the operators that it had" * self.new_ops
            needs = f"the model now needs {', '.join(sorted(new))}"
            warn(f"{needs}, which Micro's firmware must register{advice}", next(iter(new.values())))


def _fits(target: Target, ops: Sequence[Operation]) -> bool:
    return not any(map(target.objections, ops))


def _report_missed(missed: Sequence[Missed]) -> None:
    if not missed:
        return
    counts = Counter((each.pattern, " and ".join(each.objectors)) for each in missed)
    summary = ", ".join(
        f"{count} of '{pattern}' for {objectors}" for (pattern, objectors), count in counts.items()
    )
    objectors = {name for each in missed for name in each.objectors}
    options = ["target=litert"] * bool(objectors - {NO_NEW_OPS})
    options += ["new-ops=true"] * (NO_NEW_OPS in objectors)
    # Only a user's pattern gets as far as to be held back for LiteRT itself.
    remedy = (
        f"leaving out {KeepTargets.name}" if LITERT.name in objectors else " with ".join(options)
    )
    message = f"rewrites held back: {summary}; {remedy} allows them, and --explain=PATTERN says why"
    report(Diagnostic(message, op_position(missed[0].op), "remark"))
