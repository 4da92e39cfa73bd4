"""Finding the patterns of a Python file."""

import inspect
from collections.abc import Collection, Iterator
from contextlib import suppress
from types import ModuleType

from xdsl.passes import ModulePass
from xdsl.pattern_rewriter import RewritePattern

from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.passes.checker.subjects import Subject, subject_of, subjects_in
from edgeir.passes.manager.registry import added_passes
from edgeir.passes.rewrite.pattern import Pattern
from edgeir.passes.rewrite.pattern_set import is_users, pattern_name
from edgeir.tools.cli.plugins import load_plugin


def subjects_in_file(target: str, only: Collection[str]) -> tuple[list[Subject], list[str]]:
    """The patterns that a file defines and that are asked for, and the names of all.

    A pattern of one of the file's passes is checked as that pass applies it by default.
    """
    earlier = added_passes()
    module = load_plugin(target)
    registered = [each for each in added_passes() if each not in earlier]
    in_passes: dict[str, Subject] = {}
    for kind in registered:
        # A pass may need options, or not run on an empty function.
        with suppress(TypeError, ValueError, DiagnosticError):
            if isinstance(step := kind(), ModulePass):
                in_passes = {each.name: each for each in subjects_in(step)} | in_passes
    patterns = {pattern_name(pattern): pattern for pattern in _own_patterns(module)}
    # These are made by a function, or need arguments, or come from another file of the user's.
    others = [name for name, subject in in_passes.items() if is_users(subject.pattern)]
    names = list(dict.fromkeys([*patterns, *others]))
    wanted = [name for name in names if name in (only or names)]
    return [in_passes.get(name) or subject_of(patterns[name]) for name in wanted], names


def _own_classes(module: ModuleType, base: type) -> list[type]:
    classes = (each for each in vars(module).values() if inspect.isclass(each))
    own = (each for each in classes if each.__module__ == module.__name__)
    return [each for each in own if issubclass(each, base) and not inspect.isabstract(each)]


def _own_patterns(module: ModuleType) -> Iterator[RewritePattern]:
    for each in vars(module).values():
        if isinstance(each, RewritePattern):
            definition = each.rewrite if isinstance(each, Pattern) else type(each)
            if definition.__module__ == module.__name__:
                yield each
    for kind in _own_classes(module, RewritePattern):
        with suppress(TypeError):  # It needs arguments, which only its pass knows.
            yield kind()
