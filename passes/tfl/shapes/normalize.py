"""Patterns that put what converters write into forms whose axes can be followed."""

import numpy as np
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of, is_float, shape_of
from edgeir.dialects.tfl.targets import LITERT
from edgeir.passes import constant, dims, pattern, producer, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.build import reshaped
from edgeir.passes.tfl.views import has_one_scale, source_of


@pattern
def gather_nd_is_reshape(op: tfl.GatherNdOp) -> SSAValue:
    """gather_nd(x, all coordinates in order)  =>  reshape(x), broadcast where they repeat"""
    sizes, wanted = static_dims(op.params), static_dims(op.output)
    coordinates, element = constant(op.indices), element_of(op.params)
    require(element == element_of(op.output) and has_one_scale(element), "the scales change")
    require(coordinates.size, "it has no coordinates")
    for axis in range(coordinates.ndim - 1):
        if (coordinates == (first := coordinates.take([0], axis))).all():
            coordinates = first
    *picks, depth = coordinates.shape
    require(np.prod(picks) == np.prod(sizes[:depth]), "it reads some elements twice, or never")
    in_order = np.moveaxis(np.indices(sizes[:depth]), 0, -1).reshape(coordinates.shape)
    require((coordinates == in_order).all(), "it changes the order of the elements")
    result = reshaped(op.params, (*picks, *sizes[depth:]))
    return result if shape_of(result) == wanted else tfl.broadcast_to(result, wanted)


@pattern
def splice_is_update(op: tfl.ConcatenationOp) -> SSAValue:
    """concatenation(x[:i], row, x[i + 1:])  =>  dynamic_update_slice(x, row, [i, 0, ...])"""
    require(len(op.values) == 3 and op.normalized_axis == 0, "it does not join three along axis 0")
    head, row, tail = op.values
    before, after = producer(head, tfl.SliceOp), producer(tail, tfl.SliceOp)
    x = before.input
    require(after.input is x and x.type == op.output.type, "it does not restore one tensor")
    require(static_dims(row) == (1, *static_dims(x)[1:]), "it does not insert one row")
    is_copy = {*map(element_of, op.values)} == {element_of(x)} and tfl.activation_of(op) == "NONE"
    require(is_copy, "it changes the elements")
    is_open = (constant(before.begin) == 0).all() and (constant(after.size) == -1).all()
    require(is_open, "the slices do not reach the ends")
    index, step = _first_entry(before.size, -1), _first_entry(after.begin, 0)
    following = producer(source_of(step), tfl.AddOp)
    is_next = following.lhs is source_of(index) and (constant(following.rhs) == 1).all()
    require(is_next and tfl.activation_of(following) == "NONE", "the slices leave out no one row")
    zeros = tfl.const(constant(before.begin)[1:])
    update = tfl.dynamic_update_slice(x, row, tfl.concatenation([index, zeros], axis=0))
    assert isinstance(update.owner, Operation)
    require(not LITERT.objections(update.owner), "LiteRT cannot update such a tensor")
    return update


def _first_entry(vector: SSAValue, others: int) -> SSAValue:
    joined = producer(vector, tfl.ConcatenationOp)
    first, *rest = joined.values
    is_plain = shape_of(first) == (1,) and tfl.activation_of(joined) == "NONE"
    require(is_plain and all((constant(v) == others).all() for v in rest), "it cuts another axis")
    return first


PATTERNS = (gather_nd_is_reshape, splice_is_update)


@pattern
def global_pool_is_mean(op: tfl.AveragePool2DOp) -> SSAValue:
    """average_pool_2d(x) over all of x  =>  mean(x, [1, 2]), which also takes a dynamic image"""
    require(dims(op.input)[1:3] == op.window, "its window is not the image")
    require(dims(op.output)[1:3] == (1, 1), "it has several windows")
    require(is_float(element_of(op.input)), "a mean rounds integers in another way")
    require(tfl.activation_of(op) == "NONE", "a mean has no activation")
    return tfl.mean(op.input, [1, 2], keep_dims=True)
