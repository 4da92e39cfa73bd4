"""Attributes made without their verifier, which takes ten times as long as making them."""

from typing import TypeVar

from xdsl.ir import Attribute

A = TypeVar("A", bound=Attribute)


def unchecked(kind: type[A], **parameters: object) -> A:
    """For what is made once for every op, from parameters that are known to be valid."""
    attr = object.__new__(kind)
    for name, value in parameters.items():
        object.__setattr__(attr, name, value)
    return attr
