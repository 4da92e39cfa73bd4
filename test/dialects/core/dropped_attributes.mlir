// RUN: edgeir-opt %s --verify-diagnostics -o %t.tflite
// RUN: edgeir-opt %t.tflite | filecheck %s

// CHECK-COUNT-2: tfl.squared_difference
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  // expected-warning @+1 {{op has no property 'fused_activation_function', so the model leaves it out}}
  %0 = tfl.squared_difference %x, %x {fused_activation_function = "RELU6"} : tensor<4xf32>
  %1 = tfl.squared_difference %0, %x {acme.free, fused_activation_function = "RELU6"} : tensor<4xf32>
  return %1 : tensor<4xf32>
}
