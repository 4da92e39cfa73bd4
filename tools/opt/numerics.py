"""The numeric check as edgeir-opt runs it: with the user's files for inputs and reproducer."""

import shlex
from argparse import Namespace
from dataclasses import dataclass, replace
from pathlib import Path

from xdsl.dialects.func import FuncOp
from xdsl.ir import Operation
from xdsl.passes import ModulePass

from edgeir.dialects.core.diagnostics import DiagnosticError, note
from edgeir.dialects.core.elements import Array
from edgeir.passes.manager.base import top_level
from edgeir.passes.numerics.baseline import entry_points
from edgeir.passes.numerics.check import NumericCheck, NumericDifference
from edgeir.tools.cli.arrays import load_inputs
from edgeir.tools.cli.flags import changed_tolerance_flags, tolerance_of


@dataclass(kw_only=True)
class _SavingCheck(NumericCheck):
    flags: Namespace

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
        if self.flags.allow_unregistered_dialect:
            command.append("--allow-unregistered-dialect")
        command += changed_tolerance_flags(self.tolerance, "numerics-")
        return f"to reproduce: {shlex.join(command)}"


def numeric_check(flags: Namespace) -> NumericCheck:
    def inputs(function: FuncOp) -> list[Array] | None:
        is_first = function is next(iter(entry_points(top_level(function)).values()))
        return load_inputs(flags.inputs, function) if flags.inputs and is_first else None

    return _SavingCheck(tolerance_of(flags), inputs, flags.seed, flags=flags)
