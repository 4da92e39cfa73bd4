// RUN: %roundtrip

func.func @reshape(%a: tensor<2x6xf32>) {
  %c0 = arith.constant dense<[-1, 4]> : tensor<2xi32>
  // CHECK: "tfl.reshape"(%a, %{{.*}}) : (tensor<2x6xf32>, tensor<2xi32>) -> tensor<3x4xf32>
  %0 = "tfl.reshape"(%a, %c0) : (tensor<2x6xf32>, tensor<2xi32>) -> tensor<3x4xf32>
  return
}

func.func @reshape_2(%a: tensor<2x6xf32>) {
  // CHECK: "tfl.reshape"(%a) <{new_shape = [4{{( : i64)?}}, 3{{( : i64)?}}]}> : (tensor<2x6xf32>) -> tensor<4x3xf32>
  %0 = "tfl.reshape"(%a) <{new_shape = [4, 3]}> : (tensor<2x6xf32>) -> tensor<4x3xf32>
  return
}

func.func @squeeze(%a: tensor<1x2x1xf32>) {
  // CHECK: "tfl.squeeze"(%a) <{squeeze_dims = [-1{{( : i64)?}}]}> : (tensor<1x2x1xf32>) -> tensor<1x2xf32>
  %0 = "tfl.squeeze"(%a) <{squeeze_dims = [-1]}> : (tensor<1x2x1xf32>) -> tensor<1x2xf32>
  return
}

func.func @expand_dims(%a: tensor<2x3xf32>) {
  %c0 = arith.constant dense<-1> : tensor<i32>
  // CHECK: "tfl.expand_dims"(%a, %{{.*}}) : (tensor<2x3xf32>, tensor<i32>) -> tensor<2x3x1xf32>
  %0 = "tfl.expand_dims"(%a, %c0) : (tensor<2x3xf32>, tensor<i32>) -> tensor<2x3x1xf32>
  return
}

func.func @transpose(%a: tensor<2x?x4xf32>) {
  %c0 = arith.constant dense<[-1, 0, 1]> : tensor<3xi32>
  // CHECK: "tfl.transpose"(%a, %{{.*}}) : (tensor<2x?x4xf32>, tensor<3xi32>) -> tensor<4x2x?xf32>
  %0 = "tfl.transpose"(%a, %c0) : (tensor<2x?x4xf32>, tensor<3xi32>) -> tensor<4x2x?xf32>
  return
}

func.func @reverse_v2(%a: tensor<2x3xf32>) {
  %c0 = arith.constant dense<[1]> : tensor<1xi32>
  // CHECK: "tfl.reverse_v2"(%a, %{{.*}}) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x3xf32>
  %0 = "tfl.reverse_v2"(%a, %c0) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<2x3xf32>
  return
}

func.func @reverse_sequence(%a: tensor<2x3xf32>, %b: tensor<2xi32>) {
  // CHECK: "tfl.reverse_sequence"(%a, %b) <{batch_dim = 0 : i32, seq_dim = 1 : i32}> : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %0 = "tfl.reverse_sequence"(%a, %b) <{batch_dim = 0 : i32, seq_dim = 1 : i32}> : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return
}
