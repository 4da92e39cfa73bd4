"""Every built-in pattern holds, or is listed here with the reason why no program reaches it."""

import math
import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import pytest
from patterns.built_in import all_subjects

import edgeir.passes
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.tolerance import Tolerance
from edgeir.passes.checker.checking import Settings, check
from edgeir.passes.rewrite.pattern import Pattern
from support.ir import parse

UNREACHABLE = {
    "tfl-fuse-formulas/drop_unused_erf": "It matches a dead op, and the checker makes none.",
    "relax-to-tfl/refuse_composite": "It always declines, to say why an op is left.",
    "tfl-set-input-shape/splice_is_update": "The search misses its slices at computed bounds.",
}
# These change results on purpose. All else that is asked of a pattern is asked of them.
ANY_VALUE = Tolerance(absolute=math.inf, steps=2**32)
TOLERANCES = {
    "tfl-drop-quantize-pairs": ANY_VALUE,
    "tfl-to-tosa": Tolerance(steps=0),
    "tfl-pack-float16": Tolerance().widened(Tolerance(relative=2**-11)),
}

SUBJECTS = all_subjects()
LIT_TESTS = Path(__file__).parents[1] / "passes"
# The patterns of these match only what the pass's other patterns have made of a lit test.
STEPWISE = {"relax-convert-layout"}


@cache
def programs_in(path):
    programs = []
    for part in re.split(r"^// -----$", path.read_text(), flags=re.MULTILINE):
        with suppress(DiagnosticError):  # Some are invalid on purpose.
            programs.append(parse(part))
    return programs


@cache
def lit_programs(pass_name):
    """The programs of the lit tests that run a pass."""
    # The checker takes the first few of each kind, and in the tests of guards nothing fires.
    paths = sorted(LIT_TESTS.rglob("*.mlir"), key=lambda path: ("guards" in path.parts, path))
    runs_it = re.compile(rf"// RUN:.*[ '\",=(]{pass_name}\b(?!-)").search
    return [each for path in paths if runs_it(path.read_text()) for each in programs_in(path)]


def examples_for(name):
    subject, programs = SUBJECTS[name], lit_programs(name.partition("/")[0])
    if name.partition("/")[0] not in STEPWISE:
        return programs
    others = replace(subject, step=replace(subject.step, disable_patterns=(subject.name,)))
    copies = [
        each.clone()
        for each in programs
        if any(isinstance(op, tuple(subject.roots)) for op in each.walk())
    ]
    for copy in copies:
        others.run_pass(copy)
    return copies


@pytest.mark.parametrize("name", SUBJECTS)
def test_pattern(name, pytestconfig):
    seed, effort = map(pytestconfig.getoption, ("seed", "effort"))
    settings = Settings(seed, effort, TOLERANCES.get(name.partition("/")[0], Tolerance()))
    result, how = check(SUBJECTS[name], settings), "alone"
    if result.verdict == "never-fired":
        settings = replace(settings, examples=examples_for(name))
        result, how = check(SUBJECTS[name], settings), "with examples"
    if result.verdict == "never-fired" and name not in UNREACHABLE:
        # A search this short may miss by chance.
        result, how = check(SUBJECTS[name], replace(settings, effort=10 * effort)), "at length"
    print(f"{how}: {result}")
    assert result.verdict == ("never-fired" if name in UNREACHABLE else "held"), str(result)


def test_none_is_left_out():
    def is_checked(pattern):
        """A pass may narrow a pattern's roots, or spell its name in camel case."""
        return any(
            each.name.lower() in (pattern.name.lower(), pattern.name.replace("_", ""))
            and all(issubclass(root, pattern.roots) for root in each.roots)
            for each in SUBJECTS.values()
        )

    modules = walk_packages(edgeir.passes.__path__, "edgeir.passes.")
    members = (each for module in modules for each in vars(import_module(module.name)).values())
    patterns = {each for each in members if isinstance(each, Pattern)}
    assert sorted(each.name for each in patterns if not is_checked(each)) == []
    assert UNREACHABLE.keys() <= SUBJECTS.keys()
