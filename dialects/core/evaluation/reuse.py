"""Running a program again after a change, without computing again what has not changed.

Nothing has to report a change. An op keeps its kernel while it and its constants are made of the
very same objects, and keeps its results while its operands have the same bits.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import is_
from typing import Any

import numpy as np
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, OpResult, SSAValue
from xdsl.traits import get_effects

from edgeir.dialects.core.constants import is_variable
from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.evaluation.evaluator import Evaluator, is_stored_constant
from edgeir.dialects.core.evaluation.kernel import Execute, has_plugin_kernel, kernel_context


@dataclass
class _Entry:
    parts: list[object]
    """All that the kernel was configured from."""
    execute: Execute
    runs: dict[int, tuple[tuple[Any, ...], Any]] = field(default_factory=dict)
    """The latest operands and results, for each of the calls in a row."""


@dataclass
class KernelCache:
    """The kernels and results of one version of a program. It holds no more than a record does."""

    entries: dict[Operation, _Entry] = field(default_factory=dict)
    inherited: dict[Operation, _Entry] = field(default_factory=dict)
    """The entries of the version before. Each is taken over when its op is met."""

    def move(self, twins: Mapping[Any, Any]) -> None:
        """Hand each entry to another copy of the program, given the twin of each op and value."""
        self.entries = {twins[op]: entry for op, entry in self.entries.items()}
        for entry in self.entries.values():
            entry.parts = [twins.get(p) if isinstance(p, SSAValue) else p for p in entry.parts]


class ReusingEvaluator(Evaluator):
    """Gives exactly what an `Evaluator` gives. `call` is the number of its next call in the row."""

    def __init__(
        self, cache: KernelCache, record: dict[Any, Any] | None = None, call: int = 0
    ) -> None:
        super().__init__(record=record)
        self._cache, self._call = cache, call
        self._overwrites = False
        """Whether an array may change, as a variable or a plugin's buffer does.

        All ops are configured before the first one runs, so this is known in time.
        """

    def run(self, function: FuncOp, *inputs: Array) -> list[Array]:
        outputs = super().run(function, *inputs)
        self._call += 1
        return outputs

    def configure(self, op: Operation) -> Execute:
        if any(map(is_variable, op.results)) or has_plugin_kernel(op):
            self._overwrites = True
        elif (entry := self._entry(op)) is not None:
            return lambda *operands: self._execute(entry, operands)
        return super().configure(op)

    def _entry(self, op: Operation) -> _Entry | None:
        """None if the op's results may depend on more than its operands."""
        if is_stored_constant(op):
            parts: list[object] = [op.results[0].first_use is None]
        elif op.regions or (context := kernel_context(op, self)) is None:
            return None
        else:
            parts = [*context]
        parts += _parts(op)
        for operand in op.operands:
            parts += operand, operand.type
            if isinstance(operand, OpResult) and not operand.op.operands:
                parts += _parts(operand.op)
        entry = self._cache.entries.pop(op, None) or self._cache.inherited.pop(op, None)
        if not (entry and len(parts) == len(entry.parts) and all(map(is_, parts, entry.parts))):
            if (effects := get_effects(op)) is None or effects:
                return None
            entry = _Entry(parts, super().configure(op))
        self._cache.entries[op] = entry
        return entry

    def _execute(self, entry: _Entry, operands: tuple[Any, ...]) -> Any:
        if self._overwrites:
            return entry.execute(*operands)
        last = entry.runs.get(self._call)
        is_known = last is not None and all(map(_is_same, operands, last[0]))
        results = last[1] if last and is_known else entry.execute(*operands)
        entry.runs[self._call] = operands, results
        return results


def _parts(op: Operation) -> list[object]:
    properties, attributes = op.properties, op.attributes
    return [*properties, *properties.values(), *attributes, *attributes.values(), *op.result_types]


def _is_same(a: Any, b: Any) -> bool:
    """Whether no kernel can tell them apart. The order of a sum follows the layout in memory."""
    if a is b:
        return True
    if not (isinstance(a, np.ndarray) and isinstance(b, np.ndarray)):
        return False
    if len({(x.dtype, x.shape, x.strides, x.flags.aligned) for x in (a, b)}) > 1:
        return False
    bits = f"u{a.itemsize}"
    return a.dtype.kind in "biuf" and np.array_equal(a.view(bits), b.view(bits))
