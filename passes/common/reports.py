"""Passes that only report on the program, to stderr."""

import json
import sys
from collections import Counter
from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from edgeir.dialects.core.diagnostics import Diagnostic, op_error, op_name, op_position, report
from edgeir.passes import Pass, PassContext
from edgeir.passes.analysis.memory import dataflows


@dataclass(frozen=True)
class PrintOpStats(Pass):
    """Prints how often each op occurs."""

    name = "print-op-stats"
    read_only = True

    json: bool = False
    """Print JSON in place of a table."""

    def run(self, op: Operation, shared: PassContext) -> None:
        counts = dict(sorted(Counter(map(op_name, op.walk())).items()))
        if self.json:
            print(json.dumps(counts, indent=2), file=sys.stderr)
            return
        width = max(map(len, counts))
        rows = [f"  {name:{width}} , {count}" for name, count in counts.items()]
        print("Operations encountered:", "-" * 23, *rows, sep="\n", file=sys.stderr)


class PrintLiveness(Pass):
    """Remarks on the op at which a function's live tensors take the most memory.

    The figure is the peak that `edgeir-info` shows. Constants do not count, and a dynamic size
    counts as the model's default for it, or else as 1.
    """

    name = "print-liveness"
    anchor = FuncOp.name
    read_only = True

    def run(self, op: FuncOp, shared: PassContext) -> None:
        if not isinstance(module := op.parent_op(), ModuleOp):
            raise op_error(op, "is not in a module")
        moments = [
            (size, flow, step)
            for flow in shared.analysis(dataflows, module).get(op, ())
            for step, size in enumerate(flow.live_bytes(range(len(flow.steps))))
        ]
        size, flow, step = max(moments, key=lambda moment: moment[0], default=(0, None, 0))
        if size and flow:
            lifetimes = flow.lifetimes(range(len(flow.steps)))
            count = sum(each.first <= step <= each.last for each in lifetimes)
            inner = ", and what the op needs inside," * bool(flow.steps and flow.inner[step].peak)
            message = f"peak of @{op.sym_name.data}: {count} live tensors{inner} take {size} bytes"
            peak = flow.steps[step] if flow.steps else op.get_return_op() or op
            report(Diagnostic(message, op_position(peak), "remark"))
