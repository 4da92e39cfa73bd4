// RUN: edgeir-opt %s --load %S/../Inputs/traits_plugin.py -p 'tfl-set-batch{size=4}' \
// RUN:   --split-input-file --verify-numerics --verify-diagnostics | filecheck %s

// CHECK-LABEL: func.func @elementwise(
// CHECK:         "mine.cube"{{.*}} -> tensor<4x3xf32>
// CHECK:         "mine.blend"{{.*}} : (tensor<4x3xf32>, tensor<1x3xf32>) -> tensor<4x3xf32>
func.func @elementwise(%x: tensor<1x3xf32>) -> tensor<1x3xf32> {
  %0 = "mine.cube"(%x) : (tensor<1x3xf32>) -> tensor<1x3xf32>
  %w = arith.constant dense<[[1.0, 2.0, 3.0]]> : tensor<1x3xf32>
  %1 = "mine.blend"(%0, %w) {weight = 0.25 : f32} : (tensor<1x3xf32>, tensor<1x3xf32>) -> tensor<1x3xf32>
  return %1 : tensor<1x3xf32>
}

// -----

func.func @no_batch_passes_an_op_without_the_trait(%x: tensor<1x3xf32>) -> tensor<1x3xf32> {
  // expected-error @+1 {{'mine.sort' op has no rule by which it keeps samples apart}}
  %0 = "mine.sort"(%x) : (tensor<1x3xf32>) -> tensor<1x3xf32>
  return %0 : tensor<1x3xf32>
}
