// RUN: edgeir-opt %s -p tfl-simplify-arithmetic --split-input-file --verify-numerics \
// RUN:   | grep -v -e pseudo_ -e no_value | filecheck %s

// CHECK-LABEL: func.func @neutral(
// CHECK-NEXT:    tfl.abs{{\b}}
// CHECK-NEXT:    return
func.func @neutral(%0: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.add(%0, %1) <{fused_activation_function = "NONE"}> : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %4 = tfl.sub(%2, %3) <{fused_activation_function = "NONE"}> : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %5 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<3xf32>}> : () -> tensor<3xf32>
  %6 = tfl.mul(%5, %4) <{fused_activation_function = "NONE"}> : (tensor<3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %7 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %8 = tfl.div(%6, %7) <{fused_activation_function = "NONE"}> : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %9 = "tfl.abs"(%8) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  func.return %9 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_neutral_on_the_left(
// CHECK-NEXT:    tfl.sub{{\b}}
// CHECK-NEXT:    tfl.div{{\b}}
// CHECK-NEXT:    return
func.func @negative_neutral_on_the_left(%0: tensor<3xf32>) -> tensor<3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.sub(%1, %0) <{fused_activation_function = "NONE"}> : (tensor<f32>, tensor<3xf32>) -> tensor<3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %4 = tfl.div(%3, %2) <{fused_activation_function = "NONE"}> : (tensor<f32>, tensor<3xf32>) -> tensor<3xf32>
  func.return %4 : tensor<3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_neutral_broadcasts(
// CHECK-NEXT:    tfl.add{{\b}}
// CHECK-NEXT:    return
func.func @negative_neutral_broadcasts(%0: tensor<3xf32>) -> tensor<2x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %2 = tfl.add(%0, %1) <{fused_activation_function = "NONE"}> : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  func.return %2 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_neutral_with_activation(
// CHECK-NEXT:    tfl.add{{\b}}
// CHECK-NEXT:    return
func.func @negative_neutral_with_activation(%0: tensor<3xf32>) -> tensor<3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.add(%0, %1) <{fused_activation_function = "RELU"}> : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  func.return %2 : tensor<3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_stored_zero_is_not_zero(
// CHECK-NEXT:    tfl.add{{\b}}
// CHECK-NEXT:    return
func.func @negative_stored_zero_is_not_zero(%0: tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>> {
  %1 = "tfl.pseudo_qconst"() <{qtype = tensor<1x!quant.uniform<i8:f32, 5.000000e-01:1>>, value = dense<0> : tensor<1xi8>}> : () -> tensor<1x!quant.uniform<i8:f32, 5.000000e-01:1>>
  %2 = tfl.add(%0, %1) <{fused_activation_function = "NONE"}> : (tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>, tensor<1x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>
  func.return %2 : tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>
}

// -----

// CHECK-LABEL: func.func @add_negated(
// CHECK-NEXT:    tfl.sub{{\b}}
// CHECK-NEXT:    return
func.func @add_negated(%0: tensor<3xf32>, %1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %3 = tfl.sub(%2, %0) <{fused_activation_function = "NONE"}> : (tensor<f32>, tensor<3xf32>) -> tensor<3xf32>
  %4 = tfl.add(%3, %1) <{fused_activation_function = "RELU"}> : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  func.return %4 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: func.func @subtract_negated(
// CHECK-NEXT:    tfl.add{{\b}}
// CHECK-NEXT:    return
func.func @subtract_negated(%0: tensor<3xi32>, %1: tensor<3xi32>) -> tensor<3xi32> {
  %2 = "tfl.neg"(%1) : (tensor<3xi32>) -> tensor<3xi32>
  %3 = tfl.sub %0, %2 {fused_activation_function = "NONE"} : tensor<3xi32>
  func.return %3 : tensor<3xi32>
}

// -----

// CHECK-LABEL: func.func @negative_subtract_from_negated(
// CHECK-NEXT:    tfl.neg{{\b}}
// CHECK-NEXT:    tfl.sub{{\b}}
// CHECK-NEXT:    return
func.func @negative_subtract_from_negated(%0: tensor<3xf32>, %1: tensor<3xf32>) -> tensor<3xf32> {
  %2 = "tfl.neg"(%0) : (tensor<3xf32>) -> tensor<3xf32>
  %3 = tfl.sub %2, %1 {fused_activation_function = "NONE"} : tensor<3xf32>
  func.return %3 : tensor<3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_add_difference(
// CHECK-NEXT:    tfl.sub{{\b}}
// CHECK-NEXT:    tfl.add{{\b}}
// CHECK-NEXT:    return
func.func @negative_add_difference(%0: tensor<3xf32>, %1: tensor<3xf32>) -> tensor<3xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %3 = tfl.sub(%2, %0) <{fused_activation_function = "NONE"}> : (tensor<f32>, tensor<3xf32>) -> tensor<3xf32>
  %4 = tfl.add %1, %3 {fused_activation_function = "NONE"} : tensor<3xf32>
  func.return %4 : tensor<3xf32>
}

// -----

// CHECK-LABEL: func.func @negated_twice(
// CHECK-NEXT:    tfl.abs{{\b}}
// CHECK-NEXT:    return
func.func @negated_twice(%0: tensor<3xf32>) -> tensor<3xf32> {
  %1 = "tfl.neg"(%0) : (tensor<3xf32>) -> tensor<3xf32>
  %2 = "tfl.neg"(%1) : (tensor<3xf32>) -> tensor<3xf32>
  %3 = "tfl.abs"(%2) : (tensor<3xf32>) -> tensor<3xf32>
  func.return %3 : tensor<3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_negated_once(
// CHECK-NEXT:    tfl.abs{{\b}}
// CHECK-NEXT:    tfl.neg{{\b}}
// CHECK-NEXT:    return
func.func @negative_negated_once(%0: tensor<3xf32>) -> tensor<3xf32> {
  %1 = "tfl.abs"(%0) : (tensor<3xf32>) -> tensor<3xf32>
  %2 = "tfl.neg"(%1) : (tensor<3xf32>) -> tensor<3xf32>
  func.return %2 : tensor<3xf32>
}

// -----

// CHECK-LABEL: func.func @widening_cast(
// CHECK-NEXT:    tfl.cast{{\b}}
// CHECK-NEXT:    return
func.func @widening_cast(%0: tensor<3xi32>) -> tensor<3xf32> {
  %1 = "tfl.cast"(%0) : (tensor<3xi32>) -> tensor<3xi64>
  %2 = "tfl.cast"(%1) : (tensor<3xi64>) -> tensor<3xf32>
  func.return %2 : tensor<3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_truncating_cast(
// CHECK-NEXT:    tfl.cast{{\b}}
// CHECK-NEXT:    tfl.cast{{\b}}
// CHECK-NEXT:    return
func.func @negative_truncating_cast(%0: tensor<3xf32>) -> tensor<3xi1> {
  %1 = "tfl.cast"(%0) : (tensor<3xf32>) -> tensor<3xi32>
  %2 = "tfl.cast"(%1) : (tensor<3xi32>) -> tensor<3xi1>
  func.return %2 : tensor<3xi1>
}

// -----

// CHECK-LABEL: func.func @negative_rounding_cast(
// CHECK-NEXT:    tfl.cast{{\b}}
// CHECK-NEXT:    tfl.cast{{\b}}
// CHECK-NEXT:    return
func.func @negative_rounding_cast(%0: tensor<3xi32>) -> tensor<3xi64> {
  %1 = "tfl.cast"(%0) : (tensor<3xi32>) -> tensor<3xf32>
  %2 = "tfl.cast"(%1) : (tensor<3xf32>) -> tensor<3xi64>
  func.return %2 : tensor<3xi64>
}

// -----

// CHECK-LABEL: func.func @quantized_again(
// CHECK-NEXT:    tfl.dequantize{{\b}}
// CHECK-NEXT:    return
func.func @quantized_again(%0: tensor<64x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<64xf32> {
  %1 = "tfl.dequantize"(%0) : (tensor<64x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<64xf32>
  %2 = "tfl.quantize"(%1) <{qtype = tensor<64x!quant.uniform<i8:f32, 5.000000e-01:1>>}> : (tensor<64xf32>) -> tensor<64x!quant.uniform<i8:f32, 5.000000e-01:1>>
  %3 = "tfl.quantize"(%2) <{qtype = tensor<64x!quant.uniform<i8:f32, 5.000000e-01:1>>}> : (tensor<64x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<64x!quant.uniform<i8:f32, 5.000000e-01:1>>
  %4 = "tfl.dequantize"(%3) : (tensor<64x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<64xf32>
  func.return %4 : tensor<64xf32>
}

// -----

// CHECK-LABEL: func.func @negative_quantized_to_another_scale(
// CHECK-NEXT:    tfl.dequantize{{\b}}
// CHECK-NEXT:    tfl.quantize{{\b}}
// CHECK-NEXT:    return
func.func @negative_quantized_to_another_scale(%0: tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<3x!quant.uniform<i8:f32, 2.500000e-01:-3>> {
  %1 = "tfl.dequantize"(%0) : (tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<3xf32>
  %2 = "tfl.quantize"(%1) <{qtype = tensor<3x!quant.uniform<i8:f32, 2.500000e-01:-3>>}> : (tensor<3xf32>) -> tensor<3x!quant.uniform<i8:f32, 2.500000e-01:-3>>
  func.return %2 : tensor<3x!quant.uniform<i8:f32, 2.500000e-01:-3>>
}

// -----

// CHECK-LABEL: func.func @rounding_stays(
// CHECK-NEXT:    tfl.quantize{{\b}}
// CHECK-NEXT:    tfl.dequantize{{\b}}
// CHECK-NEXT:    return
func.func @rounding_stays(%0: tensor<3xf32>) -> tensor<3xf32> {
  %1 = "tfl.quantize"(%0) <{qtype = tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>}> : (tensor<3xf32>) -> tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>
  %2 = "tfl.dequantize"(%1) : (tensor<3x!quant.uniform<i8:f32, 5.000000e-01:1>>) -> tensor<3xf32>
  func.return %2 : tensor<3xf32>
}
