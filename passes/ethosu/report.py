"""Where each op runs, how many bytes it moves, and how much memory the feature maps take."""

import json
import sys
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from textwrap import indent

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from edgeir.dialects.core.display import format_table, printable
from edgeir.dialects.core.locations import result_names
from edgeir.dialects.core.shapes import Shape, element_of, tensor_type
from edgeir.dialects.ethosu.compute import BrickOp, ComputeOp
from edgeir.dialects.ethosu.feature_maps import BRICKS, NHWC
from edgeir.passes import Pass, PassContext
from edgeir.passes.analysis.layers import Calls
from edgeir.passes.analysis.memory import Dataflow, Footprint, Memory
from edgeir.passes.analysis.sizes import leaf_bytes
from edgeir.passes.common.inline import Inliner
from edgeir.passes.ethosu.dma import FoldDma
from edgeir.passes.ethosu.optimize_layout import (
    DEFAULT_ACCELERATOR,
    Accelerator,
    obstacle_to_bricks,
)
from edgeir.passes.tfl.to_ethosu import runs_on_cpu, why_on_cpu


@dataclass(frozen=True)
class OpReport:
    op: str
    tensor: str
    """The name of its first result."""
    device: str
    bytes_read: int
    """The bytes of all its operands, weights and tables included."""
    bytes_written: int
    reason: str | None
    """Why it is on the CPU."""

    def cells(self) -> tuple[str, ...]:
        tensor = self.tensor.partition(";")[0]  # a fused op is named after all its parts
        traffic = str(self.bytes_read), str(self.bytes_written)
        return self.device, self.op, *traffic, tensor, self.reason or ""


@dataclass(frozen=True)
class FunctionReport:
    function: str
    ops: list[OpReport]
    peak_bytes_without_bricks: int
    peak_bytes_with_bricks: int

    def __str__(self) -> str:
        header = ("device", "op", "read", "written", "tensor", "why on the CPU")
        rows = [op.cells() for op in self.ops]
        on_npu = sum(op.device == "NPU" for op in self.ops)
        on_cpu = len(self.ops) - on_npu
        return "\n".join(
            [
                f"@{printable(self.function)}: {on_npu} ops on the NPU, {on_cpu} on the CPU",
                indent(format_table([header, *rows], "<<>><<"), "  "),
                f"peak feature-map memory: {self.peak_bytes_without_bricks} bytes without bricks, "
                f"{self.peak_bytes_with_bricks} with them",
            ]
        )


@dataclass(frozen=True)
class Report(Pass):
    """Prints each op's device and traffic, and the peak memory of the feature maps, to stderr.

    It sees through regions and DMA chains. A dynamic size counts as its stored default, or as 1.
    """

    name = "ethosu-report"
    anchor = ModuleOp.name
    read_only = True

    json: bool = False
    """Print JSON in place of a table."""
    accelerator: Accelerator = DEFAULT_ACCELERATOR
    """The NPU for which to work out the memory with bricks."""

    def run(self, op: ModuleOp, shared: PassContext) -> None:
        module, quiet = op.clone(), PassContext(shared.context)
        Inliner().run(module, quiet)
        FoldDma().run(module, quiet)
        functions = Calls(module).functions
        ops = {f: list(map(_op_report, filter(_is_command, f.walk()))) for f in functions}
        makers = [inner for inner in module.walk() if isinstance(inner, BrickOp)]
        plain = {maker: maker.output_shape().stored_as(NHWC) for maker in makers}
        best = {maker: maker.output_shape().stored_as(self._best_layout(maker)) for maker in makers}
        without_bricks, with_bricks = _peaks(module, plain), _peaks(module, best)
        reports = [
            FunctionReport(f.sym_name.data, ops[f], without_bricks[f], with_bricks[f])
            for f in functions
        ]
        if self.json:
            print(json.dumps(list(map(asdict, reports)), indent=2), file=sys.stderr)
        else:
            print(*reports, sep="\n\n", file=sys.stderr)

    def _best_layout(self, op: BrickOp) -> str:
        return op.option("ofm_layout") if obstacle_to_bricks(op, self.accelerator) else BRICKS


def _is_command(op: Operation) -> bool:
    return isinstance(op, ComputeOp) or runs_on_cpu(op)


def _op_report(op: Operation) -> OpReport:
    read, written = (sum(sum(leaf_bytes(v)) for v in vs) for vs in (op.operands, op.results))
    device, reason = ("NPU", None) if isinstance(op, ComputeOp) else ("CPU", why_on_cpu(op))
    return OpReport(op.name, next(iter(result_names(op)), ""), device, read, written, reason)


def _peaks(module: ModuleOp, shapes: Mapping[BrickOp, Shape]) -> dict[FuncOp, int]:
    """Each function's peak once these results have these shapes. The module no longer verifies."""
    for op, shape in shapes.items():
        op.retype(0, tensor_type(element_of(op.ofm), shape))
    calls = Calls(module)
    memory = _NestedMemory(calls)
    return {function: memory.peak_inside(function) for function in calls.callees_first}


class _NestedMemory(Memory):
    """All tensors in a loop or a branch, its arguments too, come on top of those around it."""

    def inside(self, op: Operation) -> Footprint:
        if op.regions and not isinstance(op, FuncOp):
            return Footprint(self.peak_inside(op))
        return super().inside(op)

    def peak_inside(self, op: Operation) -> int:
        flows = (Dataflow(block, self) for region in op.regions for block in region.blocks)
        return max((max(flow.live_bytes(range(len(flow.steps)))) for flow in flows), default=0)
