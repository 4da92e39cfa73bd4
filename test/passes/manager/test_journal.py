"""What a pipeline remembers from pass to pass never changes what it gives."""

import copy
import pickle
import random
from dataclasses import dataclass

import numpy as np
import pytest
from xdsl.dialects.builtin import IntegerAttr, TensorType, f32, i32
from xdsl.ir import OpResult
from xdsl.passes import ModulePass
from xdsl.pattern_rewriter import RewritePattern
from xdsl.rewriter import Rewriter

from edgeir.dialects import tfl
from edgeir.dialects.core import DiagnosticError
from edgeir.dialects.core.constants import from_array
from edgeir.dialects.core.diagnostics import collect_diagnostics
from edgeir.dialects.core.graph import reachable
from edgeir.dialects.core.journal import Journal, journaling, remembered
from edgeir.passes import Instrumentation, Pass, PatternPass, pattern, run_pipeline
from edgeir.passes.fuzzing.generator import random_graph
from edgeir.passes.manager import pass_manager
from edgeir.passes.manager.pipeline import Fixpoint, Pipeline
from edgeir.passes.manager.pipeline_parser import parse_pipeline
from edgeir.passes.rewrite import greedy
from support.ir import function, parse
from support.journal_audit import Stale, auditing
from support.wide_networks import WIDE_GRAPHS

PIPELINES = ["tfl-optimize", "tfl-optimize{target=litert}", "tfl-optimize{target=xnnpack}"]

CHAIN = """
func.func @main(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) -> (tensor<3x2xf32>, tensor<2x3xf32>) {
  %p = "tfl.pseudo_const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %a = "tfl.exp"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %b = "tfl.sin"(%a) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %c = "tfl.cos"(%b) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %d = "tfl.transpose"(%c, %p) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %e = "tfl.tanh"(%y) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %d, %e : tensor<3x2xf32>, tensor<2x3xf32>
}
"""


def chain():
    module = parse(CHAIN)
    return module, list(module.body.block.first_op.body.ops)


class Watcher(Instrumentation):
    def after_attempt(self, attempt):
        """With this, every pattern is tried each time, and watched for edits."""


def optimized(seed, pipeline, *instrumentations):
    module = random_graph(seed)
    with collect_diagnostics() as said:
        run_pipeline(module, pipeline, instrumentations=instrumentations)
    return str(module), [each.message for each in said]


def run_whole_rounds(manager, fixpoint, op):
    before = None
    while before != (before := pass_manager.Fingerprint(list(op.walk()))):
        for step in fixpoint.steps:
            manager.run_step(step, op)


