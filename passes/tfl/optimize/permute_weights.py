"""Removing the transposes between convolutions and dense layers that were trained on NCHW."""

from collections.abc import Sequence
from math import prod

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, element_of, present, static_shape
from edgeir.passes import PatternPass, constant, decline, known, pattern, producer, rebuild, require
from edgeir.passes.rewrite.matching import dims
from edgeir.passes.tfl.permutations import perm_of


def _own_weights(layer: Operation) -> Array:
    """The weights of a dense layer, if they can be reordered in place."""
    if not isinstance(layer, tfl.FullyConnectedOp):
        decline("a user is no dense layer")
    weights = constant(layer.filter)
    require(
        element_of(layer.input) == element_of(layer.filter) == f32,
        "the layer's input or weights are not f32",
    )
    require(not layer.filter.has_more_than_one_use(), "the weights would be stored twice")
    return weights


def _item_sizes(value: SSAValue) -> tuple[int, ...]:
    shape = dims(value)
    return known(static_shape(shape[1:]), "a size other than the batch is dynamic")


def _sources(transpose: tfl.TransposeOp, row_lengths: Sequence[int]) -> Array:
    """For each element of a transposed item of the batch, where it was in the item before."""
    perm = perm_of(transpose)
    require(perm[:1] == (0,), "the transpose moves the batch axis")
    sizes = _item_sizes(transpose.input)
    require(set(row_lengths) == {prod(sizes)}, "a row is not one item of the batch")
    return np.arange(prod(sizes)).reshape(1, *sizes).transpose(perm).ravel()


@pattern
def permute_weight_columns(layer: tfl.FullyConnectedOp) -> SSAValue:
    """fully_connected(flatten(transpose(x)), w)  =>  fully_connected(flatten(x), w permuted)"""
    flatten = producer(layer.input, tfl.ReshapeOp)
    transpose = producer(flatten.input, tfl.TransposeOp, single_use=True)
    # The transpose goes only once every layer that reads it has been rewritten.
    lengths = [_own_weights(use.operation).shape[1] for use in flatten.output.uses]
    weights = _own_weights(layer).take(np.argsort(_sources(transpose, lengths)), axis=1)
    input = rebuild(
        flatten, operands=[transpose.input, *flatten.operands[1:]], result_type=layer.input.type
    )
    return rebuild(layer, operands=[input, tfl.const(weights), *layer.operands[2:]])


@pattern
def permute_weight_rows(transpose: tfl.TransposeOp) -> SSAValue:
    """transpose(reshape(fully_connected(x, w)))  =>  reshape(fully_connected(x, w permuted))"""
    unflatten = producer(transpose.input, tfl.ReshapeOp, single_use=True)
    layer = producer(unflatten.input, tfl.FullyConnectedOp, single_use=True)
    require(len(layer.results) == 1, "the layer has a second result")
    weights = _own_weights(layer)
    rows = _sources(transpose, [len(weights)])
    bias = [] if present(layer.bias) is None else [tfl.const(constant(layer.bias).ravel()[rows])]
    permuted = rebuild(layer, operands=[layer.input, tfl.const(weights[rows]), *bias])
    sizes = [-1, *_item_sizes(transpose.output)]
    return tfl.reshape(permuted, sizes, result_type=transpose.output.type)


class PermuteWeights(PatternPass):
    """Moves a transpose into the weights of a dense layer on the other side of a reshape."""

    name = "tfl-permute-weights"
    patterns = (permute_weight_columns, permute_weight_rows)
