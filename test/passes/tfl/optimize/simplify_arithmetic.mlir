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

// -----

// CHECK-LABEL: func.func @infinite_limits(
// CHECK-NEXT:    tfl.abs{{\b}}
// CHECK-NEXT:    return
func.func @infinite_limits(%0: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0xFF800000> : tensor<f32>}> : () -> tensor<f32>
  %2 = "tfl.maximum"(%0, %1) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<0x7F800000> : tensor<f32>}> : () -> tensor<f32>
  %4 = "tfl.minimum"(%2, %3) : (tensor<?x3xf32>, tensor<f32>) -> tensor<?x3xf32>
  %5 = "tfl.abs"(%4) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  func.return %5 : tensor<?x3xf32>
}

// -----

// This is how a model gets rid of an infinity.
// CHECK-LABEL: func.func @negative_largest_float(
// CHECK-NEXT:    tfl.maximum{{\b}}
// CHECK-NEXT:    return
func.func @negative_largest_float(%0: tensor<3xf32>) -> tensor<3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<-3.40282347E+38> : tensor<f32>}> : () -> tensor<f32>
  %2 = "tfl.maximum"(%0, %1) : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  func.return %2 : tensor<3xf32>
}

// -----

// CHECK-LABEL: func.func @neutral_booleans(
// CHECK-NEXT:    tfl.greater{{\b}}
// CHECK-NEXT:    return
func.func @neutral_booleans(%0: tensor<2x3xf32>) -> tensor<2x3xi1> {
  %1 = "tfl.pseudo_const"() <{value = dense<false> : tensor<i1>}> : () -> tensor<i1>
  %2 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %3 = tfl.greater(%0, %2) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xi1>
  %4 = "tfl.pseudo_const"() <{value = dense<true> : tensor<3xi1>}> : () -> tensor<3xi1>
  %5 = tfl.logical_and(%3, %4) : (tensor<2x3xi1>, tensor<3xi1>) -> tensor<2x3xi1>
  %6 = tfl.logical_or(%1, %5) : (tensor<i1>, tensor<2x3xi1>) -> tensor<2x3xi1>
  func.return %6 : tensor<2x3xi1>
}

// -----

// CHECK-LABEL: func.func @absorbing(
// CHECK-NEXT:    tfl.add{{\b}}
// CHECK-NEXT:    return
func.func @absorbing(%0: tensor<2xf32>) -> tensor<2x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<2x2xf32>}> : () -> tensor<2x2xf32>
  %2 = tfl.mul(%0, %1) <{fused_activation_function = "NONE"}> : (tensor<2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %4 = tfl.add(%2, %3) <{fused_activation_function = "NONE"}> : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  func.return %4 : tensor<2x2xf32>
}

// -----

