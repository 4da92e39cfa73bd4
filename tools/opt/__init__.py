"""edgeir-opt: read a program, run passes on it, and write it."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from typing import BinaryIO

from xdsl.context import Context
from xdsl.dialects.builtin import ModuleOp
from xdsl.ir import Operation

from edgeir.dialects.core import text
from edgeir.dialects.core.diagnostics import (
    DiagnosticError,
    collect_diagnostics,
    did_you_mean,
    error,
)
from edgeir.dialects.core.source import Source
from edgeir.dialects.core.verify import is_valid, verify
from edgeir.dialects.registry import installed_plugins, new_context
from edgeir.passes import Pipeline, parse_pipeline, run_pipeline
from edgeir.passes.manager import instrumentations as watchers
from edgeir.passes.manager.pipeline_parser import parse_pipeline_on
from edgeir.passes.manager.registry import all_passes, find_pass, own_passes, xdsl_passes
from edgeir.tools.cli.plugins import load_plugin
from edgeir.tools.files import Input, format_in, read_input, read_module, split_input, write_module
from edgeir.tools.formats import output_format
from edgeir.tools.opt.flags import parse_flags
from edgeir.tools.opt.instrumentations import Instrumentations
from edgeir.tools.opt.outputs import check_files
from edgeir.tools.outputs import open_output


class _AlreadyReported(Exception):
    """Ends a run whose errors have been printed."""


def main(arguments: Sequence[str]) -> int:
    """Run the command, and return its exit status."""
    flags = parse_flags(arguments)
    try:
        for plugin in flags.load:
            load_plugin(plugin)
        for path in flags.irdl_file:
            from edgeir.tools.opt.irdl import load_irdl  # loads xDSL's interpreter

            load_irdl(path)
        if flags.version:
            _print_version()
        elif flags.list_passes:
            _list_passes()
        elif flags.show_dialects:
            _list_dialects()
        else:
            _Job(flags).run()
    except DiagnosticError as failure:
        print(failure, file=sys.stderr)
        return 1
    except _AlreadyReported:
        return 1
    return 0


def _print_version() -> None:
    from importlib.metadata import version  # slow to import

    print(f"edgeir-opt {version('edgeir')} (xDSL {version('xdsl')})")


def _list_passes() -> None:
    for name, load in sorted(own_passes().items()):
        summary = (load().__doc__ or "").strip().partition("\n")[0]
        print(f"{name:28} {summary}")
    print("\nFrom xDSL:", ", ".join(sorted(xdsl_passes())))


def _list_dialects() -> None:
    installed = [name for plugin in installed_plugins() for name in plugin.all_dialects]
    names = {*new_context().registered_dialect_names, *installed}
    print("Available Dialects:", ",".join(sorted(names)))


def _pipeline_text(flags: Namespace) -> str:
    steps: list[str] = []
    for flag in flags.pass_flags:
        name, _, options = flag.removeprefix("--").partition("=")
        if find_pass(name) is None:
            known = [*flags.known_flags, *(f"--{other}" for other in all_passes())]
            raise error(f"unknown flag '--{name}'{did_you_mean(f'--{name}', known)}")
        steps.append(f"{name}{{{options}}}" if options else name)
    if sum(map(bool, (steps, flags.pass_pipeline, flags.run_reproducer))) > 1:
        raise error("give passes in one way: with -p, as flags, or with --run-reproducer")
    return ",".join(steps + flags.pass_pipeline)


class _Job:
    def __init__(self, flags: Namespace) -> None:
        self.flags = flags
        self.pipeline_text = _pipeline_text(flags)
        self.pipeline = parse_pipeline(self.pipeline_text)
        self.format = flags.emit or output_format(flags.output)
        self.options = text.PrintOptions(
            generic=flags.print_op_generic,
            debuginfo=flags.mlir_print_debuginfo,
            elide_larger_than=flags.mlir_elide_elementsattrs_if_larger,
            local_scope=flags.mlir_print_local_scope,
            compact=flags.compact,
        )
        self.instrumentations = Instrumentations(flags, self.options)

    def run(self) -> None:
        input = read_input(self.flags.input)
        check_files(self.flags, self.pipeline, format_in(input), self.format)
        marker = self.flags.split_input_file
        parts = list(split_input(input, marker)) if marker else [input]
        if len(parts) > 1 and self.format != "mlir":
            raise error(f"a model holds one program, but --split-input-file finds {len(parts)}")
        process = self.process_expecting if self.flags.verify_diagnostics else self.process
        failed = False
        with open_output(self.flags.output, self.format) as stream:
            for index, part in enumerate(parts):
                if index:
                    _write_text(f"{self.flags.output_split_marker}\n", stream)
                try:
                    process(part, stream)
                except DiagnosticError as failure:
                    print(failure, file=sys.stderr)
                    failed = True
            self.instrumentations.print_reports()
            if failed:
                raise _AlreadyReported

    def process(self, input: Input, stream: BinaryIO) -> None:
        context = new_context(allow_unregistered=self.flags.allow_unregistered_dialect)
        with self.instrumentations.phase("Parser"):
            module, top = self.read(context, input)
        if self.flags.verify_roundtrip:
            from edgeir.tools.opt.roundtrip import verify_roundtrip  # loads the parser

            verify_roundtrip(module, context, compact=self.flags.compact)
        pipeline, verify_each = self.pipeline, self.flags.verify_each
        if top is not module:
            pipeline = parse_pipeline_on(top.name, self.pipeline_text)
        if self.flags.run_reproducer:
            stored, verify_each = watchers.stored_settings(_as_source(input))
            pipeline = parse_pipeline(stored)
            check_files(self.flags, pipeline, format_in(input), self.format)
        if self.flags.dump_pass_pipeline:
            print(pipeline, file=sys.stderr)
        if pipeline.anchor != module.name:
            pipeline = Pipeline(steps=[pipeline] if pipeline.steps else [])
        if path := self.flags.mlir_generate_reproducer:
            self.instrumentations.save_reproducer(path, module, pipeline)
        run_pipeline(
            module,
            pipeline,
            context=context,
            instrumentations=self.instrumentations.all,
            verify_each=verify_each,
        )
        with self.instrumentations.phase("Output"):
            if not verify_each and self.format != "mlir":
                verify(module)  # the exporter counts on it
            # Custom printers count on valid ops.
            is_printable = verify_each or is_valid(module)
            options = self.options if is_printable else replace(self.options, generic=True)
            # A reproducer's pipeline runs on the module, and may have changed what that holds.
            if self.format == "mlir" and list(module.ops) == [top]:
                _write_text(text.to_text(top, options), stream)
            else:
                write_module(module, stream, self.format, options)

    def read(self, context: Context, input: Input) -> tuple[ModuleOp, Operation]:
        """A verified module, and the op at the top of the input: that module, or its only op."""
        if not (self.flags.no_implicit_module and isinstance(input, Source)):
            module = read_module(context, input)
            return module, module
        top = text.parse_only_op(context, input)
        module = top if isinstance(top, ModuleOp) else ModuleOp([top])
        verify(module)
        return module, top

    def process_expecting(self, input: Input, stream: BinaryIO) -> None:
        from edgeir.tools.opt.expectations import mismatches  # only tests need it

        with collect_diagnostics() as produced:
            try:
                self.process(input, stream)
            except DiagnosticError as failure:
                produced += failure.diagnostics
        only_expected = self.flags.verify_diagnostics == "only-expected"
        if faults := mismatches(_as_source(input), produced, only_expected=only_expected):
            raise DiagnosticError(*faults)


def _write_text(content: str, stream: BinaryIO) -> None:
    stream.write(content.encode("utf-8", "surrogateescape"))


def _as_source(input: Input) -> Source:
    """A model has no text to hold comments or a pipeline."""
    return input if isinstance(input, Source) else Source(input[0], "")
