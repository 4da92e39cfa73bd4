"""A pattern that edits any op of the program and then declines is stopped by name."""

import numpy as np
import pytest
from xdsl.dialects.builtin import StringAttr, UnitAttr, UnknownLoc, f32
from xdsl.rewriter import InsertPoint, Rewriter

from edgeir.dialects import tfl
from edgeir.dialects.core.constants import from_array
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.dialects.core.shapes import tensor_type
from edgeir.passes import constant, decline, group_pattern, pattern, producer
from edgeir.tools.testing import rewrite

PROGRAM = """
func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
  %c = arith.constant dense<1.0> : tensor<2xf32>
  %d = arith.constant dense<2.0> : tensor<2xf32>
  %h = "tfl.var_handle"() <{container = "", shared_name = "v"}> : () -> tensor<!tf_type.resource>
  "tfl.assign_variable"(%h, %x) : (tensor<!tf_type.resource>, tensor<2xf32>) -> ()
  %0 = tfl.add %x, %c {fused_activation_function = "RELU"} : tensor<2xf32>
  %1 = "tfl.abs"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  %2 = "tfl.pow"(%1, %d) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}"""
ZEROS = from_array(np.zeros(2, np.float32))


def add_of(op):
    return op.lhs.owner.input.owner


def set_far_constant(op):
    constant(add_of(op).rhs)
    add_of(op).rhs.owner.value = ZEROS


def insert_before(op):
    Rewriter.insert_op(op.rhs.owner.clone(), InsertPoint.before(op))


EDITS = {
    "accessor": lambda op: setattr(add_of(op), "fused_activation_function", StringAttr("NONE")),
    "properties": lambda op: add_of(op).properties.clear(),
    "attribute": lambda op: add_of(op).attributes.update(mark=UnitAttr()),
    "all attributes": lambda op: setattr(add_of(op), "attributes", {"mark": UnitAttr()}),
    "operand": lambda op: add_of(op).operands.__setitem__(1, add_of(op).lhs),
    "location": lambda op: setattr(add_of(op), "location", UnknownLoc()),
    "type": lambda op: add_of(op).retype(0, tensor_type(f32, [None])),
    "uses": lambda op: add_of(op).output.replace_all_uses_with(add_of(op).lhs),
    "returned value": lambda op: op.output.replace_all_uses_with(op.lhs),
    "erasure": lambda op: Rewriter.erase_op(add_of(op).prev_op),
    "insertion": insert_before,
    "near arith.constant": lambda op: setattr(op.rhs.owner, "value", ZEROS),
    "far arith.constant": set_far_constant,
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
@pytest.mark.parametrize("decorator", [pattern, group_pattern])
def test_to_edit_and_decline_is_an_error(decorator, edit):
    @decorator
    def meddles(op: tfl.PowOp):
        edit(op)
        decline("second thoughts")

    with pytest.raises(DiagnosticError, match=r"'meddles' on 'tfl.pow' changes .* in place"):
        rewrite(PROGRAM, meddles)


@pytest.mark.parametrize("is_in_step", [True, False])
def test_the_steps_of_a_group_are_watched_too(is_in_step):
    @group_pattern
    def meddles(op: tfl.PowOp):
        def step(op):
            if is_in_step:
                EDITS["accessor"](op)
            decline("second thoughts")

        if not is_in_step:
            EDITS["accessor"](op)
        yield op, step

    with pytest.raises(DiagnosticError, match=r"'meddles' on 'tfl.pow' changes 'tfl.add' in place"):
        rewrite(PROGRAM, meddles)


def test_to_edit_its_own_new_ops_and_decline_is_no_error():
    @pattern
    def tinkers(op: tfl.PowOp):
        tfl.add(op.lhs, op.rhs).owner.fused_activation_function = StringAttr("RELU")
        decline("second thoughts")

    assert rewrite(PROGRAM, tinkers) == rewrite(PROGRAM)


def test_to_edit_a_producer_and_apply_is_no_error():
    @pattern
    def clamps_in_place(op: tfl.AbsOp):
        producer(op.input, tfl.AddOp).fused_activation_function = StringAttr("RELU6")
        return op.input

    assert "RELU6" in rewrite(PROGRAM, clamps_in_place)
