// RUN: edgeir-opt %s -p 'tfl-fuse-biases' --verify-numerics | filecheck %s

// CHECK-LABEL: func.func @add_takes_its_activation_along(
// CHECK-NEXT:    dense<[1.500000e+00, 2.000000e+00]>
// CHECK-NEXT:    "tfl.conv_2d"{{.*}}"RELU6"
// CHECK-NEXT:    return
func.func @add_takes_its_activation_along(%x: tensor<1x2x2x3xf32>, %w: tensor<2x1x1x3xf32>) -> tensor<1x2x2x2xf32> {
  %b = "tfl.pseudo_const"() <{value = dense<[0.5, -1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tfl.conv_2d"(%x, %w, %b) <{padding = "VALID", fused_activation_function = "NONE"}> : (tensor<1x2x2x3xf32>, tensor<2x1x1x3xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c = "tfl.pseudo_const"() <{value = dense<[1.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = "tfl.add"(%c, %0) <{fused_activation_function = "RELU6"}> : (tensor<2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func.func @sub_of_a_scalar(
// CHECK-NEXT:    dense<[-1.500000e+00, -3.000000e+00]>
// CHECK-NEXT:    "tfl.depthwise_conv_2d"
// CHECK-NEXT:    return
func.func @sub_of_a_scalar(%x: tensor<1x2x2x2xf32>, %w: tensor<1x1x1x2xf32>) -> tensor<1x2x2x2xf32> {
  %b = "tfl.pseudo_const"() <{value = dense<[0.5, -1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tfl.depthwise_conv_2d"(%x, %w, %b) <{padding = "VALID", depth_multiplier = 1 : i32}> : (tensor<1x2x2x2xf32>, tensor<1x1x1x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %1 = "tfl.sub"(%0, %c) <{fused_activation_function = "NONE"}> : (tensor<1x2x2x2xf32>, tensor<f32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func.func @no_bias_yet(
// CHECK-NEXT:    dense<4.000000e+00> : tensor<2xf32>
// CHECK-NEXT:    "tfl.fully_connected"
// CHECK-NEXT:    return
func.func @no_bias_yet(%x: tensor<?x3xf32>, %w: tensor<2x3xf32>) -> tensor<?x2xf32> {
  %0 = "tfl.fully_connected"(%x, %w) : (tensor<?x3xf32>, tensor<2x3xf32>) -> tensor<?x2xf32>
  %c = "tfl.pseudo_const"() <{value = dense<4.0> : tensor<1x1xf32>}> : () -> tensor<1x1xf32>
  %1 = "tfl.add"(%0, %c) <{fused_activation_function = "NONE"}> : (tensor<?x2xf32>, tensor<1x1xf32>) -> tensor<?x2xf32>
  return %1 : tensor<?x2xf32>
}

// CHECK-LABEL: func.func @negative_layer_is_subtracted(
// CHECK:         tfl.sub
func.func @negative_layer_is_subtracted(%x: tensor<1x2x2x3xf32>, %w: tensor<2x1x1x3xf32>) -> tensor<1x2x2x2xf32> {
  %b = "tfl.pseudo_const"() <{value = dense<[0.5, -1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tfl.conv_2d"(%x, %w, %b) <{padding = "VALID", fused_activation_function = "NONE"}> : (tensor<1x2x2x3xf32>, tensor<2x1x1x3xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c = "tfl.pseudo_const"() <{value = dense<[1.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = "tfl.sub"(%c, %0) <{fused_activation_function = "NONE"}> : (tensor<2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func.func @negative_second_user(
// CHECK:         tfl.conv_2d
// CHECK:         tfl.add
func.func @negative_second_user(%x: tensor<1x2x2x3xf32>, %w: tensor<2x1x1x3xf32>) -> (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) {
  %b = "tfl.pseudo_const"() <{value = dense<[0.5, -1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tfl.conv_2d"(%x, %w, %b) <{padding = "VALID", fused_activation_function = "NONE"}> : (tensor<1x2x2x3xf32>, tensor<2x1x1x3xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c = "tfl.pseudo_const"() <{value = dense<[1.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = "tfl.add"(%0, %c) <{fused_activation_function = "NONE"}> : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %1, %0 : tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func.func @negative_activation_between(
// CHECK:         tfl.conv_2d
// CHECK:         tfl.add
func.func @negative_activation_between(%x: tensor<1x2x2x3xf32>, %w: tensor<2x1x1x3xf32>) -> tensor<1x2x2x2xf32> {
  %b = "tfl.pseudo_const"() <{value = dense<[0.5, -1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tfl.conv_2d"(%x, %w, %b) <{padding = "VALID", fused_activation_function = "RELU"}> : (tensor<1x2x2x3xf32>, tensor<2x1x1x3xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c = "tfl.pseudo_const"() <{value = dense<[1.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = "tfl.add"(%0, %c) <{fused_activation_function = "NONE"}> : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func.func @negative_constant_varies_by_column(
// CHECK:         tfl.conv_2d
// CHECK:         tfl.add
func.func @negative_constant_varies_by_column(%x: tensor<1x2x2x3xf32>, %w: tensor<2x1x1x3xf32>) -> tensor<1x2x2x2xf32> {
  %b = "tfl.pseudo_const"() <{value = dense<[0.5, -1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tfl.conv_2d"(%x, %w, %b) <{padding = "VALID", fused_activation_function = "NONE"}> : (tensor<1x2x2x3xf32>, tensor<2x1x1x3xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c = "tfl.pseudo_const"() <{value = dense<[[1.0], [3.0]]> : tensor<2x1xf32>}> : () -> tensor<2x1xf32>
  %1 = "tfl.add"(%0, %c) <{fused_activation_function = "NONE"}> : (tensor<1x2x2x2xf32>, tensor<2x1xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func.func @negative_constant_raises_the_rank(
// CHECK:         tfl.conv_2d
// CHECK:         tfl.add
func.func @negative_constant_raises_the_rank(%x: tensor<1x2x2x3xf32>, %w: tensor<2x1x1x3xf32>) -> tensor<1x1x2x2x2xf32> {
  %b = "tfl.pseudo_const"() <{value = dense<[0.5, -1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tfl.conv_2d"(%x, %w, %b) <{padding = "VALID", fused_activation_function = "NONE"}> : (tensor<1x2x2x3xf32>, tensor<2x1x1x3xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<1x1x1x1x1xf32>}> : () -> tensor<1x1x1x1x1xf32>
  %1 = "tfl.add"(%0, %c) <{fused_activation_function = "NONE"}> : (tensor<1x2x2x2xf32>, tensor<1x1x1x1x1xf32>) -> tensor<1x1x2x2x2xf32>
  return %1 : tensor<1x1x2x2x2xf32>
}

// CHECK-LABEL: func.func @bias_is_no_constant(
// CHECK:         tfl.conv_2d
// CHECK:         tfl.add
func.func @bias_is_no_constant(%x: tensor<1x2x2x3xf32>, %w: tensor<2x1x1x3xf32>, %v: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %b = "tfl.pseudo_const"() <{value = dense<[0.5, -1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %0 = "tfl.conv_2d"(%x, %w, %v) <{padding = "VALID", fused_activation_function = "NONE"}> : (tensor<1x2x2x3xf32>, tensor<2x1x1x3xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c = "tfl.pseudo_const"() <{value = dense<[1.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = "tfl.add"(%0, %c) <{fused_activation_function = "NONE"}> : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// LiteRT ignores TANH on a sum, and refuses it on a layer.
// CHECK-LABEL: func.func @negative_activation_is_no_clamp(
// CHECK:         tfl.add
func.func @negative_activation_is_no_clamp(%x: tensor<1x3xf32>, %w: tensor<2x3xf32>) -> tensor<1x2xf32> {
  %0 = "tfl.fully_connected"(%x, %w) : (tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<1x2xf32>
  %c = "tfl.pseudo_const"() <{value = dense<4.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %1 = "tfl.add"(%0, %c) <{fused_activation_function = "TANH"}> : (tensor<1x2xf32>, tensor<2xf32>) -> tensor<1x2xf32>
  return %1 : tensor<1x2xf32>
}
