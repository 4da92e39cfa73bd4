"""Remarks on what passes did and missed, and --explain for the same about one pattern."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from xdsl.ir import Operation
from xdsl.passes import ModulePass

from edgeir.dialects.core.diagnostics import Diagnostic, did_you_mean, note, report
from edgeir.dialects.core.source import Position
from edgeir.passes.manager.instrumentation import Attempt, Instrumentation, RemarkKind
from edgeir.passes.manager.registry import name_of


def _outcome(attempt: Attempt) -> str:
    subject = f"pattern '{attempt.pattern}'"
    if attempt.applied:
        return f"{subject} rewrote '{attempt.op_name}'"
    return f"{subject} declined '{attempt.op_name}': {attempt.reason}"


@dataclass
class _Remarker(Instrumentation):
    """The driver comes back to an op that was declined; the reader need not."""

    _said: set[object] = field(default_factory=set, init=False)

    def say(self, remark: Diagnostic, *, repeat: bool) -> None:
        key = remark.message, remark.position
        if repeat or key not in self._said:
            self._said.add(key)
            report(remark)


@dataclass
class Remarks(_Remarker):
    """Reports the remarks of each kind from the passes whose name its filter matches."""

    filters: Mapping[RemarkKind, re.Pattern[str]]
    _pass_name: str = field(default="", init=False)

    def before_pass(self, step: ModulePass, op: Operation) -> None:
        self._pass_name = name_of(step)

    def remark(self, kind: RemarkKind, message: str, position: Position | None) -> None:
        if kind in self.filters and self.filters[kind].fullmatch(self._pass_name):
            text = f"[{kind.title()}] {self._pass_name} | {message}"
            self.say(Diagnostic(text, position, "remark"), repeat=kind != "missed")

    def after_attempt(self, attempt: Attempt) -> None:
        self.remark("passed" if attempt.applied else "missed", _outcome(attempt), attempt.position)


@dataclass
class Explain(_Remarker):
    """Reports each op that these patterns were tried on, and the line that declined it."""

    patterns: Collection[str]
    _tried: set[str] = field(default_factory=set, init=False)

    def after_attempt(self, attempt: Attempt) -> None:
        self._tried.add(attempt.pattern)
        if attempt.pattern in self.patterns:
            line = (note("declined here", attempt.declined_at),) if attempt.declined_at else ()
            remark = Diagnostic(_outcome(attempt), attempt.position, "remark", line)
            self.say(remark, repeat=attempt.applied)

    def after_pipeline_failed(self) -> None:
        self._tried.update(self.patterns)  # one may have been the cause, or still to come

    def report_untried(self) -> None:
        for name in self.patterns:
            if name not in self._tried:
                message = (
                    f"pattern '{name}' was never tried: no pass in the pipeline has it, or no op "
                    f"is of its root class{did_you_mean(name, self._tried)}"
                )
                report(Diagnostic(message, severity="warning"))
