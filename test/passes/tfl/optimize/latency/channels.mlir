// RUN: edgeir-opt %s -p 'tfl-reduce-latency' --verify-numerics | filecheck %s

// CHECK-LABEL: @two_shuffles(
// CHECK-NOT: tfl.transpose
// CHECK: return
func.func @two_shuffles(%0: tensor<1x6x6x4xf32>, %1: tensor<1x6x6x4xf32>) -> tensor<1x7x6x1xf32> {
  %2 = "tfl.concatenation"(%0, %1) <{axis = 3 : i32, fused_activation_function = "NONE"}> : (tensor<1x6x6x4xf32>, tensor<1x6x6x4xf32>) -> tensor<1x6x6x8xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 6, 6, 2, 4]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %4 = "tfl.reshape"(%2, %3) : (tensor<1x6x6x8xf32>, tensor<5xi32>) -> tensor<1x6x6x2x4xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[0, 1, 2, 4, 3]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %6 = "tfl.transpose"(%4, %5) : (tensor<1x6x6x2x4xf32>, tensor<5xi32>) -> tensor<1x6x6x4x2xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[1, 6, 6, 8]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %8 = "tfl.reshape"(%6, %7) : (tensor<1x6x6x4x2xf32>, tensor<4xi32>) -> tensor<1x6x6x8xf32>
  %9 = "tfl.pseudo_const"() <{value = dense<3> : tensor<i32>}> : () -> tensor<i32>
  %10, %11 = "tfl.split"(%9, %8) <{num_splits = 2 : i32}> : (tensor<i32>, tensor<1x6x6x8xf32>) -> (tensor<1x6x6x4xf32>, tensor<1x6x6x4xf32>)
  %12 = "tfl.pseudo_const"() <{value = dense<[[[[-1.0, 4.0, 3.0, 1.0]]], [[[-4.0, -3.0, -1.0, 3.0]]], [[[3.0, -1.0, 4.0, -3.0]]], [[[-2.0, -1.0, 1.0, 4.0]]]]> : tensor<4x1x1x4xf32>}> : () -> tensor<4x1x1x4xf32>
  %13 = "tfl.pseudo_const"() <{value = dense<[-1.0, -3.0, -4.0, 2.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %14 = "tfl.conv_2d"(%11, %12, %13) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x6x6x4xf32>, tensor<4x1x1x4xf32>, tensor<4xf32>) -> tensor<1x6x6x4xf32>
  %15 = "tfl.concatenation"(%10, %14) <{axis = 3 : i32, fused_activation_function = "NONE"}> : (tensor<1x6x6x4xf32>, tensor<1x6x6x4xf32>) -> tensor<1x6x6x8xf32>
  %16 = "tfl.pseudo_const"() <{value = dense<[1, 6, 6, 2, 4]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %17 = "tfl.reshape"(%15, %16) : (tensor<1x6x6x8xf32>, tensor<5xi32>) -> tensor<1x6x6x2x4xf32>
  %18 = "tfl.pseudo_const"() <{value = dense<[0, 1, 2, 4, 3]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %19 = "tfl.transpose"(%17, %18) : (tensor<1x6x6x2x4xf32>, tensor<5xi32>) -> tensor<1x6x6x4x2xf32>
  %20 = "tfl.pseudo_const"() <{value = dense<[1, 6, 6, 8]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %21 = "tfl.reshape"(%19, %20) : (tensor<1x6x6x4x2xf32>, tensor<4xi32>) -> tensor<1x6x6x8xf32>
  %22 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 1], [0, 0], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %23 = "tfl.pad"(%21, %22) : (tensor<1x6x6x8xf32>, tensor<4x2xi32>) -> tensor<1x8x6x8xf32>
  %24 = "tfl.pseudo_const"() <{value = dense<[[[[-1.0, -1.0, -1.0, 1.0, 4.0, 2.0, 4.0, 3.0]], [[4.0, -3.0, -4.0, 4.0, -1.0, 3.0, -2.0, 2.0]]]]> : tensor<1x2x1x8xf32>}> : () -> tensor<1x2x1x8xf32>
  %25 = "tfl.pseudo_const"() <{value = dense<[4.0, 1.0, 4.0, -2.0, 1.0, 4.0, -4.0, -1.0]> : tensor<8xf32>}> : () -> tensor<8xf32>
  %26 = "tfl.depthwise_conv_2d"(%23, %24, %25) <{depth_multiplier = 1 : i32, dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x8x6x8xf32>, tensor<1x2x1x8xf32>, tensor<8xf32>) -> tensor<1x7x6x8xf32>
  %27 = "tfl.pseudo_const"() <{value = dense<[[[[1.0, 2.0, 1.0, 1.0, 2.0, -3.0, -3.0, 2.0]]]]> : tensor<1x1x1x8xf32>}> : () -> tensor<1x1x1x8xf32>
  %28 = "tfl.pseudo_const"() <{value = dense<-2.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %29 = "tfl.conv_2d"(%26, %27, %28) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x7x6x8xf32>, tensor<1x1x1x8xf32>, tensor<1xf32>) -> tensor<1x7x6x1xf32>
  func.return %29 : tensor<1x7x6x1xf32>
}

// CHECK-LABEL: @one_shuffle(
// CHECK-NOT: tfl.transpose
// CHECK: return
func.func @one_shuffle(%0: tensor<1x6x6x3xf32>, %1: tensor<1x6x6x3xf32>) -> tensor<1x6x6x2xf32> {
  %2 = "tfl.concatenation"(%0, %1) <{axis = 3 : i32, fused_activation_function = "NONE"}> : (tensor<1x6x6x3xf32>, tensor<1x6x6x3xf32>) -> tensor<1x6x6x6xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 6, 6, 2, 3]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %4 = "tfl.reshape"(%2, %3) : (tensor<1x6x6x6xf32>, tensor<5xi32>) -> tensor<1x6x6x2x3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[0, 1, 2, 4, 3]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %6 = "tfl.transpose"(%4, %5) : (tensor<1x6x6x2x3xf32>, tensor<5xi32>) -> tensor<1x6x6x3x2xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[1, 6, 6, 6]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %8 = "tfl.reshape"(%6, %7) : (tensor<1x6x6x3x2xf32>, tensor<4xi32>) -> tensor<1x6x6x6xf32>
  %9 = "tfl.pseudo_const"() <{value = dense<[[[[2.0, -2.0, 2.0, 2.0, 2.0, 2.0]]], [[[-2.0, 4.0, 3.0, -4.0, 1.0, 2.0]]]]> : tensor<2x1x1x6xf32>}> : () -> tensor<2x1x1x6xf32>
  %10 = "tfl.pseudo_const"() <{value = dense<[-3.0, -2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %11 = "tfl.conv_2d"(%8, %9, %10) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x6x6x6xf32>, tensor<2x1x1x6xf32>, tensor<2xf32>) -> tensor<1x6x6x2xf32>
  func.return %11 : tensor<1x6x6x2xf32>
}

// CHECK-LABEL: @shuffle_is_returned(
// CHECK: tfl.transpose
func.func @shuffle_is_returned(%0: tensor<1x6x6x3xf32>, %1: tensor<1x6x6x3xf32>) -> (tensor<1x6x6x2xf32>, tensor<1x6x6x6xf32>) {
  %2 = "tfl.concatenation"(%0, %1) <{axis = 3 : i32, fused_activation_function = "NONE"}> : (tensor<1x6x6x3xf32>, tensor<1x6x6x3xf32>) -> tensor<1x6x6x6xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 6, 6, 2, 3]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %4 = "tfl.reshape"(%2, %3) : (tensor<1x6x6x6xf32>, tensor<5xi32>) -> tensor<1x6x6x2x3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[0, 1, 2, 4, 3]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %6 = "tfl.transpose"(%4, %5) : (tensor<1x6x6x2x3xf32>, tensor<5xi32>) -> tensor<1x6x6x3x2xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[1, 6, 6, 6]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %8 = "tfl.reshape"(%6, %7) : (tensor<1x6x6x3x2xf32>, tensor<4xi32>) -> tensor<1x6x6x6xf32>
  %9 = "tfl.pseudo_const"() <{value = dense<[[[[2.0, 4.0, 2.0, -4.0, 2.0, -3.0]]], [[[-3.0, 4.0, -3.0, 4.0, 4.0, -3.0]]]]> : tensor<2x1x1x6xf32>}> : () -> tensor<2x1x1x6xf32>
  %10 = "tfl.pseudo_const"() <{value = dense<[3.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %11 = "tfl.conv_2d"(%8, %9, %10) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x6x6x6xf32>, tensor<2x1x1x6xf32>, tensor<2xf32>) -> tensor<1x6x6x2xf32>
  func.return %11, %8 : tensor<1x6x6x2xf32>, tensor<1x6x6x6xf32>
}

// CHECK-LABEL: @shuffle_into_groups(
// CHECK: tfl.transpose
func.func @shuffle_into_groups(%0: tensor<1x6x6x3xf32>, %1: tensor<1x6x6x3xf32>) -> tensor<1x6x6x2xf32> {
  %2 = "tfl.concatenation"(%0, %1) <{axis = 3 : i32, fused_activation_function = "NONE"}> : (tensor<1x6x6x3xf32>, tensor<1x6x6x3xf32>) -> tensor<1x6x6x6xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 6, 6, 2, 3]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %4 = "tfl.reshape"(%2, %3) : (tensor<1x6x6x6xf32>, tensor<5xi32>) -> tensor<1x6x6x2x3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[0, 1, 2, 4, 3]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %6 = "tfl.transpose"(%4, %5) : (tensor<1x6x6x2x3xf32>, tensor<5xi32>) -> tensor<1x6x6x3x2xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[1, 6, 6, 6]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %8 = "tfl.reshape"(%6, %7) : (tensor<1x6x6x3x2xf32>, tensor<4xi32>) -> tensor<1x6x6x6xf32>
  %9 = "tfl.pseudo_const"() <{value = dense<[[[[3.0, 3.0, 3.0]]], [[[3.0, -3.0, -1.0]]]]> : tensor<2x1x1x3xf32>}> : () -> tensor<2x1x1x3xf32>
  %10 = "tfl.pseudo_const"() <{value = dense<[-3.0, 4.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %11 = "tfl.conv_2d"(%8, %9, %10) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x6x6x6xf32>, tensor<2x1x1x3xf32>, tensor<2xf32>) -> tensor<1x6x6x2xf32>
  func.return %11 : tensor<1x6x6x2xf32>
}

// CHECK-LABEL: @shuffle_into_a_relu(
// CHECK: tfl.transpose
func.func @shuffle_into_a_relu(%0: tensor<1x6x6x3xf32>, %1: tensor<1x6x6x3xf32>) -> (tensor<1x6x6x2xf32>, tensor<1x6x6x6xf32>) {
  %2 = "tfl.concatenation"(%0, %1) <{axis = 3 : i32, fused_activation_function = "NONE"}> : (tensor<1x6x6x3xf32>, tensor<1x6x6x3xf32>) -> tensor<1x6x6x6xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 6, 6, 2, 3]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %4 = "tfl.reshape"(%2, %3) : (tensor<1x6x6x6xf32>, tensor<5xi32>) -> tensor<1x6x6x2x3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[0, 1, 2, 4, 3]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %6 = "tfl.transpose"(%4, %5) : (tensor<1x6x6x2x3xf32>, tensor<5xi32>) -> tensor<1x6x6x3x2xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[1, 6, 6, 6]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %8 = "tfl.reshape"(%6, %7) : (tensor<1x6x6x3x2xf32>, tensor<4xi32>) -> tensor<1x6x6x6xf32>
  %9 = "tfl.pseudo_const"() <{value = dense<[[[[-2.0, 1.0, 3.0, -4.0, 3.0, 4.0]]], [[[3.0, 3.0, 4.0, 2.0, -4.0, -1.0]]]]> : tensor<2x1x1x6xf32>}> : () -> tensor<2x1x1x6xf32>
  %10 = "tfl.pseudo_const"() <{value = dense<[3.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %11 = "tfl.conv_2d"(%8, %9, %10) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x6x6x6xf32>, tensor<2x1x1x6xf32>, tensor<2xf32>) -> tensor<1x6x6x2xf32>
  %12 = "tfl.relu"(%8) : (tensor<1x6x6x6xf32>) -> tensor<1x6x6x6xf32>
  func.return %11, %12 : tensor<1x6x6x2xf32>, tensor<1x6x6x6xf32>
}

// CHECK-LABEL: @padded_shuffle_is_a_filter(
// CHECK: tfl.transpose
func.func @padded_shuffle_is_a_filter(%0: tensor<1x2x2x3xf32>, %1: tensor<1x2x2x3xf32>, %2: tensor<1x3x3x6xf32>) -> (tensor<1x2x2x2xf32>, tensor<1x3x3x1xf32>) {
  %3 = "tfl.concatenation"(%0, %1) <{axis = 3 : i32, fused_activation_function = "NONE"}> : (tensor<1x2x2x3xf32>, tensor<1x2x2x3xf32>) -> tensor<1x2x2x6xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[1, 2, 2, 2, 3]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<1x2x2x6xf32>, tensor<5xi32>) -> tensor<1x2x2x2x3xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[0, 1, 2, 4, 3]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %7 = "tfl.transpose"(%5, %6) : (tensor<1x2x2x2x3xf32>, tensor<5xi32>) -> tensor<1x2x2x3x2xf32>
  %8 = "tfl.pseudo_const"() <{value = dense<[1, 2, 2, 6]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %9 = "tfl.reshape"(%7, %8) : (tensor<1x2x2x3x2xf32>, tensor<4xi32>) -> tensor<1x2x2x6xf32>
  %10 = "tfl.pseudo_const"() <{value = dense<[[[[2.0, 1.0, -3.0, -2.0, 4.0, 1.0]]], [[[-3.0, 3.0, 2.0, 1.0, -2.0, -2.0]]]]> : tensor<2x1x1x6xf32>}> : () -> tensor<2x1x1x6xf32>
  %11 = "tfl.pseudo_const"() <{value = dense<[-3.0, -1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %12 = "tfl.conv_2d"(%9, %10, %11) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x2x2x6xf32>, tensor<2x1x1x6xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %13 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 0], [0, 0], [0, 0]]> : tensor<4x2xi32>}> : () -> tensor<4x2xi32>
  %14 = "tfl.pad"(%9, %13) : (tensor<1x2x2x6xf32>, tensor<4x2xi32>) -> tensor<1x3x2x6xf32>
  %15 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %16 = "tfl.conv_2d"(%2, %14, %15) <{dilation_h_factor = 1 : i32, dilation_w_factor = 1 : i32, fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x3x3x6xf32>, tensor<1x3x2x6xf32>, tensor<1xf32>) -> tensor<1x3x3x1xf32>
  func.return %12, %16 : tensor<1x2x2x2xf32>, tensor<1x3x3x1xf32>
}

// CHECK-LABEL: @packed_heads(
// CHECK-NOT: tfl.slice
// CHECK: tfl.fully_connected{{.*}}tensor<3x16xf32>
// CHECK: tfl.fully_connected{{.*}}tensor<3x16xf32>
// CHECK-NOT: tfl.slice
// CHECK: return
func.func @packed_heads(%0: tensor<3x1xf32>) -> (tensor<1x2x3x8xf32>, tensor<1x2x3x8xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<[[-3.0], [3.0], [-4.0], [2.0], [1.0], [-1.0], [2.0], [3.0], [-2.0], [2.0], [1.0], [3.0], [-1.0], [2.0], [3.0], [-3.0], [3.0], [4.0], [-1.0], [-1.0], [1.0], [-3.0], [2.0], [1.0], [-3.0], [4.0], [-4.0], [-2.0], [-3.0], [-4.0], [-3.0], [1.0]]> : tensor<32x1xf32>}> : () -> tensor<32x1xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[-4.0, 1.0, -4.0, 3.0, -2.0, 4.0, -4.0, 4.0, -3.0, -2.0, -3.0, 4.0, 3.0, 1.0, -2.0, 2.0, 3.0, 2.0, 2.0, 3.0, -3.0, -1.0, -4.0, 2.0, -1.0, 1.0, 2.0, -3.0, -2.0, 4.0, 1.0, 1.0]> : tensor<32xf32>}> : () -> tensor<32xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<3x1xf32>, tensor<32x1xf32>, tensor<32xf32>) -> tensor<3x32xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[3, 2, 2, 8]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<3x32xf32>, tensor<4xi32>) -> tensor<3x2x2x8xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[1, 2, 0, 3]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %7 = "tfl.transpose"(%5, %6) : (tensor<3x2x2x8xf32>, tensor<4xi32>) -> tensor<2x2x3x8xf32>
  %8 = "tfl.pseudo_const"() <{value = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %9 = "tfl.pseudo_const"() <{value = dense<[1, 2, 3, 8]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %10 = "tfl.slice"(%7, %8, %9) : (tensor<2x2x3x8xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<1x2x3x8xf32>
  %11 = "tfl.pseudo_const"() <{value = dense<[1, 0, 0, 0]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %12 = "tfl.pseudo_const"() <{value = dense<[1, 2, 3, 8]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %13 = "tfl.slice"(%7, %11, %12) : (tensor<2x2x3x8xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<1x2x3x8xf32>
  func.return %10, %13 : tensor<1x2x3x8xf32>, tensor<1x2x3x8xf32>
}

// CHECK-LABEL: @halves(
// CHECK-NOT: tfl.split
// CHECK: return
func.func @halves(%0: tensor<2x1xf32>) -> (tensor<2x16xf32>, tensor<2x16xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<[[-4.0], [1.0], [2.0], [2.0], [-4.0], [1.0], [2.0], [2.0], [-1.0], [-2.0], [3.0], [-2.0], [-2.0], [-3.0], [4.0], [1.0], [2.0], [-4.0], [2.0], [3.0], [2.0], [-4.0], [-3.0], [4.0], [-3.0], [-3.0], [2.0], [-1.0], [1.0], [3.0], [-3.0], [3.0]]> : tensor<32x1xf32>}> : () -> tensor<32x1xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[-2.0, 2.0, 3.0, -4.0, 4.0, 1.0, -1.0, -3.0, -1.0, 2.0, -3.0, 1.0, 4.0, 3.0, 1.0, 2.0, -3.0, -2.0, 3.0, -4.0, -2.0, 1.0, 2.0, -3.0, 3.0, 1.0, 3.0, 1.0, -3.0, -4.0, -1.0, 4.0]> : tensor<32xf32>}> : () -> tensor<32xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<2x1xf32>, tensor<32x1xf32>, tensor<32xf32>) -> tensor<2x32xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %5, %6 = "tfl.split"(%4, %3) <{num_splits = 2 : i32}> : (tensor<i32>, tensor<2x32xf32>) -> (tensor<2x16xf32>, tensor<2x16xf32>)
  func.return %5, %6 : tensor<2x16xf32>, tensor<2x16xf32>
}

// CHECK-LABEL: @split_rows(
// CHECK: tfl.split
func.func @split_rows(%0: tensor<4x1xf32>) -> (tensor<2x16xf32>, tensor<2x16xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<[[-3.0], [3.0], [4.0], [-1.0], [1.0], [-2.0], [-1.0], [-3.0], [2.0], [-4.0], [-2.0], [2.0], [-2.0], [-1.0], [4.0], [4.0]]> : tensor<16x1xf32>}> : () -> tensor<16x1xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[-4.0, -1.0, 4.0, 2.0, 2.0, -2.0, 4.0, -1.0, -3.0, -3.0, -2.0, 3.0, -1.0, -3.0, -2.0, 1.0]> : tensor<16xf32>}> : () -> tensor<16xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<4x1xf32>, tensor<16x1xf32>, tensor<16xf32>) -> tensor<4x16xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %5, %6 = "tfl.split"(%4, %3) <{num_splits = 2 : i32}> : (tensor<i32>, tensor<4x16xf32>) -> (tensor<2x16xf32>, tensor<2x16xf32>)
  func.return %5, %6 : tensor<2x16xf32>, tensor<2x16xf32>
}

