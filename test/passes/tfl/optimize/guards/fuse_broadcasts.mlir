// RUN: edgeir-opt %s -p tfl-fuse-broadcasts --split-input-file --compact | filecheck %s

// In each function, one guard alone stops a rewrite.

!q = !quant.uniform<i8:f32, 0.5>
!r = !quant.uniform<i8:f32, 0.25:3>

// CHECK-LABEL: @tile_rescales(
// CHECK: tfl.tile %x, %c0
// CHECK: tfl.add %t, %z
func.func @tile_rescales(%x: tensor<2x1x!r>, %z: tensor<2x3x!q>) -> tensor<2x3x!q> {
  %c0 = tfl.pseudo_const dense<[1, 3]> : tensor<2xi32>
  %t = tfl.tile %x, %c0 -> tensor<2x3x!q>
  %y = tfl.add %t, %z -> tensor<2x3x!q>
  return %y : tensor<2x3x!q>
}

// -----

// CHECK-LABEL: @rank_is_too_high(
// CHECK: tfl.tile %x, %c0
// CHECK: tfl.div %t, %z
func.func @rank_is_too_high(%x: tensor<2x2x2x2x2x2x1xf32>, %z: tensor<2x2x2x2x2x2x2xf32>) -> tensor<2x2x2x2x2x2x2xf32> {
  %c0 = tfl.pseudo_const dense<[1, 1, 1, 1, 1, 1, 2]> : tensor<7xi32>
  %t = tfl.tile %x, %c0
  %y = tfl.div %t, %z
  return %y : tensor<2x2x2x2x2x2x2xf32>
}
