"""Weights that an op unpacks when the model runs, stored unpacked."""

from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import constant_array, element_of
from edgeir.dialects.tfl.ops.constants import SparseConstant
from edgeir.passes import known, pattern
from edgeir.passes.common.fold_constants import folded
from edgeir.passes.tfl.legalize.builders import stored


@pattern
def unpack_weights(op: tfl.DequantizeOp | tfl.DensifyOp) -> SSAValue:
    """dequantize(constant), densify(constant)  =>  a constant"""
    packed = op.input.owner.input if isinstance(op.input.owner, tfl.DensifyOp) else op.input
    if isinstance(packed.owner, SparseConstant):
        (weights,) = folded(packed.owner)
    else:
        weights = known(constant_array(packed), "its input is not constant")
    return stored(folded(op, weights)[0], element_of(op.output))


PATTERNS = (unpack_weights,)
