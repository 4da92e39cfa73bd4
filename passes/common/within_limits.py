"""Leaving the hardware's limits to the verifiers."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from xdsl.utils.exceptions import VerifyException

from edgeir.passes import decline

P = ParamSpec("P")
T = TypeVar("T")


def within_limits(rewrite: Callable[P, T]) -> Callable[P, T]:
    """Make a pattern decline, with the verifier's message, when it builds an invalid op."""

    @wraps(rewrite)
    def attempt(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return rewrite(*args, **kwargs)
        except VerifyException as limit:
            decline(str(limit))

    return attempt
