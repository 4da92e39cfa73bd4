// RUN: edgeir-opt %s --split-input-file -p tfl-optimize --verify-numerics --verify-diagnostics | filecheck %s --check-prefixes=CHECK,KEEP
// RUN: edgeir-opt %s --split-input-file -p 'tfl-optimize{target=litert}' 2>&1 | filecheck %s --check-prefixes=CHECK,FREE
// FREE-NOT: remark

// Micro joins 10 tensors at most.
// CHECK-LABEL:  func.func @input_count(
// KEEP-COUNT-2:   tfl.concatenation
// FREE:           tfl.concatenation
// CHECK-NEXT:     return
func.func @input_count(%x: tensor<1xi32>, %y: tensor<1xi32>) -> tensor<11xi32> {
  %0 = "tfl.concatenation"(%x, %y, %x, %y, %x, %y) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<6xi32>
  // expected-remark @below {{rewrites held back: 1 of 'merge_concatenations' for micro; target=litert allows them}}
  %1 = "tfl.concatenation"(%0, %y, %y, %x, %x, %y) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<6xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<11xi32>
  return %1 : tensor<11xi32>
}

// -----

// Micro has no TILE, so it never ran this model, and has no say.
// CHECK-LABEL: func.func @target_that_never_fitted(
// CHECK:         tfl.concatenation
// CHECK-NEXT:    tfl.tile
func.func @target_that_never_fitted(%x: tensor<1xi32>, %y: tensor<1xi32>) -> tensor<22xi32> {
  %twice = arith.constant dense<2> : tensor<1xi32>
  %0 = "tfl.concatenation"(%x, %y, %x, %y, %x, %y) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<6xi32>
  %1 = "tfl.concatenation"(%0, %y, %y, %x, %x, %y) <{axis = 0 : i32, fused_activation_function = "NONE"}> : (tensor<6xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<11xi32>
  %2 = "tfl.tile"(%1, %twice) : (tensor<11xi32>, tensor<1xi32>) -> tensor<22xi32>
  return %2 : tensor<22xi32>
}

// -----

// Micro has no RELU_N1_TO_1.
// CHECK-LABEL: func.func @missing_kernel(
// KEEP:          tfl.maximum
// KEEP:          tfl.minimum
// FREE:          tfl.relu_n1_to_1
func.func @missing_kernel(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %low = arith.constant dense<-1.0> : tensor<f32>
  %high = arith.constant dense<1.0> : tensor<f32>
  %0 = "tfl.maximum"(%x, %low) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  // expected-remark @below {{for micro;}}
  %1 = "tfl.minimum"(%high, %0) : (tensor<f32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// -----

// Micro transposes no i32.
// CHECK-LABEL: func.func @element_type(
// KEEP:          tfl.transpose
// KEEP:          tfl.arg_min
// FREE:          tfl.arg_min
// FREE:          tfl.transpose
func.func @element_type(%x: tensor<2x3x800xf32>) -> tensor<3x2xi32> {
  %perm = arith.constant dense<[1, 0, 2]> : tensor<3xi32>
  %axis = arith.constant dense<2> : tensor<i32>
  %0 = "tfl.transpose"(%x, %perm) : (tensor<2x3x800xf32>, tensor<3xi32>) -> tensor<3x2x800xf32>
  // expected-remark @below {{1 of 'ChangeLayout' for micro;}}
  %1 = "tfl.arg_min"(%0, %axis) : (tensor<3x2x800xf32>, tensor<i32>) -> tensor<3x2xi32>
  return %1 : tensor<3x2xi32>
}

// -----

// The GPU delegate never reads an adjoint.
// CHECK-LABEL: func.func @property(
// KEEP:          tfl.transpose
// FREE:          adj_y = true
func.func @property(%x: tensor<2x4x3xf32>, %y: tensor<2x6x3xf32>) -> tensor<2x4x6xf32> {
  %perm = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %0 = "tfl.transpose"(%y, %perm) : (tensor<2x6x3xf32>, tensor<3xi32>) -> tensor<2x3x6xf32>
  // expected-remark @below {{1 of 'fuse_right_transpose' for gpu;}}
  %1 = "tfl.batch_matmul"(%x, %0) <{adj_x = false, adj_y = false}> : (tensor<2x4x3xf32>, tensor<2x3x6xf32>) -> tensor<2x4x6xf32>
  return %1 : tensor<2x4x6xf32>
}

// -----

// A fused activation needs version 4, and the GPU delegate stops at 3.
// CHECK-LABEL: func.func @version(
// KEEP:          tfl.relu6
// FREE:          fused_activation_function = "RELU6"
func.func @version(%x: tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32> {
  %shape = arith.constant dense<[1, 3, 3, 1]> : tensor<4xi32>
  %filter = arith.constant dense<0.5> : tensor<1x2x2x1xf32>
  %bias = arith.constant dense<0.25> : tensor<1xf32>
  %0 = "tfl.transpose_conv"(%shape, %filter, %x, %bias) <{fused_activation_function = "NONE", padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<4xi32>, tensor<1x2x2x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x3x3x1xf32>
  // expected-remark @below {{1 of 'fuse_activation' for gpu;}}
  %1 = "tfl.relu6"(%0) : (tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32>
  return %1 : tensor<1x3x3x1xf32>
}

// -----

// The GPU delegate pads no matrix.
// CHECK-LABEL: func.func @rank(
// KEEP:          "tfl.pad"{{.*}} -> tensor<1x2x7xf32>
// FREE:          "tfl.pad"{{.*}} -> tensor<2x7xf32>
func.func @rank(%x: tensor<2x5xf32>) -> tensor<2x7xf32> {
  %raised = arith.constant dense<[1, 2, 5]> : tensor<3xi32>
  %padding = arith.constant dense<[[0, 0], [0, 0], [2, 0]]> : tensor<3x2xi32>
  %lowered = arith.constant dense<[2, 7]> : tensor<2xi32>
  %0 = "tfl.reshape"(%x, %raised) : (tensor<2x5xf32>, tensor<3xi32>) -> tensor<1x2x5xf32>
  %1 = "tfl.pad"(%0, %padding) : (tensor<1x2x5xf32>, tensor<3x2xi32>) -> tensor<1x2x7xf32>
  // expected-remark @below {{1 of 'pad_between_views' for gpu;}}
  %2 = "tfl.reshape"(%1, %lowered) : (tensor<1x2x7xf32>, tensor<2xi32>) -> tensor<2x7xf32>
  return %2 : tensor<2x7xf32>
}

// -----

// The GPU delegate takes a comparison only with a single user.
// CHECK-LABEL:  func.func @cse(
// KEEP-COUNT-2:   tfl.less
// FREE:           tfl.less
// CHECK-NOT:      tfl.less
func.func @cse(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %0 = "tfl.less"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  // expected-remark @below {{1 of 'cse' for gpu;}}
  %1 = "tfl.less"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %2 = "tfl.select_v2"(%0, %x, %y) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %3 = "tfl.select_v2"(%1, %y, %x) : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %2, %3 : tensor<4xf32>, tensor<4xf32>
}
