"""Letting a matrix product transpose its own operands."""

from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of
from edgeir.passes import PatternPass, dims, known, pattern, producer, rebuild, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.permutations import Perm, inverse, perm_of, through_reshape


def _untransposed(value: SSAValue) -> SSAValue:
    """The matrices before a transpose, also across a reshape that merges or splits its axes."""
    if not isinstance(value.owner, tfl.ReshapeOp):
        transpose = producer(value, tfl.TransposeOp)
        _require_swap(perm_of(transpose))
        return transpose.input
    reshape = producer(value, tfl.ReshapeOp, single_use=True)
    transpose = producer(reshape.input, tfl.TransposeOp, single_use=True)
    *batch, rows, columns = sizes = static_dims(value)
    require(0 not in sizes + dims(reshape.input), "the matrices are empty")
    undone = through_reshape(inverse(perm_of(transpose)), dims(reshape.input), sizes)
    _require_swap(known(undone, "the reshape merges axes that the transpose separates"))
    return tfl.reshape(transpose.input, [*batch, columns, rows])


def _require_swap(perm: Perm) -> None:
    rank = len(perm)
    require(perm == (*range(rank - 2), rank - 1, rank - 2), "it does not swap the last two axes")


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
