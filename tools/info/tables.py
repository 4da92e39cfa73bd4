"""A summary in words and rows, for the terminal and the page alike."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from heapq import nlargest
from itertools import chain, compress, groupby

from edgeir.tools.info.summary import Fit, Function, Layer, Summary, Tensor

Cell = str | int | None
"""A cell of a table. None is a number that is not known."""
LAYERS, SLOWEST_LAYERS = "Layers", "Slowest layers"
TIME = "estimated ns"
LOWER_BOUND = "Memory is a lower bound: kernels add scratch space, and a runtime its records."


@dataclass
class Table:
    title: str
    columns: Sequence[str]
    """Names from the model come last, since they can be of any length."""
    rows: Sequence[Sequence[Cell]]
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        """Columns without any text go."""
        used = [any(cell != "" for cell in cells) for cells in zip(*self.rows, strict=True)]
        self.columns = list(compress(self.columns, used))
        self.rows = [list(compress(row, used)) for row in self.rows]

    @cached_property
    def maxima(self) -> dict[int, int]:
        """For each column of numbers, the greatest."""
        return {
            column: max((cell for cell in cells if isinstance(cell, int)), default=0)
            for column, cells in enumerate(zip(*self.rows, strict=True))
            if not isinstance(cells[0], str)
        }


def format_cell(cell: Cell) -> str:
    return "?" if cell is None else f"{cell:,}" if isinstance(cell, int) else cell


def rounded(time: int) -> int:
    """The time with two significant digits."""
    return round(time, 2 - len(str(time)))


def format_bytes(count: int) -> str:
    for unit, size in ("GiB", 2**30), ("MiB", 2**20), ("KiB", 2**10):
        if count >= size:
            tenths = (20 * count + size) // (2 * size)  # a count may be beyond any float
            return f"{tenths // 10:,}.{tenths % 10} {unit}"
    return f"{count} B"


def format_type(tensor: Tensor) -> str:
    """A type such as `f32[1, ?, n]`."""
    if tensor.shape is None:
        return f"{tensor.type}[*]"
    sizes = ", ".join("?" if size is None else str(size) for size in tensor.shape)
    return f"{tensor.type}[{sizes}]" if sizes else tensor.type


def peak_layer(function: Function) -> int | None:
    peaks = (
        n for n, layer in enumerate(function.layers) if layer.live_bytes == function.peak_bytes
    )
    return next(peaks, None)


def model_tables(summary: Summary, max_rows: int) -> list[Table]:
    metadata = [(entry.bytes, entry.name, entry.text or "") for entry in summary.metadata]
    files = [(file.bytes, file.name) for file in summary.packed_files]
    ops = [(kind.count, str(kind.version or ""), kind.op) for kind in summary.ops]
    tables = [
        Table("Metadata", ("bytes", "name", "text"), metadata),
        Table("Packed files", ("bytes", "name"), files),
        Table("Ops", ("count", "version", "op"), ops),
    ]
    return [_shortened(table, max_rows) for table in tables if table.rows]


def target_tables(summary: Summary, max_rows: int) -> list[Table]:
    tables = _target_tables(summary.target) if summary.target else ()
    return [_shortened(table, max_rows) for table in tables if table.rows]


def _target_tables(fit: Fit) -> Iterator[Table]:
    partitions = fit.partitions or []
    verdict = ("no" if fit.misfits else "yes", "" if fit.partitions is None else len(partitions))
    yield Table("Target", ("fits", "partitions", "name"), [(*verdict, fit.name)])
    yield Table(
        "Ops that do not fit",
        ("layer", "function", "reason"),
        [(misfit.layer, f"@{misfit.function}", misfit.reason) for misfit in fit.misfits],
        [] if fit.partitions is None else ["What a delegate does not take falls back to the CPU."],
    )
    rows = [(len(each.layers), f"@{each.function}", _ranges(each.layers)) for each in partitions]
    yield Table("Partitions", ("ops", "function", "layers"), rows)


def _ranges(numbers: Sequence[int]) -> str:
    """Numbers as ranges, such as `0-3, 7`."""
    groups = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    runs = ([number for _, number in group] for _, group in groups)
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def private_table(functions: Sequence[Function], max_rows: int) -> Table:
    rows = [(len(each.layers), each.multiply_adds, f"@{each.name}") for each in functions]
    table = Table("Private functions", ("layers", "multiply-adds", "name"), rows)
    return _shortened(table, max_rows)


def interface_tables(function: Function, max_rows: int) -> list[Table]:
    columns = ("#", "type", "quantisation", "name")
    signatures = [
        (signature.key, f"{side} {position}", name)
        for signature in function.signatures
        for side, names in (("input", signature.inputs), ("output", signature.outputs))
        for name, position in names.items()
    ]
    tables = [
        Table("Inputs", columns, _io_rows(function.inputs)),
        Table("Outputs", columns, _io_rows(function.outputs)),
        Table("Signatures", ("key", "tensor", "name"), signatures),
        *_dynamic_tables(function),
    ]
    return [_shortened(table, max_rows) for table in tables if table.rows]


def _io_rows(tensors: Sequence[Tensor]) -> list[Sequence[Cell]]:
    return [(n, format_type(t), _quantization(t), t.name) for n, t in enumerate(tensors)]


def _quantization(tensor: Tensor) -> str:
    if isinstance(tensor.quantization, tuple):
        return "scale {:.6g}, zero point {}".format(*tensor.quantization)
    return tensor.quantization or ""


def _dynamic_tables(function: Function) -> Iterator[Table]:
    inputs = ((f"input {n}", "", tensor) for n, tensor in enumerate(function.inputs))
    computed = (
        (f"layer {n}", layer.op, tensor)
        for n, layer in enumerate(function.layers)
        for tensor in layer.outputs
    )
    dynamic = [entry for entry in chain(inputs, computed) if entry[2].dynamic_from]
    counts = Counter(tensor.dynamic_from for *_, tensor in dynamic)
    origins = [
        (place, op, counts.pop(place), format_type(tensor), tensor.name)
        for place, op, tensor in dynamic
        if place in counts
    ]
    yield Table(
        "Where dynamic sizes start",
        ("origin", "op", "tensors", "type", "name"),
        origins,
        ["In all figures, such a size counts as the model's default, or else as 1."],
    )


def layer_table(function: Function, max_rows: int) -> Table:
    layers = function.layers
    numbers = _costliest(layers, max_rows) if len(layers) > max_rows else range(len(layers))
    columns = ["#", "op", "type", "parameters", "weight bytes", "multiply-adds", "live bytes"]
    columns += [TIME, "dynamic from", "tensor"]
    # With a single origin, the types say it all.
    tensors = chain(function.inputs, *(layer.outputs for layer in layers))
    has_origins = len({tensor.dynamic_from for tensor in tensors} - {None}) > 1
    rows = []
    for number in numbers:
        layer = layers[number]
        time = layer.estimated_ns
        origins = dict.fromkeys(filter(None, (tensor.dynamic_from for tensor in layer.outputs)))
        rows.append(
            (
                number,
                layer.op + " *" * layer.shares_weights,
                format_types(layer.outputs),
                layer.parameters,
                layer.weight_bytes,
                layer.multiply_adds,
                layer.live_bytes,
                "" if function.estimated_ns is None else time and rounded(time),
                ", ".join(origins) if has_origins else "",
                ", ".join(filter(None, (tensor.name for tensor in layer.outputs))),
            )
        )
    notes = {
        "* It also uses weights that are counted at an earlier layer.": any(
            layers[number].shares_weights for number in numbers
        ),
        "? Nothing is known of this op's work, and the total leaves it out.": any(
            layer.multiply_adds is None for layer in layers
        ),
        _omission(f"The costliest {len(rows):,}", len(layers)): len(rows) < len(layers),
    }
    return Table(LAYERS, columns, rows, [note for note, holds in notes.items() if holds])


def format_types(tensors: Sequence[Tensor]) -> str:
    counts = Counter(map(format_type, tensors))
    return ", ".join(f"{type} x{n}" if n > 1 else type for type, n in counts.items())


def _costliest(layers: Sequence[Layer], count: int) -> list[int]:
    """The costliest layers, taken in turn by live bytes, time, multiply-adds and weight bytes."""
    costs = (
        [layer.live_bytes for layer in layers],
        [layer.estimated_ns or 0 for layer in layers],
        [layer.multiply_adds or 0 for layer in layers],
        [layer.weight_bytes for layer in layers],
    )
    ranked = sorted(
        (cost[number] == 0, rank, number)
        for cost in costs
        for rank, number in enumerate(nlargest(count, range(len(layers)), key=cost.__getitem__))
    )
    return sorted(list(dict.fromkeys(number for *_, number in ranked))[:count])


def _shortened(table: Table, max_rows: int) -> Table:
    if len(table.rows) > max_rows:
        table.notes.append(_omission(f"The first {max_rows:,}", len(table.rows)))
        table.rows = table.rows[:max_rows]
    return table


def _omission(shown: str, total: int) -> str:
    return f"{shown} of {total:,} rows are shown; --max-rows 0 or --json gives all."
