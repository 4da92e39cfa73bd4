// RUN: edgeir-opt %s -p circle-decompose --verify-numerics --no-numerics-strict | filecheck %s

// CHECK-LABEL: func.func @instance_norm(
// CHECK:         "tfl.mean"(%x,
// CHECK:         tfl.rsqrt
// CHECK:         tfl.add({{.*}}, %beta) <{fused_activation_function = "RELU"
// CHECK-NEXT:    return
func.func @instance_norm(%x: tensor<2x3x5x4xf32>, %gamma: tensor<4xf32>, %beta: tensor<1xf32>) -> tensor<2x3x5x4xf32> {
  %0 = "circle.instance_norm"(%x, %gamma, %beta) <{epsilon = 0.25 : f32, fused_activation_function = "RELU"}> : (tensor<2x3x5x4xf32>, tensor<4xf32>, tensor<1xf32>) -> tensor<2x3x5x4xf32>
  return %0 : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @instance_norm_of_rank_3(
// CHECK:         "tfl.reshape"(%gamma,
// CHECK:         "tfl.reshape"(%beta,
func.func @instance_norm_of_rank_3(%x: tensor<?x3x3xf32>, %gamma: tensor<3xf32>, %beta: tensor<3xf32>) -> tensor<?x3x3xf32> {
  %0 = "circle.instance_norm"(%x, %gamma, %beta) <{epsilon = 0.25 : f32}> : (tensor<?x3x3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<?x3x3xf32>
  return %0 : tensor<?x3x3xf32>
}

// CHECK-LABEL: func.func @rms_norm(
// CHECK:         tfl.mul %x, %x
// CHECK:         tfl.mul({{.*}}, %gamma)
// CHECK-NEXT:    return
func.func @rms_norm(%x: tensor<?x?x4xf32>, %gamma: tensor<4xf32>) -> tensor<?x?x4xf32> {
  %0 = "circle.rms_norm"(%x, %gamma) <{epsilon = 0.25 : f32}> : (tensor<?x?x4xf32>, tensor<4xf32>) -> tensor<?x?x4xf32>
  return %0 : tensor<?x?x4xf32>
}

// CHECK-LABEL: func.func @rope_of_halves(
// CHECK:         tfl.split
// CHECK:         tfl.concatenation
func.func @rope_of_halves(%x: tensor<2x3x5x4xf32>, %sin: tensor<5x4xf32>, %cos: tensor<5x4xf32>) -> tensor<2x3x5x4xf32> {
  %0 = "circle.rope"(%x, %sin, %cos) <{mode = "GPT_NEOX"}> : (tensor<2x3x5x4xf32>, tensor<5x4xf32>, tensor<5x4xf32>) -> tensor<2x3x5x4xf32>
  return %0 : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @rope_of_neighbours(
// CHECK:         "tfl.gather"(%x,
func.func @rope_of_neighbours(%x: tensor<2x3x5x4xf32>, %sin: tensor<5x4xf32>, %cos: tensor<5x4xf32>) -> tensor<2x3x5x4xf32> {
  %0 = "circle.rope"(%x, %sin, %cos) <{mode = "GPT_J"}> : (tensor<2x3x5x4xf32>, tensor<5x4xf32>, tensor<5x4xf32>) -> tensor<2x3x5x4xf32>
  return %0 : tensor<2x3x5x4xf32>
}

// CHECK-LABEL: func.func @negative_no_formula(
// CHECK-NEXT:    circle.gru
func.func @negative_no_formula(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "circle.gru"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
