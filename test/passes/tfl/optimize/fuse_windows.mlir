// RUN: edgeir-opt %s -p 'tfl-fuse-windows' --verify-numerics | filecheck %s

// CHECK-LABEL: func.func @dynamic_sizes(
// CHECK-NOT:     tfl.{{(pad)\b}}
// CHECK:         tfl.conv_2d{{.*}}"SAME"
// CHECK-NEXT:    return
func.func @dynamic_sizes(%0: tensor<?x?x?x1xf32>) -> tensor<?x?x?x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %2 = "tfl.pad"(%0, %1) : (tensor<?x?x?x1xf32>, tensor<4x2xi32>) -> tensor<?x?x?x1xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[[[1.5], [0.5], [0.0]], [[-1.0], [-0.75], [-2.0]], [[-1.75], [-2.0], [-1.5]]], [[[1.25], [0.75], [1.75]], [[0.0], [0.5], [2.0]], [[1.0], [0.5], [0.25]]]]> : tensor<2x3x3x1xf32>}> : () -> tensor<2x3x3x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[0.25, 1.75]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.conv_2d"(%2, %3, %4) <{padding = "VALID"}> : (tensor<?x?x?x1xf32>, tensor<2x3x3x1xf32>, tensor<2xf32>) -> tensor<?x?x?x2xf32>
  func.return %5 : tensor<?x?x?x2xf32>
}

// CHECK-LABEL: func.func @stride_and_odd_padding(
// CHECK-NOT:     tfl.{{(pad)\b}}
// CHECK:         tfl.depthwise_conv_2d{{.*}}"SAME"
// CHECK-NEXT:    return
func.func @stride_and_odd_padding(%0: tensor<1x6x7x1xf32>) -> tensor<1x3x4x1xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [0, 1], [2, 2], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %2 = "tfl.pad"(%0, %1) : (tensor<1x6x7x1xf32>, tensor<4x2xi32>) -> tensor<1x7x11x1xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[[[-1.0], [1.25], [0.75], [-2.0], [-0.5]], [[1.5], [0.25], [-2.0], [1.25], [1.0]], [[1.5], [-1.5], [-1.75], [1.5], [-2.0]]]]> : tensor<1x3x5x1xf32>}> : () -> tensor<1x3x5x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<1xf32>}> : () -> tensor<1xf32>
  %5 = "tfl.depthwise_conv_2d"(%2, %3, %4) <{depth_multiplier = 1 : i32, padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x7x11x1xf32>, tensor<1x3x5x1xf32>, tensor<1xf32>) -> tensor<1x3x4x1xf32>
  func.return %5 : tensor<1x3x4x1xf32>
}

// CHECK-LABEL: func.func @padding_that_no_window_reaches(
// CHECK-NOT:     tfl.{{(pad)\b}}
// CHECK:         tfl.conv_2d{{.*}}"VALID"
// CHECK-NEXT:    return
func.func @padding_that_no_window_reaches(%0: tensor<1x5x5x1xf32>) -> tensor<1x2x2x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [0, 1], [0, 0], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %2 = "tfl.pad"(%0, %1) : (tensor<1x5x5x1xf32>, tensor<4x2xi32>) -> tensor<1x6x5x1xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[[[-1.75], [-0.75], [0.0]], [[-0.25], [-0.5], [-2.0]], [[-2.0], [-1.5], [-2.0]]], [[[0.75], [0.0], [0.75]], [[-1.0], [0.5], [1.0]], [[-0.5], [-0.25], [2.0]]]]> : tensor<2x3x3x1xf32>}> : () -> tensor<2x3x3x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[1.25, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.conv_2d"(%2, %3, %4) <{padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x6x5x1xf32>, tensor<2x3x3x1xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  func.return %5 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func.func @dilated(
// CHECK-NOT:     tfl.{{(pad)\b}}
// CHECK:         tfl.conv_2d{{.*}}"SAME"
// CHECK-NEXT:    return
func.func @dilated(%0: tensor<1x6x6x1xf32>) -> tensor<1x6x6x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [2, 2], [1, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %2 = "tfl.pad"(%0, %1) : (tensor<1x6x6x1xf32>, tensor<4x2xi32>) -> tensor<1x10x8x1xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[[[-0.5], [0.75], [2.0]], [[0.75], [1.5], [0.75]], [[0.75], [-0.5], [1.5]]], [[[-1.5], [0.25], [1.0]], [[1.5], [0.0], [-0.5]], [[-0.75], [-0.25], [0.0]]]]> : tensor<2x3x3x1xf32>}> : () -> tensor<2x3x3x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[1.0, 1.75]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.conv_2d"(%2, %3, %4) <{dilation_h_factor = 2 : i32, padding = "VALID"}> : (tensor<1x10x8x1xf32>, tensor<2x3x3x1xf32>, tensor<2xf32>) -> tensor<1x6x6x2xf32>
  func.return %5 : tensor<1x6x6x2xf32>
}

