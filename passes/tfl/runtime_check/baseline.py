"""What a real runtime computes for a program, to compare against afterwards."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self
from weakref import WeakKeyDictionary

from xdsl.dialects.builtin import FunctionType
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation, SSAValue

from edgeir.dialects.core import Array, DiagnosticError, Tolerance
from edgeir.dialects.core.diagnostics import Diagnostic, error, op_position
from edgeir.dialects.core.evaluation.inputs import random_inputs
from edgeir.dialects.core.symbols import entry_points
from edgeir.dialects.core.verify import verify
from edgeir.dialects.tfl.interface import io_values
from edgeir.dialects.tfl.runtimes import Runtime, to_model
from edgeir.passes.manager.base import top_level
from edgeir.passes.numerics.baseline import Baseline, Change, InputSets, Mismatch, unchecked
from edgeir.passes.numerics.correspondence import Call, Original, Trial
from edgeir.passes.numerics.rounding import Outcome, all_finite

_models: WeakKeyDictionary[FuncOp, bytes] = WeakKeyDictionary()
"""All runtimes share one export of a function."""


@dataclass(kw_only=True)
class RuntimeBaseline(Baseline):
    """A baseline on a real runtime. It must be given copies of the program, which never change."""

    runtime: Runtime
    failures: dict[str, Diagnostic] = field(default_factory=dict, init=False)
    """Why each function without trials does not run."""
    is_interpreted: bool = field(default=False, init=False)
    """Whether the interpreter has made the trials, in the runtime's place."""

    def run(self, function: FuncOp, input_sets: InputSets) -> list[Trial]:
        if function not in _models:
            verify(top_level(function))  # The exporter counts on it, and the verifier may be off.
            _models[function] = to_model(function)
        output_sets = self.runtime.run(_models[function], input_sets)

        @cache
        def arrays_of(value: SSAValue) -> list[Array]:
            model = to_model(_also_returning(function, value))
            return [outputs[-1] for outputs in self.runtime.run(model, input_sets)]

        trials = []
        for index, (inputs, outputs) in enumerate(zip(input_sets, output_sets, strict=True)):
            values = _Values(arrays_of, index)
            values.update(zip(io_values(function, "outputs"), outputs, strict=True))
            values.update(zip(function.args, inputs, strict=True))
            trials.append(Trial(inputs, outputs, values))
        return trials

    def draw(self, function: FuncOp, default_sizes: bool) -> InputSets:
        """No edge cases, since only the interpreter can tell their rounding from a fault."""
        return [
            random_inputs(function, self.seed + n, positive=n == 2, default_sizes=default_sizes)
            for n in range(3)
        ]

    def excuses(
        self, name: str, is_changed: bool, expected: Call, after: Outcome, tolerance: Tolerance
    ) -> bool:
        return tolerance.saturates and not all_finite(expected.outputs)

    def original(self, function: FuncOp, trials: Sequence[Trial]) -> Original:
        if self.is_interpreted:
            return super().original(function, trials)
        return _RuntimeOriginal(function, trials, self.seed, self)

    def unchecked(self, what: str, why: Diagnostic) -> Diagnostic:
        return unchecked(what, why, self.runtime.name)

    def cannot_run(self, name: str, function: FuncOp, failure: DiagnosticError) -> None:
        why = failure.diagnostics[0]
        self.failures[name] = Diagnostic(why.message, why.position or op_position(function))

    def follow(
        self, module: Operation, tolerance: Tolerance, changes: Mapping[str, Change] | None = None
    ) -> Self | Mismatch:
        """What ran must still run, even where its results cannot be compared."""
        after = super().follow(module, tolerance, changes)
        if not isinstance(after, Mismatch):
            for name, why in after.failures.items():
                if name in self.trials:
                    description = f"@{name} no longer runs: {why.message}"
                    return Mismatch(name, description, self.trials[name][0].inputs, runs=False)
        return after

    def follow_on_interpreter(
        self, module: Operation, tolerance: Tolerance, changes: Mapping[str, Change]
    ) -> Self | None:
        """What the runtime ought to give for a program that only the interpreter gets right."""
        interpreter = Baseline(self.own_inputs, self.seed)
        interpreter.trials = self.trials
        after = interpreter.follow(module, tolerance, changes)
        if isinstance(after, Mismatch) or after.gaps:
            return None
        stand_in = self.blank(changes)
        stand_in.trials = {name: t for name, t in after.trials.items() if name in self.trials}
        stand_in.is_interpreted = True
        return stand_in

    def interpreted(self, module: Operation) -> Self:
        """The same calls with the interpreter's results. It raises an error if it has none."""
        interpreted, functions = self.blank({}), entry_points(module)
        for name, trials in self.trials.items():
            calls = Original(functions[name], (), self.seed).run([t.inputs for t in trials])
            interpreted.trials[name] = [Trial(call.inputs, call.outputs, {}) for call in calls]
        return interpreted


@dataclass(frozen=True)
class _RuntimeOriginal(Original):
    baseline: RuntimeBaseline

    def run(self, input_sets: InputSets) -> list[Call]:
        return list(self.trace(input_sets))

    def trace(self, input_sets: InputSets) -> list[Trial]:
        return self.baseline.run(self.function, input_sets)


class _Values(dict[SSAValue, Any]):
    """The values of one call. A runtime shows only outputs, so any other takes another run."""

    def __init__(self, arrays_of: Callable[[SSAValue], list[Array]], call: int) -> None:
        self._arrays_of, self._call = arrays_of, call

    def __missing__(self, value: SSAValue) -> Array:
        return self._arrays_of(value)[self._call]


def _also_returning(function: FuncOp, value: SSAValue) -> FuncOp:
    """The function in a copy of its module, with one more result."""
    copies: dict[SSAValue, SSAValue] = {}
    module = top_level(function).clone(copies)
    copy = entry_points(module)[function.sym_name.data]
    end = copy.get_return_op()
    if end is None or value not in copies or copies[value].owner.parent_region() is not copy.body:
        raise error("a value that it is compared with is not in the function's own body")
    end.operands = [*end.operands, copies[value]]
    copy.function_type = FunctionType.from_lists([a.type for a in copy.args], end.operand_types)
    # Names and signatures are for the old results.
    copy.attributes, copy.res_attrs, copy.arg_attrs = {}, None, None
    return copy
