"""Weights that an op unpacks when the model runs, stored unpacked."""

from xdsl.ir import Operation, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import constant_array
from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.evaluation import Evaluator, Unsupported
from edgeir.dialects.core.evaluation.evaluator import execute_op
from edgeir.dialects.core.shapes import element_of
from edgeir.dialects.tfl.ops.constants import SparseConstant
from edgeir.passes import decline, known, pattern
from edgeir.passes.tfl.legalize.builders import stored


def _result(op: Operation, *operands: Array) -> Array:
    try:
        result: Array = execute_op(op, Evaluator().configure(op), operands)[0]
    except Unsupported as reason:
        decline(f"its weights cannot be unpacked: {reason}")
    return result


@pattern
def unpack_weights(op: tfl.DequantizeOp | tfl.DensifyOp) -> SSAValue:
    """dequantize(constant), densify(constant)  =>  a constant"""
    packed = op.input.owner.input if isinstance(op.input.owner, tfl.DensifyOp) else op.input
    if isinstance(packed.owner, SparseConstant):
        weights = _result(packed.owner)
    else:
        weights = known(constant_array(packed), "its input is not constant")
    return stored(_result(op, weights), element_of(op.output))


PATTERNS = (unpack_weights,)
