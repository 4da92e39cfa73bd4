// RUN: edgeir-opt %s -p 'tfl-fold-scales' --verify-numerics | filecheck %s

// CHECK-LABEL: @across_moves(
// CHECK-NOT: tfl.mul
// CHECK: return
func.func @across_moves(%0: tensor<3x2xf32>) -> tensor<2x3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[-4.0, 3.0], [3.0, 2.0], [2.0, 1.0], [1.0, 1.0]]> : tensor<4x2xf32>}> : () -> tensor<4x2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[-3.0, 3.0, 3.0, -4.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<3x2xf32>, tensor<4x2xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[3, 2, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<3x4xf32>, tensor<3xi32>) -> tensor<3x2x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[1, 0, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %7 = "tfl.transpose"(%5, %6) : (tensor<3x2x2xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
  %8 = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %9 = tfl.mul(%7, %8) <{fused_activation_function = "NONE"}> : (tensor<2x3x2xf32>, tensor<f32>) -> tensor<2x3x2xf32>
  func.return %9 : tensor<2x3x2xf32>
}

// CHECK-LABEL: @across_an_activation(
// CHECK: tfl.mul
func.func @across_an_activation(%0: tensor<3x2xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[-2.0, 4.0], [-3.0, 1.0], [-4.0, -3.0], [-4.0, -1.0]]> : tensor<4x2xf32>}> : () -> tensor<4x2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[-2.0, 1.0, 1.0, 1.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "RELU6", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<3x2xf32>, tensor<4x2xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %5 = "tfl.transpose"(%3, %4) : (tensor<3x4xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %7 = tfl.mul(%5, %6) <{fused_activation_function = "NONE"}> : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  func.return %7 : tensor<4x3xf32>
}

// CHECK-LABEL: @scores_into_weights(
// CHECK-NOT: tfl.mul
// CHECK: return
func.func @scores_into_weights(%0: tensor<3x2xf32>, %1: tensor<2x2x5xf32>) -> tensor<2x3x5xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[[-2.0, 3.0], [4.0, 2.0], [2.0, 4.0], [4.0, -4.0]]> : tensor<4x2xf32>}> : () -> tensor<4x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[4.0, 1.0, -3.0, -3.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %4 = "tfl.fully_connected"(%0, %2, %3) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<3x2xf32>, tensor<4x2xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[3, 2, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %6 = "tfl.reshape"(%4, %5) : (tensor<3x4xf32>, tensor<3xi32>) -> tensor<3x2x2xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[1, 0, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %8 = "tfl.transpose"(%6, %7) : (tensor<3x2x2xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
  %9 = "tfl.batch_matmul"(%8, %1) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<2x3x2xf32>, tensor<2x2x5xf32>) -> tensor<2x3x5xf32>
  %10 = "tfl.pseudo_const"() <{value = dense<2.500000e-01> : tensor<f32>}> : () -> tensor<f32>
  %11 = tfl.mul(%9, %10) <{fused_activation_function = "NONE"}> : (tensor<2x3x5xf32>, tensor<f32>) -> tensor<2x3x5xf32>
  func.return %11 : tensor<2x3x5xf32>
}

// CHECK-LABEL: @scores_onto_an_operand(
// CHECK: tfl.mul{{.*}}tensor<6x2xf32>
// CHECK: tfl.batch_matmul
// CHECK-NOT: tfl.mul
// CHECK: return
func.func @scores_onto_an_operand(%0: tensor<6x2xf32>, %1: tensor<2x7xf32>) -> tensor<6x7xf32> {
  %2 = "tfl.batch_matmul"(%0, %1) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<6x2xf32>, tensor<2x7xf32>) -> tensor<6x7xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<2.500000e-01> : tensor<f32>}> : () -> tensor<f32>
  %4 = tfl.mul(%2, %3) <{fused_activation_function = "NONE"}> : (tensor<6x7xf32>, tensor<f32>) -> tensor<6x7xf32>
  func.return %4 : tensor<6x7xf32>
}

// CHECK-LABEL: @product_is_smallest(
// CHECK: tfl.batch_matmul
// CHECK: tfl.mul
func.func @product_is_smallest(%0: tensor<2x6xf32>, %1: tensor<6x3xf32>) -> tensor<2x3xf32> {
  %2 = "tfl.batch_matmul"(%0, %1) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<2x6xf32>, tensor<6x3xf32>) -> tensor<2x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<2.500000e-01> : tensor<f32>}> : () -> tensor<f32>
  %4 = tfl.mul(%2, %3) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  func.return %4 : tensor<2x3xf32>
}

// CHECK-LABEL: @two_scales(
// CHECK: tfl.mul
// CHECK-NOT: tfl.mul
// CHECK: return
func.func @two_scales(%0: tensor<3x2xf32>, %1: tensor<5x2xf32>) -> tensor<3x5xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %3 = tfl.mul(%0, %2) <{fused_activation_function = "NONE"}> : (tensor<3x2xf32>, tensor<f32>) -> tensor<3x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<3.0> : tensor<f32>}> : () -> tensor<f32>
  %5 = tfl.mul(%1, %4) <{fused_activation_function = "NONE"}> : (tensor<5x2xf32>, tensor<f32>) -> tensor<5x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[1, 0]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %7 = "tfl.transpose"(%5, %6) : (tensor<5x2xf32>, tensor<2xi32>) -> tensor<2x5xf32>
  %8 = "tfl.batch_matmul"(%3, %7) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<3x2xf32>, tensor<2x5xf32>) -> tensor<3x5xf32>
  func.return %8 : tensor<3x5xf32>
}

