"""The numeric checks as edgeir-opt runs them: with the user's files for inputs and reproducer."""

import shlex
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation
from xdsl.passes import ModulePass

from edgeir.dialects.core.diagnostics import DiagnosticError, error, note
from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.limits import RUNTIME_SECONDS
from edgeir.dialects.core.symbols import (
    entry_points,
    first_entry_point,
    is_chosen_entry_point,
    warn_if_defaults_differ,
)
from edgeir.passes import Instrumentation, Pipeline, RuntimeCheck
from edgeir.passes.manager.base import top_level
from edgeir.passes.numerics.check import NumericCheck, NumericDifference
from edgeir.tools.cli.arrays import load_inputs
from edgeir.tools.cli.flags import changed_tolerance_flags, tolerance_of
from edgeir.tools.cli.running import find_function


@dataclass
class _Files(Instrumentation):
    """Loads --inputs for the checks, and saves what they find."""

    flags: Namespace
    _chosen: str | None = field(default=None, init=False)
    """The name of the function that --function means."""

    def before_pipeline(self, pipeline: Pipeline, op: Operation) -> None:
        if self.flags.inputs and op.parent is None and isinstance(op, ModuleOp):
            self._choose(op)
            # The checks would only warn of a file that cannot be read, or that does not fit.
            if (function := self._fed_function(op)) is not None:
                load_inputs(self.flags.inputs, function)

    def _choose(self, module: ModuleOp) -> None:
        name, public = self.flags.function, entry_points(module)
        if name is None:
            warn_if_defaults_differ(module, "choose with --function")
        elif name.startswith("@") and name[1:] in public:  # it may be in a nested module
            self._chosen = name[1:]
        else:
            function = find_function(module, name)
            self._chosen = function.sym_name.data
            if self._chosen not in public:
                raise error(f"--function needs a public function, not @{self._chosen}", function)

    def _fed_function(self, module: Operation) -> FuncOp | None:
        return entry_points(module).get(self._chosen) if self._chosen else first_entry_point(module)

    def load(self, function: FuncOp) -> list[Array] | None:
        is_fed = is_chosen_entry_point(function, top_level(function), self._chosen)
        return load_inputs(self.flags.inputs, function) if is_fed else None

    @contextmanager
    def saving(self) -> Iterator[None]:
        try:
            yield
        except NumericDifference as difference:
            (fault,) = difference.diagnostics
            notes = (*fault.notes, note(self._save(difference)))
            raise DiagnosticError(replace(fault, notes=notes)) from None

    def _save(self, difference: NumericDifference) -> str:
        folder, finding = self.flags.numerics_reproducer, difference.finding
        if not finding.is_reproducible:
            return "no reproducer is saved: the pass alone does not show the difference again"
        try:
            program, inputs = difference.save_reproducer(folder and Path(folder))
        except OSError as failure:
            return f"cannot save a reproducer: {failure}"
        check = f"--verify-on={difference.runtime}" if difference.runtime else "--verify-numerics"
        command = ["edgeir-opt", str(program), "--run-reproducer", check]
        command.append(f"--inputs={inputs}" if finding.seed is None else f"--seed={finding.seed}")
        command += [f"--load={plugin}" for plugin in self.flags.load]
        if finding.seed is None and len(entry_points(finding.program)) > 1:
            command.append(f"--function=@{finding.function}")
        if self.flags.allow_unregistered_dialect:
            command.append("--allow-unregistered-dialect")
        if self.flags.runtime_timeout != RUNTIME_SECONDS:
            command.append(f"--runtime-timeout={self.flags.runtime_timeout:g}")
        command += changed_tolerance_flags(tolerance_of(self.flags), "numerics-")
        return f"to reproduce: {shlex.join(command)}"


@dataclass(kw_only=True)
class _SavingNumericCheck(NumericCheck):
    files: _Files

    def after_pass(self, step: ModulePass, op: Operation) -> None:
        with self.files.saving():
            super().after_pass(step, op)


@dataclass(kw_only=True)
class _SavingRuntimeCheck(RuntimeCheck):
    files: _Files

    def after_pipeline_succeeded(self) -> None:
        with self.files.saving():
            super().after_pipeline_succeeded()


def numeric_checks(flags: Namespace) -> list[Instrumentation]:
    files = _Files(flags)
    settings = tolerance_of(flags), files.load if flags.inputs else None, flags.seed
    checks: list[Instrumentation] = [files]
    if flags.verify_numerics:
        checks.append(_SavingNumericCheck(*settings, strict=flags.numerics_strict, files=files))
    if runtimes := flags.verify_on:
        checks.append(
            _SavingRuntimeCheck(
                runtimes,
                *settings,
                flags.runtime_timeout,
                strict=flags.numerics_strict,
                files=files,
            )
        )
    return checks
