r"""Choosing the layout of whole regions, so that the transposes around them cancel.

From each transpose, a new layout floods the ops that can work in any. A minimum cut then sorts
them into those that take it and those that do not, with transposes where they take the least time.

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

`moves.py` says how one op changes, `region.py` chooses the ops, and `Relayout` rebuilds them.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from xdsl.ir import Operation, OpResult, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.bookkeeping import DEFAULT_SHAPE, result_metadata, set_result_metadata
from edgeir.dialects.core.builder import build, build_like
from edgeir.dialects.core.graph import in_program_order
from edgeir.dialects.core.interfaces import is_elementwise
from edgeir.dialects.core.ops import TensorOp
from edgeir.passes import PatternPass, group_pattern, rebuild, require
from edgeir.passes.rewrite.group_pattern import Steps
from edgeir.passes.rewrite.matching import Declined
from edgeir.passes.rewrite.rewriter import pass_on_names
from edgeir.passes.tfl.build import transposed
from edgeir.passes.tfl.optimize.simplify_transposes import merge_transposes, transpose_is_identity
from edgeir.passes.tfl.optimize.transposes.costs import is_plain_transpose, transposed_type
from edgeir.passes.tfl.optimize.transposes.moves import Move, move_of
from edgeir.passes.tfl.optimize.transposes.region import Plan, is_still_read, plan_around
from edgeir.passes.tfl.optimize.transposes.weights import transposed_weight
from edgeir.passes.tfl.permutations import Perm, composed, inverse, is_identity, perm_of


class Relayout:
    """Carries out a plan op by op. Each replacement keeps every value, so each can be checked."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.inputs: dict[tuple[SSAValue, Perm], SSAValue] = {}

    def steps(self) -> Steps:
        for op in in_program_order(self.plan):
            readers = [use.operation for result in op.results for use in result.uses]
            yield op, self.moved
            if not is_identity(self.plan[op].output):
                yield from ((each, _merge) for each in filter(is_plain_transpose, readers))

    def moved(self, op: Operation) -> list[SSAValue]:
        results = self.rebuilt(self.plan[op])
        if not any(is_still_read(result, self.plan) for result in op.results):
            _take_names(results[0].op, op)
        return [transposed(result, inverse(self.plan[op].output)) for result in results]

    def rebuilt(self, move: Move) -> Sequence[OpResult]:
        op = move.op
        operands = dict(enumerate(op.operands))
        for index, perm in move.inputs.items():
            way = _merged(operands[index], perm)
            if way not in self.inputs:
                self.inputs[way] = transposed(*way)
            operands[index] = self.inputs[way]
        operands |= {i: transposed_weight(operands[i], perm) for i, perm in move.weights.items()}
        operands |= {i: tfl.const(array) for i, array in move.parameters.items()}
        types = [transposed_type(result, move.output) for result in op.results]
        if move.is_reshape:
            return build(tfl.ReshapeOp, [operands[0], operands[1]], {}, types).results
        if is_elementwise(op):
            return build_like(op, list(operands.values()), types).results
        assert isinstance(op, TensorOp)
        new: Any = rebuild(
            op, operands=list(operands.values()), result_type=types, **move.properties
        )
        return new if isinstance(new, tuple) else [new]


def _merge(reader: tfl.TransposeOp) -> SSAValue:
    return transposed(*_merged(reader.input, perm_of(reader)))


def _take_names(new: Operation, old: Operation) -> None:
    """Give the new op the names and metadata of the old, but for a default shape."""
    pass_on_names(old, [new], new.results)
    kept = [{k: v for k, v in m.items() if k != DEFAULT_SHAPE} for m in result_metadata(old)]
    set_result_metadata(new, kept)


def _merged(value: SSAValue, perm: Perm) -> tuple[SSAValue, Perm]:
    if is_plain_transpose(op := value.owner):
        return op.input, composed(perm_of(op), perm)
    return value, perm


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
    """Changes the layout of regions of ops where that saves time in transposes.

    A region reaches through elementwise ops, pads, slices, tiles, joins, splits, reductions and
    reshapes. An op that would lose more time than is saved keeps its layout. The number of ops
    never grows.
    """

    name = "tfl-propagate-transposes"
    patterns = (
        transpose_is_identity,
        merge_transposes,
        # Stored pipelines enable and disable these two by these names.
        replace(change_layout, name="ChangeLayout"),
        replace(sink_transpose, name="SinkTranspose"),
    )
