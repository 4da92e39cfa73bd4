// RUN: edgeir-opt %s -p 'tfl-permute-weights' --verify-numerics | filecheck %s

// CHECK-LABEL: func.func @flatten(
// CHECK-NOT:     tfl.transpose
// CHECK:         "tfl.reshape"(%x,
// CHECK-NEXT:    1.000000e+00, 3.000000e+00, 5.000000e+00, 2.000000e+00, 4.000000e+00, 6.000000e+00
// CHECK-NEXT:    "tfl.fully_connected"
func.func @flatten(%x: tensor<?x2x3xf32>) -> tensor<?x1xf32> {
  %p = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<?x2x3xf32>, tensor<3xi32>) -> tensor<?x3x2xf32>
  %s = "tfl.pseudo_const"() <{value = dense<[-1, 6]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tfl.reshape"(%0, %s) : (tensor<?x3x2xf32>, tensor<2xi32>) -> tensor<?x6xf32>
  %w = "tfl.pseudo_const"() <{value = dense<[[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]]> : tensor<1x6xf32>}> : () -> tensor<1x6xf32>
  %2 = "tfl.fully_connected"(%1, %w) : (tensor<?x6xf32>, tensor<1x6xf32>) -> tensor<?x1xf32>
  return %2 : tensor<?x1xf32>
}

