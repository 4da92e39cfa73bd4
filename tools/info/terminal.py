"""A summary as text."""

import io
import re
import shutil
from collections.abc import Iterator

from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from edgeir.dialects.core.display import brief_name, printable
from edgeir.tools.info import tables
from edgeir.tools.info.summary import Function, Summary
from edgeir.tools.info.tables import Table, format_bytes, format_cell
from edgeir.tools.info.time_tables import caveat, format_time, slowest_layers, time_tables

_UNLIMITED = 2**30
_MIN_NAME_WIDTH = 16
_SHORT_TABLE = 40


def render_text(summary: Summary, title: str, max_rows: int | None, *, for_terminal: bool) -> str:
    """The summary as text, with its totals first. Without `max_rows`, an overview if it is long."""
    stream = io.StringIO()
    console = Console(file=stream, width=_UNLIMITED, height=_UNLIMITED, force_terminal=for_terminal)
    for part in _parts(summary, title, max_rows):
        if isinstance(part, Table):
            table = _fitted(part, shutil.get_terminal_size().columns) if for_terminal else part
            console.print(Text(f"\n{table.title}", "bold"), _grid(table))
            for note in table.notes:
                console.print(Text(f"  {note}", "dim"))
        else:
            console.print(part)
    return "".join(f"{line.rstrip()}\n" for line in stream.getvalue().splitlines())


def _parts(summary: Summary, title: str, max_rows: int | None) -> Iterator[Text | Table]:
    count = sum(kind.count for kind in summary.ops)
    is_overview = max_rows is None and count > _SHORT_TABLE
    max_rows = max_rows or _SHORT_TABLE
    private = [each for each in summary.functions if is_overview and not each.public]
    shown = [each for each in summary.functions if not is_overview or each.public]

    yield Text(printable(title), "bold")
    if summary.description:
        yield Text(f"  {printable(summary.description)}")
    yield Text(
        f"  {count:,} ops, {summary.parameters:,} parameters, "
        f"{_bytes(summary.weight_bytes)} of weights"
    )
    for function in shown:
        yield _heading(function)
        yield from (Text(f"  {line}") for line in _totals(function))
    yield Text(f"\n{tables.LOWER_BOUND}", "dim")
    if summary.estimate:
        yield Text(printable(caveat(summary.estimate)), "dim")

    yield from tables.target_tables(summary, max_rows)
    for function in shown:
        if len(shown) > 1:
            yield _heading(function)
        yield from tables.interface_tables(function, max_rows)
        if len(function.layers) > _SHORT_TABLE:
            yield from time_tables(function)
        if is_overview and len(function.layers) > max_rows and function.estimated_ns:
            yield slowest_layers(function)
        elif function.layers:
            yield tables.layer_table(function, max_rows)
    if private:
        yield tables.private_table(private, max_rows)
    yield from tables.model_tables(summary, max_rows)


def _heading(function: Function) -> Text:
    return Text(f"\n@{printable(function.name)}{'' if function.public else ' (private)'}", "bold")


def _totals(function: Function) -> Iterator[str]:
    peak = tables.peak_layer(function)
    where = "" if peak is None else f", at layer {peak} ({printable(function.layers[peak].op)})"
    if function.estimated_ns is not None:
        unknown = sum(layer.estimated_ns is None for layer in function.layers)
        without = f", without {unknown:,} of its layers, whose work is unknown" * bool(unknown)
        yield f"estimated time:         {format_time(function.estimated_ns)}{without}"
    yield f"multiply-adds:          {function.multiply_adds:,}"
    yield f"peak activation memory: {_bytes(function.peak_bytes)}{where}"
    yield f"planned arena:          {_bytes(function.arena_bytes)}"


def _bytes(count: int) -> str:
    return f"{count:,} bytes" + (f" ({format_bytes(count)})" if count >= 1024 else "")


def _fitted(table: Table, width: int) -> Table:
    """Names get the room that is left. Those of layers, and then their types, give way."""
    headings = [re.sub(r"(?<=\w) |(?<=-)", "\n", heading) for heading in table.columns]
    columns = dict(zip(headings, zip(*table.rows, strict=True), strict=True))
    widths = {
        heading: 2 + max(map(len, [*heading.split("\n"), *map(format_cell, cells)]))
        for heading, cells in columns.items()
    }
    last = headings[-1]
    room = max(width - sum(widths.values()) + widths[last] - 2, _MIN_NAME_WIDTH)
    columns[last] = tuple(brief_name(c, room) if isinstance(c, str) else c for c in columns[last])
    widths[last] = min(widths[last], 2 + room)
    notes = list(table.notes)
    has_layers = table.title in (tables.LAYERS, tables.SLOWEST_LAYERS)
    for heading in ("tensor", "name", "type") if has_layers else ():
        if sum(widths.values()) > width and heading in columns:
            del columns[heading], widths[heading]
            notes.append(f"The column '{heading}' needs a wider terminal, or a pipe.")
    return Table(table.title, list(columns), list(zip(*columns.values(), strict=True)), notes)


def _grid(table: Table) -> RichTable:
    grid = RichTable(box=None, padding=(0, 0, 0, 2), header_style="dim")
    for index, heading in enumerate(table.columns):
        grid.add_column(heading, justify="right" if index in table.maxima else "left", no_wrap=True)
    for row in table.rows:
        grid.add_row(*(Text(printable(format_cell(cell))) for cell in row))
    return grid
