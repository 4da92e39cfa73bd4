"""Where a function's estimated time goes: by kind of op, by module and by layer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import nlargest

from edgeir.dialects.core.display import brief_name
from edgeir.tools.info.modules import slowest_modules
from edgeir.tools.info.summary import Estimate, Function, Layer
from edgeir.tools.info.tables import SLOWEST_LAYERS, TIME, Table, format_types, rounded

_ROWS = 15
_NAME_WIDTH = 72


def format_time(nanoseconds: int) -> str:
    """Two digits, which is more than an estimate is good for."""
    for unit, size in ("s", 10**9), ("ms", 10**6), ("µs", 10**3):
        if (time := rounded(nanoseconds)) >= size:
            return f"{time / size:,g} {unit}"
    return f"{rounded(nanoseconds)} ns"


def caveat(estimate: Estimate) -> str:
    if estimate.is_timed:
        return f"Times are estimates for {estimate.target}, from timings on one x86 core."
    return (
        f"{estimate.target} was not timed: its times are those of the same ops on one x86 core, "
        "and show proportions at best."
    )


def time_tables(function: Function) -> Iterator[Table]:
    """The kinds of op and the modules that take the longest."""
    if not (total := function.estimated_ns):
        return
    times, counts = Counter[str](), Counter(layer.op for layer in function.layers)
    for layer in function.layers:
        times[layer.op] += layer.estimated_ns or 0
    rows = [(*_time(time, total), counts[op], op) for op, time in times.most_common(_ROWS) if time]
    yield Table("Time by op", (TIME, "%", "layers", "op"), rows)

    timed = ((layer.module, layer.estimated_ns or 0) for layer in function.layers)
    if len(modules := slowest_modules(timed, _ROWS)) > 1:
        rows = [
            (*_time(each.time, total), each.layers, "  " * each.depth + _module_name(each.name))
            for each in modules
        ]
        notes = ["A module's figures include those of the modules below it."]
        yield Table("Time by module", (TIME, "%", "layers", "module"), rows, notes)


def slowest_layers(function: Function) -> Table:
    layers, total = function.layers, function.estimated_ns or 1
    slowest = nlargest(_ROWS, range(len(layers)), key=lambda n: layers[n].estimated_ns or 0)
    columns = ("#", "op", "type", TIME, "%", "multiply-adds", "name")
    rows = [(number, *_layer_row(layers[number], total)) for number in slowest]
    note = f"{len(rows)} of {len(layers):,} layers are shown; --max-rows 0 or --json gives all."
    return Table(SLOWEST_LAYERS, columns, rows, [note] * (len(rows) < len(layers)))


def _layer_row(layer: Layer, total: int) -> Sequence[str | int | None]:
    name = layer.module or next((tensor.name for tensor in layer.outputs), "")
    time = (None, None) if layer.estimated_ns is None else _time(layer.estimated_ns, total)
    types = format_types(layer.outputs)
    return layer.op, types, *time, layer.multiply_adds, brief_name(name, _NAME_WIDTH)


def _time(time: int, total: int) -> tuple[int, int]:
    return rounded(time), round(100 * time / total)


def _module_name(path: str) -> str:
    return brief_name(path, _NAME_WIDTH) or "(none)"
