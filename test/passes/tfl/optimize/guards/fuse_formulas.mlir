// RUN: edgeir-opt %s -p tfl-fuse-formulas --split-input-file --compact | filecheck %s

// In each function, one guard alone stops a rewrite.

!q = !quant.uniform<i8:f32, 0.5>

// CHECK-LABEL: @quantised_clamps(
// CHECK: tfl.maximum %x, %c0
// CHECK: tfl.minimum %a, %c1
func.func @quantised_clamps(%x: tensor<4x!q>) -> tensor<4x!q> {
  %c0 = tfl.pseudo_qconst dense<0> : tensor<i8> -> tensor<!q>
  %a = tfl.maximum %x, %c0 -> tensor<4x!q>
  %c1 = tfl.pseudo_qconst dense<6> : tensor<i8> -> tensor<!q>
  %y = tfl.minimum %a, %c1 -> tensor<4x!q>
  return %y : tensor<4x!q>
}

// -----

!r = !quant.uniform<i8:f32, 0.25:3>

// CHECK-LABEL: @quantised_limit(
// CHECK: tfl.maximum %x, %c0
func.func @quantised_limit(%x: tensor<4x!r>) -> tensor<4x!r> {
  %c0 = tfl.pseudo_qconst dense<0> : tensor<i8> -> tensor<!r>
  %y = tfl.maximum %x, %c0 -> tensor<4x!r>
  return %y : tensor<4x!r>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>

// CHECK-LABEL: @quantised_softmax_shift(
// CHECK: tfl.reduce_max %x, %c0
// CHECK: tfl.sub %x, %m
// CHECK: tfl.softmax %d
func.func @quantised_softmax_shift(%x: tensor<2x4x!q>) -> tensor<2x4x!q> {
  %c0 = tfl.pseudo_const dense<[1]> : tensor<1xi32>
  %m = tfl.reduce_max %x, %c0 {keep_dims = true} -> tensor<2x1x!q>
  %d = tfl.sub %x, %m -> tensor<2x4x!q>
  %y = tfl.softmax %d {beta = 1.0} -> tensor<2x4x!q>
  return %y : tensor<2x4x!q>
}

// -----

// CHECK-LABEL: @softmax_of_a_scalar(
// CHECK: tfl.exp %x
// CHECK: tfl.sum %e, %c0
// CHECK: tfl.div %e, %s
func.func @softmax_of_a_scalar(%x: tensor<f32>) -> tensor<f32> {
  %e = tfl.exp %x
  %c0 = tfl.pseudo_const dense<[-1]> : tensor<1xi32>
  %s = tfl.sum %e, %c0 {keep_dims = true}
  %y = tfl.div %e, %s
  return %y : tensor<f32>
}

// -----

// CHECK-LABEL: @unranked_difference(
// CHECK: tfl.sub %a, %b
// CHECK: tfl.mul %d, %d
func.func @unranked_difference(%a: tensor<*xf32>, %b: tensor<*xf32>) -> tensor<*xf32> {
  %d = tfl.sub %a, %b -> tensor<*xf32>
  %y = tfl.mul %d, %d -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @norm_of_another_value(
// CHECK: tfl.square %z
// CHECK: tfl.sum %p, %c0
// CHECK: tfl.maximum %s, %c1
// CHECK: tfl.rsqrt %m
// CHECK: tfl.mul %x, %n
func.func @norm_of_another_value(%x: tensor<2x4xf32>, %z: tensor<2x4xf32>) -> tensor<2x4xf32> {
  %p = tfl.square %z
  %c0 = tfl.pseudo_const dense<[1]> : tensor<1xi32>
  %s = tfl.sum %p, %c0 {keep_dims = true}
  %c1 = tfl.pseudo_const dense<1.0e-12> : tensor<f32>
  %m = tfl.maximum %s, %c1
  %n = tfl.rsqrt %m
  %y = tfl.mul %x, %n
  return %y : tensor<2x4xf32>
}

// -----

// CHECK-LABEL: @log_softmax_of_empty_rows(
// CHECK: tfl.exp %x
// CHECK: tfl.sum %e, %c0
// CHECK: tfl.log %s
// CHECK: tfl.sub %x, %l
func.func @log_softmax_of_empty_rows(%x: tensor<2x0xf32>) -> tensor<2x0xf32> {
  %e = tfl.exp %x
  %c0 = tfl.pseudo_const dense<[1]> : tensor<1xi32>
  %s = tfl.sum %e, %c0 {keep_dims = true}
  %l = tfl.log %s
  %y = tfl.sub %x, %l
  return %y : tensor<2x0xf32>
}

// -----

// CHECK-LABEL: @infinite_divisor(
// CHECK: tfl.div %x, %c0
// CHECK: tfl.maximum %x, %a
func.func @infinite_divisor(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = tfl.pseudo_const dense<0x7F800000> : tensor<f32>
  %a = tfl.div %x, %c0
  %y = tfl.maximum %x, %a
  return %y : tensor<4xf32>
}

// -----

// CHECK-LABEL: @divisor_is_zero(
// CHECK: tfl.add %x, %c0
// CHECK: tfl.mul %x, %a
// CHECK: tfl.div %b, %c1
func.func @divisor_is_zero(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = tfl.pseudo_const dense<3.0> : tensor<f32>
  %a = tfl.add %x, %c0 {fused_activation_function = "RELU6"}
  %b = tfl.mul %x, %a
  %c1 = tfl.pseudo_const dense<0.0> : tensor<f32>
  %y = tfl.div %b, %c1
  return %y : tensor<4xf32>
}

// -----

// CHECK-LABEL: @too_many_terms(
// CHECK: tfl.add %x, %c0
// CHECK: tfl.square %a
// CHECK: tfl.square %b
// CHECK: tfl.square %c
// CHECK: tfl.square %d
// CHECK: tfl.mul %e, %c1
// CHECK: tfl.add %x, %zero
// CHECK: tfl.add %f, %c2
// CHECK: tfl.mul %x, %g
// CHECK: tfl.div %h, %c3
func.func @too_many_terms(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = tfl.pseudo_const dense<1.0> : tensor<f32>
  %a = tfl.add %x, %c0
  %b = tfl.square %a
  %c = tfl.square %b
  %d = tfl.square %c
  %e = tfl.square %d
  %c1 = tfl.pseudo_const dense<0.0> : tensor<f32>
  %zero = tfl.mul %e, %c1
  %f = tfl.add %x, %zero
  %c2 = tfl.pseudo_const dense<3.0> : tensor<f32>
  %g = tfl.add %f, %c2 {fused_activation_function = "RELU6"}
  %h = tfl.mul %x, %g
  %c3 = tfl.pseudo_const dense<6.0> : tensor<f32>
  %y = tfl.div %h, %c3
  return %y : tensor<4xf32>
}

// -----

// CHECK-LABEL: @fourth_power(
// CHECK: tfl.pow %x, %c0
// CHECK: tfl.mul %p, %c1
// CHECK: tfl.add %x, %a
// CHECK: tfl.mul %b, %c2
// CHECK: tfl.tanh %c
// CHECK: tfl.add %t, %c3
// CHECK: tfl.mul %x, %d
// CHECK: tfl.mul %e, %c4
func.func @fourth_power(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = tfl.pseudo_const dense<4.0> : tensor<f32>
  %p = tfl.pow %x, %c0
  %c1 = tfl.pseudo_const dense<0.044715> : tensor<f32>
  %a = tfl.mul %p, %c1
  %b = tfl.add %x, %a
  %c2 = tfl.pseudo_const dense<0.7978846> : tensor<f32>
  %c = tfl.mul %b, %c2
  %t = tfl.tanh %c
  %c3 = tfl.pseudo_const dense<1.0> : tensor<f32>
  %d = tfl.add %t, %c3
  %e = tfl.mul %x, %d
  %c4 = tfl.pseudo_const dense<0.5> : tensor<f32>
  %y = tfl.mul %e, %c4
  return %y : tensor<4xf32>
}

// -----

// CHECK-LABEL: @relu6_in_a_rectifier(
// CHECK: tfl.mul %x, %c0
// CHECK: tfl.maximum %x, %a
func.func @relu6_in_a_rectifier(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = tfl.pseudo_const dense<0.5> : tensor<f32>
  %a = tfl.mul %x, %c0 {fused_activation_function = "RELU6"}
  %y = tfl.maximum %x, %a
  return %y : tensor<4xf32>
}

// -----

// CHECK-LABEL: @slope_is_one(
// CHECK: tfl.neg %x
// CHECK: tfl.neg %a
func.func @slope_is_one(%x: tensor<4xf32>) -> tensor<4xf32> {
  %a = tfl.neg %x
  %y = tfl.neg %a
  return %y : tensor<4xf32>
}

// -----

// CHECK-LABEL: @slope_is_too_steep(
// CHECK: tfl.mul %x, %c0
// CHECK: tfl.minimum %x, %a
func.func @slope_is_too_steep(%x: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = tfl.pseudo_const dense<1.0e7> : tensor<f32>
  %a = tfl.mul %x, %c0
  %y = tfl.minimum %x, %a
  return %y : tensor<4xf32>
}

// -----

// CHECK-LABEL: @f16_elu(
// CHECK: tfl.greater %x, %c0
// CHECK: tfl.exp %x
// CHECK: tfl.sub %e, %c1
// CHECK: tfl.select %c, %x, %d
func.func @f16_elu(%x: tensor<4xf16>) -> tensor<4xf16> {
  %c0 = tfl.pseudo_const dense<0.0> : tensor<f16>
  %c = tfl.greater %x, %c0
  %e = tfl.exp %x
  %c1 = tfl.pseudo_const dense<1.0> : tensor<f16>
  %d = tfl.sub %e, %c1
  %y = tfl.select %c, %x, %d
  return %y : tensor<4xf16>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>

// CHECK-LABEL: @quantised_selection(
// CHECK: tfl.greater %x, %c0
// CHECK: tfl.mul %x, %c1
// CHECK: tfl.select %c, %x, %a
func.func @quantised_selection(%x: tensor<4x!q>) -> tensor<4x!q> {
  %c0 = tfl.pseudo_qconst dense<0> : tensor<i8> -> tensor<!q>
  %c = tfl.greater %x, %c0
  %c1 = tfl.pseudo_qconst dense<3> : tensor<i8> -> tensor<!q>
  %a = tfl.mul %x, %c1 -> tensor<4x!q>
  %y = tfl.select %c, %x, %a -> tensor<4x!q>
  return %y : tensor<4x!q>
}

// -----

// CHECK-LABEL: @slope_is_empty(
// CHECK: tfl.greater %x, %c0
// CHECK: tfl.mul %x, %c1
// CHECK: tfl.select %c, %x, %a
func.func @slope_is_empty(%x: tensor<0xf32>) -> tensor<0xf32> {
  %c0 = tfl.pseudo_const dense<0.0> : tensor<f32>
  %c = tfl.greater %x, %c0
  %c1 = tfl.pseudo_const dense<> : tensor<0xf32>
  %a = tfl.mul %x, %c1
  %y = tfl.select %c, %x, %a
  return %y : tensor<0xf32>
}

// -----

// CHECK-LABEL: @sign_of_a_clamped_zero_is_seen(
// CHECK: tfl.maximum %x, %c0
// CHECK: tfl.minimum %a, %c1
func.func @sign_of_a_clamped_zero_is_seen(%x: tensor<4xf32>, %z: tensor<4xf32>) -> tensor<4xf32> {
  %c0 = tfl.pseudo_const dense<0.0> : tensor<f32>
  %a = tfl.maximum %x, %c0
  %c1 = tfl.pseudo_const dense<6.0> : tensor<f32>
  %b = tfl.minimum %a, %c1
  %y = tfl.atan2 %b, %z
  return %y : tensor<4xf32>
}
