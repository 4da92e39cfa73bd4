"""The values of relax's symbolic dims, and indices that are computed from sizes."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial, reduce
from itertools import takewhile

import numpy as np
from xdsl.dialects.builtin import UnrealizedConversionCastOp
from xdsl.ir import Attribute, Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import dtype_of, element_of
from edgeir.dialects.relax.ops.base import RelaxOp
from edgeir.dialects.relax.relations import unify
from edgeir.dialects.relax.struct_info import ShapeStructInfo, TensorStructInfo, info_of
from edgeir.dialects.relax.symbolic import Dim, Dims, Expr, Factor, substitute, symbol, symbols_in
from edgeir.passes import decline, dims
from edgeir.passes.relax.to_tfl.lowering import cast
from edgeir.passes.tfl import build

_FUNCTIONS: dict[str, Callable[[SSAValue, SSAValue], SSAValue]] = {
    "//": tfl.floor_div,
    "%": tfl.floor_mod,
    "min": tfl.minimum,
    "max": tfl.maximum,
}


def as_scalar(size: build.Size) -> SSAValue:
    return tfl.const(np.int32(size)) if isinstance(size, int) else build.reshaped(size, [])


def positions(size: build.Size) -> SSAValue:
    """0, 1, ... up to the size."""
    return tfl.range(as_scalar(0), as_scalar(size), as_scalar(1))


def coordinates(x: SSAValue, axis: int) -> SSAValue:
    """Each element's index on one axis, in a shape that broadcasts to the tensor's."""
    size = build.size_of(x, axis)
    return build.reshaped(positions(size), [size, *[1] * (len(dims(x)) - axis - 1)])


def brought_inside(indices: SSAValue, size: build.Size, *, wraps: bool) -> SSAValue:
    """Indices into an axis, wrapped around or else clipped."""
    if wraps:
        return tfl.floor_mod(indices, cast(as_scalar(size), element_of(indices)))
    last = cast(as_scalar(build.plus(size, -1)), element_of(indices))
    return tfl.maximum(tfl.minimum(indices, last), 0)


def flattened(x: SSAValue) -> SSAValue:
    return tfl.reshape(x, [-1])


def scalar_property(op: RelaxOp, name: str, element: Attribute) -> SSAValue:
    """A number or a dim as a tensor of rank 0; by default 0. Integers saturate."""
    value, dtype = op.option(name) or 0, dtype_of(element)
    if isinstance(value, Expr):
        return cast(as_scalar(computed(value, op)), element)
    if dtype.kind in "iu":
        value = min(max(value, np.iinfo(dtype).min), np.iinfo(dtype).max)
    with np.errstate(over="ignore"):
        return tfl.const(np.asarray(value).astype(dtype))


def result_sizes(op: Operation) -> list[build.Size] | None:
    stated = info_of(op.results[0]).dims
    return None if stated is None else [computed(dim, op) for dim in stated]


def computed(dim: Dim, op: Operation) -> build.Size:
    """A symbolic dim's value, from the sizes of the first values that bind its symbols."""
    if isinstance(dim, int):
        return dim
    solved: dict[str, Dim] = {}
    sizes: dict[str, build.Size] = {}
    for stated, read in _shapes_before(op):
        if symbols_in(*stated) - solved.keys():
            stand_ins = {f"size{len(sizes) + axis}": size for axis, size in enumerate(read())}
            sizes |= stand_ins
            solved = unify([*zip(stated, map(symbol, stand_ins), strict=True)], solved)
        if symbols_in(dim) <= solved.keys():
            return evaluated(substitute(dim, solved), sizes)
    decline(f"nothing before it binds the symbol '{min(symbols_in(dim) - solved.keys())}'")


def _shapes_before(op: Operation) -> Iterator[tuple[Dims, Callable[[], list[build.Size]]]]:
    """The dims of earlier values, found by the casts that tie lowered values to struct info."""
    for earlier in takewhile(lambda other: other is not op, op.parent.ops if op.parent else ()):
        if isinstance(earlier, UnrealizedConversionCastOp):
            type = earlier.outputs[0].type
            if isinstance(type, (TensorStructInfo, ShapeStructInfo)) and type.info.dims:
                read = build.sizes_of if isinstance(type, TensorStructInfo) else build.entries
                yield type.info.dims, partial(read, earlier.inputs[0])


def evaluated(dim: Dim, sizes: Mapping[str, build.Size]) -> build.Size:
    """The dim with these values for its symbols. Tensors of them broadcast."""

    def value(factor: Factor) -> build.Size:
        if isinstance(factor, str):
            return sizes[factor]
        operands = (build.vector([evaluated(side, sizes)]) for side in (factor.lhs, factor.rhs))
        return _FUNCTIONS[factor.function](*operands)

    if isinstance(dim, int):
        return dim
    terms = (build.product([*map(value, factors), scale]) for factors, scale in dim.terms)
    return reduce(build.plus, terms)
