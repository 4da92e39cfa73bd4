// RUN: edgeir-opt %s -p ethosu-remove-identities --verify-numerics | filecheck %s

!map = tensor<1x2x2x2xi8>

// CHECK-LABEL: func.func @not_needed(
// CHECK-NOT:     ethosu.identity
func.func @not_needed(%x: tensor<8xi8>) -> !map {
  %0 = "ethosu.reshape"(%x) <{shape = array<i64: 2, 4>}> : (tensor<8xi8>) -> tensor<2x4xi8>
  %1 = "ethosu.identity"(%0) : (tensor<2x4xi8>) -> tensor<2x4xi8>
  %2 = "ethosu.reshape"(%1) <{shape = array<i64: 1, 2, 2, 2>}> : (tensor<2x4xi8>) -> !map
  %3 = "ethosu.identity"(%2) : (!map) -> !map
  %4 = "ethosu.unary_elementwise"(%3) <{operator_type = "ABS"}> : (!map) -> !map
  %5 = "ethosu.identity"(%4) : (!map) -> !map
  return %5 : !map
}

// The first closes the gaps of a slice, and the second writes the result.
// CHECK-LABEL: func.func @negative_writes_views(
// CHECK-NEXT:    ethosu.slice
// CHECK-NEXT:    ethosu.identity
// CHECK-NEXT:    ethosu.reshape
// CHECK-NEXT:    ethosu.identity
func.func @negative_writes_views(%x: tensor<2x4xi8>) -> tensor<4xi8> {
  %0 = "ethosu.slice"(%x) <{begin = array<i64: 0, 1>, shape = array<i64: 2, 2>}> : (tensor<2x4xi8>) -> tensor<2x2xi8>
  %1 = "ethosu.identity"(%0) : (tensor<2x2xi8>) -> tensor<2x2xi8>
  %2 = "ethosu.reshape"(%1) <{shape = array<i64: 4>}> : (tensor<2x2xi8>) -> tensor<4xi8>
  %3 = "ethosu.identity"(%2) : (tensor<4xi8>) -> tensor<4xi8>
  return %3 : tensor<4xi8>
}

// CHECK-LABEL: func.func @negative_computes(
// CHECK-COUNT-3: ethosu.identity
func.func @negative_computes(%x: !map, %table: tensor<256xi8>) -> !map {
  %0 = "ethosu.identity"(%x, %table) <{activation = "LUT"}> : (!map, tensor<256xi8>) -> !map
  %1 = "ethosu.identity"(%0) <{ofm_scale = 2.0 : f32}> : (!map) -> !map
  %2 = "ethosu.identity"(%1) <{ifm_zero_point = 1 : i32}> : (!map) -> !map
  return %2 : !map
}
