"""Fused activations, as ops of their own."""

from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import QuantizedType, element_of
from edgeir.dialects.core.quant import full_range
from edgeir.dialects.tfl.kernels.common import activation_bounds
from edgeir.dialects.tfl.ops.base import CLAMPS, HasActivation
from edgeir.dialects.tfl.targets import Target
from edgeir.passes import known, pattern, rebuild, require
from edgeir.passes.rewrite.matching import only_if
from edgeir.passes.tfl.legalize.scales import affine

_ACTIVATIONS = {
    "RELU": tfl.relu,
    "RELU6": tfl.relu6,
    "RELU_N1_TO_1": tfl.relu_n1_to_1,
    "TANH": tfl.tanh,
}


def activated(x: SSAValue, activation: str) -> SSAValue:
    if activation == "NONE":
        return x
    build = known(_ACTIVATIONS.get(activation), f"no op computes the activation {activation}")
    return build(x, result_type=element_of(x))


@pattern
def unfuse_activation(op: HasActivation, target: Target) -> SSAValue:
    """f(x) with a fused RELU  =>  relu(f(x)); likewise RELU6 and RELU_N1_TO_1

    A quantised f(x) keeps the result's scale, so it saturates only where the result did.
    """
    activation = tfl.activation_of(op)
    only_if(activation != "NONE" and len(op.results) == 1, "it has no activation to take apart")
    (result,) = op.results
    bare = rebuild(op, fused_activation_function="NONE", result_type=result.type)
    assert isinstance(bare.owner, Operation)
    only_if(
        target.objections(bare.owner) != target.objections(op),
        "it would fit no better without its activation",
    )
    require(activation in CLAMPS, f"some kernels apply a fused {activation}, and others ignore it")
    if isinstance(element_of(result), QuantizedType):
        stored_range = full_range(affine(result).storage_type)
        if activation_bounds(op) == stored_range:
            return bare
    return activated(bare, activation)
