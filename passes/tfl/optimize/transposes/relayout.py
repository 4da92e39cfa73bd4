"""Rebuilding the ops of a plan in their new layout."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Operation, OpResult, SSAValue

from edgeir.dialects import tfl
from edgeir.dialects.core.bookkeeping import DEFAULT_SHAPE, result_notes, set_result_notes
from edgeir.dialects.core.builder import build, build_like
from edgeir.dialects.core.graph import in_program_order
from edgeir.dialects.core.interfaces import is_elementwise
from edgeir.dialects.core.ops import TensorOp
from edgeir.passes import rebuild
from edgeir.passes.rewrite.group_pattern import Steps
from edgeir.passes.rewrite.rewriter import pass_on_names
from edgeir.passes.tfl.build import transposed
from edgeir.passes.tfl.optimize.transposes.costs import is_plain_transpose, transposed_type
from edgeir.passes.tfl.optimize.transposes.moves import Move
from edgeir.passes.tfl.optimize.transposes.region import Plan, is_still_read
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
        new: Any = rebuild(op, operands=list(operands.values()), result_type=types, **move.options)
        return new if isinstance(new, tuple) else [new]


def _merge(reader: tfl.TransposeOp) -> SSAValue:
    return transposed(*_merged(reader.input, perm_of(reader)))


def _take_names(new: Operation, old: Operation) -> None:
    """Give the new op the names and metadata of the old, but for a default shape."""
    pass_on_names(old, [new], new.results)
    notes = [{k: v for k, v in each.items() if k != DEFAULT_SHAPE} for each in result_notes(old)]
    set_result_notes(new, notes)


def _merged(value: SSAValue, perm: Perm) -> tuple[SSAValue, Perm]:
    if is_plain_transpose(op := value.owner):
        return op.input, composed(perm_of(op), perm)
    return value, perm
