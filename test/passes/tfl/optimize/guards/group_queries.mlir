// RUN: edgeir-opt %s -p tfl-group-queries --split-input-file --compact | filecheck %s

// In each function, one guard alone stops a rewrite.

!q = !quant.uniform<i8:f32, 0.5>
!r = !quant.uniform<i8:f32, 0.25:3>

// CHECK-LABEL: @quantised_operands(
// CHECK: tfl.reshape %k, %c0
// CHECK: tfl.broadcast_to %a, %c1
// CHECK: tfl.reshape %b, %c2
// CHECK: tfl.batch_matmul %x, %c
func.func @quantised_operands(%x: tensor<6x3x16x!q>, %k: tensor<2x32x16x!q>) -> tensor<6x3x32x!r> {
  %c0 = tfl.pseudo_const dense<[2, 1, 32, 16]> : tensor<4xi32>
  %a = tfl.reshape %k, %c0
  %c1 = tfl.pseudo_const dense<[2, 3, 32, 16]> : tensor<4xi32>
  %b = tfl.broadcast_to %a, %c1
  %c2 = tfl.pseudo_const dense<[6, 32, 16]> : tensor<3xi32>
  %c = tfl.reshape %b, %c2
  %y = tfl.batch_matmul %x, %c {adj_y = true} -> tensor<6x3x32x!r>
  return %y : tensor<6x3x32x!r>
}

// -----

// CHECK-LABEL: @product_broadcasts(
// CHECK: tfl.reshape %k, %c0
// CHECK: tfl.broadcast_to %a, %c1
// CHECK: tfl.reshape %b, %c2
// CHECK: tfl.batch_matmul %x, %c
func.func @product_broadcasts(%x: tensor<1x3x16xf32>, %k: tensor<2x32x16xf32>) -> tensor<6x3x32xf32> {
  %c0 = tfl.pseudo_const dense<[2, 1, 32, 16]> : tensor<4xi32>
  %a = tfl.reshape %k, %c0
  %c1 = tfl.pseudo_const dense<[2, 3, 32, 16]> : tensor<4xi32>
  %b = tfl.broadcast_to %a, %c1
  %c2 = tfl.pseudo_const dense<[6, 32, 16]> : tensor<3xi32>
  %c = tfl.reshape %b, %c2
  %y = tfl.batch_matmul %x, %c {adj_y = true}
  return %y : tensor<6x3x32xf32>
}

// -----

// CHECK-LABEL: @one_more_operator(
// CHECK: tfl.tile %k, %c0
// CHECK: tfl.batch_matmul %x, %b
func.func @one_more_operator(%x: tensor<2x3x3x16xf32>, %k: tensor<2x1x32x16xf32>) -> tensor<2x3x3x32xf32> {
  %c0 = tfl.pseudo_const dense<[1, 3, 1, 1]> : tensor<4xi32>
  %b = tfl.tile %k, %c0
  %y = tfl.batch_matmul %x, %b {adj_y = true}
  return %y : tensor<2x3x3x32xf32>
}
