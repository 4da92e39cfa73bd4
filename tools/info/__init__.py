"""edgeir-info: a program's interface, ops, cost and memory, as tables, JSON, a graph or a page."""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from xdsl.dialects.builtin import ModuleOp

from edgeir.dialects.core.diagnostics import error
from edgeir.dialects.tfl.targets import BUILT_IN, Target, find_target
from edgeir.tools.cli.flags import command_parser, whole_number
from edgeir.tools.cli.inputs import flag_files, if_file
from edgeir.tools.cli.progress import Progress
from edgeir.tools.cli.running import exit_status
from edgeir.tools.files import load
from edgeir.tools.info.summary import summarize
from edgeir.tools.outputs import STANDARD_STREAM, File, check_outputs, open_output

_PAGE_ROWS = 1000
_FORMS = {
    "json": "print all figures as JSON",
    "dot": "print the graph for Graphviz",
    "html": "print one self-contained page, with a chart of live memory",
}


def main(arguments: Sequence[str]) -> int:
    """Run the command, and return its exit status."""
    description = "Describe a program's interface, ops, cost and memory."
    parser = command_parser("edgeir-info", description, has_seed=False)
    add, forms = parser.add_argument, parser.add_mutually_exclusive_group()
    add("program", metavar="MODEL", help=".mlir, .tflite or .circle, or - for stdin")
    for form, text in _FORMS.items():
        forms.add_argument(f"--{form}", dest="form", action="store_const", const=form, help=text)
    add(
        "-o",
        dest="output",
        default=STANDARD_STREAM,
        metavar="OUT",
        help="a file to write; .json, .dot or .html picks the form",
    )
    add(
        "--max-rows",
        type=whole_number,
        metavar="N",
        help="of a table, or 0 for all; of more layers, the costliest stay; default: an overview",
    )
    add(
        "--target",
        metavar="NAME",
        help=f"{', '.join(BUILT_IN)} or a TOML file: show its times, partitions and misfits",
    )
    add("--allow-unregistered-dialect", action="store_true", help="accept ops that are not known")
    return exit_status(_run, parser.parse_args(arguments))


def _run(flags: Namespace) -> int:
    inputs = [File("the model itself", flags.program), *flag_files(flags)]
    inputs += if_file("the target", flags.target or "")
    check_outputs([File("a description", flags.output)], inputs)
    form = flags.form or Path(flags.output).suffix.lower().removeprefix(".")
    if form == "dot" and flags.target is not None:
        raise error("a graph does not show a target; leave out --target, or choose another form")
    target = None if flags.target is None else find_target(flags.target)
    progress = Progress()
    with progress.showing("Reading"):
        module = load(flags.program, allow_unregistered=flags.allow_unregistered_dialect)
    with progress.showing("Measuring"):
        text = _render(module, target, form, flags)
    with open_output(flags.output, "mlir") as stream:  # text, which a terminal may show
        stream.write(text.encode())
    return 0


def _render(module: ModuleOp, target: Target | None, form: str, flags: Namespace) -> str:
    """Each form loads its own libraries."""
    title = "<stdin>" if flags.program == STANDARD_STREAM else Path(flags.program).name
    max_rows = sys.maxsize if flags.max_rows == 0 else flags.max_rows
    match form:
        case "json":
            return json.dumps(summarize(module, target), default=_fields) + "\n"
        case "dot":
            from edgeir.tools.info.graph import render_graph

            return render_graph(module)
        case "html":
            from edgeir.tools.info.page import render_page

            return render_page(summarize(module, target), title, max_rows or _PAGE_ROWS)
        case _:
            from edgeir.tools.info.terminal import render_text

            is_shown = flags.output == STANDARD_STREAM and sys.stdout.isatty()
            return render_text(summarize(module, target), title, max_rows, for_terminal=is_shown)


def _fields(record: Any) -> dict[str, Any]:
    """A dataclass's fields, without the deep copies of `asdict`."""
    return {name: getattr(record, name) for name in record.__dataclass_fields__}
