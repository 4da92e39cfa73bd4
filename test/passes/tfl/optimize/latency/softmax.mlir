// RUN: edgeir-opt %s -p 'tfl-simplify-reshapes' --verify-numerics | filecheck %s

// CHECK-LABEL: @rows_stay(
// CHECK-NOT: tfl.reshape
// CHECK: return
func.func @rows_stay(%0: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 3, 4]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<6x4xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  %3 = "tfl.softmax"(%2) <{beta = 1.0 : f32}> : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[6, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  func.return %5 : tensor<6x4xf32>
}

// CHECK-LABEL: @rows_change(
// CHECK: tfl.softmax{{.*}}tensor<2x4x3xf32>
func.func @rows_change(%0: tensor<6x4xf32>) -> tensor<6x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[2, 4, 3]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<6x4xf32>, tensor<3xi32>) -> tensor<2x4x3xf32>
  %3 = "tfl.softmax"(%2) <{beta = 1.0 : f32}> : (tensor<2x4x3xf32>) -> tensor<2x4x3xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[6, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<2x4x3xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  func.return %5 : tensor<6x4xf32>
}
