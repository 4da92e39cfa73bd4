"""The numeric check, as an instrumentation.

Each replacement is compared where it happens, on the values that the program had there, because a
deep network can hide a local fault. After each pass the outputs are compared too, which catches
changes in place; the rewrite to blame is then found by bisection.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, OpResult, SSAValue
from xdsl.passes import ModulePass

from edgeir.dialects.core.diagnostics import (
    Diagnostic,
    DiagnosticError,
    op_name,
    op_position,
    report,
)
from edgeir.dialects.core.evaluation import Evaluator, Unsupported
from edgeir.dialects.core.evaluation.comparison import compare
from edgeir.dialects.core.evaluation.evaluator import execute_op
from edgeir.dialects.core.graph import ops_behind, producers
from edgeir.dialects.core.shapes import element_of
from edgeir.dialects.core.symbols import entry_points
from edgeir.dialects.core.text import to_text
from edgeir.dialects.core.tolerance import Tolerance
from edgeir.dialects.core.verify import is_valid
from edgeir.passes.manager.base import top_level
from edgeir.passes.manager.fingerprint import fingerprint
from edgeir.passes.manager.instrumentation import Instrumentation
from edgeir.passes.manager.instrumentations.reproducer import pipeline_for
from edgeir.passes.manager.registry import name_of
from edgeir.passes.numerics.baseline import (
    Baseline,
    Change,
    InputSource,
    Mismatch,
    is_all_nan,
    unchecked,
)
from edgeir.passes.numerics.bisection import BRIEF, bisect_rewrites, blame_whole_pass
from edgeir.passes.numerics.correspondence import Correspondence
from edgeir.passes.numerics.excerpt import Excerpt, matched_ops
from edgeir.passes.numerics.finding import Finding, NumericDifference
from edgeir.passes.rewrite.effects import is_pure

__all__ = ["NumericCheck", "NumericDifference"]


@dataclass
class _Snapshot:
    """The program as a pass found it."""

    fingerprint: object
    module: ModuleOp
    baseline: Baseline


@dataclass
class NumericCheck(Instrumentation):
    """Raises `NumericDifference` after a pass that has changed what the program computes."""

    tolerance: Tolerance = field(default_factory=Tolerance)
    inputs: InputSource | None = None
    seed: int = 0
    _before: _Snapshot = field(init=False)
    _finding: Finding | None = field(default=None, init=False)
    _changes: dict[str, Change] = field(default_factory=dict, init=False)
    _allowed: Tolerance = field(init=False)
    """The tolerance for the running pass."""
    _reported: set[Diagnostic] = field(default_factory=set, init=False)

    def before_pass(self, step: ModulePass, op: Operation) -> None:
        module = top_level(op)
        self._finding, self._changes, self._allowed = None, {}, self.tolerance
        if not hasattr(self, "_before") or self._before.fingerprint != fingerprint(module):
            self._remember(module, Baseline(self.inputs, self.seed).add_all(module))

    def _remember(self, module: Operation, baseline: Baseline) -> None:
        assert isinstance(module, ModuleOp)
        self._before = _Snapshot(fingerprint(module), module.clone(), baseline)

    def expect(self, function: FuncOp, correspondence: Correspondence | None) -> None:
        name = function.sym_name.data
        if (original := entry_points(self._before.module).get(name)) is not None:
            self._changes[name] = Change(original, correspondence)

    def tolerate(self, tolerance: Tolerance) -> None:
        self._allowed = self._allowed.widened(tolerance)

    def allows_rewrite(self) -> bool:
        return self._finding is None

    def before_replacement(
        self, pattern: str, op: Operation, values: Sequence[SSAValue | None]
    ) -> None:
        baseline = self._before.baseline
        pairs = [(old, new) for old, new in zip(op.results, values, strict=True) if new is not None]
        records = [r for r in baseline.records() if all(old in r for old, _ in pairs)]
        reason = None
        if not records and not baseline.gaps:
            reason = f"no public function runs this '{op_name(op)}'"
        elif records and any(all(is_all_nan(r[old]) for r in records) for old, _ in pairs):
            reason = f"this '{op_name(op)}' gives only NaN on these inputs"
        if reason:
            self._warn(unchecked(f"pattern '{pattern}'", Diagnostic(reason, op_position(op))))
        for record in records:
            if self._finding is None:
                self._finding = self._compare_replacement(pattern, op, pairs, record)

    def _compare_replacement(
        self,
        pattern: str,
        op: Operation,
        pairs: Sequence[tuple[OpResult, SSAValue]],
        record: dict[SSAValue, Any],
    ) -> Finding | None:
        new_ops = _unrecorded_ops([new for _, new in pairs], record)
        try:
            _evaluate(new_ops, record)
            fault = self._first_fault(pairs, record)
        except Unsupported:
            fault = None  # the outputs will tell, or say that they cannot
        except DiagnosticError as failure:
            fault = failure.diagnostics[0].message
        values = [new for _, new in pairs]
        inputs = Excerpt.of(new_ops, values).arguments if fault else []
        old_ops = matched_ops(op, inputs) if fault else []
        if fault is None or not self._before.baseline.stood_in_for.isdisjoint(old_ops):
            # Rounding must not add up, or a later floor would be blamed for it.
            record |= {new: record[old] for old, new in pairs if new.owner in new_ops}
            return None
        before = Excerpt.of(old_ops, op.results, inputs)
        after = Excerpt.of(new_ops, values, before.arguments)
        old_text, new_text = (to_text(e.function, BRIEF).rstrip() for e in (before, after))
        module, arrays = ModuleOp([before.function]), [record[v] for v in before.arguments]
        return Finding(pattern, op_position(op), fault, old_text, new_text, module, arrays)

    def _first_fault(
        self, pairs: Sequence[tuple[OpResult, SSAValue]], record: dict[SSAValue, Any]
    ) -> str | None:
        for old, new in pairs:
            if record[old] is not None and element_of(old) == element_of(new):
                difference = compare(record[old], record[new], element_of(old), self._allowed)
                if not difference.within_tolerance:
                    return str(difference)
        return None

    def after_pass(self, step: ModulePass, op: Operation) -> None:
        module, before = top_level(op), self._before
        if fingerprint(module) == before.fingerprint:
            return
        pipeline, name = pipeline_for(step, op), name_of(step)
        if self._finding is not None:
            raise NumericDifference(self._finding, name, pipeline)
        if not is_valid(module):  # as it can be while the verifier is off
            self._warn(unchecked(f"pass '{name}'", Diagnostic("it leaves an invalid program")))
            self._remember(module, Baseline())
            return
        after = before.baseline.follow(module, self._allowed, self._changes)
        if isinstance(after, Mismatch):
            finding = None
            if not self._changes:  # half of such an edit corresponds to nothing
                judge = partial(before.baseline.follow, tolerance=self._allowed)
                finding = bisect_rewrites(before.module, pipeline, judge)
            whole_pass = blame_whole_pass(before.module, op_position(op), after)
            raise NumericDifference(finding or whole_pass, name, pipeline)
        if not entry_points(module):
            why = Diagnostic("it has no public function", op_position(module))
            self._warn(unchecked("the program", why))
        for gap in chain.from_iterable(after.gaps.values()):
            self._warn(gap)
        self._remember(module, after)

    def _warn(self, warning: Diagnostic) -> None:
        if warning not in self._reported:
            self._reported.add(warning)
            report(warning)


def _unrecorded_ops(values: Sequence[SSAValue], record: dict[SSAValue, Any]) -> list[Operation]:
    """The new ops behind some values, in an order in which they can run."""
    return ops_behind(
        producers(values), lambda op: not all(result in record for result in op.results)
    )


def _evaluate(ops: Sequence[Operation], record: dict[Any, Any]) -> None:
    evaluator = Evaluator()
    for op in ops:
        evaluator.symbols = record.get(op.parent_op(), {})
        if op.regions or not is_pure(op) or not all(value in record for value in op.operands):
            raise Unsupported
        with np.errstate(all="ignore"):
            results = execute_op(op, evaluator.configure(op), [record[v] for v in op.operands])
        record.update(zip(op.results, results, strict=True))
