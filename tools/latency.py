"""edgeir-diff --latency: how long two programs take on a real runtime."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from xdsl.dialects.func import FuncOp

from edgeir.dialects.core.display import format_table
from edgeir.dialects.core.elements import Array
from edgeir.dialects.tfl.runtimes import Runtime, failing_at, to_model


@dataclass(frozen=True)
class Latency:
    """A measured latency. Its fields are the keys of the JSON."""

    runtime: str
    turns: int
    median_seconds: list[float]
    partitions: list[int] | None
    """XNNPACK's partitions, if it is the runtime."""
    ratio: float
    """B's time over A's. It is taken within each turn, so that a drift in speed cancels."""
    ratio_quartiles: list[float]

    @classmethod
    def of(
        cls, runtime: str, turns: Sequence[Sequence[float]], partitions: list[int] | None
    ) -> "Latency":
        seconds = np.array(turns)
        low, ratio, high = np.quantile(seconds[:, 1] / seconds[:, 0], [0.25, 0.5, 0.75]).tolist()
        medians = np.median(seconds, axis=0).tolist()
        return cls(runtime, len(turns), medians, partitions, ratio, [low, high])

    def __str__(self) -> str:
        columns = [
            ["", "A", "B"],
            ["median (ms)", *(f"{1000 * seconds:.3f}" for seconds in self.median_seconds)],
        ]
        if self.partitions is not None:
            columns.append(["XNNPACK partitions", *map(str, self.partitions)])
        table = format_table(list(zip(*columns, strict=True)), "<>>"[: len(columns)])
        low, high = self.ratio_quartiles
        return (
            f"{table}\n\nB takes {self.ratio:.2f} times as long as A on {self.runtime}; "
            f"the middle half of {self.turns} turns gave {low:.2f} to {high:.2f}"
        )


def measure_latency(
    runtime: Runtime, functions: Sequence[FuncOp], inputs: Sequence[Sequence[Array]]
) -> Latency:
    calls = list(zip(map(to_model, functions), inputs, strict=True))
    for function, (model, arrays) in zip(functions, calls, strict=True):
        with failing_at(function):  # A failure in the turns would not say whose it is.
            runtime.run(model, [arrays])
    is_delegate = runtime.name == "xnnpack"
    partitions = [runtime.partitions(model) for model, _ in calls] if is_delegate else None
    return Latency.of(runtime.name, runtime.time(calls), partitions)
