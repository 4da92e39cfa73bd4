// RUN: edgeir-opt %s -p 'tfl-reduce-latency' --verify-numerics | filecheck %s

// CHECK-LABEL: @pool_after_relu(
// CHECK: tfl.pad"
func.func @pool_after_relu(%0: tensor<1x8x8x4xf32>) -> tensor<1x4x4x4xf32> {
  %1 = "tfl.relu"(%0) : (tensor<1x8x8x4xf32>) -> tensor<1x8x8x4xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<0xFF800000> : tensor<f32>}> : () -> tensor<f32>
  %4 = "tfl.padv2"(%1, %2, %3) : (tensor<1x8x8x4xf32>, tensor<4x2xi32>, tensor<f32>) -> tensor<1x10x10x4xf32>
  %5 = "tfl.max_pool_2d"(%4) <{filter_height = 3 : i32, filter_width = 3 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x10x10x4xf32>) -> tensor<1x4x4x4xf32>
  func.return %5 : tensor<1x4x4x4xf32>
}

// CHECK-LABEL: @pool_of_any_sign(
// CHECK: tfl.padv2
func.func @pool_of_any_sign(%0: tensor<1x8x8x4xf32>) -> tensor<1x4x4x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<0xFF800000> : tensor<f32>}> : () -> tensor<f32>
  %3 = "tfl.padv2"(%0, %1, %2) : (tensor<1x8x8x4xf32>, tensor<4x2xi32>, tensor<f32>) -> tensor<1x10x10x4xf32>
  %4 = "tfl.max_pool_2d"(%3) <{filter_height = 3 : i32, filter_width = 3 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x10x10x4xf32>) -> tensor<1x4x4x4xf32>
  func.return %4 : tensor<1x4x4x4xf32>
}

// CHECK-LABEL: @window_of_padding(
// CHECK: tfl.padv2
func.func @window_of_padding(%0: tensor<1x8x8x4xf32>) -> tensor<1x5x4x4xf32> {
  %1 = "tfl.relu"(%0) : (tensor<1x8x8x4xf32>) -> tensor<1x8x8x4xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [3, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<-1.0> : tensor<f32>}> : () -> tensor<f32>
  %4 = "tfl.padv2"(%1, %2, %3) : (tensor<1x8x8x4xf32>, tensor<4x2xi32>, tensor<f32>) -> tensor<1x12x10x4xf32>
  %5 = "tfl.max_pool_2d"(%4) <{filter_height = 3 : i32, filter_width = 3 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x12x10x4xf32>) -> tensor<1x5x4x4xf32>
  func.return %5 : tensor<1x5x4x4xf32>
}

// CHECK-LABEL: @one_axis(
// CHECK-NOT: tfl.padv2
// CHECK: tfl.concatenation
func.func @one_axis(%0: tensor<4x16x8xf32>) -> tensor<4x16x9xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [0, 0], [0, 1]]> : tensor<3x2xi32>}> : () -> tensor<3x2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %3 = "tfl.padv2"(%0, %1, %2) : (tensor<4x16x8xf32>, tensor<3x2xi32>, tensor<f32>) -> tensor<4x16x9xf32>
  func.return %3 : tensor<4x16x9xf32>
}

// CHECK-LABEL: @two_axes(
// CHECK: tfl.padv2
func.func @two_axes(%0: tensor<4x16x8xf32>) -> tensor<4x17x9xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 0], [0, 1]]> : tensor<3x2xi32>}> : () -> tensor<3x2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %3 = "tfl.padv2"(%0, %1, %2) : (tensor<4x16x8xf32>, tensor<3x2xi32>, tensor<f32>) -> tensor<4x17x9xf32>
  func.return %3 : tensor<4x17x9xf32>
}
