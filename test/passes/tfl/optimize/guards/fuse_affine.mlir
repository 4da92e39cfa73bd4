// RUN: edgeir-opt %s -p tfl-fuse-affine --split-input-file --compact | filecheck %s

// In each function, one guard alone stops a rewrite.

// CHECK-LABEL: @factor_is_too_small(
// CHECK: tfl.fully_connected %x, %c0, %none
// CHECK: tfl.mul %a, %c1
func.func @factor_is_too_small(%x: tensor<1x2xf32>) -> tensor<1x3xf32> {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<3x2xf32>
  %none = tfl.no_value -> none
  %a = tfl.fully_connected %x, %c0, %none
  %c1 = tfl.pseudo_const dense<1.0e-20> : tensor<f32>
  %y = tfl.mul %a, %c1
  return %y : tensor<1x3xf32>
}

// -----

// CHECK-LABEL: @unranked_layer(
// CHECK: tfl.fully_connected %x, %c0, %none
// CHECK: tfl.add %a, %c1
func.func @unranked_layer(%x: tensor<1x2xf32>) -> tensor<?x?xf32> {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<3x2xf32>
  %none = tfl.no_value -> none
  %a = tfl.fully_connected %x, %c0, %none -> tensor<?x?xf32>
  %c1 = tfl.pseudo_const dense<1.0> : tensor<1x1xf32>
  %y = tfl.add %a, %c1
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @f16_layers(
// CHECK: tfl.fully_connected %x, %c0, %none
// CHECK: tfl.fully_connected %x, %c1, %none4
// CHECK: tfl.add %a, %b
func.func @f16_layers(%x: tensor<1x2xf16>) -> tensor<1x3xf16> {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<3x2xf32>
  %none = tfl.no_value -> none
  %a = tfl.fully_connected %x, %c0, %none -> tensor<1x3xf16>
  %c1 = tfl.pseudo_const dense<2.0> : tensor<3x2xf32>
  %none4 = tfl.no_value -> none
  %b = tfl.fully_connected %x, %c1, %none4 -> tensor<1x3xf16>
  %y = tfl.add %a, %b
  return %y : tensor<1x3xf16>
}

// -----

// CHECK-LABEL: @second_result(
// CHECK: tfl.fully_connected %x, %c0, %c1
// CHECK: tfl.mul %a, %c2
func.func @second_result(%x: tensor<1x2xf32>) -> tensor<1x3xf32> {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<3x2xf32>
  %c1 = tfl.pseudo_const dense<1.0> : tensor<3xf32>
  %a, %workspace = tfl.fully_connected %x, %c0, %c1 -> (tensor<1x3xf32>, tensor<1x2xf32>)
  %c2 = tfl.pseudo_const dense<2.0> : tensor<f32>
  %y = tfl.mul %a, %c2
  return %y : tensor<1x3xf32>
}

// -----

// CHECK-LABEL: @weights_overflow(
// CHECK: tfl.fully_connected %x, %c0, %none
// CHECK: tfl.mul %a, %c1
func.func @weights_overflow(%x: tensor<1x2xf32>) -> tensor<1x3xf32> {
  %c0 = tfl.pseudo_const dense<1.0e38> : tensor<3x2xf32>
  %none = tfl.no_value -> none
  %a = tfl.fully_connected %x, %c0, %none
  %c1 = tfl.pseudo_const dense<10.0> : tensor<f32>
  %y = tfl.mul %a, %c1
  return %y : tensor<1x3xf32>
}

// -----

// CHECK-LABEL: @row_splits_channels(
// CHECK: tfl.mul %x, %c0
// CHECK: tfl.fully_connected %a, %c1, %none
func.func @row_splits_channels(%x: tensor<2x3xf32>) -> tensor<3x4xf32> {
  %c0 = tfl.pseudo_const dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %a = tfl.mul %x, %c0
  %c1 = tfl.pseudo_const dense<1.0> : tensor<4x2xf32>
  %none = tfl.no_value -> none
  %y = tfl.fully_connected %a, %c1, %none
  return %y : tensor<3x4xf32>
}

// -----

// CHECK-LABEL: @reshape_of_dynamic_channels(
// CHECK: tfl.fully_connected %x, %c0, %none
// CHECK: tfl.reshape %a, %c1
// CHECK: tfl.mul %b, %c2
func.func @reshape_of_dynamic_channels(%x: tensor<2x2xf32>) -> tensor<3x2xf32> {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<3x2xf32>
  %none = tfl.no_value -> none
  %a = tfl.fully_connected %x, %c0, %none -> tensor<2x?xf32>
  %c1 = tfl.pseudo_const dense<[3, 2]> : tensor<2xi32>
  %b = tfl.reshape %a, %c1 -> tensor<3x2xf32>
  %c2 = tfl.pseudo_const dense<[2.0, 3.0]> : tensor<2xf32>
  %y = tfl.mul %b, %c2
  return %y : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: @scale_after_a_shift(
// CHECK: tfl.sub %x, %c0
// CHECK: tfl.mul %a, %c1
// CHECK: tfl.fully_connected %b, %c2, %c3
func.func @scale_after_a_shift(%x: tensor<1x2xf32>) -> tensor<1x3xf32> {
  %c0 = tfl.pseudo_const dense<200.0> : tensor<f32>
  %a = tfl.sub %x, %c0
  %c1 = tfl.pseudo_const dense<100.0> : tensor<f32>
  %b = tfl.mul %a, %c1
  %c2 = tfl.pseudo_const dense<1.0> : tensor<3x2xf32>
  %c3 = tfl.pseudo_const dense<1.0> : tensor<3xf32>
  %y = tfl.fully_connected %b, %c2, %c3
  return %y : tensor<1x3xf32>
}

// -----

// CHECK-LABEL: @different_output_shapes(
// CHECK: tfl.transpose_conv %s, %c0, %x, %none
// CHECK: tfl.transpose_conv %t, %c1, %x, %none4
// CHECK: tfl.add %a, %b
func.func @different_output_shapes(%x: tensor<1x2x2x1xf32>, %s: tensor<4xi32>, %t: tensor<4xi32>) -> tensor<1x?x?x1xf32> {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<1x2x2x1xf32>
  %none = tfl.no_value -> none
  %a = tfl.transpose_conv %s, %c0, %x, %none {padding = "SAME", stride_h = 2, stride_w = 2} -> tensor<1x?x?x1xf32>
  %c1 = tfl.pseudo_const dense<2.0> : tensor<1x2x2x1xf32>
  %none4 = tfl.no_value -> none
  %b = tfl.transpose_conv %t, %c1, %x, %none4 {padding = "SAME", stride_h = 2, stride_w = 2} -> tensor<1x?x?x1xf32>
  %y = tfl.add %a, %b
  return %y : tensor<1x?x?x1xf32>
}
