"""`outline`: the ops of a formula as one composite."""

import numpy as np
import pytest
from xdsl.dialects.builtin import f32

from edgeir import DiagnosticError, run, run_pipeline
from edgeir.dialects import tfl
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import (
    Instrumentation,
    NumericCheck,
    apply_patterns,
    decline,
    group_pattern,
    match,
    outline,
    pattern,
    pattern_pass,
)
from support.ir import function, op_names, to_text, verified

VECTOR = tensor_type(f32, [3])
X = np.array([-3, 0, 1], np.float32)


def softsign(x):
    return tfl.div(x, tfl.add(tfl.abs(x), 1))


@pattern
def fuse_softsign(op: tfl.DivOp):
    """x / (|x| + 1)  =>  one composite"""
    m = match(op, lambda x: tfl.div(x, tfl.add(tfl.abs(x), 1)))
    return outline(op, [m.x], "acme.softsign", order=1)


pattern_pass("test-fuse-softsign", fuse_softsign)


def composites(module):
    return [op for op in module.walk() if op.name == "stablehlo.composite"]


@pytest.mark.parametrize("pipeline", ["test-fuse-softsign", "func.func(test-fuse-softsign)"])
def test_each_match_gets_a_private_function_once(pipeline):
    module = function(lambda x: softsign(softsign(x)), VECTOR)
    run_pipeline(module, f"{pipeline},{pipeline}", instrumentations=[NumericCheck()])
    main, *bodies = module.ops
    assert op_names(main) == []
    assert [op_names(body) for body in bodies] == [["abs", "add", "div"]] * 2
    assert {body.sym_visibility.data for body in bodies} == {"private"}
    assert [op.option("decomposition") for op in composites(main)] == [
        "acme.softsign.impl",
        "acme.softsign.impl_0",
    ]
    assert "composite_attributes = {order = 1 : i64}" in to_text(module)
    np.testing.assert_allclose(run(module, [X])[0], X / (2 * abs(X) + 1), rtol=1e-6)


class Refuse(Instrumentation):
    def check_rewrite(self, rewrite):
        with rewrite.preview():
            (composite,) = rewrite.new_ops
            composite.verify()
        decline("no")


def test_a_declined_match_leaves_no_function():
    @pattern
    def hesitate(op: tfl.DivOp):
        outline(op, [op.lhs], "acme.softsign")
        decline("on second thought")

    module = function(softsign, VECTOR)
    before = to_text(module)
    apply_patterns(module, [hesitate])
    apply_patterns(module, [fuse_softsign], instrumentations=[Refuse()])
    assert to_text(module) == before


def test_new_ops_and_groups():
    @group_pattern
    def negate(op: tfl.NegOp):
        return [(op, lambda op: outline(tfl.mul(op.input, -1), [op.input, None], "acme.neg"))]

    module = function(tfl.neg, VECTOR)
    apply_patterns(module, [negate])
    assert [op_names(each) for each in verified(module).ops] == [[], ["mul"]]
    np.testing.assert_array_equal(run(module, [X])[0], -X)


def test_attributes():
    @pattern
    def wrap(op: tfl.NegOp):
        return outline(op, op.operands, "a", name="b", eps=np.array(0.5), on=True, axes=(1, 2))

    module = function(tfl.neg, VECTOR)
    apply_patterns(module, [wrap])
    for entry in ('name = "b"', "eps = 5.000000e-01 : f32", "on = true", "axes = [1"):
        assert entry in to_text(module)


def test_a_missing_input_declines_and_a_value_is_no_attribute():
    @pattern
    def forget(op: tfl.AddOp):
        return outline(op, [op.lhs], "a", addend=op.rhs)

    module = function(tfl.add, VECTOR, VECTOR)
    apply_patterns(module, [forget])
    assert not composites(module)
    with pytest.raises(DiagnosticError, match=r"constant\(value\) gives the numbers"):
        apply_patterns(function(lambda x: tfl.add(x, 1), VECTOR), [forget])
