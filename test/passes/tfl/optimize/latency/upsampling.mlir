// RUN: edgeir-opt %s -p 'tfl-reduce-latency' --verify-numerics | filecheck %s

// CHECK-LABEL: @overlapping_filters(
// CHECK: tfl.pad
// CHECK: tfl.conv_2d
// CHECK: tfl.depth_to_space
// CHECK: tfl.slice
func.func @overlapping_filters(%0: tensor<1x16x12x2xf32>) -> tensor<1x32x24x1xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[1, 32, 24, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<[[[[-3.0, 4.0], [-4.0, 1.0], [4.0, -2.0], [-2.0, -2.0]], [[4.0, 1.0], [-3.0, 3.0], [2.0, 3.0], [1.0, 3.0]], [[2.0, 1.0], [-2.0, 2.0], [3.0, 3.0], [-4.0, -2.0]], [[4.0, 1.0], [2.0, -1.0], [2.0, -4.0], [1.0, -1.0]]]]> : tensor<1x4x4x2xf32>}> : () -> tensor<1x4x4x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<-4.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = "tfl.transpose_conv"(%1, %2, %0, %3) <{fused_activation_function = "RELU", padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<4xi32>, tensor<1x4x4x2xf32>, tensor<1x16x12x2xf32>, tensor<1xf32>) -> tensor<1x32x24x1xf32>
  func.return %4 : tensor<1x32x24x1xf32>
}

// CHECK-LABEL: @filter_is_the_stride(
// CHECK-NOT: tfl.pad
// CHECK: tfl.conv_2d
// CHECK: tfl.depth_to_space
// CHECK-NOT: tfl.slice
// CHECK: return
func.func @filter_is_the_stride(%0: tensor<1x16x12x2xf32>) -> tensor<1x32x24x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[1, 32, 24, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<[[[[2.0, 4.0], [4.0, 1.0]], [[1.0, 1.0], [4.0, 2.0]]], [[[3.0, 4.0], [4.0, 2.0]], [[-2.0, 4.0], [-2.0, 1.0]]]]> : tensor<2x2x2x2xf32>}> : () -> tensor<2x2x2x2xf32>
  %3 = "tfl.no_value"() <{value}> : () -> none
  %4 = "tfl.transpose_conv"(%1, %2, %0, %3) <{fused_activation_function = "NONE", padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<4xi32>, tensor<2x2x2x2xf32>, tensor<1x16x12x2xf32>, none) -> tensor<1x32x24x2xf32>
  func.return %4 : tensor<1x32x24x2xf32>
}

// CHECK-LABEL: @odd_filter(
// CHECK: tfl.transpose_conv
func.func @odd_filter(%0: tensor<1x16x12x2xf32>) -> tensor<1x32x24x1xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[1, 32, 24, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<[[[[-1.0, 4.0], [-2.0, 3.0], [1.0, -2.0]], [[-1.0, 3.0], [-4.0, -1.0], [-2.0, 4.0]], [[1.0, 1.0], [-1.0, 3.0], [3.0, 3.0]]]]> : tensor<1x3x3x2xf32>}> : () -> tensor<1x3x3x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<4.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %4 = "tfl.transpose_conv"(%1, %2, %0, %3) <{fused_activation_function = "NONE", padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<4xi32>, tensor<1x3x3x2xf32>, tensor<1x16x12x2xf32>, tensor<1xf32>) -> tensor<1x32x24x1xf32>
  func.return %4 : tensor<1x32x24x1xf32>
}

// CHECK-LABEL: @doubled(
// CHECK-NOT: tfl.resize
// CHECK: tfl.conv_2d{{.*}}tensor<1x17x13x8xf32>
// CHECK: tfl.depth_to_space
func.func @doubled(%0: tensor<1x16x12x2xf32>) -> tensor<1x32x24x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[32, 24]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.resize_nearest_neighbor"(%0, %1) <{align_corners = false, half_pixel_centers = true}> : (tensor<1x16x12x2xf32>, tensor<2xi32>) -> tensor<1x32x24x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[[[-3.0, 2.0], [3.0, 2.0], [-2.0, 1.0]], [[3.0, -3.0], [4.0, -3.0], [1.0, 1.0]], [[2.0, 4.0], [-1.0, -3.0], [2.0, -3.0]]], [[[-1.0, 4.0], [-4.0, 2.0], [-4.0, 2.0]], [[3.0, -2.0], [-2.0, -1.0], [2.0, 3.0]], [[-4.0, 4.0], [1.0, -3.0], [-2.0, -2.0]]]]> : tensor<2x3x3x2xf32>}> : () -> tensor<2x3x3x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<-3.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.conv_2d"(%2, %3, %4) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x32x24x2xf32>, tensor<2x3x3x2xf32>, tensor<2xf32>) -> tensor<1x32x24x2xf32>
  func.return %5 : tensor<1x32x24x2xf32>
}

// CHECK-LABEL: @tripled(
// CHECK: tfl.resize
func.func @tripled(%0: tensor<1x16x12x2xf32>) -> tensor<1x48x36x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[48, 36]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.resize_nearest_neighbor"(%0, %1) <{align_corners = false, half_pixel_centers = true}> : (tensor<1x16x12x2xf32>, tensor<2xi32>) -> tensor<1x48x36x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[[[-2.0, 1.0], [3.0, 4.0], [3.0, 4.0]], [[4.0, -2.0], [-2.0, 2.0], [1.0, 2.0]], [[-3.0, -2.0], [-4.0, 3.0], [3.0, -3.0]]], [[[-4.0, 2.0], [-3.0, 3.0], [-4.0, -3.0]], [[3.0, -3.0], [-1.0, -2.0], [-2.0, -3.0]], [[2.0, 3.0], [2.0, 2.0], [-3.0, 2.0]]]]> : tensor<2x3x3x2xf32>}> : () -> tensor<2x3x3x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[-1.0, 3.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.conv_2d"(%2, %3, %4) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x48x36x2xf32>, tensor<2x3x3x2xf32>, tensor<2xf32>) -> tensor<1x48x36x2xf32>
  func.return %5 : tensor<1x48x36x2xf32>
}

// CHECK-LABEL: @strided(
// CHECK: tfl.resize
func.func @strided(%0: tensor<1x16x12x2xf32>) -> tensor<1x16x24x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[32, 24]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.resize_nearest_neighbor"(%0, %1) <{align_corners = false, half_pixel_centers = true}> : (tensor<1x16x12x2xf32>, tensor<2xi32>) -> tensor<1x32x24x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[[[-4.0, 4.0], [1.0, 3.0], [-1.0, 1.0]], [[2.0, -4.0], [3.0, -2.0], [1.0, -4.0]], [[-3.0, -3.0], [-3.0, 1.0], [-4.0, -2.0]]], [[[-2.0, 3.0], [-1.0, 1.0], [-2.0, -1.0]], [[-3.0, 2.0], [-1.0, 4.0], [-2.0, 3.0]], [[1.0, -2.0], [-3.0, -3.0], [-3.0, 2.0]]]]> : tensor<2x3x3x2xf32>}> : () -> tensor<2x3x3x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<3.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.conv_2d"(%2, %3, %4) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 2 : i32, stride_w = 1 : i32}> : (tensor<1x32x24x2xf32>, tensor<2x3x3x2xf32>, tensor<2xf32>) -> tensor<1x16x24x2xf32>
  func.return %5 : tensor<1x16x24x2xf32>
}
