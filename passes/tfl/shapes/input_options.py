"""Settings for a function's inputs: `VALUE` by position, or `NAME=VALUE`."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from xdsl.dialects.func import FuncOp
from xdsl.ir import SSAValue

from edgeir.dialects.core.diagnostics import error
from edgeir.dialects.core.shapes import Dim, Dims, is_tensor
from edgeir.passes.tfl.build import END
from edgeir.passes.tfl.editing.names import io_positions

T = TypeVar("T")

_DYNAMIC = ("?", "-1", "dynamic")


def parse_size(text: str) -> Dim:
    if text in _DYNAMIC:
        return None
    if not re.fullmatch("[0-9]{1,10}", text) or not 0 < int(text) <= END:
        raise ValueError(f"a size must be from 1 to {END}, or dynamic, -1 or ?, not '{text}'")
    return int(text)


def parse_shape(text: str) -> Dims:
    try:
        return () if text == "scalar" else tuple(map(parse_size, text.split("x")))
    except ValueError as fault:
        raise ValueError(f"'{text}' is not a shape like 1x224x224x3: {fault}") from None


def parse_axis(text: str) -> int | None:
    if not re.fullmatch("[0-9]{1,4}|none", text):
        raise ValueError(f"an axis must be a number from 0, or none, not '{text}'")
    return None if text == "none" else int(text)


def parse_settings(items: Sequence[str], parse: Callable[[str], T]) -> list[tuple[str | None, T]]:
    """A name may hold '=', and a value may not."""
    parts = [item.rpartition("=") for item in items]
    if len({equals for _, equals, _ in parts}) > 1:
        raise ValueError("give all inputs by name or all by position; quote a name with a comma")
    return [(name if equals else None, parse(value)) for name, equals, value in parts]


def by_input(function: FuncOp, settings: Sequence[tuple[str | None, T]]) -> dict[SSAValue, T]:
    names = [name for name, _ in settings if name is not None]
    if settings and not names and len(settings) != len(function.args):
        raise error(
            f"the list is for {len(settings)} of the inputs, but @{function.sym_name.data} has "
            f"{len(function.args)}; give one entry for each, or NAME=... for some",
            function,
        )
    positions = io_positions(function, "inputs").find_each(names) or range(len(settings))
    for position in positions:
        if not is_tensor(function.args[position].type):
            raise error(f"input #{position} is not a tensor", function)
    return {function.args[i]: value for i, (_, value) in zip(positions, settings, strict=True)}
