// RUN: %roundtrip

func.func @gather(%a: tensor<2x5x3xf32>, %b: tensor<2x4xi32>) {
  // CHECK: "tfl.gather"(%a, %b) <{axis = 1 : i32, batch_dims = 1 : i32}> : (tensor<2x5x3xf32>, tensor<2x4xi32>) -> tensor<2x4x3xf32>
  %0 = "tfl.gather"(%a, %b) <{axis = 1 : i32, batch_dims = 1 : i32}> : (tensor<2x5x3xf32>, tensor<2x4xi32>) -> tensor<2x4x3xf32>
  return
}

func.func @gather_nd(%a: tensor<2x5x3xf32>, %b: tensor<7x2xi64>) {
  // CHECK: "tfl.gather_nd"(%a, %b) : (tensor<2x5x3xf32>, tensor<7x2xi64>) -> tensor<7x3xf32>
  %0 = "tfl.gather_nd"(%a, %b) : (tensor<2x5x3xf32>, tensor<7x2xi64>) -> tensor<7x3xf32>
  return
}

func.func @scatter_nd(%a: tensor<7x1xi32>, %b: tensor<7x3xf32>) {
  %c0 = arith.constant dense<[5, 3]> : tensor<2xi32>
  // CHECK: "tfl.scatter_nd"(%a, %b, %{{.*}}) : (tensor<7x1xi32>, tensor<7x3xf32>, tensor<2xi32>) -> tensor<5x3xf32>
  %0 = "tfl.scatter_nd"(%a, %b, %c0) : (tensor<7x1xi32>, tensor<7x3xf32>, tensor<2xi32>) -> tensor<5x3xf32>
  return
}

func.func @embedding_lookup(%a: tensor<4xi32>, %b: tensor<9x3x!quant.uniform<i8:f32, 5.000000e-01>>) {
  // CHECK: "tfl.embedding_lookup"(%a, %b) : (tensor<4xi32>, tensor<9x3x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<4x3xf32>
  %0 = "tfl.embedding_lookup"(%a, %b) : (tensor<4xi32>, tensor<9x3x!quant.uniform<i8:f32, 5.000000e-01>>) -> tensor<4x3xf32>
  return
}

func.func @sparse_to_dense(%a: tensor<4x2xi32>, %b: tensor<4xf32>, %c: tensor<f32>) {
  %c0 = arith.constant dense<[5, 3]> : tensor<2xi32>
  // CHECK: "tfl.sparse_to_dense"(%a, %{{.*}}, %b, %c) <{validate_indices = true}> : (tensor<4x2xi32>, tensor<2xi32>, tensor<4xf32>, tensor<f32>) -> tensor<5x3xf32>
  %0 = "tfl.sparse_to_dense"(%a, %c0, %b, %c) <{validate_indices = true}> : (tensor<4x2xi32>, tensor<2xi32>, tensor<4xf32>, tensor<f32>) -> tensor<5x3xf32>
  return
}

func.func @one_hot(%a: tensor<4xi32>, %b: tensor<f32>, %c: tensor<f32>) {
  %c0 = arith.constant dense<3> : tensor<i32>
  // CHECK: "tfl.one_hot"(%a, %{{.*}}, %b, %c) <{axis = -1 : i32}> : (tensor<4xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<4x3xf32>
  %0 = "tfl.one_hot"(%a, %c0, %b, %c) <{axis = -1 : i32}> : (tensor<4xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<4x3xf32>
  return
}

func.func @matrix_diag(%a: tensor<2x3xf32>) {
  // CHECK: "tfl.matrix_diag"(%a) : (tensor<2x3xf32>) -> tensor<2x3x3xf32>
  %0 = "tfl.matrix_diag"(%a) : (tensor<2x3xf32>) -> tensor<2x3x3xf32>
  return
}

func.func @matrix_set_diag(%a: tensor<2x3x4xf32>, %b: tensor<2x3xf32>) {
  // CHECK: "tfl.matrix_set_diag"(%a, %b) : (tensor<2x3x4xf32>, tensor<2x3xf32>) -> tensor<2x3x4xf32>
  %0 = "tfl.matrix_set_diag"(%a, %b) : (tensor<2x3x4xf32>, tensor<2x3xf32>) -> tensor<2x3x4xf32>
  return
}
