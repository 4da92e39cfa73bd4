"""Help for testing patterns and passes, with lit and with pytest."""

from __future__ import annotations

import atexit
import shutil
import tempfile
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from edgeir.tools.lit_environment import SUBSTITUTIONS, search_path

if TYPE_CHECKING:
    from xdsl.passes import ModulePass
    from xdsl.pattern_rewriter import RewritePattern


def configure_lit(config: Any) -> None:
    """Set up the `config` of a lit.cfg.py to run the .mlir files beside and below it.

    Tests run in a temporary folder, unless `config.test_exec_root` names one to keep.
    """
    from lit.formats import ShTest  # only test suites need lit

    config.test_format = ShTest()
    config.suffixes = {".mlir"}
    config.excludes = {"Inputs"}
    config.environment["PATH"] = search_path()
    config.substitutions += SUBSTITUTIONS.items()
    config.recursiveExpansionLimit = 2
    if config.test_exec_root is None:
        config.test_exec_root = tempfile.mkdtemp(prefix="edgeir-lit-")
        atexit.register(shutil.rmtree, config.test_exec_root, ignore_errors=True)


def rewrite(text: str, *steps: RewritePattern | str) -> str:
    """The text of a program after these steps, each a pattern or a pipeline as `-p` takes it.

    Patterns that stand side by side are applied together, until none fits. The program is
    verified before and after each step, and any fault raises `DiagnosticError`.
    """
    # Imported here, so that lit starts without xDSL.
    from xdsl.pattern_rewriter import RewritePattern

    from edgeir.dialects.core.source import Source
    from edgeir.dialects.core.text import to_text
    from edgeir.dialects.core.verify import verify
    from edgeir.dialects.registry import new_context
    from edgeir.passes import apply_patterns, run_pipeline
    from edgeir.tools.files import read_module

    for step in steps:
        if not isinstance(step, RewritePattern | str):
            raise TypeError(f"{step!r} is neither a pattern nor a pipeline; does it lack @pattern?")
    context = new_context()
    module = read_module(context, Source("<text>", text))
    for _, group in groupby(steps, lambda step: isinstance(step, str)):
        neighbours = list(group)
        if patterns := [step for step in neighbours if not isinstance(step, str)]:
            apply_patterns(module, patterns)
            verify(module)
        else:
            run_pipeline(module, ",".join(map(str, neighbours)), context=context)
    return to_text(module)


def assert_patterns_hold(*patterns: RewritePattern | ModulePass | str, **settings: Any) -> None:
    """Fail with a counterexample unless each pattern holds. It takes what `check_patterns` does."""
    __tracebackhide__ = True
    from edgeir.passes import check_patterns  # as above

    results = check_patterns(*patterns, **settings)
    if failures := [str(result) for result in results if result.verdict != "held"]:
        raise AssertionError("\n".join(failures))


def register_pattern(plugin: Path | str, name: str) -> None:
    """Load a plugin, and register one of its patterns as a pass of the same name."""
    from edgeir.passes import pattern_pass  # as above
    from edgeir.tools.check_patterns.discovery import subjects_in_file

    subjects, _ = subjects_in_file(str(plugin), [name])
    if not subjects:
        raise ValueError(f"there is no pattern '{name}' in {plugin}")
    pattern_pass(name, subjects[0].pattern)


def update_checks(path: Path, *, write: bool = True) -> bool:
    """Refresh the CHECK lines of a test, and tell whether they were out of date."""
    from edgeir.tools import update_checks as command  # as above

    return command.update_checks(path, write=write)
