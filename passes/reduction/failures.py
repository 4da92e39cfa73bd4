"""The test for reducing a program on which a pipeline fails, or changes the numbers."""

import re
from collections.abc import Hashable
from dataclasses import dataclass

from xdsl.dialects.builtin import ModuleOp

from edgeir.dialects.core import DiagnosticError, Tolerance
from edgeir.dialects.core.diagnostics import collect_diagnostics
from edgeir.passes import NumericCheck, NumericDifference, Pipeline, run_pipeline
from edgeir.passes.numerics.baseline import InputSource

# Types, shapes, values' names and numbers change as the program shrinks.
_PARTICULARS = re.compile(r"tensor<\S*(?:, \S*)*>|\[[-\d?, ]*\]|%\w+|(?<!\w)-?\d[\w.+-]*")


@dataclass(frozen=True)
class PipelineTest:
    pipeline: Pipeline
    tolerance: Tolerance | None = None
    """With a tolerance, a numeric difference is a failure too."""
    seed: int = 0
    inputs: InputSource | None = None

    def failure(self, module: ModuleOp) -> DiagnosticError | None:
        """How the pipeline fails on a copy of the module, if it does."""
        checks = [NumericCheck(self.tolerance, self.inputs, self.seed)] if self.tolerance else []
        try:
            run_pipeline(module.clone(), self.pipeline, instrumentations=checks)
        except DiagnosticError as failure:
            return failure
        return None

    def fails_like(self, original: DiagnosticError, module: ModuleOp) -> bool:
        """Whether it fails in the same way, so that one fault is not traded for another."""
        with collect_diagnostics():
            failure = self.failure(module)
        return failure is not None and _kind(failure) == _kind(original)


def _kind(failure: DiagnosticError) -> Hashable:
    if isinstance(failure, NumericDifference):
        return NumericDifference, failure.pattern
    return _PARTICULARS.sub("", failure.diagnostics[0].message.partition("\n")[0])