// CHECK-LABEL: @scaled_operand_is_returned(
// CHECK: tfl.mul
// CHECK: tfl.mul
func.func @scaled_operand_is_returned(%0: tensor<3x2xf32>, %1: tensor<2x5xf32>) -> (tensor<3x5xf32>, tensor<3x2xf32>) {
  %2 = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %3 = tfl.mul(%0, %2) <{fused_activation_function = "NONE"}> : (tensor<3x2xf32>, tensor<f32>) -> tensor<3x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<3.0> : tensor<f32>}> : () -> tensor<f32>
  %5 = tfl.mul(%1, %4) <{fused_activation_function = "NONE"}> : (tensor<2x5xf32>, tensor<f32>) -> tensor<2x5xf32>
  %6 = "tfl.batch_matmul"(%3, %5) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<3x2xf32>, tensor<2x5xf32>) -> tensor<3x5xf32>
  func.return %6, %3 : tensor<3x5xf32>, tensor<3x2xf32>
}

// CHECK-LABEL: @shared_scale(
// CHECK-NOT: tfl.mul
// CHECK: return
func.func @shared_scale(%0: tensor<2x3xf32>) -> (tensor<2x2xf32>, tensor<2x4xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<[2.0, -2.0, 3.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %2 = tfl.mul(%0, %1) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[3.0, 2.0, 3.0], [-3.0, 2.0, -2.0]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[-2.0, -4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.fully_connected"(%2, %3, %4) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[[-3.0, -3.0, 1.0], [-1.0, 2.0, -4.0], [2.0, -4.0, 2.0], [1.0, 4.0, -4.0]]> : tensor<4x3xf32>}> : () -> tensor<4x3xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[4.0, -1.0, 3.0, -2.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %8 = "tfl.fully_connected"(%2, %6, %7) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<2x3xf32>, tensor<4x3xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  func.return %5, %8 : tensor<2x2xf32>, tensor<2x4xf32>
}

// CHECK-LABEL: @shared_with_a_sum(
// CHECK: tfl.mul
func.func @shared_with_a_sum(%0: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[-3.0, 3.0, 4.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %2 = tfl.mul(%0, %1) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[4.0, 1.0, 4.0], [-4.0, -1.0, -2.0], [3.0, -1.0, -3.0]]> : tensor<3x3xf32>}> : () -> tensor<3x3xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[1.0, -2.0, 4.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %5 = "tfl.fully_connected"(%2, %3, %4) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<2x3xf32>, tensor<3x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %6 = tfl.add %5, %2 {fused_activation_function = "NONE"} : tensor<2x3xf32>
  func.return %6 : tensor<2x3xf32>
}

// CHECK-LABEL: @shared_weights(
// CHECK: tfl.mul
func.func @shared_weights(%0: tensor<2x3xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<[-3.0, 4.0, 1.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %2 = tfl.mul(%0, %1) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[-2.0, -2.0, -2.0], [3.0, 1.0, 4.0]]> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %4 = "tfl.no_value"() <{value}> : () -> none
  %5 = "tfl.fully_connected"(%2, %3, %4) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<2x3xf32>, tensor<2x3xf32>, none) -> tensor<2x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<-4.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %7 = "tfl.fully_connected"(%2, %3, %6) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  func.return %5, %7 : tensor<2x2xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: @residual_shift(
// CHECK: tfl.add
// CHECK-NOT: tfl.add
// CHECK: return
func.func @residual_shift(%0: tensor<2x2xf32>, %1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[1.0, 3.0, 4.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %3 = tfl.add(%1, %2) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[[4.0, 1.0], [-1.0, -4.0], [1.0, 4.0]]> : tensor<3x2xf32>}> : () -> tensor<3x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[2.0, -4.0, -2.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %6 = "tfl.fully_connected"(%0, %4, %5) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<2x2xf32>, tensor<3x2xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %7 = tfl.add %3, %6 {fused_activation_function = "NONE"} : tensor<2x3xf32>
  func.return %7 : tensor<2x3xf32>
}

// CHECK-LABEL: @shift_wider_than_the_layer(
// CHECK: tfl.add
// CHECK: tfl.add
func.func @shift_wider_than_the_layer(%0: tensor<2x2xf32>, %1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[2.0, -1.0, 4.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %3 = tfl.add(%1, %2) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[[-4.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<-3.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %6 = "tfl.fully_connected"(%0, %4, %5) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<2x2xf32>, tensor<1x2xf32>, tensor<1xf32>) -> tensor<2x1xf32>
  %7 = tfl.add(%3, %6) <{fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  func.return %7 : tensor<2x3xf32>
}
