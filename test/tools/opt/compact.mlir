// RUN: edgeir-opt %s --compact -p dce --mlir-print-ir-before=dce --print-ir-diff -o %t 2>&1 | filecheck %s

// CHECK:      IR Dump Before
// CHECK:      %dead = tfl.neg %x -> tensor<4xf32> loc(#loc0)

// An alias keeps its number, so a diff shows only what has changed.
// CHECK:      IR Diff For
// CHECK:      {{^}}- %dead = tfl.neg %x -> tensor<4xf32> loc(#loc0)
// CHECK-NEXT: {{^}} %y = tfl.abs %x -> tensor<4xf32> loc(#loc1)
// CHECK:      {{^}}-#loc0 = loc("the name of the dead op")
// CHECK-NEXT: {{^}} #loc1 = loc("the name of the live op")
func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %dead = tfl.neg %x loc("the name of the dead op")
  %y = tfl.abs %x loc("the name of the live op")
  return %y : tensor<4xf32>
}
