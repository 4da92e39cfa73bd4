// RUN: edgeir-opt %s --split-input-file --verify-diagnostics

func.func @mean(%a: tensor<2x3xf32>) {
  %c0 = arith.constant dense<[2]> : tensor<1xi32>
  // expected-error @+1 {{'tfl.mean' op has axis 2, outside [-2, 2)}}
  %0 = "tfl.mean"(%a, %c0) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2xf32>
  return
}

// -----

func.func @reduce_all(%a: tensor<2x3xf32>) {
  %c0 = arith.constant dense<[0]> : tensor<1xi32>
  // expected-error @+1 {{must be a tensor of i1}}
  %0 = "tfl.reduce_all"(%a, %c0) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<3xf32>
  return
}

// -----

func.func @arg_max(%a: tensor<2x3xf32>) {
  %c0 = arith.constant dense<[0, 1]> : tensor<2xi32>
  // expected-error @+1 {{'tfl.arg_max' op needs 'dim' to hold one element, but it has shape [2]}}
  %0 = "tfl.arg_max"(%a, %c0) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<i32>
  return
}

// -----

func.func @arg_max(%a: tensor<2x3xf32>) {
  %c0 = arith.constant dense<0> : tensor<i32>
  // expected-error @+1 {{'tfl.arg_max' op result must have elements of type i64, but has i32}}
  %0 = "tfl.arg_max"(%a, %c0) <{output_type = i64}> : (tensor<2x3xf32>, tensor<i32>) -> tensor<3xi32>
  return
}

// -----

func.func @cumsum(%a: tensor<2xf32>) {
  %c0 = arith.constant dense<-2> : tensor<i32>
  // expected-error @+1 {{'tfl.cumsum' op has axis -2, outside [-1, 1)}}
  %0 = "tfl.cumsum"(%a, %c0) : (tensor<2xf32>, tensor<i32>) -> tensor<2xf32>
  return
}

// -----

func.func @topk_v2(%a: tensor<3xf32>) {
  %c0 = arith.constant dense<4> : tensor<i32>
  // expected-error @+1 {{'tfl.topk_v2' op has 'k' 4, but the last size of 'input' is 3}}
  %0:2 = "tfl.topk_v2"(%a, %c0) : (tensor<3xf32>, tensor<i32>) -> (tensor<4xf32>, tensor<4xi32>)
  return
}

// -----

func.func @topk_v2(%a: tensor<3xf32>) {
  %c0 = arith.constant dense<-1> : tensor<i32>
  // expected-error @+1 {{'tfl.topk_v2' op needs 'k' to be at least 0, but it holds -1}}
  %0:2 = "tfl.topk_v2"(%a, %c0) : (tensor<3xf32>, tensor<i32>) -> (tensor<?xf32>, tensor<?xi32>)
  return
}

// -----

func.func @topk_v2(%a: tensor<3xf32>) {
  %c0 = arith.constant dense<2> : tensor<i32>
  // expected-error @+1 {{'tfl.topk_v2' op result #1 must have shape [2], but has [3]}}
  %0:2 = "tfl.topk_v2"(%a, %c0) : (tensor<3xf32>, tensor<i32>) -> (tensor<2xf32>, tensor<3xi32>)
  return
}

// -----

func.func @segment_sum(%a: tensor<3x4xf32>) {
  %c0 = arith.constant dense<[0, 1]> : tensor<2xi32>
  // expected-error @+1 {{'tfl.segment_sum' op needs 'segment_ids' of length 3, but it has length 2}}
  %0 = "tfl.segment_sum"(%a, %c0) : (tensor<3x4xf32>, tensor<2xi32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @unsorted_segment_sum(%a: tensor<3x4xf32>, %b: tensor<4xi32>) {
  %c0 = arith.constant dense<2> : tensor<i32>
  // expected-error @+1 {{'tfl.unsorted_segment_sum' op needs 'segment_ids' and the leading axes of 'input' to have one shape}}
  %0 = "tfl.unsorted_segment_sum"(%a, %b, %c0) : (tensor<3x4xf32>, tensor<4xi32>, tensor<i32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @unsorted_segment_sum(%a: tensor<3x4xf32>, %b: tensor<3xi32>) {
  %c0 = arith.constant dense<-2> : tensor<i32>
  // expected-error @+1 {{'tfl.unsorted_segment_sum' op needs 'num_segments' to be at least 0, but it holds -2}}
  %0 = "tfl.unsorted_segment_sum"(%a, %b, %c0) : (tensor<3x4xf32>, tensor<3xi32>, tensor<i32>) -> tensor<?x4xf32>
  return
}

// -----

func.func @arg_max_of_floats(%a: tensor<2x3xf16>) {
  %c0 = arith.constant dense<0> : tensor<i32>
  // expected-error @+1 {{a tensor of integers}}
  %0 = "tfl.arg_max"(%a, %c0) : (tensor<2x3xf16>, tensor<i32>) -> tensor<3xf16>
  return
}
