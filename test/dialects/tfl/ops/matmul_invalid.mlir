// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @fully_connected(%a: tensor<2x3xf32>, %b: tensor<5x4xf32>) {
  // expected-error @+1 {{'tfl.fully_connected' op needs the number of elements in 'input' to be a multiple of 4, but it is 6}}
  %0 = "tfl.fully_connected"(%a, %b) : (tensor<2x3xf32>, tensor<5x4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @fully_connected(%a: tensor<4x3xf32>, %b: tensor<5x4xf32>) {
  // expected-error @+1 {{'tfl.fully_connected' op needs the last sizes of 'input' and 'filter' to be equal, but they are 3 and 4}}
  %0 = "tfl.fully_connected"(%a, %b) <{keep_num_dims = true}> : (tensor<4x3xf32>, tensor<5x4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @fully_connected(%a: tensor<2x4xf32>, %b: tensor<5x4xf32>, %c: tensor<1xf32>) {
  // expected-error @+1 {{'tfl.fully_connected' op needs the number of output channels and the size of 'bias' to be equal, but they are 5 and 1}}
  %0 = "tfl.fully_connected"(%a, %b, %c) : (tensor<2x4xf32>, tensor<5x4xf32>, tensor<1xf32>) -> tensor<2x5xf32>
  return
}

// -----

func.func @batch_matmul(%a: tensor<2x3xf32>, %b: tensor<3x4xf32>) {
  // expected-error @+1 {{'tfl.batch_matmul' op needs the contracted sizes of 'x' and 'y' to be equal, but they are 3 and 4}}
  %0 = "tfl.batch_matmul"(%a, %b) <{adj_y = true}> : (tensor<2x3xf32>, tensor<3x4xf32>) -> tensor<*xf32>
  return
}
