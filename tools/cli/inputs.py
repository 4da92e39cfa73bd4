"""The files that a command reads besides its program, which no output may replace."""

import os
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path

from xdsl.passes import ModulePass

from edgeir.passes.manager.pipeline import Pipeline, Scoped
from edgeir.passes.manager.registry import Scope, name_of
from edgeir.tools.cli.plugins import plugin_path
from edgeir.tools.outputs import File


def flag_files(flags: Namespace) -> Iterator[File]:
    """The files of --load, and of --inputs if the command has it."""
    yield from (File("the plugin", plugin_path(plugin)) for plugin in flags.load)
    yield from (File("the input arrays", path) for path in getattr(flags, "inputs", ()))


def option_files(pipeline: Pipeline) -> Iterator[File]:
    """The files that options of passes name, such as a target. Users' passes count too."""
    for step in pipeline.walk():
        if isinstance(step, Scoped):
            yield from _named_files(step.scope, step.scope.name)
        elif isinstance(step, ModulePass):
            yield from _named_files(step, name_of(step))


def _named_files(options: ModulePass | Scope, name: str) -> Iterator[File]:
    for field in fields(options):
        value = getattr(options, field.name)
        for item in value if isinstance(value, tuple) else (value,):
            if field.init and isinstance(item, str | Path):
                yield from if_file(f"the {field.name} file of '{name}'", str(item))


def if_file(role: str, word: str) -> Iterator[File]:
    """The file that a word names, if there is one."""
    if os.path.isfile(word):  # noqa: PTH113, since Path raises for a long word
        yield File(role, word)
