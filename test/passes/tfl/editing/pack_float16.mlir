// RUN: edgeir-opt %s -p 'tfl-pack-float16{min-elements=2}' --verify-numerics | filecheck %s

// A shared weight is packed once, and an infinity is no overflow.
// CHECK-LABEL: func.func @packed(
// CHECK-NEXT:    %[[W:.*]] = "tfl.pseudo_const"{{.*}} -> tensor<2xf16> loc("w_float16")
// CHECK-NEXT:    "tfl.dequantize"(%[[W]]){{.*}} loc("w")
// CHECK-NEXT:    tfl.maximum
// CHECK-NEXT:    tfl.maximum
func.func @packed(%x: tensor<2xf32>) -> tensor<2xf32> {
  %w = "tfl.pseudo_const"() <{value = dense<[0.1, 0xFF800000]> : tensor<2xf32>}> : () -> tensor<2xf32> loc("w")
  %0 = "tfl.maximum"(%x, %w) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %1 = "tfl.maximum"(%0, %w) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func.func @negative_kept(
// CHECK-NOT:     f16
// CHECK:         return
func.func @negative_kept() -> (tensor<2xf32>, tensor<2xf32>, tensor<1xf32>, tensor<2xf32>, tensor<2xi32>, tensor<2xi32>) {
  %overflows = "tfl.pseudo_const"() <{value = dense<[0.1, -65520.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %underflows = "tfl.pseudo_const"() <{value = dense<[1.0e-9, 0.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %small = "tfl.pseudo_const"() <{value = dense<0.1> : tensor<1xf32>}> : () -> tensor<1xf32>
  %variable = "tfl.pseudo_const"() <{value = dense<0.0> : tensor<2xf32>}> {tfl.is_variable} : () -> tensor<2xf32>
  %integers = "tfl.pseudo_const"() <{value = dense<[1, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %indices = "tfl.pseudo_const"() <{value = dense<[2049.0, 1.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %cast = "tfl.cast"(%indices) : (tensor<2xf32>) -> tensor<2xi32>
  return %overflows, %underflows, %small, %variable, %integers, %cast
      : tensor<2xf32>, tensor<2xf32>, tensor<1xf32>, tensor<2xf32>, tensor<2xi32>, tensor<2xi32>
}
