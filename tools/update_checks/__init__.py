"""edgeir-update-checks: write the CHECK lines of lit tests."""

import sys
from argparse import ArgumentParser
from codecs import BOM_UTF8
from collections.abc import Sequence
from pathlib import Path

from edgeir.dialects.core.diagnostics import DiagnosticError, error, note
from edgeir.dialects.core.source import Source
from edgeir.dialects.core.text.strings import decode, encode
from edgeir.tools.formats import HEAD_SIZE, refuse_foreign
from edgeir.tools.outputs import open_output
from edgeir.tools.update_checks.checks import CheckWriter, same_but_for_names
from edgeir.tools.update_checks.placement import LitTest, Placed
from edgeir.tools.update_checks.run_lines import Command, outputs_of, prefixes_in

__all__ = ["main", "update_checks"]


def main(arguments: Sequence[str]) -> int:
    """Run the command, and return its exit status."""
    parser = ArgumentParser(
        "edgeir-update-checks",
        description="Write the CHECK lines of lit tests from what edgeir-opt prints today.",
        allow_abbrev=False,
    )
    parser.add_argument("tests", nargs="+", metavar="TEST", help="a .mlir file with RUN lines")
    parser.add_argument(
        "--check", action="store_true", help="change nothing, and fail if a test is out of date"
    )
    flags = parser.parse_args(arguments)
    status = 0
    for test in flags.tests:
        try:
            if update_checks(Path(test), write=not flags.check):
                if flags.check:
                    raise error("the CHECK lines are out of date", test)
                print(f"updated {test}")
        except DiagnosticError as failure:
            print(failure, file=sys.stderr)
            status = 1
    return status


def update_checks(path: Path, *, write: bool = True) -> bool:
    """Refresh the CHECK lines of a test, and tell whether they were out of date."""
    try:
        old = path.read_bytes()
    except OSError as failure:
        raise error(f"cannot read the file: {failure.strerror}", str(path)) from None
    refuse_foreign(old[:HEAD_SIZE], str(path))
    mark = BOM_UTF8 if old.startswith(BOM_UTF8) else b""
    new = mark + encode(_refreshed(Source(str(path), decode(old.removeprefix(mark)))))
    if write and new != old:
        with open_output(str(path.absolute()), "mlir") as stream:
            stream.write(new)
    return new != old


def _refreshed(source: Source) -> str:
    path = Path(source.name).resolve()
    outputs = outputs_of(source, path)
    if not outputs:
        raise error("no RUN line has the form 'edgeir-opt ... | filecheck %s'", source.name)
    test = LitTest(source.text, {prefix for _, prefix, _ in outputs})
    reserved = prefixes_in(source)
    written: dict[str, tuple[Command, list[Placed]]] = {}
    for command, prefix, output in outputs:
        placed = test.place(output, command.markers, CheckWriter(prefix, path, reserved))
        if not placed:
            raise error("this prints nothing to check", command.position)
        first, kept = written.setdefault(prefix, (command, placed))
        if not same_but_for_names(*([line for _, line in lines] for lines in (kept, placed))):
            raise error(
                f"two commands print different programs for the prefix '{prefix}'; "
                "give one of them a --check-prefix of its own",
                command.position,
                note("the other command", first.position),
            )
    return test.with_checks(check for _, placed in written.values() for check in placed)
