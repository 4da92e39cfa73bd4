"""Constants, and the weights that a model unpacks as it runs."""

from xdsl.dialects.builtin import f16
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of, is_constant
from edgeir.dialects.tfl.ops.constants import DenseConstant, SparseConstant
from edgeir.passes import constant, pattern, require
from edgeir.passes.common.fold_constants import folded
from edgeir.passes.tfl.to_tosa.types import converted


@pattern
def lower_constant(op: DenseConstant) -> SSAValue:
    """pseudo_const, pseudo_qconst  =>  const"""
    require(is_constant(op.results[0]), "it is a variable tensor, or its data was elided")
    constant(op.results[0])
    return converted(op.results[0])


PATTERNS = (lower_constant,)
