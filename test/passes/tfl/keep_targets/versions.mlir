// The file understates the version, and a fused activation came with no later one.
// RUN: edgeir-opt %s -p tfl-optimize | filecheck %s
// CHECK: fused_activation_function = "RELU"{{.*}} {edgeir.version = {needed = 12 : i64, stored = 1 : i64}}

// `keep_num_dims` came with version 5.
// RUN: edgeir-opt %s --load %S/Inputs/keep_dims.py -p keep-dims | filecheck %s --check-prefix=GAINED
// GAINED: keep_num_dims = true{{.*}} {edgeir.version = {needed = 12 : i64, stored = 5 : i64}}

func.func @main(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %w = "tfl.pseudo_qconst"() <{qtype = tensor<2x2x!quant.uniform<i8:f32:0, {0.1, 0.2}>>, value = dense<[[9, -3], [4, 7]]> : tensor<2x2xi8>}> : () -> tensor<2x2x!quant.uniform<i8:f32:0, {0.1, 0.2}>>
  %b = arith.constant dense<1.0> : tensor<2xf32>
  %0 = "tfl.fully_connected"(%x, %w, %b) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> {edgeir.version = {needed = 12, stored = 1}} : (tensor<3x2xf32>, tensor<2x2x!quant.uniform<i8:f32:0, {0.1, 0.2}>>, tensor<2xf32>) -> tensor<3x2xf32>
  %1 = "tfl.relu"(%0) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}
