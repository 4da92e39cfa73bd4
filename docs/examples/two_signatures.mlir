// A model with two signatures, for the recipes in docs/guides/editing.md.
func.func @main(%image: tensor<1x4xf32> {tf_saved_model.index_path = ["x"]} loc("image"))
    -> (tensor<1x2xf32> {tf_saved_model.index_path = ["y"]})
    attributes {tf_saved_model.exported_names = ["classify"]} {
  %w = "tfl.pseudo_const"() <{value = dense<[[0.1, -0.7, 0.3, 0.9], [0.6, 0.2, -0.4, 0.5]]> : tensor<2x4xf32>}>
      : () -> tensor<2x4xf32> loc("weights")
  %b = "tfl.pseudo_const"() <{value = dense<[0.2, -0.1]> : tensor<2xf32>}>
      : () -> tensor<2xf32> loc("bias")
  %features = "tfl.fully_connected"(%image, %w, %b)
      <{fused_activation_function = "RELU", keep_num_dims = false, weights_format = "DEFAULT"}>
      : (tensor<1x4xf32>, tensor<2x4xf32>, tensor<2xf32>) -> tensor<1x2xf32> loc("features")
  %scores = "tfl.softmax"(%features) <{beta = 1.0 : f32}>
      : (tensor<1x2xf32>) -> tensor<1x2xf32> loc("scores")
  return %scores : tensor<1x2xf32>
}

func.func @embed(%vector: tensor<4xf32> {tf_saved_model.index_path = ["vector"]} loc("vector"),
                 %offset: tensor<4xf32> {tf_saved_model.index_path = ["offset"]} loc("offset"))
    -> (tensor<4xf32> {tf_saved_model.index_path = ["shifted"]},
        tensor<4xf32> {tf_saved_model.index_path = ["norm"]})
    attributes {tf_saved_model.exported_names = ["embed"]} {
  %shifted = tfl.sub %vector, %offset {fused_activation_function = "NONE"} : tensor<4xf32> loc("shifted")
  %norm = "tfl.l2_normalization"(%shifted) <{fused_activation_function = "NONE"}>
      : (tensor<4xf32>) -> tensor<4xf32> loc("norm")
  return %shifted, %norm : tensor<4xf32>, tensor<4xf32>
}
