// RUN: edgeir-opt %s --split-input-file -p tfl-simplify-transposes --verify-numerics | filecheck %s

// p[q], not q[p]; and -2 means axis 1.
// CHECK-LABEL: func.func @composition(
// CHECK-SAME:    %[[X:.*]]: tensor<2x3x4xf32>
// CHECK-NEXT:    %[[P:.*]] = "tfl.pseudo_const"() <{value = dense<[1, 2, 0]>
// CHECK-NEXT:    %[[Y:.*]] = "tfl.transpose"(%[[X]], %[[P]])
// CHECK-NEXT:    return %[[Y]]
func.func @composition(%x: tensor<2x3x4xf32>) -> tensor<3x4x2xf32> {
  %p = arith.constant dense<[-2, 0, 2]> : tensor<3xi32>
  %q = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x2x4xf32>
  %1 = "tfl.transpose"(%0, %q) : (tensor<3x2x4xf32>, tensor<3xi32>) -> tensor<3x4x2xf32>
  return %1 : tensor<3x4x2xf32>
}

// CHECK-LABEL: func.func @pair_with_another_user(
// CHECK-SAME:    %[[X:.*]]: tensor<2x3xf32>
// CHECK:         %[[T:.*]] = "tfl.transpose"(%[[X]],
// CHECK-NEXT:    return %[[X]], %[[T]]
func.func @pair_with_another_user(%x: tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<3x2xf32>) {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  %1 = "tfl.transpose"(%0, %p) : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return %1, %0 : tensor<2x3xf32>, tensor<3x2xf32>
}

// The inner one could become a reshape, but the pair can vanish.
// CHECK-LABEL: func.func @pair_of_unit_moves(
// CHECK-NEXT:    return
func.func @pair_of_unit_moves(%x: tensor<1x3xf32>) -> tensor<1x3xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<3x1xf32>
  %1 = "tfl.transpose"(%0, %p) : (tensor<3x1xf32>, tensor<2xi32>) -> tensor<1x3xf32>
  return %1 : tensor<1x3xf32>
}

// CHECK-LABEL: func.func @unit_axis(
// CHECK-NEXT:    dense<[-1, 4, 1]>
// CHECK-NEXT:    "tfl.reshape"({{.*}} -> tensor<?x4x1x!quant.uniform<i8:f32, 5.000000e-01:1>>
func.func @unit_axis(%x: tensor<?x1x4x!quant.uniform<i8:f32, 0.5:1>>) -> tensor<?x4x1x!quant.uniform<i8:f32, 0.5:1>> {
  %p = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<?x1x4x!quant.uniform<i8:f32, 0.5:1>>, tensor<3xi32>) -> tensor<?x4x1x!quant.uniform<i8:f32, 0.5:1>>
  return %0 : tensor<?x4x1x!quant.uniform<i8:f32, 0.5:1>>
}

// CHECK-LABEL: func.func @negative_two_dynamic_sizes(
// CHECK:         "tfl.transpose"
func.func @negative_two_dynamic_sizes(%x: tensor<?x1x?xf32>) -> tensor<?x?x1xf32> {
  %p = arith.constant dense<[0, 2, 1]> : tensor<3xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<?x1x?xf32>, tensor<3xi32>) -> tensor<?x?x1xf32>
  return %0 : tensor<?x?x1xf32>
}

// Equal types do not make it the identity.
// CHECK-LABEL: func.func @negative_square(
// CHECK:         "tfl.transpose"
func.func @negative_square(%x: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  return %0 : tensor<3x3xf32>
}

// CHECK-LABEL: func.func @identity_with_another_scale(
// CHECK-NOT:     return %x
// CHECK:         return
func.func @identity_with_another_scale(%x: tensor<2x3x!quant.uniform<i8:f32, 0.5>>) -> tensor<2x3x!quant.uniform<i8:f32, 0.25>> {
  %p = arith.constant dense<[0, 1]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<2x3x!quant.uniform<i8:f32, 0.5>>, tensor<2xi32>) -> tensor<2x3x!quant.uniform<i8:f32, 0.25>>
  return %0 : tensor<2x3x!quant.uniform<i8:f32, 0.25>>
}

// CHECK-LABEL: func.func @negative_per_axis_scales(
// CHECK:         "tfl.transpose"
func.func @negative_per_axis_scales(%x: tensor<1x2x!quant.uniform<i8:f32:1, {0.5, 2.0}>>) -> tensor<2x1x!quant.uniform<i8:f32:0, {0.5, 2.0}>> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %p) : (tensor<1x2x!quant.uniform<i8:f32:1, {0.5, 2.0}>>, tensor<2xi32>) -> tensor<2x1x!quant.uniform<i8:f32:0, {0.5, 2.0}>>
  return %0 : tensor<2x1x!quant.uniform<i8:f32:0, {0.5, 2.0}>>
}

// -----

// CHECK-LABEL: func.func @negative_permutation_at_run_time(
// CHECK-COUNT-2: "tfl.transpose"
func.func @negative_permutation_at_run_time(%x: tensor<3x3xf32>, %q: tensor<2xi32>) -> tensor<3x3xf32> {
  %p = arith.constant dense<[1, 0]> : tensor<2xi32>
  %0 = "tfl.transpose"(%x, %q) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  %1 = "tfl.transpose"(%0, %p) : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<3x3xf32>
  return %1 : tensor<3x3xf32>
}
