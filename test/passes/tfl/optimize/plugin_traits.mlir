// RUN: edgeir-opt %s --load %S/../Inputs/traits_plugin.py -p tfl-optimize --split-input-file \
// RUN:   --verify-numerics | grep -v -e pseudo_ -e arith.constant | filecheck %s

// CHECK-LABEL: func.func @transposes_around_unary(
// CHECK-NEXT:    "mine.cube"(%x) <{scale = 5.000000e-01 : f32}> : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
// CHECK-NEXT:    return
func.func @transposes_around_unary(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %there = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %back = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
  %a = "tfl.transpose"(%x, %there) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  %0 = "mine.cube"(%a) <{scale = 0.5 : f32}> : (tensor<4x2x3xf32>) -> tensor<4x2x3xf32>
  %r = "tfl.transpose"(%0, %back) : (tensor<4x2x3xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: func.func @transposes_around_binary(
// CHECK-NEXT:    "mine.blend"(%x, %y) {weight = 2.500000e-01 : f32}
// CHECK-NEXT:    return
func.func @transposes_around_binary(%x: tensor<2x3x4xf32>, %y: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %there = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %back = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
  %a = "tfl.transpose"(%x, %there) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  %b = "tfl.transpose"(%y, %there) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  %0 = "mine.blend"(%a, %b) {weight = 0.25 : f32} : (tensor<4x2x3xf32>, tensor<4x2x3xf32>) -> tensor<4x2x3xf32>
  %r = "tfl.transpose"(%0, %back) : (tensor<4x2x3xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: func.func @transposes_around_broadcast_constant(
// CHECK-NEXT:    "mine.blend"(%x, {{.*}} : (tensor<2x3x4xf32>, tensor<1x1x4xf32>)
// CHECK-NEXT:    return
func.func @transposes_around_broadcast_constant(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %there = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %back = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
  %a = "tfl.transpose"(%x, %there) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  %b = arith.constant dense<[[[1.0]], [[2.0]], [[3.0]], [[4.0]]]> : tensor<4x1x1xf32>
  %0 = "mine.blend"(%a, %b) {weight = 0.25 : f32} : (tensor<4x2x3xf32>, tensor<4x1x1xf32>) -> tensor<4x2x3xf32>
  %r = "tfl.transpose"(%0, %back) : (tensor<4x2x3xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: func.func @reshapes_around_unary(
// CHECK-NEXT:    "mine.cube"(%x) <{scale = 5.000000e-01 : f32}> : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
// CHECK-NEXT:    return
func.func @reshapes_around_unary(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %there = arith.constant dense<[6, 4]> : tensor<2xi32>
  %back = arith.constant dense<[2, 3, 4]> : tensor<3xi32>
  %a = "tfl.reshape"(%x, %there) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  %0 = "mine.cube"(%a) <{scale = 0.5 : f32}> : (tensor<6x4xf32>) -> tensor<6x4xf32>
  %r = "tfl.reshape"(%0, %back) : (tensor<6x4xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: func.func @reshapes_around_binary(
// CHECK-NEXT:    "mine.blend"(%x, %y) {weight = 2.500000e-01 : f32}
// CHECK-NEXT:    return
func.func @reshapes_around_binary(%x: tensor<2x3x4xf32>, %y: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %there = arith.constant dense<[6, 4]> : tensor<2xi32>
  %back = arith.constant dense<[2, 3, 4]> : tensor<3xi32>
  %a = "tfl.reshape"(%x, %there) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  %b = "tfl.reshape"(%y, %there) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  %0 = "mine.blend"(%a, %b) {weight = 0.25 : f32} : (tensor<6x4xf32>, tensor<6x4xf32>) -> tensor<6x4xf32>
  %r = "tfl.reshape"(%0, %back) : (tensor<6x4xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: func.func @reshapes_around_broadcast_constant(
// CHECK-NEXT:    "mine.blend"(%x, {{.*}} : (tensor<2x3x4xf32>, tensor<1x4xf32>)
// CHECK-NEXT:    return
func.func @reshapes_around_broadcast_constant(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %there = arith.constant dense<[6, 4]> : tensor<2xi32>
  %back = arith.constant dense<[2, 3, 4]> : tensor<3xi32>
  %a = "tfl.reshape"(%x, %there) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  %b = arith.constant dense<[[1.0, 2.0, 3.0, 4.0]]> : tensor<1x4xf32>
  %0 = "mine.blend"(%a, %b) {weight = 0.25 : f32} : (tensor<6x4xf32>, tensor<1x4xf32>) -> tensor<6x4xf32>
  %r = "tfl.reshape"(%0, %back) : (tensor<6x4xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: func.func @transposes_around_two_results(
// CHECK-NEXT:    "mine.sincos"(%x)
// CHECK-NEXT:    tfl.div
// CHECK-NEXT:    return
func.func @transposes_around_two_results(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %there = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %back = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
  %a = "tfl.transpose"(%x, %there) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  %s, %c = "mine.sincos"(%a) : (tensor<4x2x3xf32>) -> (tensor<4x2x3xf32>, tensor<4x2x3xf32>)
  %0 = tfl.div %s, %c : tensor<4x2x3xf32>
  %r = "tfl.transpose"(%0, %back) : (tensor<4x2x3xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: func.func @reshape_like(
// CHECK-NEXT:    "mine.cube"(%x)
// CHECK-NEXT:    return
func.func @reshape_like(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %back = arith.constant dense<[2, 3, 4]> : tensor<3xi32>
  %a = "mine.flatten"(%x) : (tensor<2x3x4xf32>) -> tensor<24xf32>
  %0 = "mine.cube"(%a) <{scale = 0.5 : f32}> : (tensor<24xf32>) -> tensor<24xf32>
  %r = "tfl.reshape"(%0, %back) : (tensor<24xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: func.func @no_transpose_crosses_an_op_without_the_trait(
// CHECK-NEXT:    tfl.transpose
// CHECK-NEXT:    mine.sort
// CHECK-NEXT:    tfl.transpose
func.func @no_transpose_crosses_an_op_without_the_trait(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %there = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %back = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
  %a = "tfl.transpose"(%x, %there) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  %0 = "mine.sort"(%a) : (tensor<4x2x3xf32>) -> tensor<4x2x3xf32>
  %r = "tfl.transpose"(%0, %back) : (tensor<4x2x3xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: func.func @no_transpose_crosses_an_op_with_effects(
// CHECK-NEXT:    tfl.transpose
// CHECK-NEXT:    mine.trace
// CHECK-NEXT:    tfl.transpose
func.func @no_transpose_crosses_an_op_with_effects(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %there = arith.constant dense<[2, 0, 1]> : tensor<3xi32>
  %back = arith.constant dense<[1, 2, 0]> : tensor<3xi32>
  %a = "tfl.transpose"(%x, %there) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<4x2x3xf32>
  %0 = "mine.trace"(%a) : (tensor<4x2x3xf32>) -> tensor<4x2x3xf32>
  %r = "tfl.transpose"(%0, %back) : (tensor<4x2x3xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: func.func @no_reshape_crosses_an_op_without_the_trait(
// CHECK-NEXT:    tfl.reshape
// CHECK-NEXT:    mine.sort
// CHECK-NEXT:    tfl.reshape
func.func @no_reshape_crosses_an_op_without_the_trait(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %there = arith.constant dense<[6, 4]> : tensor<2xi32>
  %back = arith.constant dense<[2, 3, 4]> : tensor<3xi32>
  %a = "tfl.reshape"(%x, %there) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  %0 = "mine.sort"(%a) : (tensor<6x4xf32>) -> tensor<6x4xf32>
  %r = "tfl.reshape"(%0, %back) : (tensor<6x4xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}

// -----

// CHECK-LABEL: func.func @no_reshape_crosses_an_op_with_effects(
// CHECK-NEXT:    tfl.reshape
// CHECK-NEXT:    mine.trace
// CHECK-NEXT:    tfl.reshape
func.func @no_reshape_crosses_an_op_with_effects(%x: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %there = arith.constant dense<[6, 4]> : tensor<2xi32>
  %back = arith.constant dense<[2, 3, 4]> : tensor<3xi32>
  %a = "tfl.reshape"(%x, %there) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  %0 = "mine.trace"(%a) : (tensor<6x4xf32>) -> tensor<6x4xf32>
  %r = "tfl.reshape"(%0, %back) : (tensor<6x4xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  return %r : tensor<2x3x4xf32>
}
