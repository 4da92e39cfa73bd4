// A strided convolution, a batch norm, a ReLU and a global average, with random weights.
// As after a conversion from PyTorch, all but the convolution work in NCHW.
func.func @main(%image: tensor<1x8x8x1xf32> loc("image")) -> tensor<1x2xf32> {
  %padding = arith.constant dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>
  %padded = "tfl.pad"(%image, %padding)
      : (tensor<1x8x8x1xf32>, tensor<4x2xi32>) -> tensor<1x10x10x1xf32>

  %filter = arith.constant dense<[
      [[[0.5], [-0.3], [0.2]], [[-0.1], [0.8], [0.4]], [[0.3], [-0.6], [0.1]]],
      [[[-0.4], [0.7], [0.1]], [[0.2], [-0.5], [0.9]], [[0.6], [0.3], [-0.2]]]]> : tensor<2x3x3x1xf32>
  %bias = arith.constant dense<[0.1, -0.2]> : tensor<2xf32>
  %conv = "tfl.conv_2d"(%padded, %filter, %bias) <{padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}>
      : (tensor<1x10x10x1xf32>, tensor<2x3x3x1xf32>, tensor<2xf32>) -> tensor<1x4x4x2xf32>

  %to_nchw = arith.constant dense<[0, 3, 1, 2]> : tensor<4xi32>
  %nchw = "tfl.transpose"(%conv, %to_nchw) : (tensor<1x4x4x2xf32>, tensor<4xi32>) -> tensor<1x2x4x4xf32>

  %scale = arith.constant dense<[[[1.5]], [[0.8]]]> : tensor<2x1x1xf32>
  %shift = arith.constant dense<[[[0.3]], [[-0.1]]]> : tensor<2x1x1xf32>
  %scaled = "tfl.mul"(%nchw, %scale) : (tensor<1x2x4x4xf32>, tensor<2x1x1xf32>) -> tensor<1x2x4x4xf32>
  %shifted = "tfl.add"(%scaled, %shift) : (tensor<1x2x4x4xf32>, tensor<2x1x1xf32>) -> tensor<1x2x4x4xf32>
  %relu = "tfl.relu"(%shifted) : (tensor<1x2x4x4xf32>) -> tensor<1x2x4x4xf32>

  %axes = arith.constant dense<[2, 3]> : tensor<2xi32>
  %features = "tfl.mean"(%relu, %axes) <{keep_dims = false}>
      : (tensor<1x2x4x4xf32>, tensor<2xi32>) -> tensor<1x2xf32> loc("features")
  return %features : tensor<1x2xf32>
}
