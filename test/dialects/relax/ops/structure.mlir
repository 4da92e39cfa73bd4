// RUN: edgeir-opt %s | filecheck %s
// RUN: edgeir-opt %s --mlir-print-op-generic | edgeir-opt | filecheck %s

// CHECK-LABEL: private @types(
// CHECK-SAME: !relax.tensor<[n, 3, 2 * h + 1], f32, "cuda:0">,
// CHECK-SAME: !relax.tensor<rank 2, ui8>, !relax.tensor<*, "llvm:1:shared">, !relax.tensor<[]>,
// CHECK-SAME: !relax.shape<[(h + 1) floordiv 2, n mod 3, min(n, 4), -1]>,
// CHECK-SAME: !relax.tuple<!relax.prim<i1>, !relax.object, !relax.tuple<>>)
func.func private @types(
  !relax.tensor<[n, 1 + 2, h + 1 + h], f32, "cuda:0:global">,
  !relax.tensor<rank 2, ui8>, !relax.tensor<*, "llvm:1:shared">, !relax.tensor<[]>,
  !relax.shape<[(h - 1) floordiv 2 + 1, (4 * n + 6) mod 3, min(5, min(4, n)), -1]>,
  !relax.tuple<!relax.prim<i1>, !relax.object, !relax.tuple<>>)

// CHECK-LABEL: @ops(
// CHECK-NEXT: relax.constant dense<[1, 2]> : tensor<2xi32>
// CHECK-NEXT: relax.constant dense<true> : tensor<i1> -> !relax.tensor<[], i1, "cuda:0">
// CHECK-NEXT: relax.shape values = [2 * n, -1] :
// CHECK-NEXT: relax.prim_value value = -1.0e-05, dtype = "float32" :
// CHECK-NEXT: relax.prim_value value = -inf :
// CHECK-NEXT: relax.prim_value value = -n {note} :
// CHECK-NEXT: relax.tuple : () -> !relax.tuple<>
func.func @ops(%x: !relax.tensor<[n]>) {
  %0 = relax.constant dense<[1, 2]> : tensor<2xi32>
  %1 = relax.constant dense<true> : tensor<i1> -> !relax.tensor<[], i1, "cuda">
  %2 = relax.shape values = [n + n, -1] : () -> !relax.shape<rank 2>
  %3 = relax.prim_value dtype = "float32", value = -0.00001 : () -> !relax.prim<f32>
  %4 = relax.prim_value value = -inf, dtype = none : () -> !relax.prim<f64>
  %5 = relax.prim_value value = -n {note} : () -> !relax.prim<i64>
  %6 = relax.tuple : () -> !relax.tuple<>
  return
}
