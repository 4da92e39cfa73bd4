// RUN: edgeir-opt %s -p tfl-simplify-slices --split-input-file --compact | filecheck %s

// In each function, one guard alone stops a rewrite.

// CHECK-LABEL: @gather_of_a_dynamic_axis(
// CHECK: tfl.gather %x, %c0
func.func @gather_of_a_dynamic_axis(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = tfl.pseudo_const dense<[0, 1]> : tensor<2xi32>
  %y = tfl.gather %x, %c0 {axis = 0} -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @update_is_smaller(
// CHECK: tfl.dynamic_update_slice %x, %u, %i
func.func @update_is_smaller(%x: tensor<4xf32>, %u: tensor<?xf32>, %i: tensor<1xi32>) -> tensor<?xf32> {
  %y = tfl.dynamic_update_slice %x, %u, %i -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>

// CHECK-LABEL: @quantised_softmax(
// CHECK: tfl.softmax %x
// CHECK: tfl.arg_max %s, %c0
func.func @quantised_softmax(%x: tensor<2x4x!q>) -> tensor<2xi32> {
  %s = tfl.softmax %x {beta = 1.0} -> tensor<2x4x!q>
  %c0 = tfl.pseudo_const dense<1> : tensor<i32>
  %y = tfl.arg_max %s, %c0 -> tensor<2xi32>
  return %y : tensor<2xi32>
}

// -----

// CHECK-LABEL: @negative_beta(
// CHECK: tfl.softmax %x
// CHECK: tfl.arg_max %s, %c0
func.func @negative_beta(%x: tensor<2x4xf32>) -> tensor<2xi32> {
  %s = tfl.softmax %x {beta = -1.0}
  %c0 = tfl.pseudo_const dense<1> : tensor<i32>
  %y = tfl.arg_max %s, %c0 -> tensor<2xi32>
  return %y : tensor<2xi32>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>

// CHECK-LABEL: @lookup_in_quantised_weights(
// CHECK: tfl.arg_max %x, %c0
// CHECK: tfl.one_hot %i, %c1, %c2, %c3
// CHECK: tfl.fully_connected %h, %c4, %none
func.func @lookup_in_quantised_weights(%x: tensor<2x4xf32>) -> tensor<2x3xf32> {
  %c0 = tfl.pseudo_const dense<1> : tensor<i32>
  %i = tfl.arg_max %x, %c0 -> tensor<2xi32>
  %c1 = tfl.pseudo_const dense<4> : tensor<i32>
  %c2 = tfl.pseudo_const dense<1.0> : tensor<f32>
  %c3 = tfl.pseudo_const dense<0.0> : tensor<f32>
  %h = tfl.one_hot %i, %c1, %c2, %c3 {axis = -1}
  %c4 = tfl.pseudo_qconst dense<1> : tensor<3x4xi8> -> tensor<3x4x!q>
  %none = tfl.no_value -> none
  %y = tfl.fully_connected %h, %c4, %none -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @lookup_with_activation(
// CHECK: tfl.arg_max %x, %c0
// CHECK: tfl.one_hot %i, %c1, %c2, %c3
// CHECK: tfl.fully_connected %h, %c4, %none
func.func @lookup_with_activation(%x: tensor<2x4xf32>) -> tensor<2x3xf32> {
  %c0 = tfl.pseudo_const dense<1> : tensor<i32>
  %i = tfl.arg_max %x, %c0 -> tensor<2xi32>
  %c1 = tfl.pseudo_const dense<4> : tensor<i32>
  %c2 = tfl.pseudo_const dense<1.0> : tensor<f32>
  %c3 = tfl.pseudo_const dense<0.0> : tensor<f32>
  %h = tfl.one_hot %i, %c1, %c2, %c3 {axis = -1}
  %c4 = tfl.pseudo_const dense<-1.0> : tensor<3x4xf32>
  %none = tfl.no_value -> none
  %y = tfl.fully_connected %h, %c4, %none {fused_activation_function = "RELU"}
  return %y : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: @one_hot_along_columns(
// CHECK: tfl.arg_max %x, %c0
// CHECK: tfl.one_hot %i, %c1, %c2, %c3
// CHECK: tfl.fully_connected %h, %c4, %none
func.func @one_hot_along_columns(%x: tensor<4x4xf32>) -> tensor<4x3xf32> {
  %c0 = tfl.pseudo_const dense<1> : tensor<i32>
  %i = tfl.arg_max %x, %c0 -> tensor<4xi32>
  %c1 = tfl.pseudo_const dense<4> : tensor<i32>
  %c2 = tfl.pseudo_const dense<1.0> : tensor<f32>
  %c3 = tfl.pseudo_const dense<0.0> : tensor<f32>
  %h = tfl.one_hot %i, %c1, %c2, %c3 {axis = 0}
  %c4 = tfl.pseudo_const dense<1.0> : tensor<3x4xf32>
  %none = tfl.no_value -> none
  %y = tfl.fully_connected %h, %c4, %none
  return %y : tensor<4x3xf32>
}

// -----

// CHECK-LABEL: @search_along_computed_axis(
// CHECK: tfl.arg_max %x, %axis
// CHECK: tfl.one_hot %i, %c0, %c1, %c2
// CHECK: tfl.fully_connected %h, %c3, %none
func.func @search_along_computed_axis(%x: tensor<2x4xf32>, %axis: tensor<i32>) -> tensor<2x3xf32> {
  %i = tfl.arg_max %x, %axis -> tensor<2xi32>
  %c0 = tfl.pseudo_const dense<4> : tensor<i32>
  %c1 = tfl.pseudo_const dense<1.0> : tensor<f32>
  %c2 = tfl.pseudo_const dense<0.0> : tensor<f32>
  %h = tfl.one_hot %i, %c0, %c1, %c2 {axis = -1}
  %c3 = tfl.pseudo_const dense<1.0> : tensor<3x4xf32>
  %none = tfl.no_value -> none
  %y = tfl.fully_connected %h, %c3, %none
  return %y : tensor<2x3xf32>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>

// CHECK-LABEL: @lookup_with_quantised_bias(
// CHECK: tfl.arg_max %x, %c0
// CHECK: tfl.one_hot %i, %c1, %c2, %c3
// CHECK: tfl.fully_connected %h, %c4, %c5
func.func @lookup_with_quantised_bias(%x: tensor<2x4xf32>) -> tensor<2x3xf32> {
  %c0 = tfl.pseudo_const dense<1> : tensor<i32>
  %i = tfl.arg_max %x, %c0 -> tensor<2xi32>
  %c1 = tfl.pseudo_const dense<4> : tensor<i32>
  %c2 = tfl.pseudo_const dense<1.0> : tensor<f32>
  %c3 = tfl.pseudo_const dense<0.0> : tensor<f32>
  %h = tfl.one_hot %i, %c1, %c2, %c3 {axis = -1}
  %c4 = tfl.pseudo_const dense<1.0> : tensor<3x4xf32>
  %c5 = tfl.pseudo_qconst dense<1> : tensor<3xi8> -> tensor<3x!q>
  %y = tfl.fully_connected %h, %c4, %c5
  return %y : tensor<2x3xf32>
}
