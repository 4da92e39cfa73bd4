"""Motifs that move data without computing."""

from itertools import pairwise

import numpy as np
from xdsl.dialects.builtin import i32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import element_of, product, tensor_type
from edgeir.passes.fuzzing.arithmetic import affine, binary, rare, reduction, unary
from edgeir.passes.fuzzing.graph import Graph, Motif, dims, is_float, need, size


def reshaping(g: Graph, x: SSAValue) -> SSAValue:
    shape, rank = dims(x), len(dims(x))
    units, at = [axis for axis, dim in enumerate(shape) if dim == 1], g.randint(0, rank)
    match g.randrange(7):
        case 0:
            return g.op(tfl.expand_dims, x, g.axis(at, rank + 1))
        case 1:
            return g.op(tfl.pack, [x], axis=g.axis(at, rank + 1))
        case 2 if units:
            return g.op(tfl.squeeze, x, squeeze_dims=[g.axis(g.choice(units), rank)])
        case 3 if units:
            return g.op(tfl.unpack, x, axis=g.axis(g.choice(units), rank), num=1)
        case 4:
            return g.reshape(x, [*shape[:at], product(shape[at : at + 2]), *shape[at + 2 :]])
        case 5:
            return g.reshape(x, [*shape[:at], 1, *shape[at:]])
        case _:
            return g.reshape(x, g.sample(shape, rank))


def permutation(g: Graph, x: SSAValue) -> SSAValue:
    need(rank := len(dims(x)))
    return g.transpose(x, g.sample(range(rank), rank))


def _cut(g: Graph, x: SSAValue, axis: int, start: int, stop: int, drops: bool = False) -> SSAValue:
    shape, others = dims(x), 2 ** len(dims(x)) - 1 - 2**axis
    begin = [start * (i == axis) for i in range(len(shape))]
    if not drops and g.chance(0.5):
        sizes = [g.choice([dim or -1, -1]) for dim in shape]
        sizes[axis] = stop - start
        return g.op(tfl.slice, x, begin, sizes)
    end = [stop * (i == axis) for i in range(len(shape))]
    begin[axis] = g.axis(start, size(x, axis))
    masks = {"begin_mask": others, "end_mask": others, "shrink_axis_mask": drops << axis}
    return g.op(tfl.strided_slice, x, begin, end, [1] * len(shape), **masks)


def slicing(g: Graph, x: SSAValue) -> SSAValue:
    axis, rank = g.any_axis(x), len(dims(x))
    if g.chance(0.3):
        strides, everything = [1] * rank, 2**rank - 1
        strides[axis] = g.choice([1, -1, 2])
        masks = {"begin_mask": everything, "end_mask": everything}
        return g.op(tfl.strided_slice, x, [0] * rank, [0] * rank, strides, **masks)
    length = size(x, axis)
    start = g.choice([0, g.randrange(length)])
    stop = g.choice([length, g.randint(start + 1, length)])
    return _cut(g, x, axis, start, stop, stop == start + 1 and g.chance(0.5))


def gathering(g: Graph, x: SSAValue) -> SSAValue:
    axis = g.any_axis(x)
    every = list(range(size(x, axis)))
    indices = g.choice([every, every[::-1], every[-2:], every[-1], [every]])
    return g.op(tfl.gather, x, indices, axis=g.axis(axis, len(dims(x))))


def padding(g: Graph, x: SSAValue) -> SSAValue:
    need(dims(x))
    for _ in range(g.randint(1, 2)):
        amounts = [g.choices([0, 0, 0, 1], k=2) for _ in dims(x)]
        if is_float(x) and g.chance(0.2):
            x = g.op(tfl.padv2, x, amounts, np.float32(g.choice([0, 2])))
        elif is_float(x) and g.chance(0.2):
            x = g.op(tfl.mirror_pad, x, amounts, mode="SYMMETRIC")
        else:
            x = g.op(tfl.pad, x, amounts)
    return x


def joining(g: Graph, x: SSAValue) -> SSAValue:
    axis, rank = g.any_axis(x), len(dims(x))
    for _ in range(g.randint(1, 2)):
        parts = [x, *(g.sibling(x) for _ in range(g.choice([0, 1, 1, 2])))]
        g.shuffle(parts)
        x = g.op(tfl.concatenation, parts, axis=g.axis(g.near(axis, g.any_axis(x)), rank))
    return x


def pieces(g: Graph, x: SSAValue) -> SSAValue:
    """Takes a tensor apart, and mostly puts it together again."""
    axis, rank, drops = g.any_axis(x), len(dims(x)), g.chance(0.35)
    length = size(x, axis)
    need(length <= 6 or not drops)
    cuts = sorted({0, g.randint(0, length), g.randint(0, length), length})
    spans = list(pairwise(range(length + 1) if drops else cuts))
    if g.chance(0.5):
        parts = [_cut(g, x, axis, start, stop, drops) for start, stop in spans]
    elif drops:
        parts = g.ops(tfl.unpack, x, axis=g.axis(axis, rank), num=length)
    elif g.chance(0.5):
        sizes = [stop - start for start, stop in spans]
        sizes[-1] = g.choice([sizes[-1], -1])
        parts = g.ops(tfl.split_v, x, sizes, g.axis(axis, rank), num_splits=len(sizes))
    else:
        count = g.choice([n for n in (1, 2, 3) if length % n == 0])
        parts = g.ops(tfl.split, g.axis(axis, rank), x, num_splits=count)
    parts = g.near(parts, parts[::-1], parts[1:] or parts, [*parts, parts[0]])
    if is_float(x) and g.chance(0.3):
        parts = [unary(g, part) for part in parts]
    if g.chance(0.25):
        g.outputs += parts[1:]
        return parts[0]
    if None not in dims(x) and g.chance(0.3):
        axis = g.any_axis(x)
    packs = drops and (rank == 1 or None in dims(x) or g.chance(0.8))
    return g.op(tfl.pack if packs else tfl.concatenation, parts, axis=g.axis(axis, rank))


