"""Maps from an element's index to another: `[[i0, i1], [i1 floordiv 4, i0, i1 mod 4]]`"""

from collections.abc import Mapping
from inspect import signature
from typing import Any

from edgeir.dialects.relax import symbolic
from edgeir.dialects.relax.properties import DIMS, plain

IndexMap = tuple[symbolic.Dims, symbolic.Dims]
"""The symbols `i0`, `i1`, ..., and the new index in terms of them."""


def _indices(rank: int) -> symbolic.Dims:
    return tuple(symbolic.symbol(f"i{axis}") for axis in range(rank))


def _as_index_map(value: Any) -> IndexMap:
    if callable(value):
        indices = _indices(len(signature(value).parameters))
        value = indices, value(*indices)
    given, results = map(DIMS.normalize, value)
    indices = _indices(len(given))
    renamed = {
        str(old): new for old, new in zip(given, indices, strict=True) if symbolic.symbol_name(old)
    }
    if len(renamed) != len(given) or not symbolic.symbols_in(*results) <= renamed.keys():
        raise ValueError(value)
    return indices, tuple(symbolic.substitute(result, renamed) for result in results)


INDEX_MAP = plain(
    "a list of distinct indices and a list of dims made of them",
    "Callable[..., Sequence[DimLike]] | Sequence[Sequence[DimLike]]",
    _as_index_map,
)


def mapped_dims(index_map: IndexMap, dims: symbolic.Dims) -> symbolic.Dims:
    """A shape that holds every new index. A remainder takes its whole range."""
    indices, results = index_map
    last = {str(index): dim - 1 for index, dim in zip(indices, dims, strict=True)}
    return tuple(_highest(result, last) + 1 for result in results)


def _highest(index: symbolic.Dim, last: Mapping[str, symbolic.Dim]) -> symbolic.Dim:
    """An upper bound, given that no factor is negative."""

    def of_factor(factor: symbolic.Factor) -> symbolic.Dim:
        if isinstance(factor, str):
            return last[factor]
        lhs, rhs = _highest(factor.lhs, last), _highest(factor.rhs, last)
        return rhs - 1 if factor.function == "%" else symbolic.FUNCTIONS[factor.function](lhs, rhs)

    if isinstance(index, int):
        return index
    rising = ((factors, scale) for factors, scale in index.terms if scale > 0 or not factors)
    return sum(scale * symbolic.product(map(of_factor, factors)) for factors, scale in rising)
