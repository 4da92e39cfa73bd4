r"""Choosing the layout of whole regions, so that the transposes around them cancel.

From each transpose, a new layout floods the ops that can work in any. A minimum cut then parts
them into those that take it and those that do not, with transposes where the fewest bytes cross.

    BEFORE                                        AFTER

       a (NHWC)       b (NHWC)                       a (NHWC)   b (NHWC)
       |              |                               \         /
    transpose      transpose                       concatenation(axis=3)
        \ (NCHW)     / (NCHW)                             |
     concatenation(axis=1)                          mul(scale: C)
              |                                           |
      mul(scale: Cx1x1)                                   y (NHWC)
              |
          transpose
              |
              y (NHWC)

`moves.py` says how one op changes, `region.py` chooses the ops, and `relayout.py` rebuilds them.
"""

from dataclasses import replace

from edgeir.dialects import tfl
from edgeir.dialects.core.interfaces import is_elementwise
from edgeir.passes import PatternPass, group_pattern, require
from edgeir.passes.rewrite.group_pattern import Steps
from edgeir.passes.rewrite.matching import Declined
from edgeir.passes.tfl.optimize.simplify_transposes import merge_transposes, transpose_is_identity
from edgeir.passes.tfl.optimize.transposes.costs import is_plain_transpose
from edgeir.passes.tfl.optimize.transposes.moves import move_of
from edgeir.passes.tfl.optimize.transposes.region import plan_around
from edgeir.passes.tfl.optimize.transposes.relayout import Relayout
from edgeir.passes.tfl.permutations import inverse, perm_of


@group_pattern
def change_layout(op: tfl.TransposeOp) -> Steps:
    """op(x)  =>  transpose(op(transpose(x, p)), inverse of p), for all ops of a region"""
    require(
        is_plain_transpose(op),
        "its permutation is not constant, or its type cannot take another layout",
    )
    perm = perm_of(op)
    try:
        plan = plan_around(op, op.input, perm)
    except Declined:
        plan = plan_around(op, op.output, inverse(perm))
    return Relayout(plan).steps()


@group_pattern
def sink_transpose(op: tfl.TransposeOp) -> Steps:
    """elementwise(transpose(op(x)))  =>  transpose(elementwise(op(x))), so that they may fuse"""
    require(
        is_plain_transpose(op),
        "its permutation is not constant, or its type cannot take another layout",
    )
    could_fuse = isinstance(op.input.owner, tfl.HasActivation) or is_elementwise(op.input.owner)
    require(could_fuse, "the op before the transpose fuses with no elementwise op")
    require(
        op.input.has_one_use() and op.output.has_one_use(),
        "the transpose or its input has other uses",
    )
    user = next(iter(op.output.uses)).operation
    require(is_elementwise(user), "its user is not elementwise")
    require(user.result_types == (op.output.type,), "its user changes the type")
    move = move_of(user, op.output, inverse(perm_of(op)))
    require(len(move.inputs) == 1, "another operand would need a transpose")
    return Relayout({user: move}).steps()


class PropagateTransposes(PatternPass):
    """Changes the layout of regions of ops where that leaves transposes fewer bytes to move.

    A region reaches through elementwise ops, pads, slices, tiles, joins, splits, reductions and
    reshapes. The number of ops never grows.
    """

    name = "tfl-propagate-transposes"
    patterns = (
        transpose_is_identity,
        merge_transposes,
        # Stored pipelines enable and disable these two by these names.
        replace(change_layout, name="ChangeLayout"),
        replace(sink_transpose, name="SinkTranspose"),
    )