// CHECK-LABEL: func.func @negative_batch_moves(
// CHECK:         tfl.transpose
func.func @negative_batch_moves(%x: tensor<2x2x3xf32>) -> tensor<2x1xf32> {
  %p = "tfl.pseudo_const"() <{value = dense<[1, 0, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x2x3xf32>, tensor<3xi32>) -> tensor<2x2x3xf32>
  %s = "tfl.pseudo_const"() <{value = dense<[2, 6]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tfl.reshape"(%0, %s) : (tensor<2x2x3xf32>, tensor<2xi32>) -> tensor<2x6xf32>
  %w = "tfl.pseudo_const"() <{value = dense<[[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]]> : tensor<1x6xf32>}> : () -> tensor<1x6xf32>
  %2 = "tfl.fully_connected"(%1, %w) : (tensor<2x6xf32>, tensor<1x6xf32>) -> tensor<2x1xf32>
  return %2 : tensor<2x1xf32>
}

// CHECK-LABEL: func.func @negative_rows_are_not_items(
// CHECK:         tfl.transpose
func.func @negative_rows_are_not_items(%x: tensor<2x2x3xf32>) -> tensor<6x1xf32> {
  %p = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x2x3xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
  %s = "tfl.pseudo_const"() <{value = dense<[6, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tfl.reshape"(%0, %s) : (tensor<2x3x2xf32>, tensor<2xi32>) -> tensor<6x2xf32>
  %w = "tfl.pseudo_const"() <{value = dense<[[1.0, 2.0]]> : tensor<1x2xf32>}> : () -> tensor<1x2xf32>
  %2 = "tfl.fully_connected"(%1, %w) : (tensor<6x2xf32>, tensor<1x2xf32>) -> tensor<6x1xf32>
  return %2 : tensor<6x1xf32>
}

// CHECK-LABEL: func.func @negative_second_user(
// CHECK:         "tfl.fully_connected"(%1, %w)
func.func @negative_second_user(%x: tensor<2x2x3xf32>) -> (tensor<2x1xf32>, tensor<2x6xf32>) {
  %p = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x2x3xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
  %s = "tfl.pseudo_const"() <{value = dense<[2, 6]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tfl.reshape"(%0, %s) : (tensor<2x3x2xf32>, tensor<2xi32>) -> tensor<2x6xf32>
  %w = "tfl.pseudo_const"() <{value = dense<[[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]]> : tensor<1x6xf32>}> : () -> tensor<1x6xf32>
  %2 = "tfl.fully_connected"(%1, %w) : (tensor<2x6xf32>, tensor<1x6xf32>) -> tensor<2x1xf32>
  return %2, %1 : tensor<2x1xf32>, tensor<2x6xf32>
}

// CHECK-LABEL: func.func @negative_shared_weights(
// CHECK:         tfl.transpose
func.func @negative_shared_weights(%x: tensor<2x2x3xf32>) -> (tensor<2x1xf32>, tensor<1x6xf32>) {
  %p = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x2x3xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
  %s = "tfl.pseudo_const"() <{value = dense<[2, 6]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tfl.reshape"(%0, %s) : (tensor<2x3x2xf32>, tensor<2xi32>) -> tensor<2x6xf32>
  %w = "tfl.pseudo_const"() <{value = dense<[[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]]> : tensor<1x6xf32>}> : () -> tensor<1x6xf32>
  %2 = "tfl.fully_connected"(%1, %w) : (tensor<2x6xf32>, tensor<1x6xf32>) -> tensor<2x1xf32>
  return %2, %w : tensor<2x1xf32>, tensor<1x6xf32>
}

// CHECK-LABEL: func.func @negative_weights_are_no_constant(
// CHECK:         tfl.transpose
func.func @negative_weights_are_no_constant(%x: tensor<2x2x3xf32>, %w: tensor<1x6xf32>) -> tensor<2x1xf32> {
  %p = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x2x3xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
  %s = "tfl.pseudo_const"() <{value = dense<[2, 6]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tfl.reshape"(%0, %s) : (tensor<2x3x2xf32>, tensor<2xi32>) -> tensor<2x6xf32>
  %2 = "tfl.fully_connected"(%1, %w) : (tensor<2x6xf32>, tensor<1x6xf32>) -> tensor<2x1xf32>
  return %2 : tensor<2x1xf32>
}

// CHECK-LABEL: func.func @two_heads(
// CHECK-NOT:     tfl.transpose
func.func @two_heads(%x: tensor<2x2x3xf32>, %v: tensor<1x6xf32>) -> (tensor<2x1xf32>, tensor<2x1xf32>) {
  %p = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x2x3xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
  %s = "tfl.pseudo_const"() <{value = dense<[2, 6]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tfl.reshape"(%0, %s) : (tensor<2x3x2xf32>, tensor<2xi32>) -> tensor<2x6xf32>
  %w = "tfl.pseudo_const"() <{value = dense<[[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]]> : tensor<1x6xf32>}> : () -> tensor<1x6xf32>
  %2 = "tfl.fully_connected"(%1, %w) : (tensor<2x6xf32>, tensor<1x6xf32>) -> tensor<2x1xf32>
  %u = "tfl.pseudo_const"() <{value = dense<[[9.0, 7.0, 5.0, 3.0, 1.0, 0.0]]> : tensor<1x6xf32>}> : () -> tensor<1x6xf32>
  %3 = "tfl.fully_connected"(%1, %u) : (tensor<2x6xf32>, tensor<1x6xf32>) -> tensor<2x1xf32>
  return %2, %3 : tensor<2x1xf32>, tensor<2x1xf32>
}

// CHECK-LABEL: func.func @one_head_must_stay(
// CHECK:         "tfl.fully_connected"(%1, %w)
func.func @one_head_must_stay(%x: tensor<2x2x3xf32>, %v: tensor<1x6xf32>) -> (tensor<2x1xf32>, tensor<2x1xf32>) {
  %p = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x2x3xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
  %s = "tfl.pseudo_const"() <{value = dense<[2, 6]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %1 = "tfl.reshape"(%0, %s) : (tensor<2x3x2xf32>, tensor<2xi32>) -> tensor<2x6xf32>
  %w = "tfl.pseudo_const"() <{value = dense<[[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]]> : tensor<1x6xf32>}> : () -> tensor<1x6xf32>
  %2 = "tfl.fully_connected"(%1, %w) : (tensor<2x6xf32>, tensor<1x6xf32>) -> tensor<2x1xf32>
  %3 = "tfl.fully_connected"(%1, %v) : (tensor<2x6xf32>, tensor<1x6xf32>) -> tensor<2x1xf32>
  return %2, %3 : tensor<2x1xf32>, tensor<2x1xf32>
}

// CHECK-LABEL: func.func @unflatten(
// CHECK-NOT:     tfl.transpose
// CHECK:         return
func.func @unflatten(%x: tensor<2x1xf32>) -> tensor<2x3x2xf32> {
  %w = "tfl.pseudo_const"() <{value = dense<[[1.0], [2.0], [3.0], [4.0], [5.0], [6.0]]> : tensor<6x1xf32>}> : () -> tensor<6x1xf32>
  %b = "tfl.pseudo_const"() <{value = dense<[9.0, 7.0, 5.0, 3.0, 1.0, 0.0]> : tensor<6xf32>}> : () -> tensor<6xf32>
  %0 = "tfl.fully_connected"(%x, %w, %b) <{fused_activation_function = "RELU"}> : (tensor<2x1xf32>, tensor<6x1xf32>, tensor<6xf32>) -> tensor<2x6xf32>
  %s = "tfl.pseudo_const"() <{value = dense<[2, 2, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %1 = "tfl.reshape"(%0, %s) : (tensor<2x6xf32>, tensor<3xi32>) -> tensor<2x2x3xf32>
  %p = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %2 = "tfl.transpose"(%1, %p) : (tensor<2x2x3xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
  return %2 : tensor<2x3x2xf32>
}

// CHECK-LABEL: func.func @negative_unflatten_cuts_rows(
// CHECK:         tfl.transpose
func.func @negative_unflatten_cuts_rows(%x: tensor<2x1xf32>) -> tensor<3x2x2xf32> {
  %w = "tfl.pseudo_const"() <{value = dense<[[1.0], [2.0], [3.0], [4.0], [5.0], [6.0]]> : tensor<6x1xf32>}> : () -> tensor<6x1xf32>
  %b = "tfl.pseudo_const"() <{value = dense<[9.0, 7.0, 5.0, 3.0, 1.0, 0.0]> : tensor<6xf32>}> : () -> tensor<6xf32>
  %0 = "tfl.fully_connected"(%x, %w, %b) <{fused_activation_function = "RELU"}> : (tensor<2x1xf32>, tensor<6x1xf32>, tensor<6xf32>) -> tensor<2x6xf32>
  %s = "tfl.pseudo_const"() <{value = dense<[3, 2, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %1 = "tfl.reshape"(%0, %s) : (tensor<2x6xf32>, tensor<3xi32>) -> tensor<3x2x2xf32>
  %p = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %2 = "tfl.transpose"(%1, %p) : (tensor<3x2x2xf32>, tensor<3xi32>) -> tensor<3x2x2xf32>
  return %2 : tensor<3x2x2xf32>
}

// CHECK-LABEL: func.func @negative_layer_has_a_second_user(
// CHECK:         tfl.transpose
func.func @negative_layer_has_a_second_user(%x: tensor<2x1xf32>) -> (tensor<2x3x2xf32>, tensor<2x6xf32>) {
  %w = "tfl.pseudo_const"() <{value = dense<[[1.0], [2.0], [3.0], [4.0], [5.0], [6.0]]> : tensor<6x1xf32>}> : () -> tensor<6x1xf32>
  %b = "tfl.pseudo_const"() <{value = dense<[9.0, 7.0, 5.0, 3.0, 1.0, 0.0]> : tensor<6xf32>}> : () -> tensor<6xf32>
  %0 = "tfl.fully_connected"(%x, %w, %b) <{fused_activation_function = "RELU"}> : (tensor<2x1xf32>, tensor<6x1xf32>, tensor<6xf32>) -> tensor<2x6xf32>
  %s = "tfl.pseudo_const"() <{value = dense<[2, 2, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %1 = "tfl.reshape"(%0, %s) : (tensor<2x6xf32>, tensor<3xi32>) -> tensor<2x2x3xf32>
  %p = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %2 = "tfl.transpose"(%1, %p) : (tensor<2x2x3xf32>, tensor<3xi32>) -> tensor<2x3x2xf32>
  return %2, %0 : tensor<2x3x2xf32>, tensor<2x6xf32>
}
