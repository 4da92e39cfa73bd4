// RUN: edgeir-info %s | filecheck %s

// 72 weights, 4 biases and a zero point; each of 9 positions meets each weight.
// CHECK: 77 parameters
// CHECK: multiply-adds: 648
func.func @main(%x: tensor<1x5x5x2xf32>) -> tensor<1x3x3x4xf32> {
  %w = tosa.const {values = dense<1.0> : tensor<4x3x3x2xf32>}
  %b = tosa.const {values = dense<2.0> : tensor<4xf32>}
  %z = tosa.const {values = dense<0.0> : tensor<1xf32>}
  %y = tosa.conv2d %x, %w, %b, %z, %z {acc_type = f32}
  return %y : tensor<1x3x3x4xf32>
}
