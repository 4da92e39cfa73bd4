// RUN: edgeir-opt %s --split-input-file -p tfl-fuse-activations --verify-numerics | filecheck %s

// The fused op takes the activation's name.
// CHECK-LABEL: func.func @conv_relu(
// CHECK-NEXT:    %[[Y:.*]] = "tfl.conv_2d"({{.*}}fused_activation_function = "RELU",{{.*}} loc("relu")
// CHECK-NEXT:    return %[[Y]]
func.func @conv_relu(%x: tensor<1x4x4x2xf32>, %w: tensor<3x1x1x2xf32>, %b: tensor<3xf32>) -> tensor<1x4x4x3xf32> {
  %0 = "tfl.conv_2d"(%x, %w, %b) <{padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}> : (tensor<1x4x4x2xf32>, tensor<3x1x1x2xf32>, tensor<3xf32>) -> tensor<1x4x4x3xf32> loc("conv")
  %1 = "tfl.relu"(%0) : (tensor<1x4x4x3xf32>) -> tensor<1x4x4x3xf32> loc("relu")
  return %1 : tensor<1x4x4x3xf32>
}

// CHECK-LABEL: func.func @two_clamps(
// CHECK-NEXT:    %[[Y:.*]] = tfl.mul {{.*}}"RELU6"
// CHECK-NEXT:    return %[[Y]]
func.func @two_clamps(%x: tensor<?x8xf32>) -> tensor<?x8xf32> {
  %0 = tfl.mul %x, %x {fused_activation_function = "RELU"} : tensor<?x8xf32>
  %1 = "tfl.relu6"(%0) : (tensor<?x8xf32>) -> tensor<?x8xf32>
  %2 = "tfl.relu"(%1) : (tensor<?x8xf32>) -> tensor<?x8xf32>
  return %2 : tensor<?x8xf32>
}

// [-1, 1] and [0, inf) meet in [0, 1], which no fused activation is.
// CHECK-LABEL: func.func @negative_no_common_clamp(
// CHECK:         "tfl.relu"
func.func @negative_no_common_clamp(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = tfl.add %x, %x {fused_activation_function = "RELU_N1_TO_1"} : tensor<8xf32>
  %1 = "tfl.relu"(%0) : (tensor<8xf32>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: func.func @negative_returned_too(
// CHECK-NEXT:    tfl.add {{.*}}"NONE"
// CHECK-NEXT:    "tfl.relu"
func.func @negative_returned_too(%x: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  %0 = tfl.add %x, %x {fused_activation_function = "NONE"} : tensor<8xf32>
  %1 = "tfl.relu"(%0) : (tensor<8xf32>) -> tensor<8xf32>
  return %0, %1 : tensor<8xf32>, tensor<8xf32>
}

// LiteRT refuses a concatenation with an activation.
// CHECK-LABEL: func.func @negative_concatenation(
// CHECK:         "tfl.relu"
func.func @negative_concatenation(%x: tensor<4xf32>) -> tensor<8xf32> {
  %0 = "tfl.concatenation"(%x, %x) <{axis = 0 : i32}> : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>
  %1 = "tfl.relu"(%0) : (tensor<8xf32>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// -----

!a = tensor<8x!quant.uniform<i8:f32, 0.1:3>>
!b = tensor<8x!quant.uniform<i8:f32, 0.05:-128>>

// CHECK-LABEL: func.func @quantized(
// CHECK-NEXT:    %[[Y:.*]] = tfl.add {{.*}}"RELU6"
// CHECK-NEXT:    return %[[Y]]
func.func @quantized(%x: !a) -> !a {
  %0 = tfl.add %x, %x {fused_activation_function = "NONE"} : !a
  %1 = "tfl.relu6"(%0) : (!a) -> !a
  return %1 : !a
}

// Rounding once in place of twice would give other integers.
// CHECK-LABEL: func.func @negative_rescaling(
// CHECK:         "tfl.relu"
func.func @negative_rescaling(%x: !a) -> !b {
  %0 = tfl.add %x, %x {fused_activation_function = "NONE"} : !a
  %1 = "tfl.relu"(%0) : (!a) -> !b
  return %1 : !b
}

// -----

// CHECK-LABEL: func.func @negative_after_tanh(
// CHECK:         "tfl.relu"
func.func @negative_after_tanh(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = tfl.add %x, %x {fused_activation_function = "TANH"} : tensor<8xf32>
  %1 = "tfl.relu"(%0) : (tensor<8xf32>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: func.func @negative_half(
// CHECK:         "tfl.relu"
func.func @negative_half(%x: tensor<8xf16>) -> tensor<8xf16> {
  %0 = tfl.add %x, %x {fused_activation_function = "NONE"} : tensor<8xf16>
  %1 = "tfl.relu"(%0) : (tensor<8xf16>) -> tensor<8xf16>
  return %1 : tensor<8xf16>
}

// -----

// LiteRT refuses a fused bound that 32 bits cannot hold. Zero always fits.
!q = tensor<8x!quant.uniform<i8:f32, 1.0e-09:-128>>
// CHECK-LABEL: func.func @tiny_scale(
// CHECK-NEXT:    tfl.add {{.*}} "NONE"
// CHECK-NEXT:    "tfl.relu6"
// CHECK-NEXT:    tfl.add {{.*}} "RELU"
// CHECK-NEXT:    return
func.func @tiny_scale(%x: !q) -> (!q, !q) {
  %0 = tfl.add %x, %x {fused_activation_function = "NONE"} : !q
  %1 = "tfl.relu6"(%0) : (!q) -> !q
  %2 = tfl.add %x, %x {fused_activation_function = "NONE"} : !q
  %3 = "tfl.relu"(%2) : (!q) -> !q
  return %1, %3 : !q, !q
}

// -----

// CHECK-LABEL: func.func @relu_of_a_square(
// CHECK-NOT:     tfl.relu{{\b}}
// CHECK:         tfl.squared_difference{{\b}}
// CHECK-NOT:     tfl.relu{{\b}}
// CHECK:         return
func.func @relu_of_a_square(%0: tensor<4xf32>, %1: tensor<4xf32>) -> tensor<4xf32> {
  %2 = tfl.squared_difference %0, %1 : tensor<4xf32>
  %3 = "tfl.relu"(%2) : (tensor<4xf32>) -> tensor<4xf32>
  func.return %3 : tensor<4xf32>
}

// -----

// CHECK-LABEL: func.func @negative_relu_of_tanh(
// CHECK:         tfl.tanh{{\b}}
// CHECK:         tfl.relu{{\b}}
// CHECK:         return
func.func @negative_relu_of_tanh(%0: tensor<4xf32>) -> tensor<4xf32> {
  %1 = "tfl.tanh"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "tfl.relu"(%1) : (tensor<4xf32>) -> tensor<4xf32>
  func.return %2 : tensor<4xf32>
}