// CHECK-LABEL: func.func @quantised(
// CHECK-NOT:     tfl.{{(pad)\b}}
// CHECK:         tfl.conv_2d{{.*}}"SAME"
// CHECK-NEXT:    return
func.func @quantised(%0: tensor<1x6x6x1x!quant.uniform<i8:f32, 0.5:3>>) -> tensor<1x6x6x2x!quant.uniform<i8:f32, 0.5:3>> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %2 = "tfl.pad"(%0, %1) : (tensor<1x6x6x1x!quant.uniform<i8:f32, 0.5:3>>, tensor<4x2xi32>) -> tensor<1x8x8x1x!quant.uniform<i8:f32, 0.5:3>>
  %3 = "tfl.pseudo_qconst"() <{qtype = tensor<2x3x3x1x!quant.uniform<i8:f32, 0.25>>, value = dense<[[[[-2], [2], [0]], [[-1], [1], [0]], [[-1], [-1], [1]]], [[[0], [0], [-1]], [[1], [-1], [-1]], [[2], [-1], [-1]]]]> : tensor<2x3x3x1xi8>}> : () -> tensor<2x3x3x1x!quant.uniform<i8:f32, 0.25>>
  %4 = "tfl.pseudo_qconst"() <{qtype = tensor<2x!quant.uniform<i32:f32, 0.125>>, value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2x!quant.uniform<i32:f32, 0.125>>
  %5 = "tfl.conv_2d"(%2, %3, %4) <{padding = "VALID"}> : (tensor<1x8x8x1x!quant.uniform<i8:f32, 0.5:3>>, tensor<2x3x3x1x!quant.uniform<i8:f32, 0.25>>, tensor<2x!quant.uniform<i32:f32, 0.125>>) -> tensor<1x6x6x2x!quant.uniform<i8:f32, 0.5:3>>
  func.return %5 : tensor<1x6x6x2x!quant.uniform<i8:f32, 0.5:3>>
}

// CHECK-LABEL: func.func @hybrid(
// CHECK-NOT:     tfl.{{(pad)\b}}
// CHECK:         tfl.conv_2d{{.*}}"SAME"
// CHECK-NEXT:    return
func.func @hybrid(%0: tensor<1x6x6x1xf32>) -> tensor<1x6x6x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %2 = "tfl.pad"(%0, %1) : (tensor<1x6x6x1xf32>, tensor<4x2xi32>) -> tensor<1x8x8x1xf32>
  %3 = "tfl.pseudo_qconst"() <{qtype = tensor<2x3x3x1x!quant.uniform<i8:f32, 0.25>>, value = dense<[[[[1], [1], [-2]], [[-2], [-1], [2]], [[0], [1], [-1]]], [[[-1], [1], [2]], [[-2], [-2], [1]], [[-1], [0], [-2]]]]> : tensor<2x3x3x1xi8>}> : () -> tensor<2x3x3x1x!quant.uniform<i8:f32, 0.25>>
  %4 = "tfl.pseudo_const"() <{value = dense<[1.5, -0.25]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.conv_2d"(%2, %3, %4) <{padding = "VALID"}> : (tensor<1x8x8x1xf32>, tensor<2x3x3x1x!quant.uniform<i8:f32, 0.25>>, tensor<2xf32>) -> tensor<1x6x6x2xf32>
  func.return %5 : tensor<1x6x6x2xf32>
}

// CHECK-LABEL: func.func @negative_stride_starts_elsewhere(
// CHECK:         tfl.pad
// CHECK:         tfl.conv_2d
func.func @negative_stride_starts_elsewhere(%0: tensor<1x6x6x1xf32>) -> tensor<1x3x3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %2 = "tfl.pad"(%0, %1) : (tensor<1x6x6x1xf32>, tensor<4x2xi32>) -> tensor<1x8x8x1xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[[[1.75], [1.25], [0.75]], [[-1.25], [1.25], [-2.0]], [[0.25], [-0.5], [2.0]]], [[[-1.25], [2.0], [-1.75]], [[0.5], [0.25], [1.75]], [[-0.75], [1.75], [0.75]]]]> : tensor<2x3x3x1xf32>}> : () -> tensor<2x3x3x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[1.75, -1.25]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.conv_2d"(%2, %3, %4) <{padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x8x8x1xf32>, tensor<2x3x3x1xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  func.return %5 : tensor<1x3x3x2xf32>
}

// CHECK-LABEL: func.func @negative_stride_on_a_dynamic_size(
// CHECK:         tfl.pad
// CHECK:         tfl.conv_2d
func.func @negative_stride_on_a_dynamic_size(%0: tensor<1x?x7x1xf32>) -> tensor<1x?x4x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %2 = "tfl.pad"(%0, %1) : (tensor<1x?x7x1xf32>, tensor<4x2xi32>) -> tensor<1x?x9x1xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[[[1.0], [2.0], [-2.0]], [[-0.5], [0.5], [-1.75]], [[0.0], [0.5], [1.0]]], [[[1.75], [-0.5], [-0.25]], [[0.0], [2.0], [-1.25]], [[0.0], [-2.0], [-0.25]]]]> : tensor<2x3x3x1xf32>}> : () -> tensor<2x3x3x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[2.0, 0.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.conv_2d"(%2, %3, %4) <{padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}> : (tensor<1x?x9x1xf32>, tensor<2x3x3x1xf32>, tensor<2xf32>) -> tensor<1x?x4x2xf32>
  func.return %5 : tensor<1x?x4x2xf32>
}

