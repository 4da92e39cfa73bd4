// RUN: edgeir-opt %s -p 'tfl-reduce-latency' --verify-numerics | filecheck %s

// CHECK-LABEL: @one_axis(
// CHECK-NOT: tfl.padv2
// CHECK: tfl.concatenation
func.func @one_axis(%0: tensor<4x16x8xf32>) -> tensor<4x16x9xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [0, 0], [0, 1]]> : tensor<3x2xi32>}> : () -> tensor<3x2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %3 = "tfl.padv2"(%0, %1, %2) : (tensor<4x16x8xf32>, tensor<3x2xi32>, tensor<f32>) -> tensor<4x16x9xf32>
  func.return %3 : tensor<4x16x9xf32>
}

// CHECK-LABEL: @two_axes(
// CHECK: tfl.padv2
func.func @two_axes(%0: tensor<4x16x8xf32>) -> tensor<4x17x9xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[[0, 0], [1, 0], [0, 1]]> : tensor<3x2xi32>}> : () -> tensor<3x2xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %3 = "tfl.padv2"(%0, %1, %2) : (tensor<4x16x8xf32>, tensor<3x2xi32>, tensor<f32>) -> tensor<4x17x9xf32>
  func.return %3 : tensor<4x17x9xf32>
}
