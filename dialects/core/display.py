"""Names and tables, as a terminal shows them."""

from collections.abc import Iterable, Sequence

_NAME_WIDTH = 60


def printable(name: str) -> str:
    """A name without control characters: it comes from a file, and must not drive the terminal."""
    return "".join(character if character.isprintable() else "\ufffd" for character in name)


def brief_name(name: str, width: int = _NAME_WIDTH) -> str:
    """A name without its middle, if it is long: converters join the names of all that they fuse."""
    start = width * 3 // 5
    return min(name, f"{name[:start]}...{name[start + 3 - width :]}", key=len)


def format_table(rows: Iterable[Sequence[str]], alignment: str) -> str:
    """A table of columns, each aligned as its `<` or `>` says."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    formats = [f"{side}{width}" for side, width in zip(alignment, widths, strict=True)]
    return "\n".join("  ".join(map(format, row, formats)).rstrip() for row in cells)
