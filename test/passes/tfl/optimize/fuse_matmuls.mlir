// RUN: edgeir-opt %s -p 'tfl-fuse-matmuls' --verify-numerics | filecheck %s

// CHECK-LABEL: func.func @both_sides(
// CHECK-NOT:     tfl.{{(transpose)\b}}
// CHECK:         tfl.batch_matmul{{.*}}adj_x = true, adj_y = false
// CHECK-NEXT:    return
func.func @both_sides(%0: tensor<?x3x4xf32>, %1: tensor<?x3x5xf32>) -> tensor<?x4x5xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %3 = "tfl.transpose"(%0, %2) : (tensor<?x3x4xf32>, tensor<3xi32>) -> tensor<?x4x3xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %5 = "tfl.transpose"(%1, %4) : (tensor<?x3x5xf32>, tensor<3xi32>) -> tensor<?x5x3xf32>
  %6 = "tfl.batch_matmul"(%3, %5) <{adj_x = false, adj_y = true}> : (tensor<?x4x3xf32>, tensor<?x5x3xf32>) -> tensor<?x4x5xf32>
  func.return %6 : tensor<?x4x5xf32>
}

// LiteRT 2.1 would compute this product wrongly with adj_x.
// CHECK-LABEL: func.func @negative_right_side_lacks_the_batch(
// CHECK:         tfl.transpose
// CHECK:         tfl.batch_matmul{{.*}}adj_x = false, adj_y = false
func.func @negative_right_side_lacks_the_batch(%0: tensor<?x3x4xf32>, %1: tensor<1x3x5xf32>) -> tensor<?x4x5xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %3 = "tfl.transpose"(%0, %2) : (tensor<?x3x4xf32>, tensor<3xi32>) -> tensor<?x4x3xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %5 = "tfl.transpose"(%1, %4) : (tensor<1x3x5xf32>, tensor<3xi32>) -> tensor<1x5x3xf32>
  %6 = "tfl.batch_matmul"(%3, %5) <{adj_x = false, adj_y = true}> : (tensor<?x4x3xf32>, tensor<1x5x3xf32>) -> tensor<?x4x5xf32>
  func.return %6 : tensor<?x4x5xf32>
}

// CHECK-LABEL: func.func @across_a_reshape(
// CHECK-NOT:     tfl.{{(transpose)\b}}
// CHECK:         tfl.reshape
// CHECK:         tfl.batch_matmul{{.*}}adj_x = false, adj_y = true
// CHECK-NEXT:    return
func.func @across_a_reshape(%0: tensor<4x2x3xf32>, %1: tensor<2x2x5x3xf32>) -> tensor<4x2x5xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[0, 1, 3, 2]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %3 = "tfl.transpose"(%1, %2) : (tensor<2x2x5x3xf32>, tensor<4xi32>) -> tensor<2x2x3x5xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[4, 3, 5]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<2x2x3x5xf32>, tensor<3xi32>) -> tensor<4x3x5xf32>
  %6 = "tfl.batch_matmul"(%0, %5) <{adj_x = false, adj_y = false}> : (tensor<4x2x3xf32>, tensor<4x3x5xf32>) -> tensor<4x2x5xf32>
  func.return %6 : tensor<4x2x5xf32>
}

// CHECK-LABEL: func.func @negative_reshape_changes_the_matrices(
// CHECK:         tfl.transpose
// CHECK:         tfl.reshape
// CHECK:         tfl.batch_matmul
func.func @negative_reshape_changes_the_matrices(%0: tensor<2x3x3xf32>, %1: tensor<2x3x4xf32>) -> tensor<2x3x4xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %3 = "tfl.transpose"(%1, %2) : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<2x4x3xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[2, 3, 4]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<2x4x3xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  %6 = "tfl.batch_matmul"(%0, %5) <{adj_x = false, adj_y = false}> : (tensor<2x3x3xf32>, tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  func.return %6 : tensor<2x3x4xf32>
}

