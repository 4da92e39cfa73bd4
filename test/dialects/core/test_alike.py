"""Which ops share an answer."""

import pytest
from xdsl.dialects.builtin import StringAttr

from edgeir.dialects.core import DiagnosticError, Source, parse_source
from edgeir.dialects.core.alike import shared
from edgeir.dialects.core.edits import swap_operands
from edgeir.dialects.core.journal import journaling, leave_values
from edgeir.dialects.core.verify import verify_changes
from edgeir.dialects.registry import new_context
from support.ir import parse

F, I32, DYNAMIC = "tensor<2xf32>", "tensor<2xi32>", "tensor<?xf32>"


def layer(n, type=F, data="[1, 2]", before="abs", activation="NONE", mark="", constant=None):
    constant = constant or type
    data = data if "i32" in constant else data.replace(",", ".0,").replace("]", ".0]")
    return f"""
    func.func @f{n}(%x: {type}) -> {type} {{
      %k = "tfl.pseudo_const"() <{{value = dense<{data}> : {constant}}}> {mark} : () -> {constant}
      %a = "tfl.{before}"(%x) : ({type}) -> {type}
      %b = "tfl.add"(%a, %k) <{{fused_activation_function = "{activation}"}}>
          : ({type}, {constant}) -> {type}
      return %b : {type}
    }}"""


def sums(first, second):
    module = parse(layer(0, **first) + layer(1, **second))
    return [op for op in module.walk() if op.name == "tfl.add"]


def evaluations(ops, look=lambda op: None):
    asked = []

    def question(op):
        asked.append(op)
        look(op)

    with journaling():
        for op in ops:
            shared(question, op)
    return len(asked)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ({}, {}, 1),
        ({}, {"data": "[3, 4]"}, 1),
        ({"type": I32}, {"type": I32}, 1),
        ({"type": I32}, {"type": I32, "data": "[3, 4]"}, 2),
        (
            {"constant": "tensor<1xf32>", "data": "[1]"},
            {"constant": "tensor<1xf32>", "data": "[2]"},
            2,
        ),
        ({}, {"type": I32}, 2),
        ({}, {"before": "neg"}, 2),
        ({}, {"activation": "RELU"}, 2),
        ({}, {"mark": "{tfl.is_variable}"}, 2),
        ({"type": DYNAMIC, "constant": F}, {"type": DYNAMIC, "constant": F}, 2),
    ],
)
def test_ops_share_an_answer_only_if_they_are_alike(first, second, expected):
    assert evaluations(sums(first, second)) == expected


@pytest.mark.parametrize("look", [lambda op: op.lhs.owner.operands[0], lambda op: leave_values()])
def test_an_answer_that_looked_further_is_not_shared(look):
    assert evaluations(sums({}, {}), look) == 2


def test_an_op_is_compared_anew_once_its_constant_changes():
    first, second = sums({"type": I32}, {"type": I32, "data": "[3, 4]"})

    def data(op):
        return op.rhs.owner.properties["value"]

    with journaling():
        assert shared(data, first) != shared(data, second)
        first.rhs.owner.properties["value"] = data(second)
        assert shared(data, first) == data(second)


def test_an_answer_about_swapped_operands_is_kept_apart():
    first, second = sums({}, {})

    def left(op):
        return op.lhs.owner.name

    with journaling():
        shared(type, first)
        swap_operands(first)
        assert shared(left, first) == "tfl.pseudo_const"
        swap_operands(first)
        assert shared(left, first) == shared(left, second) == "tfl.abs"


def test_an_op_with_an_attribute_that_cannot_be_hashed_shares_nothing():
    ops = sums({}, {})
    for op in ops:
        op.attributes["users.own"] = StringAttr(["a list"])
    assert evaluations(ops) == 2


def test_a_verifier_that_reads_weights_runs_for_each_op():
    row, weights = "tensor<1x1x1x65536xi8>", "tensor<1x1x1x65536x!quant.uniform<i8:f32, 1.0>>"
    layers = (
        f"""%w{n} = "tfl.pseudo_qconst"() <{{qtype = {weights}, value = dense<{value}> : {row}}}>
            : () -> {weights}
        %{n} = "ethosu.conv2d"(%x, %w{n}, %rows)
            : ({row}, {weights}, tensor<1x10xui8>) -> tensor<1x1x1x1xi8>
        """
        for n, value in enumerate([1, -128])
    )
    text = f"func.func @f(%x: {row}, %rows: tensor<1x10xui8>) {{ {''.join(layers)} return }}"
    module = parse_source(new_context(), Source("heavy.mlir", text))
    with journaling() as journal, pytest.raises(DiagnosticError, match="absolute weights"):
        journal.survey(module)
        verify_changes(module)
