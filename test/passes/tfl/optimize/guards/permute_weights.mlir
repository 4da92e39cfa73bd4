// RUN: edgeir-opt %s -p tfl-permute-weights --split-input-file --compact | filecheck %s

// In each function, one guard alone stops a rewrite.

!q32 = !quant.uniform<i32:f32, 0.5>

// CHECK-LABEL: @quantised_weights(
// CHECK: tfl.transpose %x, %c0
// CHECK: tfl.reshape %t, %c1
// CHECK: tfl.fully_connected %f, %c2, %none
func.func @quantised_weights(%x: tensor<1x2x3xf32>) -> tensor<1x4xf32> {
  %c0 = tfl.pseudo_const dense<[0, 2, 1]> : tensor<3xi32>
  %t = tfl.transpose %x, %c0
  %c1 = tfl.pseudo_const dense<[1, 6]> : tensor<2xi32>
  %f = tfl.reshape %t, %c1
  %c2 = tfl.pseudo_qconst dense<1> : tensor<4x6xi32> -> tensor<4x6x!q32>
  %none = tfl.no_value -> none
  %y = tfl.fully_connected %f, %c2, %none -> tensor<1x4xf32>
  return %y : tensor<1x4xf32>
}

// -----

// CHECK-LABEL: @dynamic_item(
// CHECK: tfl.transpose %x, %c0
// CHECK: tfl.reshape %t, %c1
// CHECK: tfl.fully_connected %f, %c2, %none
func.func @dynamic_item(%x: tensor<1x?x3xf32>) -> tensor<1x4xf32> {
  %c0 = tfl.pseudo_const dense<[0, 2, 1]> : tensor<3xi32>
  %t = tfl.transpose %x, %c0
  %c1 = tfl.pseudo_const dense<[1, 6]> : tensor<2xi32>
  %f = tfl.reshape %t, %c1
  %c2 = tfl.pseudo_const dense<1.0> : tensor<4x6xf32>
  %none = tfl.no_value -> none
  %y = tfl.fully_connected %f, %c2, %none
  return %y : tensor<1x4xf32>
}

// -----

// CHECK-LABEL: @second_result(
// CHECK: tfl.fully_connected %x, %c0, %none
// CHECK: tfl.reshape %a, %c1
// CHECK: tfl.transpose %b, %c2
func.func @second_result(%x: tensor<1x2xf32>) -> tensor<1x3x2xf32> {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<6x2xf32>
  %none = tfl.no_value -> none
  %a, %workspace = tfl.fully_connected %x, %c0, %none -> (tensor<1x6xf32>, tensor<1x2xf32>)
  %c1 = tfl.pseudo_const dense<[1, 2, 3]> : tensor<3xi32>
  %b = tfl.reshape %a, %c1
  %c2 = tfl.pseudo_const dense<[0, 2, 1]> : tensor<3xi32>
  %y = tfl.transpose %b, %c2
  return %y : tensor<1x3x2xf32>
}
