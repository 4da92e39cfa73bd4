// RUN: edgeir-opt %s -p 'tfl-reduce-latency' --verify-numerics | filecheck %s

// CHECK-LABEL: @zero_point(
// CHECK: tfl.batch_matmul{{.*}}tensor<2x24x20xf32>
// CHECK: tfl.quantize
func.func @zero_point(%0: tensor<2x24x16x!quant.uniform<i8:f32, 3.125000e-02:3>>, %1: tensor<2x16x20x!quant.uniform<i8:f32, 4.687500e-02:-7>>) -> tensor<2x24x20x!quant.uniform<i8:f32, 7.500000e-01:-5>> {
  %2 = "tfl.batch_matmul"(%0, %1) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<2x24x16x!quant.uniform<i8:f32, 3.125000e-02:3>>, tensor<2x16x20x!quant.uniform<i8:f32, 4.687500e-02:-7>>) -> tensor<2x24x20x!quant.uniform<i8:f32, 7.500000e-01:-5>>
  func.return %2 : tensor<2x24x20x!quant.uniform<i8:f32, 7.500000e-01:-5>>
}

// CHECK-LABEL: @delegated(
// CHECK-NOT: tfl.dequantize
// CHECK: return
func.func @delegated(%0: tensor<2x24x16x!quant.uniform<i8:f32, 3.125000e-02:3>>, %1: tensor<2x16x20x!quant.uniform<i8:f32, 4.687500e-02>>) -> tensor<2x24x20x!quant.uniform<i8:f32, 7.500000e-01:-5>> {
  %2 = "tfl.batch_matmul"(%0, %1) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<2x24x16x!quant.uniform<i8:f32, 3.125000e-02:3>>, tensor<2x16x20x!quant.uniform<i8:f32, 4.687500e-02>>) -> tensor<2x24x20x!quant.uniform<i8:f32, 7.500000e-01:-5>>
  func.return %2 : tensor<2x24x20x!quant.uniform<i8:f32, 7.500000e-01:-5>>
}

// CHECK-LABEL: @long_sums(
// CHECK-NOT: tfl.dequantize
// CHECK: return
func.func @long_sums(%0: tensor<24x300x!quant.uniform<i8:f32, 3.125000e-02:-128>>, %1: tensor<300x20x!quant.uniform<i8:f32, 4.687500e-02:127>>) -> tensor<24x20x!quant.uniform<i8:f32, 7.500000e-01:-5>> {
  %2 = "tfl.batch_matmul"(%0, %1) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<24x300x!quant.uniform<i8:f32, 3.125000e-02:-128>>, tensor<300x20x!quant.uniform<i8:f32, 4.687500e-02:127>>) -> tensor<24x20x!quant.uniform<i8:f32, 7.500000e-01:-5>>
  func.return %2 : tensor<24x20x!quant.uniform<i8:f32, 7.500000e-01:-5>>
}

// The cost model expects the added operators to take longer.
// CHECK-LABEL: @too_small(
// CHECK-NOT: tfl.dequantize
// CHECK: return
func.func @too_small(%0: tensor<2x2x!quant.uniform<i8:f32, 3.125000e-02:3>>, %1: tensor<2x2x!quant.uniform<i8:f32, 4.687500e-02:-7>>) -> tensor<2x2x!quant.uniform<i8:f32, 7.500000e-01:-5>> {
  %2 = "tfl.batch_matmul"(%0, %1) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<2x2x!quant.uniform<i8:f32, 3.125000e-02:3>>, tensor<2x2x!quant.uniform<i8:f32, 4.687500e-02:-7>>) -> tensor<2x2x!quant.uniform<i8:f32, 7.500000e-01:-5>>
  func.return %2 : tensor<2x2x!quant.uniform<i8:f32, 7.500000e-01:-5>>
}