@pytest.mark.parametrize(
    "seeds", [range(6), pytest.param(range(6, 150), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_random_graphs_come_out_as_if_nothing_were_remembered(seeds, monkeypatch):
    cases = [(seed, PIPELINES[seed % len(PIPELINES)]) for seed in seeds]
    quick = [optimized(*case) for case in cases]
    assert any(
        text != str(random_graph(seed)) for seed, (text, _) in zip(seeds, quick, strict=True)
    )

    survey = Journal.survey
    monkeypatch.setattr(Journal, "ask", lambda _, evaluate, question, op: evaluate(question, op))
    monkeypatch.setattr(Journal, "survey", lambda self, root: self.forget() or survey(self, root))
    monkeypatch.setattr(greedy, "_has_dead_ops", lambda root: True)
    monkeypatch.setattr(pass_manager._PassManager, "run_fixpoint", run_whole_rounds)
    for case, result in zip(cases, quick, strict=True):
        assert optimized(*case, Watcher()) == result, case


def audit(modules):
    with auditing() as checked, collect_diagnostics():
        for index, module in enumerate(modules):
            run_pipeline(module, PIPELINES[index % len(PIPELINES)])
    return checked


@pytest.mark.parametrize(
    "seeds", [range(6), pytest.param(range(6, 300), marks=pytest.mark.slow)], ids=["few", "many"]
)
def test_each_remembered_answer_is_what_a_fresh_one_is(seeds):
    kinds = {"declines", "shared", "others", "of all", "states"}
    assert audit(map(random_graph, seeds)).keys() == kinds


@pytest.mark.slow
def test_each_remembered_answer_in_a_wide_graph_is_what_a_fresh_one_is():
    assert audit(build(4) for build in WIDE_GRAPHS.values())["declines"]


SHARED_SUM = """
func.func @main(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %sum = "tfl.add"(%x, %x) <{fused_activation_function = "NONE"}>
      : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %a = "tfl.relu"(%sum) : (tensor<2xf32>) -> tensor<2xf32>
  %b = "tfl.relu"(%sum) : (tensor<2xf32>) -> tensor<2xf32>
  %c = "tfl.sin"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  %d = "tfl.cos"(%b) : (tensor<2xf32>) -> tensor<2xf32>
  return %c, %d : tensor<2xf32>, tensor<2xf32>
}
"""


def test_the_audit_finds_a_stale_decline(monkeypatch):
    monkeypatch.setattr(Journal, "_holds", lambda *_: True)
    with auditing(), pytest.raises(Stale, match="remembered"):
        run_pipeline(parse(SHARED_SUM), "tfl-fuse-activations,cse,tfl-fuse-activations")


def random_path(op, seed):
    """What a pattern might see on its way from an op, up through operands and down through uses."""
    rng, seen = random.Random(seed), []
    for _ in range(3):
        seen.append((op.name, op.attributes.get("mark")))
        if op.name == "func.return":
            break
        value = rng.choice([*op.operands, *op.results])
        users = [use.operation for use in value.uses]
        seen.append((value, value.type, users))
        op = rng.choice([*users, *[value.owner] * isinstance(value, OpResult)])
    return seen


def edit_at_random(rng, block):
    *ops, end = block.ops
    op, kind = rng.choice(ops), rng.randrange(7)
    earlier = [*block.args, *(each.results[0] for each in ops[: ops.index(op)])]
    if kind == 0:
        op.operands[rng.randrange(2)] = rng.choice(earlier)
    elif kind == 1:
        op.operands = rng.choices(earlier, k=2)
    elif kind == 2:
        op.attributes["mark"] = IntegerAttr(rng.randrange(99), i32)
    elif kind == 3:
        block.insert_op_after(op.clone(), op)
    elif kind == 4 and len(ops) > 4:
        Rewriter.replace_op(op, [], [rng.choice(earlier)])
    elif kind == 5:
        value = rng.choice([*earlier, op.results[0]])
        Rewriter.replace_value_with_new_type(value, TensorType(f32, [rng.randrange(1, 99)]))
    else:
        end.operands[0] = op.results[0]


def audit_random_edits(seed):
    def body(*values):
        for _ in range(8):
            values += (tfl.maximum(*rng.choices(values, k=2)),)
        return values[-1]

    rng = random.Random(seed)
    module = function(body, TensorType(f32, [2]), TensorType(f32, [2]))
    block = module.body.block.first_op.body.block
    with auditing() as checked, journaling() as journal:
        for _ in range(30):
            journal.survey(module)
            for op in block.ops:
                for path in range(3):
                    remembered(random_path, op, path)
            edit_at_random(rng, block)
    return checked["others"]


@pytest.mark.parametrize("seed", range(5))
def test_no_edit_leaves_a_stale_answer(seed):
    assert audit_random_edits(seed) > 50


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("report", ["touch", "touch_op", "rewire", "survey"])
def test_random_edits_show_any_report_that_is_missing(report, seed, monkeypatch):
    monkeypatch.setattr(Journal, report, lambda *_: None)
    with pytest.raises(Stale):
        audit_random_edits(seed)


def test_no_answer_outlives_the_swap_of_a_commutative_op():
    def first_operand(op):
        return op.operands[0]

    @pattern(commutative=True)
    def look(op: tfl.MaximumOp):
        seen.append(remembered(first_operand, op))

    module, seen = function(tfl.maximum, TensorType(f32, [2]), TensorType(f32, [2])), []
    op = module.body.block.first_op.body.block.first_op
    with journaling():
        greedy.apply_patterns(module, [look])
        assert [*seen, remembered(first_operand, op)] == [*op.operands, op.operands[0]]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda op: pickle.loads(pickle.dumps(op))])
def test_a_copied_program_is_whole_and_reports_its_changes(duplicate):
    module = duplicate(chain()[0])
    assert str(module) == str(chain()[0])
    with journaling() as journal:
        module.body.block.first_op.body.block.first_op.properties.clear()
        assert journal.clock


def test_a_pattern_is_tried_again_once_the_op_above_has_lost_a_use():
    module = parse(SHARED_SUM)
    once = module.clone()
    run_pipeline(once, "tfl-fuse-activations,cse")
    assert "tfl.relu" in str(once)
    run_pipeline(module, "tfl-fuse-activations,cse,tfl-fuse-activations")
    assert "tfl.relu" not in str(module)


def test_a_pass_that_has_run_can_be_pickled():
    pipeline = parse_pipeline("fold-constants")
    run_pipeline(chain()[0], pipeline)
    assert pickle.loads(pickle.dumps(pipeline)) == pipeline


def uses_above(op):
    """The uses of all the values that lead to an op, however far up they are."""
    values = reachable(op.operands, lambda value: getattr(value.owner, "operands", ()))
    return sum(value.uses.get_length() for value in values)


def test_an_answer_stands_until_a_value_that_it_read_is_touched():
    module, (_, exp, sin, _, transpose, tanh, _) = chain()
    asked = []

    def question(op):
        asked.append(op)
        return uses_above(op)

    with journaling() as journal:
        journal.survey(module)
        assert remembered(question, transpose) == 5
        tanh.parent.insert_op_after(tanh.clone(), tanh)
        assert (remembered(question, transpose), len(asked)) == (5, 1)
        tanh.operands[0] = exp.results[0]
        assert (remembered(question, transpose), len(asked)) == (6, 2)
        sin.parent.insert_op_after(twin := sin.clone(), sin)
        assert remembered(question, transpose) == 7
        twin.parent.erase_op(twin)
        assert remembered(question, transpose) == 6


def test_an_answer_rests_on_what_its_own_questions_read():
    module, (_, exp, _, _, transpose, tanh, _) = chain()

    def outer(op):
        return remembered(uses_above, op)

    for is_inner_known in (False, True):
        with journaling() as journal:
            journal.survey(module)
            if is_inner_known:
                remembered(uses_above, transpose)
            assert remembered(outer, transpose) == 5
            argument, tanh.operands[0] = tanh.operands[0], exp.results[0]
            assert remembered(outer, transpose) == 6
            tanh.operands[0] = argument


def test_a_survey_finds_the_use_that_a_return_gains():
    module, (_, exp, _, _, transpose, _, terminator) = chain()
    with journaling() as journal:
        journal.survey(module)
        assert remembered(uses_above, transpose) == 5
        terminator.operands[1] = exp.results[0]
        journal.survey(module)
        assert remembered(uses_above, transpose) == 6


def test_an_answer_from_walking_a_block_is_not_remembered():
    module, (*_, tanh, _) = chain()

    def neighbours(op):
        return len(op.parent.ops)

    with journaling() as journal:
        journal.survey(module)
        assert remembered(neighbours, tanh) == 7
        tanh.parent.insert_op_before(tanh.parent.first_op.clone(), tanh)
        assert remembered(neighbours, tanh) == 8


def break_permutation(ops):
    ops[0].properties["value"] = from_array(np.array([0, 1], np.int32))


def break_type(ops):
    ops[1].results[0]._type = TensorType(f32, [7])


def break_order(ops):
    ops[1].detach()
    ops[2].parent.insert_op_after(ops[1], ops[2])


def break_return(ops):
    ops[-1].operands[0] = ops[1].results[0]


def break_operand(ops):
    ops[5].operands[0] = ops[4].results[0]


def plain_pass(damage):
    class Plain(ModulePass):
        name = "plain"

        def apply(self, ctx, op):
            damage()

    return Plain()


def plain_pattern(damage):
    class Silent(RewritePattern):
        def match_and_rewrite(self, op, rewriter):
            if isinstance(op, tfl.TanhOp):
                damage()

    return type("Ours", (PatternPass,), OURS | {"patterns": [Silent()]})()


def own_pass(damage):
    return type("Ours", (Pass,), OURS | {"run": lambda *_: damage()})()


OURS = {"name": "ours", "__module__": "edgeir.passes.test"}
REPORTED = [break_permutation, break_order, break_return, break_operand]


@pytest.mark.parametrize(
    ("make", "damage"),
    [(make, damage) for make in (plain_pass, plain_pattern) for damage in [*REPORTED, break_type]]
    + [(own_pass, damage) for damage in REPORTED],
)
def test_damage_is_found_in_ops_that_were_verified_before(make, damage):
    module, ops = chain()
    pipeline = parse_pipeline("cse")
    pipeline.add(step := make(lambda: damage(ops)))
    with pytest.raises(DiagnosticError) as caught:
        run_pipeline(module, pipeline)
    assert caught.value.diagnostics[0].notes[-1].message == f"found after the pass '{step.name}'"


def test_a_fixpoint_of_our_passes_ends_once_each_has_seen_the_last_change():
    module, ops = chain()
    runs = []

    @dataclass(frozen=True)
    class Step(Pass):
        name, __module__ = "step", OURS["__module__"]
        label: str

        def run(self, op, shared):
            runs.append(self.label)
            if self.label == "b":
                ops[5].operands[0] = ops[1].results[0]

    run_pipeline(module, Pipeline(steps=[Fixpoint([Step(label) for label in "abcd"])]))
    assert "".join(runs) == "abcdab"
