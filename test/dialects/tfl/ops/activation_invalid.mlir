// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @softmax(%a: tensor<f32>) {
  // expected-error @+1 {{'tfl.softmax' op needs 'input' of rank 1 or more, but it has rank 0}}
  %0 = "tfl.softmax"(%a) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @leaky_relu(%a: tensor<2xf32>) {
  // expected-error @+1 {{'tfl.leaky_relu' op needs the property 'alpha'}}
  %0 = "tfl.leaky_relu"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @local_response_normalization(%a: tensor<8xf32>) {
  // expected-error @+1 {{'tfl.local_response_normalization' op needs 'input' of rank 4, but it has rank 1}}
  %0 = "tfl.local_response_normalization"(%a) <{alpha = 1.0 : f32, beta = 0.5 : f32, bias = 2.0 : f32, radius = 2 : i32}> : (tensor<8xf32>) -> tensor<8xf32>
  return
}

// -----

func.func @prelu(%a: tensor<3xf32>, %b: tensor<2x3xf32>) {
  // expected-error @+1 {{'tfl.prelu' op cannot broadcast [2, 3] to [3]}}
  %0 = "tfl.prelu"(%a, %b) : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