// CHECK-LABEL: func.func @negative_one_axis_same_and_one_valid(
// CHECK:         tfl.pad
// CHECK:         tfl.conv_2d
func.func @negative_one_axis_same_and_one_valid(%0: tensor<1x6x6x1xf32>) -> tensor<1x6x4x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 1], [0, 0], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %2 = "tfl.pad"(%0, %1) : (tensor<1x6x6x1xf32>, tensor<4x2xi32>) -> tensor<1x8x6x1xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[[[-0.75], [2.0], [0.5]], [[2.0], [-2.0], [-0.25]], [[1.5], [1.0], [-0.5]]], [[[0.0], [-0.25], [0.0]], [[-1.25], [1.25], [-1.75]], [[-0.25], [-1.0], [1.0]]]]> : tensor<2x3x3x1xf32>}> : () -> tensor<2x3x3x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.conv_2d"(%2, %3, %4) <{padding = "VALID"}> : (tensor<1x8x6x1xf32>, tensor<2x3x3x1xf32>, tensor<2xf32>) -> tensor<1x6x4x2xf32>
  func.return %5 : tensor<1x6x4x2xf32>
}

// CHECK-LABEL: func.func @negative_pads_channels(
// CHECK:         tfl.pad
// CHECK:         tfl.conv_2d
func.func @negative_pads_channels(%0: tensor<1x6x6x1xf32>) -> tensor<1x6x6x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 1], [1, 1], [0, 1]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %2 = "tfl.pad"(%0, %1) : (tensor<1x6x6x1xf32>, tensor<4x2xi32>) -> tensor<1x8x8x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[[[1.75, 1.75], [-1.25, -1.75], [-1.5, 1.0]], [[2.0, 1.75], [0.75, 2.0], [1.5, -2.0]], [[-1.5, 1.5], [-1.75, 2.0], [1.5, 2.0]]], [[[-0.5, -1.5], [0.0, 2.0], [-0.5, 1.75]], [[-0.5, 1.25], [-1.25, 0.0], [-0.75, -1.25]], [[1.75, 1.25], [-1.5, 1.75], [2.0, -1.0]]]]> : tensor<2x3x3x2xf32>}> : () -> tensor<2x3x3x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[-0.25, 0.25]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.conv_2d"(%2, %3, %4) <{padding = "VALID"}> : (tensor<1x8x8x2xf32>, tensor<2x3x3x2xf32>, tensor<2xf32>) -> tensor<1x6x6x2xf32>
  func.return %5 : tensor<1x6x6x2xf32>
}

// CHECK-LABEL: func.func @negative_pads_twice(
// CHECK:         tfl.pad
// CHECK:         tfl.conv_2d
func.func @negative_pads_twice(%0: tensor<1x6x6x1xf32>) -> tensor<1x8x8x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %2 = "tfl.pad"(%0, %1) : (tensor<1x6x6x1xf32>, tensor<4x2xi32>) -> tensor<1x8x8x1xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[[[0.75], [-0.25], [-1.5]], [[1.75], [0.75], [-2.0]], [[1.25], [1.0], [-1.25]]], [[[0.5], [0.0], [-2.0]], [[1.75], [1.0], [-0.75]], [[-2.0], [-1.75], [1.0]]]]> : tensor<2x3x3x1xf32>}> : () -> tensor<2x3x3x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[-1.5, 0.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.conv_2d"(%2, %3, %4) <{padding = "SAME"}> : (tensor<1x8x8x1xf32>, tensor<2x3x3x1xf32>, tensor<2xf32>) -> tensor<1x8x8x2xf32>
  func.return %5 : tensor<1x8x8x2xf32>
}

// CHECK-LABEL: func.func @negative_pads_with_one(
// CHECK:         tfl.padv2
// CHECK:         tfl.conv_2d
func.func @negative_pads_with_one(%0: tensor<1x6x6x1xf32>) -> tensor<1x6x6x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %2 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %3 = "tfl.padv2"(%0, %2, %1) : (tensor<1x6x6x1xf32>, tensor<4x2xi32>, tensor<f32>) -> tensor<1x8x8x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[[[[1.75], [1.75], [-1.0]], [[-1.75], [0.0], [1.5]], [[0.5], [-1.75], [0.75]]], [[[-0.75], [-1.25], [-0.25]], [[1.5], [2.0], [-1.5]], [[0.25], [1.0], [-1.0]]]]> : tensor<2x3x3x1xf32>}> : () -> tensor<2x3x3x1xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<-1.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %6 = "tfl.conv_2d"(%3, %4, %5) <{padding = "VALID"}> : (tensor<1x8x8x1xf32>, tensor<2x3x3x1xf32>, tensor<2xf32>) -> tensor<1x6x6x2xf32>
  func.return %6 : tensor<1x6x6x2xf32>
}

// CHECK-LABEL: func.func @pool_of_minus_infinity(
// CHECK-NOT:     tfl.{{(padv2)\b}}
// CHECK:         tfl.max_pool_2d{{.*}}"SAME"
// CHECK-NEXT:    return
func.func @pool_of_minus_infinity(%0: tensor<1x6x6x1xf32>) -> tensor<1x6x6x1xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0xFF800000> : tensor<f32>}> : () -> tensor<f32>
  %2 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %3 = "tfl.padv2"(%0, %2, %1) : (tensor<1x6x6x1xf32>, tensor<4x2xi32>, tensor<f32>) -> tensor<1x8x8x1xf32>
  %4 = "tfl.max_pool_2d"(%3) <{filter_height = 3 : i32, filter_width = 3 : i32, padding = "VALID"}> : (tensor<1x8x8x1xf32>) -> tensor<1x6x6x1xf32>
  func.return %4 : tensor<1x6x6x1xf32>
}

