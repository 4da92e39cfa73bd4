"""edgeir-reduce: shrink a program while a command, a pass failure or a difference persists."""

import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from xdsl.dialects.builtin import ModuleOp

from edgeir.dialects.core.diagnostics import DiagnosticError, collect_diagnostics, error, note
from edgeir.dialects.core.symbols import first_entry_point, warn_if_defaults_differ
from edgeir.dialects.core.text import PrintOptions
from edgeir.dialects.registry import new_context
from edgeir.passes import parse_pipeline
from edgeir.passes.reduction.failures import PipelineTest
from edgeir.passes.reduction.recording import Recording
from edgeir.passes.reduction.reducer import Progress, Test, count_ops, reduce
from edgeir.tools.cli import running
from edgeir.tools.cli.arrays import load_inputs, save_arrays
from edgeir.tools.cli.flags import (
    add_inputs_flag,
    add_tolerance_flags,
    amount,
    command_parser,
    tolerance_of,
)
from edgeir.tools.cli.inputs import flag_files, if_file, option_files
from edgeir.tools.files import format_in, read_input, read_module, write_module
from edgeir.tools.formats import Format, output_format
from edgeir.tools.outputs import STANDARD_STREAM, File, check_outputs, open_output

_SHOWN_OUTPUT = 2000


@dataclass(frozen=True)
class CommandTest:
    """A program is interesting if a command, given the path of a file with it, exits with 0."""

    command: Sequence[str]
    format: Format = "mlir"
    timeout: float | None = None

    def __call__(self, module: ModuleOp) -> bool:
        return self.objection(module) is None

    def objection(self, module: ModuleOp) -> str | None:
        """Why the program is not interesting, if it is not."""
        with tempfile.TemporaryDirectory(prefix="edgeir-reduce-") as folder:
            path = Path(folder, f"candidate.{self.format}")
            try:
                with collect_diagnostics(), path.open("wb") as stream:
                    write_module(module, stream, self.format, PrintOptions())
            except DiagnosticError as refusal:
                return refusal.diagnostics[0].message
            try:
                done = subprocess.run(
                    [*self.command, path],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    timeout=self.timeout,
                    check=False,
                )
            except subprocess.TimeoutExpired:
                return f"the test takes more than {self.timeout:g} seconds"
            except OSError as failure:
                raise error(f"cannot run '{self.command[0]}': {failure.strerror}") from None
        output = done.stdout[-_SHOWN_OUTPUT:].decode(errors="replace")
        return (
            f"the test exits with {done.returncode}\n{output}".strip() if done.returncode else None
        )


def _command(text: str) -> list[str]:
    try:
        words = shlex.split(text)
    except ValueError as fault:
        raise ArgumentTypeError(str(fault).lower()) from None
    if not words:
        raise ArgumentTypeError("needs a command")
    return words


def main(arguments: Sequence[str]) -> int:
    """Run the command, and return its exit status."""
    parser = command_parser("edgeir-reduce", "Shrink a program while a fault persists.")
    add = parser.add_argument
    add("input", metavar="IN", help=".mlir, .tflite or .circle, or - for stdin")
    add("-o", dest="output", default="-", metavar="OUT", help="the output file; default: stdout")
    either = parser.add_mutually_exclusive_group(required=True).add_argument
    either(
        "--test",
        type=_command,
        metavar="COMMAND",
        help="is given the path of each candidate, and exits with 0 if that is still interesting",
    )
    either("-p", "--pass-pipeline", metavar="PIPELINE", help="passes that must keep failing")
    add(
        "--timeout",
        type=amount,
        metavar="SECONDS",
        help="after which a candidate is not interesting to --test; default: none",
    )
    add("--verify-numerics", action="store_true", help="with -p: a changed result is a failure")
    add_inputs_flag(parser)
    add_tolerance_flags(parser.add_argument, "numerics-")
    add("--allow-unregistered-dialect", action="store_true", help="accept unknown ops and types")
    flags = parser.parse_args(arguments)
    if flags.verify_numerics and flags.test:
        parser.error("--verify-numerics needs -p")
    if flags.timeout is not None and not flags.test:
        parser.error("--timeout needs --test")
    if flags.inputs and (not flags.verify_numerics or flags.output == STANDARD_STREAM):
        parser.error("--inputs needs --verify-numerics, and -o to store the new inputs beside")
    return running.exit_status(_run, flags)


