// RUN: %roundtrip

func.func @resize_bilinear(%a: tensor<1x2x2x3xf32>) {
  %c0 = arith.constant dense<[4, 6]> : tensor<2xi32>
  // CHECK: "tfl.resize_bilinear"(%a, %{{.*}}) <{align_corners = false, half_pixel_centers = true}> : (tensor<1x2x2x3xf32>, tensor<2xi32>) -> tensor<1x4x6x3xf32>
  %0 = "tfl.resize_bilinear"(%a, %c0) <{align_corners = false, half_pixel_centers = true}> : (tensor<1x2x2x3xf32>, tensor<2xi32>) -> tensor<1x4x6x3xf32>
  return
}

func.func @resize_nearest_neighbor(%a: tensor<*xf32>, %b: tensor<2xi32>) {
  // CHECK: "tfl.resize_nearest_neighbor"(%a, %b) <{align_corners = true, half_pixel_centers = false}> : (tensor<*xf32>, tensor<2xi32>) -> tensor<?x?x?x?xf32>
  %0 = "tfl.resize_nearest_neighbor"(%a, %b) <{align_corners = true, half_pixel_centers = false}> : (tensor<*xf32>, tensor<2xi32>) -> tensor<?x?x?x?xf32>
  return
}

func.func @space_to_depth(%a: tensor<1x4x6x1xf32>) {
  // CHECK: "tfl.space_to_depth"(%a) <{block_size = 2 : i32}> : (tensor<1x4x6x1xf32>) -> tensor<1x2x3x4xf32>
  %0 = "tfl.space_to_depth"(%a) <{block_size = 2 : i32}> : (tensor<1x4x6x1xf32>) -> tensor<1x2x3x4xf32>
  return
}

func.func @depth_to_space(%a: tensor<1x2x3x4xf32>) {
  // CHECK: "tfl.depth_to_space"(%a) <{block_size = 2 : i32}> : (tensor<1x2x3x4xf32>) -> tensor<1x4x6x1xf32>
  %0 = "tfl.depth_to_space"(%a) <{block_size = 2 : i32}> : (tensor<1x2x3x4xf32>) -> tensor<1x4x6x1xf32>
  return
}

func.func @space_to_batch_nd(%a: tensor<1x5x3xf32>) {
  %c0 = arith.constant dense<[2]> : tensor<1xi32>
  %c1 = arith.constant dense<[[1, 0]]> : tensor<1x2xi32>
  // CHECK: "tfl.space_to_batch_nd"(%a, %{{.*}}, %{{.*}}) : (tensor<1x5x3xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<2x3x3xf32>
  %0 = "tfl.space_to_batch_nd"(%a, %c0, %c1) : (tensor<1x5x3xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<2x3x3xf32>
  return
}

func.func @batch_to_space_nd(%a: tensor<2x3x3xf32>) {
  %c0 = arith.constant dense<[2]> : tensor<1xi32>
  %c1 = arith.constant dense<[[1, 0]]> : tensor<1x2xi32>
  // CHECK: "tfl.batch_to_space_nd"(%a, %{{.*}}, %{{.*}}) : (tensor<2x3x3xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<1x5x3xf32>
  %0 = "tfl.batch_to_space_nd"(%a, %c0, %c1) : (tensor<2x3x3xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<1x5x3xf32>
  return
}
