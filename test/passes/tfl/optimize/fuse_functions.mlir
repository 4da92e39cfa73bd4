// RUN: edgeir-opt %s -p 'tfl-fuse-formulas' --verify-numerics | filecheck %s

// CHECK-LABEL: func.func @gelu_with_products(
// CHECK-NOT:     tfl.{{(mul|add|tanh)\b}}
// CHECK:         tfl.gelu{{.*}}approximate = true
// CHECK-NEXT:    return
func.func @gelu_with_products(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = tfl.mul %0, %0 : tensor<4x3xf32>
  %2 = tfl.mul %1, %0 : tensor<4x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<0.044715> : tensor<f32>}> : () -> tensor<f32>
  %4 = tfl.mul(%2, %3) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %5 = tfl.add %0, %4 : tensor<4x3xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<0.797884583> : tensor<f32>}> : () -> tensor<f32>
  %7 = tfl.mul(%5, %6) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %8 = "tfl.tanh"(%7) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %9 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %10 = tfl.add(%8, %9) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %11 = "tfl.pseudo_const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %12 = tfl.mul(%10, %11) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %13 = tfl.mul %0, %12 : tensor<4x3xf32>
  func.return %13 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @gelu_with_a_power_of_a_sum(
// CHECK-NOT:     tfl.{{(pow|mul|tanh|div)\b}}
// CHECK:         tfl.add
// CHECK:         tfl.gelu{{.*}}approximate = true
// CHECK-NEXT:    return
func.func @gelu_with_a_power_of_a_sum(%0: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.add(%0, %1) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<3.0> : tensor<f32>}> : () -> tensor<f32>
  %4 = tfl.pow(%2, %3) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<0.044715> : tensor<f32>}> : () -> tensor<f32>
  %6 = tfl.mul(%4, %5) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %7 = tfl.add %2, %6 : tensor<?x3xf32>
  %8 = "tfl.pseudo_const"() <{value = dense<0.797884583> : tensor<f32>}> : () -> tensor<f32>
  %9 = tfl.mul(%7, %8) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %10 = "tfl.tanh"(%9) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %11 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %12 = tfl.add(%10, %11) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %13 = tfl.mul %12, %2 : tensor<?x3xf32>
  %14 = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %15 = tfl.div(%13, %14) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  func.return %15 : tensor<?x3xf32>
}

// CHECK-LABEL: func.func @negative_gelu_with_another_constant(
// CHECK:         tfl.pow
// CHECK:         tfl.mul
// CHECK:         tfl.add
// CHECK:         tfl.mul
// CHECK:         tfl.tanh
// CHECK:         tfl.add
// CHECK:         tfl.mul
// CHECK:         tfl.mul
func.func @negative_gelu_with_another_constant(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<3.0> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.pow(%0, %1) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<0.0447> : tensor<f32>}> : () -> tensor<f32>
  %4 = tfl.mul(%2, %3) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %5 = tfl.add %0, %4 : tensor<4x3xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<0.797884583> : tensor<f32>}> : () -> tensor<f32>
  %7 = tfl.mul(%5, %6) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %8 = "tfl.tanh"(%7) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %9 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %10 = tfl.add(%8, %9) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %11 = "tfl.pseudo_const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %12 = tfl.mul(%10, %11) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %13 = tfl.mul %0, %12 : tensor<4x3xf32>
  func.return %13 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @negative_gelu_of_two_values(
// CHECK:         tfl.pow
// CHECK:         tfl.mul
// CHECK:         tfl.add
// CHECK:         tfl.mul
// CHECK:         tfl.tanh
// CHECK:         tfl.add
// CHECK:         tfl.mul
// CHECK:         tfl.mul
func.func @negative_gelu_of_two_values(%0: tensor<4x3xf32>, %1: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<3.0> : tensor<f32>}> : () -> tensor<f32>
  %3 = tfl.pow(%0, %2) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<0.044715> : tensor<f32>}> : () -> tensor<f32>
  %5 = tfl.mul(%3, %4) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %6 = tfl.add %0, %5 : tensor<4x3xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<0.797884583> : tensor<f32>}> : () -> tensor<f32>
  %8 = tfl.mul(%6, %7) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %9 = "tfl.tanh"(%8) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %10 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %11 = tfl.add(%9, %10) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %12 = "tfl.pseudo_const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %13 = tfl.mul(%11, %12) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %14 = tfl.mul %1, %13 : tensor<4x3xf32>
  func.return %14 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @negative_gate_is_returned(
// CHECK:         tfl.pow
// CHECK:         tfl.mul
// CHECK:         tfl.add
// CHECK:         tfl.mul
// CHECK:         tfl.tanh
// CHECK:         tfl.add
// CHECK:         tfl.mul
// CHECK:         tfl.mul
func.func @negative_gate_is_returned(%0: tensor<4x3xf32>) -> (tensor<4x3xf32>, tensor<4x3xf32>) {
  %1 = "tfl.pseudo_const"() <{value = dense<3.0> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.pow(%0, %1) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<0.044715> : tensor<f32>}> : () -> tensor<f32>
  %4 = tfl.mul(%2, %3) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %5 = tfl.add %0, %4 : tensor<4x3xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<0.797884583> : tensor<f32>}> : () -> tensor<f32>
  %7 = tfl.mul(%5, %6) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %8 = "tfl.tanh"(%7) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %9 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %10 = tfl.add(%8, %9) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %11 = "tfl.pseudo_const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %12 = tfl.mul(%10, %11) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %13 = tfl.mul %0, %12 : tensor<4x3xf32>
  func.return %10, %13 : tensor<4x3xf32>, tensor<4x3xf32>
}

