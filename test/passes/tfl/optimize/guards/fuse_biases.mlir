// RUN: edgeir-opt %s -p tfl-fuse-biases --split-input-file --compact | filecheck %s

// In each function, one guard alone stops a rewrite.

// CHECK-LABEL: @transposed_convolution(
// CHECK: tfl.transpose_conv %c0, %c1, %x, %none
// CHECK: tfl.add %a, %c2
func.func @transposed_convolution(%x: tensor<1x2x2x1xf32>) -> tensor<1x4x4x1xf32> {
  %c0 = tfl.pseudo_const dense<[1, 4, 4, 1]> : tensor<4xi32>
  %c1 = tfl.pseudo_const dense<1.0> : tensor<1x2x2x1xf32>
  %none = tfl.no_value -> none
  %a = tfl.transpose_conv %c0, %c1, %x, %none {padding = "SAME", stride_h = 2, stride_w = 2}
  %c2 = tfl.pseudo_const dense<1.0> : tensor<f32>
  %y = tfl.add %a, %c2
  return %y : tensor<1x4x4x1xf32>
}
