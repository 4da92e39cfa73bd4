// RUN: edgeir-opt %s -p 'loco-reorder-decodes,loco-simplify-domain-conversions' --verify-numerics | filecheck %s

// CHECK-LABEL: func.func @residual(
// CHECK-NEXT:    loco.eltwise_sub %f, %g
// CHECK-NEXT:    loco.relu
// CHECK-NEXT:    loco.feature_decode
// CHECK-NEXT:    return
func.func @residual(%f: !loco.feature<2x3x3x3xf32>, %g: !loco.feature<2x3x3x3xf32>) -> tensor<2x3x3x3xf32> {
  %d = loco.feature_decode %f, layout = NCHW : (!loco.feature<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  %e = loco.feature_decode %g, layout = NCHW : (!loco.feature<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  %0 = loco.eltwise_sub %d, %e : (tensor<2x3x3x3xf32>, tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  %1 = loco.relu %0 : (tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  return %1 : tensor<2x3x3x3xf32>
}

// CHECK-LABEL: func.func @other_operand_is_encoded(
// CHECK-NEXT:    %[[X:.*]] = loco.feature_encode %x, layout = NCHW
// CHECK-NEXT:    loco.eltwise_sub %[[X]], %f
func.func @other_operand_is_encoded(%f: !loco.feature<2x3x3x3xf32>, %x: tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32> {
  %d = loco.feature_decode %f, layout = NCHW : (!loco.feature<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  %0 = loco.eltwise_sub %x, %d : (tensor<2x3x3x3xf32>, tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  return %0 : tensor<2x3x3x3xf32>
}

// CHECK-LABEL: func.func @negative_no_feature(
// CHECK-NEXT:    loco.relu %x
// CHECK-NEXT:    loco.tensor_softmax {{.*}} axis = 1
func.func @negative_no_feature(%x: tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32> {
  %0 = loco.relu %x : (tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  %1 = loco.tensor_softmax %0, axis = 1 : (tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  return %1 : tensor<2x3x3x3xf32>
}

// CHECK-LABEL: func.func @bias_on_channels(
// CHECK-NEXT:    loco.feature_bias_add %f, %b
func.func @bias_on_channels(%f: !loco.feature<2x3x3x3xf32>, %b: !loco.bias<3xf32>) -> tensor<2x3x3x3xf32> {
  %d = loco.feature_decode %f, layout = NCHW : (!loco.feature<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  %0 = loco.tensor_bias_add %d, %b, axis = 1 : (tensor<2x3x3x3xf32>, !loco.bias<3xf32>) -> tensor<2x3x3x3xf32>
  return %0 : tensor<2x3x3x3xf32>
}

// CHECK-LABEL: func.func @bias_on_width(
// CHECK-NOT:     feature_bias_add
// CHECK:         loco.tensor_bias_add {{.*}} axis = 2
func.func @bias_on_width(%f: !loco.feature<2x3x3x3xf32>, %b: !loco.bias<3xf32>) -> tensor<2x3x3x3xf32> {
  %d = loco.feature_decode %f, layout = NCHW : (!loco.feature<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  %0 = loco.tensor_bias_add %d, %b, axis = 3 : (tensor<2x3x3x3xf32>, !loco.bias<3xf32>) -> tensor<2x3x3x3xf32>
  return %0 : tensor<2x3x3x3xf32>
}

// CHECK-LABEL: func.func @axes_move(
// CHECK-NEXT:    loco.feature_decode %f, layout = NHWC
// CHECK:         loco.tensor_concat {{.*}} axis = 3
// CHECK-NEXT:    loco.tensor_constant_pad {{.*}}[0, 0], [0, 2], [3, 0], [1, 0]
// CHECK-NEXT:    loco.tensor_softmax {{.*}} axis = 3
// CHECK-NEXT:    loco.tensor_reduce {{.*}} axes = [1, 2]
// CHECK-NEXT:    loco.tensor_broadcast {{.*}}[2, 4]
// CHECK-NEXT:    loco.feature_encode {{.*}} layout = NHWC
// CHECK-NEXT:    return
func.func @axes_move(%f: !loco.feature<2x3x3x3xf32>, %c: tensor<1xf32>) -> !loco.feature<2x1x4x7xf32> {
  %d = loco.feature_decode %f, layout = NCHW : (!loco.feature<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  %0 = loco.tensor_concat %d, %d, axis = 1 : (tensor<2x3x3x3xf32>, tensor<2x3x3x3xf32>) -> tensor<2x6x3x3xf32>
  %1 = loco.tensor_constant_pad %0, %c, padding = [[0, 0], [1, 0], [0, 2], [3, 0]] : (tensor<2x6x3x3xf32>, tensor<1xf32>) -> tensor<2x7x5x6xf32>
  %2 = loco.tensor_softmax %1, axis = 1 : (tensor<2x7x5x6xf32>) -> tensor<2x7x5x6xf32>
  %3 = loco.tensor_reduce %2, func = max, axes = [2, 3] : (tensor<2x7x5x6xf32>) -> tensor<2x7x1x1xf32>
  %4 = loco.tensor_broadcast %3, mapping = [[3, 4]] : (tensor<2x7x1x1xf32>) -> tensor<2x7x1x4xf32>
  %5 = loco.feature_encode %4, layout = NCHW : (tensor<2x7x1x4xf32>) -> !loco.feature<2x1x4x7xf32>
  return %5 : !loco.feature<2x1x4x7xf32>
}

// CHECK-LABEL: func.func @negative_already_nhwc(
// CHECK-NEXT:    %d = loco.feature_decode
// CHECK-NEXT:    loco.tensor_softmax %d, axis = 1
// CHECK-NEXT:    return
func.func @negative_already_nhwc(%f: !loco.feature<2x3x3x3xf32>) -> tensor<2x3x3x3xf32> {
  %d = loco.feature_decode %f, layout = NHWC : (!loco.feature<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  %0 = loco.tensor_softmax %d, axis = 1 : (tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  return %0 : tensor<2x3x3x3xf32>
}

// The tanh would need a decoder of its own.
// CHECK-LABEL: func.func @branch_of_an_encoded_input(
// CHECK:         loco.relu {{.*}} -> !loco.feature
// CHECK-NEXT:    loco.tanh %x
func.func @branch_of_an_encoded_input(%x: tensor<2x3x3x3xf32>) -> (!loco.feature<2x3x3x3xf32>, !loco.feature<2x3x3x3xf32>, tensor<2x3x3x3xf32>) {
  %f = loco.feature_encode %x, layout = NCHW : (tensor<2x3x3x3xf32>) -> !loco.feature<2x3x3x3xf32>
  %0 = loco.relu %x : (tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  %1 = loco.feature_encode %0, layout = NCHW : (tensor<2x3x3x3xf32>) -> !loco.feature<2x3x3x3xf32>
  %2 = loco.tanh %x : (tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  return %f, %1, %2 : !loco.feature<2x3x3x3xf32>, !loco.feature<2x3x3x3xf32>, tensor<2x3x3x3xf32>
}

// CHECK-LABEL: func.func @broadcast_is_encoded_first(
// CHECK-NEXT:    loco.tensor_transpose %x
// CHECK-NEXT:    loco.tensor_broadcast {{.*}}[1, 4]
func.func @broadcast_is_encoded_first(%x: tensor<2x3x1x1xf32>) -> !loco.feature<2x4x1x3xf32> {
  %0 = loco.tensor_broadcast %x, mapping = [[2, 4]] : (tensor<2x3x1x1xf32>) -> tensor<2x3x4x1xf32>
  %1 = loco.feature_encode %0, layout = NCHW : (tensor<2x3x4x1xf32>) -> !loco.feature<2x4x1x3xf32>
  return %1 : !loco.feature<2x4x1x3xf32>
}

// CHECK-LABEL: func.func @transposes_are_absorbed(
// CHECK-NEXT:    loco.feature_decode %f, layout = NHWC
// CHECK-NEXT:    loco.feature_encode %x, layout = NCHW
// CHECK-NEXT:    return
func.func @transposes_are_absorbed(%f: !loco.feature<2x3x3x3xf32>, %x: tensor<2x3x3x3xf32>) -> (tensor<2x3x3x3xf32>, !loco.feature<2x3x3x3xf32>) {
  %d = loco.feature_decode %f, layout = NCHW : (!loco.feature<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  %0 = loco.tensor_transpose %d, perm = [0, 2, 3, 1] : (tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  %1 = loco.tensor_transpose %x, perm = [0, 2, 3, 1] : (tensor<2x3x3x3xf32>) -> tensor<2x3x3x3xf32>
  %2 = loco.feature_encode %1, layout = NHWC : (tensor<2x3x3x3xf32>) -> !loco.feature<2x3x3x3xf32>
  return %0, %2 : tensor<2x3x3x3xf32>, !loco.feature<2x3x3x3xf32>
}

// CHECK-LABEL: func.func @negative_transpose_of_a_tensor(
// CHECK-NEXT:    loco.tensor_transpose %x
func.func @negative_transpose_of_a_tensor(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %0 = loco.tensor_transpose %x, perm = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @encoder_moves_up(
// CHECK-NEXT:    loco.feature_encode %x
// CHECK-NEXT:    loco.tanh
func.func @encoder_moves_up(%x: tensor<1x2x3x4xf32>) -> !loco.feature<1x3x4x2xf32> {
  %0 = loco.tanh %x : (tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  %1 = loco.feature_encode %0, layout = NCHW : (tensor<1x2x3x4xf32>) -> !loco.feature<1x3x4x2xf32>
  return %1 : !loco.feature<1x3x4x2xf32>
}

// CHECK-LABEL: func.func @negative_encoder_would_double(
// CHECK-NEXT:    loco.eltwise_add %x, %y
func.func @negative_encoder_would_double(%x: tensor<1x2x3x4xf32>, %y: tensor<1x2x3x4xf32>) -> !loco.feature<1x3x4x2xf32> {
  %0 = loco.eltwise_add %x, %y : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  %1 = loco.feature_encode %0, layout = NCHW : (tensor<1x2x3x4xf32>) -> !loco.feature<1x3x4x2xf32>
  return %1 : !loco.feature<1x3x4x2xf32>
}

// CHECK-LABEL: func.func @past_a_reshape(
// CHECK-NEXT:    loco.relu %x
// CHECK-NEXT:    loco.feature_decode
// CHECK-NEXT:    loco.fixed_reshape
func.func @past_a_reshape(%x: !loco.feature<1x3x4x2xf32>) -> tensor<24xf32> {
  %0 = loco.feature_decode %x, layout = NCHW : (!loco.feature<1x3x4x2xf32>) -> tensor<1x2x3x4xf32>
  %1 = loco.fixed_reshape %0, shape = [24] : (tensor<1x2x3x4xf32>) -> tensor<24xf32>
  %2 = loco.relu %1 : (tensor<24xf32>) -> tensor<24xf32>
  return %2 : tensor<24xf32>
}

// CHECK-LABEL: func.func @negative_reshape_has_a_second_user(
// CHECK:         loco.fixed_reshape
// CHECK-NEXT:    loco.relu
func.func @negative_reshape_has_a_second_user(%x: !loco.feature<1x3x4x2xf32>) -> (tensor<24xf32>, tensor<24xf32>) {
  %0 = loco.feature_decode %x, layout = NCHW : (!loco.feature<1x3x4x2xf32>) -> tensor<1x2x3x4xf32>
  %1 = loco.fixed_reshape %0, shape = [24] : (tensor<1x2x3x4xf32>) -> tensor<24xf32>
  %2 = loco.relu %1 : (tensor<24xf32>) -> tensor<24xf32>
  return %1, %2 : tensor<24xf32>, tensor<24xf32>
}
