"""A summary as text."""

import io
import shutil
from collections.abc import Iterator

from rich.console import Console, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from edgeir.passes.inspection.summary import Function, Summary
from edgeir.tools.info import tables
from edgeir.tools.info.tables import Table, format_bytes, format_cell
from edgeir.tools.running import brief_name, printable

_UNLIMITED = 2**30
_MIN_NAME_WIDTH = 24


def render_text(summary: Summary, title: str, max_rows: int, *, for_terminal: bool) -> str:
    """For a terminal, long names lose their middle. Elsewhere each row is one whole line."""
    stream = io.StringIO()
    console = Console(file=stream, width=_UNLIMITED, force_terminal=for_terminal)
    width = shutil.get_terminal_size().columns if for_terminal else None
    for part in _parts(summary, title, max_rows):
        if isinstance(part, Table):
            console.print(Text(f"\n{part.title}", "bold"), _grid(part, width), sep="\n")
            for note in part.notes:
                console.print(Text(f"  {note}", "dim"))
        else:
            console.print(part)
    return "".join(f"{line.rstrip()}\n" for line in stream.getvalue().splitlines())


def _parts(summary: Summary, title: str, max_rows: int) -> Iterator[Text | Table]:
    yield Text(printable(title), "bold")
    if summary.description:
        yield Text(f"  {printable(summary.description)}")
    yield Text(
        f"  {sum(kind.count for kind in summary.ops):,} ops, {summary.parameters:,} parameters, "
        f"{_bytes(summary.weight_bytes)} of weights"
    )
    yield from tables.model_tables(summary, max_rows)
    for function in summary.functions:
        yield Text()
        yield Text(f"@{printable(function.name)}{'' if function.public else ' (private)'}", "bold")
        yield from tables.interface_tables(function, max_rows)
        if function.layers:
            yield tables.layer_table(function, max_rows)
        yield Text()
        yield from map(Text, _totals(function))
    yield Text(f"\n{tables.LOWER_BOUND}")


def _totals(function: Function) -> Iterator[str]:
    peak = tables.peak_layer(function)
    where = "" if peak is None else f", at layer {peak} ({printable(function.layers[peak].op)})"
    yield f"multiply-adds:          {function.multiply_adds:,}"
    yield f"peak activation memory: {_bytes(function.peak_bytes)}{where}"
    yield f"planned arena:          {_bytes(function.arena_bytes)}"


def _bytes(count: int) -> str:
    return f"{count:,} bytes" + (f" ({format_bytes(count)})" if count >= 1024 else "")


def _grid(table: Table, width: int | None) -> RenderableType:
    rows = [[printable(format_cell(cell)) for cell in row] for row in table.rows]
    if width is not None:
        taken = sum(
            max(map(len, cells)) + 2 for cells in zip(table.columns[:-1], *rows, strict=False)
        )
        for row in rows:
            row[-1] = brief_name(row[-1], max(width - taken - 3, _MIN_NAME_WIDTH))
    grid = RichTable(box=None, padding=(0, 0, 0, 2), header_style="underline")
    for index, heading in enumerate(table.columns):
        grid.add_column(heading, justify="right" if index in table.maxima else "left", no_wrap=True)
    for row in rows:
        grid.add_row(*map(Text, row))
    return grid
