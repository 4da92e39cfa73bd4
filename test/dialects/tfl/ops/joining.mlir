// RUN: %roundtrip

func.func @concatenation(%a: tensor<2x3xf32>, %b: tensor<?x4xf32>) {
  // CHECK: "tfl.concatenation"(%a, %b) <{axis = -1 : i32, fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<?x4xf32>) -> tensor<2x7xf32>
  %0 = "tfl.concatenation"(%a, %b) <{axis = -1 : i32, fused_activation_function = "NONE"}> : (tensor<2x3xf32>, tensor<?x4xf32>) -> tensor<2x7xf32>
  return
}

func.func @pack(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  // CHECK: "tfl.pack"(%a, %b) <{axis = 1 : i32, values_count = 2 : i32}> : (tensor<3xf32>, tensor<3xf32>) -> tensor<3x2xf32>
  %0 = "tfl.pack"(%a, %b) <{axis = 1 : i32, values_count = 2 : i32}> : (tensor<3xf32>, tensor<3xf32>) -> tensor<3x2xf32>
  return
}

func.func @unpack(%a: tensor<3x2xf32>) {
  // CHECK: "tfl.unpack"(%a) <{axis = 1 : i32, num = 2 : i32}> : (tensor<3x2xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  %0:2 = "tfl.unpack"(%a) <{axis = 1 : i32, num = 2 : i32}> : (tensor<3x2xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  return
}

func.func @split(%a: tensor<4x3xf32>) {
  %c0 = arith.constant dense<0> : tensor<i32>
  // CHECK: "tfl.split"(%{{.*}}, %a) <{num_splits = 2 : i32}> : (tensor<i32>, tensor<4x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>)
  %0:2 = "tfl.split"(%c0, %a) <{num_splits = 2 : i32}> : (tensor<i32>, tensor<4x3xf32>) -> (tensor<2x3xf32>, tensor<2x3xf32>)
  return
}

func.func @split_v(%a: tensor<5x3xf32>) {
  %c0 = arith.constant dense<[1, -1]> : tensor<2xi32>
  %c1 = arith.constant dense<0> : tensor<i32>
  // CHECK: "tfl.split_v"(%a, %{{.*}}, %{{.*}}) <{num_splits = 2 : i32}> : (tensor<5x3xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<1x3xf32>, tensor<4x3xf32>)
  %0:2 = "tfl.split_v"(%a, %c0, %c1) <{num_splits = 2 : i32}> : (tensor<5x3xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<1x3xf32>, tensor<4x3xf32>)
  return
}
