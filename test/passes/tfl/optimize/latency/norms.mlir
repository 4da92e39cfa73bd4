// RUN: edgeir-opt %s -p 'tfl-reduce-latency' --verify-numerics | filecheck %s

// CHECK-LABEL: @layer_norm(
// CHECK: tfl.sub
// CHECK: tfl.square"
// CHECK: tfl.mul
// CHECK-NOT: tfl.sub
// CHECK: return
func.func @layer_norm(%0: tensor<1x40x48xf32>) -> tensor<1x40x48xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.mean"(%0, %1) <{keep_dims = true}> : (tensor<1x40x48xf32>, tensor<1xi32>) -> tensor<1x40x1xf32>
  %3 = tfl.squared_difference(%0, %2) : (tensor<1x40x48xf32>, tensor<1x40x1xf32>) -> tensor<1x40x48xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.mean"(%3, %4) <{keep_dims = true}> : (tensor<1x40x48xf32>, tensor<1xi32>) -> tensor<1x40x1xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<1.250000e-01> : tensor<f32>}> : () -> tensor<f32>
  %7 = tfl.add(%5, %6) <{fused_activation_function = "NONE"}> : (tensor<1x40x1xf32>, tensor<f32>) -> tensor<1x40x1xf32>
  %8 = "tfl.rsqrt"(%7) : (tensor<1x40x1xf32>) -> tensor<1x40x1xf32>
  %9 = tfl.mul(%0, %8) <{fused_activation_function = "NONE"}> : (tensor<1x40x48xf32>, tensor<1x40x1xf32>) -> tensor<1x40x48xf32>
  %10 = tfl.mul %8, %2 {fused_activation_function = "NONE"} : tensor<1x40x1xf32>
  %11 = tfl.sub(%9, %10) <{fused_activation_function = "NONE"}> : (tensor<1x40x48xf32>, tensor<1x40x1xf32>) -> tensor<1x40x48xf32>
  func.return %11 : tensor<1x40x48xf32>
}

// CHECK-LABEL: @scale_is_returned(
// CHECK: tfl.squared_difference
func.func @scale_is_returned(%0: tensor<1x40x48xf32>) -> (tensor<1x40x48xf32>, tensor<1x40x1xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.mean"(%0, %1) <{keep_dims = true}> : (tensor<1x40x48xf32>, tensor<1xi32>) -> tensor<1x40x1xf32>
  %3 = tfl.squared_difference(%0, %2) : (tensor<1x40x48xf32>, tensor<1x40x1xf32>) -> tensor<1x40x48xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %5 = "tfl.mean"(%3, %4) <{keep_dims = true}> : (tensor<1x40x48xf32>, tensor<1xi32>) -> tensor<1x40x1xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<1.250000e-01> : tensor<f32>}> : () -> tensor<f32>
  %7 = tfl.add(%5, %6) <{fused_activation_function = "NONE"}> : (tensor<1x40x1xf32>, tensor<f32>) -> tensor<1x40x1xf32>
  %8 = "tfl.rsqrt"(%7) : (tensor<1x40x1xf32>) -> tensor<1x40x1xf32>
  %9 = tfl.mul(%0, %8) <{fused_activation_function = "NONE"}> : (tensor<1x40x48xf32>, tensor<1x40x1xf32>) -> tensor<1x40x48xf32>
  %10 = tfl.mul %8, %2 {fused_activation_function = "NONE"} : tensor<1x40x1xf32>
  %11 = tfl.sub(%9, %10) <{fused_activation_function = "NONE"}> : (tensor<1x40x48xf32>, tensor<1x40x1xf32>) -> tensor<1x40x48xf32>
  func.return %11, %8 : tensor<1x40x48xf32>, tensor<1x40x1xf32>
}

// CHECK-LABEL: @group_norm(
// CHECK: tfl.mean{{.*}}tensor<2x1x12xf32>
func.func @group_norm(%0: tensor<2x16x16x12xf32>) -> (tensor<2x1x3x1xf32>, tensor<2x1x3x1xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 256, 3, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x16x16x12xf32>, tensor<4xi32>) -> tensor<2x256x3x4xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %4 = "tfl.mean"(%2, %3) <{keep_dims = true}> : (tensor<2x256x3x4xf32>, tensor<2xi32>) -> tensor<2x1x3x1xf32>
  %5 = tfl.squared_difference(%2, %4) : (tensor<2x256x3x4xf32>, tensor<2x1x3x1xf32>) -> tensor<2x256x3x4xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %7 = "tfl.mean"(%5, %6) <{keep_dims = true}> : (tensor<2x256x3x4xf32>, tensor<2xi32>) -> tensor<2x1x3x1xf32>
  func.return %4, %7 : tensor<2x1x3x1xf32>, tensor<2x1x3x1xf32>
}

