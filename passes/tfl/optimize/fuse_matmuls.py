"""Letting a matrix product transpose its own operands."""

from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of, shape_of
from edgeir.passes import PatternPass, pattern, producer, rebuild, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.permutations import perm_of


def _untransposed(value: SSAValue) -> SSAValue:
    """The matrices before a transpose, also across a reshape of the batch axes alone."""
    reshape = value.owner if isinstance(value.owner, tfl.ReshapeOp) else None
    if reshape is not None:
        value = producer(value, tfl.ReshapeOp, single_use=True).input
    transpose = producer(value, tfl.TransposeOp, single_use=reshape is not None)
    perm = perm_of(transpose)
    rank = len(perm)
    require(perm == (*range(rank - 2), rank - 1, rank - 2), "it does not swap the last two axes")
    if reshape is None:
        return transpose.input
    *batch, rows, columns = static_dims(reshape.output)
    require((shape_of(value) or ())[-2:] == (rows, columns), "the reshape changes the matrices")
    return tfl.reshape(transpose.input, [*batch, columns, rows])


def _with_operands(op: tfl.BatchMatMulOp, x: SSAValue, y: SSAValue, flipped: str) -> SSAValue:
    # Quantised kernels round unalike, and the property may decide which of them runs.
    require(element_of(x) == element_of(y) == f32, "an operand is not f32")
    return rebuild(
        op, operands=[x, y], result_type=op.output.type, **{flipped: not op.option(flipped)}
    )


@pattern
def fuse_left_transpose(op: tfl.BatchMatMulOp) -> SSAValue:
    """batch_matmul(transpose(x), y)  =>  batch_matmul(x, y) with adj_x flipped"""
    require(element_of(op.x) == f32, "an operand is not f32")
    return _with_operands(op, _untransposed(op.x), op.y, "adj_x")


@pattern
def fuse_right_transpose(op: tfl.BatchMatMulOp) -> SSAValue:
    """batch_matmul(x, transpose(y))  =>  batch_matmul(x, y) with adj_y flipped"""
    require(element_of(op.y) == f32, "an operand is not f32")
    return _with_operands(op, op.x, _untransposed(op.y), "adj_y")


class FuseMatmuls(PatternPass):
    """Fuses a transpose of the last two axes into a float batch matmul."""

    name = "tfl-fuse-matmuls"
    patterns = (fuse_left_transpose, fuse_right_transpose)
