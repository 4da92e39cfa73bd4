"""What the check of one pattern has found, and how that reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import indent
from typing import Any, Literal

from edgeir.dialects.core.elements import Array
from edgeir.passes.checker.contrast import brief

Verdict = Literal["held", "wrong", "never-fired"]


@dataclass(frozen=True)
class Counterexample:
    fault: str
    program: str
    """The MLIR text of the smallest program found on which the pattern is wrong."""
    inputs: Sequence[Array]
    rewritten: str | None = None
    """The program after the pattern; None if the pattern failed."""
    expected: Any = None
    actual: Any = None
    contrast: Sequence[str] = ()
    """What sets it apart from the nearest program on which the pattern was right."""

    def __str__(self) -> str:
        lines = [self.fault]
        if self.contrast:
            lines.append(f"it goes wrong where {', and '.join(self.contrast)}")
        lines += ["program:", indent(self.program.rstrip(), "  ")]
        if self.rewritten is not None:
            lines += ["rewritten:", indent(self.rewritten.rstrip(), "  ")]
            lines += [f"input #{index}: {brief(array)}" for index, array in enumerate(self.inputs)]
        if self.expected is not None:
            lines += [f"expected: {brief(self.expected)}", f"got:      {brief(self.actual)}"]
        return "\n".join(lines)


@dataclass(frozen=True)
class Case:
    """A small program for a test."""

    program: str
    declined: str | None = None
    """The reason of the guard that declines it; None if the pattern fires."""


@dataclass(frozen=True)
class PatternResult:
    name: str
    verdict: Verdict
    fired: int
    """On how many programs the pattern's rewrite was judged."""
    tried: int
    """How many valid programs the pattern was offered."""
    counterexample: Counterexample | None = None
    obstacle: str | None = None
    """Why the pattern never fired."""
    remarks: Sequence[str] = ()
    cases: Sequence[Case] = ()

    def __str__(self) -> str:
        head = f"{self.name}: {self.verdict}"
        if self.verdict == "held":
            head += f", fired on {self.fired} of {self.tried} programs"
        details = [str(each) for each in (self.counterexample, self.obstacle) if each]
        details += [f"remark: {remark}" for remark in self.remarks]
        return "\n".join([head, *(indent(detail, "  ") for detail in details)])
