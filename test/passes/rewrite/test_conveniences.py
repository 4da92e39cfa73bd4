"""`rebuild`, the smaller questions of a pattern, and what a pattern's mistakes are told."""

import numpy as np
import pytest
from xdsl.dialects.builtin import IntegerType, Signedness, f32, i8, i32

from edgeir import DiagnosticError
from edgeir.dialects import relax, tfl
from edgeir.dialects.core import (
    constant_array,
    element_of,
    is_constant,
    present,
    quantize,
    quantized,
    shape_of,
    to_real,
)
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import (
    apply_patterns,
    constant,
    dims,
    match,
    outline,
    pattern,
    producer,
    rebuild,
    users,
)
from edgeir.passes.rewrite.matching import Declined
from support.ir import function, op_names, verified

MATRIX = tensor_type(f32, [2, 3])


def last_op(module):
    return module.ops.first.body.block.last_op.operands[0].owner


def test_rebuild_takes_arrays_and_names():
    op = last_op(function(lambda x: tfl.add(x, x, fused_activation_function="RELU"), MATRIX))
    for new in (rebuild(op, rhs=[1, 2, 3]), rebuild(op, operands=[op.lhs, np.arange(1, 4)])):
        assert new.op.lhs is op.lhs
        assert new.op.fused_activation_function == "RELU"
        assert constant(new.op.rhs).dtype == np.float32
        assert constant(new.op.rhs).tolist() == [1, 2, 3]
    with pytest.raises(TypeError, match="at most 2 operands"):
        rebuild(op, operands=[op.lhs, 1, 2])


def test_rebuild_with_indices_lists_and_absent_operands():
    op = last_op(function(lambda x: tfl.sum(x, [0]), MATRIX))
    new = rebuild(op, axes=np.array([1]), keep_dims=True)
    assert (element_of(new.op.axes), shape_of(new)) == (i32, (2, 1))
    op = last_op(function(lambda x: tfl.concatenation([x, x], axis=0), MATRIX))
    assert shape_of(rebuild(op, values=[*op.values, np.ones((1, 3))])) == (5, 3)
    assert shape_of(rebuild(op, operands=[*op.values, np.ones((3, 3))])) == (7, 3)
    op = last_op(function(lambda x: tfl.fully_connected(x, x, [1, 2]), MATRIX))
    assert present(rebuild(op, bias=None).op.bias) is None


def test_rebuild_in_relax():
    x = relax.const(np.ones((2, 3), np.float32))
    assert shape_of(rebuild(relax.reshape(x, [6]).op, shape=[3, 2])) == (3, 2)


def test_an_array_keeps_the_scale_of_the_operand_that_it_replaces():
    element = quantized(i8, [0.5], [1])
    type = tensor_type(element, [2])
    op = last_op(function(lambda x: tfl.mul(x, x, result_type=type), type))
    assert element_of(rebuild(op, rhs=[3, 4], result_type=type).op.rhs) == element
    with pytest.raises(TypeError, match="must hold int8, not float32"):
        rebuild(op, rhs=[0.5, 4], result_type=type)


def test_constant_with_a_default():
    op = last_op(function(lambda x: tfl.add(x, 2), MATRIX))
    assert constant(op.lhs, default=None) is None
    assert constant(op.rhs, default=None) == 2


def test_users_come_once_and_in_order():
    module = function(lambda x: [tfl.mul(x, x), tfl.abs(x), tfl.mul(x, 2), x], MATRIX)
    (x,) = module.ops.first.args
    first, *_ = ops = users(x)
    assert [op.name for op in ops] == ["tfl.mul", "tfl.abs", "tfl.mul", "func.return"]
    first.operands = [x, x]  # which makes it the latest use
    assert users(x, tfl.MulOp) == [ops[0], ops[2]]
    assert users(x, tfl.AddOp | tfl.SubOp) == []


def test_quantize():
    real = [[-1, 0.5, 0], [0.25, 0.1, 0], [0, 0, 0]]
    stored, element = quantize(real, axis=0)
    assert stored.tolist() == [[-127, 64, 0], [127, 51, 0], [0, 0, 0]]
    np.testing.assert_allclose(element.scales, [1 / 127, 0.25 / 127, 1])
    assert (element.axis, element.zero_points) == (0, (0, 0, 0))
    assert element_of(tfl.const(stored, element)) == element

    stored, element = quantize([-1, 0, 4.1], IntegerType(8, Signedness.UNSIGNED), symmetric=False)
    assert (stored.tolist(), element.zero_points) == ([0, 50, 255], (50,))
    np.testing.assert_allclose(to_real(stored, element), [-1, 0, 4.1], rtol=1e-6)
    with pytest.raises(ValueError, match="finite"):
        quantize([np.nan])


