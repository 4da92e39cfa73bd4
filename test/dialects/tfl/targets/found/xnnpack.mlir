// RUN: edgeir-opt %s --split-input-file -p 'tfl-check-target{target=xnnpack}' --verify-diagnostics
// test_found.py runs each case on XNNPACK, which fails on all but the negative ones.

!w = tensor<2x2x!quant.uniform<i8:f32, 0.5>>
func.func @computed_weights(%x: tensor<2x2xf32>, %w: !w) -> tensor<2x2xf32> {
  // expected-error @below {{XNNPACK reads the weights of a dynamic-range 'tfl.batch_matmul' before they are computed}}
  %0 = "tfl.batch_matmul"(%x, %w) : (tensor<2x2xf32>, !w) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}

// -----

!w = tensor<2x2x!quant.uniform<i8:f32, 0.5>>
func.func @negative_constant_weights(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %w = "tfl.pseudo_qconst"() <{qtype = !w, value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>}> : () -> !w
  %0 = "tfl.batch_matmul"(%x, %w) : (tensor<2x2xf32>, !w) -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
