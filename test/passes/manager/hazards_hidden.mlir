// RUN: edgeir-opt %s -p tfl-avoid-hazards -o %t.tflite 2>&1 | filecheck %s

// The op comes with two hazards. The one that stays after the other is mended is not new.
// CHECK-NOT: mixes up
// CHECK:     warning: {{.*}} keeps the sums of its first weights
// CHECK-NOT: mixes up
!w = tensor<2x2x2x2x!quant.uniform<i8:f32, 0.5>>
func.func @main(%x: tensor<2x2x2x2xf32>, %w: !w) -> tensor<2x2x2x2xf32> {
  %0 = "tfl.batch_matmul"(%x, %w) <{asymmetric_quantize_inputs = true}> : (tensor<2x2x2x2xf32>, !w) -> tensor<2x2x2x2xf32>
  return %0 : tensor<2x2x2x2xf32>
}
