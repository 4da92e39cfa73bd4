"""Constants that are results. One that is an operand is made anew by `converted`."""

from xdsl.dialects import arith
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import is_constant
from edgeir.dialects.tfl.ops.constants import DenseConstant
from edgeir.passes import constant, pattern, require
from edgeir.passes.common.fold_constants import FoldConstants, fold_constant
from edgeir.passes.tfl.to_tosa.type_conversion import converted


@pattern
def lower_constant(op: DenseConstant | arith.ConstantOp) -> SSAValue:
    """pseudo_const, pseudo_qconst  =>  const"""
    require(is_constant(op.results[0]), "it is a variable tensor, or its data was elided")
    constant(op.results[0])
    return converted(op.results[0])


@pattern
def fold_sizes(op: tfl.ShapeOp | tfl.RankOp | tfl.RangeOp | tfl.BroadcastArgsOp) -> list[SSAValue]:
    """shape(x), range(constants), ...  =>  a constant, however large"""
    results: list[SSAValue] = fold_constant.rewrite(op, FoldConstants(allow_growth=True))
    return results


PATTERNS = (lower_constant, fold_sizes)
