"""Comparing one replacement where it happens, on the values that the program had there."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, OpResult, SSAValue

from edgeir.dialects.core.diagnostics import DiagnosticError, op_position
from edgeir.dialects.core.evaluation import Evaluator, MissingKernels, Unsupported
from edgeir.dialects.core.evaluation.comparison import compare
from edgeir.dialects.core.evaluation.evaluator import execute_op
from edgeir.dialects.core.evaluation.input_sets import ORDINARY_SETS
from edgeir.dialects.core.evaluation.reuse import KernelCache, ReusingEvaluator
from edgeir.dialects.core.graph import ops_behind, producers
from edgeir.dialects.core.shapes import element_of
from edgeir.dialects.core.symbols import ops_run_by, symbol_name
from edgeir.dialects.core.text import to_text
from edgeir.dialects.core.tolerance import Tolerance
from edgeir.passes.numerics.bisection import BRIEF
from edgeir.passes.numerics.excerpt import Excerpt, matched_ops
from edgeir.passes.numerics.finding import Finding
from edgeir.passes.numerics.rounding import Outcome, is_finite, is_rounding
from edgeir.passes.rewrite.effects import is_self_contained

Record = dict[Any, Any]


@dataclass(frozen=True)
class Replacement:
    pattern: str
    op: Operation
    pairs: Sequence[tuple[OpResult, SSAValue]]
    """Each result of the op, and the value that takes its place."""
    tolerance: Tolerance
    stood_in_for: Collection[Operation]
    kernels: KernelCache

    def judge(self, record: Record, call: int) -> Finding | None:
        """Compare on the values of one call, and add those of the new ops to them."""
        new_ops = _unrecorded_ops([new for _, new in self.pairs], record)
        try:
            _evaluate(new_ops, record, ReusingEvaluator(self.kernels, record, call))
            fault = self._first_fault(record)
        except (Unsupported, MissingKernels):
            fault = None  # the outputs will tell, or say that they cannot
        except DiagnosticError as failure:
            fault = failure.diagnostics[0].message
        is_edge_case = call >= ORDINARY_SETS
        if fault and (finding := self._confirmed(fault, new_ops, record, is_edge_case)):
            return finding
        # Rounding must not add up, or a later floor would be blamed for it.
        record |= {new: record[old] for old, new in self.pairs if new.owner in new_ops}
        return None

    def _first_fault(self, record: Record) -> str | None:
        for old, new in self._comparable(record):
            expected, actual = record[old], record[new]
            if self.tolerance.saturates:
                expected, actual = (np.nan_to_num(x, nan=np.nan) for x in (expected, actual))
            difference = compare(expected, actual, element_of(old), self.tolerance)
            if not difference.within_tolerance:
                return str(difference)
        return None

    def _comparable(self, record: Record) -> list[tuple[OpResult, SSAValue]]:
        return [
            (old, new)
            for old, new in self.pairs
            if record[old] is not None and element_of(old) == element_of(new)
        ]

    def _confirmed(
        self, fault: str, new_ops: Sequence[Operation], record: Record, is_edge_case: bool
    ) -> Finding | None:
        olds, news = zip(*self._comparable(record) or self.pairs, strict=True)
        inputs = Excerpt.of(new_ops, news).arguments
        old_ops = matched_ops(self.op, inputs)
        if any(op in self.stood_in_for for op in old_ops):
            return None
        before = Excerpt.of(old_ops, olds, inputs)
        after = Excerpt.of(new_ops, news, before.arguments)
        seen = [*before.arguments, *(result for op in old_ops for result in op.results)]
        if is_edge_case and not is_finite({value: record.get(value) for value in seen}):
            return None
        arrays = [record[value] for value in before.arguments]
        # The old ops run again too: their record may be from before an earlier rewrite rounded.
        with suppress(DiagnosticError):
            if is_self_contained(before.function):
                old, new = (
                    Outcome(side.function, [arrays], Evaluator().run(side.function, *arrays))
                    for side in (before, after)
                )
                if is_rounding(old, new, self.tolerance):
                    return None
        old_text, new_text = (to_text(e.function, BRIEF).rstrip() for e in (before, after))
        where, name = op_position(self.op), symbol_name(before.function)
        return Finding(self.pattern, where, fault, old_text, new_text, before.module, arrays, name)


def _unrecorded_ops(values: Sequence[SSAValue], record: Record) -> list[Operation]:
    """The new ops behind some values, in an order in which they can run."""
    return ops_behind(
        producers(values), lambda op: not all(result in record for result in op.results)
    )


def _evaluate(ops: Sequence[Operation], record: Record, evaluator: Evaluator) -> None:
    for op in ops:
        evaluator.symbols = record.get(op.parent_op(), {})
        if op.regions or not is_self_contained(op) or not all(v in record for v in op.operands):
            raise Unsupported
        for callee in ops_run_by(op):
            if isinstance(callee, FuncOp):
                evaluator.prepare(callee)
        with np.errstate(all="ignore"):
            results = execute_op(op, evaluator.configure(op), [record[v] for v in op.operands])
        record.update(zip(op.results, results, strict=True))
