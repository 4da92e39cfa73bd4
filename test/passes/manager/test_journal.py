"""What a pipeline remembers from pass to pass never changes what it gives."""

import pickle
from dataclasses import dataclass

import numpy as np
import pytest
from xdsl.dialects.builtin import TensorType, f32
from xdsl.passes import ModulePass
from xdsl.pattern_rewriter import RewritePattern

from edgeir.dialects import tfl
from edgeir.dialects.core import DiagnosticError
from edgeir.dialects.core.constants import from_array
from edgeir.dialects.core.diagnostics import collect_diagnostics
from edgeir.dialects.core.graph import reachable
from edgeir.dialects.core.journal import Journal, journaling, remembered
from edgeir.passes import Instrumentation, Pass, PatternPass, run_pipeline
from edgeir.passes.fuzzing.generator import random_graph
from edgeir.passes.manager import pass_manager
from edgeir.passes.manager.pipeline import Fixpoint, Pipeline
from edgeir.passes.manager.pipeline_parser import parse_pipeline
from edgeir.passes.rewrite import greedy
from support.ir import parse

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


def test_a_pattern_is_tried_again_once_the_op_above_has_lost_a_use():
    module = parse("""
        func.func @main(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
          %sum = "tfl.add"(%x, %x) <{fused_activation_function = "NONE"}>
              : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
          %a = "tfl.relu"(%sum) : (tensor<2xf32>) -> tensor<2xf32>
          %b = "tfl.relu"(%sum) : (tensor<2xf32>) -> tensor<2xf32>
          %c = "tfl.sin"(%a) : (tensor<2xf32>) -> tensor<2xf32>
          %d = "tfl.cos"(%b) : (tensor<2xf32>) -> tensor<2xf32>
          return %c, %d : tensor<2xf32>, tensor<2xf32>
        }""")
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
        sin.parent.insert_op_after(copy := sin.clone(), sin)
        assert remembered(question, transpose) == 7
        copy.parent.erase_op(copy)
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
