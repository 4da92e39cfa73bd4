"""The passes that `tfl-optimize` runs only for XNNPACK."""

from dataclasses import replace

from xdsl.dialects.builtin import ModuleOp, f32, i1, i32, i64
from xdsl.ir import Operation, SSAValue
from xdsl.traits import SymbolTable

from edgeir.dialects import tfl
from edgeir.dialects.core import TensorOp, element_of, is_constant
from edgeir.dialects.core.graph import in_program_order
from edgeir.dialects.core.symbols import SymbolUses
from edgeir.dialects.tfl.companions import CompositeOp
from edgeir.dialects.tfl.targets import XNNPACK
from edgeir.passes import Instrumentation, PassContext, PatternPass, pattern, require
from edgeir.passes.analysis.cost import CostModel
from edgeir.passes.common.fold_constants import FoldConstants, fold_constant
from edgeir.passes.manager.instrumentation import ProposedRewrite
from edgeir.passes.rewrite.matching import static_dims
from edgeir.passes.tfl.legalize import composites
from edgeir.passes.tfl.optimize.latency.broadcasts import (
    broadcast_by_multiplying,
    select_before_broadcasting,
)
from edgeir.passes.tfl.optimize.latency.channels import fold_channel_shuffles, split_layer
from edgeir.passes.tfl.optimize.latency.integers import sum_integers_as_floats
from edgeir.passes.tfl.optimize.latency.norms import center_before_scaling, moments_by_channel
from edgeir.passes.tfl.optimize.latency.pads import pad_by_concatenation
from edgeir.passes.tfl.optimize.latency.rearrangement import gathered, trace
from edgeir.passes.tfl.optimize.latency.upsampling import (
    convolve_before_upsampling,
    transpose_conv_by_phases,
)

_GROWING = FoldConstants(allow_growth=True)


@pattern
def fold_growing_constant(op: TensorOp) -> list[SSAValue]:
    """op(constant, ...)  =>  a larger constant; but weights that are stored compactly stay so"""
    require(
        all(is_constant(x) and element_of(x) in (f32, i1, i32, i64) for x in op.operands),
        "an operand is no constant, or is stored compactly",
    )
    folded: list[SSAValue] = fold_constant.rewrite(op, _GROWING)
    return folded


@pattern
def merge_distant_transposes(op: tfl.TransposeOp) -> SSAValue:
    """transpose(reshape(transpose(x)))  =>  reshape(transpose(reshape(x)))"""
    moves = trace(op.output, tfl.TransposeOp)
    transposes = sum(isinstance(each, tfl.TransposeOp) for each in moves.ops)
    require(transposes > 1, "no other transpose leads to it alone")
    return gathered(moves.source, moves.loops, static_dims(op.output))


_UNWEIGHED = (
    fold_growing_constant.name,  # It cannot lose.
    split_layer.name,  # It gains little by itself, but lets scales move into the weights.
    merge_distant_transposes.name,  # Likewise, it lets shuffles move into them.
    transpose_conv_by_phases.name,  # The cost model underrates those of few channels.
)


class _Weighing(Instrumentation):
    """Declines a rewrite unless the cost model expects it to save time."""

    def check_rewrite(self, rewrite: ProposedRewrite) -> None:
        if rewrite.pattern in _UNWEIGHED:
            return
        costs = CostModel(XNNPACK)
        with rewrite.preview() as gone:
            after = costs.total(op for op in rewrite.new_ops if op.parent is not None)
        before = costs.total(in_program_order([op for op in gone if op.parent is not None]))
        require(after < before, "it would not be quicker")


class ReduceLatency(PatternPass):
    """Makes a model faster on XNNPACK, also where that adds operators or enlarges constants."""

    name = "tfl-reduce-latency"
    patterns = (
        fold_growing_constant,
        merge_distant_transposes,
        center_before_scaling,
        moments_by_channel,
        fold_channel_shuffles,
        split_layer,
        convolve_before_upsampling,
        pad_by_concatenation,
        sum_integers_as_floats,
        transpose_conv_by_phases,
        broadcast_by_multiplying,
        select_before_broadcasting,
    )

    def run(self, op: Operation, shared: PassContext) -> None:
        super().run(op, replace(shared, instrumentations=[_Weighing(), *shared.instrumentations]))


@pattern
def inline_refused_composite(op: CompositeOp) -> list[SSAValue]:
    """composite(x)  =>  its decomposition, where XNNPACK takes only that"""
    require(not XNNPACK.runs(op), "XNNPACK has a kernel for it")
    body = SymbolTable.lookup_symbol(op, op.option("decomposition"))
    require(body is not None and XNNPACK.fits(body), "XNNPACK does not take all of its body")
    inlined: list[SSAValue] = composites.inline_composite.rewrite(
        op, {op.option("decomposition"): body}
    )
    return inlined


class InlineComposites(PatternPass):
    """Inlines the composites that would part XNNPACK's partitions for no reason."""

    name = "tfl-inline-composites"
    anchor = ModuleOp.name
    patterns = (inline_refused_composite,)

    def run(self, op: Operation, shared: PassContext) -> None:
        assert isinstance(op, ModuleOp)
        unused = SymbolUses(op).unused()
        super().run(op, shared)
        composites.erase_unused_functions(op, kept=unused)
