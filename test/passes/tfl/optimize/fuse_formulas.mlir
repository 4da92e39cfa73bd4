// RUN: edgeir-opt %s -p 'tfl-fuse-rsqrt,tfl-fuse-squared-difference' --verify-numerics | filecheck %s

// CHECK-LABEL: func.func @rsqrt(
// CHECK-NEXT:    "tfl.rsqrt"(%x)
// CHECK-NEXT:    return
func.func @rsqrt(%x: tensor<3xf32>) -> tensor<3xf32> {
  %c = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %0 = "tfl.sqrt"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tfl.div"(%c, %0) <{fused_activation_function = "NONE"}> : (tensor<1xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_not_all_ones(
// CHECK:         tfl.div
func.func @negative_not_all_ones(%x: tensor<3xf32>) -> tensor<3xf32> {
  %c = "tfl.pseudo_const"() <{value = dense<[1.0, 2.0, 1.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %0 = "tfl.sqrt"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tfl.div"(%c, %0) <{fused_activation_function = "NONE"}> : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_ones_enlarge(
// CHECK:         tfl.div
func.func @negative_ones_enlarge(%x: tensor<3xf32>) -> tensor<2x3xf32> {
  %c = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %0 = "tfl.sqrt"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tfl.div"(%c, %0) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_div_has_an_activation(
// CHECK:         tfl.div
func.func @negative_div_has_an_activation(%x: tensor<3xf32>) -> tensor<3xf32> {
  %c = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<3xf32>}> : () -> tensor<3xf32>
  %0 = "tfl.sqrt"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tfl.div"(%c, %0) <{fused_activation_function = "RELU_N1_TO_1"}> : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: func.func @negative_root_is_the_dividend(
// CHECK:         tfl.div
func.func @negative_root_is_the_dividend(%x: tensor<3xf32>) -> tensor<3xf32> {
  %c = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<3xf32>}> : () -> tensor<3xf32>
  %0 = "tfl.sqrt"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tfl.div"(%0, %c) <{fused_activation_function = "NONE"}> : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: func.func @squared_difference(
// CHECK-NEXT:    tfl.squared_difference
// CHECK-NEXT:    return
func.func @squared_difference(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.sub"(%x, %y) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %1 = "tfl.mul"(%0, %0) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_sub_has_an_activation(
// CHECK:         tfl.mul
func.func @negative_sub_has_an_activation(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.sub"(%x, %y) <{fused_activation_function = "RELU"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %1 = "tfl.mul"(%0, %0) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_mul_has_an_activation(
// CHECK:         tfl.mul
func.func @negative_mul_has_an_activation(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.sub"(%x, %y) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %1 = "tfl.mul"(%0, %0) <{fused_activation_function = "RELU6"}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_no_square(
// CHECK:         tfl.mul
func.func @negative_no_square(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %0 = "tfl.sub"(%x, %y) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %1 = "tfl.mul"(%0, %x) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_difference_is_returned(
// CHECK:         tfl.mul
func.func @negative_difference_is_returned(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>) {
  %0 = "tfl.sub"(%x, %y) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %1 = "tfl.mul"(%0, %0) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1, %0 : tensor<2x3xf32>, tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_rank_5(
// CHECK:         tfl.mul
func.func @negative_rank_5(%x: tensor<2x1x1x2x3xf32>, %y: tensor<3xf32>) -> tensor<2x1x1x2x3xf32> {
  %0 = "tfl.sub"(%x, %y) <{fused_activation_function = "NONE"}> : (tensor<2x1x1x2x3xf32>, tensor<3xf32>) -> tensor<2x1x1x2x3xf32>
  %1 = "tfl.mul"(%0, %0) <{fused_activation_function = "NONE"}> : (tensor<2x1x1x2x3xf32>, tensor<2x1x1x2x3xf32>) -> tensor<2x1x1x2x3xf32>
  return %1 : tensor<2x1x1x2x3xf32>
}

// CHECK-LABEL: func.func @negative_integers(
// CHECK:         tfl.mul
func.func @negative_integers(%x: tensor<3xi32>, %y: tensor<3xi32>) -> tensor<3xi32> {
  %0 = "tfl.sub"(%x, %y) <{fused_activation_function = "NONE"}> : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  %1 = "tfl.mul"(%0, %0) <{fused_activation_function = "NONE"}> : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi32>
  return %1 : tensor<3xi32>
}