def failure_of(rewrite, body=lambda x: tfl.add(tfl.abs(x), x)):
    @pattern
    def mistaken(op: tfl.AddOp):
        return rewrite(op)

    with pytest.raises(DiagnosticError) as failure:
        apply_patterns(function(body, MATRIX), [mistaken])
    message = failure.value.diagnostics[0].message
    assert message.startswith("pattern 'mistaken' on 'tfl.add' ")
    return message


@pytest.mark.parametrize(
    ("rewrite", "advice"),
    [
        (lambda op: op.input, "has lhs, rhs, output, "),
        (lambda op: op.lsh, "did you mean 'lhs'? It has lhs, rhs, output, "),
        (lambda op: op.lhs.input, "it is a value, and producer(value, OpClass) gives its op"),
        (lambda op: tfl.sum(op.lhs, 0).op.dims, "keep_dims, reduced_axes"),
        (lambda op: op.option("act"), "it has pot_scale_int16, fused_activation_function"),
        (lambda op: rebuild(op, y=1), "it has lhs, rhs, pot_scale_int16, "),
        (lambda op: tfl.sum(op.lhs, 0, along=1), "it has input, axes, keep_dims, result_type"),
        (lambda op: relax.mean(relax.const([1.0])).op.option("d"), "it has axis, keepdims"),
        (lambda op: op.lhs.shape, "shape_of(value) its shape"),
        (lambda op: tfl.fully_conected, "did you mean 'fully_connected'?"),
        (lambda op: tfl.add(op.lhs, y=1), "unexpected keyword argument 'y'; it has lhs, rhs"),
    ],
)
def test_a_wrong_name_lists_the_right_ones(rewrite, advice):
    assert advice in failure_of(rewrite)


@pytest.mark.parametrize(
    ("rewrite", "advice"),
    [
        (lambda op: rebuild(op.lhs), "rebuild takes an op, not a value"),
        (lambda op: producer(op.lhs, "tfl.abs"), "give the op's class, and not its name"),
        (lambda op: quantize([1.0], np.int8), "storage takes an xDSL integer type"),
        (lambda op: match(lambda x: tfl.abs(x), op), "match takes the root first"),
        (lambda op: match(op, lambda x: 1 + tfl.abs(x)), "give it to builders"),
        (lambda op: match(op, lambda x: tfl.add(x, constant(x))), "ask about m.x after the match"),
        (lambda op: outline(op, op.rhs, "acme.sum"), "then a list of inputs"),
        (lambda op: outline(op, [op.rhs], ""), "and then a name"),
    ],
)
def test_a_wrong_argument_is_told_the_right_one(rewrite, advice):
    assert advice in failure_of(rewrite)


def test_producer_takes_a_tuple_of_classes():
    op = last_op(function(lambda x: tfl.add(tfl.abs(x), x), MATRIX))
    assert producer(op.lhs, (tfl.NegOp, tfl.AbsOp)) is op.lhs.op
    with pytest.raises(Declined, match=r"not the result of 'tfl\.neg' or 'tfl\.exp'"):
        producer(op.lhs, (tfl.NegOp, tfl.ExpOp))


@pytest.mark.parametrize(
    "ask",
    [
        *(constant, constant_array, is_constant, dims, shape_of, element_of, users, present),
        *(tfl.neg, relax.negative),
        lambda op: producer(op, tfl.AbsOp),
        lambda op: rebuild(op, rhs=op),
        lambda op: match(op, lambda x: tfl.add(x, op)),
    ],
)
def test_an_op_is_no_value(ask):
    assert "must be a value, not the op 'tfl.add'" in failure_of(ask)


def later(op):
    return op.next_op.next_op.results[0]


def test_a_value_from_further_down_names_the_pattern():
    def body(x):
        return [tfl.abs(tfl.add(x, x)), tfl.neg(x)]

    message = "uses the result of 'tfl.neg', which does not dominate"
    assert f"{message} the op that it replaces" in failure_of(lambda op: tfl.abs(later(op)), body)
    assert f"{message} its user 'tfl.abs'" in failure_of(later, body)


def test_a_value_from_further_down_may_serve_users_below_it():
    @pattern
    def reuse(op: tfl.AddOp):
        return later(op)

    module = function(lambda x: [tfl.add(x, x), tfl.abs(x), tfl.neg(x)], MATRIX)
    apply_patterns(module, [reuse])
    assert op_names(verified(module)) == ["abs", "neg"]
