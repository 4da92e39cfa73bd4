"""Where in a test its CHECK lines go."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from edgeir.dialects.core.source import LINE_END
from edgeir.tools.update_checks.checks import STRING, CheckWriter, function_in

Placed = tuple[int, str]
"""The index of a line of the test, and a directive to write above it."""

_LINE = re.compile(rf"[^\r\n]*(?:{LINE_END.pattern})|[^\r\n]+")
_CODE = re.compile(rf'(?:[^"/]|{STRING}|/(?!/))*+')
_KINDS = r"(?:-(?:LABEL|SAME|NEXT|NOT|DAG|EMPTY|COUNT-\d+))?(?:\{LITERAL\})?"
_LOOKS_AHEAD = re.compile(r"expected-[\w-]+ *@(?:\+|below)")


class LitTest:
    """The text of a test, without the directives of some prefixes."""

    def __init__(self, text: str, prefixes: Iterable[str]) -> None:
        lines = _LINE.findall(text)
        self._newline = first[0] if (first := LINE_END.search(text)) else "\n"
        directive = re.compile(rf"//+\s*(?:{'|'.join(map(re.escape, prefixes))}){_KINDS}:[^\r\n]*")
        self._markers: set[str] = set()
        self._lines: list[str] = []
        for line in lines:
            code = _code(line)
            if not (old := directive.match(line, len(code))):
                self._lines.append(line)
            elif code.strip():
                self._lines.append(code.rstrip() + line[old.end() :])

    def place(self, output: str, markers: tuple[str, str], writer: CheckWriter) -> list[Placed]:
        """The directives for an output, each part of it beside the input that it comes from."""
        printed = output.split("\n")
        self._markers.add(markers[0])
        inputs, outputs = map(_parts, (self._lines, printed), markers)
        if len(inputs) != len(outputs):
            inputs, outputs = [range(len(self._lines))], [range(len(printed))]
        texts = ("\n".join(printed[part.start : part.stop]) for part in outputs)
        return [
            placed
            for part, text in zip(inputs, texts, strict=True)
            if text.strip()
            for placed in self._place_part(part, text, writer)
        ]

    def _place_part(self, part: range, output: str, writer: CheckWriter) -> Iterator[Placed]:
        code = {index: text for index in part if (text := _code(self._lines[index]).strip())}
        functions = {index: name for index, text in code.items() if (name := function_in(text))}
        written = [index + 1 for index in part if self._lines[index].strip()]
        index = min(code, default=max(written, default=part.start))
        sections = writer.sections(output)
        for function, directives in sections:
            # Directives keep the output's order: a new or moved function joins the one before it.
            namesakes = (at for at, name in functions.items() if name == function and at >= index)
            index = next(namesakes, index)
            if function is not None and functions.get(index) == function:
                del functions[index]  # another module may have a function of the same name
            yield from ((index, directive) for directive in directives)
        kept = {function for function, _ in sections}
        yield from (
            (at, writer.absence(name)) for at, name in functions.items() if name not in kept
        )

    def with_checks(self, checks: Iterable[Placed]) -> str:
        above: defaultdict[int, str] = defaultdict(str)
        for index, directive in checks:
            line = self._lines[index] if index < len(self._lines) else ""
            indent = line[: len(line) - len(line.lstrip())] if line.strip() else ""
            above[self._above_expectations(index)] += indent + directive + self._newline
        text = "".join(above[index] + line for index, line in enumerate(self._lines))
        if last := above[len(self._lines)]:
            text += last if text.endswith(("\r", "\n")) else self._newline + last
        return text

    def _above_expectations(self, index: int) -> int:
        """Nothing may come between `expected-error @+1` and its line."""
        for earlier in reversed(range(index)):
            line = self._lines[earlier]
            if _code(line).strip() or line.strip() in self._markers:
                break
            if _LOOKS_AHEAD.search(line):
                index = earlier
        return index


def _code(line: str) -> str:
    """A line up to its comment."""
    match = _CODE.match(line)
    assert match is not None
    return match[0]


def _parts(lines: Sequence[str], marker: str) -> list[range]:
    """The lines between separators, as --split-input-file sees them."""
    separators = [index for index, line in enumerate(lines) if line.strip() == marker]
    return [range(start + 1, stop) for start, stop in pairwise([-1, *separators, len(lines)])]
