"""Keeping rewrites that make new constants from enlarging the file."""

from collections.abc import Iterable

from xdsl.ir import SSAValue

from edgeir.dialects.core import Array
from edgeir.passes import constant, require
from edgeir.passes.analysis.duplicate_constants import has_duplicate

_OPERATOR_BYTES = 64
"""A lower bound for the bytes that an operator and its result take in a file."""
_CONSTANT_BYTES = 48
"""What a constant takes besides its data."""


def require_no_growth(new: Iterable[Array], old: Iterable[SSAValue]) -> None:
    """Decline if the file grows when `new` replaces an operator and one use of each of `old`."""
    excess = sum(array.nbytes + _CONSTANT_BYTES for array in new) - _OPERATOR_BYTES
    for value in old:
        if excess > 0 and value.has_one_use():
            size = constant(value).nbytes
            excess -= _CONSTANT_BYTES
            excess -= size if size <= _OPERATOR_BYTES or not has_duplicate(value) else 0
    require(excess <= 0, "the file would grow")
