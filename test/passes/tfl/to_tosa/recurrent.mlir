// RUN: edgeir-opt %s --split-input-file -p tfl-to-tosa --verify-numerics | filecheck %s

// CHECK:       tosa.variable @variable_0
// CHECK-LABEL: func.func @rnn(
// CHECK:         tosa.variable_read
// CHECK:         tosa.conv2d
// CHECK:         tosa.conv2d
// CHECK:         tosa.variable_write
func.func @rnn(%arg0: tensor<2x1x2xf32>) -> (tensor<2x1x2xf32>) {
  %0 = "tfl.pseudo_const"() <{value = dense<[[0.178549826, -0.214781299], [0.232447237, 0.145828962]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %1 = "tfl.pseudo_const"() <{value = dense<[[1.176530e-01, 0.0113688968], [0.218685195, -0.294581622]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[-0.0651639774, -0.192847729]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<1x2xf32>}> {tfl.is_variable} : () -> tensor<1x2xf32>
  %4 = "tfl.unidirectional_sequence_rnn"(%arg0, %0, %1, %2, %3) <{fused_activation_function = "TANH", time_major = true}> : (tensor<2x1x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x2xf32>) -> tensor<2x1x2xf32>
  func.return %4 : tensor<2x1x2xf32>
}

// -----

// CHECK:       tosa.variable @variable_0
// CHECK-LABEL: func.func @svdf(
// CHECK:         tosa.variable_read
// CHECK:         tosa.concat
// CHECK:         tosa.variable_write
// CHECK:         tosa.reduce_sum
func.func @svdf(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %features = arith.constant dense<[[1.0, -0.5], [0.25, 2.0]]> : tensor<2x2xf32>
  %times = arith.constant dense<[[0.5, 1.0, -1.0], [2.0, 0.0, 3.0]]> : tensor<2x3xf32>
  %bias = arith.constant dense<[0.1, 0.2]> : tensor<2xf32>
  %state = "tfl.pseudo_const"() <{value = dense<0.0> : tensor<1x6xf32>}> {tfl.is_variable} : () -> tensor<1x6xf32>
  %0 = "tfl.svdf"(%x, %features, %times, %bias, %state) <{fused_activation_function = "RELU", rank = 1 : i32}> : (tensor<1x2xf32>, tensor<2x2xf32>, tensor<2x3xf32>, tensor<2xf32>, tensor<1x6xf32>) -> tensor<1x2xf32>
  return %0 : tensor<1x2xf32>
}