// CHECK-LABEL: func.func @negative_batch_axis_moves(
// CHECK:         tfl.transpose
// CHECK:         tfl.transpose
// CHECK:         tfl.batch_matmul
func.func @negative_batch_axis_moves(%0: tensor<3x3x3xf32>, %1: tensor<3x3x3xf32>) -> tensor<3x3x3xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[1, 0, 2]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %3 = "tfl.transpose"(%0, %2) : (tensor<3x3x3xf32>, tensor<3xi32>) -> tensor<3x3x3xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[2, 1, 0]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %5 = "tfl.transpose"(%1, %4) : (tensor<3x3x3xf32>, tensor<3xi32>) -> tensor<3x3x3xf32>
  %6 = "tfl.batch_matmul"(%3, %5) <{adj_x = false, adj_y = false}> : (tensor<3x3x3xf32>, tensor<3x3x3xf32>) -> tensor<3x3x3xf32>
  func.return %6 : tensor<3x3x3xf32>
}

// CHECK-LABEL: func.func @negative_quantised(
// CHECK:         tfl.transpose
// CHECK:         tfl.transpose
// CHECK:         tfl.batch_matmul
func.func @negative_quantised(%0: tensor<2x3x3x!quant.uniform<i8:f32, 0.5:3>>, %1: tensor<2x3x3x!quant.uniform<i8:f32, 0.5:3>>) -> tensor<2x3x3x!quant.uniform<i8:f32, 0.5:3>> {
  %2 = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %3 = "tfl.transpose"(%0, %2) : (tensor<2x3x3x!quant.uniform<i8:f32, 0.5:3>>, tensor<3xi32>) -> tensor<2x3x3x!quant.uniform<i8:f32, 0.5:3>>
  %4 = "tfl.pseudo_const"() <{value = dense<[0, 2, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %5 = "tfl.transpose"(%1, %4) : (tensor<2x3x3x!quant.uniform<i8:f32, 0.5:3>>, tensor<3xi32>) -> tensor<2x3x3x!quant.uniform<i8:f32, 0.5:3>>
  %6 = "tfl.batch_matmul"(%3, %5) <{adj_x = false, adj_y = false}> : (tensor<2x3x3x!quant.uniform<i8:f32, 0.5:3>>, tensor<2x3x3x!quant.uniform<i8:f32, 0.5:3>>) -> tensor<2x3x3x!quant.uniform<i8:f32, 0.5:3>>
  func.return %6 : tensor<2x3x3x!quant.uniform<i8:f32, 0.5:3>>
}

// CHECK-LABEL: func.func @transpose_of_merged_axes(
// CHECK-NOT:     tfl.transpose{{\b}}
// CHECK:         tfl.reshape{{\b}}
// CHECK:         tfl.batch_matmul{{.*}}adj_y = true
// CHECK-NOT:     tfl.transpose{{\b}}
// CHECK:         return
func.func @transpose_of_merged_axes(%0: tensor<2x6xf32>, %1: tensor<4x2x3xf32>) -> tensor<2x4xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[1, 2, 0]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %3 = "tfl.transpose"(%1, %2) : (tensor<4x2x3xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[6, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<2x3x4xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  %6 = "tfl.batch_matmul"(%0, %5) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<2x6xf32>, tensor<6x4xf32>) -> tensor<2x4xf32>
  func.return %6 : tensor<2x4xf32>
}

// CHECK-LABEL: func.func @negative_merged_axes_are_reordered(
// CHECK:         tfl.transpose{{\b}}
// CHECK:         tfl.reshape{{\b}}
// CHECK:         tfl.batch_matmul{{\b}}
// CHECK:         return
func.func @negative_merged_axes_are_reordered(%0: tensor<2x6xf32>, %1: tensor<4x2x3xf32>) -> tensor<2x4xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[2, 1, 0]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %3 = "tfl.transpose"(%1, %2) : (tensor<4x2x3xf32>, tensor<3xi32>) -> tensor<3x2x4xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[6, 4]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %5 = "tfl.reshape"(%3, %4) : (tensor<3x2x4xf32>, tensor<2xi32>) -> tensor<6x4xf32>
  %6 = "tfl.batch_matmul"(%0, %5) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<2x6xf32>, tensor<6x4xf32>) -> tensor<2x4xf32>
  func.return %6 : tensor<2x4xf32>
}
