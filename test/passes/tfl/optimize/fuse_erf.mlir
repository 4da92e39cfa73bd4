// RUN: edgeir-opt %s -p 'tfl-fuse-formulas' --verify-numerics --no-numerics-strict | filecheck %s

// CHECK-LABEL: func.func @gelu(
// CHECK-NEXT:    tfl.gelu{{.*}}approximate = false
// CHECK-NEXT:    return
func.func @gelu(%x: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %root = "tfl.pseudo_const"() <{value = dense<1.4142135> : tensor<f32>}> : () -> tensor<f32>
  %one = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %half = "tfl.pseudo_const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %0 = tfl.div(%x, %root) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %1 = "tfl.custom"(%0) <{custom_code = "FlexErf"}> : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %2 = tfl.add(%1, %one) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %3 = tfl.mul %x, %2 : tensor<4x3xf32>
  %4 = tfl.mul(%3, %half) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  return %4 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @negative_another_scale(
// CHECK:         tfl.custom
func.func @negative_another_scale(%x: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %root = "tfl.pseudo_const"() <{value = dense<1.5> : tensor<f32>}> : () -> tensor<f32>
  %one = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %half = "tfl.pseudo_const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %0 = tfl.div(%x, %root) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %1 = "tfl.custom"(%0) <{custom_code = "Erf"}> : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %2 = tfl.add(%1, %one) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %3 = tfl.mul %x, %2 : tensor<4x3xf32>
  %4 = tfl.mul(%3, %half) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  return %4 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @negative_another_op(
// CHECK:         tfl.custom
func.func @negative_another_op(%x: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %root = "tfl.pseudo_const"() <{value = dense<1.4142135> : tensor<f32>}> : () -> tensor<f32>
  %one = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %half = "tfl.pseudo_const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %0 = tfl.div(%x, %root) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %1 = "tfl.custom"(%0) <{custom_code = "Erfc"}> : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %2 = tfl.add(%1, %one) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %3 = tfl.mul %x, %2 : tensor<4x3xf32>
  %4 = tfl.mul(%3, %half) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  return %4 : tensor<4x3xf32>
}
