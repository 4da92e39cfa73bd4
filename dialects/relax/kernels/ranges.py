"""The integers that ops accept as indices, so that random inputs are valid."""

import numpy as np
from xdsl.ir import SSAValue

from edgeir.dialects import relax
from edgeir.dialects.core.elements import is_integer
from edgeir.dialects.core.evaluation.ranges import Range, Ranges, exactly, operand_ranges
from edgeir.dialects.core.shapes import element_of, shape_of


def _least_size(value: SSAValue, axis: int) -> int:
    shape = shape_of(value)
    return (shape[axis] if shape else None) or 1


def _indices_into(value: SSAValue, axis: int) -> Range:
    return Range(0, _least_size(value, axis) - 1)


@operand_ranges
def move(
    op: relax.AstypeOp
    | relax.BroadcastToOp
    | relax.ExpandDimsOp
    | relax.FlattenOp
    | relax.MatchCastOp
    | relax.PermuteDimsOp
    | relax.RepeatOp
    | relax.ReshapeOp
    | relax.SqueezeOp
    | relax.StridedSliceOp
    | relax.TileOp
    | relax.ToVdeviceOp,
) -> Ranges:
    return {op.operands[0]: op.result}


@operand_ranges
def take(op: relax.TakeOp) -> Ranges:
    is_guarded = op.option("mode") != "fast"
    indices = {} if is_guarded else {op.indices: _indices_into(op.x, op.option("axis") or 0)}
    return {op.x: op.result, **indices}


@operand_ranges
def scatter_elements(op: relax.ScatterElementsOp) -> Ranges:
    return {op.indices: _indices_into(op.data, op.option("axis"))}


@operand_ranges
def nll_loss(op: relax.NllLossOp) -> Ranges:
    rank = len(shape_of(op.predictions) or ())
    return {op.targets: _indices_into(op.predictions, min(rank - 1, 1))}


@operand_ranges
def attention_var_len(op: relax.AttentionVarLenOp) -> Ranges:
    return {
        starts: exactly(np.linspace(0, _least_size(tokens, 1), _least_size(starts, 0)).round())
        for starts, tokens in ((op.seqstart_q, op.queries), (op.seqstart_k, op.keys))
    }


@operand_ranges
def integer_power(op: relax.PowerOp) -> Ranges:
    return {op.x2: Range(1, 3)} if is_integer(element_of(op.x2)) else {}
