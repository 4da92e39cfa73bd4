"""A numeric difference: what to tell the user, and the files that show it again."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from xdsl.ir import Operation

from edgeir.dialects.core.atomic_files import open_atomically, refuse_to_replace_source
from edgeir.dialects.core.diagnostics import Diagnostic, DiagnosticError, note
from edgeir.dialects.core.elements import Array
from edgeir.dialects.core.source import Position
from edgeir.dialects.core.symbols import MAIN
from edgeir.passes.manager.instrumentations.reproducer import reproducer_text
from edgeir.passes.manager.pipeline import Pipeline


@dataclass(frozen=True)
class Finding:
    pattern: str | None
    """The pattern's name; None if no single pattern application is to blame."""
    position: Position | None
    difference: str
    before: str
    after: str
    program: Operation
    """The smallest program found on which the pass goes wrong."""
    inputs: Sequence[Array] = ()
    function: str = MAIN
    """The function that takes the inputs."""
    seed: int | None = None
    """The seed of the random inputs that show it, if it takes several calls in a row."""
    is_reproducible: bool = True


def reproducer_paths(folder: Path) -> tuple[Path, Path]:
    """Where the program and its inputs are saved."""
    return folder / "reproducer.mlir", folder / "inputs.npz"


class NumericDifference(DiagnosticError):
    """A pass has changed what the program computes."""

    def __init__(
        self,
        finding: Finding,
        pass_name: str,
        pipeline: Pipeline,
        runtime: str | None = None,
        more_notes: Sequence[Diagnostic] = (),
    ) -> None:
        self.finding, self.pattern, self.pipeline = finding, finding.pattern, pipeline
        self.runtime = runtime
        """The runtime on which the difference shows; None for the interpreter."""
        culprit = f"pass '{pass_name}'"
        if finding.pattern is not None:
            culprit = f"pattern '{finding.pattern}' of {culprit}"
        notes = note(f"before:\n{finding.before}"), note(f"after:\n{finding.after}")
        shown = notes if finding.before or finding.after else ()
        where = f" on {runtime}" if runtime else ""
        message = f"{culprit} changes the result{where}: {finding.difference}"
        super().__init__(Diagnostic(message, finding.position, notes=(*shown, *more_notes)))

    def save_reproducer(self, folder: Path | None = None) -> tuple[Path, Path]:
        """Write `reproducer.mlir`, and `inputs.npz` with the inputs on which it shows."""
        folder = folder or Path(tempfile.mkdtemp(prefix="edgeir-numerics-"))
        folder.mkdir(parents=True, exist_ok=True)
        program, inputs = reproducer_paths(folder)
        refuse_to_replace_source("the reproducer", program, self.finding.position)
        text = reproducer_text(self.finding.program, self.pipeline)
        arrays = [a.astype("S") if a.dtype == object else a for a in self.finding.inputs]
        with open_atomically(str(program)) as stream, open_atomically(str(inputs)) as archive:
            stream.write(text.encode("utf-8", "surrogateescape"))
            np.savez(archive, *arrays)
        return program, inputs
