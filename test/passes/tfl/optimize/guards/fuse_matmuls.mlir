// RUN: edgeir-opt %s -p tfl-fuse-matmuls --split-input-file --compact | filecheck %s

// In each function, one guard alone stops a rewrite.

// CHECK-LABEL: @empty_matrices(
// CHECK: tfl.transpose %x, %c0
// CHECK: tfl.reshape %t, %c1
// CHECK: tfl.batch_matmul %a, %z
func.func @empty_matrices(%x: tensor<1x0x3xf32>, %z: tensor<0x2xf32>) -> tensor<3x2xf32> {
  %c0 = tfl.pseudo_const dense<[0, 2, 1]> : tensor<3xi32>
  %t = tfl.transpose %x, %c0
  %c1 = tfl.pseudo_const dense<[3, 0]> : tensor<2xi32>
  %a = tfl.reshape %t, %c1
  %y = tfl.batch_matmul %a, %z
  return %y : tensor<3x2xf32>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>

// CHECK-LABEL: @quantised_weights(
// CHECK: tfl.transpose %x, %c0
// CHECK: tfl.batch_matmul %t, %w
func.func @quantised_weights(%x: tensor<3x2xf32>, %w: tensor<3x4x!q>) -> tensor<2x4xf32> {
  %c0 = tfl.pseudo_const dense<[1, 0]> : tensor<2xi32>
  %t = tfl.transpose %x, %c0
  %y = tfl.batch_matmul %t, %w -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}
