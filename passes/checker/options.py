"""Values for a property. Its annotation says what to propose, and its constraint picks."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from xdsl.dialects.builtin import (
    BoolAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    UnitAttr,
    f32,
    f64,
    i32,
    i64,
)
from xdsl.ir import Attribute
from xdsl.utils.exceptions import VerifyException

from edgeir.dialects.core.constants import from_array
from edgeir.dialects.core.constraints import Property
from edgeir.dialects.core.elements import dtype_of
from edgeir.passes.checker.definitions import ELEMENTS, Option
from edgeir.passes.checker.drawing import Draw
from edgeir.passes.checker.indices import new_indices, other_indices
from edgeir.passes.checker.sketch import Sizes

_TRIES = 25
_QUOTED = re.compile(r'"([^"]*)"')


def other_value(draw: Draw, option: Option, old: Any, around: Sequence[Sizes]) -> Any:
    """A value that the property takes, and that is not the old one; None if none is found."""
    old = option.default if old is None else old
    for _ in range(_TRIES):
        with suppress(TypeError, ValueError, OverflowError, VerifyException):
            if isinstance(constraint := option.constraint, Property):
                value = _plain_value(draw, constraint, old, around)
                attr = constraint.encode(value)
            else:
                value = attr = _attribute(draw, around)
            if constraint.verifies(attr) and value != old:
                return value
    return None


def choices_of(constraint: object) -> list[str]:
    """The words of a property that is an enumeration; none for other properties."""
    annotation = constraint.annotation if isinstance(constraint, Property) else ""
    return _QUOTED.findall(annotation) if annotation.startswith("Literal") else []


def _plain_value(draw: Draw, constraint: Property[Any], old: Any, around: Sequence[Sizes]) -> Any:
    annotation = constraint.annotation
    if choices := choices_of(constraint):
        return draw.choice(choices)
    if annotation.startswith("bool"):
        return draw.chance(0.5)
    if annotation.startswith("str"):
        return _word(draw, constraint.description)
    if annotation.startswith("Attribute"):
        return draw.choice((i32, i64, f32))
    if annotation.startswith("bytes"):
        return bytes(draw.randrange(2))
    if "Sequence[float]" in annotation:
        return tuple(sorted(draw.number() for _ in range(draw.randint(1, 4))))
    if annotation.startswith("float"):
        return draw.number(around)
    if annotation.startswith("Callable"):
        axes = [f"i{axis}" for axis in range(len(around[0]) if around else 1)]
        return axes, draw.sample(axes, len(axes))
    if "Sequence" not in annotation:
        return draw.choice((draw.integer(around), draw.integer(around), draw.randrange(1, 16)))
    if isinstance(old, list) and any(isinstance(entry, str) for entry in old):
        return draw.sample(old, len(old))
    if isinstance(old, int | tuple | list) and np.asarray(old).dtype.kind == "i":
        return other_indices(draw, np.asarray(old), around).tolist()
    indices = new_indices(draw, around)
    return (
        indices.ravel() if "Sequence[Sequence" not in annotation and indices.ndim > 1 else indices
    ).tolist()


def _word(draw: Draw, description: str) -> str:
    """A description may spell the letters of a layout, or quote an example."""
    letters = draw.choice(re.findall(r"\b[A-Z]{2,}\b", description) or [""])
    if letters and draw.chance(0.8):
        last = letters[0] + letters[2:] + letters[1]
        return draw.choice((letters, last, "".join(draw.sample(letters, len(letters)))))
    examples = _QUOTED.findall(description)
    dtype = dtype_of(draw.early(ELEMENTS, 0.2)).name
    return draw.choice((draw.hint(str) or "word", *examples, *[dtype] * (2 * len(examples))))


def _attribute(draw: Draw, around: Sequence[Sizes]) -> Attribute:
    """Any attribute, for a constraint that does not say what it wants."""
    element = draw.choice((f32, f32, i32))
    return draw.either(
        lambda: IntegerAttr(draw.integer(around), draw.choice((i32, i64))),
        lambda: FloatAttr(draw.number(around), draw.choice((f32, f64))),
        lambda: draw.choice((BoolAttr.from_bool(draw.chance(0.5)), UnitAttr())),
        lambda: StringAttr(draw.hint(str) or "word"),
        lambda: from_array(draw.data(element, draw.sizes(draw.rank()))),
    )
