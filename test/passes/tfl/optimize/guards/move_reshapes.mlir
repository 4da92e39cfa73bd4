// RUN: edgeir-opt %s -p 'tfl-simplify-reshapes{disable-patterns=view_is_identity}' --split-input-file --compact | filecheck %s

// In each function, one guard alone stops a rewrite.

// CHECK-LABEL: @same_shape(
// CHECK: tfl.relu %x
// CHECK: tfl.reshape %a, %c0
func.func @same_shape(%x: tensor<4xf32>) -> tensor<4xf32> {
  %a = tfl.relu %x
  %c0 = tfl.pseudo_const dense<[4]> : tensor<1xi32>
  %y = tfl.reshape %a, %c0
  return %y : tensor<4xf32>
}
