// RUN: edgeir-opt %s --split-input-file -p tfl-saturate-masks --verify-numerics | filecheck %s

// CHECK-LABEL: func.func @added_mask(
// CHECK-DAG:     %[[SUM:.*]] = tfl.add
// CHECK-DAG:     %[[LOWEST:.*]] = "tfl.pseudo_const"() <{value = dense<-3.40282347E+38> : tensor<f32>}>
// CHECK:         %[[LOGITS:.*]] = "tfl.maximum"(%[[SUM]], %[[LOWEST]])
// CHECK-NEXT:    "tfl.softmax"(%[[LOGITS]])
func.func @added_mask(%x: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %mask = arith.constant dense<[[0xFF800000, 0xFF800000], [0xFF800000, 0.0]]> : tensor<2x2xf32>
  %0 = "tfl.add"(%x, %mask) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = "tfl.softmax"(%0) {beta = 1.0 : f32} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: func.func @scaled_and_reshaped(
// CHECK:         tfl.sub
// CHECK-NEXT:    %[[SCALED:.*]] = tfl.mul
// CHECK:         %[[LOGITS:.*]] = "tfl.maximum"(%[[SCALED]],
// CHECK-NEXT:    "tfl.reshape"(%[[LOGITS]],
func.func @scaled_and_reshaped(%x: tensor<4xf32>, %mask: tensor<4xf32>) -> tensor<2x2xf32> {
  %scale = arith.constant dense<0.5> : tensor<f32>
  %shape = arith.constant dense<2> : tensor<2xi32>
  %0 = "tfl.sub"(%x, %mask) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.mul"(%0, %scale) : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %2 = "tfl.reshape"(%1, %shape) : (tensor<4xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  %3 = "tfl.log_softmax"(%2) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %3 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: func.func @negative_softmax_is_further_on(
// CHECK-NOT:     tfl.maximum
func.func @negative_softmax_is_further_on(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.add"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.tanh"(%0) : (tensor<4xf32>) -> tensor<4xf32>
  %2 = "tfl.softmax"(%1) {beta = 1.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// -----

// CHECK-LABEL: func.func @negative_only_scaled(
// CHECK-NOT:     tfl.maximum
func.func @negative_only_scaled(%x: tensor<4xf32>, %scale: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.mul"(%x, %scale) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.softmax"(%0) {beta = 1.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: func.func @negative_activation(
// CHECK-NOT:     tfl.maximum
func.func @negative_activation(%x: tensor<4xf32>, %y: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.add"(%x, %y) {fused_activation_function = "RELU"} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.softmax"(%0) {beta = 1.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

// -----

// CHECK-LABEL: func.func @negative_quantized(
// CHECK-NOT:     tfl.maximum
!logits = tensor<4x!quant.uniform<i8:f32, 0.5>>
!shares = tensor<4x!quant.uniform<i8:f32, 0.00390625:-128>>
func.func @negative_quantized(%x: !logits, %y: !logits) -> !shares {
  %0 = "tfl.add"(%x, %y) : (!logits, !logits) -> !logits
  %1 = "tfl.softmax"(%0) {beta = 1.0 : f32} : (!logits) -> !shares
  return %1 : !shares
}
