"""Sparing a pattern the ops that it would decline for the classes of their producers alone.

    @fed_by(tfl.TileOp)
    @pattern
    def fuse_left_broadcast(op: tfl.AddOp) -> SSAValue: ...

This is only an index for the driver: the pattern still makes all of its own checks, and with
`--explain` it is tried on every op of its class.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from xdsl.traits import OpTrait

from edgeir.dialects.core.lookups import has_trait
from edgeir.passes.rewrite.pattern import ClassTest, Pattern


def offered_if(test: ClassTest) -> Callable[[Pattern], Pattern]:
    """State that the pattern declines every op that fails this test."""
    return lambda pattern: replace(pattern, class_tests=(*pattern.class_tests, cache(test)))


def fed_by(*kinds: Any) -> Callable[[Pattern], Pattern]:
    """State that one operand must come from an op of one of these classes, unions or traits."""
    return offered_if(lambda _, producers: any(_is_a(p, kind) for p in producers for kind in kinds))


def _is_a(producer: type, kind: Any) -> bool:
    if isinstance(kind, type) and issubclass(kind, OpTrait):
        return has_trait(producer, kind)  # type: ignore[arg-type]
    return issubclass(producer, kind)
