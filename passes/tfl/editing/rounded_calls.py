"""What --verify-numerics expects of a function whose weights have been rounded to float16.

A network can amplify rounding without bound. So the hard check is against the original with the
same weights rounded, and a large move of the outputs is only a warning.
"""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation

from edgeir.dialects.core import Tolerance, element_of
from edgeir.dialects.core.diagnostics import warn
from edgeir.dialects.core.evaluation import Evaluator, Execute
from edgeir.dialects.core.evaluation.comparison import compare
from edgeir.passes.manager.base import top_level
from edgeir.passes.numerics.correspondence import Call, Correspondence, Original

_NOTICEABLE = Tolerance(relative=0.05, steps=1)


@dataclass(frozen=True)
class RoundedWeights(Correspondence):
    places: Collection[int]
    """Those of the rounded constants, in a walk of the original module."""

    def calls(self, original: Original, changed: FuncOp) -> list[Call]:
        function = original.function
        ops = enumerate(top_level(function).walk())
        evaluator = _RoundingEvaluator({op for place, op in ops if place in self.places})
        calls = [Call(t.inputs, evaluator.run(function, *t.inputs)) for t in original.trials]
        for index, type in enumerate(function.function_type.outputs):
            moves = (
                compare(trial.outputs[index], call.outputs[index], element_of(type), _NOTICEABLE)
                for trial, call in zip(original.trials, calls, strict=True)
            )
            if move := next((move for move in moves if not move.within_tolerance), None):
                subject = f"result #{index} of @{function.sym_name.data}"
                message = f"float16 weights move {subject} by over {_NOTICEABLE.relative:.0%}"
                warn(f"{message}: {move}", changed)
        return calls


class _RoundingEvaluator(Evaluator):
    def __init__(self, rounded: Collection[Operation]) -> None:
        super().__init__()
        self._rounded = rounded

    def configure(self, op: Operation) -> Execute:
        execute = super().configure(op)
        if op not in self._rounded:
            return execute
        weights = np.asarray(execute()).astype(np.float16).astype(np.float32)
        return lambda: weights
