"""The constraints on the properties of `ethosu` ops."""

from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import Any

from xdsl.dialects.builtin import DenseArrayBase, i64

from edgeir.dialects.core.constraints import F32, Property, one_of

Properties = dict[str, Any]
"""Plain values by the name of their property, as builders take them."""

NO_PADDING = (0, 0, 0, 0)


def integers(description: str, holds: Callable[[Any], bool]) -> Property[DenseArrayBase[Any]]:
    return Property(
        f"an array<i64> of {description}",
        lambda attr: (
            isinstance(attr, DenseArrayBase) and attr.elt_type == i64 and holds(attr.get_values())
        ),
        "Sequence[int]",
        lambda values: DenseArrayBase.from_list(i64, list(values)),
        lambda attr: attr.get_values(),
    )


LAYOUT = one_of("NHWC", "NHCWB16")
SCALE = replace(
    F32,
    description="a positive, finite f32",
    accepts=lambda attr: F32.accepts(attr) and 0 < F32.decode(attr) < inf,
)
PAIR = integers("two positive sizes: height, width", lambda v: len(v) == 2 and min(v) > 0)
PADDING = integers("four sizes: top, left, bottom, right", lambda v: len(v) == 4 and min(v) >= 0)
