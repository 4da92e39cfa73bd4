"""A summary as one HTML page that needs no script and no other file."""

from dataclasses import dataclass
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from edgeir.dialects.core.display import brief_name, printable
from edgeir.tools.info import tables, time_tables
from edgeir.tools.info.summary import Function, Summary

_MAX_BARS = 1000
_MAX_TICKS = 5


@dataclass
class _Bar:
    first: int
    count: int
    """The number of layers that it stands for."""
    layer: int
    """The one among them with the most live bytes."""
    is_peak: bool


@dataclass
class _Chart:
    bars: list[_Bar]
    top: int
    byte_ticks: range
    layer_ticks: range


def render_page(summary: Summary, title: str, max_rows: int) -> str:
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters.update(
        cell=tables.format_cell, bytes=tables.format_bytes, brief=brief_name, percent=_percent
    )
    source = files(__package__).joinpath("page.html").read_text("utf-8")
    return environment.from_string(source).render(
        summary=summary,
        title=title,
        max_rows=max_rows,
        tables=tables,
        times=time_tables,
        chart_of=_chart,
    )


def _percent(part: int, whole: int) -> str:
    return f"{100 * part / (whole or 1):.4g}%"


def _chart(function: Function) -> _Chart:
    live = [layer.live_bytes for layer in function.layers]
    stride = -(-len(live) // _MAX_BARS)
    groups = (range(start, min(start + stride, len(live))) for start in range(0, len(live), stride))
    highest = ((group, max(group, key=live.__getitem__)) for group in groups)
    bars = [_Bar(g[0], len(g), layer, live[layer] == function.peak_bytes) for g, layer in highest]
    top = max(function.arena_bytes, function.peak_bytes, 1)
    byte_step = 1 << (top // _MAX_TICKS).bit_length()
    power = 10 ** max(len(str(len(live))) - 2, 0)
    layer_step = next(n * power for n in (1, 2, 5, 10) if len(live) <= 2 * _MAX_TICKS * n * power)
    return _Chart(bars, top, range(0, top + 1, byte_step), range(0, len(live), layer_step))
