"""Reading what a shape rule, a target or a kernel has against an op. All of it is only a lead."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from xdsl.ir import Attribute

from edgeir.dialects.core.elements import dtype_of
from edgeir.passes.checker.definitions import ELEMENTS, QUANTIZED

_OP_NAME = re.compile(r"'\w+\.[\w.]+'")
_NUMBER = re.compile(r"(?<![\w.])\d+\b(?!\.\d)")
_ELEMENTS = re.compile(r"type|quanti[sz]ed|scale|float|integers|int\d|bool|stored|zero point")
_RANK = re.compile(r"(?:of|have) rank (\d)")
_SHAPE = re.compile(r"of length (\d+)|of shape \[([\d, ]+)\]|(one) element(?! type)")


@dataclass(frozen=True)
class Refusal:
    words: frozenset[str]
    """The names of operands and properties are among them."""
    numbers: Sequence[int]
    elements: Sequence[Attribute]
    is_about_elements: bool
    rank: int | None
    """The rank that it asks for."""
    sizes: tuple[int, ...] | None
    """The sizes that it asks for."""


@lru_cache(maxsize=1024)
def read_refusal(reason: str) -> Refusal:
    text = _OP_NAME.sub("", reason)
    words = frozenset(re.findall(r"\w+", text))
    rank, shape = _RANK.search(text), _SHAPE.search(text)
    return Refusal(
        words,
        [int(number) for number in _NUMBER.findall(text)],
        [each for each in ELEMENTS if not words.isdisjoint(_names(each))],
        bool(_ELEMENTS.search(text)),
        int(rank[1]) if rank else None,
        tuple(map(int, _NUMBER.findall(shape[0]))) if shape else None,
    )


def _names(element: Attribute) -> tuple[str, ...]:
    return ("qi8", "quantised") if element is QUANTIZED else (str(element), dtype_of(element).name)
