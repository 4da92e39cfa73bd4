// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @broadcast_args(%a: tensor<2xi32>, %b: tensor<2xi64>) {
  // expected-error @+1 {{'tfl.broadcast_args' op needs 's0' and 's1' to have one element type}}
  %0 = "tfl.broadcast_args"(%a, %b) : (tensor<2xi32>, tensor<2xi64>) -> tensor<2xi32>
  return
}

// -----

func.func @broadcast_to(%a: tensor<2x3xf32>) {
  %c0 = arith.constant dense<[1, 3]> : tensor<2xi32>
  // expected-error @+1 {{'tfl.broadcast_to' op cannot broadcast [2, 3] to [1, 3]}}
  %0 = "tfl.broadcast_to"(%a, %c0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @tile(%a: tensor<2xf32>) {
  %c0 = arith.constant dense<[-1]> : tensor<1xi32>
  // expected-error @+1 {{'tfl.tile' op needs 'multiples' to be at least 0, but it holds -1}}
  %0 = "tfl.tile"(%a, %c0) : (tensor<2xf32>, tensor<1xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @fill(%a: tensor<2xf32>) {
  %c0 = arith.constant dense<[2]> : tensor<1xi32>
  // expected-error @+1 {{'tfl.fill' op needs 'input' of rank 0, but it has rank 1}}
  %0 = "tfl.fill"(%c0, %a) : (tensor<1xi32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @range() {
  %c0 = arith.constant dense<0> : tensor<i32>
  %c1 = arith.constant dense<5> : tensor<i32>
  %c2 = arith.constant dense<0> : tensor<i32>
  // expected-error @+1 {{'tfl.range' op never gets from 0 to 5 in steps of 0}}
  %0 = "tfl.range"(%c0, %c1, %c2) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<?xi32>
  return
}

// -----

func.func @range() {
  %c0 = arith.constant dense<0> : tensor<i32>
  %c1 = arith.constant dense<5> : tensor<i32>
  %c2 = arith.constant dense<-1> : tensor<i32>
  // expected-error @+1 {{'tfl.range' op never gets from 0 to 5 in steps of -1}}
  %0 = "tfl.range"(%c0, %c1, %c2) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<?xi32>
  return
}

// -----

func.func @range(%a: tensor<f32>) {
  %c0 = arith.constant dense<0> : tensor<i32>
  %c1 = arith.constant dense<5> : tensor<i32>
  // expected-error @+1 {{'tfl.range' op needs 'start', 'limit' and 'delta' to have one element type}}
  %0 = "tfl.range"(%c0, %c1, %a) : (tensor<i32>, tensor<i32>, tensor<f32>) -> tensor<?xi32>
  return
}
