// RUN: edgeir-opt %s -p tfl-outline-composites --verify-numerics | filecheck %s

// CHECK-LABEL: func.func @rms_norm(
// CHECK:         stablehlo.composite "odml.rms_norm" %{{.*}}epsilon = 0.00999999977 : f32
// CHECK-SAME:    (tensor<2x4x4xf32>, tensor<4xf32>)
func.func @rms_norm(%0: tensor<2x4x4xf32>) -> tensor<2x4x4xf32> {
  %1 = tfl.mul %0, %0 {fused_activation_function = "NONE"} : tensor<2x4x4xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<-1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.mean"(%1, %2) <{keep_dims = false}> : (tensor<2x4x4xf32>, tensor<1xi32>) -> tensor<2x4xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<0.00999999977> : tensor<f32>}> : () -> tensor<f32>
  %5 = tfl.add(%3, %4) <{fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[2, 4, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %7 = "tfl.reshape"(%5, %6) : (tensor<2x4xf32>, tensor<3xi32>) -> tensor<2x4x1xf32>
  %8 = "tfl.rsqrt"(%7) : (tensor<2x4x1xf32>) -> tensor<2x4x1xf32>
  %9 = tfl.mul(%0, %8) <{fused_activation_function = "NONE"}> : (tensor<2x4x4xf32>, tensor<2x4x1xf32>) -> tensor<2x4x4xf32>
  %10 = "tfl.pseudo_const"() <{value = dense<[[[1.000000e+00, 1.500000e+00, 2.000000e+00, 2.500000e+00]]]> : tensor<1x1x4xf32>}> : () -> tensor<1x1x4xf32>
  %11 = tfl.mul(%9, %10) <{fused_activation_function = "NONE"}> : (tensor<2x4x4xf32>, tensor<1x1x4xf32>) -> tensor<2x4x4xf32>
  func.return %11 : tensor<2x4x4xf32>
}

// CHECK-LABEL: func.func @rms_of_columns(
// CHECK-NOT:     stablehlo.composite
// CHECK:         return
func.func @rms_of_columns(%0: tensor<2x4x4xf32>) -> tensor<2x4x4xf32> {
  %1 = tfl.mul %0, %0 {fused_activation_function = "NONE"} : tensor<2x4x4xf32>
  %2 = "tfl.pseudo_const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %3 = "tfl.mean"(%1, %2) <{keep_dims = false}> : (tensor<2x4x4xf32>, tensor<1xi32>) -> tensor<2x4xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<0.00999999977> : tensor<f32>}> : () -> tensor<f32>
  %5 = tfl.add(%3, %4) <{fused_activation_function = "NONE"}> : (tensor<2x4xf32>, tensor<f32>) -> tensor<2x4xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[2, 4, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %7 = "tfl.reshape"(%5, %6) : (tensor<2x4xf32>, tensor<3xi32>) -> tensor<2x4x1xf32>
  %8 = "tfl.rsqrt"(%7) : (tensor<2x4x1xf32>) -> tensor<2x4x1xf32>
  %9 = tfl.mul(%0, %8) <{fused_activation_function = "NONE"}> : (tensor<2x4x4xf32>, tensor<2x4x1xf32>) -> tensor<2x4x4xf32>
  %10 = "tfl.pseudo_const"() <{value = dense<[[[1.000000e+00, 1.500000e+00, 2.000000e+00, 2.500000e+00]]]> : tensor<1x1x4xf32>}> : () -> tensor<1x1x4xf32>
  %11 = tfl.mul(%9, %10) <{fused_activation_function = "NONE"}> : (tensor<2x4x4xf32>, tensor<1x1x4xf32>) -> tensor<2x4x4xf32>
  func.return %11 : tensor<2x4x4xf32>
}

// CHECK-LABEL: func.func @layer_norm(
// CHECK:         stablehlo.composite "odml.group_norm" %{{.*}}num_groups = 1 : i64, sub_type = 1 : i64
// CHECK-SAME:    (tensor<1x4x4xf32>) ->
func.func @layer_norm(%0: tensor<1x4x4xf32>) -> tensor<1x4x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[0, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.mean"(%0, %1) <{keep_dims = false}> : (tensor<1x4x4xf32>, tensor<2xi32>) -> tensor<4xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 4, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %4 = "tfl.reshape"(%2, %3) : (tensor<4xf32>, tensor<3xi32>) -> tensor<1x4x1xf32>
  %5 = tfl.squared_difference(%0, %4) : (tensor<1x4x4xf32>, tensor<1x4x1xf32>) -> tensor<1x4x4xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[0, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %7 = "tfl.mean"(%5, %6) <{keep_dims = false}> : (tensor<1x4x4xf32>, tensor<2xi32>) -> tensor<4xf32>
  %8 = "tfl.pseudo_const"() <{value = dense<0.00999999977> : tensor<f32>}> : () -> tensor<f32>
  %9 = tfl.add(%7, %8) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %10 = "tfl.rsqrt"(%9) : (tensor<4xf32>) -> tensor<4xf32>
  %11 = tfl.mul %10, %2 {fused_activation_function = "NONE"} : tensor<4xf32>
  %12 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %13 = tfl.sub(%12, %11) <{fused_activation_function = "NONE"}> : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  %14 = "tfl.pseudo_const"() <{value = dense<[1, 4, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %15 = "tfl.reshape"(%13, %14) : (tensor<4xf32>, tensor<3xi32>) -> tensor<1x4x1xf32>
  %16 = "tfl.pseudo_const"() <{value = dense<[1, 4, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %17 = "tfl.reshape"(%10, %16) : (tensor<4xf32>, tensor<3xi32>) -> tensor<1x4x1xf32>
  %18 = tfl.mul(%0, %17) <{fused_activation_function = "NONE"}> : (tensor<1x4x4xf32>, tensor<1x4x1xf32>) -> tensor<1x4x4xf32>
  %19 = tfl.add(%18, %15) <{fused_activation_function = "NONE"}> : (tensor<1x4x4xf32>, tensor<1x4x1xf32>) -> tensor<1x4x4xf32>
  func.return %19 : tensor<1x4x4xf32>
}

// CHECK-LABEL: func.func @shift_of_columns(
// CHECK-NOT:     stablehlo.composite
// CHECK:         return
func.func @shift_of_columns(%0: tensor<1x4x4xf32>) -> tensor<1x4x4xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[0, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %2 = "tfl.mean"(%0, %1) <{keep_dims = false}> : (tensor<1x4x4xf32>, tensor<2xi32>) -> tensor<4xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1, 4, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %4 = "tfl.reshape"(%2, %3) : (tensor<4xf32>, tensor<3xi32>) -> tensor<1x4x1xf32>
  %5 = tfl.squared_difference(%0, %4) : (tensor<1x4x4xf32>, tensor<1x4x1xf32>) -> tensor<1x4x4xf32>
  %6 = "tfl.pseudo_const"() <{value = dense<[0, 2]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %7 = "tfl.mean"(%5, %6) <{keep_dims = false}> : (tensor<1x4x4xf32>, tensor<2xi32>) -> tensor<4xf32>
  %8 = "tfl.pseudo_const"() <{value = dense<0.00999999977> : tensor<f32>}> : () -> tensor<f32>
  %9 = tfl.add(%7, %8) <{fused_activation_function = "NONE"}> : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  %10 = "tfl.rsqrt"(%9) : (tensor<4xf32>) -> tensor<4xf32>
  %11 = tfl.mul %10, %2 {fused_activation_function = "NONE"} : tensor<4xf32>
  %12 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %13 = tfl.sub(%12, %11) <{fused_activation_function = "NONE"}> : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  %14 = "tfl.pseudo_const"() <{value = dense<[1, 1, 4]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %15 = "tfl.reshape"(%13, %14) : (tensor<4xf32>, tensor<3xi32>) -> tensor<1x1x4xf32>
  %16 = "tfl.pseudo_const"() <{value = dense<[1, 4, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %17 = "tfl.reshape"(%10, %16) : (tensor<4xf32>, tensor<3xi32>) -> tensor<1x4x1xf32>
  %18 = tfl.mul(%0, %17) <{fused_activation_function = "NONE"}> : (tensor<1x4x4xf32>, tensor<1x4x1xf32>) -> tensor<1x4x4xf32>
  %19 = tfl.add(%18, %15) <{fused_activation_function = "NONE"}> : (tensor<1x4x4xf32>, tensor<1x1x4xf32>) -> tensor<1x4x4xf32>
  func.return %19 : tensor<1x4x4xf32>
}

// CHECK-LABEL: func.func @group_norm(
// CHECK:         stablehlo.composite "odml.group_norm" %{{.*}}TENSOR_DATA = [1, 2, 3]{{.*}}num_groups = 2 : i64, sub_type = 0 : i64
// CHECK-SAME:    (tensor<1x2x2x6xf32>, tensor<6xf32>, tensor<6xf32>)
func.func @group_norm(%0: tensor<1x6x2x2xf32>) -> tensor<1x6x2x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<[1, 2, 3, -1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %2 = "tfl.reshape"(%0, %1) : (tensor<1x6x2x2xf32>, tensor<4xi32>) -> tensor<1x2x3x4xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %4 = "tfl.mean"(%2, %3) <{keep_dims = true}> : (tensor<1x2x3x4xf32>, tensor<2xi32>) -> tensor<1x2x1x1xf32>
  %5 = tfl.sub(%2, %4) <{fused_activation_function = "NONE"}> : (tensor<1x2x3x4xf32>, tensor<1x2x1x1xf32>) -> tensor<1x2x3x4xf32>
  %6 = tfl.mul %5, %5 {fused_activation_function = "NONE"} : tensor<1x2x3x4xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %8 = "tfl.mean"(%6, %7) <{keep_dims = false}> : (tensor<1x2x3x4xf32>, tensor<2xi32>) -> tensor<1x2xf32>
  %9 = "tfl.pseudo_const"() <{value = dense<0.00999999977> : tensor<f32>}> : () -> tensor<f32>
  %10 = tfl.add(%8, %9) <{fused_activation_function = "NONE"}> : (tensor<1x2xf32>, tensor<f32>) -> tensor<1x2xf32>
  %11 = "tfl.pseudo_const"() <{value = dense<[1, 2, 1, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %12 = "tfl.reshape"(%10, %11) : (tensor<1x2xf32>, tensor<4xi32>) -> tensor<1x2x1x1xf32>
  %13 = "tfl.rsqrt"(%12) : (tensor<1x2x1x1xf32>) -> tensor<1x2x1x1xf32>
  %14 = "tfl.pseudo_const"() <{value = dense<[[[[1.000000e+00], [1.500000e+00], [2.000000e+00]], [[2.500000e+00], [3.000000e+00], [3.500000e+00]]]]> : tensor<1x2x3x1xf32>}> : () -> tensor<1x2x3x1xf32>
  %15 = tfl.mul(%13, %14) <{fused_activation_function = "NONE"}> : (tensor<1x2x1x1xf32>, tensor<1x2x3x1xf32>) -> tensor<1x2x3x1xf32>
  %16 = "tfl.pseudo_const"() <{value = dense<-1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %17 = tfl.mul(%4, %16) <{fused_activation_function = "NONE"}> : (tensor<1x2x1x1xf32>, tensor<f32>) -> tensor<1x2x1x1xf32>
  %18 = tfl.mul(%17, %15) <{fused_activation_function = "NONE"}> : (tensor<1x2x1x1xf32>, tensor<1x2x3x1xf32>) -> tensor<1x2x3x1xf32>
  %19 = "tfl.pseudo_const"() <{value = dense<[[[[2.000000e+00], [2.500000e+00], [3.000000e+00]], [[3.500000e+00], [4.000000e+00], [4.500000e+00]]]]> : tensor<1x2x3x1xf32>}> : () -> tensor<1x2x3x1xf32>
  %20 = tfl.add %18, %19 {fused_activation_function = "NONE"} : tensor<1x2x3x1xf32>
  %21 = "tfl.pseudo_const"() <{value = dense<[1, 6, 1, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %22 = "tfl.reshape"(%15, %21) : (tensor<1x2x3x1xf32>, tensor<4xi32>) -> tensor<1x6x1x1xf32>
  %23 = tfl.mul(%0, %22) <{fused_activation_function = "NONE"}> : (tensor<1x6x2x2xf32>, tensor<1x6x1x1xf32>) -> tensor<1x6x2x2xf32>
  %24 = "tfl.pseudo_const"() <{value = dense<[1, 6, 1, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %25 = "tfl.reshape"(%20, %24) : (tensor<1x2x3x1xf32>, tensor<4xi32>) -> tensor<1x6x1x1xf32>
  %26 = tfl.add(%23, %25) <{fused_activation_function = "NONE"}> : (tensor<1x6x2x2xf32>, tensor<1x6x1x1xf32>) -> tensor<1x6x2x2xf32>
  func.return %26 : tensor<1x6x2x2xf32>
}

// CHECK-LABEL: func.func @statistics_of_another(
// CHECK-NOT:     stablehlo.composite
// CHECK:         return
func.func @statistics_of_another(%0: tensor<1x6x5xf32>, %1: tensor<1x6x5xf32>) -> tensor<1x6x5xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[1, 2, 3, -1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %3 = "tfl.reshape"(%1, %2) : (tensor<1x6x5xf32>, tensor<4xi32>) -> tensor<1x2x3x5xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %5 = "tfl.mean"(%3, %4) <{keep_dims = true}> : (tensor<1x2x3x5xf32>, tensor<2xi32>) -> tensor<1x2x1x1xf32>
  %6 = tfl.sub(%3, %5) <{fused_activation_function = "NONE"}> : (tensor<1x2x3x5xf32>, tensor<1x2x1x1xf32>) -> tensor<1x2x3x5xf32>
  %7 = tfl.mul %6, %6 {fused_activation_function = "NONE"} : tensor<1x2x3x5xf32>
  %8 = "tfl.pseudo_const"() <{value = dense<[2, 3]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %9 = "tfl.mean"(%7, %8) <{keep_dims = false}> : (tensor<1x2x3x5xf32>, tensor<2xi32>) -> tensor<1x2xf32>
  %10 = "tfl.pseudo_const"() <{value = dense<0.00999999977> : tensor<f32>}> : () -> tensor<f32>
  %11 = tfl.add(%9, %10) <{fused_activation_function = "NONE"}> : (tensor<1x2xf32>, tensor<f32>) -> tensor<1x2xf32>
  %12 = "tfl.pseudo_const"() <{value = dense<[1, 2, 1, 1]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %13 = "tfl.reshape"(%11, %12) : (tensor<1x2xf32>, tensor<4xi32>) -> tensor<1x2x1x1xf32>
  %14 = "tfl.rsqrt"(%13) : (tensor<1x2x1x1xf32>) -> tensor<1x2x1x1xf32>
  %15 = "tfl.pseudo_const"() <{value = dense<[[[[1.000000e+00], [1.500000e+00], [2.000000e+00]], [[2.500000e+00], [3.000000e+00], [3.500000e+00]]]]> : tensor<1x2x3x1xf32>}> : () -> tensor<1x2x3x1xf32>
  %16 = tfl.mul(%14, %15) <{fused_activation_function = "NONE"}> : (tensor<1x2x1x1xf32>, tensor<1x2x3x1xf32>) -> tensor<1x2x3x1xf32>
  %17 = "tfl.pseudo_const"() <{value = dense<-1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %18 = tfl.mul(%5, %17) <{fused_activation_function = "NONE"}> : (tensor<1x2x1x1xf32>, tensor<f32>) -> tensor<1x2x1x1xf32>
  %19 = tfl.mul(%18, %16) <{fused_activation_function = "NONE"}> : (tensor<1x2x1x1xf32>, tensor<1x2x3x1xf32>) -> tensor<1x2x3x1xf32>
  %20 = "tfl.pseudo_const"() <{value = dense<[[[[2.000000e+00], [2.500000e+00], [3.000000e+00]], [[3.500000e+00], [4.000000e+00], [4.500000e+00]]]]> : tensor<1x2x3x1xf32>}> : () -> tensor<1x2x3x1xf32>
  %21 = tfl.add %19, %20 {fused_activation_function = "NONE"} : tensor<1x2x3x1xf32>
  %22 = "tfl.pseudo_const"() <{value = dense<[1, 6, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %23 = "tfl.reshape"(%16, %22) : (tensor<1x2x3x1xf32>, tensor<3xi32>) -> tensor<1x6x1xf32>
  %24 = tfl.mul(%0, %23) <{fused_activation_function = "NONE"}> : (tensor<1x6x5xf32>, tensor<1x6x1xf32>) -> tensor<1x6x5xf32>
  %25 = "tfl.pseudo_const"() <{value = dense<[1, 6, 1]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %26 = "tfl.reshape"(%21, %25) : (tensor<1x2x3x1xf32>, tensor<3xi32>) -> tensor<1x6x1xf32>
  %27 = tfl.add(%24, %26) <{fused_activation_function = "NONE"}> : (tensor<1x6x5xf32>, tensor<1x6x1xf32>) -> tensor<1x6x5xf32>
  func.return %27 : tensor<1x6x5xf32>
}

// CHECK-LABEL: func.func @attention(
// CHECK:         stablehlo.composite "odml.scaled_dot_product_attention" %{{.*}}scale = 3.000000e-01 : f32
// CHECK-SAME:    (tensor<2x3x2x6xf32>, tensor<2x5x2x6xf32>, tensor<2x5x2x6xf32>, tensor<2x1x3x5xf32>)
func.func @attention(%0: tensor<4x3x6xf32>, %1: tensor<4x6x5xf32>, %2: tensor<4x5x6xf32>, %3: tensor<2x1x3x5xf32>) -> tensor<4x3x6xf32> {
  %4 = "tfl.batch_matmul"(%0, %1) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<4x3x6xf32>, tensor<4x6x5xf32>) -> tensor<4x3x5xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<3.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %6 = tfl.mul(%4, %5) <{fused_activation_function = "NONE"}> : (tensor<4x3x5xf32>, tensor<f32>) -> tensor<4x3x5xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<[2, 2, 3, 5]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %8 = "tfl.reshape"(%6, %7) : (tensor<4x3x5xf32>, tensor<4xi32>) -> tensor<2x2x3x5xf32>
  %9 = tfl.add(%8, %3) <{fused_activation_function = "NONE"}> : (tensor<2x2x3x5xf32>, tensor<2x1x3x5xf32>) -> tensor<2x2x3x5xf32>
  %10 = "tfl.softmax"(%9) <{beta = 1.000000e+00 : f32}> : (tensor<2x2x3x5xf32>) -> tensor<2x2x3x5xf32>
  %11 = "tfl.pseudo_const"() <{value = dense<[4, 3, 5]> : tensor<3xi32>}> : () -> tensor<3xi32>
  %12 = "tfl.reshape"(%10, %11) : (tensor<2x2x3x5xf32>, tensor<3xi32>) -> tensor<4x3x5xf32>
  %13 = "tfl.batch_matmul"(%12, %2) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<4x3x5xf32>, tensor<4x5x6xf32>) -> tensor<4x3x6xf32>
  func.return %13 : tensor<4x3x6xf32>
}

// CHECK-LABEL: func.func @sharper_softmax(
// CHECK-NOT:     stablehlo.composite
// CHECK:         return
func.func @sharper_softmax(%0: tensor<2x2x3x4xf32>, %1: tensor<2x2x5x4xf32>, %2: tensor<2x2x5x4xf32>) -> tensor<2x2x3x4xf32> {
  %3 = "tfl.batch_matmul"(%0, %1) <{adj_x = false, adj_y = true, asymmetric_quantize_inputs = false}> : (tensor<2x2x3x4xf32>, tensor<2x2x5x4xf32>) -> tensor<2x2x3x5xf32>
  %4 = "tfl.pseudo_const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %5 = tfl.div(%3, %4) <{fused_activation_function = "NONE"}> : (tensor<2x2x3x5xf32>, tensor<f32>) -> tensor<2x2x3x5xf32>
  %6 = "tfl.softmax"(%5) <{beta = 2.000000e+00 : f32}> : (tensor<2x2x3x5xf32>) -> tensor<2x2x3x5xf32>
  %7 = "tfl.batch_matmul"(%6, %2) <{adj_x = false, adj_y = false, asymmetric_quantize_inputs = false}> : (tensor<2x2x3x5xf32>, tensor<2x2x5x4xf32>) -> tensor<2x2x3x4xf32>
  func.return %7 : tensor<2x2x3x4xf32>
}