// CHECK-LABEL: func.func @absorbing_booleans(
// CHECK-NEXT:    tfl.cast{{\b}}
// CHECK-NEXT:    return
func.func @absorbing_booleans(%0: tensor<2xf32>) -> tensor<2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.greater(%0, %1) : (tensor<2xf32>, tensor<f32>) -> tensor<2xi1>
  %3 = "tfl.pseudo_const"() <{value = dense<true> : tensor<2xi1>}> : () -> tensor<2xi1>
  %4 = tfl.logical_or %2, %3 : tensor<2xi1>
  %5 = "tfl.cast"(%4) : (tensor<2xi1>) -> tensor<2xf32>
  func.return %5 : tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @negative_zero_is_smaller(
// CHECK-NEXT:    tfl.mul{{\b}}
// CHECK-NEXT:    return
func.func @negative_zero_is_smaller(%0: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
  %2 = tfl.mul(%0, %1) <{fused_activation_function = "NONE"}> : (tensor<3x2xf32>, tensor<2xf32>) -> tensor<3x2xf32>
  func.return %2 : tensor<3x2xf32>
}

// -----

// CHECK-LABEL: func.func @zeros_like(
// CHECK-NEXT:    tfl.abs{{\b}}
// CHECK-NEXT:    return
func.func @zeros_like(%0: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %1 = "tfl.zeros_like"(%0) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %2 = tfl.add %1, %0 {fused_activation_function = "NONE"} : tensor<?x3xf32>
  %3 = "tfl.abs"(%2) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  func.return %3 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: func.func @zeros_like_another(
// CHECK-NEXT:    tfl.sub{{\b}}
// CHECK-NEXT:    return
func.func @zeros_like_another(%0: tensor<2x3xf32>, %1: tensor<3xf32>) -> tensor<2x3xf32> {
  %2 = "tfl.zeros_like"(%1) : (tensor<3xf32>) -> tensor<3xf32>
  %3 = tfl.sub(%2, %0) <{fused_activation_function = "NONE"}> : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  func.return %3 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_zeros_like_may_widen(
// CHECK-NEXT:    tfl.zeros_like{{\b}}
// CHECK-NEXT:    tfl.add{{\b}}
// CHECK-NEXT:    return
func.func @negative_zeros_like_may_widen(%0: tensor<?x3xf32>, %1: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %2 = "tfl.zeros_like"(%1) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %3 = tfl.add %0, %2 {fused_activation_function = "NONE"} : tensor<?x3xf32>
  func.return %3 : tensor<?x3xf32>
}

// -----

// CHECK-LABEL: func.func @cumsum_of_one(
// CHECK-NEXT:    tfl.abs{{\b}}
// CHECK-NEXT:    return
func.func @cumsum_of_one(%0: tensor<2x1x3xf32>) -> tensor<2x1x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %2 = "tfl.cumsum"(%0, %1) <{exclusive = false, reverse = true}> : (tensor<2x1x3xf32>, tensor<i32>) -> tensor<2x1x3xf32>
  %3 = "tfl.abs"(%2) : (tensor<2x1x3xf32>) -> tensor<2x1x3xf32>
  func.return %3 : tensor<2x1x3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_cumsum(
// CHECK-NEXT:    tfl.cumsum{{\b}}
// CHECK-NEXT:    tfl.cumsum{{\b}}
// CHECK-NEXT:    return
func.func @negative_cumsum(%0: tensor<2x1x3xf32>) -> tensor<2x1x3xf32> {
  %1 = "tfl.pseudo_const"() <{value = dense<1> : tensor<i32>}> : () -> tensor<i32>
  %2 = "tfl.cumsum"(%0, %1) <{exclusive = true, reverse = false}> : (tensor<2x1x3xf32>, tensor<i32>) -> tensor<2x1x3xf32>
  %3 = "tfl.pseudo_const"() <{value = dense<2> : tensor<i32>}> : () -> tensor<i32>
  %4 = "tfl.cumsum"(%2, %3) <{exclusive = false, reverse = false}> : (tensor<2x1x3xf32>, tensor<i32>) -> tensor<2x1x3xf32>
  func.return %4 : tensor<2x1x3xf32>
}

// -----

// CHECK-LABEL: func.func @constant_condition(
// CHECK-NEXT:    tfl.neg{{\b}}
// CHECK-NEXT:    return
func.func @constant_condition(%0: tensor<2x3xf32>, %1: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<false> : tensor<2xi1>}> : () -> tensor<2xi1>
  %3 = "tfl.pseudo_const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %4 = "tfl.select_v2"(%3, %1, %0) : (tensor<i1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %5 = "tfl.select"(%2, %0, %4) : (tensor<2xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %6 = "tfl.neg"(%5) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  func.return %6 : tensor<2x3xf32>
}

// -----

// CHECK-LABEL: func.func @negative_mixed_condition(
// CHECK-NEXT:    tfl.select{{\b}}
// CHECK-NEXT:    return
func.func @negative_mixed_condition(%0: tensor<2xf32>, %1: tensor<2xf32>) -> tensor<2xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<[false, true]> : tensor<2xi1>}> : () -> tensor<2xi1>
  %3 = "tfl.select"(%2, %0, %1) : (tensor<2xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  func.return %3 : tensor<2xf32>
}

// -----

// CHECK-LABEL: func.func @negative_other_choice_may_widen(
// CHECK-NEXT:    tfl.select_v2{{\b}}
// CHECK-NEXT:    return
func.func @negative_other_choice_may_widen(%0: tensor<?xf32>, %1: tensor<?xf32>) -> tensor<?xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %3 = "tfl.select_v2"(%2, %0, %1) : (tensor<i1>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  func.return %3 : tensor<?xf32>
}

// -----

// CHECK-LABEL: func.func @select_of_booleans(
// CHECK-NEXT:    tfl.greater{{\b}}
// CHECK-NEXT:    tfl.logical_not{{\b}}
// CHECK-NEXT:    return
func.func @select_of_booleans(%0: tensor<8xf32>) -> tensor<8xi1> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.greater(%0, %1) : (tensor<8xf32>, tensor<f32>) -> tensor<8xi1>
  %3 = "tfl.pseudo_const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %4 = "tfl.pseudo_const"() <{value = dense<false> : tensor<i1>}> : () -> tensor<i1>
  %5 = "tfl.select_v2"(%2, %3, %4) : (tensor<8xi1>, tensor<i1>, tensor<i1>) -> tensor<8xi1>
  %6 = "tfl.pseudo_const"() <{value = dense<false> : tensor<i1>}> : () -> tensor<i1>
  %7 = "tfl.pseudo_const"() <{value = dense<true> : tensor<i1>}> : () -> tensor<i1>
  %8 = "tfl.select_v2"(%5, %6, %7) : (tensor<8xi1>, tensor<i1>, tensor<i1>) -> tensor<8xi1>
  func.return %8 : tensor<8xi1>
}

// -----

// CHECK-LABEL: func.func @negative_booleans_widen(
// CHECK-NEXT:    tfl.greater{{\b}}
// CHECK-NEXT:    tfl.select_v2{{\b}}
// CHECK-NEXT:    return
func.func @negative_booleans_widen(%0: tensor<3xf32>) -> tensor<2x3xi1> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.greater(%0, %1) : (tensor<3xf32>, tensor<f32>) -> tensor<3xi1>
  %3 = "tfl.pseudo_const"() <{value = dense<true> : tensor<2x3xi1>}> : () -> tensor<2x3xi1>
  %4 = "tfl.pseudo_const"() <{value = dense<false> : tensor<i1>}> : () -> tensor<i1>
  %5 = "tfl.select_v2"(%2, %3, %4) : (tensor<3xi1>, tensor<2x3xi1>, tensor<i1>) -> tensor<2x3xi1>
  func.return %5 : tensor<2x3xi1>
}

// -----

// CHECK-LABEL: func.func @select_of_not(
// CHECK-NEXT:    tfl.greater{{\b}}
// CHECK-NEXT:    tfl.select{{\b}}
// CHECK-NEXT:    return
func.func @select_of_not(%0: tensor<8xf32>, %1: tensor<8xf32>) -> tensor<8xf32> {
  %2 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %3 = tfl.greater(%0, %2) : (tensor<8xf32>, tensor<f32>) -> tensor<8xi1>
  %4 = "tfl.logical_not"(%3) : (tensor<8xi1>) -> tensor<8xi1>
  %5 = "tfl.select"(%4, %0, %1) : (tensor<8xi1>, tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  func.return %5 : tensor<8xf32>
}

// -----

// CHECK-LABEL: func.func @compared_boolean(
// CHECK-NEXT:    tfl.greater{{\b}}
// CHECK-NEXT:    return
func.func @compared_boolean(%0: tensor<8xf32>) -> tensor<8xi1> {
  %1 = "tfl.pseudo_const"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
  %2 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %3 = tfl.greater(%0, %2) : (tensor<8xf32>, tensor<f32>) -> tensor<8xi1>
  %4 = "tfl.cast"(%3) : (tensor<8xi1>) -> tensor<8xf32>
  %5 = tfl.less(%1, %4) : (tensor<f32>, tensor<8xf32>) -> tensor<8xi1>
  func.return %5 : tensor<8xi1>
}

// -----

// CHECK-LABEL: func.func @boolean_equals_zero(
// CHECK-NEXT:    tfl.greater{{\b}}
// CHECK-NEXT:    tfl.logical_not{{\b}}
// CHECK-NEXT:    return
func.func @boolean_equals_zero(%0: tensor<8xf32>) -> tensor<8xi1> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.greater(%0, %1) : (tensor<8xf32>, tensor<f32>) -> tensor<8xi1>
  %3 = "tfl.cast"(%2) : (tensor<8xi1>) -> tensor<8xi32>
  %4 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %5 = "tfl.equal"(%3, %4) : (tensor<8xi32>, tensor<i32>) -> tensor<8xi1>
  func.return %5 : tensor<8xi1>
}

// -----

// CHECK-LABEL: func.func @negative_always_true(
// CHECK-NEXT:    tfl.greater{{\b}}
// CHECK-NEXT:    tfl.cast{{\b}}
// CHECK-NEXT:    tfl.greater_equal{{\b}}
// CHECK-NEXT:    return
func.func @negative_always_true(%0: tensor<8xf32>) -> tensor<8xi1> {
  %1 = "tfl.pseudo_const"() <{value = dense<0.000000e+00> : tensor<f32>}> : () -> tensor<f32>
  %2 = tfl.greater(%0, %1) : (tensor<8xf32>, tensor<f32>) -> tensor<8xi1>
  %3 = "tfl.cast"(%2) : (tensor<8xi1>) -> tensor<8xi32>
  %4 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %5 = tfl.greater_equal(%3, %4) : (tensor<8xi32>, tensor<i32>) -> tensor<8xi1>
  func.return %5 : tensor<8xi1>
}

// -----

// CHECK-LABEL: func.func @negative_cast_of_a_number(
// CHECK-NEXT:    tfl.cast{{\b}}
// CHECK-NEXT:    tfl.greater{{\b}}
// CHECK-NEXT:    return
func.func @negative_cast_of_a_number(%0: tensor<8xf32>) -> tensor<8xi1> {
  %1 = "tfl.cast"(%0) : (tensor<8xf32>) -> tensor<8xi32>
  %2 = "tfl.pseudo_const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<i32>
  %3 = tfl.greater(%1, %2) : (tensor<8xi32>, tensor<i32>) -> tensor<8xi1>
  func.return %3 : tensor<8xi1>
}
