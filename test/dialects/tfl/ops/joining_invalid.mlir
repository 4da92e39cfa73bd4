// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @concatenation() {
  // expected-error @+1 {{'tfl.concatenation' op needs at least one operand in 'values'}}
  %0 = "tfl.concatenation"() : () -> tensor<*xf32>
  return
}

// -----

func.func @concatenation(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>) {
  // expected-error @+1 {{'tfl.concatenation' op cannot join [2, 4] to [?, 3] along axis 0}}
  %0 = "tfl.concatenation"(%a, %b) : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @concatenation(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  // expected-error @+1 {{'tfl.concatenation' op needs all 'values' to have one element type, but they have f32 and i32}}
  %0 = "tfl.concatenation"(%a, %b) : (tensor<2xf32>, tensor<2xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @pack(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  // expected-error @+1 {{'tfl.pack' op needs 'values_count' and the number of 'values' to be equal, but they are 3 and 2}}
  %0 = "tfl.pack"(%a, %b) <{values_count = 3 : i32}> : (tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @pack(%a: tensor<3xf32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{'tfl.pack' op needs all 'values' to have one shape, but they have [3] and [4]}}
  %0 = "tfl.pack"(%a, %b) : (tensor<3xf32>, tensor<4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @unpack(%a: tensor<3xf32>) {
  // expected-error @+1 {{'tfl.unpack' op needs 'num' and the size of axis 0 to be equal, but they are 2 and 3}}
  %0:2 = "tfl.unpack"(%a) <{num = 2 : i32}> : (tensor<3xf32>) -> (tensor<f32>, tensor<f32>)
  return
}

// -----

func.func @unpack(%a: tensor<*xf32>) {
  // expected-error @+1 {{'tfl.unpack' op needs the stated and the actual number of results to be equal, but they are 2000000000 and 1}}
  %0 = "tfl.unpack"(%a) <{num = 2000000000 : i32}> : (tensor<*xf32>) -> tensor<f32>
  return
}

// -----

func.func @split(%a: tensor<5xf32>) {
  %c0 = arith.constant dense<0> : tensor<i32>
  // expected-error @+1 {{'tfl.split' op needs the size of the split axis to be a multiple of 2, but it is 5}}
  %0:2 = "tfl.split"(%c0, %a) <{num_splits = 2 : i32}> : (tensor<i32>, tensor<5xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  return
}

// -----

func.func @split_v(%a: tensor<5xf32>) {
  %c0 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %c1 = arith.constant dense<0> : tensor<i32>
  // expected-error @+1 {{'tfl.split_v' op cannot split an axis of size 5 into [1, 2]}}
  %0:2 = "tfl.split_v"(%a, %c0, %c1) <{num_splits = 2 : i32}> : (tensor<5xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<?xf32>, tensor<?xf32>)
  return
}

// -----

func.func @split_v(%a: tensor<5xf32>) {
  %c0 = arith.constant dense<[6, -1]> : tensor<2xi32>
  %c1 = arith.constant dense<0> : tensor<i32>
  // expected-error @+1 {{'tfl.split_v' op cannot split an axis of size 5 into [6, -1]}}
  %0:2 = "tfl.split_v"(%a, %c0, %c1) <{num_splits = 2 : i32}> : (tensor<5xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<?xf32>, tensor<?xf32>)
  return
}

// -----

func.func @split_v(%a: tensor<5xf32>) {
  %c0 = arith.constant dense<[-1, -1]> : tensor<2xi32>
  %c1 = arith.constant dense<0> : tensor<i32>
  // expected-error @+1 {{'tfl.split_v' op has more than one -1 in 'size_splits' [-1, -1]}}
  %0:2 = "tfl.split_v"(%a, %c0, %c1) <{num_splits = 2 : i32}> : (tensor<5xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<?xf32>, tensor<?xf32>)
  return
}
