"""--verify-diagnostics: matching diagnostics against `expected-error` comments, as MLIR does."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from edgeir.dialects.core.diagnostics import Diagnostic, error
from edgeir.dialects.core.source import LINE_END, Source, TextPosition

_COMMENT = re.compile(
    r"expected-(?P<severity>error|warning|remark|note)(?P<is_regex>-re)? *"
    r"(?:@(?P<where>[+-]\d+|above|below|unknown))? *\{\{(?P<text>.*)\}\}\s*$"
)


@dataclass(frozen=True)
class _Expectation:
    severity: str
    line: int | None
    text: str
    regex: re.Pattern[str]
    written_at: TextPosition

    def matches(self, diagnostic: Diagnostic) -> bool:
        return (
            diagnostic.severity == self.severity
            and _line_of(diagnostic, self.written_at.source) == self.line
            and self.regex.search(diagnostic.message) is not None
        )


def _line_of(diagnostic: Diagnostic, source: Source) -> int | None:
    position = diagnostic.position
    return (
        position.line if isinstance(position, TextPosition) and position.source is source else None
    )


def _expectations(source: Source) -> Iterator[_Expectation]:
    comments = [_COMMENT.search(line) for line in LINE_END.split(source.text)]
    for index, comment in enumerate(comments):
        if comment is None:
            continue
        written_at = TextPosition(source, source.line_starts[index] + comment.start())
        where, target = comment["where"] or "+0", index
        if where in ("above", "below"):
            while 0 <= target < len(comments) and comments[target]:
                target += 1 if where == "below" else -1
        elif where != "unknown":
            target += int(where)
        line = None if where == "unknown" else source.first_line + target
        regex = _compile(comment["text"], bool(comment["is_regex"]), written_at)
        yield _Expectation(comment["severity"], line, comment["text"], regex, written_at)


def _compile(text: str, is_regex: bool, position: TextPosition) -> re.Pattern[str]:
    """In the `-re` form, what stands in further double braces is a regular expression."""
    parts = re.split(r"\{\{(.*?)\}\}", text) if is_regex else [text]
    try:
        return re.compile(
            "".join(f"(?:{p})" if i % 2 else re.escape(p) for i, p in enumerate(parts))
        )
    except re.error as fault:
        raise error(f"invalid regular expression: {fault}", position) from None


def mismatches(
    source: Source, produced: Sequence[Diagnostic], *, only_expected: bool = False
) -> list[Diagnostic]:
    """An error for each expected diagnostic that is missing, and by default each other one."""
    expected = list(_expectations(source))
    met: set[_Expectation] = set()
    faults: list[Diagnostic] = []
    for main in produced:
        for diagnostic in (main, *main.notes):
            matching = [e for e in expected if e.matches(diagnostic)]
            met.update(matching)
            # A note that points outside the file has no line for a comment.
            needs_comment = diagnostic is main or _line_of(diagnostic, source) is not None
            if needs_comment and not matching and not only_expected:
                message = f"unexpected {diagnostic.severity}: {diagnostic.message}"
                faults.append(Diagnostic(message, diagnostic.position))
    return faults + [
        Diagnostic(f'expected {e.severity} "{e.text}" was not produced', e.written_at)
        for e in expected
        if e not in met
    ]
