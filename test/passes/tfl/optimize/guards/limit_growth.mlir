// RUN: edgeir-opt %s -p 'tfl-limit-growth(tfl-reduce-latency)' --split-input-file --compact | filecheck %s

// In each function, one guard alone stops a rewrite.

// CHECK-LABEL: @constant_would_grow(
// CHECK: tfl.tile %c0, %c1
func.func @constant_would_grow(%x: tensor<1xf32>) -> tensor<1024xf32> {
  %c0 = tfl.pseudo_const dense<[1.0, 2.0]> : tensor<2xf32>
  %c1 = tfl.pseudo_const dense<[512]> : tensor<1xi32>
  %y = tfl.tile %c0, %c1
  return %y : tensor<1024xf32>
}
