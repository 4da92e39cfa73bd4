"""Matching the dims of two pieces of struct info, and solving for their symbols."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from xdsl.ir import Attribute

from edgeir.dialects.relax.info import Extent
from edgeir.dialects.relax.struct_info import (
    OBJECT,
    ShapeStructInfo,
    TensorStructInfo,
    TupleStructInfo,
    dims_in,
    placed,
    tuple_type,
    vdevices_in,
)
from edgeir.dialects.relax.symbolic import (
    Dim,
    Dims,
    is_linear_in,
    substitute,
    symbol_name,
    symbols_in,
)

_SHAPED = TensorStructInfo, ShapeStructInfo


def leaves(a: Attribute, b: Attribute) -> Iterator[tuple[Attribute, Attribute]]:
    """The parts of `a` that are no tuples, each with what `b` has there, if anything."""
    if isinstance(a, TupleStructInfo):
        others = b.fields if isinstance(b, TupleStructInfo) else [OBJECT] * len(a.fields)
        for field, other in zip(a.fields, others, strict=False):
            yield from leaves(field, other)
    else:
        yield a, b


def adds_device(stated: Attribute, known: Attribute) -> bool:
    """Whether `stated` puts a tensor on a device that `known` does not. The types must merge."""
    return any(
        any(vdevices_in(a)) and vdevices_in(a) != vdevices_in(b) for a, b in leaves(stated, known)
    )


def paired_dims(a: Attribute, b: Attribute) -> Iterator[tuple[Dim, Dim]]:
    """The dims that both types know, place by place."""
    for x, y in leaves(a, b):
        yield from zip(dims_in(x), dims_in(y), strict=False)


def map_shapes(type: Attribute, change: Callable[[Dims], Extent]) -> Attribute:
    """The type with each of its known shapes changed."""
    if isinstance(type, TupleStructInfo):
        return tuple_type(map_shapes(field, change) for field in type.fields)
    if not isinstance(type, _SHAPED) or type.info.dims is None:
        return type
    vdevice = type.vdevice if isinstance(type, TensorStructInfo) else None
    return placed(replace(type.info, shape=change(type.info.dims)), vdevice)


def substituted(type: Attribute, values: Mapping[str, Dim]) -> Attribute:
    return map_shapes(type, lambda dims: tuple(substitute(dim, values) for dim in dims))


def unify(pairs: Sequence[tuple[Dim, Dim]], known: Mapping[str, Dim]) -> dict[str, Dim]:
    """Adds the symbols of the left dims that follow from each being equal to its right one.

    A dim settles a symbol if it has no other that is unknown, and is linear in it: `2 * h + 1`.
    Whether the equalities hold is left to the caller.
    """
    solved, count = dict(known), -1
    while count != len(solved):
        count = len(solved)
        # A lone symbol goes first, since it needs no division.
        for dim, value in sorted(pairs, key=lambda pair: symbol_name(pair[0]) is None):
            unknown = symbols_in(dim) - solved.keys()
            if len(unknown) == 1 and is_linear_in(dim, name := unknown.pop()):
                offset = substitute(dim, solved | {name: 0})
                if slope := substitute(dim, solved | {name: 1}) - offset:
                    solved[name] = (value - offset) // slope
    return solved
