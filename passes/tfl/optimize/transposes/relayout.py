"""Rebuilding the ops of a plan in their new layout."""

from collections.abc import Sequence

from xdsl.ir import Operation, OpResult, SSAValue
from xdsl.pattern_rewriter import PatternRewriter

from edgeir.dialects import tfl
from edgeir.dialects.core.bookkeeping import DEFAULT_SHAPE, result_notes, set_result_notes
from edgeir.dialects.core.builder import build, build_like
from edgeir.dialects.core.interfaces import is_elementwise
from edgeir.dialects.core.ops import TensorOp
from edgeir.dialects.core.staging import Stage
from edgeir.passes import rebuild
from edgeir.passes.rewrite.replacement import replace
from edgeir.passes.rewrite.rewriter import pass_on_names
from edgeir.passes.tfl.build import transposed
from edgeir.passes.tfl.optimize.transposes.costs import is_plain_transpose, transposed_type
from edgeir.passes.tfl.optimize.transposes.moves import Move
from edgeir.passes.tfl.optimize.transposes.region import Plan, is_still_read
from edgeir.passes.tfl.optimize.transposes.weights import transposed_weight
from edgeir.passes.tfl.permutations import Perm, composed, inverse, is_identity, perm_of


class Change:
    """Carries out a plan op by op. Each replacement keeps every value, so each can be checked."""

    def __init__(self, plan: Plan, rewriter: PatternRewriter) -> None:
        self.plan = plan
        self.rewriter = rewriter
        self.inputs: dict[tuple[SSAValue, Perm], SSAValue] = {}

    def move(self, move: Move) -> None:
        op, back = move.op, inverse(move.output)
        sources = {op.operands[index].owner: None for index in move.inputs}
        with Stage() as staged:
            results = self.rebuilt(move)
            if not any(is_still_read(result, self.plan) for result in op.results):
                _take_names(results[0].op, op)
            values = [transposed(result, back) for result in results]
            replace(op, values, staged, self.rewriter, refines=False)
        if not is_identity(back):
            for value in values:
                self.merge_readers(value)
                sources[value.owner] = None
        for source in sources:
            if isinstance(source, tfl.TransposeOp) and not source.output.uses:
                self.rewriter.erase(source)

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
        new = rebuild(op, operands=list(operands.values()), result_type=types, **move.options)
        return new if isinstance(new, tuple) else [new]

    def merge_readers(self, value: SSAValue) -> None:
        for reader in [use.operation for use in value.uses]:
            if is_plain_transpose(reader):
                with Stage() as staged:
                    merged = transposed(*_merged(value, perm_of(reader)))
                    replace(reader, merged, staged, self.rewriter, refines=False)


def _take_names(new: Operation, old: Operation) -> None:
    """For when no transpose stays to bear them. All notes but a shape hold in any layout."""
    pass_on_names(old, [new], new.results)
    notes = [{k: v for k, v in each.items() if k != DEFAULT_SHAPE} for each in result_notes(old)]
    set_result_notes(new, notes)


def _merged(value: SSAValue, perm: Perm) -> tuple[SSAValue, Perm]:
    if is_plain_transpose(op := value.owner):
        return op.input, composed(perm_of(op), perm)
    return value, perm
