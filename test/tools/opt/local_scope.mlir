// RUN: edgeir-opt %s | filecheck %s --check-prefix=ALIASES
// RUN: edgeir-opt %s --mlir-print-local-scope | filecheck %s

// ALIASES: func.func @f(%x: !tensor0) -> !tensor0
// CHECK-NOT: !tensor0
// CHECK:     func.func @f(%x: !relax.tensor<[n], f32>) -> !relax.tensor<[n], f32>
!t = !relax.tensor<[n], f32>
module attributes {edgeir.type_aliases} {
  func.func @f(%x: !t) -> !t {
    return %x : !t
  }
}
