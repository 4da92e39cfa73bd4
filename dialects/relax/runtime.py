"""Struct info at run time: checking values against it, and choosing sizes for random inputs."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from xdsl.ir import Attribute, SSAValue

from edgeir.dialects import relax
from edgeir.dialects.core import dtype_of, shapes
from edgeir.dialects.relax.dtypes import ELEMENTS
from edgeir.dialects.relax.info import Info, PrimInfo, ShapeInfo, TensorInfo
from edgeir.dialects.relax.relations import paired_dims, unify
from edgeir.dialects.relax.struct_info import StructInfo, TensorStructInfo, dims_in, info_of, merged
from edgeir.dialects.relax.symbolic import Dim, evaluate, substitute, symbol_name, symbols_in

_SIZES = (2, 3, 5, 4, 7, 6)
_HEADROOM = (0, 6, 14, 30, 62, 126, 254)
"""What is added to each size in turn, until no window outgrows its input."""


def bind(types: Sequence[Attribute], values: Sequence[Any], symbols: dict[str, int]) -> None:
    pairs = [
        pair
        for type, value in zip(types, values, strict=True)
        if isinstance(type, StructInfo)
        for pair in _sizes_by_dim(type.info, value)
    ]
    solved: dict[str, Any] = unify(pairs, symbols)
    for dim, size in pairs:
        if (expected := evaluate(dim, solved)) != size:
            wanted = f"{dim} = {expected}" if symbols_in(dim) else dim
            raise ValueError(f"a dim is {size}, but must be {wanted}")
    symbols |= solved


def _sizes_by_dim(info: Info, value: Any) -> Iterator[tuple[Dim, int]]:
    """Checks all but the dims, which it pairs with their sizes."""
    if info is None:
        return
    if isinstance(info, tuple):
        if not isinstance(value, tuple) or len(value) != len(info):
            raise ValueError(f"the value is not a tuple of {len(info)} fields")
        for field, item in zip(info, value, strict=True):
            yield from _sizes_by_dim(field, item)
        return
    if isinstance(value, tuple):
        raise ValueError("the value is a tuple")
    array = np.asarray(value)
    if isinstance(info, ShapeInfo):
        if array.ndim != 1 or array.dtype != np.int64:
            raise ValueError("the value is not a shape")
    elif info.dtype not in (None, array.dtype.name):
        raise ValueError(f"the dtype is {array.dtype}, but must be {info.dtype}")
    sizes = array.tolist() if isinstance(info, ShapeInfo) else array.shape
    if info.rank not in (None, len(sizes)):
        raise ValueError(f"the rank is {len(sizes)}, but must be {info.rank}")
    yield from zip(info.dims or (), sizes, strict=False)


def examples(arguments: Sequence[SSAValue]) -> list[Any]:
    types = [_demanded_type(argument) for argument in arguments]
    dims = [dim for type in types for dim in dims_in(type)]
    names = list(dict.fromkeys(name for dim in dims for name in sorted(symbols_in(dim))))
    blocks = dict.fromkeys(use.operation.parent for value in arguments for use in value.uses)
    ops = [op for block in blocks if block for op in block.ops]
    results = {type for op in ops for type in op.result_types if isinstance(type, TensorStructInfo)}
    dims += {dim for type in results for dim in dims_in(type)}
    casts = [op for op in ops if isinstance(op, relax.MatchCastOp)]
    choices = [
        _passing(casts, {name: _size(index) + more for index, name in enumerate(names)})
        for more in _HEADROOM
    ]
    sizes = next((choice for choice in choices if _all_positive(dims, choice)), choices[0])
    return [_example(info_of(t), sizes) if isinstance(t, StructInfo) else None for t in types]


def _demanded_type(value: SSAValue) -> Attribute:
    """The value's type, and what the casts on it ask for."""
    type = value.type
    for use in value.uses:
        if isinstance(use.operation, relax.MatchCastOp):
            type = merged(_demanded_type(use.operation.result), type) or type
    return merged(value.type, type) or value.type


def _passing(casts: Sequence[relax.MatchCastOp], sizes: dict[str, int]) -> dict[str, int]:
    """The sizes, but for the symbols that a cast requires to equal another dim."""
    for pair in (pair for op in casts for pair in paired_dims(op.result.type, op.value.type)):
        for dim, other in pair, pair[::-1]:
            if (name := symbol_name(dim)) in sizes and symbols_in(other) <= sizes.keys() - {name}:
                sizes[name] = evaluate(other, sizes)
                break
    return sizes


def _size(index: int) -> int:
    return _SIZES[index] if index < len(_SIZES) else index + 2


def _all_positive(dims: Sequence[Dim], sizes: Mapping[str, int]) -> bool:
    with suppress(ZeroDivisionError):
        values = (substitute(dim, sizes) for dim in dims if not isinstance(dim, int))
        return all(value > 0 for value in values if isinstance(value, int))
    return False


def _example(info: Info, sizes: Mapping[str, int]) -> Any:
    if isinstance(info, tuple):
        return tuple(_example(field, sizes) for field in info)
    if isinstance(info, PrimInfo):
        return np.ones((), dtype_of(ELEMENTS[info.dtype]))
    info = info or TensorInfo(None, None)
    if info.dims is None:
        shape = [_size(axis) for axis in range(2 if info.rank is None else info.rank)]
    else:
        shape = [evaluate(dim, sizes) for dim in info.dims]
    if isinstance(info, ShapeInfo):
        return np.array(shape, np.int64)
    if min(shape, default=0) < 0:
        raise ValueError(f"the shape would be {shape}")
    return shapes.tensor_type(ELEMENTS[info.dtype or "float32"], shape)
