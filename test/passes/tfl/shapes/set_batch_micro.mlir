// RUN: edgeir-opt %s -p 'tfl-set-batch{size=11 axes=0,none},tfl-check-target{target=micro}' \
// RUN:   --verify-numerics --verify-on=litert,xnnpack | filecheck %s

// Micro has no tile, and joins at most ten tensors at once.
// CHECK:      %[[FIVE:.*]] = "tfl.concatenation"(%y, %y, %y, %y, %y)
// CHECK-NEXT: %[[ALL:.*]] = "tfl.concatenation"(%[[FIVE]], %[[FIVE]], %y)
// CHECK-NEXT: "tfl.add_n"(%x, %[[ALL]])
func.func @shared_input(%x: tensor<1x3xf32>, %y: tensor<1x3xf32>) -> tensor<1x3xf32> {
  %0 = "tfl.add_n"(%x, %y) : (tensor<1x3xf32>, tensor<1x3xf32>) -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}