// CHECK-LABEL: @group_norm_channels_first(
// CHECK-NOT: tfl.transpose
// CHECK: tfl.mean{{.*}}tensor<1x1x64xf32>
func.func @group_norm_channels_first(%0: tensor<1x16x16x64xf32>) -> (tensor<1x4x1x1xf32>, tensor<1x4x1x1xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<[0, 3, 1, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %2 = "tfl.transpose"(%0, %1) : (tensor<1x16x16x64xf32>, tensor<4xi32>) -> tensor<1x64x16x16xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 4, 16, 256]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %4 = "tfl.reshape"(%2, %3) : (tensor<1x64x16x16xf32>, tensor<4xi32>) -> tensor<1x4x16x256xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %6 = "tfl.mean"(%4, %5) <{keep_dims = true}> : (tensor<1x4x16x256xf32>, tensor<2xi32>) -> tensor<1x4x1x1xf32>
  %7 = tfl.squared_difference(%4, %6) : (tensor<1x4x16x256xf32>, tensor<1x4x1x1xf32>) -> tensor<1x4x16x256xf32>
  %8 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %9 = "tfl.mean"(%7, %8) <{keep_dims = true}> : (tensor<1x4x16x256xf32>, tensor<2xi32>) -> tensor<1x4x1x1xf32>
  func.return %6, %9 : tensor<1x4x1x1xf32>, tensor<1x4x1x1xf32>
}

// The cost model expects the added operators to take longer.
// CHECK-LABEL: @small_groups(
// CHECK-NOT: tensor<1x1x6xf32>
func.func @small_groups(%0: tensor<1x2x1x6xf32>) -> (tensor<1x1x2x1xf32>, tensor<1x1x2x1xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<[1, 2, 2, 3]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<1x2x1x6xf32>, tensor<4xi32>) -> tensor<1x2x2x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %4 = "tfl.mean"(%2, %3) <{keep_dims = true}> : (tensor<1x2x2x3xf32>, tensor<2xi32>) -> tensor<1x1x2x1xf32>
  %5 = tfl.squared_difference(%2, %4) : (tensor<1x2x2x3xf32>, tensor<1x1x2x1xf32>) -> tensor<1x2x2x3xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %7 = "tfl.mean"(%5, %6) <{keep_dims = true}> : (tensor<1x2x2x3xf32>, tensor<2xi32>) -> tensor<1x1x2x1xf32>
  func.return %4, %7 : tensor<1x1x2x1xf32>, tensor<1x1x2x1xf32>
}

// CHECK-LABEL: @interleaved_groups(
// CHECK-NOT: x1x12x
// CHECK: return
func.func @interleaved_groups(%0: tensor<2x16x16x12xf32>) -> (tensor<2x1x1x4xf32>, tensor<2x1x1x4xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 256, 3, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x16x16x12xf32>, tensor<4xi32>) -> tensor<2x256x3x4xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %4 = "tfl.mean"(%2, %3) <{keep_dims = true}> : (tensor<2x256x3x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  %5 = tfl.squared_difference(%2, %4) : (tensor<2x256x3x4xf32>, tensor<2x1x1x4xf32>) -> tensor<2x256x3x4xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %7 = "tfl.mean"(%5, %6) <{keep_dims = true}> : (tensor<2x256x3x4xf32>, tensor<2xi32>) -> tensor<2x1x1x4xf32>
  func.return %4, %7 : tensor<2x1x1x4xf32>, tensor<2x1x1x4xf32>
}

// CHECK-LABEL: @other_axes(
// CHECK-NOT: x1x12x
// CHECK: return
func.func @other_axes(%0: tensor<2x16x16x12xf32>) -> (tensor<2x1x3x1xf32>, tensor<2x1x3x4xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 256, 3, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<2x16x16x12xf32>, tensor<4xi32>) -> tensor<2x256x3x4xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %4 = "tfl.mean"(%2, %3) <{keep_dims = true}> : (tensor<2x256x3x4xf32>, tensor<2xi32>) -> tensor<2x1x3x1xf32>
  %5 = tfl.squared_difference(%2, %4) : (tensor<2x256x3x4xf32>, tensor<2x1x3x1xf32>) -> tensor<2x256x3x4xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %7 = "tfl.mean"(%5, %6) <{keep_dims = true}> : (tensor<2x256x3x4xf32>, tensor<1xi32>) -> tensor<2x1x3x4xf32>
  func.return %4, %7 : tensor<2x1x3x1xf32>, tensor<2x1x3x4xf32>
}
