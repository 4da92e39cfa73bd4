from edgeir import load, run_pipeline
from edgeir.dialects import tfl
from edgeir.passes import apply_patterns, pattern, producer, rebuild

BRANCH = """
func.func @main(%c: tensor<i1>, %x: tensor<4xf32>) -> tensor<4xf32> {
  %sum = tfl.add %x, %x {fused_activation_function = "NONE"} : tensor<4xf32>
  %y = "tfl.if"(%c) ({
    %relu = "tfl.relu"(%sum) : (tensor<4xf32>) -> tensor<4xf32>
    "tfl.yield"(%relu) : (tensor<4xf32>) -> ()
  }, {
    "tfl.yield"(%x) : (tensor<4xf32>) -> ()
  }) : (tensor<i1>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}
"""


@pattern
def fuse_relu(relu: tfl.ReluOp):
    return rebuild(producer(relu.input, tfl.AddOp), fused_activation_function="RELU")


def parent_of_add(module):
    (add,) = (op for op in module.walk() if isinstance(op, tfl.AddOp))
    return add.parent_op().name


def test_only_a_users_pattern_moves_an_op_into_a_branch(tmp_path):
    path = tmp_path / "branch.mlir"
    path.write_text(BRANCH)
    module = load(path)
    run_pipeline(module, "tfl-fuse-activations")
    assert parent_of_add(module) == "func.func"
    apply_patterns(module, [fuse_relu])
    assert parent_of_add(module) == "tfl.if"
