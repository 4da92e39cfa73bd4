"""Every driver shows a rewrite to `check_rewrite` while it can still be declined."""

import pytest
from xdsl.dialects.builtin import f32

from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import (
    ConversionTarget,
    Instrumentation,
    apply_conversion,
    apply_patterns,
    decline,
    pattern,
    producer,
    require,
)
from edgeir.passes.rewrite.group_pattern import group_pattern
from support.ir import function, op_names, to_text, verified


def program():
    return function(lambda x: tfl.neg(tfl.abs(x)), tensor_type(f32, [2]))


def state_of(module):
    values = [v for op in module.walk() for v in (*op.operands, *op.results)]
    return to_text(module), [{(use.operation, use.index) for use in v.uses} for v in values]


class Judge(Instrumentation):
    def __init__(self, module, *, allows):
        self.module, self.allows, self.seen, self.reasons = module, allows, [], []

    def check_rewrite(self, rewrite):
        names = ({op.name for op in ops} for ops in (rewrite.old_ops, rewrite.new_ops))
        self.seen.append((rewrite.pattern, *names, state_of(self.module)))
        require(self.allows, "the target lacks it")

    def after_attempt(self, attempt):
        self.reasons.append(attempt.reason)


@pattern
def single(op: tfl.NegOp):
    return tfl.exp(tfl.sin(op.input))


@group_pattern
def group(op: tfl.NegOp):
    """The second step looks through the `log` that the first builds, which leaves it dead."""
    return [
        (producer(op.input, tfl.AbsOp), lambda inner: tfl.log(tfl.sin(inner.input))),
        (op, lambda outer: tfl.exp(producer(outer.input, tfl.LogOp).input)),
    ]


def greedily(module, rewrite, judge):
    apply_patterns(module, [rewrite], instrumentations=[judge])


def converting(module, rewrite, judge, **options):
    target = ConversionTarget(illegal=[tfl.NegOp])
    apply_conversion(module, target, [rewrite], unconverted={}, instrumentations=[judge], **options)


def all_or_nothing(module, rewrite, judge):
    converting(module, rewrite, judge, all_or_nothing=True)


CASES = [
    (greedily, single, {"tfl.neg"}, ["abs", "sin", "exp"]),
    (converting, single, {"tfl.neg"}, ["abs", "sin", "exp"]),
    (all_or_nothing, single, {"tfl.neg"}, ["abs", "sin", "exp"]),
    (greedily, group, {"tfl.abs", "tfl.neg"}, ["sin", "exp"]),
    (converting, group, {"tfl.abs", "tfl.neg"}, ["sin", "exp"]),
]


@pytest.mark.parametrize("allows", [True, False])
@pytest.mark.parametrize(("drive", "rewrite", "old", "result"), CASES)
def test_a_check_sees_the_whole_rewrite_before_any_change(drive, rewrite, old, result, allows):
    module = program()
    before, judge = state_of(module), Judge(module, allows=allows)
    drive(module, rewrite, judge)
    assert judge.seen == [(rewrite.name, old, {"tfl.sin", "tfl.exp"}, before)]
    if allows:
        assert op_names(verified(module)) == result
    else:
        assert state_of(module) == before
        assert judge.reasons == ["the target lacks it"]


def test_a_step_that_declines_takes_back_the_steps_before_it():
    @group_pattern
    def gives_up(op: tfl.NegOp):
        early = tfl.cos(op.input)
        yield op.input.owner, lambda inner: tfl.sin(inner.input)
        yield op, lambda _: decline(f"second thoughts about {early.owner.name}")

    module = program()
    before = state_of(module)
    apply_patterns(module, [gives_up])
    assert state_of(module) == before
