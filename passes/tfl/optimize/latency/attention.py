"""Grouped-query attention without the copies of its keys and values."""

from itertools import chain
from math import prod

from xdsl.dialects.builtin import f32
from xdsl.ir import SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core import element_of
from edgeir.passes import PatternPass, pattern, require
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.build import reshaped
from edgeir.passes.tfl.optimize.latency.rearrangement import (
    Repetition,
    by_axis,
    count,
    gathered,
    trace,
)
from edgeir.passes.tfl.views import source_of, viewed

_OPS_OF_A_GROUPED_PRODUCT = 3
"""The reshapes of both operands and of the result."""


@pattern
def group_queries(op: tfl.BatchMatMulOp) -> SSAValue:
    """batch_matmul(q, each matrix of k n times)  =>  batch_matmul(n matrices of q as one, k)"""
    require(not op.option("adj_x"), "the rows of the left operand are transposed")
    require(element_of(op.x) == element_of(op.y) == f32, "an operand is not f32")
    *batch, rows, depth = static_dims(op.x)
    *heads, height, width = static_dims(op.y)
    require(batch == heads, "the product broadcasts an operand")
    keys = trace(op.y, tfl.TransposeOp | Repetition | tfl.MulOp)
    require(any(loop.stride == 0 for loop in keys.loops), "the right operand repeats nothing")
    matrices, *within = by_axis(keys.loops, [prod(heads), height, width])
    groups, distinct = count(matrices[:-1]), [*matrices[:-1], *chain(*within)]
    require(
        matrices and matrices[-1].stride == 0 and all(loop.stride for loop in distinct),
        "the right operand does not repeat whole matrices side by side",
    )
    require(op.y.has_one_use(), "the repeated matrices have other uses")
    has_view = viewed(op.x.owner) is not None and op.x.has_one_use()
    freed = sum(not isinstance(each, tfl.MulOp) for each in keys.ops) + has_view
    transposes = sorted(distinct, key=lambda loop: -loop.stride) != distinct
    require(freed >= _OPS_OF_A_GROUPED_PRODUCT + transposes, "it would add an operator")

    x = reshaped(source_of(op.x) if has_view else op.x, [groups, matrices[-1].size * rows, depth])
    y = gathered(keys.source, distinct, [groups, height, width])
    y = y if keys.factor == 1 else tfl.mul(y, keys.factor)
    return reshaped(tfl.batch_matmul(x, y, adj_y=op.option("adj_y")), static_dims(op.output))


class GroupQueries(PatternPass):
    """Lets grouped queries share their keys and values, which then need no broadcast."""

    name = "tfl-group-queries"
    patterns = (group_queries,)
