// RUN: edgeir-opt %s -p tfl-fold-shapes --split-input-file --compact | filecheck %s
// RUN: edgeir-opt %s -p tfl-fold-shapes --split-input-file --explain reshape_infers_size 2>&1 \
// RUN:   | filecheck %s --check-prefix=WHY

// In each function, one guard alone stops a rewrite.

// CHECK-LABEL: @computed_bounds(
// CHECK: tfl.shape %x
// CHECK: tfl.slice %s, %i, %c0
func.func @computed_bounds(%x: tensor<2x3xf32>, %i: tensor<1xi32>) -> tensor<1xi32> {
  %s = tfl.shape %x -> tensor<2xi32>
  %c0 = tfl.pseudo_const dense<[1]> : tensor<1xi32>
  %y = tfl.slice %s, %i, %c0 -> tensor<1xi32>
  return %y : tensor<1xi32>
}

// -----

// CHECK-LABEL: @dynamic_length(
// CHECK: tfl.shape %x
// CHECK: tfl.slice %s, %c0, %c1
func.func @dynamic_length(%x: tensor<2x3xf32>) -> tensor<?xi32> {
  %s = tfl.shape %x -> tensor<2xi32>
  %c0 = tfl.pseudo_const dense<[0]> : tensor<1xi32>
  %c1 = tfl.pseudo_const dense<[1]> : tensor<1xi32>
  %y = tfl.slice %s, %c0, %c1 -> tensor<?xi32>
  return %y : tensor<?xi32>
}

// -----

// CHECK-LABEL: @no_shape_operand(
// CHECK: tfl.reshape %x
// WHY: declined 'tfl.reshape': it has no shape operand
func.func @no_shape_operand(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %y = tfl.reshape %x {new_shape = [6]} -> tensor<6xf32>
  return %y : tensor<6xf32>
}

// -----

// CHECK-LABEL: @shape_is_i64(
// CHECK: tfl.pack %c0, %n
// CHECK: tfl.reshape %x, %s
func.func @shape_is_i64(%x: tensor<?x6xf32>, %n: tensor<i64>) -> tensor<?x?xf32> {
  %c0 = tfl.pseudo_const dense<6> : tensor<i64>
  %s = tfl.pack %c0, %n {axis = 0, values_count = 2}
  %y = tfl.reshape %x, %s {new_shape = [-1, 6]} -> tensor<?x?xf32>
  return %y : tensor<?x?xf32>
}

// -----

// CHECK-LABEL: @shape_is_an_argument(
// CHECK: tfl.reshape %x, %s
func.func @shape_is_an_argument(%x: tensor<?x6xf32>, %s: tensor<2xi32>) -> tensor<?x6xf32> {
  %y = tfl.reshape %x, %s -> tensor<?x6xf32>
  return %y : tensor<?x6xf32>
}

// -----

// CHECK-LABEL: @size_of_zero(
// CHECK: tfl.pack %n, %c0
// CHECK: tfl.reshape %x, %s
func.func @size_of_zero(%x: tensor<?x0xf32>, %n: tensor<i32>) -> tensor<?x0xf32> {
  %c0 = tfl.pseudo_const dense<0> : tensor<i32>
  %s = tfl.pack %n, %c0 {axis = 0, values_count = 2}
  %y = tfl.reshape %x, %s -> tensor<?x0xf32>
  return %y : tensor<?x0xf32>
}
