"""How long LiteRT's kernels and XNNPACK's take, on one core of one x86 machine.

test/bench/fit_costs.py writes `timings.json`, which holds nanoseconds for each unit of work.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import Any

Rates = Mapping[str, float]


@cache
def _timings() -> Any:
    return json.loads(files(__package__).joinpath("timings.json").read_text("utf-8"))


def hand_over_time() -> float:
    """The nanoseconds that it takes to leave a delegate's partition and to enter the next."""
    return float(_timings()["hand_over"])


@cache
def rates_of(operators: Sequence[str], type: str, *, is_delegated: bool) -> Rates:
    """The rates of the first operator that was timed; if not in this type, then in float32.

    Every delegate has XNNPACK's rates, and all else those of LiteRT's own kernels.
    """
    tables = [_timings()[name] for name in ("xnnpack", "litert")[not is_delegated :]]
    keys = [f"{operator} {each}" for operator in operators for each in (type, "f32")]
    rates: Rates = next(table[key] for key in keys for table in tables if key in table)
    return rates
