"""edgeir-check-patterns: invent programs that a pattern matches, and find one that it breaks."""

import json
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any, TextIO

from xdsl.ir import Operation

from edgeir.dialects.core.diagnostics import DiagnosticError, did_you_mean, error, note, warn
from edgeir.dialects.registry import new_context
from edgeir.passes.checker.checking import Settings, check
from edgeir.passes.checker.result import PatternResult
from edgeir.passes.checker.search import Search
from edgeir.passes.checker.subjects import Subject, subjects_in
from edgeir.tools.check_patterns.discovery import subjects_in_file
from edgeir.tools.check_patterns.lit_tests import test_files, write_test
from edgeir.tools.cli import running
from edgeir.tools.cli.arrays import save_arrays
from edgeir.tools.cli.flags import (
    add_tolerance_flags,
    amount,
    command_parser,
    tolerance_of,
    whole_number,
)
from edgeir.tools.cli.plugins import load_plugin, plugin_path
from edgeir.tools.cli.progress import Progress
from edgeir.tools.files import read_input, read_module, split_input
from edgeir.tools.outputs import File, check_outputs, open_output

_TROUBLE = 2
"""The exit status if nothing could be checked. 1 says that a pattern did not hold."""


def _effort(text: str) -> float:
    if not amount(text):
        raise ArgumentTypeError("needs a number above 0")
    return float(text)


def main(arguments: Sequence[str]) -> int:
    """Run the command, and return its exit status."""
    description = "Invent programs that a pattern matches, and find one on which it is wrong."
    parser = command_parser("edgeir-check-patterns", description, has_seed=False)
    add = parser.add_argument
    repeated = partial(add, action="append", default=[])
    add("file", nargs="?", metavar="FILE.py", help="a file or a module with patterns")
    repeated("--pass", dest="passes", metavar="NAME", help="check this pass's, as -p takes it")
    repeated("--only", metavar="NAME", help="check only this pattern; may be repeated")
    add(
        "--examples",
        nargs="+",
        action="extend",
        default=[],
        metavar="FILE",
        help="lit tests or models to start from",
    )
    add("--json", action="store_true", help="print the verdicts as JSON")
    add("--counterexamples", metavar="DIR", help="save each as a .mlir and an .npz file")
    add("--write-tests", metavar="DIR", help="write a lit test for each pattern that holds")
    add("--seed", type=whole_number, default=0, metavar="N", help="of the search; default: 0")
    add("--effort", type=_effort, default=1, metavar="N", help="search N times as long; default: 1")
    add_tolerance_flags(add, "numerics-")
    flags = parser.parse_args(arguments)
    if not flags.file and not flags.passes:
        parser.error("needs a file with patterns, or --pass")
    run = partial(_run, report=sys.stdout)
    with redirect_stdout(sys.stderr):  # The user's files may print as they are loaded.
        return running.exit_status(run, flags, on_error=_TROUBLE)


def _run(flags: Namespace, report: TextIO) -> int:
    subjects = _subjects(flags)
    _check_outputs(flags, subjects)
    examples = [module for path in flags.examples for module in _examples(path)]
    settings = Settings(
        flags.seed, flags.effort, tolerance_of(flags), examples, bool(flags.write_tests)
    )
    progress, rows = Progress(), []
    for position, (stem, subject) in enumerate(subjects.items(), 1):
        title = f"{subject.name} ({position} of {len(subjects)})"
        with progress.showing(title):
            result = check(subject, settings, partial(_show, progress, title))
        rows.append(row := _row(result) | _save(result, flags.counterexamples, stem))
        if not flags.json:
            print(result, file=report, flush=True)
            if row["counterexample"]:
                saved = f"saved as {row['counterexample']}, with the inputs in {row['inputs']}"
                print(f"  {saved}", file=report)
        if result.cases:
            path = write_test(Path(flags.write_tests), stem, subject, result.cases, flags)
            print(note(f"wrote {path}"), file=sys.stderr)
    if flags.json:
        print(json.dumps({"patterns": rows}, indent=2), file=report)
    return int(any(row["verdict"] != "held" for row in rows))


def _show(progress: Progress, title: str, search: Search) -> None:
    counts = f"fired on {search.fired} of {search.tried} programs"
    progress.activity = f"{title}: {min(search.done, 1):.0%}, {counts}"


def _subjects(flags: Namespace) -> dict[str, Subject]:
    """The patterns, each by a name that is fit for its files."""
    if flags.passes:
        if flags.file:
            load_plugin(flags.file)
        subjects = [subject for name in flags.passes for subject in subjects_in(name)]
        names = [subject.name for subject in subjects]
    else:
        subjects, names = subjects_in_file(flags.file, flags.only)
    if not names:
        where = ", ".join(flags.passes) or f"{flags.file}; does a function lack @pattern?"
        raise error(f"there is no pattern in {where}")
    for name in flags.only:
        if name not in names:
            hint = did_you_mean(name, names) or f"; there are {', '.join(names)}"
            raise error(f"there is no pattern '{name}'{hint}")
    named: dict[str, Subject] = {}
    for subject in subjects:
        if subject.name in (flags.only or names):
            stem = "".join(c if c.isalnum() else "_" for c in subject.name)
            named[f"{stem}_{len(named)}" if stem in named else stem] = subject
    return named


def _counterexample_paths(folder: str, stem: str) -> tuple[str, str]:
    return str(Path(folder, f"{stem}.mlir")), str(Path(folder, f"{stem}.npz"))


def _check_outputs(flags: Namespace, subjects: dict[str, Subject]) -> None:
    paths: list[tuple[str, object]] = []
    for stem in subjects:
        if flags.counterexamples:
            pair = _counterexample_paths(flags.counterexamples, stem)
            paths += [("a counterexample", path) for path in pair]
        if flags.write_tests:
            paths += [("a test", path) for path in test_files(Path(flags.write_tests), stem)]
    plugins = [plugin_path(each) for each in (flags.file, *flags.load) if each]
    check_outputs(
        [File(role, str(path), makes_folders=True) for role, path in paths],
        [File("an input", path) for path in (*plugins, *flags.examples)],
    )


def _examples(path: str) -> Iterator[Operation]:
    """The programs of a file. A lit test may have several, some of them invalid on purpose."""
    parts, failures = list(split_input(read_input(path))), []
    for part in parts:
        try:
            yield read_module(new_context(), part)
        except DiagnosticError as failure:
            failures.append(failure)
    if len(failures) == len(parts):
        raise failures[0]
    if failures:
        warn(f"{len(failures)} of its {len(parts)} programs are invalid, and are left out", path)


def _row(result: PatternResult) -> dict[str, Any]:
    found = result.counterexample
    return {
        "name": result.name,
        "verdict": result.verdict,
        "fired": result.fired,
        "reason": found.fault if found else result.obstacle,
        "remarks": list(result.remarks),
    }


def _save(result: PatternResult, folder: str | None, stem: str) -> dict[str, str | None]:
    if (found := result.counterexample) is None or folder is None:
        return {"counterexample": None, "inputs": None}
    Path(folder).mkdir(parents=True, exist_ok=True)
    program, inputs = _counterexample_paths(folder, stem)
    with open_output(program, "mlir") as stream:
        stream.write(found.program.encode())
    save_arrays(inputs, [""] * len(found.inputs), found.inputs)
    return {"counterexample": program, "inputs": inputs}
