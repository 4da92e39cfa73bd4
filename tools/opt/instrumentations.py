"""The instrumentations that edgeir-opt's flags ask for, and their reports at the end."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from pathlib import Path

from xdsl.ir import Operation
from xdsl.passes import ModulePass

from edgeir.dialects.core.diagnostics import error, note, report
from edgeir.dialects.core.text import PrintOptions
from edgeir.passes import Instrumentation, NamedPipeline, Pipeline
from edgeir.passes.manager import instrumentations as watchers
from edgeir.passes.manager.registry import all_passes, find_pass, unknown_pass
from edgeir.tools.cli.progress import Progress
from edgeir.tools.opt.flags import REMARK_FLAGS
from edgeir.tools.outputs import STANDARD_STREAM, open_output


class _PassProgress(Instrumentation):
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._display = ExitStack()
        self._passes = 0

    def before_pipeline(self, pipeline: Pipeline, op: Operation) -> None:
        if op.parent is None:
            self._display.enter_context(self._progress.showing("Passes"))

    def before_pass(self, step: ModulePass, op: Operation) -> None:
        self._passes += 1
        self._progress.activity = f"Pass {self._passes}: {step.name}"

    def after_pipeline(self, pipeline: Pipeline, op: Operation) -> None:
        if op.parent is None:
            self._display.close()


class Instrumentations:
    """The instrumentations that the flags ask for."""

    def __init__(self, flags: Namespace, options: PrintOptions) -> None:
        self._flags = flags
        self._timing = watchers.Timing() if flags.mlir_timing else None
        self._statistics = watchers.Statistics() if flags.mlir_pass_statistics else None
        self._explain = watchers.Explain(flags.explain) if flags.explain else None
        counts = flags.mlir_debug_counter is not None or flags.mlir_print_debug_counter
        self._counter = watchers.RewriteCounter(flags.mlir_debug_counter) if counts else None
        self._progress = Progress()
        wanted = [
            _PassProgress(self._progress),
            *_numeric_checks(flags),  # early, so that the others have ended a pass when one raises
            self._crash_reproducer(),
            _ir_printer(flags, options),
            watchers.IRDiffPrinter(options) if flags.print_ir_diff else None,
            _remarks(flags),
            self._explain,
            self._counter,
            self._statistics,
            self._timing,  # last, so that it is closest to the passes
        ]
        self.all: list[Instrumentation] = [each for each in wanted if each is not None]

    @contextmanager
    def phase(self, name: str) -> Iterator[None]:
        """Time and show some work outside the pipeline."""
        prints = name == "Output" and self._flags.output == STANDARD_STREAM
        with (
            nullcontext() if prints else self._progress.showing(name),
            self._timing.phase(name) if self._timing else nullcontext(),
        ):
            yield

    def save_reproducer(self, path: str, module: Operation, pipeline: Pipeline) -> None:
        text = watchers.reproducer_text(module, pipeline, self._flags.verify_each)
        with open_output(path, "mlir") as stream:
            stream.write(text.encode("utf-8", "surrogateescape"))

    def _crash_reproducer(self) -> watchers.CrashReproducer | None:
        path = self._flags.mlir_pass_pipeline_crash_reproducer
        is_local = self._flags.mlir_pass_pipeline_local_reproducer
        if is_local and not path:
            raise error("a local reproducer needs --mlir-pass-pipeline-crash-reproducer=FILE")

        def save(module: Operation, pipeline: Pipeline) -> None:
            self.save_reproducer(path, module, pipeline)
            report(note(f"reproducer generated at '{path}'"))

        return watchers.CrashReproducer(save, is_local) if path else None

    def print_reports(self) -> None:
        if self._explain:
            self._explain.report_untried()
        if self._counter and self._flags.mlir_print_debug_counter:
            print(f"apply-pattern: {self._counter.applied} rewrites", file=sys.stderr)
            if last := self._counter.last:
                report(note(f"the last was '{last.pattern}' on '{last.op_name}'", last.position))
        is_json = self._flags.mlir_output_format == "json"
        for each in (self._statistics, self._timing):
            if each is not None:
                import json  # most runs print no report

                print(json.dumps(each.as_json()) if is_json else each.as_text(), file=sys.stderr)


def _ir_printer(flags: Namespace, options: PrintOptions) -> watchers.IRPrinter | None:
    before, after = flags.mlir_print_ir_before, flags.mlir_print_ir_after
    for name in before + after:
        if (entry := find_pass(name)) is None:
            raise error(unknown_pass(name))
        if issubclass(entry, NamedPipeline):
            raise error(f"'{name}' is a pipeline; --dump-pass-pipeline shows the passes to name")
    narrowed = flags.mlir_print_ir_after_change or flags.mlir_print_ir_after_failure
    if flags.mlir_print_ir_before_all:
        before = all_passes()
    if flags.mlir_print_ir_after_all or (narrowed and not after):
        after = all_passes()
    if not before and not after:
        return None
    return watchers.IRPrinter(
        before,
        after,
        only_after_change=flags.mlir_print_ir_after_change,
        only_after_failure=flags.mlir_print_ir_after_failure,
        module_scope=flags.mlir_print_ir_module_scope,
        tree_dir=flags.mlir_print_ir_tree_dir and Path(flags.mlir_print_ir_tree_dir),
        options=options,
    )


def _numeric_checks(flags: Namespace) -> list[Instrumentation]:
    if flags.function is not None and not flags.inputs:
        raise error("--function has no use without --inputs")
    if not (flags.verify_numerics or flags.verify_on):
        if flags.inputs or flags.numerics_strict:
            flag = "--inputs" if flags.inputs else "--numerics-strict"
            raise error(f"{flag} has no use without --verify-numerics or --verify-on")
        return []
    from edgeir.tools.opt.numerics import numeric_checks  # loads the evaluator

    return numeric_checks(flags)


def _remarks(flags: Namespace) -> watchers.Remarks | None:
    filters = {
        kind: regex
        for kind, ending in REMARK_FLAGS.items()
        if (regex := getattr(flags, f"remarks_filter_{ending}") or flags.remarks_filter)
    }
    return watchers.Remarks(filters) if filters else None
