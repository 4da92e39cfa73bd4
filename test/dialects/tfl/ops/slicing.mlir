// RUN: %roundtrip

func.func @slice(%a: tensor<4x5xf32>) {
  %c0 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %c1 = arith.constant dense<[2, -1]> : tensor<2xi32>
  // CHECK: "tfl.slice"(%a, %{{.*}}, %{{.*}}) : (tensor<4x5xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x3xf32>
  %0 = "tfl.slice"(%a, %c0, %c1) : (tensor<4x5xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x3xf32>
  return
}

func.func @strided_slice(%a: tensor<1x3x2xf32>) {
  %c0 = arith.constant dense<[0, 0]> : tensor<2xi32>
  %c1 = arith.constant dense<[0, 0]> : tensor<2xi32>
  %c2 = arith.constant dense<[1, -1]> : tensor<2xi32>
  // CHECK: "tfl.strided_slice"(%a, %{{.*}}, %{{.*}}, %{{.*}}) <{begin_mask = 3 : i32, ellipsis_mask = 0 : i32, end_mask = 3 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<1x3x2xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<1x3x2xf32>
  %0 = "tfl.strided_slice"(%a, %c0, %c1, %c2) <{begin_mask = 3 : i32, ellipsis_mask = 0 : i32, end_mask = 3 : i32, new_axis_mask = 0 : i32, offset = false, shrink_axis_mask = 0 : i32}> : (tensor<1x3x2xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<1x3x2xf32>
  return
}

func.func @dynamic_update_slice(%a: tensor<4x5xf32>, %b: tensor<1x5xf32>, %c: tensor<2xi32>) {
  // CHECK: "tfl.dynamic_update_slice"(%a, %b, %c) : (tensor<4x5xf32>, tensor<1x5xf32>, tensor<2xi32>) -> tensor<4x5xf32>
  %0 = "tfl.dynamic_update_slice"(%a, %b, %c) : (tensor<4x5xf32>, tensor<1x5xf32>, tensor<2xi32>) -> tensor<4x5xf32>
  return
}
