"""The passes on a quick batch of random graphs. test/fuzz/random_graphs.py runs longer ones."""

import re
from collections import Counter
from pathlib import Path

import pytest

from edgeir.dialects import tfl
from edgeir.dialects.core.elements import QuantizedType
from edgeir.dialects.core.shapes import element_of
from edgeir.dialects.registry import new_context
from edgeir.dialects.tfl.targets.kernel import highest_rank, type_name
from edgeir.passes import Instrumentation, PassContext, PatternPass, run_pipeline
from edgeir.passes.fuzzing import random_graph
from edgeir.passes.rewrite.pattern import Pattern
from edgeir.passes.rewrite.pattern_set import pattern_name
from support.fuzzing import Hits
from support.ir import parse, to_text
from support.litert import needs_current_kernels
from support.rounding import LAYERS
from support.runtime_fuzzing import TARGETS, try_seed

pytestmark = pytest.mark.slow

SEEDS = range(120)
PASS_TESTS = Path(__file__).parent.parent
LIT_FILES = [
    PASS_TESTS / "common/canonicalize.mlir",
    *sorted(PASS_TESTS.glob("tfl/optimize/**/*.mlir")),
]


@needs_current_kernels
@pytest.mark.parametrize("first", SEEDS[::30])
def test_passes_keep_their_promises(first):
    counts = Counter()
    for seed in range(first, first + 30):
        trial = try_seed(seed)
        assert trial.findings == [], f"seed {seed}"
        counts += trial.counts
    assert all(counts[runtime, "changed models"] >= 10 for runtime in TARGETS)


def test_graph_depends_on_its_seed_alone():
    texts = [to_text(random_graph(seed)) for seed in (1, 2, 1)]
    assert texts[0] == texts[2] != texts[1]


def features_of(op):
    elements = [element_of(value) for value in op.operands]
    yield type(op)
    yield f"rank {highest_rank(op)}"
    yield from map(type_name, elements)
    if isinstance(op, LAYERS) and type_name(element_of(op.results[0])) == "f32":
        yield from ("hybrid" for each in elements if isinstance(each, QuantizedType))
    if any(isinstance(each, QuantizedType) and not each.is_per_tensor for each in elements):
        yield "per-channel"
    if isinstance(op, tfl.ReshapeOp) and op.input.has_more_than_one_use():
        yield "shared reshape"


def test_graphs_have_what_the_manual_promises():
    ops = (op for seed in SEEDS for op in random_graph(seed).walk())
    assert {feature for op in ops for feature in features_of(op)} >= {
        *("f32", "i16", "i32", "qi8", "qui8", "qi16", "hybrid", "per-channel"),
        *("rank 5", "rank 6", "shared reshape", tfl.IfOp, tfl.WhileOp),
    }


def patterns_hit_by(seed):
    pipeline = "tfl-optimize{target=litert}"
    run_pipeline(random_graph(seed), pipeline, instrumentations=[hits := Hits()], verify_each=False)
    return set(hits.patterns)


class Offered(Instrumentation):
    """The patterns that the passes hold for this program's dialects."""

    def __init__(self):
        self.patterns = set()

    def before_pass(self, step, op):
        if isinstance(step, PatternPass):
            patterns = step.patterns_for(op, PassContext(new_context(), ()))
            self.patterns |= {pattern_name(p) for p in patterns if isinstance(p, Pattern)}


def patterns_hit_in(path):
    """By the pipelines of a lit test that checks numbers."""
    text, hits = path.read_text(), Hits()
    for pipeline in re.findall(r"RUN: edgeir-opt %s .*-p '?([^' ]+)'? .*--verify-numerics", text):
        for chunk in text.split("// -----"):
            if "expected-error" not in chunk:
                run_pipeline(parse(chunk), pipeline, instrumentations=[hits], verify_each=False)
    return set(hits.patterns)


def test_every_pattern_is_hit():
    run_pipeline(random_graph(0), "tfl-optimize", instrumentations=[offered := Offered()])
    assert offered.patterns
    missed = offered.patterns.difference(*map(patterns_hit_by, SEEDS))
    for path in LIT_FILES:
        if missed:
            missed -= patterns_hit_in(path)
    assert not missed
