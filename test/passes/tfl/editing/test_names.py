import pytest

from edgeir.dialects.core.diagnostics import DiagnosticError
from edgeir.passes.tfl.editing.names import edges, find_function, tensors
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
    assert edges(MAIN, "inputs").find(name) == position


@pytest.mark.parametrize(
    ("name", "op"), [("twin#0", "abs"), ("twin#1", "neg"), ("scores", "cos"), ("#0", "cos")]
)
def test_tensors(name, op):
    assert tensors(MAIN).find(name).op.name == f"tfl.{op}"


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["twin"], "2 tensors are called 'twin'; choose from 'twin#0' to 'twin#1'"),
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
