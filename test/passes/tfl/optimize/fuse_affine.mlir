// RUN: edgeir-opt %s -p 'tfl-fuse-affine' --verify-numerics | filecheck %s

// CHECK-LABEL: func.func @batch_norm_after_conv(
// CHECK-NOT:     tfl.{{(mul|add)\b}}
// CHECK:         tfl.conv_2d{{.*}}"RELU6"
// CHECK-NEXT:    return
func.func @batch_norm_after_conv(%0: tensor<1x3x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[[[2.0, -0.75], [1.25, -1.25]], [[-0.5, 0.75], [0.25, -1.25]]], [[[0.75, 0.25], [1.75, 0.5]], [[1.75, 2.0], [-1.75, -1.75]]]]> : tensor<2x2x2x2xf32>}> : () -> tensor<2x2x2x2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %3 = "tfl.conv_2d"(%0, %1, %2) <{padding = "VALID"}> : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = tfl.mul(%4, %3) : (tensor<2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[0.5, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %7 = tfl.add(%5, %6) <{fused_activation_function = "RELU6"}> : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  func.return %7 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func.func @batch_norm_after_depthwise(
// CHECK-NOT:     tfl.{{(mul|add)\b}}
// CHECK:         tfl.depthwise_conv_2d
// CHECK-NEXT:    return
func.func @batch_norm_after_depthwise(%0: tensor<1x3x3x2xf32>) -> tensor<1x2x2x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[[[0.25, 1.0, -0.75, -1.25], [0.75, -0.5, 1.75, -1.75]], [[1.0, 1.0, -1.0, -1.75], [-0.75, -0.5, 2.0, 1.5]]]]> : tensor<1x2x2x4xf32>}> : () -> tensor<1x2x2x4xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[-1.25, 0.0, 0.5, 1.75]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %3 = "tfl.depthwise_conv_2d"(%0, %1, %2) <{depth_multiplier = 2 : i32, padding = "VALID"}> : (tensor<1x3x3x2xf32>, tensor<1x2x2x4xf32>, tensor<4xf32>) -> tensor<1x2x2x4xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0, 0.5, 4.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %5 = tfl.mul(%4, %3) : (tensor<4xf32>, tensor<1x2x2x4xf32>) -> tensor<1x2x2x4xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[0.5, 4.0, 2.0, -3.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %7 = tfl.add(%5, %6) : (tensor<1x2x2x4xf32>, tensor<4xf32>) -> tensor<1x2x2x4xf32>
  func.return %7 : tensor<1x2x2x4xf32>
}

// CHECK-LABEL: func.func @batch_norm_after_transposed_conv(
// CHECK-NOT:     tfl.{{(mul|add)\b}}
// CHECK:         tfl.transpose_conv
// CHECK-NEXT:    return
func.func @batch_norm_after_transposed_conv(%0: tensor<1x3x3x2xf32>) -> tensor<1x4x4x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[1, 4, 4, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<[[[[-1.5, 1.25], [1.75, 1.75]], [[-1.0, -1.5], [0.5, -1.75]]], [[[-1.5, -1.75], [-1.25, 1.5]], [[0.75, 0.5], [2.0, 0.0]]]]> : tensor<2x2x2x2xf32>}> : () -> tensor<2x2x2x2xf32>
  %3 = "tfl.no_value"() <{value}> : () -> none
  %4 = "tfl.transpose_conv"(%1, %2, %0, %3) <{padding = "VALID"}> : (tensor<4xi32>, tensor<2x2x2x2xf32>, tensor<1x3x3x2xf32>, none) -> tensor<1x4x4x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %6 = tfl.mul(%5, %4) : (tensor<2xf32>, tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[0.5, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %8 = tfl.add(%6, %7) : (tensor<1x4x4x2xf32>, tensor<2xf32>) -> tensor<1x4x4x2xf32>
  func.return %8 : tensor<1x4x4x2xf32>
}

// CHECK-LABEL: func.func @batch_norm_after_square_weights(
// CHECK-NOT:     tfl.{{(mul|add)\b}}
// CHECK:         tfl.fully_connected
// CHECK-NEXT:    return
func.func @batch_norm_after_square_weights(%0: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[-2.0, -1.5], [-1.0, 0.75]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[-0.5, -0.75]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) : (tensor<?x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = tfl.mul(%4, %3) : (tensor<2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[0.5, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %7 = tfl.add(%5, %6) : (tensor<?x2xf32>, tensor<2xf32>) -> tensor<?x2xf32>
  func.return %7 : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @sub_div_and_neg(
// CHECK-NOT:     tfl.{{(sub|div|neg)\b}}
// CHECK:         tfl.fully_connected
// CHECK-NEXT:    return
func.func @sub_div_and_neg(%0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<3.0> : tensor<f32>}> : () -> tensor<f32>
  %2 = "tfl.pseudo_const"() <{value = dense<[[-1.75, 1.0], [-2.0, -0.25]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %3 = "tfl.no_value"() <{value}> : () -> none
  %4 = "tfl.fully_connected"(%0, %2, %3) : (tensor<3x2xf32>, tensor<2x2xf32>, none) -> tensor<3x2xf32>
  %5 = tfl.sub(%1, %4) : (tensor<f32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %7 = tfl.div(%5, %6) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %8 = "tfl.neg"(%7) : (tensor<3x2xf32>) -> tensor<3x2xf32>
  func.return %8 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @across_a_reshape(
// CHECK-NOT:     tfl.{{(mul|add)\b}}
// CHECK:         tfl.fully_connected
// CHECK:         tfl.reshape
// CHECK-NEXT:    return
func.func @across_a_reshape(%0: tensor<4x2xf32>) -> tensor<2x2x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[1.0, 0.0], [0.75, 1.25]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[-1.25, -1.75]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) : (tensor<4x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<4x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<2> : tensor<3xi32>}> : () -> tensor<3xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<4x2xf32>, tensor<3xi32>) -> tensor<2x2x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %7 = tfl.mul(%6, %5) : (tensor<2xf32>, tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  %8 = "tfl.pseudo_const"() <{value = dense<[0.5, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %9 = tfl.add(%7, %8) : (tensor<2x2x2xf32>, tensor<2xf32>) -> tensor<2x2x2xf32>
  func.return %9 : tensor<2x2x2xf32>
}

// CHECK-LABEL: func.func @bias_of_a_hybrid_layer(
// CHECK-NOT:     tfl.{{(add)\b}}
// CHECK:         tfl.fully_connected
// CHECK-NEXT:    return
func.func @bias_of_a_hybrid_layer(%0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %1 = "tfl.pseudo_qconst"() <{qtype = tensor<2x2x!quant.uniform<i8:f32, 0.25>>, value = dense<[[-2, 0], [-1, -2]]> : tensor<2x2xi8>}> : () -> tensor<2x2x!quant.uniform<i8:f32, 0.25>>
  %2 = "tfl.pseudo_const"() <{value = dense<[1.0, 1.25]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) : (tensor<3x2xf32>, tensor<2x2x!quant.uniform<i8:f32, 0.25>>, tensor<2xf32>) -> tensor<3x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = tfl.add(%3, %4) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  func.return %5 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_scale_of_a_hybrid_layer(
// CHECK:         tfl.fully_connected
// CHECK:         tfl.mul
func.func @negative_scale_of_a_hybrid_layer(%0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %1 = "tfl.pseudo_qconst"() <{qtype = tensor<2x2x!quant.uniform<i8:f32, 0.25>>, value = dense<[[2, 0], [0, 2]]> : tensor<2x2xi8>}> : () -> tensor<2x2x!quant.uniform<i8:f32, 0.25>>
  %2 = "tfl.pseudo_const"() <{value = dense<[0.0, -1.25]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) : (tensor<3x2xf32>, tensor<2x2x!quant.uniform<i8:f32, 0.25>>, tensor<2xf32>) -> tensor<3x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = tfl.mul(%3, %4) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  func.return %5 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_reshape_mixes_channels(
// CHECK:         tfl.fully_connected
// CHECK:         tfl.reshape
// CHECK:         tfl.mul
func.func @negative_reshape_mixes_channels(%0: tensor<2x2xf32>) -> tensor<3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[-1.0, 2.0], [-2.0, 1.25], [0.75, 0.0]]> : tensor<3x2xf32>}> : () -> tensor<3x2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[1.5, 1.25, -0.25]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) : (tensor<2x2xf32>, tensor<3x2xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[3, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %7 = tfl.mul(%5, %6) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  func.return %7 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_layer_is_the_divisor(
// CHECK:         tfl.fully_connected
// CHECK:         tfl.div
func.func @negative_layer_is_the_divisor(%0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[[0.5, 1.0], [0.75, 0.0]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<1.75> : tensor<2xf32>}> : () -> tensor<2xf32>
  %4 = "tfl.fully_connected"(%0, %2, %3) : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %5 = tfl.div(%1, %4) : (tensor<2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  func.return %5 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_activation_between(
// CHECK:         tfl.fully_connected
// CHECK:         tfl.mul
// CHECK:         tfl.add
func.func @negative_activation_between(%0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[-1.75, 0.25], [1.5, -1.75]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[-0.5, 0.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) <{fused_activation_function = "RELU"}> : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = tfl.mul(%4, %3) : (tensor<2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[0.5, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %7 = tfl.add(%5, %6) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  func.return %7 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_constant_varies_by_row(
// CHECK:         tfl.fully_connected
// CHECK:         tfl.mul
func.func @negative_constant_varies_by_row(%0: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[-0.75, 0.75], [2.0, -0.5]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[1.25, -1.75]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[[2.0], [3.0]]> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
  %5 = tfl.mul(%3, %4) : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x2xf32>
  func.return %5 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_constant_widens_the_result(
// CHECK:         tfl.fully_connected
// CHECK:         tfl.mul
func.func @negative_constant_widens_the_result(%0: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0.0, -2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<-0.25> : tensor<1xf32>}> : () -> tensor<1xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) : (tensor<2x2xf32>, tensor<1x2xf32>, tensor<1xf32>) -> tensor<2x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = tfl.mul(%3, %4) : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  func.return %5 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_layer_is_returned(
// CHECK:         tfl.fully_connected
// CHECK:         tfl.mul
func.func @negative_layer_is_returned(%0: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<[[-2.0, 1.5], [2.0, -1.75]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[1.25, 1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = tfl.mul(%3, %4) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  func.return %3, %5 : tensor<2x2xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_shared_weights(
// CHECK:         tfl.fully_connected
// CHECK:         tfl.neg
// CHECK:         tfl.fully_connected
func.func @negative_shared_weights(%0: tensor<1x8xf32>, %1: tensor<1x8xf32>) -> (tensor<1x8xf32>, tensor<1x8xf32>) {
  %2 = "tfl.pseudo_const"() <{value = dense<0.5> : tensor<8x8xf32>}> : () -> tensor<8x8xf32>
  %3 = "tfl.no_value"() <{value}> : () -> none
  %4 = "tfl.fully_connected"(%0, %2, %3) : (tensor<1x8xf32>, tensor<8x8xf32>, none) -> tensor<1x8xf32>
  %5 = "tfl.neg"(%4) : (tensor<1x8xf32>) -> tensor<1x8xf32>
  %6 = "tfl.no_value"() <{value}> : () -> none
  %7 = "tfl.fully_connected"(%1, %2, %6) : (tensor<1x8xf32>, tensor<8x8xf32>, none) -> tensor<1x8xf32>
  func.return %5, %7 : tensor<1x8xf32>, tensor<1x8xf32>
}

// CHECK-LABEL: func.func @negative_weights_stored_once_for_two_functions(
// CHECK:         tfl.fully_connected
// CHECK:         tfl.neg
func.func @negative_weights_stored_once_for_two_functions(%0: tensor<1x8xf32>) -> tensor<1x8xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.5> : tensor<8x8xf32>}> : () -> tensor<8x8xf32>
  %2 = "tfl.no_value"() <{value}> : () -> none
  %3 = "tfl.fully_connected"(%0, %1, %2) : (tensor<1x8xf32>, tensor<8x8xf32>, none) -> tensor<1x8xf32>
  %4 = "tfl.neg"(%3) : (tensor<1x8xf32>) -> tensor<1x8xf32>
  func.return %4 : tensor<1x8xf32>
}

// CHECK-LABEL: func.func @negative_new_bias_is_large(
// CHECK:         tfl.fully_connected
// CHECK:         tfl.add
func.func @negative_new_bias_is_large(%0: tensor<1x2xf32>) -> tensor<1x64xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<64x2xf32>}> : () -> tensor<64x2xf32>
  %2 = "tfl.no_value"() <{value}> : () -> none
  %3 = "tfl.fully_connected"(%0, %1, %2) : (tensor<1x2xf32>, tensor<64x2xf32>, none) -> tensor<1x64xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %5 = tfl.add(%3, %4) : (tensor<1x64xf32>, tensor<f32>) -> tensor<1x64xf32>
  func.return %5 : tensor<1x64xf32>
}

// CHECK-LABEL: func.func @shift_after_a_sum(
// CHECK-NOT:     tfl.{{(sub)\b}}
// CHECK:         tfl.fully_connected
// CHECK:         tfl.add{{.*}}"RELU"
// CHECK-NEXT:    return
func.func @shift_after_a_sum(%0: tensor<3x2xf32>, %1: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[[-0.75, 1.25], [2.0, 1.25]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[0.75, -0.75]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %4 = "tfl.fully_connected"(%0, %2, %3) : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %5 = tfl.add %1, %4 : tensor<3x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %7 = tfl.sub(%5, %6) <{fused_activation_function = "RELU"}> : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  func.return %7 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_sum_has_an_activation(
// CHECK:         tfl.fully_connected
// CHECK:         tfl.add
// CHECK:         tfl.add
func.func @negative_sum_has_an_activation(%0: tensor<3x2xf32>, %1: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[[0.5, 1.25], [1.0, -1.25]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[-0.25, -0.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %4 = "tfl.fully_connected"(%0, %2, %3) : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %5 = tfl.add %1, %4 {fused_activation_function = "RELU"} : tensor<3x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %7 = tfl.add(%5, %6) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  func.return %7 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_sum_is_subtracted(
// CHECK:         tfl.fully_connected
// CHECK:         tfl.add
// CHECK:         tfl.sub
func.func @negative_sum_is_subtracted(%0: tensor<3x2xf32>, %1: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[0.75, -0.25], [-0.25, 0.25]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[0.25, -1.75]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.fully_connected"(%0, %3, %4) : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %6 = tfl.add %1, %5 : tensor<3x2xf32>
  %7 = tfl.sub(%2, %6) : (tensor<2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  func.return %7 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_sum_widens_the_layer(
// CHECK:         tfl.fully_connected
// CHECK:         tfl.add
// CHECK:         tfl.add
func.func @negative_sum_widens_the_layer(%0: tensor<3x2xf32>, %1: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[[1.75, -0.5]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<-1.5> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = "tfl.fully_connected"(%0, %2, %3) : (tensor<3x2xf32>, tensor<1x2xf32>, tensor<1xf32>) -> tensor<3x1xf32>
  %5 = tfl.add(%1, %4) : (tensor<3x2xf32>, tensor<3x1xf32>) -> tensor<3x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %7 = tfl.add(%5, %6) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  func.return %7 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @ahead_of_grouped_conv(
// CHECK-NOT:     tfl.{{(mul|add)\b}}
// CHECK:         tfl.conv_2d{{.*}}"RELU"
// CHECK-NEXT:    return
func.func @ahead_of_grouped_conv(%0: tensor<1x3x3x4xf32>) -> tensor<1x3x2x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0, 0.5, 4.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %2 = tfl.mul(%1, %0) : (tensor<4xf32>, tensor<1x3x3x4xf32>) -> tensor<1x3x3x4xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[0.5, 4.0, 2.0, -3.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %4 = tfl.add(%2, %3) : (tensor<1x3x3x4xf32>, tensor<4xf32>) -> tensor<1x3x3x4xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[[[[-2.0, -0.25], [1.0, -0.75]]], [[[1.5, -1.25], [-1.5, -0.5]]], [[[0.75, -0.75], [1.25, -2.0]]], [[[2.0, -2.0], [1.5, -2.0]]]]> : tensor<4x1x2x2xf32>}> : () -> tensor<4x1x2x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[-0.25, -0.75, 2.0, 0.75]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %7 = "tfl.conv_2d"(%4, %5, %6) <{fused_activation_function = "RELU", padding = "VALID"}> : (tensor<1x3x3x4xf32>, tensor<4x1x2x2xf32>, tensor<4xf32>) -> tensor<1x3x2x4xf32>
  func.return %7 : tensor<1x3x2x4xf32>
}

// CHECK-LABEL: func.func @ahead_of_depthwise(
// CHECK-NOT:     tfl.{{(mul|add)\b}}
// CHECK:         tfl.depthwise_conv_2d
// CHECK-NEXT:    return
func.func @ahead_of_depthwise(%0: tensor<1x3x3x2xf32>) -> tensor<1x2x2x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = tfl.mul(%1, %0) : (tensor<2xf32>, tensor<1x3x3x2xf32>) -> tensor<1x3x3x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[0.5, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %4 = tfl.add(%2, %3) : (tensor<1x3x3x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[[[[2.0, -0.25, 0.0, 0.0], [1.0, 0.0, 1.75, -1.25]], [[0.0, -1.0, 1.5, -1.5], [0.75, 1.75, -1.0, -1.0]]]]> : tensor<1x2x2x4xf32>}> : () -> tensor<1x2x2x4xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[1.25, 0.5, 0.25, 1.75]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %7 = "tfl.depthwise_conv_2d"(%4, %5, %6) <{depth_multiplier = 2 : i32, padding = "VALID"}> : (tensor<1x3x3x2xf32>, tensor<1x2x2x4xf32>, tensor<4xf32>) -> tensor<1x2x2x4xf32>
  func.return %7 : tensor<1x2x2x4xf32>
}

// CHECK-LABEL: func.func @ahead_of_flattening_layer(
// CHECK-NOT:     tfl.{{(div|sub)\b}}
// CHECK:         tfl.fully_connected
// CHECK-NEXT:    return
func.func @ahead_of_flattening_layer(%0: tensor<3x2x2xf32>) -> tensor<3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[0.5, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %3 = tfl.div(%0, %2) : (tensor<3x2x2xf32>, tensor<2xf32>) -> tensor<3x2x2xf32>
  %4 = tfl.sub(%1, %3) : (tensor<2xf32>, tensor<3x2x2xf32>) -> tensor<3x2x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[[-1.75, -1.0, -0.5, 1.75], [-1.75, -0.25, 0.0, -2.0]]> : tensor<2x4xf32>}> : () -> tensor<2x4xf32>
  %6 = "tfl.no_value"() <{value}> : () -> none
  %7 = "tfl.fully_connected"(%4, %5, %6) : (tensor<3x2x2xf32>, tensor<2x4xf32>, none) -> tensor<3x2xf32>
  func.return %7 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @scale_ahead_of_transposed_conv(
// CHECK-NOT:     tfl.{{(mul)\b}}
// CHECK:         tfl.transpose_conv
// CHECK-NEXT:    return
func.func @scale_ahead_of_transposed_conv(%0: tensor<1x3x3x2xf32>) -> tensor<1x4x4x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = tfl.mul(%0, %1) : (tensor<1x3x3x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 4, 4, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %4 = "tfl.pseudo_const"() <{value = dense<[[[[-0.25, 0.75], [-0.25, -0.75]], [[0.25, 2.0], [-1.5, -1.0]]], [[[1.75, -0.75], [0.75, -0.75]], [[1.5, 0.25], [1.75, 0.5]]]]> : tensor<2x2x2x2xf32>}> : () -> tensor<2x2x2x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[0.25, 0.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %6 = "tfl.transpose_conv"(%3, %4, %2, %5) <{padding = "VALID"}> : (tensor<4xi32>, tensor<2x2x2x2xf32>, tensor<1x3x3x2xf32>, tensor<2xf32>) -> tensor<1x4x4x2xf32>
  func.return %6 : tensor<1x4x4x2xf32>
}

// CHECK-LABEL: func.func @negative_shift_ahead_of_transposed_conv(
// CHECK:         tfl.add
// CHECK:         tfl.transpose_conv
func.func @negative_shift_ahead_of_transposed_conv(%0: tensor<1x3x3x2xf32>) -> tensor<1x4x4x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = tfl.add(%0, %1) : (tensor<1x3x3x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 4, 4, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %4 = "tfl.pseudo_const"() <{value = dense<[[[[-2.0, -1.5], [1.0, 0.5]], [[0.25, -1.75], [1.5, 1.25]]], [[[0.25, -1.0], [1.25, 0.0]], [[2.0, -1.0], [-0.75, 1.25]]]]> : tensor<2x2x2x2xf32>}> : () -> tensor<2x2x2x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[-1.5, -0.75]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %6 = "tfl.transpose_conv"(%3, %4, %2, %5) <{padding = "VALID"}> : (tensor<4xi32>, tensor<2x2x2x2xf32>, tensor<1x3x3x2xf32>, tensor<2xf32>) -> tensor<1x4x4x2xf32>
  func.return %6 : tensor<1x4x4x2xf32>
}

// CHECK-LABEL: func.func @negative_shift_ahead_of_padding(
// CHECK:         tfl.add
// CHECK:         tfl.conv_2d
func.func @negative_shift_ahead_of_padding(%0: tensor<1x3x3x2xf32>) -> tensor<1x3x3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = tfl.add(%0, %1) : (tensor<1x3x3x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[[[-0.5, 1.0], [1.0, 1.25]], [[-0.25, 0.5], [0.5, 1.25]]], [[[-1.5, -0.75], [1.0, -1.25]], [[-1.0, 2.0], [-1.25, 2.0]]]]> : tensor<2x2x2x2xf32>}> : () -> tensor<2x2x2x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[1.5, -1.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.conv_2d"(%2, %3, %4) <{padding = "SAME"}> : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  func.return %5 : tensor<1x3x3x2xf32>
}

// CHECK-LABEL: func.func @negative_large_shift_ahead(
// CHECK:         tfl.add
// CHECK:         tfl.fully_connected
func.func @negative_large_shift_ahead(%0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<10000.0> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.add(%0, %1) : (tensor<3x2xf32>, tensor<f32>) -> tensor<3x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[0.25, -0.75], [0.0, 0.5]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<1.75> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.fully_connected"(%2, %3, %4) : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  func.return %5 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_scale_widens_the_input(
// CHECK:         tfl.mul
// CHECK:         tfl.fully_connected
func.func @negative_scale_widens_the_input(%0: tensor<2x1xf32>) -> tensor<2x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = tfl.mul(%0, %1) : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[-1.75, -1.25], [0.75, -1.25]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[-0.75, 0.25]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.fully_connected"(%2, %3, %4) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  func.return %5 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @negative_activation_ahead(
// CHECK:         tfl.mul
// CHECK:         tfl.fully_connected
func.func @negative_activation_ahead(%0: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2.0, -3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = tfl.mul(%0, %1) <{fused_activation_function = "RELU"}> : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[-1.5, 2.0], [0.75, -1.25]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[-0.5, 0.75]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.fully_connected"(%2, %3, %4) : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  func.return %5 : tensor<2x2xf32>
}

// CHECK-LABEL: func.func @parallel_dense_layers(
// CHECK-NOT:     tfl.{{(sub)\b}}
// CHECK:         tfl.fully_connected{{.*}}"RELU"
// CHECK-NEXT:    return
func.func @parallel_dense_layers(%0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[-0.75, 0.5], [2.0, -0.5]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %2 = "tfl.no_value"() <{value}> : () -> none
  %3 = "tfl.fully_connected"(%0, %1, %2) : (tensor<3x2xf32>, tensor<2x2xf32>, none) -> tensor<3x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[[-1.25, -1.0], [0.0, 0.25]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[-2.0, 0.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %6 = "tfl.fully_connected"(%0, %4, %5) : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %7 = tfl.sub %3, %6 {fused_activation_function = "RELU"} : tensor<3x2xf32>
  func.return %7 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @parallel_convolutions(
// CHECK-NOT:     tfl.{{(add)\b}}
// CHECK:         tfl.conv_2d
// CHECK-NEXT:    return
func.func @parallel_convolutions(%0: tensor<1x3x3x2xf32>) -> tensor<1x2x2x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[[[-1.5, 0.5], [1.75, -1.25]], [[1.25, -2.0], [0.25, 0.75]]], [[[-1.25, 1.25], [0.25, -0.25]], [[-2.0, -1.5], [1.0, -0.5]]]]> : tensor<2x2x2x2xf32>}> : () -> tensor<2x2x2x2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %3 = "tfl.conv_2d"(%0, %1, %2) <{padding = "VALID"}> : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[[[[0.5, 1.0], [0.5, -0.75]], [[-1.75, 0.5], [-1.0, -1.5]]], [[[0.25, 0.5], [-0.5, 0.5]], [[2.0, 1.0], [1.75, -1.75]]]]> : tensor<2x2x2x2xf32>}> : () -> tensor<2x2x2x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[-1.5, -0.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %6 = "tfl.conv_2d"(%0, %4, %5) <{padding = "VALID"}> : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %7 = tfl.add %3, %6 : tensor<1x2x2x2xf32>
  func.return %7 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func.func @negative_parallel_inputs_differ(
// CHECK:         tfl.fully_connected
// CHECK:         tfl.fully_connected
// CHECK:         tfl.add
func.func @negative_parallel_inputs_differ(%0: tensor<3x2xf32>, %1: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[[0.5, 0.75], [0.75, 1.75]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<-1.5> : tensor<2xf32>}> : () -> tensor<2xf32>
  %4 = "tfl.fully_connected"(%0, %2, %3) : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[[-0.75, -1.5], [1.0, -0.25]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[1.75, -1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %7 = "tfl.fully_connected"(%1, %5, %6) : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %8 = tfl.add %4, %7 : tensor<3x2xf32>
  func.return %8 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_parallel_options_differ(
// CHECK:         tfl.conv_2d
// CHECK:         tfl.conv_2d
// CHECK:         tfl.add
func.func @negative_parallel_options_differ(%0: tensor<1x3x3x2xf32>) -> tensor<1x3x3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[[[-0.75, -0.75], [-1.0, 1.5]], [[1.25, -0.75], [0.25, 1.5]]], [[[0.0, 1.75], [-1.0, -1.25]], [[-1.75, 0.5], [-2.0, -1.25]]]]> : tensor<2x2x2x2xf32>}> : () -> tensor<2x2x2x2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[0.25, -0.25]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %3 = "tfl.conv_2d"(%0, %1, %2) <{padding = "SAME"}> : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[[[[-1.25, 0.0], [2.0, 2.0]], [[-1.75, 1.0], [-0.25, -0.25]]], [[[-0.5, 1.5], [-1.25, 0.25]], [[1.0, -0.25], [0.5, -1.5]]]]> : tensor<2x2x2x2xf32>}> : () -> tensor<2x2x2x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[1.0, -0.75]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %6 = "tfl.conv_2d"(%0, %4, %5) <{dilation_h_factor = 2 : i32, padding = "SAME"}> : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  %7 = tfl.add %3, %6 : tensor<1x3x3x2xf32>
  func.return %7 : tensor<1x3x3x2xf32>
}

// CHECK-LABEL: func.func @negative_parallel_widths_differ(
// CHECK:         tfl.fully_connected
// CHECK:         tfl.fully_connected
// CHECK:         tfl.add
func.func @negative_parallel_widths_differ(%0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[-1.75, -0.75], [-0.75, 0.5]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[0.0, 1.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) : (tensor<3x2xf32>, tensor<2x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[[-0.25, 1.75]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<-2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %6 = "tfl.fully_connected"(%0, %4, %5) : (tensor<3x2xf32>, tensor<1x2xf32>, tensor<1xf32>) -> tensor<3x1xf32>
  %7 = tfl.add(%3, %6) : (tensor<3x2xf32>, tensor<3x1xf32>) -> tensor<3x2xf32>
  func.return %7 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @bias_for_each_head(
// CHECK-NOT:     tfl.add{{\b}}
// CHECK:         tfl.fully_connected{{\b}}
// CHECK:         tfl.reshape{{\b}}
// CHECK-NOT:     tfl.add{{\b}}
// CHECK:         return
func.func @bias_for_each_head(%0: tensor<?x2xf32>) -> tensor<?x2x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[1.000000e+00, -1.500000e+00], [-7.500000e-01, 2.000000e+00], [-2.500000e-01, 0.000000e+00], [-1.000000e+00, -1.750000e+00], [-2.500000e-01, 5.000000e-01], [-2.500000e-01, 1.250000e+00]]> : tensor<6x2xf32>}> : () -> tensor<6x2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[-5.000000e-01, 5.000000e-01, 1.250000e+00, 1.750000e+00, -2.500000e-01, -2.000000e+00]> : tensor<6xf32>}> : () -> tensor<6xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<?x2xf32>, tensor<6x2xf32>, tensor<6xf32>) -> tensor<?x6xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[-1, 2, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<?x6xf32>, tensor<3xi32>) -> tensor<?x2x3xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[[[1.000000e+00, 0.000000e+00, 1.500000e+00], [-2.500000e-01, -5.000000e-01, -1.750000e+00]]]> : tensor<1x2x3xf32>}> : () -> tensor<1x2x3xf32>
  %7 = tfl.add(%5, %6) <{fused_activation_function = "NONE"}> : (tensor<?x2x3xf32>, tensor<1x2x3xf32>) -> tensor<?x2x3xf32>
  func.return %7 : tensor<?x2x3xf32>
}

// CHECK-LABEL: func.func @scale_for_each_head(
// CHECK-NOT:     tfl.mul{{\b}}
// CHECK:         tfl.fully_connected{{\b}}
// CHECK:         tfl.reshape{{\b}}
// CHECK-NOT:     tfl.mul{{\b}}
// CHECK:         return
func.func @scale_for_each_head(%0: tensor<4x2xf32>) -> tensor<4x2x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[-2.500000e-01, 5.000000e-01], [1.250000e+00, 1.500000e+00], [-1.250000e+00, 5.000000e-01], [1.250000e+00, -1.000000e+00], [-7.500000e-01, 1.500000e+00], [2.500000e-01, 0.000000e+00]]> : tensor<6x2xf32>}> : () -> tensor<6x2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[7.500000e-01, 0.000000e+00, 2.000000e+00, 1.000000e+00, -2.000000e+00, -1.500000e+00]> : tensor<6xf32>}> : () -> tensor<6xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<4x2xf32>, tensor<6x2xf32>, tensor<6xf32>) -> tensor<4x6xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[-1, 2, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<4x6xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[[2.000000e+00], [-3.000000e+00]]> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
  %7 = tfl.mul(%5, %6) <{fused_activation_function = "NONE"}> : (tensor<4x2x3xf32>, tensor<2x1xf32>) -> tensor<4x2x3xf32>
  func.return %7 : tensor<4x2x3xf32>
}

// CHECK-LABEL: func.func @negative_bias_for_each_row(
// CHECK:         tfl.fully_connected{{\b}}
// CHECK:         tfl.reshape{{\b}}
// CHECK:         tfl.add{{\b}}
// CHECK:         return
func.func @negative_bias_for_each_row(%0: tensor<2x2xf32>) -> tensor<2x2x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[2.500000e-01, 1.250000e+00], [-1.750000e+00, 7.500000e-01], [1.000000e+00, 1.250000e+00], [1.500000e+00, -1.250000e+00], [2.500000e-01, 1.250000e+00], [-5.000000e-01, -1.250000e+00]]> : tensor<6x2xf32>}> : () -> tensor<6x2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[0.000000e+00, -1.750000e+00, -1.250000e+00, 1.500000e+00, 7.500000e-01, 1.500000e+00]> : tensor<6xf32>}> : () -> tensor<6xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = false, weights_format = "DEFAULT"}> : (tensor<2x2xf32>, tensor<6x2xf32>, tensor<6xf32>) -> tensor<2x6xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[-1, 2, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<2x6xf32>, tensor<3xi32>) -> tensor<2x2x3xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[[[1.500000e+00, 1.500000e+00, -7.500000e-01], [0.000000e+00, 5.000000e-01, -1.000000e+00]], [[1.750000e+00, -2.000000e+00, 1.500000e+00], [5.000000e-01, -1.000000e+00, 1.000000e+00]]]> : tensor<2x2x3xf32>}> : () -> tensor<2x2x3xf32>
  %7 = tfl.add %5, %6 {fused_activation_function = "NONE"} : tensor<2x2x3xf32>
  func.return %7 : tensor<2x2x3xf32>
}
