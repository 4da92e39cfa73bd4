"""The numeric check as edgeir-opt runs it: with the user's files for inputs and reproducer."""

import shlex
from argparse import Namespace
from dataclasses import dataclass, field, replace
from pathlib import Path

from xdsl.dialects.builtin import ModuleOp
from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation
from xdsl.passes import ModulePass

from edgeir.dialects.core.diagnostics import DiagnosticError, error, note
from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.symbols import entry_points, first_entry_point, warn_if_defaults_differ
from edgeir.passes.manager.base import top_level
from edgeir.passes.numerics.check import NumericCheck, NumericDifference
from edgeir.tools.cli.arrays import load_inputs
from edgeir.tools.cli.flags import changed_tolerance_flags, tolerance_of
from edgeir.tools.cli.running import find_function


@dataclass(kw_only=True)
class _SavingCheck(NumericCheck):
    flags: Namespace
    _module: Operation | None = field(default=None, init=False)
    _chosen: str | None = field(default=None, init=False)
    """The name of the function that --function means."""

    def __post_init__(self) -> None:
        self.inputs = self._load if self.flags.inputs else None

    def before_pass(self, step: ModulePass, op: Operation) -> None:
        module = top_level(op)
        if self.flags.inputs and module is not self._module and isinstance(module, ModuleOp):
            self._module = module
            self._choose(module)
        super().before_pass(step, op)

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

    def _load(self, function: FuncOp) -> list[Array] | None:
        module = top_level(function)
        fed = entry_points(module).get(self._chosen) if self._chosen else first_entry_point(module)
        return load_inputs(self.flags.inputs, function) if function is fed else None

    def after_pass(self, step: ModulePass, op: Operation) -> None:
        try:
            super().after_pass(step, op)
        except NumericDifference as difference:
            (fault,) = difference.diagnostics
            notes = (*fault.notes, note(self._save(difference)))
            raise DiagnosticError(replace(fault, notes=notes)) from None

    def _save(self, difference: NumericDifference) -> str:
        folder = self.flags.numerics_reproducer
        try:
            program, inputs = difference.save_reproducer(folder and Path(folder))
        except OSError as failure:
            return f"cannot save a reproducer: {failure}"
        command = ["edgeir-opt", str(program), "--run-reproducer", "--verify-numerics"]
        command += [f"--inputs={inputs}", *(f"--load={plugin}" for plugin in self.flags.load)]
        if len(entry_points(difference.finding.program)) > 1:
            command.append(f"--function=@{difference.finding.function}")
        if self.flags.allow_unregistered_dialect:
            command.append("--allow-unregistered-dialect")
        command += changed_tolerance_flags(self.tolerance, "numerics-")
        return f"to reproduce: {shlex.join(command)}"


def numeric_check(flags: Namespace) -> NumericCheck:
    return _SavingCheck(tolerance_of(flags), seed=flags.seed, flags=flags)
