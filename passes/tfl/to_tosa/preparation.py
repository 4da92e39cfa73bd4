"""The pipeline `tosa`, and the pass that spells out what TOSA has no single op for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp, f32
from xdsl.ir import Block, Operation, Region, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from edgeir.dialects import tfl
from edgeir.dialects.core import QuantizedType, building, element_of, present
from edgeir.dialects.core.staging import stage
from edgeir.dialects.core.symbols import SymbolUses
from edgeir.dialects.tfl import companions
from edgeir.dialects.tfl.ops.constants import SparseConstant
from edgeir.dialects.tfl.ops.lstm import GatedOp
from edgeir.dialects.tfl.targets import Target
from edgeir.passes import (
    ConversionTarget,
    NamedPipeline,
    Pass,
    PassContext,
    apply_conversion,
    apply_patterns,
    pattern,
)
from edgeir.passes.common.fold_constants import folded
from edgeir.passes.tfl.legalize import composites, custom, lstm, weights
from edgeir.passes.tfl.legalize.builders import stored
from edgeir.passes.tfl.legalize.state import Variables
from edgeir.passes.tfl.shapes.normalize import splice_is_update
from edgeir.passes.tfl.to_tosa.type_conversion import MAX_RANK


@pattern
def inline_branches(op: companions.IfOp, functions: Mapping[str, Operation]) -> Sequence[SSAValue]:
    """tf.If(c, x)  =>  if(c), with the bodies of its functions as regions"""
    regions = []
    for branch in ("then_branch", "else_branch"):
        with building(block := Block()):
            results = composites.inlined(functions[op.option(branch)], op.inputs, "branch")
        block.add_op(tfl.YieldOp.create(operands=results))
        regions.append(Region(block))
    new = tfl.IfOp.create(operands=[op.cond], result_types=op.result_types, regions=regions)
    return stage(new).results


@pattern
def expand_sparse_constant(op: SparseConstant) -> SSAValue:
    """pseudo_sparse_const  =>  a dense constant"""
    return stored(folded(op)[0], element_of(op.results[0]))


def _may_stay(op: Operation) -> bool:
    if isinstance(op, GatedOp):
        # As `tfl` ops, the steps of a quantised LSTM would round in another way.
        return any(element_of(value) != f32 for value in op.operands if present(value))
    if isinstance(op, tfl.DequantizeOp):
        # Quantised weights stay small, and are multiplied out as the model runs.
        return isinstance(element_of(op.input), QuantizedType)
    if isinstance(op, SparseConstant | tfl.DensifyOp):
        return False
    return not isinstance(op, companions.CompositeOp | companions.IfOp | tfl.CustomOp)


class PrepareForTosa(Pass):
    """Inlines composites and branches, unrolls LSTMs on floats, and unpacks weights.

    What it cannot replace stays, for `tfl-to-tosa` to report.
    """

    name = "tfl-prepare-for-tosa"
    anchor = ModuleOp.name

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        _drop_control_edges(op)
        # Keras's recurrent layers collect their steps with slices whose sizes change.
        apply_patterns(op, [splice_is_update], instrumentations=shared.instrumentations)
        uses, variables = SymbolUses(op), Variables(op, Target(), are_lasting=True)
        unused = uses.unused()
        apply_conversion(
            op,
            ConversionTarget(dynamic={Operation: _may_stay}, objection=lambda new, old: None),
            [
                composites.inline_composite.bind(uses.symbols),
                inline_branches.bind(uses.symbols),
                lstm.unroll_lstm.bind(variables),
                lstm.unroll_bidirectional_lstm.bind(variables),
                custom.transpose_conv_bias_to_builtin,
                expand_sparse_constant,
                *weights.PATTERNS,
            ],
            all_or_nothing=True,
            unconverted={},
            instrumentations=shared.instrumentations,
        )
        composites.erase_unused_functions(op, kept=unused)
        variables.finish()


def _drop_control_edges(module: ModuleOp) -> None:
    """TOSA runs its ops with effects in order anyway."""
    for node in [op for op in module.walk(reverse=True) if isinstance(op, tfl.ControlNodeOp)]:
        controlled = node.body.block.detach_op(node.controlled)
        Rewriter.insert_op(controlled, InsertPoint.before(node))
        Rewriter.replace_op(node, [], [*controlled.results, None], safe_erase=False)


@dataclass(frozen=True)
class Tosa(NamedPipeline):
    """Takes a model as it is to TOSA 1.0: inlines, unrolls, folds sizes, lowers and cleans up."""

    name = "tosa"

    default_sizes: bool = False
    """Whether dynamic sizes become those that the file stores. Without it they are an error."""
    entry_only: bool = False
    """Whether only the function that the model runs by default stays."""

    def passes(self) -> str:
        return ",".join(
            [
                *["tfl-keep-entry"] * self.entry_only,
                *["tfl-set-default-sizes"] * self.default_sizes,
                "tfl-infer-shapes,tfl-prepare-for-tosa,inline,symbol-dce",
                "fixpoint(fold-constants,tfl-infer-shapes)",
                f"tfl-legalize{{max-rank={MAX_RANK} partial}}",
                "tfl-saturate-masks,tfl-to-tosa",
            ]
        )
