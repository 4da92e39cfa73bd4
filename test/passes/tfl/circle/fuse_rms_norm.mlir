// RUN: edgeir-opt %s -p circle-fuse-rms-norm --verify-numerics | filecheck %s

// CHECK-LABEL: func.func @fused(
// CHECK-NOT:     tfl.mean
// CHECK:         "circle.rms_norm"(%x,
// CHECK-SAME:    epsilon = 2.500000e-01
// CHECK-NEXT:    return
func.func @fused(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %sq = "tfl.square"(%x) : (tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32>
  %axes3 = "tfl.pseudo_const"() <{value = dense<[3]> : tensor<1xi32>}> : () -> tensor<1xi32>
  %mean = "tfl.mean"(%sq, %axes3) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<1xi32>) -> tensor<2x3x5x1xf32>
  %sum = "tfl.add"(%mean, %eps) : (tensor<2x3x5x1xf32>, tensor<f32>) -> tensor<2x3x5x1xf32>
  %root = "tfl.rsqrt"(%sum) : (tensor<2x3x5x1xf32>) -> tensor<2x3x5x1xf32>
  %norm = "tfl.mul"(%x, %root) : (tensor<2x3x5x4xf32>, tensor<2x3x5x1xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_rank_2(
// CHECK-NOT:     circle.
func.func @negative_rank_2(%x: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %sq = "tfl.square"(%x) : (tensor<3x4xf32>) -> tensor<3x4xf32>
  %axes1 = "tfl.pseudo_const"() <{value = dense<[1]> : tensor<1xi32>}> : () -> tensor<1xi32>
  %mean = "tfl.mean"(%sq, %axes1) <{keep_dims = true}> : (tensor<3x4xf32>, tensor<1xi32>) -> tensor<3x1xf32>
  %sum = "tfl.add"(%mean, %eps) : (tensor<3x1xf32>, tensor<f32>) -> tensor<3x1xf32>
  %root = "tfl.rsqrt"(%sum) : (tensor<3x1xf32>) -> tensor<3x1xf32>
  %norm = "tfl.mul"(%x, %root) : (tensor<3x4xf32>, tensor<3x1xf32>) -> tensor<3x4xf32>
  return %norm : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @negative_other_axis(
// CHECK-NOT:     circle.
func.func @negative_other_axis(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %sq = "tfl.square"(%x) : (tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32>
  %axes2 = "tfl.pseudo_const"() <{value = dense<[2]> : tensor<1xi32>}> : () -> tensor<1xi32>
  %mean = "tfl.mean"(%sq, %axes2) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<1xi32>) -> tensor<2x3x1x4xf32>
  %sum = "tfl.add"(%mean, %eps) : (tensor<2x3x1x4xf32>, tensor<f32>) -> tensor<2x3x1x4xf32>
  %root = "tfl.rsqrt"(%sum) : (tensor<2x3x1x4xf32>) -> tensor<2x3x1x4xf32>
  %norm = "tfl.mul"(%x, %root) : (tensor<2x3x5x4xf32>, tensor<2x3x1x4xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_dropped_axis(
// CHECK-NOT:     circle.
func.func @negative_dropped_axis(%x: tensor<3x3x3xf32>) -> tensor<3x3x3xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %sq = "tfl.square"(%x) : (tensor<3x3x3xf32>) -> tensor<3x3x3xf32>
  %axes2 = "tfl.pseudo_const"() <{value = dense<[2]> : tensor<1xi32>}> : () -> tensor<1xi32>
  %mean = "tfl.mean"(%sq, %axes2) <{keep_dims = false}> : (tensor<3x3x3xf32>, tensor<1xi32>) -> tensor<3x3xf32>
  %sum = "tfl.add"(%mean, %eps) : (tensor<3x3xf32>, tensor<f32>) -> tensor<3x3xf32>
  %root = "tfl.rsqrt"(%sum) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %norm = "tfl.mul"(%x, %root) : (tensor<3x3x3xf32>, tensor<3x3xf32>) -> tensor<3x3x3xf32>
  return %norm : tensor<3x3x3xf32>
}

// CHECK-LABEL: func.func @negative_square_of_another(
// CHECK-NOT:     circle.
func.func @negative_square_of_another(%x: tensor<2x3x5x4xf32>, %y: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %sq = "tfl.square"(%y) : (tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32>
  %axes3 = "tfl.pseudo_const"() <{value = dense<[3]> : tensor<1xi32>}> : () -> tensor<1xi32>
  %mean = "tfl.mean"(%sq, %axes3) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<1xi32>) -> tensor<2x3x5x1xf32>
  %sum = "tfl.add"(%mean, %eps) : (tensor<2x3x5x1xf32>, tensor<f32>) -> tensor<2x3x5x1xf32>
  %root = "tfl.rsqrt"(%sum) : (tensor<2x3x5x1xf32>) -> tensor<2x3x5x1xf32>
  %norm = "tfl.mul"(%x, %root) : (tensor<2x3x5x4xf32>, tensor<2x3x5x1xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_no_square(
// CHECK-NOT:     circle.
func.func @negative_no_square(%x: tensor<2x3x5x4xf32>, %y: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %sq = "tfl.mul"(%x, %y) : (tensor<2x3x5x4xf32>, tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32>
  %axes3 = "tfl.pseudo_const"() <{value = dense<[3]> : tensor<1xi32>}> : () -> tensor<1xi32>
  %mean = "tfl.mean"(%sq, %axes3) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<1xi32>) -> tensor<2x3x5x1xf32>
  %large = "tfl.pseudo_const"() <{value = dense<100.0> : tensor<f32>}> : () -> tensor<f32>
  %sum = "tfl.add"(%mean, %large) : (tensor<2x3x5x1xf32>, tensor<f32>) -> tensor<2x3x5x1xf32>
  %root = "tfl.rsqrt"(%sum) : (tensor<2x3x5x1xf32>) -> tensor<2x3x5x1xf32>
  %norm = "tfl.mul"(%x, %root) : (tensor<2x3x5x4xf32>, tensor<2x3x5x1xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_clamped_result(
// CHECK-NOT:     circle.
func.func @negative_clamped_result(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %sq = "tfl.square"(%x) : (tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32>
  %axes3 = "tfl.pseudo_const"() <{value = dense<[3]> : tensor<1xi32>}> : () -> tensor<1xi32>
  %mean = "tfl.mean"(%sq, %axes3) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<1xi32>) -> tensor<2x3x5x1xf32>
  %sum = "tfl.add"(%mean, %eps) : (tensor<2x3x5x1xf32>, tensor<f32>) -> tensor<2x3x5x1xf32>
  %root = "tfl.rsqrt"(%sum) : (tensor<2x3x5x1xf32>) -> tensor<2x3x5x1xf32>
  %norm = "tfl.mul"(%x, %root) <{fused_activation_function = "RELU"}> : (tensor<2x3x5x4xf32>, tensor<2x3x5x1xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_clamped_sum(
// CHECK-NOT:     circle.
func.func @negative_clamped_sum(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %sq = "tfl.square"(%x) : (tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32>
  %axes3 = "tfl.pseudo_const"() <{value = dense<[3]> : tensor<1xi32>}> : () -> tensor<1xi32>
  %mean = "tfl.mean"(%sq, %axes3) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<1xi32>) -> tensor<2x3x5x1xf32>
  %sum = "tfl.add"(%mean, %eps) <{fused_activation_function = "RELU_N1_TO_1"}> : (tensor<2x3x5x1xf32>, tensor<f32>) -> tensor<2x3x5x1xf32>
  %root = "tfl.rsqrt"(%sum) : (tensor<2x3x5x1xf32>) -> tensor<2x3x5x1xf32>
  %norm = "tfl.mul"(%x, %root) : (tensor<2x3x5x4xf32>, tensor<2x3x5x1xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_several_epsilons(
// CHECK-NOT:     circle.
func.func @negative_several_epsilons(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %eps = "tfl.pseudo_const"() <{value = dense<[0.25, 0.5, 0.75, 1.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %sq = "tfl.square"(%x) : (tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32>
  %axes3 = "tfl.pseudo_const"() <{value = dense<[3]> : tensor<1xi32>}> : () -> tensor<1xi32>
  %mean = "tfl.mean"(%sq, %axes3) <{keep_dims = true}> : (tensor<2x3x5x4xf32>, tensor<1xi32>) -> tensor<2x3x5x1xf32>
  %sum = "tfl.add"(%mean, %eps) : (tensor<2x3x5x1xf32>, tensor<4xf32>) -> tensor<2x3x5x4xf32>
  %root = "tfl.rsqrt"(%sum) : (tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32>
  %norm = "tfl.mul"(%x, %root) : (tensor<2x3x5x4xf32>, tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32>
  return %norm : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @scale(
// CHECK:         dense<[2.000000e+00, 4.0
// CHECK:         "circle.rms_norm"(%x,
// CHECK-NEXT:    return
func.func @scale(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %gamma = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %norm = "circle.rms_norm"(%x, %gamma) <{epsilon = 0.25 : f32}> : (tensor<2x3x5x4xf32>, tensor<1xf32>) -> tensor<2x3x5x4xf32>
  %c = "tfl.pseudo_const"() <{value = dense<[1.0, 2.0, -3.0, 0.5]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %y = "tfl.mul"(%norm, %c) : (tensor<2x3x5x4xf32>, tensor<4xf32>) -> tensor<2x3x5x4xf32>
  return %y : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_scale_along_another_axis(
// CHECK:         tfl.mul
func.func @negative_scale_along_another_axis(%x: tensor<2x4x4xf32>) -> tensor<2x4x4xf32> {
  %gamma = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %norm = "circle.rms_norm"(%x, %gamma) <{epsilon = 0.25 : f32}> : (tensor<2x4x4xf32>, tensor<1xf32>) -> tensor<2x4x4xf32>
  %c = "tfl.pseudo_const"() <{value = dense<[[1.0], [2.0], [-3.0], [0.5]]> : tensor<4x1xf32>}> : () -> tensor<4x1xf32>
  %y = "tfl.mul"(%norm, %c) : (tensor<2x4x4xf32>, tensor<4x1xf32>) -> tensor<2x4x4xf32>
  return %y : tensor<2x4x4xf32>
}

// CHECK-LABEL: func.func @negative_clamped_scale(
// CHECK:         tfl.mul
func.func @negative_clamped_scale(%x: tensor<2x3x5x4xf32>) -> tensor<2x3x5x4xf32> {
  %gamma = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %norm = "circle.rms_norm"(%x, %gamma) <{epsilon = 0.25 : f32}> : (tensor<2x3x5x4xf32>, tensor<1xf32>) -> tensor<2x3x5x4xf32>
  %c = "tfl.pseudo_const"() <{value = dense<[1.0, 2.0, -3.0, 0.5]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %y = "tfl.mul"(%norm, %c) <{fused_activation_function = "RELU"}> : (tensor<2x3x5x4xf32>, tensor<4xf32>) -> tensor<2x3x5x4xf32>
  return %y : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_scale_of_a_shared_norm(
// CHECK:         tfl.mul
func.func @negative_scale_of_a_shared_norm(%x: tensor<2x3x5x4xf32>) -> (tensor<2x3x5x4xf32>, tensor<2x3x5x4xf32>) {
  %gamma = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %norm = "circle.rms_norm"(%x, %gamma) <{epsilon = 0.25 : f32}> : (tensor<2x3x5x4xf32>, tensor<1xf32>) -> tensor<2x3x5x4xf32>
  %c = "tfl.pseudo_const"() <{value = dense<[1.0, 2.0, -3.0, 0.5]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %y = "tfl.mul"(%norm, %c) : (tensor<2x3x5x4xf32>, tensor<4xf32>) -> tensor<2x3x5x4xf32>
  return %y, %norm : tensor<2x3x5x4xf32>, tensor<2x3x5x4xf32>
}
