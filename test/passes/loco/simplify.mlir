// RUN: edgeir-opt %s -p 'loco-remove-forwards,loco-simplify-domain-conversions,loco-simplify-reshapes' --verify-numerics | filecheck %s

// CHECK-LABEL: func.func @forward(
// CHECK-NEXT:    return %x
func.func @forward(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = loco.forward %x : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_forward_that_changes_the_type(
// CHECK-NEXT:    loco.forward
func.func @negative_forward_that_changes_the_type(%x: tensor<2xf32>) -> tensor<?xf32> {
  %0 = loco.forward %x : (tensor<2xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func.func @encode_decode(
// CHECK-NEXT:    return %x, %b
func.func @encode_decode(%x: tensor<1x2x3x4xf32>, %b: tensor<3xf32>) -> (tensor<1x2x3x4xf32>, tensor<3xf32>) {
  %0 = loco.feature_encode %x, layout = NCHW : (tensor<1x2x3x4xf32>) -> !loco.feature<1x3x4x2xf32>
  %1 = loco.feature_decode %0, layout = NCHW : (!loco.feature<1x3x4x2xf32>) -> tensor<1x2x3x4xf32>
  %2 = loco.bias_encode %b : (tensor<3xf32>) -> !loco.bias<3xf32>
  %3 = loco.bias_decode %2 : (!loco.bias<3xf32>) -> tensor<3xf32>
  return %1, %3 : tensor<1x2x3x4xf32>, tensor<3xf32>
}

// CHECK-LABEL: func.func @encode_decode_in_two_layouts(
// CHECK-NEXT:    loco.tensor_transpose %x, perm = [3, 0, 1, 2]
// CHECK-NEXT:    return
func.func @encode_decode_in_two_layouts(%x: tensor<2x2x2x2xf32>) -> tensor<2x2x2x2xf32> {
  %0 = loco.filter_encode %x, layout = HWIO : (tensor<2x2x2x2xf32>) -> !loco.filter<2x2x2x2xf32>
  %1 = loco.filter_decode %0, layout = OHWI : (!loco.filter<2x2x2x2xf32>) -> tensor<2x2x2x2xf32>
  return %1 : tensor<2x2x2x2xf32>
}

// CHECK-LABEL: func.func @decode_encode(
// CHECK-NEXT:    return %x
func.func @decode_encode(%x: !loco.matrix<2x3xf32>) -> !loco.matrix<2x3xf32> {
  %0 = loco.matrix_decode %x, layout = WH : (!loco.matrix<2x3xf32>) -> tensor<3x2xf32>
  %1 = loco.matrix_encode %0, layout = WH : (tensor<3x2xf32>) -> !loco.matrix<2x3xf32>
  return %1 : !loco.matrix<2x3xf32>
}

// CHECK-LABEL: func.func @negative_decode_encode_in_two_layouts(
// CHECK-NEXT:    loco.matrix_decode
// CHECK-NEXT:    loco.matrix_encode
func.func @negative_decode_encode_in_two_layouts(%x: !loco.matrix<2x2xf32>) -> !loco.matrix<2x2xf32> {
  %0 = loco.matrix_decode %x, layout = WH : (!loco.matrix<2x2xf32>) -> tensor<2x2xf32>
  %1 = loco.matrix_encode %0, layout = HW : (tensor<2x2xf32>) -> !loco.matrix<2x2xf32>
  return %1 : !loco.matrix<2x2xf32>
}

// CHECK-LABEL: func.func @negative_decode_encode_in_two_domains(
// CHECK-NEXT:    loco.feature_decode
// CHECK-NEXT:    loco.filter_encode
func.func @negative_decode_encode_in_two_domains(%x: !loco.feature<2x2x2x2xf32>) -> !loco.filter<2x2x2x2xf32> {
  %0 = loco.feature_decode %x, layout = NHWC : (!loco.feature<2x2x2x2xf32>) -> tensor<2x2x2x2xf32>
  %1 = loco.filter_encode %0, layout = OHWI : (tensor<2x2x2x2xf32>) -> !loco.filter<2x2x2x2xf32>
  return %1 : !loco.filter<2x2x2x2xf32>
}

// CHECK-LABEL: func.func @reshapes_cancel(
// CHECK-NEXT:    return %x
func.func @reshapes_cancel(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = loco.fixed_reshape %x, shape = [6] : (tensor<2x3xf32>) -> tensor<6xf32>
  %1 = loco.fixed_reshape %0, shape = [2, 3] : (tensor<6xf32>) -> tensor<2x3xf32>
  return %1 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @reshape_with_a_second_user(
// CHECK-NEXT:    loco.fixed_reshape %x, shape = [6]
// CHECK-NEXT:    loco.fixed_reshape %x, shape = [3, 2]
func.func @reshape_with_a_second_user(%x: tensor<2x3xf32>) -> (tensor<6xf32>, tensor<3x2xf32>) {
  %0 = loco.fixed_reshape %x, shape = [6] : (tensor<2x3xf32>) -> tensor<6xf32>
  %1 = loco.fixed_reshape %0, shape = [3, 2] : (tensor<6xf32>) -> tensor<3x2xf32>
  return %0, %1 : tensor<6xf32>, tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_reshape_after_another_op(
// CHECK-NEXT:    loco.relu
// CHECK-NEXT:    loco.fixed_reshape
func.func @negative_reshape_after_another_op(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %0 = loco.relu %x : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %1 = loco.fixed_reshape %0, shape = [3, 2] : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}