def _run(flags: Namespace) -> int:
    format, input = output_format(flags.output), read_input(flags.input)
    new_inputs = File("the new inputs", f"{flags.output}.npz" if flags.inputs else None)
    check_outputs(
        [File("the reduced program", flags.output, format), new_inputs],
        [File("the input", flags.input, format_in(input)), *flag_files(flags), *_test_files(flags)],
    )
    best = read_module(new_context(allow_unregistered=flags.allow_unregistered_dialect), input)
    original_ops = count_ops(best)
    recording = _record(flags.inputs, best) if flags.inputs else None
    if flags.test:
        test = _command_test(flags, best, format_in(input))
    else:
        test = _pipeline_test(flags, best, recording)

    def show(progress: Progress) -> None:
        nonlocal best
        best = progress.module
        ops = count_ops(best)
        print(f"test {progress.tests}: removed {progress.cut}; ops left: {ops}", file=sys.stderr)

    with open_output(flags.output, format) as stream:
        try:
            reduce(best, test, show)
        except KeyboardInterrupt:
            print("interrupted; writing the smallest program so far", file=sys.stderr)
            status = 128 + signal.SIGINT
        else:
            status = 0
        write_module(best, stream, format, PrintOptions())
    if recording and new_inputs.path:
        _save_inputs(new_inputs.path, recording, best)
    before = f"{original_ops} op{'s' * (original_ops != 1)}"
    print(f"reduced from {before} to {count_ops(best)}", file=sys.stderr)
    return status


def _test_files(flags: Namespace) -> Iterator[File]:
    """The files that the test names, also as in `--load=mine.py`."""
    if not flags.test:
        yield from option_files(parse_pipeline(flags.pass_pipeline))
        return
    values = (word.partition("=")[2] for word in flags.test)
    for word in (shutil.which(flags.test[0]) or "", *flags.test, *values):
        yield from if_file("a file of --test", word)


def _record(paths: Sequence[str], module: ModuleOp) -> Recording:
    function = first_entry_point(module)
    if function is None:
        raise error("there is no public function to give the inputs to", module)
    warn_if_defaults_differ(module, "to feed another, make it the first")
    return Recording(function, load_inputs(paths, function))


def _save_inputs(path: str, recording: Recording, module: ModuleOp) -> None:
    function = first_entry_point(module)
    if function and (inputs := recording.inputs(function)):
        save_arrays(path, [""] * len(inputs), inputs)
        print(note(f"its inputs are in {path}"), file=sys.stderr)


def _command_test(flags: Namespace, module: ModuleOp, format: Format) -> Test:
    test = CommandTest(flags.test, format, flags.timeout)
    if (objection := test.objection(module)) is not None:
        raise error("the input is not interesting to begin with", flags.input, note(objection))
    return test


def _pipeline_test(flags: Namespace, module: ModuleOp, recording: Recording | None) -> Test:
    tolerance = tolerance_of(flags) if flags.verify_numerics else None
    inputs = recording.inputs if recording else None
    test = PipelineTest(parse_pipeline(flags.pass_pipeline), tolerance, flags.seed, inputs)
    if (failure := test.failure(module)) is None:
        hint = "" if tolerance else "; for a changed result, add --verify-numerics"
        raise error(f"the pipeline does not fail on the input{hint}", flags.input)
    print(note(f"keeping this failure: {failure.diagnostics[0].message}"), file=sys.stderr)
    return partial(test.fails_like, failure)
