// RUN: edgeir-opt %s -p tfl-to-tosa --verify-numerics | filecheck %s

// CHECK-LABEL: func.func @mean(
// CHECK:         tosa.reduce_sum
// CHECK:         tosa.reduce_sum
// CHECK:         tosa.reshape
// CHECK:         tosa.mul
func.func @mean(%x: tensor<2x3x4xf32>) -> tensor<3xf32> {
  %c0 = arith.constant dense<[0, -1]> : tensor<2xi32>
  %0 = "tfl.mean"(%x, %c0) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func.func @product(
// CHECK:         tosa.reduce_product
// CHECK:         tosa.reshape
func.func @product(%x: tensor<2x3xf32>) -> tensor<2xf32> {
  %c0 = arith.constant dense<1> : tensor<i32>
  %0 = "tfl.reduce_prod"(%x, %c0) : (tensor<2x3xf32>, tensor<i32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func.func @any(
// CHECK:         tosa.reduce_any
func.func @any(%x: tensor<2x3xi1>) -> tensor<2x1xi1> {
  %c0 = arith.constant dense<1> : tensor<i32>
  %0 = "tfl.reduce_any"(%x, %c0) <{keep_dims = true}> : (tensor<2x3xi1>, tensor<i32>) -> tensor<2x1xi1>
  return %0 : tensor<2x1xi1>
}

// CHECK-LABEL: func.func @reduce_min(
// CHECK:         tosa.reduce_min
// CHECK:         tosa.reshape
func.func @reduce_min(%x: tensor<2x3xi32>) -> tensor<3xi32> {
  %c0 = arith.constant dense<0> : tensor<i32>
  %0 = "tfl.reduce_min"(%x, %c0) : (tensor<2x3xi32>, tensor<i32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// A position fits in 32 bits.
// CHECK-LABEL: func.func @arg_max(
// CHECK:         tosa.argmax
func.func @arg_max(%x: tensor<2x3xf32>) -> tensor<2xi64> {
  %c0 = arith.constant dense<1> : tensor<i32>
  %0 = "tfl.arg_max"(%x, %c0) : (tensor<2x3xf32>, tensor<i32>) -> tensor<2xi64>
  return %0 : tensor<2xi64>
}

// CHECK-LABEL: func.func @arg_min_of_integers(
// CHECK:         tosa.reduce_min
// CHECK:         tosa.equal
// CHECK:         tosa.cast
// CHECK:         tosa.argmax
func.func @arg_min_of_integers(%x: tensor<2x3xi32>) -> tensor<2xi32> {
  %c0 = arith.constant dense<1> : tensor<i32>
  %0 = "tfl.arg_min"(%x, %c0) : (tensor<2x3xi32>, tensor<i32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// CHECK-LABEL: func.func @top_k(
// CHECK:         tosa.reshape
// CHECK:         tosa.logical_not
// CHECK:         tosa.concat
func.func @top_k(%x: tensor<2x3xf32>) -> (tensor<2x2xf32>, tensor<2x2xi32>) {
  %c0 = arith.constant dense<2> : tensor<i32>
  %0:2 = "tfl.topk_v2"(%x, %c0) : (tensor<2x3xf32>, tensor<i32>) -> (tensor<2x2xf32>, tensor<2x2xi32>)
  return %0#0, %0#1 : tensor<2x2xf32>, tensor<2x2xi32>
}

// CHECK-LABEL: func.func @cumsum(
// CHECK:         tosa.pad
// CHECK:         tosa.slice
// CHECK:         tosa.add
// CHECK:         tosa.pad
// CHECK:         tosa.slice
// CHECK:         tosa.add
func.func @cumsum(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = arith.constant dense<1> : tensor<i32>
  %0 = "tfl.cumsum"(%x, %c0) <{reverse = true}> : (tensor<2x3xf32>, tensor<i32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}
