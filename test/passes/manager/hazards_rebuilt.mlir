// RUN: edgeir-opt %s -p 'tfl-set-batch{size=2 axes=0,none},tfl-legalize{max-rank=3}' -o %t.tflite 2>&1 | filecheck %s

// No rewrite mends this product, but it was as wrong before the passes rebuilt it.
// CHECK-NOT: error
// CHECK: warning: XNNPACK reads the weights {{.*}}; fold them into a constant
!w = tensor<2x2x!quant.uniform<i8:f32, 0.5>>
func.func @main(%x: tensor<1x1x2x2xf32>, %w: !w) -> tensor<1x1x2x2xf32> {
  %y = "tfl.batch_matmul"(%x, %w) : (tensor<1x1x2x2xf32>, !w) -> tensor<1x1x2x2xf32>
  return %y : tensor<1x1x2x2xf32>
}