// Two layers would each compute a whole tile.
// CHECK-LABEL: @narrow_pieces(
// CHECK: tfl.split
func.func @narrow_pieces(%0: tensor<4x2xf32>) -> (tensor<4x2xf32>, tensor<4x2xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<[[-1.0, 4.0], [4.0, 2.0], [1.0, 2.0], [3.0, 4.0]]> : tensor<4x2xf32>}> : () -> tensor<4x2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[-2.0, -4.0, 3.0, 4.0]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %3 = "tfl.fully_connected"(%0, %1, %2) <{asymmetric_quantize_inputs = false, fused_activation_function = "NONE", keep_num_dims = true, weights_format = "DEFAULT"}> : (tensor<4x2xf32>, tensor<4x2xf32>, tensor<4xf32>) -> tensor<4x4xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %5, %6 = "tfl.split"(%4, %3) <{num_splits = 2 : i32}> : (tensor<i32>, tensor<4x4xf32>) -> (tensor<4x2xf32>, tensor<4x2xf32>)
  func.return %5, %6 : tensor<4x2xf32>, tensor<4x2xf32>
}

// CHECK-LABEL: @whole_is_returned(
// CHECK: tfl.split
func.func @whole_is_returned(%x: tensor<3x8xf32>) -> (tensor<3x16xf32>, tensor<3x16xf32>, tensor<3x32xf32>) {
  %w = tfl.pseudo_const dense<1.0> : tensor<32x8xf32>
  %axis = tfl.pseudo_const dense<1> : tensor<i32>
  %none = tfl.no_value -> none
  %f = tfl.fully_connected %x, %w, %none
  %a, %b = "tfl.split"(%axis, %f) <{num_splits = 2 : i32}> : (tensor<i32>, tensor<3x32xf32>) -> (tensor<3x16xf32>, tensor<3x16xf32>)
  return %a, %b, %f : tensor<3x16xf32>, tensor<3x16xf32>, tensor<3x32xf32>
}