// CHECK-LABEL: func.func @pool_of_zeros_after_relu(
// CHECK-NOT:     tfl.{{(pad)\b}}
// CHECK:         tfl.relu
// CHECK:         tfl.max_pool_2d{{.*}}"SAME"
// CHECK-NEXT:    return
func.func @pool_of_zeros_after_relu(%0: tensor<1x6x6x1xf32>) -> tensor<1x6x6x1xf32> {
  %1 = "tfl.relu"(%0) : (tensor<1x6x6x1xf32>) -> tensor<1x6x6x1xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %3 = "tfl.pad"(%1, %2) : (tensor<1x6x6x1xf32>, tensor<4x2xi32>) -> tensor<1x8x8x1xf32>
  %4 = "tfl.max_pool_2d"(%3) <{filter_height = 3 : i32, filter_width = 3 : i32, padding = "VALID"}> : (tensor<1x8x8x1xf32>) -> tensor<1x6x6x1xf32>
  func.return %4 : tensor<1x6x6x1xf32>
}

// CHECK-LABEL: func.func @negative_pool_of_zeros(
// CHECK:         tfl.pad
// CHECK:         tfl.max_pool_2d
func.func @negative_pool_of_zeros(%0: tensor<1x6x6x1xf32>) -> tensor<1x6x6x1xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %2 = "tfl.pad"(%0, %1) : (tensor<1x6x6x1xf32>, tensor<4x2xi32>) -> tensor<1x8x8x1xf32>
  %3 = "tfl.max_pool_2d"(%2) <{filter_height = 3 : i32, filter_width = 3 : i32, padding = "VALID"}> : (tensor<1x8x8x1xf32>) -> tensor<1x6x6x1xf32>
  func.return %3 : tensor<1x6x6x1xf32>
}

