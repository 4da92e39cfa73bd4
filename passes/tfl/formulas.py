"""Parts of formulas that converters spell in several ways, for `match`."""

from typing import Any

from edgeir.dialects import tfl
from edgeir.passes import ANY, either


def squared(x: Any) -> Any:
    return either(tfl.mul(x, x), tfl.square(x), tfl.pow(x, 2))


def square_root(x: Any) -> Any:
    return either(tfl.sqrt(x), tfl.pow(x, 0.5))


def maybe_reshaped(x: Any) -> Any:
    """The pattern has to check the shape."""
    return either(x, tfl.reshape(x, ANY))
