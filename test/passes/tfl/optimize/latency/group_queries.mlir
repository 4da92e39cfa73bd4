// RUN: edgeir-opt %s -p 'tfl-group-queries' --verify-numerics | filecheck %s

// CHECK-LABEL: @scaled_keys(
// CHECK-NOT: broadcast_to
// CHECK: tfl.batch_matmul{{.*}}tensor<2x9x5xf32>
func.func @scaled_keys(%0: tensor<6x3x4xf32>, %1: tensor<1x2x5x4xf32>) -> tensor<6x3x5xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[1, 2, 1, 5, 4]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %3 = "tfl.reshape"(%1, %2) : (tensor<1x2x5x4xf32>, tensor<5xi32>) -> tensor<1x2x1x5x4xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[1, 2, 3, 5, 4]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %5 = "tfl.broadcast_to"(%3, %4) : (tensor<1x2x1x5x4xf32>, tensor<5xi32>) -> tensor<1x2x3x5x4xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[6, 5, 4]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %7 = "tfl.reshape"(%5, %6) : (tensor<1x2x3x5x4xf32>, tensor<3xi32>) -> tensor<6x5x4xf32>
  %8 = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %9 = tfl.mul(%7, %8) <{fused_activation_function = "NONE"}> : (tensor<6x5x4xf32>, tensor<f32>) -> tensor<6x5x4xf32>
  %10 = "tfl.batch_matmul"(%0, %9) <{adj_x = false, adj_y = true, asymmetric_quantize_inputs = false}> : (tensor<6x3x4xf32>, tensor<6x5x4xf32>) -> tensor<6x3x5xf32>
  func.return %10 : tensor<6x3x5xf32>
}

// CHECK-LABEL: @repeated_before_the_heads_move(
// CHECK-NOT: tfl.tile
// CHECK: tfl.batch_matmul{{.*}}tensor<4x6x4xf32>
func.func @repeated_before_the_heads_move(%0: tensor<2x4x3x5xf32>, %1: tensor<2x5x2x4xf32>) -> tensor<2x4x3x4xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[2, 5, 2, 1, 4]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %3 = "tfl.reshape"(%1, %2) : (tensor<2x5x2x4xf32>, tensor<5xi32>) -> tensor<2x5x2x1x4xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[1, 1, 1, 2, 1]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %5 = "tfl.tile"(%3, %4) : (tensor<2x5x2x1x4xf32>, tensor<5xi32>) -> tensor<2x5x2x2x4xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[2, 5, 4, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %7 = "tfl.reshape"(%5, %6) : (tensor<2x5x2x2x4xf32>, tensor<4xi32>) -> tensor<2x5x4x4xf32>
  %8 = "tfl.pseudo_const"() <{value = dense<[0, 2, 1, 3]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %9 = "tfl.transpose"(%7, %8) : (tensor<2x5x4x4xf32>, tensor<4xi32>) -> tensor<2x4x5x4xf32>
  %10 = "tfl.batch_matmul"(%0, %9) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<2x4x3x5xf32>, tensor<2x4x5x4xf32>) -> tensor<2x4x3x4xf32>
  func.return %10 : tensor<2x4x3x4xf32>
}

// The copies of a head do not lie side by side.
// CHECK-LABEL: @heads_alternate(
// CHECK: broadcast_to
func.func @heads_alternate(%0: tensor<6x3x4xf32>, %1: tensor<2x5x4xf32>) -> tensor<6x3x5xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[1, 2, 5, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %3 = "tfl.reshape"(%1, %2) : (tensor<2x5x4xf32>, tensor<4xi32>) -> tensor<1x2x5x4xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[3, 2, 5, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %5 = "tfl.broadcast_to"(%3, %4) : (tensor<1x2x5x4xf32>, tensor<4xi32>) -> tensor<3x2x5x4xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[6, 5, 4]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %7 = "tfl.reshape"(%5, %6) : (tensor<3x2x5x4xf32>, tensor<3xi32>) -> tensor<6x5x4xf32>
  %8 = "tfl.batch_matmul"(%0, %7) <{adj_x = false, adj_y = true, asymmetric_quantize_inputs = false}> : (tensor<6x3x4xf32>, tensor<6x5x4xf32>) -> tensor<6x3x5xf32>
  func.return %8 : tensor<6x3x5xf32>
}

// CHECK-LABEL: @transposed_queries(
// CHECK: broadcast_to
func.func @transposed_queries(%0: tensor<6x4x3xf32>, %1: tensor<1x2x5x4xf32>) -> tensor<6x3x5xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[1, 2, 1, 5, 4]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %3 = "tfl.reshape"(%1, %2) : (tensor<1x2x5x4xf32>, tensor<5xi32>) -> tensor<1x2x1x5x4xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[1, 2, 3, 5, 4]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %5 = "tfl.broadcast_to"(%3, %4) : (tensor<1x2x1x5x4xf32>, tensor<5xi32>) -> tensor<1x2x3x5x4xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[6, 5, 4]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %7 = "tfl.reshape"(%5, %6) : (tensor<1x2x3x5x4xf32>, tensor<3xi32>) -> tensor<6x5x4xf32>
  %8 = "tfl.batch_matmul"(%0, %7) <{adj_x = true, adj_y = true, asymmetric_quantize_inputs = false}> : (tensor<6x4x3xf32>, tensor<6x5x4xf32>) -> tensor<6x3x5xf32>
  func.return %8 : tensor<6x3x5xf32>
}

// CHECK-LABEL: @keys_are_returned(
// CHECK: broadcast_to
// CHECK: tfl.batch_matmul{{.*}}tensor<6x3x5xf32>
func.func @keys_are_returned(%0: tensor<6x3x4xf32>, %1: tensor<1x2x5x4xf32>) -> (tensor<6x3x5xf32>, tensor<6x5x4xf32>) {
  %2 = "tfl.pseudo_const"() <{value = dense<[1, 2, 1, 5, 4]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %3 = "tfl.reshape"(%1, %2) : (tensor<1x2x5x4xf32>, tensor<5xi32>) -> tensor<1x2x1x5x4xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[1, 2, 3, 5, 4]> : tensor<5xi32>}> : () -> tensor<5xi32>
  %5 = "tfl.broadcast_to"(%3, %4) : (tensor<1x2x1x5x4xf32>, tensor<5xi32>) -> tensor<1x2x3x5x4xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[6, 5, 4]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %7 = "tfl.reshape"(%5, %6) : (tensor<1x2x3x5x4xf32>, tensor<3xi32>) -> tensor<6x5x4xf32>
  %8 = "tfl.batch_matmul"(%0, %7) <{adj_x = false, adj_y = true, asymmetric_quantize_inputs = false}> : (tensor<6x3x4xf32>, tensor<6x5x4xf32>) -> tensor<6x3x5xf32>
  func.return %8, %7 : tensor<6x3x5xf32>, tensor<6x5x4xf32>
}
