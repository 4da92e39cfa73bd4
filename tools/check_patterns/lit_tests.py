"""Writing a lit test from the cases that the checker has made for a pattern."""

import os
import re
import shlex
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from edgeir.dialects.core.symbols import MAIN
from edgeir.passes.checker.result import Case
from edgeir.passes.checker.subjects import Subject
from edgeir.passes.manager.pipeline import format_steps
from edgeir.tools.cli.flags import changed_tolerance_flags, tolerance_of
from edgeir.tools.outputs import open_output
from edgeir.tools.update_checks import update_checks

_NAME_WORDS = 8
_PLUGIN = '''"""A pass of the one pattern that {stem}.mlir tests."""

from pathlib import Path

from edgeir.tools.testing import register_pattern

register_pattern({source}, {name!r})
'''


def test_files(folder: Path, stem: str) -> tuple[Path, Path]:
    """The test, and the plugin that it needs if its pattern is in no pass."""
    return folder / f"{stem}.mlir", folder / "Inputs" / f"{stem}.py"


def write_test(
    folder: Path, stem: str, subject: Subject, cases: Sequence[Case], flags: Namespace
) -> Path:
    test, plugin = test_files(folder, stem)
    plugins = [*flags.load, *filter(None, [flags.file])]
    if (step := subject.step_alone) is not None:
        pipeline = format_steps([step])
    else:
        source = repr(flags.file)
        if Path(flags.file).is_file():
            source = f"Path(__file__).parent / {_relative(flags.file, plugin.parent)!r}"
        _write(plugin, _PLUGIN.format(stem=stem, source=source, name=subject.name))
        plugins[-1], pipeline = str(plugin), subject.name
    words = ["edgeir-opt %s --split-input-file"]
    for each in plugins:
        is_file = Path(each).is_file()
        words.append(
            f"--load {'%S/' * is_file}{_word(_relative(each, folder) if is_file else each)}"
        )
    words += ["-p", _word(pipeline)]
    tolerances = changed_tolerance_flags(tolerance_of(flags), "numerics-")
    run = " ".join([*words, "--verify-numerics", *tolerances, "| filecheck %s"])
    parts = [_part(name, case) for name, case in zip(_names(cases), cases, strict=True)]
    _write(test, f"// RUN: {run}\n\n" + "\n// -----\n\n".join(parts))
    update_checks(test)
    return test


def _names(cases: Sequence[Case]) -> Iterator[str]:
    """A function's name for each case, from the first words of its guard's reason."""
    uses = Counter[str]()
    for case in cases:
        words = re.findall("[a-z0-9]+", (case.declined or "").lower())[:_NAME_WORDS]
        name = "fires" if case.declined is None else "_".join(["negative", *words])
        uses[name] += 1
        yield name if uses[name] == 1 else f"{name}.{uses[name]}"


def _part(name: str, case: Case) -> str:
    if case.declined is None:
        comment = "The pattern fires."
    else:
        # After a colon, lit and FileCheck might take the pattern's own words for a directive.
        reason = " ".join(case.declined.replace(":", ",").split())
        comment = f"The pattern declines, as {reason}."
    return f"// {comment}\n{case.program.replace(f'@{MAIN}(', f'@{name}(', 1)}"


def _relative(path: str, start: Path) -> str:
    return Path(os.path.relpath(Path(path).resolve(), start.resolve())).as_posix()


def _word(text: str) -> str:
    return shlex.quote(text).replace("%", "%%")


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_output(str(path), "mlir") as stream:
        stream.write(text.encode())
