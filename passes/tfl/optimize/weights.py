"""Weights that a rewrite may replace."""

from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import Array, element_of, present
from edgeir.passes import constant, require
from edgeir.passes.analysis.duplicate_constants import has_duplicate

Layer = tfl.FullyConnectedOp | tfl.Conv2DOp | tfl.DepthwiseConv2DOp | tfl.TransposeConvOp


def own_weights(layer: Layer, *, allow_duplicate: bool = False) -> Array:
    """The filter of a float layer, if no other use, and no equal constant, keeps it in the file."""
    tensors = (layer.input, layer.filter, *layer.results)
    require(all(element_of(each) == f32 for each in tensors), "a tensor is not f32")
    require(len(layer.results) == 1, "the layer has a second result")
    weights = constant(layer.filter)
    is_own = layer.filter.has_one_use() and (allow_duplicate or not has_duplicate(layer.filter))
    require(is_own, "the weights are shared, and would be stored twice")
    return weights


def bias_of(layer: Layer, channels: Array) -> SSAValue | None:
    """The bias of these output channels."""
    return (
        None if present(layer.bias) is None else tfl.const(constant(layer.bias).ravel()[channels])
    )
