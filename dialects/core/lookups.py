"""Quick answers to what passes ask all the time: the class of a thing, and facts that never change.

For a class of xDSL's that has no subclasses, `type(x) is C` is as quick as `isinstance` is here.
"""

from collections.abc import Callable
from functools import cache, wraps
from typing import TYPE_CHECKING, Protocol, TypeVar

from xdsl.ir import Attribute, Operation
from xdsl.traits import OpTrait

A = TypeVar("A", bound=Attribute)
T = TypeVar("T")

if TYPE_CHECKING:
    from abc import ABCMeta as _Meta
else:
    _Meta = type(Protocol)  # an `ABCMeta` that lets a user's class derive from a protocol too


class QuickABCMeta(_Meta):
    """Abstract classes for which only inheritance counts, so that `isinstance` runs no Python."""

    __instancecheck__ = type.__instancecheck__
    __subclasscheck__ = type.__subclasscheck__


@cache
def has_trait(kind: type, trait: type[OpTrait]) -> bool:
    """Whether it is a class of op that declares the trait. An unregistered op has none."""
    return issubclass(kind, Operation) and kind.get_trait(trait) is not None


def kept_with_attribute(compute: Callable[[A], T]) -> Callable[[A], T]:
    """Compute a fact once for each attribute, and keep it there, as `cached_property` would.

    Attributes never change. A table of them would hash each in Python, and keep weights alive.
    """
    name = f"{compute.__module__}.{compute.__qualname__}"

    @wraps(compute)
    def kept(attr: A) -> T:
        fact: T = getattr(attr, name, kept)  # type: ignore[arg-type]
        if fact is kept:
            fact = compute(attr)
            if isinstance(attr, Attribute):
                object.__setattr__(attr, name, fact)
        return fact

    return kept
