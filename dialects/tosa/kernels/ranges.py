"""The integers that operands may hold, so that random inputs give defined results."""

import numpy as np

from edgeir.dialects.core import element_of, shape_of
from edgeir.dialects.core.elements import is_integer, stored_bits
from edgeir.dialects.core.evaluation.ranges import Range, Ranges, operand_ranges
from edgeir.dialects.tosa.ops import binary, conversion, indexing, layout, unary


@operand_ranges
def gather(op: indexing.GatherOp) -> Ranges:
    _, rows, _ = shape_of(op.values) or (None,) * 3
    return {op.indices: Range(0, (rows or 1) - 1)}


@operand_ranges
def scatter(op: indexing.ScatterOp) -> Ranges:
    """Each index has some rows to itself, since none may repeat."""
    _, rows, _ = shape_of(op.values_in) or (None,) * 3
    _, count = shape_of(op.indices) or (None,) * 2
    if rows is None or count is None:
        return {}
    ends = np.arange(count + 1) * rows // count
    return {op.indices: Range(ends[:-1], ends[1:] - 1)}


@operand_ranges
def shift(
    op: binary.ArithmeticRightShiftOp | binary.LogicalLeftShiftOp | binary.LogicalRightShiftOp,
) -> Ranges:
    return {op.input2: Range(0, stored_bits(element_of(op.input2)) - 1)}


@operand_ranges
def moved(
    op: layout.ReshapeOp
    | layout.SliceOp
    | layout.TileOp
    | layout.TransposeOp
    | layout.ReverseOp
    | conversion.CastOp
    | unary.IdentityOp,
) -> Ranges:
    return {op.operands[0]: op.results[0]} if is_integer(element_of(op.results[0])) else {}
