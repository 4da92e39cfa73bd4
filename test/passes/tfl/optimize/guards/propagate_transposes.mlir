// RUN: edgeir-opt %s -p tfl-propagate-transposes --split-input-file --compact | filecheck %s

// In each function, one guard alone stops a rewrite.

// CHECK-LABEL: @op_reads_a_variable(
// CHECK: tfl.transpose %x, %c0
// CHECK: tfl.add %a, %v
// CHECK: tfl.transpose %b, %c1
func.func @op_reads_a_variable(%x: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %v = tfl.pseudo_const {tfl.is_variable} dense<0> : tensor<i32>
  %c0 = tfl.pseudo_const dense<[1, 0]> : tensor<2xi32>
  %a = tfl.transpose %x, %c0
  %b = tfl.add %a, %v
  %c1 = tfl.pseudo_const dense<[1, 0]> : tensor<2xi32>
  %y = tfl.transpose %b, %c1
  return %y : tensor<2x3xi32>
}

// -----

// CHECK-LABEL: @transposed_paddings(
// CHECK: tfl.transpose %p, %c0
// CHECK: tfl.pad %x, %a
func.func @transposed_paddings(%x: tensor<3x3xf32>, %p: tensor<2x2xi32>) -> tensor<?x?xf32> {
  %c0 = tfl.pseudo_const dense<[1, 0]> : tensor<2xi32>
  %a = tfl.transpose %p, %c0
  %y = tfl.pad %x, %a
  return %y : tensor<?x?xf32>
}

// -----

!q4 = !quant.uniform<i4:f32, 0.5>

// CHECK-LABEL: @packed_constant(
// CHECK: tfl.dequantize %c0
// CHECK: tfl.transpose %x, %c1
// CHECK: tfl.add %a, %w
// CHECK: tfl.transpose %b, %c2
func.func @packed_constant(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %c0 = tfl.pseudo_qconst dense<1> : tensor<3x2xi4> -> tensor<3x2x!q4>
  %w = tfl.dequantize %c0 -> tensor<3x2xf32>
  %c1 = tfl.pseudo_const dense<[1, 0]> : tensor<2xi32>
  %a = tfl.transpose %x, %c1
  %b = tfl.add %a, %w
  %c2 = tfl.pseudo_const dense<[1, 0]> : tensor<2xi32>
  %y = tfl.transpose %b, %c2
  return %y : tensor<2x3xf32>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>
!channels = !quant.uniform<i8:f32:1, {0.5, 0.25}>

// CHECK-LABEL: @constant_with_several_scales(
// CHECK: tfl.transpose %x, %c0
// CHECK: tfl.add %a, %c1
// CHECK: tfl.transpose %b, %c2
func.func @constant_with_several_scales(%x: tensor<2x3x!q>) -> tensor<2x3x!q> {
  %c0 = tfl.pseudo_const dense<[1, 0]> : tensor<2xi32>
  %a = tfl.transpose %x, %c0 -> tensor<3x2x!q>
  %c1 = tfl.pseudo_qconst dense<1> : tensor<3x2xi8> -> tensor<3x2x!channels>
  %b = tfl.add %a, %c1 -> tensor<3x2x!q>
  %c2 = tfl.pseudo_const dense<[1, 0]> : tensor<2xi32>
  %y = tfl.transpose %b, %c2 -> tensor<2x3x!q>
  return %y : tensor<2x3x!q>
}

// -----

// CHECK-LABEL: @transposed_shape(
// CHECK: tfl.transpose %s, %c0
// CHECK: tfl.reshape %x, %a
func.func @transposed_shape(%x: tensor<3x2xf32>, %s: tensor<2x3xi32>) -> tensor<6xf32> {
  %c0 = tfl.pseudo_const dense<[1, 0]> : tensor<2xi32>
  %a = tfl.transpose %s, %c0
  %y = tfl.reshape %x, %a {new_shape = [6]} -> tensor<6xf32>
  return %y : tensor<6xf32>
}

// -----

// CHECK-LABEL: @unranked_result(
// CHECK: tfl.transpose %x, %c0
// CHECK: tfl.sum %a, %c1
func.func @unranked_result(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  %c0 = tfl.pseudo_const dense<[1, 0]> : tensor<2xi32>
  %a = tfl.transpose %x, %c0
  %c1 = tfl.pseudo_const dense<[0]> : tensor<1xi32>
  %y = tfl.sum %a, %c1 {keep_dims = false} -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @more_but_smaller_transposes(
// CHECK: tfl.transpose %x, %c0
// CHECK: tfl.slice %t, %c1, %c2
// CHECK: tfl.slice %t, %c3, %c4
func.func @more_but_smaller_transposes(%x: tensor<512x1024xf32>) -> (tensor<2x3xf32>, tensor<3x2xf32>) {
  %c0 = tfl.pseudo_const dense<[1, 0]> : tensor<2xi32>
  %t = tfl.transpose %x, %c0
  %c1 = tfl.pseudo_const dense<[0, 0]> : tensor<2xi32>
  %c2 = tfl.pseudo_const dense<[2, 3]> : tensor<2xi32>
  %a = tfl.slice %t, %c1, %c2
  %c3 = tfl.pseudo_const dense<[4, 4]> : tensor<2xi32>
  %c4 = tfl.pseudo_const dense<[3, 2]> : tensor<2xi32>
  %b = tfl.slice %t, %c3, %c4
  return %a, %b : tensor<2x3xf32>, tensor<3x2xf32>
}
