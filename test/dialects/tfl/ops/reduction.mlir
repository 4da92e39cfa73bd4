// RUN: %roundtrip

func.func @mean(%a: tensor<2x3x4xf32>) {
  %c0 = arith.constant dense<[-1, 0, 2]> : tensor<3xi32>
  // CHECK: "tfl.mean"(%a, %{{.*}}) <{keep_dims = true}> : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<1x3x1xf32>
  %0 = "tfl.mean"(%a, %c0) <{keep_dims = true}> : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<1x3x1xf32>
  return
}

func.func @reduce_any(%a: tensor<2x3xi1>) {
  %c0 = arith.constant dense<[1]> : tensor<1xi32>
  // CHECK: "tfl.reduce_any"(%a, %{{.*}}) <{keep_dims = false}> : (tensor<2x3xi1>, tensor<1xi32>) -> tensor<2xi1>
  %0 = "tfl.reduce_any"(%a, %c0) <{keep_dims = false}> : (tensor<2x3xi1>, tensor<1xi32>) -> tensor<2xi1>
  return
}

func.func @arg_max(%a: tensor<2x3xf32>) {
  %c0 = arith.constant dense<-1> : tensor<i32>
  // CHECK: "tfl.arg_max"(%a, %{{.*}}) : (tensor<2x3xf32>, tensor<i32>) -> tensor<2xi64>
  %0 = "tfl.arg_max"(%a, %c0) : (tensor<2x3xf32>, tensor<i32>) -> tensor<2xi64>
  return
}

func.func @arg_min(%a: tensor<2x3xf32>) {
  %c0 = arith.constant dense<0> : tensor<i32>
  // CHECK: "tfl.arg_min"(%a, %{{.*}}) <{output_type = i32}> : (tensor<2x3xf32>, tensor<i32>) -> tensor<3xi32>
  %0 = "tfl.arg_min"(%a, %c0) <{output_type = i32}> : (tensor<2x3xf32>, tensor<i32>) -> tensor<3xi32>
  return
}

func.func @cumsum(%a: tensor<2x3xf32>) {
  %c0 = arith.constant dense<1> : tensor<i32>
  // CHECK: "tfl.cumsum"(%a, %{{.*}}) <{exclusive = true, reverse = false}> : (tensor<2x3xf32>, tensor<i32>) -> tensor<2x3xf32>
  %0 = "tfl.cumsum"(%a, %c0) <{exclusive = true, reverse = false}> : (tensor<2x3xf32>, tensor<i32>) -> tensor<2x3xf32>
  return
}

func.func @topk_v2(%a: tensor<2x9xf32>) {
  %c0 = arith.constant dense<4> : tensor<i32>
  // CHECK: "tfl.topk_v2"(%a, %{{.*}}) : (tensor<2x9xf32>, tensor<i32>) -> (tensor<2x4xf32>, tensor<2x4xi32>)
  %0:2 = "tfl.topk_v2"(%a, %c0) : (tensor<2x9xf32>, tensor<i32>) -> (tensor<2x4xf32>, tensor<2x4xi32>)
  return
}

func.func @unique(%a: tensor<5xf32>) {
  // CHECK: "tfl.unique"(%a) <{idx_out_type = i64}> : (tensor<5xf32>) -> (tensor<?xf32>, tensor<5xi64>)
  %0:2 = "tfl.unique"(%a) <{idx_out_type = i64}> : (tensor<5xf32>) -> (tensor<?xf32>, tensor<5xi64>)
  return
}

func.func @segment_sum(%a: tensor<3x4xf32>) {
  %c0 = arith.constant dense<[0, 0, 1]> : tensor<3xi32>
  // CHECK: "tfl.segment_sum"(%a, %{{.*}}) : (tensor<3x4xf32>, tensor<3xi32>) -> tensor<2x4xf32>
  %0 = "tfl.segment_sum"(%a, %c0) : (tensor<3x4xf32>, tensor<3xi32>) -> tensor<2x4xf32>
  return
}

func.func @unsorted_segment_max(%a: tensor<3x4xf32>, %b: tensor<3xi32>) {
  %c0 = arith.constant dense<5> : tensor<i32>
  // CHECK: "tfl.unsorted_segment_max"(%a, %b, %{{.*}}) : (tensor<3x4xf32>, tensor<3xi32>, tensor<i32>) -> tensor<5x4xf32>
  %0 = "tfl.unsorted_segment_max"(%a, %b, %c0) : (tensor<3x4xf32>, tensor<3xi32>, tensor<i32>) -> tensor<5x4xf32>
  return
}