def repetition(g: Graph, x: SSAValue) -> SSAValue:
    need(dims(x))
    if g.chance(0.4):
        return g.op(tfl.tile, x, [g.choice([1, 1, 2]) for _ in dims(x)])
    shape = [g.choice([1, 3]) if dim == 1 else size(x, axis) for axis, dim in enumerate(dims(x))]
    if g.chance(0.6):
        return binary(g, g.op(tfl.broadcast_to, x, g.near(shape, [2, *shape])))
    return binary(g, g.op(tfl.tile, x, [n // size(x, axis) for axis, n in enumerate(shape)]))


def computed_shape(g: Graph, x: SSAValue) -> SSAValue:
    """A reshape to sizes that are read from the tensor, as converters write it."""
    need(rank := len(dims(x)))
    shape = tfl.shape(x, result_type=i32)
    if g.chance(0.2):
        return g.op(tfl.reshape, g.reshape(x, [None]), shape, result_type=x.type)
    axes = g.choice([list(range(rank)), g.sample(range(rank), rank)])
    sizes = [tfl.strided_slice(shape, [a], [a + 1], [1], shrink_axis_mask=1) for a in axes]
    wanted = [dims(x)[axis] for axis in axes]
    if rank > 1 and g.chance(0.5):
        sizes[-2:], wanted[-2:] = [tfl.mul(*sizes[-2:])], [product(wanted[-2:])]
    type = tensor_type(element_of(x), wanted)
    return g.op(tfl.reshape, x, tfl.pack(sizes, axis=0), result_type=type)


def chain(g: Graph, x: SSAValue) -> SSAValue:
    kinds = [reshaping, reshaping, reshaping, permutation, permutation, slicing, gathering, joining]
    for _ in range(g.randint(2, 4)):
        x = g.choice(kinds)(g, x)
    return x


def reshaped_region(g: Graph, x: SSAValue) -> SSAValue:
    """Ops between a reshape and its inverse."""
    inner = before = reshaping(g, x)
    motifs = g.choices([unary, affine, binary, rare, reduction, padding], k=g.randint(1, 2))
    for motif in motifs:
        inner = motif(g, inner)
    if padding in motifs or dims(inner) != dims(before):
        return reshaping(g, inner)
    return g.reshape(inner, dims(x))


def shared_view(g: Graph, x: SSAValue) -> SSAValue:
    """Arithmetic on a reshape of a value that has a later user, where kernels may work in place."""
    for _ in range(g.randint(1, 2)):
        x = g.choice([affine, binary, unary])(g, x)
    view = x
    for _ in range(g.randint(1, 2)):
        view = g.choice([reshaping, reshaping, permutation, gathering])(g, view)
    result = g.choice([affine, binary, unary])(g, view)
    if None not in dims(x) and g.chance(0.5):
        return g.op(g.choice([tfl.add, tfl.mul]), g.reshape(result, dims(x)), x)
    g.outputs.append(g.choice([affine, unary])(g, x))
    return result


def stacking(g: Graph, x: SSAValue) -> SSAValue:
    """Joins tensors, and mostly takes them apart again."""
    parts = [x, g.sibling(x)]
    if g.chance(0.4):
        shape = dims(reshaping(g, x))
        parts = [g.reshape(part, shape) for part in parts]
    axis, rank = g.any_axis(parts[0]), len(dims(parts[0]))
    if g.chance(0.5):
        x = g.op(tfl.pack, parts, axis=g.axis(axis, rank + 1))
        if g.chance(0.4):
            return x
        axis = g.near(axis, 0)
        parts = g.ops(tfl.unpack, x, axis=axis, num=size(x, axis))
        need(len(parts) == 2)
    else:
        x = g.op(tfl.concatenation, parts, axis=g.axis(axis, rank))
        axis = g.near(axis, 0)
        need(size(x, axis) % 2 == 0)
        parts = g.ops(tfl.split, g.axis(axis, rank), x, num_splits=2)
    return g.op(tfl.sub, *parts)


def slices(g: Graph, x: SSAValue) -> SSAValue:
    return slicing(g, g.choice([slicing, slicing, joining, padding])(g, x))


MOTIFS: tuple[Motif, ...] = (
    *(chain, chain, chain, pieces, pieces, pieces, slices, slices),
    *(padding, joining, repetition, computed_shape, stacking, reshaped_region, reshaped_region),
    *[shared_view] * 3,
)
