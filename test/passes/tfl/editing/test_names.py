import pytest

from edgeir.dialects.core.constants import constant_array
from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.passes.tfl.editing.names import find_function, io_positions, tensors
from edgeir.tools.run import run
from edgeir.tools.weights import Weights
from support.ir import parse

MODEL = """
func.func @main(%x: tensor<2xf32> {tf_saved_model.index_path = ["image"]},
                %y: tensor<2xf32> {tf_saved_model.index_path = ["x:0"]})
    -> (tensor<2xf32> {tf_saved_model.index_path = ["scores"]})
    attributes {tf.entry_function = {inputs = "x:0,y:0", outputs = "out"},
                tf_saved_model.exported_names = ["serve"]} {
  %0 = "tfl.abs"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("twin")
  %1 = "tfl.neg"(%0) : (tensor<2xf32>) -> tensor<2xf32> loc("twin")
  %2 = "tfl.exp"(%1) : (tensor<2xf32>) -> tensor<2xf32> loc("block/Relu;block/BiasAdd;block/Conv")
  %3 = "tfl.cos"(%2) : (tensor<2xf32>) -> tensor<2xf32> loc("#0")
  %4 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32> loc("Relu_b")
  return %3 : tensor<2xf32>
}
"""
MAIN = find_function(parse(MODEL), "serve")


@pytest.mark.parametrize(("name", "position"), [("image", 0), ("y:0", 1), ("#1", 1), ("x:0#1", 1)])
def test_an_input_has_several_names(name, position):
    assert io_positions(MAIN, "inputs").find(name) == position


@pytest.mark.parametrize(
    ("name", "op"), [("twin#0", "abs"), ("twin#1", "neg"), ("scores", "cos"), ("#0", "cos")]
)
def test_tensors(name, op):
    assert tensors(MAIN).find(name).op.name == f"tfl.{op}"


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["twin"], "2 tensors are called 'twin'; choose from 'twin@0', 'twin@1'"),
        (["twin@2"], "no tensor called 'twin@2'"),
        (["twin#2"], "no tensor called 'twin#2'"),
        (["score"], "did you mean 'scores'"),
        (["Relu"], "did you mean 'block/Relu;block/BiasAdd;block/Conv'.*\n.*the constant 'Relu_b'"),
        (["1"], "did you mean '#1'"),
        (["out", "scores"], "'out' and 'scores' are the same tensor"),
    ],
)
def test_wrong_names(names, message):
    with pytest.raises(DiagnosticError, match=message):
        tensors(MAIN).find_each(names)


REPEATED = """
func.func @main(%x: tensor<2xf32> loc("bias")) -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<2xf32>}> : () -> tensor<2xf32> loc("bias")
  %1 = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<2xf32>}> : () -> tensor<2xf32> loc("bias")
  %2 = "tfl.maximum"(%x, %1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32> loc("y")
  return %2, %2 : tensor<2xf32>, tensor<2xf32>
}
func.func @other(%a: tensor<2xf32> loc("bias"), %b: tensor<2xf32> loc("bias")) -> tensor<2xf32> {
  %0 = "tfl.pseudo_const"() <{value = dense<3.0> : tensor<2xf32>}> : () -> tensor<2xf32> loc("bias")
  return %a : tensor<2xf32>
}
"""


@pytest.mark.parametrize(("name", "number"), [("bias@1", 1), ("bias@2", 2), ("bias@5", 3)])
def test_an_index_means_one_tensor_in_options_and_in_weights(name, number):
    module = parse(REPEATED)
    function = list(module.ops)[number // 3]
    assert constant_array(tensors(function).find(name))[0] == Weights(module)[name][0] == number


def test_an_index_means_one_input_in_options_and_in_arrays():
    module = parse(REPEATED)
    assert io_positions(module.ops.last, "inputs").find("bias@4") == 1
    arrays = {"bias@4": [4.0, 4.0], "bias@3": [3.0, 3.0]}
    assert run(module, arrays, function="other")[0].tolist() == [3, 3]


def test_the_released_numbers_keep_their_two_meanings():
    module = parse(REPEATED)
    assert constant_array(tensors(module.ops.first).find("bias#2"))[0] == 2
    assert constant_array(tensors(module.ops.last).find("bias#2"))[0] == 3
    assert [Weights(module)[f"bias#{n}"][0] for n in (1, 2, 3)] == [1, 2, 3]


def test_messages_offer_spellings_that_work():
    module = parse(REPEATED)
    with pytest.raises(KeyError, match=r"3 weights .* from 'bias@1', 'bias@2', 'bias@5'"):
        Weights(module)["bias"]
    assert "bias@0" not in Weights(module)  # it is an input
    with pytest.raises(DiagnosticError, match="from 'bias@3', 'bias@4'"):
        io_positions(module.ops.last, "inputs").find("bias")
    with pytest.raises(DiagnosticError, match="from '#0', '#1'"):
        io_positions(module.ops.first, "outputs").find("y")
