// RUN: edgeir-opt %s -p tfl-shorten-names --verify-numerics --compact --mlir-print-local-scope | filecheck %s

// Inputs and outputs keep their names, a name that is short stays, and none is given twice.
// CHECK-LABEL: func.func @main(%x: tensor<4xf32> loc("the_long_input"))
// CHECK-NEXT:    %a = tfl.neg {{.*}} loc("t1")
// CHECK-NEXT:    %b = tfl.abs {{.*}} loc("t0")
// CHECK-NEXT:    %c = tfl.exp %b -> tensor<4xf32>{{$}}
// CHECK-NEXT:    tfl.unpack {{.*}} loc(fused["t2", "the_first_output", "y", "t3"])
// CHECK-NEXT:    tfl.add {{.*}} loc("the_second_output")
func.func @main(%x: tensor<4xf32> loc("the_long_input")) -> (tensor<f32>, tensor<f32>) {
  %a = tfl.neg %x loc("model/block/negate")
  %b = tfl.abs %a loc("t0")
  %c = tfl.exp %b
  %p:4 = tfl.unpack %c {axis = 0, num = 4} loc(fused["part/0", "the_first_output", "y", "part/3"])
  %s = tfl.add %p#0, %p#3 loc("the_second_output")
  return %p#1, %s : tensor<f32>, tensor<f32>
}
