// RUN: edgeir-opt %s -p ethosu-optimize-layout --verify-numerics | filecheck %s --check-prefixes=CHECK,U55
// RUN: edgeir-opt %s -p 'ethosu-optimize-layout{accelerator=ethos-u65-512}' | filecheck %s --check-prefixes=CHECK,U65

!map = tensor<1x2x3x17xi8>
!wide = tensor<1x2x3x17xi32>
!sums = tensor<1x2x3x1xi32>

// The argument and the result stay. The inputs of a binary op are decided apart.
// CHECK-LABEL: func.func @between(
// CHECK-NEXT:    <{ofm_layout = "NHCWB16", pooling_type = "MAX"}> : (tensor<1x2x3x17xi8>) -> tensor<1x2x2x3x16xi8>
// CHECK-NEXT:    <{ifm2_channels = 17 : i32, ifm2_layout = "NHCWB16", operator_type = "SUB"}>
// CHECK-NEXT:    return
func.func @between(%x: !map) -> !map {
  %0 = "ethosu.pooling"(%x) <{pooling_type = "MAX"}> : (!map) -> !map
  %1 = "ethosu.binary_elementwise"(%x, %0) <{operator_type = "SUB"}> : (!map, !map) -> !map
  return %1 : !map
}

// CHECK-LABEL: func.func @sum_of_bytes(
// U55:           ifm_layout = "NHCWB16", pooling_type = "SUM"
// U65-NOT:       NHCWB16
func.func @sum_of_bytes(%x: !map) -> !sums {
  %0 = "ethosu.unary_elementwise"(%x) <{operator_type = "ABS"}> : (!map) -> !map
  %1 = "ethosu.pooling"(%0) <{pooling_type = "SUM"}> : (!map) -> !sums
  return %1 : !sums
}

// CHECK-LABEL: func.func @negative_sum_of_words(
// CHECK-NOT:     NHCWB16
func.func @negative_sum_of_words(%x: !wide) -> !sums {
  %0 = "ethosu.unary_elementwise"(%x) <{operator_type = "CLZ"}> : (!wide) -> !wide
  %1 = "ethosu.pooling"(%0) <{pooling_type = "SUM"}> : (!wide) -> !sums
  return %1 : !sums
}

// One user that needs NHWC decides for all. An identity neither reads nor writes bricks.
// CHECK-LABEL: func.func @negative_identity(
// CHECK-NOT:     NHCWB16
func.func @negative_identity(%x: !map) -> !map {
  %0 = "ethosu.pooling"(%x) <{pooling_type = "MAX"}> : (!map) -> !map
  %1 = "ethosu.identity"(%0) : (!map) -> !map
  %2 = "ethosu.binary_elementwise"(%0, %1) <{operator_type = "ADD"}> : (!map, !map) -> !map
  return %2 : !map
}

// CHECK-LABEL: func.func @negative_also_returned(
// CHECK-NOT:     NHCWB16
func.func @negative_also_returned(%x: !map) -> (!map, !map) {
  %0 = "ethosu.pooling"(%x) <{pooling_type = "MAX"}> : (!map) -> !map
  %1 = "ethosu.pooling"(%0) <{pooling_type = "AVG"}> : (!map) -> !map
  return %0, %1 : !map, !map
}

// CHECK-LABEL: func.func private @weights_or_unused(
// CHECK-NOT:     NHCWB16
func.func private @weights_or_unused(%x: !map, %rows: tensor<1x10xui8>) {
  %0 = "ethosu.pooling"(%x) <{pooling_type = "MAX"}> : (!map) -> !map
  %1 = "ethosu.conv2d"(%x, %0, %rows) : (!map, !map, tensor<1x10xui8>) -> tensor<1x1x1x1xi8>
  return
}
