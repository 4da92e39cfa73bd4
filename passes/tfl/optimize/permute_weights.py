"""Removing the transposes between convolutions and dense layers that were trained on NCHW."""

from math import prod

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, static_shape
from edgeir.passes import PatternPass, decline, known, pattern, producer, rebuild, require
from edgeir.passes.analysis.wide_values import once_if_wide
from edgeir.passes.rewrite.matching import dims
from edgeir.passes.tfl.optimize.weights import bias_of, own_weights
from edgeir.passes.tfl.permutations import perm_of


def _row_lengths(input: SSAValue) -> set[int]:
    """Those of the dense layers that read it, if all their weights can be reordered in place."""
    lengths = set()
    for use in input.uses:
        if not isinstance(layer := use.operation, tfl.FullyConnectedOp):
            decline("a user is no dense layer")
        lengths.add(own_weights(layer, allow_duplicate=True).shape[1])
    return lengths


def _item_sizes(value: SSAValue) -> tuple[int, ...]:
    shape = dims(value)
    return known(static_shape(shape[1:]), "a size other than the batch is dynamic")


def _sources(transpose: tfl.TransposeOp, row_lengths: set[int]) -> Array:
    """For each element of a transposed item of the batch, where it was in the item before."""
    perm = perm_of(transpose)
    require(perm[:1] == (0,), "the transpose moves the batch axis")
    sizes = _item_sizes(transpose.input)
    require(row_lengths == {prod(sizes)}, "a row is not one item of the batch")
    return np.arange(prod(sizes)).reshape(1, *sizes).transpose(perm).ravel()


@pattern
def permute_weight_columns(layer: tfl.FullyConnectedOp) -> SSAValue:
    """fully_connected(flatten(transpose(x)), w)  =>  fully_connected(flatten(x), w permuted)"""
    flatten = producer(layer.input, tfl.ReshapeOp)
    transpose = producer(flatten.input, tfl.TransposeOp, single_use=True)
    # The transpose goes only once every layer that reads it has been rewritten.
    lengths = once_if_wide(_row_lengths, flatten.output)
    weights = own_weights(layer, allow_duplicate=True)
    weights = weights.take(np.argsort(_sources(transpose, {*lengths, weights.shape[1]})), axis=1)
    input = rebuild(
        flatten, operands=[transpose.input, *flatten.operands[1:]], result_type=layer.input.type
    )
    return rebuild(layer, operands=[input, tfl.const(weights), *layer.operands[2:]])


@pattern
def permute_weight_rows(transpose: tfl.TransposeOp) -> SSAValue:
    """transpose(reshape(fully_connected(x, w)))  =>  reshape(fully_connected(x, w permuted))"""
    unflatten = producer(transpose.input, tfl.ReshapeOp, single_use=True)
    layer = producer(unflatten.input, tfl.FullyConnectedOp, single_use=True)
    weights = own_weights(layer, allow_duplicate=True)
    rows = _sources(transpose, {len(weights)})
    bias = [] if (reordered := bias_of(layer, rows)) is None else [reordered]
    permuted = rebuild(layer, operands=[layer.input, tfl.const(weights[rows]), *bias])
    sizes = [-1, *_item_sizes(transpose.output)]
    return tfl.reshape(permuted, sizes, result_type=transpose.output.type)


class PermuteWeights(PatternPass):
    """Moves a transpose into the weights of a dense layer on the other side of a reshape."""

    name = "tfl-permute-weights"
    patterns = (permute_weight_columns, permute_weight_rows)
