// RUN: edgeir-opt %s --split-input-file -p tfl-optimize | filecheck %s

// The file understates the version, and the layer gains nothing that a later version brought.
// CHECK-LABEL: func.func @stored_version_stays(
// CHECK:         fused_activation_function = "RELU"{{.*}} {edgeir.version = {needed = 12 : i64, stored = 1 : i64}}
func.func @stored_version_stays(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %w = "tfl.pseudo_qconst"() <{qtype = tensor<2x2x!quant.uniform<i8:f32:0, {0.1, 0.2}>>, value = dense<[[9, -3], [4, 7]]> : tensor<2x2xi8>}> : () -> tensor<2x2x!quant.uniform<i8:f32:0, {0.1, 0.2}>>
  %b = arith.constant dense<1.0> : tensor<2xf32>
  %0 = "tfl.fully_connected"(%x, %w, %b) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> {edgeir.version = {needed = 12, stored = 1}} : (tensor<3x2xf32>, tensor<2x2x!quant.uniform<i8:f32:0, {0.1, 0.2}>>, tensor<2xf32>) -> tensor<3x2xf32>
  %1 = "tfl.relu"(%0) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// -----

// `keep_num_dims` came with version 5.
// CHECK-LABEL: func.func @version_rises_for_what_is_gained(
// CHECK:         keep_num_dims = true{{.*}} {edgeir.version = {needed = 12 : i64, stored = 5 : i64}}
func.func @version_rises_for_what_is_gained(%x: tensor<2x3x2xf32>) -> tensor<2x3x2xf32> {
  %w = "tfl.pseudo_qconst"() <{qtype = tensor<2x2x!quant.uniform<i8:f32:0, {0.1, 0.2}>>, value = dense<[[9, -3], [4, 7]]> : tensor<2x2xi8>}> : () -> tensor<2x2x!quant.uniform<i8:f32:0, {0.1, 0.2}>>
  %b = arith.constant dense<1.0> : tensor<2xf32>
  %shape = arith.constant dense<[2, 3, 2]> : tensor<3xi32>
  %0 = "tfl.fully_connected"(%x, %w, %b) <{fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> {edgeir.version = {needed = 12, stored = 1}} : (tensor<2x3x2xf32>, tensor<2x2x!quant.uniform<i8:f32:0, {0.1, 0.2}>>, tensor<2xf32>) -> tensor<6x2xf32>
  %1 = "tfl.reshape"(%0, %shape) : (tensor<6x2xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
  return %1 : tensor<2x3x2xf32>
}
