// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @slice(%a: tensor<4xf32>) {
  %c0 = arith.constant dense<[2]> : tensor<1xi32>
  %c1 = arith.constant dense<[3]> : tensor<1xi32>
  // expected-error @+1 {{'tfl.slice' op slices up to 5 on an axis of size 4}}
  %0 = "tfl.slice"(%a, %c0, %c1) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @slice(%a: tensor<4xf32>) {
  %c0 = arith.constant dense<[-1]> : tensor<1xi32>
  %c1 = arith.constant dense<[1]> : tensor<1xi32>
  // expected-error @+1 {{'tfl.slice' op needs 'begin' to be at least 0, but it holds -1}}
  %0 = "tfl.slice"(%a, %c0, %c1) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xf32>
  return
}

// -----

func.func @strided_slice(%a: tensor<4xf32>) {
  %c0 = arith.constant dense<[0]> : tensor<1xi32>
  %c1 = arith.constant dense<[4]> : tensor<1xi32>
  %c2 = arith.constant dense<[0]> : tensor<1xi32>
  // expected-error @+1 {{'tfl.strided_slice' op has a stride of 0 in entry 0 of 'strides'}}
  %0 = "tfl.strided_slice"(%a, %c0, %c1, %c2) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @strided_slice(%a: tensor<4x4xf32>) {
  %c0 = arith.constant dense<[0]> : tensor<1xi32>
  %c1 = arith.constant dense<[4, 4]> : tensor<2xi32>
  %c2 = arith.constant dense<[1]> : tensor<1xi32>
  // expected-error @+1 {{'tfl.strided_slice' op needs 'end' of length 1, but it has length 2}}
  %0 = "tfl.strided_slice"(%a, %c0, %c1, %c2) : (tensor<4x4xf32>, tensor<1xi32>, tensor<2xi32>, tensor<1xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @strided_slice(%a: tensor<4xf32>) {
  %c0 = arith.constant dense<[0, 0]> : tensor<2xi32>
  %c1 = arith.constant dense<[4, 4]> : tensor<2xi32>
  %c2 = arith.constant dense<[1, 1]> : tensor<2xi32>
  // expected-error @+1 {{'tfl.strided_slice' op needs 'input' of rank 2 or more, but it has rank 1}}
  %0 = "tfl.strided_slice"(%a, %c0, %c1, %c2) : (tensor<4xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @strided_slice(%a: tensor<4x4xf32>) {
  %c0 = arith.constant dense<[0, 0]> : tensor<2xi32>
  %c1 = arith.constant dense<[4, 4]> : tensor<2xi32>
  %c2 = arith.constant dense<[1, 1]> : tensor<2xi32>
  // expected-error @+1 {{'tfl.strided_slice' op has more than one bit set in 'ellipsis_mask'}}
  %0 = "tfl.strided_slice"(%a, %c0, %c1, %c2) <{ellipsis_mask = 3 : i32}> : (tensor<4x4xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @dynamic_update_slice(%a: tensor<4xf32>, %b: tensor<5xf32>) {
  %c0 = arith.constant dense<[0]> : tensor<1xi32>
  // expected-error @+1 {{'tfl.dynamic_update_slice' op has an 'update' of shape [5], which does not fit into [4]}}
  %0 = "tfl.dynamic_update_slice"(%a, %b, %c0) : (tensor<4xf32>, tensor<5xf32>, tensor<1xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @dynamic_update_slice(%a: tensor<4xf32>, %b: tensor<1xi32>) {
  %c0 = arith.constant dense<[0]> : tensor<1xi32>
  // expected-error @+1 {{'tfl.dynamic_update_slice' op needs 'input' and 'update' to have one element type}}
  %0 = "tfl.dynamic_update_slice"(%a, %b, %c0) : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xf32>
  return
}
