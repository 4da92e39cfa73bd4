// RUN: edgeir-opt %s -p tfl-simplify-slices --split-input-file --compact | filecheck %s

// In each function, one guard alone stops a rewrite.

// CHECK-LABEL: @empty_slice(
// CHECK: tfl.slice %x, %c0, %c1
// CHECK: tfl.slice %a, %c2, %c3
func.func @empty_slice(%x: tensor<8xf32>) -> tensor<0xf32> {
  %c0 = tfl.pseudo_const dense<[2]> : tensor<1xi32>
  %c1 = tfl.pseudo_const dense<[4]> : tensor<1xi32>
  %a = tfl.slice %x, %c0, %c1
  %c2 = tfl.pseudo_const dense<[1]> : tensor<1xi32>
  %c3 = tfl.pseudo_const dense<[0]> : tensor<1xi32>
  %y = tfl.slice %a, %c2, %c3
  return %y : tensor<0xf32>
}

// -----

// CHECK-LABEL: @slices_at_a_high_rank(
// CHECK: tfl.slice %x, %c0, %c1
// CHECK: tfl.slice %a, %c2, %c3
func.func @slices_at_a_high_rank(%x: tensor<1x1x1x1x8xf32>) -> tensor<1x1x1x1x2xf32> {
  %c0 = tfl.pseudo_const dense<[0, 0, 0, 0, 2]> : tensor<5xi32>
  %c1 = tfl.pseudo_const dense<[1, 1, 1, 1, 4]> : tensor<5xi32>
  %a = tfl.slice %x, %c0, %c1
  %c2 = tfl.pseudo_const dense<[0, 0, 0, 0, 1]> : tensor<5xi32>
  %c3 = tfl.pseudo_const dense<[1, 1, 1, 1, 2]> : tensor<5xi32>
  %y = tfl.slice %a, %c2, %c3
  return %y : tensor<1x1x1x1x2xf32>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>
!r = !quant.uniform<i8:f32, 0.25:3>

// CHECK-LABEL: @slice_requantises(
// CHECK: tfl.slice %x, %c0, %c1
// CHECK: tfl.slice %a, %c2, %c3
func.func @slice_requantises(%x: tensor<8x!r>) -> tensor<2x!r> {
  %c0 = tfl.pseudo_const dense<[2]> : tensor<1xi32>
  %c1 = tfl.pseudo_const dense<[4]> : tensor<1xi32>
  %a = tfl.slice %x, %c0, %c1 -> tensor<4x!q>
  %c2 = tfl.pseudo_const dense<[1]> : tensor<1xi32>
  %c3 = tfl.pseudo_const dense<[2]> : tensor<1xi32>
  %y = tfl.slice %a, %c2, %c3 -> tensor<2x!r>
  return %y : tensor<2x!r>
}

// -----

// CHECK-LABEL: @top_k_has_another_user(
// CHECK: tfl.topk_v2 %x, %c0
// CHECK: tfl.slice %v, %c1, %c2
// CHECK: tfl.neg %i
func.func @top_k_has_another_user(%x: tensor<8xf32>) -> (tensor<2xf32>, tensor<4xi32>) {
  %c0 = tfl.pseudo_const dense<4> : tensor<i32>
  %v, %i = tfl.topk_v2 %x, %c0 -> (tensor<4xf32>, tensor<4xi32>)
  %c1 = tfl.pseudo_const dense<[0]> : tensor<1xi32>
  %c2 = tfl.pseudo_const dense<[2]> : tensor<1xi32>
  %y = tfl.slice %v, %c1, %c2
  %z = tfl.neg %i
  return %y, %z : tensor<2xf32>, tensor<4xi32>
}

// -----

// CHECK-LABEL: @computed_k(
// CHECK: tfl.topk_v2 %x, %k
// CHECK: tfl.slice %v, %c0, %c1
func.func @computed_k(%x: tensor<2x8xf32>, %k: tensor<i32>) -> tensor<1x?xf32> {
  %v, %indices = tfl.topk_v2 %x, %k -> (tensor<2x?xf32>, tensor<2x?xi32>)
  %c0 = tfl.pseudo_const dense<[0, 0]> : tensor<2xi32>
  %c1 = tfl.pseudo_const dense<[1, -1]> : tensor<2xi32>
  %y = tfl.slice %v, %c0, %c1
  return %y : tensor<1x?xf32>
}

// -----

// CHECK-LABEL: @slice_of_unknown_rank(
// CHECK: tfl.concatenation %a, %b
// CHECK: tfl.slice %c, %c0, %c1
func.func @slice_of_unknown_rank(%a: tensor<*xf32>, %b: tensor<*xf32>) -> tensor<2xf32> {
  %c = tfl.concatenation %a, %b {axis = -1} -> tensor<4xf32>
  %c0 = tfl.pseudo_const dense<[0]> : tensor<1xi32>
  %c1 = tfl.pseudo_const dense<[2]> : tensor<1xi32>
  %y = tfl.slice %c, %c0, %c1
  return %y : tensor<2xf32>
}

// -----

// CHECK-LABEL: @joined_axis_is_dynamic(
// CHECK: tfl.concatenation %a, %b
// CHECK: tfl.slice %c, %c0, %c1
func.func @joined_axis_is_dynamic(%a: tensor<2x2xf32>, %b: tensor<2x?xf32>) -> tensor<1x?xf32> {
  %c = tfl.concatenation %a, %b {axis = 1}
  %c0 = tfl.pseudo_const dense<[0, 0]> : tensor<2xi32>
  %c1 = tfl.pseudo_const dense<[1, -1]> : tensor<2xi32>
  %y = tfl.slice %c, %c0, %c1
  return %y : tensor<1x?xf32>
}

// -----

// CHECK-LABEL: @part_is_a_scalar(
// CHECK: tfl.concatenation %a, %b
// CHECK: tfl.slice %c, %c0, %c1
func.func @part_is_a_scalar(%a: tensor<f32>, %b: tensor<f32>) -> tensor<1xf32> {
  %c = tfl.concatenation %a, %b {axis = 0} -> tensor<2xf32>
  %c0 = tfl.pseudo_const dense<[0]> : tensor<1xi32>
  %c1 = tfl.pseudo_const dense<[1]> : tensor<1xi32>
  %y = tfl.slice %c, %c0, %c1
  return %y : tensor<1xf32>
}

// -----

// CHECK-LABEL: @part_is_dynamic(
// CHECK: tfl.concatenation %a, %b
// CHECK: tfl.slice %c, %c0, %c1
func.func @part_is_dynamic(%a: tensor<?xf32>, %b: tensor<2xf32>) -> tensor<1xf32> {
  %c = tfl.concatenation %a, %b {axis = 0} -> tensor<4xf32>
  %c0 = tfl.pseudo_const dense<[0]> : tensor<1xi32>
  %c1 = tfl.pseudo_const dense<[1]> : tensor<1xi32>
  %y = tfl.slice %c, %c0, %c1
  return %y : tensor<1xf32>
}

// -----

// CHECK-LABEL: @join_has_an_activation(
// CHECK: tfl.concatenation %a, %b
// CHECK: tfl.slice %c, %c0, %c1
func.func @join_has_an_activation(%a: tensor<2xf32>, %b: tensor<2xf32>) -> tensor<1xf32> {
  %c = tfl.concatenation %a, %b {axis = 0, fused_activation_function = "RELU"}
  %c0 = tfl.pseudo_const dense<[0]> : tensor<1xi32>
  %c1 = tfl.pseudo_const dense<[1]> : tensor<1xi32>
  %y = tfl.slice %c, %c0, %c1
  return %y : tensor<1xf32>
}

// -----

!q = !quant.uniform<i8:f32, 0.5>
!r = !quant.uniform<i8:f32, 0.25:3>

// CHECK-LABEL: @join_rescales(
// CHECK: tfl.concatenation %a, %b
// CHECK: tfl.slice %c, %c0, %c1
func.func @join_rescales(%a: tensor<2x!r>, %b: tensor<2x!q>) -> tensor<1x!q> {
  %c = tfl.concatenation %a, %b {axis = 0} -> tensor<4x!q>
  %c0 = tfl.pseudo_const dense<[0]> : tensor<1xi32>
  %c1 = tfl.pseudo_const dense<[1]> : tensor<1xi32>
  %y = tfl.slice %c, %c0, %c1 -> tensor<1x!q>
  return %y : tensor<1x!q>
}

// -----

// CHECK-LABEL: @join_of_unknown_rank(
// CHECK: tfl.split %c0, %x
// CHECK: tfl.concatenation %a, %b
func.func @join_of_unknown_rank(%x: tensor<*xf32>) -> tensor<*xf32> {
  %c0 = tfl.pseudo_const dense<-1> : tensor<i32>
  %a, %b = tfl.split %c0, %x {num_splits = 2} -> (tensor<*xf32>, tensor<*xf32>)
  %y = tfl.concatenation %a, %b {axis = -2} -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: @join_refines_the_shape(
// CHECK: tfl.split %c0, %x
// CHECK: tfl.concatenation %a, %b
func.func @join_refines_the_shape(%x: tensor<?xf32>) -> tensor<4xf32> {
  %c0 = tfl.pseudo_const dense<0> : tensor<i32>
  %a, %b = tfl.split %c0, %x {num_splits = 2} -> (tensor<?xf32>, tensor<?xf32>)
  %y = tfl.concatenation %a, %b {axis = 0} -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// -----

// CHECK-LABEL: @dynamic_cuts(
// CHECK: tfl.concatenation %a, %b
// CHECK: tfl.split %c0, %c
// CHECK: tfl.sub %d, %e
func.func @dynamic_cuts(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %c = tfl.concatenation %a, %b {axis = 0}
  %c0 = tfl.pseudo_const dense<0> : tensor<i32>
  %d, %e = tfl.split %c0, %c {num_splits = 2} -> (tensor<?xf32>, tensor<?xf32>)
  %y = tfl.sub %d, %e
  return %y : tensor<?xf32>
}

// -----

// CHECK-LABEL: @slices_add_an_axis(
// CHECK: tfl.strided_slice %x, %c0, %c1, %c2
// CHECK: tfl.strided_slice %x, %c3, %c4, %c5
func.func @slices_add_an_axis(%x: tensor<4xf32>) -> (tensor<1x2xf32>, tensor<1x2xf32>) {
  %c0 = tfl.pseudo_const dense<[0, 0]> : tensor<2xi32>
  %c1 = tfl.pseudo_const dense<[0, 2]> : tensor<2xi32>
  %c2 = tfl.pseudo_const dense<[1, 1]> : tensor<2xi32>
  %a = tfl.strided_slice %x, %c0, %c1, %c2 {new_axis_mask = 1}
  %c3 = tfl.pseudo_const dense<[0, 2]> : tensor<2xi32>
  %c4 = tfl.pseudo_const dense<[0, 4]> : tensor<2xi32>
  %c5 = tfl.pseudo_const dense<[1, 1]> : tensor<2xi32>
  %b = tfl.strided_slice %x, %c3, %c4, %c5 {new_axis_mask = 1}
  return %a, %b : tensor<1x2xf32>, tensor<1x2xf32>
}
