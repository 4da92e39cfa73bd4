// RUN: edgeir-opt %s -p relax-to-tfl --verify-numerics | filecheck %s

!table = !relax.tensor<[4, 3], f32>
!half = !relax.tensor<[2, 3], f32>
!pair = !relax.tensor<[2], i64>

// CHECK-LABEL: @take(
// CHECK:         "tfl.gather"
func.func @take(%x: !table) -> !half {
  %rows = relax.constant dense<[2, 0]> : tensor<2xi64>
  %y = relax.take %x, %rows, axis = 0 : (!table, !pair) -> !half
  return %y : !half
}

// CHECK-LABEL: @dynamic_strided_slice(
// CHECK:         "tfl.strided_slice"
func.func @dynamic_strided_slice(%x: !table) -> !relax.tensor<rank 2, f32> {
  %begin = relax.constant dense<[1, 0]> : tensor<2xi64>
  %end = relax.constant dense<[3, 3]> : tensor<2xi64>
  %strides = relax.constant dense<[1, 2]> : tensor<2xi64>
  %y = relax.dynamic_strided_slice %x, %begin, %end, %strides : (!table, !pair, !pair, !pair) -> !relax.tensor<rank 2, f32>
  return %y : !relax.tensor<rank 2, f32>
}

// CHECK-LABEL: @field(
// CHECK:         %[[SECOND:.*]] = "tfl.strided_slice"
// CHECK-NEXT:    return %[[SECOND]] :
func.func @field(%x: !table) -> !half {
  %parts = relax.split %x, indices_or_sections = 2 : (!table) -> !relax.tuple<!half, !half>
  %y = relax.tuple_get_item %parts, index = 1 : (!relax.tuple<!half, !half>) -> !half
  return %y : !half
}

// CHECK-LABEL: @call(
// CHECK:         func.call @field(
func.func @call(%x: !table) -> !half {
  %y = relax.call %x, callee = "field" : (!table) -> !half
  return %y : !half
}
