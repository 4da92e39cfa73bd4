"""Printing the program before and after passes: whole, as a tree of files, or as a diff."""

import difflib
import os
import re
import sys
import zlib
from collections.abc import Container, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from xdsl.ir import Operation
from xdsl.passes import ModulePass

from edgeir.dialects.core.atomic_files import open_atomically, refuse_to_replace_source
from edgeir.dialects.core.diagnostics import error, op_position
from edgeir.dialects.core.fingerprint import fingerprint
from edgeir.dialects.core.symbols import symbol_name
from edgeir.dialects.core.text import PrintOptions, to_text
from edgeir.dialects.core.text.compact_printer import AliasNames, to_compact_text
from edgeir.passes.manager.base import top_level
from edgeir.passes.manager.instrumentation import Instrumentation
from edgeir.passes.manager.pipeline import Pipeline
from edgeir.passes.manager.registry import name_of

_COLOURS = {"-": "31", "+": "32", "@": "36"}
_MAX_FOLDER_NAME = 100
_DIFF_PREFIX = "v."


def _banner(what: str, step: ModulePass, suffix: str = "") -> str:
    return f"// -----// IR {what} {type(step).__name__}{suffix} ({name_of(step)})"


def _printable(op: Operation, options: PrintOptions) -> str:
    return to_text(op, options).rstrip("\n") + "\n"


@dataclass
class IRPrinter(Instrumentation):
    """Dumps the op that a pass runs on, for the passes named in `before` and `after`."""

    before: Container[str] = ()
    after: Container[str] = ()
    only_after_change: bool = False
    only_after_failure: bool = False
    module_scope: bool = False
    tree_dir: Path | None = None
    options: PrintOptions = field(default_factory=PrintOptions)
    _states: list[object] = field(default_factory=list, init=False)
    _dumps: dict[Operation, int] = field(default_factory=dict, init=False)

    def before_pass(self, step: ModulePass, op: Operation) -> None:
        self._states.append(fingerprint(op) if self.only_after_change else None)
        if name_of(step) in self.before:
            self._dump(_banner("Dump Before", step), step, op, self.options)

    def after_pass(self, step: ModulePass, op: Operation) -> None:
        state = self._states.pop()
        is_wanted = name_of(step) in self.after and not self.only_after_failure
        if is_wanted and (state is None or state != fingerprint(op)):
            self._dump(_banner("Dump After", step), step, op, self.options)

    def after_pass_failed(self, step: ModulePass, op: Operation) -> None:
        self._states.pop()
        if self.only_after_failure or name_of(step) in self.after:
            # Custom printers count on valid ops.
            generic = replace(self.options, generic=True)
            self._dump(_banner("Dump After", step, " Failed"), step, op, generic)

    def _dump(self, banner: str, step: ModulePass, op: Operation, options: PrintOptions) -> None:
        if self.module_scope:
            symbol = symbol_name(op)
            banner += f" ('{op.name}' operation{f': @{symbol}' if symbol else ''})"
        shown = top_level(op) if self.module_scope else op
        text = f"{banner} //----- //\n{_printable(shown, options)}\n"
        if self.tree_dir is None:
            sys.stderr.write(text)
            return
        path = self._tree_path(self.tree_dir, step, op)
        refuse_to_replace_source("a dump of the IR", path, op_position(op))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with open_atomically(str(path)) as stream:
                stream.write(text.encode("utf-8", "surrogateescape"))
        except OSError as failure:
            raise error(f"cannot write the file: {failure.strerror}", str(path)) from None

    def _tree_path(self, root: Path, step: ModulePass, op: Operation) -> Path:
        """A folder for each op around the dump, and their counts of dumps in the file's name."""
        chain = [op]
        while (parent := chain[0].parent_op()) is not None:
            chain.insert(0, parent)
        counts = "_".join(str(self._dumps.get(link, 0)) for link in chain)
        self._dumps[op] = self._dumps.get(op, 0) + 1
        return root.joinpath(*map(_folder_name, chain), f"{counts}_{name_of(step)}.mlir")


def _folder_name(op: Operation) -> str:
    """Symbols come from the input, and must not steer the path."""
    name = f"{op.name.replace('.', '_')}_{symbol_name(op) or 'no-symbol-name'}"
    safe = re.sub(r"[^A-Za-z0-9_.-]", "_", name)[:_MAX_FOLDER_NAME]
    return safe if safe == name else f"{safe}_{zlib.crc32(ascii(name).encode()):08x}"


@dataclass
class IRDiffPrinter(Instrumentation):
    """Prints a unified diff for each pass that changes the text."""

    options: PrintOptions = field(default_factory=PrintOptions)
    _before: list[str] = field(default_factory=list, init=False)
    _numbers: Iterator[int] = field(default_factory=count, init=False)
    _aliases: AliasNames = field(default_factory=AliasNames, init=False)

    def before_pass(self, step: ModulePass, op: Operation) -> None:
        self._before.append(self._text(op))

    def after_pass_failed(self, step: ModulePass, op: Operation) -> None:
        self._before.pop()

    def after_pass(self, step: ModulePass, op: Operation) -> None:
        before, after = self._before.pop(), self._text(op)
        lines = list(difflib.unified_diff(before.split("\n"), after.split("\n"), lineterm=""))[2:]
        if not lines:
            return
        if _wants_colour():
            lines = [f"\x1b[{_COLOURS[x[0]]}m{x}\x1b[0m" if x[0] in _COLOURS else x for x in lines]
        print(f"{_banner('Diff For', step)} //----- //", *lines, "", sep="\n", file=sys.stderr)

    def _text(self, op: Operation) -> str:
        # Values are named, or erasing one would renumber all that follow it.
        for inner in op.walk():
            for result in inner.results:
                if result.name_hint is None:
                    result.name_hint = f"{_DIFF_PREFIX}{next(self._numbers)}"
        if self.options.is_compact:  # and so aliases keep their numbers
            return to_compact_text(op, self.options, self._aliases)
        return _printable(op, self.options)

    def after_pipeline(self, pipeline: Pipeline, op: Operation) -> None:
        for inner in op.walk() if op.parent is None else ():
            for result in inner.results:
                if (result.name_hint or "").startswith(_DIFF_PREFIX):
                    result.name_hint = None


def _wants_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or sys.stderr.isatty()
