// RUN: edgeir-opt %s -p canonicalize | filecheck %s

// MLIR takes -1 for a start that is not known yet. Such a program cannot run.
// CHECK-LABEL: func.func @unknown_start(
// CHECK-NEXT:    tosa.const_shape
// CHECK-NEXT:    tosa.const_shape
// CHECK-NEXT:    tosa.const_shape
// CHECK-NEXT:    tosa.slice %x
// CHECK-NEXT:    tosa.slice
func.func @unknown_start(%x: tensor<9xf32>) -> tensor<2xf32> {
  %unknown = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>}
  %five = tosa.const_shape {values = dense<[5]> : tensor<1xindex>}
  %two = tosa.const_shape {values = dense<[2]> : tensor<1xindex>}
  %0 = tosa.slice %x, %unknown, %five
  %1 = tosa.slice %0, %two, %two
  return %1 : tensor<2xf32>
}
