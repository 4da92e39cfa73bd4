// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @bitcast(%a: tensor<2xf32>) {
  // expected-error @+1 {{'tfl.bitcast' op result must have shape [2, 4], but has [2]}}
  %0 = "tfl.bitcast"(%a) : (tensor<2xf32>) -> tensor<2xi8>
  return
}

// -----

func.func @bitcast(%a: tensor<2x3xi8>) {
  // expected-error @+1 {{'tfl.bitcast' op needs the last size of 'input' and the ratio of the widths to be equal, but they are 3 and 4}}
  %0 = "tfl.bitcast"(%a) : (tensor<2x3xi8>) -> tensor<2xf32>
  return
}

// -----

func.func @bitcast(%a: tensor<i8>) {
  // expected-error @+1 {{'tfl.bitcast' op needs 'input' of rank 1 or more}}
  %0 = "tfl.bitcast"(%a) : (tensor<i8>) -> tensor<f32>
  return
}

// -----

func.func @bitcast(%a: tensor<2x!tf_type.string>) {
  // expected-error @+1 {{'tfl.bitcast' op needs elements of a fixed width, but has !tf_type.string}}
  %0 = "tfl.bitcast"(%a) : (tensor<2x!tf_type.string>) -> tensor<2xf32>
  return
}

// -----

func.func @bucketize(%a: tensor<2xf32>) {
  // expected-error @+1 {{'tfl.bucketize' op needs 'boundaries' in ascending order}}
  %0 = "tfl.bucketize"(%a) <{boundaries = [1.0 : f32, 0.0 : f32]}> : (tensor<2xf32>) -> tensor<2xi32>
  return
}

// -----

func.func @imag(%a: tensor<2xf32>) {
  // expected-error @+1 {{'tfl.imag' op needs a complex 'input', but it has elements of type f32}}
  %0 = "tfl.imag"(%a) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @rfft2d(%a: tensor<4x4xf32>) {
  %c0 = arith.constant dense<[4, 0]> : tensor<2xi32>
  // expected-error @+1 {{'tfl.rfft2d' op needs 'fft_length' to be at least 1, but it holds 0}}
  %0 = "tfl.rfft2d"(%a, %c0) : (tensor<4x4xf32>, tensor<2xi32>) -> tensor<*xcomplex<f32>>
  return
}
