// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @resize_bilinear(%a: tensor<1x2x2x3xf32>) {
  %c0 = arith.constant dense<[4, 6]> : tensor<2xi32>
  // expected-error @+1 {{'tfl.resize_bilinear' op cannot have both 'align_corners' and 'half_pixel_centers'}}
  %0 = "tfl.resize_bilinear"(%a, %c0) <{align_corners = true, half_pixel_centers = true}> : (tensor<1x2x2x3xf32>, tensor<2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @resize_bilinear(%a: tensor<1x2x2x3xf32>) {
  %c0 = arith.constant dense<[4]> : tensor<1xi32>
  // expected-error @+1 {{'tfl.resize_bilinear' op needs 'size' of length 2, but it has length 1}}
  %0 = "tfl.resize_bilinear"(%a, %c0) : (tensor<1x2x2x3xf32>, tensor<1xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @space_to_depth(%a: tensor<1x3x4x1xf32>) {
  // expected-error @+1 {{'tfl.space_to_depth' op needs the height of 'input' to be a multiple of 2, but it is 3}}
  %0 = "tfl.space_to_depth"(%a) <{block_size = 2 : i32}> : (tensor<1x3x4x1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @space_to_depth(%a: tensor<1x4x3x1xf32>) {
  // expected-error @+1 {{'tfl.space_to_depth' op needs the width of 'input' to be a multiple of 2, but it is 3}}
  %0 = "tfl.space_to_depth"(%a) <{block_size = 2 : i32}> : (tensor<1x4x3x1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @depth_to_space(%a: tensor<1x1x1x6xf32>) {
  // expected-error @+1 {{'tfl.depth_to_space' op needs the number of channels in 'input' to be a multiple of 4, but it is 6}}
  %0 = "tfl.depth_to_space"(%a) <{block_size = 2 : i32}> : (tensor<1x1x1x6xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @space_to_batch_nd(%a: tensor<1x5x3xf32>) {
  %c0 = arith.constant dense<[2]> : tensor<1xi32>
  %c1 = arith.constant dense<[[1, 1]]> : tensor<1x2xi32>
  // expected-error @+1 {{'tfl.space_to_batch_nd' op needs each padded size of 'input' to be a multiple of 2, but it is 7}}
  %0 = "tfl.space_to_batch_nd"(%a, %c0, %c1) : (tensor<1x5x3xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @space_to_batch_nd(%a: tensor<1x5x3xf32>) {
  %c0 = arith.constant dense<[0]> : tensor<1xi32>
  %c1 = arith.constant dense<[[1, 1]]> : tensor<1x2xi32>
  // expected-error @+1 {{'tfl.space_to_batch_nd' op needs 'block_shape' to be at least 1, but it holds 0}}
  %0 = "tfl.space_to_batch_nd"(%a, %c0, %c1) : (tensor<1x5x3xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @batch_to_space_nd(%a: tensor<3x3x3xf32>) {
  %c0 = arith.constant dense<[2]> : tensor<1xi32>
  %c1 = arith.constant dense<[[0, 0]]> : tensor<1x2xi32>
  // expected-error @+1 {{'tfl.batch_to_space_nd' op needs the batch size of 'input' to be a multiple of 2, but it is 3}}
  %0 = "tfl.batch_to_space_nd"(%a, %c0, %c1) : (tensor<3x3x3xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @batch_to_space_nd(%a: tensor<2x3x3xf32>) {
  %c0 = arith.constant dense<[2]> : tensor<1xi32>
  %c1 = arith.constant dense<[[4, 3]]> : tensor<1x2xi32>
  // expected-error @+1 {{'tfl.batch_to_space_nd' op crops 7 elements from an axis of size 6}}
  %0 = "tfl.batch_to_space_nd"(%a, %c0, %c1) : (tensor<2x3x3xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<*xf32>
  return
}
