"""The files that edgeir-opt may write, held against those that it reads."""

import glob
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from edgeir.passes.manager.pipeline import Pipeline
from edgeir.passes.manager.registry import name_of
from edgeir.tools.cli.inputs import flag_files, option_files
from edgeir.tools.formats import Format
from edgeir.tools.outputs import STANDARD_STREAM, File, check_outputs


def check_files(flags: Namespace, pipeline: Pipeline, read: Format, written: Format) -> None:
    """Refuse flags that would destroy a file. `read` and `written` are the program's formats."""
    elides = written == "mlir" and flags.mlir_elide_elementsattrs_if_larger is not None
    # Such an output lacks the weights or the faulty parts, so it cannot stand for the input.
    is_partial = elides or flags.verify_diagnostics
    output = File("a partial output" if is_partial else "the output", flags.output, written)
    if flags.emit and flags.output == flags.input:  # the user asks to convert in place
        read = written
    program = File("the input", flags.input, None if is_partial else read)
    others = (file for file in _debugging_files(flags, pipeline) if file.path != STANDARD_STREAM)
    dialects = (File("the IRDL file", path) for path in flags.irdl_file)
    read_files = [program, *dialects, *flag_files(flags), *option_files(pipeline)]
    check_outputs([output, *others], read_files)


def _debugging_files(flags: Namespace, pipeline: Pipeline) -> Iterator[File]:
    yield File("the reproducer", flags.mlir_generate_reproducer)
    yield File("the crash reproducer", flags.mlir_pass_pipeline_crash_reproducer)
    if flags.numerics_reproducer and (flags.verify_numerics or flags.verify_on):
        from edgeir.passes.numerics.finding import reproducer_paths  # loads the evaluator

        for path in reproducer_paths(Path(flags.numerics_reproducer)):
            yield File("the numerics reproducer", str(path), makes_folders=True)
    if folder := flags.mlir_print_ir_tree_dir:
        for name in sorted({name_of(step) for step in pipeline.passes()}):
            dumps = Path(folder).glob(f"builtin_module_*/**/[0-9]*_{glob.escape(name)}.mlir")
            yield from (File("a dump of the IR", str(path)) for path in dumps)
