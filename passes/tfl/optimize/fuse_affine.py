"""Moving arithmetic with constants into the weights and the bias of a layer.

A batch normalisation is a product and a sum, which go in one after the other.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue
from xdsl.traits import ConstantLike

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, constant_array, element_of, present, shape_of
from edgeir.passes import PatternPass, constant, known, pattern, producer, rebuild, require
from edgeir.passes.rewrite.indexing import fed_by
from edgeir.passes.rewrite.matching import Declined
from edgeir.passes.tfl.broadcast_constants import per_channel_constant, per_row_constant
from edgeir.passes.tfl.optimize.file_size import require_no_growth
from edgeir.passes.tfl.optimize.signed_zeros import require_unseen_zero_sign

Layer = tfl.Conv2DOp | tfl.DepthwiseConv2DOp | tfl.TransposeConvOp | tfl.FullyConnectedOp
_Arithmetic = tfl.AddOp | tfl.SubOp | tfl.MulOp | tfl.DivOp | tfl.NegOp

_MAX_SCALE = 2.0**40
"""Beyond this factor and its inverse, scaled weights or their sums may leave the range of f32."""
_MAX_SHIFT_AHEAD = 256
"""A larger shift may cancel most of the input, whose digits a sum would lose before that.

The limit also holds once the shift is scaled, by the ops after it or by a weight.
"""


@dataclass(frozen=True)
class Affine:
    """input * scale + shift. Each is a vector: one number, or one for each channel."""

    input: SSAValue
    scale: Array
    shift: Array
    constants: Sequence[SSAValue]


def variable_of(op: _Arithmetic) -> SSAValue:
    """The operand that is not the constant."""
    return last if constant_array(last := op.operands[-1]) is None else op.operands[0]


def as_affine(op: _Arithmetic, channels: int | None = None) -> Affine:
    """What the op computes ahead of its activation. So many `channels` may span several axes."""
    require(element_of(op.output) == f32, "a tensor is not f32")
    if isinstance(op, tfl.NegOp):
        require_unseen_zero_sign(op.output)
        return Affine(op.input, -np.ones(1), np.zeros(1), [])
    x = variable_of(op)
    is_swapped = x is op.rhs
    other = op.lhs if is_swapped else op.rhs
    c = per_row_constant(other, x, channels) if channels else per_channel_constant(other, x, -1)
    require_unseen_zero_sign(op.output)
    c, one, zero = c.astype(np.float64), np.ones(1), np.zeros(1)
    if isinstance(op, tfl.AddOp):
        return Affine(x, one, c, [other])
    if isinstance(op, tfl.SubOp):
        return Affine(x, -one, c, [other]) if is_swapped else Affine(x, one, -c, [other])
    require(
        (abs(np.log(abs(c[c != 0]))) < np.log(_MAX_SCALE)).all(),
        "the factor is too large or too small to fold into weights",
    )
    if isinstance(op, tfl.DivOp):
        require(not is_swapped and c.all(), "the divisor is zero or no constant")
        c = 1 / c
    return Affine(x, c, zero, [other])


def _stored(value: SSAValue | None) -> Array:
    """Weights that can be computed with: neither quantised, nor float16, nor sparse."""
    array = constant(value)
    require(array.dtype == np.float32, "the weights are not f32")
    return array


def _bias(layer: Layer) -> Array:
    if present(layer.bias) is not None:
        return _stored(layer.bias).ravel()
    channels = (shape_of(layer.output) or [None])[-1]
    return np.zeros(known(channels, "the number of channels is unknown"), np.float32)


def _require_floats(layer: Layer) -> None:
    require(element_of(layer.input) == element_of(layer.output) == f32, "a tensor is not f32")
    require(len(layer.results) == 1, "the layer has a second result")


def linear_layer(value: SSAValue) -> Layer:
    """The layer that computes the value for one user, with no activation."""
    layer: Layer = producer(value, Layer, single_use=True)
    _require_floats(layer)
    require(tfl.activation_of(layer) == "NONE", "a fused activation lies between the two ops")
    return layer


def _updated(
    layer: Layer,
    input: SSAValue,
    weights: Array | None,
    bias: Array | None,
    activation: str,
    freed: Sequence[SSAValue] | None,
) -> SSAValue:
    """The layer anew; None keeps an operand. With `freed` constants, the file may not grow."""
    require(activation == "NONE" or activation.startswith("RELU"), "the activation is no clamp")
    first = 1 if isinstance(layer, tfl.TransposeConvOp) else 0
    operands: dict[int, SSAValue] = dict(enumerate(layer.operands)) | {2 * first: input}
    with np.errstate(over="ignore"):
        changes = ((1, weights), (2 + first, bias))
        arrays = {index: new.astype(np.float32) for index, new in changes if new is not None}
    require(all(np.isfinite(new).all() for new in arrays.values()), "the weights are not finite")
    if freed is not None:
        replaced = [old for index in arrays if (old := present(operands.get(index))) is not None]
        require_no_growth(arrays.values(), [*replaced, *freed])
    operands |= {index: tfl.const(new) for index, new in arrays.items()}
    return rebuild(
        layer,
        operands=list(operands.values()),
        fused_activation_function=activation,
        result_type=layer.output.type,
    )


def followed_by(layer: Layer, affine: Affine, activation: str, may_grow: bool = False) -> SSAValue:
    """One layer that computes activation(affine(layer))."""
    weights = bias = None
    if (affine.scale != 1).any():
        weights = _stored(layer.filter)
        is_last = isinstance(layer, tfl.DepthwiseConv2DOp)
        weights = weights * (affine.scale if is_last else affine.scale.reshape(_first(weights)))
    if affine.shift.any() or (weights is not None and present(layer.bias) is not None):
        bias = _bias(layer) * affine.scale + affine.shift
    freed = None if may_grow else affine.constants
    return _updated(layer, layer.input, weights, bias, activation, freed)


def _first(weights: Array) -> tuple[int, ...]:
    """The shape of a vector along the first axis."""
    return (-1,) + (1,) * (weights.ndim - 1)


def _facing(layer: Layer, weights: Array, vector: Array) -> Array:
    """For each weight, the element of a vector over the input's channels that it multiplies."""
    depth, channels = weights.shape[-1], len(vector)
    if channels == 1:
        return vector
    if isinstance(layer, tfl.DepthwiseConv2DOp):
        return vector.repeat(depth // channels)
    if isinstance(layer, tfl.FullyConnectedOp):
        require(depth % channels == 0, "a row does not hold whole sets of channels")
        return np.tile(vector, depth // channels)
    groups = vector.reshape(-1, 1, 1, depth)
    return groups.repeat(len(weights) // len(groups), axis=0)


def require_small_shift(size: float) -> None:
    """Decline if a bias that took this shift would cancel the digits of an input."""
    is_small = size <= _MAX_SHIFT_AHEAD
    require(is_small, "the shift is too large to fold into the bias without losing precision")


def scaled_shift(affine: Affine) -> float:
    """The size, after this op, of the nearest shift ahead of it that could be fused; else 0."""
    scale = affine.scale
    with suppress(Declined):
        while not affine.shift.any():
            affine = as_affine(producer(affine.input, _Arithmetic, single_use=True))
            scale = scale * affine.scale
        if abs(affine.shift).max() <= _MAX_SHIFT_AHEAD:
            return float(abs(affine.shift * scale).max())
    return 0


@fed_by(Layer, tfl.ReshapeOp)
@pattern
def fuse_affine_after(op: _Arithmetic) -> SSAValue:
    """layer(x, w, b) * s + t  =>  layer(x, w * s, b * s + t); likewise -, / and negation"""
    x = variable_of(op)
    if not isinstance(x.owner, tfl.ReshapeOp):
        return followed_by(linear_layer(x), as_affine(op), tfl.activation_of(op))
    reshape = producer(x, tfl.ReshapeOp, single_use=True)
    layer = linear_layer(reshape.input)
    channels = (shape_of(layer.output) or [None])[-1]
    affine = as_affine(op, channels)
    require({len(affine.scale), len(affine.shift)} <= {1, channels}, "the reshape mixes channels")
    operands = [followed_by(layer, affine, tfl.activation_of(op)), *reshape.operands[1:]]
    return rebuild(reshape, operands=operands, result_type=op.output.type)


@fed_by(tfl.AddOp)
@fed_by(ConstantLike)
@pattern
def fuse_shift_after_sum(op: tfl.AddOp | tfl.SubOp) -> SSAValue:
    """(layer(x, w, b) + y) + t  =>  layer(x, w, b + t) + y"""
    affine = as_affine(op)
    sum = producer(affine.input, tfl.AddOp, single_use=True)
    require(tfl.activation_of(sum) == "NONE", "a fused activation lies between the two ops")
    require((affine.scale == 1).all(), "the sum is scaled or negated, not just shifted")
    term, other = sum.operands if isinstance(sum.lhs.owner, Layer) else reversed(sum.operands)
    layer = linear_layer(term)
    channels = (shape_of(term) or [None])[-1]
    require(len(affine.shift) in (1, channels), "the sum broadcasts the layer's channels")
    return rebuild(
        sum,
        operands=[followed_by(layer, affine, "NONE"), other],
        fused_activation_function=tfl.activation_of(op),
        result_type=op.output.type,
    )


@fed_by(_Arithmetic)
@pattern
def fuse_affine_ahead(layer: Layer) -> SSAValue:
    """layer(x * s + t, w, b)  =>  layer(x, w * s, b + layer(t, w)); likewise -, / and negation"""
    op = producer(layer.input, _Arithmetic, single_use=True)
    _require_floats(layer)
    require(tfl.activation_of(op) == "NONE", "a fused activation lies between the two ops")
    affine, old = as_affine(op), _stored(layer.filter)
    weights = bias = None
    if (affine.scale != 1).any():
        # In the weights, the scale would no longer tell how much an earlier shift cancels.
        require_small_shift(scaled_shift(affine))
        weights = old * _facing(layer, old, affine.scale)
    if affine.shift.any():
        require(
            not isinstance(layer, tfl.TransposeConvOp),
            "a shift ahead of a transposed convolution is not one bias for all positions",
        )
        pads = old.ndim == 4 and old.shape[1:3] != (1, 1) and layer.option("padding") == "SAME"
        require(not pads, "SAME padding adds zeros that the shift does not reach")
        terms = old * _facing(layer, old, affine.shift)
        require_small_shift(max(abs(affine.shift).max(), abs(terms).max(initial=0)))
        axes = (0, 1, 2) if isinstance(layer, tfl.DepthwiseConv2DOp) else range(1, old.ndim)
        bias = _bias(layer) + terms.sum(tuple(axes))
    return _updated(layer, affine.input, weights, bias, tfl.activation_of(layer), affine.constants)


@fed_by(Layer)
@pattern
def merge_parallel_layers(op: tfl.AddOp | tfl.SubOp) -> SSAValue:
    """layer(x, v, a) + layer(x, w, b)  =>  layer(x, v + w, a + b); likewise -"""
    left, right = linear_layer(op.lhs), linear_layer(op.rhs)
    require(left.input is right.input, "the two layers have different inputs")
    require(
        left.name == right.name and left.properties == right.properties,
        "the two layers differ in their kind or their properties",
    )
    if isinstance(left, tfl.TransposeConvOp):
        require(
            left.output_shape is right.operands[0],
            "the two layers have different output_shape operands",
        )
    v, w = _stored(left.filter), _stored(right.filter)
    require(v.shape == w.shape, "the weights differ in shape")
    sign = np.float64(1 if isinstance(op, tfl.AddOp) else -1)
    freed, bias = [right.filter], None
    if (other := present(right.bias)) is not None:
        freed, bias = [*freed, other], _bias(left) + sign * _bias(right)
    return _updated(left, left.input, v + sign * w, bias, tfl.activation_of(op), freed)


class FuseAffine(PatternPass):
    """Fuses arithmetic with constants, on either side, into convolutions and dense layers.

    It leaves alone what is quantised, and weights that are shared, sparse or float16.
    """

    name = "tfl-fuse-affine"
    patterns = (fuse_affine_after, fuse_shift_after_sum, fuse_affine_ahead, merge_parallel_layers)


@pattern
def fuse_bias(op: tfl.AddOp | tfl.SubOp) -> SSAValue:
    """layer(x, w, b) + c  =>  layer(x, w, b + c); likewise for - c"""
    affine = as_affine(op)
    layer = linear_layer(affine.input)
    require((affine.scale == 1).all(), "the layer's result is subtracted, not added")
    require(not isinstance(layer, tfl.TransposeConvOp), "onert refuses this layer with a bias")
    return followed_by(layer, affine, tfl.activation_of(op), may_grow=True)


class FuseBiases(PatternPass):
    """Fuses an added or subtracted constant into a convolution or a fully connected layer."""

    name = "tfl-fuse-biases"
    patterns = (fuse_bias,)
