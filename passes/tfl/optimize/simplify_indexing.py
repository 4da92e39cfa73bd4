"""Ops that find positions, or read and write at them, and have less to do than it seems."""

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of, present
from edgeir.dialects.tfl.ops.reduction import ArgReductionOp
from edgeir.passes import ANY, constant, dims, known, match, pattern, producer, rebuild, require
from edgeir.passes.rewrite.indexing import fed_by
from edgeir.passes.rewrite.matching import in_place_of, static_dims
from edgeir.passes.tfl.optimize.file_size import require_no_growth
from edgeir.passes.tfl.views import underlying


@pattern
def gather_is_identity(op: tfl.GatherOp | tfl.GatherNdOp) -> SSAValue:
    """gather(x, [0, 1, ...])  =>  x, and gather_nd(x, [[0], [1], ...])  =>  x"""
    params, indices = in_place_of(op, op.params), constant(op.indices)
    if isinstance(op, tfl.GatherOp):
        # With a batch axis, a vector of indices would lower the rank.
        is_whole = indices.shape == (dims(params)[op.option("axis")],)
    else:
        is_whole = indices.shape == (*dims(params)[:1], 1)
    require(is_whole, "it does not take as many slices as one axis has")
    require((indices.ravel() == np.arange(indices.size)).all(), "the indices are not in order")
    return params


@pattern
def update_is_whole(op: tfl.DynamicUpdateSliceOp) -> SSAValue:
    """dynamic_update_slice(x, update, start)  =>  update, where that has the shape of x"""
    update = in_place_of(op, op.update)
    require(static_dims(op.input) == dims(update), "the update is smaller than the input")
    return update


@pattern
def drop_softmax_before_arg_max(op: tfl.ArgMaxOp) -> SSAValue:
    """arg_max(softmax(x))  =>  arg_max(x), along the same axis; likewise log_softmax"""
    softmax = producer(op.input, tfl.SoftmaxOp | tfl.LogSoftmaxOp, single_use=True)
    require(element_of(softmax.input) == element_of(op.input) == f32, "a tensor is not f32")
    require(op.normalized_axis == len(dims(op.input)) - 1, "it searches along another axis")
    keeps_order = isinstance(softmax, tfl.LogSoftmaxOp) or softmax.option("beta") > 0
    require(keeps_order, "beta is not positive")
    return rebuild(op, operands=[softmax.input, op.dim], result_type=op.output.type)


@fed_by(tfl.OneHotOp)
@pattern
def one_hot_layer_is_lookup(layer: tfl.FullyConnectedOp) -> SSAValue:
    """fully_connected(one_hot(arg_max(x)), w, b)  =>  gather(transpose(w) + b, arg_max(x))"""
    one_hot = producer(layer.input, tfl.OneHotOp, single_use=True)
    # Out of range, `one_hot` gives zeros and `gather` fails, so the indices need a known origin.
    search = producer(underlying(one_hot.indices), ArgReductionOp)
    elements = {element_of(value) for value in (layer.input, layer.filter, *layer.results)}
    require(elements == {f32} and len(layer.results) == 1, "a tensor is not f32")
    require(tfl.activation_of(layer) == "NONE", "the layer has an activation")
    table, rank = constant(layer.filter).T, len(dims(one_hot.indices))
    is_rows = one_hot.normalized_axis == rank and dims(layer.input)[-1] == len(table)
    require(is_rows and len(dims(layer.output)) == rank + 1, "a row is not one index")
    choices = dims(search.input)[known(search.normalized_axis, "the axis is not constant")]
    require(choices is not None and choices <= len(table), "an index may be out of range")
    match(one_hot, lambda: tfl.one_hot(ANY, ANY, 1, 0, axis=ANY))
    if (bias := present(layer.bias)) is not None:
        require(element_of(bias) == f32, "a tensor is not f32")
        table = table + constant(bias).ravel()
    require_no_growth([table], [layer.filter])
    return tfl.gather(tfl.const(table), one_hot.indices)


PATTERNS = (
    gather_is_identity,
    update_is_whole,
    drop_softmax_before_arg_max,
    one_hot_layer_is_lookup,
)
