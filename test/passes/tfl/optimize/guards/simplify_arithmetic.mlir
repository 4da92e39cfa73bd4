// RUN: edgeir-opt %s -p tfl-simplify-arithmetic --split-input-file --compact | filecheck %s

// In each function, one guard alone stops a rewrite.

// CHECK-LABEL: @sign_of_zero_is_seen(
// CHECK: tfl.add %x, %c0
// CHECK: tfl.atan2 %a, %z
func.func @sign_of_zero_is_seen(%x: tensor<4xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = tfl.pseudo_const dense<0.0> : tensor<f32>
  %a = tfl.add %x, %c0
  %y = tfl.atan2 %a, %z
  return %y : tensor<4xf32>
}

// -----

// CHECK-LABEL: @atan2_does_not_broadcast(
// CHECK: tfl.zeros_like %z
// CHECK: tfl.atan2 %x, %a
func.func @atan2_does_not_broadcast(%x: tensor<4xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %a = tfl.zeros_like %z
  %y = tfl.atan2 %x, %a
  return %y : tensor<4xf32>
}

// -----

!r = !quant.uniform<i8:f32, 0.25:3>

// CHECK-LABEL: @quantised_zeros(
// CHECK: tfl.zeros_like %z
// CHECK: tfl.add %x, %a
func.func @quantised_zeros(%x: tensor<4x!r>, %z: tensor<4x!r>) -> tensor<4x!r> {
  %a = tfl.zeros_like %z -> tensor<4x!r>
  %y = tfl.add %x, %a -> tensor<4x!r>
  return %y : tensor<4x!r>
}

// -----

// CHECK-LABEL: @cumsum_along_computed_axis(
// CHECK: tfl.cumsum %x, %axis
func.func @cumsum_along_computed_axis(%x: tensor<1x4xf32>, %axis: tensor<i32>) -> tensor<1x4xf32> {
  %y = tfl.cumsum %x, %axis
  return %y : tensor<1x4xf32>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>

// CHECK-LABEL: @quantised_negation(
// CHECK: tfl.neg %z
// CHECK: tfl.add %x, %a
func.func @quantised_negation(%x: tensor<4x!q>, %z: tensor<4x!q>) -> tensor<4x!q> {
  %a = tfl.neg %z -> tensor<4x!q>
  %y = tfl.add %x, %a -> tensor<4x!q>
  return %y : tensor<4x!q>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>

// CHECK-LABEL: @quantised_negations(
// CHECK: tfl.neg %x
// CHECK: tfl.neg %a
func.func @quantised_negations(%x: tensor<4x!q>) -> tensor<4x!q> {
  %a = tfl.neg %x -> tensor<4x!q>
  %y = tfl.neg %a -> tensor<4x!q>
  return %y : tensor<4x!q>
}

// -----

// CHECK-LABEL: @negations_refine_the_shape(
// CHECK: tfl.neg %x
// CHECK: tfl.neg %a
func.func @negations_refine_the_shape(%x: tensor<?xf32>) -> tensor<4xf32> {
  %a = tfl.neg %x
  %y = tfl.neg %a -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

// CHECK-LABEL: @cast_through_bf16(
// CHECK: tfl.cast %x
// CHECK: tfl.cast %a
func.func @cast_through_bf16(%x: tensor<4xi8>) -> tensor<4xf32> {
  %a = tfl.cast %x -> tensor<4xbf16>
  %y = tfl.cast %a -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

// CHECK-LABEL: @cast_through_i4(
// CHECK: tfl.cast %x
// CHECK: tfl.cast %a
func.func @cast_through_i4(%x: tensor<4xi8>) -> tensor<4xf32> {
  %a = tfl.cast %x -> tensor<4xi4>
  %y = tfl.cast %a -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

// CHECK-LABEL: @second_cast_overflows(
// CHECK: tfl.cast %x
// CHECK: tfl.cast %a
func.func @second_cast_overflows(%x: tensor<4xi16>) -> tensor<4xi8> {
  %a = tfl.cast %x -> tensor<4xf32>
  %y = tfl.cast %a -> tensor<4xi8>
  return %y : tensor<4xi8>
}

// -----

!channels = !quant.uniform<i8:f32:1, {0.5, 0.25}>

// CHECK-LABEL: @quantised_per_axis(
// CHECK: tfl.dequantize %x
// CHECK: tfl.quantize %a
func.func @quantised_per_axis(%x: tensor<2x2x!channels>) -> tensor<2x2x!channels> {
  %a = tfl.dequantize %x -> tensor<2x2xf32>
  %y = tfl.quantize %a -> tensor<2x2x!channels>
  return %y : tensor<2x2x!channels>
}

// -----

!q32 = !quant.uniform<i32:f32, 0.5>

// CHECK-LABEL: @float_rounds_i32(
// CHECK: tfl.dequantize %x
// CHECK: tfl.quantize %a
func.func @float_rounds_i32(%x: tensor<4x!q32>) -> tensor<4x!q32> {
  %a = tfl.dequantize %x -> tensor<4xf32>
  %y = tfl.quantize %a -> tensor<4x!q32>
  return %y : tensor<4x!q32>
}

// -----

// CHECK-LABEL: @both_choices_are_true(
// CHECK: tfl.select %c, %c0, %c1
func.func @both_choices_are_true(%c: tensor<4xi1>) -> tensor<4xi1> {
  %c0 = tfl.pseudo_const dense<true> : tensor<4xi1>
  %c1 = tfl.pseudo_const dense<true> : tensor<4xi1>
  %y = tfl.select %c, %c0, %c1
  return %y : tensor<4xi1>
}
