// Scores that are weighted by their own softmax.
func.func @main(%x: tensor<4x1xf32>) -> tensor<1x1xf32> {
  %row = arith.constant dense<[1, 4]> : tensor<2xi32>
  %0 = "tfl.abs"(%x) : (tensor<4x1xf32>) -> tensor<4x1xf32>
  %scores = tfl.add %0, %x : tensor<4x1xf32>
  %1 = "tfl.reshape"(%scores, %row) : (tensor<4x1xf32>, tensor<2xi32>) -> tensor<1x4xf32>
  %2 = "tfl.softmax"(%1) <{beta = 1.0 : f32}> : (tensor<1x4xf32>) -> tensor<1x4xf32>
  %3 = "tfl.batch_matmul"(%2, %scores) : (tensor<1x4xf32>, tensor<4x1xf32>) -> tensor<1x1xf32>
  return %3 : tensor<1x1xf32>
}
