// RUN: edgeir-opt %s --split-input-file -p canonicalize --verify-numerics --no-numerics-strict | filecheck %s

// CHECK-LABEL: func.func @reshape_there_and_back(
// CHECK-NEXT:    return %x
func.func @reshape_there_and_back(%x: tensor<?x6xf32>) -> tensor<?x6xf32> {
  %a = arith.constant dense<[-1, 2, 3]> : tensor<3xi32>
  %b = arith.constant dense<[-1, 6]> : tensor<2xi32>
  %0 = "tfl.reshape"(%x, %a) : (tensor<?x6xf32>, tensor<3xi32>) -> tensor<?x2x3xf32>
  %1 = "tfl.reshape"(%0, %b) : (tensor<?x2x3xf32>, tensor<2xi32>) -> tensor<?x6xf32>
  return %1 : tensor<?x6xf32>
}

// CHECK-LABEL: func.func @shapes_as_options(
// CHECK-NEXT:    "tfl.reshape"(%x) <{new_shape = [3, 2]}>
// CHECK-NEXT:    return
func.func @shapes_as_options(%x: tensor<2x3xf32>) -> tensor<3x2xf32> {
  %0 = "tfl.reshape"(%x) <{new_shape = [6]}> : (tensor<2x3xf32>) -> tensor<6xf32>
  %1 = "tfl.reshape"(%0) <{new_shape = [3, 2]}> : (tensor<6xf32>) -> tensor<3x2xf32>
  return %1 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @negative_op_between_reshapes(
// CHECK-COUNT-2: "tfl.reshape"
func.func @negative_op_between_reshapes(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %a = arith.constant dense<6> : tensor<1xi32>
  %b = arith.constant dense<[2, 3]> : tensor<2xi32>
  %0 = "tfl.reshape"(%x, %a) : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  %1 = "tfl.softmax"(%0) <{beta = 1.0 : f32}> : (tensor<6xf32>) -> tensor<6xf32>
  %2 = "tfl.reshape"(%1, %b) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// CHECK-LABEL: func.func @negative_equal_types_other_shape(
// CHECK:         "tfl.reshape"
func.func @negative_equal_types_other_shape(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %a = arith.constant dense<[-1, 1]> : tensor<2xi32>
  %0 = "tfl.reshape"(%x, %a) : (tensor<?x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// The middle cast drops the fraction, so only the first goes.
// CHECK-LABEL: func.func @casts(
// CHECK-NEXT:    %[[I:.*]] = "tfl.cast"(%x) : (tensor<4xf32>) -> tensor<4xi32>
// CHECK-NEXT:    "tfl.cast"(%[[I]])
func.func @casts(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tfl.cast"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  %1 = "tfl.cast"(%0) : (tensor<4xf32>) -> tensor<4xi32>
  %2 = "tfl.cast"(%1) : (tensor<4xi32>) -> tensor<4xf32>
  return %2 : tensor<4xf32>
}

// -----

// xDSL's dialects bring their own patterns and folders.
// CHECK-LABEL: func.func @arith(
// CHECK-NEXT:    %[[C:.*]] = arith.constant 5 : i32
// CHECK-NEXT:    return %[[C]]
func.func @arith() -> i32 {
  %a = arith.constant 2 : i32
  %b = arith.constant 3 : i32
  %0 = arith.addi %a, %b : i32
  return %0 : i32
}

// CHECK-LABEL: func.func @unreachable(
// CHECK-NEXT:    return
// CHECK-NEXT:  }
func.func @unreachable() {
  return
^dead:
  return
}