// CHECK-LABEL: func.func @hard_swish(
// CHECK-NOT:     tfl.{{(add|relu6|mul|div)\b}}
// CHECK:         tfl.hard_swish
// CHECK-NEXT:    return
func.func @hard_swish(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<3.0> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.add(%0, %1) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %3 = "tfl.relu6"(%2) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %4 = tfl.mul %0, %3 : tensor<4x3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<6.0> : tensor<f32>}> : () -> tensor<f32>
  %6 = tfl.div(%4, %5) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  func.return %6 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @hard_swish_with_a_fused_relu6(
// CHECK-NOT:     tfl.{{(add|mul)\b}}
// CHECK:         tfl.hard_swish
// CHECK-NEXT:    return
func.func @hard_swish_with_a_fused_relu6(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<3.0> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.add(%0, %1) <{fused_activation_function = "RELU6"}> : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<0.166666672> : tensor<f32>}> : () -> tensor<f32>
  %4 = tfl.mul(%2, %3) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %5 = tfl.mul %4, %0 : tensor<4x3xf32>
  func.return %5 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @hard_swish_with_a_hard_sigmoid(
// CHECK-NOT:     tfl.{{(div|add|relu_0_to_1|mul)\b}}
// CHECK:         tfl.hard_swish
// CHECK-NEXT:    return
func.func @hard_swish_with_a_hard_sigmoid(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<6.0> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.div(%0, %1) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %4 = tfl.add(%2, %3) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %5 = "tfl.relu_0_to_1"(%4) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %6 = tfl.mul %5, %0 : tensor<4x3xf32>
  func.return %6 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @negative_hard_swish_with_an_activation(
// CHECK:         tfl.add
// CHECK:         tfl.relu6
// CHECK:         tfl.mul
// CHECK:         tfl.div
func.func @negative_hard_swish_with_an_activation(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<3.0> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.add(%0, %1) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %3 = "tfl.relu6"(%2) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %4 = tfl.mul %0, %3 : tensor<4x3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<6.0> : tensor<f32>}> : () -> tensor<f32>
  %6 = tfl.div(%4, %5) <{fused_activation_function = "RELU"}> : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  func.return %6 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @negative_constant_raises_the_rank(
// CHECK:         tfl.add
// CHECK:         tfl.relu6
// CHECK:         tfl.mul
// CHECK:         tfl.div
func.func @negative_constant_raises_the_rank(%0: tensor<4x3xf32>) -> tensor<1x4x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<3.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %2 = tfl.add(%0, %1) : (tensor<4x3xf32>, tensor<1x1x1xf32>) -> tensor<1x4x3xf32>
  %3 = "tfl.relu6"(%2) : (tensor<1x4x3xf32>) -> tensor<1x4x3xf32>
  %4 = tfl.mul(%0, %3) : (tensor<4x3xf32>, tensor<1x4x3xf32>) -> tensor<1x4x3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<6.0> : tensor<f32>}> : () -> tensor<f32>
  %6 = tfl.div(%4, %5) : (tensor<1x4x3xf32>, tensor<f32>) -> tensor<1x4x3xf32>
  func.return %6 : tensor<1x4x3xf32>
}

// CHECK-LABEL: func.func @prelu_with_abs(
// CHECK-NOT:     tfl.{{(relu|abs|sub|mul|add)\b}}
// CHECK:         tfl.prelu
// CHECK-NEXT:    return
func.func @prelu_with_abs(%0: tensor<1x2x2x3xf32>) -> tensor<1x2x2x3xf32> {
  %1 = "tfl.relu"(%0) : (tensor<1x2x2x3xf32>) -> tensor<1x2x2x3xf32>
  %2 = "tfl.abs"(%0) : (tensor<1x2x2x3xf32>) -> tensor<1x2x2x3xf32>
  %3 = tfl.sub %0, %2 : tensor<1x2x2x3xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[0.25, -1.0, 2.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %5 = tfl.mul(%3, %4) : (tensor<1x2x2x3xf32>, tensor<3xf32>) -> tensor<1x2x2x3xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %7 = tfl.mul(%5, %6) : (tensor<1x2x2x3xf32>, tensor<f32>) -> tensor<1x2x2x3xf32>
  %8 = tfl.add %1, %7 : tensor<1x2x2x3xf32>
  func.return %8 : tensor<1x2x2x3xf32>
}

// CHECK-LABEL: func.func @prelu_with_two_relus(
// CHECK-NOT:     tfl.{{(relu|neg|mul|sub)\b}}
// CHECK:         tfl.prelu
// CHECK-NEXT:    return
func.func @prelu_with_two_relus(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.relu"(%0) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[[0.25, -1.0, 2.0]]> : tensor<1x3xf32>}> : () -> tensor<1x3xf32>
  %3 = "tfl.neg"(%0) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %4 = "tfl.relu"(%3) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %5 = tfl.mul(%2, %4) : (tensor<1x3xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  %6 = tfl.sub %1, %5 : tensor<4x3xf32>
  func.return %6 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @prelu_with_min_and_max(
// CHECK-NOT:     tfl.{{(maximum|minimum|mul|add)\b}}
// CHECK:         tfl.prelu
// CHECK-NEXT:    return
func.func @prelu_with_min_and_max(%0: tensor<?x2x3xf32>) -> tensor<?x2x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
  %2 = "tfl.maximum"(%0, %1) : (tensor<?x2x3xf32>, tensor<f32>) -> tensor<?x2x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[0.25, -1.0, 2.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
  %5 = "tfl.minimum"(%0, %4) : (tensor<?x2x3xf32>, tensor<f32>) -> tensor<?x2x3xf32>
  %6 = tfl.mul(%3, %5) : (tensor<3xf32>, tensor<?x2x3xf32>) -> tensor<?x2x3xf32>
  %7 = tfl.add %2, %6 : tensor<?x2x3xf32>
  func.return %7 : tensor<?x2x3xf32>
}

// CHECK-LABEL: func.func @negative_prelu_by_row(
// CHECK:         tfl.relu
// CHECK:         tfl.abs
// CHECK:         tfl.sub
// CHECK:         tfl.mul
// CHECK:         tfl.mul
// CHECK:         tfl.add
func.func @negative_prelu_by_row(%0: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %1 = "tfl.relu"(%0) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %2 = "tfl.abs"(%0) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %3 = tfl.sub %0, %2 : tensor<3x3xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[[2.0], [3.0], [4.0]]> : tensor<3x1xf32>}> : () -> tensor<3x1xf32>
  %5 = tfl.mul(%3, %4) : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %7 = tfl.mul(%5, %6) : (tensor<3x3xf32>, tensor<f32>) -> tensor<3x3xf32>
  %8 = tfl.add %1, %7 : tensor<3x3xf32>
  func.return %8 : tensor<3x3xf32>
}

// CHECK-LABEL: func.func @negative_prelu_at_rank_5(
// CHECK:         tfl.relu
// CHECK:         tfl.abs
// CHECK:         tfl.sub
// CHECK:         tfl.mul
// CHECK:         tfl.mul
// CHECK:         tfl.add
func.func @negative_prelu_at_rank_5(%0: tensor<1x1x2x2x3xf32>) -> tensor<1x1x2x2x3xf32> {
  %1 = "tfl.relu"(%0) : (tensor<1x1x2x2x3xf32>) -> tensor<1x1x2x2x3xf32>
  %2 = "tfl.abs"(%0) : (tensor<1x1x2x2x3xf32>) -> tensor<1x1x2x2x3xf32>
  %3 = tfl.sub %0, %2 : tensor<1x1x2x2x3xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[0.25, -1.0, 2.0]> : tensor<3xf32>}> : () -> tensor<3xf32>
  %5 = tfl.mul(%3, %4) : (tensor<1x1x2x2x3xf32>, tensor<3xf32>) -> tensor<1x1x2x2x3xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %7 = tfl.mul(%5, %6) : (tensor<1x1x2x2x3xf32>, tensor<f32>) -> tensor<1x1x2x2x3xf32>
  %8 = tfl.add %1, %7 : tensor<1x1x2x2x3xf32>
  func.return %8 : tensor<1x1x2x2x3xf32>
}

// CHECK-LABEL: func.func @leaky_relu(
// CHECK-NOT:     tfl.{{(mul|maximum)\b}}
// CHECK:         tfl.leaky_relu{{.*}}alpha = 2.5
// CHECK-NEXT:    return
func.func @leaky_relu(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.mul(%0, %1) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %3 = "tfl.maximum"(%2, %0) : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  func.return %3 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @leaky_relu_with_a_negative_slope(
// CHECK-NOT:     tfl.{{(mul|maximum)\b}}
// CHECK:         tfl.leaky_relu{{.*}}alpha = -3
// CHECK-NEXT:    return
func.func @leaky_relu_with_a_negative_slope(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<-3.0> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.mul(%0, %1) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %3 = "tfl.maximum"(%2, %0) : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  func.return %3 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @leaky_relu_with_a_steep_slope(
// CHECK-NOT:     tfl.{{(mul|minimum)\b}}
// CHECK:         tfl.leaky_relu{{.*}}alpha = 3
// CHECK-NEXT:    return
func.func @leaky_relu_with_a_steep_slope(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<3.0> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.mul(%0, %1) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %3 = "tfl.minimum"(%2, %0) : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  func.return %3 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @negative_steep_maximum(
// CHECK:         tfl.mul
// CHECK:         tfl.maximum
func.func @negative_steep_maximum(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<3.0> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.mul(%0, %1) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %3 = "tfl.maximum"(%2, %0) : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  func.return %3 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @negative_breakpoint_is_not_at_zero(
// CHECK:         tfl.mul
// CHECK:         tfl.add
// CHECK:         tfl.maximum
func.func @negative_breakpoint_is_not_at_zero(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.25> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.mul(%0, %1) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %4 = tfl.add(%2, %3) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %5 = "tfl.maximum"(%4, %0) : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  func.return %5 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @relu6(
// CHECK-NOT:     tfl.{{(minimum|maximum)\b}}
// CHECK:         tfl.relu6
// CHECK-NEXT:    return
func.func @relu6(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.0> : tensor<f32>}> : () -> tensor<f32>
  %2 = "tfl.pseudo_const"() <{value = dense<6.0> : tensor<f32>}> : () -> tensor<f32>
  %3 = "tfl.minimum"(%0, %2) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %4 = "tfl.maximum"(%1, %3) : (tensor<f32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  func.return %4 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @relu_n1_to_1(
// CHECK-NOT:     tfl.{{(maximum|minimum)\b}}
// CHECK:         tfl.relu_n1_to_1
// CHECK-NEXT:    return
func.func @relu_n1_to_1(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<-1.0> : tensor<f32>}> : () -> tensor<f32>
  %2 = "tfl.maximum"(%0, %1) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %4 = "tfl.minimum"(%2, %3) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  func.return %4 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @relu6_after_a_fused_relu(
// CHECK-NOT:     tfl.{{(minimum)\b}}
// CHECK:         tfl.add
// CHECK:         tfl.relu6
// CHECK-NEXT:    return
func.func @relu6_after_a_fused_relu(%0: tensor<4x3xf32>, %1: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %2 = tfl.add %0, %1 {fused_activation_function = "RELU"} : tensor<4x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<6.0> : tensor<f32>}> : () -> tensor<f32>
  %4 = "tfl.minimum"(%2, %3) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  func.return %4 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @negative_other_bounds(
// CHECK:         tfl.maximum
// CHECK:         tfl.minimum
func.func @negative_other_bounds(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<1.0> : tensor<f32>}> : () -> tensor<f32>
  %2 = "tfl.maximum"(%0, %1) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<6.0> : tensor<f32>}> : () -> tensor<f32>
  %4 = "tfl.minimum"(%2, %3) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  func.return %4 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @negative_limit_raises_the_rank(
// CHECK:         tfl.maximum
func.func @negative_limit_raises_the_rank(%0: tensor<4x3xf32>) -> tensor<1x4x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.0> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
  %2 = "tfl.maximum"(%0, %1) : (tensor<4x3xf32>, tensor<1x1x1xf32>) -> tensor<1x4x3xf32>
  func.return %2 : tensor<1x4x3xf32>
}

// CHECK-LABEL: func.func @square_of_a_difference(
// CHECK-NOT:     tfl.{{(sub|square)\b}}
// CHECK:         tfl.squared_difference
// CHECK-NEXT:    return
func.func @square_of_a_difference(%0: tensor<4x3xf32>, %1: tensor<3xf32>) -> tensor<4x3xf32> {
  %2 = tfl.sub(%0, %1) : (tensor<4x3xf32>, tensor<3xf32>) -> tensor<4x3xf32>
  %3 = "tfl.square"(%2) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  func.return %3 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @power_of_a_difference(
// CHECK-NOT:     tfl.{{(sub|pow)\b}}
// CHECK:         tfl.squared_difference
// CHECK-NEXT:    return
func.func @power_of_a_difference(%0: tensor<4x3xf32>, %1: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %2 = tfl.sub %0, %1 : tensor<4x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<f32>
  %4 = tfl.pow(%2, %3) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  func.return %4 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @negative_cube_of_a_difference(
// CHECK:         tfl.sub
// CHECK:         tfl.pow
func.func @negative_cube_of_a_difference(%0: tensor<4x3xf32>, %1: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %2 = tfl.sub %0, %1 : tensor<4x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<3.0> : tensor<f32>}> : () -> tensor<f32>
  %4 = tfl.pow(%2, %3) : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  func.return %4 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @l2_norm(
// CHECK-NOT:     tfl.{{(square|sum|maximum|rsqrt|mul)\b}}
// CHECK:         tfl.l2_normalization
// CHECK-NEXT:    return
func.func @l2_norm(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.square"(%0) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.sum"(%1, %2) <{keep_dims = true}> : (tensor<4x3xf32>, tensor<1xi32>) -> tensor<4x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<9.99999996E-13> : tensor<f32>}> : () -> tensor<f32>
  %5 = "tfl.maximum"(%3, %4) : (tensor<4x1xf32>, tensor<f32>) -> tensor<4x1xf32>
  %6 = "tfl.rsqrt"(%5) : (tensor<4x1xf32>) -> tensor<4x1xf32>
  %7 = tfl.mul(%6, %0) : (tensor<4x1xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  func.return %7 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @l2_norm_by_division(
// CHECK-NOT:     tfl.{{(mul|sum|sqrt|maximum|div)\b}}
// CHECK:         tfl.l2_normalization
// CHECK-NEXT:    return
func.func @l2_norm_by_division(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = tfl.mul %0, %0 : tensor<4x3xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.sum"(%1, %2) <{keep_dims = true}> : (tensor<4x3xf32>, tensor<1xi32>) -> tensor<4x1xf32>
  %4 = "tfl.sqrt"(%3) : (tensor<4x1xf32>) -> tensor<4x1xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<9.99999997E-7> : tensor<f32>}> : () -> tensor<f32>
  %6 = "tfl.maximum"(%4, %5) : (tensor<4x1xf32>, tensor<f32>) -> tensor<4x1xf32>
  %7 = tfl.div(%0, %6) : (tensor<4x3xf32>, tensor<4x1xf32>) -> tensor<4x3xf32>
  func.return %7 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @negative_l2_norm_of_all_axes(
// CHECK:         tfl.square
// CHECK:         tfl.sum
// CHECK:         tfl.maximum
// CHECK:         tfl.rsqrt
// CHECK:         tfl.mul
func.func @negative_l2_norm_of_all_axes(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.square"(%0) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<[0, 1]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %3 = "tfl.sum"(%1, %2) <{keep_dims = true}> : (tensor<4x3xf32>, tensor<2xi32>) -> tensor<1x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<9.99999996E-13> : tensor<f32>}> : () -> tensor<f32>
  %5 = "tfl.maximum"(%3, %4) : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xf32>
  %6 = "tfl.rsqrt"(%5) : (tensor<1x1xf32>) -> tensor<1x1xf32>
  %7 = tfl.mul(%6, %0) : (tensor<1x1xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  func.return %7 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @negative_l2_norm_drops_its_axis(
// CHECK:         tfl.square
// CHECK:         tfl.sum
// CHECK:         tfl.maximum
// CHECK:         tfl.rsqrt
// CHECK:         tfl.mul
func.func @negative_l2_norm_drops_its_axis(%0: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %1 = "tfl.square"(%0) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.sum"(%1, %2) <{keep_dims = false}> : (tensor<3x3xf32>, tensor<1xi32>) -> tensor<3xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<9.99999996E-13> : tensor<f32>}> : () -> tensor<f32>
  %5 = "tfl.maximum"(%3, %4) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  %6 = "tfl.rsqrt"(%5) : (tensor<3xf32>) -> tensor<3xf32>
  %7 = tfl.mul(%6, %0) : (tensor<3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  func.return %7 : tensor<3x3xf32>
}

// CHECK-LABEL: func.func @negative_l2_norm_with_another_limit(
// CHECK:         tfl.square
// CHECK:         tfl.sum
// CHECK:         tfl.maximum
// CHECK:         tfl.rsqrt
// CHECK:         tfl.mul
func.func @negative_l2_norm_with_another_limit(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.square"(%0) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.sum"(%1, %2) <{keep_dims = true}> : (tensor<4x3xf32>, tensor<1xi32>) -> tensor<4x1xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %5 = "tfl.maximum"(%3, %4) : (tensor<4x1xf32>, tensor<f32>) -> tensor<4x1xf32>
  %6 = "tfl.rsqrt"(%5) : (tensor<4x1xf32>) -> tensor<4x1xf32>
  %7 = tfl.mul(%6, %0) : (tensor<4x1xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  func.return %7 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @negative_l2_norm_without_a_limit(
// CHECK:         tfl.square
// CHECK:         tfl.sum
// CHECK:         tfl.rsqrt
// CHECK:         tfl.mul
func.func @negative_l2_norm_without_a_limit(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.square"(%0) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.sum"(%1, %2) <{keep_dims = true}> : (tensor<4x3xf32>, tensor<1xi32>) -> tensor<4x1xf32>
  %4 = "tfl.rsqrt"(%3) : (tensor<4x1xf32>) -> tensor<4x1xf32>
  %5 = tfl.mul(%0, %4) : (tensor<4x3xf32>, tensor<4x1xf32>) -> tensor<4x3xf32>
  func.return %5 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @softmax(
// CHECK-NOT:     tfl.{{(reduce_max|sub|exp|sum|div)\b}}
// CHECK:         tfl.softmax
// CHECK-NEXT:    return
func.func @softmax(%0: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.reduce_max"(%0, %1) <{keep_dims = true}> : (tensor<4x3xf32>, tensor<1xi32>) -> tensor<4x1xf32>
  %3 = tfl.sub(%0, %2) : (tensor<4x3xf32>, tensor<4x1xf32>) -> tensor<4x3xf32>
  %4 = "tfl.exp"(%3) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.sum"(%4, %5) <{keep_dims = true}> : (tensor<4x3xf32>, tensor<1xi32>) -> tensor<4x1xf32>
  %7 = tfl.div(%4, %6) : (tensor<4x3xf32>, tensor<4x1xf32>) -> tensor<4x3xf32>
  func.return %7 : tensor<4x3xf32>
}

// CHECK-LABEL: func.func @negative_softmax_of_columns(
// CHECK:         tfl.reduce_max
// CHECK:         tfl.sub
// CHECK:         tfl.exp
// CHECK:         tfl.sum
// CHECK:         tfl.div
func.func @negative_softmax_of_columns(%0: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.reduce_max"(%0, %1) <{keep_dims = true}> : (tensor<3x3xf32>, tensor<1xi32>) -> tensor<1x3xf32>
  %3 = tfl.sub(%0, %2) : (tensor<3x3xf32>, tensor<1x3xf32>) -> tensor<3x3xf32>
  %4 = "tfl.exp"(%3) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.sum"(%4, %5) <{keep_dims = true}> : (tensor<3x3xf32>, tensor<1xi32>) -> tensor<1x3xf32>
  %7 = tfl.div(%4, %6) : (tensor<3x3xf32>, tensor<1x3xf32>) -> tensor<3x3xf32>
  func.return %7 : tensor<3x3xf32>
}

// CHECK-LABEL: func.func @negative_shift_by_column(
// CHECK:         tfl.reduce_max
// CHECK:         tfl.sub
// CHECK:         tfl.softmax
func.func @negative_shift_by_column(%0: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.reduce_max"(%0, %1) <{keep_dims = true}> : (tensor<3x3xf32>, tensor<1xi32>) -> tensor<1x3xf32>
  %3 = tfl.sub(%0, %2) : (tensor<3x3xf32>, tensor<1x3xf32>) -> tensor<3x3xf32>
  %4 = "tfl.softmax"(%3) <{beta = 1.0 : f32}> : (tensor<3x3xf32>) -> tensor<3x3xf32>
  func.return %4 : tensor<3x3xf32>
}

// CHECK-LABEL: func.func @negative_powers_are_returned(
// CHECK:         tfl.exp
// CHECK:         tfl.sum
// CHECK:         tfl.div
func.func @negative_powers_are_returned(%0: tensor<4x3xf32>) -> (tensor<4x3xf32>, tensor<4x3xf32>) {
  %1 = "tfl.exp"(%0) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.sum"(%1, %2) <{keep_dims = true}> : (tensor<4x3xf32>, tensor<1xi32>) -> tensor<4x1xf32>
  %4 = tfl.div(%1, %3) : (tensor<4x3xf32>, tensor<4x1xf32>) -> tensor<4x3xf32>
  func.return %1, %4 : tensor<4x3xf32>, tensor<4x3xf32>
}

// LiteRT's softmax aborts on them.
// CHECK-LABEL: func.func @negative_empty_rows(
// CHECK:         tfl.exp
// CHECK:         tfl.sum
// CHECK:         tfl.div
func.func @negative_empty_rows(%0: tensor<4x0xf32>) -> tensor<4x0xf32> {
  %1 = "tfl.exp"(%0) : (tensor<4x0xf32>) -> tensor<4x0xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.sum"(%1, %2) <{keep_dims = true}> : (tensor<4x0xf32>, tensor<1xi32>) -> tensor<4x1xf32>
  %4 = tfl.div(%1, %3) : (tensor<4x0xf32>, tensor<4x1xf32>) -> tensor<4x0xf32>
  func.return %4 : tensor<4x0xf32>
}

// LiteRT's arithmetic ignores a fused TANH, so this is no GELU.
// CHECK-LABEL: func.func @negative_gelu_with_a_fused_tanh(
// CHECK-NOT:     tfl.gelu
// CHECK:         "TANH"
func.func @negative_gelu_with_a_fused_tanh(%x: tensor<f32>) -> tensor<f32> {
  %cubic = "tfl.pseudo_const"() <{value = dense<0.044715> : tensor<f32>}> : () -> tensor<f32>
  %slope = "tfl.pseudo_const"() <{value = dense<0.797884583> : tensor<f32>}> : () -> tensor<f32>
  %half = "tfl.pseudo_const"() <{value = dense<0.5> : tensor<f32>}> : () -> tensor<f32>
  %0 = tfl.mul %x, %x {fused_activation_function = "NONE"} : tensor<f32>
  %1 = tfl.mul %0, %x {fused_activation_function = "NONE"} : tensor<f32>
  %2 = tfl.mul %1, %cubic {fused_activation_function = "NONE"} : tensor<f32>
  %3 = tfl.add %2, %x {fused_activation_function = "NONE"} : tensor<f32>
  %4 = tfl.mul %3, %slope {fused_activation_function = "TANH"} : tensor<f32>
  %5 = tfl.mul %4, %x {fused_activation_function = "NONE"} : tensor<f32>
  %6 = tfl.add %5, %x {fused_activation_function = "NONE"} : tensor<f32>
  %7 = tfl.mul %6, %half {fused_activation_function = "NONE"} : tensor<f32>
  func.return %7 : tensor<f32>
}

// CHECK-LABEL: func.func @unit_clamp(
// CHECK-NOT:     tfl.{{(maximum|minimum)}}{{\b}}
// CHECK:         tfl.relu_0_to_1{{\b}}
// CHECK-NOT:     tfl.{{(maximum|minimum)}}{{\b}}
// CHECK:         return
func.func @unit_clamp(%0: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<4xf32>}> : () -> tensor<4xf32>
  %2 = "tfl.minimum"(%0, %1) : (tensor<3x4xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %4 = "tfl.maximum"(%2, %3) : (tensor<3x4xf32>, tensor<f32>) -> tensor<3x4xf32>
  func.return %4 : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @negative_limits_differ(
// CHECK-NOT:     tfl.maximum{{\b}}
// CHECK:         tfl.minimum{{\b}}
// CHECK:         tfl.relu{{\b}}
// CHECK-NOT:     tfl.maximum{{\b}}
// CHECK:         return
func.func @negative_limits_differ(%0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[1.000000e+00, 6.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = "tfl.minimum"(%0, %1) : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %4 = "tfl.maximum"(%2, %3) : (tensor<3x2xf32>, tensor<f32>) -> tensor<3x2xf32>
  func.return %4 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @logistic(
// CHECK-NOT:     tfl.{{(add|div|exp|neg)}}{{\b}}
// CHECK:         tfl.logistic{{\b}}
// CHECK-NOT:     tfl.{{(add|div|exp|neg)}}{{\b}}
// CHECK:         return
func.func @logistic(%0: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %1 = "tfl.neg"(%0) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  %2 = "tfl.exp"(%1) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %4 = tfl.add(%2, %3) <{fused_activation_function = "NONE"}> : (tensor<?x4xf32>, tensor<f32>) -> tensor<?x4xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %6 = tfl.div(%5, %4) <{fused_activation_function = "NONE"}> : (tensor<f32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  func.return %6 : tensor<?x4xf32>
}

// CHECK-LABEL: func.func @swish(
// CHECK-NOT:     tfl.{{(add|div|exp)}}{{\b}}
// CHECK:         tfl.logistic{{\b}}
// CHECK:         tfl.mul{{\b}}
// CHECK-NOT:     tfl.{{(add|div|exp)}}{{\b}}
// CHECK:         return
func.func @swish(%0: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<-1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.mul(%0, %1) <{fused_activation_function = "NONE"}> : (tensor<3x4xf32>, tensor<f32>) -> tensor<3x4xf32>
  %3 = "tfl.exp"(%2) : (tensor<3x4xf32>) -> tensor<3x4xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %5 = tfl.add(%4, %3) <{fused_activation_function = "NONE"}> : (tensor<f32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  %6 = tfl.div %0, %5 {fused_activation_function = "NONE"} : tensor<3x4xf32>
  func.return %6 : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @negative_logistic_of_two(
// CHECK:         tfl.neg{{\b}}
// CHECK:         tfl.exp{{\b}}
// CHECK:         tfl.add{{\b}}
// CHECK:         tfl.div{{\b}}
// CHECK:         return
func.func @negative_logistic_of_two(%0: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %1 = "tfl.neg"(%0) : (tensor<3x4xf32>) -> tensor<3x4xf32>
  %2 = "tfl.exp"(%1) : (tensor<3x4xf32>) -> tensor<3x4xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %4 = tfl.add(%2, %3) <{fused_activation_function = "NONE"}> : (tensor<3x4xf32>, tensor<f32>) -> tensor<3x4xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %6 = tfl.div(%5, %4) <{fused_activation_function = "NONE"}> : (tensor<f32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  func.return %6 : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @log_softmax(
// CHECK-NOT:     tfl.{{(exp|log|reduce_max|sub|sum)}}{{\b}}
// CHECK:         tfl.log_softmax{{\b}}
// CHECK-NOT:     tfl.{{(exp|log|reduce_max|sub|sum)}}{{\b}}
// CHECK:         return
func.func @log_softmax(%0: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.reduce_max"(%0, %1) <{keep_dims = true}> : (tensor<?x4xf32>, tensor<1xi32>) -> tensor<?x1xf32>
  %3 = tfl.sub(%0, %2) <{fused_activation_function = "NONE"}> : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>
  %4 = "tfl.exp"(%3) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.sum"(%4, %5) <{keep_dims = true}> : (tensor<?x4xf32>, tensor<1xi32>) -> tensor<?x1xf32>
  %7 = "tfl.log"(%6) : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %8 = tfl.sub(%3, %7) <{fused_activation_function = "NONE"}> : (tensor<?x4xf32>, tensor<?x1xf32>) -> tensor<?x4xf32>
  func.return %8 : tensor<?x4xf32>
}

// CHECK-LABEL: func.func @negative_log_softmax_of_columns(
// CHECK:         tfl.reduce_max{{\b}}
// CHECK:         tfl.sub{{\b}}
// CHECK:         tfl.exp{{\b}}
// CHECK:         tfl.sum{{\b}}
// CHECK:         tfl.log{{\b}}
// CHECK:         tfl.sub{{\b}}
// CHECK:         return
func.func @negative_log_softmax_of_columns(%0: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %2 = "tfl.reduce_max"(%0, %1) <{keep_dims = true}> : (tensor<4x4xf32>, tensor<1xi32>) -> tensor<1x4xf32>
  %3 = tfl.sub(%0, %2) <{fused_activation_function = "NONE"}> : (tensor<4x4xf32>, tensor<1x4xf32>) -> tensor<4x4xf32>
  %4 = "tfl.exp"(%3) : (tensor<4x4xf32>) -> tensor<4x4xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %6 = "tfl.sum"(%4, %5) <{keep_dims = true}> : (tensor<4x4xf32>, tensor<1xi32>) -> tensor<1x4xf32>
  %7 = "tfl.log"(%6) : (tensor<1x4xf32>) -> tensor<1x4xf32>
  %8 = tfl.sub(%3, %7) <{fused_activation_function = "NONE"}> : (tensor<4x4xf32>, tensor<1x4xf32>) -> tensor<4x4xf32>
  func.return %8 : tensor<4x4xf32>
}

// CHECK-LABEL: func.func @elu(
// CHECK-NOT:     tfl.{{(exp|greater|select|select_v2|sub)}}{{\b}}
// CHECK:         tfl.elu{{\b}}
// CHECK-NOT:     tfl.{{(exp|greater|select|select_v2|sub)}}{{\b}}
// CHECK:         return
func.func @elu(%0: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.greater(%0, %1) : (tensor<3x4xf32>, tensor<f32>) -> tensor<3x4xi1>
  %3 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %4 = "tfl.select_v2"(%2, %3, %0) : (tensor<3x4xi1>, tensor<f32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  %5 = "tfl.exp"(%4) : (tensor<3x4xf32>) -> tensor<3x4xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %7 = tfl.sub(%5, %6) <{fused_activation_function = "NONE"}> : (tensor<3x4xf32>, tensor<f32>) -> tensor<3x4xf32>
  %8 = "tfl.select"(%2, %0, %7) : (tensor<3x4xi1>, tensor<3x4xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  func.return %8 : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @elu_of_minimum(
// CHECK-NOT:     tfl.{{(add|exp|less|minimum|select_v2)}}{{\b}}
// CHECK:         tfl.elu{{\b}}
// CHECK-NOT:     tfl.{{(add|exp|less|minimum|select_v2)}}{{\b}}
// CHECK:         return
func.func @elu_of_minimum(%0: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.less(%0, %1) : (tensor<?x4xf32>, tensor<f32>) -> tensor<?x4xi1>
  %3 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %4 = "tfl.minimum"(%0, %3) : (tensor<?x4xf32>, tensor<f32>) -> tensor<?x4xf32>
  %5 = "tfl.exp"(%4) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<-1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %7 = tfl.add(%5, %6) <{fused_activation_function = "NONE"}> : (tensor<?x4xf32>, tensor<f32>) -> tensor<?x4xf32>
  %8 = "tfl.select_v2"(%2, %7, %0) : (tensor<?x4xi1>, tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  func.return %8 : tensor<?x4xf32>
}

// CHECK-LABEL: func.func @negative_elu_threshold(
// CHECK:         tfl.greater{{\b}}
// CHECK:         tfl.exp{{\b}}
// CHECK:         tfl.sub{{\b}}
// CHECK:         tfl.select{{\b}}
// CHECK:         return
func.func @negative_elu_threshold(%0: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.greater(%0, %1) : (tensor<3x4xf32>, tensor<f32>) -> tensor<3x4xi1>
  %3 = "tfl.exp"(%0) : (tensor<3x4xf32>) -> tensor<3x4xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %5 = tfl.sub(%3, %4) <{fused_activation_function = "NONE"}> : (tensor<3x4xf32>, tensor<f32>) -> tensor<3x4xf32>
  %6 = "tfl.select"(%2, %0, %5) : (tensor<3x4xi1>, tensor<3x4xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  func.return %6 : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @selected_leaky_relu(
// CHECK-NOT:     tfl.{{(greater_equal|mul|select)}}{{\b}}
// CHECK:         tfl.leaky_relu{{\b}}
// CHECK-NOT:     tfl.{{(greater_equal|mul|select)}}{{\b}}
// CHECK:         return
func.func @selected_leaky_relu(%0: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.greater_equal(%0, %1) : (tensor<3x4xf32>, tensor<f32>) -> tensor<3x4xi1>
  %3 = "tfl.pseudo_const"() <{value = dense<2.500000e-01> : tensor<4xf32>}> : () -> tensor<4xf32>
  %4 = tfl.mul(%0, %3) <{fused_activation_function = "NONE"}> : (tensor<3x4xf32>, tensor<4xf32>) -> tensor<3x4xf32>
  %5 = "tfl.select"(%2, %0, %4) : (tensor<3x4xi1>, tensor<3x4xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  func.return %5 : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @selected_prelu(
// CHECK-NOT:     tfl.{{(greater|mul|select)}}{{\b}}
// CHECK:         tfl.prelu{{\b}}
// CHECK-NOT:     tfl.{{(greater|mul|select)}}{{\b}}
// CHECK:         return
func.func @selected_prelu(%0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.greater(%0, %1) : (tensor<3x2xf32>, tensor<f32>) -> tensor<3x2xi1>
  %3 = "tfl.pseudo_const"() <{value = dense<[2.500000e-01, -2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %4 = tfl.mul(%3, %0) <{fused_activation_function = "NONE"}> : (tensor<2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  %5 = "tfl.select"(%2, %0, %4) : (tensor<3x2xi1>, tensor<3x2xf32>, tensor<3x2xf32>) -> tensor<3x2xf32>
  func.return %5 : tensor<3x2xf32>
}

// CHECK-LABEL: func.func @selected_relu(
// CHECK-NOT:     tfl.{{(greater|select_v2)}}{{\b}}
// CHECK:         tfl.relu{{\b}}
// CHECK-NOT:     tfl.{{(greater|select_v2)}}{{\b}}
// CHECK:         return
func.func @selected_relu(%0: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.greater(%0, %1) : (tensor<3x4xf32>, tensor<f32>) -> tensor<3x4xi1>
  %3 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %4 = "tfl.select_v2"(%2, %0, %3) : (tensor<3x4xi1>, tensor<3x4xf32>, tensor<f32>) -> tensor<3x4xf32>
  func.return %4 : tensor<3x4xf32>
}

// CHECK-LABEL: func.func @negative_selected_by_another(
// CHECK:         tfl.greater{{\b}}
// CHECK:         tfl.mul{{\b}}
// CHECK:         tfl.select{{\b}}
// CHECK:         return
func.func @negative_selected_by_another(%0: tensor<3x4xf32>, %1: tensor<3x4xf32>) -> tensor<3x4xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %3 = tfl.greater(%1, %2) : (tensor<3x4xf32>, tensor<f32>) -> tensor<3x4xi1>
  %4 = "tfl.pseudo_const"() <{value = dense<2.500000e-01> : tensor<f32>}> : () -> tensor<f32>
  %5 = tfl.mul(%0, %4) <{fused_activation_function = "NONE"}> : (tensor<3x4xf32>, tensor<f32>) -> tensor<3x4xf32>
  %6 = "tfl.select"(%3, %0, %5) : (tensor<3x4xi1>, tensor<3x4xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  func.return %6 : tensor<3x4xf32>
}
