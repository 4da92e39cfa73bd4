// RUN: edgeir-opt %s -p tfl-pack-float16 | filecheck %s

// A constant of another dialect's type stays.
// CHECK:      relax.constant dense<1.000000e+00> : tensor<8x8xf32>
// CHECK-NEXT: return
func.func @main() -> !relax.tensor<[8, 8], f32> {
  %0 = relax.constant dense<1.0> : tensor<8x8xf32>
  return %0 : !relax.tensor<[8, 8], f32>
}
