// RUN: edgeir-opt %s -p canonicalize | filecheck %s

// CHECK-LABEL: @cast_of_an_unknown_dtype(
// CHECK-NEXT:    relax.astype %x, dtype = "float16"
// CHECK-NEXT:    relax.astype {{.*}} "float32"
func.func @cast_of_an_unknown_dtype(%x: !relax.tensor<[4]>) -> !relax.tensor<[4], f32> {
  %0 = relax.astype %x, dtype = "float16" : (!relax.tensor<[4]>) -> !relax.tensor<[4], f16>
  %1 = relax.astype %0, dtype = "float32" : (!relax.tensor<[4], f16>) -> !relax.tensor<[4], f32>
  return %1 : !relax.tensor<[4], f32>
}
