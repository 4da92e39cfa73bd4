// RUN: edgeir-opt %s --split-input-file -p 'canonicalize,tfl-simplify-transposes' --verify-numerics | filecheck %s

// The transpose becomes a reshape, through which the softmax would write over the sum.
// CHECK-LABEL: func.func @made_by_a_pass(
// CHECK-COUNT-2: tfl.add %t, %x
// CHECK:         "tfl.reshape"
func.func @made_by_a_pass(%x: tensor<4x1xf32>) -> tensor<1x1xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %t = "tfl.sin"(%x) : (tensor<4x1xf32>) -> tensor<4x1xf32>
  %a = tfl.add %t, %x : tensor<4x1xf32>
  %b = "tfl.transpose"(%a, %p) : (tensor<4x1xf32>, tensor<2xi32>) -> tensor<1x4xf32>
  %c = "tfl.softmax"(%b) <{beta = 1.0 : f32}> : (tensor<1x4xf32>) -> tensor<1x4xf32>
  %y = "tfl.batch_matmul"(%c, %a) : (tensor<1x4xf32>, tensor<4x1xf32>) -> tensor<1x1xf32>
  return %y : tensor<1x1xf32>
}

// -----

// CHECK-LABEL: func.func @negative_came_with_the_input(
// CHECK:         %a = tfl.add %t, %x
// CHECK-NEXT:    %b = "tfl.reshape"(%a,
func.func @negative_came_with_the_input(%x: tensor<4x1xf32>) -> tensor<1x1xf32> {
  %s = arith.constant dense<[1, 4]> : tensor<2xi32>
  %t = "tfl.sin"(%x) : (tensor<4x1xf32>) -> tensor<4x1xf32>
  %a = tfl.add %t, %x : tensor<4x1xf32>
  %b = "tfl.reshape"(%a, %s) : (tensor<4x1xf32>, tensor<2xi32>) -> tensor<1x4xf32>
  %c = "tfl.softmax"(%b) <{beta = 1.0 : f32}> : (tensor<1x4xf32>) -> tensor<1x4xf32>
  %y = "tfl.batch_matmul"(%c, %a) : (tensor<1x4xf32>, tensor<4x1xf32>) -> tensor<1x1xf32>
  return %y : tensor<1x1xf32>
}
