// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @gather(%a: tensor<2x5xf32>, %b: tensor<2xi32>) {
  // expected-error @+1 {{'tfl.gather' op has 'batch_dims' 2, but 'indices' has rank 1}}
  %0 = "tfl.gather"(%a, %b) <{axis = 1 : i32, batch_dims = 2 : i32}> : (tensor<2x5xf32>, tensor<2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @gather(%a: tensor<2x5xf32>, %b: tensor<2xi32>) {
  // expected-error @+1 {{'tfl.gather' op has axis 0 among its 1 'batch_dims'}}
  %0 = "tfl.gather"(%a, %b) <{batch_dims = 1 : i32}> : (tensor<2x5xf32>, tensor<2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @gather(%a: tensor<2x5xf32>, %b: tensor<3xi32>) {
  // expected-error @+1 {{'tfl.gather' op needs the batch axes of 'params' and 'indices' to have one shape}}
  %0 = "tfl.gather"(%a, %b) <{axis = 1 : i32, batch_dims = 1 : i32}> : (tensor<2x5xf32>, tensor<3xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @gather_nd(%a: tensor<2x5xf32>, %b: tensor<7x3xi32>) {
  // expected-error @+1 {{'tfl.gather_nd' op has 3 coordinates in 'indices' for a rank of 2}}
  %0 = "tfl.gather_nd"(%a, %b) : (tensor<2x5xf32>, tensor<7x3xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @scatter_nd(%a: tensor<7x1xi32>, %b: tensor<7x4xf32>) {
  %c0 = arith.constant dense<[5, 3]> : tensor<2xi32>
  // expected-error @+1 {{'tfl.scatter_nd' op needs 'updates' and the slices at 'indices' to have one shape, but they have [7, 4] and [7, 3]}}
  %0 = "tfl.scatter_nd"(%a, %b, %c0) : (tensor<7x1xi32>, tensor<7x4xf32>, tensor<2xi32>) -> tensor<5x3xf32>
  return
}

// -----

func.func @sparse_to_dense(%a: tensor<4x2xi32>, %b: tensor<3xf32>, %c: tensor<f32>) {
  %c0 = arith.constant dense<[5, 3]> : tensor<2xi32>
  // expected-error @+1 {{'tfl.sparse_to_dense' op needs the numbers of 'sparse_indices' and 'sparse_values' to be equal, but they are 4 and 3}}
  %0 = "tfl.sparse_to_dense"(%a, %c0, %b, %c) : (tensor<4x2xi32>, tensor<2xi32>, tensor<3xf32>, tensor<f32>) -> tensor<5x3xf32>
  return
}

// -----

func.func @sparse_to_dense(%a: tensor<4xi32>, %b: tensor<4xf32>, %c: tensor<f32>) {
  %c0 = arith.constant dense<[5, 3]> : tensor<2xi32>
  // expected-error @+1 {{'tfl.sparse_to_dense' op needs 'output_shape' of length 1, but it has length 2}}
  %0 = "tfl.sparse_to_dense"(%a, %c0, %b, %c) : (tensor<4xi32>, tensor<2xi32>, tensor<4xf32>, tensor<f32>) -> tensor<5x3xf32>
  return
}

// -----

func.func @sparse_to_dense(%a: tensor<4xi32>, %b: tensor<4xf32>, %c: tensor<i32>) {
  %c0 = arith.constant dense<[5]> : tensor<1xi32>
  // expected-error @+1 {{'tfl.sparse_to_dense' op needs 'sparse_values' and 'default_value' to have one element type}}
  %0 = "tfl.sparse_to_dense"(%a, %c0, %b, %c) : (tensor<4xi32>, tensor<1xi32>, tensor<4xf32>, tensor<i32>) -> tensor<5xf32>
  return
}

// -----

func.func @one_hot(%a: tensor<4xi32>, %b: tensor<f32>, %c: tensor<f32>) {
  %c0 = arith.constant dense<-3> : tensor<i32>
  // expected-error @+1 {{'tfl.one_hot' op needs 'depth' to be at least 0, but it holds -3}}
  %0 = "tfl.one_hot"(%a, %c0, %b, %c) : (tensor<4xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return
}

// -----

func.func @one_hot(%a: tensor<4xi32>, %b: tensor<f32>, %c: tensor<i32>) {
  %c0 = arith.constant dense<3> : tensor<i32>
  // expected-error @+1 {{'tfl.one_hot' op needs 'on_value' and 'off_value' to have one element type}}
  %0 = "tfl.one_hot"(%a, %c0, %b, %c) : (tensor<4xi32>, tensor<i32>, tensor<f32>, tensor<i32>) -> tensor<*xf32>
  return
}

// -----

func.func @matrix_set_diag(%a: tensor<3x4xf32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{'tfl.matrix_set_diag' op needs 'diagonal' and the diagonals of 'input' to have one shape, but they have [4] and [3]}}
  %0 = "tfl.matrix_set_diag"(%a, %b) : (tensor<3x4xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  return
}

// -----

func.func @matrix_set_diag(%a: tensor<3x4xf32>, %b: tensor<3xi32>) {
  // expected-error @+1 {{'tfl.matrix_set_diag' op needs 'input' and 'diagonal' to have one element type}}
  %0 = "tfl.matrix_set_diag"(%a, %b) : (tensor<3x4xf32>, tensor<3xi32>) -> tensor<3x4xf32>
  return
}
