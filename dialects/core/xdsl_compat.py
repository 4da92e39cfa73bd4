"""What relies on the insides of xDSL, apart from `text/`. Check these when its version changes."""

import inspect
from typing import Any, TypeVar

from xdsl.ir import Attribute, Operation
from xdsl.pattern_rewriter import RewritePattern

A = TypeVar("A", bound=Attribute)


def unchecked(kind: type[A], **parameters: object) -> A:
    """An attribute made without its verifier, which takes ten times as long as making it.

    It is for what is made once for every op, from parameters that are known to be valid.
    """
    attr = object.__new__(kind)
    for name, value in parameters.items():
        object.__setattr__(attr, name, value)
    return attr


def matched_op_types(pattern: RewritePattern) -> Any:
    """The op classes that a plain xDSL pattern can match, in a form that `issubclass` takes."""
    method = type(pattern).match_and_rewrite
    if method.__qualname__.startswith("op_type_rewrite_pattern."):
        # xDSL's decorator keeps the annotation nowhere else.
        return inspect.getclosurevars(method).nonlocals["expected_type"]
    return Operation
