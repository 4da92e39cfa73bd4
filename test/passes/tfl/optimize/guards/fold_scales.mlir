// RUN: edgeir-opt %s -p tfl-fold-scales --split-input-file --compact | filecheck %s

// In each function, one guard alone stops a rewrite.

// CHECK-LABEL: @product_has_an_activation(
// CHECK: tfl.fully_connected %x, %c0, %none
// CHECK: tfl.transpose %a, %c1
// CHECK: tfl.mul %t, %c2
func.func @product_has_an_activation(%x: tensor<3x2xf32>) -> tensor<4x3xf32> {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<4x2xf32>
  %none = tfl.no_value -> none
  %a = tfl.fully_connected %x, %c0, %none
  %c1 = tfl.pseudo_const dense<[1, 0]> : tensor<2xi32>
  %t = tfl.transpose %a, %c1
  %c2 = tfl.pseudo_const dense<2.0> : tensor<f32>
  %y = tfl.mul %t, %c2 {fused_activation_function = "RELU"}
  return %y : tensor<4x3xf32>
}

// -----

// CHECK-LABEL: @factor_is_zero(
// CHECK: tfl.fully_connected %x, %c0, %none
// CHECK: tfl.transpose %a, %c1
// CHECK: tfl.mul %t, %c2
func.func @factor_is_zero(%x: tensor<3x2xf32>) -> tensor<4x3xf32> {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<4x2xf32>
  %none = tfl.no_value -> none
  %a = tfl.fully_connected %x, %c0, %none
  %c1 = tfl.pseudo_const dense<[1, 0]> : tensor<2xi32>
  %t = tfl.transpose %a, %c1
  %c2 = tfl.pseudo_const dense<0.0> : tensor<f32>
  %y = tfl.mul %t, %c2
  return %y : tensor<4x3xf32>
}

// -----

// CHECK-LABEL: @view_is_no_reshape(
// CHECK: tfl.fully_connected %x, %c0, %none
// CHECK: tfl.pack %a
// CHECK: tfl.mul %t, %c1
func.func @view_is_no_reshape(%x: tensor<3x2xf32>) -> tensor<1x3x4xf32> {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<4x2xf32>
  %none = tfl.no_value -> none
  %a = tfl.fully_connected %x, %c0, %none
  %t = tfl.pack %a {axis = 0, values_count = 1}
  %c1 = tfl.pseudo_const dense<2.0> : tensor<f32>
  %y = tfl.mul %t, %c1
  return %y : tensor<1x3x4xf32>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>

// CHECK-LABEL: @quantised_operand(
// CHECK: tfl.batch_matmul %x, %w
// CHECK: tfl.mul %a, %c0
func.func @quantised_operand(%x: tensor<8x4xf32>, %w: tensor<4x6x!q>) -> tensor<8x6xf32> {
  %a = tfl.batch_matmul %x, %w -> tensor<8x6xf32>
  %c0 = tfl.pseudo_const dense<2.0> : tensor<f32>
  %y = tfl.mul %a, %c0
  return %y : tensor<8x6xf32>
}

// -----

// CHECK-LABEL: @row_is_no_set_of_channels(
// CHECK: tfl.mul %x, %c0
// CHECK: tfl.fully_connected %a, %c1, %none
// CHECK: tfl.fully_connected %a, %c2, %none6
func.func @row_is_no_set_of_channels(%x: tensor<2x3xf32>) -> (tensor<1x4xf32>, tensor<1x4xf32>) {
  %c0 = tfl.pseudo_const dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %a = tfl.mul %x, %c0
  %c1 = tfl.pseudo_const dense<1.0> : tensor<4x6xf32>
  %none = tfl.no_value -> none
  %y = tfl.fully_connected %a, %c1, %none
  %c2 = tfl.pseudo_const dense<2.0> : tensor<4x6xf32>
  %none6 = tfl.no_value -> none
  %z = tfl.fully_connected %a, %c2, %none6
  return %y, %z : tensor<1x4xf32>, tensor<1x4xf32>
}

// -----

// CHECK-LABEL: @shift_has_an_activation(
// CHECK: tfl.fully_connected %x, %c0, %c1
// CHECK: tfl.add %z, %c2
// CHECK: tfl.add %a, %b
func.func @shift_has_an_activation(%x: tensor<3x2xf32>, %z: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<4x2xf32>
  %c1 = tfl.pseudo_const dense<1.0> : tensor<4xf32>
  %a = tfl.fully_connected %x, %c0, %c1
  %c2 = tfl.pseudo_const dense<2.0> : tensor<f32>
  %b = tfl.add %z, %c2 {fused_activation_function = "RELU"}
  %y = tfl.add %a, %b
  return %y : tensor<3x4xf32>
}

// -----

// CHECK-LABEL: @residual_loses_a_large_mean(
// CHECK: tfl.fully_connected %x, %c0, %c1
// CHECK: tfl.add %z, %c2
// CHECK: tfl.add %a, %b
func.func @residual_loses_a_large_mean(%x: tensor<3x2xf32>, %z: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<4x2xf32>
  %c1 = tfl.pseudo_const dense<1.0> : tensor<4xf32>
  %a = tfl.fully_connected %x, %c0, %c1
  %c2 = tfl.pseudo_const dense<-101325.0> : tensor<f32>
  %b = tfl.add %z, %c2
  %y = tfl.add %a, %b
  return %y : tensor<3x4xf32>
}

// -----

// CHECK-LABEL: @scale_enlarges_a_mean(
// CHECK: tfl.sub %x, %c0
// CHECK: tfl.mul %a, %c1
// CHECK: tfl.fully_connected %b, %c2, %none
func.func @scale_enlarges_a_mean(%x: tensor<3x2xf32>) -> tensor<3x4xf32> {
  %c0 = tfl.pseudo_const dense<120.0> : tensor<f32>
  %a = tfl.sub %x, %c0
  %c1 = tfl.pseudo_const dense<500.0> : tensor<f32>
  %b = tfl.mul %a, %c1
  %c2 = tfl.pseudo_const dense<0.001> : tensor<4x2xf32>
  %none = tfl.no_value -> none
  %y = tfl.fully_connected %b, %c2, %none
  return %y : tensor<3x4xf32>
}

// -----

// CHECK-LABEL: @scaled_weights_overflow(
// CHECK: tfl.mul %x, %c0
// CHECK: tfl.fully_connected %a, %c1, %none
func.func @scaled_weights_overflow(%x: tensor<3x2xf32>) -> tensor<3x4xf32> {
  %c0 = tfl.pseudo_const dense<1.0e10> : tensor<f32>
  %a = tfl.mul %x, %c0
  %c1 = tfl.pseudo_const dense<1.0e30> : tensor<4x2xf32>
  %none = tfl.no_value -> none
  %y = tfl.fully_connected %a, %c1, %none
  return %y : tensor<3x4xf32>
}

// -----

// CHECK-LABEL: @factor_for_each_column(
// CHECK: tfl.batch_matmul %x, %y
// CHECK: tfl.mul
func.func @factor_for_each_column(%x: tensor<4x1xf32>, %y: tensor<1x2xf32>) -> tensor<4x2xf32> {
  %product = tfl.batch_matmul %x, %y
  %factors = tfl.pseudo_const dense<[2.0, 3.0]> : tensor<2xf32>
  %scaled = tfl.mul %product, %factors
  return %scaled : tensor<4x2xf32>
}
