"""Moving scales and shifts into weights that lie further off than `tfl-fuse-affine` looks."""

from contextlib import suppress
from math import prod

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue
from xdsl.traits import ConstantLike

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, element_of
from edgeir.passes import (
    PatternPass,
    constant,
    decline,
    pattern,
    producer,
    rebuild,
    require,
)
from edgeir.passes.analysis.wide_values import once_if_wide
from edgeir.passes.rewrite.indexing import fed_by
from edgeir.passes.rewrite.matching import Declined, static_dims
from edgeir.passes.tfl.optimize.fuse_affine import (
    Affine,
    Layer,
    as_affine,
    followed_by,
    linear_layer,
    require_small_shift,
    scaled_shift,
    variable_of,
)
from edgeir.passes.tfl.optimize.latency.rearrangement import Rearrangement, trace
from edgeir.passes.tfl.optimize.weights import own_weights
from edgeir.passes.tfl.views import VIEWS


def _scaling(op: tfl.MulOp) -> Affine:
    require(tfl.activation_of(op) == "NONE", "the product has an activation")
    affine = as_affine(op)
    require(affine.scale.all(), "a factor is zero")
    return affine


def _one_factor(op: tfl.MulOp) -> Affine:
    affine = _scaling(op)
    require(len(affine.scale) == 1, "the factor is not one number")
    return affine


def _moves(value: SSAValue) -> Rearrangement:
    """The reshapes and transposes that lead to a value, and to nothing else."""
    moves = trace(value, tfl.TransposeOp)
    require(value.has_one_use() and moves.source.has_one_use(), "a tensor has other uses")
    return moves


def _moved_alike(source: SSAValue, moves: Rearrangement) -> SSAValue:
    for op in moves.ops:
        require(isinstance(op, tfl.ReshapeOp | tfl.TransposeOp), "a view is no reshape")
        assert isinstance(op, tfl.ReshapeOp | tfl.TransposeOp)
        source = rebuild(op, operands=[source, *op.operands[1:]], result_type=op.output.type)
    return source


def _absorbing(value: SSAValue, factor: Array) -> SSAValue:
    """value * factor, from the layer or the scaling that computes it."""
    moves = _moves(value)
    if isinstance(op := moves.source.owner, tfl.MulOp):
        inner = _one_factor(op)
        product = (constant(inner.constants[0]) * factor.item()).astype(np.float32)
        return _moved_alike(tfl.mul(inner.input, tfl.const(product)), moves)
    scaling = Affine(moves.source, factor, np.zeros(1), [])
    return _moved_alike(followed_by(linear_layer(moves.source), scaling, "NONE"), moves)


def _with_operand(op: tfl.BatchMatMulOp, index: int, value: SSAValue) -> SSAValue:
    operands = [value, op.y] if index == 0 else [op.x, value]
    return rebuild(op, operands=operands, result_type=op.output.type)


def _size(value: SSAValue) -> int:
    return prod(static_dims(value))


@fed_by(*VIEWS, tfl.TransposeOp)
@fed_by(ConstantLike)
@pattern
def fold_scale_across_moves(op: tfl.MulOp) -> SSAValue:
    """transpose(reshape(layer(x, w))) * s  =>  transpose(reshape(layer(x, w * s)))"""
    require(_moves(variable_of(op)).ops, "no reshape or transpose comes before it")
    affine = _one_factor(op)
    return _absorbing(affine.input, affine.scale)


@fed_by(*VIEWS, tfl.TransposeOp, tfl.BatchMatMulOp)
@fed_by(ConstantLike)
@pattern
def scale_ahead_of_matmul(op: tfl.MulOp) -> SSAValue:
    """batch_matmul(a, b) * s  =>  batch_matmul(a * s, b), where a absorbs it or is smaller"""
    moves = _moves(variable_of(op))
    matmul = producer(moves.source, tfl.BatchMatMulOp)
    affine = _one_factor(op)
    require(element_of(matmul.x) == element_of(matmul.y) == f32, "an operand is not f32")
    for index, operand in enumerate(matmul.operands):
        with suppress(Declined):
            scaled = _absorbing(operand, affine.scale)
            return _moved_alike(_with_operand(matmul, index, scaled), moves)
    index, operand = min(enumerate(matmul.operands), key=lambda pair: _size(pair[1]))
    require(_size(operand) < _size(matmul.output), "no operand is smaller than the product")
    scaled = tfl.mul(operand, affine.scale.item())
    return _moved_alike(_with_operand(matmul, index, scaled), moves)


@pattern
def merge_matmul_scales(op: tfl.BatchMatMulOp) -> SSAValue:
    """batch_matmul(a * s, b * t)  =>  batch_matmul(a * (s * t), b); or into a's weights"""
    for index in sorted((1, 0), key=lambda index: -_size(op.operands[index])):
        with suppress(Declined):
            moves = _moves(op.operands[index])
            affine = _one_factor(producer(moves.source, tfl.MulOp))
            operands = [_absorbing(op.operands[1 - index], affine.scale)]
            operands.insert(index, _moved_alike(affine.input, moves))
            return rebuild(op, operands=operands, result_type=op.output.type)
    decline("no operand is scaled by a number that the other can take")


@fed_by(tfl.MulOp)
@pattern
def fold_shared_scale(op: tfl.FullyConnectedOp) -> SSAValue:
    """fully_connected(x * s, w)  =>  fully_connected(x, w * s), where only such layers read it"""
    affine = _scaling(producer(op.input, tfl.MulOp))
    require_small_shift(scaled_shift(affine))
    once_if_wide(_require_only_layers, op.input)
    weights = _scaled_weights(op, affine.scale)
    return rebuild(op, operands=[affine.input, tfl.const(weights), *op.operands[2:]])


def _require_only_layers(product: SSAValue) -> None:
    """The product goes only once every layer that reads it has been rewritten."""
    scale = _scaling(producer(product, tfl.MulOp)).scale
    for use in product.uses:
        if not isinstance(layer := use.operation, tfl.FullyConnectedOp) or use.index != 0:
            decline("a user is no dense layer")
        _scaled_weights(layer, scale)


def _scaled_weights(layer: tfl.FullyConnectedOp, scale: Array) -> Array:
    weights = own_weights(layer)
    require(len(scale) in (1, weights.shape[-1]), "a row is not one set of channels")
    scaled: Array = weights * scale
    require(
        abs(scaled).max(initial=0) <= np.finfo(np.float32).max, "the weights would not be finite"
    )
    return scaled.astype(np.float32)


@fed_by(Layer)
@fed_by(tfl.AddOp)
@pattern(commutative=True)
def fold_residual_shift(op: tfl.AddOp) -> SSAValue:
    """layer(x, w, b) + (y + t)  =>  layer(x, w, b + t) + y"""
    layer = linear_layer(op.lhs)
    shift = producer(op.rhs, tfl.AddOp, single_use=True)
    require(tfl.activation_of(shift) == "NONE", "a fused activation lies between the two ops")
    affine = as_affine(shift)
    require(len(affine.shift) in (1, *static_dims(op.lhs)[-1:]), "the sum broadcasts the channels")
    require_small_shift(abs(affine.shift).max())
    operands = [followed_by(layer, affine, "NONE"), affine.input]
    return rebuild(op, operands=operands, result_type=op.output.type)


class FoldScales(PatternPass):
    """Moves scales into weights across reshapes, transposes and batch matmuls."""

    name = "tfl-fold-scales"
    patterns = (
        fold_scale_across_moves,
        scale_ahead_of_matmul,
        merge_matmul_scales,
        fold_shared_scale,
        fold_residual_shift,
    )
