// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @less(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{'tfl.less' op result must have elements of type i1, but has f32}}
  %0 = "tfl.less"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @logical_or(%a: tensor<2xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{must be a tensor of i1}}
  %0 = "tfl.logical_or"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @select(%a: tensor<2xi1>, %b: tensor<2xf32>, %c: tensor<3xf32>) {
  // expected-error @+1 {{'tfl.select' op needs 'x' and 'y' to have one shape, but they have [2] and [3]}}
  %0 = "tfl.select"(%a, %b, %c) : (tensor<2xi1>, tensor<2xf32>, tensor<3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @select(%a: tensor<2x1xi1>, %b: tensor<2x3xf32>, %c: tensor<2x3xf32>) {
  // expected-error @+1 {{'tfl.select' op needs 'condition' and 'x' to have one shape}}
  %0 = "tfl.select"(%a, %b, %c) : (tensor<2x1xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @select(%a: tensor<3xi1>, %b: tensor<2x3xf32>, %c: tensor<2x3xf32>) {
  // expected-error @+1 {{'tfl.select' op has a 'condition' of shape [3], which does not match the rows of [2, 3]}}
  %0 = "tfl.select"(%a, %b, %c) : (tensor<3xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @select_v2(%a: tensor<2xi1>, %b: tensor<2xf32>, %c: tensor<2xi32>) {
  // expected-error @+1 {{'tfl.select_v2' op needs 'x' and 'y' to have one element type}}
  %0 = "tfl.select_v2"(%a, %b, %c) : (tensor<2xi1>, tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>
  return
}