// CHECK-LABEL: func.func @dilation_same(
// CHECK-NOT:     tfl.{{(space_to_batch_nd|batch_to_space_nd)\b}}
// CHECK:         tfl.conv_2d{{.*}}dilation_h_factor = 2 : i32, dilation_w_factor = 3{{.*}}"SAME"
// CHECK-NEXT:    return
func.func @dilation_same(%0: tensor<1x5x5x1xf32>) -> tensor<1x5x5x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<[[2, 3], [3, 4]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %3 = "tfl.space_to_batch_nd"(%0, %1, %2) : (tensor<1x5x5x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<6x5x4x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[[[[-1.25], [1.75], [-1.25]], [[-1.25], [-1.5], [-1.5]], [[1.25], [-1.0], [1.25]]], [[[0.25], [1.5], [0.25]], [[1.0], [1.25], [-1.75]], [[0.25], [-0.25], [-1.0]]]]> : tensor<2x3x3x1xf32>}> : () -> tensor<2x3x3x1xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<-0.25> : tensor<2xf32>}> : () -> tensor<2xf32>
  %6 = "tfl.conv_2d"(%3, %4, %5) <{padding = "VALID"}> : (tensor<6x5x4x1xf32>, tensor<2x3x3x1xf32>, tensor<2xf32>) -> tensor<6x3x2x2xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %8 = "tfl.pseudo_const"() <{value = dense<[[0, 1], [0, 1]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %9 = "tfl.batch_to_space_nd"(%6, %7, %8) : (tensor<6x3x2x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x5x5x2xf32>
  func.return %9 : tensor<1x5x5x2xf32>
}

// CHECK-LABEL: func.func @dilation_valid(
// CHECK-NOT:     tfl.{{(space_to_batch_nd|batch_to_space_nd)\b}}
// CHECK:         tfl.depthwise_conv_2d{{.*}}"VALID"
// CHECK-NEXT:    return
func.func @dilation_valid(%0: tensor<2x6x9x1xf32>) -> tensor<2x2x3x1xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %3 = "tfl.space_to_batch_nd"(%0, %1, %2) : (tensor<2x6x9x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<12x3x3x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[[[[0.0], [1.25], [1.5]], [[0.5], [1.0], [2.0]], [[0.5], [-0.5], [-1.75]]]]> : tensor<1x3x3x1xf32>}> : () -> tensor<1x3x3x1xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<1xf32>}> : () -> tensor<1xf32>
  %6 = "tfl.depthwise_conv_2d"(%3, %4, %5) <{depth_multiplier = 1 : i32, padding = "VALID"}> : (tensor<12x3x3x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<12x1x1x1xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %8 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %9 = "tfl.batch_to_space_nd"(%6, %7, %8) : (tensor<12x1x1x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<2x2x3x1xf32>
  func.return %9 : tensor<2x2x3x1xf32>
}

// CHECK-LABEL: func.func @dilation_with_a_pad(
// CHECK-NOT:     tfl.{{(space_to_batch_nd|batch_to_space_nd)\b}}
// CHECK:         tfl.pad
// CHECK:         tfl.conv_2d{{.*}}"VALID"
// CHECK-NEXT:    return
func.func @dilation_with_a_pad(%0: tensor<1x6x6x1x!quant.uniform<i8:f32, 0.5:3>>) -> tensor<1x4x3x2x!quant.uniform<i8:f32, 0.5:3>> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<[[1, 1], [3, 0]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %3 = "tfl.space_to_batch_nd"(%0, %1, %2) : (tensor<1x6x6x1x!quant.uniform<i8:f32, 0.5:3>>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<6x4x3x1x!quant.uniform<i8:f32, 0.5:3>>
  %4 = "tfl.pseudo_qconst"() <{qtype = tensor<2x3x3x1x!quant.uniform<i8:f32, 0.25>>, value = dense<[[[[-1], [0], [-2]], [[2], [2], [-2]], [[2], [0], [-2]]], [[[2], [2], [-2]], [[0], [2], [1]], [[0], [2], [2]]]]> : tensor<2x3x3x1xi8>}> : () -> tensor<2x3x3x1x!quant.uniform<i8:f32, 0.25>>
  %5 = "tfl.pseudo_qconst"() <{qtype = tensor<2x!quant.uniform<i32:f32, 0.125>>, value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2x!quant.uniform<i32:f32, 0.125>>
  %6 = "tfl.conv_2d"(%3, %4, %5) <{padding = "VALID"}> : (tensor<6x4x3x1x!quant.uniform<i8:f32, 0.5:3>>, tensor<2x3x3x1x!quant.uniform<i8:f32, 0.25>>, tensor<2x!quant.uniform<i32:f32, 0.125>>) -> tensor<6x2x1x2x!quant.uniform<i8:f32, 0.5:3>>
  %7 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %8 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %9 = "tfl.batch_to_space_nd"(%6, %7, %8) : (tensor<6x2x1x2x!quant.uniform<i8:f32, 0.5:3>>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x4x3x2x!quant.uniform<i8:f32, 0.5:3>>
  func.return %9 : tensor<1x4x3x2x!quant.uniform<i8:f32, 0.5:3>>
}

// CHECK-LABEL: func.func @dilation_with_computed_padding(
// CHECK-NOT:     tfl.{{(shape|slice|neg|floor_mod|add|pack|space_to_batch_nd|batch_to_space_nd)\b}}
// CHECK:         tfl.conv_2d{{.*}}"SAME"
// CHECK-NEXT:    return
func.func @dilation_with_computed_padding(%0: tensor<1x?x?x1xf32>) -> tensor<1x?x?x2xf32> {
  %1 = "tfl.shape"(%0) : (tensor<1x?x?x1xf32>) -> tensor<4xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tfl.slice"(%1, %2, %3) : (tensor<4xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %5 = "tfl.neg"(%4) : (tensor<2xi32>) -> tensor<2xi32>
  %6 = "tfl.pseudo_const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %7 = "tfl.floor_mod"(%5, %6) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %8 = "tfl.pseudo_const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %9 = "tfl.pseudo_const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %10 = tfl.add %7, %9 : tensor<2xi32>
  %11 = "tfl.pack"(%8, %10) <{axis = 1 : i32, values_count = 2 : i32}> : (tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %12 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %13 = "tfl.pack"(%12, %7) <{axis = 1 : i32, values_count = 2 : i32}> : (tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %14 = "tfl.pseudo_const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %15 = "tfl.space_to_batch_nd"(%0, %14, %11) : (tensor<1x?x?x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x?x?x1xf32>
  %16 = "tfl.pseudo_const"() <{value = dense<[[[[-1.75], [-2.0], [-1.75]], [[-0.5], [-1.75], [-1.75]], [[-1.0], [0.75], [0.0]]], [[[-1.0], [2.0], [0.75]], [[0.5], [2.0], [1.25]], [[-1.5], [-2.0], [1.5]]]]> : tensor<2x3x3x1xf32>}> : () -> tensor<2x3x3x1xf32>
  %17 = "tfl.pseudo_const"() <{value = dense<[-0.5, -1.75]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %18 = "tfl.conv_2d"(%15, %16, %17) <{padding = "VALID"}> : (tensor<4x?x?x1xf32>, tensor<2x3x3x1xf32>, tensor<2xf32>) -> tensor<4x?x?x2xf32>
  %19 = "tfl.pseudo_const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %20 = "tfl.batch_to_space_nd"(%18, %19, %13) : (tensor<4x?x?x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x?x?x2xf32>
  func.return %20 : tensor<1x?x?x2xf32>
}

// CHECK-LABEL: func.func @negative_computed_padding_is_not_cropped(
// CHECK:         tfl.shape
// CHECK:         tfl.slice
// CHECK:         tfl.neg
// CHECK:         tfl.floor_mod
// CHECK:         tfl.add
// CHECK:         tfl.pack
// CHECK:         tfl.pack
// CHECK:         tfl.space_to_batch_nd
// CHECK:         tfl.conv_2d
// CHECK:         tfl.batch_to_space_nd
func.func @negative_computed_padding_is_not_cropped(%0: tensor<1x?x?x1xf32>) -> tensor<1x?x?x2xf32> {
  %1 = "tfl.shape"(%0) : (tensor<1x?x?x1xf32>) -> tensor<4xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %4 = "tfl.slice"(%1, %2, %3) : (tensor<4xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %5 = "tfl.neg"(%4) : (tensor<2xi32>) -> tensor<2xi32>
  %6 = "tfl.pseudo_const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %7 = "tfl.floor_mod"(%5, %6) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %8 = "tfl.pseudo_const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %9 = "tfl.pseudo_const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %10 = tfl.add %7, %9 : tensor<2xi32>
  %11 = "tfl.pack"(%8, %10) <{axis = 1 : i32, values_count = 2 : i32}> : (tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %12 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %13 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2xi32>}> : () -> tensor<2xi32>
  %14 = "tfl.pack"(%12, %13) <{axis = 1 : i32, values_count = 2 : i32}> : (tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  %15 = "tfl.pseudo_const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %16 = "tfl.space_to_batch_nd"(%0, %15, %11) : (tensor<1x?x?x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x?x?x1xf32>
  %17 = "tfl.pseudo_const"() <{value = dense<[[[[0.0], [-0.5], [-0.25]], [[-0.25], [-0.75], [0.0]], [[0.0], [2.0], [0.75]]], [[[1.25], [-2.0], [-0.75]], [[2.0], [-1.0], [0.0]], [[1.5], [0.5], [1.5]]]]> : tensor<2x3x3x1xf32>}> : () -> tensor<2x3x3x1xf32>
  %18 = "tfl.pseudo_const"() <{value = dense<[-1.5, 0.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %19 = "tfl.conv_2d"(%16, %17, %18) <{padding = "VALID"}> : (tensor<4x?x?x1xf32>, tensor<2x3x3x1xf32>, tensor<2xf32>) -> tensor<4x?x?x2xf32>
  %20 = "tfl.pseudo_const"() <{value = dense<2> : tensor<2xi32>}> : () -> tensor<2xi32>
  %21 = "tfl.batch_to_space_nd"(%19, %20, %14) : (tensor<4x?x?x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x?x?x2xf32>
  func.return %21 : tensor<1x?x?x2xf32>
}

// CHECK-LABEL: func.func @negative_crops_more_than_it_pads(
// CHECK:         tfl.space_to_batch_nd
// CHECK:         tfl.conv_2d
// CHECK:         tfl.batch_to_space_nd
func.func @negative_crops_more_than_it_pads(%0: tensor<1x6x9x1xf32>) -> tensor<1x1x3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %3 = "tfl.space_to_batch_nd"(%0, %1, %2) : (tensor<1x6x9x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<6x3x3x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[[[[0.5], [-0.75], [0.25]], [[2.0], [1.0], [-0.75]], [[-1.75], [-1.25], [-1.0]]], [[[1.5], [-1.0], [1.25]], [[-1.0], [0.75], [0.0]], [[2.0], [0.25], [1.75]]]]> : tensor<2x3x3x1xf32>}> : () -> tensor<2x3x3x1xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[2.0, 1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %6 = "tfl.conv_2d"(%3, %4, %5) <{padding = "VALID"}> : (tensor<6x3x3x1xf32>, tensor<2x3x3x1xf32>, tensor<2xf32>) -> tensor<6x1x1x2xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %8 = "tfl.pseudo_const"() <{value = dense<[[1, 0], [0, 0]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %9 = "tfl.batch_to_space_nd"(%6, %7, %8) : (tensor<6x1x1x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x1x3x2xf32>
  func.return %9 : tensor<1x1x3x2xf32>
}

// CHECK-LABEL: func.func @negative_blocks_differ(
// CHECK:         tfl.space_to_batch_nd
// CHECK:         tfl.conv_2d
// CHECK:         tfl.batch_to_space_nd
func.func @negative_blocks_differ(%0: tensor<1x6x9x1xf32>) -> tensor<1x3x2x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %3 = "tfl.space_to_batch_nd"(%0, %1, %2) : (tensor<1x6x9x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<6x3x3x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[[[[0.5], [1.5], [2.0]], [[-1.0], [0.25], [-1.5]], [[-1.75], [0.75], [-2.0]]], [[[1.0], [1.25], [-1.5]], [[0.75], [-0.5], [1.75]], [[1.75], [0.25], [0.25]]]]> : tensor<2x3x3x1xf32>}> : () -> tensor<2x3x3x1xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[1.0, 0.25]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %6 = "tfl.conv_2d"(%3, %4, %5) <{padding = "VALID"}> : (tensor<6x3x3x1xf32>, tensor<2x3x3x1xf32>, tensor<2xf32>) -> tensor<6x1x1x2xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[3, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %8 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %9 = "tfl.batch_to_space_nd"(%6, %7, %8) : (tensor<6x1x1x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x3x2x2xf32>
  func.return %9 : tensor<1x3x2x2xf32>
}

// CHECK-LABEL: func.func @negative_hybrid_dilation(
// CHECK:         tfl.space_to_batch_nd
// CHECK:         tfl.conv_2d
// CHECK:         tfl.batch_to_space_nd
func.func @negative_hybrid_dilation(%0: tensor<1x6x9x1xf32>) -> tensor<1x2x3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %3 = "tfl.space_to_batch_nd"(%0, %1, %2) : (tensor<1x6x9x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<6x3x3x1xf32>
  %4 = "tfl.pseudo_qconst"() <{qtype = tensor<2x3x3x1x!quant.uniform<i8:f32, 0.25>>, value = dense<[[[[1], [-2], [1]], [[0], [1], [0]], [[-1], [-2], [0]]], [[[2], [-2], [0]], [[0], [-2], [0]], [[1], [1], [2]]]]> : tensor<2x3x3x1xi8>}> : () -> tensor<2x3x3x1x!quant.uniform<i8:f32, 0.25>>
  %5 = "tfl.pseudo_const"() <{value = dense<[0.0, 0.5]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %6 = "tfl.conv_2d"(%3, %4, %5) <{padding = "VALID"}> : (tensor<6x3x3x1xf32>, tensor<2x3x3x1x!quant.uniform<i8:f32, 0.25>>, tensor<2xf32>) -> tensor<6x1x1x2xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %8 = "tfl.pseudo_const"() <{value = dense<0> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %9 = "tfl.batch_to_space_nd"(%6, %7, %8) : (tensor<6x1x1x2xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x2x3x2xf32>
  func.return %9 : tensor<1x2x3x2xf32>
}

// CHECK-LABEL: func.func @pad_of_a_volume(
// CHECK-NOT:     tfl.pad{{\b}}
// CHECK:         tfl.conv_3d{{.*}}SAME
// CHECK-NOT:     tfl.pad{{\b}}
// CHECK:         return
func.func @pad_of_a_volume(%0: tensor<1x4x2x3x1xf32>) -> tensor<1x4x2x3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 1], [0, 0], [0, 1], [0, 0]]> : tensor<5x2xi32>}> : () -> tensor<5x2xi32>
  %2 = "tfl.pad"(%0, %1) : (tensor<1x4x2x3x1xf32>, tensor<5x2xi32>) -> tensor<1x6x2x4x1xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[[[[-2.500000e-01, 1.500000e+00]], [[2.000000e+00, -1.000000e+00]]]], [[[[-2.500000e-01, -1.250000e+00]], [[7.500000e-01, 5.000000e-01]]]], [[[[1.500000e+00, 1.250000e+00]], [[2.000000e+00, 2.000000e+00]]]]]> : tensor<3x1x2x1x2xf32>}> : () -> tensor<3x1x2x1x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[1.750000e+00, -1.500000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.conv_3d"(%2, %3, %4) <{dilation_d_factor = 1 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_d = 1 : i32, stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x6x2x4x1xf32>, tensor<3x1x2x1x2xf32>, tensor<2xf32>) -> tensor<1x4x2x3x2xf32>
  func.return %5 : tensor<1x4x2x3x2xf32>
}

// CHECK-LABEL: func.func @pad_of_a_strided_volume(
// CHECK-NOT:     tfl.pad{{\b}}
// CHECK:         tfl.conv_3d{{.*}}SAME
// CHECK-NOT:     tfl.pad{{\b}}
// CHECK:         return
func.func @pad_of_a_strided_volume(%0: tensor<1x4x2x3x1xf32>) -> tensor<1x2x2x3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [0, 1], [0, 0], [0, 1], [0, 0]]> : tensor<5x2xi32>}> : () -> tensor<5x2xi32>
  %2 = "tfl.pad"(%0, %1) : (tensor<1x4x2x3x1xf32>, tensor<5x2xi32>) -> tensor<1x5x2x4x1xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[[[[-2.000000e+00, 0.000000e+00]], [[-7.500000e-01, 1.750000e+00]]]], [[[[1.250000e+00, -2.500000e-01]], [[2.500000e-01, 5.000000e-01]]]], [[[[1.750000e+00, -2.000000e+00]], [[0.000000e+00, 7.500000e-01]]]]]> : tensor<3x1x2x1x2xf32>}> : () -> tensor<3x1x2x1x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[-2.500000e-01, 1.750000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.conv_3d"(%2, %3, %4) <{dilation_d_factor = 1 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_d = 2 : i32, stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x5x2x4x1xf32>, tensor<3x1x2x1x2xf32>, tensor<2xf32>) -> tensor<1x2x2x3x2xf32>
  func.return %5 : tensor<1x2x2x3x2xf32>
}

// CHECK-LABEL: func.func @negative_volume_padded_in_front(
// CHECK:         tfl.pad{{\b}}
// CHECK:         tfl.conv_3d{{\b}}
// CHECK:         return
func.func @negative_volume_padded_in_front(%0: tensor<1x4x2x3x1xf32>) -> tensor<1x4x2x3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [2, 0], [0, 0], [0, 1], [0, 0]]> : tensor<5x2xi32>}> : () -> tensor<5x2xi32>
  %2 = "tfl.pad"(%0, %1) : (tensor<1x4x2x3x1xf32>, tensor<5x2xi32>) -> tensor<1x6x2x4x1xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[[[[[2.000000e+00, 1.500000e+00]], [[-2.500000e-01, 1.750000e+00]]]], [[[[-1.750000e+00, 7.500000e-01]], [[-1.000000e+00, -1.000000e+00]]]], [[[[7.500000e-01, 1.250000e+00]], [[1.750000e+00, -1.250000e+00]]]]]> : tensor<3x1x2x1x2xf32>}> : () -> tensor<3x1x2x1x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<1.500000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
  %5 = "tfl.conv_3d"(%2, %3, %4) <{dilation_d_factor = 1 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_d = 1 : i32, stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x6x2x4x1xf32>, tensor<3x1x2x1x2xf32>, tensor<2xf32>) -> tensor<1x4x2x3x2xf32>
  func.return %5 : tensor<1x4x2x3x2xf32>
}

// CHECK-LABEL: func.func @dilation_in_1d(
// CHECK-NOT:     tfl.{{(batch_to_space_nd|expand_dims|space_to_batch_nd)}}{{\b}}
// CHECK:         tfl.reshape{{\b}}
// CHECK:         tfl.conv_2d{{.*}}dilation_w_factor = 2{{.*}}SAME
// CHECK:         tfl.reshape{{\b}}
// CHECK-NOT:     tfl.{{(batch_to_space_nd|expand_dims|space_to_batch_nd)}}{{\b}}
// CHECK:         return
func.func @dilation_in_1d(%0: tensor<?x8x2xf32>) -> tensor<?x8x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %3 = "tfl.space_to_batch_nd"(%0, %1, %2) : (tensor<?x8x2xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<?x6x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %5 = "tfl.expand_dims"(%3, %4) : (tensor<?x6x2xf32>, tensor<i32>) -> tensor<?x1x6x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[[[[-7.500000e-01, -1.750000e+00], [1.250000e+00, 1.500000e+00], [-2.500000e-01, -1.500000e+00]]], [[[-1.500000e+00, -5.000000e-01], [1.000000e+00, -7.500000e-01], [-2.000000e+00, 7.500000e-01]]]]> : tensor<2x1x3x2xf32>}> : () -> tensor<2x1x3x2xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[1.000000e+00, -1.250000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %8 = "tfl.conv_2d"(%5, %6, %7) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<?x1x6x2xf32>, tensor<2x1x3x2xf32>, tensor<2xf32>) -> tensor<?x1x4x2xf32>
  %9 = "tfl.pseudo_const"() <{value = dense<[-1, 4, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %10 = "tfl.reshape"(%8, %9) : (tensor<?x1x4x2xf32>, tensor<3xi32>) -> tensor<?x4x2xf32>
  %11 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %12 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %13 = "tfl.batch_to_space_nd"(%10, %11, %12) : (tensor<?x4x2xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<?x8x2xf32>
  func.return %13 : tensor<?x8x2xf32>
}

// CHECK-LABEL: func.func @causal_dilation_in_1d(
// CHECK-NOT:     tfl.{{(batch_to_space_nd|expand_dims|space_to_batch_nd|squeeze)}}{{\b}}
// CHECK:         tfl.reshape{{\b}}
// CHECK:         tfl.pad{{\b}}
// CHECK:         tfl.conv_2d{{.*}}dilation_h_factor = 2
// CHECK:         tfl.reshape{{\b}}
// CHECK-NOT:     tfl.{{(batch_to_space_nd|expand_dims|space_to_batch_nd|squeeze)}}{{\b}}
// CHECK:         return
func.func @causal_dilation_in_1d(%0: tensor<1x8x2xf32>) -> tensor<1x8x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<[[4, 0]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %3 = "tfl.space_to_batch_nd"(%0, %1, %2) : (tensor<1x8x2xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<2x6x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %5 = "tfl.expand_dims"(%3, %4) : (tensor<2x6x2xf32>, tensor<i32>) -> tensor<2x6x1x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[[[[2.500000e-01, -5.000000e-01]], [[0.000000e+00, -2.000000e+00]], [[5.000000e-01, -1.000000e+00]]], [[[2.500000e-01, -2.500000e-01]], [[5.000000e-01, -1.750000e+00]], [[-5.000000e-01, 5.000000e-01]]]]> : tensor<2x3x1x2xf32>}> : () -> tensor<2x3x1x2xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[1.250000e+00, -5.000000e-01]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %8 = "tfl.conv_2d"(%5, %6, %7) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<2x6x1x2xf32>, tensor<2x3x1x2xf32>, tensor<2xf32>) -> tensor<2x4x1x2xf32>
  %9 = "tfl.squeeze"(%8) <{squeeze_dims = [2]}> : (tensor<2x4x1x2xf32>) -> tensor<2x4x2xf32>
  %10 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %11 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %12 = "tfl.batch_to_space_nd"(%9, %10, %11) : (tensor<2x4x2xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<1x8x2xf32>
  func.return %12 : tensor<1x8x2xf32>
}

// CHECK-LABEL: func.func @negative_1d_reshape_mixes_axes(
// CHECK:         tfl.space_to_batch_nd{{\b}}
// CHECK:         tfl.expand_dims{{\b}}
// CHECK:         tfl.conv_2d{{\b}}
// CHECK:         tfl.reshape{{\b}}
// CHECK:         tfl.batch_to_space_nd{{\b}}
// CHECK:         return
func.func @negative_1d_reshape_mixes_axes(%0: tensor<1x8x2xf32>) -> tensor<1x4x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %3 = "tfl.space_to_batch_nd"(%0, %1, %2) : (tensor<1x8x2xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<2x6x2xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %5 = "tfl.expand_dims"(%3, %4) : (tensor<2x6x2xf32>, tensor<i32>) -> tensor<2x1x6x2xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[[[[-2.000000e+00, 1.000000e+00], [0.000000e+00, 7.500000e-01], [-1.500000e+00, -2.500000e-01]]], [[[1.750000e+00, 1.500000e+00], [-7.500000e-01, 5.000000e-01], [-1.750000e+00, 1.250000e+00]]]]> : tensor<2x1x3x2xf32>}> : () -> tensor<2x1x3x2xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[-1.000000e+00, -7.500000e-01]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %8 = "tfl.conv_2d"(%5, %6, %7) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<2x1x6x2xf32>, tensor<2x1x3x2xf32>, tensor<2xf32>) -> tensor<2x1x4x2xf32>
  %9 = "tfl.pseudo_const"() <{value = dense<[2, 2, 4]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %10 = "tfl.reshape"(%8, %9) : (tensor<2x1x4x2xf32>, tensor<3xi32>) -> tensor<2x2x4xf32>
  %11 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %12 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %13 = "tfl.batch_to_space_nd"(%10, %11, %12) : (tensor<2x2x4xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<1x4x4xf32>
  func.return %13 : tensor<1x4x4xf32>
}
