"""Places in the files that programs are read from."""

import re
from bisect import bisect_right
from dataclasses import dataclass, field
from functools import cached_property

SEPARATOR = "// -----"
"""The line between the parts of a file that holds several programs."""
LINE_END = re.compile(r"\r\n?|\n")


@dataclass(frozen=True, eq=False)
class Source:
    """MLIR text: a whole file, or the part of one that starts at `first_line`."""

    name: str
    text: str = field(repr=False)
    first_line: int = 1

    @cached_property
    def line_starts(self) -> list[int]:
        ends = (match.end() for match in LINE_END.finditer(self.text))
        return [0, *ends, len(self.text) + 1]


@dataclass(frozen=True)
class TextPosition:
    """An offset in a source. Lines are counted only when someone asks."""

    source: Source
    offset: int

    @property
    def _line_index(self) -> int:
        return bisect_right(self.source.line_starts, min(self.offset, len(self.source.text))) - 1

    @property
    def line(self) -> int:
        return self.source.first_line + self._line_index

    @property
    def column(self) -> int:
        return self.offset - self.source.line_starts[self._line_index] + 1

    @property
    def line_text(self) -> str:
        start, end = self.source.line_starts[self._line_index : self._line_index + 2]
        return self.source.text[start:end].rstrip("\r\n")

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"


Position = TextPosition | str
"""A place in text, or the description of one: `m.tflite: subgraph 0, operator 3, tensor 'x'`."""
