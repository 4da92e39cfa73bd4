"""Moving the addition of a constant into the bias of the layer before it."""

from dataclasses import dataclass

from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.passes import PatternPass, pattern, require
from edgeir.passes.tfl.optimize.fuse_affine import as_affine, followed_by, linear_layer


@pattern
def fuse_bias(op: tfl.AddOp | tfl.SubOp) -> SSAValue:
    """layer(x, w, b) + c  =>  layer(x, w, b + c); likewise for - c"""
    affine = as_affine(op)
    layer = linear_layer(affine.input)
    require((affine.scale == 1).all(), "the layer's result is subtracted, not added")
    require(not isinstance(layer, tfl.TransposeConvOp), "onert refuses this layer with a bias")
    return followed_by(layer, affine, tfl.activation_of(op), may_grow=True)


@dataclass(frozen=True)
class FuseBiases(PatternPass):
    """Fuses an added or subtracted constant into a convolution or a fully connected layer."""

    name = "tfl-fuse-biases"
    patterns = (fuse_bias,)
