// RUN: %roundtrip

func.func @conv_2d(%a: tensor<?x9x8x4xf32>, %b: tensor<6x3x3x2xf32>, %c: tensor<6xf32>) {
  // CHECK: "tfl.conv_2d"(%a, %b, %c) <{dilation_h_factor = 2 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "RELU", padding = "VALID", stride_h = 1 : i32, stride_w = 2 : i32}> : (tensor<?x9x8x4xf32>, tensor<6x3x3x2xf32>, tensor<6xf32>) -> tensor<?x5x3x6xf32>
  %0 = "tfl.conv_2d"(%a, %b, %c) <{dilation_h_factor = 2 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "RELU", padding = "VALID", stride_h = 1 : i32, stride_w = 2 : i32}> : (tensor<?x9x8x4xf32>, tensor<6x3x3x2xf32>, tensor<6xf32>) -> tensor<?x5x3x6xf32>
  return
}

func.func @conv_2d_2(%a: tensor<1x4x4x2xf32>, %b: tensor<3x1x1x2x!quant.uniform<i8:f32, 5.000000e-01>>, %c: none) {
  // CHECK: "tfl.conv_2d"(%a, %b, %c) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", quantized_bias_type = i32, stride_h = 3 : i32, stride_w = 1 : i32}> : (tensor<1x4x4x2xf32>, tensor<3x1x1x2x!quant.uniform<i8:f32, 5.000000e-01>>, none) -> tensor<1x2x4x3xf32>
  %0 = "tfl.conv_2d"(%a, %b, %c) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", quantized_bias_type = i32, stride_h = 3 : i32, stride_w = 1 : i32}> : (tensor<1x4x4x2xf32>, tensor<3x1x1x2x!quant.uniform<i8:f32, 5.000000e-01>>, none) -> tensor<1x2x4x3xf32>
  return
}

func.func @depthwise_conv_2d(%a: tensor<1x4x4x2xf32>, %b: tensor<1x3x3x6xf32>) {
  // CHECK: "tfl.depthwise_conv_2d"(%a, %b) <{depth_multiplier = 0 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x4x4x2xf32>, tensor<1x3x3x6xf32>) -> tensor<1x2x2x6xf32>
  %0 = "tfl.depthwise_conv_2d"(%a, %b) <{depth_multiplier = 0 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x4x4x2xf32>, tensor<1x3x3x6xf32>) -> tensor<1x2x2x6xf32>
  return
}

func.func @conv_3d(%a: tensor<1x4x5x6x2xf32>, %b: tensor<1x2x3x2x7xf32>, %c: tensor<7xf32>) {
  // CHECK: "tfl.conv_3d"(%a, %b, %c) <{dilation_d_factor = 1 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_d = 2 : i32, stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x4x5x6x2xf32>, tensor<1x2x3x2x7xf32>, tensor<7xf32>) -> tensor<1x2x4x4x7xf32>
  %0 = "tfl.conv_3d"(%a, %b, %c) <{dilation_d_factor = 1 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_d = 2 : i32, stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x4x5x6x2xf32>, tensor<1x2x3x2x7xf32>, tensor<7xf32>) -> tensor<1x2x4x4x7xf32>
  return
}

func.func @transpose_conv(%a: tensor<3x2x2x5xf32>, %b: tensor<1x4x4x5xf32>, %c: none) {
  %c0 = arith.constant dense<[1, 8, 4, 3]> : tensor<4xi32>
  // CHECK: "tfl.transpose_conv"(%{{.*}}, %a, %b, %c) <{fused_activation_function = "NONE", padding = "SAME", stride_h = 2 : i32, stride_w = 1 : i32}> : (tensor<4xi32>, tensor<3x2x2x5xf32>, tensor<1x4x4x5xf32>, none) -> tensor<1x8x4x3xf32>
  %0 = "tfl.transpose_conv"(%c0, %a, %b, %c) <{fused_activation_function = "NONE", padding = "SAME", stride_h = 2 : i32, stride_w = 1 : i32}> : (tensor<4xi32>, tensor<3x2x2x5xf32>, tensor<1x4x4x5xf32>, none) -> tensor<1x8x4x3xf32>
  return
}
