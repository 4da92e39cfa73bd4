// A channel shuffle, which goes through rank 5, and two activations.
func.func @main(%x: tensor<1x4x4x6xf32>) -> tensor<1x4x4x6xf32> {
  %grouped = "tfl.pseudo_const"() <{value = dense<[1, 4, 4, 2, 3]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %perm = "tfl.pseudo_const"() <{value = dense<[0, 1, 2, 4, 3]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %image = "tfl.pseudo_const"() <{value = dense<[1, 4, 4, 6]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %0 = "tfl.reshape"(%x, %grouped) : (tensor<1x4x4x6xf32>, tensor<5xi32>) -> tensor<1x4x4x2x3xf32>
  %1 = "tfl.transpose"(%0, %perm) : (tensor<1x4x4x2x3xf32>, tensor<5xi32>) -> tensor<1x4x4x3x2xf32>
  %2 = "tfl.reshape"(%1, %image) : (tensor<1x4x4x3x2xf32>, tensor<4xi32>) -> tensor<1x4x4x6xf32>
  %3 = "tfl.hard_swish"(%2) : (tensor<1x4x4x6xf32>) -> tensor<1x4x4x6xf32>
  %4 = "tfl.gelu"(%3) <{approximate = false}> : (tensor<1x4x4x6xf32>) -> tensor<1x4x4x6xf32>
  return %4 : tensor<1x4x4x6xf32>
}
