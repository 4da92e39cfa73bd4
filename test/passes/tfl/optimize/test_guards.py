"""Each guard of the optimiser and of `canonicalize` declines in some test."""

import ast
import re
import sys
from functools import reduce
from pathlib import Path

import pytest
from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import Instrumentation, run_pipeline
from edgeir.passes.loco import simplify
from edgeir.passes.relax import canonical
from edgeir.passes.rewrite.matching import Declined
from edgeir.passes.tfl import optimize
from edgeir.passes.tosa import canonical as tosa_canonical
from support.ir import function, op_names, parse

SOURCES = [
    *sorted(Path(optimize.__file__).parent.rglob("*.py")),
    Path(canonical.__file__),
    Path(simplify.__file__),
    Path(tosa_canonical.__file__),
]
PASS_TESTS = Path(__file__).parents[2]
LIT_FILES = [
    *sorted(PASS_TESTS.glob("tfl/optimize/**/*.mlir")),
    *sorted(PASS_TESTS.glob("*/canonicalize*.mlir")),
    PASS_TESTS / "loco/reorder_decodes.mlir",
    PASS_TESTS / "loco/simplify.mlir",
]


@pytest.fixture
def declined(monkeypatch):
    """Each reason with its file and line, also where a pattern goes on to try another way."""
    found = []

    def record(_, reason, *details):
        caller = sys._getframe(2)
        found.append((reason, caller.f_code.co_filename, caller.f_lineno))

    monkeypatch.setattr(Declined, "__init__", record)
    return found


def guards_in(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        name = getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""
        if name in ("require", "known", "only_if", "decline"):
            yield str(path), node.lineno


class Watcher(Instrumentation):
    def before_attempt(self, pattern, op):
        """With this, as with --explain, a pattern also gets the ops that its index rules out."""


def run_lit_file(path, *instrumentations):
    """Plugins would stay loaded, so their tests are left out."""
    text, modules = path.read_text("utf-8"), []
    for command in re.findall(r"RUN: edgeir-opt %s (.*)", re.sub(r"\\\n// RUN:", "", text)):
        if "--load" not in command:
            quoted, plain = re.search(r"-p (?:'(.*?)'|(\S+))", command).groups()
            for chunk in text.split("// -----"):
                if "expected-error" not in chunk:
                    modules.append(module := parse(chunk))
                    run_pipeline(
                        module,
                        quoted or plain,
                        verify_each=False,
                        instrumentations=instrumentations,
                    )
    return modules


def negated(x, times):
    return reduce(lambda y, _: tfl.neg(y), range(times), x)


def reshape_ahead_of(length):
    module = function(lambda x: negated(tfl.reshape(x, [6]), length), tensor_type(f32, [2, 3]))
    run_pipeline(module, "tfl-simplify-reshapes")
    return op_names(module).index("reshape")


def transposes_beside(length):
    def body(x):
        first = negated(x, length)
        second = tfl.neg(first)
        return tfl.transpose(first, [1, 0]), tfl.transpose(second, [1, 0]), tfl.neg(second)

    run_pipeline(function(body, tensor_type(f32, [2, 3])), "tfl-propagate-transposes")


def test_reshape_does_not_move_through_a_large_group():
    assert [reshape_ahead_of(length) for length in (60, 70)] == [60, 0]


@pytest.mark.parametrize(("length", "times"), [(10, 2), (100, 1)])
def test_large_region_that_stays_is_weighed_once(declined, length, times):
    transposes_beside(length)
    assert [reason for reason, *_ in declined].count("no other layout is quicker") == times


def test_every_guard_declines(declined):
    for path in LIT_FILES:
        run_lit_file(path, Watcher())
    # These programs are too long for a lit test.
    reshape_ahead_of(70)
    transposes_beside(100)
    guards = [guard for path in SOURCES for guard in guards_in(path)]
    assert len(set(guards)) == len(guards) > 0, "each guard needs a line of its own"
    idle = set(guards) - {(file, line) for _, file, line in declined}
    assert not idle, "add a case to guards/, or delete the guard:\n" + "\n".join(
        f"{file}:{line}" for file, line in sorted(idle)
    )


@pytest.mark.slow
def test_no_index_rules_out_an_op_that_its_pattern_rewrites():
    for path in LIT_FILES:
        indexed, plain = run_lit_file(path), run_lit_file(path, Watcher())
        assert list(map(str, indexed)) == list(map(str, plain)), path
