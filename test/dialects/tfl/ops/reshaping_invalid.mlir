// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @reshape(%a: tensor<2x3xf32>) {
  // expected-error @+1 {{'tfl.reshape' op needs a 'shape' that is a vector of i32, or a 'new_shape'}}
  %0 = "tfl.reshape"(%a) : (tensor<2x3xf32>) -> tensor<6xf32>
  return
}

// -----

func.func @reshape(%a: tensor<2x3xf32>) {
  %c0 = arith.constant dense<[4, 2]> : tensor<2xi32>
  // expected-error @+1 {{'tfl.reshape' op cannot arrange the 6 elements of 'input' as [4, 2]}}
  %0 = "tfl.reshape"(%a, %c0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<4x2xf32>
  return
}

// -----

func.func @reshape(%a: tensor<2x3xf32>) {
  %c0 = arith.constant dense<[-1, 0]> : tensor<2xi32>
  // expected-error @+1 {{'tfl.reshape' op cannot arrange the 6 elements of 'input' as [-1, 0]}}
  %0 = "tfl.reshape"(%a, %c0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @reshape(%a: tensor<2x3xf32>) {
  %c0 = arith.constant dense<[-1, -1]> : tensor<2xi32>
  // expected-error @+1 {{'tfl.reshape' op has more than one -1 in 'shape' [-1, -1]}}
  %0 = "tfl.reshape"(%a, %c0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @reshape(%a: tensor<2x3xf32>) {
  %c0 = arith.constant dense<[-2, 3]> : tensor<2xi32>
  // expected-error @+1 {{'tfl.reshape' op needs 'shape' to be at least -1, but it holds -2}}
  %0 = "tfl.reshape"(%a, %c0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @squeeze(%a: tensor<1x2xf32>) {
  // expected-error @+1 {{'tfl.squeeze' op cannot squeeze axis 1, which has size 2}}
  %0 = "tfl.squeeze"(%a) <{squeeze_dims = [1]}> : (tensor<1x2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @expand_dims(%a: tensor<2xf32>) {
  %c0 = arith.constant dense<2> : tensor<i32>
  // expected-error @+1 {{'tfl.expand_dims' op has axis 2, outside [-2, 2)}}
  %0 = "tfl.expand_dims"(%a, %c0) : (tensor<2xf32>, tensor<i32>) -> tensor<*xf32>
  return
}

// -----

func.func @transpose(%a: tensor<2x3xf32>, %b: tensor<2xf32>) {
  // expected-error @+1 {{must be a tensor of integers}}
  %0 = "tfl.transpose"(%a, %b) : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @transpose(%a: tensor<2x3xf32>) {
  %c0 = arith.constant dense<[[1, 0]]> : tensor<1x2xi32>
  // expected-error @+1 {{'tfl.transpose' op needs 'perm' of rank 1, but it has rank 2}}
  %0 = "tfl.transpose"(%a, %c0) : (tensor<2x3xf32>, tensor<1x2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @transpose(%a: tensor<2x3xf32>) {
  %c0 = arith.constant dense<[1, 0, 2]> : tensor<3xi32>
  // expected-error @+1 {{'tfl.transpose' op needs 'perm' of length 2, but it has length 3}}
  %0 = "tfl.transpose"(%a, %c0) : (tensor<2x3xf32>, tensor<3xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @transpose(%a: tensor<2x3xf32>, %b: tensor<3xi32>) {
  // expected-error @+1 {{'tfl.transpose' op needs 'perm' of length 2, but it has length 3}}
  %0 = "tfl.transpose"(%a, %b) : (tensor<2x3xf32>, tensor<3xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @transpose(%a: tensor<2x3xf32>) {
  %c0 = arith.constant dense<[0, 2]> : tensor<2xi32>
  // expected-error @+1 {{'tfl.transpose' op has 'perm' entry 2, outside [-2, 2)}}
  %0 = "tfl.transpose"(%a, %c0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @transpose(%a: tensor<*xf32>) {
  %c0 = arith.constant dense<[1, -1]> : tensor<2xi32>
  // expected-error @+1 {{'tfl.transpose' op repeats an axis in 'perm' [1, -1]}}
  %0 = "tfl.transpose"(%a, %c0) : (tensor<*xf32>, tensor<2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @reverse_v2(%a: tensor<2xf32>) {
  %c0 = arith.constant dense<[1]> : tensor<1xi32>
  // expected-error @+1 {{'tfl.reverse_v2' op has axis 1, outside [-1, 1)}}
  %0 = "tfl.reverse_v2"(%a, %c0) : (tensor<2xf32>, tensor<1xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @reverse_sequence(%a: tensor<2x3xf32>, %b: tensor<2xi32>) {
  // expected-error @+1 {{'tfl.reverse_sequence' op has axis 0 as both 'batch_dim' and 'seq_dim'}}
  %0 = "tfl.reverse_sequence"(%a, %b) <{seq_dim = 0 : i32}> : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @reverse_sequence(%a: tensor<2x3xf32>, %b: tensor<3xi32>) {
  // expected-error @+1 {{'tfl.reverse_sequence' op needs 'seq_lengths' of length 2, but it has length 3}}
  %0 = "tfl.reverse_sequence"(%a, %b) <{seq_dim = 1 : i32}> : (tensor<2x3xf32>, tensor<3xi32>) -> tensor<2x3xf32>
  return
}
