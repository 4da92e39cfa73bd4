"""Offloading `tfl` ops to the Ethos-U. The limits of the hardware are the verifiers of its ops."""

from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import shape_of
from edgeir.dialects.core.staging import Stage
from edgeir.dialects.ethosu.compute import ComputeOp
from edgeir.passes import ConversionTarget, Pass, PassContext, apply_conversion
from edgeir.passes.analysis.layers import is_step
from edgeir.passes.common.dce import DCE
from edgeir.passes.rewrite.matching import Declined
from edgeir.passes.rewrite.pattern import Pattern
from edgeir.passes.tfl.to_ethosu import elementwise, views, windows

_NO_OPERATORS = ("builtin.", "func.", "ethosu.")


class TflToEthosU(Pass):
    """Offloads the int8 and uint8 ops that the NPU computes exactly. The others stay on the CPU.

    `--remarks-filter-missed=tfl-to-ethosu` says why each of those stays.
    """

    name = "tfl-to-ethosu"
    anchor = FuncOp.name
    patterns = (*windows.PATTERNS, *elementwise.PATTERNS, *views.PATTERNS)

    def run(self, op: FuncOp, shared: PassContext) -> None:
        target = ConversionTarget(legal=["ethosu"])
        apply_conversion(op, target, self.patterns, instrumentations=shared.instrumentations)
        DCE().run(op, shared)
        offloaded = [inner for inner in op.walk() if isinstance(inner, ComputeOp)]
        shared.count("NPU ops", len(offloaded))
        if dynamic := [inner for inner in offloaded if None in (shape_of(inner.ofm) or ())]:
            message = "the dynamic batch counts as its stored default, 1"
            shared.remark("analysis", message, dynamic[0])
        for inner in filter(runs_on_cpu, op.walk()):
            # The driver has remarked on the ops that a pattern declined.
            if _pattern_for(inner) is None:
                message = f"'{inner.name}' stays on the CPU: {why_on_cpu(inner)}"
                shared.remark("missed", message, inner)


def runs_on_cpu(op: Operation) -> bool:
    """Whether it is an operator of the model, and no constant."""
    return is_step(op) and not op.name.startswith(_NO_OPERATORS)


def why_on_cpu(op: Operation) -> str:
    """The limit that keeps an op from the NPU."""
    try:
        if isinstance(op, (tfl.PadOp, tfl.PadV2Op)):
            windows.spatial_padding(op)
            return "the NPU pads only for a convolution, within that op's limits"
        if (pattern := _pattern_for(op)) is None:
            return "it has no lowering to the NPU"
        with Stage():
            pattern.rewrite(op)
    except Declined as declined:
        return str(declined)
    return "it has not been through tfl-to-ethosu"


def _pattern_for(op: Operation) -> Pattern | None:
    return next((p for p in TflToEthosU.patterns if isinstance(op, p.roots)), None)
